/* Pictures as PNG files. */
#pragma once

#include "app/output/saver.h"
#include "display/display.h"

bool picture_write(const Picture *picture, const char *path, Error *error);
Picture picture_copy(Arena *arena, const Picture *picture);

/* The screenshot key. Start from zero. */
typedef struct Snapshots {
    Saver saver;
    double notice_end;
} Snapshots;

/* Saves it under a name that is free: in the current folder, or if that cannot be written, in the
 * user's pictures folder. */
void snapshots_take(Snapshots *snapshots, const Picture *picture, const char *scene);
/* Once a frame. For a few seconds after one is written, returns a line that says where; else NULL.
 * With `wait`, it waits for the writing. */
const char *snapshots_update(Snapshots *snapshots, bool wait);
