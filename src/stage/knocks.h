/* The sound and the jolt of bodies that strike each other. Both sound, each by its timbre and its
 * size, and the softer one dulls the blow. */
#pragma once

#include "stage/stage.h"

extern const Sound knock_plain, knock_metal, knock_wood, knock_soft;
/* Those four, and all else that the stage cues; ends with NULL. A scene need not list them. */
extern const Sound *const knock_sounds[];

typedef struct Knocks Knocks;

Knocks *knocks_create(Arena *arena);
/* Cues the impacts of the last step. */
void knocks_cue(const Stage *stage, Cues *cues);
