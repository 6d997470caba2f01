/* Culls a list's instances, picks each one's level of detail, and groups them into draws, from
 * front to back. A large mesh that is near is culled and drawn cluster by cluster. */
#pragma once

#include "render/encoder.h"

enum {
    MAX_BATCHES = MAX_MESHES * MESH_LEVELS,
    MAX_CLUSTERS = 4096,
    MAX_DRAWS = MAX_BATCHES + MAX_CLUSTERS
};

typedef enum PassKind {
    PASS_KIND_EYES,
    PASS_KIND_SHADOW,
    PASS_KIND_FRONT,
    PASS_KIND_OUTLINE,
    PASS_KIND_COUNT
} PassKind;

typedef struct Batches {
    VkDrawIndexedIndirectCommand draws[PASS_KIND_COUNT][MAX_DRAWS];
    int counts[PASS_KIND_COUNT];
    int triangles; /* for the eyes */
    /* Scratch: the mesh and level that each instance is drawn with, or -1; how far each of those
     * reaches from the eye, at its nearest; and the eyes' draws, as they come, with their reach. */
    int16_t choices[PASS_KIND_COUNT][MAX_INSTANCES];
    float reaches[MAX_BATCHES];
    VkDrawIndexedIndirectCommand unsorted[MAX_DRAWS];
    uint8_t ranks[MAX_DRAWS];
    uint32_t next_instance;
    int clusters;
} Batches;

/* Writes the instances in the order of the draws: up to MAX_INSTANCES for each PassKind. The draws
 * expect level L of the meshes to start at L times MAX_LEVEL_VERTICES and MAX_LEVEL_INDICES. */
void batches_build(Batches *batches, const FrameEncoder *encoder, Instance *out);
