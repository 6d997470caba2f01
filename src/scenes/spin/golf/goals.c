#include "scenes/spin/golf/golf.h"
#include "scenes/spin/sport_goals.h"

/* All in metres. */
#define LONG_DRIVE 200.0f
#define WIDE_BEND 20.0f
#define NEAR_PIN 5.0f
#define LEAST_PITCH 15.0f /* of carry */
#define LEAST_PUTT 0.5f
#define CAME_BACK 0.3f

enum { GOAL_DRIVE, GOAL_PUTT, GOAL_BEND, GOAL_NEAR, GOAL_BACK, GOAL_COUNT };

static const Goal goals[GOAL_COUNT] = {
    [GOAL_DRIVE] = {"drive", "Carry a ball 200 m",
                    "Backspin lifts it. Its ghost, which has none, falls far short.", TROPHY_BALL},
    [GOAL_PUTT] = {"putt", "Hole a putt",
                   "Gravity turns a slow ball down the slope, so aim above the hole.", TROPHY_FLAG},
    [GOAL_BEND] = {"bend", "Slice or hook a shot of your own by 20 m",
                   "An open or closed face tilts the spin, and the lift tilts with it.",
                   TROPHY_SPIRAL},
    [GOAL_NEAR] = {"near", "Play a ball to within 5 m of a far pin",
                   "The wedge turns speed into height and spin, so the ball stops soon.",
                   TROPHY_STAR},
    [GOAL_BACK] = {"back", "Land a ball on a green, and make it spin back",
                   "It comes back if its spin outlasts its speed. Come down steeply.", TROPHY_CUP},
};
const GoalSet golf_goals = {"golf", goals, GOAL_COUNT, .score_unit = "m"};

typedef struct GolfGoals {
    const Golf *golf;
    int judged[MAX_SHOTS]; /* the number, from 1, of the shot in each place that has landed */
} GolfGoals;

static void judge_landing(const Stage *stage, const BallShot *shot) {
    const Measure *measure = &shot->flight.measure;
    if (measure->carry >= LONG_DRIVE) {
        goals_meet(stage, GOAL_DRIVE, shot->flight.landing);
    }
    if (!shot->practice && fabsf(measure->side) >= WIDE_BEND) {
        goals_meet(stage, GOAL_BEND, shot->flight.landing);
    }
    if (!shot->practice && measure->carry >= LEAST_PITCH) {
        goals_offer_score(stage, (Score){.value = (int)lroundf(measure->carry)});
    }
}

/* It is behind the place where it came down, and both are on a green. */
static bool has_spun_back(const Golf *golf, const BallShot *shot) {
    const World *world = golf->spin->stage->world;
    const BallFlight *flight = &shot->flight;
    return flight->landed && flight->measure.carry >= LEAST_PITCH && world_has(world, shot->ball) &&
           !world_is_held(world, shot->ball) && greens_hold(golf, flight->landing) &&
           greens_hold(golf, golf->ball) &&
           glms_vec3_dot(glms_vec3_sub(golf->ball, flight->landing), flight->heading) < -CAME_BACK;
}

static void step(void *state, const Input *input, Cues *cues) {
    (void)input;
    (void)cues;
    GolfGoals *watch = state;
    const Golf *golf = watch->golf;
    const Spin *spin = golf->spin;
    const BallShot *shot = NULL;
    for (int age = 0; (shot = shots_recent(spin, age)) != NULL; age++) {
        int *judged = &watch->judged[shot - spin->shots];
        if (shot->flight.landed && shot->flight.course == COURSE_AIR &&
            *judged != spin->shot_count - age) {
            *judged = spin->shot_count - age;
            judge_landing(spin->stage, shot);
        }
    }
    shot = shots_recent(spin, 0);
    if (shot == NULL) {
        return;
    }
    if (golf->sunk && shot->flight.course == COURSE_TABLE &&
        glms_vec3_distance(shot->flight.start, golf->ball) >= LEAST_PUTT) {
        goals_meet(spin->stage, GOAL_PUTT, golf->ball);
    }
    if (golf->nearest <= NEAR_PIN) {
        goals_meet(spin->stage, GOAL_NEAR, golf->ball);
    }
    if (has_spun_back(golf, shot)) {
        goals_meet(spin->stage, GOAL_BACK, golf->ball);
    }
}

void golf_goals_attach(const Golf *golf) {
    GolfGoals *watch = ARENA_NEW(golf->spin->stage->arena, GolfGoals);
    watch->golf = golf;
    stage_attach(golf->spin->stage, &(Hooks){.step = step}, watch);
}
