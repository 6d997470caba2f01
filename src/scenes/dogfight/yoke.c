/* The cannon rides a track far out of reach, so it is laid from here: the handles swing a small
 * sight on a pivot, and the barrels follow. */
#include "scenes/dogfight/dogfight.h"

/* Metres. */
#define PIVOT V3(0.0f, 1.04f, -0.82f) /* so low that a seated player sees over the handles */
#define HANDLE_SPAN 0.15f             /* to each side */
#define HANDLE_BACK 0.38f
#define LEAST_LEVER 0.2f /* a hand that holds it nearer the pivot points, and does not lever */
#define SETBACK 0.03f

/* Radians. */
#define REST_PITCH 0.12f
#define WIDEST_YAW 1.5f
#define LOWEST_PITCH (-0.25f)
#define HIGHEST_PITCH 1.1f
#define ONE_HAND_CLIMB 0.045f /* at each shot; two hands hold it to a quarter of that */
#define AT_REST 0.003f

/* Seconds. */
#define CLIMB_LAG 0.2f
/* The handles stay back between quick shots, as gloves that shook at each would flicker. */
#define RECOIL_SECONDS 0.6f
#define RUN_OUT_SECONDS 0.4f
#define HELD_LAG 0.012f
#define RETURN_LAG 0.35f

vec3s yoke_handle(int side) {
    return V3(side == HAND_LEFT ? -HANDLE_SPAN : HANDLE_SPAN, 0.0f, HANDLE_BACK);
}

static void add_handle(MeshPen *pen, int side) {
    const vec3s middle = yoke_handle(side);
    const float x = middle.x;
    pen->trim = false;
    pen->material = gun_orange;
    mesh_capsule(pen, vec3_along(middle, VEC3_UP, -0.045f), vec3_along(middle, VEC3_UP, 0.045f),
                 0.018f);
    pen->trim = true;
    pen->material = gun_dark;
    for (int i = -2; i <= 2; i++) {
        mesh_torus(pen, vec3_along(middle, VEC3_UP, 0.02f * (float)i), VEC3_UP, 0.017f, 0.003f);
    }
    pen->material = gun_steel;
    for (int i = -1; i <= 1; i += 2) {
        const float y = 0.068f * (float)i;
        const vec3s arm[] = {V3(0.25f * x, 0.3f * y, 0.22f), V3(0.75f * x, 0.9f * y, 0.27f),
                             V3(x, y, 0.33f), V3(x, y, HANDLE_BACK)};
        mesh_tube(pen, arm, COUNT(arm), 0.009f);
        mesh_sphere(pen, V3(x, y, HANDLE_BACK), 0.014f);
    }
    pen->material = gun_coil; /* the thumb's button */
    mesh_cylinder(pen, V3(x, 0.075f, HANDLE_BACK), V3(x, 0.086f, HANDLE_BACK), 0.007f);
}

static void add_yoke(MeshPen *pen) {
    pen->sides = 14;
    pen->material = gun_shell;
    mesh_box(pen, V3(0.0f, 0.0f, 0.07f), V3(0.11f, 0.09f, 0.36f));
    add_handle(pen, HAND_LEFT);
    add_handle(pen, HAND_RIGHT);
    pen->material = gun_orange;
    mesh_box(pen, V3(0.0f, 0.0f, -0.06f), V3(0.118f, 0.098f, 0.045f));
    pen->material = gun_dark;
    mesh_cylinder(pen, V3(-0.075f, 0.0f, 0.0f), V3(0.075f, 0.0f, 0.0f), 0.03f);
    mesh_box(pen, V3(0.0f, 0.0f, 0.255f), V3(0.085f, 0.065f, 0.02f));
    for (int i = 0; i < 5; i++) {
        mesh_box(pen, V3(0.0f, 0.05f, 0.06f + 0.035f * (float)i), V3(0.08f, 0.018f, 0.012f));
    }
    for (int i = -1; i <= 1; i += 2) { /* the recoil's dampers */
        const float x = 0.028f * (float)i;
        pen->material = gun_steel;
        mesh_cylinder(pen, V3(x, 0.0f, -0.1f), V3(x, 0.0f, -0.24f), 0.014f);
        pen->material = gun_coil;
        mesh_torus(pen, V3(x, 0.0f, -0.2f), VEC3_AHEAD, 0.016f, 0.004f);
        mesh_torus(pen, V3(0.75f * x, 0.0f, 0.266f), VEC3_AHEAD, 0.012f, 0.003f);
    }
    /* The sight stands tall, as it is all of this that a flat view shows at first. */
    const vec3s ring = V3(0.0f, 0.25f, -0.06f);
    pen->sides = 24;
    pen->material = gun_orange;
    mesh_torus(pen, ring, VEC3_AHEAD, 0.045f, 0.005f);
    mesh_collider(pen, shape_at(shape_sphere(0.05f), ring));
    pen->sides = 6;
    pen->material = gun_steel;
    mesh_strut(pen, V3(0.0f, 0.04f, ring.z), ring, 0.003f);
    mesh_cone(pen, V3(0.0f, 0.04f, ring.z), vec3_along(ring, VEC3_UP, -0.045f), 0.012f, 0.005f);
    mesh_sphere(pen, ring, 0.006f);
}

static void build_column(Stage *stage) {
    Prop *column = prop_begin_fixed(stage, "column");
    column->body.groups = GROUP_COLUMN;
    MeshPen *pen = &column->pen;
    const vec3s foot = vec3_level(PIVOT);
    pen->material = gun_dark;
    const vec2s post[] = {
        {{0.17f, 0.0f}}, {{0.17f, 0.03f}}, {{0.07f, 0.12f}}, {{0.05f, 0.8f}}, {{0.0f, 0.8f}}};
    mesh_lathe(pen, foot, VEC3_UP, post, COUNT(post));
    pen->material = gun_steel;
    mesh_cylinder(pen, vec3_along(foot, VEC3_UP, 0.8f), vec3_along(PIVOT, VEC3_UP, -0.09f), 0.028f);
    pen->material = gun_shell;
    mesh_box(pen, vec3_along(PIVOT, VEC3_UP, -0.09f), V3(0.07f, 0.025f, 0.13f));
    pen->trim = true;
    pen->material = gun_orange;
    mesh_torus(pen, vec3_along(foot, VEC3_UP, 0.8f), VEC3_UP, 0.045f, 0.014f);
    const vec3s track = V3(0.0f, 0.0f, 0.3f - DECK_TRACK_RADIUS); /* the cable to the cannon */
    mesh_strut(pen, foot, track, 0.018f);
    prop_shadow(column, foot, V2(0.2f, 0.2f), 0.5f);
    prop_fix(column);
}

Yoke yoke_build(Stage *stage) {
    build_column(stage);
    Prop *mount = prop_begin(stage, &(BodyDef){.type = BODY_KINEMATIC, .kind = "mount"});
    mount->pen.trim = true;
    mount->pen.material = gun_dark;
    mesh_cone(&mount->pen, V3(0.0f, -0.08f, 0.0f), VEC3_ZERO, 0.025f, 0.04f);
    Yoke yoke = {.stage = stage, .mount = prop_place(mount, pose_at(PIVOT))};

    /* A servo turns it after the hands, and so the grip itself needs no strength. */
    Prop *handles = prop_begin(stage, &(BodyDef){.kind = "handles",
                                                 .mass = 8.0f,
                                                 .spin_damping = 10.0f,
                                                 .grip = 0.01f,
                                                 .ignores = GROUP_FENCE | GROUP_COLUMN,
                                                 .grabbable = true});
    add_yoke(&handles->pen);
    yoke.body = prop_place(handles, (Pose){PIVOT, quat_yaw_pitch(0.0f, REST_PITCH)});
    world_add_joint(
        stage->world,
        &(JointDef){.type = JOINT_BALL, .a = yoke.body, .b = yoke.mount, .anchor = PIVOT});
    return yoke;
}

/* The yaw and pitch that bring `lever`, in its own frame, into line with `way`. */
static vec2s lever_angles(vec3s lever, vec3s way) {
    const float height = glms_vec3_norm(lever) * vec3_direction(way, VEC3_UP).y;
    const float pitch = asinf(glm_clamp((lever.y - height) / lever.z, -1.0f, 1.0f));
    const float yaw = atan2f(way.x, way.z) - atan2f(lever.x, lever.z * cosf(pitch));
    return V2(remainderf(yaw, TAU), pitch);
}

/* Hands on the handles lever it round. One that holds it from afar points, as a mouse does. */
void yoke_steer(const Yoke *yoke, const Input *input, Ray *sight) {
    vec3s lever = VEC3_ZERO, way = VEC3_ZERO;
    bool held = false;
    for (int side = 0; side < HAND_COUNT; side++) {
        const Grab *grab = &input->grabs[side];
        if (grab->held != yoke->body) {
            continue;
        }
        held = true;
        *sight = ray_of(input->hands[side].aim);
        if (!grab->afar && grab->anchor.z > LEAST_LEVER) {
            const Pose goal = pose_compose(input->hands[side].aim, grab->offset);
            lever = glms_vec3_add(lever, grab->anchor);
            way = glms_vec3_add(way, glms_vec3_sub(pose_point(goal, grab->anchor), PIVOT));
        }
    }
    if (!held) {
        return;
    }
    vec2s angles =
        V2(vec3_yaw(sight->direction), asinf(glm_clamp(sight->direction.y, -1.0f, 1.0f)));
    if (lever.z > 0.0f) {
        angles = lever_angles(lever, way);
        sight->origin = PIVOT;
    }
    const versors turn =
        quat_yaw_pitch(glm_clamp(angles.x, -WIDEST_YAW, WIDEST_YAW),
                       glm_clamp(angles.y, LOWEST_PITCH, HIGHEST_PITCH) + yoke->climb);
    sight->direction = glms_quat_rotatev(turn, VEC3_AHEAD);
}

void yoke_step(Yoke *yoke, const Input *input) {
    World *world = yoke->stage->world;
    yoke->hands = 0;
    for (int side = 0; side < HAND_COUNT; side++) {
        if (input->grabs[side].held == yoke->body) {
            yoke->hands += hand_is_cursor(&input->hands[side]) ? HAND_COUNT : 1;
        }
    }
    Ray sight = ray_of((Pose){PIVOT, quat_yaw_pitch(0.0f, REST_PITCH)});
    yoke_steer(&(Yoke){.body = yoke->body}, input, &sight); /* only the barrels climb */
    const Pose now = world_pose(world, yoke->body);
    const vec3s error = quat_to_rotation(
        glms_quat_mul(quat_facing(sight.direction), glms_quat_conjugate(now.orientation)));
    const float setback = SETBACK * glm_smoothstep(0.0f, RUN_OUT_SECONDS, yoke->recoil);
    const vec3s mount = vec3_along(PIVOT, sight.direction, -setback);
    const bool slides = !glms_vec3_eqv(mount, world_position(world, yoke->mount));
    if (slides) {
        world_move(world, yoke->mount, pose_at(mount));
    }
    if (slides || yoke->hands > 0 || glms_vec3_norm(error) > AT_REST) {
        world_set_motion(
            world, yoke->body, glms_vec3_divs(glms_vec3_sub(mount, now.position), STEP_SECONDS),
            vec3_limit(glms_vec3_divs(error, yoke->hands > 0 ? HELD_LAG : RETURN_LAG), 3.0f * TAU));
    }
    yoke->climb = yoke->climb > 1e-4f ? approach(yoke->climb, 0.0f, CLIMB_LAG, STEP_SECONDS) : 0.0f;
    yoke->recoil = fmaxf(yoke->recoil - STEP_SECONDS, 0.0f);
}

void yoke_recoil(Yoke *yoke, const Input *input, Cues *cues) {
    yoke->climb += ONE_HAND_CLIMB / (float)(yoke->hands * yoke->hands);
    yoke->recoil = RECOIL_SECONDS;
    for (int side = 0; side < HAND_COUNT; side++) {
        if (input->grabs[side].held == yoke->body) {
            cue_haptic(cues, side, 0.7f, 0.06f);
        }
    }
}
