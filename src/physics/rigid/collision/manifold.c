/* Contacts of up to four points, between any two parts. */
#include "physics/rigid/state.h"

/* A point inherits the impulses of an old one within this share of the thinner part. */
#define SAME_POINT 0.25f

enum { MANIFOLDS_PER_PART = 8, MAX_MANIFOLDS = 8192, ROWS_PER_MANIFOLD = 3 * POINT_ROWS };

Manifolds manifolds_create(Arena *arena, int max_parts) {
    const int capacity = int_min(MANIFOLDS_PER_PART * max_parts, MAX_MANIFOLDS);
    const int rows = ROWS_PER_MANIFOLD * capacity;
    return (Manifolds){
        .items = ARENA_ARRAY(arena, Manifold, capacity),
        .capacity = capacity,
        .active = ARENA_ARRAY(arena, int, capacity),
        .rows = ARENA_ARRAY(arena, Row, rows),
        .row_capacity = rows,
    };
}

static Manifold *take_manifold(Manifolds *manifolds, Pair *pair) {
    if (pair->manifold == 0) {
        if (manifolds->free != 0) {
            pair->manifold = manifolds->free;
            manifolds->free = manifolds->items[pair->manifold - 1].pair;
        } else if (manifolds->count < manifolds->capacity) {
            pair->manifold = ++manifolds->count;
        } else {
            return NULL;
        }
        manifolds->items[pair->manifold - 1].count = 0;
    }
    return &manifolds->items[pair->manifold - 1];
}

static void inherit(ManifoldPoint *point, ManifoldPoint *old, int old_count, float within) {
    ManifoldPoint *nearest = NULL;
    float least = within * within;
    for (int i = 0; i < old_count; i++) {
        /* A point that slides keeps its place on one of the two. */
        const float square = glm_min(glms_vec3_distance2(point->core_a, old[i].core_a),
                                     glms_vec3_distance2(point->core_b, old[i].core_b));
        if (square < least) {
            least = square;
            nearest = &old[i];
        }
    }
    if (nearest != NULL) {
        point->normal_impulse = nearest->normal_impulse;
        point->friction_impulse = nearest->friction_impulse;
        nearest->normal_impulse = 0.0f;
        nearest->friction_impulse = VEC3_ZERO;
    }
}

static void set_impulses(Row rows[POINT_ROWS], const RowFrame *frame, vec3s impulse) {
    for (int k = 0; k < POINT_ROWS; k++) {
        rows[k].impulse = glms_vec3_dot(impulse, frame->axes[k]);
    }
}

/* The depth of the point about which a part rolls. A drum has none on its ends. */
static float curvature_radius(const World *world, uint32_t part, vec3s normal) {
    const Shape *shape = &world->shapes[part];
    if (shape->kind != SHAPE_CYLINDER) {
        return shape->radius;
    }
    return shape->radius *
           glms_vec3_norm(glms_vec3_cross(normal, world->broad.solids[part].axes.col[1]));
}

bool manifold_begin(World *world, int index, const ContactPatch *patch, float reach) {
    Manifolds *manifolds = &world->manifolds;
    Pair *pair = &world->pairs.items[index];
    const bool has_rows =
        manifolds->row_count + (patch->count + 1) * POINT_ROWS <= manifolds->row_capacity;
    Manifold *manifold = has_rows ? take_manifold(manifolds, pair) : NULL;
    if (manifold == NULL) {
        world->dropped++;
        return false;
    }
    Manifold old = *manifold;
    const Pose *a = &world->poses[pair->a], *b = &world->poses[pair->b];
    const float radius_a = curvature_radius(world, world->pairs.part_a[index], patch->normal);
    const float radius_b = curvature_radius(world, world->pairs.part_b[index], patch->normal);
    const mat3s into_a = glms_quat_mat3t(a->orientation), into_b = glms_quat_mat3t(b->orientation);
    const float within = SAME_POINT * pair_thickness(world, index);
    const RowFrame frame = row_frame(world, pair->a, pair->b, patch->normal);
    manifold->pair = index;
    manifold->count = 0;
    manifold->normal = patch->normal;
    manifold->radius_a = radius_a;
    manifold->radius_b = radius_b;
    manifold->rows = &manifolds->rows[manifolds->row_count];
    manifold->resists_turning = pair->rolling > 0.0f || pair->spinning > 0.0f;

    Row *rows = manifold->rows;
    for (int i = 0; i < patch->count; i++) {
        if (patch->points[i].gap >= reach) {
            continue;
        }
        ManifoldPoint *point = &manifold->points[manifold->count++];
        *point = (ManifoldPoint){.arm_a = glms_vec3_sub(patch->points[i].on_a, a->position),
                                 .arm_b = glms_vec3_sub(patch->points[i].on_b, b->position)};
        point->core_a = glms_mat3_mulv(into_a, vec3_along(point->arm_a, patch->normal, radius_a));
        point->core_b = glms_mat3_mulv(into_b, vec3_along(point->arm_b, patch->normal, -radius_b));
        inherit(point, old.points, old.count, within);
        rows_of_point(rows, &frame, point->arm_a, point->arm_b);
        set_impulses(rows, &frame, point->friction_impulse);
        rows[ROW_NORMAL].impulse = point->normal_impulse;
        rows += POINT_ROWS;
    }
    if (manifold->resists_turning) {
        rows_of_turning(rows, &frame);
        set_impulses(rows, &frame, pair->angular_impulse);
        rows += POINT_ROWS;
    }
    manifolds->row_count = (int)(rows - manifolds->rows);
    manifolds->active[manifolds->active_count++] = pair->manifold - 1;
    return true;
}

/* From a body's centre to the surface above `core`, which is `depth` below it along `outward`. */
static vec3s arm_of(const World *world, int slot, vec3s core, vec3s outward, float depth) {
    return vec3_along(glms_quat_rotatev(world->poses[slot].orientation, core), outward, depth);
}

static void renew_rows(const World *world, Manifold *manifold) {
    const Pair *pair = &world->pairs.items[manifold->pair];
    const vec3s normal = manifold->normal;
    const RowFrame frame = row_frame(world, pair->a, pair->b, normal);
    Row *rows = manifold->rows;
    for (int i = 0; i < manifold->count + manifold->resists_turning; i++, rows += POINT_ROWS) {
        const float impulses[POINT_ROWS] = {rows[0].impulse, rows[1].impulse, rows[2].impulse};
        if (i < manifold->count) {
            ManifoldPoint *point = &manifold->points[i];
            if (world->bodies[pair->a].slender) {
                point->arm_a = arm_of(world, pair->a, point->core_a, normal, -manifold->radius_a);
            }
            if (world->bodies[pair->b].slender) {
                point->arm_b = arm_of(world, pair->b, point->core_b, normal, manifold->radius_b);
            }
            rows_of_point(rows, &frame, point->arm_a, point->arm_b);
        } else {
            rows_of_turning(rows, &frame);
        }
        for (int k = 0; k < POINT_ROWS; k++) {
            rows[k].impulse = impulses[k];
        }
    }
}

/* A rod spins about its length thousands of times more easily than it tumbles. If it has tilted
 * since its rows were made, part of the spin that they give it is a tumble that no impulse paid
 * for: energy from nowhere. */
void manifolds_follow_turns(World *world) {
    const Manifolds *manifolds = &world->manifolds;
    for (int i = 0; i < manifolds->active_count; i++) {
        Manifold *manifold = &manifolds->items[manifolds->active[i]];
        const Pair *pair = &world->pairs.items[manifold->pair];
        if (world->bodies[pair->a].slender || world->bodies[pair->b].slender) {
            renew_rows(world, manifold);
        }
    }
}

static void keep(World *world, Manifold *manifold) {
    Pair *pair = &world->pairs.items[manifold->pair];
    pair->normal_impulse = 0.0f;
    pair->friction_impulse = pair->angular_impulse = VEC3_ZERO;
    const Row *rows = manifold->rows;
    for (int i = 0; i < manifold->count; i++, rows += POINT_ROWS) {
        ManifoldPoint *point = &manifold->points[i];
        const Wide friction_impulse = rows[ROW_TANGENT].jacobian_a * rows[ROW_TANGENT].impulse +
                                      rows[ROW_BITANGENT].jacobian_a * rows[ROW_BITANGENT].impulse;
        point->normal_impulse = rows[ROW_NORMAL].impulse;
        point->friction_impulse = V3(friction_impulse[0], friction_impulse[1], friction_impulse[2]);
        pair->normal_impulse += point->normal_impulse;
        pair->friction_impulse = glms_vec3_add(pair->friction_impulse, point->friction_impulse);
    }
    for (int k = 0; k < POINT_ROWS && manifold->resists_turning; k++) {
        const Wide twist = rows[k].jacobian_a * rows[k].impulse;
        pair->angular_impulse =
            glms_vec3_add(pair->angular_impulse, V3(twist[4], twist[5], twist[6]));
    }
}

void manifolds_keep(World *world) {
    Manifolds *manifolds = &world->manifolds;
    for (int i = 0; i < manifolds->active_count; i++) {
        keep(world, &manifolds->items[manifolds->active[i]]);
    }
    manifolds->active_count = manifolds->row_count = 0;
}
