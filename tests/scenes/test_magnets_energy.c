/* The balls of the magnets scene gain no more energy than the electromagnet does work on them,
 * over the whole range of each setting. The coil is driven from here, so that its work is known. */

#include "physics/magnets/magnet.h"
#include "scenes/magnets/balls/balls.h"
#include "scenes/magnets/balls/coil.h"
#include "scenes/magnets/magnets.h"
#include "support/check.h"

#define STEEL_DENSITY 7850.0f
#define LIFT_SPEED 0.4f /* m/s */
/* Of the energy in play. Speeds lag by a substep, and contacts store a little that is not counted.
 */
#define TOLERANCE 0.05

#ifdef ARCLAB_SANITIZE
enum { TRIALS = 25 }; /* here it is the memory that is on trial */
#else
enum { TRIALS = 140 };
#endif
enum { CROWDED_EVERY = 20, UNCROWDED = 24 };
/* In steps: the current rises, the coil lifts and stops, and the current is reversed. */
enum { RISEN = 6, LIFT_FROM = 30, LIFT_TO = 50, REVERSED = 80, STEPS = 110 };

typedef struct Trial {
    float radius, remanence, density, coil, gravity;
    int count;
    MagnetsTarget target;
} Trial;

typedef struct Bench {
    Arena arena;
    World *world;
    MagnetSet *set;
    BodyId coil;
    int coil_index;
} Bench;

/* Half the time an end of the range, since that is where things break. */
static float draw_between(Random *random, double min, double max) {
    const double share =
        random_below(random, 2) == 0 ? random_below(random, 2) : random_unit(random);
    return min + (max - min) * share * share;
}

static float draw_setting(Random *random, const Setting *setting) {
    return draw_between(random, setting->min, setting->max);
}

/* Hundreds of balls are slow, so most trials have few. */
static Trial draw_trial(Random *random, bool crowded) {
    const Setting *count = &magnets_settings[MAGNETS_COUNT];
    Trial trial;
    trial.radius = draw_setting(random, &magnets_settings[MAGNETS_RADIUS]);
    trial.remanence = draw_setting(random, &magnets_settings[MAGNETS_REMANENCE]);
    trial.density = draw_setting(random, &magnets_settings[MAGNETS_DENSITY]);
    trial.coil = draw_between(random, magnets_settings[MAGNETS_COIL].max, 0);
    trial.gravity = draw_setting(random, &common_settings[WORLD_GRAVITY]);
    trial.count = draw_between(random, count->min, crowded ? count->max : UNCROWDED);
    trial.target = random_below(random, 3) == 0 ? TARGET_MAGNET : TARGET_STEEL;
    return trial;
}

static void add_ball(Bench *bench, const Trial *trial, const Placing *placing) {
    const bool steel = placing->kind == BALL_STEEL;
    const float volume = 2.0f / 3.0f * TAU * powf(trial->radius, 3);
    const BodyId body =
        world_add(bench->world,
                  &(BodyDef){.type = placing->kind == BALL_ANCHOR ? BODY_STATIC : BODY_DYNAMIC,
                             .shape = shape_sphere(trial->radius),
                             .mass = volume * (steel ? STEEL_DENSITY : trial->density),
                             .surface = {.friction = 0.35f, .rolling = 0.004f, .spinning = 0.01f},
                             .margin = 0.5f,
                             .position = placing->pose.position,
                             .orientation = placing->pose.orientation,
                             .velocity = placing->velocity});
    magnet_set_add(bench->set, bench->world,
                   &(MagnetDef){.body = body,
                                .remanence = steel ? 0 : trial->remanence,
                                .permeability = steel ? 1000 : 0});
}

/* The scene's balls on an endless table, with the coil just over the target. */
static void bench_open(Bench *bench, const Trial *trial, Random *random) {
    *bench = (Bench){0};
    bench->set = magnet_set_create(&bench->arena, false);
    bench->world = world_create(
        &bench->arena,
        &(WorldDef){.max_bodies = MAX_BALLS, .force_hook = magnet_set_hook, .user = bench->set});
    world_set_gravity(bench->world, V3(0, -trial->gravity, 0));
    world_add(bench->world, &(BodyDef){.type = BODY_STATIC,
                                       .shape = shape_plane(VEC3_UP),
                                       .position = ON_TABLE(0, 0, 0)});
    Arrangement *arrangement = ARENA_NEW(&bench->arena, Arrangement);
    arrange_table(arrangement, trial->count, trial->radius, random);
    for (int i = 0; i < arrangement->count - WOOD_BALLS; i++) {
        add_ball(bench, trial, &arrangement->balls[i]);
    }
    const Coil coil = coil_create(bench->world, bench->set, HAND_RIGHT);
    bench->coil = coil.body;
    bench->coil_index = coil.index;
    const vec3s target = arrangement->balls[arrangement->targets[trial->target]].pose.position;
    world_place(bench->world, coil.body,
                pose_at(vec3_along(target, VEC3_UP, COIL_RADIUS + 1.2f * trial->radius + 0.008f)));
    magnet_set_after_step(bench->set, bench->world);
}

typedef struct Totals {
    double kinetic, magnetic, gravitational;
    double mass, upward_momentum;
} Totals;

static Totals totals_of(const Bench *bench) {
    Totals totals = {.magnetic = magnet_set_energy(bench->set)};
    for (BodyId id = 0; (id = world_next(bench->world, id)) != 0;) {
        const double mass = world_info(bench->world, id)->mass;
        if (mass > 0) {
            totals.kinetic += world_kinetic_energy(bench->world, id);
            totals.gravitational -= mass * world_gravity(bench->world).y *
                                    (world_position(bench->world, id).y - TABLE_TOP);
            totals.mass += mass;
            totals.upward_momentum += mass * world_velocity(bench->world, id).y;
        }
    }
    return totals;
}

static double whole_energy(const Totals *totals) {
    return totals->kinetic + totals->magnetic + totals->gravitational;
}

/* A change of current at once does the work -dm·B, which is the change in the field's energy while
 * all else stays as it is. */
static double set_power(Bench *bench, float power) {
    const double before = magnet_set_energy(bench->set);
    magnet_set_power(bench->set, bench->coil_index, power);
    magnet_set_after_step(bench->set, bench->world);
    return magnet_set_energy(bench->set) - before;
}

/* The most by which the energy ever rises beyond the work done, as a share of that in play. */
static double worst_gain(const Trial *trial, Random *random) {
    Bench bench;
    bench_open(&bench, trial, random);
    Totals before = totals_of(&bench);
    double work = 0, in_play = 0, gain = 0, lowest = whole_energy(&before);
    for (int step = 0; step < STEPS; step++) {
        const float current = step < REVERSED ? fminf((step + 1.0f) / RISEN, 1) : -1;
        work += set_power(&bench, current * trial->coil);
        const float speed = step >= LIFT_FROM && step < LIFT_TO ? LIFT_SPEED : 0;
        const vec3s place = world_position(bench.world, bench.coil);
        world_move(bench.world, bench.coil,
                   pose_at(vec3_along(place, VEC3_UP, speed * STEP_SECONDS)));
        magnet_set_before_step(bench.set, bench.world, STEP_SECONDS);
        world_step(bench.world, STEP_SECONDS);
        magnet_set_after_step(bench.set, bench.world);

        /* Lifting does the work v J. The table only pushes up, so the coil's upward impulse J is at
         * most what the balls gained, plus what their weight took away. */
        const Totals now = totals_of(&bench);
        work += speed * (now.upward_momentum - before.upward_momentum +
                         now.mass * trial->gravity * STEP_SECONDS);
        before = now;

        const double balance = whole_energy(&now) - work;
        assert_true(isfinite(balance));
        lowest = fmin(lowest, balance);
        gain = fmax(gain, balance - lowest);
        in_play = fmax(in_play, fabs(now.magnetic) + fabs(now.gravitational));
    }
    arena_free(&bench.arena);
    return gain / in_play;
}

TEST(energy_never_rises_by_more_than_the_work_that_the_coil_does) {
    int failures = 0;
    double worst = 0;
    for (int seed = 1; seed <= TRIALS; seed++) {
        Random random = random_seeded(seed);
        const Trial trial = draw_trial(&random, seed % CROWDED_EVERY == 0);
        const double gain = worst_gain(&trial, &random);
        worst = fmax(worst, gain);
        if (!(gain <= TOLERANCE)) {
            failures++;
            print_message("seed %d gains %.3g: radius %g, remanence %g, density %g, coil %g, "
                          "gravity %g, count %d\n",
                          seed, gain, trial.radius, trial.remanence, trial.density, trial.coil,
                          trial.gravity, trial.count);
        }
    }
    print_message("the worst gain is %.2g of the energy in play\n", worst);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(energy_never_rises_by_more_than_the_work_that_the_coil_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
