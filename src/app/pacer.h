/* Fits fixed steps into frames of real time, and spreads a frame's input over its steps.
 * Start from zero. */
#pragma once

#include "frame/input.h"

/* A quarter of a second. Time beyond it, as after a stall, is dropped. */
enum { MAX_FRAME_STEPS = STEPS_PER_SECOND / 4 };

/* A button that keeps each press and release until a step has seen it. */
typedef struct PendingButton {
    bool level; /* as the last step saw it */
    int edges;  /* changes that are still to come */
} PendingButton;

typedef struct Pacer {
    double owed; /* the part of a step by which real time is ahead */
    Person before, now;
    int step_count;
    float first, stride; /* where the steps fall between the two persons, from 0 to 1 */
    PendingButton fire[HAND_COUNT], grip[HAND_COUNT];
    float reel[HAND_COUNT];
    bool lost[HAND_COUNT];   /* the hand went away, and no step has seen that yet */
    Hand thrown[HAND_COUNT]; /* as its grip opened, until a step has seen that */
    bool teleported, slow;
} Pacer;

typedef struct Pace {
    double seconds;   /* real, since the last frame */
    double speed;     /* simulated seconds in a real one; zero holds the simulation */
    double step_cost; /* real seconds that a step has lately taken */
} Pace;

/* Begins a frame, and returns the number of steps to take. */
int pacer_plan(Pacer *pacer, const Person *person, const Pace *pace);
/* The same for a frame that takes exactly one step in a pause. */
int pacer_plan_step(Pacer *pacer, const Person *person);
/* Forgets the buttons: they are up, and no press is waiting for a step. */
void pacer_let_go(Pacer *pacer);
/* The person for each of those steps in turn. */
Person pacer_person(Pacer *pacer, int index);

/* The poses part of the way between two persons, and all else of `to`. A jump is not smoothed. */
Person person_blend(const Person *from, const Person *to, float t);
