/* Draws a DrawList for one or two views, in one multiview pass, with two frames in flight.
 * A frame is renderer_begin, renderer_load, renderer_draw, any commands of the caller's, and
 * renderer_submit. */
#pragma once

#include "frame/draw.h"
#include "frame/view.h"
#include "render/resource.h"
#include "render/stats.h"

enum { FRAMES_IN_FLIGHT = 2 };

typedef struct RendererDef {
    VkExtent2D extent; /* of each view */
    int view_count;
    VkFormat format;       /* of targets: 8-bit RGBA or BGRA; sRGB, or UNORM to hold linear light */
    VkFormat depth_format; /* of targets' depth images; zero if they have none */
    Quality quality;       /* to begin with */
    bool live;             /* someone is watching, so QUALITY_AUTO trades looks for frame rate */
} RendererDef;

typedef struct Renderer Renderer;

/* Where a picture ends up: images with a layer for each view, of the renderer's extent and format,
 * and with attachment usage. The caller owns the image. */
typedef struct RenderTarget {
    const Image *image;
    /* For each round of drawing; nearly always there is one. */
    VkImageView views[MAX_VIEWS];
    VkFramebuffer framebuffers[MAX_VIEWS];
} RenderTarget;

/* All that the renderer is told about one frame. */
typedef struct RenderFrame {
    const DrawList *list;
    Pose head;         /* in the world */
    const View *views; /* relative to the head */
    /* Whatever it held is lost. It is left in COLOR_ATTACHMENT_OPTIMAL. */
    const RenderTarget *color;
    /* Optional. Gets reversed depth, and is left in DEPTH_STENCIL_ATTACHMENT_OPTIMAL. */
    const RenderTarget *depth;
    Quality quality;
    /* At a lowered resolution, the picture may fill only the top left of the targets. */
    bool may_shrink;
    float budget_ms; /* the display's frame period, for QUALITY_AUTO; zero if it has none */
} RenderFrame;

Renderer *renderer_create(Gpu *gpu, const RendererDef *def, Error *error);
/* The same in two parts. The first is slow, but leaves the queue alone, so any thread may do it;
 * what it has made must be destroyed even if it fails. The second does not wait. */
bool renderer_prepare(Renderer **made, Gpu *gpu, const RendererDef *def, Error *error);
bool renderer_start(Renderer *renderer, Error *error);
/* Waits for the GPU. Takes NULL. */
void renderer_destroy(Renderer *renderer);
/* Waits for the GPU. Make targets again afterward. */
bool renderer_resize(Renderer *renderer, VkExtent2D extent, Error *error);

/* For a colour image or a depth image, by its format. `image` must not move while it lives. */
bool renderer_create_target(Renderer *renderer, RenderTarget *target, const Image *image,
                            Error *error);
void renderer_destroy_target(Renderer *renderer, RenderTarget *target);

/* The triangles that a view's lens hides, as corners on its z = -1 plane. They are skipped. */
void renderer_set_mask(Renderer *renderer, int view, const vec2s *corners, int count);
/* Call when the scene changes: the next frame uploads its meshes, and quality starts afresh. */
void renderer_forget_meshes(Renderer *renderer);

/* Waits for the frame before last, and returns a command buffer, or NULL. */
VkCommandBuffer renderer_begin(Renderer *renderer, Error *error);
/* Makes the targets that a frame's quality needs, and uploads what is missing of its light and
 * meshes: all of it, or one slice. Until they are whole, none is drawn. */
bool renderer_load(Renderer *renderer, const RenderFrame *frame, bool slice, Error *error);
void renderer_draw(Renderer *renderer, const RenderFrame *frame);
/* How much of its targets the latest renderer_draw fills. */
VkExtent2D renderer_filled(const Renderer *renderer);
/* Either semaphore may be null. `wait` holds back transfers only. */
bool renderer_submit(Renderer *renderer, VkSemaphore wait, VkSemaphore signal, Error *error);
/* Waits for all frames that were submitted. */
bool renderer_finish(Renderer *renderer, Error *error);

RenderStats renderer_stats(const Renderer *renderer);
