#include "scenes/spin/soccer/soccer.h"
#include "scenes/spin/sport_goals.h"

#define FREE_KICK 15.0f  /* m from the goal line, at least */
#define WIDE_BEND 2.0f   /* m */
#define ROLLING_IN 0.05f /* m/s: a slower ball was carried in */
#define TOPSPIN (80.0f * RPM)

enum { GOAL_SCORE, GOAL_CURL, GOAL_LEFT_BEND, GOAL_DIP, GOAL_COUNT };

static const Goal goals[GOAL_COUNT] = {
    [GOAL_SCORE] = {"score", "Score a goal",
                    "A spinning ball drags the air round with it, and is pushed aside.",
                    TROPHY_BALL},
    [GOAL_CURL] = {"curl", "Curl in a kick of your own, by 2 m or more",
                   "It curls the way that its front is turning. The keeper expects no curl.",
                   TROPHY_SPIRAL},
    [GOAL_LEFT_BEND] = {"left", "Score with a kick that bends 2 m to the left",
                        "Reverse the spin and the force reverses. Aim outside the far post.",
                        TROPHY_STAR},
    [GOAL_DIP] = {"dip", "Score with topspin, and no bounce",
                  "Topspin pushes the ball down. Strike it high, or set a negative backspin.",
                  TROPHY_CUP},
};
const GoalSet soccer_goals = {"soccer", goals, GOAL_COUNT, .score_unit = "cm of curl"};

void soccer_goals_judge(const Spin *spin, BodyId ball) {
    const Stage *stage = spin->stage;
    const BallShot *shot = shots_of_ball(spin, ball);
    if (shot == NULL || world_velocity(stage->world, ball).z > -ROLLING_IN) {
        return;
    }
    const vec3s at = world_position(stage->world, ball);
    const BallFlight *flight = &shot->flight;
    goals_meet(stage, GOAL_SCORE, at);
    if (flight->start.z < GOAL_LINE + FREE_KICK) {
        return;
    }
    /* Only what the air did counts, and not a deflection. */
    const vec3s right = glms_vec3_cross(flight->heading, VEC3_UP);
    const float bend = flight->landed ? flight->measure.side
                                      : glms_vec3_dot(glms_vec3_sub(at, flight->start), right);
    if (!shot->practice && fabsf(bend) >= WIDE_BEND) {
        goals_meet(stage, GOAL_CURL, at);
        goals_offer_score(stage, (Score){.value = (int)lroundf(100.0f * fabsf(bend))});
    }
    if (bend <= -WIDE_BEND) {
        goals_meet(stage, GOAL_LEFT_BEND, at);
    }
    if (!flight->landed && glms_vec3_dot(world_spin(stage->world, ball), right) <= -TOPSPIN) {
        goals_meet(stage, GOAL_DIP, at);
    }
}
