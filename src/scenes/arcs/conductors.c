/* What an arc can end on: any part of any prop whose material conducts, and the wands. */
#include "scenes/arcs/arcs.h"

/* An arc runs to the middle of a ball or rod up to this radius, and so meets it squarely. */
static const float THIN = 0.12f;
/* How far an aim may miss, as an angle. A knob is the usual mark, and is forgiven more. */
static const float AIM_PLAY = 0.03f;
static const float KNOB_PLAY = 0.07f;
static const float SEEN_BEHIND = 0.3f;  /* m beyond what the ray meets */
static const float NEARER_WINS = 1e-3f; /* radians for each metre */
static const float CRAWL_RATE = 1.6f;   /* of an arc's foot over the cage, 1/s */

/* ---- Terminals ---- */

Terminal terminal_in_air(vec3s point) {
    return (Terminal){.kind = TERMINAL_AIR, .point = point};
}

Terminal terminal_on_body(const Arcs *arcs, TerminalKind kind, BodyId body, vec3s point) {
    return (Terminal){.kind = kind,
                      .body = body,
                      .offset = pose_local_point(world_pose(arcs->stage->world, body), point),
                      .point = point};
}

Terminal terminal_emitter(const Arcs *arcs) {
    return (Terminal){.kind = TERMINAL_EMITTER,
                      .body = arcs->emitter,
                      .point = EMITTER_CENTRE,
                      .radius = EMITTER_RADIUS};
}

Terminal terminal_knob(const Arcs *arcs, int knob) {
    return (Terminal){.kind = TERMINAL_KNOB,
                      .body = arcs->receptors[knob],
                      .offset = arcs->stage->targets[knob].point,
                      .point = stage_locate(arcs->stage, knob),
                      .radius = KNOB_RADIUS};
}

Terminal terminal_wand(const Arcs *arcs, int hand) {
    Terminal wand = {
        .kind = TERMINAL_WAND, .hand = hand, .offset = WAND_TIP, .radius = WAND_TIP_RADIUS};
    terminal_follow(arcs, &wand);
    return wand;
}

static bool is_gone(const Arcs *arcs, const Terminal *terminal, const Input *input) {
    return terminal->kind == TERMINAL_WAND
               ? !hand_has_tool(arcs->stage, input, terminal->hand)
               : terminal->body != 0 && !world_has(arcs->stage->world, terminal->body);
}

void terminal_follow(const Arcs *arcs, Terminal *terminal) {
    const Stage *stage = arcs->stage;
    if (is_gone(arcs, terminal, &stage->input)) {
        *terminal = (Terminal){.point = terminal->point};
    } else if (terminal->kind == TERMINAL_WAND) {
        terminal->point = terminal_shown(arcs, terminal, &(Moment){1.0f, &stage->input});
    } else if (terminal->body != 0) {
        terminal->point = pose_point(world_pose(stage->world, terminal->body), terminal->offset);
    }
}

vec3s terminal_shown(const Arcs *arcs, const Terminal *terminal, const Moment *moment) {
    if (is_gone(arcs, terminal, moment->input)) {
        return terminal->point;
    }
    if (terminal->kind == TERMINAL_WAND) {
        return pose_point(hand_tool_pose(arcs->stage, terminal->hand, moment), terminal->offset);
    }
    return terminal->body != 0
               ? pose_point(stage_pose(arcs->stage, terminal->body, moment), terminal->offset)
               : terminal->point;
}

bool terminal_shares(const Terminal *a, const Terminal *b) {
    return a->body == b->body && (a->body != 0 || (a->kind == b->kind && a->hand == b->hand));
}

float terminal_gap(const Terminal *a, const Terminal *b) {
    return fmaxf(glms_vec3_distance(a->point, b->point) - a->radius - b->radius, 0.0f);
}

/* ---- Parts ---- */

/* A sphere of this radius about its middle holds a part. */
static float shape_reach(const Shape *shape) {
    return glms_vec3_norm(shape->half_size) + shape->radius;
}

/* The place on a part that is nearest to a point, in the frame of its body. */
static Terminal shape_nearest(const Shape *shape, vec3s point) {
    const Pose pose = {shape->pose.position, quat_or_identity(shape->pose.orientation)};
    const vec3s local = pose_local_point(pose, point), half = shape->half_size;
    vec3s near = V3(0.0f, glm_clamp(local.y, -half.y, half.y), 0.0f);
    float radius = 0.0f;
    if (shape->kind == SHAPE_BOX) {
        near = glms_vec3_minv(glms_vec3_maxv(local, glms_vec3_negate(half)), half);
    } else if (shape->kind == SHAPE_CYLINDER) {
        near = glms_vec3_add(near, vec3_limit(vec3_level(local), shape->radius));
    } else {
        near.y = shape->kind == SHAPE_SPHERE ? 0.0f : near.y;
        radius = shape->radius <= THIN ? shape->radius : 0.0f;
        near = glms_vec3_add(near, vec3_limit(glms_vec3_sub(local, near), shape->radius - radius));
    }
    return (Terminal){.point = pose_point(pose, near), .radius = radius};
}

static int knob_of(const Arcs *arcs, BodyId body) {
    int knob = RECEPTOR_COUNT - 1;
    while (knob >= 0 && arcs->receptors[knob] != body) {
        knob--;
    }
    return knob;
}

static bool can_be_struck(const Arcs *arcs, BodyId body) {
    const World *world = arcs->stage->world;
    const Placement *placement = prop_placement(arcs->stage, body);
    return placement != NULL && placement->prop->colliders.count > 0 && body != arcs->emitter &&
           (world_info(world, body)->type != BODY_DYNAMIC ||
            !cage_holds(world_position(world, body)));
}

static Terminal part_terminal(const Arcs *arcs, BodyId body, Terminal place) {
    const World *world = arcs->stage->world;
    return (Terminal){.kind = world_info(world, body)->type == BODY_DYNAMIC ? TERMINAL_LOOSE
                                                                            : TERMINAL_FIXED,
                      .body = body,
                      .offset = place.point,
                      .point = pose_point(world_pose(world, body), place.point),
                      .radius = place.radius};
}

/* An arc's foot wanders from bar to bar, on the side that faces its source. */
static vec3s crawl_over_cage(const Arcs *arcs, vec3s source) {
    const vec3s middle = vec3_along(CAGE_FOOT, VEC3_UP, CAGE_WALL);
    const vec3s side = vec3_along(vec3_direction(glms_vec3_sub(source, middle), VEC3_UP),
                                  noise2_vector(1, CRAWL_RATE * arcs_time(arcs, 0.0f), 0.5f), 0.9f);
    return vec3_along(middle, vec3_direction(side, VEC3_UP), 1.3f * CAGE_RADIUS);
}

Terminal conductor_nearest(const Arcs *arcs, BodyId body, vec3s point) {
    const World *world = arcs->stage->world;
    if (knob_of(arcs, body) >= 0) {
        return terminal_knob(arcs, knob_of(arcs, body));
    }
    if (!can_be_struck(arcs, body)) {
        return (Terminal){0};
    }
    const vec3s local = pose_local_point(
        world_pose(world, body), body == arcs->toys.cage ? crawl_over_cage(arcs, point) : point);
    const Shape *parts = world_parts(world, body);
    Terminal best = {0};
    float least = INFINITY;
    for (int part = 0; part < world_info(world, body)->part_count; part++) {
        if (glms_vec3_distance(parts[part].pose.position, local) - shape_reach(&parts[part]) <
                least &&
            prop_makeup(arcs->stage, body, part).conducts) {
            const Terminal place = shape_nearest(&parts[part], local);
            const float distance = glms_vec3_distance(place.point, local) - place.radius;
            best = distance < least ? place : best;
            least = glm_min(least, distance);
        }
    }
    return isfinite(least) ? part_terminal(arcs, body, best) : (Terminal){0};
}

/* ---- Aim ---- */

typedef struct AimSearch {
    Ray ray;
    float depth; /* beyond this all is hidden */
    Terminal best;
    float least; /* the angle by which that is missed, with its handicap */
} AimSearch;

static void consider(AimSearch *search, Terminal terminal, float play, float handicap) {
    const vec3s away = glms_vec3_sub(terminal.point, search->ray.origin);
    const float along = glms_vec3_dot(away, search->ray.direction);
    if (terminal.kind == TERMINAL_NONE || along <= 0.0f || along > search->depth) {
        return;
    }
    const float aside = glms_vec3_distance(terminal.point, ray_point(search->ray, along));
    const float miss = fmaxf(aside - terminal.radius, 0.0f) / along;
    const float score = miss + handicap + NEARER_WINS * along;
    if (miss < play && score < search->least) {
        search->best = terminal;
        search->least = score;
    }
}

/* The nearest points of a ray and a convex part, by projecting onto each in turn. */
static Terminal shape_nearest_ray(const Shape *shape, vec3s from, vec3s to) {
    Terminal place = {.point = shape->pose.position};
    for (int i = 0; i < 3; i++) {
        place = shape_nearest(shape, segment_nearest(from, to, place.point));
    }
    return place;
}

/* Whether all of a sphere is farther from a line of aim than any play allows. */
static bool is_wide_of(vec3s from, vec3s to, vec3s centre, float radius) {
    const float play = KNOB_PLAY * (glms_vec3_distance(from, centre) + radius);
    return glms_vec3_distance(segment_nearest(from, to, centre), centre) > radius + play + THIN;
}

static void consider_body(const Arcs *arcs, BodyId body, AimSearch *search) {
    const World *world = arcs->stage->world;
    if (is_wide_of(search->ray.origin, ray_point(search->ray, search->depth),
                   world_position(world, body), world_info(world, body)->radius)) {
        return;
    }
    const bool loose = world_info(world, body)->type == BODY_DYNAMIC;
    /* A loose thing is aimed at as a whole: a bulb's glass counts for its cap. */
    if (loose && conductor_nearest(arcs, body, search->ray.origin).kind == TERMINAL_NONE) {
        return;
    }
    const Pose pose = world_pose(world, body);
    const vec3s from = pose_local_point(pose, search->ray.origin);
    const vec3s to = pose_local_point(pose, ray_point(search->ray, search->depth));
    /* A small thing wins over the bench that is behind it. */
    const bool small = loose || body == arcs->toys.wire || body == arcs->toys.cage;
    const float play = body == arcs->toys.cage ? KNOB_PLAY : AIM_PLAY;
    const Shape *parts = world_parts(world, body);
    for (int part = 0; part < world_info(world, body)->part_count; part++) {
        if (!is_wide_of(from, to, parts[part].pose.position, shape_reach(&parts[part])) &&
            (loose || prop_makeup(arcs->stage, body, part).conducts)) {
            consider(search, part_terminal(arcs, body, shape_nearest_ray(&parts[part], from, to)),
                     play, small ? 0.0f : KNOB_PLAY);
        }
    }
}

Terminal conductor_aimed(const Arcs *arcs, int hand) {
    const Stage *stage = arcs->stage;
    const Grab *grab = &stage->input.grabs[hand];
    const BodyId in_hand = grab->afar ? 0 : grab->held;
    AimSearch search = {.ray = ray_of(stage->input.hands[hand].aim), .least = INFINITY};
    const Hit hit = world_cast(stage->world, &(Cast){.from = search.ray.origin,
                                                     .to = ray_point(search.ray, 30.0f),
                                                     .ignores = GROUPS_UNSEEN,
                                                     .skip = in_hand});
    search.depth = glms_vec3_distance(search.ray.origin, hit.point) + SEEN_BEHIND;
    for (BodyId body = 0; (body = world_next(stage->world, body)) != 0;) {
        if (body != in_hand && can_be_struck(arcs, body)) {
            consider_body(arcs, body, &search);
        }
    }
    if (hit.body != 0 && !cage_holds(hit.point) && can_be_struck(arcs, hit.body) &&
        prop_makeup(stage, hit.body, hit.part).conducts) {
        const vec3s local = pose_local_point(world_pose(stage->world, hit.body), hit.point);
        const Shape *part = &world_parts(stage->world, hit.body)[hit.part];
        consider(&search, part_terminal(arcs, hit.body, shape_nearest(part, local)), AIM_PLAY,
                 0.99f * KNOB_PLAY);
    }
    const Terminal other = terminal_wand(arcs, 1 - hand);
    consider(&search, cage_holds(other.point) ? (Terminal){0} : other, AIM_PLAY, 0.0f);
    search.depth += EMITTER_RADIUS;
    consider(&search, terminal_emitter(arcs), AIM_PLAY, 0.0f);
    for (int knob = 0; knob < RECEPTOR_COUNT; knob++) {
        if (arcs->receptors[knob] != in_hand) {
            consider(&search, terminal_knob(arcs, knob), KNOB_PLAY, 0.0f);
        }
    }
    const int knob = search.best.body != 0 ? knob_of(arcs, search.best.body) : -1;
    return knob >= 0 ? terminal_knob(arcs, knob) : search.best;
}
