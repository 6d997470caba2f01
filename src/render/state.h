/* The renderer's insides, shared by renderer.c, which keeps them, and encoder.c, which draws. */
#pragma once

#include "render/attachments.h"
#include "render/batches.h"
#include "render/flash_guard.h"
#include "render/haze.h"
#include "render/pipelines.h"
#include "render/static_resources.h"

enum {
    MAX_MASK_CORNERS = 3 * 1024,
    BINDING_ALIGNMENT = 256, /* the most that any GPU asks of a bound buffer's offset */
};

/* All that the CPU writes for one frame, as it lies in one mapped buffer. */
typedef struct FrameData {
    FrameUniforms uniforms;
    uint8_t padding[BINDING_ALIGNMENT - sizeof(FrameUniforms) % BINDING_ALIGNMENT];
    Stroke strokes[MAX_STROKES + MAX_HAZE];
    Quad quads[LAYER_COUNT * MAX_QUADS]; /* each layer straight after the one before */
    Instance instances[PASS_KIND_COUNT * MAX_INSTANCES];
    VkDrawIndexedIndirectCommand draws[PASS_KIND_COUNT][MAX_DRAWS];
    Instance sheet_instance;
    Vertex sheet_vertices[MAX_SHEET_VERTICES];
    uint32_t sheet_indices[MAX_SHEET_INDICES];
    vec4s mask[MAX_MASK_CORNERS]; /* the first view's corners in xy, and the second's in zw */
} FrameData;

/* One of the frames in flight. */
typedef struct FrameResources {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    VkQueryPool timestamps;
    Buffer data[MAX_VIEWS]; /* a FrameData for each round */
    VkDescriptorSet sets[MAX_VIEWS];
    bool pending; /* submitted, and not yet waited for */
    bool timed, uploaded;
    bool graded; /* it was drawn as the governor asked */
} FrameResources;

struct Renderer {
    Arena arena;
    Gpu *gpu;
    RendererDef def;
    int rounds; /* 1, or one for each view where the driver's multiview is broken */
    Passes passes;
    Bindings bindings;
    Pipelines pipelines;
    StaticResources statics;
    Attachments attachments;
    Attachment shadow;
    SkyMap sky_map;
    FlashGuard guard;
    FrameResources frames[FRAMES_IN_FLIGHT];
    int current;

    const MeshSet *meshes; /* those on the GPU, or on their way */
    size_t bytes_loaded;
    vec2s masks[MAX_VIEWS][MAX_MASK_CORNERS];
    int mask_counts[MAX_VIEWS];
    Governor governor;
    float budget_ms;
    Batches batches;
    HazeSplit split;
    VkExtent2D filled; /* of the latest frame's targets */
    RenderStats stats;
};

/* What a pass binds as SET_HAZE. With no haze, any image will do: it is not read. */
static inline VkDescriptorSet haze_set(const Renderer *renderer, const Attachment *any) {
    return renderer->split.haze_count > 0 ? renderer->attachments.half.set : any->set;
}
