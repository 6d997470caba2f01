/* The stand that the graph and the rack have in common: a framed panel, on legs or on wires. */
#include "scenes/lab/state.h"

#define RIM 0.03f
#define THICKNESS 0.03f

/* No metal, so that no arc seeks it. */
static const Material casing = {
    {{0.13f, 0.15f, 0.17f}}, 0.8f, .glow = 0.08f, .pattern = PATTERN_WORN};

static void add_leg(Prop *prop, float x, float floor, float top, float beam) {
    MeshPen *pen = &prop->pen;
    const float z = -THICKNESS - 0.5f * beam, foot = 0.2f + 0.1f * (top - floor);
    mesh_box(pen, V3(x, 0.5f * (floor + top), z), V3(beam, top - floor, beam));
    mesh_box(pen, V3(x, floor + 0.02f, z), V3(1.2f * beam, 0.04f, foot));
    if (x == 0.0f) {
        mesh_box(pen, V3(x, floor + 0.018f, z), V3(foot, 0.036f, 1.2f * beam));
    }
    prop_shadow(prop, V3(x, floor, z), V2(0.12f, 0.5f * foot), 0.35f);
}

/* Battens across its back, in a Z. */
static void add_braces(MeshPen *pen, vec2s half, float beam) {
    const vec3s corner = V3(half.x - beam, 0.7f * half.y, -THICKNESS - 0.25f * beam);
    const vec3s opposite = V3(-corner.x, -corner.y, corner.z);
    MeshPen batten = *pen;
    batten.trim = true;
    batten.material.color = glms_vec3_scale(pen->material.color, 0.55f);
    mesh_bar(&batten, corner, opposite, 0.4f * beam, 2.0f * beam);
    mesh_bar(&batten, corner, V3(opposite.x, corner.y, corner.z), 0.5f * beam, 2.0f * beam);
    mesh_bar(&batten, opposite, V3(corner.x, opposite.y, corner.z), 0.5f * beam, 2.0f * beam);
}

Prop *lab_panel_begin(const Lab *lab, const char *kind, Pose pose, vec2s size, Material face,
                      float ceiling) {
    Prop *prop = prop_begin_fixed(lab->stage, kind);
    MeshPen *pen = &prop->pen;
    const vec2s half = glms_vec2_scale(size, 0.5f);
    const bool small = size.x < 0.5f * BOARD_SIZE.x;
    const float rim = small ? 0.6f * RIM : RIM * lab->scale, floor = -pose.position.y;
    pen->pose = pose;
    pen->material = face;
    mesh_box(pen, V3(0.0f, 0.0f, -0.25f * THICKNESS), V3(size.x, size.y, 0.5f * THICKNESS));
    pen->material = lab->def.frame != NULL ? *lab->def.frame : casing;
    mesh_box(pen, V3(0.0f, 0.0f, -0.75f * THICKNESS), V3(size.x, size.y, 0.5f * THICKNESS));
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i, z = -0.35f * THICKNESS, depth = 1.4f * THICKNESS;
        mesh_box(pen, V3(0.0f, side * (half.y + 0.5f * rim), z),
                 V3(size.x + 2.0f * rim, rim, depth));
        mesh_box(pen, V3(side * (half.x + 0.5f * rim), 0.0f, z), V3(rim, size.y, depth));
        if (ceiling > 0.0f) {
            const vec3s eye = V3(0.8f * side * half.x, half.y + rim + 0.015f, z);
            mesh_torus(pen, eye, VEC3_AHEAD, 0.018f, 0.005f);
            MeshPen wire = *pen;
            wire.trim = true;
            mesh_cylinder(&wire, eye, V3(eye.x, ceiling + floor, z), 0.004f);
        } else if (!small) {
            add_leg(prop, side * (half.x - rim), floor, half.y, 1.3f * rim);
        }
    }
    if (small) {
        add_leg(prop, 0.0f, floor, 0.0f, 1.6f * rim);
    } else {
        add_braces(pen, half, rim);
    }
    return prop;
}
