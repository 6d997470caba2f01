/* Spinning balls on a sports ground. This file is what all five sports share; each has a folder. */
#include "scenes/spin/spin.h"
#include "scenes/shared/trophies.h"
#include "scenes/spin/sport_goals.h"

static const char *const targets[] = {"mark", "ball", "tee",       "shot",
                                      "cue",  "club", LAB_TARGETS, NULL};

static void move_targets(const Spin *spin) {
    const BallShot *shot = shots_recent(spin, 0);
    const vec3s tee = shots_tee_position(spin), stand = spin->site.stand;
    StageTarget *all = spin->stage->targets;
    all[TARGET_TEE].point = tee;
    all[TARGET_SHOT].point = shot != NULL ? shot->flight.position : tee;
    all[TARGET_BALL].point = stand.y > 0.0f ? balls_resting_on(spin, stand) : tee;
    all[TARGET_BALL].pinned = true; /* and not the pit's first ball, whose kind has that name */
}

static void *create(Stage *stage) {
    Spin *spin = ARENA_NEW(stage->arena, Spin);
    spin->stage = stage;
    spin->sport = spin_sport(stage->settings.values);
    spin->spec = projectile_spec(spin);
    spin->sport->create(spin);
    trophies_hang_under_sign(stage); /* the signpost is over it */
    spin_add_lab(spin);
    if (spin->sport->furnish != NULL) {
        spin->sport->furnish(stage);
    }
    fete_build(&spin->grounds, stage);
    /* Last, so that trails are drawn over the net. */
    stage_attach(stage, &(Hooks){.draw = spin_draw}, spin);
    move_targets(spin);
    side_view_step(spin);
    return spin;
}

static void step(void *state, const Input *input, Cues *cues) {
    (void)cues;
    Spin *spin = state;
    shots_step(spin, input);
    side_view_step(spin);
    move_targets(spin);
}

static void report(const void *state, Results *results) {
    const Spin *spin = state;
    const BallShot *shot = shots_recent(spin, 0);
    const Measure ball = shot != NULL ? shot->flight.measure : UNMEASURED;
    const Measure ghost = shot != NULL ? shot->ghost.measure : UNMEASURED;
    results_add(results, "carry_m", (double)ball.carry);
    results_add(results, "apex_m", (double)ball.apex);
    results_add(results, "side_m", (double)ball.side);
    results_add(results, "landing_deg", (double)glm_deg(ball.landing));
    results_add(results, "turn_deg", (double)glm_deg(ball.turn));
    results_add(results, "flight_s", (double)ball.seconds);
    results_add(results, "launch_speed_m_s", (double)(shot != NULL ? shot->speed : NAN));
    results_add(results, "launch_spin_rpm", (double)(shot != NULL ? shot->spin / RPM : NAN));
    results_add(results, "ghost_carry_m", (double)ghost.carry);
    results_add(results, "ghost_apex_m", (double)ghost.apex);
    results_add(results, "ghost_side_m", (double)ghost.side);
    results_add(results, "shots", spin->shot_count);
    results_add(results, "throws", spin->throw_count);
    results_add(results, "swings", spin->swing_count);
    results_add(results, "implement_speed_m_s",
                (double)(spin->swing_count > 0 ? spin->implement_speed : NAN));
}

static const char *check(const void *state) {
    const Spin *spin = state;
    const int by_hand = spin->throw_count + spin->swing_count + spin->stroke_count;
    return by_hand == 0                  ? "no ball was thrown or struck by hand"
           : spin->shot_count == by_hand ? "no ball was launched"
                                         : NULL;
}

const Scene spin_scene = {
    .name = "spin",
    .title = "Spin",
    .hint = "{fire} to shoot.",
    .settings = spin_settings,
    .setting_count = SPIN_SETTING_COUNT,
    .sounds = sport_sounds,
    .targets = targets,
    .goals = (const GoalSet *const[]){&soccer_goals, &golf_goals, &pool_goals, &bowling_goals,
                                      &pit_goals},
    .create = create,
    .place_setting = &spin_settings[SPIN_STATION],
    .place_titles = (const char *const[]){"Soccer", "Golf", "Pool", "Bowling", "Ball pit"},
    .hooks = {.prepare = shots_prepare,
              .step = step,
              .overlay = spin_overlay,
              .report = report,
              .digest = shots_digest,
              .placed = setups_placed,
              .lose = setups_lose,
              .make = setups_make,
              .check = check},
};
