#include "scenes/ladder/bench.h"

#include "frame/text.h"
#include "math/curve.h"
#include "scenes/ladder/bench_plan.h"
#include "scenes/shared/hall.h"

enum { ROD_PIECES = 14, LEAD_PIECES = 10 };

static const vec3s INK = {{0.012f, 0.01f, 0.01f}};
static const vec3s LEGEND = {{0.5f, 0.47f, 0.38f}};

vec3s bench_crank(float kilovolts) {
    return on_dial(wheel_hub(0.06f), wheel_angle(kilovolts), WHEEL_RADIUS);
}

float bench_turn(float kilovolts, vec3s goal) {
    const vec3s arm = glms_vec3_sub(goal, wheel_hub(0.0f));
    const float turn = remainderf(atan2f(arm.x, arm.y) - wheel_angle(kilovolts), TAU);
    return glm_clamp(kilovolts + turn / WHEEL_SWEEP * MOST_KILOVOLTS, 0.0f, MOST_KILOVOLTS);
}

/* ---- Bodies ---- */

static void add_block(World *world, const Block *block, int substance) {
    world_add(world, &(BodyDef){.type = BODY_STATIC,
                                .shape = shape_box(glms_vec3_scale(block->size, 0.5f)),
                                .substance = substance,
                                .position = block->centre});
}

static void add_room(World *world) {
    const vec3s normals[] = {VEC3_UP, VEC3_RIGHT, V3(-1.0f, 0.0f, 0.0f), VEC3_AHEAD,
                             V3(0.0f, 0.0f, 1.0f)};
    const float distances[] = {0.0f, HALL_HALF_WIDTH, HALL_HALF_WIDTH, HALL_BACK, -HALL_FRONT};
    for (int i = 0; i < COUNT(normals); i++) {
        world_add(world, &(BodyDef){.type = BODY_STATIC,
                                    .shape = shape_plane(normals[i]),
                                    .position = glms_vec3_scale(normals[i], -distances[i])});
    }
    add_block(world, &top, SUBSTANCE_WOOD);
    add_block(world, &screen, SUBSTANCE_WOOD);
    add_block(world, &tank, SUBSTANCE_METAL);
    add_block(world, &variac, SUBSTANCE_METAL);
}

Bench bench_create(MeshSet *meshes, World *world) {
    Bench bench = {0};
    bench_build_meshes(&bench, meshes);
    add_room(world);
    const Shape fan[] = {
        shape_at(shape_box(V3(0.036f, 0.009f, 0.036f)), V3(0.0f, FAN_FOOT + 0.009f, 0.0f)),
        shape_capsule(V3(0.0f, FAN_FOOT + 0.02f, 0.0f), V3(0.0f, 0.06f, 0.0f), 0.011f),
        shape_at(shape_box(V3(0.11f, 0.05f, 0.006f)), V3(0.0f, 0.135f, 0.0f)),
    };
    bench.fan =
        world_add(world, &(BodyDef){.kind = "fan",
                                    .parts = fan,
                                    .part_count = COUNT(fan),
                                    .mass = 0.25f,
                                    .substance = SUBSTANCE_WOOD,
                                    .position = V3(-0.47f, BENCH_TOP - FAN_FOOT, BENCH_Z + 0.02f),
                                    .grabbable = true});
    for (int i = 0; i < BENCH_SPARES; i++) {
        const vec3s place = V3(-0.7f - 0.09f * (float)i, BENCH_TOP + SPARE_HALF,
                               BENCH_Z + 0.16f - 0.13f * (float)i);
        bench.spares[i] =
            world_add(world, &(BodyDef){.kind = "insulator",
                                        .shape = shape_box(V3(0.03f, SPARE_HALF, 0.03f)),
                                        .mass = 0.6f,
                                        .position = place,
                                        .grabbable = true});
    }
    for (int rod = 0; rod < ROD_COUNT; rod++) {
        bench.rods[rod] = world_add(
            world, &(BodyDef){.type = BODY_KINEMATIC,
                              .shape = shape_capsule(VEC3_ZERO, V3(0.0f, ROD_HEIGHT, 0.0f),
                                                     2.0f * ROD_RADIUS),
                              .substance = SUBSTANCE_METAL,
                              .position = V3(0.0f, THROAT_HEIGHT, BENCH_Z)});
    }
    return bench;
}

void bench_follow_rods(const Bench *bench, const Rods *rods, World *world) {
    for (int rod = 0; rod < ROD_COUNT; rod++) {
        const vec3s foot = rods_axis(rods, rod, 0.0f);
        const vec3s chord = glms_vec3_sub(rods_axis(rods, rod, 1.0f), foot);
        world_move(world, bench->rods[rod], (Pose){foot, quat_between(VEC3_UP, chord)});
    }
}

/* ---- Drawing ---- */

static void draw_rod(const Bench *bench, const Rods *rods, int rod, float highlight,
                     DrawList *list) {
    const Instance wire = {.mesh = bench->wire, .highlight = 0.3f * highlight};
    const vec3s throat = rods_axis(rods, rod, 0.0f);
    const vec3s start = vec3_along(terminal(rod), VEC3_UP, 0.004f);
    const Bezier lead = {start, V3(0.55f * start.x, start.y, start.z),
                         V3(throat.x, start.y, throat.z), throat};
    for (int i = 0; i < LEAD_PIECES; i++) {
        draw_mesh_between(list, &wire, bezier_point(&lead, (float)i / LEAD_PIECES),
                          bezier_point(&lead, (float)(i + 1) / LEAD_PIECES), ROD_RADIUS);
    }
    for (int i = 0; i < ROD_PIECES; i++) {
        draw_mesh_between(list, &wire, rods_axis(rods, rod, (float)i / ROD_PIECES),
                          rods_axis(rods, rod, (float)(i + 1) / ROD_PIECES), ROD_RADIUS);
    }
    const Pose handle = {rods_axis(rods, rod, 1.0f),
                         quat_between(VEC3_UP, V3(rod_side(rod), 0.35f, 0.0f))};
    draw_mesh(list, &(Instance){.mesh = bench->handle, .pose = handle, .highlight = highlight});
}

static Text legend(vec3s position, float size, vec3s color) {
    return (Text){.pose = pose_at(position), .size = size, .color = color};
}

/* Both read from 0 to 100. */
static void draw_meter(int meter, float share, const char *unit, DrawList *list) {
    const vec3s pivot = needle_pivot(meter, 0.006f);
    const vec3s tip = on_dial(pivot, METER_SWEEP * (glm_clamp_zo(share) - 0.5f), NEEDLE);
    draw_mesh_between(list, &(Instance){.mesh = MESH_CYLINDER, .tint = INK}, pivot, tip, 0.0013f);
    const vec3s face = needle_pivot(meter, 0.004f);
    for (int i = 0; i <= METER_TICKS; i += METER_NUMBER_EVERY) {
        const Text number = legend(
            on_dial(face, METER_SWEEP * ((float)i / METER_TICKS - 0.5f), 0.042f), 0.012f, INK);
        draw_text(list, &number, "%d", 100 * i / METER_TICKS);
    }
    const Text name = legend(vec3_along(face, VEC3_UP, -0.018f), 0.02f, INK);
    draw_text(list, &name, "%s", unit);
}

void bench_draw(const Bench *bench, const Rods *rods, const Readings *readings, DrawList *list) {
    const vec3s focus = V3(0.0f, BENCH_TOP, BENCH_Z);
    const vec3s to_lamp = glms_vec3_sub(vec3_along(LAMP, VEC3_UP, -0.1f), focus);
    list->environment.key = (KeyLight){.direction = glms_vec3_normalize(to_lamp),
                                       .color = V3(0.8f, 0.68f, 0.54f),
                                       .focus = focus,
                                       .radius = 1.9f,
                                       .distance = glms_vec3_norm(to_lamp)};
    draw_mesh(list, &(Instance){.mesh = bench->lamp, .no_shadow = true});
    draw_mesh(list, &(Instance){.mesh = bench->furniture});
    draw_contact_shadow(list, V3(0.0f, 0.0f, BENCH_Z), V2(0.9f, 0.36f), 0.55f);
    draw_contact_shadow(list, V3(variac.centre.x, BENCH_TOP, variac.centre.z), V2(0.125f, 0.1f),
                        0.6f);
    for (int rod = 0; rod < ROD_COUNT; rod++) {
        draw_rod(bench, rods, rod, readings->rod_highlights[rod], list);
    }
    draw_meter(0, readings->kilovolts / MOST_KILOVOLTS, "kV", list);
    draw_meter(1, readings->amperes / MOST_AMPERES, "mA", list);
    const Text danger = legend(on_front(&tank, 0.0f, -0.014f, 0.001f), 0.017f, LEGEND);
    draw_text(list, &danger, "HIGH\nVOLTAGE");

    for (int i = SCALE_LOW; i <= SCALE_HIGH; i += 4) {
        const float height = SCALE_STEP * (float)i;
        const Text number = legend(on_scale(0.355f, height), 0.024f, glms_vec3_scale(LEGEND, 0.3f));
        draw_text(list, &number, "%.1f m", (double)height);
    }

    const versors turn = quat_from_rotation(V3(0.0f, 0.0f, -wheel_angle(readings->set_kilovolts)));
    draw_mesh(list, &(Instance){.mesh = bench->wheel,
                                .pose = {wheel_hub(0.0f), turn},
                                .highlight = readings->wheel_highlight});
    for (int kilovolts = 0; kilovolts <= (int)MOST_KILOVOLTS; kilovolts += 20) {
        const Text number = legend(
            on_dial(wheel_hub(0.003f), wheel_angle((float)kilovolts), 0.099f), 0.014f, LEGEND);
        draw_text(list, &number, "%d", kilovolts);
    }
    const Text reading =
        legend(on_dial(wheel_hub(0.003f), GLM_PIf, 0.094f), 0.024f, V3(1.3f, 0.6f, 0.15f));
    draw_text(list, &reading, "%.0f kV", (double)readings->set_kilovolts);
}

void bench_draw_props(const Bench *bench, const Bodies *bodies, const Moment *moment,
                      DrawList *list) {
    bodies_draw(bodies, bench->fan, &(Instance){.mesh = bench->fan_mesh}, moment, list);
    for (int i = 0; i < BENCH_SPARES; i++) {
        bodies_draw(bodies, bench->spares[i], &(Instance){.mesh = bench->spare_mesh}, moment, list);
    }
}
