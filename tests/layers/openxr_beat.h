/* With the fault beat=MS, display times are that far apart however long the frames really take. A
 * hand that a test moves by so much in a frame then has a known speed, on any machine. */
#pragma once

#include "openxr_loader.h"

/* The time to tell the program, for the runtime's prediction of a new frame. */
XrTime beat_told_time(XrTime predicted);
/* The runtime's time, for one that the program was told in this frame. */
XrTime beat_real_time(XrTime time);
