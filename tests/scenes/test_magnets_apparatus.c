/* The pipes, compass, gauge, cannon and cards, against theory and by hand and mouse; and the goals.
 */
#include <stdio.h>

#include "scenes/magnets/balls/balls.h"
#include "support/check.h"
#include "support/goal_check.h"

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
                                      {0.005, 1.3, 7500, 30},
                                      {0.011, 0.6, 3000, 100}};
    for (int i = 0; i < COUNT(cases); i++) {
        const double *c = cases[i], expected = terminal_speed(c[1], c[2], c[3]);
        SceneFixture *fixture = create_pipe(c[0], c[1], c[2], c[3]);
        assert_true(isnan(scene_fixture_result(fixture, "pipe_speed_m_s")));
        scene_fixture_run(fixture, 0.25 / expected + 0.1);
        assert_percent(scene_fixture_result(fixture, "pipe_speed_m_s"), expected, 1);
        scene_fixture_destroy(fixture);
    }
}

/* It is slower than a body that falls asleep, and goes only 10 µm in a substep. */
TEST(the_slowest_magnet_creeps_on) {
    SceneFixture *fixture = create_pipe(0.0025, 1.5, 2000, 9.81);
    scene_fixture_run(fixture, 2);
    const float height = scene_fixture_locate(fixture, "magnet").y;
    scene_fixture_run(fixture, 1);
    assert_percent(height - scene_fixture_locate(fixture, "magnet").y,
                   terminal_speed(1.5, 2000, 9.81), 1);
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
    for (int pipe = 0; pipe < PIPE_COUNT; pipe++) {
        const bool mouse = pipe == PIPE_COPPER;
        SceneFixture *fixture = scene_fixture_create("magnets", 1, "");
        static DropPipes plan;
        pipes_plan(&plan, 0.02f, false);
        const BodyId ball = body_of(fixture, TARGET_OTHER_MAGNET);
        const vec3s start = world_position(fixture->stage->world, ball),
                    top = pipes_top(&plan, pipe);
        /* It ends 3 cm wide of the mark. */
        const vec3s way[] = {start, vec3_along(start, VEC3_UP, 0.55f),
                             glms_vec3_add(top, V3(0.01f, 0.08f, 0.02f))};
        drag(fixture, mouse, way, COUNT(way));
        float inside = 0;
        for (int i = 0; i < (pipe == PIPE_COPPER ? 280 : 80); i++) {
            scene_fixture_step(fixture);
            const vec3s offset = glms_vec3_sub(world_position(fixture->stage->world, ball), top);
            const bool in_bore = glms_vec3_norm(vec3_level(offset)) < 0.005f;
            inside += in_bore && offset.y < 0 && offset.y > -plan.copper.length ? STEP_SECONDS : 0;
        }
        assert_between(inside, pipe == PIPE_COPPER ? 1.1 : 0.12, pipe == PIPE_COPPER ? 1.9 : 0.25);
        assert_near(world_position(fixture->stage->world, ball).y, start.y, 0.02);
        assert_int_equal(goal_is_met(fixture, "pipe"), pipe == PIPE_COPPER);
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
    for (int halvings = 0; halvings < 5; halvings++) {
        const float distance = ldexpf(0.6f, -halvings);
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
    static const double distances[] = {0.005, 1.4};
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

/* Pulls the first ball back along the rail, none too straight, and lets go. */
static void fire_cannon(SceneFixture *fixture, bool mouse, float pull) {
    const vec3s first = scene_fixture_locate(fixture, "shot");
    const vec3s way[] = {first, glms_vec3_add(first, V3(0.015f, 0.02f, pull))};
    fixture->person.hands[HAND_RIGHT].present = true;
    drag(fixture, mouse, way, COUNT(way));
}

TEST(the_cannon_fires_by_mouse_and_hand_and_loads_itself_between) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "");
    for (int shot = 0; shot < 2; shot++) {
        fire_cannon(fixture, shot == 0, shot == 0 ? 0.08f : 0.22f);
        assert_true(isnan(scene_fixture_result(fixture, "cannon_out_m_s")));
        scene_fixture_run(fixture, 2);
        assert_true(scene_fixture_heard(fixture, &gong_ring));
        assert_between(scene_fixture_result(fixture, "cannon_in_m_s"), shot * 0.1,
                       0.01 + shot * 0.3);
        assert_between(scene_fixture_result(fixture, "cannon_out_m_s"), 1.3, 1.7);
        assert_true(goal_is_met(fixture, "gong"));
    }
    scene_fixture_destroy(fixture);
}

/* The cannon's balls follow the first. */
static BodyId cannon_ball(const SceneFixture *fixture, int index) {
    BodyId ball = body_of(fixture, TARGET_SHOT);
    for (int i = 0; i < index; i++) {
        ball = world_next(fixture->stage->world, ball);
    }
    return ball;
}

static double whole_energy(const SceneFixture *fixture) {
    const World *world = fixture->stage->world;
    double energy = scene_fixture_result(fixture, "magnetic_energy_j") +
                    scene_fixture_result(fixture, "kinetic_energy_j");
    for (BodyId ball = 0; (ball = world_next(world, ball)) != 0;) {
        energy +=
            world_info(world, ball)->mass * 9.81 * (world_position(world, ball).y - TABLE_TOP);
    }
    return energy;
}

/* A steel ball is bound to the magnet's pole by alpha B² / 2, with B = Br / 12. */
TEST(the_shot_has_most_of_the_first_balls_binding_energy_and_none_is_gained) {
    static const double radii[] = {0.02, 0.03};
    for (int trial = 0; trial < COUNT(radii); trial++) {
        char settings[100];
        snprintf(settings, sizeof settings, "magnets.radius=%g", radii[trial]);
        SceneFixture *fixture = scene_fixture_create("magnets", 1, settings);
        World *world = fixture->stage->world;
        const BodyId first = cannon_ball(fixture, 0), last = cannon_ball(fixture, CANNON_BALLS - 1);
        const double binding = 0.5e7 * pow(radii[trial], 3) * pow(CANNON_REMANENCE / 12, 2);
        scene_fixture_run(fixture, 1); /* for the table's own first crash */
        place(fixture, first, glms_vec3_add(world_position(world, first), V3(0, 0.01f, 0.18f)),
              VEC3_UP);
        world_set_motion(world, first, V3(0, 0, -0.4f), VEC3_ZERO);
        scene_fixture_step(fixture);
        const double start = whole_energy(fixture),
                     usual = scene_fixture_result(fixture, "substeps");
        double lowest = start, gain = 0, most = 0;
        for (int i = 0; i < 5 * STEPS_PER_SECOND / 2; i++) {
            scene_fixture_step(fixture);
            const double energy = whole_energy(fixture);
            lowest = fmin(lowest, energy);
            /* In the plunge's finer substeps, contacts give up their sag, which is not counted. */
            if (scene_fixture_result(fixture, "substeps") == usual) {
                gain = fmax(gain, energy - lowest);
            }
            most = fmax(most, world_kinetic_energy(world, last));
        }
        assert_between(gain / binding, 0, 0.02);
        assert_between(whole_energy(fixture), -INFINITY, start - 0.5 * binding);
        assert_between(most / binding, 0.65, 1);
        assert_between(scene_fixture_result(fixture, "cannon_out_m_s") /
                           scene_fixture_result(fixture, "cannon_in_m_s"),
                       3, 6);
        scene_fixture_destroy(fixture);
    }
}

TEST(balls_that_fall_to_the_floor_come_back_to_the_cannon) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "");
    const World *world = fixture->stage->world;
    const BodyId fallen[] = {cannon_ball(fixture, 0), cannon_ball(fixture, CANNON_BALLS - 1)};
    const vec3s homes[] = {world_position(world, fallen[0]), world_position(world, fallen[1])};
    place(fixture, fallen[0], V3(0, 0.02f, 1), VEC3_UP);
    place(fixture, fallen[1], V3(1, 0.02f, 1), VEC3_UP);
    scene_fixture_run(fixture, 5.5f);
    assert_vec3_near(world_position(world, fallen[0]), homes[0], 0.003);
    assert_vec3_near(world_position(world, fallen[1]), homes[1], 0.003);
    scene_fixture_destroy(fixture);
}

TEST(the_cannons_balls_bounce_and_the_tables_do_not) {
    for (int cannon = 0; cannon < 2; cannon++) {
        SceneFixture *fixture =
            scene_fixture_create("magnets", 1, "magnets.count=2 world.gravity=0");
        World *world = fixture->stage->world;
        const BodyId a = cannon ? cannon_ball(fixture, 3) : body_of(fixture, TARGET_STEEL);
        const BodyId b = world_next(world, a);
        stage_place(fixture->stage, a, pose_at(V3(0, 2, 1)), VEC3_RIGHT, VEC3_ZERO);
        place(fixture, b, V3(0.1f, 2, 1), VEC3_UP);
        scene_fixture_run(fixture, 0.1f);
        assert_near(world_velocity(world, b).x - world_velocity(world, a).x, cannon * 0.95, 0.005);
        scene_fixture_destroy(fixture);
    }
}

/* Lays the first `count` magnets along a level circle that `round` of them would close. */
static void lay_arc(SceneFixture *fixture, vec3s centre, int count, int round) {
    BodyId ball = body_of(fixture, TARGET_MAGNET);
    for (int i = 0; i < count; i++, ball = world_next(fixture->stage->world, ball)) {
        const float angle = TAU * (i - 0.5f * (count - 1)) / round;
        place(fixture, ball,
              vec3_along(centre, V3(sinf(angle), 0, -cosf(angle)), 0.02f / sinf(GLM_PIf / round)),
              V3(cosf(angle), 0, sinf(angle)));
    }
}

static void touch_something(SceneFixture *fixture) {
    const vec3s wood = scene_fixture_locate(fixture, "wood");
    drag(fixture, true, &wood, 1);
}

static void expect_cards(SceneFixture *fixture, int built) {
    scene_fixture_run(fixture, 1);
    assert_near(scene_fixture_result(fixture, "cards_built"), built, 0);
}

TEST(each_card_knows_its_shape_and_no_other) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.count=14");
    World *world = fixture->stage->world;
    const vec3s middle = ON_TABLE(0, 0.02f, 0);
    touch_something(fixture);
    lay_arc(fixture, vec3_along(middle, VEC3_AHEAD, -6.4f), 13, 1000);
    expect_cards(fixture, 0);
    lay_arc(fixture, vec3_along(middle, VEC3_AHEAD, -6.4f), 14, 1000);
    expect_cards(fixture, 1);
    assert_true(scene_fixture_heard(fixture, &card_chime));
    lay_arc(fixture, ON_TABLE(0.3f, 0.02f, -0.25f), 5, 5);
    expect_cards(fixture, 1);
    lay_arc(fixture, ON_TABLE(-0.2f, 0.02f, -0.25f), 4, 4);
    expect_cards(fixture, 2);

    /* The seventh is put into a ring of six by hand. */
    const vec3s flower = ON_TABLE(-0.4f, 0.02f, 0.2f), seventh = ON_TABLE(0.4f, 0.02f, 0.25f);
    lay_arc(fixture, seventh, 7, 7);
    lay_arc(fixture, flower, 6, 6);
    scene_fixture_run(fixture, 0.5f);
    BodyId ball = body_of(fixture, TARGET_MAGNET);
    for (int i = 0; i < 6; i++) {
        ball = world_next(world, ball);
    }
    const vec3s start = world_position(world, ball);
    const vec3s way[] = {start, vec3_along(flower, VEC3_UP, 0.25f), flower};
    drag(fixture, false, way, COUNT(way));
    expect_cards(fixture, 3);

    const vec3s bar = ON_TABLE(0.4f, 0.02f, 0.25f);
    const BodyId steel = body_of(fixture, TARGET_STEEL);
    place(fixture, ball, bar, VEC3_RIGHT);
    place(fixture, steel, vec3_along(bar, VEC3_RIGHT, 0.04f), VEC3_UP);
    expect_cards(fixture, 3);
    place(fixture, world_next(world, steel), vec3_along(bar, VEC3_RIGHT, -0.04f), VEC3_UP);
    expect_cards(fixture, 4);
    assert_false(goal_is_met(fixture, "ring"));
    scene_fixture_draw(fixture, false);
    scene_fixture_destroy(fixture);
}

TEST(the_given_ring_does_not_count_but_one_that_the_mouse_closes_does) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.count=22");
    touch_something(fixture);
    expect_cards(fixture, 0);
    scene_fixture_destroy(fixture);

    fixture = scene_fixture_create("magnets", 1, "magnets.count=12");
    lay_arc(fixture, ON_TABLE(0, 0.02f, 6.4f), 12, 1000);
    const vec3s end = scene_fixture_locate(fixture, "magnet");
    const vec3s way[] = {end, ON_TABLE(-0.15f, 0.02f, -0.08f), ON_TABLE(0.05f, 0.02f, -0.1f),
                         ON_TABLE(0.2f, 0.02f, -0.05f), ON_TABLE(0.2f, 0.02f, 0.03f)};
    drag(fixture, true, way, COUNT(way));
    scene_fixture_run(fixture, 1);
    assert_true(goal_is_met(fixture, "ring"));
    scene_fixture_destroy(fixture);
}

TEST(a_ring_hides_from_the_compass_and_a_chain_does_not) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "");
    const vec3s floor = V3(0, 0.02f, 0.3f);
    touch_something(fixture);
    place(fixture, body_of(fixture, TARGET_COMPASS), V3(0, 0.01f, 0.5f), VEC3_UP);
    lay_arc(fixture, V3(0, 0.02f, 6.7f), 6, 1000);
    scene_fixture_run(fixture, 1.2f);
    lay_arc(fixture, floor, 6, 6);
    goal_await(fixture, "hide", 1.5f);
    scene_fixture_destroy(fixture);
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
        cmocka_unit_test(the_cannon_fires_by_mouse_and_hand_and_loads_itself_between),
        cmocka_unit_test(the_shot_has_most_of_the_first_balls_binding_energy_and_none_is_gained),
        cmocka_unit_test(balls_that_fall_to_the_floor_come_back_to_the_cannon),
        cmocka_unit_test(the_cannons_balls_bounce_and_the_tables_do_not),
        cmocka_unit_test(each_card_knows_its_shape_and_no_other),
        cmocka_unit_test(the_given_ring_does_not_count_but_one_that_the_mouse_closes_does),
        cmocka_unit_test(a_ring_hides_from_the_compass_and_a_chain_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
