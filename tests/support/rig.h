/* A scene on a bench: steps it with input that the test sets by hand, with no display or loop. */
#pragma once

#include "player/grab.h"
#include "scenes/table.h"

enum { RIG_MAX_SETTINGS = 32 };

typedef struct Rig {
    Arena arena;
    const Scene *scene;
    SceneContext context;
    double values[RIG_MAX_SETTINGS], common_values[COMMON_SETTING_COUNT];
    void *state;
    Person person; /* change this between steps; at first the right hand aims at the subject */
    Input input;
    Grabber grabbers[HAND_COUNT];
    Cues cues; /* of the last rig_step or rig_run */
    Grabbable things[MAX_GRABBABLES];
    DrawList *list;
} Rig;

/* `settings` is like "arcs.style=smooth world.gravity=0". A wrong one fails the test. */
Rig *rig_create(const char *scene, uint64_t seed, const char *settings);
void rig_destroy(Rig *rig);
/* Changes settings that apply live. */
void rig_set(Rig *rig, const char *settings);

void rig_step(Rig *rig);
void rig_run(Rig *rig, float seconds);
/* One step with the right trigger down. */
void rig_tap(Rig *rig);
/* Puts a hand at `position`, pointing at `target`. */
void rig_point(Rig *rig, int hand, vec3s position, vec3s target);

vec3s rig_locate(const Rig *rig, const char *target);
double rig_result(const Rig *rig, const char *name);
Digest rig_digest(const Rig *rig);
const struct World *rig_world(const Rig *rig);
/* Whether the last rig_step or rig_run cued this sound. */
bool rig_heard(const Rig *rig, const Sound *sound);
/* Draws the last step, and fails if anything did not fit. */
const DrawList *rig_draw(Rig *rig, bool maths);
