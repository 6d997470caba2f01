/* One arc: when it takes a new path, how it fades, and its shape at an instant. */
#include "scenes/arcs/arcs.h"

static const float GLOW_LAG = 0.16f;
static const float CORE_LAG = 0.04f;
static const float GHOST_LAG = 0.22f;
static const float RISE_SPEED = 0.3f; /* m/s */
static const float MOST_RISE = 0.1f;  /* of its span */
static const float BRIDGE_BOW = 0.4f; /* of its span */
static const float BRIDGE_LAG = 0.35f;
static const float DAZZLE = 1.6f; /* s from the last arc until the lamp casts the shadows again */
static const float STILL_HOT = 0.25f; /* s for which a new arc follows the last one's path */
static const float FOOT_SLIDE = 0.3f; /* m: if an end jumps farther, the arc strikes anew */

static const float EXIT_SPREAD = 0.75f; /* how far from the emitter's bottom an arc may leave it */
static const float WIDEST_SWAY = 1.8f;  /* m: a longer arc writhes no farther than one this long */
static const float FORK_LIFE = 0.4f;
static const float POINTS_A_METRE = 240.0f;
static const float FORK_POINTS_A_METRE = 70.0f;
enum { LEAST_FORK_POINTS = 7, LEAST_POINTS = 48, MOST_POINTS = 640 };

static ArcStyle style_of(const Arcs *arcs) {
    return (ArcStyle)setting_int(&arcs->stage->settings, ARCS_STYLE);
}

bool channel_is_live(const Channel *channel) {
    return channel->burn > 0.0f;
}

bool channels_touch(const Arcs *arcs, const Terminal *terminal) {
    bool touch = false;
    for (const Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS;
         channel++) {
        touch |=
            channel_is_live(channel) && channel->kind != CHANNEL_BRUSH &&
            (terminal_shares(&channel->from, terminal) || terminal_shares(&channel->to, terminal));
    }
    return touch;
}

/* An arc leaves the emitter's underside, on the side of its target, unless that is high up. */
static Terminal emitter_exit(Arcs *arcs, vec3s target) {
    const vec3s toward = vec3_direction(glms_vec3_sub(target, EMITTER_CENTRE), VEC3_UP);
    const vec3s down = vec3_along(V3(0.0f, -1.0f, 0.0f), toward, EXIT_SPREAD);
    const vec3s exit =
        perturb(toward.y > -0.3f ? toward : glms_vec3_normalize(down), 0.0f, 0.2f, &arcs->random);
    return terminal_on_body(arcs, TERMINAL_EMITTER, arcs->emitter,
                            vec3_along(EMITTER_CENTRE, exit, EMITTER_RADIUS));
}

static void take_new_path(Arcs *arcs, Channel *channel) {
    channel->ghost = channel->path;
    arc_path_bow(&channel->ghost, channel->rise);
    channel->ghost_seed = channel->seed;
    channel->ghost_glow = channel_is_live(channel) ? channel->glow : 0.0f;
    channel->seed = random_bits(&arcs->random);
    channel->path_age = channel->rise = 0.0f;
    if (channel->from.kind == TERMINAL_EMITTER) {
        channel->from = emitter_exit(arcs, channel->to.point);
    }
    const SettingGroup *settings = &arcs->stage->settings;
    /* The even field between spheres, and the heat of a long burn, keep an arc straighter. */
    const float tilt = arcs->is_gap || channel->kind == CHANNEL_BRIDGE ? 0.45f : 1.0f;
    ArcPathDef def = {.source = channel->from.point,
                      .target = channel->to.point,
                      .steps = setting_int(settings, ARCS_STEPS),
                      .min_angle = tilt * glm_rad(setting_float(settings, ARCS_MIN_ANGLE)),
                      .max_angle = tilt * glm_rad(setting_float(settings, ARCS_MAX_ANGLE))};
    /* Ends that meet give it no direction yet. */
    def.target.x += glms_vec3_distance(def.source, def.target) < 1e-3f ? 2e-3f : 0.0f;
    obstacles_grow_path(arcs, channel, def);
}

/* The latest arc is kept for --export, however dark it is. */
static float claim_on(const Arcs *arcs, const Channel *channel) {
    float claim = channel->glow;
    for (int i = 0; i < arcs->latest.count; i++) {
        claim += channel == &arcs->channels[arcs->latest.channels[i]] ? 0.5f : 0.0f;
    }
    return claim;
}

/* The one that is burning or still hot there, or else the one that is least missed. */
static Channel *find_channel(Arcs *arcs, ChannelKind kind, const Terminal *from, const Terminal *to,
                             bool *found) {
    Channel *darkest = arcs->channels;
    for (Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS; channel++) {
        *found = channel->path.count > 0 && channel->dark < STILL_HOT && channel->kind == kind &&
                 terminal_shares(&channel->from, from) && terminal_shares(&channel->to, to) &&
                 (to->kind != TERMINAL_FIXED || to->body == arcs->toys.cage ||
                  glms_vec3_distance(channel->to.point, to->point) < FOOT_SLIDE);
        if (*found) {
            return channel;
        }
        darkest = claim_on(arcs, channel) < claim_on(arcs, darkest) ? channel : darkest;
    }
    return darkest;
}

Channel *channel_feed(Arcs *arcs, ChannelKind kind, Terminal from, Terminal to, bool *began) {
    bool found = false;
    Channel *channel = find_channel(arcs, kind, &from, &to, &found);
    const bool anew = !found || (kind == CHANNEL_ARC && channel->path_age >= PATH_LIFE);
    channel->burn = found ? channel->burn : 0.0f;
    *began = !channel_is_live(channel);
    channel->kind = kind;
    channel->from = anew || from.kind != TERMINAL_EMITTER ? from : channel->from;
    channel->to = to;
    if (anew) {
        take_new_path(arcs, channel);
    } else if (glms_vec3_distance(channel->from.point, to.point) > 1e-3f) {
        arc_path_move_ends(&channel->path, channel->from.point, to.point);
    }
    channel->burn = 1.5f * STEP_SECONDS;
    channel->dark = 0.0f;
    channel->core = channel->glow = 1.0f;
    return channel;
}

static void channel_step(Channel *channel) {
    channel->path_age += STEP_SECONDS;
    channel->burn = fmaxf(channel->burn - STEP_SECONDS, 0.0f);
    channel->ghost_glow = approach(channel->ghost_glow, 0.0f, GHOST_LAG, STEP_SECONDS);
    if (channel_is_live(channel)) {
        const float span = glms_vec3_distance(channel->from.point, channel->to.point);
        channel->rise = channel->kind == CHANNEL_BRIDGE
                            ? approach(channel->rise, BRIDGE_BOW * span, BRIDGE_LAG, STEP_SECONDS)
                            : fminf(channel->rise + RISE_SPEED * STEP_SECONDS, MOST_RISE * span);
        return;
    }
    channel->dark += STEP_SECONDS;
    channel->core = approach(channel->core, 0.0f, CORE_LAG, STEP_SECONDS);
    channel->glow = approach(channel->glow, 0.0f, GLOW_LAG, STEP_SECONDS);
}

/* The shadows jump with each new path, and no more often. */
static void follow_glare(Arcs *arcs) {
    ArcGlare *glare = &arcs->glare;
    glare->age += STEP_SECONDS;
    if (glare->age < PATH_LIFE) {
        return;
    }
    ArcGlare next = {0};
    for (const Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS;
         channel++) {
        if (channel_is_live(channel) && channel->kind == CHANNEL_ARC &&
            channel->from.kind == TERMINAL_EMITTER) {
            next =
                (ArcGlare){true, polyline_point(channel->path.points, channel->path.count, 0.25f)};
        }
    }
    *glare = next.on || (glare->on && glare->age > DAZZLE) ? next : *glare;
}

void channels_step(Arcs *arcs) {
    follow_glare(arcs);
    for (Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS; channel++) {
        if (channel->glow > 1e-3f) {
            channel_step(channel);
        }
    }
}

ArcPath channel_path_shown(const Arcs *arcs, const Channel *channel, const Moment *moment) {
    ArcPath path = channel->path;
    if (channel_is_live(channel)) {
        arc_path_move_ends(&path, terminal_shown(arcs, &channel->from, moment),
                           terminal_shown(arcs, &channel->to, moment));
    }
    arc_path_bow(&path, channel->rise);
    return path;
}

float channel_sway(float time) {
    return 3.0f * time;
}

void channel_line(const Arcs *arcs, const ArcPath *path, uint32_t seed, float time, int most,
                  ArcLine *line) {
    const float span = glms_vec3_distance(path->points[0], path->points[path->count - 1]);
    const float share = WIDEST_SWAY / fmaxf(span, WIDEST_SWAY);
    switch (style_of(arcs)) {
    case STYLE_JAGGED:
        arc_line_jagged(line, path);
        break;
    case STYLE_SMOOTH:
        arc_line_smooth(line, path, seed, channel_sway(time));
        break;
    default:
        arc_line_plasma(line, path,
                        &(Plasma){seed, .drift = time, .flicker = time, .writhe = 0.055f * share,
                                  .crinkle = 0.032f * share},
                        int_clamp((int)(POINTS_A_METRE * span), LEAST_POINTS, most));
    }
}

void fork_trace(Fork *fork, vec3s root, vec3s reach, uint32_t seed, float grown, float time) {
    const float length = glms_vec3_norm(reach);
    fork->count = int_clamp((int)(FORK_POINTS_A_METRE * length), LEAST_FORK_POINTS, FORK_POINTS);
    const float stride = grown / (float)(fork->count - 1);
    float broad[FORK_POINTS], fine[FORK_POINTS];
    for (int i = 0; i < fork->count; i++) {
        const float t = stride * (float)i;
        broad[i] = 0.2f * length * t;
        fine[i] = 0.04f * length * glm_min(8.0f * t, 1.0f);
        fork->points[i] =
            vec3_along(vec3_along(root, reach, t), noise_hash_vector(seed + 2U, i), 0.3f * fine[i]);
    }
    noise2_vector_add(fork->points, fork->count, seed, 3.5f * stride, time, broad);
    noise2_vector_add(fork->points, fork->count, seed + 1U, 15.0f * stride, 5.0f * time, fine);
}

/* Forks need no state. Each slot lives one short life after another, and a life's number seeds it.
 * Those of the second half of the slots branch from those of the first. */
static void add_forks(ArcShape *shape, uint32_t seed, float time, float size) {
    const ArcLine *line = &shape->line;
    const vec3s span = glms_vec3_sub(line->points[line->count - 1], line->points[0]);
    const int half = MAX_FORKS / 2;
    for (int slot = 0; slot < half; slot++) {
        const float lives = time / FORK_LIFE + (float)slot / (float)half;
        const float age = lives - floorf(lives);
        Random random = random_seeded((uint64_t)seed << 32 | (uint32_t)((int)lives * half + slot));
        const vec3s root =
            polyline_point(line->points, line->count, random_range(&random, 0.04f, 0.8f));
        const float length =
            size * fminf(glms_vec3_norm(span), 2.5f) * random_range(&random, 0.12f, 0.45f);
        const vec3s reach = perturb(glms_vec3_scale_as(span, length), 0.5f, 1.25f, &random);
        const float grown = fminf(0.2f + 4.0f * age, 1.0f);

        Fork *fork = &shape->forks[slot];
        fork_trace(fork, root, reach, random_bits(&random), grown, time);
        fork->strength = (1.0f - age * age) * random_range(&random, 0.35f, 1.0f);

        Fork *twig = &shape->forks[half + slot];
        const vec3s crotch = fork->points[fork->count / 5 + random_below(&random, fork->count / 3)];
        const vec3s twig_reach = perturb(glms_vec3_scale(reach, 0.5f), 0.5f, 0.9f, &random);
        fork_trace(twig, crotch, twig_reach, random_bits(&random), grown * grown, time);
        twig->strength = 0.45f * fork->strength;
    }
    shape->fork_count = 2 * half;
}

void channel_shape(const Arcs *arcs, const Channel *channel, const Moment *moment,
                   ArcShape *shape) {
    const ArcPath path = channel_path_shown(arcs, channel, moment);
    const float time = arcs_time(arcs, moment->blend) - channel->dark;
    channel_line(arcs, &path, channel->seed, time, MOST_POINTS, &shape->line);
    shape->fork_count = 0;
    if (style_of(arcs) == STYLE_PLASMA) {
        add_forks(shape, channel->seed, time, channel->kind == CHANNEL_BRIDGE ? 0.4f : 1.0f);
    }
}
