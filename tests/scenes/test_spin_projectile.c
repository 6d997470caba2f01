/* A ball of your own on the golf range, against closed forms. */
#include <stdio.h>

#include "scenes/spin/spin.h"
#include "support/check.h"
#include "support/scene_fixture.h"

#define G 9.81

/* One step after a tap. */
static SceneFixture *fire(const char *station, const char *settings) {
    char all[512];
    snprintf(all, sizeof all, "spin.station=%s spin.ghost=off %s", station, settings);
    SceneFixture *range = scene_fixture_create("spin", 1, all);
    scene_fixture_tap(range);
    return range;
}

static const BallFlight *flight_of(const SceneFixture *range) {
    return &shots_recent(range->state, 0)->flight;
}

/* Until it lands; and all the way, it is in the side view. */
static const BallFlight *land(SceneFixture *range) {
    for (int step = 0; step < 30 * STEPS_PER_SECOND && !flight_of(range)->landed; step++) {
        scene_fixture_step(range);
        const vec3s seen =
            pose_local_point(range->stage->layout.lookout, flight_of(range)->position);
        assert_between(seen.x / -seen.z, -0.7, 0.7);
        assert_between(seen.y / -seen.z, -0.4, 0.4);
    }
    assert_true(flight_of(range)->landed);
    return flight_of(range);
}

TEST(from_a_height_in_a_vacuum_it_flies_a_parabola_and_the_board_says_so) {
    SceneFixture *range = fire("golf", "spin.air=0 spin.wind=20 spin.height=5 spin.speed=20 "
                                       "spin.elevation=30 spin.mass=3 spin.radius=0.2");
    const Measure measure = land(range)->measure;
    const double seconds = (10 + sqrt(100 + 2 * G * 5)) / G;
    assert_percent(measure.seconds, seconds, 0.15);
    assert_percent(measure.carry, 20 * cos(GLM_PI / 6) * seconds, 0.15);
    assert_percent(measure.apex, 100 / (2 * G), 0.3);
    assert_near(flight_of(range)->landing.x, flight_of(range)->start.x, 1e-3);
    BoardRow rows[MAX_BOARD_ROWS];
    assert_int_equal(board_rows(range->state, rows), 7);
    assert_string_equal(rows[1].value, "30.0°");
    assert_string_equal(rows[4].value, "10.1 m");
    assert_string_equal(rows[5].value, "2.45 s");
    scene_fixture_destroy(range);
}

TEST(a_dropped_ball_nears_its_terminal_speed_and_the_next_waits_on_the_mast) {
    SceneFixture *range =
        fire("soccer", "spin.height=12 spin.speed=0 spin.mass=0.05 spin.drag=0.5 spin.lift=0");
    const double terminal = sqrt(2 * 0.05 * G / (1.2 * 0.5 * GLM_PI * 0.11 * 0.11));
    const double seconds = terminal / G * acosh(exp(G * 12 / (terminal * terminal)));
    assert_percent(land(range)->measure.seconds, seconds, 0.2);
    const Spin *spin = range->state;
    assert_near(world_position(range->stage->world, spin->tee.ball).y, 12.11, 1e-3);
    assert_true(world_is_asleep(range->stage->world, spin->tee.ball));
    scene_fixture_destroy(range);
}

/* Seen from the air, a ball dropped in a wind was launched level, into still air. */
TEST(wind_is_a_change_of_frame) {
    SceneFixture *still = fire("golf", "spin.height=20 spin.speed=15 spin.elevation=0");
    SceneFixture *windy = fire("golf", "spin.height=20 spin.speed=0 spin.wind=15");
    scene_fixture_run(still, 1.5f);
    scene_fixture_run(windy, 1.5f);
    const float seconds = (float)flight_of(windy)->steps * STEP_SECONDS;
    assert_between(flight_of(windy)->position.z - flight_of(windy)->start.z, 0.5, 10);
    assert_vec3_near(vec3_along(flight_of(windy)->position, VEC3_AHEAD, 15 * seconds),
                     flight_of(still)->position, 0.005);

    /* From the right it blows a shot to the left, and leaves the balls that lie about. */
    scene_fixture_set(still, "spin.wind=30 spin.wind_from=90 spin.speed=30");
    scene_fixture_tap(still);
    assert_between(land(still)->measure.side, -30, -5);
    const Spin *spin = still->state;
    assert_vec3_near(world_position(still->stage->world, spin->stand.ball),
                     balls_resting_on(spin, spin->site.stand), 0.005);
    scene_fixture_destroy(still);
    scene_fixture_destroy(windy);
}

TEST(with_lift_alone_it_flies_a_circle) {
    SceneFixture *range = fire("soccer", "world.gravity=0 spin.height=30 spin.elevation=0 "
                                         "spin.drag=0 spin.lift=1 spin.mass=0.1");
    const float radius = 2 * 0.1f / (1.2f * GLM_PIf * 0.11f * 0.11f);
    const vec3s centre = vec3_along(flight_of(range)->start, VEC3_RIGHT, radius);
    scene_fixture_run(range, 0.8f);
    assert_percent(glms_vec3_distance(flight_of(range)->position, centre), radius, 1);
    assert_percent(glms_vec3_norm(flight_of(range)->velocity), 25, 0.01);
    scene_fixture_destroy(range);
}

TEST(the_ends_of_the_ranges_are_still_right) {
    /* The lightest and largest, in the thickest air, is stopped at once and goes with the wind. */
    SceneFixture *range =
        fire("golf", "spin.height=100 spin.speed=120 spin.mass=0.001 spin.radius=0.5 spin.air=5 "
                     "spin.drag=3 spin.lift=0 spin.wind=40 spin.wind_from=180");
    scene_fixture_run(range, 0.5f);
    const float terminal = sqrtf(2 * 0.001f * (float)G / (5 * 3 * GLM_PIf * 0.25f));
    assert_vec3_near(flight_of(range)->velocity, V3(0, -terminal, -40), 0.01f * terminal);
    scene_fixture_set(range, "spin.drag=0 spin.lift=2 spin.backspin=15000 spin.view=side");
    scene_fixture_tap(range);
    scene_fixture_run(range, 0.5f);
    assert_between(glms_vec3_norm(flight_of(range)->velocity), 0, 125);
    assert_false(scene_fixture_digest(range).not_finite);
    scene_fixture_draw(range, true);
    scene_fixture_destroy(range);

    /* The heaviest and smallest hardly notices the air. */
    range = fire("golf", "spin.mass=100 spin.radius=0.005 spin.speed=60 spin.elevation=10");
    assert_percent(land(range)->measure.carry, 3600 * sin(GLM_PI / 9) / G, 0.2);
    scene_fixture_destroy(range);
}

TEST(a_balloon_that_is_all_lift_gains_no_speed_from_its_bounces) {
    SceneFixture *fixture = scene_fixture_create(
        "spin", 1,
        "spin.station=golf spin.mass=0.001 spin.radius=0.5 spin.speed=0 spin.drag=0 spin.lift=2 "
        "spin.wind=40 spin.air=5");
    const World *world = fixture->stage->world;
    const BodyId ball = ((const Spin *)fixture->state)->tee.ball;
    scene_fixture_tap(fixture);
    for (int step = 0; step < STEPS_PER_SECOND && world_has(world, ball); step++) {
        scene_fixture_step(fixture);
        /* Lift only turns its 40 m/s through the air, to which the wind may add as much. */
        assert_between(world_has(world, ball) ? glms_vec3_norm(world_velocity(world, ball)) : 0, 0,
                       100);
    }
    scene_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_a_height_in_a_vacuum_it_flies_a_parabola_and_the_board_says_so),
        cmocka_unit_test(a_dropped_ball_nears_its_terminal_speed_and_the_next_waits_on_the_mast),
        cmocka_unit_test(wind_is_a_change_of_frame),
        cmocka_unit_test(with_lift_alone_it_flies_a_circle),
        cmocka_unit_test(the_ends_of_the_ranges_are_still_right),
        cmocka_unit_test(a_balloon_that_is_all_lift_gains_no_speed_from_its_bounces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
