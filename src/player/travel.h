/* Where the player is in the world, and every way of changing that: the flat camera's walk, and a
 * wearer's teleport and snap turn. */
#pragma once

#include "player/player.h"

/* Of a stick's travel. A worn one rests well off its centre, and must still count as let go. */
#define STICK_PUSHED 0.7f
#define STICK_LET_GO 0.48f

/* Of a direction: radians to the left, and up. */
vec2s yaw_and_pitch(vec3s direction);
/* The first fixed thing that a sphere meets on its way. */
Hit cast_at_fixed(const Stage *stage, vec3s from, vec3s to, float radius);

/* Start from zero, then travel_arrive. */
typedef struct Travel {
    vec3s origin; /* of the room in the world; y is how far a seated wearer has been raised */
    float yaw;    /* of the room */
    bool placed;  /* a wearer has been brought to the start */
    /* The flat camera, which stands at the room's origin. */
    float eye_height;
    vec2s look;   /* left, up */
    vec3s pace;   /* KeyboardMouse.walk, smoothed */
    float walked; /* s without stopping */
    vec3s jump;   /* what the room moves by, once the view is dark */
    bool jumping; /* the view is going dark */
    float fade;   /* 0 to 1: toward black */
    struct {
        bool turned; /* the stick has not come back since its snap turn */
        bool aiming; /* the arc shows */
        Pose aim;    /* in the world, when last aiming */
    } hands[HAND_COUNT];
} Travel;

void travel_arrive(Travel *travel, const Layout *layout);
Pose travel_room(const Travel *travel);
/* In the world. */
Pose travel_head(const Travel *travel, const Controls *controls);
/* Runs the fade, and makes the jump that it hides. */
void travel_update(Travel *travel, float seconds);

/* The flat camera. */
void travel_walk(Travel *travel, const KeyboardMouse *input, const Stage *stage, float seconds);
void travel_adopt(Travel *travel, Pose head);

/* A wearer, whose head in the world is `head`. A step is right, up and back from where they face.
 */
void travel_turn(Travel *travel, Pose head, float angle);
void travel_step(Travel *travel, Pose head, vec3s step, const Stage *stage);
/* Puts them over the start and facing the scene, at once, and fades in. */
void travel_home(Travel *travel, Pose head);
/* One hand's stick: forward shows the arc and letting go teleports; sideways turns by `snap`. */
void travel_steer(Travel *travel, int side, const Person *person, vec2s stick, float snap,
                  const Stage *stage, Cues *cues);

void travel_draw(const Travel *travel, const Stage *stage, DrawList *list);
