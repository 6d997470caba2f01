#include "scenes/magnets/apparatus/apparatus.h"

#define HOME ON_TABLE(-0.45f, 0.5f * HEIGHT, 0.355f)
#define RADIUS 0.052f
#define HEIGHT 0.018f
#define CARD 0.002f   /* above its middle */
#define NEEDLE 0.028f /* from the pivot to a tip */
/* Tuned: the needle swings at 4 rad/s in the Earth's field, and a swing dies away in about 1 s. */
#define MOMENT_PER_INERTIA (16.0f / EARTH_LEVEL_FIELD)
#define DAMPING 2.0f

static const Material card = {{{0.5f, 0.44f, 0.32f}}, 0.7f, .glow = 0.1f};

static vec3s card_point(float distance, float bearing, float lift) {
    return V3(distance * sinf(bearing), CARD + lift, -distance * cosf(bearing));
}

static void add_case(MeshPen *pen) {
    const float half = 0.5f * HEIGHT;
    const vec2s bowl[] = {
        {{0.0f, -half}},           {{RADIUS - 0.004f, -half}}, {{RADIUS, -half + 0.004f}},
        {{RADIUS, half - 0.002f}}, {{RADIUS - 0.002f, half}},  {{RADIUS - 0.004f, half}},
        {{RADIUS - 0.005f, CARD}}};
    pen->material = hall_brass;
    mesh_collider(pen, shape_cylinder(V3(0.0f, -half, 0.0f), V3(0.0f, half, 0.0f), RADIUS));
    pen->trim = true;
    pen->sides = 48;
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, bowl, COUNT(bowl));
    pen->material = card;
    mesh_cylinder(pen, VEC3_ZERO, V3(0.0f, CARD, 0.0f), RADIUS - 0.004f);
    pen->sides = 0;
    pen->material = hall_brass;
    mesh_torus(pen, V3(0.0f, 0.0f, -RADIUS - 0.008f), VEC3_UP, 0.009f, 0.0018f);
    mesh_sphere(pen, V3(0.0f, CARD + 0.003f, 0.0f), 0.003f);
    pen->material = worktable_black;
    for (int i = 0; i < 36; i++) {
        const float bearing = TAU * (float)i / 36.0f, inner = i % 3 == 0 ? 0.042f : 0.044f;
        const vec3s tick[] = {card_point(inner, bearing + 0.012f, 0.0002f),
                              card_point(0.047f, bearing + 0.012f, 0.0002f),
                              card_point(0.047f, bearing - 0.012f, 0.0002f),
                              card_point(inner, bearing - 0.012f, 0.0002f)};
        mesh_polygon(pen, tick, COUNT(tick));
    }
}

/* North is its -z. */
static MeshId build_needle(MeshSet *meshes) {
    MeshPen pen = mesh_begin(meshes);
    for (int end = -1; end <= 1; end += 2) {
        const float sign = (float)end;
        const vec3s half[] = {V3(0.0f, 0.0f, sign * NEEDLE), V3(0.0055f * sign, 0.0f, 0.0f),
                              V3(-0.0055f * sign, 0.0f, 0.0f)};
        pen.material = (Material){end < 0 ? POLE_RED : POLE_BLUE, 0.5f, .glow = 0.1f};
        mesh_prism(&pen, half, COUNT(half), 0.0008f);
    }
    return mesh_end(&pen);
}

void compass_build(PocketCompass *compass, Stage *stage) {
    Prop *prop = prop_begin_loose(stage, "compass", 0.15f, (Surface){.rolling = 0.04f});
    prop->body.asleep = true;
    add_case(&prop->pen);
    compass->body = prop_place(prop, pose_at(HOME));
    compass->needle_mesh = build_needle(stage->meshes);
    compass->needle = compass->was = VEC3_AHEAD;
}

/* a'' = (m B / I) sin(off) - c a', by backward Euler: beside a magnet it is far too stiff for a
 * step. The needle turns freely, so turning the case leaves it be. */
void compass_step(PocketCompass *compass, const World *world, const Dipoles *dipoles) {
    if (compass->body == 0) {
        return;
    }
    const Pose pose = world_pose(world, compass->body);
    const vec3s up = glms_quat_rotatev(pose.orientation, VEC3_UP);
    const vec3s needle = vec3_direction(
        vec3_along(compass->needle, up, -glms_vec3_dot(compass->needle, up)), pose_ahead(pose));
    compass->field = dipoles_field_at(dipoles, pose.position, NULL);
    const vec3s field = vec3_along(compass->field, VEC3_AHEAD, EARTH_LEVEL_FIELD);
    const vec3s across = glms_vec3_cross(up, needle);
    const float pull = MOMENT_PER_INERTIA * glms_vec3_dot(field, across);
    const float stiffness = MOMENT_PER_INERTIA * glms_vec3_norm(glms_vec3_cross(field, up));
    const float h = STEP_SECONDS;
    compass->swing = (compass->swing + h * pull) / (1.0f + h * DAMPING + h * h * stiffness);
    compass->was = needle;
    compass->needle = glms_vec3_rotate(needle, h * compass->swing, up);
}

void compass_draw(const PocketCompass *compass, const Stage *stage, const Moment *moment,
                  DrawList *list) {
    if (compass->body == 0) {
        return;
    }
    const Pose pose = stage_pose(stage, compass->body, moment);
    const vec3s north =
        glms_quat_rotatev(glms_quat_conjugate(pose.orientation),
                          glms_vec3_lerp(compass->was, compass->needle, moment->blend));
    const Pose needle = {V3(0.0f, CARD + 0.003f, 0.0f), quat_yaw_pitch(vec3_yaw(north), 0.0f)};
    draw_mesh(list, &(Instance){.mesh = compass->needle_mesh, .pose = pose_compose(pose, needle)});
    for (int i = 0; i < 4; i++) {
        const float bearing = 0.25f * TAU * (float)i;
        const Pose letter = {card_point(0.035f, bearing, 0.0005f),
                             quat_yaw_pitch(-bearing, -GLM_PI_2f)};
        draw_words(list, pose_compose(pose, letter), 0.014f,
                   i == 0 ? glms_vec3_scale(POLE_RED, 0.4f) : worktable_black.color, "%c",
                   "NESW"[i]);
    }
}
