/* Every pipeline, in two sets: those for low quality, and those with the effects that it lacks. */
#pragma once

#include "render/passes.h"
#include "render/quality.h"

typedef enum PipelineId {
    /* These draw in the scene's pass, and so are in both sets. */
    PIPELINE_MASK,
    PIPELINE_MESH,
    PIPELINE_OUTLINE,
    PIPELINE_CLOUDS,
    PIPELINE_CLOUDS_AND_SUN,
    PIPELINE_STARS,
    PIPELINE_BODIES,
    PIPELINE_QUAD,
    PIPELINE_FRONT,
    PIPELINE_RIBBON,
    /* These do not. */
    PIPELINE_SHADOW,
    PIPELINE_MAP_PLAIN,
    PIPELINE_MAP_CLOUDS,
    PIPELINE_MAP_SPACE,
    PIPELINE_HALF_CLOUDS,
    PIPELINE_HAZE,
    PIPELINE_HAZE_ERASER,
    PIPELINE_BLOOM_PICK,
    PIPELINE_BLOOM_DOWN,
    PIPELINE_BLOOM_UP,
    PIPELINE_GUARD_CELLS,
    PIPELINE_GUARD_SQUARES,
    PIPELINE_GUARD_VEIL,
    PIPELINE_FINISH,
    PIPELINE_DEPTH,
    PIPELINE_DEPTH_MSAA,
    PIPELINE_PANEL_DEPTH,
    PIPELINE_PANEL_DEPTH_MSAA,
    PIPELINE_COUNT
} PipelineId;

enum { PER_VERTEX, PER_INSTANCE }; /* the vertex buffers' bindings */

typedef struct Pipelines {
    VkPipeline of[PIPELINE_COUNT][2]; /* without effects, and with */
} Pipelines;

/* Builds one set, unless it is there. The one with effects needs the other too. */
bool pipelines_create(const Gpu *gpu, Pipelines *pipelines, const Passes *passes,
                      VkPipelineLayout layout, bool effects, Error *error);
void pipelines_destroy(const Gpu *gpu, Pipelines *pipelines);
VkPipeline pipelines_get(const Pipelines *pipelines, PipelineId id, Quality quality);

/* The pass that the scene is drawn in at this quality. */
PassId scene_pass(const Passes *passes, Quality quality);
