#include "display/xr/graphics.h"

static bool make_instance(void *user, const VkInstanceCreateInfo *info, VkInstance *out,
                          Error *error) {
    const Runtime *runtime = user;
    const XrVulkanInstanceCreateInfoKHR request = {
        .type = XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR,
        .systemId = runtime->system,
        .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
        .vulkanCreateInfo = info,
    };
    VkResult result = VK_SUCCESS;
    const bool asked = RUNTIME_TRY(error, runtime, xrCreateVulkanInstanceKHR, runtime->instance,
                                   &request, out, &result);
    return gpu_check(result, "vkCreateInstance", error) && asked;
}

static bool choose_physical(void *user, VkInstance instance, VkPhysicalDevice *out, Error *error) {
    const Runtime *runtime = user;
    const XrVulkanGraphicsDeviceGetInfoKHR request = {
        .type = XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR,
        .systemId = runtime->system,
        .vulkanInstance = instance,
    };
    return RUNTIME_TRY(error, runtime, xrGetVulkanGraphicsDevice2KHR, runtime->instance, &request,
                       out);
}

static bool make_device(void *user, VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                        VkDevice *out, Error *error) {
    const Runtime *runtime = user;
    const XrVulkanDeviceCreateInfoKHR request = {
        .type = XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR,
        .systemId = runtime->system,
        .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
        .vulkanPhysicalDevice = physical,
        .vulkanCreateInfo = info,
    };
    VkResult result = VK_SUCCESS;
    const bool asked = RUNTIME_TRY(error, runtime, xrCreateVulkanDeviceKHR, runtime->instance,
                                   &request, out, &result);
    return gpu_check(result, "vkCreateDevice", error) && asked;
}

bool graphics_open(Runtime *runtime, Gpu *gpu, GpuDef def, Error *error) {
    XrGraphicsRequirementsVulkan2KHR needs = {.type = XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN2_KHR};
    if (!RUNTIME_TRY(error, runtime, xrGetVulkanGraphicsRequirements2KHR, runtime->instance,
                     runtime->system, &needs)) {
        return false;
    }
    /* Its highest version only means "tested up to", and is often 1.0. */
    const uint32_t least = VK_MAKE_API_VERSION(0, XR_VERSION_MAJOR(needs.minApiVersionSupported),
                                               XR_VERSION_MINOR(needs.minApiVersionSupported), 0);
    const GpuMaker maker = {make_instance, choose_physical, make_device, runtime};
    def.api_version = least > VK_API_VERSION_1_1 ? least : VK_API_VERSION_1_1;
    def.maker = &maker;
    return gpu_open(gpu, &def, error);
}
