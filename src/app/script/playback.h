/* Acts a script out, step by step: a head and two hands that move, aim and press as it says. */
#pragma once

#include "app/loaded_scene.h"
#include "app/script/script.h"

/* A move, an aim or a turn that is under way. */
typedef struct LimbMotion {
    bool active;
    Place place;
    Pose from;
    int elapsed, duration; /* in steps */
    bool evenly;
} LimbMotion;

/* The head, or a hand. */
typedef struct Limb {
    Hand hand;
    bool exact;                    /* a `pose` line gave its ray, velocity and spin */
    bool tapped_fire, tapped_grip; /* pressed for the coming step, whatever follows */
    bool letting_go;               /* its grip opens in the next step */
    LimbMotion move, aim, turn;
} Limb;

typedef struct Playback {
    ScriptReader reader;
    ScriptAction next;
    bool has_next;
    int64_t step, length;
    bool placed;     /* the limbs have been put at the start of the present scene */
    bool teleported; /* since the last step */
    vec3s lookout;   /* where the scene last took the head; or zero */
    Limb limbs[PART_COUNT];
} Playback;

/* With no script, the person stands at the start and aims at the subject. */
void playback_start(Playback *playback, const Script *script);
/* Acts on the lines that are due, up to one that changes a setting or the scene, which it gives as
 * a command. Call it until it returns false, carrying out each command, before every step. */
bool playback_command(Playback *playback, const LoadedScene *loaded, Command *command);
/* Moves on by a step, and returns the person for it. */
Person playback_step(Playback *playback, const LoadedScene *loaded);
Person playback_person(const Playback *playback);
/* Releases every button that is held. */
void playback_let_go(Playback *playback);
bool playback_ended(const Playback *playback);
