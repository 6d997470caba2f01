#include "discharge/arc_path.h"

#include <string.h>

#include "math/noise.h"
#include "math/pose.h"

enum { DEFAULT_STEPS = 8, BROADEST_KINKS = 9 /* along a plasma arc */ };

/* Above the promised 2%, for a margin against rounding. */
static const float LEAST_STRETCH = 1.025f;
/* Two neighbouring pieces turn by less than twice this, so by less than 15 degrees. */
static const float PIECE_TURN = 0.128f;
static const float CRINKLE_FALL = 0.6f; /* the size of kinks that are twice as close */
static const float HANDLE_SHARE = 0.33f;
static const float HANDLE_SWING = 0.12f;

/* Adds steps from the path's end, and then `goal`, until it has `most` points at the most. */
static void walk_to(ArcPath *path, vec3s goal, int most, float stride, vec2s angles,
                    Random *random) {
    vec3s here = path->points[path->count - 1];
    /* Stop a stride and a half short, so that the last segment is never a stub. */
    while (path->count < most - 1 && glms_vec3_distance(here, goal) > 1.6f * stride) {
        const float length = stride * random_range(random, 0.7f, 1.15f);
        const vec3s straight = glms_vec3_scale_as(glms_vec3_sub(goal, here), length);
        here = glms_vec3_add(here, perturb(straight, angles.x, angles.y, random));
        path->points[path->count++] = here;
    }
    path->points[path->count++] = goal;
}

static void walk(ArcPath *path, const ArcPathDef *def, float min_angle, Random *random) {
    const int steps = def->steps > 0 ? def->steps : DEFAULT_STEPS;
    const vec3s via = def->via != NULL ? *def->via : def->source;
    const float stride =
        (glms_vec3_distance(def->source, via) + glms_vec3_distance(via, def->target)) /
        (float)steps;
    const vec2s angles = V2(min_angle, fmaxf(min_angle, def->max_angle));
    path->count = 0;
    path->points[path->count++] = def->source;
    if (def->via != NULL) {
        walk_to(path, via, MAX_TURNING_POINTS - 1, stride, angles, random);
    }
    walk_to(path, def->target, MAX_TURNING_POINTS, stride, angles, random);
}

void arc_path_grow(ArcPath *path, const ArcPathDef *def, Random *random) {
    const float direct = glms_vec3_distance(def->source, def->target);
    /* A walk that came out nearly straight is taken again with a wider least angle. By the last
     * try, the first step alone is enough of a detour. */
    for (int tries = 0; tries < 12; tries++) {
        walk(path, def, fminf(def->min_angle + 0.1f * (float)tries, 1.2f), random);
        if (polyline_length(path->points, path->count) >= LEAST_STRETCH * direct) {
            return;
        }
    }
}

void arc_path_move_ends(ArcPath *path, vec3s source, vec3s target) {
    const vec3s old_source = path->points[0];
    const vec3s old_span = glms_vec3_sub(path->points[path->count - 1], old_source);
    const vec3s span = glms_vec3_sub(target, source);
    const float stretch = glms_vec3_norm(span) / fmaxf(glms_vec3_norm(old_span), 1e-6f);
    const Pose carried = {source, quat_between(old_span, span)};
    for (int i = 1; i < path->count - 1; i++) {
        const vec3s offset = glms_vec3_sub(path->points[i], old_source);
        path->points[i] = pose_point(carried, glms_vec3_scale(offset, stretch));
    }
    path->points[0] = source;
    path->points[path->count - 1] = target;
}

void arc_path_bow(ArcPath *path, float rise) {
    for (int i = 1; i < path->count - 1; i++) {
        path->points[i].y += rise * sinf(GLM_PIf * (float)i / (float)(path->count - 1));
    }
}

Bezier arc_path_curve(const ArcPath *path, int index, uint32_t seed, float phase) {
    const uint32_t own = seed + 2U * (uint32_t)index;
    return bezier_through(path->points, path->count, index,
                          HANDLE_SHARE + HANDLE_SWING * noise1(own, phase),
                          HANDLE_SHARE + HANDLE_SWING * noise1(own + 1U, phase));
}

void arc_line_jagged(ArcLine *line, const ArcPath *path) {
    memcpy(line->points, path->points, (size_t)path->count * sizeof(vec3s));
    line->count = path->count;
}

void arc_line_smooth(ArcLine *line, const ArcPath *path, uint32_t seed, float phase) {
    line->points[0] = path->points[0];
    line->count = 1;
    for (int i = 0; i + 1 < path->count; i++) {
        const Bezier curve = arc_path_curve(path, i, seed, phase);
        /* Keep a point for each curve still to come, so that the line always reaches its end. */
        const int room = MAX_ARC_POINTS - line->count - (path->count - 2 - i);
        line->count += bezier_flatten(&curve, PIECE_TURN, &line->points[line->count], room);
    }
}

/* Moves a line by an offset that runs straight between `kinks` random ones. */
static void add_kinks(ArcLine *line, uint32_t seed, int kinks, float phase, float size) {
    const float stride = (float)kinks / (float)(line->count - 1);
    vec3s after = glms_vec3_scale(noise1_vector(seed, 0, phase), size);
    for (int kink = 0, i = 0; kink < kinks; kink++) {
        const vec3s before = after;
        after =
            glms_vec3_scale(noise1_vector(seed, kink + 1, phase), kink + 1 < kinks ? size : 0.0f);
        const vec3s slope = glms_vec3_sub(after, before);
        for (; i * kinks < (kink + 1) * (line->count - 1); i++) {
            line->points[i] = glms_vec3_add(
                line->points[i], vec3_along(before, slope, stride * (float)i - (float)kink));
        }
    }
}

void arc_line_plasma(ArcLine *line, const ArcPath *path, const Plasma *plasma, int count) {
    const int curves = path->count - 1;
    const float length = glms_vec3_distance(path->points[0], path->points[curves]);
    line->count = int_clamp(count, 2, MAX_ARC_POINTS);
    float sways[MAX_ARC_POINTS];
    Bezier curve = {0};
    int current = -1;
    for (int i = 0; i < line->count; i++) {
        const float t = (float)i / (float)(line->count - 1);
        const int index = int_min((int)(t * (float)curves), curves - 1);
        if (index != current) {
            curve = arc_path_curve(path, index, plasma->seed, plasma->drift);
            current = index;
        }
        line->points[i] = bezier_point(&curve, t * (float)curves - (float)index);
        sways[i] = length * plasma->writhe * 4.0f * t * (1.0f - t);
    }
    noise2_vector_add(line->points, line->count, plasma->seed, 3.0f / (float)(line->count - 1),
                      plasma->drift, sways);
    /* Finer kinks are smaller and change faster, down to the spacing of the points. */
    float size = length * plasma->crinkle;
    for (int fineness = 1; BROADEST_KINKS * fineness < line->count; fineness *= 2) {
        add_kinks(line, plasma->seed + (uint32_t)fineness, BROADEST_KINKS * fineness,
                  plasma->flicker * sqrtf((float)fineness), size);
        size *= CRINKLE_FALL;
    }
    line->points[0] = path->points[0];
    line->points[line->count - 1] = path->points[curves];
}
