/* What a display reads from its devices in one frame, before the player makes sense of it.
 * Poses are in the room: the floor is y = 0, and the player places the room in the world. */
#pragma once

#include "frame/input.h"

/* What is in use, for the words on signs. */
typedef enum Device {
    DEVICE_MOUSE, /* also offscreen and sim */
    DEVICE_CONTROLLERS,
    DEVICE_SIMPLE_CONTROLLER, /* fire and menu only */
    DEVICE_BARE_HANDS,
    DEVICE_GAMEPAD,
} Device;

enum { JOINT_COUNT = 26 }; /* in the order of XR_EXT_hand_tracking */

typedef struct Controller {
    Hand hand; /* with joints, the player works out `fire`, `grip` and `menu` from them */
    float trigger, squeeze; /* their travel, 0 to 1 */
    vec2s stick;            /* +y is forward */
    bool menu;
    bool jumped;     /* the tracker has found it again, somewhere else */
    bool has_joints; /* a bare hand, rather than a controller */
    Pose joints[JOINT_COUNT];
} Controller;

/* Keys that act once, as bits. */
typedef enum Key {
    KEY_MENU = 1 << 0,
    KEY_MATHS = 1 << 1,
    KEY_RESET = 1 << 2,
    KEY_PAUSE = 1 << 3,
    KEY_SLOWER = 1 << 4,
    KEY_FASTER = 1 << 5,
    KEY_HELP = 1 << 6,
    KEY_SCREENSHOT = 1 << 7,
    KEY_ACCEPT = 1 << 8,
    KEY_ESCAPE = 1 << 9,
    KEY_STEP = 1 << 10,
} Key;

/* A press of `fire` or `click` shows for a frame at least, however short it was. */
typedef struct KeyboardMouse {
    bool fire;     /* Space, also in the mirror window */
    bool click;    /* the left button */
    bool pointed;  /* the cursor has moved in the window; until then, fire aims at the subject */
    vec2s cursor;  /* the ray through the cursor is (x, y, -1) in the head's frame */
    vec2s look;    /* radians turned this frame: left, up */
    vec3s walk;    /* -1 to 1: right, up, back */
    float wheel;   /* notches this frame; positive is away */
    unsigned keys; /* Key bits pressed this frame */
    int scene;     /* 1 to 9 if that digit was pressed, else 0 */
} KeyboardMouse;

/* A gamepad's buttons, by what they do. */
typedef enum PadButton {
    PAD_FIRE,
    PAD_GRAB,
    PAD_PRESS, /* in the menu; elsewhere it throws what is held */
    PAD_BACK,
    PAD_NEARER,
    PAD_FARTHER,
    PAD_UP,
    PAD_DOWN,
    PAD_LAST_SCENE,
    PAD_NEXT_SCENE,
    PAD_MENU,
    PAD_HELP,
    PAD_PAUSE,
    PAD_RESET,
    PAD_MATHS,
    PAD_BUTTON_COUNT
} PadButton;

typedef struct Gamepad {
    vec2s move, look;            /* right and up, at most 1 long, and zero in the dead zone */
    bool down[PAD_BUTTON_COUNT]; /* a press shows for a frame at least */
} Gamepad;

/* The keys that differ between keyboards, as an American one has them. */
#define LABELLED_KEYS "WASDQEVRP[]."

/* What to press for each of those on this keyboard. An empty label means that same letter. */
typedef struct KeyLabels {
    char of[sizeof LABELLED_KEYS - 1][sizeof "Page Down"];
} KeyLabels;

typedef struct Controls {
    Device device;
    bool worn; /* `head` is a wearer's; otherwise the player moves a head of its own */
    Pose head;
    Controller controllers[HAND_COUNT];
    KeyboardMouse keyboard_mouse;
    Gamepad gamepad;
    bool recentred; /* the wearer is to be put at the start, from wherever `head` is */
    KeyLabels key_labels;
} Controls;
