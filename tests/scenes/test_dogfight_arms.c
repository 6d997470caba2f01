/* What the dogfight puts in the player's hands, what they face with it, and its goals. */
#include "scenes/dogfight/dogfight.h"
#include "support/check.h"
#include "support/scene_fixture.h"

#define HEAD V3(0.0f, EYE_HEIGHT, 0.0f)
#define SHOULDER V3(0.2f, 1.4f, -0.2f)
#define AHEAD V3(0.0f, 15.0f, -70.0f)
#define SLOWLY V3(0.0f, 0.0f, 1.0f)

/* The sky is empty, but for one fighter far astern that keeps the wave from ending. */
static SceneFixture *quiet_sky(void) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "dogfight.fighters=1");
    Squadron *squadron = &((Dogfight *)fixture->state)->squadron;
    squadron->difficulty.swerve = squadron->difficulty.evasion = 0.0f;
    squadron->fighters[0].tactic = TACTIC_RALLY;
    squadron->fighters[0].goal = V3(0.0f, 50.0f, 1e5f);
    world_place(squadron->world, squadron->fighters[0].body, pose_at(V3(0.0f, 50.0f, 400.0f)));
    return fixture;
}

/* It holds its course and its fire. */
static Fighter *add_fighter(SceneFixture *fixture, FighterKind kind, vec3s place, vec3s velocity) {
    Squadron *squadron = &((Dogfight *)fixture->state)->squadron;
    squadron->difficulty.speed = glms_vec3_norm(velocity);
    Fighter *fighter = squadron_add(squadron, (Pose){place, quat_facing(velocity)}, TACTIC_RALLY);
    fighter->kind = kind;
    fighter->goal = vec3_along(place, velocity, 1000.0f);
    scene_fixture_step(fixture);
    return fighter;
}

static void take(SceneFixture *fixture, int hand, const char *target) {
    const vec3s place = scene_fixture_locate(fixture, target);
    scene_fixture_point(fixture, hand, place, glms_vec3_add(place, V3(0.3f, -1.0f, -1.0f)));
    fixture->person.hands[hand].grip = false;
    scene_fixture_step(fixture);
    fixture->person.hands[hand].grip = true;
    scene_fixture_run(fixture, 0.3f);
    assert_int_not_equal(fixture->stage->input.grabs[hand].held, 0);
}

/* As the player makes one: the ray is from the eye, and the glove is low on the right. */
static void point_mouse(SceneFixture *fixture, vec3s target) {
    scene_fixture_point(fixture, HAND_RIGHT, HEAD, target);
    fixture->person.hands[HAND_RIGHT].pose = pose_looking(V3(0.26f, 1.35f, -0.48f), target);
}

static void drag(SceneFixture *fixture, const char *target) {
    point_mouse(fixture, scene_fixture_locate(fixture, target));
    scene_fixture_step(fixture);
    fixture->person.hands[HAND_RIGHT].grip = true;
    scene_fixture_step(fixture);
}

static void shoot(SceneFixture *fixture, int hand, float wait) {
    for (int i = 0; i < STEPS_PER_SECOND / 4; i++) {
        scene_fixture_point(fixture, hand, SHOULDER, scene_fixture_locate(fixture, "lead-marker"));
        scene_fixture_step(fixture);
    }
    fixture->person.hands[hand].fire = true;
    scene_fixture_step(fixture);
    fixture->person.hands[hand].fire = false;
    scene_fixture_run(fixture, wait);
}

/* A true shot at the head, from AHEAD. */
static void be_shot_at(SceneFixture *fixture) {
    bolts_fire(&((Dogfight *)fixture->state)->green, AHEAD, HEAD, 110.0f);
    scene_fixture_run(fixture, 1.3f);
}

TEST(they_hold_their_fire_for_ten_seconds_or_until_shot_at) {
    for (int shoots = 0; shoots < 2; shoots++) {
        SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
        scene_fixture_point(fixture, HAND_RIGHT, SHOULDER, V3(0.0f, 0.0f, -20.0f));
        fixture->person.hands[HAND_RIGHT].fire = shoots;
        scene_fixture_run(fixture, shoots ? 2.0f : 9.99f);
        assert_int_equal(scene_fixture_result(fixture, "enemy_shots") > 0, shoots);
        scene_fixture_run(fixture, shoots ? 0.0f : 8.0f);
        assert_true(scene_fixture_result(fixture, "enemy_shots") > 0);
        assert_int_equal(scene_fixture_result(fixture, "goals_done"), 0);
        scene_fixture_destroy(fixture);
    }
}

/* How far one shot raises the sight, with this many hands on the handles. */
static float climb_with(int hands) {
    SceneFixture *fixture = quiet_sky();
    const Cannon *cannon = &((Dogfight *)fixture->state)->cannon;
    take(fixture, HAND_RIGHT, "right-handle");
    if (hands == 2) {
        take(fixture, HAND_LEFT, "left-handle");
    }
    const vec3s handle = scene_fixture_locate(fixture, "right-handle");
    const float before = cannon_sight(cannon, &fixture->stage->input).direction.y;
    scene_fixture_tap(fixture);
    assert_int_equal(fixture->cues.haptics[HAND_LEFT].strength > 0.0f, hands == 2);
    const float climb = cannon_sight(cannon, &fixture->stage->input).direction.y - before;
    scene_fixture_step(fixture);
    assert_between(scene_fixture_locate(fixture, "right-handle").z - handle.z, 0.015, 0.04);
    scene_fixture_run(fixture, 1.5f);
    assert_vec3_near(scene_fixture_locate(fixture, "right-handle"), handle, 0.003);
    scene_fixture_destroy(fixture);
    return climb;
}

TEST(recoil_drives_the_handles_back_and_two_hands_are_steadier) {
    const float two = climb_with(2);
    assert_between(two, 0.005, 0.02);
    assert_percent(climb_with(1), 4.0 * two, 5.0);
}

TEST(the_handles_lever_the_cannon_round_onto_a_fighter) {
    SceneFixture *fixture = quiet_sky();
    const Dogfight *dogfight = fixture->state;
    const vec3s rest = scene_fixture_locate(fixture, "left-handle");
    take(fixture, HAND_LEFT, "left-handle");
    take(fixture, HAND_RIGHT, "right-handle");
    const Fighter *fighter = add_fighter(fixture, FIGHTER_PLAIN, V3(30.0f, 25.0f, -50.0f), SLOWLY);
    const Pose laid = pose_looking(world_position(dogfight->world, dogfight->cannon.yoke.body),
                                   fighter->position);
    for (int side = 0; side < HAND_COUNT; side++) { /* the hands only move, and do not turn */
        Hand *hand = &fixture->person.hands[side];
        hand->aim.position = hand->pose.position = pose_point(laid, yoke_handle(side));
    }
    scene_fixture_run(fixture, 0.5f);
    assert_vec3_near(scene_fixture_locate(fixture, "left-handle"),
                     fixture->person.hands[HAND_LEFT].pose.position, 0.02);
    scene_fixture_tap(fixture);
    scene_fixture_run(fixture, 0.5f);
    assert_true(goals_met(fixture->stage, GOAL_HANDLES));
    assert_int_equal(scene_fixture_result(fixture, "goals_done"), 1);

    fixture->person.hands[HAND_LEFT] = fixture->person.hands[HAND_RIGHT] = (Hand){0};
    scene_fixture_run(fixture, 4.0f);
    assert_vec3_near(scene_fixture_locate(fixture, "left-handle"), rest, 0.005);
    assert_true(world_is_asleep(dogfight->world, dogfight->cannon.yoke.body));
    scene_fixture_destroy(fixture);
}

TEST(a_long_shot_at_a_crossing_fighter_meets_its_goal) {
    SceneFixture *fixture = quiet_sky();
    add_fighter(fixture, FIGHTER_PLAIN, V3(-25.0f, 20.0f, -80.0f), V3(24.0f, 0.0f, 0.0f));
    shoot(fixture, HAND_RIGHT, 0.7f);
    assert_true(goals_met(fixture->stage, GOAL_LEAD));
    scene_fixture_destroy(fixture);
}

TEST(a_pistol_in_either_hand_points_with_it_fires_and_goes_home) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        SceneFixture *fixture = quiet_sky();
        const Dogfight *dogfight = fixture->state;
        const vec3s home = scene_fixture_locate(fixture, "pistol");
        take(fixture, hand, "pistol");
        add_fighter(fixture, FIGHTER_PLAIN, AHEAD, SLOWLY);
        shoot(fixture, hand, 0.7f);
        assert_vec3_near(pose_ahead(world_pose(dogfight->world, dogfight->sidearms.items[0].body)),
                         pose_ahead(fixture->person.hands[hand].aim), 0.02);
        assert_int_equal(scene_fixture_result(fixture, "kills"), 1);
        assert_int_equal(scene_fixture_result(fixture, "shots"), 1);
        assert_near(dogfight->cannon.heat, 0.0, 0.0);
        const Fighter *bomber = add_fighter(fixture, FIGHTER_BOMBER, AHEAD, SLOWLY);
        shoot(fixture, hand, 0.6f);
        assert_true(scene_fixture_heard(fixture, &dogfight_clang) && bomber->wounds == 0);
        fixture->person.hands[hand].grip = false;
        scene_fixture_run(fixture, 4.0f);
        assert_vec3_near(scene_fixture_locate(fixture, "pistol"), home, 1e-3);
        scene_fixture_destroy(fixture);
    }
}

TEST(a_bare_fist_fires_its_pistol_when_it_is_on_target) {
    SceneFixture *fixture = quiet_sky();
    fixture->person.hands[HAND_RIGHT].fingers.palm = QUAT_IDENTITY;
    take(fixture, HAND_RIGHT, "second-pistol");
    add_fighter(fixture, FIGHTER_PLAIN, AHEAD, SLOWLY);
    assert_int_equal(scene_fixture_result(fixture, "shots"), 0);
    scene_fixture_point(fixture, HAND_RIGHT, SHOULDER, AHEAD);
    scene_fixture_run(fixture, 0.7f);
    assert_int_equal(scene_fixture_result(fixture, "kills"), 1);
    scene_fixture_destroy(fixture);
}

TEST(the_shield_is_a_mirror_until_it_runs_down) {
    SceneFixture *fixture = quiet_sky();
    Dogfight *dogfight = fixture->state;
    const vec3s before_face = V3(0.0f, 1.65f, -0.5f);
    const vec3s aslant = glms_vec3_rotate(glms_vec3_sub(AHEAD, HEAD), 0.4f, VEC3_UP);
    take(fixture, HAND_LEFT, "shield");
    add_fighter(fixture, FIGHTER_GUARD, AHEAD, SLOWLY);
    scene_fixture_point(fixture, HAND_LEFT, before_face, glms_vec3_add(before_face, aslant));
    be_shot_at(fixture);
    assert_int_equal(dogfight->amber.count, 1);
    assert_near(vec3_angle_between(dogfight->amber.items[0].velocity, glms_vec3_sub(AHEAD, HEAD)),
                2.0 * vec3_angle_between(aslant, glms_vec3_sub(AHEAD, HEAD)), 0.02);

    scene_fixture_point(fixture, HAND_LEFT, before_face, AHEAD);
    be_shot_at(fixture);
    assert_true(goals_met(fixture->stage, GOAL_MIRROR));
    assert_int_equal(scene_fixture_result(fixture, "hits_taken"), 0);
    assert_int_equal(scene_fixture_result(fixture, "shots"), 0);
    for (int i = 0; i < 4; i++) {
        bolts_fire(&dogfight->green, AHEAD, HEAD, 110.0f);
    }
    be_shot_at(fixture);
    assert_int_equal(scene_fixture_result(fixture, "hits_taken"), 1);
    scene_fixture_destroy(fixture);
}

TEST(a_guard_is_safe_from_the_front_only) {
    for (int facing = 0; facing < 2; facing++) {
        SceneFixture *fixture = quiet_sky();
        add_fighter(fixture, FIGHTER_GUARD, AHEAD, facing ? SLOWLY : VEC3_RIGHT);
        shoot(fixture, HAND_RIGHT, 0.6f);
        assert_int_equal(scene_fixture_result(fixture, "kills"), !facing);
        scene_fixture_destroy(fixture);
    }
}

TEST(a_bomber_takes_four_hits_and_its_torpedo_must_be_shot) {
    for (int shoots = 0; shoots < 2; shoots++) {
        SceneFixture *fixture = quiet_sky();
        Dogfight *dogfight = fixture->state;
        dogfight->game.truce = 0.0f;
        const vec3s place = V3(0.0f, 15.0f, -90.0f);
        Fighter *bomber = add_fighter(fixture, FIGHTER_BOMBER, place,
                                      glms_vec3_normalize(glms_vec3_sub(HEAD, place)));
        bomber->tactic = TACTIC_ATTACK;
        scene_fixture_step(fixture);
        assert_true(dogfight->torpedoes.items[0].live);
        bomber->tactic = TACTIC_RALLY;
        scene_fixture_run(fixture, 1.5f);
        for (int i = 0; i < 5 && shoots; i++) {
            assert_int_not_equal(bomber->body, 0);
            shoot(fixture, HAND_RIGHT, 0.6f);
        }
        fixture->person.head.position.x = 1.5f; /* a step aside is no help */
        scene_fixture_run(fixture, shoots ? 0.0f : 5.0f);
        assert_int_equal(bomber->body == 0, shoots);
        assert_false(dogfight->torpedoes.items[0].live);
        assert_int_equal(dogfight->game.shield, FULL_SHIELD - (shoots ? 0 : TORPEDO_DAMAGE));
        scene_fixture_destroy(fixture);
    }
}

/* Shoots a fighter down, and waits for a piece of it to lie still on the deck. */
static SceneFixture *with_scrap(void) {
    SceneFixture *fixture = quiet_sky();
    const Dogfight *dogfight = fixture->state;
    add_fighter(fixture, FIGHTER_PLAIN, AHEAD, SLOWLY);
    shoot(fixture, HAND_RIGHT, 8.0f);
    assert_between(scene_fixture_locate(fixture, "scrap").y, 0.01, 0.2);
    assert_true(world_is_asleep(dogfight->world, dogfight->salvage.scrap[0].body));
    return fixture;
}

TEST(scrap_lands_on_the_deck_and_a_throw_downs_a_bomber) {
    SceneFixture *fixture = with_scrap();
    Hand *hand = &fixture->person.hands[HAND_RIGHT];
    const vec3s scrap = scene_fixture_locate(fixture, "scrap");
    /* From beside the cannon's handles, which the ray would otherwise take. */
    scene_fixture_point(fixture, HAND_RIGHT, V3(scrap.x, SHOULDER.y, SHOULDER.z), scrap);
    scene_fixture_step(fixture);
    hand->grip = true;
    scene_fixture_run(fixture, 0.8f);
    add_fighter(fixture, FIGHTER_BOMBER, V3(-30.0f, 15.0f, -60.0f), V3(24.0f, 0.0f, 0.0f));
    for (int i = 0; i < 12; i++) {
        hand->aim.position = hand->pose.position =
            vec3_along(hand->pose.position, V3(0.0f, 1.5f, -4.0f), STEP_SECONDS);
        hand->grip = i < 11;
        scene_fixture_step(fixture);
    }
    scene_fixture_run(fixture, 2.0f);
    assert_int_equal(scene_fixture_result(fixture, "kills"), 2);
    assert_true(goals_met(fixture->stage, GOAL_SCRAP));
    scene_fixture_destroy(fixture);
}

TEST(a_mouse_can_use_each_weapon) {
    SceneFixture *fixture = with_scrap();
    const Dogfight *dogfight = fixture->state;
    const char *const things[] = {"scrap", "left-handle", "pistol", "shield"};
    for (int i = 0; i < COUNT(things); i++) {
        drag(fixture, things[i]);
        add_fighter(fixture, FIGHTER_PLAIN, AHEAD, SLOWLY);
        point_mouse(fixture, AHEAD);
        scene_fixture_run(fixture, 0.5f);
        scene_fixture_tap(fixture);
        if (dogfight->sidearms.spread > 0.0f) {
            be_shot_at(fixture);
        }
        scene_fixture_run(fixture, 1.5f);
        assert_int_equal(scene_fixture_result(fixture, "kills"), i + 2);
        fixture->person.hands[HAND_RIGHT].grip = false;
    }
    assert_int_equal(scene_fixture_result(fixture, "goals_done"), 3);
    assert_int_equal(scene_fixture_result(fixture, "shots"), 3);
    scene_fixture_destroy(fixture);
}

TEST(a_pod_is_caught_by_a_touch_or_a_click_or_else_drifts_by) {
    SceneFixture *fixture = quiet_sky();
    Dogfight *dogfight = fixture->state;
    dogfight->game.shield = 50;
    salvage_add_pod(&dogfight->salvage, AHEAD, POD_REPAIR, HEAD);
    scene_fixture_run(fixture, 14.0f);
    assert_int_equal(dogfight->salvage.pods[0].body, 0);
    assert_int_equal(dogfight->game.shield, 50);

    salvage_add_pod(&dogfight->salvage, AHEAD, POD_REPAIR, HEAD);
    scene_fixture_point(fixture, HAND_LEFT, V3(0.4f, 1.5f, -0.5f), AHEAD);
    scene_fixture_run(fixture, 11.0f);
    assert_int_equal(dogfight->game.shield, 50 + POD_REPAIR_POINTS);

    salvage_add_pod(&dogfight->salvage, AHEAD, POD_COOLANT, HEAD);
    scene_fixture_run(fixture, 4.0f);
    drag(fixture, "pod");
    fixture->person.hands[HAND_RIGHT].fire = true;
    scene_fixture_run(fixture, 3.0f);
    assert_between(scene_fixture_result(fixture, "shots"), 20, 23);
    scene_fixture_destroy(fixture);
}

TEST(the_fifth_wave_has_a_cruiser_that_comes_apart_from_the_outside_in) {
    SceneFixture *fixture = quiet_sky();
    Dogfight *dogfight = fixture->state;
    const Cruiser *cruiser = &dogfight->cruiser;
    dogfight->game.wave = CRUISER_WAVE - 1;
    dogfight->game.truce = 0.0f;
    for (int i = 0; i < 9; i++) { /* with no fighters, the wave lasts for as long as it does */
        for (int k = 0; k < dogfight->squadron.count; k++) {
            if (dogfight->squadron.fighters[k].body != 0) {
                squadron_remove(&dogfight->squadron, &dogfight->squadron.fighters[k]);
            }
        }
        scene_fixture_run(fixture, 1.0f);
    }
    assert_int_equal(dogfight->game.wave, CRUISER_WAVE);
    assert_int_equal(scene_fixture_result(fixture, "cruiser_parts"), CRUISER_PARTS);
    assert_true(dogfight->green.fired > 0 && dogfight->torpedoes.items[0].live);
    for (int shot = 0; shot < 120 && cruiser->standing > 0; shot++) {
        assert_int_equal(cruiser_is_exposed(cruiser, CRUISER_CORE), cruiser->standing == 1);
        dogfight->game.shield = FULL_SHIELD;
        shoot(fixture, HAND_RIGHT, 0.0f);
        scene_fixture_draw(fixture, false);
    }
    assert_true(goals_met(fixture->stage, GOAL_CRUISER));
    const BodyId core = cruiser->parts[CRUISER_CORE].body;
    assert_between(glms_vec3_norm(world_spin(dogfight->world, core)), 0.1, 2.0);
    scene_fixture_step(fixture);
    assert_int_equal(dogfight->game.phase, PHASE_LULL);
    scene_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_hold_their_fire_for_ten_seconds_or_until_shot_at),
        cmocka_unit_test(recoil_drives_the_handles_back_and_two_hands_are_steadier),
        cmocka_unit_test(the_handles_lever_the_cannon_round_onto_a_fighter),
        cmocka_unit_test(a_long_shot_at_a_crossing_fighter_meets_its_goal),
        cmocka_unit_test(a_pistol_in_either_hand_points_with_it_fires_and_goes_home),
        cmocka_unit_test(a_bare_fist_fires_its_pistol_when_it_is_on_target),
        cmocka_unit_test(the_shield_is_a_mirror_until_it_runs_down),
        cmocka_unit_test(a_guard_is_safe_from_the_front_only),
        cmocka_unit_test(a_bomber_takes_four_hits_and_its_torpedo_must_be_shot),
        cmocka_unit_test(scrap_lands_on_the_deck_and_a_throw_downs_a_bomber),
        cmocka_unit_test(a_mouse_can_use_each_weapon),
        cmocka_unit_test(a_pod_is_caught_by_a_touch_or_a_click_or_else_drifts_by),
        cmocka_unit_test(the_fifth_wave_has_a_cruiser_that_comes_apart_from_the_outside_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
