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

enum {
    MAX_GLOWS = MAX_INSTANCES + MAX_QUADS + MAX_STROKES,
    MAX_EXTRA_PIECES = 1 << 17 /* when these run out, a ribbon's pieces are longer */
};

/* A glow as the head sees it: a spot, or a run of a ribbon's strokes as a row of pieces. */
typedef struct Glow {
    vec4s light;     /* its colour and opacity */
    Bearing *pieces; /* their middles */
    int piece_count;
    float angle, level;
    float size; /* how many times the least radius, or its square for a spot, it covers */
    float last_resort;
    float dimming;   /* under it, before this frame's changes */
    float *color;    /* of a spot: the three numbers to dim */
    Stroke *strokes; /* of a ribbon, as are the rest */
    int stroke_count;
    float span;  /* the length of `chord` */
    vec3s chord; /* between the unit vectors to its ends */
} Glow;

/* Of four rays. */
typedef struct RayHistory {
    vec4s extreme; /* the furthest that its level has gone since its last change */
    vec4s risen;   /* 1 if its last change was upward, or 0 */
} RayHistory;

/* Of four rays: how many changes each had lately made, at a time on the limiter's clock. */
typedef struct RayChanges {
    vec4s counts;
    double time;
} RayChanges;

/* The rays keep their directions in the world, so turning the head changes nothing. */
struct GlowLimiter {
    RaySphere rays;
    RayField levels, dimming;
    RayField bloom; /* the peaks of the narrow glows' bloom, gathered to be spread together */
    float peak_dimming;
    uint64_t lit[RAY_ROWS]; /* the marks that `levels` had in the last frame */
    RayHistory histories[RAY_FOURS];
    RayChanges changes[RAY_FOURS];
    double clock; /* s */
    Glow glows[MAX_GLOWS];
    Bearing pieces[MAX_GLOWS + MAX_EXTRA_PIECES];
    int glow_count, piece_count;
};

GlowLimiter *glow_limiter_create(Arena *arena) {
    GlowLimiter *limiter = ARENA_NEW(arena, GlowLimiter);
    ray_sphere_init(&limiter->rays);
    return limiter;
}

void glow_limiter_reset(GlowLimiter *limiter) {
    limiter->dimming = (RayField){0};
    limiter->peak_dimming = 0.0f;
    memset(limiter->histories, 0, sizeof limiter->histories);
    memset(limiter->changes, 0, sizeof limiter->changes);
}

/* Its luminance (ITU-R BT.709), or for a red that the rule counts sooner, the same measure of it.
 */
static float level_of(vec3s color) {
    return glm_max(glms_vec3_dot(color, V3(0.2126f, 0.7152f, 0.0722f)),
                   RED_WEIGHT * (color.r - 2.0f * (color.g + color.b)));
}

/* ---- Listing the glows ---- */

static Glow *new_glow(GlowLimiter *limiter, int pieces) {
    Glow *glow = &limiter->glows[limiter->glow_count];
    glow->pieces = &limiter->pieces[limiter->piece_count];
    glow->piece_count =
        int_min(pieces, 1 + MAX_EXTRA_PIECES - (limiter->piece_count - limiter->glow_count));
    limiter->piece_count += glow->piece_count;
    limiter->glow_count++;
    return glow;
}

/* `offset` is from the head, and `radius` in metres. `color` is where its three numbers are. */
static void list_spot(GlowLimiter *limiter, vec3s offset, float radius, float *color,
                      float opacity) {
    const vec3s light = V3(color[0], color[1], color[2]);
    const float angle = radius / glm_max(glms_vec3_norm(offset), VIEW_NEAR);
    Glow *glow = new_glow(limiter, 1);
    glow->pieces[0].direction = offset;
    glow->angle = glm_max(angle, THINNEST);
    glow->light = glms_vec4_scale(glms_vec4(light, opacity), glm_pow2(angle / glow->angle));
    glow->level = level_of(light);
    glow->size = glm_pow2(glow->angle * (1.0f / THINNEST));
    glow->last_resort = SPARK_LAST_RESORT;
    glow->color = color;
    glow->stroke_count = 0;
}

/* Most of a ribbon's strokes are far shorter than the rays are apart, so a run of them is taken as
 * one. Returns how many it has. */
static int run_length(const Stroke *strokes, int most, vec3s head) {
    const vec3s from = strokes[0].from;
    const float longest2 = glm_max(glm_pow2(RAY_SPACING) * glms_vec3_distance2(from, head),
                                   glm_pow2(strokes[0].from_radius));
    int count = 1;
    while (count < most && glms_vec3_eqv(strokes[count].from, strokes[count - 1].to) &&
           strokes[count].from_radius == strokes[count - 1].to_radius &&
           glms_vec3_distance2(from, strokes[count].to) < longest2) {
        count++;
    }
    return count;
}

static void list_run(GlowLimiter *limiter, Stroke *strokes, int count, vec3s head) {
    const Stroke *first = &strokes[0], *last = &strokes[count - 1];
    vec4s light = first->from_color;
    for (int i = 0; i < count; i++) {
        light = glms_vec4_maxv(light, strokes[i].to_color);
    }
    const float level = level_of(glms_vec3(light));
    const vec3s from = glms_vec3_sub(first->from, head), to = glms_vec3_sub(last->to, head);
    const float per_from = 1.0f / glm_max(glms_vec3_norm(from), VIEW_NEAR);
    const float per_to = 1.0f / glm_max(glms_vec3_norm(to), VIEW_NEAR);
    const float angle = glm_max(0.5f * (first->from_radius * per_from + last->to_radius * per_to),
                                first->min_angle);
    const float size = angle * (1.0f / THINNEST);
    if (!(level * glm_min(size, 1.0f) > (size > 1.0f ? 4.0f * RAY_FAINTEST : FAINTEST_THREAD))) {
        return;
    }
    const vec3s start = glms_vec3_scale(from, per_from);
    const vec3s chord = glms_vec3_sub(glms_vec3_scale(to, per_to), start);
    const float span = glms_vec3_norm(chord), longest = glm_max(angle, 1.5f * RAY_SPACING);
    Glow *glow = new_glow(limiter, span < longest ? 1 : 1 + (int)(span / longest));
    for (int i = 0; i < glow->piece_count; i++) {
        glow->pieces[i].direction =
            vec3_along(start, chord, ((float)i + 0.5f) / (float)glow->piece_count);
    }
    glow->light = light;
    glow->angle = angle;
    glow->level = level;
    glow->size = glm_max(size, 1.0f);
    glow->last_resort = first->whole ? SPARK_LAST_RESORT : RIBBON_LAST_RESORT;
    glow->color = NULL;
    glow->strokes = strokes;
    glow->stroke_count = count;
    glow->span = span;
    glow->chord = chord;
}

static void list_glows(GlowLimiter *limiter, DrawList *list) {
    const vec3s head = list->head.position;
    limiter->glow_count = limiter->piece_count = 0;
    for (Instance *mesh = list->instances; mesh < list->instances + list->instance_count; mesh++) {
        if (level_of(mesh->glow) > FAINTEST_MESH) {
            const float radius =
                list->meshes->meshes[mesh->mesh].radius * glms_vec3_max(mesh->scale);
            list_spot(limiter, glms_vec3_sub(mesh->pose.position, head), SMOKE_RADIUS * radius,
                      mesh->glow.raw, 0.0f);
        }
    }
    for (int i = 0; i < list->quad_counts[LAYER_PARTICLES]; i++) {
        Quad *quad = &list->quads[LAYER_PARTICLES][i];
        const float radius =
            quad->half_width * (quad->kind == QUAD_SMOKE ? SMOKE_RADIUS : GLOW_RADIUS);
        list_spot(limiter, glms_vec3_sub(quad->centre, head), radius, quad->color.raw,
                  quad->color.w);
    }
    for (int i = 0; i < list->stroke_count;) {
        const int count = run_length(&list->strokes[i], list->stroke_count - i, head);
        list_run(limiter, &list->strokes[i], count, head);
        i += count;
    }
    bearings_complete(limiter->pieces, limiter->piece_count);
}

/* ---- How much each is dimmed ---- */

/* The most that is under a glow; or zero, if there is too little anywhere to dim it. */
static float dimming_under(const GlowLimiter *limiter, const Glow *glow) {
    const float reach = 0.75f * RAY_SPACING + 1.5f * glow->angle;
    float dimming = 0.0f;
    for (int i = 0; i < glow->piece_count && limiter->peak_dimming > TOLERATED; i++) {
        dimming = glm_max(
            dimming, ray_field_most(&limiter->dimming, &limiter->rays, &glow->pieces[i], reach));
    }
    return dimming;
}

static float gain_of(const Glow *glow, float dimming) {
    if (dimming <= TOLERATED) {
        return 1.0f;
    }
    const float least = glm_min(glm_max(THREAD_SHARE / glow->size, HARMLESS / glow->level), 1.0f);
    const float gain = glm_max(expf(TOLERATED - dimming), least);
    return dimming > glow->last_resort ? gain * expf(glow->last_resort - dimming) : gain;
}

/* The share of a ribbon's dimming that is done by making it thinner. */
static float narrowing_of(float gain, float level) {
    return gain / glm_max(gain, glm_min(level - 1.0f, WHITE_HOT) / level);
}

/* ---- Their light on the rays ---- */

/* Adds a glow's pieces and their bloom to the rays. It is `light` at its brightest, and `splat` has
 * the share of that which is at a piece's centre as its level. */
static void add_pieces(GlowLimiter *limiter, const Glow *glow, Splat *splat, vec4s light) {
    splat->opacity = glm_clamp_zo(splat->level * light.w);
    splat->level *= level_of(glms_vec3(light));
    const float peak = glms_vec3_max(glms_vec3(light));
    const bool narrow = splat->length < NARROW;
    Splat bloom = {.radius = narrow ? NARROW_BLOOM : splat->length + BLOOM_RADIUS};
    bloom.length = bloom.radius;
    if (peak > BLOOM_ABOVE) {
        const float spread = splat->radius * splat->length / glm_pow2(bloom.radius);
        bloom.level = BLOOM_SHARE * (1.0f - BLOOM_ABOVE / peak) * splat->level * spread;
    }
    for (int i = 0; i < glow->piece_count; i++) {
        splat->centre = bloom.centre = &glow->pieces[i];
        ray_field_add(&limiter->levels, &limiter->rays, splat);
        if (peak > BLOOM_ABOVE && narrow) {
            ray_field_add_point(&limiter->bloom, &limiter->rays, bloom.centre, bloom.level);
        } else if (peak > BLOOM_ABOVE) {
            ray_field_add(&limiter->levels, &limiter->rays, &bloom);
        }
    }
}

/* Smoke stays as thick, so a fireball that is dimmed turns to soot. */
static void add_spot(GlowLimiter *limiter, const Glow *glow, float gain) {
    add_pieces(limiter, glow, &(Splat){.radius = glow->angle, .length = glow->angle, .level = 1.0f},
               glms_vec4_mul(glow->light, V4(gain, gain, gain, 1.0f)));
}

static void add_run(GlowLimiter *limiter, const Glow *glow, float gain) {
    const float share = 1.0f / (float)glow->piece_count, piece = share * glow->span;
    Splat splat = {.along = glms_vec3_scale(glow->chord, 1.0f / glm_max(glow->span, FLT_EPSILON)),
                   .radius = glm_max(glow->angle * narrowing_of(gain, glow->level), THINNEST)};
    splat.length = glm_max(splat.radius, 0.7f * piece);
    /* A bell curve of radius r has the area r sqrt(pi). A whole ribbon's round ends add one. */
    const float ends = (float)glow->strokes[0].whole * splat.radius * share;
    splat.level = (piece * (1.0f / sqrtf(GLM_PIf)) + ends) / splat.length;
    add_pieces(limiter, glow, &splat,
               glms_vec4_scale(glow->light, gain * glow->angle / splat.radius));
}

static void spread_bloom(GlowLimiter *limiter) {
    const RaySphere *rays = &limiter->rays;
    for (int row = 0; row < RAY_ROWS; row++) {
        while (limiter->bloom.marks[row] != 0) {
            const int four = ray_next_four(rays, row, &limiter->bloom.marks[row]);
            vec4s *peaks = &limiter->bloom.fours[four];
            for (int lane = 0; lane < 4; lane++) {
                if (peaks->raw[lane] > RAY_FAINTEST) {
                    const Bearing centre = bearing_of(ray_direction(rays, row, 4 * four + lane));
                    ray_field_add(&limiter->levels, rays,
                                  &(Splat){&centre, .radius = NARROW_BLOOM, .length = NARROW_BLOOM,
                                           .level = peaks->raw[lane]});
                }
            }
            *peaks = glms_vec4_zero();
        }
    }
}

/* Adds up the glows' light under the dimming so far. */
static void foresee(GlowLimiter *limiter) {
    const Glow *end = limiter->glows + limiter->glow_count;
    for (Glow *glow = limiter->glows; glow < end; glow++) {
        glow->dimming = dimming_under(limiter, glow);
    }
    for (const Glow *glow = limiter->glows; glow < end; glow++) {
        (glow->stroke_count > 0 ? add_run : add_spot)(limiter, glow, gain_of(glow, glow->dimming));
    }
    spread_bloom(limiter);
}

/* ---- Counting changes ---- */

/* Counts the changes of four rays. Those that rose too soon are charged together, at their middle.
 * Tells whether any was. */
static bool watch_four(GlowLimiter *limiter, int row, int four) {
    RayHistory *history = &limiter->histories[four];
    const vec4s light = glms_vec4_minv(limiter->levels.fours[four], glms_vec4_broadcast(BURNT_OUT));
    /* Roughly, the tone curve. */
    const vec4s level = glms_vec4_div(light, glms_vec4_muladds(light, 0.4f, glms_vec4_one()));
    const vec4s way = glms_vec4_subs(glms_vec4_scale(history->risen, 2.0f), 1.0f);
    const vec4s back = glms_vec4_mul(way, glms_vec4_sub(history->extreme, level));
    limiter->levels.fours[four] = glms_vec4_zero();
    history->extreme = glms_vec4_muladd(way, glms_vec4_maxv(back, glms_vec4_zero()), level);
    if (glms_vec4_max(back) < CHANGE) {
        return false;
    }
    RayChanges *changes = &limiter->changes[four];
    const float kept = expf((float)(changes->time - limiter->clock) / MEMORY);
    *changes = (RayChanges){glms_vec4_scale(changes->counts, kept), limiter->clock};
    float charged = 0.0f;
    vec3s middle = VEC3_ZERO;
    for (int lane = 0; lane < 4; lane++) {
        if (back.raw[lane] >= CHANGE) {
            history->extreme.raw[lane] = level.raw[lane];
            history->risen.raw[lane] = 1.0f - history->risen.raw[lane];
            const float charge =
                history->risen.raw[lane] *
                glm_clamp(changes->counts.raw[lane] - FREE_CHANGES, 0.0f, MOST_CHARGED);
            changes->counts.raw[lane] += 1.0f;
            charged += charge;
            middle =
                vec3_along(middle, ray_direction(&limiter->rays, row, 4 * four + lane), charge);
        }
    }
    if (charged > 0.0f) {
        const float share = glm_pow2(RAY_SPACING / PENALTY_RADIUS) / GLM_PIf; /* one ray's */
        const Bearing centre = bearing_of(middle);
        ray_field_add(&limiter->dimming, &limiter->rays,
                      &(Splat){&centre, .radius = PENALTY_RADIUS, .length = PENALTY_RADIUS,
                               .level = PENALTY * share * charged});
    }
    return charged > 0.0f;
}

/* Adds to the dimming about the rays that rose too soon, and tells whether any did. A ray that is
 * dark for a second frame has nothing new to count. */
static bool watch_rays(GlowLimiter *limiter) {
    bool charged = false;
    for (int row = 0; row < RAY_ROWS; row++) {
        uint64_t marks = limiter->levels.marks[row] | limiter->lit[row];
        limiter->lit[row] = limiter->levels.marks[row];
        limiter->levels.marks[row] = 0;
        while (marks != 0) {
            charged |= watch_four(limiter, row, ray_next_four(&limiter->rays, row, &marks));
        }
    }
    return charged;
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
    list_glows(limiter, list);
    foresee(limiter);
    const float recovered = expf(-seconds / RECOVERY);
    limiter->clock += (double)seconds;
    ray_field_fade(&limiter->dimming, &limiter->rays, MOST_DIMMING, recovered);
    const bool charged = watch_rays(limiter);
    limiter->peak_dimming = ray_field_peak(&limiter->dimming, &limiter->rays);
    if (limiter->peak_dimming <= TOLERATED) {
        return;
    }
    for (const Glow *glow = limiter->glows; glow < limiter->glows + limiter->glow_count; glow++) {
        const float gain =
            gain_of(glow, charged ? dimming_under(limiter, glow)
                                  : glm_min(glow->dimming, MOST_DIMMING) * recovered);
        if (gain < 1.0f) {
            dim(glow, gain);
        }
    }
}
