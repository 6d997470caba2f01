/* One frame, pass by pass: shadow map, sky map, clouds, scene, haze, bloom, flash guard, tone
 * curve, and the compositor's depth. */
#include <string.h>

#include "render/state.h"

_Static_assert(offsetof(FrameData, strokes) % BINDING_ALIGNMENT == 0 &&
                   offsetof(FrameData, quads) % BINDING_ALIGNMENT == 0,
               "storage buffers must be aligned");

static int mask_count(const Renderer *renderer) {
    return int_max(renderer->mask_counts[0], renderer->mask_counts[1]);
}

static void fill_data(const FrameEncoder *encoder) {
    Renderer *renderer = encoder->renderer;
    const DrawList *list = encoder->list;
    FrameData *data = encoder->data->mapped;
    batches_build(&renderer->batches, encoder, data->instances);
    for (int kind = 0; kind < PASS_KIND_COUNT; kind++) {
        memcpy(data->draws[kind], renderer->batches.draws[kind],
               (size_t)renderer->batches.counts[kind] * sizeof data->draws[0][0]);
    }
    const bool msaa = scene_pass(&renderer->passes, encoder->quality) == PASS_SCENE_MSAA;
    HazeSplit *split = &renderer->split;
    *split = (HazeSplit){.sharp = data->strokes,
                         .haze = msaa ? &data->strokes[MAX_STROKES] : NULL,
                         .particles = &data->quads[list->quad_counts[LAYER_FLAT]]};
    haze_split(split, list, &encoder->volume);
    Quad *quads = data->quads;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (layer != LAYER_PARTICLES) {
            memcpy(quads, list->quads[layer], (size_t)list->quad_counts[layer] * sizeof(Quad));
        }
        quads += list->quad_counts[layer];
    }
    /* Mapped memory may be slow to read, so nothing is worked out in place. */
    FrameUniforms uniforms = uniforms_of(encoder);
    uniforms.hazy = split->haze_count > 0;
    uniforms.guard = renderer->guard.uniforms;
    uniforms.guard.first_eye = encoder->round;
    data->uniforms = uniforms;
    data->sheet_instance =
        (Instance){.pose = pose_at(VEC3_ZERO), .scale = glms_vec3_one(), .tint = glms_vec3_one()};
    memcpy(data->sheet_vertices, list->sheets.vertices,
           (size_t)list->sheets.vertex_count * sizeof(Vertex));
    memcpy(data->sheet_indices, list->sheets.indices,
           (size_t)list->sheets.index_count * sizeof(uint32_t));
    for (int i = 0; i < mask_count(renderer); i++) {
        const vec2s first = renderer->masks[encoder->round][i];
        data->mask[i] = V4(first.x, first.y, renderer->masks[1][i].x, renderer->masks[1][i].y);
    }
}

static void use_set(const FrameEncoder *encoder, uint32_t number, VkDescriptorSet set) {
    vkCmdBindDescriptorSets(encoder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            encoder->renderer->bindings.layout, number, 1, &set, 0, NULL);
}

/* A compositor's filter reads a pixel past the part that it is given, so that border is cleared. */
static VkExtent2D with_border(VkExtent2D part, VkExtent2D whole) {
    return (VkExtent2D){part.width + (part.width < whole.width),
                        part.height + (part.height < whole.height)};
}

static void begin_pass(const FrameEncoder *encoder, PassId pass, VkFramebuffer framebuffer,
                       VkExtent2D extent) {
    const Renderer *renderer = encoder->renderer;
    const vec3s fog = encoder->list->environment.fog_color;
    VkClearValue clears[] = {{.color.float32 = {fog.r, fog.g, fog.b, 1.0f}}, {.depthStencil = {0}}};
    if (pass == PASS_SHADOW || pass == PASS_FINISH) {
        clears[0] = pass == PASS_SHADOW ? (VkClearValue){.depthStencil.depth = 1.0f}
                                        : (VkClearValue){.color.float32[3] = 1.0f};
    }
    if (pass == PASS_HAZE) {
        clears[0] = (VkClearValue){0};
    }
    const VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = renderer->passes.of[pass],
        .framebuffer = framebuffer,
        .renderArea.extent =
            pass == PASS_FINISH ? with_border(extent, renderer->def.extent) : extent,
        .clearValueCount = COUNT(clears),
        .pClearValues = clears};
    const VkViewport viewport = {
        .width = (float)extent.width, .height = (float)extent.height, .maxDepth = 1.0f};
    gpu_mark(renderer->gpu, encoder->commands, pass_names[pass]);
    vkCmdBeginRenderPass(encoder->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    /* With multiview, no state lasts from one pass to the next. */
    use_set(encoder, SET_FRAME, encoder->set);
    vkCmdSetViewport(encoder->commands, 0, 1, &viewport);
    vkCmdSetScissor(encoder->commands, 0, 1, &(VkRect2D){.extent = extent});
}

static void end_pass(const FrameEncoder *encoder) {
    vkCmdEndRenderPass(encoder->commands);
    gpu_mark(encoder->renderer->gpu, encoder->commands, NULL);
}

static void use_pipeline(const FrameEncoder *encoder, PipelineId id) {
    vkCmdBindPipeline(encoder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      pipelines_get(&encoder->renderer->pipelines, id, encoder->quality));
}

static void use_vertices(const FrameEncoder *encoder, uint32_t binding, const Buffer *buffer,
                         VkDeviceSize offset) {
    vkCmdBindVertexBuffers(encoder->commands, binding, 1, &buffer->handle, &offset);
}

static void draw(const FrameEncoder *encoder, PipelineId id, int vertex_count) {
    if (vertex_count > 0) {
        use_pipeline(encoder, id);
        vkCmdDraw(encoder->commands, (uint32_t)vertex_count, 1, 0, 0);
        encoder->renderer->stats.draw_calls++;
    }
}

static void draw_indexed(const FrameEncoder *encoder, int first, int count) {
    vkCmdDrawIndexed(encoder->commands, (uint32_t)count, 1, (uint32_t)first, 0, 0);
    encoder->renderer->stats.draw_calls++;
}

static void draw_meshes(const FrameEncoder *encoder, PipelineId id, PassKind kind) {
    Renderer *renderer = encoder->renderer;
    const Buffer *data = encoder->data;
    const Batches *batches = &renderer->batches;
    const bool sheets = encoder->list->sheets.index_count > 0 &&
                        (kind == PASS_KIND_EYES || kind == PASS_KIND_SHADOW);
    if (renderer->stats.loading || (batches->counts[kind] == 0 && !sheets)) {
        return;
    }
    use_pipeline(encoder, id);
    use_vertices(encoder, PER_VERTEX, &renderer->statics.vertices, 0);
    use_vertices(encoder, PER_INSTANCE, data, offsetof(FrameData, instances));
    vkCmdBindIndexBuffer(encoder->commands, renderer->statics.indices.handle, 0,
                         VK_INDEX_TYPE_UINT32);
    if (renderer->gpu->features.multiDrawIndirect) {
        vkCmdDrawIndexedIndirect(encoder->commands, data->handle,
                                 offsetof(FrameData, draws) + kind * sizeof batches->draws[0],
                                 (uint32_t)batches->counts[kind], sizeof batches->draws[0][0]);
        renderer->stats.draw_calls++;
    } else {
        for (int i = 0; i < batches->counts[kind]; i++, renderer->stats.draw_calls++) {
            const VkDrawIndexedIndirectCommand *batch = &batches->draws[kind][i];
            vkCmdDrawIndexed(encoder->commands, batch->indexCount, batch->instanceCount,
                             batch->firstIndex, batch->vertexOffset, batch->firstInstance);
        }
    }
    if (sheets) {
        use_vertices(encoder, PER_VERTEX, data, offsetof(FrameData, sheet_vertices));
        use_vertices(encoder, PER_INSTANCE, data, offsetof(FrameData, sheet_instance));
        vkCmdBindIndexBuffer(encoder->commands, data->handle, offsetof(FrameData, sheet_indices),
                             VK_INDEX_TYPE_UINT32);
        draw_indexed(encoder, 0, encoder->list->sheets.index_count);
    }
}

static void draw_quads(const FrameEncoder *encoder, PipelineId id, int first, int count) {
    if (count > 0) {
        use_pipeline(encoder, id);
        vkCmdBindIndexBuffer(encoder->commands, encoder->renderer->statics.quad_indices.handle, 0,
                             VK_INDEX_TYPE_UINT32);
        draw_indexed(encoder, QUAD_INDICES * first, QUAD_INDICES * count);
    }
}

static void draw_layer(const FrameEncoder *encoder, PipelineId id, Layer layer) {
    const int *counts = encoder->list->quad_counts;
    int first = 0;
    for (Layer below = 0; below < layer; below++) {
        first += counts[below];
    }
    const int32_t occlusion = layer == LAYER_FRONT ? OCCLUSION_NONE
                              : layer == LAYER_TOP ? OCCLUSION_NEAR
                                                   : OCCLUSION_ALL;
    vkCmdPushConstants(encoder->commands, encoder->renderer->bindings.layout,
                       VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof occlusion, &occlusion);
    draw_quads(encoder, id, first,
               layer == LAYER_PARTICLES ? encoder->renderer->split.particle_count : counts[layer]);
}

static void encode_shadow(const FrameEncoder *encoder) {
    const KeyLight *key = &encoder->list->environment.key;
    const uint32_t size = (uint32_t)key_light_shadow_size(key, encoder);
    begin_pass(encoder, PASS_SHADOW, encoder->renderer->shadow.framebuffer,
               (VkExtent2D){size, size});
    if (key_light_is_on(key)) {
        draw_meshes(encoder, PIPELINE_SHADOW, PASS_KIND_SHADOW);
    }
    end_pass(encoder);
}

static void draw_caps(const FrameEncoder *encoder, PipelineId id, int first, int last) {
    use_pipeline(encoder, id);
    vkCmdDraw(encoder->commands, (uint32_t)(3 * CAP_SIDES * (last + 1 - first)), 1,
              (uint32_t)(3 * CAP_SIDES * first), 0);
    encoder->renderer->stats.draw_calls++;
}

/* Only clouds change, so another sky is drawn once. */
static void encode_sky_map(const FrameEncoder *encoder) {
    static const PipelineId pipelines[] = {[SKY_NONE] = PIPELINE_MAP_PLAIN,
                                           [SKY_CLOUDS] = PIPELINE_MAP_CLOUDS,
                                           [SKY_SPACE] = PIPELINE_MAP_SPACE};
    const SkyKind sky = encoder->list->environment.sky;
    SkyMap *map = &encoder->renderer->sky_map;
    if (encoder->quality != QUALITY_LOW && (sky == SKY_CLOUDS || !map->drawn)) {
        begin_pass(encoder, PASS_SKY_MAP, map->framebuffer, map->image.def.extent);
        draw(encoder, pipelines[sky], 3);
        end_pass(encoder);
        image_fill_mips(encoder->commands, &map->image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        map->drawn = true;
    }
}

static void encode_clouds(const FrameEncoder *encoder) {
    const Attachment *half = &encoder->renderer->attachments.half;
    if (encoder->quality != QUALITY_LOW && encoder->list->environment.sky == SKY_CLOUDS) {
        begin_pass(encoder, PASS_CLOUDS, half->framebuffer, half->image.def.extent);
        draw_caps(encoder, PIPELINE_HALF_CLOUDS, CAP_ABOVE, CAP_ABOVE);
        end_pass(encoder);
    }
}

static void draw_sky(const FrameEncoder *encoder) {
    const SkyKind sky = encoder->list->environment.sky;
    if (sky == SKY_SPACE) {
        draw_caps(encoder, PIPELINE_STARS, CAP_ABOVE, CAP_BELOW);
        draw_caps(encoder, PIPELINE_BODIES, CAP_SUN, CAP_PLANET);
    } else if (sky == SKY_CLOUDS && encoder->quality == QUALITY_LOW) {
        draw_caps(encoder, PIPELINE_CLOUDS, CAP_ABOVE, CAP_ABOVE);
    } else if (sky == SKY_CLOUDS) {
        use_set(encoder, SET_SOURCE, encoder->renderer->attachments.half.set);
        draw_caps(encoder, PIPELINE_CLOUDS_AND_SUN, CAP_ABOVE, CAP_ABOVE);
    }
}

static void encode_scene(const FrameEncoder *encoder, PassId pass, const Attachment *depth) {
    const vec2s pixels = encoder->pixels;
    begin_pass(encoder, pass, depth->framebuffer,
               (VkExtent2D){(uint32_t)pixels.x, (uint32_t)pixels.y});
    use_vertices(encoder, PER_VERTEX, encoder->data, offsetof(FrameData, mask));
    draw(encoder, PIPELINE_MASK, mask_count(encoder->renderer));
    draw_meshes(encoder, PIPELINE_MESH, PASS_KIND_EYES);
    draw_meshes(encoder, PIPELINE_OUTLINE, PASS_KIND_OUTLINE);
    draw_sky(encoder);
    draw_layer(encoder, PIPELINE_QUAD, LAYER_FLAT);
    draw_layer(encoder, PIPELINE_QUAD, LAYER_PARTICLES);
    draw_quads(encoder, PIPELINE_RIBBON, 0, encoder->renderer->split.sharp_count);
    draw_layer(encoder, PIPELINE_QUAD, LAYER_TOP);
    if (encoder->list->quad_counts[LAYER_FRONT] > 0) {
        /* This replaces the depth, so the hands can be drawn again where they are nearer. */
        draw_layer(encoder, PIPELINE_FRONT, LAYER_FRONT);
        draw_meshes(encoder, PIPELINE_MESH, PASS_KIND_FRONT);
    }
    end_pass(encoder);
}

/* The top layers are already in the scene, so haze is kept off them by erasing. */
static void encode_haze(const FrameEncoder *encoder, const Attachment *depth) {
    Renderer *renderer = encoder->renderer;
    const Attachment *haze = &renderer->attachments.half;
    begin_pass(encoder, PASS_HAZE, haze->framebuffer, haze->image.def.extent);
    use_set(encoder, SET_SOURCE, depth->set);
    use_pipeline(encoder, PIPELINE_HAZE);
    vkCmdBindIndexBuffer(encoder->commands, renderer->statics.quad_indices.handle, 0,
                         VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(encoder->commands, (uint32_t)(QUAD_INDICES * renderer->split.haze_count), 1, 0,
                     4 * MAX_STROKES, 0);
    renderer->stats.draw_calls++;
    draw_layer(encoder, PIPELINE_HAZE_ERASER, LAYER_TOP);
    draw_layer(encoder, PIPELINE_HAZE_ERASER, LAYER_FRONT);
    end_pass(encoder);
}

/* A pass that works every pixel of an image out from `source`. */
static void filter(const FrameEncoder *encoder, PassId pass, PipelineId id,
                   const Attachment *source, VkExtent2D extent, VkFramebuffer framebuffer) {
    begin_pass(encoder, pass, framebuffer, extent);
    use_set(encoder, SET_SOURCE, source->set);
    use_set(encoder, SET_HAZE, haze_set(encoder->renderer, source));
    if (id == PIPELINE_FINISH) {
        use_set(encoder, SET_BLOOM, encoder->renderer->attachments.bloom[0].set);
    }
    draw(encoder, id, 3);
    end_pass(encoder);
}

static void encode_bloom(const FrameEncoder *encoder) {
    const Attachments *attachments = &encoder->renderer->attachments;
    const Attachment *bloom = attachments->bloom;
    for (int i = 0; i < attachments->bloom_count; i++) {
        filter(encoder, PASS_BLOOM_DOWN, i == 0 ? PIPELINE_BLOOM_PICK : PIPELINE_BLOOM_DOWN,
               i == 0 ? &attachments->scene : &bloom[i - 1], bloom[i].image.def.extent,
               bloom[i].framebuffer);
    }

    for (int i = attachments->bloom_count - 2; i >= 0; i--) {
        filter(encoder, PASS_BLOOM_UP, PIPELINE_BLOOM_UP, &bloom[i + 1], bloom[i].image.def.extent,
               bloom[i].framebuffer);
    }
}

static void encode_depth(const FrameEncoder *encoder, const Attachment *depth, bool msaa,
                         VkFramebuffer framebuffer) {
    const PipelineId panels = msaa ? PIPELINE_PANEL_DEPTH_MSAA : PIPELINE_PANEL_DEPTH;
    begin_pass(encoder, PASS_DEPTH, framebuffer, encoder->renderer->filled);
    use_set(encoder, SET_SOURCE, depth->set);
    draw(encoder, msaa ? PIPELINE_DEPTH_MSAA : PIPELINE_DEPTH, 3);
    draw_layer(encoder, panels, LAYER_FLAT);
    draw_layer(encoder, panels, LAYER_TOP);
    end_pass(encoder);
}

/* Marks the start of a pass, or with TIMER_COUNT the end of the last. With two rounds, the later
 * passes' marks are the second round's. */
static void stamp(const FrameEncoder *encoder, GpuTimer timer) {
    const Renderer *renderer = encoder->renderer;
    VkQueryPool pool = renderer->frames[renderer->current].timestamps;
    if (pool == VK_NULL_HANDLE ||
        encoder->round != (timer <= TIMER_SCENE ? 0 : renderer->rounds - 1)) {
        return;
    }
    if (timer == TIMER_SHADOW) {
        vkCmdResetQueryPool(encoder->commands, pool, 0, TIMER_COUNT + 1);
    }
    vkCmdWriteTimestamp(encoder->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, timer);
}

static void encode_round(const FrameEncoder *encoder, const RenderFrame *frame) {
    const Attachments *attachments = &encoder->renderer->attachments;
    const PassId pass = scene_pass(&encoder->renderer->passes, encoder->quality);
    const bool msaa = pass == PASS_SCENE_MSAA;
    const Attachment *depth = msaa ? &attachments->depth_msaa : &attachments->depth;
    stamp(encoder, TIMER_SHADOW);
    if (encoder->round == 0) {
        encode_shadow(encoder);
    }
    stamp(encoder, TIMER_SCENE);
    if (encoder->round == 0) {
        encode_sky_map(encoder);
    }
    encode_clouds(encoder);
    encode_scene(encoder, pass, depth);
    if (encoder->renderer->split.haze_count > 0) {
        encode_haze(encoder, depth);
    }
    stamp(encoder, TIMER_BLOOM);
    encode_bloom(encoder);
    stamp(encoder, TIMER_FINISH);
    flash_guard_encode(encoder);
    filter(encoder, PASS_FINISH, PIPELINE_FINISH, &attachments->scene, encoder->renderer->filled,
           frame->color->framebuffers[encoder->round]);
    if (frame->depth != NULL) {
        encode_depth(encoder, depth, msaa, frame->depth->framebuffers[encoder->round]);
    }
    stamp(encoder, TIMER_COUNT);
}

void encode_frame(Renderer *renderer, const RenderFrame *frame, Grade grade) {
    const FrameResources *resources = &renderer->frames[renderer->current];
    const vec2s full = V2((float)renderer->def.extent.width, (float)renderer->def.extent.height);
    const vec2s pixels = V2(ceilf(full.x * grade.resolution), ceilf(full.y * grade.resolution));
    View views[MAX_VIEWS] = {0};
    for (int i = 0; i < renderer->def.view_count; i++) {
        views[i] = (View){pose_compose(frame->head, frame->views[i].pose), frame->views[i].fov};
    }
    renderer->filled = frame->may_shrink ? (VkExtent2D){(uint32_t)pixels.x, (uint32_t)pixels.y}
                                         : renderer->def.extent;
    renderer->stats.draw_calls = 0;
    renderer->stats.resolution = grade.resolution;
    flash_guard_advance(&renderer->guard, frame, renderer->def.view_count);
    for (int round = 0; round < renderer->rounds; round++) {
        const FrameEncoder encoder = {.list = frame->list,
                                      .views = &views[round],
                                      .view_count = renderer->passes.def.view_count,
                                      .volume =
                                          cull_volume_of(views, renderer->def.view_count, pixels),
                                      .quality = grade.quality,
                                      .pixels = pixels,
                                      .share = glms_vec2_div(pixels, full),
                                      .renderer = renderer,
                                      .round = round,
                                      .commands = resources->commands,
                                      .data = &resources->data[round],
                                      .set = resources->sets[round]};
        fill_data(&encoder);
        encode_round(&encoder, frame);
    }
    renderer->stats.triangles = renderer->batches.triangles;
}
