/* The structures by which the OpenXR loader meets layers and runtimes, after its specification.
 * OpenXR 1.0.20 installs no header for them. */
#pragma once

#include <vulkan/vulkan.h>

#define XR_NO_PROTOTYPES
#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

#include "faults.h"

typedef struct LoaderHeader {
    uint32_t type, version;
    size_t size;
} LoaderHeader;

typedef struct LayerChain LayerChain;
typedef XrResult (*CreateLayerInstance)(const XrInstanceCreateInfo *info, const LayerChain *chain,
                                        XrInstance *instance);

typedef struct LayerLink {
    LoaderHeader header;
    char name[XR_MAX_API_LAYER_NAME_SIZE];
    PFN_xrGetInstanceProcAddr find;
    CreateLayerInstance create;
    struct LayerLink *next;
} LayerLink;

struct LayerChain {
    LoaderHeader header;
    void *loader_instance;
    char settings_path[512];
    LayerLink *link;
};

/* A runtime's answer stops short of `create`. */
typedef struct LoaderRequest {
    LoaderHeader header;
    uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr find;
    CreateLayerInstance create;
} LoaderRequest;

EXPORTED XrResult xrNegotiateLoaderApiLayerInterface(const void *loader, const char *name,
                                                     LoaderRequest *request);
EXPORTED XrResult xrNegotiateLoaderRuntimeInterface(const void *loader, LoaderRequest *request);
