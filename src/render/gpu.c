#include "render/gpu.h"

#include <stdio.h>
#include <string.h>

#include "core/arena.h"
#include "core/log.h"

enum { MAX_GPUS = 16, MAX_FAMILIES = 16, MAX_EXTENSIONS = 16 };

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
    if (def->validate) {
        extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    const char *const layer = "VK_LAYER_KHRONOS_validation";
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pApplicationName = "Arclab",
                                           .apiVersion = def->api_version > VK_API_VERSION_1_1
                                                             ? def->api_version
                                                             : VK_API_VERSION_1_1};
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
    if (!def->validate) {
        return true;
    }
    const PFN_vkCreateDebugUtilsMessengerEXT create_messenger =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    return VK_TRY(error, create_messenger, instance, &messenger, NULL, &gpu->messenger);
}

static bool find_family(VkPhysicalDevice physical, uint32_t *family, bool *has_timestamps) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, NULL);
    count = count < MAX_FAMILIES ? count : MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if ((families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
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
    uint32_t count = 0;
    if (!VK_TRY(error, vkEnumeratePhysicalDevices, instance, &count, NULL)) {
        return 0;
    }
    if (count == 0) {
        gpu_check(VK_ERROR_INCOMPATIBLE_DRIVER, "finding a GPU", error);
        return 0;
    }
    count = count < MAX_GPUS ? count : MAX_GPUS;
    return VK_TRY(error, vkEnumeratePhysicalDevices, instance, &count, out) ? (int)count : 0;
}

/* The index of the one to use: a discrete GPU, else any real one, else a software driver. */
static int best_gpu(const GpuInfo *gpus, int count) {
    int best = 0;
    int best_merit = 0;
    for (int i = 0; i < count; i++) {
        const int merit = gpus[i].lacks != NULL ? 0
                          : gpus[i].software    ? 1
                          : gpus[i].discrete    ? 3
                                                : 2;
        if (merit > best_merit) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

static bool choose_physical(Gpu *gpu, const GpuDef *def, Error *error) {
    if (def->maker != NULL) {
        return def->maker->physical(def->maker->user, gpu->instance, &gpu->physical, error);
    }
    VkPhysicalDevice all[MAX_GPUS];
    GpuInfo infos[MAX_GPUS];
    const int count = list_gpus(gpu->instance, all, error);
    if (count == 0) {
        return false;
    }
    if (def->number > count) {
        return error_usage(error,
                           "render.gpu is %d, but the highest here is %d; --doctor lists them",
                           def->number, count);
    }
    for (int i = 0; i < count; i++) {
        infos[i] = describe(all[i]);
    }
    gpu->physical = all[def->number > 0 ? def->number - 1 : best_gpu(infos, count)];
    return true;
}

static bool has_device_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    Arena scratch = {0};
    VkExtensionProperties *all = ARENA_ARRAY(&scratch, VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, all);
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found |= strcmp(all[i].extensionName, name) == 0;
    }
    arena_free(&scratch);
    return found;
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
    const char *const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    gpu->can_present = def->extension_count > 0 && has_device_extension(gpu->physical, swapchain);

    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(gpu->physical, &offered);
    gpu->features.samplerAnisotropy = offered.samplerAnisotropy;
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
    if (gpu->device != VK_NULL_HANDLE) {
        vkDestroyDevice(gpu->device, NULL);
    }
    if (gpu->messenger != VK_NULL_HANDLE) {
        const PFN_vkDestroyDebugUtilsMessengerEXT destroy_messenger =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                gpu->instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy_messenger(gpu->instance, gpu->messenger, NULL);
    }
    if (gpu->instance != VK_NULL_HANDLE) {
        vkDestroyInstance(gpu->instance, NULL);
    }
    gpu->device = VK_NULL_HANDLE;
    gpu->messenger = VK_NULL_HANDLE;
    gpu->instance = VK_NULL_HANDLE;
}

int gpu_survey(GpuInfo *out, int capacity, Error *error) {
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
