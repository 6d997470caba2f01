#include "scenes/shared/sign.h"

#include "scenes/shared/trophies.h"

#define THICKNESS 0.024f
#define LEG_RADIUS 0.017f
#define LEG_X (SIGN_WIDTH / 2 + LEG_RADIUS + 0.008f)
#define FOOT_HEIGHT 0.035f
#define FOOT_LENGTH 0.5f

/* Matt, since a highlight on so thin a rim would sparkle as the head moves. */
static const Material frame = {.color = {{0.2f, 0.22f, 0.26f}}, .roughness = 0.9f, .glow = 0.06f};
static const Material rubber = {.color = {{0.02f, 0.02f, 0.022f}}, .roughness = 0.8f};
/* It glows a little, as a light box does, which is why its words can be read in the dark. */
static const Material face = {.color = {{0.004f, 0.008f, 0.022f}}, .roughness = 1.0f, .glow = 1.2f};
static const Material back = {
    .color = {{0.1f, 0.11f, 0.13f}}, .roughness = 0.5f, .pattern = PATTERN_WORN};

static void add_board(MeshPen *pen) {
    const float rim = 0.022f;
    pen->material = face;
    mesh_box(pen, V3(0, 0, -THICKNESS / 4), V3(SIGN_WIDTH, SIGN_HEIGHT, THICKNESS / 2));
    pen->material = back;
    mesh_box(pen, V3(0, 0, -THICKNESS * 3 / 4), V3(SIGN_WIDTH, SIGN_HEIGHT, THICKNESS / 2));
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? -1.0f : 1.0f;
        const float z = -THICKNESS / 2;
        pen->material = frame;
        mesh_box(pen, V3(0, side * SIGN_HEIGHT / 2, z),
                 V3(SIGN_WIDTH + rim, rim, THICKNESS + 0.012f));
        mesh_box(pen, V3(side * SIGN_WIDTH / 2, 0, z),
                 V3(rim, SIGN_HEIGHT - rim, THICKNESS + 0.012f));

        const float x = side * LEG_X;
        const float top = SIGN_HEIGHT / 2 + 0.03f;
        mesh_cylinder(pen, V3(x, -SIGN_HEIGHT / 2, z), V3(x, top, z), LEG_RADIUS);
        pen->material = rubber;
        mesh_sphere(pen, V3(x, top, z), LEG_RADIUS * 1.1f);
        for (int clamp = -1; clamp <= 1; clamp++) {
            const float y = (float)clamp * (SIGN_HEIGHT / 2 - 0.02f);
            mesh_cylinder(pen, V3(x, y - 0.025f, z), V3(x, y + 0.025f, z), LEG_RADIUS * 1.3f);
        }
    }
}

static void add_leg(Prop *sign, vec3s top, versors level) {
    MeshPen *pen = &sign->pen;
    pen->pose = (Pose){vec3_level(top), level};
    pen->material = frame;
    mesh_cylinder(pen, V3(0, FOOT_HEIGHT, 0), V3(0, top.y, 0), LEG_RADIUS);
    pen->material = back;
    mesh_box(pen, V3(0, 0.022f, 0), V3(0.05f, 0.024f, FOOT_LENGTH));
    mesh_cone(pen, V3(0, 0.03f, 0), V3(0, 0.11f, 0), 0.025f, LEG_RADIUS * 1.15f);
    pen->material = rubber;
    mesh_box(pen, V3(0, FOOT_HEIGHT / 2, -FOOT_LENGTH / 2), V3(0.058f, FOOT_HEIGHT, 0.05f));
    mesh_box(pen, V3(0, FOOT_HEIGHT / 2, FOOT_LENGTH / 2), V3(0.058f, FOOT_HEIGHT, 0.05f));
    prop_shadow(sign, VEC3_ZERO, V2(0.16f, 0.24f), 0.35f);
}

void sign_build(Stage *stage) {
    Pose *pose = &stage->layout.sign;
    pose->orientation = quat_or_identity(pose->orientation);
    Prop *sign = prop_begin_fixed(stage, "sign");
    sign->pen.pose = *pose;
    add_board(&sign->pen);
    for (int side = -1; side <= 1; side += 2) {
        add_leg(sign, pose_point(*pose, V3((float)side * LEG_X, -SIGN_HEIGHT / 2, -THICKNESS / 2)),
                quat_facing(vec3_level(pose_ahead(*pose))));
    }
    trophies_add_case(sign);
    prop_fix(sign);
    trophies_build(stage);
}
