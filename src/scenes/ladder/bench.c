/* The bench that the ladder stands on, with its transformer, meters and screen. */
#include "scenes/ladder/bench.h"

#include "math/curve.h"

#define METER_RADIUS 0.062f

static const vec3s LAMP = {{-0.75f, 2.85f, -0.95f}};
static const Material enamel = {{{0.075f, 0.13f, 0.125f}}, 0.38f, .pattern = PATTERN_WORN};
static const Material blacking = {{{0.034f, 0.042f, 0.07f}}, 0.9f, 1.0f};
static const Material bakelite = {{{0.02f, 0.016f, 0.014f}}, 0.25f};
static const Material dial_face = {{{0.8f, 0.66f, 0.42f}}, 0.6f, .glow = 0.42f};
const Material paper = {{{0.62f, 0.58f, 0.47f}}, 0.85f};

static void add_table(MeshPen *pen) {
    pen->material = hall_wood;
    mesh_box(pen, V3(0.0f, BENCH_TOP - 0.025f, BENCH_Z), V3(1.8f, 0.05f, 0.72f));
    mesh_box(pen, V3(0.0f, UNDERSHELF_TOP - 0.0125f, BENCH_Z), V3(1.62f, 0.025f, 0.56f));
    pen->material = hall_steel;
    for (int i = 0; i < 4; i++) {
        const float x = 0.82f * rod_side(i % 2);
        const float z = BENCH_Z + 0.29f * rod_side(i / 2);
        mesh_box(pen, V3(x, 0.5f * (BENCH_TOP - 0.05f), z), V3(0.05f, BENCH_TOP - 0.05f, 0.05f));
        mesh_box(pen, V3(0.0f, i % 2 == 0 ? 0.21f : BENCH_TOP - 0.085f, z), V3(1.6f, 0.05f, 0.03f));
    }
    pen->material = hall_rubber;
    mesh_box(pen, V3(0.0f, BENCH_TOP + 0.002f, BENCH_Z), V3(0.6f, 0.004f, 0.44f));
    mesh_box(pen, V3(0.0f, 0.004f, BENCH_Z + 0.85f), V3(1.5f, 0.008f, 0.8f));
}

/* A dark board to see the arc against, ruled in heights. */
static void add_screen(MeshPen *pen) {
    pen->material = blacking;
    mesh_box(pen, screen.centre, screen.size);
    pen->material = hall_steel;
    const vec3s half = glms_vec3_scale(screen.size, 0.5f);
    mesh_box(pen, vec3_along(screen.centre, VEC3_UP, half.y),
             V3(screen.size.x + 0.03f, 0.03f, 0.036f));
    for (int side = 0; side < 2; side++) {
        mesh_box(pen, vec3_along(screen.centre, VEC3_RIGHT, rod_side(side) * half.x),
                 V3(0.03f, screen.size.y, 0.035f));
    }
    pen->material = paper;
    pen->material.color = glms_vec3_scale(paper.color, 0.5f);
    for (int i = SCALE_LOW; i <= SCALE_HIGH; i++) {
        const float length = i % 4 == 0 ? 0.035f : 0.016f;
        const vec3s end = on_scale(half.x - 0.025f, SCALE_STEP * (float)i);
        mesh_bar(pen, end, vec3_along(end, VEC3_RIGHT, -length), 0.001f, 0.0025f);
    }
}

static void add_meter(MeshPen *pen, int meter) {
    const vec3s centre = on_front(&tank, 0.115f * rod_side(meter), 0.005f, 0.0f);
    pen->material = hall_brass;
    mesh_torus(pen, vec3_along(centre, VEC3_AHEAD, -0.006f), VEC3_AHEAD, METER_RADIUS + 0.003f,
               0.006f);
    pen->material = dial_face;
    mesh_cylinder(pen, centre, vec3_along(centre, VEC3_AHEAD, -0.003f), METER_RADIUS);
    pen->material = bakelite;
    mesh_cylinder(pen, needle_pivot(meter, 0.0f), needle_pivot(meter, 0.009f), 0.006f);
    for (int i = 0; i <= METER_TICKS; i++) {
        const float angle = METER_SWEEP * ((float)i / METER_TICKS - 0.5f);
        const vec3s pivot = needle_pivot(meter, 0.0035f);
        pen->material = i > METER_TICKS - 4 ? hall_red : bakelite;
        pen->levels = i % 2 == 0 ? MESH_LEVELS : 1;
        mesh_bar(pen, on_dial(pivot, angle, NEEDLE - (i % 2 == 0 ? 0.009f : 0.005f)),
                 on_dial(pivot, angle, NEEDLE), 0.0012f, 0.0012f);
    }
    pen->levels = MESH_LEVELS;
}

static void add_transformer(MeshPen *pen) {
    const float lid = tank.centre.y + 0.5f * tank.size.y;
    pen->material = enamel;
    mesh_box(pen, tank.centre, tank.size);
    mesh_box(pen, V3(0.0f, lid, BENCH_Z), V3(tank.size.x + 0.024f, 0.014f, tank.size.z + 0.024f));
    mesh_box(pen, V3(0.0f, BENCH_TOP + 0.01f, BENCH_Z),
             V3(tank.size.x + 0.05f, 0.012f, tank.size.z + 0.02f));
    for (int i = 0; i < 14; i++) {
        const vec3s fin = V3(0.225f * rod_side(i % 2), -0.005f, 0.03f * (float)(int)(i / 2 - 3));
        mesh_box(pen, glms_vec3_add(tank.centre, fin), V3(0.04f, 0.14f, 0.006f));
    }
    pen->material = hall_polished;
    pen->sides = 6;
    for (int i = 0; i < 12; i++) {
        const vec3s bolt =
            V3(0.082f * (float)(i % 6) - 0.205f, lid, BENCH_Z + 0.123f * rod_side(i / 6));
        mesh_cylinder(pen, bolt, vec3_along(bolt, VEC3_UP, 0.013f), 0.006f);
    }
    pen->sides = 0;
    pen->material = hall_yellow;
    const vec3s warning[] = {on_front(&tank, -0.033f, 0.008f, 0.001f),
                             on_front(&tank, 0.033f, 0.008f, 0.001f),
                             on_front(&tank, 0.0f, 0.066f, 0.001f)};
    mesh_polygon(pen, warning, COUNT(warning));
    pen->material = bakelite;
    const vec3s zigzag[] = {
        on_front(&tank, 0.004f, 0.048f, 0.001f), on_front(&tank, -0.005f, 0.029f, 0.001f),
        on_front(&tank, 0.005f, 0.033f, 0.001f), on_front(&tank, -0.003f, 0.013f, 0.001f)};
    for (int i = 1; i < COUNT(zigzag); i++) {
        mesh_bar(pen, zigzag[i - 1], zigzag[i], 0.003f, 0.003f);
    }
    for (int rod = 0; rod < ROD_COUNT; rod++) {
        add_meter(pen, rod);
        const vec3s cap = terminal(rod);
        hall_insulator(pen, V3(cap.x, lid, cap.z), cap, 0.036f);
        pen->material = hall_brass;
        mesh_sphere(pen, vec3_along(cap, VEC3_UP, 0.004f), 0.014f);
    }
}

static void add_cable(MeshPen *pen, const Bezier *curve) {
    vec3s points[17];
    for (int i = 0; i < COUNT(points); i++) {
        points[i] = bezier_point(curve, (float)i / (COUNT(points) - 1));
    }
    mesh_tube(pen, points, COUNT(points), 0.007f);
}

static void add_variac(MeshPen *pen) {
    pen->material = enamel;
    mesh_box(pen, variac.centre, variac.size);
    pen->material = bakelite;
    mesh_box(pen, V3(variac.centre.x, BENCH_TOP + 0.006f, variac.centre.z),
             V3(0.22f, 0.012f, 0.17f));
    mesh_cylinder(pen, wheel_hub(0.0f), wheel_hub(0.002f), 0.112f);
    pen->material = paper;
    for (int i = 0; i <= 20; i++) {
        const float angle = wheel_angle(MOST_KILOVOLTS * (float)i / 20.0f);
        mesh_bar(pen, on_dial(wheel_hub(0.002f), angle, 0.076f),
                 on_dial(wheel_hub(0.002f), angle, i % 4 == 0 ? 0.087f : 0.082f), 0.0016f, 0.0016f);
    }
    pen->material = hall_rubber;
    pen->trim = true;
    const float low = BENCH_TOP + 0.008f;
    add_cable(pen,
              &(Bezier){V3(0.39f, low + 0.05f, BENCH_Z + 0.13f),
                        V3(0.28f, low - 0.02f, BENCH_Z + 0.22f), V3(0.36f, low, BENCH_Z + 0.02f),
                        V3(0.2f, low + 0.02f, BENCH_Z + 0.05f)});
    add_cable(pen,
              &(Bezier){V3(0.55f, low + 0.04f, BENCH_Z), V3(0.6f, low + 0.12f, BENCH_Z - 0.75f),
                        V3(0.7f, -0.1f, BENCH_Z - 0.3f), V3(1.0f, 0.008f, BENCH_Z - 0.9f)});
    add_cable(pen, &(Bezier){V3(1.0f, 0.008f, BENCH_Z - 0.9f), V3(1.6f, 0.008f, BENCH_Z - 2.1f),
                             V3(4.0f, 0.008f, BENCH_Z - 0.5f),
                             V3(HALL_HALF_WIDTH, 0.008f, BENCH_Z - 2.0f)});
}

BodyId bench_build(Stage *stage) {
    Prop *lamp = prop_begin_backdrop(stage, "lamp");
    hall_pendant(&lamp->pen, LAMP, 0.2f);
    prop_fix(lamp);
    const vec3s focus = V3(0.0f, BENCH_TOP, BENCH_Z);
    const vec3s to_lamp = glms_vec3_sub(vec3_along(LAMP, VEC3_UP, -0.1f), focus);
    stage->environment.key = (KeyLight){.direction = glms_vec3_normalize(to_lamp),
                                        .color = V3(0.8f, 0.68f, 0.54f),
                                        .focus = focus,
                                        .radius = 1.9f,
                                        .distance = glms_vec3_norm(to_lamp)};

    Prop *bench = prop_begin_fixed(stage, "bench");
    add_table(&bench->pen);
    add_screen(&bench->pen);
    add_transformer(&bench->pen);
    add_variac(&bench->pen);
    prop_shadow(bench, vec3_level(focus), V2(0.9f, 0.36f), 0.55f);
    prop_shadow(bench, V3(variac.centre.x, BENCH_TOP, variac.centre.z), V2(0.125f, 0.1f), 0.6f);
    return prop_fix(bench);
}
