/* Pool: the cue in the hands, the rules of eight-ball, and the set shots. */
#include <stdio.h>

#include "scenes/spin/pool/pool.h"
#include "support/check.h"
#include "support/scene_fixture.h"

#define BALL(n) (1U << (n))

static SceneFixture *open_table(const char *settings) {
    char all[160];
    snprintf(all, sizeof all, "spin.station=pool spin.ghost=off %s", settings);
    return scene_fixture_create("spin", 1, all);
}

static Pool *pool_of(const SceneFixture *fixture) {
    return ((Spin *)fixture->state)->game;
}

static void put_hand(SceneFixture *fixture, int side, vec3s at, vec3s line) {
    scene_fixture_point(fixture, side, at, glms_vec3_add(at, line));
}

static void run_until_ready(SceneFixture *fixture) {
    const Pool *pool = pool_of(fixture);
    for (int i = 0; i < 300 && (pool->play != PLAY_NONE || pool->played_out); i++) {
        scene_fixture_run(fixture, 0.1f);
    }
    scene_fixture_step(fixture); /* for the targets to follow */
}

/* Takes the cue from its rest, with the left hand on its shaft too if it is to be `bridged`. */
static void take_cue(SceneFixture *fixture, bool bridged) {
    const vec3s butt = scene_fixture_locate(fixture, "cue");
    for (int side = HAND_RIGHT; side >= (bridged ? HAND_LEFT : HAND_RIGHT); side--) {
        put_hand(fixture, side, vec3_along(butt, VEC3_AHEAD, side == HAND_LEFT ? 0.8f : 0.0f),
                 VEC3_AHEAD);
        scene_fixture_step(fixture);
        fixture->person.hands[side].grip = true;
        scene_fixture_run(fixture, 0.2f);
    }
}

/* A level stroke through the bridge. `offset` is right and up on the ball, in radii. Returns the
 * cue ball's motion a step after it is struck. */
static Motion stroke(SceneFixture *fixture, vec3s toward, float speed, vec2s offset) {
    const vec3s white = scene_fixture_locate(fixture, "ball");
    const vec3s line = glms_vec3_normalize(vec3_level(glms_vec3_sub(toward, white)));
    const vec3s aside = vec3_along(V3(0, offset.y, 0), glms_vec3_cross(line, VEC3_UP), offset.x);
    const vec3s aim = vec3_along(white, aside, POOL_RADIUS + 0.006f);
    const double swings = scene_fixture_result(fixture, "swings");
    put_hand(fixture, HAND_LEFT, vec3_along(aim, line, -0.3f), line);
    put_hand(fixture, HAND_RIGHT, vec3_along(aim, line, -1.5f), line);
    fixture->person.teleported = true;
    scene_fixture_step(fixture);
    fixture->person.teleported = false;
    for (int step = 0; step < 200 && scene_fixture_result(fixture, "swings") == swings; step++) {
        put_hand(fixture, HAND_RIGHT, vec3_along(aim, line, speed * STEP_SECONDS * step - 1.5f),
                 line);
        scene_fixture_step(fixture);
    }
    assert_int_equal(scene_fixture_result(fixture, "swings"), swings + 1);
    const BodyId ball = pool_of(fixture)->spin->tee.ball;
    return (Motion){.velocity = world_velocity(fixture->stage->world, ball),
                    .spin = world_spin(fixture->stage->world, ball)};
}

TEST(a_cue_sends_the_ball_off_as_their_masses_say_at_any_speed) {
    const float speeds[] = {0.3f, 2.0f, 9.0f};
    for (int i = 0; i < COUNT(speeds); i++) {
        SceneFixture *fixture = open_table("spin.rack=single");
        take_cue(fixture, true);
        stroke(fixture, scene_fixture_locate(fixture, "mark"), speeds[i], V2(0, 0));
        assert_percent(scene_fixture_result(fixture, "implement_speed_m_s"), speeds[i], 1);
        assert_percent(scene_fixture_result(fixture, "launch_speed_m_s"), 1.32 * speeds[i], 1);
        assert_near(scene_fixture_result(fixture, "launch_spin_rpm"), 0, 1);
        scene_fixture_run(fixture, 0.1f);
        assert_int_equal(scene_fixture_result(fixture, "shots"), 1);
        scene_fixture_draw(fixture, false);
        scene_fixture_destroy(fixture);
    }
}

TEST(where_the_tip_strikes_gives_the_spin_or_a_miscue) {
    const CueBlow high = pool_cue_blow(&pool_spec, VEC3_AHEAD, 2.0f, V3(0, 0.4f, 0));
    assert_percent(high.motion.spin.x * POOL_RADIUS, high.motion.velocity.z, 0.1); /* it rolls */
    const CueBlow right = pool_cue_blow(&pool_spec, VEC3_AHEAD, 2.0f, V3(0.5f, 0, 0));
    assert_percent(right.motion.spin.y * POOL_RADIUS, -1.25 * right.motion.velocity.z, 0.1);
    assert_false(right.miscue);
    const CueBlow wide = pool_cue_blow(&pool_spec, VEC3_AHEAD, 2.0f, V3(0.7f, 0, 0));
    assert_true(wide.miscue);
    assert_between(wide.motion.velocity.x / wide.motion.velocity.z, 0.4, 1); /* off to the left */
    assert_between(wide.motion.spin.y, 0, 0.5 * right.motion.spin.y);
}

/* Drives the tip from 10 cm short of the object ball to its centre. Returns its top speed. */
static float poke(float speed, bool toward_the_white) {
    SceneFixture *fixture = open_table("spin.rack=draw");
    World *world = fixture->stage->world;
    const BodyId ball = pool_of(fixture)->balls.ids[0];
    const vec3s white = scene_fixture_locate(fixture, "ball");
    const vec3s at = vec3_along(white, VEC3_AHEAD, toward_the_white ? -0.2f : 0.3f);
    world_place(world, ball, pose_at(at));
    take_cue(fixture, true);
    const float grip_to_tip = 0.25f + 1.014f;
    float forward = 0.0f;
    put_hand(fixture, HAND_LEFT, vec3_along(at, VEC3_AHEAD, -0.3f), VEC3_AHEAD);
    for (int step = 0; speed * STEP_SECONDS * step < 0.1f; step++) {
        const float back = grip_to_tip + 0.1f - speed * STEP_SECONDS * step;
        put_hand(fixture, HAND_RIGHT, vec3_along(at, VEC3_AHEAD, -back), VEC3_AHEAD);
        fixture->person.teleported = step == 0;
        scene_fixture_step(fixture);
        forward = fmaxf(forward, -world_velocity(world, ball).z);
    }
    assert_int_equal(scene_fixture_result(fixture, "swings"), 0);
    scene_fixture_destroy(fixture);
    return forward;
}

TEST(a_firm_poke_moves_an_object_ball_but_lining_up_does_not) {
    assert_percent(poke(1.0f, false), 1.32, 2);
    assert_near(poke(0.2f, false), 0, 1e-3);
    assert_near(poke(1.0f, true), 0, 1e-3);
}

TEST(the_trigger_locks_the_line_of_a_cue_in_one_hand) {
    SceneFixture *fixture = open_table("spin.rack=single");
    take_cue(fixture, false);
    const vec3s butt = vec3_along(scene_fixture_locate(fixture, "ball"), VEC3_AHEAD, -1.45f);
    put_hand(fixture, HAND_RIGHT, butt, VEC3_AHEAD);
    scene_fixture_run(fixture, 0.5f);
    const vec3s line = pose_ahead(pool_of(fixture)->cue.pose);
    fixture->person.hands[HAND_RIGHT].fire = true;
    for (int step = 0; step < 20; step++) { /* a crooked stroke, with a turning wrist */
        put_hand(fixture, HAND_RIGHT, vec3_along(butt, V3(1, 0.5f, -2), STEP_SECONDS * step),
                 V3(0.02f * step, 0, -1));
        scene_fixture_step(fixture);
    }
    assert_vec3_near(pose_ahead(pool_of(fixture)->cue.pose), line, 1e-4);
    assert_int_equal(scene_fixture_result(fixture, "swings"), 1);
    assert_int_equal(scene_fixture_result(fixture, "shots"), 1);
    assert_percent(scene_fixture_result(fixture, "implement_speed_m_s"), 2, 2);
    assert_near(scene_fixture_locate(fixture, "ball").x, 0, 0.002);
    scene_fixture_destroy(fixture);
}

static float depth_in_table(const SceneFixture *fixture, Pose pose) {
    const Overlap there = {.body = pool_of(fixture)->cue.held,
                           .pose = pose,
                           .ignores = GROUPS_UNSEEN,
                           .among = AMONG_FIXED};
    return -world_overlap(fixture->stage->world, &there).distance;
}

static Pose drawn_cue(SceneFixture *fixture) {
    const Instance *instance = scene_fixture_draw(fixture, false)->instances;
    while (instance->mesh != pool_of(fixture)->cue.prop->look.mesh) {
        instance++;
    }
    return instance->pose;
}

TEST(a_held_cue_rides_on_the_table_and_never_passes_through_it) {
    for (int bridged = 0; bridged < 2; bridged++) {
        SceneFixture *fixture = open_table("spin.rack=single");
        const PoolCue *cue = &pool_of(fixture)->cue;
        take_cue(fixture, bridged);
        /* The hands sink from well over the cloth to well under it. */
        for (int step = 0; step < 300; step++) {
            const float y = TABLE_Y + 0.3f - 0.003f * (float)step;
            put_hand(fixture, HAND_LEFT, V3(0.2f, y, -0.55f), VEC3_AHEAD);
            put_hand(fixture, HAND_RIGHT, V3(0.2f, y, -0.1f), VEC3_AHEAD);
            scene_fixture_step(fixture);
            if (step > 60 && cue->held != 0) {
                assert_between(depth_in_table(fixture, drawn_cue(fixture)), 0, 0.005);
                assert_true(world_position(fixture->stage->world, cue->held).y > TABLE_Y - 0.05f);
            }
            if (step == 120) { /* 6 cm under it, the cue floats clear, and so cannot drag */
                assert_near(depth_in_table(fixture, cue->rested), 0, 0);
                assert_between(drawn_cue(fixture).position.y - TABLE_Y, 0.04, 0.1);
            }
        }
        scene_fixture_destroy(fixture);
    }
}

TEST(each_set_shot_needs_its_spin) {
    const struct {
        const char *rack;
        float speed;
        vec2s offset;
    } shots[] = {{"spin.rack=draw", 1.7f, {{0, -0.45f}}},
                 {"spin.rack=follow", 1.35f, {{0, 0.4f}}},
                 {"spin.rack=side", 2.0f, {{0.4f, 0}}}};
    for (int i = 0; i < COUNT(shots); i++) {
        SceneFixture *fixture = open_table(shots[i].rack);
        take_cue(fixture, true);
        for (int spun = 0; spun < 2; spun++) {
            stroke(fixture, scene_fixture_locate(fixture, "mark"), shots[i].speed,
                   glms_vec2_scale(shots[i].offset, spun));
            run_until_ready(fixture);
            assert_int_equal(scene_fixture_result(fixture, "set_shots"), spun);
        }
        scene_fixture_draw(fixture, false);
        scene_fixture_destroy(fixture);
    }
}

TEST(a_miss_passes_the_turn_and_practice_leaves_the_game_as_it_was) {
    SceneFixture *fixture = open_table("");
    const Pool *pool = pool_of(fixture);
    take_cue(fixture, true);
    stroke(fixture, V3(1, 0, -1.3f), 0.3f, V2(0, 0));
    run_until_ready(fixture);
    assert_int_equal(scene_fixture_result(fixture, "player"), 2);
    assert_string_equal(pool->game.foul, "No ball hit");

    const vec3s white = scene_fixture_locate(fixture, "ball");
    fixture->person.hands[HAND_LEFT].grip = false;
    scene_fixture_point(fixture, HAND_LEFT, V3(0, 1.3f, 0), scene_fixture_locate(fixture, "mark"));
    fixture->person.hands[HAND_LEFT].fire = true;
    scene_fixture_run(fixture, 1.0f);
    assert_false(pool->balls.tight);
    for (int i = 0; i < 300 && pool->play != PLAY_NONE; i++) {
        scene_fixture_run(fixture, 0.1f);
    }
    assert_true(pool->balls.tight);
    assert_int_equal(pool_balls_up(pool), ALL_BALLS);
    assert_vec3_near(scene_fixture_locate(fixture, "ball"), white, 0.001);
    assert_int_equal(scene_fixture_result(fixture, "player"), 2);
    scene_fixture_destroy(fixture);
}

TEST(an_early_eight_loses_and_the_balls_are_racked_again) {
    SceneFixture *fixture = open_table("");
    World *world = fixture->stage->world;
    Pool *pool = pool_of(fixture);
    const vec3s eight = V3(0.4f, TABLE_Y + POOL_RADIUS, TABLE_Z);
    world_place(world, pool->balls.ids[EIGHT - 1], pose_at(eight));
    world_place(world, pool->spin->tee.ball, pose_at(vec3_along(eight, VEC3_RIGHT, -0.2f)));
    pool->balls.tight = false;
    take_cue(fixture, true);
    stroke(fixture, eight, 0.8f, V2(0, -0.3f));
    run_until_ready(fixture);
    assert_int_equal(scene_fixture_result(fixture, "winner"), 2);
    assert_int_equal(pool_balls_up(pool), ALL_BALLS);
    assert_true(pool->balls.tight);

    /* Let go on the rail, the cue is not flung off. */
    fixture->person.hands[HAND_LEFT].grip = fixture->person.hands[HAND_RIGHT].grip = false;
    for (int step = 0; step < 30; step++) {
        scene_fixture_step(fixture);
        assert_between(glms_vec3_norm(world_velocity(world, pool->cue.bodies[0])), 0, 3);
    }
    scene_fixture_destroy(fixture);
}

TEST(the_rules_of_eight_ball) {
    const unsigned cleared = BALL(8) | BALL(9);
    const struct {
        unsigned group; /* of the first player, who strikes */
        PoolStroke stroke;
        int next, winner;
        bool foul;
        unsigned group_after;
    } cases[] = {
        {0, {ALL_BALLS, BALL(3), .first_hit = 1, .breaks = true}, .next = 0},
        {0, {ALL_BALLS, BALL(8), .first_hit = 1, .breaks = true}, .next = 0},
        {0, {ALL_BALLS, .first_hit = 1, .cushion = true, .breaks = true}, .next = 1},
        {0, {ALL_BALLS, BALL(12), .first_hit = 2}, .group_after = STRIPES},
        {0, {ALL_BALLS, BALL(2) | BALL(12), .first_hit = 2}, .group_after = SOLIDS},
        {0, {ALL_BALLS, BALL(2), .first_hit = 2, .scratch = true}, 1, .foul = true},
        {0, {ALL_BALLS, BALL(2), .first_hit = 8}, 1, .foul = true},
        {SOLIDS, {ALL_BALLS, BALL(2), .first_hit = 2}, 0, .group_after = SOLIDS},
        {SOLIDS, {ALL_BALLS, BALL(9), .first_hit = 2}, 1, .group_after = SOLIDS},
        {SOLIDS, {ALL_BALLS, BALL(2), .first_hit = 9}, 1, 0, true, SOLIDS},
        {SOLIDS, {ALL_BALLS, .first_hit = 2}, 1, 0, true, SOLIDS},
        {SOLIDS, {ALL_BALLS, BALL(2), BALL(3), .first_hit = 2}, 1, 0, true, SOLIDS},
        {SOLIDS, {cleared | BALL(2), BALL(2) | BALL(8), .first_hit = 2}, 0, 2, true, SOLIDS},
        {SOLIDS, {cleared, BALL(8), .first_hit = 8}, 0, 1, false, SOLIDS},
        {SOLIDS, {cleared, BALL(8), .first_hit = 8, .scratch = true}, 0, 2, true, SOLIDS},
        {SOLIDS, {cleared, .first_hit = 8, .scratch = true}, 1, 0, true, SOLIDS},
        {SOLIDS, {cleared, 0, BALL(8), .first_hit = 8}, 0, 2, true, SOLIDS},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        const unsigned group = cases[i].group;
        EightBall game = {.groups = {group, group != 0 ? group ^ (SOLIDS | STRIPES) : 0}};
        eight_ball_judge(&game, &cases[i].stroke);
        if (game.player != cases[i].next || game.winner != cases[i].winner ||
            (game.foul != NULL) != cases[i].foul || game.groups[0] != cases[i].group_after) {
            fail_msg("case %d", i);
        }
    }
}

TEST(a_lost_cue_ball_comes_back_to_a_free_place) {
    SceneFixture *fixture = open_table("");
    World *world = fixture->stage->world;
    const Pool *pool = pool_of(fixture);
    const vec3s head = vec3_along(scene_fixture_locate(fixture, "ball"), VEC3_RIGHT, 0.01f);
    world_place(world, pool->spin->tee.ball, pose_at(V3(2, 0.03f, -1)));
    world_place(world, pool->balls.ids[0], pose_at(head));
    scene_fixture_run(fixture, 1.5f);
    assert_int_not_equal(pool->spin->tee.ball, 0);
    assert_vec3_near(world_position(world, pool->balls.ids[0]), head, 0.0005);
    assert_between(glms_vec3_distance(scene_fixture_locate(fixture, "ball"), head), 0.057, 0.09);
    scene_fixture_destroy(fixture);
}

TEST(only_a_ball_on_the_cloth_is_struck) {
    SceneFixture *fixture = open_table("spin.speed=4 spin.elevation=60");
    scene_fixture_tap(fixture);
    scene_fixture_run(fixture, 0.3f);
    scene_fixture_tap(fixture);
    assert_int_equal(scene_fixture_result(fixture, "shots"), 1);
    scene_fixture_destroy(fixture);
}

TEST(no_ball_hops_off_a_cushion_or_a_jaw) {
    SceneFixture *fixture = open_table("spin.rack=single spin.backspin=-2005");
    float highest = 0.0f;
    for (int degrees = 0; degrees <= 180; degrees += 3) {
        const vec3s way = V3(sinf(glm_rad(degrees)), 0, -cosf(glm_rad(degrees)));
        const vec3s from = V3(0, TABLE_Y + POOL_RADIUS, HEAD_SPOT);
        scene_fixture_point(fixture, HAND_RIGHT, V3(0, 1.5f, -1), vec3_along(from, way, 0.3f));
        world_place(fixture->stage->world, pool_of(fixture)->spin->tee.ball, pose_at(from));
        scene_fixture_tap(fixture);
        for (int step = 0; step < 60 || pool_of(fixture)->spin->tee.ball == 0; step++) {
            scene_fixture_step(fixture);
            highest = fmaxf(highest, scene_fixture_locate(fixture, "ball").y - from.y);
        }
    }
    assert_int_equal(scene_fixture_result(fixture, "shots"), 61);
    assert_between(highest, 0, 0.002);
    scene_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cue_sends_the_ball_off_as_their_masses_say_at_any_speed),
        cmocka_unit_test(where_the_tip_strikes_gives_the_spin_or_a_miscue),
        cmocka_unit_test(a_firm_poke_moves_an_object_ball_but_lining_up_does_not),
        cmocka_unit_test(the_trigger_locks_the_line_of_a_cue_in_one_hand),
        cmocka_unit_test(a_held_cue_rides_on_the_table_and_never_passes_through_it),
        cmocka_unit_test(each_set_shot_needs_its_spin),
        cmocka_unit_test(a_miss_passes_the_turn_and_practice_leaves_the_game_as_it_was),
        cmocka_unit_test(an_early_eight_loses_and_the_balls_are_racked_again),
        cmocka_unit_test(the_rules_of_eight_ball),
        cmocka_unit_test(a_lost_cue_ball_comes_back_to_a_free_place),
        cmocka_unit_test(only_a_ball_on_the_cloth_is_struck),
        cmocka_unit_test(no_ball_hops_off_a_cushion_or_a_jaw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
