/* A stage as it is seen from one place. What glows is limited as it is seen from there, so each
 * place has a draw list and a flash limiter to itself. */
#pragma once

#include "frame/flash_limiter.h"
#include "stage/stage.h"

typedef struct Viewpoint {
    DrawList *list;
    FlashLimiter *limiter;
} Viewpoint;

Viewpoint viewpoint_create(Arena *arena);
/* Begins the list, and draws the stage in it as comfort.flashes allows. `seconds` is the real time
 * since the last call. */
void viewpoint_draw(const Viewpoint *viewpoint, const Stage *stage, const Moment *moment, Pose head,
                    float seconds);
