/* The equipment of a high-voltage laboratory. Each piece is built about its own foot, facing +z. */
#include "scenes/shared/hall.h"

static const Material cabinet_grey = {
    {{0.27f, 0.29f, 0.28f}}, 0.4f, .pattern = PATTERN_WORN, .substance = SUBSTANCE_METAL};
static const Material capacitor_red = {{{0.35f, 0.035f, 0.025f}}, 0.3f, .pattern = PATTERN_WORN};
static const Material drum_wood = {{{0.24f, 0.16f, 0.09f}}, 0.85f, .pattern = PATTERN_WOOD};

/* A Marx generator: stages of capacitors on four legs, under a corona ring. */
static void add_impulse_tower(MeshPen *pen) {
    enum { STAGES = 4 };
    const float stage = 0.82f;
    pen->material = hall_paint;
    mesh_box(pen, V3(0.0f, 0.15f, 0.0f), V3(1.5f, 0.3f, 1.5f));
    for (int i = 0; i < STAGES; i++) {
        const float y = 0.3f + stage * (float)i;
        for (int leg = 0; leg < 4; leg++) {
            const vec3s foot = V3(leg % 2 == 0 ? -0.5f : 0.5f, y, leg < 2 ? -0.5f : 0.5f);
            pen->material = hall_ceramic;
            mesh_cylinder(pen, foot, vec3_along(foot, VEC3_UP, stage), 0.07f);
        }
        pen->material = capacitor_red;
        mesh_cylinder(pen, V3(-0.42f, y + 0.3f, 0.0f), V3(0.42f, y + 0.3f, 0.0f), 0.22f);
        pen->material = hall_brass;
        mesh_sphere(pen, V3(-0.1f, y + 0.4f, 0.55f), 0.08f);
        mesh_sphere(pen, V3(0.1f, y + 0.4f, 0.55f), 0.08f);
        mesh_cylinder(pen, V3(-0.5f, y + 0.4f, 0.55f), V3(0.5f, y + 0.4f, 0.55f), 0.012f);
        pen->material = hall_polished;
        mesh_box(pen, V3(0.0f, y + stage, 0.0f), V3(1.25f, 0.06f, 1.25f));
    }
    mesh_torus(pen, V3(0.0f, 0.56f + stage * STAGES, 0.0f), VEC3_UP, 0.68f, 0.22f);
}

static void add_transformer(MeshPen *pen) {
    enum { FINS = 13 };
    pen->material = hall_paint;
    mesh_box(pen, V3(0.0f, 1.0f, 0.0f), V3(2.3f, 1.7f, 1.2f));
    mesh_box(pen, V3(0.0f, 1.87f, 0.0f), V3(2.44f, 0.07f, 1.34f));
    for (int i = 0; i < FINS; i++) {
        mesh_box(pen, V3(-0.96f + 0.16f * (float)i, 1.0f, 0.76f), V3(0.04f, 1.25f, 0.34f));
    }
    mesh_cylinder(pen, V3(1.3f, 2.45f, -0.5f), V3(1.3f, 2.45f, 0.5f), 0.3f);
    mesh_bar(pen, V3(1.1f, 1.85f, 0.0f), V3(1.3f, 2.2f, 0.0f), 0.6f, 0.06f);
    pen->material = hall_rubber;
    mesh_box(pen, V3(0.0f, 0.08f, 0.0f), V3(2.0f, 0.16f, 1.4f));
    for (int i = -1; i <= 1; i++) {
        const vec3s top = V3(0.85f * (float)i - 0.2f, 3.15f, 0.15f);
        hall_insulator(pen, V3(0.65f * (float)i - 0.2f, 1.9f, 0.1f), top, 0.17f);
        pen->material = hall_copper;
        mesh_sphere(pen, vec3_along(top, VEC3_UP, 0.07f), 0.1f);
        const vec3s lead[] = {top, glms_vec3_add(top, V3(0.0f, 0.5f, -0.05f)),
                              glms_vec3_add(top, V3(0.0f, 0.9f, -0.4f)),
                              glms_vec3_add(top, V3(0.0f, 1.05f, -1.6f))};
        mesh_tube(pen, lead, COUNT(lead), 0.022f);
    }
}

static void add_coil(MeshPen *pen) {
    pen->material = hall_paint;
    mesh_cylinder(pen, VEC3_ZERO, V3(0.0f, 0.5f, 0.0f), 0.6f);
    pen->material = hall_copper;
    for (int i = 0; i < 3; i++) {
        mesh_torus(pen, V3(0.0f, 0.56f + 0.07f * (float)i, 0.0f), VEC3_UP, 0.4f + 0.09f * (float)i,
                   0.02f);
    }
    mesh_cylinder(pen, V3(0.0f, 0.5f, 0.0f), V3(0.0f, 2.5f, 0.0f), 0.24f);
    pen->material = hall_polished;
    mesh_cylinder(pen, V3(0.0f, 2.5f, 0.0f), V3(0.0f, 2.72f, 0.0f), 0.3f);
    mesh_torus(pen, V3(0.0f, 2.75f, 0.0f), VEC3_UP, 0.46f, 0.2f);
}

/* A row of switch cabinets, with meters and pilot lamps. */
static void add_cabinets(MeshPen *pen) {
    static const vec3s pilots[] = {
        {{0.1f, 1.0f, 0.25f}}, {{1.0f, 0.45f, 0.05f}}, {{1.0f, 0.08f, 0.04f}}};
    for (int i = 0; i < 4; i++) {
        const float x = 0.82f * ((float)i - 1.5f);
        pen->material = cabinet_grey;
        mesh_box(pen, V3(x, 1.05f, 0.0f), V3(0.8f, 2.1f, 0.6f));
        mesh_box(pen, V3(x, 0.62f, 0.3f), V3(0.7f, 0.95f, 0.03f));
        pen->material = hall_rubber;
        mesh_box(pen, V3(x, 1.76f, 0.3f), V3(0.34f, 0.24f, 0.04f));
        mesh_box(pen, V3(x + 0.26f, 0.8f, 0.33f), V3(0.025f, 0.18f, 0.04f));
        mesh_bar(pen, V3(x, 1.68f, 0.327f), V3(x + 0.2f * noise_hash(1, i) - 0.1f, 1.82f, 0.327f),
                 0.006f, 0.006f);
        pen->material = (Material){V3(0.8f, 0.6f, 0.3f), .glow = 0.5f};
        mesh_box(pen, V3(x, 1.76f, 0.3f), V3(0.28f, 0.18f, 0.046f));
        for (int k = 0; k < COUNT(pilots); k++) {
            pen->material =
                (Material){pilots[k], .glow = noise_hash(2, 3 * i + k) < 0.55f ? 5.0f : 0.0f};
            mesh_box(pen, V3(x + 0.14f * (float)(k - 1), 1.42f, 0.3f), V3(0.035f, 0.035f, 0.04f));
        }
    }
}

/* Flanges of bolted planks, and a winding of cable. Chocks keep it from rolling. */
static void add_cable_drum(MeshPen *pen) {
    enum { TURNS = 9, BOLTS = 6, JOINTS = 6 };
    const float radius = 0.65f;
    const vec3s axle = V3(0.0f, radius, 0.0f);
    pen->material = hall_steel;
    mesh_cylinder(pen, V3(0.0f, radius, -0.42f), V3(0.0f, radius, 0.42f), 0.1f);
    pen->material = hall_rubber;
    mesh_cylinder(pen, V3(0.0f, radius, -0.34f), V3(0.0f, radius, 0.34f), 0.48f);
    MeshPen trim = *pen;
    trim.trim = true;
    trim.sides = 24;
    trim.material = capacitor_red;
    vec2s winding[3 * TURNS + 1];
    for (int i = 0; i < COUNT(winding); i++) {
        winding[i] = V2(i % 3 == 0 ? 0.49f : 0.515f, 0.68f * ((float)i / (3 * TURNS) - 0.5f));
    }
    mesh_lathe(&trim, axle, VEC3_AHEAD, winding, COUNT(winding));
    trim.sides = 6;
    for (int side = -1; side <= 1; side += 2) {
        const float z = 0.4f * (float)side;
        pen->material = drum_wood;
        mesh_cylinder(pen, V3(0.0f, radius, 0.85f * z), V3(0.0f, radius, z), radius);
        mesh_bar(pen, V3(z, 0.06f, -0.45f), V3(z, 0.06f, 0.45f), 0.12f, 0.12f);
        trim.material = hall_rubber;
        for (int i = 0; i < JOINTS; i++) {
            const float y = 0.19f * ((float)i - 0.5f * (JOINTS - 1));
            mesh_box(&trim, V3(0.0f, radius + y, z),
                     V3(2.0f * sqrtf(radius * radius - y * y) - 0.02f, 0.01f, 0.003f));
        }
        trim.material = hall_steel;
        for (int i = 0; i < BOLTS; i++) {
            const float angle = TAU * (float)i / BOLTS;
            const vec3s bolt = V3(0.42f * cosf(angle), radius + 0.42f * sinf(angle), z);
            mesh_cylinder(&trim, bolt, V3(bolt.x, bolt.y, 1.05f * z), 0.028f);
        }
    }
}

static void add_railing(MeshPen *pen) {
    pen->material = hall_yellow;
    for (int i = -1; i <= 1; i++) {
        mesh_cylinder(pen, V3(1.6f * (float)i, 0.0f, 0.0f), V3(1.6f * (float)i, 1.03f, 0.0f),
                      0.028f);
    }
    mesh_cylinder(pen, V3(-1.6f, 1.0f, 0.0f), V3(1.6f, 1.0f, 0.0f), 0.022f);
    mesh_cylinder(pen, V3(-1.6f, 0.55f, 0.0f), V3(1.6f, 0.55f, 0.0f), 0.018f);
}

typedef struct Fitting {
    void (*add)(MeshPen *pen);
    float x, z, yaw;
    vec2s footprint; /* half extents in x and z, for its contact shadow */
} Fitting;

static const Fitting fittings[] = {
    {add_impulse_tower, -4.2f, -8.4f, 0.0f, {{0.85f, 0.85f}}},
    {add_transformer, 4.3f, -8.6f, 0.0f, {{1.3f, 0.9f}}},
    {add_coil, 5.6f, -5.4f, 0.0f, {{0.65f, 0.65f}}},
    {add_cabinets, -6.3f, -5.2f, GLM_PI_2f, {{0.42f, 1.75f}}},
    {add_cabinets, 6.3f, -0.6f, -GLM_PI_2f, {{0.42f, 1.75f}}},
    {add_cabinets, -4.4f, 4.3f, GLM_PIf, {{1.75f, 0.42f}}},
    {add_cable_drum, -5.8f, -0.4f, 1.2f, {{0.5f, 0.5f}}},
    {add_cable_drum, 3.6f, 4.0f, 0.3f, {{0.5f, 0.5f}}},
    {add_railing, -4.2f, -7.0f, 0.0f},
    {add_railing, 4.2f, -7.0f, 0.0f},
};

void hall_add_fittings(Prop *prop) {
    for (const Fitting *fitting = fittings; fitting < fittings + COUNT(fittings); fitting++) {
        prop->pen.pose =
            (Pose){V3(fitting->x, 0.0f, fitting->z), quat_yaw_pitch(fitting->yaw, 0.0f)};
        fitting->add(&prop->pen);
        if (fitting->footprint.x > 0.0f) {
            prop_shadow(prop, VEC3_ZERO, fitting->footprint, 0.85f);
        }
    }
}
