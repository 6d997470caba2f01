#include "render/resource.h"

/* Takes memory that has the `needed` properties, and if possible the `liked` ones too. */
static bool allocate(const Gpu *gpu, VkMemoryRequirements wanted, VkMemoryPropertyFlags needed,
                     VkMemoryPropertyFlags liked, VkDeviceMemory *memory, uint32_t *chosen,
                     Error *error) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &offered);
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkMemoryPropertyFlags choices[] = {needed | liked, needed};
    for (int choice = 0; choice < COUNT(choices); choice++) {
        for (uint32_t type = 0; type < offered.memoryTypeCount; type++) {
            if ((wanted.memoryTypeBits >> type & 1U) == 0 ||
                (offered.memoryTypes[type].propertyFlags & choices[choice]) != choices[choice]) {
                continue;
            }
            const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                               .allocationSize = wanted.size,
                                               .memoryTypeIndex = type};
            result = vkAllocateMemory(gpu->device, &info, NULL, memory);
            if (result == VK_SUCCESS) {
                *chosen = type;
                return true;
            }
        }
    }
    *memory = VK_NULL_HANDLE;
    return gpu_check(result, "vkAllocateMemory", error);
}

bool format_is_depth(VkFormat format) {
    return format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
}

static ImageDef with_defaults(ImageDef def) {
    def.layers = def.layers > 0 ? def.layers : 1;
    def.mips = def.mips > 0 ? def.mips : 1;
    def.samples = def.samples > 0 ? def.samples : VK_SAMPLE_COUNT_1_BIT;
    return def;
}

bool image_create_view(const Gpu *gpu, const Image *image, uint32_t first_layer, uint32_t layers,
                       VkImageView *view, Error *error) {
    const VkImageAspectFlags aspect =
        format_is_depth(image->def.format) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = image->def.depth > 0 ? VK_IMAGE_VIEW_TYPE_3D
                    : image->def.cube    ? VK_IMAGE_VIEW_TYPE_CUBE
                                         : VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        .format = image->def.format,
        .subresourceRange = {aspect, 0, image->def.mips, first_layer, layers}};
    return VK_TRY(error, vkCreateImageView, gpu->device, &info, NULL, view) &&
           gpu_name(gpu, VK_OBJECT_TYPE_IMAGE_VIEW, *view, image->def.name);
}

bool image_create(const Gpu *gpu, Image *image, const ImageDef *def, Error *error) {
    *image = (Image){.def = with_defaults(*def)};
    const uint32_t largest = gpu->properties.limits.maxImageDimension2D;
    if (def->extent.width > largest || def->extent.height > largest) {
        return error_set(error,
                         "a picture of %ux%u is too large for this GPU, whose limit is %u a side",
                         def->extent.width, def->extent.height, largest);
    }
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = def->cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = def->depth > 0 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = def->format,
        .extent = {def->extent.width, def->extent.height, def->depth > 0 ? def->depth : 1},
        .mipLevels = image->def.mips,
        .arrayLayers = image->def.layers,
        .samples = image->def.samples,
        .usage = def->usage};
    if (!VK_TRY(error, vkCreateImage, gpu->device, &info, NULL, &image->handle)) {
        return false;
    }
    gpu_name(gpu, VK_OBJECT_TYPE_IMAGE, image->handle, def->name);
    VkMemoryRequirements wanted;
    vkGetImageMemoryRequirements(gpu->device, image->handle, &wanted);
    return allocate(gpu, wanted, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &image->memory,
                    &image->memory_type, error) &&
           VK_TRY(error, vkBindImageMemory, gpu->device, image->handle, image->memory, 0) &&
           image_create_view(gpu, image, 0, image->def.layers, &image->view, error);
}

bool image_borrow(const Gpu *gpu, Image *image, VkImage handle, const ImageDef *def, Error *error) {
    *image = (Image){.handle = handle, .def = with_defaults(*def), .borrowed = true};
    return image_create_view(gpu, image, 0, image->def.layers, &image->view, error);
}

void image_destroy(const Gpu *gpu, Image *image) {
    if (image->handle != VK_NULL_HANDLE) {
        vkDestroyImageView(gpu->device, image->view, NULL);
        vkDestroyImage(gpu->device, image->borrowed ? VK_NULL_HANDLE : image->handle, NULL);
        vkFreeMemory(gpu->device, image->memory, NULL);
    }
    *image = (Image){0};
}

typedef struct LayoutUse {
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} LayoutUse;

static LayoutUse use_in(VkImageLayout layout) {
    switch (layout) {
    case VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL:
        return (LayoutUse){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                           VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                               VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    case VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL:
        return (LayoutUse){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT};
    case VK_IMAGE_LAYOUT_GENERAL:
        return (LayoutUse){VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT |
                               VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                           VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    case VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL:
        return (LayoutUse){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
    case VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL:
        return (LayoutUse){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    default:
        /* Undefined, or for presenting: the stage at which a swapchain's semaphore is awaited. */
        return (LayoutUse){VK_PIPELINE_STAGE_TRANSFER_BIT, 0};
    }
}

static void transition_mips(VkCommandBuffer commands, VkImage image, uint32_t first, uint32_t count,
                            VkImageLayout from, VkImageLayout to) {
    const LayoutUse before = use_in(from);
    const LayoutUse after = use_in(to);
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = before.access,
                                          .dstAccessMask = after.access,
                                          .oldLayout = from,
                                          .newLayout = to,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = image,
                                          .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, first,
                                                               count, 0,
                                                               VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void image_transition(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                      VkImageLayout to) {
    transition_mips(commands, image, 0, VK_REMAINING_MIP_LEVELS, from, to);
}

static VkOffset3D mip_corner(const Image *image, uint32_t mip) {
    return (VkOffset3D){(int32_t)(image->def.extent.width >> mip),
                        (int32_t)(image->def.extent.height >> mip), 1};
}

void image_fill_mips(VkCommandBuffer commands, const Image *image, VkImageLayout layout) {
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkImageLayout destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    if (layout != destination) {
        image_transition(commands, image->handle, layout, destination);
    }
    VkImageSubresourceLayers level = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, image->def.layers};
    for (uint32_t mip = 1; mip < image->def.mips; mip++) {
        transition_mips(commands, image->handle, mip - 1, 1, destination, source);
        VkImageBlit blit = {.srcSubresource = level,
                            .srcOffsets[1] = mip_corner(image, mip - 1),
                            .dstOffsets[1] = mip_corner(image, mip)};
        level.mipLevel = mip;
        blit.dstSubresource = level;
        vkCmdBlitImage(commands, image->handle, source, image->handle, destination, 1, &blit,
                       VK_FILTER_LINEAR);
    }
    transition_mips(commands, image->handle, level.mipLevel, 1, destination, source);
    image_transition(commands, image->handle, source, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

bool buffer_create(const Gpu *gpu, Buffer *buffer, const char *name, VkDeviceSize size,
                   VkBufferUsageFlags usage, BufferPlace place, Error *error) {
    *buffer = (Buffer){0};
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    if (!VK_TRY(error, vkCreateBuffer, gpu->device, &info, NULL, &buffer->handle)) {
        return false;
    }
    gpu_name(gpu, VK_OBJECT_TYPE_BUFFER, buffer->handle, name);
    VkMemoryRequirements wanted;
    vkGetBufferMemoryRequirements(gpu->device, buffer->handle, &wanted);
    const VkMemoryPropertyFlags needed =
        place == BUFFER_DEVICE
            ? 0
            : VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    /* What is only copied from or to stays out of the GPU's small window of mappable memory. */
    const bool copied = place == BUFFER_READBACK || usage == VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
    const VkMemoryPropertyFlags liked =
        copied ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    return allocate(gpu, wanted, needed, liked, &buffer->memory, &(uint32_t){0}, error) &&
           VK_TRY(error, vkBindBufferMemory, gpu->device, buffer->handle, buffer->memory, 0) &&
           (place == BUFFER_DEVICE || VK_TRY(error, vkMapMemory, gpu->device, buffer->memory, 0,
                                             VK_WHOLE_SIZE, 0, &buffer->mapped));
}

void buffer_destroy(const Gpu *gpu, Buffer *buffer) {
    if (buffer->handle != VK_NULL_HANDLE) {
        vkDestroyBuffer(gpu->device, buffer->handle, NULL);
        vkFreeMemory(gpu->device, buffer->memory, NULL);
    }
    *buffer = (Buffer){0};
}
