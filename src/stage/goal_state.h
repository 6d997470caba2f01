/* How a stage's goals stand, for the loop that keeps them and for what shows them. */
#pragma once

#include "stage/goals.h"

/* What has been achieved in one place. */
typedef struct Achieved {
    unsigned goals; /* a bit for each of its set */
    ScoreTable scores;
} Achieved;

/* The first time that a goal was met. */
typedef struct GoalWin {
    bool here;    /* it was on this stage */
    int64_t step; /* of its fanfare, which waits for any that is under way */
    vec3s where, eye;
} GoalWin;

typedef struct GoalState {
    const GoalSet *set;   /* never NULL, but it may be empty */
    Pose shelf;           /* its orientation is zero until it is placed */
    unsigned withheld;    /* cannot be met on this stage */
    const char *way_back; /* to those */
    unsigned met;         /* since the stage was built */
    unsigned earlier;     /* in this run, before that */
    /* What is shown: all of `met`, and whatever the loop recalls. The state never depends on it. */
    Achieved shown;
    GoalWin wins[MAX_GOALS];
    Score offer, held;
    bool offered, holding; /* the loop takes the offer after each step */
} GoalState;

/* `set` may be NULL. */
GoalState *goal_state_create(Arena *arena, const GoalSet *set);
void goal_state_report(const GoalState *goals, Results *results);
/* Seconds since its fanfare, which may be yet to come; infinite if it was won elsewhere. */
float goal_win_age(const GoalWin *win, const Stage *stage, float blend);
/* The first goal that is neither shown as met nor withheld; or the set's count. */
int goal_state_next(const GoalState *goals);
/* How many bits of `goals` are set. */
int goals_count(unsigned goals);
/* Returns the rank that it takes, from 1; or zero if it is not among the best. */
int score_table_add(ScoreTable *table, Score score, bool lowest_wins);
