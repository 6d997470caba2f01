/* The figures on trophies. Each is drawn in a frame where it is 1 high. */
#include "scenes/shared/trophies.h"

#define MIDDLE 0.62f /* the height of an emblem's centre, above its stem */

static void add_stem(MeshPen *pen, float height) {
    const vec2s profile[] = {V2(0, 0),          V2(0.22f, 0),      V2(0.22f, 0.035f),
                             V2(0.17f, 0.05f),  V2(0.08f, 0.085f), V2(0.04f, 0.14f),
                             V2(0.065f, 0.18f), V2(0.035f, 0.22f), V2(0.025f, height),
                             V2(0, height)};
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, profile, COUNT(profile));
}

/* An outline, anticlockwise about `centre`, that rises to a point on both sides. Alternate facets
 * are darker, so that it reads as cut metal in any light. */
static void add_relief(MeshPen pen, vec3s centre, const vec2s *outline, int count, float depth) {
    const vec3s color = pen.material.color;
    for (int i = 0; i < count; i++) {
        const vec2s from = outline[i], to = outline[(i + 1) % count];
        const vec3s a = glms_vec3_add(centre, V3(from.x, from.y, 0)),
                    b = glms_vec3_add(centre, V3(to.x, to.y, 0));
        pen.material.color = glms_vec3_scale(color, i % 2 ? 0.55f : 1.0f);
        mesh_polygon(&pen, (const vec3s[]){a, b, vec3_along(centre, VEC3_AHEAD, -depth)}, 3);
        mesh_polygon(&pen, (const vec3s[]){b, a, vec3_along(centre, VEC3_AHEAD, depth)}, 3);
    }
}

static MeshPen enamelled(MeshPen pen, vec3s color) {
    pen.material = (Material){color, 0.3f};
    return pen;
}

static void add_cup(MeshPen *pen) {
    static const vec2s bowl[] = {
        {{0, 0.34f}},     {{0.1f, 0.37f}},  {{0.2f, 0.48f}},  {{0.26f, 0.66f}}, {{0.27f, 0.88f}},
        {{0.31f, 0.97f}}, {{0.28f, 0.97f}}, {{0.24f, 0.86f}}, {{0.2f, 0.58f}},  {{0, 0.45f}}};
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, bowl, COUNT(bowl));
    for (int side = -1; side <= 1; side += 2) {
        vec3s handle[9];
        for (int i = 0; i < COUNT(handle); i++) {
            const float share = (float)i / (COUNT(handle) - 1), angle = GLM_PIf * share;
            handle[i] = V3((float)side * (0.26f - 0.06f * share + 0.2f * sinf(angle)),
                           0.69f + 0.17f * cosf(angle), 0);
        }
        mesh_tube(pen, handle, COUNT(handle), 0.025f);
    }
}

static void add_star(MeshPen *pen) {
    vec2s outline[10];
    for (int i = 0; i < COUNT(outline); i++) {
        const float angle = TAU * (float)i / COUNT(outline), radius = i % 2 ? 0.18f : 0.42f;
        outline[i] = V2(-radius * sinf(angle), radius * cosf(angle));
    }
    add_relief(*pen, V3(0, MIDDLE - 0.04f, 0), outline, COUNT(outline), 0.1f);
}

static void add_ball(MeshPen *pen) {
    mesh_sphere(pen, V3(0, MIDDLE, 0), 0.28f);
    mesh_torus(pen, V3(0, MIDDLE, 0), glms_vec3_normalize(V3(-0.4f, 1, 0.3f)), 0.38f, 0.022f);
}

static void add_ring(MeshPen *pen) {
    enum { BEADS = 12 };
    for (int i = 0; i < BEADS; i++) {
        const float angle = TAU * (float)i / BEADS;
        mesh_sphere(pen, V3(0.28f * sinf(angle), MIDDLE + 0.28f * cosf(angle), 0), 0.074f);
    }
}

static void add_spiral(MeshPen *pen) {
    vec3s points[48];
    for (int i = 0; i < COUNT(points); i++) {
        const float share = (float)i / (COUNT(points) - 1), angle = 3.25f * TAU * share;
        const float radius = 0.28f * sqrtf(share);
        points[i] = V3(radius * sinf(angle), 0.33f + 0.6f * share, radius * cosf(angle));
    }
    mesh_tube(pen, points, COUNT(points), 0.032f);
    mesh_sphere(pen, points[COUNT(points) - 1], 0.07f);
}

static void add_bolt(MeshPen *pen) {
    static const vec2s outline[] = {{{0.14f, 0.42f}},   {{-0.26f, -0.07f}}, {{-0.05f, -0.07f}},
                                    {{-0.14f, -0.42f}}, {{0.26f, 0.07f}},   {{0.05f, 0.07f}}};
    add_relief(*pen, V3(0.04f, MIDDLE - 0.04f, 0), outline, COUNT(outline), 0.08f);
}

static void add_flame(MeshPen *pen) {
    static const vec2s drop[] = {{{0, 0}},         {{0.1f, 0.03f}},  {{0.16f, 0.12f}},
                                 {{0.16f, 0.24f}}, {{0.11f, 0.38f}}, {{0.04f, 0.53f}},
                                 {{0, 0.68f}}};
    vec2s small[COUNT(drop)];
    for (int i = 0; i < COUNT(drop); i++) {
        small[i] = glms_vec2_scale(drop[i], 0.68f);
    }
    mesh_lathe(pen, V3(0, 0.32f, 0), VEC3_UP, drop, COUNT(drop));
    for (int side = -1; side <= 1; side += 2) {
        mesh_lathe(pen, V3(0.05f * (float)side, 0.34f, 0.03f),
                   glms_vec3_normalize(V3(0.55f * (float)side, 1, 0)), small, COUNT(small));
    }
}

static void add_magnet(MeshPen *pen) {
    vec3s bend[11];
    for (int i = 0; i < COUNT(bend); i++) {
        const float angle = GLM_PIf * (float)i / (COUNT(bend) - 1);
        bend[i] = V3(0.21f * cosf(angle), 0.6f - 0.21f * sinf(angle), 0);
    }
    mesh_tube(pen, bend, COUNT(bend), 0.08f);
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.21f * (float)side;
        MeshPen pole = enamelled(*pen, side < 0 ? V3(0.7f, 0.03f, 0.02f) : V3(0.03f, 0.12f, 0.7f));
        mesh_cylinder(pen, V3(x, 0.58f, 0), V3(x, 0.8f, 0), 0.08f);
        mesh_cylinder(&pole, V3(x, 0.8f, 0), V3(x, 0.96f, 0), 0.08f);
    }
}

static void add_pin(MeshPen *pen) {
    static const vec2s outline[] = {
        {{0, 0}},          {{0.06f, 0}},      {{0.11f, 0.11f}},  {{0.13f, 0.24f}},  {{0.1f, 0.37f}},
        {{0.055f, 0.48f}}, {{0.048f, 0.55f}}, {{0.066f, 0.68f}}, {{0.055f, 0.75f}}, {{0, 0.78f}}};
    MeshPen stripe = enamelled(*pen, V3(0.7f, 0.03f, 0.02f));
    mesh_lathe(pen, V3(0, 0.2f, 0), VEC3_UP, outline, COUNT(outline));
    mesh_torus(&stripe, V3(0, 0.72f, 0), VEC3_UP, 0.046f, 0.014f);
}

static void add_flag(MeshPen *pen) {
    static const vec2s outline[] = {{{-0.14f, 0.16f}}, {{-0.14f, -0.16f}}, {{0.3f, 0}}};
    mesh_cylinder(pen, V3(0, 0.3f, 0), V3(0, 0.96f, 0), 0.024f);
    mesh_sphere(pen, V3(0, 0.96f, 0), 0.04f);
    add_relief(*pen, V3(0.14f, 0.76f, 0), outline, COUNT(outline), 0.035f);
    mesh_sphere(pen, V3(-0.13f, 0.14f, 0.08f), 0.075f);
}

static void add_ship(MeshPen *pen) {
    static const vec2s wings[] = {{{0, 0.38f}},  {{-0.09f, 0.06f}}, {{-0.36f, -0.28f}},
                                  {{0, -0.16f}}, {{0.36f, -0.28f}}, {{0.09f, 0.06f}}};
    add_relief(*pen, V3(0, MIDDLE, 0), wings, COUNT(wings), 0.06f);
    mesh_capsule(pen, V3(0, 0.4f, 0), V3(0, 0.72f, 0), 0.065f);
}

static void add_shield(MeshPen *pen) {
    static const vec2s outline[] = {{{0, 0.37f}},       {{-0.28f, 0.28f}}, {{-0.28f, -0.02f}},
                                    {{-0.18f, -0.22f}}, {{0, -0.35f}},     {{0.18f, -0.22f}},
                                    {{0.28f, -0.02f}},  {{0.28f, 0.28f}}};
    add_relief(*pen, V3(0, MIDDLE, 0), outline, COUNT(outline), 0.09f);
    mesh_sphere(pen, V3(0, MIDDLE, 0.05f), 0.07f);
}

/* The case's lamps are too small to bake, and a scene may have nothing for metal to mirror. So each
 * vertex glows as if it mirrored a lamp in front and to the left, and a dimmer wall on the right.
 */
static void add_sheen(Geometry *geometry, int first) {
    const vec3s lamp = glms_vec3_normalize(V3(-0.45f, 0.15f, 0.85f));
    for (Vertex *at = geometry->vertices + first; at < geometry->vertices + geometry->vertex_count;
         at++) {
        const float lit = fmaxf(glms_vec3_dot(at->normal, lamp), 0.0f);
        const float rim = fmaxf(at->normal.x, 0.0f);
        const Material sheen = {.glow = 0.05f + 0.2f * lit + 0.8f * powf(lit, 6.0f) +
                                        0.25f * powf(rim, 4.0f)};
        at->surface[3] = material_vertex(&sheen, at->position).surface[3];
    }
}

void trophy_figure(MeshPen *pen, Trophy trophy) {
    static void (*const figures[TROPHY_COUNT])(MeshPen *) = {
        [TROPHY_CUP] = add_cup,     [TROPHY_STAR] = add_star,     [TROPHY_BALL] = add_ball,
        [TROPHY_RING] = add_ring,   [TROPHY_SPIRAL] = add_spiral, [TROPHY_BOLT] = add_bolt,
        [TROPHY_FLAME] = add_flame, [TROPHY_MAGNET] = add_magnet, [TROPHY_PIN] = add_pin,
        [TROPHY_FLAG] = add_flag,   [TROPHY_SHIP] = add_ship,     [TROPHY_SHIELD] = add_shield};
    int firsts[MESH_LEVELS];
    for (int level = 0; level < MESH_LEVELS; level++) {
        firsts[level] = pen->set->levels[level].vertex_count;
    }
    pen->scale = glms_vec3_fill(TROPHY_HEIGHT);
    pen->sides = 18;
    add_stem(pen, trophy == TROPHY_STAR || trophy == TROPHY_BOLT ? 0.45f : 0.36f);
    figures[trophy](pen);
    for (int level = 0; level < MESH_LEVELS; level++) {
        add_sheen(&pen->set->levels[level], firsts[level]);
    }
}
