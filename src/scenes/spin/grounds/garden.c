#include "scenes/spin/grounds/garden.h"

const Material garden_white = {{{0.66f, 0.65f, 0.61f}}, .roughness = 0.45f};
const Material garden_green = {{{0.004f, 0.022f, 0.016f}}, .roughness = 1.0f};
const Material garden_timber = {{{0.36f, 0.22f, 0.12f}}, 0.65f, .pattern = PATTERN_WOOD};
const Material garden_varnish = {{{0.22f, 0.07f, 0.025f}}, 0.18f, .pattern = PATTERN_WOOD};
const Material garden_steel = {{{0.6f, 0.62f, 0.65f}}, 0.35f, .metal = 1.0f};
const Material garden_brass = {{{0.85f, 0.6f, 0.25f}}, 0.25f, .metal = 1.0f};
const Material garden_black = {{{0.012f, 0.012f, 0.014f}}, .roughness = 0.6f};
const Material garden_chalk = {{{0.85f, 0.86f, 0.8f}}, 1.0f, .pattern = PATTERN_GRASS};
const Material garden_tiles = {{{0.2f, 0.06f, 0.035f}}, 0.8f, .pattern = PATTERN_CONCRETE};
const Material garden_brick = {{{0.33f, 0.14f, 0.09f}}, 0.9f, .pattern = PATTERN_CONCRETE};
const Material garden_bulb = {{{1.0f, 0.62f, 0.25f}}, .glow = 7.0f};

#define CONE_CENTRE (2.0f / 9.0f) /* of its height */

enum { RING_PIECES = 48, STRING_POINTS = 13, LEAVES = 150 };

MeshPen *garden_trim(MeshPen *copy, const MeshPen *pen) {
    *copy = *pen;
    copy->trim = true;
    return copy;
}

void garden_solid(MeshPen *pen, vec3s low, vec3s high) {
    const vec3s half_size = glms_vec3_abs(glms_vec3_scale(glms_vec3_sub(high, low), 0.5f));
    mesh_collider(pen, shape_at(shape_box(half_size), glms_vec3_center(low, high)));
}

Prop *garden_begin_fixed(Stage *stage, const char *kind, int substance) {
    return prop_begin(stage, &(BodyDef){.type = BODY_STATIC, .kind = kind, .substance = substance});
}

Prop *garden_begin_loose(Stage *stage, const char *kind, float mass, float centre) {
    Prop *prop = prop_begin_loose(stage, kind, mass, (Surface){.friction = 0.8f, .rolling = 0.1f});
    prop->body.groups = GROUP_TOY;
    prop->body.asleep = true;
    prop->pen.pose = pose_at(V3(0.0f, -centre, 0.0f));
    return prop;
}

Prop *garden_cone(Stage *stage, float height) {
    Prop *cone = garden_begin_loose(stage, "cone", 0.83f * height, CONE_CENTRE * height);
    cone->pen.material = (Material){.color = garden_color(4), .roughness = 0.5f};
    mesh_box(&cone->pen, V3(0, 0.005f, 0), V3(height / 1.5f, 0.01f, height / 1.5f));
    mesh_cone(&cone->pen, V3(0, 0.01f, 0), V3(0, height, 0), height / 4, height / 15);
    return cone;
}

Pose garden_cone_on(vec3s foot, float height) {
    return pose_at(vec3_along(foot, VEC3_UP, CONE_CENTRE * height));
}

Pose garden_pose(float x, float z, float yaw) {
    return (Pose){V3(x, 0.0f, z), quat_yaw_pitch(yaw, 0.0f)};
}

Pose garden_pose_facing_start(float x, float z) {
    return garden_pose(x, z, atan2f(-x, -z));
}

vec3s garden_color(int index) {
    static const vec3s colors[] = {{{0.75f, 0.05f, 0.035f}},
                                   {{0.9f, 0.55f, 0.03f}},
                                   {{0.02f, 0.14f, 0.55f}},
                                   {{0.02f, 0.45f, 0.42f}},
                                   {{0.88f, 0.22f, 0.03f}}};
    return colors[index % COUNT(colors)];
}

void garden_patch(MeshPen *pen, vec2s low, vec2s high, float y) {
    const vec3s corners[] = {V3(low.x, y, high.y), V3(high.x, y, high.y), V3(high.x, y, low.y),
                             V3(low.x, y, low.y)};
    mesh_polygon(GARDEN_TRIM(pen), corners, COUNT(corners));
}

void garden_ring(MeshPen *pen, vec3s centre, float inner, float outer) {
    const vec2s profile[] = {V2(outer, 0.0f), V2(inner, 0.0f)};
    MeshPen *paint = GARDEN_TRIM(pen);
    paint->sides = RING_PIECES;
    mesh_lathe(paint, centre, VEC3_UP, profile, COUNT(profile));
}

void garden_boards(MeshPen *pen, vec2s low, vec2s high, float y, int count, float length) {
    const Material wood = pen->material;
    const float width = (high.x - low.x) / (float)count;
    for (int board = 0; board < count; board++) {
        const float x = low.x + width * (float)board;
        const float stagger = length * noise_hash(1, board);
        const int pieces = (int)ceilf((high.y - low.y + stagger) / length);
        for (int piece = 0; piece < pieces; piece++) {
            const float z = low.y - stagger + length * (float)piece;
            const float shade = 0.78f + 0.36f * noise_hash((uint32_t)piece + 2, board);
            pen->material.color = glms_vec3_scale(wood.color, shade);
            garden_patch(pen, V2(x, fmaxf(z, low.y)), V2(x + width, fminf(z + length, high.y)), y);
        }
    }
    pen->material = wood;
}

void garden_board(MeshPen *pen, vec2s size, float height) {
    const float beam = 0.06f * size.y;
    const float top = height + size.y / 2;
    pen->material = garden_green;
    mesh_box(pen, V3(0, height, -beam / 4 - 0.002f), V3(size.x, size.y, beam / 2));
    pen->material = garden_timber;
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side * (size.x + beam) / 2;
        mesh_box(pen, V3(x, top / 2, -beam / 4), V3(beam, top, beam));
        mesh_box(pen, V3(0, height + (float)side * (size.y + beam) / 2, -beam / 4),
                 V3(size.x + (side > 0 ? 3.0f * beam : 0.0f), beam, 1.2f * beam));
    }
}

void garden_bench(MeshPen *pen) {
    pen->material = garden_timber;
    for (int slat = 0; slat < 3; slat++) {
        const float along = (float)slat;
        mesh_box(pen, V3(0, 0.45f, 0.15f - 0.14f * along), V3(1.7f, 0.035f, 0.12f));
        mesh_box(pen, V3(0, 0.6f + 0.13f * along, -0.22f - 0.02f * along), V3(1.7f, 0.1f, 0.03f));
    }
    pen->material = garden_green;
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.72f * (float)side;
        mesh_bar(pen, V3(x, 0, -0.2f), V3(x, 0.9f, -0.3f), 0.05f, 0.05f);
        mesh_box(pen, V3(x, 0.31f, 0.19f), V3(0.05f, 0.62f, 0.05f));
        mesh_box(pen, V3(x, 0.63f, -0.02f), V3(0.06f, 0.04f, 0.52f));
        mesh_box(pen, V3(x, 0.41f, -0.02f), V3(0.05f, 0.05f, 0.44f));
    }
}

/* An icosahedron of radius 1, each face in its own shade of the pen's colour. */
static void add_facets(MeshPen *pen, Random *random) {
    const vec3s color = pen->material.color;
    for (int face = 0; face < 20; face++) {
        vec3s zigzag[3];
        for (int i = 0; i < COUNT(zigzag); i++) {
            const int corner = face / 2 + i;
            const float angle = TAU * (float)corner / 10.0f;
            zigzag[i] =
                V3(0.894f * sinf(angle), corner % 2 ? 0.447f : -0.447f, 0.894f * cosf(angle));
        }
        const float pole = copysignf(1.0f, zigzag[0].y);
        const vec3s apex = face % 2 ? V3(0.0f, pole, 0.0f) : zigzag[1];
        const bool rising = apex.y > zigzag[0].y;
        const vec3s corners[] = {zigzag[rising ? 0 : 2], zigzag[rising ? 2 : 0], apex};
        pen->material.color = glms_vec3_scale(color, random_range(random, 0.75f, 1.25f));
        mesh_polygon(pen, corners, COUNT(corners));
    }
}

/* A core, under leaves that face roughly outward: they catch the sun, and fray its outline. The
 * coarsest level has the core alone. */
void garden_foliage(MeshPen *pen, vec3s centre, vec3s radii, vec3s color, Random *random) {
    MeshPen clump = *pen;
    clump.pose =
        pose_compose(pen->pose, (Pose){centre, quat_yaw_pitch(TAU * random_unit(random), 0.0f)});
    clump.scale = radii;
    clump.trim = true;
    clump.material = (Material){glms_vec3_scale(color, 0.85f), .roughness = 1.0f};
    add_facets(&clump, random);
    clump.levels = int_min(pen->levels, 2);
    for (int leaf = 0; leaf < LEAVES; leaf++) {
        const vec3s outward = random_direction(random);
        const vec3s normal =
            glms_vec3_normalize(vec3_along(outward, random_direction(random), 0.7f));
        const vec3s along = glms_vec3_crossn(normal, random_direction(random));
        const vec3s across = glms_vec3_cross(normal, along);
        const vec3s at = glms_vec3_scale(outward, random_range(random, 0.88f, 1.1f));
        const vec3s corners[] = {vec3_along(at, along, 0.22f), vec3_along(at, across, 0.15f),
                                 vec3_along(at, along, -0.22f), vec3_along(at, across, -0.15f)};
        const float shade = random_range(random, 0.8f, 1.3f) + 0.25f * outward.y;
        clump.material.color = glms_vec3_scale(color, shade);
        mesh_polygon(&clump, corners, COUNT(corners));
    }
}

void garden_planters(Stage *stage, const vec2s *places, int count) {
    const float centre = 0.25f;
    Random random = random_seeded(3);
    Prop *planter = garden_begin_loose(stage, "flowerpot", 8.0f, centre);
    MeshPen *pen = &planter->pen;
    const vec2s pot[] = {{{0.17f, 0.0f}},  {{0.25f, 0.38f}}, {{0.28f, 0.38f}},
                         {{0.28f, 0.45f}}, {{0.23f, 0.45f}}, {{0.0f, 0.4f}}};
    pen->material = (Material){{{0.5f, 0.17f, 0.07f}}, 0.85f, .pattern = PATTERN_CONCRETE};
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, pot, COUNT(pot));
    for (int clump = 0; clump < 6; clump++) {
        const vec3s at = random_in_box(&random, V3(-0.16f, 0.52f, -0.16f), V3(0.16f, 0.78f, 0.16f));
        garden_foliage(pen, at, V3(0.17f, 0.17f, 0.17f), V3(0.05f, 0.13f, 0.025f), &random);
    }
    pen->material = (Material){{{0.85f, 0.07f, 0.1f}}, .roughness = 0.8f};
    pen->levels = 2;
    pen->sides = 6;
    for (int flower = 0; flower < 30; flower++) {
        vec3s outward = random_direction(&random);
        outward.y = fabsf(outward.y);
        mesh_sphere(pen, vec3_along(V3(0, 0.62f, 0), outward, 0.31f), 0.026f);
    }
    for (int i = 0; i < count; i++) {
        prop_place(planter, (Pose){V3(places[i].x, centre, places[i].y),
                                   quat_yaw_pitch(2.4f * (float)i, 0.0f)});
    }
}

static vec3s string_point(vec3s from, vec3s to, float t) {
    const float sag = 0.09f * glms_vec3_distance(from, to);
    return vec3_along(glms_vec3_lerp(from, to, t), VEC3_UP, -4.0f * sag * t * (1.0f - t));
}

static void add_string(MeshPen *pen, vec3s from, vec3s to) {
    vec3s points[STRING_POINTS];
    for (int i = 0; i < STRING_POINTS; i++) {
        points[i] = string_point(from, to, (float)i / (STRING_POINTS - 1));
    }
    MeshPen thin = *GARDEN_TRIM(pen);
    thin.material = garden_black;
    thin.sides = 4;
    mesh_tube(&thin, points, STRING_POINTS, 0.006f);
}

void garden_festoon(MeshPen *pen, vec3s from, vec3s to, int count) {
    add_string(pen, from, to);
    MeshPen lamp = *GARDEN_TRIM(pen);
    lamp.material = garden_bulb;
    lamp.sides = 8;
    for (int i = 0; i < count; i++) {
        const vec3s at = string_point(from, to, ((float)i + 0.5f) / (float)count);
        mesh_sphere(&lamp, vec3_along(at, VEC3_UP, -0.035f), 0.03f);
    }
}

void garden_bunting(MeshPen *pen, vec3s from, vec3s to, int count) {
    add_string(pen, from, to);
    for (int i = 0; i < count; i++) {
        const vec3s a = string_point(from, to, ((float)i + 0.12f) / (float)count);
        const vec3s b = string_point(from, to, ((float)i + 0.88f) / (float)count);
        const vec3s hang = V3(0.25f, -1.15f, 0.4f * noise_hash(3, i) - 0.2f);
        const vec3s tip = vec3_along(glms_vec3_center(a, b), hang, glms_vec3_distance(a, b));
        pen->material = (Material){garden_color(i), .roughness = 0.9f, .glow = 0.2f};
        mesh_polygon(GARDEN_TRIM(pen), (const vec3s[]){a, tip, b}, 3);
        mesh_polygon(GARDEN_TRIM(pen), (const vec3s[]){b, tip, a}, 3);
    }
}

void garden_dummy(MeshPen *pen, vec3s color, bool arms_up) {
    const Material plastic = {color, .roughness = 0.4f};
    const vec3s chest[] = {V3(-0.15f, 0.95f, 0.03f), V3(0.15f, 0.95f, 0.03f),
                           V3(0.24f, 1.42f, 0.03f),  V3(0.16f, 1.52f, 0.03f),
                           V3(-0.16f, 1.52f, 0.03f), V3(-0.24f, 1.42f, 0.03f)};
    mesh_collider(pen, shape_capsule(V3(0, 0.24f, 0), V3(0, 1.55f, 0), 0.24f));
    if (arms_up) {
        mesh_collider(pen, shape_at(shape_box(V3(0.4f, 0.35f, 0.06f)), V3(0, 1.8f, 0)));
    }
    pen = GARDEN_TRIM(pen);
    pen->sides = 16;
    pen->material = plastic;
    mesh_prism(pen, chest, COUNT(chest), 0.06f);
    mesh_box(pen, V3(0, 1.55f, 0), V3(0.09f, 0.1f, 0.05f));
    mesh_cylinder(pen, V3(0, 1.68f, -0.03f), V3(0, 1.68f, 0.03f), 0.115f);
    for (int side = -1; side <= 1; side += 2) {
        const float s = (float)side;
        pen->material = plastic;
        mesh_box(pen, V3(0.1f * s, 0.62f, 0), V3(0.15f, 0.7f, 0.055f));
        if (arms_up) {
            mesh_capsule(pen, V3(0.2f * s, 1.44f, 0), V3(0.32f * s, 2.0f, 0), 0.05f);
            pen->material = garden_white;
            mesh_sphere(pen, V3(0.33f * s, 2.05f, 0), 0.09f);
        }
        pen->material = garden_steel;
        mesh_cylinder(pen, V3(0.1f * s, 0.02f, 0), V3(0.1f * s, 0.3f, 0), 0.018f);
    }
    pen->material = garden_white;
    for (int rib = 0; rib < 3; rib++) {
        mesh_box(pen, V3(0, 1.12f + 0.11f * (float)rib, 0),
                 V3(0.24f + 0.04f * (float)rib, 0.035f, 0.066f));
    }
    pen->material = garden_black;
    mesh_box(pen, V3(0, 0.025f, 0), V3(0.42f, 0.05f, 0.3f));
}
