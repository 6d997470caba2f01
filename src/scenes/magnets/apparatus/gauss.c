/* A steel ball falls into a strong magnet's pull, and its blow goes through a row of others, as in
 * Newton's cradle. The last is too far from the magnet to be held, so it keeps nearly all of that
 * speed. It runs up a ramp to a gong and rolls back to the row; pulling the first ball off the
 * magnet again is what pays for the next shot. Nothing here pushes a ball: it only times them.
 *
 * Lengths are from the magnet's centre, with the breech toward +z. */
#include "frame/diagram.h"
#include "scenes/magnets/balls/balls.h"

#define BENCH ON_TABLE(1.0f, 0.0f, -0.12f) /* under the magnet */
#define BENCH_WIDTH 0.2f
#define RAIL_HEIGHT 0.02f /* above the bench, where it is level */
#define BREECH_END 0.3f
#define BREECH_RISE 0.012f /* so that a ball that is let go there rolls in */
#define RAMP_END (-0.68f)
#define RAMP_RISE 0.06f
#define GATE_IN 0.17f
#define GATE_OUT (-0.27f)
#define COLLAR_PLAY 0.04f /* radii that the magnet may move along the rail, to pass the blow on */
#define PLUNGE 4.0f /* radii from the magnet, within which a ball gains nearly all of its speed */
#define DOCK_REACH 0.06f

#define GONG_Z (-0.6f)
#define GONG_RADIUS 0.055f
#define GONG_DROP 0.09f   /* from its pivot to its centre */
#define GONG_LOUDEST 0.9f /* m/s */
#define BOARD_SIZE V3(0.31f, 0.165f, 0.012f)

enum { PLUNGE_REFINEMENT = 3, SWEEP_STEPS = 3 * STEPS_PER_SECOND };

static const Material track = {{{0.03f, 0.035f, 0.04f}}, 0.4f, .substance = SUBSTANCE_METAL};
static const Material bronze = {{{0.85f, 0.55f, 0.2f}}, 0.38f, 0.7f, .glow = 0.08f};

vec3s gauss_origin(float radius) {
    return vec3_along(BENCH, VEC3_UP, RAIL_HEIGHT + radius);
}

/* The rail is level under the balls, and rises on either side. */
static vec2s level_span(float radius) {
    return V2(-2.0f * radius * (CANNON_ROW + 0.1f), 2.2f * radius);
}

/* The centre of a ball on the rail. */
static vec3s rail_point(float radius, float z) {
    const vec2s level = level_span(radius);
    const float rise = z > level.y   ? BREECH_RISE * (z - level.y) / (BREECH_END - level.y)
                       : z < level.x ? RAMP_RISE * (z - level.x) / (RAMP_END - level.x)
                                     : 0.0f;
    return V3(0.0f, rise, z);
}

static Pose board_pose(float radius) {
    return (Pose){glms_vec3_add(gauss_origin(radius), V3(0.2f, 0.085f, -0.32f)),
                  quat_yaw_pitch(-0.6f, -0.3f)};
}

/* ---- Its looks ---- */

static void add_bench(MeshPen *pen) {
    const float near = BREECH_END + 0.04f, far = RAMP_END - 0.07f;
    pen->pose = pose_at(BENCH);
    pen->material = worktable_walnut;
    pen->material.color = glms_vec3_scale(pen->material.color, 1.6f);
    mesh_box(pen, V3(0.0f, -0.02f, 0.5f * (near + far)), V3(BENCH_WIDTH, 0.04f, near - far));
    for (int end = 0; end < 2; end++) {
        const float z = end == 0 ? near - 0.14f : far + 0.14f;
        pen->material = hall_paint;
        mesh_cylinder(pen, V3(0.0f, -TABLE_TOP, z), V3(0.0f, -0.04f, z), 0.02f);
        mesh_cone(pen, V3(0.0f, -TABLE_TOP, z), V3(0.0f, 0.04f - TABLE_TOP, z), 0.13f, 0.03f);
        pen->material = hall_brass;
        mesh_cone(pen, V3(0.0f, -0.08f, z), V3(0.0f, -0.04f, z), 0.022f, 0.05f);
    }
}

/* A flat track between two guards. */
static void add_rail(MeshPen *pen, float radius) {
    const vec2s level = level_span(radius);
    const float joints[] = {BREECH_END, level.y, level.x, RAMP_END};
    const float rod = 0.18f * radius, gauge = 1.11f * radius, guard = -0.45f * radius;
    for (int i = 0; i + 1 < COUNT(joints); i++) {
        const vec3s from = rail_point(radius, joints[i]), to = rail_point(radius, joints[i + 1]);
        const float sunk = radius + 0.5f * RAIL_HEIGHT;
        const Pose slope = pose_looking(glms_vec3_center(from, to), to);
        const vec3s size = V3(2.0f * gauge + 0.016f, RAIL_HEIGHT, glms_vec3_distance(from, to));
        const Pose whole = pen->pose;
        pen->pose = pose_compose(whole, slope);
        pen->material = track;
        mesh_box(pen, V3(0.0f, -sunk, 0.0f), size);
        pen->material = hall_brass;
        for (int side = -1; side <= 1; side += 2) {
            const vec3s end = V3((float)side * gauge, guard, 0.5f * size.z);
            mesh_capsule(pen, end, V3(end.x, end.y, -end.z), rod);
        }
        pen->pose = whole;
    }
    pen->trim = true;
    for (int i = 0; i <= 8; i++) {
        const vec3s at =
            rail_point(radius, glm_lerp(BREECH_END - 0.01f, RAMP_END + 0.01f, (float)i / 8.0f));
        for (int side = -1; side <= 1; side += 2) {
            mesh_strut(pen, V3((float)side * gauge, -radius - RAIL_HEIGHT, at.z),
                       V3((float)side * gauge, at.y + guard, at.z), 0.8f * rod);
        }
    }
    pen->trim = false;
    pen->material = hall_rubber;
    for (int end = 0; end < 2; end++) {
        const vec3s at = rail_point(radius, end == 0 ? BREECH_END : RAMP_END);
        const float low = -radius - RAIL_HEIGHT, high = at.y + 0.6f * radius;
        mesh_box(pen, V3(0.0f, 0.5f * (low + high), at.z + copysignf(0.008f, at.z)),
                 V3(2.0f * gauge + 0.02f, high - low, 0.016f));
    }
}

static vec3s gong_pivot(float radius) {
    return vec3_along(rail_point(radius, GONG_Z), VEC3_UP, GONG_RADIUS + GONG_DROP - 0.2f * radius);
}

/* The magnet's collar, the two light gates, and the gong's gallows. */
static void add_fittings(MeshPen *pen, float radius) {
    const float foot = -radius - RAIL_HEIGHT, wide = radius + 0.018f;
    const vec3s pivot = gong_pivot(radius);
    pen->material = hall_brass;
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side * (GONG_RADIUS + 0.02f);
        mesh_cylinder(pen, V3(x, foot, GONG_Z), V3(x, pivot.y, GONG_Z), 0.005f);
        mesh_sphere(pen, V3(x, pivot.y, GONG_Z), 0.009f);
    }
    pen->trim = true;
    mesh_strut(pen, vec3_along(pivot, VEC3_RIGHT, -GONG_RADIUS - 0.02f),
               vec3_along(pivot, VEC3_RIGHT, GONG_RADIUS + 0.02f), 0.003f);
    mesh_torus(pen, VEC3_ZERO, VEC3_AHEAD, 1.1f * radius, 0.16f * radius);
    for (int side = -1; side <= 1; side += 2) {
        pen->material = hall_brass;
        mesh_box(pen, V3((float)side * 1.4f * radius, 0.5f * foot + 0.1f * radius, 0.0f),
                 V3(0.5f * radius, 0.2f * radius - foot, 0.7f * radius));
        for (int gate = 0; gate < 2; gate++) {
            const vec3s at = rail_point(radius, gate == 0 ? GATE_IN : GATE_OUT);
            const float high = at.y + 0.6f * radius;
            pen->material = worktable_black;
            mesh_box(pen, V3((float)side * wide, 0.5f * (foot + high), at.z),
                     V3(0.012f, high - foot, 0.016f));
            pen->material = (Material){INK_VELOCITY, 0.3f, .glow = 0.8f};
            mesh_sphere(pen, V3((float)side * wide, high, at.z), 0.004f);
        }
    }
}

static void add_board(MeshPen *pen, float radius) {
    const Pose board = board_pose(radius);
    const vec3s back = pose_point(board, V3(-0.11f, -0.05f, -0.018f));
    pen->trim = false;
    pen->pose = pose_at(VEC3_ZERO);
    pen->material = hall_brass;
    mesh_cylinder(pen, V3(BENCH.x + 0.085f, TABLE_TOP - 0.01f, back.z), back, 0.006f);
    pen->pose = board;
    mesh_box(pen, V3(0.0f, 0.0f, -0.01f), glms_vec3_add(BOARD_SIZE, V3(0.012f, 0.012f, 0.002f)));
    pen->material = worktable_black;
    mesh_box(pen, V3(0.0f, 0.0f, -0.007f), BOARD_SIZE);
}

/* Six unseen walls stand for the collar. */
static void confine_magnet(World *world, float radius) {
    Shape walls[6];
    for (int i = 0; i < COUNT(walls); i++) {
        vec3s place = VEC3_ZERO;
        place.raw[i / 2] =
            (i % 2 == 0 ? -radius : radius) * (2.0f + (i < 4 ? 0.005f : COLLAR_PLAY));
        walls[i] = shape_at(shape_box(glms_vec3_fill(radius)), place);
    }
    world_add(world, &(BodyDef){.type = BODY_STATIC,
                                .kind = "collar",
                                .parts = walls,
                                .part_count = COUNT(walls),
                                .position = gauss_origin(radius),
                                .surface = {.friction = NO_FRICTION},
                                .groups = GROUP_FENCE,
                                .ignores = ~CANNON_GROUP});
}

static BodyId build_gong(Stage *stage, float radius) {
    static const vec2s face[] = {
        {{0.0f, -0.003f}},  {{GONG_RADIUS, -0.003f}}, {{GONG_RADIUS, 0.001f}}, {{0.05f, 0.004f}},
        {{0.044f, 0.002f}}, {{0.018f, 0.003f}},       {{0.012f, 0.006f}},      {{0.0f, 0.008f}}};
    const vec3s pivot = glms_vec3_add(gauss_origin(radius), gong_pivot(radius));
    Prop *gong = prop_begin_loose(stage, "gong", 0.45f, (Surface){.restitution = 0.4f});
    gong->body.asleep = true;
    MeshPen *pen = &gong->pen;
    pen->material = bronze;
    mesh_collider(pen, shape_cylinder(V3(0, 0, -0.004f), V3(0, 0, 0.004f), GONG_RADIUS));
    pen->trim = true;
    pen->sides = 40;
    mesh_lathe(pen, VEC3_ZERO, V3(0.0f, 0.0f, 1.0f), face, COUNT(face));
    pen->sides = 0;
    pen->material = (Material){POLE_RED, 0.8f};
    for (int side = -1; side <= 1; side += 2) {
        mesh_strut(pen, V3((float)side * 0.02f, 0.045f, 0.0f),
                   V3((float)side * 0.03f, GONG_DROP, 0.0f), 0.002f);
    }
    const BodyId body = prop_place(gong, pose_at(vec3_along(pivot, VEC3_UP, -GONG_DROP)));
    world_add_joint(stage->world, &(JointDef){.type = JOINT_HINGE,
                                              .a = body,
                                              .anchor = pivot,
                                              .axis = VEC3_RIGHT,
                                              .lower = -0.4f,
                                              .upper = 0.4f,
                                              .damping = 0.008f});
    return body;
}

void gauss_build(Balls *balls) {
    Stage *stage = balls->stage;
    const float radius = balls->radius;
    const vec3s origin = gauss_origin(radius);
    Prop *bench = prop_begin_fixed(stage, "cannon-bench");
    bench->body.surface = (Surface){.friction = 0.45f, .rolling = 0.04f, .spinning = 0.03f};
    add_bench(&bench->pen);
    add_board(&bench->pen, radius);
    prop_fix(bench);

    Prop *rail = prop_begin_fixed(stage, "rail");
    rail->body.surface.friction = 0.1f;
    rail->colliders.least = 0.0f;
    rail->pen.pose = pose_at(origin);
    add_rail(&rail->pen, radius);
    add_fittings(&rail->pen, radius);
    prop_fix(rail);
    confine_magnet(stage->world, radius);
    stage_add_lamp(stage, &(Light){.from = glms_vec3_add(origin, V3(-0.15f, 0.5f, 0.3f)),
                                   .span = V3(0.0f, 0.0f, -0.7f),
                                   .color = V3(0.4f, 0.34f, 0.26f),
                                   .facing = V3(0.7f, -0.7f, 0.0f),
                                   .radius = 0.1f});

    const float spans[][2] = {{2.0f * radius, BREECH_END - 1.1f * radius},
                              {-2.0f * radius * (CANNON_ROW + 2), GONG_Z + 0.08f}};
    for (int i = 0; i < COUNT(spans); i++) {
        balls_add_dock(balls,
                       (Dock){glms_vec3_add(origin, rail_point(radius, spans[i][0])),
                              glms_vec3_add(origin, rail_point(radius, spans[i][1])), DOCK_REACH});
    }
    /* Hardened steel on steel, or on the magnet's nickel. */
    world_set_pair(stage->world, SUBSTANCE_SHOT, SUBSTANCE_SHOT,
                   (Surface){.friction = 0.05f, .restitution = 0.95f});
    stage->knocks[SUBSTANCE_SHOT] = &magnet_click;
    balls->cannon.gong = build_gong(stage, radius);
    balls->cannon.first = balls->arrangement.targets[TARGET_SHOT];
}

/* ---- Timing a shot ---- */

/* Returns whether it is plunging toward the magnet. */
static bool time_ball(GaussCannon *cannon, const World *world, BodyId ball, float radius) {
    const vec3s origin = gauss_origin(radius);
    const vec3s now = glms_vec3_sub(world_position(world, ball), origin);
    if (glms_vec3_distance(now, rail_point(radius, now.z)) > radius) {
        return false;
    }
    const float was = world_blended_pose(world, ball, 0.0f).position.z - origin.z;
    const float speed = -world_velocity(world, ball).z;
    const bool held = world_is_held(world, ball);
    if (now.z > 0.0f && (held || (was > GATE_IN && now.z <= GATE_IN))) {
        cannon->speed_in = fmaxf(speed, 0.0f);
        cannon->speed_out = NAN;
        cannon->armed = true;
    } else if (cannon->armed && !held && was > GATE_OUT && now.z <= GATE_OUT) {
        cannon->speed_out = speed;
        cannon->shot = ball;
        cannon->armed = false;
    } else if (ball == cannon->shot && (held || now.z > GATE_OUT)) {
        cannon->shot = 0;
    }
    return cannon->armed && !held && now.z > 2.01f * radius && speed > 0.0f &&
           now.z - 2.0f * speed * STEP_SECONDS < PLUNGE * radius;
}

/* One ball from the floor, to the first place if that is free, and otherwise to the ramp. */
static void sweep_floor(const Balls *balls) {
    const World *world = balls->stage->world;
    const float radius = balls->radius;
    for (int i = balls->cannon.first; i < balls->cannon.first + CANNON_BALLS; i++) {
        const BodyId ball = balls->bodies[i];
        if (world_position(world, ball).y < 2.0f * radius && !world_is_held(world, ball)) {
            const Pose first = balls->arrangement.balls[balls->cannon.first].pose;
            const Proximity there = {
                .point = first.position, .reach = radius / 2, .among = AMONG_LOOSE};
            const vec3s ramp = glms_vec3_add(gauss_origin(radius), rail_point(radius, GATE_OUT));
            prop_put(balls->stage, ball,
                     world_nearest(world, &there).body == 0 ? first : pose_at(ramp));
            return;
        }
    }
}

bool gauss_step(Balls *balls, Cues *cues) {
    GaussCannon *cannon = &balls->cannon;
    const World *world = balls->stage->world;
    if (cannon->gong == 0) {
        return false;
    }
    if (balls->stage->steps % SWEEP_STEPS == 0) {
        sweep_floor(balls);
    }
    bool plunging = false;
    for (int i = 0; i < balls->count; i++) {
        if (!world_is_asleep(world, balls->bodies[i])) {
            plunging |= time_ball(cannon, world, balls->bodies[i], balls->radius);
        }
    }
    /* Steel's moment lags by a substep or two, which at the usual rate costs half of the energy. */
    magnet_set_refine(balls->set, plunging ? PLUNGE_REFINEMENT : 1);
    int count = 0;
    const Impact *impacts = world_impacts(world, &count);
    bool struck = false;
    for (const Impact *impact = impacts; impact < impacts + count; impact++) {
        if (impact->a == cannon->gong || impact->b == cannon->gong) {
            cue_at(cues, &gong_ring, impact->point, fminf(impact->speed / GONG_LOUDEST, 1.0f),
                   1.0f);
            struck |= impact->a == cannon->shot || impact->b == cannon->shot;
        }
    }
    return struck && cannon->speed_out > cannon->speed_in;
}

void gauss_draw(const GaussCannon *cannon, float radius, DrawList *list) {
    if (cannon->gong == 0) {
        return;
    }
    const Pose board = board_pose(radius);
    draw_words(list, pose_compose(board, pose_at(V3(0.0f, 0.056f, 0.0f))), 0.03f, PLATE_INK,
               "GAUSS CANNON");
    if (isnan(cannon->speed_in)) {
        draw_words(list, pose_compose(board, pose_at(V3(0.0f, 0.005f, 0.0f))), 0.033f, INK_WHITE,
                   "Pull the first ball\nback, and let go");
        return;
    }
    const float speeds[] = {cannon->speed_in, cannon->speed_out};
    for (int i = 0; i < COUNT(speeds) && !isnan(speeds[i]); i++) {
        const float y = 0.006f - 0.05f * (float)i;
        Text text = {.pose = pose_compose(board, pose_at(V3(-0.138f, y, 0.0f))),
                     .size = 0.04f,
                     .color = i == 0 ? INK_WHITE : INK_VELOCITY,
                     .align = ALIGN_LEFT};
        draw_text(list, &text, "%s", i == 0 ? "In" : "Out");
        text.pose = pose_compose(board, pose_at(V3(0.138f, y, 0.0f)));
        text.align = ALIGN_RIGHT;
        draw_text(list, &text, "%.2f m/s", (double)speeds[i]);
    }
}
