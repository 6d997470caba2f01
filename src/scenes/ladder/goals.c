#include "scenes/ladder/goals.h"

#include "scenes/ladder/ladder.h"

#define BOOSTED 0.5f   /* of Ladder.power */
#define COLOURING 0.3f /* of a salt's vapour */
#define HIGH_UP 0.6f   /* of the rods' length */

enum { GOAL_BOOST, GOAL_FIRE, GOAL_SHORT, GOAL_SALTS, GOAL_TIPS, GOAL_COUNT };

static const Goal goals[GOAL_COUNT] = {
    [GOAL_BOOST] = {"boost", "Keep the power up until the arc breaks",
                    "More current makes a hotter arc, which stretches farther.", TROPHY_BOLT},
    [GOAL_FIRE] = {"fire", "Set paper or a splint alight",
                   "The arc climbs because its gas is hot: hot enough to light a fire.",
                   TROPHY_FLAME},
    [GOAL_SHORT] = {"short", "Put the arc out with the brass rod",
                    "Metal across both rods takes the current, and leaves no voltage.",
                    TROPHY_RING},
    [GOAL_SALTS] = {"salts", "Colour the arc with each of the three salts",
                    "The atoms of each element give off their own colours when they are hot.",
                    TROPHY_STAR},
    [GOAL_TIPS] = {"tips", "Make the arc start at the top of the rods",
                   "It starts where the gap is narrowest. The red handles bend the rods.",
                   TROPHY_CUP},
};
const GoalSet ladder_goals = {"ladder", goals, GOAL_COUNT};

void ladder_goals_step(Ladder *ladder, ColumnEvent event) {
    const Stage *stage = ladder->stage;
    const Column *column = &ladder->column;
    const vec3s middle = column->points[COLUMN_POINTS / 2];
    if (ladder->short_left > 0.0f) {
        goals_meet(stage, GOAL_SHORT, middle);
    } else if (event == COLUMN_BROKE && ladder->power > BOOSTED) {
        goals_meet(stage, GOAL_BOOST, middle);
    }
    for (const Strip *strip = ladder->strips; strip < ladder->strips + STRIPS; strip++) {
        if (strip->tinder.flame > 0.0f) {
            goals_meet(stage, GOAL_FIRE, strip->pose.position);
        }
    }
    int colours = 0;
    for (Salt *salt = ladder->salts; salt < ladder->salts + SALT_COUNT; salt++) {
        salt->shown |= column->lit && salt->vapour > COLOURING;
        colours += salt->shown;
    }
    if (colours == SALT_COUNT) {
        goals_meet(stage, GOAL_SALTS, middle);
    }
    if (event == COLUMN_STRUCK && column->feet[ROD_LEFT] > HIGH_UP) {
        goals_meet(stage, GOAL_TIPS, middle);
    }
}
