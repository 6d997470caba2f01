/* How shaders reach their data. The sets and bindings are numbered in shader_types.h. */
#pragma once

#include "render/resource.h"
#include "shader_types.h"

typedef enum Sampling {
    SAMPLE_CLAMPED,
    SAMPLE_BLURRED, /* clamped, and between mip levels too */
    SAMPLE_EXACT,
    SAMPLE_TILED,
    SAMPLE_SHADOW,
    SAMPLING_COUNT
} Sampling;

typedef struct Bindings {
    VkDescriptorSetLayout frame_layout, image_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkSampler samplers[SAMPLING_COUNT];
} Bindings;

bool bindings_create(const Gpu *gpu, Bindings *bindings, Error *error);
void bindings_destroy(const Gpu *gpu, Bindings *bindings);

/* The set lives as long as `bindings`. */
bool bindings_allocate(const Gpu *gpu, const Bindings *bindings, VkDescriptorSetLayout layout,
                       VkDescriptorSet *set, Error *error);
/* With no sampler, it is bound as a storage image. */
void bind_image(const Gpu *gpu, VkDescriptorSet set, uint32_t binding, const Image *image,
                VkSampler sampler);
void bind_buffer(const Gpu *gpu, VkDescriptorSet set, uint32_t binding, const Buffer *buffer,
                 VkDeviceSize offset, VkDeviceSize size);
