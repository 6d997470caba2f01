/* The inside of a Loop, for loop.c and loop_picture.c alone. */
#pragma once

#include "app/loop.h"
#include "app/mirror_shots.h"
#include "app/pacer.h"
#include "app/scorekeeper.h"
#include "app/script/library.h"
#include "core/thread.h"
#include "stage/carry.h"

struct Loop {
    Arena arena;
    LoopDef def;
    Simulation simulation;
    Director director;
    Scorekeeper keeper;
    SetupLibrary setups;
    Player *player;
    Viewpoint viewpoint; /* the user's */
    MirrorShots mirror;  /* if it is live */
    Pacer pacer;
    bool paused;
    bool stepping;  /* paused, but for one step */
    bool arranging; /* paused, with hands that can move things */
    Arranger arranger;
    double speed;
    const char *notice;

    /* A change of scene in a live mode: the view fades out while a thread builds the next. */
    LoadedScene *building;
    Thread *builder;
    float fade;

    /* This frame's. */
    DisplayFrame frame;
    Intent intent;
    Cues cues;
    float blend;
    Person before_step; /* the script's person a step ago */
    bool new_meshes, escape, save_graph;
    double started; /* thread time; moved on to leave out a build that the frame waited for */

    Measures measures;
    double step_cost, recent_cpu_ms;
};

/* loop_picture.c */
Status loop_status(const Loop *loop);
/* The last step's input, with the hands where they are in this frame. */
Input loop_shown_input(const Loop *loop);
void loop_build_draw_list(Loop *loop, const Input *shown, float seconds);
/* Ends the display's frame; with `render`, on the list that was built. */
bool loop_submit(Loop *loop, bool render, Keep keep, Picture *picture, Error *error);
/* Gives the mirror its own view, if it wants one. */
void loop_show_onlookers(Loop *loop);
