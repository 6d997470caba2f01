/* A Jacob's ladder on a bench in the hall. It runs by itself; hands bend its rods, turn its voltage
 * and fan it, and fire boosts its current. */
#include "scenes/ladder/ladder.h"
#include "scenes/ladder/goals.h"

enum { SETTING_VOLTAGE, SETTING_GAP, SETTING_SPREAD, SETTING_MAINS };
enum { GUST_FAN = HAND_COUNT, WARM_UP_STEPS = 5 * STEPS_PER_SECOND };

#define USUAL_AMPERES 0.03f
#define BOOSTED_AMPERES 0.09f
#define BOOST_SECONDS 1.5f /* after the trigger is let go */
#define HAND_GUST_RADIUS 0.2f
#define FAN_GUST_RADIUS 0.28f
#define FAN_BLADE V3(0.0f, 0.12f, 0.0f) /* its middle, in the fan's frame */
#define GUST_SHARE 0.55f /* of its speed that a hand or the fan gives the air beside it */
#define GUST_LAG 0.12f
#define FASTEST_GUST 5.0f
#define FELT_WITHIN 0.25f /* m from the arc */

static const char *const mains_choices[] = {"50", "60", NULL};

static const Setting settings[] = {
    [SETTING_VOLTAGE] = {"ladder.voltage", "Voltage", "The transformer's peak voltage", "kV",
                         .initial = 30, .max = (double)MOST_KILOVOLTS},
    [SETTING_GAP] = {"ladder.gap", "Gap", "The air between the rods at the bottom", "mm",
                     .initial = 6, .min = 0.5, .max = 60, .menu_max = 30},
    [SETTING_SPREAD] = {"ladder.spread", "Spread", "How much wider the rods are at the top", "mm",
                        .initial = 300, .min = 50, .max = 800},
    [SETTING_MAINS] = {"ladder.mains", "Mains", "The mains frequency; the arc buzzes at twice this",
                       "Hz", .choices = mains_choices},
};

/* The arc heats the air in both halves of each cycle, so it sounds at twice the mains frequency. */
#define BUZZ(mains)                                                                                \
    {                                                                                              \
        .seconds = 1.0f, .loops = true, .reach = 1.5f, .layers = {                                 \
            {WAVE_SINE, 0.12f, 2.0f * (mains)},                                                    \
            {WAVE_PULSES, 0.45f, 2.0f * (mains), .brightness = 3500.0f},                           \
            {WAVE_NOISE, 0.14f, 3200.0f, .throb = 2.0f * (mains)},                                 \
            {WAVE_CRACKLE, 0.1f, 70.0f}                                                            \
        }                                                                                          \
    }
static const Sound buzzes[] = {BUZZ(50.0f), BUZZ(60.0f)};
static const Sound snap = {.seconds = 0.25f,
                           .reach = 1.5f,
                           .layers = {{WAVE_NOISE, 0.7f, 3600.0f, .decay = 0.012f},
                                      {WAVE_CRACKLE, 0.3f, 700.0f, .decay = 0.045f}}};
static const Sound puff = {.seconds = 0.4f,
                           .reach = 1.5f,
                           .layers = {{WAVE_NOISE, 0.6f, 700.0f, 160.0f, .decay = 0.07f},
                                      {WAVE_SINE, 0.4f, 130.0f, 55.0f, .decay = 0.05f}}};
static const Sound contactor = {.seconds = 0.25f,
                                .reach = 1.5f,
                                .layers = {{WAVE_SINE, 0.6f, 170.0f, 90.0f, .decay = 0.035f},
                                           {WAVE_NOISE, 0.4f, 2200.0f, .decay = 0.006f}}};
static const Sound *const sounds[] = {
    &buzzes[0],      &buzzes[1],     &snap,         &puff,           &contactor,
    &hall_hum,       &lab_click,     &strips_catch, &strips_flutter, &strips_snuff,
    &shorting_growl, &shorting_spit, NULL};

/* ---- The step ---- */

static void read_settings(Ladder *ladder) {
    const SettingGroup *own = &ladder->stage->settings;
    if (setting_float(own, SETTING_VOLTAGE) != ladder->setting_kilovolts) {
        ladder->setting_kilovolts = setting_float(own, SETTING_VOLTAGE);
        controls_set_wheel(ladder, ladder->setting_kilovolts);
    }
    ladder->rods.gap = 0.001f * setting_float(own, SETTING_GAP);
    ladder->rods.spread = 0.001f * setting_float(own, SETTING_SPREAD);
    controls_seat_rods(ladder);
    ladder->drive.gravity = setting_float(&ladder->stage->common, WORLD_GRAVITY);
}

static void stir(Gust *gust, vec3s position, vec3s velocity, float radius) {
    const vec3s goal = vec3_limit(glms_vec3_scale(velocity, GUST_SHARE), FASTEST_GUST);
    const vec3s eased = glms_vec3_lerp(gust->velocity, goal, STEP_SECONDS / GUST_LAG);
    *gust = (Gust){position, glms_vec3_norm2(eased) > 1e-10f ? eased : VEC3_ZERO, radius};
}

static void read_hands(Ladder *ladder, const Input *input, Cues *cues) {
    const float before = ladder->kilovolts;
    controls_read(ladder);
    ladder->boost_left = fmaxf(ladder->boost_left - STEP_SECONDS, 0.0f);
    for (int i = 0; i < HAND_COUNT; i++) {
        const Hand *hand = &input->hands[i];
        Gust *gust = &ladder->drive.gusts[i];
        stir(gust, hand->present ? hand->pose.position : gust->position,
             hand->present ? hand->velocity : VEC3_ZERO, HAND_GUST_RADIUS);
        for (int target = TARGET_PAPER; target < LADDER_TARGETS; target++) {
            ladder->handled[target] |= input->grabs[i].held == ladder->stage->targets[target].body;
        }
        if (input->fired[i]) {
            cue_at(cues, &contactor, V3(0.0f, BENCH_TOP, BENCH_Z), 0.5f, 1.0f);
        }
        if (hand->fire || input->fired[i]) {
            ladder->boost_left = BOOST_SECONDS;
            cue_haptic(cues, i, ladder->column.lit ? 0.4f : 0.1f, 0.03f);
        }
        if (input->grabs[i].held == ladder->wheel &&
            floorf(before / 2.0f) != floorf(ladder->kilovolts / 2.0f)) {
            cue_haptic(cues, i, 0.35f, 0.01f);
        }
    }
    const World *world = ladder->stage->world;
    const vec3s blade = pose_point(world_pose(world, ladder->fan), FAN_BLADE);
    stir(&ladder->drive.gusts[GUST_FAN], blade, world_velocity_at(world, ladder->fan, blade),
         FAN_GUST_RADIUS);
    ladder->drive.gust_count = GUST_FAN + 1;
}

static ColumnEvent burn(Ladder *ladder) {
    const bool boosted = ladder->boost_left > 0.0f;
    ladder->power = glm_clamp_zo(ladder->power + (boosted ? 6.0f : -1.5f) * STEP_SECONDS);
    const bool shorted = ladder->short_left > 0.0f;
    ladder->drive.voltage = shorted ? 0.0f : 1000.0f * ladder->kilovolts;
    ladder->drive.current = glm_lerp(USUAL_AMPERES, BOOSTED_AMPERES, ladder->power);
    const ColumnEvent event =
        column_step(&ladder->column, &ladder->rods, &ladder->drive, STEP_SECONDS);
    flame_step(&ladder->flame, &ladder->column, event, &ladder->drive, ladder->power);

    /* The supply limits the current, so a burning arc holds the voltage down to what it needs. */
    const bool lit = ladder->column.lit;
    const float share = shorted ? 0.0f
                        : lit ? fminf(ladder->column.length / column_longest(&ladder->drive), 1.0f)
                              : 1.0f;
    ladder->needle_kilovolts =
        approach(ladder->needle_kilovolts, share * ladder->kilovolts + 1e-6f, 0.07f, STEP_SECONDS);
    ladder->needle_amperes =
        approach(ladder->needle_amperes, lit || shorted ? ladder->drive.current : 1e-9f, 0.07f,
                 STEP_SECONDS);
    ladder->stage->targets[TARGET_ARC].point =
        lit ? ladder->column.points[COLUMN_POINTS / 2] : ladder->rods.throat;
    return event;
}

static void spit(Ladder *ladder, int rod, int count) {
    sparks_emit(&ladder->sparks,
                &(SparkBurst){.position = ladder->column.points[rod * (COLUMN_POINTS - 1)],
                              .velocity = V3(0.0f, 0.4f, 0.0f),
                              .speed = 1.1f,
                              .count = count,
                              .life = 0.8f,
                              .radius = 0.0006f,
                              .floor = BENCH_TOP},
                &ladder->random);
}

static void sound_arc(Ladder *ladder, const Input *input, Cues *cues) {
    const Column *column = &ladder->column;
    const vec3s middle = column->points[COLUMN_POINTS / 2];
    const float loudness =
        (0.3f + 0.7f * fminf(column->length, 0.5f)) * (1.0f + 0.5f * ladder->power);
    const Sound *buzz = &buzzes[setting_int(&ladder->stage->settings, SETTING_MAINS)];
    cue_sound(cues, &(SoundCue){.sound = buzz, .position = middle, .gain = loudness});
    for (int i = 0; i < HAND_COUNT; i++) {
        const int held = input->grabs[i].held;
        const float away = glms_vec3_distance(input->hands[i].pose.position, middle);
        const bool on_rod =
            held == ladder->rod_bodies[ROD_LEFT] || held == ladder->rod_bodies[ROD_RIGHT];
        const float closeness = on_rod ? 1.0f : 1.0f - away / FELT_WITHIN;
        if (input->hands[i].present && closeness > 0.0f) {
            cue_haptic(cues, i, 0.6f * closeness * loudness, 0.03f);
        }
    }
}

static void step(void *state, const Input *input, Cues *cues) {
    Ladder *ladder = state;
    read_hands(ladder, input, cues);
    read_settings(ladder);
    shorting_step(ladder, input,
                  setting_int(&ladder->stage->settings, SETTING_MAINS) ? 60.0f : 50.0f, cues);
    salts_step(ladder);
    strips_step(ladder, input, cues);

    const Column *column = &ladder->column;
    const ColumnEvent event = burn(ladder);
    if (event == COLUMN_STRUCK) {
        cue_at(cues, &snap, column->points[0], 0.7f, 1.0f);
        spit(ladder, ROD_LEFT, 7);
    } else if (event == COLUMN_BROKE && ladder->short_left == 0.0f) {
        cue_at(cues, &puff, column->points[COLUMN_POINTS / 2], 0.5f, 1.0f);
        ladder->break_height = column_top(column);
        ladder->break_length = column->length;
        ladder->breaks++;
        ladder->mean_break_height +=
            (ladder->break_height - ladder->mean_break_height) / (float)ladder->breaks;
    }
    if (column->lit) {
        sound_arc(ladder, input, cues);
        if (random_unit(&ladder->random) < 0.02f + 0.22f * ladder->power) {
            spit(ladder, random_below(&ladder->random, ROD_COUNT), 1);
        }
    }
    sparks_step(&ladder->sparks, ladder->drive.gravity);
    ladder_goals_step(ladder, event);
}

static void *create(Stage *stage) {
    Ladder *ladder = ARENA_NEW(stage->arena, Ladder);
    ladder->stage = stage;
    ladder->random = random_seeded(stage->seed);
    ladder->rods.throat = stage->targets[TARGET_GAP].point = V3(0.0f, THROAT_HEIGHT, BENCH_Z);
    hall_build(stage);
    stage->sound_trim = -1.5f;
    stage->layout.gaze = V3(0.0f, 1.48f, BENCH_Z);
    controls_build(ladder, bench_build(stage));
    ladder_furnish(ladder);
    strips_build(ladder);
    salts_build(ladder);
    shorting_build(ladder);
    ladder_add_lab(ladder);
    stores_build(stage);
    read_settings(ladder);

    /* One climb that is not counted, so that the first frame has a wisp and hot copper as well as
     * the first strike. */
    ladder->column.seed = random_bits(&ladder->random);
    for (int i = 0; i < WARM_UP_STEPS && burn(ladder) != COLUMN_BROKE; i++) {
    }
    ladder->column = (Column){.seed = random_bits(&ladder->random)};
    burn(ladder);
    return ladder;
}

/* ---- What it tells the rest ---- */

static void report(const void *state, Results *results) {
    const Ladder *ladder = state;
    const double unless_broken = ladder->breaks > 0 ? 0.0 : (double)NAN;
    results_add(results, "strikes", ladder->column.strikes);
    results_add(results, "breaks", ladder->breaks);
    results_add(results, "break_height_m", (double)ladder->break_height + unless_broken);
    results_add(results, "mean_break_height_m", (double)ladder->mean_break_height + unless_broken);
    results_add(results, "break_length_m", (double)ladder->break_length + unless_broken);
    results_add(results, "voltage_kv", (double)ladder->kilovolts);
    results_add(results, "breakdown_kv",
                0.001 * (double)breakdown_voltage(rods_narrowest(&ladder->rods).width));
    int burning = 0;
    for (int i = 0; i < STRIPS; i++) {
        burning += ladder->strips[i].tinder.flame > 0.0f;
    }
    results_add(results, "fires", ladder->fires);
    results_add(results, "burning", burning);
    results_add(results, "coloured_s", (double)ladder->coloured_steps / STEPS_PER_SECOND);
    results_add(results, "shorts", ladder->shorts);
}

static void digest(const void *state, Digest *out) {
    const Ladder *ladder = state;
    const Column *column = &ladder->column;
    digest_int(out, (int64_t)ladder->random.state);
    digest_int(out, 2 * column->strikes + column->lit);
    const float figures[] = {column->age, ladder->kilovolts, ladder->boost_left, ladder->power,
                             ladder->short_left};
    digest_floats(out, figures, COUNT(figures));
    for (int i = 0; i < COLUMN_POINTS; i++) {
        digest_floats(out, column->points[i].raw, 3);
        digest_floats(out, column->velocities[i].raw, 3);
    }
    for (int rod = 0; rod < ROD_COUNT; rod++) {
        digest_floats(out, ladder->rods.bends[rod].raw, 3);
    }
    for (int i = 0; i < STRIPS; i++) {
        const Tinder *tinder = &ladder->strips[i].tinder;
        digest_floats(
            out, (const float[]){tinder->front, tinder->end, tinder->warmth, tinder->flame}, 4);
        digest_floats(out, ladder->strips[i].air.raw, 3);
    }
    for (int i = 0; i < SALT_COUNT; i++) {
        digest_floats(out, (const float[]){ladder->salts[i].heat, ladder->salts[i].vapour}, 2);
    }
    for (int i = 0; i < ladder->drive.gust_count; i++) {
        digest_floats(out, ladder->drive.gusts[i].velocity.raw, 3);
    }
}

static const char *check(const void *state) {
    const Ladder *ladder = state;
    if (ladder->breaks < 3) {
        return "the arc did not climb, break and strike again three times";
    }
    if (ladder->handled[TARGET_PAPER] && ladder->fires == 0) {
        return "the paper was taken, and never caught fire";
    }
    if (ladder->handled[TARGET_COPPER] && ladder->coloured_steps == 0) {
        return "the copper salt was taken, and never coloured the arc";
    }
    if (ladder->handled[TARGET_SHORTING_ROD] && ladder->shorts == 0) {
        return "the shorting rod was taken, and never shorted the arc";
    }
    return ladder->mean_break_height < THROAT_HEIGHT + 0.3f * ROD_HEIGHT
               ? "the arc broke low on the rods"
               : NULL;
}

static void polylines(const void *state, const PolylineSink *sink) {
    const Ladder *ladder = state;
    if (ladder->column.strikes > 0) {
        sink->add(sink->user, ladder->column.points, COLUMN_POINTS);
    }
}

const Scene ladder_scene = {
    .name = "ladder",
    .title = "Jacob's ladder",
    .hint = "{fire} for more power. {grab} paper and hold it in the arc.",
    .settings = settings,
    .setting_count = COUNT(settings),
    .sounds = sounds,
    .targets = (const char *const[]){"arc", "gap", "left-rod", "right-rod", "wheel", "fan", "paper",
                                     "splint", "sodium", "copper", "strontium", "shorting-rod",
                                     LAB_TARGETS, NULL},
    .goals = (const GoalSet *const[]){&ladder_goals},
    .create = create,
    .hooks = {.step = step,
              .draw = ladder_draw,
              .overlay = ladder_overlay,
              .report = report,
              .digest = digest,
              .check = check,
              .polylines = polylines},
};
