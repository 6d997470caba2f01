#include "render/uniforms.h"

#include "math/ray.h"

/* How far toward and away from a sun things still cast shadows, in radii of its focus. */
static const float SUN_DEPTH = 4.0f;
/* Where a lamp's shadows begin and end, as shares of its distance. */
static const float LAMP_NEAR = 0.12f;
static const float LAMP_FAR = 6.0f;

bool key_light_is_on(const KeyLight *key) {
    return glms_vec3_max(key->color) > 0.0f && key->radius > 0.0f;
}

int key_light_shadow_size(const KeyLight *key, const Shot *shot) {
    /* A lamp lights a few metres and is broad, so its shadows should be soft. */
    const int most = shot->tier->shadow_size;
    const int size = key->distance > 0.0f ? int_max(most / 3, 512) : most;
    return (int)((float)size * shot->share.x);
}

static void fill_key_light(Uniforms *uniforms, const KeyLight *key, const Shot *shot) {
    const vec3s direction = vec3_direction(key->direction, VEC3_UP);
    const float size = (float)key_light_shadow_size(key, shot);
    const float radius = fmaxf(key->radius, 0.01f);
    const float texel = 2.0f * radius / size;
    Pose pose = {vec3_along(key->focus, direction, key->distance),
                 quat_facing(glms_vec3_negate(direction))};
    mat4s projection;
    if (key->distance > 0.0f) {
        projection = glms_perspective(2.0f * atanf(radius / key->distance), 1.0f,
                                      LAMP_NEAR * key->distance, LAMP_FAR * key->distance);
    } else {
        /* Moving by whole texels keeps shadows' edges from crawling as the focus moves. */
        const Pose turned = {VEC3_ZERO, pose.orientation};
        const vec3s at = pose_local_point(turned, pose.position);
        pose.position = pose_point(
            turned, V3(roundf(at.x / texel) * texel, roundf(at.y / texel) * texel, at.z));
        projection =
            glms_ortho(-radius, radius, -radius, radius, -SUN_DEPTH * radius, SUN_DEPTH * radius);
    }
    uniforms->to_shadow = glms_mat4_mul(projection, pose_matrix(pose_inverse(pose)));
    uniforms->key_direction = glms_vec4(direction, texel);
    uniforms->key_color = glms_vec4(key->color, size / SHADOW_MAP_SIZE);
    uniforms->key_position = glms_vec4(pose.position, key->distance * key->distance);
}

/* Keeps the lights that look strongest from the head, as many as the tier allows. */
static void fill_lights(Uniforms *uniforms, const DrawList *list, const Tier *tier) {
    float strengths[MAX_LIGHT_CANDIDATES];
    for (int i = 0; i < list->light_count; i++) {
        const Light *light = &list->lights[i];
        const vec3s nearest = segment_nearest(light->from, glms_vec3_add(light->from, light->span),
                                              list->head.position);
        strengths[i] = glms_vec3_max(light->color) /
                       (1.0f + glms_vec3_distance2(nearest, list->head.position));
    }
    uniforms->light_count = int_min(list->light_count, tier->lights);
    for (int slot = uniforms->light_count; slot < MAX_LIGHTS; slot++) {
        uniforms->lights[slot].from.w = 1.0f; /* a radius, so that no shader divides by zero */
    }
    for (int slot = 0; slot < uniforms->light_count; slot++) {
        int best = 0;
        for (int i = 1; i < list->light_count; i++) {
            best = strengths[i] > strengths[best] ? i : best;
        }
        strengths[best] = -1.0f;
        const Light *light = &list->lights[best];
        const bool all_round = glms_vec3_eq(light->facing, 0.0f);
        uniforms->lights[slot].from = glms_vec4(light->from, light->radius);
        uniforms->lights[slot].span = glms_vec4(light->span, glms_vec3_norm(light->span));
        uniforms->lights[slot].color = glms_vec4(light->color, 0.0f);
        uniforms->lights[slot].facing =
            glms_vec4(vec3_direction(light->facing, VEC3_ZERO), all_round ? 1.0f : 0.0f);
    }
}

void uniforms_fill(Uniforms *uniforms, const DrawList *list, const Shot *shot) {
    const Environment *around = &list->environment;
    const Clouds *clouds = &around->clouds;
    const Space *space = &around->space;
    *uniforms = (Uniforms){
        .screen = V4(shot->pixels.x, shot->pixels.y, shot->share.x, shot->share.y),
        .zenith = glms_vec4(around->zenith, 0.0f),
        .horizon = glms_vec4(around->horizon, 0.0f),
        .ground = glms_vec4(around->ground, 0.0f),
        .windows = glms_vec4(around->windows, 0.0f),
        .fog = glms_vec4(around->fog_color, around->fog_density),
        .sun_disc = glms_vec4(around->sun_disc, 0.0f),
        .cloud = V4(clouds->cover, clouds->height, clouds->drift.x, clouds->drift.y),
        .cloud_lit = glms_vec4(clouds->lit, 0.0f),
        .cloud_shaded = glms_vec4(clouds->shaded, 0.0f),
        .flash = glms_vec4(clouds->flash_position, clouds->flash_radius),
        .flash_color = glms_vec4(clouds->flash_color, 0.0f),
        .galaxy_pole = glms_vec4(vec3_direction(space->galaxy_pole, VEC3_UP), 0.0f),
        .planet =
            glms_vec4(vec3_direction(space->planet_direction, VEC3_AHEAD), space->planet_angle),
        .brightness = 1.0f - glm_clamp_zo(list->fade),
    };
    for (int i = 0; i < shot->view_count; i++) {
        const View *view = &shot->views[i];
        const mat4s projection = view_projection(view->fov);
        uniforms->eyes[i].view = pose_matrix(pose_inverse(view->pose));
        uniforms->eyes[i].view_projection = glms_mat4_mul(projection, uniforms->eyes[i].view);
        uniforms->eyes[i].position = glms_vec4(view->pose.position, 1.0f);
        uniforms->eyes[i].lens =
            V4(projection.m00, projection.m11, -projection.m20, -projection.m21);
    }
    fill_key_light(uniforms, &around->key, shot);
    fill_lights(uniforms, list, shot->tier);
}
