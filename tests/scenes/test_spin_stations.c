/* Each station of the spin scene, played through the scene. */
#include <string.h>

#include "physics/world.h"
#include "support/check.h"
#include "support/rig.h"

/* The first body of a kind, or the one after `after`; zero if there is none. */
static BodyId next_of_kind(const Rig *rig, const char *kind, BodyId after) {
    BodyId id = after;
    do {
        id = world_next(rig_world(rig), id);
    } while (id != 0 && strcmp(world_info(rig_world(rig), id)->kind, kind) != 0);
    return id;
}

static int count_of_kind(const Rig *rig, const char *kind) {
    int count = 0;
    for (BodyId id = 0; (id = next_of_kind(rig, kind, id)) != 0;) {
        count++;
    }
    return count;
}

static void play(Rig *rig, const char *settings, float seconds) {
    rig_set(rig, settings);
    rig_tap(rig);
    rig_run(rig, seconds);
}

TEST(a_free_kick_bends_round_the_wall_into_the_goal) {
    Rig *rig = rig_create("spin", 1, "");
    play(rig, "", 4.0f);
    assert_int_equal(rig_result(rig, "goals"), 1);
    assert_between(rig_result(rig, "side_m"), 2.5, 4);
    const vec3s netted = rig_locate(rig, "shot");
    const vec3s tee = rig_locate(rig, "tee");

    play(rig, "spin.sidespin=0", 3.0f); /* the same kick with no spin goes wide */
    assert_int_equal(rig_result(rig, "goals"), 1);
    assert_between(rig_result(rig, "carry_m"), 23, 35);

    /* The straight way to where it scored is through the wall. */
    const Cast straight = {vec3_along(tee, VEC3_UP, 0.5f), netted, .radius = 0.11f};
    const Hit hit = world_cast(rig_world(rig), &straight);
    assert_near(tee.z - hit.point.z, 9.15, 0.4);
    play(rig, "spin.heading=9 spin.elevation=11", 3.0f);
    assert_near(rig_result(rig, "carry_m"), 9.0, 0.4);
    assert_int_equal(rig_result(rig, "goals"), 1);
    rig_destroy(rig);
}

TEST(a_press_that_comes_too_soon_waits_its_turn) {
    Rig *rig = rig_create("spin", 1, "");
    play(rig, "", 0.1f);
    play(rig, "", 0.1f);
    assert_int_equal(rig_result(rig, "shots"), 1);
    rig_run(rig, 0.3f);
    assert_int_equal(rig_result(rig, "shots"), 2);
    rig_destroy(rig);
}

TEST(rapid_fire_reuses_the_oldest_balls) {
    Rig *rig = rig_create("spin", 1, "comfort.flashes=full");
    for (int i = 0; i < 60; i++) {
        play(rig, "", STEP_SECONDS);
    }
    assert_int_equal(rig_result(rig, "shots"), 60);
    assert_int_equal(count_of_kind(rig, "soccer-ball"), 8);
    rig_run(rig, 2.0f);
    assert_between(rig_result(rig, "carry_m"), 18, 23);
    rig_destroy(rig);
}

/* The cue ball's speed down the table, 0.3 s after it has met the object ball. */
static float speed_after_contact(Rig *rig, const char *settings) {
    play(rig, settings, STEP_SECONDS);
    for (int step = 0; step < 120 && isnan(rig_result(rig, "carry_m")); step++) {
        rig_step(rig);
    }
    assert_near(rig_result(rig, "carry_m"), 0.35 - 2 * 0.028575, 0.002);
    rig_run(rig, 0.3f);
    return -world_velocity(rig_world(rig), next_of_kind(rig, "cue-ball", 0)).z;
}

TEST(backspin_draws_and_topspin_follows) {
    Rig *rig = rig_create("spin", 1,
                          "spin.station=pool spin.rack=single spin.speed=2 comfort.flashes=full");
    assert_between(speed_after_contact(rig, "spin.backspin=800"), -0.5, -0.3);
    assert_between(speed_after_contact(rig, "spin.backspin=-668"), 0.45, 0.7);
    /* Just enough backspin to die on the way stops it dead. */
    assert_near(speed_after_contact(rig, "spin.backspin=290"), 0, 0.06);
    rig_destroy(rig);
}

TEST(a_stun_shot_rolls_at_five_sevenths_on_the_scenes_cloth) {
    Rig *rig = rig_create("spin", 1,
                          "spin.station=pool spin.rack=single spin.speed=2 spin.backspin=0 "
                          "spin.heading=15");
    play(rig, "", 0.3f);
    const vec3s velocity = world_velocity(rig_world(rig), next_of_kind(rig, "cue-ball", 0));
    assert_percent(glms_vec3_norm(velocity), 2.0 * 5 / 7, 2);
    rig_destroy(rig);
}

TEST(side_changes_the_way_off_a_cushion) {
    Rig *rig = rig_create(
        "spin", 1,
        "spin.station=pool spin.rack=single spin.speed=2 spin.backspin=0 comfort.flashes=full");
    const vec3s tee = rig_locate(rig, "tee");
    rig_point(rig, HAND_RIGHT, V3(0, 1.3f, 0), vec3_along(tee, VEC3_RIGHT, 0.4f));
    const char *const sides[] = {"spin.sidespin=-600", "spin.sidespin=0", "spin.sidespin=600"};
    for (int i = 0; i < COUNT(sides); i++) {
        play(rig, sides[i], 0.4f);
        const vec3s v = world_velocity(rig_world(rig), next_of_kind(rig, "cue-ball", 0));
        assert_between(v.x, -1.6, -0.5);
        /* Clockwise spin grips the cushion and throws the ball to the striker's left, here -z. */
        assert_near(v.z, -0.35 * (i - 1), i == 1 ? 0.01 : 0.2);
    }
    rig_destroy(rig);
}

TEST(the_break_scatters_the_rack_and_the_mark_pots_balls) {
    Rig *rig = rig_create("spin", 1, "spin.station=pool");
    assert_int_equal(count_of_kind(rig, "object-ball"), 15);
    const vec3s apex = rig_locate(rig, "mark");
    play(rig, "", 0.22f);
    /* The blow spreads through the rack, and makes no energy. */
    int moving = 0;
    float energy = 0.0f;
    for (BodyId id = 0; (id = next_of_kind(rig, "object-ball", id)) != 0;) {
        const float speed = glms_vec3_norm(world_velocity(rig_world(rig), id));
        moving += speed > 0.3f;
        energy += 0.5f * world_info(rig_world(rig), id)->mass * speed * speed;
    }
    assert_in_range(moving, 10, 15);
    assert_between(energy / (0.5 * 0.170097 * 6 * 6), 0.5, 0.95);
    rig_run(rig, 6.0f);
    int scattered = 0;
    for (BodyId id = 0; (id = next_of_kind(rig, "object-ball", id)) != 0;) {
        scattered += glms_vec3_distance(world_position(rig_world(rig), id), apex) > 0.3f;
    }
    assert_in_range(scattered, 6, 15);
    for (int shot = 0; shot < 6; shot++) {
        rig_point(rig, HAND_RIGHT, V3(0, 1.3f, 0), rig_locate(rig, "mark"));
        play(rig, "", 6.0f);
    }
    assert_in_range(rig_result(rig, "potted"), 2, 15);
    assert_int_equal(count_of_kind(rig, "object-ball"), 15 - rig_result(rig, "potted"));
    rig_destroy(rig);
}

TEST(the_bowling_ball_hooks_and_the_pins_fall) {
    Rig *rig = rig_create("spin", 1, "spin.station=bowling physics.sleep=off");
    rig_run(rig, 1.0f);
    assert_int_equal(rig_result(rig, "pins_down"), 0); /* they stand by themselves */
    play(rig, "", 5.0f);
    assert_between(rig_result(rig, "side_m"), -1.0, -0.85);
    assert_in_range(rig_result(rig, "pins_down"), 9, 10);
    rig_run(rig, 3.0f);
    for (BodyId id = 0; (id = next_of_kind(rig, "pin", id)) != 0;) { /* and are set up again */
        assert_near(glms_quat_rotatev(world_pose(rig_world(rig), id).orientation, VEC3_UP).y, 1,
                    1e-3);
    }
    assert_int_equal(count_of_kind(rig, "pin"), 10);

    play(rig, "spin.heading=2.38 spin.corkscrew=0",
         5.0f); /* with no hook, the same line finds the gutter */
    assert_int_equal(rig_result(rig, "pins_down"), 0);
    play(rig, "spin.heading=1.8 spin.corkscrew=-294", 3.0f);
    assert_percent(rig_result(rig, "side_m"), -0.93, 5); /* it meets a pin just short of 18.29 m */
    assert_near(1.8 + rig_result(rig, "turn_deg"), -5.53, 0.2);
    rig_destroy(rig);
}

static float energy_of_pit(const Rig *rig) {
    float energy = 0.0f;
    for (BodyId id = 0; (id = next_of_kind(rig, "ball", id)) != 0;) {
        energy += world_kinetic_energy(rig_world(rig), id);
    }
    return energy;
}

TEST(a_hand_stirs_the_pit_and_a_shot_lands_in_it) {
    Rig *rig = rig_create("spin", 1, "spin.station=pit spin.pit_balls=300");
    assert_int_equal(count_of_kind(rig, "ball"), 300);
    rig_run(rig, 2.0f);
    assert_between(energy_of_pit(rig), 0, 0.2);
    const vec3s mark = rig_locate(rig, "mark");
    float felt = 0.0f;
    for (int step = 0; step < 60; step++) {
        const float angle = 0.08f * (float)step;
        const vec3s palm = V3(mark.x + 0.2f * cosf(angle), 0.55f, mark.z + 0.2f * sinf(angle));
        rig_point(rig, HAND_LEFT, palm, VEC3_ZERO);
        rig_step(rig);
        felt = fmaxf(felt, rig->cues.haptics[HAND_LEFT].strength);
    }
    assert_between(energy_of_pit(rig), 1, 100);
    assert_between(felt, 0.1, 1);
    rig->person.hands[HAND_LEFT].present = false;

    play(rig, "", 2.0f);
    assert_vec3_near(rig_locate(rig, "shot"), mark, 0.45);
    assert_near(rig_result(rig, "landing_deg"), 40, 2);

    rig_point(rig, HAND_RIGHT, V3(mark.x + 0.25f, 1.4f, mark.z + 0.25f),
              V3(mark.x + 0.2f, 0, mark.z + 0.2f));
    rig_run(rig, 0.1f);
    rig->person.hands[HAND_RIGHT].grip = true;
    rig_run(rig, 0.1f);
    assert_true(world_is_held(rig_world(rig), rig->input.grabs[HAND_RIGHT].held));
    rig_destroy(rig);
}

TEST(the_largest_and_smallest_pits_build_and_draw) {
    const char *const pits[] = {"spin.station=pit spin.pit_balls=1",
                                "spin.station=pit spin.pit_balls=20000"};
    for (int i = 0; i < COUNT(pits); i++) {
        Rig *rig = rig_create("spin", 1, pits[i]);
        rig_tap(rig);
        assert_int_equal(count_of_kind(rig, "ball"), i == 0 ? 1 : 20000);
        assert_int_equal(rig_result(rig, "spilled"), 0);
        assert_between(rig_locate(rig, "ball").z, -1.04, 0); /* the stand is clear of the wall */
        assert_false(rig_digest(rig).not_finite);
        rig_draw(rig, true);
        rig_destroy(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_kick_bends_round_the_wall_into_the_goal),
        cmocka_unit_test(a_press_that_comes_too_soon_waits_its_turn),
        cmocka_unit_test(rapid_fire_reuses_the_oldest_balls),
        cmocka_unit_test(backspin_draws_and_topspin_follows),
        cmocka_unit_test(a_stun_shot_rolls_at_five_sevenths_on_the_scenes_cloth),
        cmocka_unit_test(side_changes_the_way_off_a_cushion),
        cmocka_unit_test(the_break_scatters_the_rack_and_the_mark_pots_balls),
        cmocka_unit_test(the_bowling_ball_hooks_and_the_pins_fall),
        cmocka_unit_test(a_hand_stirs_the_pit_and_a_shot_lands_in_it),
        cmocka_unit_test(the_largest_and_smallest_pits_build_and_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
