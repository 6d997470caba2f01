/* Balls in air against published and computed values, flown by the product's own integrator. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"
#include "physics/aero/aero.h"
#include "scenes/spin/games.h"
#include "support/check.h"

#define STEP (1.0f / 120.0f)
#define MPH 0.44704f
#define YARD 0.9144f
#define RPM (TAU / 60.0f)

/* One ball, alone in the air, from the origin. */
typedef struct Range {
    Arena arena;
    World *world;
    BallSpec spec;
    float density;
    BodyId ball;
} Range;

static void blow(void *user, const Substep *substep) {
    const Range *range = user;
    const Air air = {.density = range->density, .gravity = world_gravity(range->world)};
    aero_apply(&range->spec, &air, range->ball, substep);
}

static void launch(Range *range, BallSpec spec, float speed, float degrees, vec3s spin) {
    *range = (Range){.spec = spec, .density = AIR_DENSITY};
    range->world = world_create(&range->arena,
                                &(WorldDef){.max_bodies = 8, .force_hook = blow, .user = range});
    BodyDef def = aero_ball_body(&spec);
    def.velocity = V3(0.0f, speed * sinf(glm_rad(degrees)), -speed * cosf(glm_rad(degrees)));
    def.spin = spin;
    range->ball = world_add(range->world, &def);
}

typedef struct Arrival {
    vec3s position, velocity;
    float apex;
} Arrival;

/* Flies until coordinate `axis` comes down through `level`, and frees the range. */
static Arrival fly_to(Range *range, int axis, float level) {
    Arrival at = {0};
    for (int step = 0; step < 3000; step++) {
        world_step(range->world, STEP);
        const vec3s now = world_position(range->world, range->ball);
        at.apex = fmaxf(at.apex, now.y);
        if (now.raw[axis] < level) {
            const float share =
                (at.position.raw[axis] - level) / (at.position.raw[axis] - now.raw[axis]);
            at.position = glms_vec3_lerp(at.position, now, share);
            at.velocity = world_velocity(range->world, range->ball);
            arena_free(&range->arena);
            return at;
        }
        at.position = now;
    }
    fail_msg("the ball never arrived");
    return at;
}

static Arrival drive(float mph, float degrees, float rpm) {
    Range range;
    launch(&range, golf_spec, mph * MPH, degrees, V3(rpm * RPM, 0, 0));
    return fly_to(&range, 1, 0.0f);
}

static float descent_degrees(vec3s velocity) {
    return glm_deg(atan2f(-velocity.y, hypotf(velocity.x, velocity.z)));
}

TEST(golf_meets_every_tour_average) {
    enum { MPH_COLUMN, LAUNCH, SPIN, APEX, LANDING, CARRY, COLUMNS };
    FILE *table = fopen(TEST_DATA "/golf-tour-averages.csv", "r");
    assert_non_null(table);
    char line[256];
    int rows = 0;
    while (fgets(line, sizeof line, table) != NULL) {
        if (line[0] == '#' || strncmp(line, "club,", 5) == 0) {
            continue;
        }
        const char *club = strtok(line, ",");
        double row[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) {
            assert_null(number_parse(strtok(NULL, ",\r\n"), &row[i]));
        }
        const Arrival at = drive(row[MPH_COLUMN], row[LAUNCH], row[SPIN]);
        print_message(
            "%-6s carry %5.1f of %3.0f yd, apex %4.1f of %2.0f yd, %4.1f of %2.0f degrees\n", club,
            -at.position.z / YARD, row[CARRY], at.apex / YARD, row[APEX],
            descent_degrees(at.velocity), row[LANDING]);
        assert_percent(-at.position.z / YARD, row[CARRY], 7);
        assert_percent(at.apex / YARD, row[APEX], 15);
        assert_near(descent_degrees(at.velocity), row[LANDING], 8);
        rows++;
    }
    fclose(table);
    assert_int_equal(rows, 12);
}

TEST(the_driver_gives_the_models_own_figures) {
    const Arrival at = drive(167, 10.9f, 2686);
    assert_percent(-at.position.z / YARD, 276.53, 0.2);
    assert_percent(at.apex / YARD, 36.24, 0.5);
    assert_percent(descent_degrees(at.velocity), 40.15, 0.5);
}

static Arrival kick(vec3s rpm) {
    Range range;
    launch(&range, soccer_spec, 25.0f, 16.0f, glms_vec3_scale(rpm, RPM));
    return fly_to(&range, 2, -18.3f);
}

TEST(a_free_kick_bends_as_computed) {
    for (int rpm = 400; rpm <= 900; rpm += 250) {
        const float bend = kick(V3(0, -rpm, 0)).position.x;
        print_message("%d rpm bends %.2f m\n", rpm, bend);
        assert_between(bend, 2.15, 2.73);
    }
}

TEST(soccer_coefficients_are_in_the_measured_ranges) {
    const BallSpec ball = soccer_spec;
    for (int speed = 18; speed <= 26; speed += 4) {
        for (int rpm = 400; rpm <= 700; rpm += 100) {
            const AeroLoad air =
                aero_load(&ball, AIR_DENSITY, V3(0, 0, -speed), V3(0, rpm * RPM, 0));
            const float spin_ratio = ball.radius * rpm * RPM / speed;
            assert_percent(air.drag_coefficient, 0.4127f * powf(spin_ratio, 0.3056f), 2);
            assert_between(air.lift_coefficient, 0.23, 0.29);
        }
    }
    const AeroLoad plain = aero_load(&ball, AIR_DENSITY, V3(0, 0, -25), VEC3_ZERO);
    assert_near(plain.drag_coefficient, 0.155, 0.001);
    assert_vec3_near(plain.lift, VEC3_ZERO, 0);
    assert_between(
        aero_load(&ball, AIR_DENSITY, V3(0, 0, -25), V3(0, 600 * RPM, 0)).drag_coefficient, 0.25,
        0.30);
}

TEST(a_soccer_ball_without_spin_carries_as_computed) {
    Range range;
    launch(&range, soccer_spec, 30.0f, 30.0f, VEC3_ZERO);
    assert_percent(-fly_to(&range, 1, 0.0f).position.z, 55.7, 0.5);
}

TEST(backspin_lifts_topspin_dips_and_clockwise_curves_right) {
    const vec3s plain = kick(VEC3_ZERO).position;
    assert_near(plain.x, 0, 1e-6);
    assert_between(kick(V3(500, 0, 0)).position.y - plain.y, 1.5, 3);
    assert_between(kick(V3(-500, 0, 0)).position.y - plain.y, -3, -1.5);
    /* By the right-hand rule, clockwise from above is spin that points down. */
    assert_between(kick(V3(0, -500, 0)).position.x, 1.5, 3);
    assert_between(kick(V3(0, 500, 0)).position.x, -3, -1.5);
}

TEST(spin_about_the_line_of_flight_does_nothing) {
    const BallSpec ball = golf_spec;
    const AeroLoad air = aero_load(&ball, AIR_DENSITY, V3(0, 0, -50), V3(0, 0, 300));
    assert_vec3_near(air.lift, VEC3_ZERO, 0);
    assert_near(air.drag_coefficient, 0.145, 1e-6);
}

TEST(with_constant_coefficients_the_heading_turns_by_the_log_law) {
    const BallSpec ball = {0.43f, 0.11f, 0.09f, .drag = 0.27f, .lift = 0.25f};
    Range range;
    launch(&range, ball, 25.0f, 0.0f, V3(0, -60, 0));
    world_set_gravity(range.world, VEC3_ZERO);
    for (int step = 0; step < 480; step++) {
        world_step(range.world, STEP);
    }
    const vec3s v = world_velocity(range.world, range.ball);
    const float turn = atan2f(v.x, -v.z);
    print_message("turned %.4f rad, slowed to %.3f m/s\n", turn, glms_vec3_norm(v));
    assert_between(turn, 0.5, 1.5);
    assert_percent(turn, 0.25f / 0.27f * logf(25.0f / glms_vec3_norm(v)), 0.2);
    arena_free(&range.arena);
}

/* dω/dt = -k·v·ω/R makes the spin fall exponentially with the distance flown. */
TEST(golf_spin_decays_as_smits_and_smith_found) {
    Range range;
    launch(&range, golf_spec, 70.0f, 11.0f, V3(300, 0, 0));
    float path = 0.0f;
    for (int step = 0; step < 720; step++) {
        const vec3s before = world_position(range.world, range.ball);
        world_step(range.world, STEP);
        path += glms_vec3_distance(before, world_position(range.world, range.ball));
    }
    const float lost = 300.0f - world_spin(range.world, range.ball).x;
    assert_percent(lost, 300.0f * (1.0f - expf(-2e-5f * path / 0.021335f)), 1);
    arena_free(&range.arena);
}

TEST(in_a_vacuum_spin_changes_nothing) {
    Range range;
    launch(&range, soccer_spec, 20.0f, 45.0f, V3(40, -40, 0));
    range.density = 0.0f;
    const Arrival at = fly_to(&range, 1, 0.0f);
    assert_percent(-at.position.z, 400.0 / 9.81, 0.2);
    assert_near(at.position.x, 0, 1e-6);
}

TEST(a_ball_at_rest_feels_nothing) {
    const BallSpec ball = golf_spec;
    const AeroLoad air = aero_load(&ball, AIR_DENSITY, VEC3_ZERO, V3(900, 0, 0));
    assert_vec3_near(glms_vec3_add(air.drag, glms_vec3_add(air.lift, air.torque)), VEC3_ZERO, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(golf_meets_every_tour_average),
        cmocka_unit_test(the_driver_gives_the_models_own_figures),
        cmocka_unit_test(a_free_kick_bends_as_computed),
        cmocka_unit_test(soccer_coefficients_are_in_the_measured_ranges),
        cmocka_unit_test(a_soccer_ball_without_spin_carries_as_computed),
        cmocka_unit_test(backspin_lifts_topspin_dips_and_clockwise_curves_right),
        cmocka_unit_test(spin_about_the_line_of_flight_does_nothing),
        cmocka_unit_test(with_constant_coefficients_the_heading_turns_by_the_log_law),
        cmocka_unit_test(golf_spin_decays_as_smits_and_smith_found),
        cmocka_unit_test(in_a_vacuum_spin_changes_nothing),
        cmocka_unit_test(a_ball_at_rest_feels_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
