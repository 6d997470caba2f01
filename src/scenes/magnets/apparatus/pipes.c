#include <stdio.h>

#include "frame/diagram.h"
#include "scenes/magnets/balls/balls.h"

#define LONG_PIPE 0.5f
#define SHORT_PIPE 0.3f /* on the full table, so that a seated hand reaches its top */
/* In the balls' radii. */
#define INNER 1.1f
#define OUTER 1.6f
#define CLEARANCE 5.0f /* under a pipe */
#define FUNNEL_RADIUS 2.3f
#define FUNNEL_HEIGHT 1.7f
#define LEAST_SPACING 0.115f /* m, as is the next */
#define LEAST_CLEARANCE 0.07f

#define WINDOW 0.85f      /* radians from its middle to its edge */
#define PANE_HEIGHT 0.1f  /* m, between the bands that cross it */
#define POST_OFFSET 0.07f /* m behind the pipes */
#define TAG_SIZE V3(0.092f, 0.046f, 0.003f)
#define DOCK_REACH 0.055f
#define CURRENT_RADII 3.0f /* on each side of a ball, over which the overlay sums the current */

enum { WALL_STAVES = 8 };

static const Material plastic = {{{0.36f, 0.38f, 0.4f}}, 0.35f};
/* Duller than polished copper, which would mirror only the dark hall. */
static const Material copper = {{{0.8f, 0.33f, 0.17f}}, 0.38f, 0.6f, .pattern = PATTERN_WORN};

/* The foot of a pipe, in the stand's frame. */
static vec3s own_foot(const DropPipes *pipes, int pipe) {
    return V3((pipe == PIPE_COPPER ? 0.5f : -0.5f) * pipes->spacing,
              fmaxf(CLEARANCE / INNER * pipes->copper.inner, LEAST_CLEARANCE), 0.0f);
}

void pipes_plan(DropPipes *pipes, float radius, bool alone) {
    pipes->stand = alone ? pose_at(ON_TABLE(-0.25f, 0.0f, 0.1f))
                         : (Pose){ON_TABLE(-0.675f, 0.0f, 0.12f), quat_yaw_pitch(0.6f, 0.0f)};
    pipes->spacing = fmaxf(2.3f * FUNNEL_RADIUS * radius, LEAST_SPACING);
    EddyPipe *pipe = &pipes->copper;
    pipe->length = alone ? LONG_PIPE : SHORT_PIPE;
    pipe->inner = INNER * radius;
    pipe->outer = OUTER * radius;
    pipe->conductivity = COPPER_CONDUCTIVITY;
    pipe->foot = pose_point(pipes->stand, own_foot(pipes, PIPE_COPPER));
}

vec3s pipes_top(const DropPipes *pipes, int pipe) {
    return vec3_along(pose_point(pipes->stand, own_foot(pipes, pipe)), VEC3_UP,
                      pipes->copper.length);
}

/* ---- Their looks ---- */

/* At an angle from the middle of the window, about a pipe whose foot is the origin. */
static vec3s wall_point(float radius, float angle, float height) {
    return V3(radius * sinf(angle), height, radius * cosf(angle));
}

static vec3s outside_point(float u, float v, Material *material, const void *user) {
    (void)material;
    const EddyPipe *pipe = user;
    return wall_point(pipe->outer, glm_lerp(WINDOW, TAU - WINDOW, u), v * pipe->length);
}

/* Dark, so that the window reads as one. */
static vec3s inside_point(float u, float v, Material *material, const void *user) {
    const EddyPipe *pipe = user;
    material->color = glms_vec3_scale(material->color, 0.15f);
    return wall_point(pipe->inner, glm_lerp(TAU - WINDOW, WINDOW, u), v * pipe->length);
}

static void add_band(MeshPen *pen, float inner, float outer, float low, float high) {
    const float bevel = 0.2f * fminf(outer - inner, high - low);
    const vec2s profile[] = {{{inner, low}},          {{outer - bevel, low}},
                             {{outer, low + bevel}},  {{outer, high - bevel}},
                             {{outer - bevel, high}}, {{inner, high}},
                             {{inner, low}}};
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, profile, COUNT(profile));
}

/* Staves round the bore, from one (radius, height) up to another. */
static void add_staves(MeshPen *pen, vec2s low, vec2s high, float thickness) {
    const vec2s span = glms_vec2_sub(high, low), middle = glms_vec2_lerp(low, high, 0.5f);
    const float width = high.x * tanf(GLM_PIf / WALL_STAVES) + 0.3f * thickness;
    const Shape stave = shape_box(V3(width, 0.5f * glms_vec2_norm(span), 0.5f * thickness));
    for (int i = 0; i < WALL_STAVES; i++) {
        const float angle = TAU * (float)i / WALL_STAVES;
        const Pose face = {wall_point(middle.x, angle, middle.y),
                           quat_yaw_pitch(angle, atan2f(span.x, span.y))};
        mesh_collider(pen,
                      shape_placed(stave, pose_compose(face, pose_at(V3(0, 0, 0.5f * thickness)))));
    }
}

static void add_pipe(MeshPen *pen, const EddyPipe *pipe, float radius) {
    const float top = pipe->length, wall = pipe->outer - pipe->inner;
    const vec2s throat = V2(pipe->inner, top);
    const vec2s lip = V2(FUNNEL_RADIUS * radius, top + FUNNEL_HEIGHT * radius);
    add_staves(pen, V2(pipe->inner, 0.0f), throat, wall);
    add_staves(pen, throat, lip, 0.5f * wall);

    mesh_surface(pen, 28, 1, outside_point, pipe);
    mesh_surface(pen, 28, 1, inside_point, pipe);
    for (int side = -1; side <= 1; side += 2) {
        const float angle = (float)side * WINDOW;
        const float first = side > 0 ? pipe->inner : pipe->outer;
        const float second = side > 0 ? pipe->outer : pipe->inner;
        const vec3s jamb[] = {wall_point(first, angle, 0.0f), wall_point(second, angle, 0.0f),
                              wall_point(second, angle, top), wall_point(first, angle, top)};
        mesh_polygon(pen, jamb, COUNT(jamb));
    }
    const int panes = (int)roundf(top / PANE_HEIGHT);
    for (int i = 0; i <= panes; i++) {
        const float half = (i % panes == 0 ? 0.35f : 0.12f) * radius;
        const float height = glm_lerp(half, top - half, (float)i / (float)panes);
        add_band(pen, 0.99f * pipe->inner, 1.04f * pipe->outer, height - half, height + half);
    }
    const vec2s funnel[] = {{{pipe->outer, top}}, {{lip.x + 0.3f * wall, lip.y}}, lip, throat};
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, funnel, COUNT(funnel));
    mesh_torus(pen, V3(0.0f, lip.y, 0.0f), VEC3_UP, lip.x + 0.15f * wall, 0.22f * wall);
}

/* A tag hangs from the foot of each pipe, and leans back toward the eye. */
static Pose tag_pose(const DropPipes *pipes, int pipe) {
    const vec3s offset = V3(0.0f, -0.008f, pipes->copper.outer + 0.02f);
    return pose_compose(pipes->stand, (Pose){glms_vec3_add(own_foot(pipes, pipe), offset),
                                             quat_yaw_pitch(0.0f, -0.45f)});
}

static void add_stand(MeshPen *pen, const DropPipes *pipes) {
    static const vec2s base[] = {{{0.036f, 0.0f}},  {{0.036f, 0.008f}}, {{0.03f, 0.014f}},
                                 {{0.013f, 0.02f}}, {{0.01f, 0.045f}},  {{0.0f, 0.045f}}};
    const EddyPipe *pipe = &pipes->copper;
    const float low = own_foot(pipes, PIPE_COPPER).y;
    const vec3s foot = V3(0.0f, 0.0f, -POST_OFFSET);
    pen->pose = pipes->stand;
    pen->trim = false;
    pen->material = hall_paint;
    mesh_lathe(pen, foot, VEC3_UP, base, COUNT(base));
    pen->material = hall_brass;
    mesh_capsule(pen, vec3_along(foot, VEC3_UP, 0.04f),
                 vec3_along(foot, VEC3_UP, low + pipe->length), 0.006f);
    pen->trim = true;
    for (int i = 0; i < 2; i++) {
        const float height = low + (i == 0 ? PANE_HEIGHT : pipe->length - PANE_HEIGHT);
        const vec3s boss = vec3_along(foot, VEC3_UP, height);
        mesh_cylinder(pen, vec3_along(boss, VEC3_UP, -0.012f), vec3_along(boss, VEC3_UP, 0.012f),
                      0.012f);
        for (int each = 0; each < PIPE_COUNT; each++) {
            const vec3s clamp = V3(own_foot(pipes, each).x, height, 0.0f);
            const vec3s way = glms_vec3_normalize(glms_vec3_sub(boss, clamp));
            mesh_strut(pen, boss, vec3_along(clamp, way, pipe->outer), 0.004f);
            mesh_torus(pen, clamp, VEC3_UP, 1.06f * pipe->outer, 0.07f * pipe->outer);
        }
    }
    for (int each = 0; each < PIPE_COUNT; each++) {
        pen->pose = tag_pose(pipes, each);
        pen->material = hall_brass;
        mesh_box(pen, V3(0.0f, 0.0f, -0.003f), glms_vec3_add(TAG_SIZE, V3(0.005f, 0.005f, 0.0f)));
        pen->material = worktable_black;
        mesh_box(pen, V3(0.0f, 0.0f, -0.002f), TAG_SIZE);
    }
}

void pipes_build(Balls *balls) {
    DropPipes *pipes = &balls->pipes;
    Prop *prop = prop_begin_fixed(balls->stage, "pipe");
    prop->body.surface.friction = 0.02f;
    prop->pen.trim = true;
    prop->pen.sides = 36;
    for (int pipe = 0; pipe < PIPE_COUNT; pipe++) {
        prop->pen.pose = pose_compose(pipes->stand, pose_at(own_foot(pipes, pipe)));
        prop->pen.material = pipe == PIPE_COPPER ? copper : plastic;
        add_pipe(&prop->pen, &pipes->copper, balls->radius);
        const vec3s above =
            vec3_along(pipes_top(pipes, pipe), VEC3_UP, (FUNNEL_HEIGHT + 1.3f) * balls->radius);
        balls_add_dock(balls, (Dock){above, above, DOCK_REACH});
    }
    prop->pen.sides = 0;
    add_stand(&prop->pen, pipes);
    prop_fix(prop);
    balls->stage->targets[TARGET_PIPE] = (StageTarget){.point = pipes_top(pipes, PIPE_COPPER)};
    pipes->built = true;
}

/* ---- Timing a drop ---- */

static bool is_in_bore(const DropPipes *pipes, vec3s top, vec3s position) {
    const float inner = pipes->copper.inner;
    return glms_vec3_norm2(vec3_level(glms_vec3_sub(position, top))) < inner * inner;
}

static bool has_passed(const World *world, BodyId ball, float height) {
    return world_position(world, ball).y < height &&
           world_blended_pose(world, ball, 0.0f).position.y >= height;
}

static void time_drop(Balls *balls, int pipe) {
    const World *world = balls->stage->world;
    const vec3s top = pipes_top(&balls->pipes, pipe);
    const float length = balls->pipes.copper.length;
    PipeDrop *drop = &balls->pipes.drops[pipe];
    drop->through = 0;
    for (int i = 0; i < balls->count && drop->ball == 0; i++) {
        const BodyId ball = balls->bodies[i];
        if (is_in_bore(&balls->pipes, top, world_position(world, ball)) &&
            has_passed(world, ball, top.y)) {
            drop->ball = ball;
            drop->seconds = 0.0f;
        }
    }
    if (drop->ball == 0) {
        return;
    }
    const vec3s position = world_position(world, drop->ball);
    drop->seconds += STEP_SECONDS;
    if (has_passed(world, drop->ball, top.y - 0.5f * length)) {
        drop->speed = -world_velocity(world, drop->ball).y;
    }
    if (position.y < top.y - length || position.y > top.y ||
        !is_in_bore(&balls->pipes, top, position)) {
        drop->through = has_passed(world, drop->ball, top.y - length) ? drop->ball : 0;
        drop->ball = 0;
    }
}

void pipes_step(Balls *balls) {
    for (int pipe = 0; pipe < PIPE_COUNT && balls->pipes.built; pipe++) {
        time_drop(balls, pipe);
    }
}

void pipes_draw(const DropPipes *pipes, DrawList *list) {
    static const char *const names[PIPE_COUNT] = {"COPPER", "PLASTIC"};
    for (int pipe = 0; pipe < PIPE_COUNT && pipes->built; pipe++) {
        const Pose tag = tag_pose(pipes, pipe);
        draw_words(list, pose_compose(tag, pose_at(V3(0.0f, 0.011f, 0.0f))), 0.017f, PLATE_INK,
                   "%s", names[pipe]);
        draw_words(list, pose_compose(tag, pose_at(V3(0.0f, -0.01f, 0.0f))), 0.021f, INK_WHITE,
                   "%.2f s", (double)pipes->drops[pipe].seconds);
    }
}

/* The current ahead of the ball repels it, and that behind, which runs the other way, attracts. */
void pipes_overlay(const Balls *balls, const Moment *moment, DrawList *list) {
    const EddyPipe *pipe = &balls->pipes.copper;
    const BodyId ball = balls->pipes.drops[PIPE_COPPER].ball;
    if (ball == 0) {
        return;
    }
    const float height = stage_pose(balls->stage, ball, moment).position.y;
    const vec3s facing =
        vec3_direction(vec3_level(glms_vec3_sub(list->head.position, pipe->foot)), VEC3_RIGHT);
    for (int side = -1; side <= 1; side += 2) {
        const float far = height + (float)side * CURRENT_RADII * balls->radius;
        const float current = eddy_current_between(pipe, fminf(height, far), fmaxf(height, far));
        const vec3s centre = V3(pipe->foot.x, height + (float)side * balls->radius, pipe->foot.z);
        const vec3s front = vec3_along(centre, facing, 1.2f * pipe->outer);
        const vec3s way = glms_vec3_scale(glms_vec3_cross(VEC3_UP, facing),
                                          copysignf(2.0f * pipe->outer, current));
        char label[16];
        snprintf(label, sizeof label, "%.0f A", fabs((double)current));
        if (fabsf(current) >= 1.0f) {
            diagram_circle(list, centre, VEC3_UP, 1.2f * pipe->outer, INK_OTHER);
            diagram_arrow(list, front, way, INK_OTHER, label);
        }
    }
}
