/* An arc burns in air, so it goes round whatever solid is between its ends. */
#include "scenes/arcs/arcs.h"

/* Within this of an end, it is meeting what it strikes, or what that stands on. */
static const float LANDING = 0.04f; /* m */
/* A way round turns at a point beside the obstacle: at first this far aside, then farther. */
static const float NEAREST_DETOUR = 0.15f;
static const float DETOUR_GROWTH = 1.5f;
static const float BERTH = 0.12f; /* m more, where there is room, for an arc to writhe in */

enum { DETOUR_RINGS = 6, DETOUR_BEARINGS = 8, MOST_WALKS = 12 };

typedef struct AirGap {
    const Arcs *arcs;
    const Terminal *from, *to;
} AirGap;

/* A fixed prop may be a whole row of machines, so only its part at the terminal counts. */
static bool is_at_end(const Terminal *end, const Hit *hit) {
    return end->kind == TERMINAL_FIXED || end->body == 0
               ? glms_vec3_distance(hit->point, end->point) < end->radius + LANDING
               : hit->body == end->body;
}

/* What is in the way of one straight piece of an arc across the gap, if anything. The cage's bars
 * are far enough apart to let one by. */
static Hit obstacle_on(const AirGap *gap, vec3s from, vec3s to) {
    const World *world = gap->arcs->stage->world;
    Cast cast = {.from = from, .to = to, .ignores = GROUPS_UNSEEN, .skip = gap->from->body};
    Hit hit = world_cast(world, &cast);
    if (hit.body != 0 && hit.body == gap->arcs->toys.cage) {
        cast.from = hit.point;
        cast.skip = hit.body;
        hit = world_cast(world, &cast);
    }
    return is_at_end(gap->from, &hit) || is_at_end(gap->to, &hit) ? (Hit){0} : hit;
}

static bool is_clear(const AirGap *gap, const vec3s *points, int count) {
    for (int i = 1; i < count; i++) {
        if (obstacle_on(gap, points[i - 1], points[i]).body != 0) {
            return false;
        }
    }
    return true;
}

static bool is_clear_via(const AirGap *gap, vec3s via) {
    return is_clear(gap, (const vec3s[]){gap->from->point, via, gap->to->point}, 3);
}

/* It tries beside the obstacle, and then beyond the end, which may be on its far face. */
static bool find_detour(const AirGap *gap, vec3s obstacle, vec3s *via) {
    const vec3s way = vec3_direction(glms_vec3_sub(gap->to->point, gap->from->point), VEC3_UP);
    const vec3s over = vec3_direction(vec3_along(VEC3_UP, way, -way.y), VEC3_RIGHT);
    for (int i = 0; i < DETOUR_RINGS * 2 * DETOUR_BEARINGS; i++) {
        const int ring = i / (2 * DETOUR_BEARINGS);
        const float aside = NEAREST_DETOUR * powf(DETOUR_GROWTH, (float)ring);
        const vec3s out = glms_vec3_rotate(over, TAU * (float)i / DETOUR_BEARINGS, way);
        const vec3s centre =
            i / DETOUR_BEARINGS % 2 == 0 ? obstacle : vec3_along(gap->to->point, way, 0.5f * aside);
        const vec3s tight = vec3_along(centre, out, aside), wide = vec3_along(tight, out, BERTH);
        if (is_clear_via(gap, tight)) {
            *via = is_clear_via(gap, wide) ? wide : tight;
            return true;
        }
    }
    return false;
}

bool obstacles_let_by(const Arcs *arcs, const Terminal *from, const Terminal *to) {
    const AirGap gap = {arcs, from, to};
    const Hit hit = obstacle_on(&gap, from->point, to->point);
    vec3s via;
    return hit.body == 0 || find_detour(&gap, hit.point, &via);
}

void obstacles_grow_path(Arcs *arcs, Channel *channel, ArcPathDef def) {
    const AirGap gap = {arcs, &channel->from, &channel->to};
    const Hit hit = obstacle_on(&gap, def.source, def.target);
    vec3s via;
    def.via = hit.body != 0 && find_detour(&gap, hit.point, &via) ? &via : NULL;
    /* A walk that strays into something is taken again, and straighter. */
    for (int i = 0; i < MOST_WALKS; i++) {
        arc_path_grow(&channel->path, &def, &arcs->random);
        if (is_clear(&gap, channel->path.points, channel->path.count)) {
            return;
        }
        def.min_angle *= 0.8f;
        def.max_angle *= 0.8f;
    }
}
