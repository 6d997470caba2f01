/* What stays on the GPU from frame to frame, in device-local memory: textures and meshes. */
#pragma once

#include "frame/baked_light.h"
#include "mesh/mesh.h"
#include "render/resource.h"

enum { QUAD_INDICES = 6 };

typedef struct StaticResources {
    Image patterns, font, photos;
    Image probes, reflection; /* of a BakedLight */
    Buffer vertices, indices;
    Buffer quad_indices; /* two triangles for each four vertices, for ribbons, panels and letters */
    Buffer staging;      /* one scene's upload must have finished before the next begins */
} StaticResources;

bool statics_create(const Gpu *gpu, StaticResources *statics, Error *error);
void statics_destroy(const Gpu *gpu, StaticResources *statics);

/* What every scene uses. */
void statics_upload_common(StaticResources *statics, VkCommandBuffer commands, bool live);
/* Takes NULL, as no light. */
void statics_upload_light(StaticResources *statics, VkCommandBuffer commands,
                          const BakedLight *baked);
/* Uploads a range of the meshes' bytes, and returns whether it reached their end. */
bool statics_upload_meshes(StaticResources *statics, VkCommandBuffer commands,
                           const MeshSet *meshes, size_t from, size_t to);
