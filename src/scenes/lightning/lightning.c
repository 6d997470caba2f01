/* A storm, seen from a hilltop. Fire calls a flash down; its leader grows for a few dozen steps,
 * lands, and is heard when its thunder has crossed the valley. */
#include "scenes/lightning/lightning.h"
#include "scenes/lightning/goals.h"

enum { SETTING_AUTO, SETTING_INTERVAL };
enum {
    TARGET_MAST,
    TARGET_LAKE,
    TARGET_STEEPLE,
    TARGET_RIDGE,
    TARGET_ROD,
    TARGET_SKY,
    TARGET_TREE,
    TARGET_HUT
};

/* From the start of one flash to that of the next. Every leader has landed by then, so a flash
 * lands within a second of its trigger, and no more than three land in any second. */
enum { REST_STEPS = STEPS_PER_SECOND / 2, OPENING_NODES = 700 };
_Static_assert(GROWTHS_PER_STEP *REST_STEPS >= LEADER_MAX_GROWTHS, "one leader at a time");

#define SOURCE_HEIGHT (CLOUD_BASE + 30.0f)
#define SOURCE_SCATTER 170.0f /* m to either side of the aim */
#define BARE_SHARE 0.3f       /* of flashes */
#define MOST_SPENT 0.72f      /* of the usual charge, in the barest */
#define FELT_WITHIN 500.0f    /* m; thunder from farther off shakes the hands less */
#define CRACK_WITHIN 250.0f

static const vec3s MID_LAKE = {{-90.0f, 0.0f, -1200.0f}};

static const Setting settings[] = {
    [SETTING_AUTO] = {"lightning.auto", "Strikes by itself",
                      "The storm also strikes without being called", .choices = setting_off_on,
                      .initial = 1},
    [SETTING_INTERVAL] = {"lightning.interval", "Time between",
                          "The mean time between strikes that are not called", "s", .initial = 5,
                          .min = 1, .max = 60, .menu_max = 20},
};

static const Sound rain = {.seconds = 3.0f,
                           .loops = true,
                           .layers = {{WAVE_NOISE, 0.2f, 4200.0f, .resonance = 0.5f},
                                      {WAVE_CRACKLE, 0.16f, 260.0f, .brightness = 5000.0f},
                                      {WAVE_NOISE, 0.12f, 900.0f}}};
static const Sound wind = {.seconds = 3.0f,
                           .loops = true,
                           .layers = {{WAVE_NOISE, 0.5f, 160.0f, .resonance = 1.2f},
                                      {WAVE_NOISE, 0.1f, 520.0f, .resonance = 7.0f}}};
/* Corona at the hand, as it calls. */
static const Sound sizzle = {
    .seconds = 0.45f,
    .layers = {{WAVE_CRACKLE, 0.4f, 150.0f, 900.0f, .attack = 0.1f, .decay = 0.15f},
               {WAVE_NOISE, 0.1f, 3000.0f, 7000.0f, 3.0f, .attack = 0.15f, .decay = 0.1f}}};
/* The tearing top of a close strike, which the air takes out of a far one. */
static const Sound crack = {.seconds = 0.9f,
                            .reach = 40.0f,
                            .layers = {{WAVE_NOISE, 0.6f, 3000.0f, 700.0f, .decay = 0.09f},
                                       {WAVE_CRACKLE, 0.5f, 1500.0f, 200.0f, .decay = 0.22f}}};
static const Sound *const sounds[] = {
    &rain, &wind, &sizzle, &crack, &damage_blaze, &damage_split, &damage_hiss, &lab_click, NULL};

/* ---- Calling a flash ---- */

/* Somewhere in the valley ahead. */
static Call wild_call(Random *random) {
    const float angle = random_range(random, -0.65f, 0.65f);
    const float distance = random_range(random, 900.0f, 2300.0f);
    return (Call){.place = land_around(angle, distance), .spire = -1};
}

static void start_flash(Lightning *lightning, Call call) {
    const vec3s aim = call.place;
    const vec3s reach = V3(SOURCE_SCATTER, 0.0f, SOURCE_SCATTER);
    const vec3s scatter = random_in_box(&lightning->random, glms_vec3_negate(reach), reach);
    /* The first is always a full one. */
    const float luck = noise_hash((uint32_t)lightning->stage->seed, lightning->started);
    const float bareness = lightning->started > 0
                               ? 1.0f - glm_smoothstep(0.5f * BARE_SHARE, 1.5f * BARE_SHARE, luck)
                               : 0.0f;
    const LeaderDef def = {.source = V3(aim.x + scatter.x, SOURCE_HEIGHT, aim.z + scatter.z),
                           .aim = aim,
                           .ground = land_height,
                           .spires = lightning->spires,
                           .spire_count = SPIRE_HUT,
                           .bound = call.bound,
                           .spent = MOST_SPENT * bareness};
    lightning->answered[lightning->started % KEPT_FLASHES] = call;
    Flash *flash = &lightning->flashes[lightning->started++ % KEPT_FLASHES];
    flash_start(flash, &lightning->leader, &def, random_bits(&lightning->random));
    flash->struck = call.spire;
    lightning->rest_steps = REST_STEPS;
    lightning->calm = random_range(&lightning->random, 0.6f, 1.4f);
}

static void call_flashes(Lightning *lightning, const Input *input, Cues *cues) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        if (input->fired[hand]) {
            lightning->called = true;
            lightning->call =
                aim_call(lightning, ray_of(input->hands[hand].aim), input->head.position);
            cue_at(cues, &sizzle, input->hands[hand].pose.position, 0.5f, 1.0f);
            cue_haptic(cues, hand, 0.25f, 0.2f);
        }
    }
    const SettingGroup *own = &lightning->stage->settings;
    if (setting_int(own, SETTING_AUTO)) {
        lightning->calm -= STEP_SECONDS / setting_float(own, SETTING_INTERVAL);
    }
    lightning->rest_steps = int_max(lightning->rest_steps - 1, 0);
    if (lightning->rest_steps == 0 && (lightning->called || lightning->calm < 0.0f)) {
        start_flash(lightning, lightning->called ? lightning->call : wild_call(&lightning->random));
        lightning->called = false;
    }
    const Flash *latest = lightning_flash(lightning, lightning->started);
    if (latest != NULL && latest->phase == FLASH_GROWING && latest->struck == SPIRE_ROD) {
        lightning->leader.def.aim = lightning->spires[SPIRE_ROD].tip; /* it may be on the move */
    }
}

/* ---- The step ---- */

static void on_landing(Lightning *lightning, const Flash *flash, Cues *cues) {
    lightning->landed++;
    if (flash->struck >= 0) {
        lightning->strikes[flash->struck]++;
    }
    debris_throw(lightning, flash);
    damage_strike(lightning, flash, cues);
    lab_gate_stopwatch(lightning->stage->lab, true);
    cues->shock = (ShockCue){flash->thunder.shocks, flash->thunder.count, flash->nearest};
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        if (flash->struck == SPIRE_ROD && lightning->stage->held[hand] == lightning->rod) {
            cue_haptic(cues, hand, 1.0f, 0.5f);
        }
    }
}

static void on_thunder(Lightning *lightning, const Flash *flash, Cues *cues) {
    if (flash == lightning_flash(lightning, lightning->landed)) {
        lab_gate_stopwatch(lightning->stage->lab, false);
    }
    cue_both_hands(cues, 0.8f * FELT_WITHIN / fmaxf(flash->distance, FELT_WITHIN), 0.4f);
    if (flash->distance < CRACK_WITHIN) {
        cue_at(cues, &crack, flash->nearest, 1.0f, 1.0f);
    }
}

static void step(void *state, const Input *input, Cues *cues) {
    Lightning *lightning = state;
    rod_follow(lightning);
    wall_step(lightning);
    debris_step(lightning);
    call_flashes(lightning, input, cues);
    damage_step(lightning, input, cues);
    plants_step(lightning);
    for (int i = 0; i < KEPT_FLASHES; i++) {
        Flash *flash = &lightning->flashes[i];
        if (flash_step(flash, &lightning->leader, input->head.position)) {
            on_landing(lightning, flash, cues);
        }
        if (flash_is_first_heard(flash)) {
            on_thunder(lightning, flash, cues);
        }
    }
    lightning_goals_step(lightning);
    const float gust = (float)sin((double)lightning->stage->steps / (3.1 * STEPS_PER_SECOND));
    cue_sound(cues, &(SoundCue){&rain, .gain = 0.12f, .ambient = true});
    cue_sound(cues, &(SoundCue){&wind, .gain = 0.09f + 0.04f * gust, .pitch = 1.0f + 0.15f * gust,
                                .ambient = true});
}

static void *create(Stage *stage) {
    stage->sound_trim = -5.5f;
    Lightning *lightning = ARENA_NEW(stage->arena, Lightning);
    lightning->stage = stage;
    lightning->random = random_seeded(stage->seed);
    stage->environment = lightning_dusk(0.0);
    scenery_build(lightning);
    rod_build(lightning);
    wall_build(lightning);
    debris_build(lightning);
    damage_build(lightning);
    stage->targets[TARGET_TREE].point = plants_trunk(lightning->trees, 0, 0.45f);
    stage->targets[TARGET_HUT] =
        (StageTarget){.point = glms_vec3_center(lightning->outlines[SPIRE_HUT].foot,
                                                lightning->spires[SPIRE_HUT].tip)};
    stage->targets[TARGET_MAST].point = lightning->spires[SPIRE_MAST].tip;
    stage->targets[TARGET_LAKE].point = land_under(MID_LAKE);
    stage->targets[TARGET_STEEPLE].point = lightning->spires[SPIRE_STEEPLE].tip;
    stage->targets[TARGET_RIDGE].point = land_under(V3(900.0f, 0.0f, -2050.0f));
    stage->targets[TARGET_SKY].point = V3(0.0f, 0.3f * CLOUD_BASE, -SKY_AIM);
    const vec3s sign = V3(-3.0f, 1.0f, -4.3f);
    stage->layout = (Layout){.gaze = V3(0.3f, EYE_HEIGHT + 1.75f, -10.0f),
                             .sign = {sign, quat_facing(vec3_level(sign))},
                             .roam_min = V2(-6.5f, -4.9f),
                             .roam_max = V2(6.5f, 13.0f)};
    const float brow = HILLTOP_RADIUS + 1.0f;
    stage->bounds[0] = V3(-brow, -2.0f, HILLTOP_Z - brow);
    stage->bounds[1] = V3(brow, CLOUD_BASE, HILLTOP_Z + brow);

    lightning->calm = 1.0f;
    if (setting_int(&stage->settings, SETTING_AUTO)) {
        /* The first frame already has a leader on its way down. */
        start_flash(lightning, (Call){.place = land_under(MID_LAKE), .spire = -1});
        while (!lightning->leader.landed && lightning->leader.count < OPENING_NODES) {
            leader_grow(&lightning->leader);
        }
        flash_show(lightning->flashes, &lightning->leader);
    }
    return lightning;
}

/* ---- What it tells the rest ---- */

static void report(const void *state, Results *results) {
    const Lightning *lightning = state;
    results_add(results, "flashes", lightning->landed);
    results_add(results, "mast_strikes", lightning->strikes[SPIRE_MAST]);
    results_add(results, "steeple_strikes", lightning->strikes[SPIRE_STEEPLE]);
    results_add(results, "rod_strikes", lightning->strikes[SPIRE_ROD]);
    results_add(results, "hut_strikes", lightning->strikes[SPIRE_HUT]);
    int tree_strikes = 0, burning = 0, lit = 0;
    for (int i = 0; i < TREES; i++) {
        tree_strikes += lightning->strikes[SPIRE_TREE + i];
        burning += lightning->trees[i].blaze.flame > 0.0f;
    }
    for (int i = 0; i < HOUSES; i++) {
        lit += damage_house_is_lit(&lightning->damage, i);
    }
    results_add(results, "tree_strikes", tree_strikes);
    results_add(results, "trees_burning", burning);
    results_add(results, "houses_lit", lit);

    static const char *const names[] = {"distance_m",    "thunder_delay_s",   "thunder_end_s",
                                        "leader_s",      "strokes",           "branches",
                                        "mean_turn_deg", "fractal_dimension", "strike_distance_m"};
    const Flash *flash = lightning_flash(lightning, lightning->landed);
    if (flash == NULL) {
        for (int i = 0; i < COUNT(names); i++) {
            results_add(results, names[i], (double)NAN);
        }
        return;
    }
    const vec3s view = glms_vec3_sub(flash->foot, flash->thunder.listener);
    const float figures[COUNT(names)] = {
        flash->distance,
        thunder_model_onset(&flash->thunder),
        thunder_model_end(&flash->thunder),
        flash->growth_seconds,
        (float)flash->strokes.count,
        (float)(flash->bolt.branch_count - 1),
        glm_deg(bolt_mean_turn(&flash->bolt, view)),
        bolt_dimension(&flash->bolt, view),
        glms_vec3_norm(view),
    };
    for (int i = 0; i < COUNT(names); i++) {
        results_add(results, names[i], (double)figures[i]);
    }
}

static void digest(const void *state, Digest *out) {
    const Lightning *lightning = state;
    digest_int(out, (int64_t)lightning->random.state);
    digest_int(out, (int64_t)lightning->leader.random.state);
    digest_ints(out,
                (const int[]){lightning->started, lightning->landed, lightning->rest_steps,
                              lightning->called},
                4);
    for (int i = 0; i < KEPT_FLASHES; i++) {
        digest_int(out, lightning->flashes[i].steps);
    }
    digest_float(out, lightning->calm);
    digest_floats(out, lightning->call.place.raw, 3);
    digest_ints(out, lightning->strikes, SPIRE_COUNT);
    digest_int(out, lightning->damage.mark_count);
    digest_float(out, lightning->damage.outage);
    for (const Tree *tree = lightning->trees; tree < lightning->trees + TREES; tree++) {
        digest_floats(out, (const float[]){tree->gape, tree->blaze.dryness, tree->blaze.flame}, 3);
    }
    for (int i = 0; i < lightning->leader.count; i++) {
        digest_floats(out, lightning->leader.nodes[i].position.raw, 3);
    }
}

static const char *check(const void *state) {
    const Lightning *lightning = state;
    if (lightning->landed < 3) {
        return "fewer than three flashes landed";
    }
    if (lightning_flash(lightning, lightning->landed)->bolt.branch_count <= 5) {
        return "the last bolt had fewer than five branches";
    }
    if (lightning->strikes[SPIRE_TREE] > 0 && lightning->trees[0].charred == 0.0f) {
        return "the tree did not split and burn";
    }
    return lightning->strikes[SPIRE_MAST] == 0 ? "the mast was never struck" : NULL;
}

static void polylines(const void *state, const PolylineSink *sink) {
    const Lightning *lightning = state;
    const Flash *flash = lightning_flash(lightning, lightning->landed);
    for (int i = 0; flash != NULL && i < flash->bolt.branch_count; i++) {
        const Branch *branch = &flash->bolt.branches[i];
        sink->add(sink->user, &flash->bolt.points[branch->first], branch->count);
    }
}

const Scene lightning_scene = {
    .name = "lightning",
    .title = "Lightning",
    .hint = "{fire} to call a bolt: try the tree. {grab} the rod, or the lantern at your side.",
    .settings = settings,
    .setting_count = COUNT(settings),
    .sounds = sounds,
    .targets = (const char *const[]){"mast", "lake", "steeple", "ridge", "rod", "sky", "tree",
                                     "hut", LAB_TARGETS, NULL},
    .goals = (const GoalSet *const[]){&lightning_goals},
    .create = create,
    .hooks = {.step = step,
              .make = debris_make_stone,
              .draw = lightning_draw,
              .overlay = lightning_overlay,
              .report = report,
              .digest = digest,
              .check = check,
              .polylines = polylines},
};
