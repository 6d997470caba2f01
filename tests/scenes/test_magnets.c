/* The magnets scene in its dipole model, played by hand. */
#include <stdio.h>
#include <string.h>

#include "physics/rigid/world.h"
#include "scenes/magnets/balls/balls.h"
#include "scenes/magnets/magnets.h"
#include "support/check.h"
#include "support/goal_check.h"

static int count_kind(const SceneFixture *fixture, const char *kind) {
    int count = 0;
    for (BodyId id = 0; (id = world_next(fixture->stage->world, id)) != 0;) {
        const BodyInfo *info = world_info(fixture->stage->world, id);
        count += info->type == BODY_DYNAMIC && !(info->groups & GROUPS_UNSEEN) &&
                 (kind == NULL || strcmp(info->kind, kind) == 0);
    }
    return count;
}

/* The height of the highest ball of a kind, but for those on the pendulum's side. */
static float highest(const SceneFixture *fixture, const char *kind) {
    float top = 0;
    for (BodyId id = 0; (id = world_next(fixture->stage->world, id)) != 0;) {
        const vec3s position = world_position(fixture->stage->world, id);
        if (strcmp(world_info(fixture->stage->world, id)->kind, kind) == 0 && position.x < 0.38f) {
            top = fmaxf(top, position.y - TABLE_TOP);
        }
    }
    return top;
}

/* Puts a hand on a target, and closes it. */
static void take(SceneFixture *fixture, int hand, const char *target) {
    const vec3s place = scene_fixture_locate(fixture, target);
    scene_fixture_point(fixture, hand, vec3_along(place, VEC3_UP, 0.03f),
                        vec3_along(place, VEC3_AHEAD, 1));
    scene_fixture_step(fixture);
    fixture->person.hands[hand].grip = true;
    scene_fixture_step(fixture);
    assert_int_not_equal(fixture->stage->input.grabs[hand].held, 0);
}

/* Returns the strongest haptic that the hand felt on the way. */
static float carry(SceneFixture *fixture, int hand, vec3s by, float seconds) {
    Hand *moved = &fixture->person.hands[hand];
    const vec3s from = moved->pose.position;
    const int steps = lroundf(seconds * STEPS_PER_SECOND);
    float felt = 0;
    for (int i = 1; i <= steps; i++) {
        moved->pose.position = moved->aim.position =
            vec3_along(from, by, glm_smoothstep(0, steps, i));
        scene_fixture_step(fixture);
        felt = fmaxf(felt, fixture->cues.haptics[hand].strength);
    }
    return felt;
}

TEST(every_count_and_size_starts_on_the_table_without_overlap) {
    static const int counts[] = {2, 11, 23, 31, 40, 72, 97, 250, 511, MAX_MAGNETS};
    static const float radii[] = {0.0025f, 0.005f, 0.02f, 0.025f, 0.03f};
    static Arrangement set;
    for (int trial = 0; trial < COUNT(counts) * COUNT(radii); trial++) {
        const float radius = radii[trial % COUNT(radii)];
        Random random = random_seeded(trial);
        arrange_table(&set, counts[trial / COUNT(radii)], radius, &random);
        int magnets = 0;
        for (int i = 0; i < set.count; i++) {
            const vec3s place = set.balls[i].pose.position;
            magnets += set.balls[i].kind == BALL_MAGNET;
            assert_near(place.x, 0, TABLE_HALF_WIDTH - radius);
            assert_near(place.z, TABLE_Z, TABLE_HALF_DEPTH - radius);
            assert_between(place.y - TABLE_TOP, 0.999 * radius, 0.7);
            float closest = INFINITY;
            for (int j = 0; j < i; j++) {
                closest = fminf(closest, glms_vec3_distance(place, set.balls[j].pose.position));
            }
            assert_between(closest / radius, 1.998, INFINITY);
        }
        assert_int_equal(magnets, counts[trial / COUNT(radii)]);
    }
}

TEST(the_table_is_alive_at_once_and_its_structures_stand) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "");
    assert_int_equal(count_kind(fixture, "magnet"), 72);
    assert_non_null(stage_check(fixture->stage));
    const vec3s ring = scene_fixture_locate(fixture, "ring");
    const vec3s tower = scene_fixture_locate(fixture, "tower");
    const vec3s bob = scene_fixture_locate(fixture, "pendulum");
    scene_fixture_run(fixture, 0.5f);
    assert_between(glms_vec3_distance(scene_fixture_locate(fixture, "pendulum"), bob), 0.03, 0.3);
    assert_true(scene_fixture_heard(fixture, &magnet_click));
    scene_fixture_run(fixture, 3);
    assert_vec3_near(scene_fixture_locate(fixture, "ring"), ring, 0.002);
    assert_vec3_near(scene_fixture_locate(fixture, "tower"), tower, 0.002);
    assert_near(scene_fixture_locate(fixture, "pendulum").y, bob.y, 0.03);
    assert_near(scene_fixture_result(fixture, "largest_cluster"), 30, 0);
    scene_fixture_destroy(fixture);
}

TEST(the_pair_layout_is_two_magnets_that_close_as_their_energy_says) {
    SceneFixture *fixture =
        scene_fixture_create("magnets", 1,
                             "magnets.layout=pair magnets.distance=0.05 magnets.radius=0.005 "
                             "magnets.remanence=1.3 magnets.density=7500 world.gravity=0");
    assert_int_equal(count_kind(fixture, NULL), 2);
    assert_near(scene_fixture_locate(fixture, "other-magnet").x -
                    scene_fixture_locate(fixture, "magnet").x,
                0.05, 1e-6);
    assert_near(scene_fixture_result(fixture, "largest_cluster"), 1, 0);
    const double start = scene_fixture_result(fixture, "magnetic_energy_j");
    assert_percent(start, -17.604 * 0.01 / 3 / 125, 0.1);
    scene_fixture_run(fixture, 5 * STEP_SECONDS);
    assert_percent(scene_fixture_result(fixture, "kinetic_energy_j"),
                   start - scene_fixture_result(fixture, "magnetic_energy_j"), 5);
    scene_fixture_run(fixture, 1);
    assert_near(scene_fixture_result(fixture, "largest_cluster"), 2, 0);
    assert_percent(scene_fixture_locate(fixture, "other-magnet").x -
                       scene_fixture_locate(fixture, "magnet").x,
                   0.01, 0.5);
    scene_fixture_destroy(fixture);
}

TEST(a_hand_lifts_a_chain_and_swings_it) {
    const char *const grades[] = {
        "magnets.count=10",
        "magnets.count=10 magnets.radius=0.005 magnets.remanence=1.3 magnets.density=7500"};
    for (int i = 0; i < COUNT(grades); i++) {
        SceneFixture *fixture = scene_fixture_create("magnets", 1, grades[i]);
        take(fixture, HAND_RIGHT, "chain-end");
        carry(fixture, HAND_RIGHT, V3(-0.1f, 0.55f, 0), 1.2f);
        carry(fixture, HAND_RIGHT, V3(-0.3f, 0, 0), 0.6f);
        carry(fixture, HAND_RIGHT, V3(0.3f, 0, 0), 0.6f);
        assert_near(scene_fixture_result(fixture, "most_lifted"), 10, 0);
        assert_near(scene_fixture_result(fixture, "largest_cluster"), 10, 0);
        assert_null(stage_check(fixture->stage));
        assert_true(goal_is_met(fixture, "chain"));
        scene_fixture_destroy(fixture);
    }
}

TEST(a_jerky_hand_keeps_its_chain_but_a_yank_tears_one_ball_away) {
    for (int yank = 0; yank < 2; yank++) {
        SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.count=10");
        take(fixture, HAND_RIGHT, "magnet");
        for (int i = 0; i < 5; i++) {
            carry(fixture, HAND_RIGHT, V3(0, 0.11f, 0), STEP_SECONDS);
            scene_fixture_run(fixture, 0.1f);
        }
        scene_fixture_run(fixture, 1);
        carry(fixture, HAND_RIGHT, V3(yank ? 0.6f : 0.3f, 0, 0), STEP_SECONDS);
        scene_fixture_run(fixture, 1.5f);
        assert_vec3_near(scene_fixture_locate(fixture, "magnet"),
                         fixture->stage->input.grabs[HAND_RIGHT].goal.position, 0.005);
        assert_near(scene_fixture_result(fixture, "most_lifted"), 10, 0);
        assert_int_equal(scene_fixture_result(fixture, "largest_cluster") == 10, !yank);
        scene_fixture_destroy(fixture);
    }
}

TEST(two_hands_pull_a_chain_apart_and_feel_it_give) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.count=10");
    take(fixture, HAND_LEFT, "chain-middle");
    take(fixture, HAND_RIGHT, "chain-end");
    assert_between(carry(fixture, HAND_RIGHT, V3(0.3f, 0.1f, 0), 0.8f), 0.8, 1);
    assert_between(scene_fixture_result(fixture, "largest_cluster"), 5, 9);
    scene_fixture_destroy(fixture);
}

TEST(a_chain_whose_ends_are_brought_together_closes_into_a_ring) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.count=10");
    take(fixture, HAND_LEFT, "magnet");
    take(fixture, HAND_RIGHT, "chain-end");
    for (int i = 0; i < 12; i++) {
        carry(fixture, HAND_LEFT, V3(0.0125f, 0, -0.008f), 0.1f);
        carry(fixture, HAND_RIGHT, V3(-0.0125f, 0, -0.008f), 0.1f);
    }
    fixture->person.hands[HAND_LEFT].grip = fixture->person.hands[HAND_RIGHT].grip = false;
    scene_fixture_run(fixture, 1);
    assert_near(scene_fixture_result(fixture, "largest_cluster"), 10, 0);
    assert_percent(glms_vec3_distance(scene_fixture_locate(fixture, "magnet"),
                                      scene_fixture_locate(fixture, "chain-end")),
                   0.04, 1);
    assert_between(glms_vec3_distance(scene_fixture_locate(fixture, "chain-middle"),
                                      scene_fixture_locate(fixture, "chain-end")),
                   0.1, 0.16);
    scene_fixture_destroy(fixture);
}

TEST(the_pull_is_felt_more_as_a_magnet_comes_nearer) {
    SceneFixture *fixture = scene_fixture_create(
        "magnets", 1, "magnets.layout=pair magnets.distance=0.4 world.gravity=0");
    take(fixture, HAND_LEFT, "magnet");
    take(fixture, HAND_RIGHT, "other-magnet");
    const float far = carry(fixture, HAND_RIGHT, V3(-0.1f, 0, 0), 0.3f);
    const float nearer = carry(fixture, HAND_RIGHT, V3(-0.18f, 0, 0), 0.3f);
    const float nearest = carry(fixture, HAND_RIGHT, V3(-0.06f, 0, 0), 0.3f);
    assert_near(far, 0, 0);
    assert_between(nearer, 0.1, 0.3);
    assert_between(nearest, 0.5, 0.8);
    scene_fixture_destroy(fixture);
}

TEST(a_tap_lifts_the_chain_with_the_electromagnet_and_drops_it) {
    SceneFixture *fixture = scene_fixture_create("magnets", 1, "");
    scene_fixture_tap(fixture);
    scene_fixture_run(fixture, 1.8f);
    assert_true(scene_fixture_heard(fixture, &coil_hum));
    assert_between(fixture->cues.haptics[HAND_RIGHT].strength, 0.5, 1);
    assert_between(scene_fixture_result(fixture, "most_lifted"), 8, 30);
    assert_between(highest(fixture, "magnet"), 0.28, 0.45);
    scene_fixture_run(fixture, 2);
    assert_between(highest(fixture, "magnet"), 0, 0.2);
    scene_fixture_step(fixture);
    assert_false(scene_fixture_heard(fixture, &coil_hum));
    scene_fixture_destroy(fixture);
}

TEST(the_electromagnet_lifts_steel_but_not_wood) {
    const char *const targets[] = {"wood", "steel"};
    for (int steel = 0; steel < 2; steel++) {
        SceneFixture *fixture = scene_fixture_create("magnets", 1, "magnets.count=2");
        const vec3s start = scene_fixture_locate(fixture, targets[steel]);
        scene_fixture_point(fixture, HAND_LEFT, vec3_along(start, VEC3_UP, 0.5f), start);
        fixture->person.hands[HAND_LEFT].fire = true;
        scene_fixture_run(fixture, 3);
        assert_near(highest(fixture, targets[steel]), steel ? 0.36 : 0.02, steel ? 0.03 : 0.001);
        fixture->person.hands[HAND_LEFT].present = false;
        scene_fixture_run(fixture, 1);
        assert_near(highest(fixture, targets[steel]), 0.02, 0.001);
        scene_fixture_destroy(fixture);
    }
}

TEST(the_electromagnet_cannot_hammer_a_ball_into_the_table) {
    SceneFixture *fixture = scene_fixture_create(
        "magnets", 1, "magnets.count=2 magnets.radius=0.005 magnets.coil=0 hands.solid=off");
    World *world = fixture->stage->world;
    BodyId coil = 0;
    /* It is switched on in the air, plunged, and swept aside as it arrives. */
    for (int step = 0; step < 2 * STEPS_PER_SECOND; step++) {
        const vec3s at = ON_TABLE(step < 50 ? 0.5f : -0.5f, step < 30 ? 0.8f : 0, 0.13f);
        scene_fixture_point(fixture, HAND_RIGHT, at, vec3_along(at, VEC3_AHEAD, 1));
        fixture->person.hands[HAND_RIGHT].fire = true;
        scene_fixture_step(fixture);
        for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
            const float height = world_position(world, id).y;
            if (strcmp(world_info(world, id)->kind, "coil") == 0 && height > 0) {
                assert_between(height, TABLE_TOP + 0.01 + COIL_RADIUS, 2);
                coil = id;
            }
        }
    }
    /* And if one did get under it, between the top and the frame, it would not stay there. */
    const BodyId ball = fixture->stage->targets[TARGET_MAGNET].body;
    world_place(world, ball, pose_at(vec3_along(world_position(world, coil), VEC3_UP, -0.083f)));
    scene_fixture_run(fixture, 0.2f);
    assert_between(world_position(world, ball).y, TABLE_TOP, 2);
    scene_fixture_destroy(fixture);
}

TEST(the_meter_reads_the_field_where_the_hand_points) {
    SceneFixture *fixture = scene_fixture_create(
        "magnets", 1, "magnets.layout=pair magnets.distance=1.4 world.gravity=0");
    const vec3s ball = scene_fixture_locate(fixture, "magnet");
    scene_fixture_point(fixture, HAND_RIGHT, vec3_along(ball, VEC3_RIGHT, 0.3f), ball);
    scene_fixture_step(fixture);
    assert_percent(scene_fixture_result(fixture, "field_t"), 0.4 * 2 / 3, 1);
    scene_fixture_destroy(fixture);
}

TEST(the_loose_things_lie_within_reach_and_are_not_taken_for_magnets) {
    const char *const models[] = {"magnets.count=10", "magnets.count=10 magnets.model=polarity"};
    const char *const kinds[] = {"notebook", "reel"};
    for (int trial = 0; trial < COUNT(models) * COUNT(kinds); trial++) {
        SceneFixture *fixture = scene_fixture_create("magnets", 1, models[trial / COUNT(kinds)]);
        const World *world = fixture->stage->world;
        BodyId thing = world_next(world, 0);
        while (strcmp(world_info(world, thing)->kind, kinds[trial % COUNT(kinds)]) != 0) {
            thing = world_next(world, thing);
        }
        const vec3s home = world_position(world, thing);
        assert_between(glms_vec3_distance(home, V3(0, 1.1f, 0)), 0, 0.7);
        scene_fixture_point(fixture, HAND_RIGHT, vec3_along(home, VEC3_UP, 0.03f), V3(0, 1, -9));
        scene_fixture_step(fixture);
        fixture->person.hands[HAND_RIGHT].grip = true;
        scene_fixture_step(fixture);
        assert_near(carry(fixture, HAND_RIGHT, V3(0, 0.05f, 0), 0.3f), 0, 0);
        scene_fixture_run(fixture, 0.2f);
        assert_near(world_position(world, thing).y, home.y + 0.05, 0.005);
        fixture->person.hands[HAND_RIGHT].grip = false;
        scene_fixture_run(fixture, 1);
        assert_vec3_near(world_position(world, thing), home, 0.01);
        scene_fixture_destroy(fixture);
    }
}

TEST(the_fullest_table_draws_with_its_overlay_and_drawing_changes_nothing) {
    uint64_t hashes[2];
    for (int drawn = 0; drawn < 2; drawn++) {
        SceneFixture *fixture = scene_fixture_create("magnets", 5, "magnets.count=512");
        scene_fixture_tap(fixture);
        for (int i = 0; i < 4; i++) {
            scene_fixture_run(fixture, 0.1f);
            if (drawn) {
                const int plain = scene_fixture_draw(fixture, false)->stroke_count;
                assert_in_range(scene_fixture_draw(fixture, true)->stroke_count, plain + 500,
                                MAX_STROKES);
            }
        }
        assert_between(scene_fixture_result(fixture, "largest_cluster"), 110, 512);
        hashes[drawn] = scene_fixture_digest(fixture).hash;
        scene_fixture_destroy(fixture);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

/* A third of the time an end of the range, since that is where things break. */
static double random_value(const Setting *setting, Random *random) {
    if (setting->choices != NULL) {
        return random_below(random, 4) == 0;
    }
    const double share =
        random_below(random, 3) == 0 ? random_below(random, 2) : random_unit(random);
    const double value = setting->min + (setting->max - setting->min) * share * share;
    return setting->whole ? round(value) : fmin(value, setting->max);
}

/* No ball can be faster than the energy of all its bonds and a fall from the roof allow. */
static void assert_no_blow_up(const SceneFixture *fixture, const char *settings) {
    const SettingGroup *group = &fixture->def.settings;
    const double bond_speed = setting_number(group, MAGNETS_REMANENCE) /
                              sqrt(12 * 4e-7 * GLM_PI * setting_number(group, MAGNETS_DENSITY));
    const double coil_speed = sqrt(1.5 / (4e-7 * GLM_PI * setting_number(group, MAGNETS_DENSITY)));
    const double fastest =
        4 * bond_speed + coil_speed + sqrt(2 * fixture->common_values[WORLD_GRAVITY] * 2);
    for (BodyId id = 0; (id = world_next(fixture->stage->world, id)) != 0;) {
        const float speed = glms_vec3_norm(world_velocity(fixture->stage->world, id));
        const bool dynamic = world_info(fixture->stage->world, id)->type == BODY_DYNAMIC;
        if (dynamic && !(speed < fastest && world_position(fixture->stage->world, id).y > 0)) {
            fail_msg("a body has speed %g with %s", speed, settings);
        }
    }
    assert_false(scene_fixture_digest(fixture).not_finite);
}

TEST(random_settings_never_blow_up) {
    for (int seed = 1; seed <= 30; seed++) {
        Random random = random_seeded(seed);
        char settings[1024];
        int used = snprintf(settings, sizeof settings, "world.gravity=%.17g",
                            random_value(&common_settings[WORLD_GRAVITY], &random));
        for (const Setting *setting = magnets_settings;
             setting < magnets_settings + MAGNETS_SETTING_COUNT; setting++) {
            const double value = random_value(setting, &random);
            char *end = settings + used;
            const size_t room = sizeof settings - used;
            used += setting->choices != NULL
                        ? snprintf(end, room, " %s=%s", setting->key, setting->choices[(int)value])
                        : snprintf(end, room, " %s=%.17g", setting->key, value);
        }
        SceneFixture *fixture = scene_fixture_create("magnets", seed, settings);
        scene_fixture_tap(fixture);
        for (int i = 0; i < 60; i++) {
            scene_fixture_step(fixture);
            assert_no_blow_up(fixture, settings);
        }
        scene_fixture_draw(fixture, true);
        scene_fixture_destroy(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_count_and_size_starts_on_the_table_without_overlap),
        cmocka_unit_test(the_table_is_alive_at_once_and_its_structures_stand),
        cmocka_unit_test(the_pair_layout_is_two_magnets_that_close_as_their_energy_says),
        cmocka_unit_test(a_hand_lifts_a_chain_and_swings_it),
        cmocka_unit_test(a_jerky_hand_keeps_its_chain_but_a_yank_tears_one_ball_away),
        cmocka_unit_test(two_hands_pull_a_chain_apart_and_feel_it_give),
        cmocka_unit_test(a_chain_whose_ends_are_brought_together_closes_into_a_ring),
        cmocka_unit_test(the_pull_is_felt_more_as_a_magnet_comes_nearer),
        cmocka_unit_test(a_tap_lifts_the_chain_with_the_electromagnet_and_drops_it),
        cmocka_unit_test(the_electromagnet_lifts_steel_but_not_wood),
        cmocka_unit_test(the_electromagnet_cannot_hammer_a_ball_into_the_table),
        cmocka_unit_test(the_meter_reads_the_field_where_the_hand_points),
        cmocka_unit_test(the_loose_things_lie_within_reach_and_are_not_taken_for_magnets),
        cmocka_unit_test(the_fullest_table_draws_with_its_overlay_and_drawing_changes_nothing),
        cmocka_unit_test(random_settings_never_blow_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
