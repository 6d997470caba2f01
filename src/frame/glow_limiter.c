#include "frame/glow_limiter.h"

#include <string.h>

#include "frame/ray_sphere.h"
#include "frame/view.h"

/* Levels are in relative luminance, and angles in radians. */
#define CHANGE 0.07f    /* the rule's 0.10, less a margin for what the rays do not see */
#define RED_WEIGHT 1.6f /* the rule counts a change of 20/320 in red as it does one of 0.10 */
#define BURNT_OUT 3.0f  /* a display shows no change above this */
#define FAINTEST_MESH 0.05f
#define FAINTEST_THREAD 0.03f
#define THINNEST 0.0037f /* a ribbon's least radius in a picture 216 pixels high */
#define BLOOM_ABOVE 0.8f /* these three roughly follow the bloom's shaders */
#define BLOOM_SHARE 0.3f
#define BLOOM_RADIUS 0.035f
#define NARROW 0.03f /* a glow up to this long has a bloom of the one size, NARROW_BLOOM */
#define NARROW_BLOOM 0.05f
#define GLOW_RADIUS 0.37f /* of the bell curve that is most like a particle of radius 1 */
#define SMOKE_RADIUS 0.62f

/* A rise on a ray that has lately changed adds to the dimming about it: by PENALTY for each change
 * over FREE_CHANGES, up to MOST_CHARGED of them, were all the rays there to rise. A glow is scaled
 * by exp(TOLERATED - dimming). */
#define FREE_CHANGES 1.0f
#define MOST_CHARGED 1.5f
#define MEMORY 0.7f /* s, of a ray's count of changes */
#define PENALTY 14.0f
#define PENALTY_RADIUS 0.11f
#define TOLERATED 3.0f
#define RECOVERY 0.7f /* s */
/* A glow stops dimming once it is HARMLESS, or has no more light than the thinnest ribbon has at
 * THREAD_SHARE of its level. Only dimming beyond a last resort takes that away too: first from
 * sparks and spots, which come in crowds, and then from long ribbons. */
#define HARMLESS 0.025f
#define THREAD_SHARE 0.1f
#define SPARK_LAST_RESORT 9.0f
#define RIBBON_LAST_RESORT 18.0f
#define MOST_DIMMING 28.0f
#define WHITE_HOT 2.0f /* a ribbon that is far brighter narrows instead of dimming below this */

/* A glow as the head sees it: a spot, or a run of a ribbon's strokes as a row of splats. */
typedef struct Glow {
    Bearing first;      /* the middle of its first piece */
    vec3s start, chord; /* between the unit vectors to its ends */
    int pieces;
    float angle, level;
    float size; /* how many times the least radius, or its square for a spot, it covers */
    float last_resort;
    float *color;    /* of a spot: the three numbers to dim */
    Stroke *strokes; /* of a ribbon */
    int stroke_count;
} Glow;

/* Of four rays. */
typedef struct RayHistory {
    vec4s extreme; /* the furthest that its level has gone since its last change */
    vec4s changes;
    vec4s risen; /* 1 if its last change was upward, or 0 */
} RayHistory;

/* The rays keep their directions in the world, so turning the head changes nothing. */
struct GlowLimiter {
    RaySphere rays;
    RayField levels, dimming;
    RayField bloom; /* the peaks of the narrow glows' bloom, gathered to be spread together */
    RayHistory histories[RAY_FOURS];
    Glow glows[MAX_INSTANCES + MAX_QUADS + MAX_STROKES];
    int glow_count;
};

GlowLimiter *glow_limiter_create(Arena *arena) {
    GlowLimiter *limiter = ARENA_NEW(arena, GlowLimiter);
    ray_sphere_init(&limiter->rays);
    return limiter;
}

void glow_limiter_reset(GlowLimiter *limiter) {
    limiter->dimming = (RayField){0};
    memset(limiter->histories, 0, sizeof limiter->histories);
}

static Bearing piece_bearing(vec3s start, vec3s chord, int piece, int pieces) {
    const float share = ((float)piece + 0.5f) / (float)pieces;
    return bearing_of(vec3_direction(vec3_along(start, chord, share), VEC3_UP));
}

/* The most dimming that is under a glow decides. */
static float gain_of(const GlowLimiter *limiter, const Glow *glow) {
    const float reach = 0.75f * RAY_SPACING + 1.5f * glow->angle;
    float dimming = ray_field_most(&limiter->dimming, &limiter->rays, &glow->first, reach);
    for (int i = 1; i < glow->pieces; i++) {
        const Bearing centre = piece_bearing(glow->start, glow->chord, i, glow->pieces);
        dimming =
            glm_max(dimming, ray_field_most(&limiter->dimming, &limiter->rays, &centre, reach));
    }
    if (dimming <= TOLERATED) {
        return 1.0f;
    }
    const float least = glm_min(glm_max(THREAD_SHARE / glow->size, HARMLESS / glow->level), 1.0f);
    const float gain = glm_max(expf(TOLERATED - dimming), least);
    return dimming > glow->last_resort ? gain * expf(glow->last_resort - dimming) : gain;
}

/* Its luminance (ITU-R BT.709), or for a red that the rule counts sooner, the same measure of it.
 */
static float level_of(vec3s color) {
    return glm_max(glms_vec3_dot(color, V3(0.2126f, 0.7152f, 0.0722f)),
                   RED_WEIGHT * (color.r - 2.0f * (color.g + color.b)));
}

/* Adds a glow and its bloom to the rays. It is `color` at its brightest, and `splat` has the share
 * of that which is at its centre as its level. */
static void add_glow(GlowLimiter *limiter, Splat splat, vec4s color) {
    const float peak = glms_vec3_max(glms_vec3(color));
    splat.opacity = glm_clamp_zo(splat.level * color.w);
    splat.level *= level_of(glms_vec3(color));
    ray_field_add(&limiter->levels, &limiter->rays, &splat);
    if (peak <= BLOOM_ABOVE) {
        return;
    }
    const float radius = splat.length < NARROW ? NARROW_BLOOM : splat.length + BLOOM_RADIUS;
    const float spread = splat.radius * splat.length / (radius * radius);
    const float level = BLOOM_SHARE * (1.0f - BLOOM_ABOVE / peak) * splat.level * spread;
    if (splat.length < NARROW) {
        const int ray = ray_nearest(&limiter->rays, &splat.centre);
        limiter->bloom.fours[ray / 4].raw[ray % 4] += level;
    } else {
        ray_field_add(&limiter->levels, &limiter->rays,
                      &(Splat){splat.centre, .radius = radius, .length = radius, .level = level});
    }
}

static void spread_bloom(GlowLimiter *limiter) {
    const RaySphere *rays = &limiter->rays;
    for (int row = 0; row < RAY_ROWS; row++) {
        for (int four = rays->row_starts[row]; four < rays->row_starts[row + 1]; four++) {
            vec4s *peaks = &limiter->bloom.fours[four];
            if (glms_vec4_hadd(*peaks) == 0.0f) {
                continue;
            }
            for (int lane = 0; lane < 4; lane++) {
                ray_field_add(&limiter->levels, rays,
                              &(Splat){bearing_of(ray_direction(rays, row, 4 * four + lane)),
                                       .radius = NARROW_BLOOM, .length = NARROW_BLOOM,
                                       .level = peaks->raw[lane]});
            }
            *peaks = glms_vec4_zero();
        }
    }
}

/* `offset` is from the head, and `radius` in metres. `color` is where its three numbers are. */
static void foresee_spot(GlowLimiter *limiter, vec3s offset, float radius, float *color,
                         float opacity) {
    const vec3s light = V3(color[0], color[1], color[2]);
    const float angle = radius / glm_max(glms_vec3_norm(offset), VIEW_NEAR);
    const float drawn = glm_max(angle, THINNEST);
    Glow *glow = &limiter->glows[limiter->glow_count++];
    *glow = (Glow){.first = bearing_of(vec3_direction(offset, VEC3_UP)),
                   .angle = drawn,
                   .level = level_of(light),
                   .size = glm_pow2(drawn / THINNEST),
                   .last_resort = SPARK_LAST_RESORT};
    glow->color = color;
    const vec4s dimmed = glms_vec4(glms_vec3_scale(light, gain_of(limiter, glow)), opacity);
    add_glow(limiter, (Splat){glow->first, .radius = drawn, .length = drawn, .level = 1.0f},
             glms_vec4_scale(dimmed, glm_pow2(angle / drawn)));
}

/* The share of a ribbon's dimming that is done by making it thinner. */
static float narrowing_of(float gain, float level) {
    return gain / glm_max(gain, glm_min(level - 1.0f, WHITE_HOT) / level);
}

/* Most of a ribbon's strokes are far shorter than the rays are apart, so a run of them is taken as
 * one, `merged`. Returns how many it has. */
static int merge_strokes(const Stroke *strokes, int most, vec3s head, Stroke *merged) {
    *merged = strokes[0];
    const vec3s from = merged->from;
    const float longest2 = glm_max(glm_pow2(RAY_SPACING) * glms_vec3_distance2(from, head),
                                   glm_pow2(merged->from_radius));
    int count = 1;
    for (; count < most && glms_vec3_eqv(strokes[count].from, merged->to) &&
           strokes[count].from_radius == merged->to_radius &&
           glms_vec3_distance2(from, strokes[count].to) < longest2;
         count++) {
        merged->to = strokes[count].to;
        merged->to_radius = strokes[count].to_radius;
        merged->to_color = glms_vec4_maxv(merged->to_color, strokes[count].to_color);
    }
    return count;
}

/* Takes the first run of these strokes, and returns how many it has. */
static int foresee_strokes(GlowLimiter *limiter, Stroke *strokes, int most, vec3s head) {
    Stroke stroke;
    const int count = merge_strokes(strokes, most, head, &stroke);
    const vec4s color = glms_vec4_maxv(stroke.from_color, stroke.to_color);
    const float level = level_of(glms_vec3(color));
    const vec3s from = glms_vec3_sub(stroke.from, head);
    const vec3s to = glms_vec3_sub(stroke.to, head);
    const float per_from = 1.0f / glm_max(glms_vec3_norm(from), VIEW_NEAR);
    const float per_to = 1.0f / glm_max(glms_vec3_norm(to), VIEW_NEAR);
    const float angle = glm_max(0.5f * (stroke.from_radius * per_from + stroke.to_radius * per_to),
                                stroke.min_angle);
    const float size = angle * (1.0f / THINNEST);
    if (!(level * glm_min(size, 1.0f) > (size > 1.0f ? 4.0f * RAY_FAINTEST : FAINTEST_THREAD))) {
        return count;
    }
    const vec3s start = glms_vec3_scale(from, per_from);
    const vec3s chord = glms_vec3_sub(glms_vec3_scale(to, per_to), start);
    const float span = glms_vec3_norm(chord);
    const int pieces = 1 + (int)(span / glm_max(angle, 1.5f * RAY_SPACING));
    Glow *glow = &limiter->glows[limiter->glow_count++];
    *glow = (Glow){.first = piece_bearing(start, chord, 0, pieces),
                   .start = start,
                   .chord = chord,
                   .pieces = pieces,
                   .angle = angle,
                   .level = level,
                   .size = glm_max(size, 1.0f),
                   .last_resort = stroke.whole ? SPARK_LAST_RESORT : RIBBON_LAST_RESORT,
                   .color = NULL,
                   .strokes = strokes,
                   .stroke_count = count};

    const float gain = gain_of(limiter, glow);
    const float piece = span / (float)pieces;
    Splat splat = {glow->first, .along = vec3_direction(chord, VEC3_ZERO),
                   .radius = glm_max(angle * narrowing_of(gain, level), THINNEST)};
    splat.length = glm_max(splat.radius, 0.7f * piece);
    /* A bell curve of radius r has the area r sqrt(pi). A whole ribbon's round ends add one. */
    const float ends = (float)stroke.whole * splat.radius / (float)pieces;
    splat.level = (piece / sqrtf(GLM_PIf) + ends) / splat.length;
    for (int i = 0; i < pieces; i++) {
        splat.centre = i > 0 ? piece_bearing(start, chord, i, pieces) : glow->first;
        add_glow(limiter, splat, glms_vec4_scale(color, gain * angle / splat.radius));
    }
    return count;
}

/* Lists the glows, and adds up their light under the dimming so far. */
static void foresee(GlowLimiter *limiter, DrawList *list) {
    const vec3s head = list->head.position;
    limiter->glow_count = 0;
    for (Instance *mesh = list->instances; mesh < list->instances + list->instance_count; mesh++) {
        if (level_of(mesh->glow) > FAINTEST_MESH) {
            const float radius =
                list->meshes->meshes[mesh->mesh].radius * glms_vec3_max(mesh->scale);
            foresee_spot(limiter, glms_vec3_sub(mesh->pose.position, head), SMOKE_RADIUS * radius,
                         mesh->glow.raw, 0.0f);
        }
    }
    for (int i = 0; i < list->quad_counts[LAYER_PARTICLES]; i++) {
        Quad *quad = &list->quads[LAYER_PARTICLES][i];
        const float radius =
            quad->half_width * (quad->kind == QUAD_SMOKE ? SMOKE_RADIUS : GLOW_RADIUS);
        /* Smoke stays as thick, so a fireball that is dimmed turns to soot. */
        foresee_spot(limiter, glms_vec3_sub(quad->centre, head), radius, quad->color.raw,
                     quad->color.w);
    }
    for (int i = 0; i < list->stroke_count;) {
        i += foresee_strokes(limiter, &list->strokes[i], list->stroke_count - i, head);
    }
    spread_bloom(limiter);
}

/* Counts the changes of four rays. Those that rose too soon are charged together, at their middle.
 */
static void watch_four(GlowLimiter *limiter, int row, int four, float kept) {
    RayHistory *history = &limiter->histories[four];
    const vec4s light = glms_vec4_minv(limiter->levels.fours[four], glms_vec4_broadcast(BURNT_OUT));
    /* Roughly, the tone curve. */
    const vec4s level = glms_vec4_div(light, glms_vec4_muladds(light, 0.4f, glms_vec4_one()));
    const vec4s way = glms_vec4_subs(glms_vec4_scale(history->risen, 2.0f), 1.0f);
    const vec4s back = glms_vec4_mul(way, glms_vec4_sub(history->extreme, level));
    limiter->levels.fours[four] = glms_vec4_zero();
    history->extreme = glms_vec4_muladd(way, glms_vec4_maxv(back, glms_vec4_zero()), level);
    history->changes =
        glms_vec4_scale(glms_vec4_maxv(history->changes, glms_vec4_broadcast(FLT_EPSILON)), kept);
    if (glms_vec4_max(back) < CHANGE) {
        return;
    }
    float charged = 0.0f;
    vec3s middle = VEC3_ZERO;
    for (int lane = 0; lane < 4; lane++) {
        if (back.raw[lane] >= CHANGE) {
            history->extreme.raw[lane] = level.raw[lane];
            history->risen.raw[lane] = 1.0f - history->risen.raw[lane];
            const float charge =
                history->risen.raw[lane] *
                glm_clamp(history->changes.raw[lane] - FREE_CHANGES, 0.0f, MOST_CHARGED);
            history->changes.raw[lane] += 1.0f;
            charged += charge;
            middle =
                vec3_along(middle, ray_direction(&limiter->rays, row, 4 * four + lane), charge);
        }
    }
    if (charged > 0.0f) {
        const float share = glm_pow2(RAY_SPACING / PENALTY_RADIUS) / GLM_PIf; /* one ray's */
        ray_field_add(&limiter->dimming, &limiter->rays,
                      &(Splat){bearing_of(vec3_direction(middle, VEC3_UP)),
                               .radius = PENALTY_RADIUS, .length = PENALTY_RADIUS,
                               .level = PENALTY * share * charged});
    }
}

/* Lets the dimming wear off, and adds to it about the rays that rose too soon. */
static void watch_rays(GlowLimiter *limiter, float seconds) {
    const RaySphere *rays = &limiter->rays;
    const float recovered = expf(-seconds / RECOVERY), kept = expf(-seconds / MEMORY);
    for (int four = 0; four < RAY_FOURS; four++) {
        vec4s *dimming = &limiter->dimming.fours[four];
        *dimming = glms_vec4_scale(glms_vec4_clamp(*dimming, FLT_EPSILON, MOST_DIMMING), recovered);
    }
    for (int row = 0; row < RAY_ROWS; row++) {
        for (int four = rays->row_starts[row]; four < rays->row_starts[row + 1]; four++) {
            watch_four(limiter, row, four, kept);
        }
    }
}

static void dim(const Glow *glow, float gain) {
    for (int i = 0; glow->color != NULL && i < 3; i++) {
        glow->color[i] *= gain;
    }
    const float narrowing = narrowing_of(gain, glow->level), fading = gain / narrowing;
    for (int i = 0; i < glow->stroke_count; i++) {
        Stroke *stroke = &glow->strokes[i];
        stroke->from_radius *= narrowing;
        stroke->to_radius *= narrowing;
        stroke->min_angle *= narrowing;
        stroke->from_color = glms_vec4_scale(stroke->from_color, fading);
        stroke->to_color = glms_vec4_scale(stroke->to_color, fading);
    }
}

/* The glows are dimmed by what their own light would add, so a flash that would be too much is
 * never shown. */
void glow_limiter_apply(GlowLimiter *limiter, DrawList *list, float seconds) {
    foresee(limiter, list);
    watch_rays(limiter, seconds);
    for (const Glow *glow = limiter->glows; glow < limiter->glows + limiter->glow_count; glow++) {
        const float gain = gain_of(limiter, glow);
        if (gain < 1.0f) {
            dim(glow, gain);
        }
    }
}
