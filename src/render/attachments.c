#include "render/attachments.h"

/* The bloom halves until it is this small, so it spreads over about the same angle at any
 * resolution. */
enum { SMALLEST_BLOOM = 10 };
enum { SKY_MAP_SIZE = 256, SKY_MAP_MIPS = 7 };

static VkExtent2D halved(VkExtent2D extent) {
    return (VkExtent2D){(extent.width + 1) / 2, (extent.height + 1) / 2};
}

bool framebuffer_create(const Gpu *gpu, VkRenderPass pass, const Image *const *images,
                        VkFramebuffer *framebuffer, Error *error) {
    VkImageView views[3];
    VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = pass,
                                    .pAttachments = views,
                                    .width = images[0]->def.extent.width,
                                    .height = images[0]->def.extent.height,
                                    .layers = 1};
    for (; images[info.attachmentCount] != NULL; info.attachmentCount++) {
        views[info.attachmentCount] = images[info.attachmentCount]->view;
    }
    return VK_TRY(error, vkCreateFramebuffer, gpu->device, &info, NULL, framebuffer);
}

static bool create_attachment(const Gpu *gpu, Attachment *attachment, const Bindings *bindings,
                              const ImageDef *def, Error *error) {
    if (!image_create(gpu, &attachment->image, def, error) ||
        (attachment->set == VK_NULL_HANDLE &&
         !bindings_allocate(gpu, bindings, bindings->image_layout, &attachment->set, error))) {
        return false;
    }
    const Sampling sampling = format_is_depth(def->format) ? SAMPLE_EXACT : SAMPLE_CLAMPED;
    bind_image(gpu, attachment->set, 0, &attachment->image, bindings->samplers[sampling]);
    return true;
}

bool attachments_create(const Gpu *gpu, Attachments *all, const Passes *passes,
                        const Bindings *bindings, VkExtent2D extent, Error *error) {
    const ImageDef color = {.name = "scene",
                            .format = passes->def.scene_format,
                            .extent = extent,
                            .usage =
                                VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                            .layers = (uint32_t)passes->def.view_count};
    ImageDef depth = color, bloom = color;
    bloom.name = "bloom";
    bloom.format = HDR_FORMAT;
    depth.name = "scene depth";
    depth.format = DEPTH_FORMAT;
    depth.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    const Image *const plain[] = {&all->scene.image, &all->depth.image, NULL};
    bool ok =
        create_attachment(gpu, &all->scene, bindings, &color, error) &&
        create_attachment(gpu, &all->depth, bindings, &depth, error) &&
        framebuffer_create(gpu, passes->of[PASS_SCENE], plain, &all->depth.framebuffer, error);
    bloom.extent = halved(extent);
    all->bloom_count = 0;
    do {
        bloom.extent = halved(bloom.extent);
        Attachment *level = &all->bloom[all->bloom_count++];
        ok = ok && create_attachment(gpu, level, bindings, &bloom, error) &&
             framebuffer_create(gpu, passes->of[PASS_BLOOM_DOWN],
                                (const Image *[]){&level->image, NULL}, &level->framebuffer, error);
    } while (all->bloom_count < MAX_BLOOM_LEVELS && bloom.extent.height >= 2 * SMALLEST_BLOOM);
    return ok;
}

static bool add_msaa(const Gpu *gpu, Attachments *all, const Passes *passes,
                     const Bindings *bindings, Error *error) {
    ImageDef color = all->scene.image.def, depth = all->depth.image.def;
    color.samples = depth.samples = VK_SAMPLE_COUNT_4_BIT;
    color.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
    const Image *const msaa[] = {&all->color_msaa, &all->depth_msaa.image, &all->scene.image, NULL};
    return image_create(gpu, &all->color_msaa, &color, error) &&
           create_attachment(gpu, &all->depth_msaa, bindings, &depth, error) &&
           framebuffer_create(gpu, passes->of[PASS_SCENE_MSAA], msaa, &all->depth_msaa.framebuffer,
                              error);
}

bool attachments_add_effects(const Gpu *gpu, Attachments *all, const Passes *passes,
                             const Bindings *bindings, Error *error) {
    ImageDef half = all->bloom[0].image.def;
    half.name = "clouds, then haze";
    half.extent = halved(all->scene.image.def.extent);
    return create_attachment(gpu, &all->half, bindings, &half, error) &&
           framebuffer_create(gpu, passes->of[PASS_CLOUDS],
                              (const Image *[]){&all->half.image, NULL}, &all->half.framebuffer,
                              error) &&
           (!passes->def.msaa || add_msaa(gpu, all, passes, bindings, error));
}

static void release_attachment(const Gpu *gpu, Attachment *attachment) {
    vkDestroyFramebuffer(gpu->device, attachment->framebuffer, NULL);
    attachment->framebuffer = VK_NULL_HANDLE;
    image_destroy(gpu, &attachment->image);
}

void attachments_release(const Gpu *gpu, Attachments *attachments) {
    release_attachment(gpu, &attachments->depth);
    release_attachment(gpu, &attachments->depth_msaa);
    release_attachment(gpu, &attachments->scene);
    release_attachment(gpu, &attachments->half);
    image_destroy(gpu, &attachments->color_msaa);
    for (int i = 0; i < MAX_BLOOM_LEVELS; i++) {
        release_attachment(gpu, &attachments->bloom[i]);
    }
}

bool sky_map_create(const Gpu *gpu, SkyMap *map, const Passes *passes, Error *error) {
    const ImageDef def = {.name = "sky map",
                          .format = HDR_FORMAT,
                          .extent = {SKY_MAP_SIZE, SKY_MAP_SIZE},
                          .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                   VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                   VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                          .mips = SKY_MAP_MIPS};
    if (!image_create(gpu, &map->image, &def, error)) {
        return false;
    }
    Image finest = map->image;
    finest.def.mips = 1;
    if (!image_create_view(gpu, &finest, 0, 1, &finest.view, error)) {
        return false;
    }
    map->finest = finest.view;
    return framebuffer_create(gpu, passes->of[PASS_SKY_MAP], (const Image *[]){&finest, NULL},
                              &map->framebuffer, error);
}

void sky_map_destroy(const Gpu *gpu, SkyMap *map) {
    vkDestroyFramebuffer(gpu->device, map->framebuffer, NULL);
    vkDestroyImageView(gpu->device, map->finest, NULL);
    image_destroy(gpu, &map->image);
}
