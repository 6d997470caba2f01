/* What stays on the GPU from frame to frame, in device-local memory: textures and meshes. */
#pragma once

#include "mesh/mesh.h"
#include "render/resource.h"

enum { QUAD_INDICES = 6 };

typedef struct Store {
    Image patterns, font;
    Buffer vertices, indices;
    Buffer quad_indices; /* two triangles for each four vertices, for ribbons, panels and letters */
    Buffer staging;      /* each upload uses all of it, so the one before must have finished */
} Store;

bool store_create(const Gpu *gpu, Store *store, Error *error);
void store_destroy(const Gpu *gpu, Store *store);

/* What every scene uses. */
void store_upload_common(Store *store, VkCommandBuffer commands);
void store_upload_meshes(Store *store, VkCommandBuffer commands, const MeshSet *meshes);
