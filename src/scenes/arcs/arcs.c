/* Electric arcs in a high-voltage hall: the settings, the step and the report. */
#include "scenes/arcs/arcs.h"
#include "scenes/arcs/goals.h"

static const char *const styles[] = {"plasma", "smooth", "jagged", NULL};
static const char *const layouts[] = {"hall", "gap", NULL};

static bool at_gap(const double *values) {
    return values[ARCS_LAYOUT] != 0;
}

static const Setting settings[ARCS_SETTING_COUNT] = {
    [ARCS_STYLE] = {"arcs.style", "Style", "How the turning points are joined", .choices = styles},
    [ARCS_DURATION] = {"arcs.duration", "Duration", "How long one press keeps an arc burning", "s",
                       .initial = 0.7, .min = 0.01, .max = 10, .menu_max = 3},
    [ARCS_MIN_ANGLE] = {"arcs.min_angle", "Least tilt",
                        "The least that a step strays from the way to the target", "degrees",
                        .initial = 15, .max = 60},
    [ARCS_MAX_ANGLE] = {"arcs.max_angle", "Greatest tilt",
                        "The most that a step strays, if more than the least", "degrees",
                        .initial = 45, .max = 60},
    [ARCS_STEPS] = {"arcs.steps", "Steps", "How many steps would cover the straight line", NULL,
                    .initial = 8, .min = 3, .max = 14, .whole = true},
    [ARCS_GUIDE] = {"arcs.guide", "Guide",
                    "An arc goes where you aim, or else where the field sends it",
                    .choices = setting_off_on, .initial = 1},
    [ARCS_VOLTAGE] = {"arcs.voltage", "Voltage", "Sets the reach: a metre for each 500 kV", "kV",
                      .initial = 2600, .min = (double)LEAST_KILOVOLTS,
                      .max = (double)MOST_KILOVOLTS},
    [ARCS_LAYOUT] = {"arcs.layout", "Layout",
                     "The hall with its toys, or a gap between two spheres", .choices = layouts,
                     .restarts = true},
    [ARCS_SPHERE] = {"arcs.sphere", "Spheres", "The diameter of the gap's spheres", "m",
                     .initial = 0.5, .min = 0.05, .max = 2, .restarts = true, .applies = at_gap},
    [ARCS_GAP] = {"arcs.gap", "Gap", "The air between the gap's spheres", "m", .initial = 0.2,
                  .min = 0.005, .max = 1, .restarts = true, .applies = at_gap},
};

static const Sound *const sounds[] = {&arc_snap,    &arc_buzz,  &arc_hiss, &tesla_note, &bulb_burst,
                                      &balloon_pop, &wire_fizz, &hall_hum, &lab_click,  NULL};

static const char *const targets[] = {"knob",    "left-knob", "far-knob", "receptor", "ball",
                                      "emitter", "tube",      "cage",     "coil",     "railing",
                                      "bulb",    "balloon",   "wire",     "spanner",  "lever",
                                      "probe",   LAB_TARGETS, NULL};

static void *create(Stage *stage) {
    stage->sound_trim = -3.5f;
    Arcs *arcs = ARENA_NEW(stage->arena, Arcs);
    arcs->stage = stage;
    arcs->random = random_seeded(stage->seed);
    arcs->is_gap = setting_int(&stage->settings, ARCS_LAYOUT) != 0;
    arcs->glare.age = PATH_LIFE;
    arcs_furnish(arcs);
    arcs_goals_attach(arcs);
    arcs_add_lab(arcs);
    return arcs;
}

static void step(void *state, const Input *input, Cues *cues) {
    Arcs *arcs = state;
    (void)input; /* the stage has it too */
    lever_step(arcs, cues);
    channels_step(arcs);
    marks_step(arcs);
    firing_step(arcs, cues);
    if (!arcs->is_gap) {
        tesla_step(arcs, cues);
        toys_step(arcs, cues);
    }
    sparks_step(&arcs->sparks, setting_float(&arcs->stage->common, WORLD_GRAVITY));
}

static void report(const void *state, Results *results) {
    const Arcs *arcs = state;
    results_add(results, "strikes", arcs->strikes);
    results_add(results, "knob_strikes", arcs->knob_strikes);
    results_add(results, "wand_strikes", arcs->wand_strikes);
    results_add(results, "prop_strikes", arcs->prop_strikes);
    float moved = 0.0f;
    for (int i = 0; i < RECEPTOR_COUNT && !arcs->is_gap; i++) {
        const BodyId receptor = arcs->receptors[i];
        moved =
            fmaxf(moved, glms_vec3_distance(prop_placement(arcs->stage, receptor)->home.position,
                                            world_position(arcs->stage->world, receptor)));
    }
    results_add(results, "receptor_moved_m", (double)moved);
    results_add(results, "fixture_strikes", arcs->fixture_strikes);
    results_add(results, "wand_arcs", arcs->wand_arcs);
    results_add(results, "bridges", arcs->bridges);
    results_add(results, "voltage_kv", (double)arcs->kilovolts);
    results_add(results, "breakdown_kv",
                arcs->is_gap ? (double)arcs->breakdown / 1000.0 : (double)NAN);
    const FieldToys *toys = &arcs->toys;
    results_add(results, "tube_glow", (double)toys->tubes[0].glow);
    results_add(results, "bulbs_burst", toys->bulbs_burst);
    results_add(results, "balloons_popped", toys->balloons_popped);
    results_add(results, "wires_melted", toys->melted_for > 0.0f);
    results_add(results, "coil_notes", arcs->coil.notes);
}

static void digest(const void *state, Digest *digest) {
    const Arcs *arcs = state;
    const FieldToys *toys = &arcs->toys;
    digest_int(digest, (int64_t)arcs->random.state);
    digest_int(digest, arcs->strikes);
    digest_int(digest, arcs->bridge);
    digest_int(digest, arcs->coil.steps);
    digest_floats(digest, (const float[]){arcs->kilovolts, toys->wire_kelvin}, 2);
    for (int i = 0; i < TUBE_COUNT; i++) {
        digest_float(digest, toys->tubes[i].glow);
    }
    for (int i = 0; i < BULB_COUNT; i++) {
        digest_float(digest, toys->bulbs[i].strain);
    }
    for (const Firing *firing = arcs->firings; firing < arcs->firings + HAND_COUNT; firing++) {
        digest_int(digest, firing->knob);
        digest_int(digest, firing->aimed.body);
        digest_float(digest, firing->remaining);
    }
    for (const Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS;
         channel++) {
        digest_floats(digest, (const float[]){channel->path_age, channel->burn, channel->glow}, 3);
        for (int i = 0; i < channel->path.count; i++) {
            digest_floats(digest, channel->path.points[i].raw, 3);
        }
    }
}

static const char *check(const void *state) {
    const Arcs *arcs = state;
    if (arcs->knob_strikes == 0) {
        return arcs->is_gap ? "the gap did not break down" : "no arc struck a knob";
    }
    return arcs->is_gap                        ? NULL
           : arcs->prop_strikes == 0           ? "the thrown ball drew no arc"
           : arcs->wand_strikes == 0           ? "no arc jumped to the wand"
           : arcs->toys.brightest_tube == 0.0f ? "the tube did not glow"
           : arcs->toys.brightest_caged > 0.0f ? "the tube in the cage glowed"
                                               : NULL;
}

/* One line from the source to what was aimed at; then its forks, and its hops onward to earth. */
static void polylines(const void *state, const PolylineSink *sink) {
    const Arcs *arcs = state;
    const ArcChain *chain = &arcs->latest;
    const Moment now = {1.0f, &arcs->stage->input};
    const int to_goal = chain->count - chain->onward;
    vec3s joined[MAX_HOPS * MAX_ARC_POINTS];
    int count = 0;
    ArcShape shape;
    for (int hop = 0; hop < to_goal; hop++) {
        channel_shape(arcs, &arcs->channels[chain->channels[hop]], &now, &shape);
        for (int i = 0; i < shape.line.count; i++) {
            joined[count++] = shape.line.points[i];
        }
    }
    if (count > 0) {
        sink->add(sink->user, joined, count);
    }
    for (int hop = 0; hop < chain->count; hop++) {
        channel_shape(arcs, &arcs->channels[chain->channels[hop]], &now, &shape);
        if (hop >= to_goal) {
            sink->add(sink->user, shape.line.points, shape.line.count);
        }
        for (int i = 0; i < shape.fork_count; i++) {
            sink->add(sink->user, shape.forks[i].points, shape.forks[i].count);
        }
    }
}

const Scene arcs_scene = {
    .name = "arcs",
    .title = "Electric arcs",
    .hint = "{fire} to strike any metal. {grab} the tube on your left, and take it to the sphere.",
    .settings = settings,
    .setting_count = COUNT(settings),
    .sounds = sounds,
    .targets = targets,
    .goals = (const GoalSet *const[]){&arcs_goals},
    .create = create,
    .hooks = {.step = step,
              .lose = toys_lose,
              .make = toys_make,
              .draw = arcs_draw,
              .overlay = arcs_overlay,
              .report = report,
              .digest = digest,
              .check = check,
              .polylines = polylines},
};
