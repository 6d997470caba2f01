#include "render/passes.h"

#include "render/resource.h"

const char *const pass_names[PASS_COUNT] = {
    [PASS_SHADOW] = "shadow",     [PASS_SKY_MAP] = "sky map",      [PASS_CLOUDS] = "clouds",
    [PASS_SCENE] = "scene",       [PASS_SCENE_MSAA] = "scene, 4x", [PASS_BLOOM_DOWN] = "bloom down",
    [PASS_BLOOM_UP] = "bloom up", [PASS_FINISH] = "finish",        [PASS_HAZE] = "haze",
    [PASS_DEPTH] = "depth"};

/* Attachments come in the order colour, depth, resolved colour; any may be missing. */
enum { MAX_ATTACHMENTS = 3 };

static VkAttachmentDescription attachment(VkFormat format, VkAttachmentLoadOp load, bool store,
                                          VkImageLayout final_layout) {
    return (VkAttachmentDescription){
        .format = format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = load,
        .storeOp = store ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout =
            load == VK_ATTACHMENT_LOAD_OP_LOAD ? final_layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .finalLayout = final_layout};
}

static bool create_pass(const Gpu *gpu, const VkAttachmentDescription *attachments,
                        uint32_t view_mask, VkRenderPass *pass, Error *error) {
    VkAttachmentReference references[MAX_ATTACHMENTS];
    VkSubpassDescription subpass = {.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS};
    uint32_t i = 0;
    for (; i < MAX_ATTACHMENTS && attachments[i].format != VK_FORMAT_UNDEFINED; i++) {
        references[i] = (VkAttachmentReference){i, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
        if (format_is_depth(attachments[i].format)) {
            references[i].layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
            subpass.pDepthStencilAttachment = &references[i];
        } else if (i == 0) {
            subpass.colorAttachmentCount = 1;
            subpass.pColorAttachments = &references[i];
        } else {
            subpass.pResolveAttachments = &references[i];
        }
    }
    /* Each pass reads what the one before it drew, so all get the same two dependencies: on what
     * came before, in this frame or the last, and for what comes after. Vertex work overlaps. */
    const VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkAccessFlags writes =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    const VkAccessFlags all = writes | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                              VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                              VK_ACCESS_SHADER_READ_BIT;
    const VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, stages | VK_PIPELINE_STAGE_TRANSFER_BIT, stages, writes, all, 0},
        {0, VK_SUBPASS_EXTERNAL, stages, stages, writes, all, 0}};
    const VkRenderPassMultiviewCreateInfo multiview = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
        .subpassCount = 1,
        .pViewMasks = &view_mask,
        .correlationMaskCount = 1,
        .pCorrelationMasks = &view_mask};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .pNext = view_mask != 0 ? &multiview : NULL,
                                         .attachmentCount = i,
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = COUNT(dependencies),
                                         .pDependencies = dependencies};
    return VK_TRY(error, vkCreateRenderPass, gpu->device, &info, NULL, pass);
}

bool passes_create(const Gpu *gpu, Passes *passes, const PassesDef *def, Error *error) {
    const VkImageLayout read = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    const VkImageLayout color = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkImageLayout depth = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    const VkAttachmentLoadOp clear = VK_ATTACHMENT_LOAD_OP_CLEAR;
    const VkAttachmentLoadOp overwrite = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    const bool keep_depth = def->depth_format != VK_FORMAT_UNDEFINED;
    const VkAttachmentDescription scene_depth =
        attachment(DEPTH_FORMAT, clear, keep_depth, keep_depth ? read : depth);
    VkAttachmentDescription all[PASS_COUNT][MAX_ATTACHMENTS] = {
        [PASS_SHADOW] = {attachment(SHADOW_FORMAT, clear, true, read)},
        [PASS_SKY_MAP] = {attachment(HDR_FORMAT, overwrite, true, read)},
        [PASS_CLOUDS] = {attachment(HDR_FORMAT, clear, true, read)},
        [PASS_SCENE] = {attachment(def->scene_format, clear, true, read), scene_depth},
        [PASS_SCENE_MSAA] = {attachment(def->scene_format, clear, false, color),
                             attachment(DEPTH_FORMAT, clear, true, read),
                             attachment(def->scene_format, overwrite, true, read)},
        [PASS_HAZE] = {attachment(HDR_FORMAT, clear, true, read)},
        [PASS_BLOOM_DOWN] = {attachment(HDR_FORMAT, overwrite, true, read)},
        [PASS_BLOOM_UP] = {attachment(HDR_FORMAT, VK_ATTACHMENT_LOAD_OP_LOAD, true, read)},
        [PASS_FINISH] = {attachment(def->format, clear, true, color)},
        [PASS_DEPTH] = {attachment(def->depth_format, overwrite, true, depth)}};
    all[PASS_SCENE_MSAA][0].samples = all[PASS_SCENE_MSAA][1].samples = VK_SAMPLE_COUNT_4_BIT;
    *passes = (Passes){.def = *def};
    for (int id = 0; id < PASS_COUNT; id++) {
        const bool used =
            id == PASS_SCENE_MSAA || id == PASS_HAZE ? def->msaa : id != PASS_DEPTH || keep_depth;
        const uint32_t view_mask =
            id == PASS_SHADOW || id == PASS_SKY_MAP ? 0 : (1U << def->view_count) - 1U;
        if (used && !(create_pass(gpu, all[id], view_mask, &passes->of[id], error) &&
                      gpu_name(gpu, VK_OBJECT_TYPE_RENDER_PASS, passes->of[id], pass_names[id]))) {
            return false;
        }
    }
    return true;
}

void passes_destroy(const Gpu *gpu, Passes *passes) {
    for (int id = 0; id < PASS_COUNT; id++) {
        vkDestroyRenderPass(gpu->device, passes->of[id], NULL);
    }
    *passes = (Passes){0};
}
