/* The case of trophies that every place with goals has, and the fanfare when one is won. The case
 * is glazed and solid whatever is in it, so a trophy never changes the simulation. */
#pragma once

#include "stage/goal_state.h"
#include "stage/prop.h"

#define CASE_HEIGHT 0.3f
#define TROPHY_HEIGHT 0.2f /* of a figure, without its plinth */

/* The fanfare; ends with NULL. */
extern const Sound *const trophy_sounds[];

/* In `create`, once the sign has its place: hangs the case between its legs, and not on top. */
void trophies_hang_under_sign(Stage *stage);
/* Adds the case to the sign's prop, before that is ended. */
void trophies_add_case(Prop *sign);
/* After that. */
void trophies_build(Stage *stage);

/* trophy_figures.c: draws one that stands on the origin and faces +z. */
void trophy_figure(MeshPen *pen, Trophy trophy);
