/* The lightning rod, which a hand can carry. Its origin is its centre of mass. */
#include "scenes/lightning/lightning.h"

#define ROD_FOOT (-0.8f)
#define ROD_TIP 2.7f
#define GRIP_RADIUS 0.036f

static const Material concrete = {{{0.06f, 0.085f, 0.085f}}, 0.85f, .pattern = PATTERN_CONCRETE};
static const Material galvanised = {{{0.55f, 0.57f, 0.6f}}, 0.42f, 1.0f, .pattern = PATTERN_WORN};
static const Material copper = {{{0.93f, 0.55f, 0.36f}}, 0.3f, 1.0f};
static const Material orange_paint = {{{0.85f, 0.2f, 0.03f}}, 0.4f, .glow = 0.12f};
static const Material white_paint = {{{0.75f, 0.75f, 0.72f}}, 0.5f, .glow = 0.12f};

/* All but the grip is a mesh of its own, with no outline: that would swallow such thin parts. */
static MeshId make_frame(MeshSet *meshes) {
    MeshPen pen = mesh_begin(meshes);
    pen.trim = true;
    for (int corner = 0; corner < 4; corner++) {
        const float x = corner % 2 == 0 ? -0.9f * ROD_BASE : 0.9f * ROD_BASE;
        const float z = corner / 2 == 0 ? -0.9f * ROD_BASE : 0.9f * ROD_BASE;
        pen.material = galvanised;
        mesh_cylinder(&pen, V3(x, ROD_FOOT + 0.06f, z), V3(0.0f, -0.05f, 0.0f), 0.013f);
        mesh_cylinder(&pen, V3(x, ROD_FOOT + 0.06f, z), V3(0.0f, ROD_FOOT + 0.16f, 0.0f), 0.01f);
        pen.material = concrete;
        mesh_cone(&pen, V3(x, ROD_FOOT, z), V3(x, ROD_FOOT + 0.07f, z), 0.1f, 0.085f);
    }
    pen.material = galvanised;
    mesh_cylinder(&pen, V3(0.0f, ROD_FOOT + 0.12f, 0.0f), V3(0.0f, 1.7f, 0.0f), 0.02f);
    mesh_cylinder(&pen, V3(0.0f, 1.66f, 0.0f), V3(0.0f, 1.74f, 0.0f), 0.028f);
    pen.material = copper;
    const vec3s ball = V3(0.0f, ROD_TIP - 0.38f, 0.0f);
    mesh_cylinder(&pen, V3(0.0f, 1.7f, 0.0f), ball, 0.013f);
    mesh_sphere(&pen, ball, 0.05f);
    mesh_cone(&pen, ball, V3(0.0f, ROD_TIP, 0.0f), 0.013f, 0.003f);
    for (int prong = 0; prong < 3; prong++) {
        const float angle = TAU * (float)prong / 3.0f;
        mesh_cone(&pen, ball,
                  glms_vec3_add(ball, V3(0.13f * cosf(angle), 0.2f, 0.13f * sinf(angle))), 0.008f,
                  0.002f);
    }
    return mesh_end(&pen);
}

void rod_build(Lightning *lightning) {
    lightning->rod_frame = make_frame(lightning->stage->meshes);
    Prop *rod = prop_begin_loose(lightning->stage, "rod", 9.0f, (Surface){0});
    rod->body.inertia = V3(8.0f, 1.0f, 8.0f);
    MeshPen pen = rod->pen;
    pen.material = galvanised;
    mesh_collider(&pen, shape_capsule(V3(0.0f, ROD_FOOT + 0.15f, 0.0f),
                                      V3(0.0f, ROD_TIP - 0.03f, 0.0f), 0.03f));
    mesh_collider(&pen, shape_at(shape_box(V3(ROD_BASE, 0.035f, ROD_BASE)),
                                 V3(0.0f, ROD_FOOT + 0.035f, 0.0f)));
    pen.trim = true; /* those two stand for it all, as each part costs a search of the hill */
    for (int band = 0; band < 5; band++) {
        const float low = -0.1f + 0.17f * (float)band;
        pen.material = band % 2 == 0 ? orange_paint : white_paint;
        mesh_cylinder(&pen, V3(0.0f, low, 0.0f), V3(0.0f, low + 0.17f, 0.0f), GRIP_RADIUS);
    }
    rod->handle = (Handle){.from = VEC3_ZERO, .to = V3(0.0f, 0.75f, 0.0f)};
    prop_shadow(rod, V3(0.0f, ROD_FOOT, 0.0f), V2(ROD_BASE, ROD_BASE), 0.44f);
    lightning->rod = prop_place(rod, pose_at(V3(3.5f, -ROD_FOOT, -5.2f)));
    rod_follow(lightning);
}

void rod_follow(Lightning *lightning) {
    const Pose pose = world_pose(lightning->stage->world, lightning->rod);
    const vec3s tip = pose_point(pose, V3(0.0f, ROD_TIP, 0.0f));
    lightning->spires[SPIRE_ROD] = (Spire){tip, fmaxf(tip.y - land_under(tip).y, 0.0f)};
    lightning->outlines[SPIRE_ROD] =
        (Outline){pose_point(pose, V3(0.0f, ROD_FOOT, 0.0f)), 0.15f, 0.15f};
}

void rod_draw(const Lightning *lightning, const Moment *moment, DrawList *list) {
    draw_mesh(list, &(Instance){.mesh = lightning->rod_frame,
                                .pose = stage_pose(lightning->stage, lightning->rod, moment)});
}
