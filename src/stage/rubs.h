/* The sound of things that roll, scrape or rush through the air: the loudest few at any time. */
#pragma once

#include "stage/stage.h"

typedef struct Rubs Rubs;

Rubs *rubs_create(Arena *arena);
/* After each step of the world. */
void rubs_cue(const Stage *stage, Cues *cues);
