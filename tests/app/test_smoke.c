/* Each check of --smoke fails for a scene with just that fault, and none for a sound one. */
#include <string.h>

#include "app/smoke.h"
#include "physics/rigid/world.h"
#include "support/check.h"
#include "support/keep_drivers.h"
#include "support/probe.h"

static const char tour[] =
    "arclab-script 1\n0.1 tap\n0.2 move head by 0.3 0 0\n0.3 best\n0.5 end\n";

/* Returns the complaint, or "" if there is none. */
static Error complaint(const Scene *scene, const char *text, Display *display) {
    Error error = {0};
    Script script;
    assert_true(script_parse(&script, "tour", text, scene, &error));
    const Plan plan = {scene, 1, settings_initial(), .script = &script, .fps = 60};
    SmokeResult result;
    const bool passed = smoke_check(&plan, display, NULL, &result, &error);
    assert_int_equal(passed, error.message[0] == '\0');
    return error;
}

static void assert_complains(const Scene *scene, const char *text, Display *display,
                             const char *words) {
    const Error error = complaint(scene, text, display);
    if (strstr(error.message, words) == NULL) {
        fail_msg("expected '%s', and got '%s'", words, error.message);
    }
}

static void step_through_nan(void *state, const Input *input, Cues *cues) {
    probe_scene.hooks.step(state, input, cues);
    Probe *probe = state;
    probe->ball.y = probe->steps == 20 ? NAN : 1.2f;
}

/* As a scene would that drew from the simulation's random numbers. */
static void draw_and_meddle(const void *state, const Moment *moment, DrawList *list) {
    probe_scene.hooks.draw(state, moment, list);
    digest_int(&((Probe *)state)->history, 1);
}

static void draw_darkness(const void *state, const Moment *moment, DrawList *list) {
    probe_scene.hooks.draw(state, moment, list);
    list->fade = 1.0f;
}

static void draw_no_action(const void *state, const Moment *moment, DrawList *list) {
    Probe idle = *(const Probe *)state;
    idle.shots = 0;
    probe_scene.hooks.draw(&idle, moment, list);
}

static void draw_action_elsewhere(const void *state, const Moment *moment, DrawList *list) {
    draw_no_action(state, moment, list);
    if (((const Probe *)state)->shots > 0) {
        draw_mesh(list, &(Instance){MESH_BOX, pose_at(V3(3.2f, 1, -4)), V3(0.3f, 0.3f, 0.3f)});
    }
}

static void draw_too_much(const void *state, const Moment *moment, DrawList *list) {
    probe_scene.hooks.draw(state, moment, list);
    list->dropped++;
}

/* The probe, among balls that all lie in one place. */
static void *create_crowded(Stage *stage) {
    enum { BALLS = 1000 };
    stage_remake_world(stage, (WorldDef){.max_bodies = BALLS});
    for (int i = 0; i < BALLS; i++) {
        world_add(stage->world,
                  &(BodyDef){.shape = shape_sphere(1), .position = V3(0.001f * i, 0, 9)});
    }
    world_step(stage->world, STEP_SECONDS);
    for (BodyId id = 0; (id = world_next(stage->world, id)) != 0;) {
        world_remove(stage->world, id);
    }
    return probe_scene.create(stage);
}

TEST(the_state_checks_can_fail) {
    assert_string_equal(complaint(&probe_scene, tour, NULL).message, "");
    assert_complains(&probe_scene, "arclab-script 1\n0.5 end\n", NULL, "nothing was shot");
    Scene scene = probe_scene;
    scene.hooks.step = step_through_nan;
    assert_complains(&scene, tour, NULL, "not finite at step 20");
    scene = probe_scene;
    scene.create = create_crowded;
    assert_complains(&scene, tour, NULL, "contacts");
}

TEST(the_picture_checks_can_fail) {
    Error error;
    Display *display = display_open_offscreen(
        &(DisplayDef){.width = 160, .height = 90, .quality = QUALITY_LOW}, &error);
    if (display == NULL) {
        fail_msg("%s", error.message);
    }
    assert_string_equal(complaint(&probe_scene, tour, display).message, "");
    const struct {
        void (*draw)(const void *state, const Moment *moment, DrawList *list);
        const char *words;
    } faults[] = {
        {draw_darkness, "blank"},
        {draw_no_action, "nothing has changed"},
        {draw_action_elsewhere, "nothing has changed"},
        {draw_too_much, "did not fit"},
        {draw_and_meddle, "second run"},
    };
    for (int i = 0; i < COUNT(faults); i++) {
        Scene scene = probe_scene;
        scene.hooks.draw = faults[i].draw;
        assert_complains(&scene, tour, display, faults[i].words);
    }
    assert_int_equal(display_close(display), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_state_checks_can_fail),
        cmocka_unit_test(the_picture_checks_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
