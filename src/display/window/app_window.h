/* A GLFW window, for the desktop or the headset's mirror. One can be open at a time.
 *
 * GLFW lives on a thread of its own. On Windows, its event calls block for as long as the
 * title bar is held, and the frames must go on meanwhile. */
#pragma once

#include "core/arena.h"
#include "display/display.h"
#include "render/gpu.h"

typedef struct AppWindow AppWindow;

typedef struct WindowState {
    KeyboardMouse keyboard_mouse; /* its cursor is a place, from (0, 0) at the top left to (1, 1) */
    Gamepad gamepad;
    Device device; /* the one that was used last */
    KeyLabels key_labels;
    VkExtent2D size; /* in pixels; zero while minimised */
    bool closed;     /* by the close button */
} WindowState;

/* NULL, with advice, if there is no display or no Vulkan driver that can draw on it. */
AppWindow *app_window_open(Arena *arena, const DisplayDef *def, Error *error);
/* From now on, it reads any that is plugged in. */
void app_window_use_gamepads(AppWindow *window);
/* Destroy its surface first. Takes NULL. */
void app_window_close(AppWindow *window);
/* Whether app_window_open would find a display, without showing a window. */
bool app_window_probe(Error *error);

/* Asks for the instance extensions that its surface needs. */
void app_window_require(const AppWindow *window, GpuDef *def);
bool app_window_create_surface(const AppWindow *window, const Gpu *gpu, VkSurfaceKHR *surface,
                               Error *error);
/* Of the main monitor, in seconds. */
float app_window_refresh_period(const AppWindow *window);

VkExtent2D app_window_size(AppWindow *window);
/* What has happened since the last call. */
WindowState app_window_take(AppWindow *window);
