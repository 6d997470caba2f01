#include "render/bindings.h"

enum { MAX_SETS = 16 };

static const VkDescriptorType frame_types[BINDING_COUNT] = {
    [BIND_UNIFORMS] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
    [BIND_SHADOW_MAP] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BIND_PATTERNS] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BIND_FONT] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BIND_PROBES] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BIND_REFLECTION] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BIND_SKY_MAP] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BIND_STROKES] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    [BIND_QUADS] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    [BIND_PHOTOS] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BIND_GUARD] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    [BIND_VEIL] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BIND_VEIL_STORE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
};

static bool create_set_layout(const Gpu *gpu, const VkDescriptorType *types, uint32_t count,
                              VkDescriptorSetLayout *layout, Error *error) {
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    for (uint32_t i = 0; i < count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                     .descriptorType = types[i],
                                                     .descriptorCount = 1,
                                                     .stageFlags = VK_SHADER_STAGE_VERTEX_BIT |
                                                                   VK_SHADER_STAGE_FRAGMENT_BIT |
                                                                   VK_SHADER_STAGE_COMPUTE_BIT};
    }
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = bindings};
    return VK_TRY(error, vkCreateDescriptorSetLayout, gpu->device, &info, NULL, layout);
}

static bool create_sampler(const Gpu *gpu, Sampling sampling, VkSampler *sampler, Error *error) {
    const bool tiled = sampling == SAMPLE_TILED;
    const VkFilter filter = sampling == SAMPLE_EXACT ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    const VkSamplerAddressMode edge =
        tiled ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const bool anisotropic = tiled && gpu->features.samplerAnisotropy;
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = filter,
                                      .minFilter = filter,
                                      .mipmapMode = tiled || sampling == SAMPLE_BLURRED
                                                        ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                        : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                      .addressModeU = edge,
                                      .addressModeV = edge,
                                      .addressModeW = edge,
                                      .mipLodBias = tiled && !anisotropic ? -0.8f : 0.0f,
                                      .anisotropyEnable = anisotropic,
                                      .maxAnisotropy = 8.0f,
                                      .compareEnable = sampling == SAMPLE_SHADOW,
                                      .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
                                      .maxLod = VK_LOD_CLAMP_NONE};
    return VK_TRY(error, vkCreateSampler, gpu->device, &info, NULL, sampler);
}

bool bindings_create(const Gpu *gpu, Bindings *bindings, Error *error) {
    *bindings = (Bindings){0};
    for (int i = 0; i < SAMPLING_COUNT; i++) {
        if (!create_sampler(gpu, (Sampling)i, &bindings->samplers[i], error)) {
            return false;
        }
    }
    if (!create_set_layout(gpu, frame_types, BINDING_COUNT, &bindings->frame_layout, error) ||
        !create_set_layout(gpu, &frame_types[BIND_FONT], 1, &bindings->image_layout, error)) {
        return false;
    }
    const VkDescriptorSetLayout sets[] = {bindings->frame_layout, bindings->image_layout,
                                          bindings->image_layout, bindings->image_layout};
    const VkPushConstantRange occlusion = {VK_SHADER_STAGE_VERTEX_BIT, .size = sizeof(int32_t)};
    const VkPipelineLayoutCreateInfo layout = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = COUNT(sets),
                                               .pSetLayouts = sets,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &occlusion};
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, MAX_SETS},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MAX_SETS},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, MAX_SETS},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 3 * MAX_SETS}};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = MAX_SETS,
                                             .poolSizeCount = COUNT(sizes),
                                             .pPoolSizes = sizes};
    return VK_TRY(error, vkCreatePipelineLayout, gpu->device, &layout, NULL, &bindings->layout) &&
           VK_TRY(error, vkCreateDescriptorPool, gpu->device, &pool, NULL, &bindings->pool);
}

void bindings_destroy(const Gpu *gpu, Bindings *bindings) {
    vkDestroyDescriptorPool(gpu->device, bindings->pool, NULL);
    vkDestroyPipelineLayout(gpu->device, bindings->layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, bindings->frame_layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, bindings->image_layout, NULL);
    for (int i = 0; i < SAMPLING_COUNT; i++) {
        vkDestroySampler(gpu->device, bindings->samplers[i], NULL);
    }
    *bindings = (Bindings){0};
}

bool bindings_allocate(const Gpu *gpu, const Bindings *bindings, VkDescriptorSetLayout layout,
                       VkDescriptorSet *set, Error *error) {
    const VkDescriptorSetAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = bindings->pool,
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &layout};
    return VK_TRY(error, vkAllocateDescriptorSets, gpu->device, &info, set);
}

static void write_binding(const Gpu *gpu, VkDescriptorSet set, uint32_t binding,
                          VkDescriptorType type, const VkDescriptorImageInfo *image,
                          const VkDescriptorBufferInfo *buffer) {
    const VkWriteDescriptorSet info = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = set,
                                       .dstBinding = binding,
                                       .descriptorCount = 1,
                                       .descriptorType = type,
                                       .pImageInfo = image,
                                       .pBufferInfo = buffer};
    vkUpdateDescriptorSets(gpu->device, 1, &info, 0, NULL);
}

void bind_image(const Gpu *gpu, VkDescriptorSet set, uint32_t binding, const Image *image,
                VkSampler sampler) {
    /* An image that shaders write stays in one layout. */
    const VkDescriptorImageInfo info = {sampler, image->view,
                                        image->def.usage & VK_IMAGE_USAGE_STORAGE_BIT
                                            ? VK_IMAGE_LAYOUT_GENERAL
                                            : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkDescriptorType type = sampler != VK_NULL_HANDLE
                                      ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
                                      : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    write_binding(gpu, set, binding, type, &info, NULL);
}

void bind_buffer(const Gpu *gpu, VkDescriptorSet set, uint32_t binding, const Buffer *buffer,
                 VkDeviceSize offset, VkDeviceSize size) {
    const VkDescriptorBufferInfo part = {.buffer = buffer->handle, .offset = offset, .range = size};
    write_binding(gpu, set, binding, frame_types[binding], NULL, &part);
}
