#include "scenes/dogfight/weapons.h"

enum { FIELD_SIDES = 6 };

const Material gun_shell = {{{0.23f, 0.25f, 0.29f}}, 0.45f, .pattern = PATTERN_WORN};
const Material gun_dark = {{{0.03f, 0.042f, 0.065f}}, 0.45f};
const Material gun_steel = {{{0.55f, 0.56f, 0.6f}}, 0.3f, 1.0f};
const Material gun_orange = {{{0.8f, 0.27f, 0.03f}}, 0.45f, .glow = 0.1f};
const Material gun_coil = {{{1.0f, 0.46f, 0.06f}}, .glow = 1.2f};
static const Material lamp = {{{0.2f, 0.7f, 1.0f}}, .glow = 1.2f};

static Prop *begin_sidearm(Stage *stage, const char *kind) {
    Prop *prop = prop_begin_loose(stage, kind, 0.8f, (Surface){.restitution = 0.4f});
    prop->body.groups = GROUP_ARMS;
    prop->body.ignores = SIDEARM_IGNORES;
    prop->body.substance = SUBSTANCE_METAL;
    return prop;
}

Prop *armoury_pistol(Stage *stage) {
    Prop *pistol = begin_sidearm(stage, "pistol");
    MeshPen *pen = &pistol->pen;
    const vec3s muzzle = PISTOL_MUZZLE;
    const vec3s breech = V3(0.0f, muzzle.y, 0.0f);
    pen->material = gun_orange;
    mesh_bar(pen, V3(0.0f, -0.055f, 0.018f), V3(0.0f, 0.05f, -0.014f), 0.028f, 0.04f);
    pen->material = gun_shell;
    mesh_box(pen, vec3_along(breech, VEC3_AHEAD, 0.03f), V3(0.038f, 0.045f, 0.14f));
    pen->material = gun_steel;
    mesh_capsule(pen, breech, vec3_along(muzzle, VEC3_AHEAD, -0.01f), 0.011f);
    pen->trim = true;
    const vec3s guard[] = {V3(0, 0.05f, -0.08f), V3(0, 0.02f, -0.075f), V3(0, 0.008f, -0.05f),
                           V3(0, 0.01f, -0.02f)};
    mesh_tube(pen, guard, COUNT(guard), 0.003f);
    mesh_strut(pen, V3(0, 0.05f, -0.045f), V3(0, 0.022f, -0.05f), 0.004f);
    pen->material = gun_dark;
    mesh_box(pen, V3(0.0f, -0.058f, 0.019f), V3(0.034f, 0.014f, 0.052f));
    mesh_cone(pen, vec3_along(muzzle, VEC3_AHEAD, -0.03f), muzzle, 0.014f, 0.019f);
    mesh_cone(pen, breech, vec3_along(breech, VEC3_AHEAD, -0.052f), 0.02f, 0.015f);
    mesh_box(pen, vec3_along(muzzle, V3(0.0f, 1.0f, 0.5f), 0.025f), V3(0.004f, 0.02f, 0.012f));
    for (int i = 0; i < 4; i++) {
        mesh_box(pen, V3(0.0f, muzzle.y + 0.006f, 0.015f - 0.014f * (float)i),
                 V3(0.042f, 0.04f, 0.005f));
    }
    pen->material = gun_coil;
    for (int i = 0; i < 3; i++) {
        mesh_torus(pen, vec3_along(breech, VEC3_AHEAD, 0.115f + 0.02f * (float)i), VEC3_AHEAD,
                   0.014f, 0.004f);
    }
    mesh_torus(pen, vec3_along(breech, VEC3_AHEAD, -0.052f), VEC3_AHEAD, 0.009f, 0.002f);
    prop_end(pistol);
    return pistol;
}

static vec3s hexagon_corner(int index, float radius) {
    const float angle = TAU * (float)index / FIELD_SIDES;
    return V3(radius * cosf(angle), radius * sinf(angle), 0.0f);
}

Prop *armoury_shield(Stage *stage) {
    Prop *shield = begin_sidearm(stage, "shield");
    MeshPen *pen = &shield->pen;
    const vec3s face = SHIELD_FACE;
    const float radius = 0.11f;
    pen->material = gun_orange;
    mesh_capsule(pen, V3(0.0f, -0.045f, 0.0f), V3(0.0f, 0.045f, 0.0f), 0.016f);
    mesh_collider(
        pen, shape_at(shape_box(V3(0.09f, 0.09f, 0.012f)), vec3_along(face, VEC3_AHEAD, 0.012f)));
    pen->trim = true;
    pen->material = gun_steel;
    for (int i = -1; i <= 1; i += 2) {
        const vec3s end = V3(0.0f, 0.055f * (float)i, 0.0f);
        mesh_capsule(pen, end, V3(0.0f, 1.3f * end.y, face.z), 0.007f);
    }
    pen->sides = 32;
    pen->material = gun_shell;
    mesh_cone(pen, face, vec3_along(face, VEC3_AHEAD, 0.03f), 0.085f, 0.05f);
    pen->material = lamp;
    mesh_sphere(pen, vec3_along(face, VEC3_AHEAD, 0.018f), 0.028f);
    mesh_torus(pen, face, VEC3_AHEAD, 0.05f, 0.003f);
    pen->sides = 10;
    for (int i = 0; i < FIELD_SIDES; i++) {
        const vec3s corner = glms_vec3_add(face, hexagon_corner(i, radius));
        pen->material = lamp;
        mesh_strut(pen, corner, glms_vec3_add(face, hexagon_corner(i + 1, radius)), 0.005f);
        pen->material = gun_dark;
        mesh_capsule(pen, glms_vec3_lerp(face, corner, 0.7f), corner, 0.011f);
    }
    prop_end(shield);
    return shield;
}

/* A honeycomb of thin wires in a rim: it can be seen through, and too little of it moves to flash.
 */
MeshId armoury_field(Stage *stage) {
    const float cell = 0.36f;
    MeshPen pen = mesh_begin(stage->meshes);
    pen.trim = true;
    pen.material = lamp;
    pen.material.glow = 0.8f;
    pen.sides = 48;
    mesh_torus(&pen, VEC3_ZERO, VEC3_AHEAD, 1.0f, 0.008f);
    pen.sides = 4;
    pen.material.glow = 0.35f;
    for (int i = 0; i < FIELD_SIDES; i++) {
        const vec3s corner = hexagon_corner(i, cell), fork = hexagon_corner(i, 2.0f * cell);
        mesh_strut(&pen, corner, hexagon_corner(i + 1, cell), 0.003f);
        mesh_strut(&pen, corner, fork, 0.003f);
        for (int side = -1; side <= 1; side += 2) {
            const vec3s tip = glms_vec3_add(fork, hexagon_corner(i + side, cell));
            mesh_strut(&pen, fork, glms_vec3_normalize(tip), 0.003f);
        }
    }
    return mesh_end(&pen);
}

/* A lit dish, over which a sidearm floats. */
static void add_dish(MeshPen *pen, vec3s top) {
    pen->trim = false;
    pen->material = gun_dark;
    mesh_cone(pen, vec3_along(top, VEC3_UP, -0.04f), top, 0.02f, 0.05f);
    pen->trim = true;
    pen->material = lamp;
    mesh_torus(pen, top, VEC3_UP, 0.042f, 0.003f);
}

/* The upper two are in the corners of a flat view, where a mouse can find them. */
void armoury_stands(Stage *stage, Pose homes[SIDEARM_COUNT]) {
    homes[SIDEARM_PISTOL] = (Pose){V3(0.68f, 1.26f, -0.7f), quat_yaw_pitch(0.05f, 0.1f)};
    homes[SIDEARM_SHIELD] = (Pose){V3(-0.71f, 1.27f, -0.72f), quat_yaw_pitch(-0.25f, 0.0f)};
    homes[SIDEARM_SECOND_PISTOL] = (Pose){V3(-0.7f, 1.0f, -0.42f), quat_yaw_pitch(-0.1f, 0.1f)};
    Prop *stands = prop_begin_fixed(stage, "stand");
    MeshPen *pen = &stands->pen;
    pen->sides = 14;
    for (int i = 0; i < SIDEARM_COUNT; i++) {
        const vec3s top =
            vec3_along(homes[i].position, VEC3_UP, i == SIDEARM_SHIELD ? -0.13f : -0.09f);
        const vec3s foot = vec3_level(top);
        add_dish(pen, top);
        pen->trim = false;
        pen->material = gun_steel;
        mesh_cylinder(pen, foot, vec3_along(top, VEC3_UP, -0.04f), 0.014f);
        pen->material = gun_dark;
        mesh_cone(pen, foot, vec3_along(foot, VEC3_UP, 0.06f), 0.1f, 0.03f);
    }
    prop_fix(stands);
}
