#include "display/window/gamepads.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#define DEAD_ZONE 0.22f /* of a stick's travel; a worn one rests this far out */
/* A trigger runs from -1 to 1. The gap keeps one that is half pulled from chattering. */
#define TRIGGER_PULLED 0.0f
#define TRIGGER_LET_GO (-0.4f)

static const struct {
    PadButton meaning;
    int button;
} bindings[] = {
    {PAD_PRESS, GLFW_GAMEPAD_BUTTON_A},
    {PAD_BACK, GLFW_GAMEPAD_BUTTON_B},
    {PAD_PAUSE, GLFW_GAMEPAD_BUTTON_X},
    {PAD_RESET, GLFW_GAMEPAD_BUTTON_Y},
    {PAD_NEARER, GLFW_GAMEPAD_BUTTON_LEFT_BUMPER},
    {PAD_FARTHER, GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER},
    {PAD_HELP, GLFW_GAMEPAD_BUTTON_BACK},
    {PAD_MENU, GLFW_GAMEPAD_BUTTON_START},
    {PAD_MATHS, GLFW_GAMEPAD_BUTTON_RIGHT_THUMB},
    {PAD_UP, GLFW_GAMEPAD_BUTTON_DPAD_UP},
    {PAD_DOWN, GLFW_GAMEPAD_BUTTON_DPAD_DOWN},
    {PAD_LAST_SCENE, GLFW_GAMEPAD_BUTTON_DPAD_LEFT},
    {PAD_NEXT_SCENE, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT},
};

/* It grows from nothing at the edge of a round dead zone. */
static vec2s read_stick(float right, float down) {
    const float length = hypotf(right, down);
    const float push = glm_clamp_zo((length - DEAD_ZONE) / (1.0f - DEAD_ZONE));
    return length > DEAD_ZONE ? glms_vec2_scale(V2(right, -down), push / length) : V2(0, 0);
}

static bool read_trigger(float travel, bool was_down) {
    return travel > (was_down ? TRIGGER_LET_GO : TRIGGER_PULLED);
}

static GamepadState read_gamepad(const GLFWgamepadstate *raw, const Gamepad *before) {
    const float *axes = raw->axes;
    Gamepad pad = {
        .move = read_stick(axes[GLFW_GAMEPAD_AXIS_LEFT_X], axes[GLFW_GAMEPAD_AXIS_LEFT_Y]),
        .look = read_stick(axes[GLFW_GAMEPAD_AXIS_RIGHT_X], axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]),
        .down = {
            [PAD_FIRE] =
                read_trigger(axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER], before->down[PAD_FIRE]),
            [PAD_GRAB] = read_trigger(axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER], before->down[PAD_GRAB]),
        }};
    bool touched = pad.down[PAD_FIRE] || pad.down[PAD_GRAB] ||
                   glms_vec2_norm2(pad.move) + glms_vec2_norm2(pad.look) > 0.0f;
    for (int i = 0; i < COUNT(bindings); i++) {
        touched |= pad.down[bindings[i].meaning] = raw->buttons[bindings[i].button] == GLFW_PRESS;
    }
    return (GamepadState){.present = true, .touched = touched, .pad = pad};
}

GamepadState gamepads_poll(const GamepadState *before) {
    GamepadState state = {0};
    for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST && !state.touched; id++) {
        GLFWgamepadstate raw;
        if (glfwGetGamepadState(id, &raw)) {
            state = read_gamepad(&raw, &before->pad);
        }
    }
    return state;
}

void gamepads_note(GamepadEvents *events, const GamepadState *state) {
    for (int i = 0; i < PAD_BUTTON_COUNT; i++) {
        if (state->pad.down[i] != events->buttons[i].down) {
            button_set(&events->buttons[i], state->pad.down[i]);
        }
    }
    events->in_use = state->present && (events->in_use || state->touched);
    events->latest = *state;
}

Gamepad gamepads_take(GamepadEvents *events) {
    Gamepad pad = events->latest.pad;
    for (int i = 0; i < PAD_BUTTON_COUNT; i++) {
        pad.down[i] = button_take(&events->buttons[i]);
    }
    return pad;
}
