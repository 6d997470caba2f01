/* What can be touched on the dogfight's gun deck. */
#include <string.h>

#include "scenes/dogfight/dogfight.h"
#include "support/check.h"
#include "support/scene_fixture.h"

static const char *kind_under(const World *world, vec3s point) {
    const Hit hit = world_cast(
        world,
        &(Cast){.from = point, .to = vec3_along(point, VEC3_UP, -20), .ignores = GROUPS_UNSEEN});
    return hit.body != 0 ? world_info(world, hit.body)->kind : "nothing";
}

TEST(the_deck_and_ship_are_solid_and_so_is_the_cannon_wherever_it_runs) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "dogfight.fighters=1");
    const World *world = fixture->stage->world;
    const vec3s ahead = V3(0, 2, -DECK_TRACK_RADIUS), aside = V3(DECK_TRACK_RADIUS, 2, 0);
    assert_string_equal(kind_under(world, ahead), "cradle");
    assert_string_equal(kind_under(world, aside), "deck");
    assert_string_equal(kind_under(world, V3(0, 2, -20)), "ship");
    scene_fixture_point(fixture, HAND_RIGHT, V3(0.2f, 1.3f, 0), V3(100, 1.3f, 0));
    scene_fixture_run(fixture, 10);
    assert_string_equal(kind_under(world, ahead), "deck");
    assert_string_equal(kind_under(world, aside), "cradle");
    scene_fixture_destroy(fixture);
}

static BodyId first_of_kind(const World *world, const char *kind) {
    BodyId id = world_next(world, 0);
    while (strcmp(world_info(world, id)->kind, kind) != 0) {
        id = world_next(world, id);
    }
    return id;
}

/* As when the cannon whips round, and lands on it. */
TEST(what_is_caught_inside_the_cannon_comes_free) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    World *world = fixture->stage->world;
    const BodyId things[] = {first_of_kind(world, "spanner"), first_of_kind(world, "pistol")};
    Random random = random_seeded(1);
    for (int i = 0; i < 20; i++) {
        const BodyId id = things[i % 2];
        const vec3s inside = V3(0, 0.15f, -DECK_TRACK_RADIUS);
        world_place(world, id,
                    (Pose){vec3_along(inside, random_direction(&random), 0.05f),
                           quat_from_rotation(random_direction(&random))});
        scene_fixture_run(fixture, 0.3f);
        const Overlap overlap = {
            .body = id, .pose = world_pose(world, id), .ignores = GROUPS_UNSEEN};
        assert_between(world_overlap(world, &overlap).distance, -0.005, 0);
        world_place(world, id, prop_placement(fixture->stage, id)->home);
        scene_fixture_step(fixture);
    }
    scene_fixture_destroy(fixture);
}

TEST(the_spanner_floats_within_reach_and_bounces_off_the_deck) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "world.gravity=20");
    World *world = fixture->stage->world;
    const BodyId spanner = first_of_kind(world, "spanner");
    scene_fixture_run(fixture, 1);
    const vec3s home = world_position(world, spanner);
    assert_between(glms_vec3_distance(home, V3(0, 1.1f, 0)), 0, 0.7);
    scene_fixture_point(fixture, HAND_LEFT, home, V3(0, 1, -9));
    scene_fixture_step(fixture);
    fixture->person.hands[HAND_LEFT].grip = true;
    for (int i = 0; i < 30; i++) { /* a throw, down at 2 m/s */
        scene_fixture_step(fixture);
        Hand *hand = &fixture->person.hands[HAND_LEFT];
        hand->aim.position.y = hand->pose.position.y -= 2 * STEP_SECONDS;
    }
    fixture->person.hands[HAND_LEFT].grip = false;
    float lowest = INFINITY;
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        scene_fixture_step(fixture);
        lowest = fminf(lowest, world_position(world, spanner).y);
    }
    assert_between(lowest, 0, 0.15);
    assert_between(world_velocity(world, spanner).y, 0.01, 2);
    scene_fixture_destroy(fixture);
}

TEST(no_weapon_hides_a_screen_from_the_start_standing_or_seated) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    const BodyId handles = ((const Dogfight *)fixture->stage->attached[0].state)->cannon.yoke.body;
    for (int console = CONSOLE_STATUS; console <= CONSOLE_SCORES; console++) {
        for (int i = 0; i < 4 * 121; i++) {
            const vec3s eye = V3(i % 2 ? -0.05f : 0.05f, i / 2 % 2 ? 1.2f : 1.6f, 0);
            const vec3s on = V3(CONSOLE_SIZE.x * (0.1f * (i / 4 % 11) - 0.5f),
                                CONSOLE_SIZE.y * (0.1f * (i / 44 % 11) - 0.5f), 0.01f);
            const Cast sight = {.from = eye,
                                .to = pose_point(deck_console(console), on),
                                .radius = 0.02f,
                                .ignores = ~(uint32_t)GROUP_ARMS};
            assert_int_equal(world_cast(fixture->stage->world, &sight).body, 0);
            const Cast ray = {.from = sight.from, .to = sight.to, .ignores = GROUPS_UNSEEN};
            assert_int_not_equal(world_cast(fixture->stage->world, &ray).body, handles);
        }
    }
    scene_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_deck_and_ship_are_solid_and_so_is_the_cannon_wherever_it_runs),
        cmocka_unit_test(what_is_caught_inside_the_cannon_comes_free),
        cmocka_unit_test(the_spanner_floats_within_reach_and_bounces_off_the_deck),
        cmocka_unit_test(no_weapon_hides_a_screen_from_the_start_standing_or_seated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
