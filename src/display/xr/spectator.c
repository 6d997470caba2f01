#include "display/xr/spectator.h"

#include <string.h>

#include "core/log.h"

static const float MOST_PIXELS = 960.0f * 540.0f;
/* The headset may take this share of a frame, if one of ours fits in the rest. */
static const float BUSIEST = 0.8f;
/* Seconds. The mirror changes between the two views too seldom to flash. */
static const double LATE_SECONDS = 0.5;
static const double EARLY_SECONDS = 2.0;

static const VkFormat FORMAT = VK_FORMAT_R8G8B8A8_SRGB;

void spare_time_note(SpareTime *spare, float busy, double seconds) {
    float shot = spare->shots[0]; /* the least, as one hitch says nothing of the next */
    for (int i = 1; i < REMEMBERED_SHOTS; i++) {
        shot = glm_min(shot, spare->shots[i]);
    }
    spare->late = busy > BUSIEST || busy + shot > 1.0f;
    spare->since = spare->late == spare->enough ? spare->since + seconds : 0.0;
    if (spare->since > (spare->enough ? LATE_SECONDS : EARLY_SECONDS)) {
        spare->enough = !spare->enough;
        spare->since = 0.0;
    }
}

void spare_time_note_shot(SpareTime *spare, float share) {
    memmove(spare->shots + 1, spare->shots, sizeof spare->shots - sizeof share);
    spare->shots[0] = isfinite(share) ? share : 0.0f;
}

void spare_time_forget_shots(SpareTime *spare) {
    memset(spare->shots, 0, sizeof spare->shots);
}

static VkExtent2D extent_of(const Spectator *spectator) {
    const vec2s size = V2((float)spectator->window.width, (float)spectator->window.height);
    const float scale = fminf(sqrtf(MOST_PIXELS / (size.x * size.y)), 1.0f);
    return (VkExtent2D){(uint32_t)lroundf(scale * size.x), (uint32_t)lroundf(scale * size.y)};
}

static Quality quality_of(const Spectator *spectator) {
    return spectator->gpu->software ? QUALITY_LOW : QUALITY_MEDIUM;
}

static void build(void *user) {
    Spectator *spectator = user;
    const RendererDef def = {.extent = extent_of(spectator),
                             .view_count = 1,
                             .format = FORMAT,
                             .quality = quality_of(spectator),
                             .live = true};
    const ImageDef canvas = {
        .name = "spectator's canvas",
        .format = FORMAT,
        .extent = def.extent,
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        .layers = 1,
    };
    Error *error = &spectator->error;
    spectator->failed =
        !renderer_prepare(&spectator->renderer, spectator->gpu, &def, error) ||
        !image_create(spectator->gpu, &spectator->canvas, &canvas, error) ||
        !renderer_create_target(spectator->renderer, &spectator->target, &spectator->canvas, error);
}

void spectator_give_up(Spectator *spectator) {
    log_line("the mirror shows the wearer's eye, as its own view failed: %s",
             spectator->error.message);
    spectator->failed = true;
}

bool spectator_prepare(Spectator *spectator) {
    if (spectator->builder == NULL && spectator->renderer == NULL) {
        spectator->builder = thread_start(build, spectator);
    }
    if (spectator->builder != NULL && thread_is_done(spectator->builder)) {
        thread_join(spectator->builder);
        spectator->builder = NULL;
        if (spectator->failed || !renderer_start(spectator->renderer, &spectator->error)) {
            spectator_give_up(spectator);
        }
        return false; /* it has had this frame's share */
    }
    return spectator->builder == NULL && !spectator->failed;
}

void spectator_forget_meshes(Spectator *spectator) {
    spare_time_forget_shots(&spectator->spare);
    if (spectator->builder == NULL && spectator->renderer != NULL) {
        renderer_forget_meshes(spectator->renderer);
    }
}

VkCommandBuffer spectator_record(Spectator *spectator, const MirrorShot *shot, FieldOfView fov) {
    const RenderFrame frame = {.list = shot->list,
                               .head = shot->pose,
                               .views = &(View){pose_at(VEC3_ZERO), fov},
                               .color = &spectator->target,
                               .quality = quality_of(spectator)};
    VkCommandBuffer commands = renderer_begin(spectator->renderer, &spectator->error);
    if (!commands || !renderer_load(spectator->renderer, &frame, true, &spectator->error)) {
        return VK_NULL_HANDLE;
    }
    renderer_draw(spectator->renderer, &frame);
    return commands;
}

void spectator_close(Spectator *spectator) {
    thread_join(spectator->builder);
    if (spectator->renderer != NULL) {
        vkQueueWaitIdle(spectator->gpu->queue);
        if (spectator->target.image != NULL) {
            renderer_destroy_target(spectator->renderer, &spectator->target);
        }
        if (spectator->canvas.handle) {
            image_destroy(spectator->gpu, &spectator->canvas);
        }
        renderer_destroy(spectator->renderer);
    }
    *spectator = (Spectator){0};
}
