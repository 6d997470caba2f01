/* The pipes, the compass and the force gauge, against theory and by hand and mouse. */
#include <stdio.h>

#include "scenes/magnets/balls/balls.h"
#include "support/check.h"
#include "support/scene_fixture.h"

#define MU0 (4e-7 * GLM_PI)
#define EYE V3(0, EYE_HEIGHT, 0)

static BodyId body_of(const SceneFixture *fixture, MagnetsTarget target) {
    return fixture->stage->targets[target].body;
}

static void place(SceneFixture *fixture, BodyId body, vec3s position, vec3s north) {
    stage_place(fixture->stage, body, (Pose){position, quat_between(VEC3_UP, north)}, VEC3_ZERO,
                VEC3_ZERO);
}

/* With a mouse the ray is from the eye; a hand is just over the point. */
static void reach(SceneFixture *fixture, bool mouse, vec3s point) {
    Hand *hand = &fixture->person.hands[HAND_RIGHT];
    hand->pose = pose_at(mouse ? V3(0.2f, 1.3f, -0.3f) : vec3_along(point, VEC3_UP, 0.03f));
    hand->aim = mouse ? pose_looking(EYE, point) : hand->pose;
}

/* Takes what is at one point through others, pauses at the last, and lets go. */
static void drag(SceneFixture *fixture, bool mouse, const vec3s *way, int count) {
    enum { LEG_STEPS = 60 };
    reach(fixture, mouse, way[0]);
    scene_fixture_run(fixture, 0.05f);
    fixture->person.hands[HAND_RIGHT].grip = true;
    scene_fixture_run(fixture, 0.15f);
    assert_int_not_equal(fixture->stage->input.grabs[HAND_RIGHT].held, 0);
    for (int i = 0; i < (count - 1) * LEG_STEPS; i++) {
        const vec3s *from = &way[i / LEG_STEPS];
        const float t = glm_smoothstep(0, LEG_STEPS, i % LEG_STEPS + 1);
        reach(fixture, mouse, glms_vec3_lerp(from[0], from[1], t));
        scene_fixture_step(fixture);
    }
    scene_fixture_run(fixture, 0.4f);
    fixture->person.hands[HAND_RIGHT].grip = false;
    scene_fixture_step(fixture);
    fixture->person.hands[HAND_RIGHT].present = mouse;
}

/* The weight over (15/1024) (mu0 m)² sigma (1/a³ - 1/b³), in which the radius cancels. */
static double terminal_speed(double remanence, double density, double gravity) {
    const double volume = 4 * GLM_PI / 3;
    return density * gravity /
           (15.0 / 1024 * remanence * remanence * volume * 5.8e7 * (pow(1.1, -3) - pow(1.6, -3)));
}

static SceneFixture *create_pipe(double radius, double remanence, double density, double gravity) {
    char settings[200];
    snprintf(settings, sizeof settings,
             "magnets.layout=pipe magnets.radius=%g magnets.remanence=%g magnets.density=%g "
             "world.gravity=%g",
             radius, remanence, density, gravity);
    return scene_fixture_create("magnets", 1, settings);
}

TEST(a_magnet_sinks_through_copper_at_the_closed_forms_speed) {
    assert_percent(terminal_speed(0.4, 4900, 9.81), 0.166, 0.3);
    static const double cases[][4] = {{0.02, 0.4, 4900, 9.81},
                                      {0.03, 0.183, 4900, 9.81},
                                      {0.0025, 0.262, 10000, 9.81},
                                      {0.011, 0.6, 3000, 100}};
    for (int i = 0; i < COUNT(cases); i++) {
        const double *c = cases[i], expected = terminal_speed(c[1], c[2], c[3]);
        SceneFixture *fixture = create_pipe(c[0], c[1], c[2], c[3]);
        assert_true(isnan(scene_fixture_result(fixture, "pipe_speed_m_s")));
        scene_fixture_run(fixture, 0.25 / expected + 0.1);
        assert_percent(scene_fixture_result(fixture, "pipe_speed_m_s"), expected, 1.5);
        scene_fixture_destroy(fixture);
    }
}

/* It is slower than a body that falls asleep. */
TEST(the_slowest_magnet_creeps_on) {
    SceneFixture *fixture = create_pipe(0.03, 1.5, 2000, 9.81);
    const BodyId ball = body_of(fixture, TARGET_MAGNET);
    place(fixture, ball, vec3_along(scene_fixture_locate(fixture, "pipe"), VEC3_UP, -0.2f),
          VEC3_UP);
    scene_fixture_run(fixture, 0.7f);
    assert_percent(-world_velocity(fixture->stage->world, ball).y, terminal_speed(1.5, 2000, 9.81),
                   1);
    scene_fixture_destroy(fixture);
}

TEST(a_magnet_on_its_side_is_braked_less_and_a_tumbling_one_stops_turning) {
    SceneFixture *fixture = create_pipe(0.02, 0.4, 4900, 9.81);
    World *world = fixture->stage->world;
    const BodyId ball = body_of(fixture, TARGET_MAGNET);
    place(fixture, ball, vec3_along(scene_fixture_locate(fixture, "pipe"), VEC3_UP, -0.1f),
          VEC3_RIGHT);
    scene_fixture_run(fixture, 0.3f);
    assert_percent(-world_velocity(world, ball).y, 0.166 / 0.69, 1);
    world_set_motion(world, ball, VEC3_ZERO, V3(0, 0, 50));
    scene_fixture_run(fixture, 0.1f);
    assert_near(world_spin(world, ball).z, 0, 0.1);
    scene_fixture_destroy(fixture);
}

TEST(hand_and_mouse_find_either_funnel_and_only_copper_brakes) {
    for (int trial = 0; trial < 4; trial++) {
        const bool mouse = trial / 2;
        const int pipe = trial % 2;
        SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.count=2");
        static DropPipes plan;
        pipes_plan(&plan, 0.02f, false);
        const BodyId ball = body_of(fixture, TARGET_MAGNET);
        const vec3s start = ON_TABLE(-0.25f, 0.02f, 0.2f), top = pipes_top(&plan, pipe);
        place(fixture, ball, start, VEC3_UP);
        place(fixture, body_of(fixture, TARGET_CHAIN_END), ON_TABLE(0.4f, 0.02f, -0.3f), VEC3_UP);
        /* It ends 3 cm wide of the mark. */
        const vec3s way[] = {start, vec3_along(start, VEC3_UP, 0.55f),
                             glms_vec3_add(top, V3(0.01f, 0.08f, 0.02f))};
        drag(fixture, mouse, way, COUNT(way));
        float inside = 0;
        for (int i = 0; i < 3 * STEPS_PER_SECOND; i++) {
            scene_fixture_step(fixture);
            const vec3s offset = glms_vec3_sub(world_position(fixture->stage->world, ball), top);
            const bool in_bore = glms_vec3_norm(vec3_level(offset)) < 0.005f;
            inside += in_bore && offset.y < 0 && offset.y > -plan.copper.length ? STEP_SECONDS : 0;
        }
        assert_between(inside, pipe == PIPE_COPPER ? 1.1 : 0.12, pipe == PIPE_COPPER ? 1.9 : 0.25);
        assert_near(world_position(fixture->stage->world, ball).y, start.y, 0.002);
        scene_fixture_destroy(fixture);
    }
}

static void run_compass(PocketCompass *compass, const World *world, const Dipoles *dipoles,
                        float seconds) {
    for (int i = 0; i < seconds * STEPS_PER_SECOND; i++) {
        compass_step(compass, world, dipoles);
    }
}

TEST(the_compass_swings_to_north_and_follows_the_tangent_law_near_a_magnet) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.count=2");
    const World *world = fixture->stage->world;
    PocketCompass compass = {.body = body_of(fixture, TARGET_COMPASS), .needle = VEC3_RIGHT};
    static Dipoles dipoles = {.closest = 0.01f};
    run_compass(&compass, world, &dipoles, 0.8f);
    assert_between(vec3_yaw(compass.needle), 0.3, 1.2); /* past north */
    run_compass(&compass, world, &dipoles, 6);
    assert_vec3_near(compass.needle, VEC3_AHEAD, 0.01);
    dipoles.count = 1;
    block_set(dipoles.moments, 0, V3(10, 0, 0));
    for (float distance = 0.6f; distance > 0.02f; distance /= 2) {
        block_set(dipoles.positions, 0,
                  vec3_along(world_position(world, compass.body), VEC3_RIGHT, distance));
        run_compass(&compass, world, &dipoles, 6);
        assert_near(-vec3_yaw(compass.needle), atan(2e-7 * 10 / pow(distance, 3) / 25e-6), 0.01);
    }
    scene_fixture_destroy(fixture);
}

/* Touching balls pull with pi Br² R² / (6 mu0). */
static double pair_force(double distance) {
    return GLM_PI * 0.16 * 0.0004 / (6 * MU0) * pow(0.04 / distance, 4);
}

TEST(the_pairs_force_falls_as_the_fourth_power_and_the_gauge_holds_it_apart) {
    static const double distances[] = {0.005, 0.1, 1.4};
    for (int trial = 0; trial < 2 * COUNT(distances); trial++) {
        char settings[100];
        snprintf(settings, sizeof settings, "magnets.layout=%s magnets.distance=%g",
                 trial % 2 ? "pair" : "gauge", distances[trial / 2]);
        SceneFixture *fixture = scene_fixture_create("magnets", 1, settings);
        scene_fixture_run(fixture, 0.2f);
        assert_percent(scene_fixture_result(fixture, "force_n"),
                       pair_force(fmax(distances[trial / 2], 0.04)), 0.01);
        scene_fixture_destroy(fixture);
    }
}

TEST(the_carriage_keeps_to_its_slide_and_stays_where_it_is_left) {
    for (int mouse = 0; mouse < 2; mouse++) {
        SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.layout=gauge");
        const vec3s fixed = scene_fixture_locate(fixture, "magnet");
        const vec3s start = scene_fixture_locate(fixture, "other-magnet");
        const vec3s way[] = {start, glms_vec3_add(start, V3(mouse ? -0.4f : 0.1f, 0.1f, 0.05f))};
        drag(fixture, mouse, way, COUNT(way));
        scene_fixture_run(fixture, 0.5f);
        const float distance = mouse ? 0.04f : 0.2f;
        assert_vec3_near(scene_fixture_locate(fixture, "other-magnet"),
                         vec3_along(fixed, VEC3_RIGHT, distance), 0.001);
        assert_percent(scene_fixture_result(fixture, "force_n"), pair_force(distance), 2);
        scene_fixture_destroy(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_magnet_sinks_through_copper_at_the_closed_forms_speed),
        cmocka_unit_test(the_slowest_magnet_creeps_on),
        cmocka_unit_test(a_magnet_on_its_side_is_braked_less_and_a_tumbling_one_stops_turning),
        cmocka_unit_test(hand_and_mouse_find_either_funnel_and_only_copper_brakes),
        cmocka_unit_test(the_compass_swings_to_north_and_follows_the_tangent_law_near_a_magnet),
        cmocka_unit_test(the_pairs_force_falls_as_the_fourth_power_and_the_gauge_holds_it_apart),
        cmocka_unit_test(the_carriage_keeps_to_its_slide_and_stays_where_it_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
