#include "scenes/dogfight/squadron.h"

enum { WING_SIDES = 6, WINDOW_PANES = 6, RING_SIDES = 18 };

typedef enum Finish { FINISH_PLAIN, FINISH_ACE, FINISH_BURNT } Finish;

#define SOOT 0.12f /* of its colour that wreckage keeps: any more, and it flashes as it tumbles */

static const Material armour = {{{0.64f, 0.66f, 0.7f}}, 0.6f};
static const Material machinery = {{{0.1f, 0.11f, 0.13f}}, 0.45f};
static const Material marking = {{{0.55f, 0.58f, 0.62f}}, 0.7f, .glow = 0.25f};
static const Material panels[2] = {
    {{{0.04f, 0.048f, 0.068f}}, 0.85f},
    {{{0.19f, 0.22f, 0.27f}}, 0.85f},
};
static const Material window = {{{0.02f, 0.5f, 0.1f}}, 0.15f, .glow = 1.3f};
static const Material exhaust = {{{0.25f, 0.6f, 1.0f}}, .glow = 7.0f};

static const Material ochre = {{{0.75f, 0.42f, 0.04f}}, 0.7f, .glow = 0.3f};
static const Material warhead = {{{0.85f, 0.2f, 1.0f}}, .glow = 1.8f};
static const Material screen = {{{0.02f, 0.17f, 1.0f}}, .glow = 1.4f};

static const Material ember = {
    {{0.12f, 0.018f, 0.004f}}, 0.9f, .glow = 4.0f, .pattern = PATTERN_WORN};

/* Moments of inertia about their own axes, kg m², of a solid ball and a flat regular hexagon. */
#define HULL_INERTIA glms_vec3_fill(0.4f * HULL_MASS * HULL_RADIUS * HULL_RADIUS)
#define WING_POLAR (5.0f / 12.0f * WING_MASS * WING_RADIUS * WING_RADIUS)
#define WING_INERTIA V3(WING_POLAR, 0.5f * WING_POLAR, 0.5f * WING_POLAR)

/* The left wing is the right one, rolled half a turn. */
Pose airframe_wing_pose(float side) {
    return (Pose){V3(side * WING_OFFSET, 0.0f, 0.0f),
                  glms_quatv(side > 0.0f ? 0.0f : GLM_PIf, VEC3_AHEAD)};
}

vec3s airframe_muzzle(float side) {
    return V3(0.42f * side, -0.72f, -1.35f);
}

/* Wreckage is dark, with embers where it had lights, so that it is not taken for a fighter. */
static void paint(MeshPen *pen, const Material *material, Finish finish) {
    pen->material = *material;
    if (finish == FINISH_ACE && material == &marking) {
        pen->material.color = V3(1.0f, 0.08f, 0.05f);
    } else if (finish == FINISH_BURNT && material->glow > 0.0f) {
        pen->material = ember;
    } else if (finish == FINISH_BURNT) {
        pen->material.keeps_color = true;
        pen->material.color = glms_vec3_scale(material->color, SOOT);
        pen->material.roughness = 0.85f;
        pen->material.pattern = PATTERN_CONCRETE;
    }
}

static vec3s wing_corner(int index) {
    const float angle = TAU * (float)index / WING_SIDES;
    return V3(0.5f * WING_DISH, WING_RADIUS * cosf(angle), 0.92f * WING_RADIUS * sinf(angle));
}

/* Six triangles, canted outward from the hub, so that the wing shows even from dead ahead. */
static void add_wing(MeshPen *pen, Finish finish) {
    const vec3s hub = V3(-0.5f * WING_DISH, 0.0f, 0.0f);
    for (int i = 0; i < WING_SIDES; i++) {
        const vec3s a = wing_corner(i);
        const vec3s b = wing_corner(i + 1);
        pen->levels = MESH_LEVELS;
        paint(pen, &panels[i % 2], finish);
        mesh_polygon(pen, (vec3s[]){hub, a, b}, 3);
        mesh_polygon(pen, (vec3s[]){hub, b, a}, 3);

        pen->sides = 4;
        paint(pen, i % 3 == 1 ? &marking : &armour, finish);
        mesh_strut(pen, a, b, 0.12f);
        pen->levels = 2;
        paint(pen, &armour, finish);
        mesh_strut(pen, hub, a, 0.075f);
        pen->levels = 1;
        pen->sides = 8;
        mesh_sphere(pen, a, 0.125f);
        pen->sides = 4;
        paint(pen, &machinery, finish);
        for (int rib = 1; rib <= 3; rib++) {
            const float t = 0.08f + 0.23f * (float)rib;
            mesh_strut(pen, glms_vec3_lerp(hub, a, t), glms_vec3_lerp(hub, b, t), 0.022f);
        }
    }
    pen->levels = 2;
    pen->sides = 12;
    paint(pen, &armour, finish);
    mesh_cone(pen, vec3_along(hub, VEC3_RIGHT, -0.08f), vec3_along(hub, VEC3_RIGHT, 0.26f), 0.48f,
              0.42f);
    paint(pen, &marking, finish);
    mesh_cone(pen, hub, vec3_along(hub, VEC3_RIGHT, 0.36f), 0.3f, 0.22f);
}

static void add_window(MeshPen *pen, Finish finish) {
    const float latitude = 0.98f;
    const float radius = HULL_RADIUS * cosf(latitude);
    const vec3s centre = glms_vec3_scale(VEC3_AHEAD, HULL_RADIUS * sinf(latitude));
    paint(pen, &window, finish);
    mesh_zone(pen, VEC3_ZERO, VEC3_AHEAD, 1.02f * HULL_RADIUS, latitude, GLM_PI_2f);
    pen->levels = 2;
    paint(pen, &machinery, finish);
    mesh_torus(pen, centre, VEC3_AHEAD, radius + 0.03f, 0.085f);
    mesh_torus(pen, glms_vec3_scale(VEC3_AHEAD, HULL_RADIUS), VEC3_AHEAD, 0.22f, 0.04f);
    pen->sides = 4;
    for (int i = 0; i < WINDOW_PANES; i++) {
        const float angle = TAU * (float)i / WINDOW_PANES;
        const vec3s out = V3(cosf(angle), sinf(angle), 0.0f);
        mesh_strut(pen, vec3_along(V3(0.0f, 0.0f, -1.01f * HULL_RADIUS), out, 0.22f),
                   vec3_along(glms_vec3_scale(centre, 1.07f), out, radius), 0.04f);
    }
}

static void add_hull(MeshPen *pen, Finish finish) {
    pen->levels = MESH_LEVELS;
    pen->sides = 24;
    paint(pen, &armour, finish);
    mesh_sphere(pen, VEC3_ZERO, HULL_RADIUS);
    add_window(pen, finish);

    const float hub = WING_OFFSET - 0.5f * WING_DISH;
    const vec2s strut[] = {{{0.5f, 0.8f}}, {{0.24f, 1.25f}}, {{0.3f, hub}}};
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? -1.0f : 1.0f;
        const vec3s muzzle = airframe_muzzle(side);
        const vec3s nozzle = V3(0.4f * side, 0.0f, 1.15f);
        pen->levels = MESH_LEVELS;
        pen->sides = 12;
        paint(pen, &armour, finish);
        mesh_lathe(pen, VEC3_ZERO, V3(side, 0.0f, 0.0f), strut, COUNT(strut));
        pen->levels = 2;
        paint(pen, &machinery, finish);
        mesh_torus(pen, V3(1.25f * side, 0.0f, 0.0f), VEC3_RIGHT, 0.26f, 0.06f);
        mesh_cone(pen, V3(muzzle.x, muzzle.y, -0.2f), muzzle, 0.16f, 0.07f);
        mesh_cone(pen, V3(nozzle.x, 0.0f, 0.6f), nozzle, 0.36f, 0.27f);
        paint(pen, &exhaust, finish);
        mesh_cone(pen, nozzle, vec3_along(nozzle, VEC3_AHEAD, -0.08f), 0.21f, 0.12f);
    }
    pen->sides = 20;
    paint(pen, &marking, finish);
    mesh_cone(pen, V3(0.0f, 0.85f, 0.05f), V3(0.0f, 1.05f, 0.05f), 0.5f, 0.38f);
}

/* Low, wide and yellow, with a fat torpedo tube on each side. */
static void add_bomber(MeshPen *pen) {
    add_hull(pen, FINISH_PLAIN);
    pen->levels = MESH_LEVELS;
    pen->sides = 14;
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i;
        const vec3s mouth = V3(1.9f * side, -0.2f, -1.4f);
        pen->material = ochre;
        mesh_capsule(pen, V3(mouth.x, mouth.y, -0.9f), V3(mouth.x, mouth.y, 1.3f), 0.95f);
        mesh_bar(pen, V3(2.4f * side, 0.0f, 0.4f), V3(3.3f * side, -0.7f, 0.4f), 1.1f, 0.2f);
        mesh_bar(pen, V3(1.9f * side, 0.4f, 1.1f), V3(2.3f * side, 1.6f, 1.5f), 0.9f, 0.16f);
        pen->material = warhead;
        mesh_sphere(pen, mouth, 0.55f);
        pen->material = machinery;
        mesh_torus(pen, vec3_along(mouth, VEC3_AHEAD, 0.2f), VEC3_AHEAD, 0.6f, 0.12f);
        mesh_torus(pen, V3(mouth.x, mouth.y, 0.9f), VEC3_AHEAD, 0.93f, 0.1f);
    }
}

/* A hull behind a great blue ring, on three arms. */
static void add_guard(MeshPen *pen) {
    const vec3s centre = V3(0.0f, 0.0f, -1.5f);
    const float radius = 2.95f;
    add_hull(pen, FINISH_PLAIN);
    pen->levels = MESH_LEVELS;
    pen->sides = 6;
    pen->material = screen;
    vec3s ring[RING_SIDES + 1]; /* a torus would lose its roundness far off */
    for (int i = 0; i < COUNT(ring); i++) {
        const float angle = TAU * (float)i / RING_SIDES;
        ring[i] = vec3_along(centre, V3(sinf(angle), cosf(angle), 0.0f), radius);
    }
    for (int i = 0; i < RING_SIDES; i++) {
        mesh_strut(pen, ring[i], ring[i + 1], 0.24f);
    }
    pen->material = armour;
    for (int i = 0; i < 3; i++) {
        const float angle = TAU * (float)i / 3.0f;
        const vec3s out = V3(sinf(angle), cosf(angle), 0.0f);
        const vec3s elbow = vec3_along(V3(0.0f, 0.0f, 0.9f), out, 2.3f);
        mesh_cone(pen, VEC3_ZERO, elbow, 0.45f, 0.22f);
        mesh_cone(pen, elbow, vec3_along(centre, out, radius), 0.3f, 0.2f);
    }
}

/* Each of these has one plain solid for all its shapes, as there may be hundreds. */
static Prop *begin_airframe(Stage *stage, BodyDef def, Shape solid) {
    def.substance = SUBSTANCE_AIRFRAME;
    def.never_sleeps = true;
    Prop *prop = prop_begin(stage, &def);
    mesh_collider(&prop->pen, solid);
    prop->pen.trim = true;
    return prop;
}

Prop *airframe_fighter(Stage *stage, FighterKind kind) {
    const float shift = WING_MASS * WING_OFFSET * WING_OFFSET; /* the parallel axis theorem */
    const vec3s wing = glms_vec3_add(WING_INERTIA, V3(0.0f, shift, shift));
    const BodyDef def = {.kind = "fighter",
                         .mass = FIGHTER_MASS,
                         .inertia = vec3_along(HULL_INERTIA, wing, 2.0f),
                         .surface = {.friction = NO_FRICTION, .restitution = 0.3f},
                         .groups = GROUP_FIGHTER};
    Prop *fighter = begin_airframe(stage, def, shape_sphere(FIGHTER_RADIUS));
    const Finish finish = kind == FIGHTER_ACE ? FINISH_ACE : FINISH_PLAIN;
    if (kind == FIGHTER_BOMBER) {
        add_bomber(&fighter->pen);
    } else if (kind == FIGHTER_GUARD) {
        add_guard(&fighter->pen);
    } else {
        add_hull(&fighter->pen, finish);
        for (int side = -1; side <= 1; side += 2) {
            fighter->pen.pose = airframe_wing_pose((float)side);
            add_wing(&fighter->pen, finish);
        }
    }
    prop_end(fighter);
    return fighter;
}

Prop *airframe_piece(Stage *stage, bool wing) {
    const vec3s wing_half = V3(0.5f * WING_DISH, 0.85f * WING_RADIUS, 0.8f * WING_RADIUS);
    const BodyDef def = {
        .kind = wing ? "wing" : "hull",
        .mass = wing ? WING_MASS : HULL_MASS,
        .inertia = wing ? WING_INERTIA : HULL_INERTIA,
        .surface = {.friction = 0.3f, .restitution = 0.4f},
        .groups = GROUP_WRECK,
        .ignores = GROUP_FIGHTER, /* whose spheres are mostly empty space */
    };
    Prop *piece =
        begin_airframe(stage, def, wing ? shape_box(wing_half) : shape_sphere(HULL_RADIUS));
    (wing ? add_wing : add_hull)(&piece->pen, FINISH_BURNT);
    prop_end(piece);
    return piece;
}
