/* Goals and best scores. A scene lists its goals in Scene.goals, and says when one is met. The
 * sign, the fanfare, the trophies, the results and the kept file all follow from that.
 *
 *     enum { GOAL_BOUNCE, GOAL_COUNT };
 *     static const Goal goals[GOAL_COUNT] = {
 *         [GOAL_BOUNCE] = {"bounce", "Bounce the ball over your head",
 *                          "Each bounce keeps the same share of the height.", TROPHY_BALL}};
 *     const GoalSet bounce_goals = {"bounce", goals, GOAL_COUNT};
 *     ...
 *     if (height > 2.0f) {
 *         goals_meet(stage, GOAL_BOUNCE, position);
 *     }
 */
#pragma once

#include "stage/stage.h"

enum { MAX_GOALS = 5, MAX_SCORES = 5 };

/* The figure on a trophy. Its metal goes from bronze to gold along the table. */
typedef enum Trophy {
    TROPHY_CUP,
    TROPHY_STAR,
    TROPHY_BALL,
    TROPHY_RING,
    TROPHY_SPIRAL,
    TROPHY_BOLT,
    TROPHY_FLAME,
    TROPHY_MAGNET,
    TROPHY_PIN,
    TROPHY_FLAG,
    TROPHY_SHIP,
    TROPHY_SHIELD,
    TROPHY_COUNT
} Trophy;

typedef struct Goal {
    const char *id;     /* in the kept file, so it never changes: small letters and hyphens */
    const char *words;  /* what to do, in at most 60 bytes, with no full stop */
    const char *lesson; /* the physics of it, in at most 110 bytes: a clue, and then the moral */
    Trophy trophy;
} Goal;

/* Those of one place: three to five, from an easy one to one that takes insight. */
typedef struct GoalSet {
    const char *id; /* as for a goal */
    const Goal *goals;
    int count;
    /* If given, the sign shows the best score with this after it, such as "m" or "points". */
    const char *score_unit;
    bool lowest_wins;
} GoalSet;

typedef struct Score {
    int value;
    int detail;   /* the scene's own, such as the wave that was reached */
    int64_t time; /* seconds since 1970, which the loop fills in; zero in a script */
} Score;

typedef struct ScoreTable {
    Score best[MAX_SCORES]; /* the best first */
    int count;
    int newest; /* the rank, from 1, that the latest offer took; or zero */
} ScoreTable;

/* In `create`. The trophies' case, 1.1 m wide, 0.3 m high and 0.16 m deep, stands on top of the
 * sign unless this is called. `pose` is the middle of its base; it is seen from the +z side. */
void goals_place_shelf(Stage *stage, Pose pose);

/* In `create`, for a variant that lacks what some goals need. The sign offers only those whose
 * bits are in `offered`, and after them says `way_back`: how to reach the rest, in a sentence. */
void goals_offer_only(Stage *stage, unsigned offered, const char *way_back);

/* In a step. Only the first call for each goal does anything. */
void goals_meet(const Stage *stage, int index, vec3s where);
/* Whether it has been met since the stage was built. */
bool goals_met(const Stage *stage, int index);

/* In a step: the score of a game that has ended. */
void goals_offer_score(const Stage *stage, Score score);
/* That of a game under way, which is offered if the scene is left or reset before it ends. */
void goals_hold_score(const Stage *stage, Score score);
/* For `draw` only: it has earlier runs' scores, which must never change the state or a result. */
const ScoreTable *goals_scores(const Stage *stage);
