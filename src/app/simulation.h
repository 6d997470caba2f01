/* The deterministic part of a run. Its state follows from the seed, the settings, and the commands
 * and persons that it is given, in order; a recording is just those. It never reads a clock. */
#pragma once

#include "app/loaded_scene.h"
#include "app/output/trace.h"
#include "app/script/recorder.h"
#include "audio/audio.h"
#include "stage/carry.h"

/* Fill in the first fields, set `wanted`, and build. */
typedef struct Simulation {
    uint64_t seed;
    Settings settings;
    Recorder *recorder; /* optional */
    Trace *trace;       /* optional */

    /* A scene to be built. Until it is entered there may be no step and no command. */
    const Scene *wanted;
    bool arriving; /* it is another place, and not the same one again */

    LoadedScene *loaded;
    int64_t steps;
    int64_t earlier_dropped; /* contacts, by the scenes before this one */
} Simulation;

/* Takes COMMAND_SET, COMMAND_SCENE or COMMAND_RESET, which may set `wanted`; COMMAND_SEED; or a
 * command for one body. */
void simulation_apply(Simulation *simulation, const Command *command);
/* The scene that is wanted, for the caller to build with loaded_scene_build on any thread. */
LoadedScene *simulation_next_scene(const Simulation *simulation);
/* Takes over the built scene, and frees the last. */
void simulation_enter(Simulation *simulation, LoadedScene *loaded);
void simulation_step(Simulation *simulation, const Person *person, Cues *cues);
/* A frame of a pause. What the hands move or press becomes commands, which a recording keeps. */
void simulation_arrange(Simulation *simulation, Arranger *arranger, const Person *person,
                        float seconds, Cues *cues);

/* Contacts that a full physics world had no room for, in the whole run. */
int64_t simulation_dropped_contacts(const Simulation *simulation);
/* How a frame of so many steps sounds from `head`. */
Listening simulation_listening(const Simulation *simulation, Pose head, int steps, float speed);
