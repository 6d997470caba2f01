/* Vulkan's failures, in words that say what to do. */
#include "render/gpu.h"

static const char *explain(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "the computer is out of memory; close other programs";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "the GPU is out of memory; close other programs, or use a smaller picture";
    case VK_ERROR_DEVICE_LOST:
        return "the GPU was lost, which usually means that its driver was reset; start Arclab "
               "again, and update the driver if it recurs";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
    case VK_ERROR_INITIALIZATION_FAILED:
        return "no Vulkan driver works here; install your GPU's driver (on Debian, "
               "mesa-vulkan-drivers also works with no GPU), or use --mode sim";
    case VK_ERROR_LAYER_NOT_PRESENT:
        return "the Vulkan validation layer is not installed; install vulkan-validationlayers, or "
               "leave out --validate";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
    case VK_ERROR_FEATURE_NOT_PRESENT:
        return "the Vulkan driver is missing or lacks a feature that Arclab needs; install or "
               "update your GPU's driver";
    case VK_ERROR_SURFACE_LOST_KHR:
        return "the window's surface was lost; start Arclab again";
    default:
        return "the Vulkan driver refused it";
    }
}

bool gpu_check(VkResult result, const char *call, Error *error) {
    return result >= VK_SUCCESS ||
           error_set(error, "%s failed (VkResult %d): %s", call, (int)result, explain(result));
}
