/* A bare world for the integrator's tests, stepped at the scenes' rate. */
#pragma once

#include "frame/input.h"
#include "physics/world.h"
#include "support/check.h"

#define LAB_GRAVITY 9.81f

typedef struct Lab {
    Arena arena;
    World *world;
} Lab;

/* Sleep is off, so that standing still is the solver's doing. */
Lab lab_open(WorldDef def);
/* Fails the test if a number is not finite, or a contact found no room. */
void lab_close(Lab *lab);
void lab_step(const Lab *lab);
void lab_run(const Lab *lab, float seconds);
/* The plane y = 0. */
BodyId lab_floor(const Lab *lab, Surface surface);
/* Fails the test if there is no room. */
BodyId lab_add(const Lab *lab, BodyDef def);
float lab_speed(const Lab *lab, BodyId id);
/* The deepest overlap of a body with anything that it presses on. */
float lab_depth(const Lab *lab, BodyId id);
