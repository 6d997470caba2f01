/* Reads a bare hand's joints as the buttons and ray of a controller. */
#pragma once

#include "frame/controls.h"

/* Places in Controller.joints. From the index on, each finger has FINGER_JOINTS, base to tip. */
enum {
    JOINT_PALM,
    JOINT_WRIST,
    JOINT_THUMB_BASE,
    JOINT_THUMB_TIP = 5,
    JOINT_INDEX_BASE,
    JOINT_INDEX_KNUCKLE,
    JOINT_INDEX_TIP = 10,
    FINGER_JOINTS = 5,
};

/* What one hand has been doing. Start from zero, and again whenever the hand is lost. */
typedef struct Gesture {
    bool touching;  /* the tips of the thumb and forefinger */
    bool pinching;  /* the touch counts as a pinch */
    bool spoiled;   /* the touch is part of a fist */
    bool for_menu;  /* the pinch began with the palm toward the face */
    float waited;   /* s since the touch began */
    bool fist;      /* wins over a pinch */
    bool palm_up;   /* the open palm is turned to the face, and looked at */
    Pose fist_aim;  /* the ray in the palm's frame, as the fist closed */
    bool has_ahead; /* `ahead` has been set */
    vec3s ahead;    /* the ray's direction, smoothed */
} Gesture;

/* Sets the fire, grip and menu of `controller` from its joints, and steadies its aim. `head` is in
 * the same frame as they are. */
void gesture_read(Gesture *gesture, Controller *controller, Pose head, float seconds);
