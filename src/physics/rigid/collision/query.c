/* Casts, nearest points and overlaps. Static parts are found in their tree, and the rest by their
 * bodies. */
#include "math/ray.h"
#include "physics/rigid/state.h"

/* Nearer than this is a hit: metres, and a share of the way for long casts. */
#define CAST_TOLERANCE 1e-5f
#define CAST_PRECISION 5e-7f

enum { CAST_ITERATIONS = 32 };

static bool is_among(const Body *body, Among among) {
    return among == AMONG_GRABBABLE
               ? body->info.grabbable
               : among == AMONG_ALL || (among == AMONG_LOOSE) == (body->info.type == BODY_DYNAMIC);
}

static Solid probe_at(vec3s centre, float radius) {
    return (Solid){
        .kind = SHAPE_SPHERE, .radius = radius, .centre = centre, .axes = GLMS_MAT3_IDENTITY_INIT};
}

/* The slab test: narrows a range of fractions along a way to those within the bounds. */
static bool clip_to_bounds(Bounds bounds, vec3s from, vec3s way, float range[2]) {
    for (int k = 0; k < 3; k++) {
        const float rate = 1.0f / (fabsf(way.raw[k]) > 1e-20f ? way.raw[k] : 1e-20f);
        const float low = (bounds.low.raw[k] - from.raw[k]) * rate,
                    high = (bounds.high.raw[k] - from.raw[k]) * rate;
        range[0] = glm_max(range[0], rate > 0.0f ? low : high);
        range[1] = glm_min(range[1], rate > 0.0f ? high : low);
    }
    return range[0] <= range[1];
}

/* The fraction of the way at which a sphere is about to meet a height field, or infinity. */
static float skip_to_field(const Solid *field, vec3s from, vec3s way, float radius, float limit) {
    const vec3s half = field->half_size;
    const Bounds own =
        bounds_widened((Bounds){V3(-half.x, -FAR_AWAY, -half.z), half}, radius + CAST_TOLERANCE);
    float range[2] = {0.0f, limit};
    if (!clip_to_bounds(own, solid_local(field, from), solid_direction(field, way), range)) {
        return INFINITY;
    }
    const Solid probe = probe_at(vec3_along(from, way, range[0]), radius);
    const float span = range[1] - range[0];
    const float time = field_meeting(&probe, field, glms_vec3_scale(way, span), 0.0f);
    return time <= 1.0f ? range[0] + span * time : INFINITY;
}

/* Conservative advancement. `from` and `way` are in the body's frame, and so is the answer. It
 * looks no farther than the fraction that `hit` has. */
static bool cast_at_shape(const Shape *shape, vec3s from, vec3s way, float radius, Hit *hit) {
    const Solid solid = solid_of(shape, pose_at(VEC3_ZERO));
    const float tolerance = CAST_TOLERANCE + CAST_PRECISION * glms_vec3_norm(from);
    const bool is_field = shape->kind == SHAPE_HEIGHT_FIELD;
    float fraction = is_field ? skip_to_field(&solid, from, way, radius, hit->fraction) : 0.0f;
    for (int i = 0; i < CAST_ITERATIONS && fraction <= hit->fraction; i++) {
        const Solid probe = probe_at(vec3_along(from, way, fraction), radius);
        const ContactPatch patch = collide(&probe, &solid);
        if (patch.gap <= tolerance || is_field) {
            *hit =
                (Hit){.fraction = fraction, .point = patch.points[0].on_b, .normal = patch.normal};
            return true;
        }
        const float closing = -glms_vec3_dot(way, patch.normal);
        if (closing <= 0.0f) {
            break;
        }
        /* It stops just short, where the normal is still that of the side it came from. */
        fraction += (patch.gap - 0.5f * tolerance) / closing;
    }
    return false;
}

static void cast_at_parts(const World *world, const Cast *cast, int slot, int first, int count,
                          Hit *hit) {
    const Body *body = &world->bodies[slot];
    if (body->id == cast->skip || (body->info.groups & cast->ignores) != 0 ||
        !is_among(body, cast->among)) {
        return;
    }
    const Pose *end = &world->poses[slot], *start = cast->swept ? &world->previous[slot] : end;
    vec3s from = glms_vec3_sub(cast->from, start->position),
          to = glms_vec3_sub(cast->to, end->position);
    if (glms_vec3_norm(segment_nearest(from, to, VEC3_ZERO)) > body->info.radius + cast->radius) {
        return;
    }
    /* Its turning within the step is left out: that would bend the path. */
    from = glms_quat_rotatev(glms_quat_conjugate(end->orientation), from);
    to = glms_quat_rotatev(glms_quat_conjugate(end->orientation), to);
    for (int part = first; part < first + count; part++) {
        if (cast_at_shape(&world->shapes[part], from, glms_vec3_sub(to, from), cast->radius, hit)) {
            const Pose then = {glms_vec3_lerp(start->position, end->position, hit->fraction),
                               end->orientation};
            hit->body = body->id;
            hit->part = part - body->first_part;
            hit->point = pose_point(then, hit->point);
            hit->normal = glms_quat_rotatev(end->orientation, hit->normal);
        }
    }
}

Hit world_cast(const World *world, const Cast *cast) {
    Hit hit = {.fraction = 1.0f, .point = cast->to};
    const vec3s way = glms_vec3_sub(cast->to, cast->from);
    const float reach = cast->radius + CAST_TOLERANCE + CAST_PRECISION * glms_vec3_norm(cast->from);
    const BoundsTree *tree = &world->broad.tree;
    for (int i = 0; i < tree->count;) {
        const TreeNode *node = &tree->nodes[i];
        const bool crosses = clip_to_bounds(bounds_widened(node->bounds, reach), cast->from, way,
                                            (float[]){0.0f, hit.fraction});
        if (crosses && node->part != NO_PART) {
            cast_at_parts(world, cast, world->parts[node->part].slot, node->part, 1, &hit);
        }
        i = crosses ? i + 1 : node->skip;
    }
    for (int slot = 0; slot < world->slot_count; slot++) {
        const Body *body = &world->bodies[slot];
        if (body->id != 0 && body->info.type != BODY_STATIC) {
            cast_at_parts(world, cast, slot, body->first_part, body->info.part_count, &hit);
        }
    }
    return hit;
}

/* A search for the body that is nearest to a solid. */
typedef struct Search {
    Solid solid;
    Bounds bounds;
    uint32_t groups; /* the solid's own, which others may ignore */
    Proximity filter;
    Nearest nearest;
} Search;

static void approach_parts(const World *world, Search *search, const Body *body, int first,
                           int count) {
    if (body->id == search->filter.skip || (body->info.groups & search->filter.ignores) != 0 ||
        (body->info.ignores & search->groups) != 0 || !is_among(body, search->filter.among)) {
        return;
    }
    const Bounds around =
        bounds_widened(search->bounds, glm_clamp(search->nearest.distance, 0.0f, 0.5f * FAR_AWAY));
    for (int part = first; part < first + count; part++) {
        const Solid *own = &search->solid, solid = part_solid(world, (uint32_t)part);
        if (body->info.part_count > 1) {
            const Bounds theirs = solid_bounds(&solid);
            if (!bounds_overlap(&theirs, &around)) {
                continue;
            }
        }
        const ContactPatch patch =
            own->kind <= solid.kind ? collide(own, &solid) : patch_reversed(collide(&solid, own));
        if (patch.gap < search->nearest.distance) {
            search->nearest = (Nearest){.body = body->id,
                                        .part = part - body->first_part,
                                        .distance = patch.gap,
                                        .point = patch.points[0].on_b,
                                        .normal = patch.normal};
        }
    }
}

static void approach_all(const World *world, Search *search) {
    const Bounds own = search->bounds = solid_bounds(&search->solid);
    if (search->filter.only != 0) {
        const Body *body = &world->bodies[body_checked_slot(world, search->filter.only)];
        approach_parts(world, search, body, body->first_part, body->info.part_count);
        return;
    }
    const BoundsTree *tree = &world->broad.tree;
    for (int i = 0; i < tree->count && search->filter.among <= AMONG_FIXED;) {
        const TreeNode *node = &tree->nodes[i];
        const Bounds around =
            bounds_widened(own, glm_clamp(search->nearest.distance, 0.0f, 0.5f * FAR_AWAY));
        const bool near = bounds_overlap(&node->bounds, &around);
        if (near && node->part != NO_PART) {
            approach_parts(world, search, &world->bodies[world->parts[node->part].slot], node->part,
                           1);
        }
        i = near ? i + 1 : node->skip;
    }
    const float radius = 0.5f * glms_vec3_distance(own.low, own.high);
    for (int slot = 0; slot < world->slot_count; slot++) {
        const Body *body = &world->bodies[slot];
        const float reach = radius + body->info.radius + glm_max(search->nearest.distance, 0.0f);
        if (glms_vec3_distance2(search->solid.centre, world->poses[slot].position) <=
                reach * reach &&
            body->id != 0 && body->info.type != BODY_STATIC) {
            approach_parts(world, search, body, body->first_part, body->info.part_count);
        }
    }
}

Nearest world_nearest(const World *world, const Proximity *proximity) {
    Search search = {.solid = probe_at(proximity->point, 0.0f),
                     .filter = *proximity,
                     .nearest = {.distance = proximity->reach, .point = proximity->point}};
    approach_all(world, &search);
    return search.nearest;
}

Nearest world_overlap(const World *world, const Overlap *overlap) {
    const Body *body = &world->bodies[body_checked_slot(world, overlap->body)];
    Search search = {.groups = body->info.groups,
                     .filter = {.ignores = overlap->ignores,
                                .skip = body->id,
                                .only = overlap->only,
                                .among = overlap->among},
                     .nearest.distance = overlap->margin};
    for (int part = 0; part < body->info.part_count; part++) {
        search.solid = solid_of(&world->shapes[body->first_part + part], overlap->pose);
        approach_all(world, &search);
    }
    return search.nearest;
}
