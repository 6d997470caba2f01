/* The storm as it is played. Its models alone are in discharge/test_leader.c and
 * discharge/test_thunder_model.c. */
#include "support/check.h"

#include <string.h>

#include "audio/thunder_synth.h"
#include "scenes/lightning/lightning.h"
#include "support/scene_fixture.h"

static const vec3s HAND = {{0.2f, 1.3f, -0.3f}};

/* The country takes a while to build, so the tests share one storm, and each leaves it calm. */
static SceneFixture *fixture;

static int create_scene(void **state) {
    (void)state;
    fixture = scene_fixture_create("lightning", 1, "lightning.auto=off");
    return 0;
}

static int destroy_scene(void **state) {
    (void)state;
    scene_fixture_destroy(fixture);
    return 0;
}

/* Fires at a place, and steps until a flash lands, which must be within a second. */
static const Flash *strike_from(vec3s hand, vec3s place) {
    const Lightning *lightning = fixture->state;
    const int landed = lightning->landed;
    scene_fixture_point(fixture, HAND_RIGHT, hand, place);
    scene_fixture_tap(fixture);
    for (int steps = 1; lightning->landed == landed; steps++) {
        assert_in_range(steps, 1, STEPS_PER_SECOND - 1);
        scene_fixture_step(fixture);
    }
    return lightning_flash(lightning, lightning->landed);
}

static const Flash *strike(vec3s place) {
    return strike_from(HAND, place);
}

/* The rod and the stones. */
static int count_bodies(void) {
    const World *world = fixture->stage->world;
    int count = 0;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const char *kind = world_info(world, id)->kind;
        count += strcmp(kind, "rod") == 0 || strcmp(kind, "stone") == 0;
    }
    return count;
}

TEST(it_strikes_by_itself_only_when_told_to) {
    scene_fixture_run(fixture, 12.0f);
    scene_fixture_draw(fixture, true);
    assert_near(scene_fixture_result(fixture, "flashes"), 0, 0);
    assert_true(isnan(scene_fixture_result(fixture, "distance_m")));
    scene_fixture_set(fixture, "lightning.auto=on lightning.interval=2");
    scene_fixture_run(fixture, 12.0f);
    scene_fixture_set(fixture, "lightning.auto=off");
    scene_fixture_run(fixture, 1.0f);
    assert_between(scene_fixture_result(fixture, "flashes"), 4, 9);
}

TEST(wherever_it_is_aimed_a_branched_flash_lands_on_that_bearing) {
    Random random = random_seeded(2);
    for (int i = 0; i < 30; i++) {
        vec3s way = i < 2 ? V3(0.0f, i == 0 ? 1.0f : -1.0f, 0.0f) : random_direction(&random);
        way.y *= i < 8 ? 1.0f : 0.15f;
        const vec3s hand =
            V3(3.0f, 1.3f, 0.0f); /* away from the stopwatch, which takes a trigger */
        const Flash *flash = strike_from(hand, glms_vec3_add(hand, way));
        const Lightning *lightning = fixture->state;
        assert_vec3_near(flash->foot,
                         flash->struck >= 0 ? lightning->spires[flash->struck].tip
                                            : land_under(flash->foot),
                         0.01);
        assert_between(scene_fixture_result(fixture, "branches"), 5, BOLT_MAX_NODES);
        assert_between(flash->bolt.points[0].y, CLOUD_BASE, 2.0 * CLOUD_BASE);
        if (glms_vec3_norm(flash->foot) > 1000.0f) {
            assert_between(
                vec3_angle_between(V3(flash->foot.x, 0.0f, flash->foot.z), V3(way.x, 0.0f, way.z)),
                0.0, 0.3);
        }
        scene_fixture_draw(fixture, true);
    }
    assert_false(scene_fixture_digest(fixture).not_finite);
    scene_fixture_run(fixture, 1.0f);
}

TEST(however_fast_the_trigger_two_land_in_a_second) {
    const double before = scene_fixture_result(fixture, "flashes");
    for (int i = 0; i < 2 * STEPS_PER_SECOND; i++) {
        scene_fixture_tap(fixture);
        scene_fixture_step(fixture);
    }
    assert_between(scene_fixture_result(fixture, "flashes") - before, 7, 8);
    scene_fixture_run(fixture, 1.5f);
}

TEST(the_mast_takes_flashes_aimed_at_the_ground_beside_it) {
    const double before = scene_fixture_result(fixture, "mast_strikes");
    for (int i = 0; i < 10; i++) {
        strike(land_under(vec3_along(land_mast(), VEC3_RIGHT, -70.0f)));
    }
    assert_between(scene_fixture_result(fixture, "mast_strikes") - before, 8, 10);
}

static int rod_strikes_of_ten(void) {
    int count = 0;
    for (int i = 0; i < 10; i++) {
        count += strike(V3(-3.0f, 0.0f, -6.0f))->struck == SPIRE_ROD;
    }
    return count;
}

TEST(the_rod_takes_close_strikes_only_while_it_stands_near_them) {
    const Lightning *lightning = fixture->state;
    World *world = lightning->stage->world;
    const Pose home = world_pose(world, lightning->rod);
    assert_in_range(rod_strikes_of_ten(), 7, 10);
    assert_in_range(count_bodies(), 9, 1 + MAX_STONES);

    world_place(world, lightning->rod,
                (Pose){V3(5.0f, 0.5f, 8.0f), quat_from_rotation(V3(GLM_PI_2f, 0.0f, 0.0f))});
    scene_fixture_run(fixture, 2.0f);
    assert_in_range(rod_strikes_of_ten(), 0, 1);

    /* Thrown off the hilltop, it comes home. */
    world_place(world, lightning->rod, pose_at(V3(0.0f, 2.0f, -6.0f)));
    world_set_motion(world, lightning->rod, V3(0.0f, 2.0f, -9.0f), VEC3_ZERO);
    scene_fixture_run(fixture, 4.0f);
    assert_vec3_near(scene_fixture_locate(fixture, "rod"), home.position, 0.1);
}

TEST(a_hand_that_holds_the_rod_feels_it_struck) {
    const vec3s rod = scene_fixture_locate(fixture, "rod");
    scene_fixture_point(fixture, HAND_LEFT, V3(0.0f, 1.3f, 0.0f), vec3_along(rod, VEC3_UP, 0.4f));
    scene_fixture_step(fixture);
    fixture->person.hands[HAND_LEFT].grip = true;
    scene_fixture_step(fixture);
    assert_int_equal(strike(rod)->struck, SPIRE_ROD);
    assert_near(fixture->cues.haptics[HAND_LEFT].strength, 1.0, 0.0);
    assert_near(fixture->cues.haptics[HAND_RIGHT].strength, 0.0, 0.0);
    fixture->person.hands[HAND_LEFT] = (Hand){0};
    scene_fixture_step(fixture);
    world_place(fixture->stage->world, ((const Lightning *)fixture->state)->rod, pose_at(rod));
    scene_fixture_run(fixture, 5.0f);
}

static float loudest_of(const ShockCue *cue, float seconds) {
    static ThunderSynth synth;
    thunder_synth_start(&synth, cue);
    float peak = 0.0f;
    float slice[THUNDER_SLICE];
    while ((float)synth.at < seconds * THUNDER_RATE && thunder_synth_render(&synth, slice)) {
        for (int i = 0; i < THUNDER_SLICE; i++) {
            peak = fmaxf(peak, fabsf(slice[i]));
        }
    }
    return peak;
}

TEST(thunder_arrives_from_the_nearest_point_at_the_speed_of_sound) {
    const char *const targets[] = {"rod", "mast", "ridge"};
    float peaks[COUNT(targets)];
    for (int i = 0; i < COUNT(targets); i++) {
        const Flash *flash = strike(scene_fixture_locate(fixture, targets[i]));
        const ShockCue cue = fixture->cues.shock;
        const double delay = scene_fixture_result(fixture, "distance_m") / 343.0;
        assert_near(scene_fixture_result(fixture, "thunder_delay_s"), delay, 1e-3);
        assert_between(scene_fixture_result(fixture, "thunder_end_s") - delay, 4.0, 15.0);
        assert_ptr_equal(cue.shocks, flash->thunder.shocks);
        assert_in_range(cue.count, flash->bolt.node_count, MAX_SHOCKS - 1);
        assert_near(glms_vec3_distance(cue.position, fixture->stage->input.head.position),
                    343.0 * delay, 0.01);

        peaks[i] = loudest_of(&cue, 2.0f);
        print_message("%s: %.0f m, peak %.2f\n", targets[i], 343.0 * delay, peaks[i]);
        assert_between(peaks[i], 0.15, 1.0);
        if (delay > 1.0) {
            scene_fixture_run(fixture, (float)delay - 0.03f);
            assert_int_equal(fixture->cues.shock.count, 0);
            assert_near(fixture->cues.haptics[HAND_LEFT].strength, 0.0, 0.0);
            scene_fixture_run(fixture, 0.06f);
            assert_between(fixture->cues.haptics[HAND_LEFT].strength, 0.1, 1.0);
        }
        scene_fixture_run(fixture, 0.5f);
    }
    assert_true(peaks[0] > peaks[2]);
}

TEST(only_the_main_channel_brightens_again) {
    const Flash *flash = strike(scene_fixture_locate(fixture, "lake"));
    int rises = 0;
    Glare before = channel_glare(flash, 1.0f);
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        scene_fixture_step(fixture);
        const Glare now = channel_glare(flash, 1.0f);
        rises += now.core > before.core;
        assert_true(now.branches < before.branches);
        before = now;
    }
    assert_int_equal(rises, flash->strokes.count - 1);
}

TEST(no_step_grows_more_than_its_share) {
    const Lightning *lightning = fixture->state;
    scene_fixture_tap(fixture);
    int steps = 1;
    for (; !lightning->leader.landed; steps++) {
        assert_int_equal(lightning->leader.count, 1 + steps * flash_growths(&lightning->leader));
        assert_in_range(flash_growths(&lightning->leader), 1, GROWTHS_PER_STEP);
        assert_int_equal(lightning_flash(lightning, lightning->started)->bolt.node_count,
                         lightning->leader.count);
        scene_fixture_step(fixture);
    }
    assert_in_range(steps, 20, STEPS_PER_SECOND / 2);
}

TEST(a_tall_thing_that_is_aimed_at_is_struck_from_anywhere) {
    const Lightning *lightning = fixture->state;
    const Layout *layout = &fixture->stage->layout;
    Random random = random_seeded(5);
    for (int i = 0; i < 2000; i++) {
        const int spire = i % (SPIRE_TREE + 1);
        const vec3s place =
            glms_vec3_lerp(lightning->outlines[spire].foot, lightning->spires[spire].tip,
                           i % 3 == 0 ? 1.0f : random_range(&random, 0.3f, 1.0f));
        const vec3s hand = random_in_box(&random, V3(layout->roam_min.x, 0.8f, layout->roam_min.y),
                                         V3(layout->roam_max.x, 2.0f, layout->roam_max.y));
        assert_int_equal(aim_call(lightning, ray_of(pose_looking(hand, place)), hand).spire, spire);
    }
    for (int i = 0; i < 12; i++) {
        const int spire = i < 6 ? SPIRE_ROD : i % 2 == 0 ? SPIRE_MAST : SPIRE_STEEPLE;
        const vec3s tip = lightning->spires[spire].tip;
        const vec3s hand = i < 6 ? V3(tip.x, 1.3f, tip.z + 0.5f * (float)(i + 1)) : HAND;
        assert_vec3_near(strike_from(hand, tip)->foot, tip, 0.01);
        assert_near(scene_fixture_result(fixture, "strike_distance_m"),
                    glms_vec3_distance(tip, fixture->stage->input.head.position), 0.01);
    }
    const int pine = SPIRE_COUNT - 18; /* one that frames the view */
    assert_int_equal(strike(lightning->spires[pine].tip)->struck, pine);
}

TEST(a_tree_splits_and_burns_until_the_rain_puts_it_out_and_the_hut_does_not) {
    const Lightning *lightning = fixture->state;
    const Tree *tree = lightning->trees;
    assert_int_equal(strike(scene_fixture_locate(fixture, "tree"))->struck, SPIRE_TREE);
    scene_fixture_run(fixture, 3.0f);
    assert_between(tree->blaze.flame, 0.9, 1.0);
    assert_true(scene_fixture_heard(fixture, &damage_blaze));
    scene_fixture_draw(fixture, true);
    scene_fixture_run(fixture, 22.0f);
    assert_between(glms_vec3_distance(plants_trunk(tree, 0, 1.0f), plants_trunk(tree, 1, 1.0f)), 2,
                   6);
    assert_near(tree->charred, 1.0, 0.0);

    assert_int_equal(strike(scene_fixture_locate(fixture, "hut"))->struck, SPIRE_HUT);
    scene_fixture_run(fixture, 1.0f);
    assert_between(lightning->damage.conductor_heat, 0.1, 1.0);
    assert_near(scene_fixture_result(fixture, "trees_burning"), 0, 0);
}

TEST(open_ground_is_struck_where_it_is_aimed_at_and_keeps_a_scorch) {
    const Damage *damage = &((const Lightning *)fixture->state)->damage;
    const vec3s place = V3(-5.0f, 0.0f, 2.0f);
    assert_vec3_near(strike(place)->foot, place, 0.05);
    scene_fixture_run(fixture, 1.0f);
    assert_vec3_near(damage->marks[(damage->mark_count - 1) % MAX_MARKS].pose.position, place,
                     0.05);
}

TEST(the_village_goes_dark_and_comes_back) {
    scene_fixture_run(fixture, 7.0f);
    assert_near(scene_fixture_result(fixture, "houses_lit"), HOUSES, 0);
    strike(scene_fixture_locate(fixture, "steeple"));
    scene_fixture_run(fixture, 3.0f);
    assert_near(scene_fixture_result(fixture, "houses_lit"), 0, 0);
    scene_fixture_run(fixture, 2.5f);
    assert_between(scene_fixture_result(fixture, "houses_lit"), 1, HOUSES - 1);
    scene_fixture_run(fixture, 2.0f);
    assert_near(scene_fixture_result(fixture, "houses_lit"), HOUSES, 0);
}

TEST(the_stopwatch_times_the_thunder_until_a_hand_works_it) {
    strike(scene_fixture_locate(fixture, "mast"));
    scene_fixture_run(fixture, 5.0f);
    assert_near(scene_fixture_result(fixture, "stopwatch_s"),
                scene_fixture_result(fixture, "thunder_delay_s"), 0.01);

    const double flashes = scene_fixture_result(fixture, "flashes");
    const vec3s watch = scene_fixture_locate(fixture, "stopwatch");
    scene_fixture_point(fixture, HAND_RIGHT, vec3_along(watch, VEC3_UP, 0.4f), watch);
    scene_fixture_step(fixture);
    fixture->person.hands[HAND_RIGHT].grip = true;
    scene_fixture_run(fixture, 0.5f);
    for (int press = 0; press < 2; press++) {
        scene_fixture_tap(fixture);
        scene_fixture_run(fixture, 1.5f);
    }
    assert_near(scene_fixture_result(fixture, "stopwatch_s"), 1.5 + STEP_SECONDS, 1e-6);
    assert_near(scene_fixture_result(fixture, "flashes"), flashes, 0);
    fixture->person.hands[HAND_RIGHT].grip = false;
}

TEST(a_log_can_be_pulled_from_the_pile_which_then_settles) {
    const World *world = fixture->stage->world;
    BodyId log = 0;
    while (strcmp(world_info(world, log = world_next(world, log))->kind, "log") != 0) {
    }
    const vec3s home = world_position(world, log);
    scene_fixture_point(fixture, HAND_LEFT, glms_vec3_add(home, V3(0.0f, 0.3f, -1.5f)), home);
    scene_fixture_step(fixture);
    fixture->person.hands[HAND_LEFT].grip = true;
    scene_fixture_run(fixture, 1.5f);
    assert_between(glms_vec3_distance(world_position(world, log), home), 1.0, 2.0);
    fixture->person.hands[HAND_LEFT] = (Hand){0};
    scene_fixture_run(fixture, 6.0f);
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        assert_true(strcmp(world_info(world, id)->kind, "log") != 0 || world_is_asleep(world, id));
    }
}

TEST(the_toys_are_ahead_and_the_lantern_takes_its_light_along) {
    SceneFixture *fresh = scene_fixture_create("lightning", 1, "lightning.auto=off");
    const World *world = fresh->stage->world;
    const BodyId lantern = ((const Lightning *)fresh->state)->lantern;
    const vec3s watch = scene_fixture_locate(fresh, "stopwatch"), hand = V3(-0.2f, 1.3f, -0.3f);
    assert_between(vec3_angle_between(vec3_level(watch), VEC3_AHEAD), 0, glm_rad(40));
    scene_fixture_point(fresh, HAND_LEFT, hand, world_position(world, lantern));
    scene_fixture_step(fresh);
    fresh->person.hands[HAND_LEFT].grip = true;
    const Instance *look = &prop_placement(fresh->stage, lantern)->look;
    scene_fixture_run(fresh, 0.4f);
    assert_between(look->tint.x, 0, 0.1); /* it gutters on the way */
    scene_fixture_run(fresh, 2.0f);
    assert_near(look->tint.x, 1, 0);
    const DrawList *list = scene_fixture_draw(fresh, false);
    assert_vec3_near(list->lights[list->light_count - 1].from, hand, 0.2);
    scene_fixture_destroy(fresh);
}

/* Each would be too small to see, and dear to point at, over so much ground. */
TEST(a_far_strike_throws_no_stones) {
    scene_fixture_run(fixture, 3.0f);
    const int next = ((const Lightning *)fixture->state)->next_stone;
    assert_int_equal(strike(scene_fixture_locate(fixture, "ridge"))->struck, -1);
    assert_int_equal(((const Lightning *)fixture->state)->next_stone, next);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_strikes_by_itself_only_when_told_to),
        cmocka_unit_test(wherever_it_is_aimed_a_branched_flash_lands_on_that_bearing),
        cmocka_unit_test(however_fast_the_trigger_two_land_in_a_second),
        cmocka_unit_test(the_mast_takes_flashes_aimed_at_the_ground_beside_it),
        cmocka_unit_test(the_rod_takes_close_strikes_only_while_it_stands_near_them),
        cmocka_unit_test(a_hand_that_holds_the_rod_feels_it_struck),
        cmocka_unit_test(thunder_arrives_from_the_nearest_point_at_the_speed_of_sound),
        cmocka_unit_test(only_the_main_channel_brightens_again),
        cmocka_unit_test(no_step_grows_more_than_its_share),
        cmocka_unit_test(a_tall_thing_that_is_aimed_at_is_struck_from_anywhere),
        cmocka_unit_test(a_tree_splits_and_burns_until_the_rain_puts_it_out_and_the_hut_does_not),
        cmocka_unit_test(open_ground_is_struck_where_it_is_aimed_at_and_keeps_a_scorch),
        cmocka_unit_test(the_village_goes_dark_and_comes_back),
        cmocka_unit_test(the_stopwatch_times_the_thunder_until_a_hand_works_it),
        cmocka_unit_test(a_log_can_be_pulled_from_the_pile_which_then_settles),
        cmocka_unit_test(the_toys_are_ahead_and_the_lantern_takes_its_light_along),
        cmocka_unit_test(a_far_strike_throws_no_stones),
    };
    return cmocka_run_group_tests(tests, create_scene, destroy_scene);
}
