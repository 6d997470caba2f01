/* What a pointing hand stands for: a tall thing, or a place on the land. */
#include "scenes/lightning/lightning.h"

#define NEAREST_AIM 4.0f /* m from the head */
#define FARTHEST_AIM 3200.0f
#define AIM_SLACK 0.025f     /* radians within which a spire counts as pointed at */
#define IN_HAND 0.2f         /* m along the ray: what is nearer is held, and not pointed at */
#define LEAST_HEIGHT 1.0f    /* of a tall thing, m */
#define PINE_ODDS 0.4f       /* added to a pine's miss, so that it hides nothing with a name */
#define EXACT_WITHIN 150.0f  /* m; farther off, a leader finds its own place on the ground */
#define ROLLING_SPHERE 10.0f /* its radius, m */

/* How nearly the ray points at a spire: 0 along its axis, and 1 at the limit of counting. */
static float miss(const Lightning *lightning, int index, Ray ray, float to_land) {
    const Spire *spire = &lightning->spires[index];
    const Outline *outline = &lightning->outlines[index];
    /* Seen along the ray, the ray is a point and the spire is still a segment. */
    vec3s ends[] = {glms_vec3_sub(outline->foot, ray.origin),
                    glms_vec3_sub(spire->tip, ray.origin)};
    float depths[COUNT(ends)];
    for (int i = 0; i < COUNT(ends); i++) {
        depths[i] = glms_vec3_dot(ends[i], ray.direction);
        ends[i] = vec3_along(ends[i], ray.direction, -depths[i]);
    }
    const vec3s nearest = segment_nearest(ends[0], ends[1], VEC3_ZERO);
    const float up =
        glms_vec3_distance(ends[0], nearest) / fmaxf(glms_vec3_distance(ends[0], ends[1]), 1e-6f);
    const float depth = glm_lerp(depths[0], depths[1], up);
    const bool pine = index > SPIRE_TREE;
    if (depth < IN_HAND || spire->height < LEAST_HEIGHT || (pine && to_land < depth)) {
        return INFINITY;
    }
    const float girth = glm_lerp(outline->foot_radius, outline->tip_radius, up);
    const float share = glms_vec3_norm(nearest) / (girth + (pine ? 0.0f : AIM_SLACK * depth));
    return pine ? glm_lerp(PINE_ODDS, 1.0f, share) : share;
}

/* The rolling sphere: a ball that rests on the ground at a place and touches a tip gives that tip
 * the strike. This is the one that is deepest within it, or -1. */
static int guard_of(const Lightning *lightning, vec3s place) {
    const vec3s centre = vec3_along(place, VEC3_UP, ROLLING_SPHERE);
    int guard = -1;
    float least = ROLLING_SPHERE;
    for (int i = 0; i < SPIRE_COUNT; i++) {
        const vec3s near =
            segment_nearest(lightning->outlines[i].foot, lightning->spires[i].tip, centre);
        if (lightning->spires[i].height >= LEAST_HEIGHT &&
            glms_vec3_distance(near, centre) < least) {
            least = glms_vec3_distance(near, centre);
            guard = i;
        }
    }
    return guard;
}

Call aim_call(const Lightning *lightning, Ray ray, vec3s head) {
    float distance = land_hit(ray, FARTHEST_AIM);
    Call call = {.spire = -1, .bound = true, .aimed = true};
    float least = 1.0f;
    for (int i = 0; i < SPIRE_COUNT; i++) {
        const float off = miss(lightning, i, ray, distance);
        if (off < least) {
            least = off;
            call.spire = i;
        }
    }
    if (call.spire < 0) {
        if (isinf(distance)) {
            /* Far enough to be seen whole, and near enough to cross the ray below the cloud. */
            const float to_cloud = ray_hit_plane(ray, V3(0.0f, 0.8f * CLOUD_BASE, 0.0f), VEC3_UP);
            distance = fminf(to_cloud, isinf(land_hit(ray, LAND_RADIUS)) ? SKY_AIM : FARTHEST_AIM);
        }
        const vec3s out = vec3_level(glms_vec3_sub(ray_point(ray, distance), head));
        const float range = fmaxf(glms_vec3_norm(out), NEAREST_AIM);
        call.place = land_under(vec3_along(head, vec3_direction(out, VEC3_AHEAD), range));
        call.bound = range < EXACT_WITHIN;
        call.spire = call.bound ? guard_of(lightning, call.place) : -1;
        call.diverted = call.spire >= 0;
    }
    if (call.spire >= 0) {
        call.place = lightning->spires[call.spire].tip;
    }
    return call;
}
