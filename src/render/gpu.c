#include "render/gpu.h"

#include <stdio.h>
#include <string.h>

#include "core/arena.h"
#include "core/log.h"

enum { MAX_GPUS = 16, MAX_FAMILIES = 16, MAX_EXTENSIONS = 16, MAX_OFFERED = 2048 };

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT type,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user) {
    Gpu *gpu = user;
    const bool is_error = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
    if (is_error && (type & VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT) != 0) {
        gpu->validation_errors++;
    }
    log_line("Vulkan validation %s: %s", is_error ? "error" : "warning", data->pMessage);
    return VK_FALSE;
}

#define INSTANCE_FUNCTION(gpu, name) ((PFN_##name)vkGetInstanceProcAddr((gpu)->instance, #name))

/* Of a device, or with no device of the instance. */
static bool has_extension(VkPhysicalDevice physical, const char *name) {
    Arena scratch = {0};
    uint32_t count = MAX_OFFERED;
    VkExtensionProperties *all = ARENA_ARRAY(&scratch, VkExtensionProperties, count);
    const VkResult result = physical
                                ? vkEnumerateDeviceExtensionProperties(physical, NULL, &count, all)
                                : vkEnumerateInstanceExtensionProperties(NULL, &count, all);
    bool found = false;
    for (uint32_t i = 0; result >= VK_SUCCESS && i < count; i++) {
        found |= strcmp(all[i].extensionName, name) == 0;
    }
    arena_free(&scratch);
    return found;
}

static bool create_instance(Gpu *gpu, const GpuDef *def, Error *error) {
    const char *extensions[MAX_EXTENSIONS + 2];
    uint32_t count = 0;
    for (; count < def->extension_count && count < MAX_EXTENSIONS; count++) {
        extensions[count] = def->extensions[count];
    }
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = gpu};
    const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                            .pNext = &messenger,
                                            .enabledValidationFeatureCount = 1,
                                            .pEnabledValidationFeatures = &synchronisation};
    const bool labels = def->validate || has_extension(NULL, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (labels) {
        extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    }
    if (def->validate) {
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    const char *const layer = "VK_LAYER_KHRONOS_validation";
    const uint32_t version = (uint32_t)int_max((int)def->api_version, (int)VK_API_VERSION_1_1);
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pApplicationName = "Arclab",
                                           .apiVersion = version};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pNext = def->validate ? &checks : NULL,
                                       .pApplicationInfo = &application,
                                       .enabledLayerCount = def->validate ? 1 : 0,
                                       .ppEnabledLayerNames = &layer,
                                       .enabledExtensionCount = count,
                                       .ppEnabledExtensionNames = extensions};
    VkInstance instance = VK_NULL_HANDLE;
    if (!(def->maker != NULL ? def->maker->instance(def->maker->user, &info, &instance, error)
                             : VK_TRY(error, vkCreateInstance, &info, NULL, &instance))) {
        return false;
    }
    gpu->instance = instance;
    if (labels) {
        gpu->set_name = INSTANCE_FUNCTION(gpu, vkSetDebugUtilsObjectNameEXT);
        gpu->begin_label = INSTANCE_FUNCTION(gpu, vkCmdBeginDebugUtilsLabelEXT);
        gpu->end_label = INSTANCE_FUNCTION(gpu, vkCmdEndDebugUtilsLabelEXT);
    }
    return !def->validate || VK_TRY(error, INSTANCE_FUNCTION(gpu, vkCreateDebugUtilsMessengerEXT),
                                    instance, &messenger, NULL, &gpu->messenger);
}

static bool find_family(VkPhysicalDevice physical, uint32_t *family, bool *has_timestamps) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        const VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        if ((families[i].queueFlags & both) == both) {
            *family = i;
            *has_timestamps = families[i].timestampValidBits > 0;
            return true;
        }
    }
    return false;
}

static GpuInfo describe(VkPhysicalDevice physical) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    GpuInfo info = {.software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
                    .discrete = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU};
    snprintf(info.name, sizeof info.name, "%s", properties.deviceName);
    if (properties.apiVersion < VK_API_VERSION_1_1) {
        info.lacks = "Vulkan 1.1";
        return info;
    }
    VkPhysicalDeviceMultiviewFeatures multiview = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &multiview};
    vkGetPhysicalDeviceFeatures2(physical, &features);
    uint32_t family = 0;
    bool has_timestamps = false;
    if (!multiview.multiview) {
        info.lacks = "multiview";
    } else if (!find_family(physical, &family, &has_timestamps)) {
        info.lacks = "a graphics queue";
    }
    return info;
}

/* Returns the count, which is zero only with an error. */
static int list_gpus(VkInstance instance, VkPhysicalDevice out[MAX_GPUS], Error *error) {
    uint32_t count = MAX_GPUS;
    if (!VK_TRY(error, vkEnumeratePhysicalDevices, instance, &count, out)) {
        return 0;
    }
    if (count == 0) {
        gpu_check(VK_ERROR_INCOMPATIBLE_DRIVER, "finding a GPU", error);
    }
    return (int)count;
}

/* A discrete GPU is best, then any real one, then a software driver. */
static int merit(VkPhysicalDevice physical) {
    const GpuInfo info = describe(physical);
    return info.lacks != NULL ? 0 : info.software ? 1 : info.discrete ? 3 : 2;
}

static bool choose_physical(Gpu *gpu, const GpuDef *def, Error *error) {
    if (def->maker != NULL) {
        return def->maker->physical(def->maker->user, gpu->instance, &gpu->physical, error);
    }
    VkPhysicalDevice all[MAX_GPUS];
    const int count = list_gpus(gpu->instance, all, error);
    if (count == 0) {
        return false;
    }
    if (def->number > count) {
        return error_usage(error,
                           "render.gpu is %d, but the highest here is %d; --doctor lists them",
                           def->number, count);
    }
    int best = 0;
    for (int i = 1; i < count; i++) {
        best = merit(all[i]) > merit(all[best]) ? i : best;
    }
    gpu->physical = all[def->number > 0 ? def->number - 1 : best];
    return true;
}

static bool create_device(Gpu *gpu, const GpuDef *def, Error *error) {
    const GpuInfo about = describe(gpu->physical);
    if (about.lacks != NULL) {
        return error_set(error,
                         "the GPU \"%s\" lacks %s; update its driver, or choose another "
                         "with --set render.gpu=N",
                         about.name, about.lacks);
    }
    vkGetPhysicalDeviceProperties(gpu->physical, &gpu->properties);
    find_family(gpu->physical, &gpu->family, &gpu->has_timestamps);
    gpu->software = about.software;
    gpu->workarounds = workarounds_for(&gpu->properties);
    const char *const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    gpu->can_present = def->extension_count > 0 && has_extension(gpu->physical, swapchain);

    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(gpu->physical, &offered);
    gpu->features.samplerAnisotropy = offered.samplerAnisotropy && !gpu->workarounds.no_anisotropy;
    gpu->features.multiDrawIndirect = gpu->features.drawIndirectFirstInstance =
        offered.multiDrawIndirect && offered.drawIndirectFirstInstance;

    /* Not VkPhysicalDeviceVulkan11Features or its like: some runtimes add a struct that clashes. */
    const VkPhysicalDeviceMultiviewFeatures multiview = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES, .multiview = VK_TRUE};
    const float priority = 1.0f;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = gpu->family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &multiview,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = gpu->can_present ? 1 : 0,
                                     .ppEnabledExtensionNames = &swapchain,
                                     .pEnabledFeatures = &gpu->features};
    VkDevice device = VK_NULL_HANDLE;
    if (!(def->maker != NULL
              ? def->maker->device(def->maker->user, gpu->physical, &info, &device, error)
              : VK_TRY(error, vkCreateDevice, gpu->physical, &info, NULL, &device))) {
        return false;
    }
    gpu->device = device;
    vkGetDeviceQueue(device, gpu->family, 0, &gpu->queue);
    return true;
}

bool gpu_open(Gpu *gpu, const GpuDef *def, Error *error) {
    memset(gpu, 0, sizeof *gpu);
    return create_instance(gpu, def, error) && choose_physical(gpu, def, error) &&
           create_device(gpu, def, error);
}

void gpu_close(Gpu *gpu) {
    if (gpu->instance == VK_NULL_HANDLE) {
        return; /* Wine aborts if its first call is one of these, even with no handle */
    }
    vkDestroyDevice(gpu->device, NULL);
    if (gpu->messenger != VK_NULL_HANDLE) {
        INSTANCE_FUNCTION(gpu, vkDestroyDebugUtilsMessengerEXT)
        (gpu->instance, gpu->messenger, NULL);
    }
    vkDestroyInstance(gpu->instance, NULL);
    gpu->device = VK_NULL_HANDLE;
    gpu->messenger = VK_NULL_HANDLE;
    gpu->instance = VK_NULL_HANDLE;
}

bool gpu_name(const Gpu *gpu, VkObjectType type, const void *handle, const char *name) {
    const VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = (uintptr_t)handle,
        .pObjectName = name};
    if (gpu->set_name != NULL) {
        gpu->set_name(gpu->device, &info);
    }
    return true;
}

void gpu_mark(const Gpu *gpu, VkCommandBuffer commands, const char *name) {
    const VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                        .pLabelName = name};
    if (gpu->begin_label != NULL && name != NULL) {
        gpu->begin_label(commands, &label);
    } else if (gpu->end_label != NULL) {
        gpu->end_label(commands);
    }
}

int gpu_list(GpuInfo *out, int capacity, Error *error) {
    Gpu gpu = {0};
    VkPhysicalDevice all[MAX_GPUS];
    const int found =
        create_instance(&gpu, &(GpuDef){0}, error) ? list_gpus(gpu.instance, all, error) : 0;
    const int count = int_min(found, capacity);
    for (int i = 0; i < count; i++) {
        out[i] = describe(all[i]);
    }
    gpu_close(&gpu);
    return count;
}
