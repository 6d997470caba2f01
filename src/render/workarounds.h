/* All that the renderer does differently for one driver or another. */
#pragma once

#include <stdbool.h>
#include <vulkan/vulkan.h>

typedef struct Workarounds {
    /* Mesa 22's software driver draws clipped triangles of the second view into the first. 25 does
     * not. So each view gets a round of passes to itself. */
    bool no_multiview;
    /* A software driver takes many times as long with it; a sharper mip level stands in. */
    bool no_anisotropy;
    /* It seldom rises above low quality, so the other pipelines wait until it does. */
    bool late_effects;
    /* A software driver cannot reach a display's rate, so its resolution is set for this instead.
     */
    float budget_ms;
    /* After a multiview pass, Mesa 25's software driver writes a timestamp for each view. */
    uint32_t spare_timestamps;
} Workarounds;

static inline Workarounds workarounds_for(const VkPhysicalDeviceProperties *device) {
    const bool software = device->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    return (Workarounds){.no_multiview = software && device->vendorID == VK_VENDOR_ID_MESA &&
                                         VK_API_VERSION_MAJOR(device->driverVersion) < 25,
                         .no_anisotropy = software,
                         .late_effects = software,
                         .budget_ms = software ? 56.0f : 0.0f,
                         .spare_timestamps = 1};
}
