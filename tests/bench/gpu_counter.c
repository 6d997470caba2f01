/* Arclab, with a count of the work that it gives the GPU, for gpu_model.py. The linker puts each
 * WRAP in front of the function of its name. It draws SHRINK times smaller than a headset's eye,
 * but with a headset's field of view and levels of detail, and prints to standard error. */
#include <stdio.h>
#include <stdlib.h>

#include "render/state.h"

#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */
WRAP(view_flat_fov);
WRAP(batches_build);
WRAP(uniforms_of);
WRAP(statics_create);
WRAP(gpu_name);
WRAP(renderer_draw);
WRAP(renderer_submit);
WRAP(vkCreateDevice);
WRAP(vkCreateRenderPass);
WRAP(vkCreateGraphicsPipelines);
WRAP(vkCmdBeginRenderPass);
WRAP(vkCmdBindPipeline);
WRAP(vkCmdDraw);
WRAP(vkCmdDrawIndexed);
WRAP(vkCmdDrawIndexedIndirect);

enum { SHRINK = 8, MAX_OBJECTS = 128, MAX_CALLS = 128 };

static const float HALF_FIELD = 50.0f * GLM_PIf / 180.0f;

typedef struct CountedPass {
    VkRenderPass handle;
    int color_bytes, depth_bytes;
    int moved_bytes; /* for each pixel, by resolving it and by reading what is stored */
    int views;
    int area; /* how many times as many pixels it has in a headset */
} CountedPass;

static struct {
    CountedPass passes[MAX_OBJECTS];
    VkPipeline pipelines[MAX_OBJECTS];
    int pass_count, pipeline_count;
    const CountedPass *pass;
    int pipeline;
    VkQueryPool queries;
    struct {
        int pipeline;
        long triangles;
    } draws[MAX_CALLS];
    int draw_count, lights, fills;
    long moved_bytes;
    const Renderer *renderer;
} counter;

FieldOfView __wrap_view_flat_fov(int width, int height, float degrees) {
    (void)degrees;
    const float across = atanf((float)width / (float)height * tanf(HALF_FIELD));
    return (FieldOfView){.left = -across, .right = across, .up = HALF_FIELD, .down = -HALF_FIELD};
}

void __wrap_batches_build(Batches *batches, const FrameEncoder *encoder, Instance *out) {
    FrameEncoder large = *encoder;
    large.pixels = glms_vec2_scale(large.pixels, SHRINK);
    large.volume.focal_length *= SHRINK;
    __real_batches_build(batches, &large, out);
}

FrameUniforms __wrap_uniforms_of(const FrameEncoder *encoder) {
    const FrameUniforms uniforms = __real_uniforms_of(encoder);
    counter.lights = uniforms.light_count;
    counter.fills = uniforms.fill_count;
    return uniforms;
}

/* A device that is only pretended can compile pipelines, which come before this, and no more. */
bool __wrap_statics_create(const Gpu *gpu, StaticResources *statics, Error *error) {
    if (getenv("RADV_FORCE_FAMILY") != NULL) {
        _Exit(EXIT_SUCCESS);
    }
    return __real_statics_create(gpu, statics, error);
}

VkResult __wrap_vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkDevice *device) {
    VkPhysicalDeviceFeatures features = *info->pEnabledFeatures;
    VkDeviceCreateInfo precise = *info;
    features.occlusionQueryPrecise = VK_TRUE;
    precise.pEnabledFeatures = &features;
    return __real_vkCreateDevice(physical, &precise, allocator, device);
}

VkResult __wrap_vkCreateRenderPass(VkDevice device, const VkRenderPassCreateInfo *info,
                                   const VkAllocationCallbacks *allocator, VkRenderPass *pass) {
    const VkResult result = __real_vkCreateRenderPass(device, info, allocator, pass);
    const VkRenderPassMultiviewCreateInfo *multiview = info->pNext;
    const VkAttachmentReference *resolved = info->pSubpasses->pResolveAttachments;
    CountedPass *counted = &counter.passes[counter.pass_count++];
    *counted = (CountedPass){.handle = *pass,
                             .views = multiview ? __builtin_popcount(*multiview->pViewMasks) : 1,
                             .area = multiview ? SHRINK * SHRINK : 1};
    for (uint32_t i = 0; i < info->attachmentCount; i++) {
        const VkFormat format = info->pAttachments[i].format;
        const int bytes = format == HDR_FORMAT ? 8 : format == SHADOW_FORMAT ? 2 : 4;
        *(format_is_depth(format) ? &counted->depth_bytes : &counted->color_bytes) = bytes;
        counted->moved_bytes +=
            bytes * ((info->pAttachments[i].storeOp == VK_ATTACHMENT_STORE_OP_STORE) +
                     2 * (resolved != NULL && resolved->attachment == i));
    }
    return result;
}

static const CountedPass *find_pass(VkRenderPass handle) {
    const CountedPass *pass = counter.passes;
    while (pass->handle != handle) {
        pass++;
    }
    return pass;
}

VkResult __wrap_vkCreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                          const VkGraphicsPipelineCreateInfo *info,
                                          const VkAllocationCallbacks *allocator,
                                          VkPipeline *pipeline) {
    const VkResult result =
        __real_vkCreateGraphicsPipelines(device, cache, count, info, allocator, pipeline);
    const CountedPass *pass = find_pass(info->renderPass);
    const VkPipelineColorBlendAttachmentState *blend = info->pColorBlendState->pAttachments;
    const VkPipelineDepthStencilStateCreateInfo *depth = info->pDepthStencilState;
    const int bytes = (blend->colorWriteMask ? pass->color_bytes * (1 + blend->blendEnable) : 0) +
                      pass->depth_bytes * (depth->depthTestEnable + depth->depthWriteEnable);
    counter.pipelines[counter.pipeline_count++] = *pipeline;
    fprintf(stderr, "\n@pipeline %d %d %d ", info->pMultisampleState->rasterizationSamples,
            pass->area, bytes);
    return result;
}

bool __wrap_gpu_name(const Gpu *gpu, VkObjectType type, const void *handle, const char *name) {
    if (type == VK_OBJECT_TYPE_PIPELINE) {
        fprintf(stderr, "%s\n", name);
    }
    return __real_gpu_name(gpu, type, handle, name);
}

void __wrap_vkCmdBeginRenderPass(VkCommandBuffer commands, const VkRenderPassBeginInfo *info,
                                 VkSubpassContents contents) {
    const VkExtent2D size = info->renderArea.extent;
    counter.pass = find_pass(info->renderPass);
    counter.moved_bytes += (long)size.width * size.height * counter.pass->views *
                           counter.pass->moved_bytes * counter.pass->area;
    __real_vkCmdBeginRenderPass(commands, info, contents);
}

void __wrap_vkCmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point,
                              VkPipeline pipeline) {
    for (int i = 0; i < counter.pipeline_count; i++) {
        counter.pipeline = counter.pipelines[i] == pipeline ? i : counter.pipeline;
    }
    __real_vkCmdBindPipeline(commands, point, pipeline);
}

/* Counts the samples that a draw covers. A query takes a place for each view. */
#define COUNTED(commands, corners, draw)                                                           \
    counter.draws[counter.draw_count].pipeline = counter.pipeline;                                 \
    counter.draws[counter.draw_count].triangles = (long)(corners) / 3 * counter.pass->views;       \
    vkCmdBeginQuery(commands, counter.queries, MAX_VIEWS *counter.draw_count,                      \
                    VK_QUERY_CONTROL_PRECISE_BIT);                                                 \
    draw;                                                                                          \
    vkCmdEndQuery(commands, counter.queries, MAX_VIEWS *counter.draw_count++)

void __wrap_vkCmdDraw(VkCommandBuffer commands, uint32_t count, uint32_t instances, uint32_t first,
                      uint32_t instance) {
    COUNTED(commands, count, __real_vkCmdDraw(commands, count, instances, first, instance));
}

void __wrap_vkCmdDrawIndexed(VkCommandBuffer commands, uint32_t count, uint32_t instances,
                             uint32_t first, int32_t offset, uint32_t instance) {
    COUNTED(commands, count,
            __real_vkCmdDrawIndexed(commands, count, instances, first, offset, instance));
}

void __wrap_vkCmdDrawIndexedIndirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                                     uint32_t count, uint32_t stride) {
    const Batches *batches = &counter.renderer->batches;
    const size_t kind = (offset - offsetof(FrameData, draws)) / sizeof batches->draws[0];
    long corners = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners += (long)batches->draws[kind][i].indexCount * batches->draws[kind][i].instanceCount;
    }
    COUNTED(commands, corners,
            __real_vkCmdDrawIndexedIndirect(commands, buffer, offset, count, stride));
}

void __wrap_renderer_draw(Renderer *renderer, const RenderFrame *frame) {
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_OCCLUSION,
                                        .queryCount = MAX_VIEWS * MAX_CALLS};
    vkCreateQueryPool(renderer->gpu->device, &info, NULL, &counter.queries);
    vkCmdResetQueryPool(renderer->frames[renderer->current].commands, counter.queries, 0,
                        info.queryCount);
    counter.renderer = renderer;
    __real_renderer_draw(renderer, frame);
}

bool __wrap_renderer_submit(Renderer *renderer, VkSemaphore wait, VkSemaphore signal,
                            Error *error) {
    const bool ok =
        __real_renderer_submit(renderer, wait, signal, error) && renderer_finish(renderer, error);
    if (!ok || counter.draw_count == 0) {
        return ok;
    }
    fprintf(stderr, "@frame %d %d %ld", counter.fills, counter.lights, counter.moved_bytes);
    for (int i = 0; i < counter.draw_count; i++) {
        uint64_t samples = 0;
        vkGetQueryPoolResults(renderer->gpu->device, counter.queries, MAX_VIEWS * i, 1,
                              sizeof samples, &samples, sizeof samples,
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
        fprintf(stderr, " %d,%ld,%ld", counter.draws[i].pipeline, counter.draws[i].triangles,
                (long)samples);
    }
    fputc('\n', stderr);
    vkDestroyQueryPool(renderer->gpu->device, counter.queries, NULL);
    counter.draw_count = 0;
    counter.moved_bytes = 0;
    return true;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */
