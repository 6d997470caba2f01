/* Works out what every shader knows about the frame. */
#include "math/ray.h"
#include "render/encoder.h"

/* How far toward and away from a sun things still cast shadows, in radii of its focus. */
static const float SUN_DEPTH = 4.0f;
/* Radians. Level and upright edges then cross the map's texels in short steps, which blur away. */
static const float SHADOW_ROLL = 0.55f;
static const float LOW_SHADOW_HEIGHTS = 2.0f; /* the map's most, at low quality, in pictures */
/* Where a lamp's shadows begin and end, as shares of its distance. */
static const float LAMP_NEAR = 0.12f;
static const float LAMP_FAR = 6.0f;
/* Squares of shares of the radius, between which a lamp's light fades out, or a sun's shadows. */
static const vec2s LAMP_EDGE = {{0.14f, 0.96f}}, SUN_EDGE = {{0.81f, 0.98f}};
/* A light that is ahead of the next by this share of its strength has its whole highlight. */
static const float CLEAR_LEAD = 0.5f;

bool key_light_is_on(const KeyLight *key) {
    return glms_vec3_max(key->color) > 0.0f && key->radius > 0.0f;
}

int key_light_shadow_size(const KeyLight *key, const FrameEncoder *encoder) {
    /* A lamp is broad, and so is a sun behind cloud, so their shadows should be soft. */
    const bool broad =
        key->distance > 0.0f || glms_vec3_eq(encoder->list->environment.sun_disc, 0.0f);
    const int most = tiers[encoder->quality].shadow_size;
    const int size = broad ? int_max(most / 3, 512) : most;
    const float enough = encoder->quality == QUALITY_LOW
                             ? fmaxf(LOW_SHADOW_HEIGHTS * encoder->pixels.y, 256.0f)
                             : INFINITY;
    return (int)fminf((float)size * encoder->share.x, enough);
}

static void fill_key_light(FrameUniforms *uniforms, const KeyLight *key,
                           const FrameEncoder *encoder) {
    const vec3s direction = vec3_direction(key->direction, VEC3_UP);
    const float size = (float)key_light_shadow_size(key, encoder);
    const float radius = fmaxf(key->radius, 0.01f);
    const float texel = 2.0f * radius / size;
    Pose pose = {vec3_along(key->focus, direction, key->distance),
                 glms_quat_mul(quat_facing(glms_vec3_negate(direction)),
                               glms_quatv(SHADOW_ROLL, VEC3_AHEAD))};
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
    uniforms->key_direction = direction;
    uniforms->key_color = key->color;
    const bool lamp = key->distance > 0.0f;
    uniforms->key_place = lamp ? glms_vec4(pose.position, 1.0f) : glms_vec4(direction, 0.0f);
    uniforms->key_distance2 = lamp ? key->distance * key->distance : 1.0f;
    const vec2s edge = lamp ? LAMP_EDGE : SUN_EDGE;
    uniforms->key_edge = glms_vec2_divs(V2(1.0f, -edge.x), edge.y - edge.x);
    uniforms->shadow_texel = texel;
    uniforms->shadow_share = size / SHADOW_MAP_SIZE;
}

/* The edge of a shade is a straight ramp. */
static vec4s shade_of(const Light *light) {
    const vec3s facing = vec3_direction(light->facing, VEC3_ZERO);
    return glms_vec4(glms_vec3_scale(facing, 1.6f), glms_vec3_eq(facing, 0.0f) ? 1.0f : -0.26f);
}

static LightUniforms light_uniforms(const Light *light, float share) {
    return (LightUniforms){.from = light->from,
                           .radius = light->radius,
                           .span = light->span,
                           .span_length = glms_vec3_norm(light->span),
                           .color = glms_vec3_scale(light->color, share),
                           .shade = shade_of(light)};
}

/* A line becomes a broad point at its middle. */
static FillUniforms fill_uniforms(const Light *light, float share) {
    return (FillUniforms){.position = vec3_along(light->from, light->span, 0.5f),
                          .radius2 = glm_pow2(light->radius) + glms_vec3_norm2(light->span) / 12.0f,
                          .color = glms_vec3_scale(light->color, share),
                          .shade = shade_of(light)};
}

/* Keeps the lights that look strongest from the head, as many as the tier allows. Above low quality
 * only the first few leave highlights. One of those turns into a fill by degrees as the next in
 * line catches up with it, so nothing jumps when they change places. */
static void choose_lights(FrameUniforms *uniforms, const DrawList *list, Quality quality) {
    float strengths[MAX_LIGHT_CANDIDATES];
    int order[MAX_LIGHT_CANDIDATES];
    for (int i = 0; i < list->light_count; i++) {
        const Light *light = &list->lights[i];
        const vec3s nearest = segment_nearest(light->from, glms_vec3_add(light->from, light->span),
                                              list->head.position);
        strengths[i] = glms_vec3_max(light->color) /
                       (1.0f + glms_vec3_distance2(nearest, list->head.position));
        int place = i;
        for (; place > 0 && strengths[order[place - 1]] < strengths[i]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
    const int count = int_min(list->light_count, tiers[quality].lights);
    const int gleaming = quality == QUALITY_LOW ? count : GLEAMING_LIGHTS;
    const float rival = count > gleaming ? strengths[order[gleaming]] : 0.0f;
    for (int rank = 0; rank < count; rank++) {
        const Light *light = &list->lights[order[rank]];
        const float lead = 1.0f - rival / (strengths[order[rank]] + FLT_MIN);
        const float share = rank < gleaming ? glm_clamp_zo(lead / CLEAR_LEAD) : 0.0f;
        if (share > 0.0f) {
            uniforms->lights[uniforms->light_count++] = light_uniforms(light, share);
        }
        if (share < 1.0f) {
            uniforms->fills[uniforms->fill_count++] = fill_uniforms(light, 1.0f - share);
        }
    }
}

static void fill_fixed_light(FrameUniforms *uniforms, const DrawList *list) {
    const Environment *around = &list->environment;
    uniforms->ambient = environment_light(around, 0.0f);
    uniforms->ambient_up = glms_vec3_sub(environment_light(around, 1.0f), uniforms->ambient);
    uniforms->ambient_down = glms_vec3_sub(environment_light(around, -1.0f), uniforms->ambient);
    if (list->baked != NULL) {
        uniforms->baked = list->baked->places;
        const vec3s texels = V3(PROBES_ACROSS, CUBE_FACES * PROBES_HIGH, PROBES_ACROSS);
        uniforms->probe_scale =
            glms_vec3_div(glms_vec3_fill(uniforms->baked.probes_per_metre), texels);
        uniforms->probe_offset =
            glms_vec3_negate(glms_vec3_mul(uniforms->baked.probe_corner, uniforms->probe_scale));
    }
}

FrameUniforms uniforms_of(const FrameEncoder *encoder) {
    const Environment *around = &encoder->list->environment;
    FrameUniforms uniforms = {.pixels = encoder->pixels,
                              .image_share = encoder->share,
                              .zenith = around->zenith,
                              .horizon = around->horizon,
                              .ground = around->ground,
                              .windows = around->windows,
                              .sun_disc = around->sun_disc,
                              .fog_color = around->fog_color,
                              .fog_density = around->fog_density,
                              .clouds = around->clouds,
                              .space = around->space,
                              .brightness = 1.0f - glm_clamp_zo(encoder->list->fade)};
    uniforms.space.galaxy_pole = vec3_direction(around->space.galaxy_pole, VEC3_UP);
    uniforms.space.planet_direction = vec3_direction(around->space.planet_direction, VEC3_AHEAD);
    for (int i = 0; i < encoder->view_count; i++) {
        const mat4s projection = view_projection(encoder->views[i].fov);
        const mat4s view = pose_matrix(pose_inverse(encoder->views[i].pose));
        uniforms.eyes[i] = (EyeUniforms){.view = view,
                                         .view_projection = glms_mat4_mul(projection, view),
                                         .position = encoder->views[i].pose.position,
                                         .lens_scale = V2(projection.m00, projection.m11),
                                         .lens_offset = V2(-projection.m20, -projection.m21)};
    }
    fill_fixed_light(&uniforms, encoder->list);
    fill_key_light(&uniforms, &around->key, encoder);
    choose_lights(&uniforms, encoder->list, encoder->quality);
    return uniforms;
}
