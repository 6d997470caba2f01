/* Culls a list's instances, picks each one's level of detail, and groups them into draws. */
#pragma once

#include <vulkan/vulkan.h>

#include "render/uniforms.h"

enum { MAX_BATCHES = MAX_MESHES * MESH_LEVELS };

typedef enum Audience { FOR_EYES, FOR_SHADOW, AUDIENCE_COUNT } Audience;

typedef struct Batches {
    VkDrawIndexedIndirectCommand draws[AUDIENCE_COUNT][MAX_BATCHES];
    int counts[AUDIENCE_COUNT];
    int triangles; /* for the eyes */
    /* Scratch: the mesh and level that each instance is drawn with, or -1. */
    int16_t choices[AUDIENCE_COUNT][MAX_INSTANCES];
} Batches;

/* Writes the instances in the order of the draws: up to MAX_INSTANCES for each audience. The draws
 * expect level L of the meshes to start at L times MAX_LEVEL_VERTICES and MAX_LEVEL_INDICES. */
void batches_build(Batches *batches, const DrawList *list, const Shot *shot, Instance *out);
