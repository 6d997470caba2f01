#include "scenes/lightning/goals.h"

#include "scenes/lightning/lightning.h"

/* All in seconds. */
#define WANTED_DELAY 5.0f
#define DELAY_SLACK 0.3f
#define LEAST_TIMED 1.5f
#define REACTION 0.6f /* that a press may be off its flash, or its thunder */

enum { GOAL_TREE, GOAL_HUT, GOAL_ROD, GOAL_FIVE, GOAL_TIMED, GOAL_COUNT };

static const Goal goals[GOAL_COUNT] = {
    [GOAL_TREE] = {"tree", "Split the lone tree on your right",
                   "The current boils its sap, and the steam bursts the trunk.", TROPHY_FLAME},
    [GOAL_HUT] = {"hut", "Strike the hut behind you",
                  "Its conductor leads the current to the ground, so it does not burn.",
                  TROPHY_SHIELD},
    [GOAL_ROD] = {"rod", "Aim at the grass, and have the rod take the bolt",
                  "A tall conductor guards the ground for a few metres around it.", TROPHY_BOLT},
    [GOAL_FIVE] = {"five-seconds", "Call a bolt whose thunder takes five seconds",
                   "Sound needs three seconds for each kilometre. Try beyond the lake.",
                   TROPHY_SPIRAL},
    [GOAL_TIMED] = {"timed", "Time a far flash with the stopwatch on the wall",
                    "Light comes at once and sound at 343 m/s, so the wait gives the distance.",
                    TROPHY_CUP},
};
const GoalSet lightning_goals = {"lightning", goals, GOAL_COUNT};

static void judge_landing(const Lightning *lightning, const Flash *flash, const Call *call) {
    if (flash->struck == SPIRE_TREE) {
        goals_meet(lightning->stage, GOAL_TREE, plants_trunk(lightning->trees, 0, 0.5f));
    } else if (flash->struck == SPIRE_HUT) {
        goals_meet(lightning->stage, GOAL_HUT, flash->foot);
    } else if (flash->struck == SPIRE_ROD && call->diverted) {
        goals_meet(lightning->stage, GOAL_ROD, flash->foot);
    }
}

/* Whether a hand has just stopped the watch at this flash's thunder, having started it at its
 * light. */
static bool is_timed(const Lightning *lightning, const Flash *flash, float delay) {
    const float late = (float)flash->steps * STEP_SECONDS - delay;
    const float error = (float)lab_just_timed(lightning->stage->lab) - delay;
    return delay >= LEAST_TIMED && fabsf(late) < REACTION && fabsf(late - error) < REACTION;
}

void lightning_goals_step(const Lightning *lightning) {
    const Stage *stage = lightning->stage;
    for (int i = 0; i < KEPT_FLASHES; i++) {
        const Flash *flash = &lightning->flashes[i];
        const Call *call = &lightning->answered[i];
        if (flash->phase != FLASH_LANDED) {
            continue;
        }
        const float delay = flash->distance / SPEED_OF_SOUND;
        if (call->aimed && flash->steps == 0) {
            judge_landing(lightning, flash, call);
        }
        if (call->aimed && flash->steps == (int)(delay * STEPS_PER_SECOND) &&
            fabsf(delay - WANTED_DELAY) < DELAY_SLACK) {
            goals_meet(stage, GOAL_FIVE, flash->foot);
        }
        if (is_timed(lightning, flash, delay)) {
            goals_meet(stage, GOAL_TIMED, lab_stopwatch_position(stage->lab));
        }
    }
}
