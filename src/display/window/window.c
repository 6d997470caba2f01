/* The desktop: a window, keys, a mouse and a gamepad, paced by the monitor. */
#include "core/clock.h"
#include "display/backend.h"
#include "display/window/window_swapchain.h"

/* The loop's pace where the monitor sets none: with nothing to show, and with no vertical sync. */
static const double IDLE_PERIOD = 1.0 / 60.0;
static const double SHORTEST_PERIOD = 1.0 / 500.0;
/* Seconds. A monitor faster than this is no reason to give up resolution or effects. */
static const float SHORTEST_BUDGET = 1.0f / 60.0f;

typedef struct Desktop {
    Display display;
    AppWindow *window;
    WindowSwapchain chain;
    double frame_time; /* when the last frame began; zero before the first */
    double due;        /* when it was meant to */
    bool presented;    /* it reached the window */
} Desktop;

static double pace(Desktop *desktop) {
    const double last = desktop->frame_time;
    const bool synced = desktop->chain.mode == VK_PRESENT_MODE_FIFO_KHR;
    const double period =
        synced ? SHORTEST_PERIOD : (double)app_window_refresh_period(desktop->window);
    desktop->due =
        fmax(desktop->due + (desktop->presented ? period : IDLE_PERIOD), clock_seconds());
    clock_sleep(desktop->due - clock_seconds());
    desktop->presented = false;
    desktop->frame_time = clock_seconds();
    return last > 0.0 ? desktop->frame_time - last : 0.0;
}

static bool fit_canvas(Desktop *desktop, Error *error) {
    Painter *painter = &desktop->display.painter;
    const ImageDef *canvas = &painter->canvas.def;
    const VkExtent2D window = desktop->chain.extent;
    const VkExtent2D view = {(window.width + canvas->layers - 1) / canvas->layers, window.height};
    return (view.width == canvas->extent.width && view.height == canvas->extent.height) ||
           painter_resize_canvas(painter, view, error);
}

/* From a place in the window to the z = -1 plane of the view that shows there. */
static vec2s cursor_ray(vec2s place, const DisplayFrame *frame) {
    const FieldOfView fov = frame->views[0].fov;
    const float across = place.x * (float)frame->view_count;
    const float view = glm_clamp(floorf(across), 0.0f, (float)(frame->view_count - 1));
    return V2(glm_lerp(tanf(fov.left), tanf(fov.right), across - view),
              glm_lerp(tanf(fov.up), tanf(fov.down), place.y));
}

/* The wait for the monitor comes first, so that the keys and the mouse are as fresh as can be. */
static bool desktop_begin(Display *display, DisplayFrame *frame, Error *error) {
    Desktop *desktop = (Desktop *)display;
    if (!window_swapchain_acquire(&desktop->chain, app_window_size(desktop->window), error) ||
        (desktop->chain.holding && !fit_canvas(desktop, error))) {
        return false;
    }
    frame->seconds = pace(desktop);
    const WindowState state = app_window_take(desktop->window);
    display_flat_views(display, frame);
    frame->controls.keyboard_mouse = state.keyboard_mouse;
    frame->controls.keyboard_mouse.cursor =
        state.keyboard_mouse.pointed ? cursor_ray(state.keyboard_mouse.cursor, frame) : V2(0, 0);
    frame->controls.gamepad = state.gamepad;
    frame->controls.device = state.device;
    frame->controls.key_labels = state.key_labels;
    frame->visible = desktop->chain.holding;
    frame->suspended = state.size.width == 0 || state.size.height == 0;
    frame->quit = state.closed;
    return true;
}

static bool desktop_end(Display *display, const FrameSubmit *submit, Error *error) {
    Desktop *desktop = (Desktop *)display;
    Painter *painter = &display->painter;
    if (!submit->list) {
        return true;
    }
    RenderFrame rendered = display_flat_frame(display, submit);
    rendered.budget_ms =
        1000.0f * fmaxf(app_window_refresh_period(desktop->window), SHORTEST_BUDGET);
    const int view_count = (int)painter->canvas.def.layers;
    VkCommandBuffer commands = painter_record(painter, &rendered, submit->keep, view_count, error);
    if (!commands) {
        return false;
    }
    const VkRect2D whole = {.extent = painter->canvas.def.extent};
    window_swapchain_copy(&desktop->chain, commands,
                          &(WindowContents){.source = &painter->canvas,
                                            .parts = {whole, whole},
                                            .view_count = view_count});
    desktop->presented = desktop->chain.holding;
    return renderer_submit(painter->renderer, desktop->chain.wait, desktop->chain.signal, error) &&
           window_swapchain_present(&desktop->chain, error);
}

static bool desktop_close(Display *display) {
    Desktop *desktop = (Desktop *)display;
    window_swapchain_close(&desktop->chain);
    painter_close(&display->painter);
    app_window_close(desktop->window);
    return true;
}

static bool desktop_open(Desktop *desktop, const DisplayDef *def, Error *error) {
    Display *display = &desktop->display;
    desktop->window = app_window_open(&display->arena, def, error);
    if (!desktop->window) {
        return false;
    }
    app_window_use_gamepads(desktop->window);
    GpuDef gpu = {.validate = def->validate, .number = def->gpu};
    app_window_require(desktop->window, &gpu);
    const VkExtent2D extent = {(uint32_t)def->width, (uint32_t)def->height};
    return gpu_open(&display->painter.gpu, &gpu, error) &&
           window_swapchain_open(&desktop->chain, &display->painter.gpu, desktop->window, true,
                                 error) &&
           painter_create_canvas(&display->painter, extent, def, display->kind->live, error);
}

Display *display_open_window(const DisplayDef *def, Error *error) {
    static const DisplayKind kind = {.mode = "desktop",
                                     .live = true,
                                     .begin = desktop_begin,
                                     .end = desktop_end,
                                     .close = desktop_close};
    Desktop *desktop = display_create(&kind, def, sizeof(Desktop));
    if (!desktop_open(desktop, def, error)) {
        display_close(&desktop->display);
        return NULL;
    }
    return &desktop->display;
}
