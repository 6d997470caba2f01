/* The magnets scene in its polarity model. */
#include <string.h>

#include "physics/world.h"
#include "scenes/magnets/worktable.h"
#include "support/check.h"
#include "support/rig.h"

#define PAIR "magnets.model=polarity magnets.layout=pair "

static float gap(const Rig *rig) {
    return glms_vec3_distance(rig_locate(rig, "magnet"), rig_locate(rig, "other-magnet"));
}

static void fire_at(Rig *rig, const char *target) {
    rig_point(rig, HAND_RIGHT, V3(0, 1.4f, -0.2f), rig_locate(rig, target));
    rig_tap(rig);
    rig_step(rig);
}

TEST(a_pair_closes_with_the_set_force_at_any_distance_within_reach) {
    const char *const settings[] = {PAIR "magnets.distance=0.2", PAIR "magnets.distance=0.4"};
    for (int i = 0; i < COUNT(settings); i++) {
        Rig *rig = rig_create("magnets", 1, settings[i]);
        const float start = gap(rig);
        rig_run(rig, 0.25f);
        assert_percent(start - gap(rig), 0.01 / 0.01 * 0.25 * 0.25, 2);
        rig_run(rig, 1);
        assert_near(rig_result(rig, "largest_cluster"), 2, 0);
        rig_destroy(rig);
    }
    Rig *rig = rig_create("magnets", 1, PAIR "magnets.distance=0.43");
    rig_run(rig, 0.5f);
    assert_near(gap(rig), 0.43, 1e-5);
    rig_destroy(rig);
}

TEST(fire_steps_a_charge_through_neutral_to_repulsion) {
    Rig *rig = rig_create("magnets", 1, PAIR "magnets.distance=0.3 world.gravity=0");
    fire_at(rig, "magnet");
    assert_int_equal(rig->cues.haptics[HAND_LEFT].strength, 0);
    rig_run(rig, 0.2f);
    assert_near(gap(rig), 0.3, 1e-5);
    fire_at(rig, "magnet");
    rig_run(rig, 0.1f);
    assert_between(gap(rig), 0.308, 0.318);
    assert_near(rig_result(rig, "charge_changes"), 2, 0);
    rig_destroy(rig);
}

TEST(a_small_step_leaves_the_polarity_as_it_was) {
    Rig *rig = rig_create("magnets", 1, PAIR "magnets.distance=0.3 magnets.charge_step=0.5");
    fire_at(rig, "magnet");
    rig_run(rig, 0.1f);
    assert_between(gap(rig), 0.282, 0.292);
    rig_destroy(rig);
}

/* The share of floating cubes that move mostly across the line to their nearer cylinder. */
static double share_in_orbit(const Rig *rig) {
    const World *world = rig->scene->world(rig->state);
    int floating = 0;
    int orbiting = 0;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const vec3s position = world_position(world, id);
        if (world_info(world, id)->type == BODY_DYNAMIC &&
            strcmp(world_info(world, id)->kind, "cube") == 0 && position.y > TABLE_TOP + 0.02f) {
            const vec3s arm = glms_vec3_sub(
                position, rig_locate(rig, position.x < 0 ? "magnet" : "other-magnet"));
            floating++;
            orbiting += glms_vec3_norm(glms_vec3_cross(glms_vec3_normalize(arm),
                                                       world_velocity(world, id))) > 0.2f;
        }
    }
    assert_in_range(floating, 60, 72);
    return (double)orbiting / floating;
}

TEST(the_swarm_orbits_for_good_and_deserts_a_cylinder_that_loses_its_charge) {
    Rig *rig = rig_create("magnets", 1, "magnets.model=polarity");
    assert_between(share_in_orbit(rig), 0.9, 1);
    rig_run(rig, 20);
    assert_between(share_in_orbit(rig), 0.75, 1);
    assert_between(rig_result(rig, "left_cubes"), 15, 60);
    const double before = rig_result(rig, "right_cubes");
    assert_non_null(rig->scene->check(rig->state));
    fire_at(rig, "magnet");
    rig_run(rig, 8);
    assert_near(rig_result(rig, "left_cubes"), 0, 0);
    assert_between(rig_result(rig, "right_cubes"), before + 10, 72);
    assert_null(rig->scene->check(rig->state));
    rig_draw(rig, true);
    rig_destroy(rig);
}

TEST(the_recipe_alone_gains_no_energy_in_orbit) {
    Rig *rig = rig_create(
        "magnets", 2, "magnets.model=polarity magnets.count=2 magnets.cruise=0 magnets.reach=0.3");
    const float radius = glms_vec3_distance(rig_locate(rig, "cube"), rig_locate(rig, "magnet"));
    rig_run(rig, 30);
    assert_percent(glms_vec3_distance(rig_locate(rig, "cube"), rig_locate(rig, "magnet")), radius,
                   5);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_closes_with_the_set_force_at_any_distance_within_reach),
        cmocka_unit_test(fire_steps_a_charge_through_neutral_to_repulsion),
        cmocka_unit_test(a_small_step_leaves_the_polarity_as_it_was),
        cmocka_unit_test(the_swarm_orbits_for_good_and_deserts_a_cylinder_that_loses_its_charge),
        cmocka_unit_test(the_recipe_alone_gains_no_energy_in_orbit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
