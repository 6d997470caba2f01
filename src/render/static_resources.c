#include "render/static_resources.h"

#include <string.h>

#include "frame/draw.h"
#include "frame/font.h"
#include "frame/photos.h"
#include "mesh/patterns.h"

enum { PATTERN_MIPS = 10, FONT_MIPS = 2, REFLECTION_MIPS = 7, PHOTO_MIPS = 3 };

#define LEVEL_VERTEX_BYTES (MAX_LEVEL_VERTICES * sizeof(Vertex))
#define LEVEL_INDEX_BYTES (MAX_LEVEL_INDICES * sizeof(uint32_t))
#define STAGING_BYTES (MESH_LEVELS * (LEVEL_VERTEX_BYTES + LEVEL_INDEX_BYTES))
#define PATTERN_BYTES ((size_t)4 * PATTERN_SIZE * PATTERN_SIZE * PATTERN_LAYERS)
#define QUAD_INDEX_BYTES (sizeof(uint32_t) * QUAD_INDICES * MAX_STROKES)
#define PHOTOS_OFFSET (PATTERN_BYTES + QUAD_INDEX_BYTES + sizeof font_atlas)
_Static_assert(PHOTOS_OFFSET + (size_t)MAX_PHOTOS * PHOTO_BYTES <= STAGING_BYTES,
               "what is common must fit the staging");
_Static_assert((int)FONT_MARGIN == GLYPH_MARGIN, "the font is baked as the shader reads it");
_Static_assert(MAX_STROKES >= LAYER_COUNT * MAX_QUADS, "quads share the strokes' indices");

bool statics_create(const Gpu *gpu, StaticResources *statics, Error *error) {
    *statics = (StaticResources){0};
    const VkImageUsageFlags texture = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                      VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    const ImageDef patterns = {.name = "patterns",
                               .format = VK_FORMAT_R8G8B8A8_UNORM,
                               .extent = {PATTERN_SIZE, PATTERN_SIZE},
                               .usage = texture,
                               .layers = PATTERN_LAYERS,
                               .mips = PATTERN_MIPS};
    const ImageDef font = {.name = "font",
                           .format = VK_FORMAT_R8_UNORM,
                           .extent = {FONT_ATLAS_WIDTH, FONT_ATLAS_HEIGHT},
                           .usage = texture,
                           .mips = FONT_MIPS};
    const ImageDef photos = {.name = "photos",
                             .format = VK_FORMAT_R8G8B8A8_SRGB,
                             .extent = {PHOTO_WIDTH, PHOTO_HEIGHT},
                             .usage = texture,
                             .layers = MAX_PHOTOS,
                             .mips = PHOTO_MIPS};
    const ImageDef probes = {.name = "probes",
                             .format = VK_FORMAT_R16G16B16A16_SFLOAT,
                             .extent = {PROBES_ACROSS, CUBE_FACES * PROBES_HIGH},
                             .usage = texture,
                             .depth = PROBES_ACROSS};
    const ImageDef reflection = {.name = "reflection",
                                 .format = probes.format,
                                 .extent = {REFLECTION_SIZE, REFLECTION_SIZE},
                                 .usage = texture,
                                 .cube = true,
                                 .layers = CUBE_FACES,
                                 .mips = REFLECTION_MIPS};
    const VkBufferUsageFlags filled = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    return image_create(gpu, &statics->patterns, &patterns, error) &&
           image_create(gpu, &statics->font, &font, error) &&
           image_create(gpu, &statics->photos, &photos, error) &&
           image_create(gpu, &statics->probes, &probes, error) &&
           image_create(gpu, &statics->reflection, &reflection, error) &&
           buffer_create(gpu, &statics->vertices, "vertices", MESH_LEVELS * LEVEL_VERTEX_BYTES,
                         filled | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, BUFFER_DEVICE, error) &&
           buffer_create(gpu, &statics->indices, "indices", MESH_LEVELS * LEVEL_INDEX_BYTES,
                         filled | VK_BUFFER_USAGE_INDEX_BUFFER_BIT, BUFFER_DEVICE, error) &&
           buffer_create(gpu, &statics->quad_indices, "quad indices", QUAD_INDEX_BYTES,
                         filled | VK_BUFFER_USAGE_INDEX_BUFFER_BIT, BUFFER_DEVICE, error) &&
           buffer_create(gpu, &statics->staging, "staging", STAGING_BYTES + sizeof(BakedLight),
                         VK_BUFFER_USAGE_TRANSFER_SRC_BIT, BUFFER_UPLOAD, error);
}

void statics_destroy(const Gpu *gpu, StaticResources *statics) {
    image_destroy(gpu, &statics->patterns);
    image_destroy(gpu, &statics->font);
    image_destroy(gpu, &statics->photos);
    image_destroy(gpu, &statics->probes);
    image_destroy(gpu, &statics->reflection);
    buffer_destroy(gpu, &statics->vertices);
    buffer_destroy(gpu, &statics->indices);
    buffer_destroy(gpu, &statics->quad_indices);
    buffer_destroy(gpu, &statics->staging);
}

static void barrier(VkCommandBuffer commands, VkPipelineStageFlags before, VkAccessFlags written,
                    VkPipelineStageFlags after, VkAccessFlags used) {
    const VkMemoryBarrier memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = written, .dstAccessMask = used};
    vkCmdPipelineBarrier(commands, before, after, 0, 1, &memory, 0, NULL, 0, NULL);
}

/* Copies the finest mip level from the staging buffer, and makes the others. */
static void upload_image(const StaticResources *statics, VkCommandBuffer commands,
                         const Image *image, VkDeviceSize offset) {
    const VkImageLayout destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    image_transition(commands, image->handle, VK_IMAGE_LAYOUT_UNDEFINED, destination);
    const VkImageSubresourceLayers level = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, image->def.layers};
    const VkBufferImageCopy copy = {.bufferOffset = offset,
                                    .imageSubresource = level,
                                    .imageExtent = {image->def.extent.width,
                                                    image->def.extent.height,
                                                    image->def.depth > 0 ? image->def.depth : 1}};
    vkCmdCopyBufferToImage(commands, statics->staging.handle, image->handle, destination, 1, &copy);
    image_fill_mips(commands, image, destination);
}

/* The barrier that ends statics_upload_meshes, before any draw, serves these too. */
static void upload_quad_indices(const StaticResources *statics, VkCommandBuffer commands,
                                size_t offset) {
    static const uint32_t corners[QUAD_INDICES] = {0, 1, 3, 0, 3, 2};
    uint32_t *indices = (uint32_t *)statics->staging.mapped + offset / sizeof *indices;
    for (uint32_t i = 0; i < QUAD_INDICES * MAX_STROKES; i++) {
        indices[i] = i / QUAD_INDICES * 4 + corners[i % QUAD_INDICES];
    }
    vkCmdCopyBuffer(commands, statics->staging.handle, statics->quad_indices.handle, 1,
                    &(VkBufferCopy){offset, 0, QUAD_INDEX_BYTES});
}

void statics_upload_common(StaticResources *statics, VkCommandBuffer commands, bool live) {
    uint8_t *staged = statics->staging.mapped;
    /* Touching every page now halves the time that a change of scene takes to copy its meshes. */
    memset(staged, 0, live ? STAGING_BYTES : 0);
    patterns_paint(staged);
    memcpy(staged + PATTERN_BYTES + QUAD_INDEX_BYTES, font_atlas, sizeof font_atlas);
    upload_image(statics, commands, &statics->patterns, 0);
    upload_quad_indices(statics, commands, PATTERN_BYTES);
    upload_image(statics, commands, &statics->font, PATTERN_BYTES + QUAD_INDEX_BYTES);
    photos_decode(staged + PHOTOS_OFFSET);
    upload_image(statics, commands, &statics->photos, PHOTOS_OFFSET);
}

void statics_upload_light(StaticResources *statics, VkCommandBuffer commands,
                          const BakedLight *baked) {
    uint8_t *staged = (uint8_t *)statics->staging.mapped + STAGING_BYTES;
    if (baked != NULL) {
        memcpy(staged, baked, sizeof *baked);
    } else {
        memset(staged, 0, sizeof *baked);
    }
    /* The frame before may still be reading the last scene's. */
    barrier(commands, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0, VK_PIPELINE_STAGE_TRANSFER_BIT, 0);
    upload_image(statics, commands, &statics->probes, STAGING_BYTES + offsetof(BakedLight, probes));
    upload_image(statics, commands, &statics->reflection,
                 STAGING_BYTES + offsetof(BakedLight, reflection));
}

/* The meshes' arrays, in the order in which they lie in the staging buffer. */
typedef struct MeshRange {
    const void *bytes;
    size_t size;
    VkBuffer to;
    size_t offset;
} MeshRange;

static MeshRange range_of(const StaticResources *statics, const MeshSet *meshes, size_t number) {
    const size_t level = number / 2;
    const Geometry *geometry = &meshes->levels[level];
    if (number % 2 == 0) {
        return (MeshRange){geometry->vertices, (size_t)geometry->vertex_count * sizeof(Vertex),
                           statics->vertices.handle, level * LEVEL_VERTEX_BYTES};
    }
    return (MeshRange){geometry->indices, (size_t)geometry->index_count * sizeof(uint32_t),
                       statics->indices.handle, level * LEVEL_INDEX_BYTES};
}

bool statics_upload_meshes(StaticResources *statics, VkCommandBuffer commands,
                           const MeshSet *meshes, size_t from, size_t to) {
    const VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_VERTEX_INPUT_BIT;
    const VkPipelineStageFlags copying = VK_PIPELINE_STAGE_TRANSFER_BIT;
    barrier(commands, drawing | copying, VK_ACCESS_TRANSFER_WRITE_BIT, copying,
            VK_ACCESS_TRANSFER_WRITE_BIT);
    size_t start = 0;
    for (size_t number = 0; number < 2 * (size_t)MESH_LEVELS; number++) {
        const MeshRange part = range_of(statics, meshes, number);
        const size_t first = from > start ? from : start;
        const size_t end = to < start + part.size ? to : start + part.size;
        if (first < end) {
            memcpy((uint8_t *)statics->staging.mapped + first,
                   (const uint8_t *)part.bytes + (first - start), end - first);
            vkCmdCopyBuffer(commands, statics->staging.handle, part.to, 1,
                            &(VkBufferCopy){first, part.offset + (first - start), end - first});
        }
        start += part.size;
    }
    barrier(commands, copying, VK_ACCESS_TRANSFER_WRITE_BIT, drawing,
            VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT);
    return to >= start;
}
