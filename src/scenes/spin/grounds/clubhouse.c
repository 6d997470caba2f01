#include "scenes/spin/grounds/clubhouse.h"

#define WALL 0.2f /* thick */
#define BAY 2.3f  /* about this wide */
#define PIER 0.42f
#define SILL 0.95f
#define LINTEL 2.35f

typedef enum BayKind { BAY_BLIND, BAY_PICTURE, BAY_WINDOW, BAY_DOOR } BayKind;

static const Material panelling = {{{0.11f, 0.04f, 0.016f}}, 0.4f, .pattern = PATTERN_WOOD};
static const Material ceiling = {{{0.36f, 0.15f, 0.08f}}, 0.8f, .pattern = PATTERN_WOOD};

/* A piece of wall between two (x, y) corners, whose face is `proud` of z = 0. */
static void add_slab(MeshPen *pen, vec2s low, vec2s high, float proud) {
    mesh_box(pen, V3((low.x + high.x) / 2, (low.y + high.y) / 2, (proud - WALL) / 2),
             V3(high.x - low.x, high.y - low.y, WALL + proud));
}

/* A print of a ball and its curving path. */
static void add_picture(MeshPen *pen, int index) {
    MeshPen *print = GARDEN_TRIM(pen);
    const float way = index % 2 ? -1.0f : 1.0f;
    print->material = garden_brass;
    mesh_box(print, V3(0, 1.7f, 0.01f), V3(0.86f, 0.64f, 0.03f));
    print->material = (Material){{{0.5f, 0.42f, 0.28f}}, .roughness = 0.9f};
    mesh_rectangle(print, V3(0, 1.7f, 0.027f), 0.8f, 0.58f);
    print->material = (Material){glms_vec3_scale(garden_color(index), 0.6f), .roughness = 0.9f};
    print->sides = 16;
    for (int dot = 0; dot <= 7; dot++) {
        const float t = (float)dot / 7;
        const vec3s at = V3(way * (0.58f * t - 0.32f), 1.5f + 0.95f * t - 0.68f * t * t, 0.027f);
        mesh_cylinder(print, at, vec3_along(at, VEC3_AHEAD, -0.002f),
                      dot == 7 ? 0.075f : 0.008f + 0.014f * t);
    }
}

static void add_sconce(MeshPen *pen, float x) {
    MeshPen *lamp = GARDEN_TRIM(pen);
    lamp->sides = 12;
    lamp->material = garden_brass;
    mesh_bar(lamp, V3(x, 1.85f, 0.04f), V3(x, 1.93f, 0.16f), 0.02f, 0.02f);
    lamp->material = (Material){{{1.0f, 0.6f, 0.25f}}, .glow = 1.8f};
    mesh_cone(lamp, V3(x, 1.93f, 0.16f), V3(x, 2.08f, 0.16f), 0.085f, 0.05f);
}

/* In the pen's frame it is centred on x = 0, and faces +z. */
static void add_bay(MeshPen *pen, const Clubhouse *room, BayKind kind, float width, int index) {
    const float edge = width / 2, open = kind >= BAY_WINDOW ? edge - PIER : 0.0f;
    pen->material = (Material){room->paint, 0.9f, .pattern = PATTERN_CONCRETE};
    if (kind >= BAY_WINDOW) {
        add_slab(pen, V2(-edge, SILL), V2(-open, room->height), 0.0f);
        add_slab(pen, V2(open, SILL), V2(edge, room->height), 0.0f);
        add_slab(pen, V2(-open, LINTEL), V2(open, room->height), 0.0f);
    } else {
        add_slab(pen, V2(-edge, SILL), V2(edge, room->height), 0.0f);
    }
    pen->material = panelling;
    if (kind == BAY_DOOR) {
        add_slab(pen, V2(-edge, 0.0f), V2(-open, SILL), 0.02f);
        add_slab(pen, V2(open, 0.0f), V2(edge, SILL), 0.02f);
    } else {
        add_slab(pen, V2(-edge, 0.0f), V2(edge, SILL), 0.02f);
        pen->material = garden_varnish;
        mesh_box(GARDEN_TRIM(pen), V3(0, SILL, 0.02f), V3(width, 0.05f, 0.06f));
        for (int panel = -1; panel <= 1; panel++) {
            mesh_box(GARDEN_TRIM(pen), V3(0.31f * width * (float)panel, 0.52f, 0.02f),
                     V3(0.26f * width, 0.58f, 0.02f));
        }
    }
    if (kind == BAY_WINDOW) {
        const float middle = (SILL + LINTEL) / 2;
        pen->material = garden_white;
        for (int bar = -1; bar <= 1; bar++) {
            const float s = (float)bar, thick = bar == 0 ? 0.035f : 0.1f;
            mesh_box(pen, V3(s * open, middle, -WALL / 2), V3(thick, LINTEL - SILL, 0.06f));
            mesh_box(pen, V3(0, bar == 0 ? LINTEL - 0.4f : middle + s * (middle - SILL), -WALL / 2),
                     V3(2 * open, thick, 0.05f));
        }
    }
    if (kind == BAY_PICTURE) {
        add_picture(pen, index);
    }
    if (index > 0) {
        pen->material = panelling;
        mesh_box(pen, V3(-edge, room->height / 2, 0.02f), V3(0.16f, room->height, 0.08f));
        add_sconce(pen, -edge);
    }
}

/* From the inside, `from` is its left end. It has an odd number of bays. */
static void add_wall(MeshPen *pen, const Clubhouse *room, vec2s from, vec2s to, BayKind kind,
                     BayKind middle) {
    const vec2s run = glms_vec2_sub(to, from);
    const float length = glms_vec2_norm(run) + WALL;
    const int bays = (int)roundf(length / BAY) | 1;
    for (int i = 0; i < bays; i++) {
        const float along = length * ((float)i + 0.5f) / (float)bays - WALL / 2;
        const vec2s at = glms_vec2_add(from, glms_vec2_scale_as(run, along));
        pen->pose = garden_pose(at.x, at.y, atan2f(-run.y, run.x));
        add_bay(pen, room, i == bays / 2 ? middle : kind, length / (float)bays, i);
    }
    pen->pose = pose_at(VEC3_ZERO);
}

static void add_roof(MeshPen *pen, const Clubhouse *room) {
    const vec2s size = glms_vec2_sub(room->high, room->low);
    const vec3s middle = V3(room->low.x + size.x / 2, room->height, room->low.y + size.y / 2);
    pen->material = ceiling;
    mesh_box(pen, vec3_along(middle, VEC3_UP, 0.1f), V3(size.x + 1.2f, 0.2f, size.y + 1.2f));
    pen->material = panelling;
    /* Varnish would mirror the sky at low quality. */
    pen->material.roughness = ceiling.roughness;
    const int beams = (int)(size.y / 1.5f);
    for (int i = 0; i <= beams; i++) {
        const float z = room->low.y + size.y * (float)i / (float)beams;
        mesh_box(pen, V3(middle.x, room->height - 0.08f, z), V3(size.x, 0.16f, 0.12f));
    }
    const vec3s eaves = V3(middle.x, room->height + 0.2f, room->high.y + 0.7f);
    const vec3s gable[] = {vec3_along(eaves, VEC3_RIGHT, -size.x / 2 - 0.7f),
                           vec3_along(eaves, VEC3_RIGHT, size.x / 2 + 0.7f),
                           vec3_along(eaves, VEC3_UP, 0.22f * size.x)};
    pen->material = garden_tiles;
    mesh_prism(GARDEN_TRIM(pen), gable, COUNT(gable), size.y + 1.4f);
}

void clubhouse_build(Stage *stage, const Clubhouse *room) {
    const vec2s low = room->low, high = room->high;
    stage->room.low = V3(low.x, 0.0f, low.y);
    stage->room.high = V3(high.x, room->height, high.y);
    stage->room.acoustics = (Acoustics){.decay = 0.6f, .wetness = 0.25f, .size = room->height};
    Prop *prop = prop_begin_fixed(stage, "clubhouse");
    MeshPen *pen = &prop->pen;
    pen->material = (Material){{{0.15f, 0.06f, 0.018f}}, 0.8f, .pattern = PATTERN_WOOD};
    garden_boards(pen, low, high, CLUBHOUSE_FLOOR, 44, 2.6f);
    add_wall(pen, room, low, V2(high.x, low.y), BAY_WINDOW, BAY_BLIND);
    add_wall(pen, room, V2(high.x, low.y), high, BAY_WINDOW, BAY_WINDOW);
    add_wall(pen, room, high, V2(low.x, high.y), BAY_PICTURE, BAY_DOOR);
    add_wall(pen, room, V2(low.x, high.y), low, BAY_PICTURE, BAY_PICTURE);
    add_roof(pen, room);
    prop_fix(prop);
}

void clubhouse_pendant(MeshPen *pen, const Clubhouse *room, vec3s bulb) {
    static const vec2s outside[] = {
        {{0.17f, -0.04f}}, {{0.14f, 0.03f}}, {{0.05f, 0.09f}}, {{0.03f, 0.14f}}, {{0.0f, 0.14f}}};
    static const vec2s inside[] = {{{0.0f, 0.08f}}, {{0.135f, 0.025f}}, {{0.17f, -0.04f}}};
    MeshPen *lamp = GARDEN_TRIM(pen);
    lamp->sides = 20;
    lamp->fewest_sides = 8;
    lamp->material = (Material){{{0.01f, 0.16f, 0.05f}}, 0.2f, .glow = 0.6f};
    mesh_lathe(lamp, bulb, VEC3_UP, outside, COUNT(outside));
    lamp->material = (Material){LAMPLIGHT, .glow = 1.6f};
    mesh_lathe(lamp, bulb, VEC3_UP, inside, COUNT(inside));
    lamp->material = garden_bulb;
    lamp->sides = 8;
    mesh_sphere(lamp, bulb, 0.035f);
    lamp->material = garden_brass;
    mesh_cylinder(lamp, vec3_along(bulb, VEC3_UP, 0.14f), V3(bulb.x, room->height, bulb.z), 0.006f);
}

void clubhouse_slate(MeshPen *pen, vec3s middle, vec2s size) {
    pen->material = garden_varnish;
    mesh_box(pen, vec3_along(middle, VEC3_AHEAD, 0.04f), V3(size.x + 0.1f, size.y + 0.1f, 0.06f));
    pen->material = (Material){{{0.006f, 0.01f, 0.01f}}, .roughness = 1.0f};
    mesh_box(pen, vec3_along(middle, VEC3_AHEAD, 0.013f), V3(size.x, size.y, 0.02f));
}
