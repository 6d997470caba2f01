/* A headset, through OpenXR. Only xrWaitFrame paces it. Every call that may use the Vulkan queue,
 * the runtime's included, is made by one thread at a time. */
#include <string.h>

#include "core/clock.h"
#include "core/log.h"
#include "core/thread.h"
#include "display/backend.h"
#include "display/xr/hand_input.h"
#include "display/xr/mirror.h"
#include "display/xr/refresh.h"
#include "display/xr/swapchain.h"

/* Between looks at the events while the headset is off. */
static const double IDLE_SECONDS = 0.05;
static const double LONGEST_FRAME_SECONDS = 0.25;
static const double TEARDOWN_PATIENCE_SECONDS = 3.0;

typedef struct Headset {
    Display display;
    RuntimeInstance instance;
    Session session;
    Spaces spaces;
    RefreshRates rates;
    EyeSwapchains swapchains;
    HandInput hands;
    Mirror mirror;
    XrTime last_time; /* at which the last frame is seen; zero after a break */
} Headset;

static bool begin_running_frame(Headset *headset, DisplayFrame *frame, Error *error) {
    Session *session = &headset->session;
    if (session->mask_changed) {
        session->mask_changed = false;
        swapchains_fetch_masks(session, headset->display.painter.renderer);
    }
    if (!session_begin_frame(session, error)) {
        return false;
    }
    const XrTime time = session->frame.predictedDisplayTime;
    if (time <= 0) {
        frame->suspended = true; /* nothing can be located at such a time */
        return true;
    }
    if (!spaces_update(&headset->spaces, session, error)) {
        return false;
    }
    if (headset->last_time != 0 && time > headset->last_time) {
        frame->seconds = fmin(1e-9 * (double)(time - headset->last_time), LONGEST_FRAME_SECONDS);
    }
    headset->last_time = time;
    frame->visible = session->frame.shouldRender && headset->spaces.tracked;
    frame->controls.recentred = headset->spaces.recentred;
    return hand_input_read(&headset->hands, session, &headset->spaces, (float)frame->seconds,
                           &frame->controls, error);
}

static bool headset_begin(Display *display, DisplayFrame *frame, Error *error) {
    Headset *headset = (Headset *)display;
    if (!session_poll(&headset->session, error)) {
        return false;
    }
    if (!headset->session.running) {
        headset->last_time = 0;
        clock_sleep(IDLE_SECONDS);
        frame->seconds = IDLE_SECONDS;
    } else if (!begin_running_frame(headset, frame, error)) {
        return false;
    }
    frame->controls.device = headset->hands.device;
    frame->controls.worn = true;
    frame->controls.head = headset->spaces.head;
    frame->view_count = MAX_VIEWS;
    memcpy(frame->views, headset->spaces.views, sizeof frame->views);
    frame->suspended |= headset->session.state != XR_SESSION_STATE_FOCUSED;
    frame->quit = headset->session.state == XR_SESSION_STATE_EXITING;
    mirror_read(&headset->mirror, frame);
    return true;
}

static bool draw_and_submit(Headset *headset, const RenderFrame *rendered, bool keep,
                            Error *error) {
    Painter *painter = &headset->display.painter;
    VkCommandBuffer commands =
        painter_record(painter, rendered, keep, headset->mirror.view_count, error);
    if (!commands) {
        return false;
    }
    const VkExtent2D filled = renderer_filled(painter->renderer);
    mirror_copy(&headset->mirror, commands, rendered->color->image, filled, rendered->views);
    const WindowSwapchain *mirror = &headset->mirror.chain;
    if (!renderer_submit(painter->renderer, mirror->wait, mirror->signal, error) ||
        !swapchains_end_frame(&headset->swapchains, filled, &headset->session, &headset->spaces,
                              error)) {
        return false;
    }
    mirror_present(&headset->mirror);
    return true;
}

static const char *status_words(const Headset *headset) {
    const Session *session = &headset->session;
    const bool focused = session->state == XR_SESSION_STATE_FOCUSED;
    if (!session->running) {
        return "Put the headset on, or wake it";
    }
    if (!session->frame.shouldRender) {
        return focused ? "The headset takes no pictures: check its cable or link"
                       : "The headset is off, or is showing something else";
    }
    if (!headset->spaces.tracked) {
        return "The headset has lost its tracking";
    }
    return focused ? NULL : "Paused while the headset's own menu is open";
}

static bool headset_end(Display *display, const FrameSubmit *submit, Error *error) {
    Headset *headset = (Headset *)display;
    Session *session = &headset->session;
    Mirror *mirror = &headset->mirror;
    if (submit->escape) {
        mirror_escape(mirror);
    }
    mirror->status = status_words(headset);
    if (submit->new_meshes) {
        spectator_forget_meshes(&mirror->spectator);
    }
    if (!session->in_frame) {
        return mirror_show_status(mirror, display->painter.renderer, error);
    }
    if (submit->new_meshes) {
        headset->rates.highest = 0.0f; /* the user may have lowered it in the runtime's settings */
    }
    display->refresh_hz = refresh_update(&headset->rates, session, submit->refresh_hz);
    RenderFrame rendered = {
        .list = submit->list,
        .head = submit->head,
        .quality = submit->quality,
        .views = display->views,
        .may_shrink = !submit->keep, /* the compositor resamples it anyway */
        .budget_ms = display->refresh_hz > 0.0f ? 1000.0f / display->refresh_hz : 0.0f,
    };
    const bool wanted = submit->list && session->frame.shouldRender && headset->spaces.tracked;
    if (!hand_input_vibrate(&headset->hands, session, submit->haptics, error) ||
        (wanted && !swapchains_acquire(&headset->swapchains, &rendered, error))) {
        return false;
    }
    if (rendered.color) {
        mirror_plan(mirror, submit->mirror, renderer_stats(display->painter.renderer).gpu_ms,
                    rendered.budget_ms);
        return draw_and_submit(headset, &rendered, submit->keep, error);
    }
    mirror->status = mirror->status ? mirror->status : "Waiting for the headset's runtime";
    return session_end_frame(session, NULL, error) &&
           mirror_show_status(mirror, display->painter.renderer, error);
}

static bool headset_wants_shot(Display *display) {
    return mirror_wants_shot(&((Headset *)display)->mirror);
}

static void headset_show_shot(Display *display, const MirrorShot *shot) {
    mirror_show_shot(&((Headset *)display)->mirror, shot, display->fov);
}

/* The mirror goes first, so that a window can open even if the runtime then hangs. The runtime goes
 * last, as the Vulkan device may hold pointers into its library. */
static void tear_down(void *user) {
    Headset *headset = user;
    mirror_close(&headset->mirror);
    swapchains_close(&headset->swapchains, &headset->display.painter);
    session_close(&headset->session);
    painter_close(&headset->display.painter);
    instance_close(&headset->instance);
}

static bool headset_stalled(const Display *display) {
    return ((const Headset *)display)->session.stalled;
}

static bool headset_close(Display *display) {
    if (!thread_join_within(thread_start(tear_down, display), TEARDOWN_PATIENCE_SECONDS)) {
        log_line("the OpenXR runtime is slow to shut down; not waiting for it");
        return false;
    }
    return true;
}

static bool headset_open(Headset *headset, const DisplayDef *def, Error *error) {
    Display *display = &headset->display;
    RuntimeInstance *instance = &headset->instance;
    const InstanceDef wanted = {.validation_errors = def->validate ? &display->openxr_errors : NULL,
                                .patience = def->patience};
    if (!instance_open(instance, &wanted, error)) {
        return false;
    }
    display->runtime = instance->name;
    display->audio_id = instance->audio_id;
    GpuDef gpu = {.validate = def->validate};
    mirror_open(&headset->mirror, &display->arena, def, &gpu);
    if (!instance_open_gpu(instance, &display->painter.gpu, gpu, error)) {
        return false;
    }
    mirror_attach(&headset->mirror, &display->painter.gpu);
    if (!session_open(&headset->session, instance, &display->painter.gpu, error)) {
        return false;
    }
    headset->session.second_try = def->second_try;
    refresh_open(&headset->rates, &headset->session);
    return spaces_open(&headset->spaces, &headset->session, error) &&
           hand_input_open(&headset->hands, &headset->session, error) &&
           swapchains_open(&headset->swapchains, &headset->session, &display->painter, def->quality,
                           error);
}

Display *display_open_xr(const DisplayDef *def, Error *error) {
    static const DisplayKind kind = {.mode = "vr",
                                     .live = true,
                                     .begin = headset_begin,
                                     .end = headset_end,
                                     .stalled = headset_stalled,
                                     .wants_shot = headset_wants_shot,
                                     .show_shot = headset_show_shot,
                                     .close = headset_close};
    Headset *headset = display_create(&kind, def, sizeof(Headset));
    if (!headset_open(headset, def, error)) {
        display_close(&headset->display);
        return NULL;
    }
    return &headset->display;
}
