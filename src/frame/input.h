/* What a scene is told at each step. It cannot tell a headset from a mouse or a script. */
#pragma once

#include "math/ray.h"

enum { STEPS_PER_SECOND = 120 };
#define STEP_SECONDS (1.0f / (float)STEPS_PER_SECOND)
/* Where a standing person's eyes start. */
#define EYE_HEIGHT 1.6f

enum { HAND_LEFT, HAND_RIGHT, HAND_COUNT };

enum { FINGER_THUMB, FINGER_INDEX, FINGER_MIDDLE, FINGER_RING, FINGER_LITTLE, FINGER_COUNT };

typedef struct Fingers {
    bool posed;                /* or else they follow `fire` and `grip` */
    float curls[FINGER_COUNT]; /* 0 is straight, and 1 a fist */
    versors palm;              /* of a bare hand, in the frame of Hand.pose; otherwise zero */
} Fingers;

/* The way that a rod points out of a fist, in the frame of Hand.pose. */
#define FIST_AXIS V3(0.0f, 0.8f, -0.6f)

/* One hand as a device or a script gives it. A mouse is the right hand. */
typedef struct Hand {
    bool present;
    Pose pose;      /* the palm, looking the way the hand points; what it holds is drawn here */
    Pose aim;       /* the pointing ray; with a mouse, from the eye through the cursor */
    vec3s velocity; /* of the palm, m/s */
    vec3s spin;     /* rad/s */
    bool fire, grip;
    float reel; /* metres to move what it holds away along the ray, this step: the mouse wheel */
    Fingers fingers;
} Hand;

/* The person, in the world: all that a recording keeps of a step, and that a script sets. */
typedef struct Person {
    Pose head;
    Hand hands[HAND_COUNT];
    bool teleported; /* or turned, or a hand jumped: what the hands hold comes along */
} Person;

/* What a hand is doing with the world's bodies. An id of zero means nothing. Both hands may hold
 * one thing: it then has one `began` and one `released`, perhaps in different hands. */
typedef struct Grab {
    int hovered;  /* would be taken if the grip closed: highlight it */
    int held;     /* is held now */
    bool began;   /* `held` was taken in this step */
    int released; /* was let go in this step */
    bool afar;    /* it is held on the ray */
    Pose offset;  /* of the held thing from the hand's `aim`, to draw it at a newer hand pose */
    vec3s anchor; /* where it is held, in its own frame */
    Pose goal;    /* where the hands want it */
    /* What a throw leaves with. Zero on a release that came from losing the hand. */
    vec3s velocity, spin;
} Grab;

typedef struct Input {
    Pose head;
    Hand hands[HAND_COUNT];
    bool fired[HAND_COUNT]; /* `fire` went down in this step */
    Grab grabs[HAND_COUNT];
    bool teleported; /* as in Person */
} Input;

/* Gives `hand` the velocities of its move from `before`. */
void hand_measure_motion(Hand *hand, const Hand *before, float seconds);
/* The same, unless that is so fast that the hand must have jumped. */
void hand_infer_motion(Hand *hand, const Hand *before, float seconds);
bool hand_is_moving(const Hand *hand);
/* Whether it is a mouse's, whose ray starts at the eye and far from its palm. */
bool hand_is_cursor(const Hand *hand);
/* The frame of OpenXR's palm joint: -z along the fingers, and +y out of the back of the hand. */
Pose hand_palm(const Hand *hand, int side);
/* The tip of the glove's forefinger, when that is straight. */
vec3s hand_fingertip(const Hand *hand, int side);
Input input_without_hands(Pose head);
