#include "display/window/app_window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <pthread.h>

#include "core/clock.h"
#include "core/system.h"
#include "core/thread.h"
#include "display/window/gamepads.h"

enum { USUAL_REFRESH_RATE = 60, USUAL_HEIGHT = 1080 };

static const float LOOK_RADIANS_PER_PIXEL = 0.003f;
/* Vulkan shares the connection to an X server, and may read events off it without waking GLFW. */
static const double EVENT_WAIT_SECONDS = 0.008;
static const double START_POLL_SECONDS = 0.002;

typedef enum WindowPhase {
    WINDOW_STARTING,
    WINDOW_FAILED,
    WINDOW_OPEN,
    WINDOW_CLOSING
} WindowPhase;

typedef struct WindowRect {
    int x, y, width, height;
} WindowRect;

struct AppWindow {
    Thread *thread;
    _Atomic WindowPhase phase;
    _Atomic bool wants_gamepads;

    /* Fixed once the phase is past starting. */
    bool scales;
    GLFWwindow *handle;
    const char **extensions;
    uint32_t extension_count;
    int refresh_rate;
    Error error;

    /* The thread's alone. */
    WindowRect windowed; /* to come back to from full screen */
    bool looking;
    double look_x, look_y;

    pthread_mutex_t mutex; /* guards what follows */
    KeyboardMouseEvents events;
    GamepadEvents gamepad;
    KeyLabels labels;
    VkExtent2D size;
    bool closed;
};

static const char *glfw_cause(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no cause was given";
}

static bool start_glfw(Error *error) {
#ifdef GLFW_PLATFORM
    /* GLFW 3.4 tries Wayland first, whose library prints an error if it has nowhere to look. */
    Path unused;
    if (glfwPlatformSupported(GLFW_PLATFORM_X11) && !system_variable(&unused, "XDG_RUNTIME_DIR") &&
        !system_variable(&unused, "WAYLAND_DISPLAY")) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
#endif
    if (!glfwInit()) {
        return error_set(error,
                         "there is no display to open a window on (%s); run Arclab from a desktop "
                         "session, or save a picture with --mode offscreen --screenshot FILE.png",
                         glfw_cause());
    }
    return true;
}

static GLFWmonitor *monitor_under(const WindowRect *place) {
    const int centre_x = place->x + place->width / 2;
    const int centre_y = place->y + place->height / 2;
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int x = 0;
        int y = 0;
        glfwGetMonitorPos(monitors[i], &x, &y);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && centre_x >= x && centre_x < x + mode->width && centre_y >= y &&
            centre_y < y + mode->height) {
            return monitors[i];
        }
    }
    return glfwGetPrimaryMonitor();
}

static void toggle_full_screen(AppWindow *window) {
    WindowRect *place = &window->windowed;
    if (glfwGetWindowMonitor(window->handle)) {
        glfwSetWindowMonitor(window->handle, NULL, place->x, place->y, place->width, place->height,
                             GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(window->handle, &place->x, &place->y);
    glfwGetWindowSize(window->handle, &place->width, &place->height);
    GLFWmonitor *monitor = monitor_under(place);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode) {
        glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    }
}

/* For a callback, which then unlocks it. */
static AppWindow *lock(GLFWwindow *handle) {
    AppWindow *window = glfwGetWindowUserPointer(handle);
    pthread_mutex_lock(&window->mutex);
    return window;
}

static void on_close(GLFWwindow *handle) {
    AppWindow *window = lock(handle);
    window->closed = true;
    pthread_mutex_unlock(&window->mutex);
}

/* Before each press, and only then: GLFW tells of no change of layout, and on Wayland it crashes if
 * it is asked while there is no keyboard. */
static void read_layout(GLFWwindow *handle) {
    AppWindow *window = lock(handle);
    keyboard_mouse_read_layout(&window->events, glfwGetKeyName);
    window->labels = keyboard_mouse_labels(&window->events);
    pthread_mutex_unlock(&window->mutex);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    const bool down = action == GLFW_PRESS;
    /* Alt+Tab and its like are the desktop's. */
    if (action == GLFW_REPEAT || (down && (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)))) {
        return;
    }
    if (down) {
        read_layout(handle);
    }
    if (down && key == GLFW_KEY_F11) {
        toggle_full_screen(glfwGetWindowUserPointer(handle));
    } else {
        AppWindow *window = lock(handle);
        keyboard_mouse_key(&window->events, key, down);
        pthread_mutex_unlock(&window->mutex);
    }
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(handle, &width, &height);
    AppWindow *window = lock(handle);
    KeyboardMouse *sums = &window->events.sums;
    window->gamepad.in_use = window->gamepad.latest.touched;
    if (window->looking) {
        sums->look.x += LOOK_RADIANS_PER_PIXEL * (float)(window->look_x - x);
        sums->look.y += LOOK_RADIANS_PER_PIXEL * (float)(window->look_y - y);
        window->look_x = x;
        window->look_y = y;
    } else if (width > 0 && height > 0) {
        window->events.place = V2((float)(x / width), (float)(y / height));
        sums->pointed = true;
    }
    pthread_mutex_unlock(&window->mutex);
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    (void)modifiers;
    AppWindow *window = glfwGetWindowUserPointer(handle);
    const bool down = action == GLFW_PRESS;
    if (button == GLFW_MOUSE_BUTTON_LEFT) {
        keyboard_mouse_click(&lock(handle)->events, down);
        pthread_mutex_unlock(&window->mutex);
    } else if (button == GLFW_MOUSE_BUTTON_RIGHT) {
        window->looking = down;
        glfwSetInputMode(handle, GLFW_CURSOR, down ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        glfwGetCursorPos(handle, &window->look_x, &window->look_y);
    }
}

static void on_wheel(GLFWwindow *handle, double x, double y) {
    (void)x;
    AppWindow *window = lock(handle);
    window->events.sums.wheel += (float)y;
    pthread_mutex_unlock(&window->mutex);
}

static void on_size(GLFWwindow *handle, int width, int height) {
    AppWindow *window = lock(handle);
    window->size = (VkExtent2D){(uint32_t)width, (uint32_t)height};
    pthread_mutex_unlock(&window->mutex);
}

/* Only on Windows does a minimised window have no size of its own accord. */
static void on_iconify(GLFWwindow *handle, int iconified) {
    int width = 0;
    int height = 0;
    if (!iconified) {
        glfwGetFramebufferSize(handle, &width, &height);
    }
    on_size(handle, width, height);
}

static void listen_to(GLFWwindow *handle) {
    glfwSetWindowCloseCallback(handle, on_close);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_wheel);
    glfwSetFramebufferSizeCallback(handle, on_size);
    glfwSetWindowIconifyCallback(handle, on_iconify);
}

static bool explain_no_vulkan(Error *error) {
    GpuInfo first;
    if (gpu_list(&first, 1, error) == 0) {
        return false;
    }
    return error_set(error, "the Vulkan driver cannot draw in a window on this desktop; update the "
                            "graphics driver, or save pictures with --mode offscreen");
}

/* Gives the window the share of this monitor that it would have of a 1080p one, or what fits. */
static void scale_to(GLFWmonitor *monitor, WindowRect *size) {
    const GLFWvidmode *mode = glfwGetVideoMode(monitor);
    vec2s pixels_in_a_unit = V2(1.0f, 1.0f);
#ifdef GLFW_PLATFORM
    if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) { /* whose windows are not sized in pixels */
        glfwGetMonitorContentScale(monitor, &pixels_in_a_unit.x, &pixels_in_a_unit.y);
    }
#endif
    const vec2s room = glms_vec2_div(V2((float)mode->width, (float)mode->height), pixels_in_a_unit);
    const float fit = fminf(room.x / (float)size->width, room.y / (float)size->height);
    const float scale = fminf(fmaxf(fminf(room.x, room.y) / USUAL_HEIGHT, 1.0f), fit);
    size->width = (int)(scale * (float)size->width);
    size->height = (int)(scale * (float)size->height);
}

static bool create_window(AppWindow *window, Error *error) {
    window->extensions = glfwGetRequiredInstanceExtensions(&window->extension_count);
    if (!window->extensions) {
        return explain_no_vulkan(error);
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    /* The name of the desktop entry, by which a task bar finds the icon. */
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "arclab");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "arclab");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "arclab");
#endif
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    window->refresh_rate = mode && mode->refreshRate > 0 ? mode->refreshRate : USUAL_REFRESH_RATE;
    if (window->scales && mode && mode->height > 0) {
        scale_to(monitor, &window->windowed);
    }
    window->handle =
        glfwCreateWindow(window->windowed.width, window->windowed.height, "Arclab", NULL, NULL);
    if (!window->handle) {
        return error_set(error, "cannot open a window: %s", glfw_cause());
    }
    glfwSetWindowUserPointer(window->handle, window);
    listen_to(window->handle);
    on_iconify(window->handle, GLFW_FALSE);
    return true;
}

/* GLFW tells of no event from them, and reads them even while another window has the focus. */
static void read_gamepads(AppWindow *window) {
    GamepadState state = gamepads_poll(&window->gamepad.latest);
    if (state.touched && !glfwGetWindowAttrib(window->handle, GLFW_FOCUSED)) {
        state = (GamepadState){.present = true};
    }
    pthread_mutex_lock(&window->mutex);
    gamepads_note(&window->gamepad, &state);
    pthread_mutex_unlock(&window->mutex);
}

static void serve(void *user) {
    AppWindow *window = user;
    const bool open = start_glfw(&window->error) && create_window(window, &window->error);
    window->phase = open ? WINDOW_OPEN : WINDOW_FAILED;
    while (window->phase == WINDOW_OPEN) {
        glfwWaitEventsTimeout(EVENT_WAIT_SECONDS);
        if (window->wants_gamepads) {
            read_gamepads(window);
        }
    }
    glfwTerminate();
}

AppWindow *app_window_open(Arena *arena, const DisplayDef *def, Error *error) {
    AppWindow *window = ARENA_NEW(arena, AppWindow);
    window->scales = def->scales;
    window->windowed =
        (WindowRect){.width = def->stereo ? 2 * def->width : def->width, .height = def->height};
    pthread_mutex_init(&window->mutex, NULL);
    window->thread = thread_start(serve, window);
    while (window->phase == WINDOW_STARTING) {
        clock_sleep(START_POLL_SECONDS);
    }
    if (window->phase == WINDOW_FAILED) {
        *error = window->error;
        app_window_close(window);
        return NULL;
    }
    return window;
}

void app_window_use_gamepads(AppWindow *window) {
    window->wants_gamepads = true;
}

void app_window_close(AppWindow *window) {
    if (window) {
        window->phase = WINDOW_CLOSING;
        thread_join(window->thread);
    }
}

bool app_window_probe(Error *error) {
    const bool found = start_glfw(error);
    glfwTerminate();
    return found;
}

void app_window_require(const AppWindow *window, GpuDef *def) {
    def->extensions = window->extensions;
    def->extension_count = window->extension_count;
}

bool app_window_create_surface(const AppWindow *window, const Gpu *gpu, VkSurfaceKHR *surface,
                               Error *error) {
    return VK_TRY(error, glfwCreateWindowSurface, gpu->instance, window->handle, NULL, surface);
}

float app_window_refresh_period(const AppWindow *window) {
    return 1.0f / (float)window->refresh_rate;
}

VkExtent2D app_window_size(AppWindow *window) {
    pthread_mutex_lock(&window->mutex);
    const VkExtent2D size = window->size;
    pthread_mutex_unlock(&window->mutex);
    return size;
}

WindowState app_window_take(AppWindow *window) {
    pthread_mutex_lock(&window->mutex);
    const KeyboardMouse input = keyboard_mouse_take(&window->events);
    /* Like the cursor, these take over from a gamepad that lies still. F1 and its like do not. */
    if (input.fire || input.click || !glms_vec3_eq(input.walk, 0.0f)) {
        window->gamepad.in_use = window->gamepad.latest.touched;
    }
    const WindowState state = {.keyboard_mouse = input,
                               .gamepad = gamepads_take(&window->gamepad),
                               .device = window->gamepad.in_use ? DEVICE_GAMEPAD : DEVICE_MOUSE,
                               .key_labels = window->labels,
                               .size = window->size,
                               .closed = window->closed};
    pthread_mutex_unlock(&window->mutex);
    return state;
}
