#include "scenes/arcs/arcs.h"
#include "support/check.h"
#include "support/rig.h"

static void keep_first(void *user, const vec3s *points, int count) {
    ArcLine *line = user;
    for (int i = 0; i < count && line->count == 0; i++) {
        line->points[i] = points[i];
    }
    line->count = line->count == 0 ? count : line->count;
}

static ArcLine exported(const Rig *rig) {
    ArcLine line = {0};
    rig->scene->polylines(rig->state, &(PolylineSink){keep_first, &line});
    return line;
}

static bool is_burning(const Rig *rig, int terminal) {
    return channel_is_live(&((const Arcs *)rig->state)->channels[terminal]);
}

static void aim_at(Rig *rig, const char *target) {
    rig_point(rig, HAND_RIGHT, V3(0.2f, 1.3f, -0.3f), rig_locate(rig, target));
}

TEST(each_style_runs_from_the_underside_to_the_knob_that_is_aimed_at) {
    static const char *const styles[] = {"arcs.style=plasma", "arcs.style=jagged",
                                         "arcs.style=smooth"};
    Rig *rig = rig_create("arcs", 1, "arcs.duration=0.1");
    assert_int_equal(exported(rig).count, 0);
    for (int i = 0; i < 90; i++) {
        const char *knob = rig->scene->targets[i / 3 % RECEPTOR_COUNT];
        rig_set(rig, styles[i % 3]);
        aim_at(rig, knob);
        rig_tap(rig);
        const ArcLine line = exported(rig);
        assert_vec3_near(line.points[line.count - 1], rig_locate(rig, knob), 1e-5);
        assert_near(glms_vec3_distance(line.points[0], EMITTER_CENTRE), EMITTER_RADIUS, 1e-5);
        assert_true(line.points[0].y < EMITTER_CENTRE.y - 0.7f * EMITTER_RADIUS);
        if (i % 3 == 2) {
            assert_between(glm_deg(polyline_sharpest_turn(line.points, line.count)), 0, 15);
        }
        rig_draw(rig, true);
        rig_run(rig, 0.4f);
    }
    assert_near(rig_result(rig, "strikes"), 90, 0);
    rig_destroy(rig);
}

TEST(a_tap_burns_for_the_duration_and_holding_sustains_it) {
    Rig *rig = rig_create("arcs", 1, "arcs.duration=2");
    rig_tap(rig);
    assert_true(rig->cues.sound_count > 0 && rig->cues.haptics[HAND_RIGHT].strength > 0.5f);
    rig_run(rig, 1.95f);
    assert_true(is_burning(rig, 0));
    rig_run(rig, 0.1f);
    assert_false(is_burning(rig, 0));

    rig->person.hands[HAND_RIGHT].fire = true;
    rig_run(rig, 5);
    assert_true(is_burning(rig, 0));
    assert_near(rig_result(rig, "strikes"), 2, 0);
    rig_destroy(rig);
}

TEST(a_near_wand_takes_the_arc_and_feels_it) {
    Rig *rig = rig_create("arcs", 1, "");
    const vec3s middle = glms_vec3_center(EMITTER_CENTRE, rig_locate(rig, "knob"));
    rig->person.hands[HAND_RIGHT].fire = true;
    rig_point(rig, HAND_LEFT, glms_vec3_add(middle, V3(0, 0, 1.5f)), middle);
    rig_run(rig, 0.1f);
    assert_near(rig->cues.haptics[HAND_LEFT].strength, 0, 0);
    rig_point(rig, HAND_LEFT, glms_vec3_add(middle, V3(0, 0, 0.6f)), middle);
    rig_run(rig, 0.4f);
    assert_true(is_burning(rig, FIRST_WAND + HAND_LEFT));
    assert_false(is_burning(rig, 0));
    assert_near(rig->cues.haptics[HAND_LEFT].strength, 1, 0);
    rig_destroy(rig);
}

TEST(a_thrown_ball_draws_the_arc_while_it_passes) {
    Rig *rig = rig_create("arcs", 1, "arcs.duration=10");
    const Arcs *arcs = rig->state;
    const vec3s middle = glms_vec3_center(EMITTER_CENTRE, rig_locate(rig, "knob"));
    world_place(arcs->bodies.world, arcs->apparatus.bodies[FIRST_PROP],
                pose_at(glms_vec3_add(middle, V3(0, 0, 2))));
    world_set_motion(arcs->bodies.world, arcs->apparatus.bodies[FIRST_PROP], V3(0, 1.96f, -5),
                     VEC3_ZERO);
    rig_tap(rig);
    assert_false(is_burning(rig, FIRST_PROP));
    rig_run(rig, 0.4f);
    assert_true(is_burning(rig, FIRST_PROP));
    assert_vec3_near(arcs->channels[0].path.points[0], rig_locate(rig, "ball"), 1e-5);
    rig_run(rig, 1);
    assert_false(is_burning(rig, FIRST_PROP));
    assert_true(is_burning(rig, 0));
    rig_destroy(rig);
}

TEST(a_receptor_stands_can_be_carried_and_can_be_knocked_over) {
    Rig *rig = rig_create("arcs", 1, "");
    const Arcs *arcs = rig->state;
    rig_run(rig, 2);
    assert_between(rig_result(rig, "receptor_moved_m"), 0, 0.002);

    const vec3s start = rig_locate(rig, "knob");
    for (int i = 0; i <= 120; i++) {
        const vec3s hand =
            glms_vec3_add(start, V3(-0.005f * i, -0.3f + 0.1f * sinf(GLM_PIf * i / 120), 0.1f));
        rig_point(rig, HAND_RIGHT, hand, glms_vec3_add(hand, VEC3_AHEAD));
        rig->person.hands[HAND_RIGHT].grip = true;
        rig_step(rig);
    }
    rig_run(rig, 0.3f);
    rig->person.hands[HAND_RIGHT].grip = false;
    rig_run(rig, 1);
    assert_vec3_near(rig_locate(rig, "knob"), glms_vec3_add(start, V3(-0.6f, 0, 0)), 0.03);

    world_strike(arcs->bodies.world, arcs->apparatus.bodies[0], V3(0, 0, -3),
                 rig_locate(rig, "knob"));
    rig_run(rig, 3);
    assert_between(rig_locate(rig, "knob").y, 0.09, 0.12);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_style_runs_from_the_underside_to_the_knob_that_is_aimed_at),
        cmocka_unit_test(a_tap_burns_for_the_duration_and_holding_sustains_it),
        cmocka_unit_test(a_near_wand_takes_the_arc_and_feels_it),
        cmocka_unit_test(a_thrown_ball_draws_the_arc_while_it_passes),
        cmocka_unit_test(a_receptor_stands_can_be_carried_and_can_be_knocked_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
