/* What lies loose: the fan, and what was left about. */
#include "scenes/ladder/ladder.h"

#define FAN_FOOT (-0.07f) /* below its centre of mass */
#define SPARE_HALF 0.06f
#define STOOL_CENTRE 0.2f /* of mass, below its top */

static const vec3s STOOL_TOP = {{-0.48f, 0.66f, 0.15f}};
static const Material fan_paper = {{{0.75f, 0.42f, 0.16f}}, 0.85f, .glow = 0.1f};

Prop *ladder_begin_loose(Stage *stage, const char *kind, float mass, const Material *material) {
    Prop *prop = prop_begin_loose(stage, kind, mass, (Surface){.rolling = 0.04f});
    prop->body.asleep = true;
    prop->pen.material = *material;
    return prop;
}

static Pose on_bench(float x, float height, float z, float yaw) {
    return (Pose){V3(x, BENCH_TOP + height, BENCH_Z + z), quat_yaw_pitch(yaw, 0.0f)};
}

static BodyId add_fan(Stage *stage) {
    Prop *fan = ladder_begin_loose(stage, "fan", 0.25f, &hall_brass);
    MeshPen pen = fan->pen;
    mesh_cone(&pen, V3(0.0f, FAN_FOOT, 0.0f), V3(0.0f, FAN_FOOT + 0.018f, 0.0f), 0.045f, 0.034f);
    pen.material = hall_wood;
    mesh_cone(&pen, V3(0.0f, FAN_FOOT, 0.0f), V3(0.0f, 0.055f, 0.0f), 0.012f, 0.009f);
    /* Pleats of paper, from the top of the handle. Deep ones would flicker as it is waved. */
    mesh_collider(&pen, shape_at(shape_box(V3(0.11f, 0.05f, 0.006f)), V3(0.0f, 0.135f, 0.0f)));
    pen.trim = true;
    const vec3s root = V3(0.0f, 0.04f, 0.0f);
    for (int i = 0; i < 18; i++) {
        const float depth = i % 2 == 0 ? 0.001f : -0.001f;
        const vec3s pleat[] = {
            root, vec3_along(on_dial(root, 0.12f * (float)(i - 8), 0.15f), VEC3_AHEAD, depth),
            vec3_along(on_dial(root, 0.12f * (float)(i - 9), 0.15f), VEC3_AHEAD, -depth)};
        pen.material = i < 2 || i >= 16 ? hall_red : fan_paper;
        mesh_prism(&pen, pleat, COUNT(pleat), 0.0006f);
    }
    fan->handle = (Handle){.from = V3(0.0f, -0.04f, 0.0f), .to = root};
    return prop_place(fan, on_bench(-0.47f, -FAN_FOOT, 0.02f, 0.0f));
}

static void add_clutter(Stage *stage) {
    Prop *prop = ladder_begin_loose(stage, "insulator", 0.6f, &hall_ceramic);
    hall_insulator(&prop->pen, V3(0.0f, -SPARE_HALF, 0.0f), V3(0.0f, SPARE_HALF, 0.0f), 0.036f);
    prop_place(prop, on_bench(-0.7f, SPARE_HALF, 0.16f, 0.0f));
    prop_place(prop, on_bench(-0.79f, SPARE_HALF, 0.03f, 0.0f));

    prop = ladder_begin_loose(stage, "notebook", 0.2f, &paper);
    mesh_box(&prop->pen, VEC3_ZERO, V3(0.14f, 0.009f, 0.19f));
    prop->pen.trim = true;
    prop->pen.material = hall_red;
    mesh_box(&prop->pen, V3(0.0f, -0.0025f, 0.0f), V3(0.15f, 0.004f, 0.2f));
    prop->pen.material = (Material){.color = V3(0.1f, 0.14f, 0.3f), .roughness = 0.9f};
    for (int line = -3; line <= 3; line++) {
        mesh_box(&prop->pen, V3(0.0f, 0.0045f, 0.023f * (float)line), V3(0.115f, 0.0004f, 0.002f));
    }
    prop_place(prop, on_bench(-0.42f, 0.0045f, 0.22f, 0.25f));

    prop = ladder_begin_loose(stage, "pencil", 0.01f, &hall_yellow);
    prop->pen.material.substance = SUBSTANCE_WOOD;
    mesh_cylinder(&prop->pen, V3(0.0f, 0.0f, 0.074f), V3(0.0f, 0.0f, -0.074f), 0.004f);
    prop_place(prop, on_bench(-0.414f, 0.013f, 0.224f, -0.244f));

    prop = ladder_begin_loose(stage, "coil", 0.7f, &hall_copper);
    mesh_collider(&prop->pen,
                  shape_cylinder(V3(0.0f, -0.0145f, 0.0f), V3(0.0f, 0.0145f, 0.0f), 0.07f));
    prop->pen.trim = true;
    for (int i = 0; i < 4; i++) {
        const float turn = (float)i - 1.5f;
        mesh_torus(&prop->pen, V3(0.002f * rod_side(i % 2), 0.007f * turn, -0.003f * turn), VEC3_UP,
                   0.065f, ROD_RADIUS);
    }
    prop_place(prop, on_bench(0.762f, 0.0145f, 0.1955f, 0.0f));
}

/* Beside the starting place, with a rubber ball on it. */
static void add_stool(Stage *stage) {
    Prop *prop = ladder_begin_loose(stage, "stool", 3.0f, &hall_wood);
    prop->pen.pose = pose_at(V3(0.0f, STOOL_CENTRE, 0.0f));
    mesh_cylinder(&prop->pen, V3(0.0f, -0.03f, 0.0f), VEC3_ZERO, 0.16f);
    prop->pen.material = hall_steel;
    for (int leg = 0; leg < 3; leg++) {
        prop->pen.pose.orientation = quat_yaw_pitch(TAU * (float)leg / 3.0f, 0.0f);
        mesh_cylinder(&prop->pen, V3(0.2f, 0.002f - STOOL_TOP.y, 0.0f), V3(0.1f, -0.02f, 0.0f),
                      0.012f);
    }
    prop_place(prop, pose_at(vec3_along(STOOL_TOP, VEC3_UP, -STOOL_CENTRE)));
    prop = ladder_begin_loose(stage, "ball", 0.15f, &hall_red);
    prop->body.surface.restitution = 0.75f;
    mesh_sphere(&prop->pen, VEC3_ZERO, 0.035f);
    prop_place(prop, pose_at(vec3_along(STOOL_TOP, VEC3_UP, 0.035f)));
}

void ladder_furnish(Ladder *ladder) {
    ladder->fan = add_fan(ladder->stage);
    add_clutter(ladder->stage);
    add_stool(ladder->stage);
}
