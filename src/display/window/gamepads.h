/* Gathers a gamepad's sticks and buttons between two frames, through GLFW's mappings. */
#pragma once

#include "display/window/keyboard_mouse.h"

typedef struct GamepadState {
    bool present;
    bool touched; /* a stick is pushed, or a button is down */
    Gamepad pad;
} GamepadState;

/* Start from zero. */
typedef struct GamepadEvents {
    GamepadState latest;
    ButtonQueue buttons[PAD_BUTTON_COUNT];
    bool in_use; /* it was touched later than the mouse, and is still plugged in */
} GamepadEvents;

/* On GLFW's thread. Gives the first that is being touched, so any of several will do. */
GamepadState gamepads_poll(const GamepadState *before);
void gamepads_note(GamepadEvents *events, const GamepadState *state);
/* Gives one frame's worth. */
Gamepad gamepads_take(GamepadEvents *events);
