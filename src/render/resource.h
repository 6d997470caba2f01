/* Images and buffers, each with memory of its own. Destroying a zeroed one does nothing. */
#pragma once

#include "render/gpu.h"

typedef struct ImageDef {
    const char *name;
    VkFormat format;
    VkExtent2D extent;
    VkImageUsageFlags usage;
    uint32_t depth;                /* if given, it is a volume */
    bool cube;                     /* of six layers */
    uint32_t layers, mips;         /* zero means 1 */
    VkSampleCountFlagBits samples; /* zero means 1 */
} ImageDef;

typedef struct Image {
    VkImage handle;
    VkImageView view; /* of all of it: a 2D array, unless it is a volume or a cube */
    VkDeviceMemory memory;
    uint32_t memory_type;
    ImageDef def;
    bool borrowed;
} Image;

bool format_is_depth(VkFormat format);

bool image_create(const Gpu *gpu, Image *image, const ImageDef *def, Error *error);
/* Makes a view of someone else's image, such as a swapchain's, which image_destroy leaves alone. */
bool image_borrow(const Gpu *gpu, Image *image, VkImage handle, const ImageDef *def, Error *error);
/* A view of some of its layers, for the caller to destroy. */
bool image_create_view(const Gpu *gpu, const Image *image, uint32_t first_layer, uint32_t layers,
                       VkImageView *view, Error *error);
void image_destroy(const Gpu *gpu, Image *image);

/* Records a barrier that takes all of a colour image from one layout to another, ordered after the
 * use that `from` implies and before the use that `to` implies. */
void image_transition(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                      VkImageLayout to);
/* Halves each mip level into the next. All are in `layout`, and are left ready for shaders. */
void image_fill_mips(VkCommandBuffer commands, const Image *image, VkImageLayout layout);

typedef enum BufferPlace { BUFFER_DEVICE, BUFFER_UPLOAD, BUFFER_READBACK } BufferPlace;

typedef struct Buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *mapped; /* coherent; NULL for BUFFER_DEVICE */
} Buffer;

bool buffer_create(const Gpu *gpu, Buffer *buffer, const char *name, VkDeviceSize size,
                   VkBufferUsageFlags usage, BufferPlace place, Error *error);
void buffer_destroy(const Gpu *gpu, Buffer *buffer);
