#include "render/flash_guard.h"

#include "render/state.h"

/* The side of a cell, on the plane one unit ahead: a quarter of 2 tan 5 degrees. */
static const float CELL = 0.04374f;
/* A head that is quicker than these is not still. It sees what it would in a real room. */
static const float STILL_SPEED = 0.3f, STILL_TURNING = 1.0f; /* m/s, rad/s */
/* How far it may drift before the grid is laid out anew: in metres, and in cells at the edge. */
static const float MOST_DRIFT = 0.2f, MOST_CELLS = 7.0f;

bool flash_guard_create(const Gpu *gpu, FlashGuard *guard, Error *error) {
    const ImageDef veil = {.name = "flash guard's veil",
                           .format = HDR_FORMAT,
                           .extent = {GUARD_VEIL_SIZE, GUARD_VEIL_SIZE},
                           .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                           .layers = MAX_VIEWS};
    /* Cleared memory then reads as long ago. */
    *guard = (FlashGuard){.ticks = 2 * GUARD_TICKS, .uniforms.number = 1};
    return image_create(gpu, &guard->veil, &veil, error) &&
           buffer_create(gpu, &guard->memory, "flash guard", sizeof(GuardMemory),
                         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                         BUFFER_DEVICE, error);
}

void flash_guard_destroy(const Gpu *gpu, FlashGuard *guard) {
    image_destroy(gpu, &guard->veil);
    buffer_destroy(gpu, &guard->memory);
}

/* What one stage wrote, the other may read and write. */
static void barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkAccessFlags written,
                    VkPipelineStageFlags to) {
    const VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                    .srcAccessMask = written,
                                    .dstAccessMask =
                                        VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    vkCmdPipelineBarrier(commands, from, to, 0, 1, &memory, 0, NULL, 0, NULL);
}

void flash_guard_clear(const FlashGuard *guard, VkCommandBuffer commands) {
    const VkImageSubresourceRange all = {
        .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = MAX_VIEWS};
    image_transition(commands, guard->veil.handle, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdClearColorImage(commands, guard->veil.handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                         &(VkClearColorValue){0}, 1, &all);
    image_transition(commands, guard->veil.handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                     VK_IMAGE_LAYOUT_GENERAL);
    vkCmdFillBuffer(commands, guard->memory.handle, 0, VK_WHOLE_SIZE, 0);
    barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
}

/* A flat view is judged as a screen that is USUAL_FOV_DEGREES high, whatever its field, unless it
 * is too wide for the grid. */
static float flat_cell(FieldOfView fov) {
    const float zoom = tanf(fov.up) / tanf(glm_rad(0.5f * USUAL_FOV_DEGREES));
    return fmaxf(CELL * zoom, tanf(fov.right) / (0.5f * GUARD_COLUMNS - MOST_CELLS));
}

static bool within(Pose a, Pose b, float metres, float radians) {
    const versors turn = glms_quat_mul(glms_quat_conjugate(a.orientation), b.orientation);
    return glms_vec3_distance(a.position, b.position) <= metres + 1e-5f &&
           2.0f * glms_quat_imaglen(turn) <= radians + 1e-5f;
}

void flash_guard_advance(FlashGuard *guard, const RenderFrame *frame, int view_count) {
    const DrawList *list = frame->list;
    const bool worn = view_count > 1;
    const FieldOfView fov = frame->views[0].fov;
    const float cell = worn ? CELL : flat_cell(fov);
    /* As a flat view turns, its edge moves by 1 + tan^2 times as much as its middle. */
    const float most_turn = MOST_CELLS * cell / (worn ? 1.0f : 1.0f + glm_pow2(tanf(fov.right)));

    GuardUniforms *uniforms = &guard->uniforms;
    const bool follows = uniforms->on && list->time >= guard->time;
    const double elapsed = follows ? fmin(list->time - guard->time, 2.0) : 2.0;
    const float seconds = (float)elapsed;
    const bool still =
        follows && cell == uniforms->cell &&
        within(guard->head, frame->head, STILL_SPEED * seconds, STILL_TURNING * seconds) &&
        within(guard->anchor, frame->head, MOST_DRIFT, most_turn);
    guard->head = frame->head;
    guard->time = list->time;
    guard->ticks += GUARD_TICKS * elapsed;
    if (!still) {
        guard->anchor = frame->head;
    }

    const int tick = (int)lround(guard->ticks);
    const versors anchor = guard->anchor.orientation;
    *uniforms = (GuardUniforms){.anchor = V4(anchor.x, anchor.y, anchor.z, anchor.w),
                                .cell = cell,
                                .curvature = worn ? 1.0f : 0.0f,
                                .seconds = seconds,
                                .on = list->flash_safe,
                                .number = uniforms->number + (still ? 1 : 2),
                                .tick = tick,
                                .ticks_passed = tick - uniforms->tick,
                                .anchored_at = still ? uniforms->anchored_at : tick};
}

static void dispatch(const FrameEncoder *encoder, PipelineId id, uint32_t width, uint32_t height,
                     VkPipelineStageFlags reader) {
    vkCmdBindPipeline(encoder->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                      pipelines_get(&encoder->renderer->pipelines, id, encoder->quality));
    vkCmdDispatch(encoder->commands, width / GUARD_GROUP, height / GUARD_GROUP,
                  (uint32_t)encoder->view_count);
    barrier(encoder->commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
            reader);
}

void flash_guard_encode(const FrameEncoder *encoder) {
    const Renderer *renderer = encoder->renderer;
    if (!renderer->guard.uniforms.on) {
        return;
    }
    const Attachments *images = &renderer->attachments;
    const VkDescriptorSet sets[] = {[SET_FRAME] = encoder->set,
                                    [SET_SOURCE] = images->scene.set,
                                    [SET_BLOOM] = images->bloom[0].set,
                                    [SET_HAZE] = haze_set(renderer, &images->scene)};
    const VkPipelineStageFlags compute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    const VkPipelineStageFlags fragment = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    gpu_mark(renderer->gpu, encoder->commands, "flash guard");
    barrier(encoder->commands, fragment | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
            VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT, compute);
    vkCmdBindDescriptorSets(encoder->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                            renderer->bindings.layout, 0, COUNT(sets), sets, 0, NULL);
    dispatch(encoder, PIPELINE_GUARD_CELLS, GUARD_COLUMNS, GUARD_ROWS, compute);
    dispatch(encoder, PIPELINE_GUARD_SQUARES, GUARD_COLUMNS, GUARD_ROWS, compute);
    dispatch(encoder, PIPELINE_GUARD_VEIL, GUARD_VEIL_SIZE, GUARD_VEIL_SIZE, compute | fragment);
    gpu_mark(renderer->gpu, encoder->commands, NULL);
}
