/* For tests of goals. */
#pragma once

#include "support/scene_fixture.h"

/* Whether the goal of this id has been met. It fails if there is none. */
bool goal_is_met(const SceneFixture *fixture, const char *id);
/* Runs until it is, and fails if it was already, or is not within that time. */
void goal_await(SceneFixture *fixture, const char *id, float seconds);
/* Fails unless all of the place's have been met, and then destroys the fixture. */
void goal_finish(SceneFixture *fixture);
