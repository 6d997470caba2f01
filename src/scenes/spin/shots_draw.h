/* How shots look: balls with their spin bars, ghosts, trails and distances. */
#pragma once

#include "scenes/spin/station.h"

void shots_draw(const Spin *spin, const Moment *moment, DrawList *list);
