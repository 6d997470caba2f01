/* Each goal of each sport, met by playing: with a mouse, a hand, or a shot from the settings. */
#include "scenes/spin/bowling/bowling.h"
#include "scenes/spin/golf/golf.h"
#include "stage/goals.h"
#include "support/check.h"
#include "support/goal_check.h"
#include "support/mouse_fixture.h"

static int goals_done(const SceneFixture *fixture) {
    return scene_fixture_result(fixture, "goals_done");
}

TEST(the_goals_of_soccer) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.ghost=off");
    const vec3s ahead = vec3_level(scene_fixture_locate(fixture, "mark"));
    scene_fixture_tap(fixture);
    goal_await(fixture, "score", 2);
    scene_fixture_run(fixture, 3); /* for the keeper to get up */
    assert_int_equal(goals_done(fixture), 1);
    assert_int_equal(goals_scores(fixture->stage)->count, 0);
    mouse_stroke(fixture, ahead, 0.78f, V2(-0.8f, 0));
    goal_await(fixture, "curl", 2);
    assert_in_range(goals_scores(fixture->stage)->best[0].value, 200, 500);
    scene_fixture_run(fixture, 3);
    mouse_stroke(fixture, vec3_along(ahead, VEC3_RIGHT, 10.4f), 0.78f, V2(0.8f, 0));
    goal_await(fixture, "left", 2);
    scene_fixture_run(fixture, 3);
    mouse_stroke(fixture, ahead, 1, V2(-0.6f, 0.45f));
    goal_await(fixture, "dip", 2);
    goal_finish(fixture);
}

static void choose_club(SceneFixture *fixture, BodyId club) {
    mouse_point(fixture, world_position(fixture->stage->world, club));
    for (int down = 1; down >= 0; down--) {
        fixture->person.hands[HAND_RIGHT].grip = down;
        scene_fixture_run(fixture, 0.1f);
    }
}

TEST(the_goals_of_golf) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.station=golf spin.ghost=off");
    const Golf *golf = ((const Spin *)fixture->state)->game;
    mouse_stroke(fixture, V3(1, 0, -100), 1, V2(-0.8f, 0));
    goal_await(fixture, "drive", 8);
    assert_true(goal_is_met(fixture, "bend"));
    assert_near(goals_scores(fixture->stage)->best[0].value,
                scene_fixture_result(fixture, "carry_m"), 0.5);

    choose_club(fixture, golf->clubs[PUTTER].body);
    mouse_stroke(fixture, vec3_along(golf->greens[PUTTING_GREEN].pin, VEC3_RIGHT, 0.2f), 0.42f,
                 V2(0, 0));
    goal_await(fixture, "putt", 4);
    choose_club(fixture, golf->clubs[WEDGE].body);
    mouse_stroke(fixture, golf->greens[2].pin, 0.8f, V2(0, 0));
    goal_await(fixture, "near", 10);
    mouse_stroke(fixture, golf->greens[2].pin, 1, V2(0, -0.8f));
    goal_await(fixture, "back", 10);
    goal_finish(fixture);
}

TEST(the_goals_of_pool) {
    const struct {
        const char *rack, *goal;
        float power;
        vec2s strike;
    } strokes[] = {{"spin.station=pool", "break", 0.8f},
                   {"spin.station=pool spin.rack=draw", "pot", 0.3f},
                   {"spin.station=pool spin.rack=single", "stun", 0.6f, {{0, -0.2f}}},
                   {"spin.station=pool spin.rack=single", "draw", 0.6f, {{0, -0.8f}}},
                   {"spin.station=pool spin.rack=side", "side", 0.45f, {{0.7f, 0}}}};
    for (int i = 0; i < COUNT(strokes); i++) {
        SceneFixture *fixture = scene_fixture_create("spin", 1, strokes[i].rack);
        mouse_stroke(fixture, scene_fixture_locate(fixture, "mark"), strokes[i].power,
                     strokes[i].strike);
        goal_await(fixture, strokes[i].goal, 12);
        assert_int_equal(goals_done(fixture), 1);
        assert_int_equal(scene_fixture_result(fixture, "goals_total"), COUNT(strokes));
        scene_fixture_destroy(fixture);
    }
}

static void bowl(SceneFixture *fixture, float x, float turn) {
    mouse_stroke(fixture, V3(x, LANE_Y + BOWLING_RADIUS, HEAD_PIN), 0.8f, V2(turn, 0));
}

TEST(the_goals_of_bowling) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.station=bowling spin.ghost=off");
    Bowling *bowling = ((const Spin *)fixture->state)->game;
    bowl(fixture, 0.5f, 0);
    goal_await(fixture, "pins", 8);
    bowl(fixture, 0.05f, 0);
    goal_await(fixture, "spare", 8);
    assert_int_equal(goals_done(fixture), 2);

    bowling->cards[0] = (ScoreCard){{[18] = 10, 10}, 20}; /* the last ball of a game */
    bowl(fixture, 0.73f, 0.9f);
    goal_await(fixture, "pocket", 8);
    assert_int_equal(goals_scores(fixture->stage)->best[0].value, 30);
    goal_finish(fixture);
}

TEST(the_goals_of_the_pit) {
    SceneFixture *fixture = scene_fixture_create(
        "spin", 1, "spin.station=pit spin.pit_balls=500 spin.speed=9.5 spin.elevation=88");
    scene_fixture_tap(fixture);
    goal_await(fixture, "lob", 3);
    scene_fixture_run(fixture, 0.2f);
    assert_true(goal_is_met(fixture, "plunge"));

    const vec3s stand = scene_fixture_locate(fixture, "ball");
    const vec3s over = glms_vec3_add(scene_fixture_locate(fixture, "mark"), V3(0.15f, 0.4f, 0.1f));
    for (int step = 0; !goal_is_met(fixture, "sink"); step++) {
        const float depth = glm_clamp_zo((step - 60) / 150.0f);
        const vec3s palm = vec3_along(glms_vec3_lerpc(stand, over, (step - 15) / 45.0f),
                                      V3(0.08f * sinf(0.15f * step), -1.3f, 0), depth);
        scene_fixture_point(fixture, HAND_RIGHT, palm, glms_vec3_add(palm, VEC3_AHEAD));
        fixture->person.hands[HAND_RIGHT].grip = step > 0;
        scene_fixture_step(fixture);
        assert_in_range(step, 0, 4 * STEPS_PER_SECOND);
    }
    scene_fixture_set(fixture, "spin.speed=90 spin.elevation=-55 spin.steer=off");
    scene_fixture_tap(fixture);
    goal_await(fixture, "splash", 2);
    goal_finish(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_goals_of_soccer),  cmocka_unit_test(the_goals_of_golf),
        cmocka_unit_test(the_goals_of_pool),    cmocka_unit_test(the_goals_of_bowling),
        cmocka_unit_test(the_goals_of_the_pit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
