/* What the triggers do: arcs from the sphere, from a wand, and between the two wands. */
#include "scenes/arcs/arcs.h"

const Sound arc_snap = {
    .seconds = 0.6f,
    .reach = 4.0f,
    .layers = {{WAVE_NOISE, 0.5f, 3200.0f, .decay = 0.016f},
               {WAVE_SINE, 0.3f, 150.0f, 45.0f, .decay = 0.06f},
               {WAVE_CRACKLE, 0.3f, 700.0f, .decay = 0.07f},
               {WAVE_NOISE, 0.12f, 900.0f, 400.0f, .delay = 0.03f, .decay = 0.11f}}};
const Sound arc_buzz = {.seconds = 1.5f,
                        .loops = true,
                        .reach = 3.0f,
                        .layers = {{WAVE_PULSES, 0.45f, 100.0f, .brightness = 5000.0f},
                                   {WAVE_CRACKLE, 0.3f, 170.0f},
                                   {WAVE_NOISE, 0.25f, 4200.0f, .throb = 100.0f}}};
const Sound arc_hiss = {
    .seconds = 1.5f,
    .loops = true,
    .reach = 3.0f,
    .layers = {{WAVE_NOISE, 0.4f, 6500.0f, .throb = 100.0f}, {WAVE_CRACKLE, 0.2f, 420.0f}}};

/* A wand this near the emitter's surface draws an arc unasked, and keeps it to KEEP times as far.
 * A wand's own arc, too, can be drawn out farther than it could strike. */
static const float FLASHOVER = 0.55f;
static const float KEEP = 1.8f;
static const float DRAWN_OUT = 1.25f;
static const float BARE_REACH = 0.3f; /* m: from this near, a wand burns what is no metal */
/* Two wands strike across this much, or the less if each is aimed at a mark of its own. */
static const float BRIDGE_GAP = 0.6f;
static const float BUSY_BRIDGE_GAP = 0.25f;
static const float BRUSH_SHARE = 0.75f; /* of the gap, at most */
static const float LEAST_BRUSH = 0.05f; /* m */
static const float IDLE_BRUSH = 0.22f;  /* m, on each wand after their arc has snapped */

enum { VOICE_FLASHOVER = HAND_COUNT, VOICE_BRIDGE = 2 * HAND_COUNT };

static float wand_reach(const Arcs *arcs) {
    return WAND_SHARE * arcs_reach(arcs);
}

static void feel(const Arcs *arcs, const Terminal *terminal, float strength, Cues *cues) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        if (terminal->kind == TERMINAL_WAND
                ? terminal->hand == hand
                : terminal->body != 0 && terminal->body == arcs->stage->input.grabs[hand].held) {
            cue_haptic(cues, hand, strength, 0.05f);
        }
    }
}

static void note_latest(Arcs *arcs, const Channel *channel) {
    arcs->latest = (ArcChain){.channels = {(int)(channel - arcs->channels)}, .count = 1};
}

static void count_strike(Arcs *arcs, const Channel *channel) {
    arcs->knob_strikes += channel->to.kind == TERMINAL_KNOB;
    arcs->wand_strikes += channel->to.kind == TERMINAL_WAND;
    arcs->prop_strikes += channel->to.kind == TERMINAL_LOOSE;
    arcs->fixture_strikes += channel->to.kind == TERMINAL_FIXED;
    arcs->wand_arcs += channel->from.kind == TERMINAL_WAND;
}

/* Keeps an arc burning for this step. A press is heard and seen even if it was burning already. */
static void burn(Arcs *arcs, const ArcRoute *route, int voice, bool pressed, Cues *cues) {
    /* A short arc is quieter and higher. */
    const float size = glm_clamp(0.25f + 0.5f * route->air, 0.0f, 1.0f);
    const float pitch = 1.5f - 0.5f * size;
    ArcChain chain = {.count = route->count, .onward = route->onward};
    bool heard = false, fresh[MAX_HOPS] = {0};
    for (int hop = 0; hop < route->count; hop++) {
        fresh[hop] = pressed || !channels_touch(arcs, &route->to[hop]);
    }
    for (int hop = route->count - 1; hop >= 0; hop--) {
        bool began = false;
        const Channel *channel =
            channel_feed(arcs, CHANNEL_ARC, route->from[hop], route->to[hop], &began);
        chain.channels[hop] = (int)(channel - arcs->channels);
        if (fresh[hop]) {
            count_strike(arcs, channel);
        }
        if (began || pressed) {
            if (!heard) {
                cue_at(cues, &arc_snap, channel->to.point, 0.9f * size,
                       pitch * random_range(&arcs->random, 0.88f, 1.15f));
            }
            heard = true;
        }
        marks_burn(arcs, channel, began);
        tesla_wake(arcs, &channel->to);
        feel(arcs, &channel->from, 0.7f, cues);
        feel(arcs, &channel->to, 1.0f, cues);
    }
    arcs->latest = heard ? chain : arcs->latest;
    const vec3s middle = glms_vec3_center(route->from[0].point, route->to[0].point);
    cue_sound(cues, &(SoundCue){&arc_buzz, middle, 0.7f * size * size, pitch, .voice = voice});
}

/* Streamers that set out for `toward`, and die after `length`. */
static void brush(Arcs *arcs, Terminal source, vec3s toward, float length, int hand, Cues *cues) {
    const vec3s way = vec3_direction(glms_vec3_sub(toward, source.point), VEC3_UP);
    Terminal end = terminal_in_air(vec3_along(source.point, way, source.radius + length));
    end.hand = hand;
    bool began = false;
    const Channel *channel = channel_feed(arcs, CHANNEL_BRUSH, source, end, &began);
    if (began) {
        note_latest(arcs, channel);
    }
    cue_sound(cues,
              &(SoundCue){&arc_hiss, end.point, fminf(0.15f + 0.4f * length, 0.5f), .voice = hand});
}

static void count_press(Arcs *arcs, int hand) {
    arcs->strikes += !arcs->firings[hand].counted;
    arcs->firings[hand].counted = true;
}

static void strike(Arcs *arcs, const ArcRoute *route, int hand, Cues *cues) {
    const bool pressed = arcs->stage->input.fired[hand];
    count_press(arcs, hand);
    cue_haptic(cues, hand, pressed ? 0.8f : 0.2f, pressed ? 0.08f : 0.03f);
    burn(arcs, route, hand, pressed, cues);
}

/* ---- One hand ---- */

/* What the wand's own arc would strike, if anything is near enough. */
static Terminal near_mark(const Arcs *arcs, int hand, Terminal aimed, bool burning) {
    const Terminal wand = terminal_wand(arcs, hand);
    const float reach = wand_reach(arcs) * (burning ? DRAWN_OUT : 1.0f);
    if (wand.kind == TERMINAL_NONE) {
        return wand;
    }
    if (aimed.kind != TERMINAL_NONE && terminal_gap(&wand, &aimed) < reach) {
        return aimed;
    }
    const vec3s ahead = pose_ahead(arcs->stage->input.hands[hand].aim);
    const Hit hit = world_cast(
        arcs->stage->world, &(Cast){.from = wand.point,
                                    .to = vec3_along(wand.point, ahead, fminf(BARE_REACH, reach)),
                                    .ignores = GROUPS_UNSEEN,
                                    .among = AMONG_FIXED});
    return hit.body != 0 ? terminal_on_body(arcs, TERMINAL_FIXED, hit.body, hit.point)
                         : (Terminal){0};
}

static void take_aim(Arcs *arcs, int hand) {
    Firing *firing = &arcs->firings[hand];
    const Ray ray = ray_of(arcs->stage->input.hands[hand].aim);
    float least = INFINITY;
    for (int knob = 0; knob < RECEPTOR_COUNT; knob++) {
        const float angle = vec3_angle_between(
            ray.direction, glms_vec3_sub(stage_locate(arcs->stage, knob), ray.origin));
        firing->knob = angle < least ? knob : firing->knob;
        least = fminf(least, angle);
    }
    const Terminal aimed = conductor_aimed(arcs, hand);
    const Terminal near = near_mark(arcs, hand, aimed, firing->active && firing->own);
    firing->own = near.kind != TERMINAL_NONE;
    firing->aimed = firing->own ? near : aimed;
    tesla_wake(arcs, &aimed);
}

static void read_trigger(Arcs *arcs, int hand) {
    const Input *input = &arcs->stage->input;
    Firing *firing = &arcs->firings[hand];
    const bool held = input->hands[hand].present && input->hands[hand].fire;
    if (input->fired[hand]) {
        firing->remaining = setting_float(&arcs->stage->settings, ARCS_DURATION);
        firing->counted = false;
    }
    if (held && !arcs->is_gap) {
        take_aim(arcs, hand);
    }
    const bool had_mark = firing->aimed.kind != TERMINAL_NONE;
    terminal_follow(arcs, &firing->aimed);
    if (had_mark && firing->aimed.kind == TERMINAL_NONE) {
        firing->remaining = 0.0f; /* a tap whose mark has burst is spent */
    }
    if (firing->aimed.kind == TERMINAL_LOOSE &&
        cage_holds(world_position(arcs->stage->world, firing->aimed.body))) {
        firing->aimed = conductor_nearest(arcs, arcs->toys.cage, EMITTER_CENTRE);
    }
    firing->active = held || firing->remaining > 0.0f;
    firing->remaining = fmaxf(firing->remaining - STEP_SECONDS, 0.0f);
    firing->luck_age += STEP_SECONDS;
    if (input->fired[hand] || (firing->active && firing->luck_age >= PATH_LIFE)) {
        firing->luck = random_bits(&arcs->random);
        firing->luck_age = 0.0f;
    }
}

static void fire_wand(Arcs *arcs, int hand, Cues *cues) {
    const Terminal wand = terminal_wand(arcs, hand), mark = arcs->firings[hand].aimed;
    const float reach = DRAWN_OUT * wand_reach(arcs);
    if (wand.kind == TERMINAL_NONE || terminal_gap(&wand, &mark) > reach) {
        return;
    }
    const ArcRoute route = mark.kind == TERMINAL_EMITTER ? route_guided(arcs, mark, wand, reach)
                                                         : route_guided(arcs, wand, mark, reach);
    if (isfinite(route.air)) {
        strike(arcs, &route, hand, cues);
    } else {
        brush(arcs, wand, mark.point, LEAST_BRUSH, hand, cues);
    }
}

static void fire_sphere(Arcs *arcs, int hand, Cues *cues) {
    const Firing *firing = &arcs->firings[hand];
    const Terminal emitter = terminal_emitter(arcs);
    const float reach = arcs_reach(arcs);
    ArcRoute route = {.air = INFINITY};
    if (!setting_int(&arcs->stage->settings, ARCS_GUIDE)) {
        route = route_by_field(arcs, emitter, reach, firing->luck);
    } else {
        if (firing->aimed.kind > TERMINAL_EMITTER) {
            route = route_guided(arcs, emitter, firing->aimed, reach);
        }
        if (route.air > reach && firing->aimed.kind != TERMINAL_KNOB) {
            route = route_guided(arcs, emitter, terminal_knob(arcs, firing->knob), reach);
        }
    }
    if (route.air <= reach) {
        strike(arcs, &route, hand, cues);
        return;
    }
    const float length = fminf(reach, BRUSH_SHARE * terminal_gap(&emitter, &route.to[0]));
    brush(arcs, emitter, route.to[0].point, fmaxf(length, LEAST_BRUSH), hand, cues);
    cue_haptic(cues, hand, 0.08f, 0.03f);
}

static void fire_gap(Arcs *arcs, int hand, Cues *cues) {
    ArcRoute route = {.count = 1, .air = gap_spheres(arcs).gap};
    gap_terminals(arcs, &route.from[0], &route.to[0]);
    const float share = 1000.0f * arcs->kilovolts / arcs->breakdown;
    if (share >= 1.0f) {
        strike(arcs, &route, hand, cues);
    } else {
        brush(arcs, route.from[0], route.to[0].point, BRUSH_SHARE * share * route.air, hand, cues);
        cue_haptic(cues, hand, 0.08f, 0.03f);
    }
}

static void flash_over(Arcs *arcs, int hand, Cues *cues) {
    const Terminal emitter = terminal_emitter(arcs), wand = terminal_wand(arcs, hand);
    const float gap = terminal_gap(&emitter, &wand);
    bool drawn = false;
    for (const Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS;
         channel++) {
        drawn |= channel_is_live(channel) && channel->from.kind == TERMINAL_EMITTER &&
                 terminal_shares(&channel->to, &wand);
    }
    if (wand.kind != TERMINAL_NONE && gap > 0.0f &&
        gap < fminf(FLASHOVER, arcs_reach(arcs)) * (drawn ? KEEP : 1.0f)) {
        const ArcRoute route = {.from = {emitter}, .to = {wand}, .count = 1, .air = gap};
        burn(arcs, &route, VOICE_FLASHOVER + hand, false, cues);
    }
}

/* ---- Both hands ---- */

/* There is fixed metal in almost every direction, so that does not count. */
static bool has_mark(const Firing *firing) {
    const TerminalKind kind = firing->aimed.kind;
    return kind == TERMINAL_EMITTER || kind == TERMINAL_KNOB || kind == TERMINAL_LOOSE;
}

static void sustain_bridge(Arcs *arcs, const Terminal wands[HAND_COUNT], float stretch,
                           Cues *cues) {
    bool began = false;
    const Channel *channel = channel_feed(arcs, CHANNEL_BRIDGE, wands[0], wands[1], &began);
    const vec3s middle = glms_vec3_center(wands[0].point, wands[1].point);
    if (began) {
        note_latest(arcs, channel);
        arcs->bridges++;
        cue_at(cues, &arc_snap, middle, 0.35f, 1.5f);
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        count_press(arcs, hand);
    }
    cue_both_hands(cues, began ? 1.0f : 0.3f + 0.55f * stretch, 0.04f);
    cue_sound(cues, &(SoundCue){&arc_buzz, middle, 0.15f + 0.3f * stretch, 1.35f - 0.6f * stretch,
                                .voice = VOICE_BRIDGE});
}

/* Returns whether the wands are busy with each other. */
static bool join_wands(Arcs *arcs, Cues *cues) {
    const Terminal wands[HAND_COUNT] = {terminal_wand(arcs, 0), terminal_wand(arcs, 1)};
    const Firing *firings = arcs->firings;
    if (!firings[0].active || !firings[1].active || wands[0].kind == TERMINAL_NONE ||
        wands[1].kind == TERMINAL_NONE) {
        arcs->bridge = BRIDGE_NONE;
        return false;
    }
    const float gap = terminal_gap(&wands[0], &wands[1]), longest = wand_reach(arcs);
    const bool busy = arcs->bridge == BRIDGE_NONE && has_mark(&firings[0]) && has_mark(&firings[1]);
    if (gap < fminf(busy ? BUSY_BRIDGE_GAP : BRIDGE_GAP, 0.6f * longest)) {
        arcs->bridge = BRIDGE_BURNING;
    } else if (arcs->bridge == BRIDGE_BURNING && gap > longest) {
        arcs->bridge = BRIDGE_SNAPPED;
        cue_at(cues, &arc_snap, glms_vec3_center(wands[0].point, wands[1].point), 0.6f, 0.8f);
        cue_both_hands(cues, 1.0f, 0.1f);
    }
    if (arcs->bridge == BRIDGE_BURNING) {
        sustain_bridge(arcs, wands, gap / longest, cues);
    }
    for (int hand = 0; hand < HAND_COUNT && arcs->bridge == BRIDGE_SNAPPED; hand++) {
        brush(arcs, wands[hand], wands[1 - hand].point, IDLE_BRUSH * longest, hand, cues);
    }
    return arcs->bridge != BRIDGE_NONE;
}

void firing_step(Arcs *arcs, Cues *cues) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        read_trigger(arcs, hand);
    }
    const bool joined = !arcs->is_gap && join_wands(arcs, cues);
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const Firing *firing = &arcs->firings[hand];
        if (firing->active && !joined) {
            (arcs->is_gap ? fire_gap : firing->own ? fire_wand : fire_sphere)(arcs, hand, cues);
        }
        if (!arcs->is_gap) {
            flash_over(arcs, hand, cues);
        }
    }
}
