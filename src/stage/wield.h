/* Things that have one right way to lie in a hand, such as a pistol. */
#pragma once

#include "stage/stage.h"

/* In `prepare`, at every step: what this hand holds goes to `seat`, in the frame of Hand.pose,
 * however it was taken. A mouse then has it in its glove, and not on its ray. */
void stage_wield(Stage *stage, int side, Pose seat);
