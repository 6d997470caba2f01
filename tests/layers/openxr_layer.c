/* An OpenXR API layer that makes Monado act like other runtimes, and fail as they do. Its faults,
 * beside those of openxr_beat.h, openxr_states.h and openxr_front.c:
 *   xrNAME=N            that call gives the XrResult N
 *   hang                xrDestroyInstance never returns
 *   no-headset          xrGetSystem finds none
 *   old                 only OpenXR 1.0 is accepted, and the highest Vulkan is 1.0
 *   no-stage            there is no stage space
 *   formats=N N...      the swapchain formats on offer
 *   refuse-depth        a depth format is listed, but cannot be created
 *   only=PATH           no other interaction profile is supported
 *   wand                the Index is a Vive wand: its stick is the pad, and A presses that
 *   audio=ID            XR_OCULUS_audio_device_guid names that device
 *   bare                XR_EXT_hand_tracking_data_source says that the hands hold nothing
 *   no-render           shouldRender is false
 *   eager               also, xrWaitFrame returns at once, a period on
 *   bad-times           display times are negative
 *   late                the period is doubled, as when frames come late
 *   rates               72, 90 and 120 Hz are on offer, and it starts at 72
 *   no-views, no-hands  tracking is lost, and the poses are NaN
 *   unseen-hands        the hands are valid, but not tracked
 *   timeouts=N          each image's wait times out N times first */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "openxr_beat.h"
#include "openxr_states.h"

/* Calls that are only logged, or made to fail: the name, the parameters and the arguments. */
#define PLAIN_CALLS(X)                                                                             \
    X(xrAttachSessionActionSets, (XrSession a, const XrSessionActionSetsAttachInfo *b), (a, b))    \
    X(xrRequestExitSession, (XrSession a), (a))                                                    \
    X(xrDestroySession, (XrSession a), (a))                                                        \
    X(xrGetActionStateFloat, (XrSession a, const XrActionStateGetInfo *b, XrActionStateFloat *c),  \
      (a, b, c))                                                                                   \
    X(xrGetActionStateVector2f,                                                                    \
      (XrSession a, const XrActionStateGetInfo *b, XrActionStateVector2f *c), (a, b, c))           \
    X(xrGetActionStateBoolean,                                                                     \
      (XrSession a, const XrActionStateGetInfo *b, XrActionStateBoolean *c), (a, b, c))            \
    X(xrGetVisibilityMaskKHR,                                                                      \
      (XrSession a, XrViewConfigurationType b, uint32_t c, XrVisibilityMaskTypeKHR d,              \
       XrVisibilityMaskKHR * e),                                                                   \
      (a, b, c, d, e))                                                                             \
    X(xrAcquireSwapchainImage, (XrSwapchain a, const XrSwapchainImageAcquireInfo *b, uint32_t *c), \
      (a, b, c))                                                                                   \
    X(xrReleaseSwapchainImage, (XrSwapchain a, const XrSwapchainImageReleaseInfo *b), (a, b))

/* Calls with a hook of their own, below. */
/* clang-format off */
#define OWN_CALLS(X) \
    X(xrDestroyInstance, , ) \
    X(xrGetSystem, , ) \
    X(xrGetVulkanGraphicsRequirements2KHR, , ) \
    X(xrEnumerateReferenceSpaces, , ) \
    X(xrCreateReferenceSpace, , ) \
    X(xrEnumerateSwapchainFormats, , ) \
    X(xrCreateSwapchain, , ) \
    X(xrSuggestInteractionProfileBindings, , ) \
    X(xrPollEvent, , ) \
    X(xrBeginSession, , ) \
    X(xrEndSession, , ) \
    X(xrEnumerateDisplayRefreshRatesFB, , ) \
    X(xrGetDisplayRefreshRateFB, , ) \
    X(xrRequestDisplayRefreshRateFB, , ) \
    X(xrWaitFrame, , ) \
    X(xrBeginFrame, , ) \
    X(xrLocateViews, , ) \
    X(xrLocateSpace, , ) \
    X(xrLocateHandJointsEXT, , ) \
    X(xrSyncActions, , ) \
    X(xrWaitSwapchainImage, , ) \
    X(xrApplyHapticFeedback, , ) \
    X(xrEndFrame, , )
/* clang-format on */

#define DECLARE(name, parameters, arguments) PFN_##name name;
static struct {
    PFN_xrGetInstanceProcAddr find;
    XrInstance instance;
    PFN_xrPathToString xrPathToString;
    PFN_xrStringToPath xrStringToPath;
    PLAIN_CALLS(DECLARE)
    OWN_CALLS(DECLARE)
} next;

#define FAIL_IF_ASKED(name)                                                                        \
    do {                                                                                           \
        if (fault(#name)) {                                                                        \
            return (XrResult)fault_number(#name);                                                  \
        }                                                                                          \
    } while (false)

#define DEFINE(name, parameters, arguments)                                                        \
    static XrResult on_##name parameters {                                                         \
        FAIL_IF_ASKED(name);                                                                       \
        log_call(#name, "%s", "");                                                                 \
        return next.name arguments;                                                                \
    }
PLAIN_CALLS(DEFINE)

static const XrPosef LOST_POSE = {{NAN, NAN, NAN, NAN}, {NAN, NAN, NAN}};

typedef struct PathText {
    char text[XR_MAX_PATH_LENGTH];
} PathText;

static PathText path_text(XrPath path) {
    PathText out = {0};
    uint32_t length = 0;
    next.xrPathToString(next.instance, path, sizeof out.text, &length, out.text);
    return out;
}

static XrResult on_xrDestroyInstance(XrInstance instance) {
    log_call("xrDestroyInstance", "%s", "");
    while (fault("hang")) {
        pause();
    }
    return next.xrDestroyInstance(instance);
}

static XrResult on_xrGetSystem(XrInstance instance, const XrSystemGetInfo *info, XrSystemId *id) {
    faults_refresh();
    log_call("xrGetSystem", "%s", "");
    return fault("no-headset") ? XR_ERROR_FORM_FACTOR_UNAVAILABLE
                               : next.xrGetSystem(instance, info, id);
}

static XrResult on_xrGetVulkanGraphicsRequirements2KHR(XrInstance instance, XrSystemId system,
                                                       XrGraphicsRequirementsVulkanKHR *needs) {
    const XrResult result = next.xrGetVulkanGraphicsRequirements2KHR(instance, system, needs);
    if (fault("old")) {
        needs->minApiVersionSupported = needs->maxApiVersionSupported = XR_MAKE_VERSION(1, 0, 0);
    }
    return result;
}

static XrResult on_xrEnumerateReferenceSpaces(XrSession session, uint32_t capacity, uint32_t *count,
                                              XrReferenceSpaceType *types) {
    const XrResult result = next.xrEnumerateReferenceSpaces(session, capacity, count, types);
    for (uint32_t i = 0; result == XR_SUCCESS && capacity > 0 && i < *count; i++) {
        if (types[i] == XR_REFERENCE_SPACE_TYPE_STAGE && fault("no-stage")) {
            types[i] = types[--*count];
        }
    }
    return result;
}

static XrResult on_xrCreateReferenceSpace(XrSession session, const XrReferenceSpaceCreateInfo *info,
                                          XrSpace *space) {
    log_call("xrCreateReferenceSpace", ", \"type\": %d", (int)info->referenceSpaceType);
    if (info->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_STAGE && fault("no-stage")) {
        return XR_ERROR_REFERENCE_SPACE_UNSUPPORTED;
    }
    return next.xrCreateReferenceSpace(session, info, space);
}

static XrResult on_xrEnumerateSwapchainFormats(XrSession session, uint32_t capacity,
                                               uint32_t *count, int64_t *formats) {
    const char *text = fault_text("formats");
    if (!text) {
        return next.xrEnumerateSwapchainFormats(session, capacity, count, formats);
    }
    for (*count = 0; *text != '\0'; ++*count) {
        char *rest = NULL;
        const long format = strtol(text, &rest, 10);
        if (*count < capacity) {
            formats[*count] = format;
        }
        text = rest;
    }
    return XR_SUCCESS;
}

static XrResult on_xrCreateSwapchain(XrSession session, const XrSwapchainCreateInfo *info,
                                     XrSwapchain *swapchain) {
    log_call("xrCreateSwapchain", ", \"format\": %d, \"usage\": %d, \"samples\": %u",
             (int)info->format, (int)info->usageFlags, info->sampleCount);
    if ((info->usageFlags & XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) &&
        fault("refuse-depth")) {
        return XR_ERROR_FEATURE_UNSUPPORTED;
    }
    return next.xrCreateSwapchain(session, info, swapchain);
}

static XrPath on_index(XrPath wands) {
    static const char *const parts[][2] = {{"htc/vive_controller", "valve/index_controller"},
                                           {"trackpad/click", "a/click"},
                                           {"trackpad", "thumbstick"},
                                           {"squeeze/click", "squeeze/value"},
                                           {"menu/click", "b/click"}};
    PathText path = path_text(wands);
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        char *part = strstr(path.text, parts[i][0]);
        if (part) {
            snprintf(part, sizeof path.text - (size_t)(part - path.text), "%s", parts[i][1]);
        }
    }
    next.xrStringToPath(next.instance, path.text, &wands);
    return wands;
}

static XrResult
on_xrSuggestInteractionProfileBindings(XrInstance instance,
                                       const XrInteractionProfileSuggestedBinding *info) {
    const PathText profile = path_text(info->interactionProfile);
    XrActionSuggestedBinding bindings[64];
    XrInteractionProfileSuggestedBinding passed = *info;
    for (uint32_t i = 0; i < info->countSuggestedBindings && fault("wand"); i++) {
        bindings[i] = info->suggestedBindings[i];
        bindings[i].binding = on_index(bindings[i].binding);
        passed.interactionProfile = on_index(info->interactionProfile);
        passed.suggestedBindings = bindings;
    }
    const XrResult result = fault("only") && !fault_names("only", profile.text)
                                ? XR_ERROR_PATH_UNSUPPORTED
                                : next.xrSuggestInteractionProfileBindings(instance, &passed);
    log_call("xrSuggestInteractionProfileBindings", ", \"profile\": \"%s\", \"result\": %d",
             profile.text, (int)result);
    return result;
}

/* A frame starts here, so each frame sees one set of faults. */
static XrResult on_xrPollEvent(XrInstance instance, XrEventDataBuffer *event) {
    faults_refresh();
    FAIL_IF_ASKED(xrPollEvent);
    const XrResult result = next.xrPollEvent(instance, event);
    log_call("xrPollEvent", "%s", "");
    if (result == XR_SUCCESS) {
        states_observe(event);
    }
    return result == XR_EVENT_UNAVAILABLE && states_next_event(event) ? XR_SUCCESS : result;
}

static XrResult on_xrBeginSession(XrSession session, const XrSessionBeginInfo *info) {
    log_call("xrBeginSession", "%s", "");
    return states_take_begin() ? XR_SUCCESS : next.xrBeginSession(session, info);
}

static XrResult on_xrEndSession(XrSession session) {
    log_call("xrEndSession", "%s", "");
    return states_take_end() ? XR_SUCCESS : next.xrEndSession(session);
}

static const float RATES[] = {72, 90, 120};
static float requested_rate;

static XrResult on_xrEnumerateDisplayRefreshRatesFB(XrSession session, uint32_t capacity,
                                                    uint32_t *count, float *rates) {
    if (!fault("rates")) {
        return next.xrEnumerateDisplayRefreshRatesFB(session, capacity, count, rates);
    }
    *count = sizeof RATES / sizeof RATES[0];
    if (capacity >= *count) {
        memcpy(rates, RATES, sizeof RATES);
    }
    return XR_SUCCESS;
}

static XrResult on_xrGetDisplayRefreshRateFB(XrSession session, float *rate) {
    *rate = requested_rate > 0 ? requested_rate : RATES[0];
    return fault("rates") ? XR_SUCCESS : next.xrGetDisplayRefreshRateFB(session, rate);
}

static XrResult on_xrRequestDisplayRefreshRateFB(XrSession session, float rate) {
    requested_rate = rate;
    return fault("rates") ? XR_SUCCESS : next.xrRequestDisplayRefreshRateFB(session, rate);
}

static XrResult on_xrWaitFrame(XrSession session, const XrFrameWaitInfo *info,
                               XrFrameState *state) {
    FAIL_IF_ASKED(xrWaitFrame);
    if (states_is_stopped()) {
        return XR_ERROR_SESSION_NOT_RUNNING;
    }
    static XrFrameState last;
    if (fault("eager")) {
        last.predictedDisplayTime += last.predictedDisplayPeriod;
        *state = last;
    }
    const XrResult result = fault("eager") ? XR_SUCCESS : next.xrWaitFrame(session, info, state);
    last = *state;
    state->predictedDisplayTime = beat_told_time(state->predictedDisplayTime);
    state->shouldRender &= !fault("no-render") && !fault("eager");
    state->predictedDisplayTime *= fault("bad-times") ? -1 : 1;
    state->predictedDisplayPeriod *= fault("late") ? 2 : 1;
    log_call("xrWaitFrame", ", \"period\": %g", 1e-9 * (double)state->predictedDisplayPeriod);
    return result;
}

static XrResult on_xrBeginFrame(XrSession session, const XrFrameBeginInfo *info) {
    FAIL_IF_ASKED(xrBeginFrame);
    return fault("eager") ? XR_SUCCESS : next.xrBeginFrame(session, info);
}

static XrResult on_xrLocateViews(XrSession session, const XrViewLocateInfo *info,
                                 XrViewState *state, uint32_t capacity, uint32_t *count,
                                 XrView *views) {
    FAIL_IF_ASKED(xrLocateViews);
    XrViewLocateInfo passed = *info;
    passed.displayTime = beat_real_time(info->displayTime);
    const XrResult result = next.xrLocateViews(session, &passed, state, capacity, count, views);
    for (uint32_t i = 0; i < capacity && fault("no-views"); i++) {
        state->viewStateFlags = 0;
        views[i].pose = LOST_POSE;
    }
    return result;
}

static XrResult on_xrLocateSpace(XrSpace space, XrSpace base, XrTime time,
                                 XrSpaceLocation *location) {
    FAIL_IF_ASKED(xrLocateSpace);
    const XrResult result = next.xrLocateSpace(space, base, beat_real_time(time), location);
    if (fault("no-hands")) {
        location->locationFlags = 0;
        location->pose = LOST_POSE;
    }
    if (fault("unseen-hands")) {
        location->locationFlags &= ~XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
    }
    return result;
}

static XrResult on_xrLocateHandJointsEXT(XrHandTrackerEXT tracker,
                                         const XrHandJointsLocateInfoEXT *info,
                                         XrHandJointLocationsEXT *locations) {
    enum { SOURCE_STATE = 1000428001, UNOBSTRUCTED = 1, CONTROLLER };
    FAIL_IF_ASKED(xrLocateHandJointsEXT);
    for (XrBaseOutStructure *link = locations->next; link; link = link->next) {
        if ((int)link->type == SOURCE_STATE) {
            const int32_t members[] = {XR_TRUE, fault("bare") ? UNOBSTRUCTED : CONTROLLER};
            memcpy(link + 1, members, sizeof members);
        }
    }
    XrHandJointsLocateInfoEXT passed = *info;
    passed.time = beat_real_time(info->time);
    return next.xrLocateHandJointsEXT(tracker, &passed, locations);
}

static XrResult on_xrSyncActions(XrSession session, const XrActionsSyncInfo *info) {
    FAIL_IF_ASKED(xrSyncActions);
    return states_is_unfocused() ? XR_SESSION_NOT_FOCUSED : next.xrSyncActions(session, info);
}

/* A wait that times out never reaches Monado, which then refuses an early release. */
static XrResult on_xrWaitSwapchainImage(XrSwapchain swapchain,
                                        const XrSwapchainImageWaitInfo *info) {
    static long timeouts;
    FAIL_IF_ASKED(xrWaitSwapchainImage);
    if (timeouts++ < fault_number("timeouts")) {
        return XR_TIMEOUT_EXPIRED;
    }
    timeouts = 0;
    return next.xrWaitSwapchainImage(swapchain, info);
}

static XrResult on_xrApplyHapticFeedback(XrSession session, const XrHapticActionInfo *info,
                                         const XrHapticBaseHeader *haptic) {
    FAIL_IF_ASKED(xrApplyHapticFeedback);
    const XrHapticVibration *vibration = (const XrHapticVibration *)haptic;
    const XrResult result = next.xrApplyHapticFeedback(session, info, haptic);
    log_call("xrApplyHapticFeedback",
             ", \"hand\": \"%s\", \"strength\": %g, \"seconds\": %g, \"result\": %d",
             strstr(path_text(info->subactionPath).text, "left") ? "left" : "right",
             (double)vibration->amplitude, 1e-9 * (double)vibration->duration, (int)result);
    return result;
}

static XrResult on_xrEndFrame(XrSession session, const XrFrameEndInfo *info) {
    FAIL_IF_ASKED(xrEndFrame);
    XrFrameEndInfo passed = *info;
    passed.displayTime = beat_real_time(info->displayTime);
    const XrResult result = fault("eager") ? XR_SUCCESS : next.xrEndFrame(session, &passed);
    const XrCompositionLayerProjection *layer =
        info->layerCount > 0 ? (const XrCompositionLayerProjection *)info->layers[0] : NULL;
    const XrCompositionLayerDepthInfoKHR *depth = layer ? layer->views[0].next : NULL;
    log_call("xrEndFrame", ", \"layers\": %u, \"near\": %g, \"far\": %g, \"width\": %d",
             info->layerCount, depth ? (double)depth->nearZ : 0.0,
             depth ? (double)depth->farZ : 0.0,
             layer ? layer->views[0].subImage.imageRect.extent.width : 0);
    return result;
}

static XrResult get_audio_id(XrInstance instance, wchar_t id[128]) {
    (void)instance;
    swprintf(id, 128, L"%s", fault_text("audio"));
    return XR_SUCCESS;
}

static XrResult find(XrInstance instance, const char *name, PFN_xrVoidFunction *function) {
    if (fault("audio") && strcmp(name, "xrGetAudioOutputDeviceGuidOculus") == 0) {
        *function = (PFN_xrVoidFunction)get_audio_id;
        return XR_SUCCESS;
    }
#define ROW(call, parameters, arguments) {#call, (PFN_xrVoidFunction)on_##call},
    static const struct {
        const char *name;
        PFN_xrVoidFunction function;
    } hooks[] = {PLAIN_CALLS(ROW) OWN_CALLS(ROW)};
    const XrResult result = next.find(instance, name, function);
    for (size_t i = 0; result == XR_SUCCESS && i < sizeof hooks / sizeof hooks[0]; i++) {
        if (strcmp(name, hooks[i].name) == 0) {
            *function = hooks[i].function;
        }
    }
    return result;
}

static PFN_xrVoidFunction find_next(const char *name) {
    PFN_xrVoidFunction function = NULL;
    next.find(next.instance, name, &function);
    return function;
}

static XrResult create_instance(const XrInstanceCreateInfo *info, const LayerChain *chain,
                                XrInstance *instance) {
    if (fault("old") && info->applicationInfo.apiVersion >= XR_MAKE_VERSION(1, 1, 0)) {
        return XR_ERROR_API_VERSION_UNSUPPORTED;
    }
    LayerChain rest = *chain;
    rest.link = chain->link->next;
    const XrResult result = chain->link->create(info, &rest, instance);
    if (XR_FAILED(result)) {
        return result;
    }
    next.find = chain->link->find;
    next.instance = *instance;
#define LOAD(name, parameters, arguments) next.name = (PFN_##name)find_next(#name);
    LOAD(xrPathToString, , )
    LOAD(xrStringToPath, , )
    PLAIN_CALLS(LOAD)
    OWN_CALLS(LOAD)
    return result;
}

XrResult xrNegotiateLoaderApiLayerInterface(const void *loader, const char *name,
                                            LoaderRequest *request) {
    (void)loader;
    (void)name;
    faults_refresh();
    request->interface_version = 1;
    request->api_version = XR_MAKE_VERSION(1, 0, 0);
    request->find = find;
    request->create = create_instance;
    return XR_SUCCESS;
}
