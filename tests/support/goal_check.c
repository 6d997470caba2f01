#include "support/goal_check.h"

#include <string.h>

#include "stage/goal_state.h"
#include "support/check.h"

bool goal_is_met(const SceneFixture *fixture, const char *id) {
    const GoalSet *set = fixture->stage->goals->set;
    for (int i = 0; i < set->count; i++) {
        if (strcmp(set->goals[i].id, id) == 0) {
            return goals_met(fixture->stage, i);
        }
    }
    fail_msg("%s has no goal %s", set->id, id);
    return false;
}

void goal_await(SceneFixture *fixture, const char *id, float seconds) {
    if (goal_is_met(fixture, id)) {
        fail_msg("%s was met too soon", id);
    }
    for (int step = 0; !goal_is_met(fixture, id); step++) {
        if (step > seconds * STEPS_PER_SECOND) {
            fail_msg("%s was not met", id);
        }
        scene_fixture_step(fixture);
    }
}

void goal_finish(SceneFixture *fixture) {
    assert_int_equal(scene_fixture_result(fixture, "goals_done"),
                     scene_fixture_result(fixture, "goals_total"));
    scene_fixture_draw(fixture, false);
    scene_fixture_destroy(fixture);
}
