#include "render/renderer.h"

#include "core/log.h"
#include "render/state.h"

/* Of meshes, in one black frame: under a millisecond of copying. */
static const size_t SLICE_BYTES = (size_t)6 << 20;
/* Rather than blur small print below this, the effects are given up. */
static const float LEGIBLE_RESOLUTION = 0.8f;

static bool create_frame_data(Renderer *renderer, Buffer *buffer, VkDescriptorSet *set,
                              Error *error) {
    const Gpu *gpu = renderer->gpu;
    const Bindings *bindings = &renderer->bindings;
    const VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
        VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    if (!buffer_create(gpu, buffer, "frame data", sizeof(FrameData), usage, BUFFER_UPLOAD, error) ||
        !bindings_allocate(gpu, bindings, bindings->frame_layout, set, error)) {
        return false;
    }
    bind_buffer(gpu, *set, BIND_UNIFORMS, buffer, 0, sizeof(FrameUniforms));
    bind_buffer(gpu, *set, BIND_STROKES, buffer, offsetof(FrameData, strokes),
                sizeof(Stroke[MAX_STROKES + MAX_HAZE]));
    bind_buffer(gpu, *set, BIND_QUADS, buffer, offsetof(FrameData, quads),
                sizeof(Quad[LAYER_COUNT][MAX_QUADS]));
    bind_image(gpu, *set, BIND_SHADOW_MAP, &renderer->shadow.image,
               bindings->samplers[SAMPLE_SHADOW]);
    bind_image(gpu, *set, BIND_PATTERNS, &renderer->statics.patterns,
               bindings->samplers[SAMPLE_TILED]);
    bind_image(gpu, *set, BIND_PROBES, &renderer->statics.probes,
               bindings->samplers[SAMPLE_CLAMPED]);
    bind_image(gpu, *set, BIND_REFLECTION, &renderer->statics.reflection,
               bindings->samplers[SAMPLE_BLURRED]);
    bind_image(gpu, *set, BIND_SKY_MAP, &renderer->sky_map.image,
               bindings->samplers[SAMPLE_BLURRED]);
    bind_image(gpu, *set, BIND_FONT, &renderer->statics.font, bindings->samplers[SAMPLE_CLAMPED]);
    bind_image(gpu, *set, BIND_PHOTOS, &renderer->statics.photos,
               bindings->samplers[SAMPLE_CLAMPED]);
    bind_buffer(gpu, *set, BIND_GUARD, &renderer->guard.memory, 0, VK_WHOLE_SIZE);
    bind_image(gpu, *set, BIND_VEIL, &renderer->guard.veil, bindings->samplers[SAMPLE_CLAMPED]);
    bind_image(gpu, *set, BIND_VEIL_STORE, &renderer->guard.veil, VK_NULL_HANDLE);
    return true;
}

static bool create_frame_resources(Renderer *renderer, FrameResources *resources, Error *error) {
    const Gpu *gpu = renderer->gpu;
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                          .queueFamilyIndex = gpu->family};
    if (!VK_TRY(error, vkCreateCommandPool, gpu->device, &pool, NULL, &resources->pool)) {
        return false;
    }
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = resources->pool,
        .commandBufferCount = 1};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    const VkQueryPoolCreateInfo queries = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                           .queryCount =
                                               TIMER_COUNT + 1 + gpu->workarounds.spare_timestamps};
    bool ok =
        VK_TRY(error, vkAllocateCommandBuffers, gpu->device, &commands, &resources->commands) &&
        VK_TRY(error, vkCreateFence, gpu->device, &fence, NULL, &resources->fence) &&
        (!gpu->has_timestamps ||
         VK_TRY(error, vkCreateQueryPool, gpu->device, &queries, NULL, &resources->timestamps));
    for (int round = 0; ok && round < renderer->rounds; round++) {
        ok = create_frame_data(renderer, &resources->data[round], &resources->sets[round], error);
    }
    return ok;
}

static bool supports_msaa(const Gpu *gpu) {
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    const VkSampleCountFlags counts = limits->framebufferColorSampleCounts &
                                      limits->framebufferDepthSampleCounts &
                                      limits->sampledImageDepthSampleCounts;
    if ((counts & VK_SAMPLE_COUNT_4_BIT) == 0) {
        log_line("this GPU has no 4x MSAA, so edges will not be smoothed");
        return false;
    }
    return true;
}

/* Half the size of HDR_FORMAT, and nearly every GPU can draw in it. */
static VkFormat scene_format(const Gpu *gpu) {
    const VkFormat packed = VK_FORMAT_B10G11R11_UFLOAT_PACK32;
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu->physical, packed, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT
               ? packed
               : HDR_FORMAT;
}

static bool create_pipelines(Renderer *renderer, bool effects, Error *error) {
    return pipelines_create(renderer->gpu, &renderer->pipelines, &renderer->passes,
                            renderer->bindings.layout, effects, error);
}

static bool create_parts(Renderer *renderer, Error *error) {
    const Gpu *gpu = renderer->gpu;
    const RendererDef *def = &renderer->def;
    const PassesDef passes = {.view_count = def->view_count / renderer->rounds,
                              .format = def->format,
                              .depth_format = def->depth_format,
                              .scene_format = scene_format(gpu),
                              .msaa = supports_msaa(gpu)};
    const ImageDef shadow = {.name = "shadow map",
                             .format = SHADOW_FORMAT,
                             .extent = {SHADOW_MAP_SIZE, SHADOW_MAP_SIZE},
                             .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                      VK_IMAGE_USAGE_SAMPLED_BIT};
    bool ok = passes_create(gpu, &renderer->passes, &passes, error) &&
              bindings_create(gpu, &renderer->bindings, error) &&
              create_pipelines(renderer, false, error) &&
              (gpu->workarounds.late_effects || create_pipelines(renderer, true, error)) &&
              statics_create(gpu, &renderer->statics, error) &&
              image_create(gpu, &renderer->shadow.image, &shadow, error) &&
              framebuffer_create(gpu, renderer->passes.of[PASS_SHADOW],
                                 (const Image *[]){&renderer->shadow.image, NULL},
                                 &renderer->shadow.framebuffer, error) &&
              sky_map_create(gpu, &renderer->sky_map, &renderer->passes, error) &&
              flash_guard_create(gpu, &renderer->guard, error) &&
              renderer_resize(renderer, def->extent, error);
    for (int i = 0; ok && i < FRAMES_IN_FLIGHT; i++) {
        ok = create_frame_resources(renderer, &renderer->frames[i], error);
    }
    VkCommandBuffer commands = ok ? renderer_begin(renderer, error) : VK_NULL_HANDLE;
    if (commands == VK_NULL_HANDLE) {
        return false;
    }
    image_transition(commands, renderer->sky_map.image.handle, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    flash_guard_clear(&renderer->guard, commands);
    statics_upload_common(&renderer->statics, commands, def->live);
    renderer->frames[renderer->current].uploaded = true;
    return true;
}

bool renderer_prepare(Renderer **made, Gpu *gpu, const RendererDef *def, Error *error) {
    Arena arena = {0};
    Renderer *renderer = ARENA_NEW(&arena, Renderer);
    renderer->arena = arena;
    renderer->gpu = gpu;
    renderer->def = *def;
    renderer->rounds = gpu->workarounds.no_multiview ? def->view_count : 1;
    renderer->governor = governor_for(def->quality, def->live, gpu->software);
    renderer->stats = (RenderStats){.gpu_ms = NAN, .pass_ms = {NAN, NAN, NAN, NAN}};
    *made = renderer;
    return create_parts(renderer, error);
}

bool renderer_start(Renderer *renderer, Error *error) {
    return renderer_submit(renderer, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
}

Renderer *renderer_create(Gpu *gpu, const RendererDef *def, Error *error) {
    Renderer *renderer = NULL;
    if (!renderer_prepare(&renderer, gpu, def, error) || !renderer_start(renderer, error) ||
        !renderer_finish(renderer, error)) {
        renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (renderer == NULL) {
        return;
    }
    const Gpu *gpu = renderer->gpu;
    vkQueueWaitIdle(gpu->queue);
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        FrameResources *resources = &renderer->frames[i];
        vkDestroyCommandPool(gpu->device, resources->pool, NULL);
        vkDestroyFence(gpu->device, resources->fence, NULL);
        vkDestroyQueryPool(gpu->device, resources->timestamps, NULL);
        for (int round = 0; round < renderer->rounds; round++) {
            buffer_destroy(gpu, &resources->data[round]);
        }
    }
    vkDestroyFramebuffer(gpu->device, renderer->shadow.framebuffer, NULL);
    image_destroy(gpu, &renderer->shadow.image);
    sky_map_destroy(gpu, &renderer->sky_map);
    flash_guard_destroy(gpu, &renderer->guard);
    attachments_release(gpu, &renderer->attachments);
    statics_destroy(gpu, &renderer->statics);
    pipelines_destroy(gpu, &renderer->pipelines);
    bindings_destroy(gpu, &renderer->bindings);
    passes_destroy(gpu, &renderer->passes);
    arena_free(&renderer->arena);
}

/* The MSAA targets are the largest, so they are made only once the quality calls for them. */
static bool fit_quality(Renderer *renderer, Error *error) {
    return renderer->governor.grades[0].quality == QUALITY_LOW ||
           renderer->attachments.half.image.handle != VK_NULL_HANDLE ||
           (create_pipelines(renderer, true, error) &&
            attachments_add_effects(renderer->gpu, &renderer->attachments, &renderer->passes,
                                    &renderer->bindings, error));
}

bool renderer_resize(Renderer *renderer, VkExtent2D extent, Error *error) {
    if (!renderer_finish(renderer, error)) {
        return false;
    }
    renderer->def.extent = extent;
    attachments_release(renderer->gpu, &renderer->attachments);
    return attachments_create(renderer->gpu, &renderer->attachments, &renderer->passes,
                              &renderer->bindings, extent, error) &&
           fit_quality(renderer, error);
}

bool renderer_create_target(Renderer *renderer, RenderTarget *target, const Image *image,
                            Error *error) {
    *target = (RenderTarget){.image = image};
    const PassId pass = format_is_depth(image->def.format) ? PASS_DEPTH : PASS_FINISH;
    Image part = *image;
    const uint32_t layers = (uint32_t)renderer->passes.def.view_count;
    bool ok = true;
    for (int round = 0; ok && round < renderer->rounds; round++) {
        ok = image_create_view(renderer->gpu, image, (uint32_t)round, layers, &part.view, error);
        target->views[round] = ok ? part.view : VK_NULL_HANDLE;
        ok = ok && framebuffer_create(renderer->gpu, renderer->passes.of[pass],
                                      (const Image *[]){&part, NULL}, &target->framebuffers[round],
                                      error);
    }
    return ok;
}

void renderer_destroy_target(Renderer *renderer, RenderTarget *target) {
    for (int round = 0; round < MAX_VIEWS && target->views[round] != VK_NULL_HANDLE; round++) {
        vkDestroyFramebuffer(renderer->gpu->device, target->framebuffers[round], NULL);
        vkDestroyImageView(renderer->gpu->device, target->views[round], NULL);
    }
    *target = (RenderTarget){0};
}

void renderer_set_mask(Renderer *renderer, int view, const vec2s *corners, int count) {
    /* Leaving triangles out only shades pixels that nobody sees. */
    const int kept = int_min(count - count % 3, MAX_MASK_CORNERS);
    renderer->mask_counts[view] = kept;
    for (int i = 0; i < MAX_MASK_CORNERS; i++) {
        renderer->masks[view][i] = i < kept ? corners[i] : V2(0.0f, 0.0f);
    }
}

void renderer_forget_meshes(Renderer *renderer) {
    renderer->meshes = NULL;
    renderer->governor =
        governor_for(renderer->def.quality, renderer->def.live, renderer->gpu->software);
}

static void read_timestamps(Renderer *renderer, const FrameResources *resources) {
    const Gpu *gpu = renderer->gpu;
    uint64_t ticks[TIMER_COUNT + 1];
    if (vkGetQueryPoolResults(gpu->device, resources->timestamps, 0, COUNT(ticks), sizeof ticks,
                              ticks, sizeof ticks[0], VK_QUERY_RESULT_64_BIT) != VK_SUCCESS ||
        ticks[TIMER_COUNT] < ticks[0]) {
        return;
    }
    const float tick_ms = 1e-6f * gpu->properties.limits.timestampPeriod;
    for (int pass = 0; pass < TIMER_COUNT; pass++) {
        renderer->stats.pass_ms[pass] = tick_ms * (float)(int64_t)(ticks[pass + 1] - ticks[pass]);
    }
    renderer->stats.gpu_ms = tick_ms * (float)(ticks[TIMER_COUNT] - ticks[0]);
    if (resources->graded) {
        governor_observe(&renderer->governor, renderer->stats.gpu_ms, renderer->budget_ms);
    }
}

static bool wait_for(Renderer *renderer, FrameResources *resources, Error *error) {
    if (!resources->pending) {
        return true;
    }
    VkDevice device = renderer->gpu->device;
    if (!VK_TRY(error, vkWaitForFences, device, 1, &resources->fence, VK_TRUE, UINT64_MAX) ||
        !VK_TRY(error, vkResetFences, device, 1, &resources->fence)) {
        return false;
    }
    if (resources->timed) {
        read_timestamps(renderer, resources);
    }
    resources->pending = resources->timed = resources->uploaded = false;
    return true;
}

VkCommandBuffer renderer_begin(Renderer *renderer, Error *error) {
    FrameResources *resources = &renderer->frames[renderer->current];
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    const bool ok = wait_for(renderer, resources, error) &&
                    VK_TRY(error, vkResetCommandPool, renderer->gpu->device, resources->pool, 0) &&
                    VK_TRY(error, vkBeginCommandBuffer, resources->commands, &info);
    return ok ? resources->commands : VK_NULL_HANDLE;
}

bool renderer_load(Renderer *renderer, const RenderFrame *frame, bool slice, Error *error) {
    const MeshSet *meshes = frame->list->meshes;
    FrameResources *resources = &renderer->frames[renderer->current];
    if (frame->quality != renderer->def.quality) {
        renderer->def.quality = frame->quality;
        renderer->governor =
            governor_for(frame->quality, renderer->def.live, renderer->gpu->software);
    }
    if (renderer->meshes != meshes) {
        /* Only two changes of scene in a row find the staging buffer still in use. */
        FrameResources *other = &renderer->frames[(renderer->current + 1) % FRAMES_IN_FLIGHT];
        if (other->uploaded && !wait_for(renderer, other, error)) {
            return false;
        }
        renderer->meshes = meshes;
        statics_upload_light(&renderer->statics, resources->commands, frame->list->baked);
        renderer->sky_map.drawn = false;
        renderer->bytes_loaded = 0;
        renderer->stats.loading = true;
    }
    if (renderer->stats.loading) {
        const size_t from = renderer->bytes_loaded;
        renderer->bytes_loaded = slice ? from + SLICE_BYTES : SIZE_MAX;
        renderer->stats.loading = !statics_upload_meshes(&renderer->statics, resources->commands,
                                                         meshes, from, renderer->bytes_loaded);
        resources->uploaded = true;
    }
    return fit_quality(renderer, error);
}

void renderer_draw(Renderer *renderer, const RenderFrame *frame) {
    FrameResources *resources = &renderer->frames[renderer->current];
    const float instead = renderer->gpu->workarounds.budget_ms;
    renderer->budget_ms = instead > 0.0f ? instead : frame->budget_ms;
    const Grade grade = governor_grade(&renderer->governor);
    const bool sharpened = frame->list->sharp && grade.resolution < LEGIBLE_RESOLUTION;
    encode_frame(renderer, frame, sharpened ? (Grade){QUALITY_LOW, 1.0f} : grade);
    resources->graded = !sharpened;
    resources->timed = renderer->gpu->has_timestamps;
}

VkExtent2D renderer_filled(const Renderer *renderer) {
    return renderer->filled;
}

bool renderer_submit(Renderer *renderer, VkSemaphore wait, VkSemaphore signal, Error *error) {
    FrameResources *resources = &renderer->frames[renderer->current];
    const VkPipelineStageFlags waiting = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = wait != VK_NULL_HANDLE,
                               .pWaitSemaphores = &wait,
                               .pWaitDstStageMask = &waiting,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &resources->commands,
                               .signalSemaphoreCount = signal != VK_NULL_HANDLE,
                               .pSignalSemaphores = &signal};
    resources->pending =
        VK_TRY(error, vkEndCommandBuffer, resources->commands) &&
        VK_TRY(error, vkQueueSubmit, renderer->gpu->queue, 1, &info, resources->fence);
    renderer->current = (renderer->current + 1) % FRAMES_IN_FLIGHT;
    return resources->pending;
}

bool renderer_finish(Renderer *renderer, Error *error) {
    bool ok = true;
    for (int i = renderer->current; ok && i < renderer->current + FRAMES_IN_FLIGHT; i++) {
        ok = wait_for(renderer, &renderer->frames[i % FRAMES_IN_FLIGHT], error);
    }
    return ok;
}

RenderStats renderer_stats(const Renderer *renderer) {
    return renderer->stats;
}
