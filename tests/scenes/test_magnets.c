/* The magnets scene in its dipole model, played by hand. */
#include <stdio.h>
#include <string.h>

#include "physics/world.h"
#include "scenes/magnets/arrangement.h"
#include "scenes/magnets/sounds.h"
#include "scenes/magnets/worktable.h"
#include "support/check.h"
#include "support/rig.h"

static int count_kind(const Rig *rig, const char *kind) {
    int count = 0;
    for (BodyId id = 0; (id = world_next(rig_world(rig), id)) != 0;) {
        const BodyInfo *info = world_info(rig_world(rig), id);
        count += info->type == BODY_DYNAMIC && (kind == NULL || strcmp(info->kind, kind) == 0);
    }
    return count;
}

/* The height of the highest ball of a kind, but for those on the pendulum's side. */
static float highest(const Rig *rig, const char *kind) {
    float top = 0;
    for (BodyId id = 0; (id = world_next(rig_world(rig), id)) != 0;) {
        const vec3s position = world_position(rig_world(rig), id);
        if (strcmp(world_info(rig_world(rig), id)->kind, kind) == 0 && position.x < 0.38f) {
            top = fmaxf(top, position.y - TABLE_TOP);
        }
    }
    return top;
}

/* Puts a hand on a target, and closes it. */
static void take(Rig *rig, int hand, const char *target) {
    const vec3s place = rig_locate(rig, target);
    rig_point(rig, hand, vec3_along(place, VEC3_UP, 0.03f), vec3_along(place, VEC3_AHEAD, 1));
    rig_step(rig);
    rig->person.hands[hand].grip = true;
    rig_step(rig);
    assert_int_not_equal(rig->input.grabs[hand].held, 0);
}

/* Returns the strongest haptic that the hand felt on the way. */
static float carry(Rig *rig, int hand, vec3s by, float seconds) {
    Hand *moved = &rig->person.hands[hand];
    const vec3s from = moved->pose.position;
    const int steps = lroundf(seconds * STEPS_PER_SECOND);
    float felt = 0;
    for (int i = 1; i <= steps; i++) {
        moved->pose.position = moved->aim.position =
            vec3_along(from, by, glm_smoothstep(0, steps, i));
        rig_step(rig);
        felt = fmaxf(felt, rig->cues.haptics[hand].strength);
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
    Rig *rig = rig_create("magnets", 1, "");
    assert_int_equal(count_kind(rig, "magnet"), 72);
    assert_non_null(rig->scene->check(rig->state));
    const vec3s ring = rig_locate(rig, "ring");
    const vec3s tower = rig_locate(rig, "tower");
    const vec3s bob = rig_locate(rig, "pendulum");
    rig_run(rig, 0.5f);
    assert_between(glms_vec3_distance(rig_locate(rig, "pendulum"), bob), 0.03, 0.3);
    assert_true(rig_heard(rig, &magnet_click));
    rig_run(rig, 3);
    assert_vec3_near(rig_locate(rig, "ring"), ring, 0.002);
    assert_vec3_near(rig_locate(rig, "tower"), tower, 0.002);
    assert_near(rig_locate(rig, "pendulum").y, bob.y, 0.03);
    assert_near(rig_result(rig, "largest_cluster"), 30, 0);
    rig_destroy(rig);
}

TEST(the_pair_layout_is_two_magnets_that_close_as_their_energy_says) {
    Rig *rig = rig_create("magnets", 1,
                          "magnets.layout=pair magnets.distance=0.05 magnets.radius=0.005 "
                          "magnets.remanence=1.3 magnets.density=7500 world.gravity=0");
    assert_int_equal(count_kind(rig, NULL), 2);
    assert_near(rig_locate(rig, "other-magnet").x - rig_locate(rig, "magnet").x, 0.05, 1e-6);
    assert_near(rig_result(rig, "largest_cluster"), 1, 0);
    const double start = rig_result(rig, "magnetic_energy_j");
    assert_percent(start, -17.604 * 0.01 / 3 / 125, 0.1);
    rig_run(rig, 5 * STEP_SECONDS);
    assert_percent(rig_result(rig, "kinetic_energy_j"),
                   start - rig_result(rig, "magnetic_energy_j"), 5);
    rig_run(rig, 1);
    assert_near(rig_result(rig, "largest_cluster"), 2, 0);
    assert_percent(rig_locate(rig, "other-magnet").x - rig_locate(rig, "magnet").x, 0.01, 0.5);
    rig_destroy(rig);
}

TEST(a_hand_lifts_a_chain_and_swings_it) {
    const char *const grades[] = {
        "magnets.count=10",
        "magnets.count=10 magnets.radius=0.005 magnets.remanence=1.3 magnets.density=7500"};
    for (int i = 0; i < COUNT(grades); i++) {
        Rig *rig = rig_create("magnets", 1, grades[i]);
        take(rig, HAND_RIGHT, "chain-end");
        carry(rig, HAND_RIGHT, V3(-0.1f, 0.55f, 0), 1.2f);
        carry(rig, HAND_RIGHT, V3(-0.3f, 0, 0), 0.6f);
        carry(rig, HAND_RIGHT, V3(0.3f, 0, 0), 0.6f);
        assert_near(rig_result(rig, "most_lifted"), 10, 0);
        assert_near(rig_result(rig, "largest_cluster"), 10, 0);
        assert_null(rig->scene->check(rig->state));
        rig_destroy(rig);
    }
}

TEST(a_jerky_hand_keeps_its_chain_but_a_yank_tears_one_ball_away) {
    for (int yank = 0; yank < 2; yank++) {
        Rig *rig = rig_create("magnets", 1, "magnets.count=10");
        take(rig, HAND_RIGHT, "magnet");
        for (int i = 0; i < 5; i++) {
            carry(rig, HAND_RIGHT, V3(0, 0.11f, 0), STEP_SECONDS);
            rig_run(rig, 0.1f);
        }
        rig_run(rig, 1);
        carry(rig, HAND_RIGHT, V3(yank ? 0.6f : 0.3f, 0, 0), STEP_SECONDS);
        rig_run(rig, 1.5f);
        assert_vec3_near(rig_locate(rig, "magnet"), rig->input.grabs[HAND_RIGHT].goal.position,
                         0.005);
        assert_near(rig_result(rig, "most_lifted"), 10, 0);
        assert_int_equal(rig_result(rig, "largest_cluster") == 10, !yank);
        rig_destroy(rig);
    }
}

TEST(two_hands_pull_a_chain_apart_and_feel_it_give) {
    Rig *rig = rig_create("magnets", 1, "magnets.count=10");
    take(rig, HAND_LEFT, "chain-middle");
    take(rig, HAND_RIGHT, "chain-end");
    assert_between(carry(rig, HAND_RIGHT, V3(0.3f, 0.1f, 0), 0.8f), 0.8, 1);
    assert_between(rig_result(rig, "largest_cluster"), 5, 9);
    rig_destroy(rig);
}

TEST(a_chain_whose_ends_are_brought_together_closes_into_a_ring) {
    Rig *rig = rig_create("magnets", 1, "magnets.count=10");
    take(rig, HAND_LEFT, "magnet");
    take(rig, HAND_RIGHT, "chain-end");
    for (int i = 0; i < 12; i++) {
        carry(rig, HAND_LEFT, V3(0.0125f, 0, -0.008f), 0.1f);
        carry(rig, HAND_RIGHT, V3(-0.0125f, 0, -0.008f), 0.1f);
    }
    rig->person.hands[HAND_LEFT].grip = rig->person.hands[HAND_RIGHT].grip = false;
    rig_run(rig, 1);
    assert_near(rig_result(rig, "largest_cluster"), 10, 0);
    assert_percent(glms_vec3_distance(rig_locate(rig, "magnet"), rig_locate(rig, "chain-end")),
                   0.04, 1);
    assert_between(
        glms_vec3_distance(rig_locate(rig, "chain-middle"), rig_locate(rig, "chain-end")), 0.1,
        0.16);
    rig_destroy(rig);
}

TEST(the_pull_is_felt_more_as_a_magnet_comes_nearer) {
    Rig *rig = rig_create("magnets", 1, "magnets.layout=pair magnets.distance=0.4 world.gravity=0");
    take(rig, HAND_LEFT, "magnet");
    take(rig, HAND_RIGHT, "other-magnet");
    const float far = carry(rig, HAND_RIGHT, V3(-0.1f, 0, 0), 0.3f);
    const float nearer = carry(rig, HAND_RIGHT, V3(-0.18f, 0, 0), 0.3f);
    const float nearest = carry(rig, HAND_RIGHT, V3(-0.06f, 0, 0), 0.3f);
    assert_near(far, 0, 0);
    assert_between(nearer, 0.1, 0.3);
    assert_between(nearest, 0.5, 0.8);
    rig_destroy(rig);
}

TEST(a_tap_lifts_the_chain_with_the_electromagnet_and_drops_it) {
    Rig *rig = rig_create("magnets", 1, "");
    rig_tap(rig);
    rig_run(rig, 1.8f);
    assert_true(rig_heard(rig, &coil_hum));
    assert_between(rig->cues.haptics[HAND_RIGHT].strength, 0.5, 1);
    assert_between(rig_result(rig, "most_lifted"), 8, 30);
    assert_between(highest(rig, "magnet"), 0.28, 0.45);
    rig_run(rig, 2);
    assert_between(highest(rig, "magnet"), 0, 0.2);
    rig_step(rig);
    assert_false(rig_heard(rig, &coil_hum));
    rig_destroy(rig);
}

TEST(the_electromagnet_lifts_steel_but_not_wood) {
    const char *const targets[] = {"wood", "steel"};
    for (int steel = 0; steel < 2; steel++) {
        Rig *rig = rig_create("magnets", 1, "magnets.count=2");
        const vec3s start = rig_locate(rig, targets[steel]);
        rig_point(rig, HAND_LEFT, vec3_along(start, VEC3_UP, 0.5f), start);
        rig->person.hands[HAND_LEFT].fire = true;
        rig_run(rig, 3);
        assert_near(highest(rig, targets[steel]), steel ? 0.36 : 0.02, steel ? 0.03 : 0.001);
        rig->person.hands[HAND_LEFT].present = false;
        rig_run(rig, 1);
        assert_near(highest(rig, targets[steel]), 0.02, 0.001);
        rig_destroy(rig);
    }
}

TEST(the_meter_reads_the_field_where_the_hand_points) {
    Rig *rig = rig_create("magnets", 1, "magnets.layout=pair magnets.distance=1.4 world.gravity=0");
    const vec3s ball = rig_locate(rig, "magnet");
    rig_point(rig, HAND_RIGHT, vec3_along(ball, VEC3_RIGHT, 0.3f), ball);
    rig_step(rig);
    assert_percent(rig_result(rig, "field_t"), 0.4 * 2 / 3, 1);
    rig_destroy(rig);
}

TEST(the_fullest_table_draws_with_its_overlay_and_drawing_changes_nothing) {
    uint64_t hashes[2];
    for (int drawn = 0; drawn < 2; drawn++) {
        Rig *rig = rig_create("magnets", 5, "magnets.count=512");
        rig_tap(rig);
        for (int i = 0; i < 4; i++) {
            rig_run(rig, 0.1f);
            if (drawn) {
                const int plain = rig_draw(rig, false)->stroke_count;
                assert_in_range(rig_draw(rig, true)->stroke_count, plain + 500, MAX_STROKES);
            }
        }
        assert_between(rig_result(rig, "largest_cluster"), 110, 512);
        hashes[drawn] = rig_digest(rig).hash;
        rig_destroy(rig);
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
static void assert_no_blow_up(const Rig *rig, const char *settings) {
    const SettingGroup *group = &rig->context.settings;
    const double bond_speed = setting_number(group, MAGNETS_REMANENCE) /
                              sqrt(12 * 4e-7 * GLM_PI * setting_number(group, MAGNETS_DENSITY));
    const double coil_speed = sqrt(1.5 / (4e-7 * GLM_PI * setting_number(group, MAGNETS_DENSITY)));
    const double fastest =
        4 * bond_speed + coil_speed + sqrt(2 * rig->common_values[WORLD_GRAVITY] * 2);
    for (BodyId id = 0; (id = world_next(rig_world(rig), id)) != 0;) {
        const float speed = glms_vec3_norm(world_velocity(rig_world(rig), id));
        const bool dynamic = world_info(rig_world(rig), id)->type == BODY_DYNAMIC;
        if (dynamic && !(speed < fastest && world_position(rig_world(rig), id).y > 0)) {
            fail_msg("a body has speed %g with %s", speed, settings);
        }
    }
    assert_false(rig_digest(rig).not_finite);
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
        Rig *rig = rig_create("magnets", seed, settings);
        rig_tap(rig);
        for (int i = 0; i < 60; i++) {
            rig_step(rig);
            assert_no_blow_up(rig, settings);
        }
        rig_draw(rig, true);
        rig_destroy(rig);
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
        cmocka_unit_test(the_meter_reads_the_field_where_the_hand_points),
        cmocka_unit_test(the_fullest_table_draws_with_its_overlay_and_drawing_changes_nothing),
        cmocka_unit_test(random_settings_never_blow_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
