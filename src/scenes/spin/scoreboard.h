/* The board beside each station, which tells of the latest shot. */
#pragma once

#include "scenes/spin/station.h"

void scoreboard_build(MeshPen *pen, const Site *site);
void scoreboard_draw(const Spin *spin, DrawList *list);
