#include "frame/flash_limiter.h"

#include "frame/glow_limiter.h"

/* Seconds. A rise takes about as long as the eye sums light for, so a brief, fierce flash is held
 * at the strength that it seems to have. Nothing falls to speak of until HOLD after anything rose,
 * which leaves time for two and a half flashes in a second at most. */
#define RISE_LAG 0.04f
#define HOLD 0.4f
#define HELD_FALL_LAG 3.0f
#define FALL_LAG 0.35f
#define MOVE_LAG 0.3f

#define LEAST_RISE 1.05f /* the ratio that counts as a rise */
#define FORGOTTEN 0.005f /* the share of its peak at which a light that is gone is dropped */

typedef struct HeldLight {
    Light light;
    float peak;
} HeldLight;

struct FlashLimiter {
    GlowLimiter *glows;
    bool started;
    double time;      /* s, since it started */
    float since_rise; /* s */
    Environment environment;
    HeldLight lights[MAX_LIGHT_CANDIDATES];
    int light_count;
};

/* The share of the way that each kind of change goes in one frame. */
typedef struct Envelope {
    float rise, fall, move;
    bool rose;
} Envelope;

FlashLimiter *flash_limiter_create(Arena *arena) {
    FlashLimiter *limiter = ARENA_NEW(arena, FlashLimiter);
    limiter->glows = glow_limiter_create(arena);
    return limiter;
}

void flash_limiter_reset(FlashLimiter *limiter) {
    *limiter = (FlashLimiter){.glows = limiter->glows};
    glow_limiter_reset(limiter->glows);
}

/* Takes `held` toward `wanted`. Returns how far the light's place should go toward that of the
 * wanted one: at once for its share of new light, and otherwise slowly. */
static float follow_color(Envelope *envelope, vec3s *held, vec3s wanted) {
    const float before = glms_vec3_max(*held);
    for (int i = 0; i < 3; i++) {
        const float gap = wanted.raw[i] - held->raw[i];
        envelope->rose |= gap > (LEAST_RISE - 1.0f) * before;
        held->raw[i] += gap * (gap > 0.0f ? envelope->rise : envelope->fall);
    }
    const float now = glms_vec3_max(*held);
    if (now < FLT_EPSILON) {
        *held = wanted;
        return 1.0f;
    }
    return glm_clamp_zo(fmaxf(1.0f - before / now, envelope->move * glms_vec3_max(wanted) / now));
}

static void follow_environment(Envelope *envelope, Environment *held, Environment *shown) {
    static const size_t colors[] = {
        offsetof(Environment, key.color),    offsetof(Environment, zenith),
        offsetof(Environment, horizon),      offsetof(Environment, ground),
        offsetof(Environment, windows),      offsetof(Environment, fog_color),
        offsetof(Environment, sun_disc),     offsetof(Environment, clouds.lit),
        offsetof(Environment, clouds.shaded)};
    for (int i = 0; i < COUNT(colors); i++) {
        vec3s *held_color = (void *)((char *)held + colors[i]);
        vec3s *shown_color = (void *)((char *)shown + colors[i]);
        follow_color(envelope, held_color, *shown_color);
        *shown_color = *held_color;
    }
    Clouds *kept = &held->clouds;
    Clouds *clouds = &shown->clouds;
    const float move = follow_color(envelope, &kept->flash_color, clouds->flash_color);
    kept->flash_position = glms_vec3_lerp(kept->flash_position, clouds->flash_position, move);
    kept->flash_radius = glm_lerp(kept->flash_radius, clouds->flash_radius, move);
    clouds->flash_color = kept->flash_color;
    clouds->flash_position = kept->flash_position;
    clouds->flash_radius = kept->flash_radius;
}

/* How far apart two lights are, as a share of how far one may stray and still be the same light. */
static float mismatch(const Light *a, const Light *b) {
    const float apart =
        glms_vec3_distance(a->from, b->from) +
        glms_vec3_distance(glms_vec3_add(a->from, a->span), glms_vec3_add(b->from, b->span));
    return apart / (0.5f * glms_vec3_norm(b->span) + 16.0f * fminf(a->radius, b->radius));
}

/* Lights have no names, so each of the list's is taken for the nearest held one that is not yet
 * taken. With none near it is a new light, and starts dark. Returns -1 if there is no room. */
static int match_light(FlashLimiter *limiter, const Light *light, const Light *const *wanted) {
    int best = -1;
    float least = 1.0f;
    for (int i = 0; i < limiter->light_count; i++) {
        const float apart = mismatch(&limiter->lights[i].light, light);
        if (wanted[i] == NULL && apart < least) {
            best = i;
            least = apart;
        }
    }
    if (best < 0 && limiter->light_count < MAX_LIGHT_CANDIDATES) {
        best = limiter->light_count++;
        limiter->lights[best] = (HeldLight){.light = *light};
        limiter->lights[best].light.color = VEC3_ZERO;
    }
    return best;
}

static void follow_lights(FlashLimiter *limiter, Envelope *envelope, DrawList *list) {
    const Light *wanted[MAX_LIGHT_CANDIDATES] = {0};
    for (int i = 0; i < list->light_count; i++) {
        const int match = match_light(limiter, &list->lights[i], wanted);
        if (match >= 0) {
            wanted[match] = &list->lights[i];
        }
    }
    int kept = 0;
    for (int i = 0; i < limiter->light_count; i++) {
        HeldLight held = limiter->lights[i];
        Light *light = &held.light;
        const float move =
            follow_color(envelope, &light->color, wanted[i] != NULL ? wanted[i]->color : VEC3_ZERO);
        if (wanted[i] != NULL) {
            light->from = glms_vec3_lerp(light->from, wanted[i]->from, move);
            light->span = glms_vec3_lerp(light->span, wanted[i]->span, move);
            light->facing = glms_vec3_lerp(light->facing, wanted[i]->facing, move);
            light->radius = glm_lerp(light->radius, wanted[i]->radius, move);
        }
        held.peak = fmaxf(held.peak, glms_vec3_max(light->color));
        if (wanted[i] != NULL || glms_vec3_max(light->color) > FORGOTTEN * held.peak) {
            limiter->lights[kept++] = held;
        }
    }
    list->light_count = limiter->light_count = kept;
    for (int i = 0; i < kept; i++) {
        list->lights[i] = limiter->lights[i].light;
    }
}

void flash_limiter_apply(FlashLimiter *limiter, DrawList *list, float seconds) {
    limiter->time += (double)seconds;
    list->time = limiter->time;
    list->flash_safe = true;
    Envelope envelope = {.rise = 1.0f}; /* the first frame is taken as it is */
    if (limiter->started) {
        const float fall_lag = limiter->since_rise < HOLD ? HELD_FALL_LAG : FALL_LAG;
        envelope = (Envelope){.rise = approach(0.0f, 1.0f, RISE_LAG, seconds),
                              .fall = approach(0.0f, 1.0f, fall_lag, seconds),
                              .move = approach(0.0f, 1.0f, MOVE_LAG, seconds)};
    }
    follow_environment(&envelope, &limiter->environment, &list->environment);
    follow_lights(limiter, &envelope, list);
    limiter->since_rise = envelope.rose ? 0.0f : limiter->since_rise + seconds;
    limiter->started = true;
    glow_limiter_apply(limiter->glows, list, seconds);
}
