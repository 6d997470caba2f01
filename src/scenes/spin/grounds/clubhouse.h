/* A timber room on the sports ground, lit by lamps: pool and bowling are played in one. */
#pragma once

#include "scenes/spin/grounds/garden.h"

/* Its wall toward the sun, on the left, is blind. The one behind the player has a doorway. */
typedef struct Clubhouse {
    vec2s low, high; /* x and z of its corners, inside */
    float height;
    vec3s paint; /* of the walls above the panelling */
} Clubhouse;

#define CLUBHOUSE_FLOOR 0.004f
#define LAMPLIGHT V3(1.0f, 0.74f, 0.46f)

/* Call before spin's first step, so that the ghosts meet its walls too. */
void clubhouse_build(Stage *stage, const Clubhouse *room);
/* A shaded lamp that hangs from the ceiling. Its light is for the caller to add. */
void clubhouse_pendant(MeshPen *pen, const Clubhouse *room, vec3s bulb);
/* A framed slate that faces +z, with its face at `middle`. */
void clubhouse_slate(MeshPen *pen, vec3s middle, vec2s size);
