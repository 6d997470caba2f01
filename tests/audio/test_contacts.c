/* What the stage cues for things that strike, roll, scrape and fly. */
#include "stage/knocks.h"
#include "stage/timbres.h"
#include "support/check.h"
#include "support/scene_fixture.h"

static const Material steel = {.metal = 1};
static const Material oak = {.pattern = PATTERN_WOOD};
static const Material felt = {.pattern = PATTERN_FELT};
static const Material concrete = {.pattern = PATTERN_CONCRETE};
static const Material glass = {.roughness = 0.05f};
static const Material rubber = {.timbre = TIMBRE_RUBBER};

#define TOP V3(-3, 0.5f, 0)

typedef struct Trial {
    const Material *thing, *floor;
    float radius;
    bool box;
    vec3s velocity;
    float height;
} Trial;

static Trial trial;
static BodyId thing, slab;

static void *create(Stage *stage) {
    Prop *floor = prop_begin_fixed(stage, "slab");
    floor->pen.material = *trial.floor;
    mesh_box(&floor->pen, V3(-3, 0.25f, 0), V3(6, 0.5f, 6));
    slab = prop_fix(floor);
    Prop *prop = prop_begin(stage, &(BodyDef){.kind = "thing"});
    prop->pen.material = *trial.thing;
    if (trial.box) {
        mesh_box(&prop->pen, VEC3_ZERO, glms_vec3_fill(2 * trial.radius));
    } else {
        mesh_sphere(&prop->pen, VEC3_ZERO, trial.radius);
    }
    thing = prop_place(prop, pose_at(vec3_along(TOP, VEC3_UP, trial.radius + trial.height)));
    stage->bounds[0] = glms_vec3_fill(-50);
    stage->bounds[1] = glms_vec3_fill(50);
    const float roll = trial.box ? 0 : -trial.velocity.x / trial.radius;
    world_set_motion(stage->world, thing, trial.velocity, V3(0, 0, roll));
    return NULL;
}

static SceneFixture *begin(Trial wanted) {
    static const char *const targets[] = {"thing", NULL};
    static const Scene scene = {
        .name = "trial", .title = "", .hint = "", .targets = targets, .create = create};
    trial = wanted;
    return scene_fixture_of(&scene, 1, "");
}

/* Its cues are the thing's, and then the floor's. */
static Cues drop(const Material *what, const Material *onto, float radius, float speed) {
    SceneFixture *bench =
        begin((Trial){what, onto, radius, .velocity = V3(0, -speed, 0), .height = 0.01f});
    scene_fixture_run(bench, 0.1f);
    const Cues cues = bench->cues;
    assert_int_equal(cues.sound_count, 2);
    scene_fixture_destroy(bench);
    return cues;
}

TEST(a_knock_is_the_sound_of_both_materials_and_the_softer_dulls_it) {
    const Material *const all[] = {&glass, &steel, &concrete, &oak, &rubber, &felt};
    const Sound *knocks[COUNT(all)];
    float brightness = INFINITY;
    for (int i = 0; i < COUNT(all); i++) {
        const Cues cues = drop(&steel, all[i], 0.05f, 2);
        assert_ptr_equal(cues.sounds[0].sound, &knock_metal);
        knocks[i] = cues.sounds[1].sound;
        for (int k = 0; k < i; k++) {
            assert_ptr_not_equal(knocks[k], knocks[i]);
        }
        assert_true(cues.sounds[0].brightness <= brightness);
        brightness = cues.sounds[0].brightness;
        assert_ptr_equal(drop(all[i], &steel, 0.05f, 2).sounds[0].sound, knocks[i]);
    }
    assert_true(drop(&steel, &felt, 0.05f, 2).sounds[0].gain <
                0.5f * drop(&steel, &oak, 0.05f, 2).sounds[0].gain);
}

TEST(a_larger_thing_knocks_lower_and_a_faster_one_louder_and_brighter) {
    const Cues small = drop(&oak, &concrete, 0.02f, 1), large = drop(&oak, &concrete, 0.08f, 1);
    const Cues fast = drop(&oak, &concrete, 0.02f, 3);
    assert_percent(small.sounds[0].pitch / large.sounds[0].pitch, 2, 1);
    assert_true(large.sounds[0].gain > small.sounds[0].gain);
    assert_true(large.sounds[1].gain > 2 * small.sounds[1].gain);
    assert_true(fast.sounds[0].gain > 2 * small.sounds[0].gain);
    assert_true(fast.sounds[0].brightness > 1.15f * small.sounds[0].brightness);
}

TEST(a_thing_that_chatters_is_not_a_machine_gun) {
    SceneFixture *bench = begin((Trial){&steel, &oak, .radius = 0.05f});
    int knocks = 0;
    for (int i = 0; i < STEPS_PER_SECOND / 2; i++) {
        world_place(bench->stage->world, thing, pose_at(vec3_along(TOP, VEC3_UP, 0.08f)));
        scene_fixture_step(bench);
        world_place(bench->stage->world, thing, pose_at(vec3_along(TOP, VEC3_UP, 0.052f)));
        world_set_motion(bench->stage->world, thing, V3(0, -1, 0), VEC3_ZERO);
        scene_fixture_step(bench);
        knocks += scene_fixture_heard(bench, &knock_metal);
    }
    assert_in_range(knocks, 10, 15);
    scene_fixture_destroy(bench);
}

/* The one loop that sounds a moment later. It must end when the thing stops. */
static SoundCue loop_of(Trial wanted, SurfaceSounds *floor) {
    SceneFixture *bench = begin(wanted);
    scene_fixture_run(bench, 0.2f);
    scene_fixture_step(bench);
    assert_int_equal(bench->cues.loop_count, 1);
    const SoundCue cue = bench->cues.loops[0];
    assert_vec3_near(cue.position, world_position(bench->stage->world, thing), 1e-6);
    assert_vec3_near(cue.velocity, world_velocity(bench->stage->world, thing), 1e-6);
    *floor = timbre_sounds(bench->stage, slab, 0);
    world_place(bench->stage->world, thing, pose_at(vec3_along(TOP, VEC3_UP, wanted.radius)));
    scene_fixture_run(bench, 0.3f);
    scene_fixture_step(bench);
    assert_int_equal(bench->cues.loop_count, 0);
    scene_fixture_destroy(bench);
    return cue;
}

TEST(a_ball_rolls_a_box_scrapes_and_a_fast_thing_rushes) {
    SurfaceSounds floor;
    const SoundCue slow = loop_of((Trial){&glass, &oak, 0.05f, .velocity = V3(0.5f, 0, 0)}, &floor);
    const SoundCue fast = loop_of((Trial){&glass, &oak, 0.05f, .velocity = V3(2, 0, 0)}, &floor);
    assert_true(slow.sound == floor.roll && fast.sound == floor.roll);
    assert_true(fast.gain > 2 * slow.gain && fast.pitch > slow.pitch);
    const SoundCue hushed = loop_of((Trial){&glass, &felt, 0.05f, .velocity = V3(2, 0, 0)}, &floor);
    assert_true(hushed.sound == floor.roll && hushed.sound != fast.sound);
    const SoundCue scrape =
        loop_of((Trial){&oak, &concrete, 0.05f, true, .velocity = V3(2, 0, 0)}, &floor);
    assert_ptr_equal(scrape.sound, floor.scrape);
    const SoundCue rush =
        loop_of((Trial){&oak, &oak, 0.05f, .velocity = V3(15, 0, 0), .height = 2}, &floor);
    assert_ptr_equal(rush.sound, &timbre_rush);
}

TEST(what_is_heard_has_no_bearing_on_the_state) {
    uint64_t hashes[2];
    for (int silent = 0; silent < 2; silent++) {
        SceneFixture *bench = begin((Trial){&steel, &oak, 0.05f, true, V3(3, 0, 1), 0.2f});
        for (int i = 0; i < MAX_SUBSTANCES && silent; i++) {
            bench->stage->knocks[i] = NULL;
        }
        scene_fixture_run(bench, 1);
        assert_int_equal(bench->cues.sound_count > 0, !silent);
        assert_int_equal(bench->cues.loop_count > 0, !silent);
        hashes[silent] = scene_fixture_digest(bench).hash;
        scene_fixture_destroy(bench);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_knock_is_the_sound_of_both_materials_and_the_softer_dulls_it),
        cmocka_unit_test(a_larger_thing_knocks_lower_and_a_faster_one_louder_and_brighter),
        cmocka_unit_test(a_thing_that_chatters_is_not_a_machine_gun),
        cmocka_unit_test(a_ball_rolls_a_box_scrapes_and_a_fast_thing_rushes),
        cmocka_unit_test(what_is_heard_has_no_bearing_on_the_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
