/* How shots look: balls with their spin bars, ghosts, trails, distances and the overlay's arrows.
 */
#pragma once

#include "scenes/spin/station.h"

void shots_draw(const Spin *spin, const Moment *moment, DrawList *list);
void shots_draw_maths(const Spin *spin, const Moment *moment, DrawList *list);
