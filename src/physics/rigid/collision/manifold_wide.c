/* Sequential impulses over the rows of each manifold. */
#include "physics/rigid/state.h"

/* A world direction in a body's frame. */
WIDE_INLINE vec3s unturned(const versors *q, vec3s v) {
    const vec3s axis = V3(q->x, q->y, q->z);
    const vec3s twice = glms_vec3_scale(glms_vec3_cross(v, axis), 2.0f);
    return glms_vec3_add(vec3_along(v, twice, q->w), glms_vec3_cross(twice, axis));
}

static void measure(World *world) {
    const Manifolds *manifolds = &world->manifolds;
    for (int i = 0; i < manifolds->active_count; i++) {
        Manifold *manifold = &manifolds->items[manifolds->active[i]];
        const Pair *pair = &world->pairs.items[manifold->pair];
        const Pose *a = &world->poses[pair->a], *b = &world->poses[pair->b];
        const vec3s normal_a = unturned(&a->orientation, manifold->normal);
        const vec3s normal_b = unturned(&b->orientation, manifold->normal);
        const float apart =
            glms_vec3_dot(glms_vec3_sub(a->position, b->position), manifold->normal) -
            (manifold->radius_a + manifold->radius_b);
        const MotionPair motions = motions_load(world->motions, pair->a, pair->b);
        const float least = manifold_bounce_speed(world, manifold);
        bool arriving = false;
        for (int k = 0; k < manifold->count; k++) {
            ManifoldPoint *point = &manifold->points[k];
            point->gap = apart + glms_vec3_dot(point->core_a, normal_a) -
                         glms_vec3_dot(point->core_b, normal_b);
            const float closing = -row_speed(&manifold->rows[k * POINT_ROWS], &motions);
            arriving |= (closing > least) & (point->gap < closing * world->substep_seconds);
        }
        if (arriving) {
            world->impacts.arrivals[world->impacts.arrival_count++] =
                (Arrival){-1 - manifolds->active[i], manifold->pair};
        }
    }
}

static void warm_start(World *world) {
    const Manifolds *manifolds = &world->manifolds;
    for (int i = 0; i < manifolds->active_count; i++) {
        const Manifold *manifold = &manifolds->items[manifolds->active[i]];
        const Pair *pair = &world->pairs.items[manifold->pair];
        MotionPair motions = motions_load(world->motions, pair->a, pair->b);
        for (int k = 0; k < (manifold->count + manifold->resists_turning) * POINT_ROWS; k++) {
            row_apply(&manifold->rows[k], &motions, manifold->rows[k].impulse);
        }
        motions_store(world->motions, pair->a, pair->b, &motions);
    }
}

static void solve(World *world, const Softness *softness) {
    const Manifolds *manifolds = &world->manifolds;
    for (int i = 0; i < manifolds->active_count; i++) {
        const Manifold *manifold = &manifolds->items[manifolds->active[i]];
        const Pair *pair = &world->pairs.items[manifold->pair];
        MotionPair motions = motions_load(world->motions, pair->a, pair->b);
        for (int k = 0; k < manifold->count; k++) {
            row_solve_limit(&manifold->rows[k * POINT_ROWS], &motions, manifold->points[k].gap,
                            softness);
        }
        float normal_impulse = 0.0f, rolling_impulse = 0.0f;
        Row *rows = manifold->rows;
        for (int k = 0; k < manifold->count; k++, rows += POINT_ROWS) {
            const float own = rows[ROW_NORMAL].impulse;
            normal_impulse += own;
            rolling_impulse +=
                rows_solve_friction(rows, &motions, pair->friction * own) ? own : 0.0f;
        }
        if (manifold->resists_turning) {
            row_solve_motor(&rows[ROW_NORMAL], &motions, 0.0f, pair->spinning * normal_impulse);
            rows_solve_friction(rows, &motions, pair->rolling * rolling_impulse);
        }
        motions_store(world->motions, pair->a, pair->b, &motions);
    }
}

const SolverKernels WIDE_NAME(manifold_kernels) = {measure, warm_start, solve};
