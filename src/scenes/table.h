/* Every scene, in the order of the menu and the number keys. The first is the default. */
#pragma once

#include "scenes/scene.h"

extern const Scene *const scene_table[];
extern const int scene_count;

/* NULL if there is none of that name. */
const Scene *scene_named(const char *name);
