/* The way that an arc takes from conductor to conductor. Each gap takes its share of the voltage,
 * so it is the sum of the gaps that must be within reach. */
#include "scenes/arcs/arcs.h"

/* Metal draws a guided arc from this far off its straight line, and keeps it to KEEP times as far.
 * Toward its ends that narrows, by TAPER for each metre; and sooner if the mark is no knob, so
 * that its neighbours on a bench are spared. */
static const float CAPTURE = 0.4f;
static const float KEEP = 1.8f;
static const float TAPER = 0.9f, FINE_TAPER = 0.3f;
/* Air is uneven, so a gap may act as if longer or shorter by this share. */
static const float UNEVENNESS = 0.08f;
static const float TOUCHING = 0.004f; /* m */

static bool has_visited(const ArcRoute *route, const Terminal *source, const Terminal *terminal) {
    bool visited = terminal_shares(source, terminal);
    for (int i = 0; i < route->count; i++) {
        visited |= terminal_shares(&route->to[i], terminal);
    }
    return visited;
}

/* Everything that can be struck, in turn: the wands, and then each body at its nearest place. */
typedef struct ConductorScan {
    int wands;
    BodyId body;
} ConductorScan;

static bool next_candidate(const Arcs *arcs, ConductorScan *all, vec3s from, Among among,
                           Terminal *found) {
    const World *world = arcs->stage->world;
    while (all->wands < HAND_COUNT) {
        *found = terminal_wand(arcs, all->wands++);
        if (found->kind != TERMINAL_NONE && !cage_holds(found->point)) {
            return true;
        }
    }
    while ((all->body = world_next(world, all->body)) != 0) {
        if (among == AMONG_ALL || world_info(world, all->body)->type == BODY_DYNAMIC) {
            *found = conductor_nearest(arcs, all->body, from);
            if (found->kind != TERMINAL_NONE) {
                return true;
            }
        }
    }
    return false;
}

/* An arc leaves a loose thing at the place nearest to where it is going. */
static Terminal exit_toward(const Arcs *arcs, Terminal here, vec3s point) {
    return here.kind == TERMINAL_LOOSE ? conductor_nearest(arcs, here.body, point) : here;
}

static void add_hop(ArcRoute *route, Terminal from, Terminal to) {
    route->air += terminal_gap(&from, &to);
    route->from[route->count] = from;
    route->to[route->count++] = to;
}

static Terminal floor_under(const Arcs *arcs, vec3s point) {
    const Hit hit = world_cast(arcs->stage->world, &(Cast){.from = V3(point.x, 0.001f, point.z),
                                                           .to = V3(point.x, -1.0f, point.z),
                                                           .ignores = GROUPS_UNSEEN,
                                                           .among = AMONG_FIXED});
    return terminal_on_body(arcs, TERMINAL_FIXED, hit.body, vec3_level(point));
}

/* The field is strongest across the shortest gap. Concrete is damp enough to be earth too. */
static void run_to_earth(const Arcs *arcs, ArcRoute *route, Terminal source, float reach,
                         uint32_t luck) {
    Terminal here = route->count > 0 ? route->to[route->count - 1] : source;
    while (route->count < MAX_HOPS && (route->count == 0 || here.kind == TERMINAL_LOOSE)) {
        Terminal best = floor_under(arcs, here.point), next;
        Terminal best_exit = exit_toward(arcs, here, best.point);
        float least = terminal_gap(&best_exit, &best);
        for (ConductorScan all = {0}; next_candidate(arcs, &all, here.point, AMONG_ALL, &next);) {
            if (has_visited(route, &source, &next)) {
                continue;
            }
            const Terminal exit = exit_toward(arcs, here, next.point);
            const float uneven = 2.0f * noise_hash(luck, next.body + next.hand) - 1.0f;
            const float gap = terminal_gap(&exit, &next) * (1.0f + UNEVENNESS * uneven);
            if (gap < least) {
                best = next;
                best_exit = exit;
                least = gap;
            }
        }
        const float gap = terminal_gap(&best_exit, &best);
        const bool stands_on_earth = gap < TOUCHING && best.kind == TERMINAL_FIXED;
        if (route->count > 0 && (route->air + gap > reach || stands_on_earth)) {
            return;
        }
        add_hop(route, best_exit, best);
        here = best;
    }
}

ArcRoute route_by_field(const Arcs *arcs, Terminal source, float reach, uint32_t luck) {
    ArcRoute route = {0};
    run_to_earth(arcs, &route, source, reach, luck);
    return route;
}

/* The first wand or loose conductor near the way, beyond `*passed` metres; or else `goal`. */
static Terminal next_on_way(const Arcs *arcs, const ArcRoute *route, const Terminal *source,
                            Terminal goal, float *passed) {
    const vec3s here = route->count > 0 ? route->to[route->count - 1].point : source->point;
    const float length = glms_vec3_distance(source->point, goal.point);
    const float taper = goal.kind == TERMINAL_KNOB ? TAPER : FINE_TAPER;
    Terminal first = goal, next;
    float least = length;
    for (ConductorScan all = {0}; next_candidate(arcs, &all, here, AMONG_LOOSE, &next);) {
        const vec3s middle =
            next.body != 0 ? world_position(arcs->stage->world, next.body) : next.point;
        const vec3s foot = segment_nearest(source->point, goal.point, middle);
        const float along = glms_vec3_distance(source->point, foot);
        const float capture = fminf(CAPTURE * (channels_touch(arcs, &next) ? KEEP : 1.0f),
                                    taper * fminf(along, length - along));
        if (next.kind != TERMINAL_KNOB && along > *passed && along < least &&
            glms_vec3_distance(middle, foot) < capture && !terminal_shares(&next, &goal) &&
            !has_visited(route, source, &next)) {
            first = next;
            least = along;
        }
    }
    *passed = least;
    return first;
}

ArcRoute route_guided(const Arcs *arcs, Terminal source, Terminal goal, float reach) {
    ArcRoute route = {0};
    Terminal here = source;
    float passed = 0.0f;
    do {
        Terminal next =
            route.count < MAX_HOPS - 1 ? next_on_way(arcs, &route, &source, goal, &passed) : goal;
        if (next.kind == TERMINAL_LOOSE || (next.body != 0 && next.body == arcs->toys.cage)) {
            next = conductor_nearest(arcs, next.body, here.point);
        }
        const Terminal exit = exit_toward(arcs, here, next.point);
        add_hop(&route, exit, next);
        route.air = obstacles_let_by(arcs, &exit, &next) ? route.air : INFINITY;
        here = next;
    } while (here.kind == TERMINAL_LOOSE && !terminal_shares(&here, &goal));

    const int to_goal = route.count;
    run_to_earth(arcs, &route, source, reach, 0);
    route.onward = route.count - to_goal;
    return route;
}
