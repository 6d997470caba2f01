/* The storm's light, air and rain. */
#include "scenes/lightning/lightning.h"

enum { RAINDROPS = 2000, SEED_RAIN = 5, SEED_SHEET = 9 };

#define RAIN_BOX 13.0f      /* the side of the cube of rain that is drawn about the head */
#define RAIN_BEHIND 1.0f    /* m; no eye sees a drop that is farther behind the head */
#define RAIN_EXPOSURE 0.03f /* s: a drop is drawn as the streak that an eye would see */
#define SHEET_SECONDS 2.3   /* between glows within the cloud */

static const vec3s RAIN_VELOCITY = {{2.2f, -8.5f, 0.6f}};
static const vec3s FLASH_COLOR = {{0.64f, 0.6f, 1.0f}};

Environment lightning_dusk(double seconds) {
    return (Environment){
        /* The sun is behind the ridges: this stands for the sky that it lights. */
        .key = {.direction = glms_vec3_normalize(vec3_along(SUNSET_DIRECTION, VEC3_UP, 0.5f)),
                .color = V3(0.3f, 0.125f, 0.045f),
                .focus = V3(0.0f, 0.0f, -2.0f),
                .radius = 13.0f},
        .zenith = V3(0.15f, 0.2f, 0.33f),
        .horizon = V3(0.085f, 0.095f, 0.15f),
        .ground = V3(0.015f, 0.02f, 0.018f),
        .fog_color = V3(0.036f, 0.048f, 0.092f),
        .fog_density = 0.00021f,
        .sky = SKY_CLOUDS,
        .clouds = {.cover = 1.0f,
                   .height = CLOUD_BASE,
                   .drift = V2((float)(9.0 * seconds), (float)(2.5 * seconds)),
                   .lit = V3(0.065f, 0.088f, 0.16f),
                   .shaded = V3(0.005f, 0.007f, 0.016f),
                   .flash_radius = 640.0f},
    };
}

/* The cloud has one light within it, so several are merged, and the strongest places it. */
static void light_cloud(Clouds *clouds, vec3s position, float strength) {
    const float weight = glm_pow2(strength * FLASH_COLOR.z);
    if (weight > 1e-12f) {
        clouds->flash_position = glms_vec3_lerp(
            clouds->flash_position, position, weight / (weight + glm_pow2(clouds->flash_color.z)));
        clouds->flash_color = vec3_along(clouds->flash_color, FLASH_COLOR, strength);
    }
}

/* Flashes that stay within the cloud: a slow, faint swell, now here and now there. */
static void sheet_lightning(Clouds *clouds, double seconds) {
    const double turn = seconds / SHEET_SECONDS + 0.15;
    const int index = (int)fmod(turn, 1e6);
    const float phase = (float)(turn - floor(turn));
    const float swell = glm_smoothstep(0.0f, 0.12f, phase) * glm_pow2(glm_pow2(1.0f - phase));
    const vec3s position = V3(4400.0f * (noise_hash(SEED_SHEET, 3 * index) - 0.5f), CLOUD_BASE,
                              -1800.0f - 1500.0f * noise_hash(SEED_SHEET, 3 * index + 1));
    light_cloud(clouds, position, swell * (0.1f + 0.25f * noise_hash(SEED_SHEET, 3 * index + 2)));
}

static void light_air(const Flash *flash, float strength, DrawList *list) {
    Environment *air = &list->environment;
    light_cloud(&air->clouds, vec3_along(flash->bolt.points[0], VEC3_UP, -60.0f), strength);
    air->zenith = vec3_along(air->zenith, FLASH_COLOR, 0.15f * strength);
    air->horizon = vec3_along(air->horizon, FLASH_COLOR, 0.05f * strength);
    air->fog_color = vec3_along(air->fog_color, FLASH_COLOR, 0.014f * strength);
}

/* The whole channel lights the valley, and its foot what is close by. Each is held to what the
 * eye could take. */
static void light_land(const Flash *flash, float strength, DrawList *list) {
    const vec3s low = vec3_along(flash->foot, VEC3_UP, 250.0f);
    draw_light(list,
               &(Light){.from = low,
                        .span = glms_vec3_sub(flash->bolt.points[0], low),
                        .color = glms_vec3_scale(
                            FLASH_COLOR, strength * glm_pow2(350.0f + 0.4f * flash->distance)),
                        .radius = 30.0f});
    if (flash->foot.y <= LAKE_LEVEL) {
        return; /* water would show this light only as a bar of glare */
    }
    const float reach = 5.0f + 0.1f * flash->distance;
    draw_light(list,
               &(Light){.from = vec3_along(flash->foot, VEC3_UP, 0.2f * reach),
                        .color = glms_vec3_scale(FLASH_COLOR, 0.6f * strength * reach * reach),
                        .radius = 0.1f * reach});
}

/* Each drop falls through a lattice of boxes that is fixed in the world; the copy nearest to the
 * head is drawn, so the rain stays put as the head moves. */
static void draw_rain(double seconds, float light, DrawList *list) {
    const vec3s head = list->head.position, ahead = pose_ahead(list->head);
    const vec3s color = vec3_along(V3(0.04f, 0.047f, 0.07f), FLASH_COLOR, 0.12f * light);
    puddles_draw(seconds, color, list);
    vec3s shift; /* of the lattice from the head, in boxes, from 0 to 1 */
    for (int axis = 0; axis < 3; axis++) {
        const double boxes =
            (seconds * (double)RAIN_VELOCITY.raw[axis] - (double)head.raw[axis]) / (double)RAIN_BOX;
        shift.raw[axis] = (float)(boxes - floor(boxes));
    }
    for (int i = 0; i < RAINDROPS; i++) {
        const vec3s place = vec3_along(shift, noise_hash_vector(SEED_RAIN, i), 0.5f);
        const vec3s wraps = V3((float)(int)(place.x + 0.5f), (float)(int)(place.y + 0.5f),
                               (float)(int)(place.z + 0.5f));
        const vec3s offset = glms_vec3_scale(glms_vec3_sub(place, wraps), RAIN_BOX);
        if (glms_vec3_norm2(offset) > glm_pow2(0.5f * RAIN_BOX) ||
            glms_vec3_dot(offset, ahead) < -RAIN_BEHIND) {
            continue;
        }
        /* None so near the eyes that they could not fuse it, and none cut off by the box. */
        const float range = glms_vec3_norm(offset);
        const float fade = glm_smoothstep(0.6f, 1.4f, range) *
                           (1.0f - glm_smoothstep(0.38f * RAIN_BOX, 0.5f * RAIN_BOX, range));
        if (fade > 0.0f) {
            const vec3s drop = glms_vec3_add(head, offset);
            const Ribbon streak = {.color = glms_vec3_scale(color, fade),
                                   .radius = 0.0012f,
                                   .strengths = (const float[]){1.0f, 0.1f}};
            draw_line(list, &streak, drop, vec3_along(drop, RAIN_VELOCITY, -RAIN_EXPOSURE));
        }
    }
}

void lightning_draw(const void *state, const Moment *moment, DrawList *list) {
    const Lightning *lightning = state;
    const double seconds = stage_clock(lightning->stage, moment);
    list->environment = lightning_dusk(seconds);
    sheet_lightning(&list->environment.clouds, seconds);
    scenery_draw(lightning, seconds, list);
    hut_draw(lightning->damage.conductor_heat, seconds, list);
    damage_draw(lightning, seconds, list);
    plants_draw(lightning, moment, list);
    rod_draw(lightning, moment, list);
    wall_draw(lightning, moment, list);
    sparks_draw(&lightning->sparks, moment->blend, list);

    float light = 0.0f;
    for (int i = 0; i < KEPT_FLASHES; i++) {
        const Flash *flash = &lightning->flashes[i];
        const Glare glare = channel_glare(flash, moment->blend);
        light_air(flash, glare.sky, list);
        /* Two flashes have as many lights as the lowest quality draws; more would take turns. */
        const bool recent = flash == lightning_flash(lightning, lightning->landed) ||
                            flash == lightning_flash(lightning, lightning->landed - 1);
        if (recent && glare.sky > 1e-3f) {
            light_land(flash, glare.sky, list);
        }
        channel_draw(flash, &glare, list);
        light += glare.sky;
    }
    draw_rain(seconds, light, list);
}
