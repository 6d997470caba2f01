/* The whole state of the dogfight, and one step of it. */
#pragma once

#include "scenes/dogfight/cannon.h"
#include "scenes/dogfight/deck.h"
#include "scenes/dogfight/effects.h"
#include "scenes/dogfight/wreckage.h"

enum { DOGFIGHT_FIGHTERS, DOGFIGHT_SETTING_COUNT };

/* A bolt hits if it comes this near the point between the eyes, m: a lean is enough to dodge. */
#define HEAD_RADIUS 0.25f

typedef struct Battle {
    SceneContext context;
    World *world;
    Random random;
    Deck deck;
    AirframeMeshes airframe;

    Game game;
    Squadron squadron;
    Cannon cannon;
    Bolts green, amber; /* theirs and ours */
    Wreckage wreckage;
    Effects effects;

    Pose head;
    int near_misses;
    int quarry; /* the index of the fighter to aim at, for a player who does not aim; or -1 */
    /* An attacker where the player is not looking. */
    float alarm; /* 1 while there is one, and then fading */
    float alarm_bearing;
    float warning_rest; /* seconds until it may sound again */
} Battle;

Battle *battle_create(Arena *arena, const SceneContext *context);
void battle_step(Battle *battle, const Input *input, Cues *cues);

void battle_digest(const Battle *battle, Digest *digest);
