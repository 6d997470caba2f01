#include "scenes/spin/bowling/bowling.h"
#include "scenes/spin/sport_goals.h"

#define WIDE_HOOK 0.3f   /* m */
#define STEEP_ENTRY 4.0f /* degrees from the lane's line */

enum { GOAL_PINS, GOAL_HOOK, GOAL_SPARE, GOAL_STRIKE, GOAL_POCKET, GOAL_COUNT };

static const Goal goals[GOAL_COUNT] = {
    [GOAL_PINS] = {"pins", "Fell a pin with a ball of your own",
                   "The ball weighs over four times as much as a pin, so it drives on.",
                   TROPHY_PIN},
    [GOAL_HOOK] = {"hook", "Hook a ball 30 cm into the pins",
                   "Spun sideways, it skids on the oil, and turns where the lane is dry.",
                   TROPHY_SPIRAL},
    [GOAL_SPARE] = {"spare", "Pick up a spare",
                    "Clip a pin on its left, and it flies to the right.", TROPHY_BALL},
    [GOAL_STRIKE] = {"strike", "Bowl a strike",
                     "Hit just beside the head pin. The pins themselves fell the rest.",
                     TROPHY_STAR},
    [GOAL_POCKET] = {"pocket", "Bowl a strike with a ball that hooks in at 4°",
                     "The pins push the ball aside. Coming in at an angle makes up for that.",
                     TROPHY_CUP},
};
const GoalSet bowling_goals = {"bowling", goals, GOAL_COUNT, .score_unit = "points"};

void bowling_goals_judge(const Bowling *bowling, char mark) {
    const Stage *stage = bowling->spin->stage;
    const Delivery *delivery = &bowling->arrived;
    const vec3s deck = V3(0.0f, LANE_Y + PIN_CENTRE, HEAD_PIN);
    if (!delivery->scored) {
        return;
    }
    if (bowling_is_over(bowling)) {
        int best = 0;
        for (int i = 0; i < bowling->players; i++) {
            best = int_max(best, score_read(&bowling->cards[i]).score);
        }
        goals_offer_score(stage, (Score){.value = best});
    }
    if (delivery->foul || bowling->down == 0) {
        return;
    }
    goals_meet(stage, GOAL_PINS, deck);
    const BallFlight *flight = &bowling->spin->shots[delivery->shot].flight;
    const bool direct = flight->landed && flight->landing.z < HEAD_PIN + 0.5f;
    const bool hooked = direct && fabsf(flight->measure.side) >= WIDE_HOOK;
    if (hooked) {
        goals_meet(stage, GOAL_HOOK, deck);
    }
    if (mark == '/' || mark == 'X') {
        goals_meet(stage, mark == 'X' ? GOAL_STRIKE : GOAL_SPARE, deck);
    }
    const float entry = glm_deg(flight->measure.turn - vec3_yaw(flight->heading));
    if (mark == 'X' && hooked && fabsf(entry) >= STEEP_ENTRY) {
        goals_meet(stage, GOAL_POCKET, deck);
    }
}
