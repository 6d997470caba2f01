#include "render/culling.h"

#include <string.h>

enum { UNTESTED_RUN = 32 };

/* As in shaders/ribbon.vert: the most radii that a glow reaches, and the least pixels in a radius.
 */
static const float GLOW_RADII = 3.2f;
static const float THINNEST = 0.7f;

static Frustum frustum_of(const View *view) {
    const FieldOfView fov = view->fov;
    const vec3s normals[] = {
        V3(cosf(fov.left), 0.0f, sinf(fov.left)), V3(-cosf(fov.right), 0.0f, -sinf(fov.right)),
        V3(0.0f, cosf(fov.down), sinf(fov.down)), V3(0.0f, -cosf(fov.up), -sinf(fov.up))};
    Frustum frustum = {.apex = view->pose.position};
    for (int i = 0; i < COUNT(normals); i++) {
        const vec3s normal = glms_quat_rotatev(view->pose.orientation, normals[i]);
        frustum.x.raw[i] = normal.x;
        frustum.y.raw[i] = normal.y;
        frustum.z.raw[i] = normal.z;
    }
    return frustum;
}

Sight sight_of(const View *views, int count, vec2s pixels) {
    const FieldOfView fov = views[0].fov;
    Sight sight = {.count = count, .focal_length = pixels.x / (tanf(fov.right) - tanf(fov.left))};
    for (int i = 0; i < count; i++) {
        sight.frusta[i] = frustum_of(&views[i]);
    }
    return sight;
}

/* How far a vector leads inward from each plane. */
static vec4s inward(const Frustum *frustum, vec3s vector) {
    vec4s sum = glms_vec4_scale(frustum->x, vector.x);
    sum = glms_vec4_muladds(frustum->y, vector.y, sum);
    return glms_vec4_muladds(frustum->z, vector.z, sum);
}

static vec4s depths_of(const Frustum *frustum, vec3s point) {
    return inward(frustum, glms_vec3_sub(point, frustum->apex));
}

bool sight_has_sphere(const Sight *sight, vec3s centre, float radius) {
    for (int i = 0; i < sight->count; i++) {
        if (glms_vec4_min(depths_of(&sight->frusta[i], centre)) > -radius) {
            return true;
        }
    }
    return false;
}

/* A shadow stays out of a view if it starts outside one of its planes and leads away from it. */
bool sight_has_shadow(const Sight *sight, vec3s centre, float radius, vec3s toward_sun) {
    for (int i = 0; i < sight->count; i++) {
        const Frustum *frustum = &sight->frusta[i];
        const vec4s starts = glms_vec4_adds(depths_of(frustum, centre), radius);
        const vec4s leads = inward(frustum, glms_vec3_negate(toward_sun));
        if (glms_vec4_min(glms_vec4_maxv(starts, leads)) > 0.0f) {
            return true;
        }
    }
    return false;
}

bool sight_has_stroke(const Sight *sight, const Stroke *stroke) {
    const vec3s from = glms_vec3(stroke->from);
    const vec3s to = glms_vec3(stroke->to);
    for (int i = 0; i < sight->count; i++) {
        const Frustum *frustum = &sight->frusta[i];
        const float depth =
            glms_vec4_min(glms_vec4_maxv(depths_of(frustum, from), depths_of(frustum, to)));
        if (depth > 0.0f) {
            return true;
        }
        const float range = sqrtf(glm_max(glms_vec3_distance2(from, frustum->apex),
                                          glms_vec3_distance2(to, frustum->apex)));
        const float least_angle = glm_max(stroke->style.x, THINNEST / sight->focal_length);
        const float radius = glm_max(glm_max(stroke->from.w, stroke->to.w), least_angle * range);
        if (depth > -GLOW_RADII * radius) {
            return true;
        }
    }
    return false;
}

int sight_copy_strokes(const Sight *sight, const Stroke *strokes, int count, Stroke *out) {
    int kept = 0;
    int next = 0;
    while (next < count) {
        if (!sight_has_stroke(sight, &strokes[next])) {
            next++;
            continue;
        }
        /* What follows a part of a ribbon is most likely beside it, and not worth testing. */
        const bool whole_ribbon = strokes[next].style.y > 0.0f;
        const int run = whole_ribbon ? 1 : int_min(UNTESTED_RUN, count - next);
        memcpy(&out[kept], &strokes[next], (size_t)run * sizeof *out);
        kept += run;
        next += run;
    }
    return kept;
}
