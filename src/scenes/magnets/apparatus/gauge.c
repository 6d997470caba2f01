/* The magnets are fixed bodies. A hand takes the carriage, which is not magnetic and so stays where
 * it is left, as if clamped; its magnet is then put where it is. */
#include "frame/diagram.h"
#include "physics/magnets/magnet.h"
#include "scenes/magnets/balls/balls.h"

#define AXIS_HEIGHT 0.13f /* of the magnets, above the table */
#define BED_Z 0.22f
#define BED_TOP (0.03f - AXIS_HEIGHT) /* from the magnets */
#define BED_WIDTH 0.09f
#define BED_END 0.74f /* x */
#define CELL_LENGTH 0.07f
#define SCREEN_SIZE V3(0.21f, 0.1f, 0.012f)

vec3s gauge_origin(float distance) {
    return ON_TABLE(-fmaxf(0.2f, distance - 0.7f), AXIS_HEIGHT, BED_Z);
}

static vec3s ball_position(const Balls *balls, int index) {
    return world_position(balls->stage->world, balls->bodies[index]);
}

float gauge_distance(const Balls *balls) {
    return glms_vec3_distance(ball_position(balls, 0), ball_position(balls, 1));
}

float gauge_force(const Balls *balls) {
    const Dipoles *dipoles = &balls->set->dipoles;
    return glms_vec3_norm(
        magnet_force(block_get(dipoles->moments, 0), block_get(dipoles->moments, 1),
                     glms_vec3_sub(ball_position(balls, 1), ball_position(balls, 0))));
}

/* From the fixed magnet. */
static Pose screen_pose(void) {
    return (Pose){V3(-0.06f, 0.105f, -0.03f), quat_yaw_pitch(0.0f, -0.45f)};
}

/* A cup on a stem, on one side of a ball at the origin. */
static void add_cup(MeshPen *pen, float radius, float side) {
    pen->material = hall_brass;
    mesh_cone(pen, V3(side * 0.75f * radius, 0.0f, 0.0f), V3(side * 1.25f * radius, 0.0f, 0.0f),
              0.7f * radius, 0.3f * radius);
    mesh_cylinder(pen, V3(side * radius, 0.0f, 0.0f), V3(side * (radius + 0.025f), 0.0f, 0.0f),
                  0.25f * radius);
}

static void add_bed(MeshPen *pen, float radius, float length) {
    const float start = -radius - 0.02f - CELL_LENGTH;
    const float cell = start + 0.5f * CELL_LENGTH;
    pen->material = hall_paint;
    mesh_box(pen, V3(0.5f * (start + length), BED_TOP - 0.015f, 0.0f),
             V3(length - start, 0.03f, BED_WIDTH));
    mesh_box(pen, V3(cell, 0.5f * BED_TOP, 0.0f), V3(0.04f, -BED_TOP, 0.05f));
    pen->material = hall_polished;
    mesh_cylinder(pen, V3(start, 0.0f, 0.0f), V3(start + CELL_LENGTH, 0.0f, 0.0f), 0.027f);
    mesh_strut(pen, V3(cell, 0.0f, -0.015f), V3(cell, 0.09f, -0.036f), 0.006f);
    add_cup(pen, radius, -1.0f);
    pen->trim = true;
    pen->material = hall_polished;
    mesh_cylinder(pen, V3(start, BED_TOP, -0.02f), V3(length, BED_TOP, -0.02f), 0.006f);
    pen->material = (Material){{{0.5f, 0.44f, 0.32f}}, 0.7f};
    mesh_box(pen, V3(0.5f * length - 0.01f, BED_TOP, 0.025f), V3(length + 0.02f, 0.001f, 0.034f));
    pen->material = worktable_black;
    for (int cm = 0; 0.01f * (float)cm < length; cm++) {
        const float tall = cm % 5 == 0 ? 0.013f : 0.007f;
        mesh_box(pen, V3(0.01f * (float)cm, BED_TOP, 0.009f + 0.5f * tall),
                 V3(0.001f, 0.0016f, tall));
    }
    pen->trim = false;
    pen->pose = pose_compose(pen->pose, screen_pose());
    mesh_box(pen, V3(0.0f, 0.0f, -0.007f), SCREEN_SIZE);
    pen->material = hall_brass;
    mesh_box(pen, V3(0.0f, 0.0f, -0.01f), glms_vec3_add(SCREEN_SIZE, V3(0.012f, 0.012f, 0.002f)));
}

static void add_carriage(MeshPen *pen, float radius) {
    const float post = radius + 0.03f;
    pen->material = hall_brass;
    mesh_collider(pen, shape_sphere(1.05f * radius)); /* so that a hand may take it by its magnet */
    mesh_box(pen, V3(0.5f * post, BED_TOP + 0.009f, -0.018f), V3(post + 0.03f, 0.016f, 0.044f));
    mesh_cylinder(pen, V3(post, BED_TOP + 0.01f, 0.0f), V3(post, 0.03f, 0.0f), 0.008f);
    add_cup(pen, radius, 1.0f);
    pen->material = worktable_walnut;
    mesh_sphere(pen, V3(post, 0.042f, 0.0f), 0.019f);
    const vec3s pointer[] = {V3(0.0f, BED_TOP + 0.004f, 0.02f), V3(0.005f, BED_TOP + 0.004f, 0.0f),
                             V3(-0.005f, BED_TOP + 0.004f, 0.0f)};
    pen->trim = true;
    pen->material = (Material){POLE_RED, 0.4f};
    mesh_polygon(pen, pointer, COUNT(pointer));
}

void gauge_build(Balls *balls) {
    const vec3s origin = ball_position(balls, 0);
    Prop *bed = prop_begin_fixed(balls->stage, "gauge");
    bed->pen.pose = pose_at(origin);
    add_bed(&bed->pen, balls->radius, BED_END - origin.x);
    prop_fix(bed);

    Prop *carriage = prop_begin(balls->stage, &(BodyDef){.kind = "carriage",
                                                         .mass = 0.5f,
                                                         .ignores = UINT32_MAX,
                                                         .weightless = true,
                                                         .asleep = true,
                                                         .grabbable = true});
    carriage->drawn_by_scene = true;
    add_carriage(&carriage->pen, balls->radius);
    balls->gauge.carriage = prop_place(carriage, pose_at(ball_position(balls, 1)));
    balls->gauge.carriage_mesh = carriage->look.mesh;
}

static vec3s on_slide(const Balls *balls, vec3s point) {
    const vec3s origin = ball_position(balls, 0);
    return V3(glm_clamp(point.x, origin.x + 2.0f * balls->radius, BED_END - 0.04f), origin.y,
              origin.z);
}

void gauge_prepare(Balls *balls) {
    const BodyId carriage = balls->gauge.carriage;
    if (carriage == 0) {
        return;
    }
    World *world = balls->stage->world;
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        Grab *grab = &balls->stage->input.grabs[hand];
        if (grab->held == carriage) {
            grab->goal = pose_at(on_slide(balls, grab->goal.position));
        } else if (grab->released == carriage) {
            grab->velocity = grab->spin = VEC3_ZERO;
        }
    }
    const vec3s now = world_position(world, carriage), place = on_slide(balls, now);
    if (!world_is_held(world, carriage) && !glms_vec3_eqv(now, place)) {
        world_place(world, carriage, pose_at(place));
    }
    if (!glms_vec3_eqv(place, ball_position(balls, 1))) {
        magnet_set_move(balls->set, world, 1, place);
    }
}

void gauge_draw(const Balls *balls, const Moment *moment, DrawList *list) {
    if (balls->gauge.carriage == 0) {
        return;
    }
    draw_mesh(list, &(Instance){.mesh = balls->gauge.carriage_mesh,
                                .pose = pose_at(ball_position(balls, 1)),
                                .highlight = stage_highlight(balls->gauge.carriage, moment)});
    const vec3s origin = ball_position(balls, 0);
    for (int cm = 0; origin.x + 0.01f * (float)cm < BED_END - 0.01f; cm += 5) {
        const Pose mark = {glms_vec3_add(origin, V3(0.01f * (float)cm, BED_TOP + 0.0012f, 0.032f)),
                           quat_yaw_pitch(0.0f, -GLM_PI_2f)};
        draw_words(list, mark, 0.016f, worktable_black.color, "%d", cm);
    }
    const Pose screen = pose_compose(pose_at(origin), screen_pose());
    const double force = (double)gauge_force(balls);
    const bool micro = force < 0.9995e-3, milli = force < 0.9995;
    const double figure = force * (micro ? 1e6 : milli ? 1e3 : 1.0);
    draw_words(list, pose_compose(screen, pose_at(V3(0.0f, 0.018f, 0.0f))), 0.044f, INK_WHITE,
               "%.*f %sN",
               figure < 9.995   ? 2
               : figure < 99.95 ? 1
                                : 0,
               figure,
               micro   ? "µ"
               : milli ? "m"
                       : "");
    draw_words(list, pose_compose(screen, pose_at(V3(0.0f, -0.028f, 0.0f))), 0.026f, PLATE_INK,
               "at %.1f cm", 100.0 * (double)gauge_distance(balls));
}
