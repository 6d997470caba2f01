/* The lever that sets the voltage, on a desk by the start. Dry friction keeps it where it is left.
 * Its scale goes by the square, so that the low end has room. */
#include "scenes/arcs/arcs.h"

static const vec3s PIVOT = {{0.66f, 0.9f, -0.3f}};
static const float ARM = 0.2f;
static const float SWEEP = 1.6f;    /* radians; away from you is more */
static const float PLAY = 0.01f;    /* radians past each end of its scale */
static const float UNMOVED = 2e-3f; /* radians */
static const float NOTCH = 100.0f;  /* kV between the clicks that the hand feels */

static const Material dark_glass = {{{0.004f, 0.006f, 0.006f}}, 0.7f};

static float lever_angle(float kilovolts) {
    return SWEEP *
           (0.5f - sqrtf((kilovolts - LEAST_KILOVOLTS) / (MOST_KILOVOLTS - LEAST_KILOVOLTS)));
}

static Pose lever_pose(float angle) {
    const versors turn = quat_yaw_pitch(0.0f, angle);
    return (Pose){vec3_along(PIVOT, glms_quat_rotatev(turn, VEC3_UP), ARM), turn};
}

/* Tilted up, and turned to the start. */
static Pose readout_pose(void) {
    return (Pose){glms_vec3_add(PIVOT, V3(0.17f, 0.06f, -0.03f)), quat_yaw_pitch(-1.0f, -0.7f)};
}

static BodyId add_desk(Stage *stage) {
    Prop *desk = prop_begin_fixed(stage, "desk");
    MeshPen *pen = &desk->pen;
    pen->pose = pose_at(V3(PIVOT.x + 0.08f, 0.0f, PIVOT.z));
    pen->material = hall_paint;
    mesh_cone(pen, VEC3_ZERO, V3(0.0f, 0.05f, 0.0f), 0.17f, 0.13f);
    mesh_box(pen, V3(0.0f, PIVOT.y - 0.04f, 0.0f), V3(0.3f, 0.06f, 0.26f));
    pen->material = hall_steel;
    mesh_cylinder(pen, V3(0.0f, 0.05f, 0.0f), V3(0.0f, PIVOT.y - 0.06f, 0.0f), 0.03f);
    prop_shadow(desk, VEC3_ZERO, V2(0.2f, 0.2f), 0.55f);
    pen->pose = pose_at(PIVOT);
    pen->material = hall_brass;
    for (int side = -1; side <= 1; side += 2) {
        mesh_cylinder(pen, V3(0.012f * (float)side, 0.0f, 0.0f),
                      V3(0.022f * (float)side, 0.0f, 0.0f), 0.05f);
    }
    pen->pose = readout_pose();
    pen->material = hall_paint;
    mesh_box(pen, V3(0.0f, 0.0f, -0.022f), V3(0.21f, 0.14f, 0.036f));
    pen->material = dark_glass;
    mesh_box(pen, V3(0.0f, 0.0f, -0.005f), V3(0.19f, 0.12f, 0.006f));
    return prop_fix(desk);
}

void lever_furnish(Arcs *arcs) {
    const BodyId desk = add_desk(arcs->stage);
    Prop *lever = prop_begin(arcs->stage, &(BodyDef){.kind = "lever",
                                                     .mass = 0.3f,
                                                     .inertia = V3(1e-3f, 1e-3f, 1e-3f),
                                                     .grip = 60.0f,
                                                     .grip_torque = 1e-3f, /* it swivels */
                                                     .ignores = GROUP_HANDS,
                                                     .weightless = true,
                                                     .grabbable = true});
    lever->pen.material = hall_red;
    mesh_sphere(&lever->pen, VEC3_ZERO, 0.028f);
    lever->pen.material = hall_rubber;
    mesh_cylinder(&lever->pen, V3(0.0f, -ARM, 0.0f), VEC3_ZERO, 0.009f);
    arcs->lever = prop_place(lever, lever_pose(0.0f));
    const float stop = 0.5f * SWEEP + PLAY;
    arcs->lever_hinge = world_add_joint(arcs->stage->world, &(JointDef){.type = JOINT_HINGE,
                                                                        .a = arcs->lever,
                                                                        .b = desk,
                                                                        .anchor = PIVOT,
                                                                        .axis = VEC3_RIGHT,
                                                                        .lower = -stop,
                                                                        .upper = stop,
                                                                        .motor_torque = 0.5f});
    lever_step(arcs, &(Cues){0});
}

void lever_step(Arcs *arcs, Cues *cues) {
    World *world = arcs->stage->world;
    const float set = setting_float(&arcs->stage->settings, ARCS_VOLTAGE);
    if (set != arcs->set_kilovolts) {
        arcs->kilovolts = arcs->set_kilovolts = set;
        world_place(world, arcs->lever, lever_pose(lever_angle(set)));
    }
    const float angle = world_joint_angle(world, arcs->lever_hinge), before = arcs->kilovolts;
    if (fabsf(angle - lever_angle(before)) > UNMOVED) {
        const float share = glm_clamp_zo(0.5f - angle / SWEEP);
        arcs->kilovolts = glm_lerp(LEAST_KILOVOLTS, MOST_KILOVOLTS, share * share);
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        if (arcs->stage->input.grabs[hand].held == arcs->lever &&
            (int)(before / NOTCH) != (int)(arcs->kilovolts / NOTCH)) {
            cue_haptic(cues, hand, 0.35f, 0.015f);
        }
    }
}

void lever_draw(const Arcs *arcs, DrawList *list) {
    const vec3s amber = V3(1.5f, 0.7f, 0.12f);
    const Pose upper = pose_compose(readout_pose(), pose_at(V3(0.0f, 0.02f, 0.0f)));
    const Pose lower = pose_compose(readout_pose(), pose_at(V3(0.0f, -0.03f, 0.0f)));
    draw_words(list, upper, 0.042f, amber, "%.0f kV", (double)arcs->kilovolts);
    if (arcs->is_gap) {
        draw_words(list, lower, 0.021f, amber, "gap %.1f cm",
                   100.0 * (double)gap_spheres(arcs).gap);
    } else {
        draw_words(list, lower, 0.021f, amber, "reach %.2f m", (double)arcs_reach(arcs));
    }
}
