/* How arcs look: a white thread in a brush of violet streamers, which lights the room. */
#include "scenes/arcs/arcs.h"

static const vec3s CORE_COLOR = {{15.0f, 14.0f, 22.0f}};
static const vec3s SHEATH_COLOR = {{0.45f, 0.26f, 1.7f}};
static const vec3s FLAME_COLOR = {{0.8f, 0.2f, 0.6f}}; /* of an arc that has burnt for long */
static const vec3s HALO_COLOR = {{0.022f, 0.014f, 0.12f}};
static const vec3s FORK_COLOR = {{2.4f, 1.5f, 7.5f}};
static const vec3s STREAMER_COLOR = {{1.9f, 0.8f, 5.5f}};
static const vec3s AFTERGLOW_COLOR = {{0.2f, 0.04f, 0.28f}};
static const vec3s LIGHT_COLOR = {{0.34f, 0.32f, 1.35f}}; /* for each metre of arc */
static const vec3s GLARE_COLOR = {{1.9f, 1.75f, 3.2f}};
static const float LONGEST_LIGHT = 2.2f; /* m: a longer arc is no brighter */
static const float FAINTEST = 0.01f;
static const float AFTERGLOW_RISE = 0.22f; /* m/s: it is hot air */

/* The core's radius close up, and the angle that glare widens it to from afar. */
static const float THREAD = 0.0006f;
static const float THREAD_ANGLE = 0.00085f;
static const float STREAMERS_A_METRE = 55.0f;
static const float STREAMER_LIFE = 0.16f;

enum { SHEATH_POINTS = 74, HALO_POINTS = 7, STREAMER_POINTS = 8, MOST_STREAMERS = 120 };
enum { WISP_POINTS = 2 * SHEATH_POINTS - 1 }; /* enough for a line that is only a blur */
enum { CORONA_STREAMERS = 9, BRUSH_FORKS = 12, CRAWLERS = 8, KNOTS = 34, MOST_ARC_LIGHTS = 2 };
enum { TIME_WRAP = 600 * STEPS_PER_SECOND };

float arcs_time(const Arcs *arcs, float blend) {
    return ((float)(arcs->stage->steps % TIME_WRAP) + blend) * STEP_SECONDS;
}

static float thread_at(const DrawList *list, vec3s point) {
    return glm_max(THREAD, THREAD_ANGLE * glms_vec3_distance(point, list->head.position));
}

/* Filaments need no state. Each slot lives one short life after another, and a life's number seeds
 * it. `age` is from 0 to 1. */
static Random slot_life(uint32_t seed, int slot, float lives, float *age) {
    const float own = lives + noise_hash(seed, slot);
    *age = own - floorf(own);
    return random_seeded((uint64_t)(seed + (uint32_t)slot) << 32 | (uint32_t)(int)own);
}

/* A wide ribbon costs pixels for each segment, so it follows the line at fewer points. */
static void draw_coarse(DrawList *list, const ArcLine *line, int most, Ribbon ribbon, float lift) {
    vec3s points[SHEATH_POINTS];
    float widths[SHEATH_POINTS];
    ribbon.points = points;
    ribbon.widths = widths;
    ribbon.count = int_min(line->count, most);
    for (int i = 0; i < ribbon.count; i++) {
        const float t = (float)i / (float)(ribbon.count - 1);
        points[i] = polyline_point(line->points, line->count, t);
        points[i].y += lift * 4.0f * t * (1.0f - t);
        widths[i] = thread_at(list, points[i]);
    }
    draw_ribbon(list, &ribbon);
}

/* `width` is in threads. */
static void draw_filament(DrawList *list, const vec3s *points, int count, vec3s color,
                          float width) {
    float taper[FORK_POINTS];
    for (int i = 0; i < count; i++) {
        taper[i] = 1.0f - 0.75f * (float)i / (float)(count - 1);
    }
    draw_ribbon(list, &(Ribbon){points, count, color, width * thread_at(list, points[0]),
                                .widths = taper, .strengths = taper});
}

static void draw_fork(DrawList *list, const Fork *fork, vec3s color, float width) {
    draw_filament(list, fork->points, fork->count, glms_vec3_scale(color, fork->strength), width);
}

/* Fine hairs that dart out from a line, mostly sideways, and fork once. */
static void draw_streamers(DrawList *list, const vec3s *line, int count, uint32_t seed, float time,
                           float strength) {
    const vec3s span = glms_vec3_sub(line[count - 1], line[0]);
    const float length = glms_vec3_norm(span), longest = fminf(0.03f + 0.12f * length, 0.17f);
    const vec3s ahead = vec3_direction(span, VEC3_UP);
    const int slots = int_min(1 + (int)(STREAMERS_A_METRE * length), MOST_STREAMERS);
    for (int slot = 0; slot < slots; slot++) {
        float age = 0.0f;
        Random random = slot_life(seed, slot, time / STREAMER_LIFE, &age);
        vec3s points[STREAMER_POINTS] = {polyline_point(line, count, random_unit(&random))};
        const float size = random_range(&random, 0.45f, 1.0f);
        const float stride = longest * size * size / STREAMER_POINTS;
        const uint32_t own = random_bits(&random);
        /* Across the line and a little along it; its twig, and each step, stray from that. */
        vec3s way = vec3_along(glms_vec3_cross(ahead, noise_hash_vector(own, 0)), ahead,
                               0.8f * random_unit(&random));
        const vec3s color = glms_vec3_scale(STREAMER_COLOR, strength * size * (1.0f - age * age));
        for (int from = 0; from <= STREAMER_POINTS / 2 - 1; from += STREAMER_POINTS / 2 - 1) {
            way = vec3_direction(
                vec3_along(way, noise_hash_vector(own, 1), from == 0 ? 0.0f : 1.0f), ahead);
            for (int i = from + 1; i < STREAMER_POINTS; i++) {
                const vec3s stray = noise_hash_vector(own, 1 + i + from * STREAMER_POINTS);
                points[i] = vec3_along(points[i - 1], vec3_along(way, stray, 0.5f), stride);
            }
            draw_filament(list, points + from, STREAMER_POINTS - from,
                          glms_vec3_scale(color, from == 0 ? 1.0f : 0.6f), 0.55f);
        }
    }
}

/* Where a line that ends at the centre of a ball enters it. */
static vec3s entry_point(const ArcLine *line, float radius) {
    const vec3s centre = line->points[line->count - 1];
    int outside = line->count - 1;
    while (outside > 0 && glms_vec3_distance(line->points[outside], centre) < radius) {
        outside--;
    }
    return vec3_along(centre, vec3_direction(glms_vec3_sub(line->points[outside], centre), VEC3_UP),
                      radius);
}

static void draw_hot_spot(DrawList *list, vec3s position, const Channel *channel) {
    const float thread = thread_at(list, position);
    draw_glow(list, position, 11.0f * thread, glms_vec3_scale(CORE_COLOR, channel->core));
    draw_glow(list, position, 45.0f * thread, glms_vec3_scale(SHEATH_COLOR, 0.5f * channel->glow));
}

static void draw_core(DrawList *list, const ArcShape *shape, const Channel *channel, float time) {
    /* Knots of brightness race along it, but their sum, which is what blooms, hardly changes. */
    const ArcLine *line = &shape->line;
    const float taper = channel->kind == CHANNEL_LEADER ? 0.95f : 0.3f;
    float widths[MAX_ARC_POINTS], knots[KNOTS + 2];
    for (int i = 0; i < COUNT(knots); i++) {
        knots[i] = 1.0f + 0.3f * noise1(channel->seed + (uint32_t)i, 22.0f * time);
    }
    for (int i = 0; i < line->count; i++) {
        const float t = (float)i / (float)(line->count - 1);
        const int knot = (int)(KNOTS * t);
        widths[i] = thread_at(list, line->points[i]) * (1.15f - taper * t) *
                    glm_lerp(knots[knot], knots[knot + 1], KNOTS * t - (float)knot);
    }
    draw_ribbon(list, &(Ribbon){line->points, line->count,
                                glms_vec3_scale(CORE_COLOR, channel->core), 1.0f, widths});
    for (int i = 0; i < shape->fork_count; i++) {
        draw_fork(list, &shape->forks[i], glms_vec3_scale(FORK_COLOR, channel->core), 0.7f);
    }
    if (shape->fork_count > 0) {
        draw_streamers(list, line->points, line->count, channel->seed, time, channel->core);
    }
}

/* A broom of streamers on a short bright stem. */
static void draw_brush(DrawList *list, const ArcPath *path, const Channel *channel, float time) {
    const vec3s root = path->points[0];
    const vec3s span = glms_vec3_sub(path->points[path->count - 1], root);
    for (int slot = 0; slot < BRUSH_FORKS; slot++) {
        float age = 0.0f;
        Random random = slot_life(1, slot, time / (1.5f * STREAMER_LIFE), &age);
        const float share = random_range(&random, 0.5f, 1.0f);
        const vec3s reach = glms_vec3_scale(perturb(span, 0.0f, 0.55f, &random), share);
        Fork fork = {.strength = channel->core * (1.0f - age * age)};
        fork_trace(&fork, root, reach, random_bits(&random), fminf(0.5f + 2.0f * age, 1.0f), time);
        draw_fork(list, &fork, STREAMER_COLOR, 0.8f);
        if (slot % 3 == 0) {
            draw_streamers(list, fork.points, fork.count, (uint32_t)slot, time, fork.strength);
        }
    }
    draw_glow(list, root, 22.0f * thread_at(list, root),
              glms_vec3_scale(SHEATH_COLOR, channel->core));
}

/* From where the cage is struck, sparks run down over its bars. */
static void draw_crawlers(DrawList *list, vec3s foot, const Channel *channel, float time) {
    for (int slot = 0; slot < CRAWLERS; slot++) {
        float age = 0.0f;
        Random random = slot_life(2, slot, time / (2.0f * STREAMER_LIFE), &age);
        Fork fork = {.strength = channel->core * (1.0f - age * age)};
        const uint32_t seed = random_bits(&random);
        fork_trace(&fork, foot, perturb(V3(0.0f, -0.9f, 0.0f), 0.3f, 1.4f, &random), seed,
                   fminf(0.3f + 1.5f * age, 1.0f), time);
        for (int i = 0; i < fork.count; i++) {
            const float height = fork.points[i].y - CAGE_FOOT.y;
            const vec3s axis = vec3_along(CAGE_FOOT, VEC3_UP, glm_clamp(height, 0.0f, CAGE_WALL));
            const vec3s out = vec3_direction(glms_vec3_sub(fork.points[i], axis), VEC3_UP);
            fork.points[i] = vec3_along(axis, out, CAGE_RADIUS + 0.012f);
            fork.points[i].y = fmaxf(fork.points[i].y, CAGE_FOOT.y + 0.005f);
        }
        draw_fork(list, &fork, glms_vec3_center(FORK_COLOR, CORE_COLOR), 1.0f);
    }
}

static void draw_spark(const Arcs *arcs, const Channel *channel, const Moment *moment,
                       DrawList *list) {
    const float time = arcs_time(arcs, moment->blend);
    ArcShape shape;
    if (channel->ghost_glow > FAINTEST) {
        channel_line(arcs, &channel->ghost, channel->ghost_seed, time - channel->path_age,
                     WISP_POINTS, &shape.line);
        const Ribbon wisp = {.color = glms_vec3_scale(AFTERGLOW_COLOR, channel->ghost_glow),
                             .radius = 2.5f + 10.0f * channel->path_age};
        draw_coarse(list, &shape.line, SHEATH_POINTS, wisp, AFTERGLOW_RISE * channel->path_age);
    }
    /* Once it is out, its shape is still, and what is left of it rises and spreads. */
    if (channel->core < FAINTEST) {
        const ArcPath path = channel_path_shown(arcs, channel, moment);
        channel_line(arcs, &path, channel->seed, time - channel->dark, WISP_POINTS, &shape.line);
    } else {
        channel_shape(arcs, channel, moment, &shape);
    }
    const float lift = AFTERGLOW_RISE * channel->dark;
    const bool flames = channel->kind == CHANNEL_BRIDGE;
    const vec3s sheath = glms_vec3_lerp(glms_vec3_scale(AFTERGLOW_COLOR, channel->glow),
                                        flames ? FLAME_COLOR : SHEATH_COLOR, channel->core);
    const float spread = (flames ? 6.0f : 4.0f) + 14.0f * channel->dark;
    draw_coarse(list, &shape.line, SHEATH_POINTS, (Ribbon){.color = sheath, .radius = spread},
                lift);
    if (channel->core < FAINTEST) {
        return;
    }
    draw_coarse(list, &shape.line, HALO_POINTS,
                (Ribbon){.color = glms_vec3_scale(HALO_COLOR, channel->core), .radius = 50.0f},
                lift);
    draw_core(list, &shape, channel, time);
    draw_hot_spot(list, shape.line.points[0], channel);
    if (channel->kind != CHANNEL_LEADER) {
        draw_hot_spot(list, entry_point(&shape.line, channel->to.radius), channel);
    }
    if (channel->to.body != 0 && channel->to.body == arcs->toys.cage) {
        draw_crawlers(list, channel->to.point, channel, time);
    }
}

static float light_power(const Channel *channel) {
    const float length = glms_vec3_distance(channel->from.point, channel->to.point);
    const float share = channel->from.kind == TERMINAL_AIR    ? 0.0f /* the coil has its own */
                        : channel->kind == CHANNEL_BRUSH      ? 0.1f
                        : channel->from.kind == TERMINAL_WAND ? 0.2f
                                                              : 1.0f;
    return share * fminf(length, LONGEST_LIGHT) * channel->core;
}

/* Lights are dear, so only the brightest channels get one. */
static void draw_lights(const Arcs *arcs, float time, DrawList *list) {
    if (arcs->coil.singing) {
        draw_light(list, &(Light){glms_vec3_add(HALL_COIL_TOP, V3(-0.9f, 0.3f, 0.6f)),
                                  .color = LIGHT_COLOR, .radius = 0.3f});
    }
    for (const Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS;
         channel++) {
        const float power = light_power(channel);
        int brighter = 0;
        for (int i = 0; i < MAX_CHANNELS && power > 0.1f * FAINTEST; i++) {
            brighter += light_power(&arcs->channels[i]) > power;
        }
        if (power > 0.1f * FAINTEST && brighter < MOST_ARC_LIGHTS) {
            /* It stops short of both ends, so that it falls on them rather than lying in them. */
            const vec3s span = glms_vec3_sub(channel->to.point, channel->from.point);
            const float flicker = 1.0f + 0.7f * noise1(channel->seed, 30.0f * time);
            draw_light(list, &(Light){vec3_along(channel->from.point, span, 0.16f),
                                      glms_vec3_scale(span, 0.7f),
                                      glms_vec3_scale(LIGHT_COLOR, power * flicker), 0.03f});
        }
    }
}

/* An arc from the sphere outshines the lamp, and so takes over the one light that casts shadows. */
static void cast_shadows(const Arcs *arcs, DrawList *list) {
    float glow = 0.0f;
    for (const Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS;
         channel++) {
        glow = fmaxf(glow, channel->from.kind == TERMINAL_EMITTER ? channel->core : 0.0f);
    }
    const KeyLight lamp = list->environment.key;
    const vec3s arc = arcs->glare.position;
    list->environment.key = (KeyLight){.direction = VEC3_UP,
                                       .color = glms_vec3_lerp(lamp.color, GLARE_COLOR, glow),
                                       .focus = vec3_level(arc),
                                       .radius = 2.8f * arc.y,
                                       .distance = arc.y};
}

/* Small streamers that lick out from the emitter all the time. */
static void draw_corona(const Arcs *arcs, float time, DrawList *list) {
    const float share = arcs->kilovolts / MOST_KILOVOLTS;
    for (int slot = 0; slot < CORONA_STREAMERS; slot++) {
        float age = 0.0f;
        Random random = slot_life(3, slot, time / 0.55f, &age);
        const vec3s outward = perturb(V3(0.0f, -1.0f, 0.0f), 0.1f, 1.9f, &random);
        const vec3s reach = glms_vec3_scale(outward, share * random_range(&random, 0.16f, 0.48f));
        Fork streamer = {.strength = 0.7f * share * sinf(GLM_PIf * age)};
        fork_trace(&streamer, vec3_along(EMITTER_CENTRE, outward, EMITTER_RADIUS), reach,
                   random_bits(&random), fminf(0.3f + 2.0f * age, 1.0f), time);
        draw_fork(list, &streamer, FORK_COLOR, 0.75f);
        draw_glow(list, streamer.points[0], 14.0f * thread_at(list, streamer.points[0]),
                  glms_vec3_scale(SHEATH_COLOR, streamer.strength));
    }
}

void arcs_draw(const void *state, const Moment *moment, DrawList *list) {
    const Arcs *arcs = state;
    const float time = arcs_time(arcs, moment->blend);
    if (!arcs->is_gap) {
        draw_corona(arcs, time, list);
        toys_draw(arcs, moment, list);
    }
    for (int i = 0; i < MAX_CHANNELS; i++) {
        if (arcs->channels[i].glow < FAINTEST) {
            continue;
        }
        /* The overlay's marks lie along the arc, and would be lost in its glare. */
        Channel shown = arcs->channels[i];
        shown.core *= setting_int(&arcs->stage->common, VIEW_MATHS) ? 0.1f : 1.0f;
        if (shown.kind == CHANNEL_BRUSH) {
            const ArcPath path = channel_path_shown(arcs, &shown, moment);
            draw_brush(list, &path, &shown, time);
        } else {
            draw_spark(arcs, &shown, moment, list);
        }
    }
    draw_lights(arcs, time, list);
    if (arcs->glare.on) {
        cast_shadows(arcs, list);
    }
    marks_draw(arcs, moment, list);
    sparks_draw(&arcs->sparks, moment->blend, list);
    lever_draw(arcs, list);
}
