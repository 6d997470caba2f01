/* What all goals share, and each goal of the arcs, the ladder and the storm, met by playing. */
#include <stdio.h>
#include <string.h>

#include "scenes/arcs/arcs.h"
#include "scenes/lightning/lightning.h"
#include "scenes/record.h"
#include "scenes/shared/trophies.h"
#include "support/check.h"
#include "support/goal_check.h"

static void check_id(const char *id) {
    assert_true(*id != '\0');
    assert_int_equal(strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-"), strlen(id));
}

TEST(every_place_has_three_to_five_goals_with_ids_of_their_own) {
    for (int place = 0; record_set(place) != NULL; place++) {
        const GoalSet *set = record_set(place);
        check_id(set->id);
        assert_in_range(set->count, 3, MAX_GOALS);
        for (int other = 0; other < place; other++) {
            assert_string_not_equal(record_set(other)->id, set->id);
        }
        for (const Goal *goal = set->goals; goal < set->goals + set->count; goal++) {
            check_id(goal->id);
            assert_in_range(strlen(goal->words), 10, 60);
            assert_in_range(strlen(goal->lesson), 10, 110);
            for (const Goal *other = set->goals; other < goal; other++) {
                assert_string_not_equal(other->id, goal->id);
            }
        }
    }
}

TEST(a_table_keeps_the_best_five_and_the_older_of_a_tie) {
    for (int lowest_wins = 0; lowest_wins <= 1; lowest_wins++) {
        const int values[] = {3, 9, 3, 1, 7, 8, 2}, ranks[] = {1, 1, 3, 4, 2, 2, 0};
        ScoreTable table = {0};
        for (int i = 0; i < COUNT(values); i++) {
            const Score score = {lowest_wins ? -values[i] : values[i], i};
            assert_int_equal(score_table_add(&table, score, lowest_wins), ranks[i]);
        }
        assert_int_equal(table.count, MAX_SCORES);
        assert_int_equal(table.best[3].detail, 0);
        assert_int_equal(table.best[4].detail, 2);
    }
}

TEST(the_sign_offers_only_what_a_variant_has_the_apparatus_for) {
    static const struct {
        const char *scene, *settings, *offered;
        bool has_way_back;
    } variants[] = {{"magnets", "", "chain pipe gong ring hide "},
                    {"magnets", "magnets.layout=pipe", "pipe ", true},
                    {"magnets", "magnets.layout=gauge", "", true},
                    {"magnets", "magnets.layout=pair", "", true},
                    {"magnets", "magnets.model=polarity", "", true},
                    {"arcs", "arcs.layout=gap", "knob ", true}};
    for (int i = 0; i < COUNT(variants); i++) {
        SceneFixture *fixture = scene_fixture_create(variants[i].scene, 1, variants[i].settings);
        GoalState *goals = fixture->stage->goals;
        char offered[64] = "";
        for (int next; (next = goal_state_next(goals)) < goals->set->count;) {
            const size_t used = strlen(offered);
            snprintf(offered + used, sizeof offered - used, "%s ", goals->set->goals[next].id);
            goals_meet(fixture->stage, next, VEC3_ZERO);
        }
        assert_string_equal(offered, variants[i].offered);
        assert_int_equal(goals->way_back != NULL, variants[i].has_way_back);
        scene_fixture_destroy(fixture);
    }
}

/* ---- Hands ---- */

static void fire_at(SceneFixture *fixture, vec3s target, bool down) {
    scene_fixture_point(fixture, HAND_RIGHT, V3(0.2f, 1.3f, -0.3f), target);
    fixture->person.hands[HAND_RIGHT].fire = down;
}

/* The left hand takes a thing from 0.5 m off. */
static void take(SceneFixture *fixture, const char *target) {
    const vec3s place = scene_fixture_locate(fixture, target);
    fixture->person.hands[HAND_LEFT].grip = false;
    scene_fixture_step(fixture);
    scene_fixture_point(fixture, HAND_LEFT, glms_vec3_add(place, V3(0, 0.35f, 0.35f)), place);
    scene_fixture_step(fixture);
    fixture->person.hands[HAND_LEFT].grip = true;
    scene_fixture_run(fixture, 0.4f);
    const BodyId held = fixture->stage->input.grabs[HAND_LEFT].held;
    assert_string_equal(world_info(fixture->stage->world, held)->kind, target);
}

/* Takes what it holds to a pose, evenly. */
static void carry(SceneFixture *fixture, vec3s position, versors orientation, float seconds) {
    Hand *hand = &fixture->person.hands[HAND_LEFT];
    const Grab *grab = &fixture->stage->input.grabs[HAND_LEFT];
    const Pose from = grab->goal, to = {position, orientation};
    const int steps = (int)(seconds * STEPS_PER_SECOND);
    for (int i = 1; i <= steps; i++) {
        hand->pose = hand->aim =
            pose_compose(pose_blend(from, to, (float)i / steps), pose_inverse(grab->offset));
        scene_fixture_step(fixture);
    }
}

static void let_go(SceneFixture *fixture) {
    fixture->person.hands[HAND_LEFT] = (Hand){0};
    scene_fixture_step(fixture);
}

/* ---- Scenes ---- */

TEST(a_goal_is_heard_felt_and_shelved_once) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=0.01");
    scene_fixture_tap(fixture);
    assert_true(scene_fixture_heard(fixture, trophy_sounds[0]));
    assert_between(glms_vec3_distance(fixture->stage->goals->wins[0].where,
                                      scene_fixture_locate(fixture, "knob")),
                   0, 0.15);
    scene_fixture_run(fixture, 3.5f);
    assert_between(fixture->cues.haptics[HAND_LEFT].strength, 0.5, 1);
    const DrawList *list = scene_fixture_draw(fixture, false);
    const vec3s trophy = list->instances[list->instance_count - 1].pose.position;
    assert_between(glms_vec3_distance(trophy, fixture->stage->goals->shelf.position), 0, 0.5);
    scene_fixture_tap(fixture);
    assert_false(scene_fixture_heard(fixture, trophy_sounds[0]));
    assert_int_equal(scene_fixture_result(fixture, "goals_done"), 1);
    scene_fixture_destroy(fixture);
}

TEST(the_goals_among_the_arcs) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=0.01");
    take(fixture, "tube");
    scene_fixture_run(fixture, 0.6f);
    assert_false(goal_is_met(fixture, "tube"));
    carry(fixture, V3(0, 1.8f, -3.0f), quat_between(VEC3_RIGHT, VEC3_UP), 0.4f);
    goal_await(fixture, "tube", 1);
    let_go(fixture);

    fire_at(fixture, WIRE_MIDDLE, true);
    goal_await(fixture, "wire", 2);

    const vec3s inside = scene_fixture_locate(fixture, "cage");
    fire_at(fixture, inside, true);
    scene_fixture_run(fixture, 0.6f);
    fire_at(fixture, inside, false);
    take(fixture, "balloon");
    carry(fixture, V3(-1, 1.8f, -1.5f), QUAT_IDENTITY, 0.3f);
    carry(fixture, glms_vec3_lerp(inside, V3(0, inside.y, 0), 0.3f), QUAT_IDENTITY, 0.8f);
    carry(fixture, inside, QUAT_IDENTITY, 0.8f);
    let_go(fixture);
    fire_at(fixture, inside, true);
    goal_await(fixture, "cage", 1);

    scene_fixture_set(fixture, "arcs.voltage=450");
    fire_at(fixture, inside, false);
    scene_fixture_run(fixture, 0.1f);
    fire_at(fixture, scene_fixture_locate(fixture, "knob"), true);
    scene_fixture_run(fixture, 0.3f);
    assert_false(goal_is_met(fixture, "reach"));
    fire_at(fixture, inside, false);
    take(fixture, "receptor");
    carry(fixture, V3(0.3f, 1.2f, -3.5f), QUAT_IDENTITY, 0.8f);
    fire_at(fixture, scene_fixture_locate(fixture, "knob"), true);
    goal_await(fixture, "reach", 0.5f);
    goal_finish(fixture);
}

static float gap_z(const SceneFixture *fixture) {
    return scene_fixture_locate(fixture, "gap").z;
}

/* Takes a thing, and pokes its +y into the ladder's gap, with its origin `back` short of that. */
static void poke(SceneFixture *fixture, const char *target, float back) {
    const versors level = quat_between(VEC3_UP, VEC3_AHEAD);
    take(fixture, target);
    carry(fixture, V3(0, 1.62f, gap_z(fixture) + 0.5f), level, 0.3f);
    carry(fixture, V3(0, 1.62f, gap_z(fixture) + back), level, 0.2f);
}

TEST(the_goals_at_the_ladder) {
    SceneFixture *fixture = scene_fixture_create("ladder", 1, "");
    fixture->person.hands[HAND_RIGHT].fire = true;
    goal_await(fixture, "boost", 4);
    fixture->person.hands[HAND_RIGHT].fire = false;
    poke(fixture, "paper", 0.1f);
    goal_await(fixture, "fire", 4);
    carry(fixture, V3(-0.6f, 1.2f, 0), QUAT_IDENTITY, 0.3f);

    const versors across = quat_between(VEC3_UP, V3(-1, 0, 0));
    take(fixture, "shorting-rod");
    carry(fixture, V3(0.07f, 1.45f, gap_z(fixture) + 0.5f), across, 0.4f);
    carry(fixture, V3(0.07f, 1.45f, gap_z(fixture) + 0.25f), across, 0.4f);
    assert_false(goal_is_met(fixture, "short"));
    carry(fixture, V3(0.07f, 1.45f, gap_z(fixture) + 0.014f), across, 0.4f);
    scene_fixture_run(fixture, 0.2f);
    assert_true(goal_is_met(fixture, "short"));
    carry(fixture, V3(0.6f, 1.2f, gap_z(fixture) + 0.7f), across, 0.3f);

    const char *const salts[] = {"sodium", "copper", "strontium"};
    for (int i = 0; i < COUNT(salts); i++) {
        assert_false(goal_is_met(fixture, "salts"));
        poke(fixture, salts[i], 0.2f);
        scene_fixture_run(fixture, 3);
        carry(fixture, V3(0.6f, 1.2f, 0), across, 0.3f);
    }

    for (int side = 0; side < HAND_COUNT; side++) {
        const vec3s tip =
            scene_fixture_locate(fixture, side == HAND_LEFT ? "left-rod" : "right-rod");
        Hand *hand = &fixture->person.hands[side];
        for (int step = -2; step <= 60; step++) {
            const vec3s palm = V3(tip.x * (1 - int_max(step, 0) / 55.0f), tip.y, tip.z + 0.04f);
            scene_fixture_point(fixture, side, palm, vec3_along(palm, VEC3_AHEAD, 1));
            hand->grip = step > -2;
            scene_fixture_step(fixture);
        }
    }
    goal_await(fixture, "tips", 8);
    goal_finish(fixture);
}

static const Flash *call_bolt(SceneFixture *fixture, vec3s target) {
    const Lightning *lightning = fixture->state;
    fire_at(fixture, target, false);
    scene_fixture_tap(fixture);
    scene_fixture_run(fixture, 0.55f);
    return lightning_flash(lightning, lightning->landed);
}

static void press_watch(SceneFixture *fixture) {
    for (int down = 1; down >= 0; down--) {
        fixture->person.hands[HAND_LEFT].fire = down;
        scene_fixture_step(fixture);
    }
}

TEST(the_goals_in_the_storm) {
    SceneFixture *fixture = scene_fixture_create("lightning", 1, "lightning.auto=off");
    call_bolt(fixture, scene_fixture_locate(fixture, "tree"));
    call_bolt(fixture, scene_fixture_locate(fixture, "hut"));
    const vec3s rod = scene_fixture_locate(fixture, "rod");
    assert_int_equal(call_bolt(fixture, rod)->struck, SPIRE_ROD);
    assert_int_equal(scene_fixture_result(fixture, "goals_done"), 2);
    call_bolt(fixture, land_under(vec3_along(rod, VEC3_RIGHT, -2)));
    assert_true(goal_is_met(fixture, "rod"));

    take(fixture, "stopwatch");
    press_watch(fixture); /* once round, so that it no longer starts by itself */
    press_watch(fixture);
    float range = 1700, error = INFINITY;
    for (int tries = 0; tries < 4 && fabsf(error) > 80; tries++) { /* as a player finds the range */
        error = call_bolt(fixture, land_under(V3(300, 0, -range)))->distance - 5 * SPEED_OF_SOUND;
        range -= error;
    }
    press_watch(fixture);
    goal_await(fixture, "five-seconds", 5.3f);
    scene_fixture_run(fixture, 0.3f);
    assert_false(goal_is_met(fixture, "timed"));
    press_watch(fixture);
    goal_finish(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_place_has_three_to_five_goals_with_ids_of_their_own),
        cmocka_unit_test(a_table_keeps_the_best_five_and_the_older_of_a_tie),
        cmocka_unit_test(the_sign_offers_only_what_a_variant_has_the_apparatus_for),
        cmocka_unit_test(a_goal_is_heard_felt_and_shelved_once),
        cmocka_unit_test(the_goals_among_the_arcs),
        cmocka_unit_test(the_goals_at_the_ladder),
        cmocka_unit_test(the_goals_in_the_storm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
