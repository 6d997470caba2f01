/* Keeps a draw list's light within the flash rule (docs/comfort.md), so that scenes need not know
 * of it. Light that falls on things rises at once and falls slowly. Glows are dimmed where they
 * have flashed too often (glow_limiter.h).
 *
 * It works on things in the world, and keeps no picture. So both eyes see the same, nothing smears
 * when the head moves, and the GPU has no more to do. What it cannot see is left to
 * render/flash_guard.h. */
#pragma once

#include "frame/draw.h"

typedef struct FlashLimiter FlashLimiter;

FlashLimiter *flash_limiter_create(Arena *arena);
/* Forgets the light of the frames before, as for a new scene. */
void flash_limiter_reset(FlashLimiter *limiter);
/* Call for every frame, in order. `seconds` is the real time since the last. */
void flash_limiter_apply(FlashLimiter *limiter, DrawList *list, float seconds);
