#include "render/pipelines.h"

#include <assert.h>

#include "core/asset.h"
#include "frame/draw.h"

/* The SPIR-V of shaders/, named as its sources are. */
extern const Asset shader_modules[];

typedef enum VertexInput {
    VERTICES_NONE,
    VERTICES_MASK,
    VERTICES_POSITIONS,
    VERTICES_MESH
} VertexInput;
typedef enum DepthMode {
    DEPTH_OFF,
    DEPTH_TEST,
    DEPTH_WRITE,
    DEPTH_REPLACE,
    DEPTH_SHADOW
} DepthMode;

typedef struct PipelineDef {
    const char *vertex, *fragment;
    PassId pass;
    DepthMode depth;
    VertexInput vertices;
    bool blends; /* premultiplied alpha: an alpha of zero adds light */
    bool erases; /* it only takes away, by its alpha */
    bool culls, inside_out;
    bool low_only, effect; /* it is in one set alone */
    const char *compute;   /* instead of the other shaders; it runs just before its pass */
} PipelineDef;

static const PipelineDef defs[PIPELINE_COUNT] = {
    [PIPELINE_MASK] = {"mask.vert", "mask.frag", PASS_SCENE, DEPTH_REPLACE, VERTICES_MASK},
    [PIPELINE_MESH] = {"mesh.vert", "mesh.frag", PASS_SCENE, DEPTH_WRITE, VERTICES_MESH,
                       .culls = true},
    [PIPELINE_OUTLINE] = {"outline.vert", "outline.frag", PASS_SCENE, DEPTH_WRITE,
                          VERTICES_POSITIONS, .culls = true, .inside_out = true},
    [PIPELINE_CLOUDS] = {"sky.vert", "sky_clouds.frag", PASS_SCENE, DEPTH_TEST, .low_only = true},
    [PIPELINE_CLOUDS_AND_SUN] = {"sky.vert", "sky_sun.frag", PASS_SCENE, DEPTH_TEST,
                                 .effect = true},
    [PIPELINE_STARS] = {"sky.vert", "sky_space.frag", PASS_SCENE, DEPTH_TEST},
    [PIPELINE_BODIES] = {"sky.vert", "sky_bodies.frag", PASS_SCENE, DEPTH_TEST, .blends = true},
    [PIPELINE_QUAD] = {"quad.vert", "quad.frag", PASS_SCENE, DEPTH_TEST, .blends = true,
                       .culls = true},
    [PIPELINE_FRONT] = {"quad.vert", "quad.frag", PASS_SCENE, DEPTH_REPLACE, .blends = true,
                        .culls = true},
    [PIPELINE_RIBBON] = {"ribbon.vert", "ribbon.frag", PASS_SCENE, DEPTH_TEST, .blends = true},
    [PIPELINE_SHADOW] = {"shadow.vert", NULL, PASS_SHADOW, DEPTH_SHADOW, VERTICES_POSITIONS},
    [PIPELINE_MAP_PLAIN] = {"sky.vert", "sky_plain.frag", PASS_SKY_MAP, .effect = true},
    [PIPELINE_MAP_CLOUDS] = {"sky.vert", "sky_clouds.frag", PASS_SKY_MAP, .effect = true},
    [PIPELINE_MAP_SPACE] = {"sky.vert", "sky_space.frag", PASS_SKY_MAP, .effect = true},
    [PIPELINE_HALF_CLOUDS] = {"sky.vert", "sky_clouds.frag", PASS_CLOUDS, .effect = true},
    [PIPELINE_HAZE] = {"ribbon.vert", "haze.frag", PASS_HAZE, .blends = true, .effect = true},
    [PIPELINE_HAZE_ERASER] = {"quad.vert", "quad.frag", PASS_HAZE, .blends = true, .erases = true,
                              .culls = true, .effect = true},
    [PIPELINE_BLOOM_PICK] = {"screen.vert", "bloom_pick.frag", PASS_BLOOM_DOWN},
    [PIPELINE_BLOOM_DOWN] = {"screen.vert", "bloom_down.frag", PASS_BLOOM_DOWN},
    [PIPELINE_BLOOM_UP] = {"screen.vert", "bloom_up.frag", PASS_BLOOM_UP, .blends = true},
    [PIPELINE_GUARD_CELLS] = {.compute = "guard_cells.comp", .pass = PASS_FINISH},
    [PIPELINE_GUARD_SQUARES] = {.compute = "guard_squares.comp", .pass = PASS_FINISH},
    [PIPELINE_GUARD_VEIL] = {.compute = "guard_veil.comp", .pass = PASS_FINISH},
    [PIPELINE_FINISH] = {"screen.vert", "finish.frag", PASS_FINISH},
    [PIPELINE_DEPTH] = {"screen.vert", "depth.frag", PASS_DEPTH, DEPTH_REPLACE},
    [PIPELINE_DEPTH_MSAA] = {"screen.vert", "depth_msaa.frag", PASS_DEPTH, DEPTH_REPLACE,
                             .effect = true},
    [PIPELINE_PANEL_DEPTH] = {"panel_depth.vert", "panel_depth.frag", PASS_DEPTH, DEPTH_REPLACE,
                              .culls = true},
    [PIPELINE_PANEL_DEPTH_MSAA] = {"panel_depth.vert", "panel_depth_msaa.frag", PASS_DEPTH,
                                   DEPTH_REPLACE, .culls = true, .effect = true},
};

static VkPipelineVertexInputStateCreateInfo vertex_input(VertexInput vertices) {
    static const VkVertexInputBindingDescription mask_binding = {.stride = sizeof(vec4s)};
    static const VkVertexInputAttributeDescription mask = {.format = VK_FORMAT_R32G32B32A32_SFLOAT};
    static const VkVertexInputBindingDescription bindings[] = {
        {PER_VERTEX, sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX},
        {PER_INSTANCE, sizeof(Instance), VK_VERTEX_INPUT_RATE_INSTANCE}};
    static const VkVertexInputAttributeDescription attributes[] = {
        {IN_POSITION, PER_VERTEX, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
        {IN_INSTANCE_POSITION, PER_INSTANCE, VK_FORMAT_R32G32B32_SFLOAT,
         offsetof(Instance, pose.position)},
        {IN_ORIENTATION, PER_INSTANCE, VK_FORMAT_R32G32B32A32_SFLOAT,
         offsetof(Instance, pose.orientation)},
        {IN_SCALE, PER_INSTANCE, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Instance, scale)},
        {IN_NORMAL, PER_VERTEX, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)},
        {IN_COLOR, PER_VERTEX, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, color)},
        {IN_SURFACE, PER_VERTEX, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, surface)},
        {IN_TINT, PER_INSTANCE, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Instance, tint)},
        {IN_GLOW, PER_INSTANCE, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Instance, glow)},
        {IN_HIGHLIGHT, PER_INSTANCE, VK_FORMAT_R32_SFLOAT, offsetof(Instance, highlight)}};
    static const uint32_t binding_counts[] = {0, 1, 2, 2};
    static const uint32_t attribute_counts[] = {0, 1, IN_NORMAL, COUNT(attributes)};
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = binding_counts[vertices],
        .pVertexBindingDescriptions = vertices == VERTICES_MASK ? &mask_binding : bindings,
        .vertexAttributeDescriptionCount = attribute_counts[vertices],
        .pVertexAttributeDescriptions = vertices == VERTICES_MASK ? &mask : attributes};
}

/* `info` has the shaders, the layout and the pass. This adds the fixed-function state. */
static bool build(const Gpu *gpu, const PipelineDef *def, bool msaa,
                  VkGraphicsPipelineCreateInfo info, VkPipeline *pipeline, Error *error) {
    const VkPipelineVertexInputStateCreateInfo vertices = vertex_input(def->vertices);
    info.pVertexInputState = &vertices;
    info.pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    info.pViewportState = &(VkPipelineViewportStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    info.pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = def->culls ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = def->inside_out ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = def->depth == DEPTH_SHADOW,
        .depthBiasConstantFactor = 2.0f,
        .depthBiasSlopeFactor = 1.2f,
        .lineWidth = 1.0f};
    info.pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = msaa ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT};
    info.pDepthStencilState = &(VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = def->depth != DEPTH_OFF,
        .depthWriteEnable = def->depth > DEPTH_TEST,
        .depthCompareOp = def->depth == DEPTH_SHADOW    ? VK_COMPARE_OP_LESS
                          : def->depth == DEPTH_REPLACE ? VK_COMPARE_OP_ALWAYS
                                                        : VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState blend = {
        .blendEnable = def->blends,
        .srcColorBlendFactor = def->erases ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = def->erases ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    info.pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = def->pass == PASS_SHADOW || def->pass == PASS_DEPTH ? 0 : 1,
        .pAttachments = &blend};
    const VkDynamicState changing[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    info.pDynamicState = &(VkPipelineDynamicStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = COUNT(changing),
        .pDynamicStates = changing};
    return VK_TRY(error, vkCreateGraphicsPipelines, gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                  pipeline) &&
           gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, *pipeline,
                    def->fragment != NULL ? def->fragment : def->vertex);
}

static bool load_shader(const Gpu *gpu, const char *name, VkShaderModule *module, Error *error) {
    const Asset *code = asset_find(shader_modules, name);
    assert(code != NULL);
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code->size,
                                           .pCode = (const void *)code->data};
    return VK_TRY(error, vkCreateShaderModule, gpu->device, &info, NULL, module);
}

static bool create_compute(const Gpu *gpu, const char *shader, VkPipelineLayout layout,
                           VkPipeline *pipeline, Error *error) {
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main"},
        .layout = layout};
    const bool ok = load_shader(gpu, shader, &info.stage.module, error) &&
                    VK_TRY(error, vkCreateComputePipelines, gpu->device, VK_NULL_HANDLE, 1, &info,
                           NULL, pipeline) &&
                    gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, *pipeline, shader);
    vkDestroyShaderModule(gpu->device, info.stage.module, NULL);
    return ok;
}

static bool create(const Gpu *gpu, const PipelineDef *def, const Passes *passes,
                   VkPipelineLayout layout, Quality quality, VkPipeline *pipeline, Error *error) {
    if (def->compute != NULL) {
        return create_compute(gpu, def->compute, layout, pipeline, error);
    }
    /* The shaders' QUALITY and MAPPING. */
    const int32_t constants[] = {(int32_t)quality, def->pass == PASS_SKY_MAP};
    const VkSpecializationMapEntry entries[] = {{0, 0, sizeof(int32_t)},
                                                {1, sizeof(int32_t), sizeof(int32_t)}};
    const VkSpecializationInfo specialization = {.mapEntryCount = COUNT(entries),
                                                 .pMapEntries = entries,
                                                 .dataSize = sizeof constants,
                                                 .pData = constants};
    VkPipelineShaderStageCreateInfo shaders[2];
    for (int i = 0; i < COUNT(shaders); i++) {
        shaders[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
            .pName = "main",
            .pSpecializationInfo = &specialization};
    }
    bool ok = load_shader(gpu, def->vertex, &shaders[0].module, error) &&
              (def->fragment == NULL || load_shader(gpu, def->fragment, &shaders[1].module, error));
    if (ok) {
        const PassId pass = def->pass == PASS_SCENE ? scene_pass(passes, quality) : def->pass;
        const VkGraphicsPipelineCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
            .stageCount = def->fragment != NULL ? 2 : 1,
            .pStages = shaders,
            .layout = layout,
            .renderPass = passes->of[pass]};
        ok = build(gpu, def, pass == PASS_SCENE_MSAA, info, pipeline, error);
    }
    vkDestroyShaderModule(gpu->device, shaders[0].module, NULL);
    vkDestroyShaderModule(gpu->device, shaders[1].module, NULL);
    return ok;
}

bool pipelines_create(const Gpu *gpu, Pipelines *pipelines, const Passes *passes,
                      VkPipelineLayout layout, bool effects, Error *error) {
    for (int id = 0; id < PIPELINE_COUNT; id++) {
        const PipelineDef *def = &defs[id];
        const bool in_set =
            effects ? def->effect || (def->pass == PASS_SCENE && !def->low_only) : !def->effect;
        VkPipeline *pipeline = &pipelines->of[id][effects];
        if (in_set && *pipeline == VK_NULL_HANDLE && passes->of[def->pass] != VK_NULL_HANDLE &&
            !create(gpu, def, passes, layout, effects ? QUALITY_HIGH : QUALITY_LOW, pipeline,
                    error)) {
            return false;
        }
    }
    return true;
}

void pipelines_destroy(const Gpu *gpu, Pipelines *pipelines) {
    for (int id = 0; id < PIPELINE_COUNT; id++) {
        vkDestroyPipeline(gpu->device, pipelines->of[id][false], NULL);
        vkDestroyPipeline(gpu->device, pipelines->of[id][true], NULL);
    }
    *pipelines = (Pipelines){0};
}

VkPipeline pipelines_get(const Pipelines *pipelines, PipelineId id, Quality quality) {
    return pipelines
        ->of[id][defs[id].effect || (defs[id].pass == PASS_SCENE && quality != QUALITY_LOW)];
}

PassId scene_pass(const Passes *passes, Quality quality) {
    return tiers[quality].msaa && passes->def.msaa ? PASS_SCENE_MSAA : PASS_SCENE;
}
