/* A window that shows others what the wearer sees. It never holds the headset back or ends it:
 * it skips frames, and if it fails it says so and goes away. */
#pragma once

#include "display/display.h"
#include "display/window/window_swapchain.h"
#include "display/xr/banner.h"
#include "display/xr/spectator.h"

typedef struct Mirror {
    AppWindow *window; /* NULL if there is no mirror; every call then does nothing */
    WindowSwapchain chain;
    int view_count;
    double period, due; /* seconds between its frames, and when the next may come */
    Banner banner;
    const char *status;  /* why the wearer is not playing, or NULL; the caller's to set */
    double pictured;     /* when it last had the wearer's view */
    double asking_until; /* whether to end the game */
    bool ending;
    Spectator spectator;
    bool spectating; /* in this frame, that takes the place of the eye */
    float budget_ms; /* of the headset's frame */
} Mirror;

/* Opens the window, and adds what it needs to `gpu`. Then call mirror_attach with that GPU. */
void mirror_open(Mirror *mirror, Arena *arena, const DisplayDef *def, GpuDef *gpu);
void mirror_attach(Mirror *mirror, Gpu *gpu);
void mirror_close(Mirror *mirror);

/* Gives a frame the window's keys, but no mouse and no walking, which would move the wearer. */
void mirror_read(Mirror *mirror, DisplayFrame *frame);
/* Esc, with no menu to close. The first asks, and a second ends the wearer's game. */
void mirror_escape(Mirror *mirror);
/* Chooses between the eye and the spectator, before each of the headset's pictures. The last one
 * took `gpu_ms`, of `budget_ms`. */
void mirror_plan(Mirror *mirror, MirrorView view, float gpu_ms, float budget_ms);
/* Records a copy of the eyes' image, if a frame is due. Submit with `chain`'s semaphores. */
void mirror_copy(Mirror *mirror, VkCommandBuffer commands, const Image *eyes, VkExtent2D filled,
                 const View *views);
void mirror_present(Mirror *mirror);
/* As display_wants_mirror_shot and display_show_mirror_shot; `fov` is in degrees. */
bool mirror_wants_shot(Mirror *mirror);
void mirror_show_shot(Mirror *mirror, const MirrorShot *shot, float fov);
/* For a frame with no picture: shows the status alone. False only if the GPU has failed. */
bool mirror_show_status(Mirror *mirror, Renderer *renderer, Error *error);
