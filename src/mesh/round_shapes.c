/* Shapes that are swept round an axis or along a path. */
#include "mesh/colliders.h"
#include "mesh/patch.h"
#include "mesh/shapes.h"

enum { MAX_SIDES = 128, MAX_ARC_POINTS = MAX_SIDES + 1, TORUS_CAPSULES = 16 };

static const float HARD_EDGE = 0.7f; /* radians */

static int sides_at(const MeshPen *pen, float radius, int level) {
    static const float share[MESH_LEVELS] = {1.0f, 0.5f, 0.2f};
    static const int least[MESH_LEVELS] = {10, 6, 4};
    /* The gap between a circle and its polygon goes as radius / sides², hence the root. */
    const float size = radius * glms_vec3_max(glms_vec3_abs(pen->scale));
    const float finest = pen->sides > 0 ? (float)pen->sides : fminf(120.0f * sqrtf(size), 72.0f);
    const int fewest = pen->sides > 0 ? int_clamp(pen->sides, 3, least[level]) : least[level];
    return int_clamp((int)(finest * share[level]), int_max(fewest, pen->fewest_sides), MAX_SIDES);
}

/* A circle of vertices, or a single one where it has no radius. */
typedef struct Ring {
    int first, count;
} Ring;

static Ring add_ring(Patch *patch, Pose frame, float radius, int sides) {
    Ring ring = {0, radius > 1e-7f ? sides : 1};
    for (int i = 0; i < ring.count; i++) {
        const float angle = TAU * (float)i / (float)sides;
        const vec3s point = pose_point(frame, V3(radius * sinf(angle), 0.0f, radius * cosf(angle)));
        ring.first = patch_vertex(patch, point, &patch->pen->material) - i;
    }
    return ring;
}

static void join_rings(Patch *patch, Ring low, Ring high) {
    for (int i = 0; i < int_max(low.count, high.count); i++) {
        patch_quad(patch, low.first + i % low.count, low.first + (i + 1) % low.count,
                   high.first + (i + 1) % high.count, high.first + i % high.count);
    }
}

static bool is_hard_edge(const vec2s *point) {
    const vec3s in = V3(point[0].x - point[-1].x, point[0].y - point[-1].y, 0.0f);
    const vec3s out = V3(point[1].x - point[0].x, point[1].y - point[0].y, 0.0f);
    return vec3_angle_between(in, out) > HARD_EDGE;
}

typedef enum Edges { EDGES_BY_ANGLE, EDGES_SMOOTH, EDGES_SMOOTH_LOOP } Edges;

static void lathe_level(MeshPen *pen, int level, Pose frame, const vec2s *profile, int count,
                        int sides, Edges edges) {
    Patch patch = patch_begin(pen, level);
    Ring first = {0, 1};
    Ring below = first;
    for (int i = 0; i < count; i++) {
        const Pose at = pose_compose(frame, pose_at(V3(0.0f, profile[i].y, 0.0f)));
        const bool closes = edges == EDGES_SMOOTH_LOOP && i == count - 1;
        const Ring ring = closes ? first : add_ring(&patch, at, profile[i].x, sides);
        if (i == 0) {
            first = ring;
        } else {
            join_rings(&patch, below, ring);
        }
        const bool hard =
            edges == EDGES_BY_ANGLE && i > 0 && i + 1 < count && is_hard_edge(&profile[i]);
        below = hard ? add_ring(&patch, at, profile[i].x, sides) : ring;
    }
    patch_end(&patch);
}

static Pose axis_frame(vec3s base, vec3s axis) {
    return (Pose){base, quat_between(VEC3_UP, axis)};
}

void mesh_lathe(MeshPen *pen, vec3s base, vec3s axis, const vec2s *profile, int count) {
    collider_lathe(pen, base, axis, profile, count);
    float widest = 0.0f;
    for (int i = 0; i < count; i++) {
        widest = fmaxf(widest, profile[i].x);
    }
    for (int level = 0; level < pen->levels; level++) {
        lathe_level(pen, level, axis_frame(base, axis), profile, count,
                    sides_at(pen, widest, level), EDGES_BY_ANGLE);
    }
}

void mesh_cone(MeshPen *pen, vec3s from, vec3s to, float from_radius, float to_radius) {
    const float length = glms_vec3_distance(from, to);
    /* A tip keeps a ring of its own, so that each side has its own normal there. */
    const float tip = 1e-3f * fmaxf(from_radius, to_radius);
    const vec2s profile[] = {{{0.0f, 0.0f}},
                             {{fmaxf(from_radius, tip), 0.0f}},
                             {{fmaxf(to_radius, tip), length}},
                             {{0.0f, length}}};
    mesh_lathe(pen, from, glms_vec3_sub(to, from), profile, COUNT(profile));
}

void mesh_cylinder(MeshPen *pen, vec3s from, vec3s to, float radius) {
    mesh_cone(pen, from, to, radius, radius);
}

/* `pieces` + 1 points on a circle in the profile's plane, `offset` from the axis. */
static void profile_arc(vec2s *out, int pieces, float offset, float radius, float from, float to) {
    for (int i = 0; i <= pieces; i++) {
        const float angle = glm_lerp(from, to, (float)i / (float)pieces);
        const float across = fabsf(cosf(angle)) < 1e-4f ? 0.0f : cosf(angle);
        out[i] = V2(offset + radius * across, radius * sinf(angle));
    }
}

/* The rim of a zone has faces on one side only, whose normals would show a seam against the next
 * zone of the same ball. The sphere's own normals do not. */
static void round_off_normals(MeshPen *pen, int level, int first_vertex, vec3s centre) {
    Geometry *geometry = &pen->set->levels[level];
    const Pose pose = {pen->pose.position, quat_or_identity(pen->pose.orientation)};
    for (int i = first_vertex; i < geometry->vertex_count; i++) {
        Vertex *vertex = &geometry->vertices[i];
        const vec3s local = glms_vec3_div(pose_local_point(pose, vertex->position), pen->scale);
        const vec3s outward =
            normal_scaled(vec3_direction(glms_vec3_sub(local, centre), VEC3_UP), pen->scale);
        const vec3s normal = glms_quat_rotatev(pose.orientation, outward);
        vertex->normal =
            glms_vec3_scale(normal, copysignf(1.0f, glms_vec3_dot(normal, vertex->normal)));
    }
}

void mesh_zone(MeshPen *pen, vec3s centre, vec3s axis, float radius, float low, float high) {
    if (low <= 0.0f && high > 0.0f) {
        collider_sphere(pen, centre, radius);
    }
    for (int level = 0; level < pen->levels; level++) {
        const int sides = sides_at(pen, radius, level);
        const int pieces = int_clamp((int)ceilf((float)sides * (high - low) / TAU), 1, MAX_SIDES);
        vec2s profile[MAX_ARC_POINTS];
        profile_arc(profile, pieces, 0.0f, radius, low, high);
        const int first = pen->set->levels[level].vertex_count;
        lathe_level(pen, level, axis_frame(centre, axis), profile, pieces + 1, sides, EDGES_SMOOTH);
        round_off_normals(pen, level, first, centre);
    }
}

void mesh_sphere(MeshPen *pen, vec3s centre, float radius) {
    mesh_zone(pen, centre, VEC3_UP, radius, -GLM_PI_2f, GLM_PI_2f);
}

void mesh_capsule(MeshPen *pen, vec3s from, vec3s to, float radius) {
    collider_tube(pen, (const vec3s[]){from, to}, 2, radius);
    MeshPen skin = *pen;
    skin.colliders = NULL;
    mesh_cylinder(&skin, from, to, radius);
    mesh_sphere(&skin, from, radius);
    mesh_sphere(&skin, to, radius);
}

void mesh_torus(MeshPen *pen, vec3s centre, vec3s axis, float radius, float tube_radius) {
    vec3s ring[TORUS_CAPSULES + 1];
    for (int i = 0; i < COUNT(ring); i++) {
        const float angle = TAU * (float)i / TORUS_CAPSULES;
        ring[i] = pose_point(axis_frame(centre, axis),
                             V3(radius * sinf(angle), 0.0f, radius * cosf(angle)));
    }
    collider_tube(pen, ring, COUNT(ring), tube_radius);
    MeshPen by_radius = *pen;
    by_radius.sides = 0;
    for (int level = 0; level < pen->levels; level++) {
        const int sides = sides_at(pen, radius + tube_radius, level);
        const int pieces =
            int_clamp(2 * sides_at(&by_radius, tube_radius, level) / 3, 4, MAX_SIDES);
        vec2s profile[MAX_ARC_POINTS];
        profile_arc(profile, pieces, radius, tube_radius, 0.0f, TAU);
        lathe_level(pen, level, axis_frame(centre, axis), profile, pieces + 1, sides,
                    EDGES_SMOOTH_LOOP);
    }
}

void mesh_tube(MeshPen *pen, const vec3s *points, int count, float radius) {
    collider_tube(pen, points, count, radius);
    for (int level = 0; level < pen->levels; level++) {
        const int sides = sides_at(pen, radius, level);
        Patch patch = patch_begin(pen, level);
        Ring below = {0, 1};
        versors turn = QUAT_IDENTITY;
        for (int i = 0; i < count; i++) {
            /* Each ring turns as little as it can from the last, so the tube never twists. */
            const vec3s heading =
                glms_vec3_sub(points[int_min(i + 1, count - 1)], points[int_max(i - 1, 0)]);
            turn = glms_quat_mul(quat_between(glms_quat_rotatev(turn, VEC3_UP), heading), turn);
            const Ring ring = add_ring(&patch, (Pose){points[i], turn}, radius, sides);
            if (i > 0) {
                join_rings(&patch, below, ring);
            }
            below = ring;
        }
        patch_end(&patch);
    }
}
