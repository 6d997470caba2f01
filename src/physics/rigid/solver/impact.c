/* Bounces, taken one pair at a time in the order in which they happen.
 *
 * The two bodies are moved ahead to where they touch and given the whole impulse at once. So the
 * normal is exact at any speed, and a blow travels through a row of balls as it does in Newton's
 * cradle. What is slow and dead, or left over after the last round, falls to the solver. */
#include "physics/rigid/state.h"

#define EVENT_SPEED 0.05f
#define LEVEL_SPEED 0.1f /* m/s up or down, for Surface.stays_level */
/* A meeting with no bounce is taken here only if it closes by this share of a body in a substep. */
#define FAST_SHARE 0.25f
/* Points of a manifold strike together if their gaps agree to this share of the thinner part. */
#define LEVEL_SHARE 0.01f
/* A collision is solved once a pass changes its impulses by less than this share. */
#define SETTLED_SHARE 1e-5f

enum {
    /* Each round measures every contact, so large worlds get fewer. */
    ROUND_BUDGET = 2048,
    MIN_ROUNDS = 2,
    MAX_ROUNDS = 48,
    /* But a blow still goes through a short row, if no more than its own arrivals are left. */
    ROW_ROUNDS = 5,
    ROW_ARRIVALS = 4,
    MAX_COLLISION_ITERATIONS = 24,
};

/* An arrival at the moment of touching. */
typedef struct Collision {
    float time;  /* from now; infinity if they do not touch in this substep */
    float speed; /* of closing, at the first point to touch */
    vec3s normal;
    int count;
    vec3s arms_a[PATCH_POINTS], arms_b[PATCH_POINTS];
} Collision;

static Collision ball_collision(World *world, const Pair *pair, int source, float horizon) {
    BallBlock *block = &world->lanes.blocks[source / LANES];
    const int lane = source % LANES;
    const vec3s velocity =
        glms_vec3_sub(world->motions[pair->a].velocity, world->motions[pair->b].velocity);
    Collision collision = {
        .normal = V3(block->normal.x[lane], block->normal.y[lane], block->normal.z[lane]),
        .count = 1};
    const float gap = block->gap[lane], closing = -glms_vec3_dot(velocity, collision.normal);
    collision.time = glm_max(gap, 0.0f) / closing;
    if (pair->radius_b > 0.0f && gap > 0.0f) {
        /* The earlier root of |apart + velocity t| = radii. */
        const float radii = pair->radius_a + pair->radius_b, distance = radii + gap;
        const float half_b = closing * distance, c = gap * (distance + radii);
        const float discriminant = half_b * half_b - glms_vec3_norm2(velocity) * c;
        collision.time = discriminant > 0.0f ? c / (half_b + sqrtf(discriminant)) : INFINITY;
        if (collision.time <= horizon) {
            collision.normal = vec3_direction(
                vec3_along(glms_vec3_scale(collision.normal, distance), velocity, collision.time),
                collision.normal);
        }
    }
    if (collision.time > horizon) {
        /* The solver, which sees only the present normal, must let it pass too. */
        block->gap[lane] = glm_max(gap, closing * world->substep_seconds);
        collision.time = INFINITY;
    }
    collision.speed = -glms_vec3_dot(velocity, collision.normal);
    collision.arms_a[0] = glms_vec3_scale(collision.normal, -pair->radius_a);
    collision.arms_b[0] = glms_vec3_scale(collision.normal, pair->radius_b);
    return collision;
}

static Collision manifold_collision(World *world, const Pair *pair, Manifold *manifold,
                                    float horizon) {
    const MotionPair motions = motions_load(world->motions, pair->a, pair->b);
    const float least = manifold_bounce_speed(world, manifold);
    float closings[PATCH_POINTS];
    Collision collision = {.time = INFINITY, .normal = manifold->normal};
    for (int i = 0; i < manifold->count; i++) {
        float *gap = &manifold->points[i].gap;
        closings[i] = -row_speed(&manifold->rows[i * POINT_ROWS], &motions);
        if (closings[i] <= least) {
            continue;
        }
        const float time = glm_max(*gap, 0.0f) / closings[i];
        if (time > horizon) {
            *gap = glm_max(*gap, closings[i] * world->substep_seconds);
        } else if (time < collision.time) {
            collision.time = time;
            collision.speed = closings[i];
        }
    }
    for (int i = 0; i < manifold->count && collision.time <= horizon; i++) {
        const ManifoldPoint *point = &manifold->points[i];
        if (point->gap - closings[i] * collision.time <=
            LEVEL_SHARE * pair_thickness(world, manifold->pair)) {
            collision.arms_a[collision.count] = point->arm_a;
            collision.arms_b[collision.count++] = point->arm_b;
        }
    }
    return collision;
}

static Collision collision_of(World *world, const Arrival *arrival) {
    const Pair *pair = &world->pairs.items[arrival->pair];
    const Lead *leads = world->impacts.leads;
    const float horizon = glm_max(
        world->substep_seconds - glm_max(leads[pair->a].seconds, leads[pair->b].seconds), 0.0f);
    return arrival->source >= 0
               ? ball_collision(world, pair, arrival->source, horizon)
               : manifold_collision(world, pair, &world->manifolds.items[-1 - arrival->source],
                                    horizon);
}

/* How fast gravity closes the two. */
static float closing_gravity(const World *world, const Pair *pair, vec3s normal) {
    const bool a_falls = !world->bodies[pair->a].weightless,
               b_falls = !world->bodies[pair->b].weightless;
    return (float)(b_falls - a_falls) * glms_vec3_dot(world->gravity, normal);
}

static void record(World *world, int index, const Collision *collision) {
    const Pair *pair = &world->pairs.items[index];
    Impacts *impacts = &world->impacts;
    const bool full = impacts->event_count == MAX_IMPACTS;
    if (full && collision->speed <= impacts->events[impacts->slowest_event].speed) {
        return;
    }
    const Body *a = &world->bodies[pair->a], *b = &world->bodies[pair->b];
    const bool swap = a->info.type != BODY_DYNAMIC;
    const vec3s centre = vec3_along(world->poses[pair->a].position,
                                    world->motions[pair->a].velocity, collision->time);
    const Impact event = {
        .a = swap ? b->id : a->id,
        .b = swap ? a->id : b->id,
        .part_a = part_number(world, (swap ? world->pairs.part_b : world->pairs.part_a)[index]),
        .part_b = part_number(world, (swap ? world->pairs.part_a : world->pairs.part_b)[index]),
        .point = glms_vec3_add(centre, collision->arms_a[0]),
        .normal = swap ? glms_vec3_negate(collision->normal) : collision->normal,
        .speed = collision->speed,
        .impulse = collision->speed /
                   (world->motions[pair->a].inverse_mass + world->motions[pair->b].inverse_mass),
    };
    /* Two bodies make one event in a step. */
    int at = 0;
    for (const Impact *old = impacts->events; at < impacts->event_count; at++, old++) {
        if ((old->a == event.a && old->b == event.b) || (old->a == event.b && old->b == event.a)) {
            if (old->speed >= event.speed) {
                return;
            }
            break;
        }
    }
    impacts->event_count += at == impacts->event_count && !full;
    impacts->events[at < MAX_IMPACTS ? at : impacts->slowest_event] = event;
    impacts->slowest_event = 0;
    for (int i = 1; i < impacts->event_count; i++) {
        if (impacts->events[i].speed < impacts->events[impacts->slowest_event].speed) {
            impacts->slowest_event = i;
        }
    }
}

static void move_ahead(World *world, int slot, float seconds) {
    Impacts *impacts = &world->impacts;
    if (world->bodies[slot].info.type != BODY_DYNAMIC || seconds <= 0.0f) {
        return;
    }
    if (impacts->leads[slot].seconds == 0.0f) {
        impacts->leaders[impacts->leader_count++] = slot;
    }
    impacts->leads[slot].seconds += seconds;
    world->poses[slot].position =
        vec3_along(world->poses[slot].position, world->motions[slot].velocity, seconds);
}

static float restitution_of(const World *world, const Pair *pair, const Collision *collision) {
    const Body *a = &world->bodies[pair->a], *b = &world->bodies[pair->b];
    if ((a->held && b->info.type != BODY_DYNAMIC) || (b->held && a->info.type != BODY_DYNAMIC)) {
        return 0.0f;
    }
    /* A velocity belongs to the middle of its substep, and the bounce falls elsewhere in it. */
    const float since_middle = collision->time - 0.5f * world->substep_seconds;
    const float gained = closing_gravity(world, pair, collision->normal) * since_middle;
    const float leaving = pair->restitution * (collision->speed + gained) + gained;
    return pair->restitution > 0.0f ? glm_max(leaving / collision->speed, 0.0f) : 0.0f;
}

/* Stops the points from closing or slipping, with normal impulses of at least those they have. */
static void stop_closing(Row rows[][POINT_ROWS], int count, MotionPair *motions, float friction,
                         int iterations) {
    float least[PATCH_POINTS];
    for (int i = 0; i < count; i++) {
        least[i] = rows[i][ROW_NORMAL].impulse;
    }
    for (int pass = 0; pass < iterations; pass++) {
        float change = 0.0f, total = 0.0f;
        for (int i = 0; i < count; i++) {
            Row *row = &rows[i][ROW_NORMAL];
            const float impulse =
                glm_max(row->impulse - row->effective_mass * row_speed(row, motions), least[i]);
            change += fabsf(impulse - row->impulse);
            total += impulse;
            row_set_impulse(row, motions, impulse);
        }
        for (int i = 0; i < count; i++) {
            const float u = rows[i][ROW_TANGENT].impulse, v = rows[i][ROW_BITANGENT].impulse;
            rows_solve_friction(rows[i], motions, friction * rows[i][ROW_NORMAL].impulse);
            change +=
                fabsf(rows[i][ROW_TANGENT].impulse - u) + fabsf(rows[i][ROW_BITANGENT].impulse - v);
        }
        if (change <= SETTLED_SHARE * total) {
            break;
        }
    }
}

/* Poisson's law:  λ = (1 + e) λ_c,  where λ_c is the impulse that just stops the closing. */
static void bounce(World *world, const Pair *pair, const Collision *collision) {
    move_ahead(world, pair->a, collision->time);
    move_ahead(world, pair->b, collision->time);
    const float rise = world->motions[pair->a].velocity.y;
    const RowFrame frame = row_frame(world, pair->a, pair->b, collision->normal);
    Row rows[PATCH_POINTS][POINT_ROWS];
    for (int i = 0; i < collision->count; i++) {
        rows_of_point(rows[i], &frame, collision->arms_a[i], collision->arms_b[i]);
    }
    MotionPair motions = motions_load(world->motions, pair->a, pair->b);
    const int iterations = pair->of_balls ? 1 : MAX_COLLISION_ITERATIONS;
    stop_closing(rows, collision->count, &motions, pair->friction, iterations);
    const float restitution = restitution_of(world, pair, collision);
    if (restitution > 0.0f) {
        for (int i = 0; i < collision->count; i++) {
            row_set_impulse(&rows[i][ROW_NORMAL], &motions,
                            rows[i][ROW_NORMAL].impulse * (1.0f + restitution));
        }
        stop_closing(rows, collision->count, &motions, pair->friction, iterations);
    }
    motions_store(world->motions, pair->a, pair->b, &motions);
    if (pair->stays_level && fabsf(rise) < LEVEL_SPEED) {
        world->motions[pair->a].velocity.y = rise;
    }
}

/* Measures all contacts, reports those that strike, and keeps as arrivals those to be bounced. */
static void find_arrivals(World *world) {
    Impacts *impacts = &world->impacts;
    impacts->arrival_count = 0;
    world->kernels.balls->solver.measure(world);
    world->kernels.manifolds->measure(world);
    int kept = 0;
    for (int i = 0; i < impacts->arrival_count; i++) {
        const Arrival arrival = impacts->arrivals[i];
        const Collision collision = collision_of(world, &arrival);
        if (collision.count == 0 || isinf(collision.time)) {
            continue;
        }
        const Pair *pair = &world->pairs.items[arrival.pair];
        const float h = world->substep_seconds;
        /* What gravity added just now is no approach: a body at rest has as much. */
        const float speed =
            collision.speed - glm_max(closing_gravity(world, pair, collision.normal), 0.0f) * h;
        if (speed >= EVENT_SPEED) {
            record(world, arrival.pair, &collision);
        }
        if (pair->restitution > 0.0f
                ? speed > BOUNCE_SPEED
                : speed * h > FAST_SHARE * pair_thickness(world, arrival.pair)) {
            impacts->arrivals[kept++] = (Arrival){arrival.source, arrival.pair, collision.time};
        }
    }
    impacts->arrival_count = kept;
}

/* Bounces each arrival that is the first for both of its bodies. Returns true if one strayed. */
static bool bounce_earliest(World *world) {
    const Impacts *impacts = &world->impacts;
    const Arrival *const first = impacts->arrivals, *const end = first + impacts->arrival_count;
    const Pair *pairs = world->pairs.items;
    Lead *leads = impacts->leads;
    for (const Arrival *arrival = first; arrival < end; arrival++) {
        leads[pairs[arrival->pair].a].earliest = leads[pairs[arrival->pair].b].earliest = INFINITY;
    }
    for (const Arrival *arrival = first; arrival < end; arrival++) {
        const int slots[] = {pairs[arrival->pair].a, pairs[arrival->pair].b};
        for (int k = 0; k < 2; k++) {
            if (world->motions[slots[k]].inverse_mass > 0.0f) {
                leads[slots[k]].earliest = glm_min(leads[slots[k]].earliest, arrival->time);
            }
        }
    }
    bool strayed = false;
    for (const Arrival *arrival = first; arrival < end; arrival++) {
        const Pair *pair = &pairs[arrival->pair];
        if (arrival->time > glm_min(leads[pair->a].earliest, leads[pair->b].earliest)) {
            continue;
        }
        const Collision collision = collision_of(world, arrival);
        bounce(world, pair, &collision);
        const int slots[] = {pair->a, pair->b};
        for (int k = 0; k < 2; k++) {
            if (world->motions[slots[k]].inverse_mass > 0.0f) {
                leads[slots[k]].earliest = -1.0f;
                strayed |= body_has_strayed(world, slots[k]);
            }
        }
    }
    return strayed;
}

void impacts_resolve(World *world) {
    const int rounds =
        int_clamp(ROUND_BUDGET / (world->lanes.count + world->manifolds.active_count + 1),
                  MIN_ROUNDS, MAX_ROUNDS);
    find_arrivals(world);
    for (int round = 0; world->impacts.arrival_count > 0; round++) {
        if (round >= rounds &&
            (round >= ROW_ROUNDS || world->impacts.arrival_count > ROW_ARRIVALS)) {
            break;
        }
        if (bounce_earliest(world)) {
            contacts_find(world);
        }
        find_arrivals(world);
    }
}

void impacts_end_substep(World *world) {
    Impacts *impacts = &world->impacts;
    for (int i = 0; i < impacts->leader_count; i++) {
        const int slot = impacts->leaders[i];
        const float lead = glm_min(impacts->leads[slot].seconds, world->substep_seconds);
        world->poses[slot].position =
            vec3_along(world->poses[slot].position, world->motions[slot].velocity, -lead);
        impacts->leads[slot].seconds = 0.0f;
    }
    impacts->leader_count = 0;
}
