/* A Vulkan layer that makes a working driver act like a weak or failing one. Its faults:
 *   vkNAME=N        that call gives the VkResult N
 *   allocations=N   memory runs out after N allocations
 *   no-multiview    the GPU lacks multiview
 *   no-msaa         it has only single samples
 *   no-area         the surface is 0x0
 *   no-extent       the surface takes the swapchain's size and is never out of date, as on Wayland
 *   only-fifo       there is no other present mode
 *   ticks=N         each timestamp is N after the one before, as on a GPU that is fast or slow
 *   discrete=N      GPU number N, from 1, is a discrete one named "Discrete" */
#include <stdio.h>
#include <string.h>

#define VK_NO_PROTOTYPES
#include <vulkan/vk_layer.h>

#include "faults.h"

enum { MAX_GPUS = 8 };

/* clang-format off */
#define INSTANCE_CALLS(X) \
    X(vkGetPhysicalDeviceFeatures2) \
    X(vkGetPhysicalDeviceProperties) \
    X(vkGetPhysicalDeviceImageFormatProperties) \
    X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR) \
    X(vkGetPhysicalDeviceSurfacePresentModesKHR)

#define DEVICE_CALLS(X) \
    X(vkAllocateMemory) \
    X(vkCreateImage) \
    X(vkQueueSubmit) \
    X(vkWaitForFences) \
    X(vkGetFenceStatus) \
    X(vkGetQueryPoolResults) \
    X(vkQueueWaitIdle) \
    X(vkDeviceWaitIdle) \
    X(vkCreateSwapchainKHR) \
    X(vkAcquireNextImageKHR) \
    X(vkQueuePresentKHR)
/* clang-format on */

#define DECLARE(name) PFN_##name name;
static struct {
    VkInstance instance;
    PFN_vkGetInstanceProcAddr find_in_instance;
    PFN_vkGetDeviceProcAddr find_in_device;
    PFN_vkEnumeratePhysicalDevices enumerate;
    INSTANCE_CALLS(DECLARE)
    DEVICE_CALLS(DECLARE)
} next;

#define FAIL_IF_ASKED(name)                                                                        \
    do {                                                                                           \
        if (fault(#name)) {                                                                        \
            log_call(#name, ", \"failed\": true");                                                 \
            return (VkResult)fault_number(#name);                                                  \
        }                                                                                          \
    } while (false)

static void on_vkGetPhysicalDeviceFeatures2(VkPhysicalDevice physical,
                                            VkPhysicalDeviceFeatures2 *features) {
    next.vkGetPhysicalDeviceFeatures2(physical, features);
    for (VkBaseOutStructure *link = features->pNext; link; link = link->pNext) {
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES) {
            ((VkPhysicalDeviceMultiviewFeatures *)link)->multiview &= !fault("no-multiview");
        }
    }
}

static void on_vkGetPhysicalDeviceProperties(VkPhysicalDevice physical,
                                             VkPhysicalDeviceProperties *properties) {
    next.vkGetPhysicalDeviceProperties(physical, properties);
    VkPhysicalDevice all[MAX_GPUS] = {0};
    uint32_t count = MAX_GPUS;
    next.enumerate(next.instance, &count, all);
    if (fault("discrete") && all[fault_number("discrete") - 1] == physical) {
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
        snprintf(properties->deviceName, sizeof properties->deviceName, "Discrete");
    }
    if (fault("no-msaa")) {
        properties->limits.framebufferColorSampleCounts = VK_SAMPLE_COUNT_1_BIT;
        properties->limits.framebufferDepthSampleCounts = VK_SAMPLE_COUNT_1_BIT;
    }
}

static VkResult on_vkGetPhysicalDeviceImageFormatProperties(
    VkPhysicalDevice physical, VkFormat format, VkImageType type, VkImageTiling tiling,
    VkImageUsageFlags usage, VkImageCreateFlags flags, VkImageFormatProperties *properties) {
    const VkResult result = next.vkGetPhysicalDeviceImageFormatProperties(
        physical, format, type, tiling, usage, flags, properties);
    if (fault("no-msaa")) {
        properties->sampleCounts = VK_SAMPLE_COUNT_1_BIT;
    }
    return result;
}

static VkResult on_vkGetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice physical,
                                                             VkSurfaceKHR surface,
                                                             VkSurfaceCapabilitiesKHR *can) {
    faults_refresh();
    log_call("vkGetPhysicalDeviceSurfaceCapabilitiesKHR", "%s", "");
    const VkResult result = next.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, can);
    if (fault("no-area")) {
        can->currentExtent = can->minImageExtent = can->maxImageExtent = (VkExtent2D){0, 0};
    } else if (fault("no-extent")) {
        can->currentExtent = (VkExtent2D){UINT32_MAX, UINT32_MAX};
        can->minImageExtent = (VkExtent2D){1, 1};
        can->maxImageExtent = (VkExtent2D){4096, 4096};
    }
    return result;
}

static VkResult on_vkGetPhysicalDeviceSurfacePresentModesKHR(VkPhysicalDevice physical,
                                                             VkSurfaceKHR surface, uint32_t *count,
                                                             VkPresentModeKHR *modes) {
    if (!fault("only-fifo")) {
        return next.vkGetPhysicalDeviceSurfacePresentModesKHR(physical, surface, count, modes);
    }
    *count = 1;
    if (modes) {
        modes[0] = VK_PRESENT_MODE_FIFO_KHR;
    }
    return VK_SUCCESS;
}

static VkResult on_vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                                    const VkAllocationCallbacks *heap, VkDeviceMemory *memory) {
    static long made;
    FAIL_IF_ASKED(vkAllocateMemory);
    if (fault("allocations") && made++ >= fault_number("allocations")) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    log_call("vkAllocateMemory", "%s", "");
    return next.vkAllocateMemory(device, info, heap, memory);
}

static VkResult on_vkCreateImage(VkDevice device, const VkImageCreateInfo *info,
                                 const VkAllocationCallbacks *heap, VkImage *image) {
    log_call("vkCreateImage", ", \"samples\": %d", (int)info->samples);
    return next.vkCreateImage(device, info, heap, image);
}

static VkResult on_vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits,
                                 VkFence fence) {
    faults_refresh();
    FAIL_IF_ASKED(vkQueueSubmit);
    log_call("vkQueueSubmit", ", \"waits\": %u", count > 0 ? submits[0].waitSemaphoreCount : 0);
    return next.vkQueueSubmit(queue, count, submits, fence);
}

static VkResult on_vkWaitForFences(VkDevice device, uint32_t count, const VkFence *fences,
                                   VkBool32 all, uint64_t timeout) {
    FAIL_IF_ASKED(vkWaitForFences);
    return next.vkWaitForFences(device, count, fences, all, timeout);
}

static VkResult on_vkGetFenceStatus(VkDevice device, VkFence fence) {
    FAIL_IF_ASKED(vkGetFenceStatus);
    return next.vkGetFenceStatus(device, fence);
}

static VkResult on_vkGetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first,
                                         uint32_t count, size_t size, void *data,
                                         VkDeviceSize stride, VkQueryResultFlags flags) {
    const VkResult result =
        next.vkGetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
    for (uint32_t i = 0; i < count && fault("ticks"); i++) {
        ((uint64_t *)data)[i] = i * (uint64_t)fault_number("ticks");
    }
    return result;
}

static VkResult on_vkQueueWaitIdle(VkQueue queue) {
    log_call("vkQueueWaitIdle", "%s", "");
    return next.vkQueueWaitIdle(queue);
}

static VkResult on_vkDeviceWaitIdle(VkDevice device) {
    log_call("vkDeviceWaitIdle", "%s", "");
    return next.vkDeviceWaitIdle(device);
}

static VkResult on_vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                        const VkAllocationCallbacks *heap, VkSwapchainKHR *made) {
    FAIL_IF_ASKED(vkCreateSwapchainKHR);
    log_call("vkCreateSwapchainKHR", ", \"width\": %u, \"height\": %u, \"mode\": %d",
             info->imageExtent.width, info->imageExtent.height, (int)info->presentMode);
    return next.vkCreateSwapchainKHR(device, info, heap, made);
}

static VkResult as_surface_tells(VkResult result) {
    return fault("no-extent") && result == VK_SUBOPTIMAL_KHR ? VK_SUCCESS : result;
}

static VkResult on_vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain,
                                         uint64_t timeout, VkSemaphore semaphore, VkFence fence,
                                         uint32_t *index) {
    faults_refresh();
    FAIL_IF_ASKED(vkAcquireNextImageKHR);
    log_call("vkAcquireNextImageKHR", ", \"timeout\": %llu", (unsigned long long)timeout);
    return as_surface_tells(
        next.vkAcquireNextImageKHR(device, swapchain, timeout, semaphore, fence, index));
}

/* A present that fails still waits for its semaphores, so the real one is always made. */
static VkResult on_vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
    const VkResult result = next.vkQueuePresentKHR(queue, info);
    FAIL_IF_ASKED(vkQueuePresentKHR);
    log_call("vkQueuePresentKHR", "%s", "");
    return fault("no-area") ? VK_ERROR_OUT_OF_DATE_KHR : as_surface_tells(result);
}

/* The loader chains, for each layer to advance, a list of the layers below. The instance's and the
 * device's structures start alike. */
static void *find_link(const void *chain, VkStructureType type) {
    const VkLayerInstanceCreateInfo *link = chain;
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO) {
        link = link->pNext;
    }
    return (void *)(uintptr_t)link; /* NOLINT(performance-no-int-to-ptr): it is ours to change */
}

static VkResult on_vkCreateInstance(const VkInstanceCreateInfo *info,
                                    const VkAllocationCallbacks *heap, VkInstance *instance) {
    faults_refresh();
    VkLayerInstanceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    const PFN_vkGetInstanceProcAddr find = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result =
        ((PFN_vkCreateInstance)find(NULL, "vkCreateInstance"))(info, heap, instance);
    if (result == VK_SUCCESS) {
        next.instance = *instance;
        next.find_in_instance = find;
        next.enumerate =
            (PFN_vkEnumeratePhysicalDevices)find(*instance, "vkEnumeratePhysicalDevices");
#define LOAD_FROM_INSTANCE(name) next.name = (PFN_##name)find(*instance, #name);
        INSTANCE_CALLS(LOAD_FROM_INSTANCE)
    }
    return result;
}

static VkResult on_vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                  const VkAllocationCallbacks *heap, VkDevice *device) {
    FAIL_IF_ASKED(vkCreateDevice);
    VkLayerDeviceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(next.instance,
                                                                           "vkCreateDevice");
    next.find_in_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = create(physical, info, heap, device);
    if (result == VK_SUCCESS) {
#define LOAD_FROM_DEVICE(name) next.name = (PFN_##name)next.find_in_device(*device, #name);
        DEVICE_CALLS(LOAD_FROM_DEVICE)
    }
    return result;
}

static PFN_vkVoidFunction on_vkGetInstanceProcAddr(VkInstance instance, const char *name);
static PFN_vkVoidFunction on_vkGetDeviceProcAddr(VkDevice device, const char *name);

static PFN_vkVoidFunction find_hook(const char *name) {
#define ROW(call) {#call, (PFN_vkVoidFunction)on_##call},
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } hooks[] = {ROW(vkGetInstanceProcAddr) ROW(vkGetDeviceProcAddr) ROW(vkCreateInstance)
                     ROW(vkCreateDevice) INSTANCE_CALLS(ROW) DEVICE_CALLS(ROW)};
    for (size_t i = 0; i < sizeof hooks / sizeof hooks[0]; i++) {
        if (strcmp(name, hooks[i].name) == 0) {
            return hooks[i].function;
        }
    }
    return NULL;
}

static PFN_vkVoidFunction on_vkGetInstanceProcAddr(VkInstance instance, const char *name) {
    const PFN_vkVoidFunction hook = find_hook(name);
    return hook || !instance ? hook : next.find_in_instance(instance, name);
}

static PFN_vkVoidFunction on_vkGetDeviceProcAddr(VkDevice device, const char *name) {
    const PFN_vkVoidFunction hook = find_hook(name);
    const PFN_vkVoidFunction below = next.find_in_device(device, name);
    return hook && below ? hook : below;
}

EXPORTED VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = on_vkGetInstanceProcAddr;
    pVersionStruct->pfnGetDeviceProcAddr = on_vkGetDeviceProcAddr;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
