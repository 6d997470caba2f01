/* Decides who acts: the user, a script or a tour. It puts their commands in one order, and gives
 * the person for each step. */
#pragma once

#include "app/script/playback.h"
#include "app/simulation.h"

/* What a run is to play. */
typedef struct Plan {
    const Scene *scene;
    uint64_t seed;
    Settings base;        /* the defaults, with any files laid over them */
    Settings pinned;      /* from --set, which wins over a script's header */
    const Script *script; /* optional */
    bool tour;            /* the script is the scene's tour */
    const int64_t *taps;  /* the steps of --fire-at, rising */
    int tap_count;
    double fps; /* of the frame clock, where no display paces the run */
} Plan;

/* The settings that a run starts with. */
Settings plan_settings(const Plan *plan);

/* Room for every setting once, and as many changes of scene as can come in one fade. */
enum { MAX_WAITING = MAX_SETTINGS + 64 };

typedef struct Director {
    Plan plan;
    bool scripted; /* the playback gives the person, and not the user */
    Playback playback;
    Script tour;
    int next_tap;
    Command waiting[MAX_WAITING];
    int waiting_count;
} Director;

void director_start(Director *director, const Plan *plan, bool live);
/* Takes the user's COMMAND_SET, COMMAND_SCENE or COMMAND_RESET. */
void director_request(Director *director, const Command *command);
/* Takes a COMMAND_SET that the scene asked for. If that rebuilds it, a script lets go of its
 * buttons, as the user does. */
void director_follow_scene(Director *director, const Command *set);
/* Starts a set-up in place of whatever is going on, with its settings over the user's own. */
void director_open(Director *director, const Script *setup);
/* Once a live frame: starts a finished tour again, or hands over from a finished script. */
void director_update(Director *director, const Simulation *simulation);
/* The next command to apply before another step is taken. Not while a scene is wanted. */
bool director_command(Director *director, const Simulation *simulation, Command *command);
/* Once for each step. */
Person director_person(Director *director, const Simulation *simulation, const Person *user);
