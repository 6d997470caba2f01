/* The two rods of a Jacob's ladder. They rise from the throat, where they are closest unless bent,
 * and lean apart along x. A place on a rod is a share: 0 at the throat and 1 at the tip. */
#pragma once

#include "math/vec.h"

enum { ROD_LEFT, ROD_RIGHT, ROD_COUNT };

/* Its direction from the middle, along x. */
static inline float rod_side(int rod) {
    return rod == ROD_LEFT ? -1.0f : 1.0f;
}

#define ROD_HEIGHT 0.78f /* from throat to tip */
#define ROD_RADIUS 0.004f

typedef struct Rods {
    vec3s throat;           /* midway between them */
    float gap;              /* of air at the throat */
    float spread;           /* how much wider it is at the tips, before any bending */
    vec3s bends[ROD_COUNT]; /* how far a hand has moved each tip, on the level */
} Rods;

typedef struct Gap {
    float share; /* where on both rods */
    float width; /* of the air between them */
} Gap;

/* The voltage that breaks down a gap of air, in volts. */
float breakdown_voltage(float gap);

/* A point on a rod's axis, and the point of its surface there that faces the other rod. */
vec3s rods_axis(const Rods *rods, int rod, float share);
vec3s rods_face(const Rods *rods, int rod, float share);
Gap rods_narrowest(const Rods *rods);
/* Bends a rod, as a cantilever, to bring its tip as near to `goal` as it will go. It stays on its
 * own side, so the two never touch. */
void rods_bend(Rods *rods, int rod, vec3s goal);
