/* The images that a frame passes through on its way to the target, and their framebuffers. */
#pragma once

#include "render/bindings.h"
#include "render/passes.h"

enum { MAX_BLOOM_LEVELS = 5 };

/* An image that one pass draws and the next reads. */
typedef struct Attachment {
    Image image;
    VkFramebuffer framebuffer;
    VkDescriptorSet set;
} Attachment;

typedef struct Attachments {
    Attachment scene;
    /* The scene's depth, without and with MSAA. Their framebuffers are the scene pass's. */
    Attachment depth, depth_msaa;
    Image color_msaa;
    /* Half the size, and only above low quality: the clouds before the scene, and haze after it. */
    Attachment half;
    Attachment bloom[MAX_BLOOM_LEVELS]; /* from a quarter of the size, each half of the last */
    int bloom_count;
} Attachments;

/* Takes attachments that are zeroed or released. */
bool attachments_create(const Gpu *gpu, Attachments *all, const Passes *passes,
                        const Bindings *bindings, VkExtent2D extent, Error *error);
/* Adds those that low quality does without. */
bool attachments_add_effects(const Gpu *gpu, Attachments *all, const Passes *passes,
                             const Bindings *bindings, Error *error);
/* Keeps the descriptor sets, for the next attachments_create. */
void attachments_release(const Gpu *gpu, Attachments *attachments);

/* The whole sky, in a small picture with mip levels, for polished things to mirror. */
typedef struct SkyMap {
    Image image;
    VkImageView finest;
    VkFramebuffer framebuffer;
    bool drawn; /* for this scene */
} SkyMap;

bool sky_map_create(const Gpu *gpu, SkyMap *map, const Passes *passes, Error *error);
void sky_map_destroy(const Gpu *gpu, SkyMap *map);

/* `images` are the pass's attachments, all of one size, and end with NULL. */
bool framebuffer_create(const Gpu *gpu, VkRenderPass pass, const Image *const *images,
                        VkFramebuffer *framebuffer, Error *error);
