#include "scenes/spin/shots_draw.h"

#include <stdio.h>

#include "frame/diagram.h"
#include "scenes/spin/shots.h"

#define TRAIL_COLOR V3(1.5f, 0.3f, 0.0f)
#define GHOST_COLOR V3(0.6f, 1.0f, 1.5f)
#define BAR_COLOR V3(1.6f, 1.15f, 0.1f)
#define SLOWEST_SPIN 1.0f /* rad/s that still gets a bar */
#define LONGEST_BAR 14.0f /* radii */

enum { RING_POINTS = 25, MAX_TOUCHES = 8 };

static vec3s trail_color(const Spin *spin) {
    return glms_vec3_max(spin->station->trail) > 0.0f ? spin->station->trail : TRAIL_COLOR;
}

static float distance_from_head(const DrawList *list, vec3s point) {
    return glms_vec3_distance(list->head.position, point);
}

/* It runs along the spin by the right-hand rule, and is as long as the spin is fast. */
static void draw_spin_bar(const Spin *spin, vec3s centre, vec3s rate, float radius,
                          DrawList *list) {
    const float speed = glms_vec3_norm(rate);
    if (speed < SLOWEST_SPIN) {
        return;
    }
    const float radii = fminf(spin->station->bar_length * speed / (1000.0f * RPM), LONGEST_BAR);
    const vec3s tip = vec3_along(centre, rate, radius * (1.0f + radii) / speed);
    Instance look = {.mesh = MESH_CYLINDER,
                     .tint = V3(0.9f, 0.6f, 0.03f),
                     .glow = glms_vec3_scale(BAR_COLOR, 0.3f)};
    const float thickness = 0.002f + 0.06f * radius;
    draw_mesh_between(list, &look, centre, tip, thickness);
    look.mesh = MESH_SPHERE;
    look.pose = pose_at(tip);
    look.scale = glms_vec3_fill(2.8f * thickness);
    draw_mesh(list, &look);
}

/* A ball that waits on the tee shows the spin that it is about to get, and one in the hand the
 * spin that the wrist would give it. */
static Motion shown_motion(const Spin *spin, BodyId ball, const Moment *moment) {
    const World *world = spin->bodies.world;
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const Grab *grab = &moment->input->grabs[hand];
        if (grab->held == ball) {
            return (Motion){.velocity = grab->velocity, .spin = grab->spin};
        }
    }
    const Shot *latest = shots_recent(spin, 0);
    if (ball == spin->tee.ball && (latest == NULL || latest->flight.body != ball)) {
        return shots_next_motion(spin);
    }
    return (Motion){.velocity = world_velocity(world, ball), .spin = world_spin(world, ball)};
}

static void draw_ball(const Spin *spin, BodyId ball, const Moment *moment, DrawList *list) {
    const float radius = spin->spec.radius;
    const vec3s centre = bodies_pose(&spin->bodies, ball, moment).position;
    bodies_draw(&spin->bodies, ball,
                &(Instance){.mesh = spin->ball_mesh, .scale = glms_vec3_fill(radius)}, moment,
                list);
    draw_spin_bar(spin, centre, shown_motion(spin, ball, moment).spin, radius, list);
    const float floor = spin->station->course == COURSE_AIR ? 0.0f : spin->site.tee.y;
    const float gap = (centre.y - floor) / radius - 1.0f;
    if (gap > -0.1f && gap < 3.0f) {
        draw_contact_shadow(list, V3(centre.x, floor, centre.z), V2(1.2f * radius, 1.2f * radius),
                            0.6f - 0.19f * gap);
    }
}

static void draw_ring(DrawList *list, Ribbon look, Pose pose, float radius) {
    vec3s points[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        const float angle = TAU * (float)i / (RING_POINTS - 1);
        points[i] = pose_point(pose, V3(radius * cosf(angle), radius * sinf(angle), 0.0f));
    }
    look.points = points;
    look.count = RING_POINTS;
    draw_ribbon(list, &look);
}

/* A bubble: a faint glow within a bright outline. */
static void draw_ghost(vec3s centre, float radius, DrawList *list) {
    const float seen = fmaxf(radius, 0.003f * distance_from_head(list, centre));
    const Ribbon outline = {
        .color = GHOST_COLOR, .radius = 0.07f * seen, .opacity = 0.6f, .min_angle = 0.0007f};
    draw_ring(list, outline, pose_looking(centre, list->head.position), seen);
    draw_particle(list, &(Particle){centre, 1.5f * seen, glms_vec3_scale(GHOST_COLOR, 0.4f)});
}

/* Returns where the trail ends. */
static vec3s draw_trail(const Flight *flight, const World *world, Ribbon look, float strength,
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
        strengths[i] = i == 0 ? 0.35f * strength : strength;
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
 * of it, 1 or -1, so that it hides neither the goal nor the pins. */
static void draw_distance(const Flight *flight, vec3s color, float side, float strength,
                          DrawList *list) {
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
                              0.3f * size, .color = V3(0.01f, 0.018f, 0.02f),
                              .transparency = 1.0f - 0.92f * strength});
    const Pose proud = pose_compose(pose, pose_at(V3(0.0f, 0.0f, 0.02f * size)));
    draw_text(list, &(Text){proud, size, color, .transparency = 0.6f * (1.0f - strength)}, "%s",
              words);
}

/* Whether a newer shot's tag stands where this one's would. */
static bool tag_is_covered(const Spin *spin, int age, const DrawList *list) {
    const vec3s eye = list->head.position;
    const vec3s mine = glms_vec3_sub(shots_recent(spin, age)->flight.landing, eye);
    for (int newer = 0; newer < age; newer++) {
        const Flight *other = &shots_recent(spin, newer)->flight;
        if (other->landed && vec3_angle_between(mine, glms_vec3_sub(other->landing, eye)) < 0.08f) {
            return true;
        }
    }
    return false;
}

static void draw_shot(const Spin *spin, int age, const Moment *moment, DrawList *list) {
    const Shot *shot = shots_recent(spin, age);
    const bool on_table = spin->station->course == COURSE_TABLE;
    const float strength = age == 0 ? 1.0f : (on_table ? 0.3f : 0.9f) / sqrtf((float)age);
    const float radius = spin->spec.radius;
    Ribbon look = {.color = trail_color(spin),
                   .radius = 0.002f + 0.1f * radius,
                   .opacity = 1.0f,
                   .min_angle = 0.0022f};
    const vec3s end =
        draw_trail(&shot->flight, spin->bodies.world, look, strength, moment->blend, list);
    const float side = shot->flight.measure.side < -0.01f ? -1.0f : 1.0f;
    const float speck = 0.006f * distance_from_head(list, end);
    if (shot->flight.body != 0 && speck > radius) { /* a far ball is smaller than a pixel */
        draw_particle(list, &(Particle){end, speck, V3(3.0f, 2.4f, 1.6f)});
    }
    if (shot->flight.landed && (on_table ? age == 0 : !tag_is_covered(spin, age, list))) {
        draw_distance(&shot->flight, LETTER_GOLD, side, fmaxf(strength, 0.75f), list);
    }
    if (shot->ghost.trail_count == 0 || (on_table && age > 0)) {
        return;
    }
    look.color = GHOST_COLOR;
    look.radius *= 0.6f;
    look.min_angle *= 0.7f;
    const vec3s ghost =
        draw_trail(&shot->ghost, spin->ghosts, look, 0.75f * strength, moment->blend, list);
    if (shot->ghost.body != 0 || age == 0) {
        draw_ghost(ghost, radius, list);
    }
    if (shot->ghost.landed && age == 0 && !on_table) {
        draw_distance(&shot->ghost, V3(0.6f, 0.85f, 1.0f), -side, 1.0f, list);
    }
}

/* Dots along the way that the next ball will set off. */
static void draw_aim(const Spin *spin, const Moment *moment, DrawList *list) {
    enum { DOTS = 9 };
    const Shot *latest = shots_recent(spin, 0);
    if (spin->tee.ball == 0 || (latest != NULL && latest->flight.body != 0)) {
        return;
    }
    const vec3s from = bodies_pose(&spin->bodies, spin->tee.ball, moment).position;
    const vec3s direction = vec3_direction(shots_next_motion(spin).velocity, VEC3_ZERO);
    const float gap = 0.02f + 1.3f * spin->spec.radius;
    const float march = (float)fmod(1.5 * station_clock(spin, moment), 1.0);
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

void shots_draw(const Spin *spin, const Moment *moment, DrawList *list) {
    for (int i = 0; i < spin->ball_count; i++) {
        draw_ball(spin, spin->balls[i], moment, list);
    }
    for (int age = int_min(spin->shot_count, MAX_SHOTS) - 1; age >= 0; age--) {
        draw_shot(spin, age, moment, list);
    }
    draw_aim(spin, moment, list);
}

/* An arrow `scale` metres long for each unit, named with its size; none if that is nothing. */
static void draw_quantity(DrawList *list, vec3s from, vec3s value, float scale, vec3s color,
                          const char *name, const char *unit) {
    const float size = glms_vec3_norm(value);
    if (size < 0.005f) {
        return;
    }
    char label[48];
    snprintf(label, sizeof label, "%s %.*f %s", name, size < 10.0f ? 2 : 0, (double)size, unit);
    const float longest = 0.4f * distance_from_head(list, from);
    diagram_arrow(list, from, vec3_limit(glms_vec3_scale(value, scale), longest), color, label);
}

/* The latest shot while it moves, or else the ball in a hand or on the tee. */
static BodyId ball_to_explain(const Spin *spin) {
    const World *world = spin->bodies.world;
    const Shot *latest = shots_recent(spin, 0);
    for (int i = 0; i < spin->ball_count; i++) {
        const BodyId ball = spin->balls[i];
        if (world_is_held(world, ball)) {
            return ball;
        }
    }
    const bool moving = latest != NULL && latest->ball != 0 && world_has(world, latest->ball) &&
                        glms_vec3_norm(world_velocity(world, latest->ball)) > 0.05f;
    return moving ? latest->ball : spin->tee.ball;
}

/* Arrows grow with their distance, to be read at the far end of a drive. Forces share one scale. */
void shots_draw_maths(const Spin *spin, const Moment *moment, DrawList *list) {
    const BodyId ball = ball_to_explain(spin);
    if (ball == 0) {
        return;
    }
    const World *world = spin->bodies.world;
    const Launch *usual = &spin->station->launch;
    const vec3s centre = bodies_pose(&spin->bodies, ball, moment).position;
    const Motion motion = shown_motion(spin, ball, moment);
    const float reach = 0.2f * distance_from_head(list, centre);
    const float mass = world_info(world, ball)->mass;
    const float usual_rpm =
        glms_vec3_norm(V3((float)usual->backspin, (float)usual->sidespin, (float)usual->corkscrew));
    /* Friction on a table or a lane is a small share of the weight. */
    const bool flies = spin->station->course == COURSE_AIR;
    const float per_newton = reach / (mass * (flies ? 16.0f : 2.0f));

    draw_quantity(list, centre, motion.velocity, 1.6f * reach / (float)usual->speed, INK_VELOCITY,
                  "velocity", "m/s");
    draw_quantity(list, centre, glms_vec3_divs(motion.spin, RPM), 0.7f * reach / usual_rpm,
                  INK_SPIN, "spin", "rpm");
    const float density = setting_float(&spin->context.settings, SPIN_AIR);
    const AeroLoad air = aero_load(&spin->spec, density, motion.velocity, motion.spin);
    draw_quantity(list, centre, air.drag, per_newton, INK_FORCE, "drag", "N");
    draw_quantity(list, centre, air.lift, per_newton, INK_FIELD, "lift", "N");

    Touch touches[MAX_TOUCHES];
    const int count = world_touches(world, ball, touches, MAX_TOUCHES);
    vec3s friction = VEC3_ZERO;
    for (int i = 0; i < count; i++) {
        friction = glms_vec3_add(friction, touches[i].friction);
    }
    const vec3s foot = vec3_along(centre, VEC3_UP, -0.9f * world_info(world, ball)->radius);
    draw_quantity(list, foot, friction, per_newton, INK_OTHER, "friction", "N");
    if (flies && count == 0) {
        draw_quantity(list, centre, glms_vec3_scale(world_gravity(world), mass), per_newton,
                      INK_WHITE, "weight", "N");
    }
}
