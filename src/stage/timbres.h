/* What each kind of surface sounds like, when it is struck, rolled on or scraped. */
#pragma once

#include "stage/stage.h"

typedef struct SurfaceSounds {
    const Sound *knock; /* NULL if it makes no sound at all */
    const Sound *roll, *scrape;
    float brightness; /* Hz that a blow at 1 m/s reaches: a harder thing stops it sooner */
    bool muffles;     /* whatever meets it */
} SurfaceSounds;

SurfaceSounds timbre_sounds(const Stage *stage, BodyId id, int part);

/* Of air past a fast thing. */
extern const Sound timbre_rush;
