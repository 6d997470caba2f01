/* The last guard of the flash rule (docs/comfort.md). The flash limiter knows only lights; this
 * judges the finished picture, so it also sees solids, patterns and shadows that move.
 *
 * It watches a grid of directions that is fixed in the world while the head is about still. Three
 * compute passes run before the tone curve, in the same frame:
 *
 *   guard_cells.comp    follows 16 samples in each 2.5 degree cell, as they rise and fall,
 *                       and keeps the backdrop: how each last looked at rest
 *   guard_squares.comp  counts the changes of each 10 degree square, and marks one that is
 *                       about to flash too often
 *   guard_veil.comp     spreads the marks into a soft veil, the same way for both eyes
 *
 * Under the veil, finish.frag keeps the picture too near the backdrop for any change to count. What
 * flickers turns translucent, and what is behind it stays as bright as it was. */
#pragma once

#include "render/encoder.h"

typedef struct FlashGuard {
    Buffer memory; /* a GuardMemory */
    Image veil;    /* a layer for each eye, always in VK_IMAGE_LAYOUT_GENERAL */
    Pose anchor;   /* the head, when the grid was last laid out */
    Pose head;     /* in the last frame, */
    double time;   /* and its list's time */
    double ticks;  /* a clock that never goes back */
    GuardUniforms uniforms;
} FlashGuard;

bool flash_guard_create(const Gpu *gpu, FlashGuard *guard, Error *error);
void flash_guard_destroy(const Gpu *gpu, FlashGuard *guard);
/* Records the clearing of its memory and its veil, which must come before the first frame. */
void flash_guard_clear(const FlashGuard *guard, VkCommandBuffer commands);

/* Works out `uniforms`. Call it once for each frame that is drawn. */
void flash_guard_advance(FlashGuard *guard, const RenderFrame *frame, int view_count);
/* Records its passes, after the bloom's. */
void flash_guard_encode(const FrameEncoder *encoder);
