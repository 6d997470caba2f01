/* From pairs that are near to contacts that the solver works on. */
#include "physics/state.h"

/* Overlaps of up to this share of the thinner body do not stop it from sliding past an edge. */
#define SLOP 0.005f

enum {
    COLORS = 32,
    /* Blocks of one colour share no body, so the processor can overlap those of a run. */
    RUN_BLOCKS = 4,
    LANES_PER_PART = 12,
    MANIFOLDS_PER_PART = 8,
    MAX_MANIFOLDS = 8192,
    ROWS_PER_MANIFOLD = 3 * POINT_ROWS,
};

Contacts contacts_create(Arena *arena, int max_bodies, int max_parts, int max_pairs) {
    const int blocks = LANES_PER_PART * max_parts / LANES + COLORS * RUN_BLOCKS;
    const int manifolds = int_min(MANIFOLDS_PER_PART * max_parts, MAX_MANIFOLDS);
    return (Contacts){
        .list = ARENA_ARRAY(arena, int, max_pairs + LANES),
        .blocks = ARENA_ARRAY(arena, BallBlock, blocks),
        .block_capacity = blocks,
        .colors = ARENA_ARRAY(arena, uint32_t, max_bodies),
        .manifolds = ARENA_ARRAY(arena, Manifold, manifolds),
        .manifold_capacity = manifolds,
        .active = ARENA_ARRAY(arena, int, manifolds),
        .rows = ARENA_ARRAY(arena, Row, ROWS_PER_MANIFOLD * manifolds),
        .row_capacity = ROWS_PER_MANIFOLD * manifolds,
    };
}

/* Greedy graph colouring: a contact takes the first colour that neither body has, and the next
 * lane of that colour's run of blocks. `next` holds that lane for each colour. Returns the lane,
 * counted over all blocks, or -1 if there is none. */
static int take_lane(World *world, int next[COLORS], int index) {
    Contacts *contacts = &world->contacts;
    const Pair *pair = &world->pairs.items[index];
    const uint32_t unused = ~(contacts->colors[pair->a] | contacts->colors[pair->b]);
    if (unused == 0) {
        return -1;
    }
    const int color = __builtin_ctz(unused);
    if (next[color] % (RUN_BLOCKS * LANES) == 0) {
        if (contacts->block_count + RUN_BLOCKS > contacts->block_capacity) {
            return -1;
        }
        next[color] = contacts->block_count * LANES;
        for (int i = 0; i < RUN_BLOCKS; i++) {
            contacts->blocks[contacts->block_count++].count = 0;
        }
    }
    /* What cannot move may be in many lanes of a block, as each writes back what it read. */
    contacts->colors[pair->a] |= (uint32_t)(world->motions[pair->a].inverse_mass > 0.0f) << color;
    contacts->colors[pair->b] |= (uint32_t)(world->motions[pair->b].inverse_mass > 0.0f) << color;
    const unsigned place = (unsigned)next[color]++;
    BallBlock *block = &contacts->blocks[place / LANES];
    const unsigned lane = place % LANES;
    block->a[lane] = pair->a;
    block->b[lane] = pair->b;
    block->pairs[lane] = (uint32_t)index;
    block->count = (int)lane + 1;
    return (int)place;
}

static void set_plane(BallBlock *block, int lane, vec3s normal, float offset) {
    block->normal.x[lane] = normal.x;
    block->normal.y[lane] = normal.y;
    block->normal.z[lane] = normal.z;
    block->offset[lane] = offset;
}

/* Unused lanes hold the spare body, far from any plane. */
static void pad_blocks(World *world) {
    for (int i = 0; i < world->contacts.block_count; i++) {
        BallBlock *block = &world->contacts.blocks[i];
        for (int lane = block->count; lane > 0 && lane < LANES; lane++) {
            block->a[lane] = block->b[lane] = (uint32_t)world->def.max_bodies;
            block->pairs[lane] = (uint32_t)world->pairs.capacity;
            set_plane(block, lane, VEC3_ZERO, -1.0f);
        }
    }
}

/* The patch of a pair, and how near its points must be to count. False if none is. */
static bool find_patch(const World *world, int index, Patch *patch, float *reach) {
    const uint32_t a = world->pairs.part_a[index], b = world->pairs.part_b[index];
    const Part *part_a = &world->parts[a], *part_b = &world->parts[b];
    const Sweep *sweep_a = &world->broad.sweeps[a], *sweep_b = &world->broad.sweeps[b];
    const Solid solid_a = part_solid(world, a), solid_b = part_solid(world, b);
    const vec3s travel = glms_vec3_sub(sweep_a->travel, sweep_b->travel);
    const float slop = SLOP * glm_min(world->bodies[part_a->slot].thickness,
                                      world->bodies[part_b->slot].thickness);
    const float margin = sweep_a->reach - part_a->bound +
                         (solid_b.kind == SHAPE_PLANE ? 0.0f : sweep_b->reach - part_b->bound);
    if (!collide_moving(&solid_a, &solid_b, travel, margin, slop, patch)) {
        return false;
    }
    *reach = margin + glm_max(-glms_vec3_dot(travel, patch->normal), 0.0f);
    return patch->gap < *reach;
}

/* Gives a pair its place in the solver. False if it needs none, or there is none. */
static bool begin_contact(World *world, int next[COLORS], int index) {
    const Pair *pair = &world->pairs.items[index];
    /* Two balls need no patch: their sweeps have met, and the solver does the rest. */
    const bool two_balls = pair->radius_b > 0.0f, hooked = world->def.surface_hook != NULL;
    if (two_balls && !hooked && pair->manifold == 0 && take_lane(world, next, index) >= 0) {
        return true;
    }
    Patch patch;
    float reach = 0.0f;
    if (!find_patch(world, index, &patch, &reach)) {
        return false;
    }
    if (hooked) {
        pair_set_surface(world, index, &patch.points[0].on_b);
    }
    const int place = pair->of_balls && pair->manifold == 0 ? take_lane(world, next, index) : -1;
    if (place < 0) {
        return manifold_begin(world, index, &patch, reach);
    }
    set_plane(&world->contacts.blocks[place / LANES], place % LANES, patch.normal,
              glms_vec3_dot(patch.normal, world->poses[pair->a].position) - patch.gap);
    return true;
}

static bool wake_if_asleep(World *world, int slot, uint32_t part) {
    if (world->broad.sweeps[part].awake != 0.0f || world->bodies[slot].info.type != BODY_DYNAMIC) {
        return false;
    }
    sleep_wake(world, slot);
    return true;
}

/* Returns true if that woke a body, whose own contacts are then missing. */
static bool gather_contacts(World *world, float seconds) {
    Contacts *contacts = &world->contacts;
    Pairs *pairs = &world->pairs;
    broad_update(world, seconds);
    const int candidates = world->kernels.broad->sift(world, contacts->list);
    contacts->count = contacts->block_count = contacts->active_count = contacts->row_count = 0;
    memset(contacts->colors, 0, sizeof *contacts->colors * (size_t)world->slot_count);
    int next[COLORS] = {0};
    bool woke = false;
    for (int i = 0; i < candidates; i++) {
        const int index = contacts->list[i];
        if (!begin_contact(world, next, index)) {
            pair_forget(world, index);
            continue;
        }
        pairs->is_contact[index] = true;
        contacts->list[contacts->count++] = index;
        if (world->sleep_allowed) {
            woke |= wake_if_asleep(world, pairs->items[index].a, pairs->part_a[index]);
            woke |= wake_if_asleep(world, pairs->items[index].b, pairs->part_b[index]);
        }
    }
    return woke;
}

void contacts_find(World *world) {
    contacts_keep(world);
    const int substeps = int_min(world->substeps_left, SEARCH_SUBSTEPS);
    while (gather_contacts(world, (float)substeps * world->substep_seconds)) {
    }
    pad_blocks(world);
    world->kernels.balls->load(world);
    roster_update(world);
    world->search_due = substeps;
}

void contacts_keep(World *world) {
    Contacts *contacts = &world->contacts;
    world->kernels.balls->keep(world);
    for (int i = 0; i < contacts->active_count; i++) {
        manifold_keep(world, &contacts->manifolds[contacts->active[i]]);
    }
    contacts->block_count = contacts->active_count = 0;
}
