/* The dipole model: magnetised, steel and wooden balls, and an electromagnet in each hand. */
#include "scenes/magnets/balls/balls.h"

#define PAIR_HEIGHT 0.25f
#define PROBE_REACH 2.5f /* m */
/* The meter's scale is logarithmic, over four decades up to a tesla. */
#define METER_DECADES 4.0f

/* The meter reads at the probe's tip. While that lies in its place, it reads just off the surface
 * that a hand points at, the right hand for choice. */
static void measure(Balls *balls, const Input *input) {
    const Hand *hand = &input->hands[input->hands[HAND_RIGHT].present ? HAND_RIGHT : HAND_LEFT];
    if (!lab_probe_tip(balls->stage->lab, &balls->probe) && hand->present) {
        const Ray ray = ray_of(hand->aim);
        const Hit hit = world_cast(balls->stage->world, &(Cast){.from = ray.origin,
                                                                .to = ray_point(ray, PROBE_REACH),
                                                                .ignores = GROUPS_UNSEEN});
        balls->probe = ray_point(ray, hit.fraction * PROBE_REACH);
    }
    balls->probe_field = dipoles_field_at(&balls->set->dipoles, balls->probe, NULL);
    const float decades = log10f(fmaxf(glms_vec3_norm(balls->probe_field), 1e-9f));
    meter_follow(&balls->meter, 1.0f + decades / METER_DECADES);
}

/* Targets stand still while a hand's aim moves the balls, or a script that aims at one would chase
 * it across the hall. */
static void pin_targets(Stage *stage, bool pinned) {
    for (StageTarget *target = stage->targets; target < stage->targets + TARGET_COUNT; target++) {
        if (target->body != 0 && target->pinned != pinned) {
            target->point = pinned ? world_position(stage->world, target->body) : VEC3_ZERO;
            target->pinned = pinned;
        }
    }
}

static void add_loads(void *user, const Substep *substep) {
    Balls *balls = user;
    magnet_set_hook(balls->set, substep);
    eddy_add_loads(&balls->pipes.copper, balls->set, substep);
}

static void prepare(void *state, const Input *input, Cues *cues) {
    Balls *balls = state;
    balls_use_hands(balls, input, cues);
    pin_targets(balls->stage, balls->coils[HAND_LEFT].wanted || balls->coils[HAND_RIGHT].wanted);
    gauge_prepare(balls);
    eddy_before_step(&balls->pipes.copper, balls->set, balls->stage->world);
    magnet_set_before_step(balls->set, balls->stage->world, STEP_SECONDS);
}

static void step(void *state, const Input *input, Cues *cues) {
    Balls *balls = state;
    magnet_set_after_step(balls->set, balls->stage->world);
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        balls_feel(balls, hand, &input->grabs[hand], cues);
    }
    pipes_step(balls);
    compass_step(&balls->compass, balls->stage->world, &balls->set->dipoles);
    cards_step(balls, cues);
    balls_judge(balls, gauss_step(balls, cues));
    measure(balls, input);
}

static void report(const void *state, Results *results) {
    const Balls *balls = state;
    double kinetic = 0.0;
    for (int i = 0; i < balls->count; i++) {
        kinetic += (double)world_kinetic_energy(balls->stage->world, balls->bodies[i]);
    }
    results_add(results, "largest_cluster", magnet_set_largest_cluster(balls->set));
    results_add(results, "most_lifted", balls->most_lifted);
    results_add(results, "field_t", (double)glms_vec3_norm(balls->probe_field));
    results_add(results, "magnetic_energy_j", (double)magnet_set_energy(balls->set));
    results_add(results, "kinetic_energy_j", kinetic);
    results_add(results, "substeps", balls->set->substeps);
    results_add(results, "pipe_speed_m_s", (double)balls->pipes.drops[PIPE_COPPER].speed);
    results_add(results, "force_n",
                (double)(balls->gauge.carriage != 0 ? gauge_force(balls) : balls->pair_force));
    results_add(results, "cannon_in_m_s", (double)balls->cannon.speed_in);
    results_add(results, "cannon_out_m_s", (double)balls->cannon.speed_out);
    results_add(results, "cards_built", cards_count_built(&balls->cards));
}

static void digest(const void *state, Digest *sum) {
    const Balls *balls = state;
    magnet_set_digest(balls->set, sum);
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        coil_digest(&balls->coils[hand], sum);
        tow_digest(&balls->tows[hand], sum);
        digest_int(sum, balls->docked[hand]);
    }
    const int counts[] = {balls->most_lifted,
                          balls->played,
                          balls->hidden_steps,
                          balls->cannon.armed,
                          balls->cannon.shot,
                          balls->cards.ring_opened,
                          cards_count_built(&balls->cards)};
    digest_ints(sum, counts, COUNT(counts));
    digest_floats(sum, balls->compass.needle.raw, 3);
    digest_float(sum, balls->compass.swing);
}

static const char *check(const void *state) {
    const Balls *balls = state;
    const int layout = setting_int(&balls->stage->settings, MAGNETS_LAYOUT);
    if (layout == LAYOUT_PIPE || layout == LAYOUT_GAUGE) {
        return NULL; /* the tour is of the table */
    }
    if (magnet_set_largest_cluster(balls->set) < 2) {
        return "no two magnets hold together";
    }
    return layout == LAYOUT_TABLE &&
                   setting_int(&balls->stage->settings, MAGNETS_COUNT) > LIFTED_CHAIN &&
                   balls->most_lifted < LIFTED_CHAIN
               ? "no chain of magnets was lifted"
               : NULL;
}

static void arrange(Balls *balls, int layout) {
    const SettingGroup *settings = &balls->stage->settings;
    const float distance = fmaxf(setting_float(settings, MAGNETS_DISTANCE), 2.0f * balls->radius);
    Arrangement *out = &balls->arrangement;
    Random random = random_seeded(balls->stage->seed);
    switch (layout) {
    case LAYOUT_PAIR:
        arrange_pair(out, BALL_MAGNET, ON_TABLE(-0.5f * distance, PAIR_HEIGHT, 0.0f), distance);
        break;
    case LAYOUT_GAUGE:
        arrange_pair(out, BALL_ANCHOR, gauge_origin(distance), distance);
        break;
    case LAYOUT_PIPE:
        pipes_plan(&balls->pipes, balls->radius, true);
        arrange_one(out, pipes_top(&balls->pipes, PIPE_COPPER));
        break;
    default:
        pipes_plan(&balls->pipes, balls->radius, false);
        arrange_table(out, setting_int(settings, MAGNETS_COUNT), balls->radius, &random);
        arrange_cannon(out, balls->radius);
    }
}

static void build_apparatus(Balls *balls, int layout) {
    Stage *stage = balls->stage;
    balls->pair_force = balls->cannon.speed_in = balls->cannon.speed_out = NAN;
    balls->pipes.drops[PIPE_COPPER].speed = NAN;
    switch (layout) {
    case LAYOUT_PAIR:
        balls->pair_force = gauge_force(balls);
        stage->layout.hint = "{grab} one magnet to part the pair, and watch the graph.";
        break;
    case LAYOUT_GAUGE:
        gauge_build(balls);
        stage->layout.hint =
            "{grab} the carriage to slide it. Halve the distance, and read the pull.";
        break;
    case LAYOUT_PIPE:
        pipes_build(balls);
        stage->layout.sign.position.x -= 0.45f; /* out from behind them */
        stage->layout.hint = "{grab} the magnet, and let it go over each pipe in turn.";
        break;
    default:
        pipes_build(balls);
        compass_build(&balls->compass, stage);
        gauss_build(balls);
        cards_build(&balls->cards, stage);
    }
}

void balls_create(Stage *stage) {
    Balls *balls = ARENA_NEW(stage->arena, Balls);
    const SettingGroup *settings = &stage->settings;
    balls->stage = stage;
    balls->radius = setting_float(settings, MAGNETS_RADIUS);
    balls->set = magnet_set_create(stage->arena, false);
    balls->meter = (Meter){.title = "FIELD", .marks = {"0.1 mT", "1 mT", "10 mT", "0.1 T", "1 T"}};

    const int layout = setting_int(settings, MAGNETS_LAYOUT);
    arrange(balls, layout);
    balls->count = balls->arrangement.count;
    stage_remake_world(
        stage, (WorldDef){.max_bodies = balls->count, .force_hook = add_loads, .user = balls});
    stage->knocks[SUBSTANCE_MAGNET] = &magnet_click;
    stage->loud_speed = 2.5f;
    balls_furnish(balls);
    magnet_set_after_step(balls->set, stage->world);
    build_apparatus(balls, layout);
    balls_offer_goals(stage, layout);
    balls->probe = ON_TABLE(0.0f, balls->radius, 0.0f);
    balls->probe_field = dipoles_field_at(&balls->set->dipoles, balls->probe, NULL);
    stage_attach(stage,
                 &(Hooks){.prepare = prepare,
                          .step = step,
                          .draw = balls_draw,
                          .overlay = balls_overlay,
                          .report = report,
                          .digest = digest,
                          .check = check},
                 balls);
    balls_add_lab(balls);
}
