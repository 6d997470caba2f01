#include "ui/words.h"

#include <stdio.h>
#include <string.h>

static const HelpLine mouse_help[] = {
    {"Menu", "Tab"},
    {"Help", "F1"},
    {"Fire", "Space, or a click on nothing grabbable"},
    {"Grab, throw", "Drag; the wheel moves it nearer and farther"},
    {"Move", "{W} {A} {S} {D}; {Q} down, {E} up; right-drag looks"},
    {"Scene", "1 to 6"},
    {"Show the maths", "{V}"},
    {"Reset, pause, step", "{R}, {P} and {.}"},
    {"Slower, faster", "{[} and {]}"},
    {"Full screen", "F11"},
    {"Screenshot", "F12"},
    {"Close, quit", "Esc"},
    {0},
};

static const HelpLine controller_help[] = {
    {"Menu", "Menu or B button"},
    {"Move", "Stick forward"},
    {"Teleport", "Hold the stick forward, aim, and let go"},
    {"Turn", "Flick the stick sideways"},
    {"Fire", "Either trigger"},
    {"Grab", "Grip it, or point and grip to fetch it"},
    {"Throw", "Swing, and let go of the grip"},
    {"Push, bat, catch", "With an open hand or a fist"},
    {"Seated", "Raise your view under Move"},
    {0},
};

static const HelpLine simple_help[] = {
    {"Menu", "Menu button"},
    {"Move, grab", "In the menu"},
    {"Fire", "The trigger"},
    {"Teleport, turn", "Under Move in this menu"},
    {"Grab", "Light \"Trigger grabs\" under Move; point and hold"},
    {"Throw", "Swing, and let go of the trigger"},
    {0},
};

static const HelpLine hand_help[] = {
    {"Menu", "Face your palm and pinch"},
    {"Move", "In the menu"},
    {"Fire, press", "Pinch thumb and forefinger"},
    {"Grab", "Make a fist on it, or point and make one to fetch it"},
    {"Push, bat, catch", "With an open hand"},
    {"Throw", "Swing, and open your hand"},
    {"Teleport, turn", "Under Move in this menu"},
    {0},
};

static const HelpLine gamepad_help[] = {
    {"Menu", "Start"},
    {"Help", "Back"},
    {"Move, look", "Left and right stick; D-pad up and down"},
    {"Fire", "RT; at a sport, hold it for power"},
    {"Grab, throw", "Hold LT; then A throws"},
    {"Nearer, farther", "LB and RB"},
    {"Scene", "D-pad left and right"},
    {"Show the maths", "Click the right stick"},
    {"Pause, reset", "X and Y"},
    {"In the menu", "A stick points, A presses, B closes"},
    {0},
};

static const struct {
    const char *fire, *grab;
    const HelpLine *help;
} devices[] = {
    [DEVICE_MOUSE] = {"Press Space", "Drag", mouse_help},
    [DEVICE_CONTROLLERS] = {"Pull the trigger", "Grip", controller_help},
    [DEVICE_SIMPLE_CONTROLLER] = {"Pull the trigger", "Grab", simple_help},
    [DEVICE_BARE_HANDS] = {"Pinch", "Grab", hand_help},
    [DEVICE_GAMEPAD] = {"Pull RT", "With LT, grab", gamepad_help},
};

void words_hint(const char *hint, Device device, char out[HINT_BYTES]) {
    const size_t mark = strlen("{fire}");
    size_t used = 0;
    const int bars = device == DEVICE_GAMEPAD ? 2 : device == DEVICE_MOUSE;
    for (int i = 0; i < bars && strchr(hint, '|') != NULL; i++) {
        hint = strchr(hint, '|') + 1;
    }
    while (*hint != '\0' && *hint != '|') {
        const char *word = strncmp(hint, "{fire}", mark) == 0   ? devices[device].fire
                           : strncmp(hint, "{grab}", mark) == 0 ? devices[device].grab
                                                                : NULL;
        const size_t length = word != NULL ? strlen(word) : 1;
        if (used + length >= HINT_BYTES) {
            break;
        }
        memcpy(out + used, word != NULL ? word : hint, length);
        used += length;
        hint += word != NULL ? mark : 1;
    }
    out[used] = '\0';
}

void words_keys(const char *how, const KeyLabels *labels, char out[HINT_BYTES]) {
    static const char keys[] = LABELLED_KEYS;
    int used = 0;
    for (; *how != '\0' && used < HINT_BYTES; how++) {
        const char *key = how[0] == '{' ? strchr(keys, how[1]) : NULL;
        const char *label = key != NULL ? labels->of[key - keys] : "";
        const char letter[] = {how[key != NULL], '\0'};
        used += snprintf(out + used, (size_t)(HINT_BYTES - used), "%s",
                         *label != '\0' ? label : letter);
        how += key != NULL ? 2 : 0;
    }
}

const HelpLine *words_help(Device device) {
    return devices[device].help;
}

HelpLine words_lesson(Device device, Lesson lesson) {
    static const HelpLine lessons[][LESSON_COUNT] = {
        [DEVICE_MOUSE] = {{"to pick it up", "Drag something"},
                          {"to walk; right-drag looks about", "{W} {A} {S} {D}"},
                          {"for more places", "Press Tab"}},
        [DEVICE_CONTROLLERS] = {{"to pick up what you point at", "Squeeze the grip"},
                                {"and let go, to move there", "Push the stick forward"},
                                {"for more places", "Press B or Menu"}},
        [DEVICE_SIMPLE_CONTROLLER] = {{"then point and hold, to pick up",
                                       "Menu: Move: Trigger grabs"},
                                      {"to step or teleport", "Menu: Move"},
                                      {"for more places", "Press Menu"}},
        [DEVICE_BARE_HANDS] = {{"to pick up what you point at", "Make a fist"},
                               {"and choose Move", "Face your palm and pinch"},
                               {"for more places", "Face your palm and pinch"}},
        [DEVICE_GAMEPAD] = {{"to pick up what is in the ring", "Hold LT"},
                            {"to walk; the right one looks about", "Left stick"},
                            {"for more places", "Press Start"}},
    };
    return lessons[device][lesson];
}
