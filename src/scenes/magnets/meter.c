#include "scenes/magnets/magnets.h"

#define DIAL_RADIUS 0.125f
#define DIAL_SWEEP 2.0f /* radians from the first mark to the last */
#define DIAL_PIVOT (-0.03f)
#define NEEDLE_LAG 0.12f /* s */

static const Material enamel = {{{0.27f, 0.215f, 0.135f}}, 0.7f, .glow = 0.15f};

/* The middle of the dial, which is read from its +z side. */
static Pose dial_pose(void) {
    return (Pose){ON_TABLE(0.0f, 0.225f, -TABLE_HALF_DEPTH - 0.012f), quat_yaw_pitch(0.0f, -0.14f)};
}

/* On the dial, at a share of its scale and a distance from the needle's pivot. */
static vec3s scale_point(float share, float distance) {
    const float angle = DIAL_SWEEP * (share - 0.5f);
    return V3(distance * sinf(angle), DIAL_PIVOT + distance * cosf(angle), 0.001f);
}

static void add_dial(MeshPen *pen) {
    static const vec2s drum[] = {{{0.0f, -0.05f}},   {{0.11f, -0.05f}},  {{0.138f, -0.03f}},
                                 {{0.138f, 0.004f}}, {{0.125f, 0.004f}}, {{0.125f, 0.0f}}};
    pen->material = worktable_walnut;
    mesh_box(pen, ON_TABLE(0.0f, RIM_HEIGHT + 0.028f, BACK_RIM),
             V3(0.36f, 0.056f, RIM_WIDTH - 0.004f));
    pen->material = worktable_black;
    mesh_box(pen, ON_TABLE(0.0f, RIM_HEIGHT + 0.024f, -TABLE_HALF_DEPTH - 0.002f),
             V3(0.32f, 0.034f, 0.002f));

    const vec3s out = V3(0.0f, 0.0f, 1.0f);
    pen->pose = dial_pose();
    pen->sides = 72;
    mesh_lathe(pen, VEC3_ZERO, out, drum, COUNT(drum));
    pen->trim = true;
    pen->material = hall_brass;
    mesh_torus(pen, V3(0.0f, 0.0f, 0.005f), out, DIAL_RADIUS + 0.005f, 0.009f);
    pen->material = enamel;
    mesh_cylinder(pen, V3(0.0f, 0.0f, -0.002f), VEC3_ZERO, DIAL_RADIUS);
    pen->sides = 0;
    pen->material = worktable_black;
    for (int i = 0; i <= 20; i++) {
        const float share = (float)i / 20.0f;
        const bool major = i % (20 / (METER_MARKS - 1)) == 0;
        const float half = major ? 0.007f : 0.0035f;
        const float outer = major ? 0.103f : 0.097f;
        const vec3s tick[] = {scale_point(share - half, 0.087f), scale_point(share + half, 0.087f),
                              scale_point(share + half, outer), scale_point(share - half, outer)};
        mesh_polygon(pen, tick, COUNT(tick));
    }
    pen->material = hall_brass;
    mesh_cylinder(pen, V3(0.0f, DIAL_PIVOT, 0.0f), V3(0.0f, DIAL_PIVOT, 0.007f), 0.009f);
}

void meter_build(Meter *meter, Stage *stage) {
    Prop *dial = prop_begin_fixed(stage, "meter");
    add_dial(&dial->pen);
    prop_fix(dial);

    const vec3s outline[] = {{{0.0f, -0.02f, 0.004f}},
                             {{0.004f, 0.0f, 0.004f}},
                             {{0.0f, 0.098f, 0.004f}},
                             {{-0.004f, 0.0f, 0.004f}}};
    MeshPen pen = mesh_begin(stage->meshes);
    pen.material = (Material){POLE_RED, 0.4f, .glow = 0.2f};
    mesh_polygon(&pen, outline, COUNT(outline));
    meter->needle_mesh = mesh_end(&pen);
}

void meter_follow(Meter *meter, float share) {
    meter->needle = approach(meter->needle, glm_clamp_zo(share), NEEDLE_LAG, STEP_SECONDS);
}

void meter_draw(const Meter *meter, const char *figure, const char *plate, DrawList *list) {
    const Pose dial = dial_pose();
    const float angle = DIAL_SWEEP * (0.5f - meter->needle);
    const Pose needle = {V3(0.0f, DIAL_PIVOT, 0.0f), quat_from_rotation(V3(0.0f, 0.0f, angle))};
    draw_mesh(list, &(Instance){.mesh = meter->needle_mesh, .pose = pose_compose(dial, needle)});

    const vec3s ink = V3(0.01f, 0.008f, 0.006f);
    for (int i = 0; i < METER_MARKS; i++) {
        const float share = (float)i / (METER_MARKS - 1);
        const Pose mark = {scale_point(share, 0.114f),
                           quat_from_rotation(V3(0.0f, 0.0f, DIAL_SWEEP * (0.5f - share)))};
        draw_words(list, pose_compose(dial, mark), 0.015f, ink, "%s", meter->marks[i]);
    }
    draw_words(list, pose_compose(dial, pose_at(V3(0.0f, 0.012f, 0.001f))), 0.015f, ink, "%s",
               meter->title);
    draw_words(list, pose_compose(dial, pose_at(V3(0.0f, -0.074f, 0.001f))), 0.028f, ink, "%s",
               figure);
    draw_words(list, pose_at(ON_TABLE(0.0f, RIM_HEIGHT + 0.024f, -TABLE_HALF_DEPTH)), 0.021f,
               PLATE_INK, "%s", plate);
}
