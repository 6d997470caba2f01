/* Eddy currents in an upright metal pipe, which is cut into rings.
 *
 * The magnets in its bore change the flux through each ring. That drives a current against the
 * ring's resistance (Faraday, Ohm), whose field pushes back on them all (Lenz). The rings'
 * inductance is left out, which holds well below 2 / (mu0 sigma wall): 2.7 m/s for 1 cm of copper.
 */
#pragma once

#include "physics/magnets/magnet_set.h"

#define COPPER_CONDUCTIVITY 5.8e7f /* S/m */

enum { MAX_EDDY_SLICES = 512, EDDY_SHELLS = 2, MAX_EDDY_MAGNETS = 32 };

typedef struct EddyPipe {
    /* Set these, and leave the rest at zero. */
    vec3s foot;                 /* the middle of its lower end */
    float length, inner, outer; /* the last two are radii */
    float conductivity;

    int magnets[MAX_EDDY_MAGNETS]; /* in the set: those in and about the bore, in this step */
    int magnet_count;
    float gravity; /* upward */
    /* Of the last substep, A, once multiplied by `share`. That round a ring is y, anticlockwise
     * from above. */
    vec3s currents[MAX_EDDY_SLICES][EDDY_SHELLS];
    float share;
} EddyPipe;

/* Finds the magnets in it, and keeps awake those that creep. Call it before magnet_set_before_step.
 */
void eddy_before_step(EddyPipe *pipe, const MagnetSet *set, World *world);
/* For a ForceHook, after magnet_set_hook. */
void eddy_add_loads(EddyPipe *pipe, const MagnetSet *set, const Substep *substep);
/* All the current that circles the pipe between two heights, A. */
float eddy_current_between(const EddyPipe *pipe, float low, float high);
