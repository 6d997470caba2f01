#include "scenes/magnets/magnets.h"

#define SLAB 0.05f
#define OUTER_X (TABLE_HALF_WIDTH + RIM_WIDTH)
#define OUTER_Z (TABLE_HALF_DEPTH + RIM_WIDTH)

#define BULB ON_TABLE(0.0f, 1.05f, -0.05f)
#define SHADE_RADIUS 0.16f
#define HALL_SHARE 0.4f                     /* of its own lamps' light */
#define LEAF_TOP V3(-0.42f, 0.868f, -0.29f) /* the middle of the writing leaf */

/* About as dark as the magnets, so that a swinging chain does not make it flash. */
static const Material teak = {{{0.1f, 0.048f, 0.021f}}, 0.55f, .pattern = PATTERN_WOOD};
const Material worktable_walnut = {{{0.085f, 0.034f, 0.016f}}, 0.5f, .pattern = PATTERN_WOOD};
const Material worktable_black = {{{0.012f, 0.011f, 0.01f}}, 0.45f};
static const Material inlay = {{{0.035f, 0.015f, 0.007f}}, 0.38f, .pattern = PATTERN_WOOD};

/* On the surface, at a distance and a bearing from its middle. */
static vec3s rose_point(float distance, float angle, float lift) {
    return ON_TABLE(distance * cosf(angle), lift, -distance * sinf(angle));
}

static void inlay_circle(MeshPen *pen, float radius, float width) {
    const vec2s profile[] = {{{radius + width, 0.0f}}, {{radius, 0.0f}}};
    pen->sides = 128;
    mesh_lathe(pen, ON_TABLE(0.0f, 0.0003f, 0.0f), VEC3_UP, profile, COUNT(profile));
    pen->sides = 0;
}

/* Marquetry: a compass rose in the middle, and a line round the edge. */
static void build_inlay(MeshPen *pen) {
    pen->trim = true;
    pen->material = inlay;
    inlay_circle(pen, 0.3f, 0.004f);
    inlay_circle(pen, 0.272f, 0.0015f);
    for (int i = 0; i < 72; i++) {
        const float angle = TAU * (float)i / 72.0f;
        const float half = i % 9 == 0 ? 0.008f : 0.003f;
        const float inner = i % 9 == 0 ? 0.272f : 0.287f;
        const vec3s tick[] = {
            rose_point(inner, angle - half, 0.0003f), rose_point(0.3f, angle - half, 0.0003f),
            rose_point(0.3f, angle + half, 0.0003f), rose_point(inner, angle + half, 0.0003f)};
        mesh_polygon(pen, tick, COUNT(tick));
    }
    for (int i = 0; i < 16; i++) {
        const int point = i / 2;
        const float angle = TAU * (float)point / 8.0f;
        const vec3s tip = rose_point(point % 2 == 0 ? 0.25f : 0.15f, angle, 0.0003f);
        const vec3s notch = rose_point(0.05f, angle + (i % 2 == 0 ? -TAU : TAU) / 16.0f, 0.0003f);
        pen->material.color = i % 2 == 0 ? V3(0.17f, 0.075f, 0.03f) : V3(0.44f, 0.27f, 0.125f);
        const vec3s half[] = {ON_TABLE(0.0f, 0.0003f, 0.0f), i % 2 == 0 ? notch : tip,
                              i % 2 == 0 ? tip : notch};
        mesh_polygon(pen, half, COUNT(half));
    }
    pen->material = inlay;
    const float x = TABLE_HALF_WIDTH - 0.04f;
    const float z = TABLE_HALF_DEPTH - 0.04f;
    for (int side = -1; side <= 1; side += 2) {
        mesh_box(pen, ON_TABLE(0.0f, 0.0f, (float)side * z), V3(2.0f * x, 0.0006f, 0.005f));
        mesh_box(pen, ON_TABLE((float)side * x, 0.0f, 0.0f), V3(0.005f, 0.0006f, 2.0f * z));
    }
}

/* A turned leg, and the brass that binds the corner above it. */
static void build_corner(MeshPen *pen, float x_sign, float z_sign) {
    static const vec2s leg[] = {
        {{0.024f, 0.05f}}, {{0.034f, 0.08f}}, {{0.026f, 0.11f}}, {{0.036f, 0.3f}},
        {{0.052f, 0.52f}}, {{0.054f, 0.58f}}, {{0.036f, 0.64f}}, {{0.052f, 0.67f}},
        {{0.036f, 0.7f}},  {{0.046f, 0.74f}},
    };
    const vec3s foot = V3(x_sign * (OUTER_X - 0.1f), 0.0f, TABLE_Z + z_sign * (OUTER_Z - 0.1f));
    pen->trim = false;
    pen->material = worktable_walnut;
    mesh_lathe(pen, foot, VEC3_UP, leg, COUNT(leg));
    mesh_box(pen, vec3_along(foot, VEC3_UP, 0.8f), V3(0.1f, 0.14f, 0.1f));
    pen->material = hall_brass;
    mesh_cone(pen, foot, vec3_along(foot, VEC3_UP, 0.05f), 0.022f, 0.029f);

    const float x = x_sign * (OUTER_X - 0.5f * RIM_WIDTH);
    const float z = z_sign * (OUTER_Z - 0.5f * RIM_WIDTH);
    const float thick = RIM_WIDTH + 0.003f;
    pen->trim = true;
    mesh_box(pen, ON_TABLE(x - x_sign * 0.03f, RIM_HEIGHT - 0.008f, z),
             V3(thick + 0.06f, 0.02f, thick));
    mesh_box(pen, ON_TABLE(x, RIM_HEIGHT - 0.008f, z - z_sign * (0.03f + 0.5f * thick)),
             V3(thick, 0.02f, 0.06f));
    pen->levels = 2;
    for (int i = 0; i < 3; i++) {
        const vec3s screw = ON_TABLE(x - (i == 1 ? x_sign * 0.065f : 0.0f), RIM_HEIGHT,
                                     z - (i == 2 ? z_sign * 0.065f : 0.0f));
        mesh_zone(pen, screw, VEC3_UP, 0.006f, 0.0f, GLM_PI_2f);
    }
    pen->levels = MESH_LEVELS;
}

static void build_table(Stage *stage) {
    Prop *table = prop_begin_fixed(stage, "worktable");
    table->body.surface = (Surface){.friction = 0.45f, .rolling = 0.02f, .spinning = 0.03f};
    MeshPen *pen = &table->pen;
    pen->material = teak;
    mesh_box(pen, ON_TABLE(0.0f, -0.5f * SLAB, 0.0f),
             V3(2.0f * OUTER_X - 0.02f, SLAB, 2.0f * OUTER_Z - 0.02f));
    mesh_box(pen, vec3_along(LEAF_TOP, VEC3_UP, -0.006f), V3(0.44f, 0.012f, 0.32f));
    pen->material = worktable_walnut;
    mesh_box(pen, ON_TABLE(0.0f, -0.1f, 0.0f),
             V3(2.0f * OUTER_X - 0.14f, 0.12f, 2.0f * OUTER_Z - 0.14f));
    const float middle = 0.5f * (RIM_HEIGHT - SLAB), height = RIM_HEIGHT + SLAB;
    for (int side = -1; side <= 1; side += 2) {
        mesh_box(pen, ON_TABLE(0.0f, middle, (float)side * BACK_RIM),
                 V3(2.0f * OUTER_X, height, RIM_WIDTH));
        mesh_box(pen, ON_TABLE((float)side * (OUTER_X - 0.5f * RIM_WIDTH), middle, 0.0f),
                 V3(RIM_WIDTH, height, 2.0f * TABLE_HALF_DEPTH));
    }
    for (int i = 0; i < 4; i++) {
        const float x = i % 2 == 0 ? -1.0f : 1.0f, z = i < 2 ? -1.0f : 1.0f;
        const vec3s drawer = ON_TABLE(0.33f * x, -0.105f, z * (OUTER_Z - 0.068f));
        build_corner(pen, x, z);
        pen->material = inlay;
        mesh_box(pen, drawer, V3(0.56f, 0.08f, 0.016f));
        pen->material = hall_brass;
        mesh_sphere(pen, vec3_along(drawer, VEC3_AHEAD, -0.018f * z), 0.013f);
    }
    build_inlay(pen);
    prop_shadow(table, V3(0.0f, 0.0f, TABLE_Z), V2(OUTER_X, OUTER_Z), 0.6f);
    prop_fix(table);
}

/* A notebook and a reel of wire, on the leaf. Neither is magnetic. */
static void build_loose_things(Stage *stage) {
    BodyDef def = {.kind = "notebook",
                   .mass = 0.2f,
                   .surface = {.rolling = 0.04f},
                   .ignores = GROUP_FENCE,
                   .asleep = true,
                   .grabbable = true};
    Prop *book = prop_begin(stage, &def);
    book->pen.material = (Material){.color = V3(0.02f, 0.09f, 0.05f), .pattern = PATTERN_FELT};
    mesh_box(&book->pen, VEC3_ZERO, V3(0.11f, 0.018f, 0.15f));
    book->pen.trim = true;
    book->pen.material = (Material){.color = V3(0.75f, 0.7f, 0.58f)};
    mesh_box(&book->pen, V3(0.003f, 0.0f, 0.0f), V3(0.106f, 0.012f, 0.152f));
    mesh_box(&book->pen, V3(0.0f, 0.009f, -0.03f), V3(0.06f, 0.0006f, 0.03f));
    prop_place(book, (Pose){glms_vec3_add(LEAF_TOP, V3(-0.08f, 0.009f, 0.04f)),
                            quat_yaw_pitch(0.25f, 0.0f)});

    def.kind = "reel";
    Prop *reel = prop_begin(stage, &def);
    reel->pen.material = teak;
    mesh_collider(&reel->pen, shape_cylinder(V3(0, -0.03f, 0), V3(0, 0.03f, 0), 0.034f));
    reel->pen.trim = true;
    mesh_cylinder(&reel->pen, V3(0, -0.03f, 0), V3(0, -0.024f, 0), 0.034f);
    mesh_cylinder(&reel->pen, V3(0, 0.024f, 0), V3(0, 0.03f, 0), 0.034f);
    reel->pen.material = hall_copper;
    for (int turn = -5; turn <= 5; turn++) {
        mesh_torus(&reel->pen, V3(0, 0.0044f * (float)turn, 0), VEC3_UP, 0.026f, 0.0027f);
    }
    prop_place(reel, pose_at(glms_vec3_add(LEAF_TOP, V3(0.12f, 0.03f, 0.05f))));
}

/* A swan neck from the back rim to the hook. */
void worktable_build_arm(Stage *stage) {
    static const vec2s socket[] = {{{0.028f, 0.0f}},  {{0.028f, 0.008f}}, {{0.016f, 0.018f}},
                                   {{0.011f, 0.06f}}, {{0.016f, 0.07f}},  {{0.008f, 0.085f}}};
    const vec3s hook = TABLE_HOOK;
    const vec3s foot = ON_TABLE(hook.x + 0.1f, RIM_HEIGHT, BACK_RIM);
    const vec3s span = V3(hook.x - foot.x, 0.0f, hook.z - foot.z);
    vec3s points[18] = {foot};
    for (int i = 1; i < COUNT(points); i++) {
        const float angle = GLM_PIf * (float)(i - 1) / (COUNT(points) - 2);
        points[i] = vec3_along(foot, span, 0.5f - 0.5f * cosf(angle));
        points[i].y = hook.y + 0.02f + 0.4f * glms_vec3_norm(span) * sinf(angle);
    }
    Prop *arm = prop_begin_fixed(stage, "arm");
    MeshPen *pen = &arm->pen;
    pen->material = hall_brass;
    mesh_lathe(pen, foot, VEC3_UP, socket, COUNT(socket));
    mesh_tube(pen, points, COUNT(points), 0.007f);
    mesh_cone(pen, vec3_along(hook, VEC3_UP, -0.004f), vec3_along(hook, VEC3_UP, 0.03f), 0.013f,
              0.008f);
    prop_fix(arm);
}

/* Green glass, which glows most near the bulb. */
static vec3s shade_point(float u, float v, Material *material, const void *user) {
    (void)user;
    const float latitude = 1.4f * v;
    const float radius = 1.05f * SHADE_RADIUS * cosf(latitude);
    material->color = glms_vec3_scale(material->color, 0.2f + 0.8f * (1.0f - v) * (1.0f - v));
    return glms_vec3_add(BULB,
                         V3(radius * sinf(TAU * u), SHADE_RADIUS * (0.95f * sinf(latitude) - 0.2f),
                            radius * cosf(TAU * u)));
}

/* One of the hall's pendants, under a dome of glass with a brass rim. */
static void build_lamp(Stage *stage) {
    Prop *lamp = prop_begin_backdrop(stage, "lamp");
    MeshPen *pen = &lamp->pen;
    hall_pendant(pen, BULB, 0.97f * SHADE_RADIUS);
    pen->material = (Material){V3(0.012f, 0.14f, 0.045f), 0.45f, .glow = 1.3f};
    mesh_surface(pen, 60, 12, shade_point, NULL);
    pen->material = hall_brass;
    mesh_torus(pen, vec3_along(BULB, VEC3_UP, -0.2f * SHADE_RADIUS), VEC3_UP, 1.03f * SHADE_RADIUS,
               0.007f);
    mesh_cone(pen, vec3_along(BULB, VEC3_UP, 0.7f * SHADE_RADIUS),
              vec3_along(BULB, VEC3_UP, 1.15f * SHADE_RADIUS), 0.05f, 0.022f);
    prop_fix(lamp);
}

/* The lamp's haze lies just behind it, as a flat glow through the shade would show an edge. */
static void draw_haze(const void *state, const Moment *moment, DrawList *list) {
    (void)state, (void)moment;
    const vec3s behind = vec3_direction(glms_vec3_sub(BULB, list->head.position), VEC3_UP);
    const vec3s place = vec3_along(vec3_along(BULB, VEC3_UP, -0.08f), behind, 1.2f * SHADE_RADIUS);
    draw_glow(list, place, 0.38f, V3(0.1f, 0.06f, 0.025f));
}

void worktable_build(Stage *stage, float brightness) {
    const vec3s focus = ON_TABLE(0.0f, 0.0f, -0.05f);
    const vec3s to_lamp = glms_vec3_sub(vec3_along(BULB, VEC3_UP, -0.02f), focus);
    hall_build(stage);
    for (Light *lamp = stage->lamps; lamp < stage->lamps + stage->lamp_count; lamp++) {
        lamp->color = glms_vec3_scale(lamp->color, HALL_SHARE);
    }
    stage->layout.gaze = ON_TABLE(0.0f, 0.25f, 0.0f);
    stage->layout.sign.position = V3(-1.75f, 1.22f, -3.3f);
    stage->environment.key =
        (KeyLight){.direction = glms_vec3_normalize(to_lamp),
                   .color = glms_vec3_scale(V3(2.2f, 1.95f, 1.55f), brightness),
                   .focus = focus,
                   .radius = 1.9f,
                   .distance = glms_vec3_norm(to_lamp)};
    /* Polished balls mirror the lit wood beneath them, and the windows. */
    stage->environment.windows = glms_vec3_scale(stage->environment.windows, 2.5f);
    stage->environment.ground = V3(0.17f, 0.095f, 0.045f);
    /* A cool fill from behind the player. */
    stage_add_lamp(stage, &(Light){.from = V3(-0.5f, 1.9f, 0.7f),
                                   .span = V3(1.0f, 0.0f, 0.0f),
                                   .color = glms_vec3_scale(V3(0.6f, 0.7f, 0.95f), brightness),
                                   .radius = 0.25f});
    build_table(stage);
    build_lamp(stage);
    if (setting_int(&stage->settings, MAGNETS_LAYOUT) == LAYOUT_TABLE) {
        build_loose_things(stage);
    }
    stage_attach(stage, &(Hooks){.draw = draw_haze}, NULL);
}

/* An experiment is read off the graph, so that is in view. Play needs a plain ground behind it. */
LabDef worktable_lab(const Stage *stage) {
    const bool at_play = setting_int(&stage->settings, MAGNETS_LAYOUT) == LAYOUT_TABLE;
    return (LabDef){.board = at_play ? V3(-2.45f, 1.45f, -0.85f) : V3(1.45f, 1.22f, -2.9f),
                    .rack = V3(1.2f, 1.05f, -0.1f)};
}

float worktable_ground(vec3s point) {
    const bool over = fabsf(point.x) < OUTER_X && fabsf(point.z - TABLE_Z) < OUTER_Z;
    return over && point.y > TABLE_TOP - SLAB ? TABLE_TOP : 0.0f;
}

void worktable_shade(DrawList *list, vec3s position, float radius) {
    const float ground = worktable_ground(position);
    const float nearness = 1.0f - (position.y - radius - ground) / (3.0f * radius);
    if (nearness > 0.0f) {
        draw_contact_shadow(list, V3(position.x, ground - 0.0012f, position.z),
                            V2(0.9f * radius, 0.9f * radius), 0.55f * fminf(nearness, 1.0f));
    }
}
