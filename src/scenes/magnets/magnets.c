/* Magnets on a table, in either of two models: real dipoles (balls/), or the game recipe with its
 * orbiting cubes (swarm/). Each model furnishes the stage, and attaches its own hooks. */
#include "scenes/magnets/magnets.h"

static const char *const models[] = {"dipole", "polarity", NULL};
static const char *const layouts[] = {"table", "pair", "pipe", "gauge", NULL};

static bool of_dipoles(const double *values) {
    return values[MAGNETS_MODEL] == MODEL_DIPOLE;
}

static bool of_polarity(const double *values) {
    return values[MAGNETS_MODEL] == MODEL_POLARITY;
}

const Setting magnets_settings[MAGNETS_SETTING_COUNT] = {
    [MAGNETS_MODEL] = {"magnets.model", "Model",
                       "dipole is real magnetism; polarity is the game recipe, with orbiting cubes",
                       .choices = models, .restarts = true},
    [MAGNETS_COUNT] = {"magnets.count", "Count", "Magnetised balls, or cubes", .initial = 72,
                       .min = 2, .max = MAX_MAGNETS, .whole = true, .restarts = true},
    [MAGNETS_LAYOUT] =
        {"magnets.layout", "Layout",
         "pair is two at rest in mid-air; gauge holds them apart; pipe drops one down copper",
         .choices = layouts, .restarts = true, .applies = of_dipoles},
    [MAGNETS_DISTANCE] =
        {"magnets.distance", NULL,
         "Between the centres of the pair, free or on the gauge; they touch if it is less", "m",
         .initial = 0.1, .min = 0.005, .max = 1.4, .restarts = true},
    [MAGNETS_RADIUS] = {"magnets.radius", "Ball radius", "Radius of the balls (dipole)", "m",
                        .initial = 0.02, .min = 0.0025, .max = 0.03, .restarts = true,
                        .applies = of_dipoles},
    [MAGNETS_REMANENCE] = {"magnets.remanence", "Remanence",
                           "Strength of the balls: ferrite 0.4, neodymium 1.3 (dipole)", "T",
                           .initial = 0.4, .min = 0.01, .max = 1.5, .restarts = true,
                           .applies = of_dipoles},
    [MAGNETS_DENSITY] = {"magnets.density", "Density",
                         "Of the balls: ferrite 4900, neodymium 7500 (dipole)", "kg/m³",
                         .initial = 4900, .min = 2000, .max = 10000, .restarts = true,
                         .applies = of_dipoles},
    [MAGNETS_COIL] = {"magnets.coil", "Electromagnet",
                      "The field inside the electromagnet in your hand (dipole)", "T",
                      .initial = 0.6, .max = 1, .applies = of_dipoles},
    [MAGNETS_STRENGTH] = {"magnets.strength", "Cylinder strength",
                          "The force of a cylinder on a 10 g cube (polarity)", "N", .initial = 0.01,
                          .max = 0.2, .applies = of_polarity},
    [MAGNETS_REACH] = {"magnets.reach", "Cylinder reach",
                       "The radius within which a cylinder acts (polarity)", "m", .initial = 0.42,
                       .min = 0.05, .max = 2, .applies = of_polarity},
    [MAGNETS_MIN_CHARGE] = {"magnets.min_charge", NULL,
                            "A body with less charge than this is neutral (polarity)",
                            .initial = 0.25, .max = 1},
    [MAGNETS_CHARGE_STEP] = {"magnets.charge_step", NULL,
                             "Fire lowers a charge by this; from -1 it returns to 1 (polarity)",
                             .initial = 1, .min = 0.05, .max = 2},
    [MAGNETS_CRUISE] = {"magnets.cruise", NULL,
                        "Charged cubes are eased toward about this speed; 0 leaves them alone "
                        "(polarity)",
                        "m/s", .initial = 0.42, .max = 2},
};

static const char *const targets[] = {
    [TARGET_MAGNET] = "magnet",
    [TARGET_OTHER_MAGNET] = "other-magnet",
    [TARGET_CHAIN_MIDDLE] = "chain-middle",
    [TARGET_CHAIN_END] = "chain-end",
    [TARGET_RING] = "ring",
    [TARGET_TOWER] = "tower",
    [TARGET_PENDULUM] = "pendulum",
    [TARGET_STEEL] = "steel",
    [TARGET_WOOD] = "wood",
    [TARGET_CUBE] = "cube",
    [TARGET_TABLE] = "table",
    [TARGET_PIPE] = "pipe",
    [TARGET_COMPASS] = "compass",
    [TARGET_SHOT] = "shot",
    [TARGET_PROBE] = "probe",
    LAB_TARGETS,
    NULL,
};

static void *create(Stage *stage) {
    stage->sound_trim = 1.0f;
    if (setting_int(&stage->settings, MAGNETS_MODEL) == MODEL_DIPOLE) {
        balls_create(stage);
    } else {
        swarm_create(stage);
        const LabDef lab = worktable_lab(stage);
        lab_build(stage, &lab);
    }
    for (StageTarget *target = stage->targets; target < stage->targets + TARGET_COUNT; target++) {
        if (target->body == 0 && glms_vec3_eq(target->point, 0.0f)) {
            target->point = ON_TABLE(0.0f, 0.0f, 0.0f);
        }
    }
    return NULL;
}

static const Sound *const sounds[] = {
    &hall_hum,   &magnet_click, &magnet_part, &coil_hum,   &coil_relay, &coil_slide, &cube_tick,
    &charge_zap, &swarm_drone,  &gong_ring,   &card_chime, &lab_click,  NULL};

static const struct GoalSet *const goal_sets[] = {&magnets_goals};

const Scene magnets_scene = {
    .name = "magnets",
    .title = "Magnets",
    .hint = "{grab} a ball to lift its chain. {fire} for the electromagnet.",
    .settings = magnets_settings,
    .setting_count = MAGNETS_SETTING_COUNT,
    .sounds = sounds,
    .targets = targets,
    .goals = goal_sets,
    .create = create,
};
