#include "mesh/colliders.h"

#include "math/curve.h"
#include "math/ray.h"

#define SLENDER 6.0f       /* radii: a longer cylinder becomes a capsule, which is cheaper */
#define ROUND_ENOUGH 1.25f /* the ratio of its axes up to which an ellipsoid is a sphere */
#define STEP_SHARE 0.15f   /* of its widest radius: the steps in which a taper is followed */
#define LEAST_STEP 0.01f   /* m */
#define STRIP_WIDTH 0.2f   /* m, of the boxes that fill a polygon that is no rectangle */
#define GLAZED_ROUGHNESS 0.18f

enum { MAX_STRIPS = 10 };

static Timbre timbre_of(const Material *material, int substance) {
    const bool glazed = material->roughness > 0.0f && material->roughness <= GLAZED_ROUGHNESS;
    return material->timbre != TIMBRE_PLAIN        ? material->timbre
           : substance == SUBSTANCE_METAL          ? TIMBRE_METAL
           : substance == SUBSTANCE_WOOD           ? TIMBRE_WOOD
           : substance == SUBSTANCE_SOFT           ? TIMBRE_SOFT
           : material->pattern == PATTERN_LAND     ? TIMBRE_SOFT
           : material->pattern == PATTERN_CONCRETE ? TIMBRE_STONE
           : glazed                                ? TIMBRE_GLASS
                                                   : TIMBRE_PLAIN;
}

void mesh_collider(MeshPen *pen, Shape shape) {
    Colliders *colliders = pen->colliders;
    if (colliders->count == colliders->capacity) {
        pen->set->overflowed = true;
        return;
    }
    const Material *material = &pen->material;
    const bool soft = material->pattern == PATTERN_GRASS || material->pattern == PATTERN_FELT;
    const int substance = material->substance != 0            ? material->substance
                          : material->metal > 0.0f            ? SUBSTANCE_METAL
                          : material->pattern == PATTERN_WOOD ? SUBSTANCE_WOOD
                          : soft                              ? SUBSTANCE_SOFT
                                                              : SUBSTANCE_PLAIN;
    shape.pose =
        pose_compose((Pose){pen->pose.position, quat_or_identity(pen->pose.orientation)},
                     (Pose){shape.pose.position, quat_or_identity(shape.pose.orientation)});
    colliders->shapes[colliders->count] = shape;
    colliders->makeups[colliders->count++] =
        (Makeup){.substance = substance,
                 .conducts = substance == SUBSTANCE_METAL || material->metal > 0.0f,
                 .timbre = timbre_of(material, substance)};
}

static bool is_solid(const MeshPen *pen, float extent) {
    return pen->colliders != NULL && !pen->trim && pen->levels == MESH_LEVELS &&
           extent * glms_vec3_max(glms_vec3_abs(pen->scale)) >= pen->colliders->least;
}

static vec3s scaled(const MeshPen *pen, vec3s point) {
    return glms_vec3_mul(point, pen->scale);
}

/* The mean radius, after the pen's scale, of a circle about `axis`. */
static float scaled_radius(const MeshPen *pen, vec3s axis, float radius) {
    const vec3s across = vec3_perpendicular(axis);
    const vec3s other = vec3_direction(glms_vec3_cross(axis, across), across);
    return 0.5f * radius *
           (glms_vec3_norm(scaled(pen, across)) + glms_vec3_norm(scaled(pen, other)));
}

void collider_box(MeshPen *pen, vec3s centre, vec3s size) {
    if (is_solid(pen, glms_vec3_max(glms_vec3_abs(size)))) {
        const vec3s half = glms_vec3_scale(glms_vec3_abs(scaled(pen, size)), 0.5f);
        mesh_collider(pen, shape_at(shape_box(half), scaled(pen, centre)));
    }
}

/* The polygon's extent along x where it crosses the height `y`. */
static vec2s polygon_span(const MeshPen *pen, Pose frame, const vec3s *corners, int count,
                          float y) {
    vec2s span = V2(INFINITY, -INFINITY);
    for (int i = 0; i < count; i++) {
        const vec3s a = pose_local_point(frame, scaled(pen, corners[i]));
        const vec3s b = pose_local_point(frame, scaled(pen, corners[(i + 1) % count]));
        if ((a.y <= y) != (b.y <= y)) {
            const float x = glm_lerp(a.x, b.x, (y - a.y) / (b.y - a.y));
            span = V2(fminf(span.x, x), fmaxf(span.y, x));
        }
    }
    return span;
}

/* Boxes in strips along the longest edge; a rectangle is one strip. */
void collider_prism(MeshPen *pen, const vec3s *corners, int count, float depth) {
    vec3s start = VEC3_ZERO, edge = VEC3_ZERO;
    for (int i = 0; i < count; i++) {
        const vec3s side = scaled(pen, glms_vec3_sub(corners[(i + 1) % count], corners[i]));
        if (glms_vec3_norm2(side) > glms_vec3_norm2(edge)) {
            start = scaled(pen, corners[i]);
            edge = side;
        }
    }
    if (!is_solid(pen, glms_vec3_norm(edge))) {
        return;
    }
    const vec3s facing = face_normal(corners[0], corners[1], corners[2]);
    const vec3s z = vec3_direction(glms_vec3_div(facing, pen->scale), VEC3_UP);
    const vec3s x = glms_vec3_normalize(edge);
    const Pose frame = {start, glms_mat3_quat((mat3s){.col = {x, glms_vec3_cross(z, x), z}})};
    float height = 0.0f; /* negative under a mirroring scale */
    for (int i = 0; i < count; i++) {
        const float y = pose_local_point(frame, scaled(pen, corners[i])).y;
        height = fabsf(y) > fabsf(height) ? y : height;
    }
    const vec2s low = polygon_span(pen, frame, corners, count, 0.05f * height);
    const vec2s high = polygon_span(pen, frame, corners, count, 0.95f * height);
    const float slant = fmaxf(fabsf(low.x - high.x), fabsf(low.y - high.y));
    const int strips =
        slant < LEAST_STEP ? 1 : int_clamp((int)(slant / STRIP_WIDTH), 3, MAX_STRIPS);
    const float thickness = depth * glms_vec3_norm(scaled(pen, facing));
    for (int i = 0; i < strips && height != 0.0f; i++) {
        const float y = height * ((float)i + 0.5f) / (float)strips;
        const vec2s span = polygon_span(pen, frame, corners, count, y);
        const vec3s size = V3(span.y - span.x, fabsf(height) / (float)strips, thickness);
        const Pose centre = pose_at(V3(0.5f * (span.x + span.y), y, -0.5f * thickness));
        mesh_collider(
            pen, shape_placed(shape_box(glms_vec3_scale(size, 0.5f)), pose_compose(frame, centre)));
    }
}

/* A stretched sphere is a capsule, and a flattened one a disc. */
void collider_sphere(MeshPen *pen, vec3s centre, float radius) {
    if (!is_solid(pen, 2.0f * radius)) {
        return;
    }
    const vec3s radii = glms_vec3_scale(glms_vec3_abs(pen->scale), radius);
    const float least = glms_vec3_min(radii), most = glms_vec3_max(radii);
    const float middle =
        glm_max(glm_min(radii.x, radii.y), glm_min(glm_max(radii.x, radii.y), radii.z));
    const bool stretched = most - middle > middle - least;
    const float odd = stretched ? most : least;
    const vec3s axis = radii.y == odd ? VEC3_UP : radii.x == odd ? VEC3_RIGHT : VEC3_AHEAD;
    const vec3s at = scaled(pen, centre);
    const float half = stretched ? most - middle : 0.85f * least;
    const vec3s from = vec3_along(at, axis, -half), to = vec3_along(at, axis, half);
    mesh_collider(pen, most <= ROUND_ENOUGH * least ? shape_at(shape_sphere(middle), at)
                       : stretched                  ? shape_capsule(from, to, middle)
                                                    : shape_cylinder(from, to, 0.85f * middle));
}

static void add_cylinder(MeshPen *pen, vec3s base, vec3s axis, vec2s heights, float radius) {
    const vec3s from = scaled(pen, vec3_along(base, axis, heights.x));
    const vec3s to = scaled(pen, vec3_along(base, axis, heights.y));
    const float r = scaled_radius(pen, axis, radius);
    const float length = glms_vec3_distance(from, to);
    if (length > SLENDER * r && r > 0.0f) {
        mesh_collider(pen, shape_capsule(glms_vec3_lerp(from, to, r / length),
                                         glms_vec3_lerp(to, from, r / length), r));
    } else if (length > 0.0f && r > 0.0f) {
        mesh_collider(pen, shape_cylinder(from, to, r));
    }
}

/* A stack of cylinders that follows the rising parts of the profile, so a bowl is filled in. */
void collider_lathe(MeshPen *pen, vec3s base, vec3s axis, const vec2s *profile, int count) {
    float widest = 0.0f, tallest = 0.0f;
    for (int i = 0; i < count; i++) {
        widest = fmaxf(widest, profile[i].x);
        tallest = fmaxf(tallest, profile[i].y - profile[0].y);
    }
    if (!is_solid(pen, fmaxf(2.0f * widest, tallest))) {
        return;
    }
    axis = vec3_direction(axis, VEC3_UP);
    const float step = fmaxf(STEP_SHARE * widest, LEAST_STEP);
    vec2s heights = V2(profile[0].y, profile[0].y), radii = V2(INFINITY, -INFINITY);
    for (int i = 1; i < count; i++) {
        const vec2s from = profile[i - 1], to = profile[i];
        const int pieces = to.y > heights.y ? 1 + (int)(fabsf(to.x - from.x) / step) : 0;
        for (int k = 0; k < pieces; k++) {
            const float radius = glm_lerp(from.x, to.x, ((float)k + 0.5f) / (float)pieces);
            if (fmaxf(radii.y, radius) - fminf(radii.x, radius) > step) {
                add_cylinder(pen, base, axis, heights, 0.5f * (radii.x + radii.y));
                heights.x = heights.y;
                radii = V2(radius, radius);
            }
            radii = V2(fminf(radii.x, radius), fmaxf(radii.y, radius));
            heights.y = fmaxf(heights.y, glm_lerp(from.y, to.y, (float)(k + 1) / (float)pieces));
        }
    }
    add_cylinder(pen, base, axis, heights, 0.5f * (radii.x + radii.y));
}

/* Capsules, each as long as keeps it close to the points that it skips. */
void collider_tube(MeshPen *pen, const vec3s *points, int count, float radius) {
    if (!is_solid(pen, polyline_length(points, count) + 2.0f * radius)) {
        return;
    }
    for (int from = 0, to = 1; to < count; to++) {
        bool straight = to + 1 < count;
        for (int i = from + 1; i <= to && straight; i++) {
            const vec3s nearest = segment_nearest(points[from], points[to + 1], points[i]);
            straight =
                glms_vec3_distance(nearest, points[i]) < fmaxf(STEP_SHARE * radius, LEAST_STEP);
        }
        if (!straight) {
            const vec3s along = glms_vec3_sub(points[to], points[from]);
            mesh_collider(pen, shape_capsule(scaled(pen, points[from]), scaled(pen, points[to]),
                                             scaled_radius(pen, along, radius)));
            from = to;
        }
    }
}
