#include "display/window/keyboard_mouse.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>

/* More than this would still be playing out long after a stall. */
enum { MAX_WAITING_PRESSES = 2 };

static const int walk_keys[WALK_COUNT] = {
    [WALK_LEFT] = GLFW_KEY_A, [WALK_RIGHT] = GLFW_KEY_D, [WALK_DOWN] = GLFW_KEY_Q,
    [WALK_UP] = GLFW_KEY_E,   [WALK_AHEAD] = GLFW_KEY_W, [WALK_BACK] = GLFW_KEY_S,
};

/* A layout may have no such label, or have it on a key that walks, so each has a second key. */
static const struct {
    Key meaning;
    int key;
    char label;
    const char *key_name;
} command_keys[] = {
    {KEY_MENU, GLFW_KEY_TAB},
    {KEY_HELP, GLFW_KEY_F1},
    {KEY_SCREENSHOT, GLFW_KEY_F12},
    {KEY_ACCEPT, GLFW_KEY_ENTER},
    {KEY_ACCEPT, GLFW_KEY_KP_ENTER},
    {KEY_MATHS, GLFW_KEY_F2, 'V', "F2"},
    {KEY_PAUSE, GLFW_KEY_F3, 'P', "F3"},
    {KEY_STEP, GLFW_KEY_F4, '.', "F4"},
    {KEY_RESET, GLFW_KEY_F5, 'R', "F5"},
    {KEY_SLOWER, GLFW_KEY_PAGE_DOWN, '[', "Page Down"},
    {KEY_FASTER, GLFW_KEY_PAGE_UP, ']', "Page Up"},
};

/* The first byte, in UTF-8, of the letters that are past Latin. */
enum { FIRST_OTHER_SCRIPT = 0xcd };

void keyboard_mouse_read_layout(KeyboardMouseEvents *events,
                                const char *(*name_of)(int key, int scancode)) {
    for (int key = GLFW_KEY_APOSTROPHE; key < PRINTING_KEYS; key++) {
        const char *name = name_of(key, 0);
        /* A Greek or Cyrillic keyboard has the American labels on its keys too. */
        const bool latin = name != NULL && (unsigned char)*name < FIRST_OTHER_SCRIPT;
        char *cap = events->caps[key];
        snprintf(cap, sizeof events->caps[key], "%s", latin ? name : "");
        *cap = *cap >= 'a' && *cap <= 'z' ? (char)(*cap - 'a' + 'A') : *cap;
    }
}

/* The label by which a key gives a command, or zero. */
static int command_label(const KeyboardMouseEvents *events, int key) {
    bool usable = key >= 0 && key < PRINTING_KEYS && !(key >= GLFW_KEY_1 && key <= GLFW_KEY_9);
    for (int i = 0; i < WALK_COUNT; i++) {
        usable &= key != walk_keys[i];
    }
    return !usable ? 0 : events->caps[key][0] != '\0' ? events->caps[key][0] : key;
}

static const char *key_to_press(const KeyboardMouseEvents *events, char american) {
    for (int i = 0; i < COUNT(command_keys); i++) {
        if (command_keys[i].label == american) {
            bool found = false;
            for (int key = 0; key < PRINTING_KEYS; key++) {
                found |= command_label(events, key) == american;
            }
            return found ? "" : command_keys[i].key_name;
        }
    }
    return events->caps[(int)american];
}

KeyLabels keyboard_mouse_labels(const KeyboardMouseEvents *events) {
    KeyLabels labels;
    for (int i = 0; i < COUNT(labels.of); i++) {
        snprintf(labels.of[i], sizeof labels.of[i], "%s", key_to_press(events, LABELLED_KEYS[i]));
    }
    return labels;
}

void button_set(ButtonQueue *button, bool down) {
    button->down = down;
    if (down && button->waiting < MAX_WAITING_PRESSES) {
        button->waiting++;
    }
}

bool button_take(ButtonQueue *button) {
    if (button->waiting == 0) {
        button->shown = button->down;
    } else if (button->shown) {
        button->shown = false;
    } else {
        button->shown = true;
        button->waiting--;
    }
    return button->shown;
}

void keyboard_mouse_key(KeyboardMouseEvents *events, int key, bool down) {
    if (key == GLFW_KEY_SPACE) {
        button_set(&events->fire, down);
    }
    for (int i = 0; i < WALK_COUNT; i++) {
        if (key == walk_keys[i]) {
            events->walking[i] = down;
        }
    }
    if (!down) {
        return;
    }
    const int label = command_label(events, key);
    events->escapes += key == GLFW_KEY_ESCAPE && events->escapes < MAX_WAITING_PRESSES;
    for (int i = 0; i < COUNT(command_keys); i++) {
        if (key == command_keys[i].key || (label != 0 && label == command_keys[i].label)) {
            events->sums.keys |= command_keys[i].meaning;
        }
    }
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9) {
        events->sums.scene = key - GLFW_KEY_0;
    } else if (key >= GLFW_KEY_KP_1 && key <= GLFW_KEY_KP_9) {
        events->sums.scene = key - GLFW_KEY_KP_0;
    }
}

void keyboard_mouse_click(KeyboardMouseEvents *events, bool down) {
    button_set(&events->click, down);
    if (down) {
        events->click_place = events->place;
    }
}

static float walk_axis(const KeyboardMouseEvents *events, WalkKey minus, WalkKey plus) {
    return (float)(events->walking[plus] - events->walking[minus]);
}

KeyboardMouse keyboard_mouse_take(KeyboardMouseEvents *events) {
    KeyboardMouse input = events->sums;
    events->sums = (KeyboardMouse){.pointed = input.pointed};
    if (events->escapes > 0) {
        events->escapes--;
        input.keys |= KEY_ESCAPE;
    }
    const bool was_clicking = events->click.shown;
    input.fire = button_take(&events->fire);
    input.click = button_take(&events->click);
    /* A click lands where it was made, though the cursor may have moved on within the frame. */
    input.cursor = input.click && !was_clicking ? events->click_place : events->place;
    input.walk = V3(walk_axis(events, WALK_LEFT, WALK_RIGHT), walk_axis(events, WALK_DOWN, WALK_UP),
                    walk_axis(events, WALK_AHEAD, WALK_BACK));
    return input;
}
