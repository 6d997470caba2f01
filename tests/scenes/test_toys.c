/* What every scene and variant owes the hands: a toy in reach, nothing small that cannot be picked
 * up, nothing lost, and a hand that is firm at the scene's own rate of substeps. */
#include <stdio.h>
#include <string.h>

#include "core/words.h"
#include "stage/prop.h"
#include "support/check.h"
#include "support/workbench.h"

#define CHEST V3(0.0f, 1.3f, 0.0f)
#define ARMS_REACH 0.85f /* m from there, with a lean */
#define SMALL 0.3f       /* m of radius */

static Nearest nearest_toy(const SceneFixture *fixture) {
    return world_nearest(fixture->stage->world,
                         &(Proximity){.point = CHEST, .reach = 100, .among = AMONG_GRABBABLE});
}

static int count_out_of_reach(SceneFixture *fixture) {
    const Nearest toy = nearest_toy(fixture);
    const vec3s at = world_position(fixture->stage->world, toy.body);
    workbench_put(fixture, HAND_RIGHT, CHEST);
    workbench_move(fixture, HAND_RIGHT, at, 0.6f, false);
    workbench_grip(fixture, HAND_RIGHT, true);
    const BodyId held = fixture->stage->input.grabs[HAND_RIGHT].held;
    printf("  the %s is %.2f m away, and %s\n", world_info(fixture->stage->world, toy.body)->kind,
           toy.distance, held != 0 ? "is taken" : "cannot be taken");
    return toy.distance > ARMS_REACH || held == 0;
}

/* The Gauss cannon's magnet is a body only so that it can pass on a blow within its collar. */
static bool is_clamped(const BodyInfo *info) {
    return strcmp(info->kind, "cannon-magnet") == 0;
}

static int count_stuck(SceneFixture *fixture) {
    const World *world = fixture->stage->world;
    int stuck = 0;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const BodyInfo *info = world_info(world, id);
        if (info->type == BODY_DYNAMIC && info->radius < SMALL && !info->grabbable &&
            prop_placement(fixture->stage, id) != NULL && !is_clamped(info)) {
            printf("  a %s cannot be picked up\n", info->kind);
            stuck++;
        }
    }
    return stuck;
}

/* A sport's ball may fly as far as it likes, since another takes its place. */
static bool is_replaced(const Stage *stage, BodyId id) {
    const Placement *gone = prop_placement(stage, id);
    if (gone == NULL || !gone->roams) {
        return false;
    }
    const Proximity home = {.point = gone->home.position, .among = AMONG_GRABBABLE};
    const Placement *there = prop_placement(stage, world_nearest(stage->world, &home).body);
    return there != NULL && there->prop == gone->prop;
}

/* One of each prop is put far beyond each side of the scene, where nothing stops it. */
static int count_lost(SceneFixture *fixture) {
    Stage *stage = fixture->stage;
    const vec3s middle = glms_vec3_center(stage->bounds[0], stage->bounds[1]);
    const Prop *last = NULL;
    int lost = 0;
    for (BodyId id = 0; (id = world_next(stage->world, id)) != 0;) {
        const BodyInfo *info = world_info(stage->world, id);
        const Placement *placement = prop_placement(stage, id);
        const Prop *prop = placement != NULL ? placement->prop : NULL;
        if (!info->grabbable || info->joint_count > 0 || (prop == last && id > 1)) {
            continue;
        }
        last = prop;
        for (int way = 0; way < 6 && world_has(stage->world, id); way++) {
            vec3s far = middle;
            far.raw[way / 2] =
                stage->bounds[way % 2].raw[way / 2] + (way % 2 == 0 ? -50.0f : 50.0f);
            stage_place(stage, id, pose_at(far), VEC3_ZERO, VEC3_ZERO);
            int steps = 0;
            while (world_has(stage->world, id) && !is_replaced(stage, id) &&
                   steps++ < 3 * STEPS_PER_SECOND &&
                   glms_vec3_distance(world_position(stage->world, id), far) < 40.0f) {
                scene_fixture_step(fixture);
            }
            if (steps > 3 * STEPS_PER_SECOND) {
                printf("  a %s is lost at %.0f %.0f %.0f\n", info->kind, far.x, far.y, far.z);
                lost++;
                break;
            }
        }
    }
    return lost;
}

/* The real hand goes 20 cm into the floor at 4 m/s, and stays there. */
static int count_soft_hands(SceneFixture *fixture) {
    fixture->person.hands[HAND_LEFT].fingers = (Fingers){.posed = true, .curls = {1, 1, 1, 1, 1}};
    workbench_put(fixture, HAND_LEFT, V3(0, 0.4f, 0.5f));
    workbench_move(fixture, HAND_LEFT, V3(0, -0.2f, 0.5f), 0.15f, true);
    scene_fixture_run(fixture, 0.3f);
    const vec3s leaning = workbench_glove(fixture, HAND_LEFT).position;
    scene_fixture_run(fixture, 0.2f);
    const float crept = glms_vec3_distance(workbench_glove(fixture, HAND_LEFT).position, leaning);
    const BodyId fist = fixture->stage->hands[HAND_LEFT].forms[FORM_FIST].body;
    const float depth = -world_overlap(fixture->stage->world,
                                       &(Overlap){.body = fist,
                                                  .pose = world_pose(fixture->stage->world, fist),
                                                  .ignores = GROUPS_UNSEEN})
                             .distance;
    printf("  a fist sinks %.1f mm, and creeps %.1f mm\n", 1000 * depth, 1000 * crept);
    return leaning.y < 0.0f || depth > 0.005f || crept > 0.003f;
}

static int count_buried(SceneFixture *fixture) {
    const World *world = fixture->stage->world;
    int buried = 0;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const BodyInfo *info = world_info(world, id);
        if (!info->grabbable || info->joint_count > 0) {
            continue;
        }
        const Nearest fixed = world_overlap(world, &(Overlap){.body = id,
                                                              .pose = world_pose(world, id),
                                                              .ignores = info->ignores | GROUP_TRIM,
                                                              .among = AMONG_FIXED});
        if (fixed.distance < -0.005f) {
            printf("  a %s starts %.0f mm inside a %s\n", info->kind, -1000 * fixed.distance,
                   world_info(world, fixed.body)->kind);
            buried++;
        }
    }
    return buried;
}

static int count_in(const Scene *scene, const char *settings, int (*count)(SceneFixture *)) {
    printf("%s %s\n", scene->name, settings);
    SceneFixture *fixture = scene_fixture_of(scene, 1, settings);
    fixture->person.hands[HAND_RIGHT].present = false;
    const int faults = count(fixture);
    scene_fixture_destroy(fixture);
    return faults;
}

static int count_everywhere(int (*count)(SceneFixture *)) {
    int faults = 0;
    for (int i = 0; i < scene_count; i++) {
        const Scene *scene = scene_table[i];
        faults += count_in(scene, "", count);
        for (const Setting *s = scene->settings; s < scene->settings + scene->setting_count; s++) {
            for (int choice = 0; s->restarts && choice < setting_choice_count(s); choice++) {
                char setting[128];
                snprintf(setting, sizeof setting, "%s=%s", s->key, s->choices[choice]);
                /* These layouts are measurements, with no other body. */
                const bool skip = choice == (int)s->initial ||
                                  words_find((const char *const[]){"pair", "pipe", "gap", NULL},
                                             s->choices[choice]) >= 0;
                faults += !skip ? count_in(scene, setting, count) : 0;
            }
        }
    }
    return faults;
}

TEST(a_toy_is_within_arms_reach_of_the_start) {
    assert_int_equal(count_everywhere(count_out_of_reach), 0);
}

TEST(every_small_loose_thing_can_be_picked_up) {
    assert_int_equal(count_everywhere(count_stuck), 0);
}

TEST(what_strays_in_any_direction_comes_back) {
    assert_int_equal(count_everywhere(count_lost), 0);
}

TEST(a_fist_is_firm_on_every_floor) {
    assert_int_equal(count_everywhere(count_soft_hands), 0);
}

TEST(nothing_starts_inside_the_scenery_at_any_size) {
    static const char *const sizes[][2] = {
        {"spin", "spin.station=pit spin.pit_balls=1"},
        {"spin", "spin.station=pit spin.pit_balls=250"},
        {"spin", "spin.station=pit spin.pit_balls=5000"},
        {"spin", "spin.radius=0.5 spin.height=1"},
        {"spin", "spin.radius=0.005 spin.height=100"},
        {"spin", "spin.station=golf spin.radius=0.5 spin.height=1"},
        {"magnets", "magnets.count=512 magnets.radius=0.03"},
        {"magnets", "magnets.count=512 magnets.radius=0.0025"},
        {"magnets", "magnets.count=512 magnets.model=polarity"},
        {"arcs", "arcs.layout=gap arcs.sphere=2 arcs.gap=1"},
    };
    int buried = count_everywhere(count_buried);
    for (int i = 0; i < COUNT(sizes); i++) {
        buried += count_in(scene_named(sizes[i][0]), sizes[i][1], count_buried);
    }
    assert_int_equal(buried, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_toy_is_within_arms_reach_of_the_start),
        cmocka_unit_test(every_small_loose_thing_can_be_picked_up),
        cmocka_unit_test(what_strays_in_any_direction_comes_back),
        cmocka_unit_test(a_fist_is_firm_on_every_floor),
        cmocka_unit_test(nothing_starts_inside_the_scenery_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
