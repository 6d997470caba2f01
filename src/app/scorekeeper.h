/* Carries goals and scores from one stage to the next, and has the user's kept. It writes only to
 * what a stage shows, so the simulation is the same whatever has been achieved. */
#pragma once

#include "app/settings/preferences.h"

typedef struct Scorekeeper {
    Preferences *preferences; /* optional */
    GoalRecord kept;          /* the user's: of earlier runs, and of this */
    GoalRecord run;           /* anyone's in this run, a script's included */
    /* Of the stage that is being played. */
    GoalState *goals;
    int place;      /* in the records, or -1 */
    unsigned taken; /* its goals that are in them */
    bool by_user;
} Scorekeeper;

void scorekeeper_start(Scorekeeper *keeper, Preferences *preferences);
void scorekeeper_enter(Scorekeeper *keeper, const Stage *stage, bool scripted);
/* After each step. Where a script hands over, nothing is the user's until they fire or grab. */
void scorekeeper_step(Scorekeeper *keeper, const Input *input, bool scripted);
/* Before the stage is freed: takes the score of a game that is under way. */
void scorekeeper_leave(Scorekeeper *keeper);
/* Forgets all that the user has achieved. Reset the scene after it. */
void scorekeeper_clear(Scorekeeper *keeper);
