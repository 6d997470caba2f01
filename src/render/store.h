/* What stays on the GPU from frame to frame, in device-local memory: textures and meshes. */
#pragma once

#include "mesh/mesh.h"
#include "render/resource.h"

typedef struct Store {
    Image patterns, font;
    Buffer vertices, indices;
    Buffer staging; /* each upload uses all of it, so the one before must have finished */
} Store;

bool store_create(const Gpu *gpu, Store *store, Error *error);
void store_destroy(const Gpu *gpu, Store *store);

void store_upload_textures(Store *store, VkCommandBuffer commands);
void store_upload_meshes(Store *store, VkCommandBuffer commands, const MeshSet *meshes);
