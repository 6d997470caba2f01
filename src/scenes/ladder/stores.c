/* The workshop's stores: shelves on either hand, with things to stack and throw. */
#include "scenes/ladder/ladder.h"

#define SHELF_SIZE V3(1.3f, 0.025f, 0.38f)
#define SHELF_PITCH 0.42f
#define LOWEST_SHELF 0.2f
#define TIN_RADIUS 0.05f
#define TIN_HALF 0.062f
#define CRATE_SIZE V3(0.36f, 0.22f, 0.27f)
#define BOOK_SIZE V3(0.05f, 0.26f, 0.19f)
#define SPOOL_RADIUS 0.095f
#define SPOOL_HALF 0.06f
#define SPARE_HEIGHT 0.27f

enum { SHELVES = 4 };

static const Material shelf_paint = {
    {{0.16f, 0.19f, 0.2f}}, 0.6f, .pattern = PATTERN_WORN, .substance = SUBSTANCE_METAL};
static const Material pine = {{{0.4f, 0.27f, 0.13f}}, 0.75f, .pattern = PATTERN_WOOD};
static const Material label = {{{1.0f, 1.0f, 1.0f}}, 0.6f};
static const vec3s label_colors[] = {
    {{0.5f, 0.05f, 0.03f}}, {{0.06f, 0.2f, 0.45f}}, {{0.6f, 0.42f, 0.06f}}};

typedef struct ShelfPlace {
    int side, shelf;
    float x, stacked; /* on how many of its like */
} ShelfPlace;

/* On the floor under the middle of a unit, whose open side is +z. */
static Pose unit_pose(int side) {
    return (Pose){V3(2.1f * rod_side(side), 0.0f, -0.35f),
                  quat_yaw_pitch(-1.4f * rod_side(side), 0.0f)};
}

static Pose on_shelf(int side, int shelf, float x, float height) {
    const float y = LOWEST_SHELF + SHELF_PITCH * (float)shelf + height;
    return pose_compose(unit_pose(side), pose_at(V3(x, y, 0.0f)));
}

static Pose stacked_on_shelf(const ShelfPlace *at, float half_height) {
    return on_shelf(at->side, at->shelf, at->x, half_height * (1.0f + 2.0f * at->stacked));
}

static void add_unit(Prop *prop, int side) {
    const float top = LOWEST_SHELF + SHELF_PITCH * SHELVES - 0.1f;
    const vec3s half = glms_vec3_scale(SHELF_SIZE, 0.5f);
    MeshPen *pen = &prop->pen;
    pen->pose = unit_pose(side);
    pen->material = shelf_paint;
    for (int shelf = 0; shelf < SHELVES; shelf++) {
        mesh_box(pen, V3(0.0f, LOWEST_SHELF + SHELF_PITCH * (float)shelf - half.y, 0.0f),
                 SHELF_SIZE);
    }
    pen->material = hall_paint;
    mesh_box(pen, V3(0.0f, 0.5f * (top + LOWEST_SHELF), -half.z),
             V3(SHELF_SIZE.x, top - LOWEST_SHELF, 0.012f));
    for (int i = 0; i < 4; i++) {
        const vec3s post = V3(half.x * rod_side(i % 2), 0.5f * top, half.z * rod_side(i / 2));
        mesh_box(pen, post, V3(0.04f, top, 0.04f));
    }
    prop_shadow(prop, VEC3_ZERO, V2(0.3f, half.x), 0.6f);
    const vec3s bulb = pose_point(unit_pose(side), V3(0.0f, 2.3f, 0.65f));
    pen->pose = pose_at(VEC3_ZERO);
    hall_pendant(pen, bulb, 0.13f);
    stage_add_lamp(prop->stage, &(Light){.from = vec3_along(bulb, VEC3_UP, -0.2f),
                                         .color = V3(1.2f, 0.88f, 0.55f),
                                         .radius = 0.1f,
                                         .facing = glms_vec3_sub(unit_pose(side).position, bulb)});
}

static void add_tins(Stage *stage) {
    static const ShelfPlace places[] = {
        {0, 2, -0.4f}, {0, 2, -0.29f}, {0, 2, -0.18f}, {0, 2, -0.345f, 1.0f}, {0, 2, -0.235f, 1.0f},
        {0, 3, 0.35f}, {0, 3, 0.48f},  {1, 2, 0.25f},  {1, 2, 0.4f},          {1, 3, -0.42f}};
    Prop *tin = ladder_begin_loose(stage, "tin", 0.4f, &hall_steel);
    MeshPen *pen = &tin->pen;
    pen->material.keeps_color = true;
    mesh_cylinder(pen, V3(0.0f, -TIN_HALF, 0.0f), V3(0.0f, TIN_HALF, 0.0f), TIN_RADIUS);
    pen->trim = true;
    mesh_torus(pen, V3(0.0f, TIN_HALF - 0.002f, 0.0f), VEC3_UP, TIN_RADIUS - 0.002f, 0.003f);
    pen->material = label;
    mesh_strut(pen, V3(0.0f, -0.75f * TIN_HALF, 0.0f), V3(0.0f, 0.7f * TIN_HALF, 0.0f),
               TIN_RADIUS + 0.001f);
    pen->material = paper;
    pen->material.keeps_color = true;
    mesh_strut(pen, V3(0.0f, -0.012f, 0.0f), V3(0.0f, 0.012f, 0.0f), TIN_RADIUS + 0.002f);
    for (int i = 0; i < COUNT(places); i++) {
        tin->look.tint = label_colors[i % COUNT(label_colors)];
        prop_place(tin, stacked_on_shelf(&places[i], TIN_HALF));
    }
}

static void add_crates(Stage *stage) {
    const vec3s half = glms_vec3_scale(CRATE_SIZE, 0.5f);
    Prop *crate = ladder_begin_loose(stage, "crate", 2.0f, &pine);
    MeshPen *pen = &crate->pen;
    mesh_collider(pen, shape_box(half));
    pen->trim = true;
    for (int i = 0; i < 2; i++) {
        mesh_box(pen, V3((half.x - 0.045f) * rod_side(i), 0.0f, 0.0f),
                 V3(0.04f, CRATE_SIZE.y, CRATE_SIZE.z));
    }
    for (int plank = -1; plank <= 1; plank++) {
        pen->material.color = glms_vec3_scale(pine.color, plank == 0 ? 0.65f : 0.8f);
        mesh_box(pen, V3(0.0f, 0.068f * (float)plank, 0.0f),
                 V3(CRATE_SIZE.x, 0.066f, CRATE_SIZE.z - 0.016f));
    }
    prop_place(crate, on_shelf(0, 0, -0.3f, half.y));
    prop_place(crate, on_shelf(0, 1, 0.3f, half.y));
    prop_place(crate, on_shelf(1, 1, -0.3f, half.y));
    prop_place(crate, on_shelf(1, 0, 0.35f, half.y));
    prop_place(crate,
               (Pose){V3(-0.45f, UNDERSHELF_TOP + half.y, BENCH_Z), quat_yaw_pitch(0.15f, 0.0f)});
}

/* A row with their spines out, and a pile. */
static void add_books(Stage *stage) {
    enum { ROW = 8, PILE = 3 };
    Prop *book = ladder_begin_loose(stage, "book", 0.9f, &label);
    MeshPen *pen = &book->pen;
    mesh_box(pen, VEC3_ZERO, BOOK_SIZE);
    pen->trim = true;
    pen->material = paper;
    pen->material.keeps_color = true;
    mesh_box(pen, V3(0.0f, 0.0f, -0.004f), glms_vec3_add(BOOK_SIZE, V3(-0.012f, 0.001f, -0.006f)));
    mesh_rectangle(pen, V3(0.0f, 0.06f, 0.5f * BOOK_SIZE.z + 0.001f), 0.032f, 0.06f);
    const Pose flat = {VEC3_ZERO, glms_quatv(GLM_PI_2f, VEC3_AHEAD)};
    for (int i = 0; i < ROW + PILE; i++) {
        book->look.tint = glms_vec3_scale(label_colors[(i + i / 3) % COUNT(label_colors)],
                                          0.3f + 0.4f * noise_hash(3, i));
        const float along = (BOOK_SIZE.x + 0.004f) * (float)i,
                    up = BOOK_SIZE.x * ((float)(i - ROW) + 0.5f);
        prop_place(book, i < ROW ? on_shelf(0, 3, along - 0.56f, 0.5f * BOOK_SIZE.y)
                                 : pose_compose(on_shelf(1, 2, -0.42f, up), flat));
    }
}

static void add_spools(Stage *stage) {
    static const ShelfPlace places[] = {{0, 2, 0.15f},  {0, 2, 0.4f},  {0, 2, 0.4f, 1.0f},
                                        {1, 2, -0.05f}, {1, 1, 0.15f}, {1, 1, 0.42f},
                                        {0, 0, 0.2f},   {0, 0, 0.43f}};
    const vec3s end = V3(0.0f, SPOOL_HALF, 0.0f), flange = V3(0.0f, SPOOL_HALF - 0.01f, 0.0f);
    Prop *spool = ladder_begin_loose(stage, "spool", 2.5f, &pine);
    MeshPen *pen = &spool->pen;
    mesh_collider(pen, shape_cylinder(glms_vec3_negate(end), end, SPOOL_RADIUS));
    pen->trim = true;
    mesh_cylinder(pen, flange, end, SPOOL_RADIUS);
    mesh_cylinder(pen, glms_vec3_negate(end), glms_vec3_negate(flange), SPOOL_RADIUS);
    pen->material = hall_rubber;
    mesh_cylinder(pen, flange, vec3_along(end, VEC3_UP, 0.001f), 0.015f);
    pen->material = hall_copper;
    mesh_strut(pen, glms_vec3_negate(flange), flange, 0.8f * SPOOL_RADIUS);
    for (const ShelfPlace *at = places; at < places + COUNT(places); at++) {
        prop_place(spool, stacked_on_shelf(at, SPOOL_HALF));
    }
}

static void add_spares(Stage *stage) {
    static const ShelfPlace places[] = {{1, 3, -0.1f}, {1, 3, 0.08f},  {1, 3, 0.26f},
                                        {1, 3, 0.44f}, {0, 1, -0.45f}, {0, 1, -0.25f}};
    const vec3s top = V3(0.0f, 0.5f * SPARE_HEIGHT, 0.0f);
    Prop *spare = ladder_begin_loose(stage, "insulator", 2.0f, &hall_ceramic);
    hall_insulator(&spare->pen, glms_vec3_negate(top), top, 0.06f);
    for (const ShelfPlace *at = places; at < places + COUNT(places); at++) {
        prop_place(spare, stacked_on_shelf(at, top.y));
    }
}

void stores_build(Stage *stage) {
    Prop *shelves = prop_begin_backdrop(stage, "shelves");
    add_unit(shelves, 0);
    add_unit(shelves, 1);
    prop_fix(shelves);
    add_tins(stage);
    add_crates(stage);
    add_books(stage);
    add_spools(stage);
    add_spares(stage);
}
