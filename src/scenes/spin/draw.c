/* How shots look: spin bars, ghosts, trails, and distances. */
#include <stdio.h>

#include "scenes/spin/spin.h"

#define TRAIL_COLOR V3(1.5f, 0.3f, 0.0f)
#define GHOST_COLOR V3(0.6f, 1.0f, 1.5f)
#define BAR_COLOR V3(1.6f, 1.15f, 0.1f)
#define SLOWEST_SPIN 1.0f  /* rad/s that still gets a bar */
#define LONGEST_BAR 14.0f  /* radii */
#define CLEAR_OF_HEAD 1.0f /* m: nearer than this, a trail thins out */

enum { GHOST_SIDES = 24 };

static vec3s trail_color(const Spin *spin) {
    return glms_vec3_max(spin->sport->trail) > 0.0f ? spin->sport->trail : TRAIL_COLOR;
}

/* It runs along the spin by the right-hand rule, and is as long as the spin is fast. */
static void draw_spin_bar(const Spin *spin, BodyId ball, const Moment *moment, DrawList *list) {
    const vec3s centre = stage_pose(spin->stage, ball, moment).position;
    const vec3s rate = shots_shown_motion(spin, ball, moment).spin;
    const float radius = spin->spec.radius;
    const float speed = glms_vec3_norm(rate);
    const bool swelling = prop_placement(spin->stage, ball)->look.scale.x < radius;
    if (speed < SLOWEST_SPIN || swelling) {
        return;
    }
    const float radii = fminf(spin->sport->bar_length * speed / (1000.0f * RPM), LONGEST_BAR);
    const vec3s tip = vec3_along(centre, rate, radius * (1.0f + radii) / speed);
    Instance look = {.mesh = spin->grounds.rod,
                     .tint = V3(0.9f, 0.6f, 0.03f),
                     .glow = glms_vec3_scale(BAR_COLOR, 0.3f)};
    const float thickness = 0.002f + 0.06f * radius;
    /* Clockwise spin points into the ground. What is buried shows on the far side, with no bead. */
    const float floor = spin->sport->course == COURSE_AIR ? 0.0f : spin->site.tee.y;
    const bool dips = tip.y < floor && centre.y > floor;
    const float buried = dips ? (floor - tip.y) / (centre.y - tip.y) : 0.0f;
    draw_mesh_between(list, &look, vec3_along(centre, glms_vec3_sub(centre, tip), buried), tip,
                      thickness);
    look.mesh = spin->bead;
    look.pose = pose_at(tip);
    look.scale = glms_vec3_fill(2.8f * thickness);
    draw_mesh(list, &look);
}

/* A bubble: a faint glow within a bright outline. */
static void draw_ghost(vec3s centre, float radius, DrawList *list) {
    const float seen = fmaxf(radius, 0.003f * glms_vec3_distance(list->head.position, centre));
    const Ribbon outline = {
        .color = GHOST_COLOR, .radius = 0.07f * seen, .opacity = 0.6f, .min_angle = 0.0007f};
    draw_ring(list, pose_looking(centre, list->head.position), seen, GHOST_SIDES, outline);
    draw_glow(list, centre, 1.5f * seen, glms_vec3_scale(GHOST_COLOR, 0.4f));
}

/* Returns where the trail ends. */
static vec3s draw_trail(const BallFlight *flight, const World *world, Ribbon look, float strength,
                        float blend, DrawList *list) {
    vec3s points[TRAIL_POINTS + 1];
    float strengths[TRAIL_POINTS + 1];
    const bool live = flight->body != 0 && world_has(world, flight->body);
    /* The newest point may be ahead of a ball that is drawn between two steps. */
    const bool ahead = live && flight->trail_count > 1 &&
                       glms_vec3_eqv(flight->trail[flight->trail_count - 1], flight->position);
    const int count = flight->trail_count + (ahead ? 0 : 1);
    for (int i = 0; i < count; i++) {
        points[i] = i < count - 1 ? flight->trail[i] : flight->position;
        strengths[i] =
            (i == 0 ? 0.35f : 1.0f) * strength *
            glm_smoothstep(0.2f, CLEAR_OF_HEAD, glms_vec3_distance(points[i], list->head.position));
    }
    if (live) {
        points[count - 1] = world_blended_pose(world, flight->body, blend).position;
    }
    look.points = points;
    look.strengths = strengths;
    look.count = count;
    draw_ribbon(list, &look);
    return points[count - 1];
}

/* A tag that keeps one size to the eye. It stands on a leader, above the landing and to one `side`
 * of it, 1 or -1, so that it hides neither the goal nor the pins. The latest shot's show through
 * the net. */
static void draw_distance(const BallFlight *flight, vec3s color, float side, bool latest,
                          DrawList *list) {
    const float strength = latest ? 1.0f : 0.8f;
    const vec3s sight = glms_vec3_sub(flight->landing, list->head.position);
    const vec3s right = vec3_direction(glms_vec3_cross(sight, VEC3_UP), VEC3_RIGHT);
    const float size = 0.023f * fmaxf(glms_vec3_norm(sight), 1.0f);
    const vec3s middle =
        vec3_along(vec3_along(flight->landing, VEC3_UP, 3.4f * size), right, 4.5f * side * size);
    const vec3s away = glms_vec3_sub(middle, list->head.position);
    const Pose pose = {middle, quat_facing(vec3_direction(away, VEC3_AHEAD))};
    char words[24];
    snprintf(words, sizeof words, flight->measure.carry < 3.0f ? "%.2f m" : "%.1f m",
             (double)flight->measure.carry);
    draw_line(list,
              &(Ribbon){.color = glms_vec3_scale(color, 0.6f * strength),
                        .opacity = 0.5f * strength,
                        .radius = 0.02f * size},
              flight->landing, vec3_along(middle, VEC3_UP, -0.65f * size));
    draw_panel(list, &(Panel){pose, V2(text_width(words, size) + 0.7f * size, 1.3f * size),
                              0.3f * size, .color = V3(0.01f, 0.018f, 0.02f), .transparency = 0.08f,
                              .on_top = latest});
    const Pose proud = pose_compose(pose, pose_at(V3(0.0f, 0.0f, 0.02f * size)));
    draw_text(list, &(Text){proud, size, color, .on_top = latest}, "%s", words);
}

/* Whether a newer shot's tag stands where this one's would. */
static bool tag_is_covered(const Spin *spin, int age, const DrawList *list) {
    const vec3s eye = list->head.position;
    const vec3s mine = glms_vec3_sub(shots_recent(spin, age)->flight.landing, eye);
    for (int newer = 0; newer < age; newer++) {
        const BallFlight *other = &shots_recent(spin, newer)->flight;
        if (other->landed && vec3_angle_between(mine, glms_vec3_sub(other->landing, eye)) < 0.08f) {
            return true;
        }
    }
    return false;
}

static void draw_shot(const Spin *spin, int age, const Moment *moment, DrawList *list) {
    const BallShot *shot = shots_recent(spin, age);
    const bool on_table = spin->sport->course == COURSE_TABLE;
    const float strength = age == 0 ? 1.0f : (on_table ? 0.3f : 0.9f) / sqrtf((float)age);
    const float side = shot->flight.measure.side < -0.01f ? -1.0f : 1.0f;
    const float radius = spin->spec.radius;
    const float width = 0.002f + 0.1f * radius;
    if (shot->ghost.trail_count > 0 && (!on_table || age == 0)) {
        const Ribbon faint = {
            .color = GHOST_COLOR, .radius = 0.6f * width, .opacity = 1.0f, .min_angle = 0.0015f};
        const vec3s end = draw_trail(&shot->ghost, spin->ghosts.world, faint, 0.75f * strength,
                                     moment->blend, list);
        if (shot->ghost.body != 0 || age == 0) {
            draw_ghost(end, radius, list);
        }
        if (shot->ghost.landed && age == 0 && !on_table) {
            draw_distance(&shot->ghost, V3(0.6f, 0.85f, 1.0f), -side, true, list);
        }
    }
    const Ribbon bold = {
        .color = trail_color(spin), .radius = width, .opacity = 1.0f, .min_angle = 0.0026f};
    const vec3s end =
        draw_trail(&shot->flight, spin->stage->world, bold, strength, moment->blend, list);
    const float speck = 0.008f * glms_vec3_distance(list->head.position, end);
    if (shot->flight.body != 0 && speck > radius) { /* a far ball is smaller than a pixel */
        draw_glow(list, end, speck, V3(3.0f, 2.4f, 1.6f));
    }
    if (shot->flight.landed && (on_table ? age == 0 : !tag_is_covered(spin, age, list))) {
        draw_distance(&shot->flight, LETTER_GOLD, side, age == 0, list);
    }
}

/* Dots along the way that the next ball will set off. */
static void draw_aim(const Spin *spin, const Moment *moment, DrawList *list) {
    enum { DOTS = 9 };
    const BallShot *latest = shots_recent(spin, 0);
    const BodyId ball = shots_next_ball(spin);
    if (ball == 0 || moment->input->grabs[spin->pointing_hand].held != 0 ||
        (latest != NULL && latest->flight.body != 0 && !pull_is_drawn(&spin->pull))) {
        return;
    }
    const vec3s from = stage_pose(spin->stage, ball, moment).position;
    const vec3s direction = vec3_direction(shots_next_motion(spin).velocity, VEC3_ZERO);
    const float gap = 0.02f + 1.3f * spin->spec.radius;
    const float march = (float)fmod(1.5 * stage_clock(spin->stage, moment), 1.0);
    for (int i = 0; i < DOTS; i++) {
        const float along = (float)i + march;
        const float strength = fminf(along, 1.0f) * (1.0f - along / DOTS);
        const vec3s start = vec3_along(from, direction, gap * (1.0f + along));
        draw_line(list,
                  &(Ribbon){.color = glms_vec3_scale(trail_color(spin), strength),
                            .radius = 0.06f * gap,
                            .opacity = strength},
                  start, vec3_along(start, direction, 0.4f * gap));
    }
}

void spin_draw(const void *state, const Moment *moment, DrawList *list) {
    const Spin *spin = state;
    board_draw(spin, list);
    side_view_draw(spin, list);
    signpost_draw(spin, moment, list);
    for (int i = 0; i < spin->ball_count; i++) {
        draw_spin_bar(spin, spin->balls[i], moment, list);
    }
    for (int age = int_min(spin->shot_count, MAX_SHOTS) - 1; age >= 0; age--) {
        draw_shot(spin, age, moment, list);
    }
    draw_aim(spin, moment, list);
    pull_draw(&spin->pull, list);
}
