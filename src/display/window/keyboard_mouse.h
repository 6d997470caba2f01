/* Gathers a window's keys and mouse between two frames, so that none is missed. */
#pragma once

#include "frame/controls.h"

/* A button whose every press shows for a frame, with a frame of release between two presses. */
typedef struct ButtonQueue {
    bool down, shown;
    int waiting; /* presses that no frame has shown yet */
} ButtonQueue;

void button_set(ButtonQueue *button, bool down);
/* Whether it shows as down in this frame. */
bool button_take(ButtonQueue *button);

typedef enum WalkKey {
    WALK_LEFT,
    WALK_RIGHT,
    WALK_DOWN,
    WALK_UP,
    WALK_AHEAD,
    WALK_BACK,
    WALK_COUNT
} WalkKey;

enum { PRINTING_KEYS = 163 }; /* GLFW numbers them below this, by their places */

/* Places are in the window, from (0, 0) at the top left to (1, 1). Start from zero. */
typedef struct KeyboardMouseEvents {
    ButtonQueue fire, click;
    int escapes; /* each has a frame of its own, as the second means something else */
    bool walking[WALK_COUNT];
    vec2s place, click_place;
    KeyboardMouse sums;          /* `pointed`, `look`, `wheel`, `keys` and `scene` so far */
    char caps[PRINTING_KEYS][4]; /* what is printed on each, in UTF-8; empty if as in America */
} KeyboardMouseEvents;

/* Learns the keyboard's layout from glfwGetKeyName, or the like. */
void keyboard_mouse_read_layout(KeyboardMouseEvents *events,
                                const char *(*name_of)(int key, int scancode));
KeyLabels keyboard_mouse_labels(const KeyboardMouseEvents *events);
/* `key` is GLFW's number for it. Walking and scenes go by its place, and commands by its label. */
void keyboard_mouse_key(KeyboardMouseEvents *events, int key, bool down);
void keyboard_mouse_click(KeyboardMouseEvents *events, bool down);
/* Gives one frame's worth. The cursor is left as a place, since its ray depends on the views. */
KeyboardMouse keyboard_mouse_take(KeyboardMouseEvents *events);
