#include "scenes/spin/sport_goals.h"

#define HIGH_LOB 4.0f                  /* m above where it set off */
#define DEEP_PILE 0.45f                /* m: a thinner one is no obstacle */
#define NEAR_FLOOR (2.5f * PIT_RADIUS) /* under it, so one of the pit's balls may be */
#define PACKING 0.55f                  /* the share of the pile that is balls */
#define CLEAR_OF_RAIL 0.1f             /* m */

enum { SPLASH_BALLS = 10, SPLASH_STEPS = 2 * STEPS_PER_SECOND, LOOK_STEPS = 12 };
enum { GOAL_PLUNGE, GOAL_LOB, GOAL_SPLASH, GOAL_SINK, GOAL_COUNT };

static const Goal goals[GOAL_COUNT] = {
    [GOAL_PLUNGE] = {"plunge", "Send a bowling ball into the pit",
                     "Hundreds of small collisions soak up its energy, so it does not bounce.",
                     TROPHY_BALL},
    [GOAL_LOB] = {"lob", "Lob a ball 4 m up, and down into the pit",
                  "That takes 9 m/s, nearly straight up. Twice the speed goes four times as high.",
                  TROPHY_RING},
    [GOAL_SPLASH] = {"splash", "Splash ten balls out with one shot",
                     "Twice the speed brings four times the energy. Speed is under Settings.",
                     TROPHY_STAR},
    [GOAL_SINK] = {"sink", "Bury a bowling ball at the bottom of the pit",
                   "At rest the pile jams like a solid. Push and wriggle, and it flows.",
                   TROPHY_CUP},
};
const GoalSet pit_goals = {"pit", goals, GOAL_COUNT};

typedef struct PitGoals {
    const Spin *spin;
    const Pit *pit;
    const BodyId *balls;
    int shot;         /* the number of the latest */
    int outside;      /* of the pit's balls, as that set off */
    int splash_steps; /* left in which to count them again */
} PitGoals;

static bool is_inside(const Pit *pit, vec3s point, float margin) {
    const vec2s half = glms_vec2_adds(pit_half_size(pit), margin);
    return fabsf(point.x - pit->centre.x) < half.x && fabsf(point.z - pit->centre.z) < half.y;
}

static int count_outside(const PitGoals *watch) {
    int outside = 0;
    for (int i = 0; i < watch->pit->ball_count; i++) {
        const vec3s at = world_position(watch->spin->stage->world, watch->balls[i]);
        outside += !is_inside(watch->pit, at, CLEAR_OF_RAIL);
    }
    return outside;
}

static float pile_depth(const PitGoals *watch) {
    const vec2s half = pit_half_size(watch->pit);
    const float ball = 2.0f / 3.0f * TAU * PIT_RADIUS * PIT_RADIUS * PIT_RADIUS;
    return (float)(watch->pit->ball_count - watch->outside) * ball /
           (PACKING * 4.0f * half.x * half.y);
}

static void watch_latest(PitGoals *watch, const BallShot *shot) {
    const Spin *spin = watch->spin;
    const BallFlight *flight = &shot->flight;
    if (watch->shot != spin->shot_count) {
        watch->shot = spin->shot_count;
        watch->outside = count_outside(watch);
        watch->splash_steps = SPLASH_STEPS;
    }
    if (!flight->landed || !is_inside(watch->pit, flight->landing, 0.0f) ||
        watch->splash_steps == 0) {
        return;
    }
    if (flight->measure.apex >= HIGH_LOB) {
        goals_meet(spin->stage, GOAL_LOB, flight->landing);
    }
    if (--watch->splash_steps % LOOK_STEPS == 0 && !goals_met(spin->stage, GOAL_SPLASH) &&
        count_outside(watch) - watch->outside >= SPLASH_BALLS) {
        goals_meet(spin->stage, GOAL_SPLASH, flight->landing);
    }
}

static void step(void *state, const Input *input, Cues *cues) {
    (void)input;
    (void)cues;
    PitGoals *watch = state;
    const Spin *spin = watch->spin;
    const World *world = spin->stage->world;
    const float rail = watch->pit->wall_height;
    for (int i = 0; i < spin->ball_count; i++) {
        const vec3s at = world_position(world, spin->balls[i]);
        if (!is_inside(watch->pit, at, 0.0f) || at.y > rail + spin->spec.radius) {
            continue;
        }
        goals_meet(spin->stage, GOAL_PLUNGE, at);
        if (at.y < spin->spec.radius + NEAR_FLOOR && pile_depth(watch) >= DEEP_PILE) {
            goals_meet(spin->stage, GOAL_SINK, V3(at.x, rail, at.z));
        }
    }
    if (spin->shot_count > 0) {
        watch_latest(watch, shots_recent(spin, 0));
    }
}

void pit_goals_attach(const Spin *spin, const Pit *pit, const BodyId *balls) {
    PitGoals *watch = ARENA_NEW(spin->stage->arena, PitGoals);
    *watch = (PitGoals){.spin = spin, .pit = pit, .balls = balls};
    stage_attach(spin->stage, &(Hooks){.step = step}, watch);
}
