/* What the team has left out behind the free kick: a slalom, a small goal, and more dummies. */
#include "scenes/spin/soccer/soccer.h"

/* The small goal. */
#define HALF_WIDTH 1.5f
#define HEIGHT 1.5f
#define DEPTH 1.0f

enum { CONES = 6, POLES = 5, DUMMIES = 3, CORDS = 8 };

/* Its net slopes from the bar to the ground. */
static void add_small_goal(Stage *stage) {
    Prop *goal = prop_begin_fixed(stage, "small-goal");
    MeshPen *pen = &goal->pen;
    const vec3s fall = V3(0, -HEIGHT, -DEPTH);
    pen->material = garden_white;
    pen->material.glow = 0.2f;
    mesh_capsule(pen, V3(-HALF_WIDTH, HEIGHT, 0), V3(HALF_WIDTH, HEIGHT, 0), 0.035f);
    for (int side = -1; side <= 1; side += 2) {
        const vec3s top = V3((float)side * HALF_WIDTH, HEIGHT, 0);
        mesh_capsule(pen, vec3_level(top), top, 0.035f);
        mesh_capsule(pen, top, glms_vec3_add(top, fall), 0.02f);
        mesh_capsule(pen, vec3_level(top), glms_vec3_add(top, fall), 0.02f);
    }
    pen->material.substance = SUBSTANCE_SOFT;
    const Pose slope = {V3(0, HEIGHT / 2, -DEPTH / 2), quat_yaw_pitch(0.0f, atan2f(DEPTH, HEIGHT))};
    mesh_collider(pen,
                  shape_placed(shape_box(V3(HALF_WIDTH, glms_vec3_norm(fall) / 2, 0.02f)), slope));
    pen->trim = true;
    pen->sides = 3;
    for (int cord = 1; cord <= CORDS; cord++) {
        const vec3s left = vec3_along(V3(-HALF_WIDTH, HEIGHT, 0), fall, (float)cord / CORDS);
        mesh_strut(pen, left, vec3_along(left, VEC3_RIGHT, 2 * HALF_WIDTH), 0.008f);
    }
    for (int cord = 1; cord < 2 * CORDS; cord++) {
        const vec3s top = V3(HALF_WIDTH * ((float)cord / CORDS - 1.0f), HEIGHT, 0);
        mesh_strut(pen, top, glms_vec3_add(top, fall), 0.008f);
    }
    prop_place(goal, garden_pose_facing_start(-1.5f, 11.5f));
}

static void add_slalom(Stage *stage) {
    const float centre = 0.25f, height = 0.32f;
    Prop *cone = garden_cone(stage, height);
    for (int i = 0; i < CONES; i++) {
        const vec3s foot = V3(i % 2 ? 1.2f : -1.8f, 0, 3.5f + 1.1f * (float)i);
        prop_place(cone, garden_cone_on(foot, height));
    }
    Prop *pole = garden_begin_loose(stage, "pole", 2.0f, centre);
    pole->handle = (Handle){.from = V3(0, 0.5f, 0), .to = V3(0, 1.0f, 0)};
    pole->pen.material = garden_black;
    mesh_cone(&pole->pen, VEC3_ZERO, V3(0, 0.06f, 0), 0.14f, 0.11f);
    pole->pen.material = (Material){garden_color(1), .roughness = 0.4f, .glow = 0.1f};
    mesh_capsule(&pole->pen, V3(0, 0.06f, 0), V3(0, 1.5f, 0), 0.018f);
    for (int i = 0; i < POLES; i++) {
        prop_place(pole, pose_at(V3(-9.5f + 0.9f * (float)i, centre, 1.5f + 1.5f * (float)i)));
    }
}

void drills_build(Stage *stage) {
    add_slalom(stage);
    add_small_goal(stage);
    Prop *prop = prop_begin_fixed(stage, "dummies");
    for (int i = 0; i < DUMMIES; i++) {
        prop->pen.pose = garden_pose_facing_start(5.0f + 1.3f * (float)i, 9.0f - 1.4f * (float)i);
        garden_dummy(&prop->pen, garden_color(0), false);
        prop_shadow(prop, VEC3_ZERO, V2(0.4f, 0.35f), 0.5f);
    }
    prop_fix(prop);
    prop = prop_begin_fixed(stage, "bench");
    garden_bench(&prop->pen);
    prop_place(prop, garden_pose(10.5f, 0.5f, -GLM_PI_2f));
    prop_place(prop, garden_pose(10.5f, -1.6f, -GLM_PI_2f));
}
