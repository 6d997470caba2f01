/* The electromagnet in a hand: a ball wound with copper, whose field outside is exactly a dipole's.
 * It hangs level from a telescopic rod. Fire sends it out to what the hand points at, powers it and
 * lifts it; within arm's reach it only switches on. A tap goes through the whole of that. */
#pragma once

#include "physics/magnet_set.h"
#include "scenes/scene.h"

#define COIL_RADIUS 0.03f
/* Bodies of this group stop no ray that aims a coil or the meter. */
#define COIL_GROUP 2U

typedef struct Coil {
    BodyId body;
    int hand;
    int index;    /* in the MagnetSet */
    bool wanted;  /* fire is held, or a tap has not run its course */
    bool far;     /* it went out on its rod */
    bool solid;   /* it is among the balls; otherwise its body is out of the way */
    float age;    /* since fire, s */
    vec3s offset; /* of its place from the hand's aim */
    vec3s lift;   /* what it rises by, in the same frame */
    vec3s position;
    float out, was_out; /* from the hand (0) to `position` (1), now and a step ago */
    float power;        /* 0 to 1 */
    float sign;         /* 1 if north is up */
} Coil;

typedef struct CoilMeshes {
    MeshId frame, winding, rod;
} CoilMeshes;

CoilMeshes coil_build_meshes(MeshSet *meshes);
Coil coil_create(World *world, MagnetSet *set, int hand);
/* `field` is that inside it at full power, T. It keeps `clearance` between itself and the ground.
 */
void coil_step(Coil *coil, World *world, MagnetSet *set, const Input *input, float field,
               float clearance, Cues *cues);
void coil_draw(const Coil *coil, const CoilMeshes *meshes, const World *world, const Moment *moment,
               DrawList *list);
void coil_digest(const Coil *coil, Digest *digest);
