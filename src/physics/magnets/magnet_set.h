/* Magnetised and steel balls in a World, at two rates.
 *
 * Touching magnets rock at hundreds or thousands of radians a second, so the world's substeps are
 * fitted to the stiffest pair, and every substep sums the pairs that are near enough to be stiff,
 * touching or not. The weak rest is summed less often, and held in between.
 *
 *     WorldDef def = {.force_hook = magnet_set_hook, .user = set};
 *     ...
 *     magnet_set_before_step(set, world, seconds);
 *     world_step(world, seconds);
 *     magnet_set_after_step(set, world);
 */
#pragma once

#include "physics/magnets/magnet_pairs.h"
#include "physics/rigid/world.h"

/* A body of any type, which must be a sphere and must outlive the set. */
typedef struct MagnetDef {
    BodyId body;
    float remanence;    /* T, along its own +y; for a coil, that of a magnet as strong */
    float permeability; /* instead, for soft steel: its moment follows the field that it is in */
    bool coil;          /* starts off: see magnet_set_power */
} MagnetDef;

/* Balls that touch, directly or through others. */
typedef struct Cluster {
    int first;   /* the lowest index among them */
    int count;   /* of all kinds */
    int magnets; /* the permanent ones */
    float mass;
    vec3s centre; /* the mean of their positions */
    vec3s pull;   /* from all other clusters: its own forces cancel */
} Cluster;

typedef struct Magnet {
    BodyId body;
    float radius, mass, inertia;
    float moment;         /* of a permanent magnet, or of a coil at full power; else zero */
    float power;          /* scales that */
    float polarisability; /* of steel; else zero */
    bool coil;
    Load load;    /* in the last substep */
    Load resting; /* when it was last awake */
} Magnet;

/* Read it freely, and change it only through the functions below. */
typedef struct MagnetSet {
    Dipoles dipoles;
    DipoleSums far, total;
    DipoleSplit split;
    Magnet magnets[MAX_DIPOLES];
    float reaches[MAX_DIPOLES];
    int firsts[MAX_DIPOLES];       /* of each ball's cluster */
    Cluster clusters[MAX_DIPOLES]; /* by their first ball; the rest are empty */
    vec3s induced[MAX_DIPOLES];    /* the moments of steel */

    int free_count; /* of dynamic bodies */
    float rate; /* the angular frequency of the stiffest pair that these balls could make, rad/s */
    int substeps, substeps_per_far;
    int refinement;
    bool changed; /* since the last sum: a ball was added, or a coil's power set */
    bool idle;    /* in this step, as nothing can have changed */
} MagnetSet;

/* `portable` does without AVX2, as in WorldDef. */
MagnetSet *magnet_set_create(Arena *arena, bool portable);
/* Returns its index, counting from 0, or -1 if there are MAX_DIPOLES already. Add neighbours one
 * after another where that is easy, as it makes fewer tiles near. */
int magnet_set_add(MagnetSet *set, const World *world, const MagnetDef *def);
/* Scales a coil's moment, from -1 to 1. */
void magnet_set_power(MagnetSet *set, int index, float power);
/* From the next step on, takes this many times the usual substeps: for a moment that needs them. */
void magnet_set_refine(MagnetSet *set, int factor);
/* Puts a fixed magnet somewhere else. */
void magnet_set_move(MagnetSet *set, World *world, int index, vec3s position);

/* Sets the world's substeps, and wakes the balls that have reason to move. */
void magnet_set_before_step(MagnetSet *set, World *world, float seconds);
/* A ForceHook whose `user` is the set. */
void magnet_set_hook(void *user, const Substep *substep);
/* Brings the dipoles and clusters up to the bodies. Also call it once they have all been added. */
void magnet_set_after_step(MagnetSet *set, const World *world);

/* The same pointer for all balls of one cluster, until the next magnet_set_after_step. */
const Cluster *magnet_set_cluster(const MagnetSet *set, int index);
/* The most permanent magnets in one. */
int magnet_set_largest_cluster(const MagnetSet *set);
/* The potential energy of the whole field, less that of each magnet alone, J. It sums all pairs. */
float magnet_set_energy(const MagnetSet *set);

void magnet_set_digest(const MagnetSet *set, Digest *digest);
