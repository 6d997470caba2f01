/* The mirror's picture from a viewpoint of its own. It has a second, small renderer, which draws
 * after the headset's frame has gone, at a lower rate, and only while the GPU has time to spare.
 * Whenever it cannot, the mirror shows the wearer's eye. */
#pragma once

#include "core/thread.h"
#include "display/display.h"
#include "render/renderer.h"

enum { REMEMBERED_SHOTS = 4 };

/* Whether there is time for it. Start from zero. */
typedef struct SpareTime {
    bool late; /* in this frame */
    bool enough;
    double since;                  /* s for which `late` has said otherwise than `enough` */
    float shots[REMEMBERED_SHOTS]; /* what its own last pictures took, as shares of a frame */
} SpareTime;

/* Once a frame, with the share of the frame's time that the headset's picture took. */
void spare_time_note(SpareTime *spare, float busy, double seconds);
/* The same for each picture of its own. */
void spare_time_note_shot(SpareTime *spare, float share);
/* Forgets what those took, so that one which proved too dear is tried again. */
void spare_time_forget_shots(SpareTime *spare);

/* Start from zero, but for `gpu` and `window`. */
typedef struct Spectator {
    Gpu *gpu;
    VkExtent2D window; /* as it was opened */
    Thread *builder;   /* of the renderer, which takes many frames */
    Renderer *renderer;
    Error error;
    bool failed;
    Image canvas;
    RenderTarget target;
    SpareTime spare;
} Spectator;

/* Once a frame while it is wanted; the first begins to make it. Tells whether it can draw. */
bool spectator_prepare(Spectator *spectator);
/* Call when the scene changes. */
void spectator_forget_meshes(Spectator *spectator);
/* Records a frame into `canvas`, and returns its commands for renderer_submit; or NULL if it has
 * failed. While the renderer's stats say `loading`, the picture is not whole. */
VkCommandBuffer spectator_record(Spectator *spectator, const MirrorShot *shot, FieldOfView fov);
/* Says why, from `error`, and draws no more. */
void spectator_give_up(Spectator *spectator);
void spectator_close(Spectator *spectator);
