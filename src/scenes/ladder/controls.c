/* The voltage wheel on its hinge, and the two rods on ball joints at their feet. Dry friction keeps
 * each where it is left. The origin of each is at its red handle. */
#include "scenes/ladder/ladder.h"

enum { GROUP_RODS = 1 << 1 }; /* rods_bend keeps the two apart */

#define CRANK_PROUD 0.06f
#define WHEEL_PLAY 0.01f /* radians past each end of its scale */
#define ROD_SWING 0.7f   /* radians, in one pull */
#define UNMOVED 1e-4f    /* m, or radians */

static Prop *begin_control(Stage *stage, const char *kind) {
    return prop_begin(stage, &(BodyDef){.kind = kind,
                                        .mass = 0.3f,
                                        .inertia = V3(1e-3f, 1e-3f, 1e-3f),
                                        .grip = 60.0f,
                                        .grip_torque = 1e-3f, /* it swivels in the hand */
                                        .weightless = true,
                                        .grabbable = true});
}

static Pose wheel_pose(float angle) {
    return (Pose){on_dial(wheel_hub(CRANK_PROUD), angle, WHEEL_RADIUS),
                  quat_from_rotation(glms_vec3_scale(VEC3_AHEAD, angle))};
}

static void add_wheel(Ladder *ladder, BodyId bench) {
    Prop *wheel = begin_control(ladder->stage, "wheel");
    MeshPen pen = wheel->pen;
    pen.pose = pose_at(V3(0.0f, -WHEEL_RADIUS, -CRANK_PROUD));
    const vec3s hub = V3(0.0f, 0.0f, 0.028f);
    pen.material = hall_polished;
    mesh_torus(&pen, hub, VEC3_AHEAD, WHEEL_RADIUS, 0.007f);
    mesh_cylinder(&pen, VEC3_ZERO, V3(0.0f, 0.0f, 0.038f), 0.014f);
    for (int i = 0; i < 3; i++) {
        mesh_cylinder(&pen, hub, on_dial(hub, TAU * (float)i / 3.0f, WHEEL_RADIUS), 0.005f);
    }
    pen.material = hall_red;
    mesh_cone(&pen, V3(0.0f, WHEEL_RADIUS, 0.03f), V3(0.0f, WHEEL_RADIUS, 0.068f), 0.008f, 0.012f);
    mesh_sphere(&pen, V3(0.0f, WHEEL_RADIUS, 0.07f), 0.014f);
    ladder->wheel = prop_place(wheel, wheel_pose(0.0f));
    const float stop = 0.5f * WHEEL_SWEEP + WHEEL_PLAY;
    ladder->wheel_hinge =
        world_add_joint(ladder->stage->world, &(JointDef){.type = JOINT_HINGE,
                                                          .a = ladder->wheel,
                                                          .b = bench,
                                                          .anchor = wheel_hub(0.0f),
                                                          .axis = VEC3_AHEAD,
                                                          .lower = -stop,
                                                          .upper = stop,
                                                          .motor_torque = 0.05f});
    controls_set_wheel(ladder, 0.0f);
}

/* The copper bends, so draw.c draws it; its body is the straight line from foot to tip. */
static void add_rod(Ladder *ladder, int rod) {
    Prop *prop = begin_control(ladder->stage, rod == ROD_LEFT ? "left-rod" : "right-rod");
    MeshPen *pen = &prop->pen;
    pen->material = hall_copper;
    mesh_collider(pen, shape_capsule(V3(0.0f, -ROD_HEIGHT, 0.0f), VEC3_ZERO, 2.0f * ROD_RADIUS));
    mesh_sphere(pen, VEC3_ZERO, 0.007f);
    pen->pose.orientation = quat_between(VEC3_UP, V3(rod_side(rod), 0.58f, 0.0f));
    pen->material = hall_red;
    mesh_cone(pen, V3(0.0f, 0.006f, 0.0f), V3(0.0f, 0.04f, 0.0f), 0.006f, 0.009f);
    mesh_sphere(pen, V3(0.0f, 0.046f, 0.0f), 0.016f);
    prop->body.groups = prop->body.ignores = GROUP_RODS;
    ladder->rod_bodies[rod] = prop_place(prop, pose_at(VEC3_ZERO));
}

void controls_build(Ladder *ladder, BodyId bench) {
    add_wheel(ladder, bench);
    for (int rod = 0; rod < ROD_COUNT; rod++) {
        add_rod(ladder, rod);
    }
    MeshPen pen = mesh_begin(ladder->stage->meshes);
    pen.material = hall_copper;
    pen.sides = 14;
    mesh_strut(&pen, V3(0.0f, 0.0f, 0.02f), V3(0.0f, 0.0f, -1.02f), 1.0f);
    ladder->wire = mesh_end(&pen);
}

void controls_set_wheel(Ladder *ladder, float kilovolts) {
    ladder->kilovolts = kilovolts;
    world_place(ladder->stage->world, ladder->wheel, wheel_pose(wheel_angle(kilovolts)));
}

static bool rod_has_moved(const Ladder *ladder, int rod) {
    return glms_vec3_distance(world_position(ladder->stage->world, ladder->rod_bodies[rod]),
                              rods_axis(&ladder->rods, rod, 1.0f)) > UNMOVED;
}

void controls_read(Ladder *ladder) {
    const World *world = ladder->stage->world;
    const float turn =
        world_joint_angle(world, ladder->wheel_hinge) - wheel_angle(ladder->kilovolts);
    if (fabsf(turn) > UNMOVED) {
        ladder->kilovolts = glm_clamp(ladder->kilovolts + turn / WHEEL_SWEEP * MOST_KILOVOLTS, 0.0f,
                                      MOST_KILOVOLTS);
    }
    for (int rod = 0; rod < ROD_COUNT; rod++) {
        if (rod_has_moved(ladder, rod)) {
            const vec3s foot = rods_axis(&ladder->rods, rod, 0.0f);
            const vec3s chord = glms_vec3_sub(world_position(world, ladder->rod_bodies[rod]), foot);
            rods_bend(&ladder->rods, rod, vec3_along(foot, chord, ROD_HEIGHT / chord.y));
        }
    }
}

/* A body swings on an arc, but a bent rod's tip keeps its height. So the handle is shown at the tip
 * while it is held, and the body is moved up to it, and jointed afresh, once it is not. */
void controls_seat_rods(Ladder *ladder) {
    World *world = ladder->stage->world;
    for (int rod = 0; rod < ROD_COUNT; rod++) {
        const BodyId body = ladder->rod_bodies[rod];
        const vec3s foot = rods_axis(&ladder->rods, rod, 0.0f),
                    tip = rods_axis(&ladder->rods, rod, 1.0f);
        if (rod_has_moved(ladder, rod) && !world_is_held(world, body)) {
            if (ladder->rod_joints[rod] != 0) {
                world_remove_joint(world, ladder->rod_joints[rod]);
            }
            const vec3s chord = glms_vec3_sub(tip, foot);
            world_place(world, body, (Pose){tip, quat_between(VEC3_UP, chord)});
            ladder->rod_joints[rod] = world_add_joint(world, &(JointDef){.type = JOINT_BALL,
                                                                         .a = body,
                                                                         .anchor = foot,
                                                                         .axis = chord,
                                                                         .cone = ROD_SWING,
                                                                         .motor_torque = 1.0f});
        }
        prop_placement(ladder->stage, body)->look.pose.position =
            ladder->stage->targets[TARGET_LEFT_ROD + rod].point =
                pose_local_point(world_pose(world, body), tip);
    }
}
