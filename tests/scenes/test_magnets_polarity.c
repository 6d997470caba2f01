/* The magnets scene in its polarity model. */
#include <string.h>

#include "physics/rigid/world.h"
#include "scenes/magnets/magnets.h"
#include "support/check.h"
#include "support/scene_fixture.h"

#define PAIR "magnets.model=polarity magnets.layout=pair "

static float gap(const SceneFixture *fixture) {
    return glms_vec3_distance(scene_fixture_locate(fixture, "magnet"),
                              scene_fixture_locate(fixture, "other-magnet"));
}

static void fire_at(SceneFixture *fixture, const char *target) {
    scene_fixture_point(fixture, HAND_RIGHT, V3(0, 1.4f, -0.2f),
                        scene_fixture_locate(fixture, target));
    scene_fixture_tap(fixture);
    scene_fixture_step(fixture);
}

TEST(a_pair_closes_with_the_set_force_at_any_distance_within_reach) {
    const char *const settings[] = {PAIR "magnets.distance=0.2", PAIR "magnets.distance=0.4"};
    for (int i = 0; i < COUNT(settings); i++) {
        SceneFixture *fixture = scene_fixture_create("magnets", 1, settings[i]);
        const float start = gap(fixture);
        scene_fixture_run(fixture, 0.25f);
        assert_percent(start - gap(fixture), 0.01 / 0.01 * 0.25 * 0.25, 2);
        scene_fixture_run(fixture, 1);
        assert_near(scene_fixture_result(fixture, "largest_cluster"), 2, 0);
        scene_fixture_destroy(fixture);
    }
    SceneFixture *fixture = scene_fixture_create("magnets", 1, PAIR "magnets.distance=0.43");
    scene_fixture_run(fixture, 0.5f);
    assert_near(gap(fixture), 0.43, 1e-5);
    scene_fixture_destroy(fixture);
}

TEST(fire_steps_a_charge_through_neutral_to_repulsion) {
    SceneFixture *fixture =
        scene_fixture_create("magnets", 1, PAIR "magnets.distance=0.3 world.gravity=0");
    fire_at(fixture, "magnet");
    assert_int_equal(fixture->cues.haptics[HAND_LEFT].strength, 0);
    scene_fixture_run(fixture, 0.2f);
    assert_near(gap(fixture), 0.3, 1e-5);
    fire_at(fixture, "magnet");
    scene_fixture_run(fixture, 0.1f);
    assert_between(gap(fixture), 0.308, 0.318);
    assert_near(scene_fixture_result(fixture, "charge_changes"), 2, 0);
    scene_fixture_destroy(fixture);
}

TEST(a_cube_that_is_held_through_a_teleport_stays_over_the_table) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, PAIR "magnets.distance=0.6");
    const vec3s start = scene_fixture_locate(fixture, "magnet"), jump = V3(0, -0.5f, 3);
    scene_fixture_point(fixture, HAND_RIGHT, start, V3(0, 1, -9));
    scene_fixture_step(fixture);
    fixture->person.hands[HAND_RIGHT].grip = true;
    scene_fixture_run(fixture, 0.1f);
    assert_int_not_equal(fixture->stage->input.grabs[HAND_RIGHT].held, 0);
    Hand *hand = &fixture->person.hands[HAND_RIGHT];
    hand->aim.position = hand->pose.position = glms_vec3_add(start, jump);
    fixture->person.head.position = glms_vec3_add(fixture->person.head.position, jump);
    fixture->person.teleported = true;
    scene_fixture_step(fixture);
    fixture->person.teleported = false;
    scene_fixture_run(fixture, 0.1f);
    const vec3s end = scene_fixture_locate(fixture, "magnet");
    assert_near(end.z, TABLE_Z, TABLE_HALF_DEPTH);
    assert_between(end.y, TABLE_TOP, 2);
    scene_fixture_destroy(fixture);
}

TEST(a_small_step_leaves_the_polarity_as_it_was) {
    SceneFixture *fixture =
        scene_fixture_create("magnets", 1, PAIR "magnets.distance=0.3 magnets.charge_step=0.5");
    fire_at(fixture, "magnet");
    scene_fixture_run(fixture, 0.1f);
    assert_between(gap(fixture), 0.282, 0.292);
    scene_fixture_destroy(fixture);
}

/* The share of floating cubes that move mostly across the line to their nearer cylinder. */
static double share_in_orbit(const SceneFixture *fixture) {
    const World *world = fixture->stage->world;
    int floating = 0;
    int orbiting = 0;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const vec3s position = world_position(world, id);
        if (world_info(world, id)->type == BODY_DYNAMIC &&
            strcmp(world_info(world, id)->kind, "cube") == 0 && position.y > TABLE_TOP + 0.02f) {
            const vec3s arm = glms_vec3_sub(
                position,
                scene_fixture_locate(fixture, position.x < 0 ? "magnet" : "other-magnet"));
            floating++;
            orbiting += glms_vec3_norm(glms_vec3_cross(glms_vec3_normalize(arm),
                                                       world_velocity(world, id))) > 0.2f;
        }
    }
    assert_in_range(floating, 60, 72);
    return (double)orbiting / floating;
}

TEST(the_swarm_orbits_for_good_and_deserts_a_cylinder_that_loses_its_charge) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.model=polarity");
    assert_between(share_in_orbit(fixture), 0.9, 1);
    scene_fixture_run(fixture, 20);
    assert_between(share_in_orbit(fixture), 0.75, 1);
    assert_between(scene_fixture_result(fixture, "left_cubes"), 15, 60);
    const double before = scene_fixture_result(fixture, "right_cubes");
    assert_non_null(stage_check(fixture->stage));
    fire_at(fixture, "magnet");
    scene_fixture_run(fixture, 8);
    assert_near(scene_fixture_result(fixture, "left_cubes"), 0, 0);
    assert_between(scene_fixture_result(fixture, "right_cubes"), before + 10, 72);
    assert_null(stage_check(fixture->stage));
    scene_fixture_draw(fixture, true);
    scene_fixture_destroy(fixture);
}

TEST(the_recipe_alone_gains_no_energy_in_orbit) {
    SceneFixture *fixture = scene_fixture_create(
        "magnets", 2, "magnets.model=polarity magnets.count=2 magnets.cruise=0 magnets.reach=0.3");
    const float radius = glms_vec3_distance(scene_fixture_locate(fixture, "cube"),
                                            scene_fixture_locate(fixture, "magnet"));
    scene_fixture_run(fixture, 30);
    assert_percent(glms_vec3_distance(scene_fixture_locate(fixture, "cube"),
                                      scene_fixture_locate(fixture, "magnet")),
                   radius, 5);
    scene_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_closes_with_the_set_force_at_any_distance_within_reach),
        cmocka_unit_test(fire_steps_a_charge_through_neutral_to_repulsion),
        cmocka_unit_test(a_cube_that_is_held_through_a_teleport_stays_over_the_table),
        cmocka_unit_test(a_small_step_leaves_the_polarity_as_it_was),
        cmocka_unit_test(the_swarm_orbits_for_good_and_deserts_a_cylinder_that_loses_its_charge),
        cmocka_unit_test(the_recipe_alone_gains_no_energy_in_orbit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
