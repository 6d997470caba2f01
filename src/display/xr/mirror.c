#include "display/xr/mirror.h"

#include "core/clock.h"
#include "core/log.h"

/* Seconds between frames. A FIFO queue is kept from ever filling, as presenting would then block;
 * a software driver presents on the headset's own time. */
static const double USUAL_PERIOD = 1.0 / 62.0;
static const double FIFO_PERIOD = 1.0 / 25.0;
static const double SOFTWARE_PERIOD = 1.0 / 4.0;
static const double SPECTATOR_PERIOD = 1.0 / 31.0;

static const double ASKING_SECONDS = 5.0;
/* The last picture stays this long, so that a frame without one does not blink. */
static const double LINGER_SECONDS = 0.5;

/* Of an eye's field. The rest is stretched, and partly hidden by the lens mask. */
static const float SHOWN_SHARE = 0.85f;

static void give_up(Mirror *mirror, const Error *error) {
    log_line("going on without the mirror window: %s", error->message);
    mirror_close(mirror);
}

void mirror_open(Mirror *mirror, Arena *arena, const DisplayDef *def, GpuDef *gpu) {
    Error error;
    *mirror = (Mirror){.view_count = def->stereo ? MAX_VIEWS : 1,
                       .spectator.window = {(uint32_t)def->width, (uint32_t)def->height}};
    mirror->window = app_window_open(arena, def, &error);
    if (mirror->window) {
        app_window_require(mirror->window, gpu);
    } else {
        give_up(mirror, &error);
    }
}

void mirror_attach(Mirror *mirror, Gpu *gpu) {
    Error error;
    mirror->spectator.gpu = gpu;
    if (mirror->window &&
        !(window_swapchain_open(&mirror->chain, gpu, mirror->window, false, &error) &&
          banner_create(&mirror->banner, gpu, &error))) {
        give_up(mirror, &error);
    }
    const bool fifo = mirror->chain.mode == VK_PRESENT_MODE_FIFO_KHR;
    mirror->period = gpu->software ? SOFTWARE_PERIOD : fifo ? FIFO_PERIOD : USUAL_PERIOD;
}

void mirror_close(Mirror *mirror) {
    const Gpu *gpu = mirror->chain.gpu;
    spectator_close(&mirror->spectator);
    window_swapchain_close(&mirror->chain);
    if (gpu) {
        buffer_destroy(gpu, &mirror->banner.buffer);
    }
    mirror->banner = (Banner){0};
    app_window_close(mirror->window);
    mirror->window = NULL;
}

void mirror_read(Mirror *mirror, DisplayFrame *frame) {
    if (mirror->window) {
        const WindowState state = app_window_take(mirror->window);
        const KeyboardMouse *input = &state.keyboard_mouse;
        frame->controls.keyboard_mouse =
            (KeyboardMouse){.fire = input->fire, .keys = input->keys, .scene = input->scene};
        frame->quit |= state.closed || mirror->ending;
    }
}

void mirror_escape(Mirror *mirror) {
    mirror->ending = clock_seconds() < mirror->asking_until;
    mirror->asking_until = clock_seconds() + ASKING_SECONDS;
}

/* The part of an eye's image that is centred on the eye's axis and looks `aspect` times as wide as
 * it is high. An eye's field is lopsided, and its pixels need not be square. */
static VkRect2D centre_of(FieldOfView fov, VkExtent2D image, float aspect) {
    const vec2s before = V2(-tanf(fov.left), tanf(fov.up));
    const vec2s after = V2(tanf(fov.right), -tanf(fov.down));
    const float half_height =
        SHOWN_SHARE * fminf(fminf(before.y, after.y), fminf(before.x, after.x) / aspect);
    if (!(half_height > 0.0f)) {
        return (VkRect2D){.extent = image}; /* the axis is outside the field */
    }
    const vec2s half = V2(half_height * aspect, half_height);
    const vec2s pixels =
        glms_vec2_div(V2((float)image.width, (float)image.height), glms_vec2_add(before, after));
    const vec2s corner = glms_vec2_mul(glms_vec2_sub(before, half), pixels);
    const vec2s size = glms_vec2_mul(glms_vec2_scale(half, 2.0f), pixels);
    return (VkRect2D){{(int32_t)corner.x, (int32_t)corner.y},
                      {(uint32_t)ceilf(size.x), (uint32_t)ceilf(size.y)}};
}

/* Whether a frame is due, and the window has an image for it. */
static bool begin_frame(Mirror *mirror) {
    const double now = clock_seconds();
    Error error;
    if (!mirror->window || now < mirror->due) {
        return false;
    }
    if (!window_swapchain_acquire(&mirror->chain, app_window_size(mirror->window), &error)) {
        give_up(mirror, &error);
    }
    const double period = fmax(mirror->period, mirror->spectating ? SPECTATOR_PERIOD : 0.0);
    mirror->due = mirror->chain.holding ? now + period : now;
    return mirror->chain.holding;
}

static void fill(Mirror *mirror, VkCommandBuffer commands, WindowContents *contents) {
    const char *words = clock_seconds() < mirror->asking_until
                            ? "End the wearer's game? Press Esc again to end it"
                            : mirror->status;
    if (words) {
        banner_write(&mirror->banner, words, mirror->chain.extent);
        contents->overlay = mirror->banner.buffer.handle;
        contents->overlay_extent = mirror->banner.extent;
    }
    window_swapchain_copy(&mirror->chain, commands, contents);
}

void mirror_plan(Mirror *mirror, MirrorView view, float gpu_ms, float budget_ms) {
    Spectator *spectator = &mirror->spectator;
    if (mirror->window) {
        mirror->budget_ms = budget_ms;
        if (view == MIRROR_EYE) {
            spare_time_forget_shots(&spectator->spare);
        }
        spare_time_note(&spectator->spare, gpu_ms / budget_ms,
                        fmin(clock_seconds() - mirror->pictured, LINGER_SECONDS));
        mirror->spectating =
            view != MIRROR_EYE && spectator_prepare(spectator) && spectator->spare.enough;
    }
}

void mirror_copy(Mirror *mirror, VkCommandBuffer commands, const Image *eyes, VkExtent2D filled,
                 const View *views) {
    mirror->pictured = clock_seconds();
    if (mirror->spectating || !begin_frame(mirror)) {
        return;
    }
    const VkExtent2D window = mirror->chain.extent;
    const float aspect = (float)window.width / ((float)mirror->view_count * (float)window.height);
    WindowContents contents = {.source = eyes, .view_count = mirror->view_count};
    for (int i = 0; i < mirror->view_count; i++) {
        contents.parts[i] = centre_of(views[i].fov, filled, aspect);
    }
    fill(mirror, commands, &contents);
}

void mirror_present(Mirror *mirror) {
    Error error;
    if (!window_swapchain_present(&mirror->chain, &error)) {
        give_up(mirror, &error);
    }
}

bool mirror_wants_shot(Mirror *mirror) {
    const bool wanted = mirror->spectating && !mirror->spectator.spare.late && begin_frame(mirror);
    mirror->spectating = false;
    return wanted;
}

void mirror_show_shot(Mirror *mirror, const MirrorShot *shot, float fov) {
    Spectator *spectator = &mirror->spectator;
    const VkExtent2D window = mirror->chain.extent;
    VkCommandBuffer commands = spectator_record(
        spectator, shot, view_flat_fov((int)window.width, (int)window.height, fov));
    if (commands) {
        const RenderStats stats = renderer_stats(spectator->renderer);
        const bool whole = !stats.loading;
        spare_time_note_shot(&spectator->spare, whole ? stats.gpu_ms / mirror->budget_ms : 0.0f);
        fill(mirror, commands,
             &(WindowContents){.source = whole ? &spectator->canvas : NULL,
                               .parts = {{.extent = spectator->canvas.def.extent}},
                               .view_count = 1});
    }
    if (commands && renderer_submit(spectator->renderer, mirror->chain.wait, mirror->chain.signal,
                                    &spectator->error)) {
        mirror_present(mirror);
    } else {
        spectator_give_up(spectator);
    }
}

bool mirror_show_status(Mirror *mirror, Renderer *renderer, Error *error) {
    if (clock_seconds() < mirror->pictured + LINGER_SECONDS || !begin_frame(mirror)) {
        return true;
    }
    VkCommandBuffer commands = renderer_begin(renderer, error);
    if (!commands) {
        return false;
    }
    fill(mirror, commands, &(WindowContents){0});
    if (!renderer_submit(renderer, mirror->chain.wait, mirror->chain.signal, error)) {
        return false;
    }
    mirror_present(mirror);
    return true;
}
