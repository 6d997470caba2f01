/* The open gun deck, and the ship that carries it. Neither ever moves. */
#pragma once

#include "scenes/shared/shorthand.h"

/* Metres. */
#define DECK_RADIUS 5.0f
#define DECK_RAIL_HEIGHT 0.62f
#define DECK_TRACK_RADIUS 3.5f /* the cannon's carriage runs round this circle */
#define SHIP_TOP (-4.0f)
#define SHIP_PROJECTOR V3(0.0f, -1.6f, -30.0f) /* the lens that throws up the holograms */

/* The deflector: a sphere whose cap covers the deck and whoever stands on it. Fighters steer clear
 * of it, wreckage bounces off it, and bolts go through. */
#define DOME_CENTRE V3(0.0f, -6.0f, 0.0f)
#define DOME_RADIUS 8.7f

/* Collision groups. The deck and all on it are in the default one, and the dome is a fence. */
enum {
    GROUP_SHIP = 1 << 1,
    GROUP_FIGHTER = 1 << 2,
    GROUP_WRECK = 1 << 3,
    GROUP_CRUISER = 1 << 4,
    GROUP_ARMS = 1 << 5,   /* a hand that holds one of these does not work the cannon */
    GROUP_COLUMN = 1 << 6, /* under the cannon's handles */
};

/* With the ship, the sky and the light. Returns the dome. */
BodyId deck_build(Stage *stage);
void ship_build(Stage *stage);

/* The middle of a console's screen, which is read from its +z side. */
typedef enum Console { CONSOLE_STATUS, CONSOLE_RADAR, CONSOLE_SCORES } Console;
Pose deck_console(Console console);
#define CONSOLE_SIZE V2(0.86f, 0.46f)

/* Out from the middle of the deck, on the level. Bearings are to the left of ahead. */
Pose deck_outward(float bearing, float radius, float height);
