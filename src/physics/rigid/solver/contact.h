/* Contacts, in the two forms that the solver has.
 *
 * A ball against a ball or against anything static takes a lane of a BallBlock. Its normal passes
 * through both centres, which makes the sums short, and is renewed at every substep. Any other pair
 * takes a Manifold of up to four points, which keeps its normal until collisions are next sought.
 */
#pragma once

#include "physics/rigid/solver/row.h"

typedef enum PairState {
    PAIR_APART,
    PAIR_CONTACT, /* the solver has it, or had when it fell asleep */
    PAIR_LASTING, /* that, and while it has its lane a search need do nothing for it */
} PairState;

/* Parts that are near each other. The kind of a's shape does not come after that of b's. */
typedef struct Pairs {
    uint32_t *part_a, *part_b;
    int32_t *states; /* PairState */
    int32_t *places; /* its lane, counted over all blocks, + 1; or zero */
    struct Pair *items;
    int count, capacity;
    int disorder; /* pairs added and removed since they were last sorted */
    int *scratch;
} Pairs;

/* In groups of four floats, for GATHER. Forces are kept as impulses over one substep. */
typedef struct Pair {
    _Alignas(64) float radius_a; /* if a is a ball */
    float radius_b;              /* zero unless b is a ball */
    float friction;
    float restitution;

    vec3s friction_impulse; /* on a */
    float normal_impulse;

    vec3s angular_impulse; /* on a, against rolling and spinning */
    int manifold;          /* its index + 1, or zero */

    float rolling, spinning; /* the largest such torques for a unit load, m */
    uint16_t a, b;           /* slots */
    bool of_balls;           /* may take a lane */
    bool stays_level;
} Pair;

/* No dynamic body is in a block twice, so its lanes can be solved at once. A large pile streams
 * these from memory sixteen times a step, so they hold nothing that is not needed each time. */
typedef struct BallBlock {
    _Alignas(64) uint16_t a[LANES];
    uint16_t b[LANES];
    Wide3 normal;
    Wide gap;
    Wide radius_a, radius_b, friction;
    Wide normal_impulse;
    Wide3 friction_impulse;
    Wide offset; /* where b is no ball: the gap is normal . centre of a - offset */
    int count;   /* of lanes dealt out */
    int color;
    bool resists_turning, edited;
} BallBlock;

/* The rest of a block. All but `pairs` is used only if it resists turning. */
typedef struct BallTail {
    _Alignas(32) uint32_t pairs[LANES];
    Wide rolling, spinning;
    Wide3 angular_impulse;
} BallTail;

enum { COLORS = 32 };

typedef struct Lanes {
    BallBlock *blocks;
    BallTail *tails;
    int block_count, block_capacity;
    int count, holes;
    uint32_t *colors; /* for each slot, the colours of the blocks that it is in */
    int next[COLORS]; /* the lane that each colour deals out next */
    int *edited, edited_count;
} Lanes;

/* How far ahead of its work a loop asks for blocks; the array has as many to spare. */
enum { PREFETCH_BLOCKS = 8 };

WIDE_INLINE void block_prefetch(const BallBlock *block) {
#pragma GCC unroll 8
    for (size_t offset = 0; offset < sizeof *block; offset += _Alignof(BallBlock)) {
        __builtin_prefetch((const char *)block + offset);
    }
}

typedef struct ManifoldPoint {
    /* In each body's frame, under the surface by its radius: a round part turns about this. */
    vec3s core_a, core_b;
    vec3s arm_a, arm_b; /* from each centre to its surface */
    float gap;
    float normal_impulse; /* kept from one search to the next, like the other */
    vec3s friction_impulse;
} ManifoldPoint;

typedef struct Manifold {
    int pair; /* while in use; the next free one + 1, while not */
    int count;
    vec3s normal;
    float radius_a, radius_b; /* the depths of the cores */
    ManifoldPoint points[PATCH_POINTS];
    Row *rows; /* POINT_ROWS for each point, and as many again if it resists turning */
    bool resists_turning;
} Manifold;

typedef struct Manifolds {
    Manifold *items;
    int count, capacity;
    int free;                  /* the first free one + 1 */
    int *active, active_count; /* those in the solver */
    Row *rows;
    int row_count, row_capacity;
} Manifolds;

/* Slower meetings than this, in m/s, do not bounce. */
#define BOUNCE_SPEED 0.02f
/* A contact that bore a load bounces only at this many times the speed that the load makes in a
 * substep. Less than that is the solver's own noise. */
#define BOUNCE_LOAD_FACTOR 2.0f

/* ---- pairs.c ---- */

Pairs pairs_create(Arena *arena, int max_parts, int with_static);
/* Unless they cannot collide. */
void pairs_add(World *world, int part_a, int part_b);
/* The last pair takes its place. */
void pairs_remove(World *world, int index);
/* By their first part, so that the solver walks through memory in order. */
void pairs_sort(World *world);
/* Mixes the surfaces of its parts. If `point` is not NULL, the surface hook has its say. */
void pair_set_surface(World *world, int index, const vec3s *point);
/* Its parts are no longer in contact. */
void pair_forget(World *world, int index);

/* ---- contact.c ---- */

/* Seeks the contacts of the next few substeps, and wakes the bodies that they reach. */
void contacts_find(World *world);

/* ---- lanes.c ---- */

Lanes lanes_create(Arena *arena, int max_bodies, int max_parts);
/* For the pair of this index. False if there is none to take. */
bool lane_take(World *world, int index);
void lane_give_back(World *world, int index);
void lane_set_plane(World *world, int place, vec3s normal, float offset);
/* After taking and giving back, and before solving. */
void lanes_close(World *world);
/* Moves all impulses back to the pairs, and takes all lanes away. */
void lanes_clear(World *world);
/* With the impulses that its lane holds. */
Pair pair_up_to_date(const World *world, int index);

/* ---- manifold.c ---- */

Manifolds manifolds_create(Arena *arena, int max_parts);
/* For the pair of this index. False if there is no room. */
bool manifold_begin(World *world, int index, const ContactPatch *patch, float reach);
/* After the bodies have moved: makes the rows of slender ones anew. */
void manifolds_follow_turns(World *world);
/* Moves the impulses of the rows back to the points and pairs, and empties the solver. */
void manifolds_keep(World *world);
