/* What the deck tells the gunner: sight, lead markers, consoles, warnings and banners. All of it is
 * at a place in the world, so it has a depth in stereo. */
#pragma once

#include "scenes/dogfight/battle.h"

void instruments_draw(const Battle *battle, const Moment *moment, DrawList *list);
