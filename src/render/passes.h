/* The render passes: what each draws into, and how it is ordered against the others. */
#pragma once

#include "render/gpu.h"

#define HDR_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT
#define SHADOW_FORMAT VK_FORMAT_D16_UNORM

typedef enum PassId {
    PASS_SHADOW,
    PASS_SKY_MAP,
    PASS_CLOUDS,
    PASS_SCENE,
    PASS_SCENE_MSAA,
    PASS_HAZE,
    PASS_BLOOM_DOWN,
    PASS_BLOOM_UP,
    PASS_FINISH,
    PASS_DEPTH,
    PASS_COUNT
} PassId;

extern const char *const pass_names[PASS_COUNT];

typedef struct PassesDef {
    int view_count;
    VkFormat format, depth_format; /* of the targets */
    VkFormat scene_format;
    bool msaa;
} PassesDef;

/* PASS_SCENE_MSAA, PASS_HAZE and PASS_DEPTH are null where they are not used. */
typedef struct Passes {
    VkRenderPass of[PASS_COUNT];
    PassesDef def;
} Passes;

bool passes_create(const Gpu *gpu, Passes *passes, const PassesDef *def, Error *error);
void passes_destroy(const Gpu *gpu, Passes *passes);
