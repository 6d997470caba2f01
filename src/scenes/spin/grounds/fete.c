/* A summer fête behind the start: a marquee, tables under parasols, and a bandstand. */
#include "scenes/spin/grounds/grounds.h"

/* The marquee. */
#define HALF_WIDTH 5.0f
#define HALF_DEPTH 2.5f
#define EAVES 2.3f
#define RIDGE 4.0f

enum { STRIPES = 16, PARASOL_RIBS = 8, BANDSTAND_SIDES = 8 };

/* The sun shines through it. */
static Material canvas(vec3s dye, int stripe) {
    return (Material){stripe % 2 ? V3(0.7f, 0.66f, 0.56f) : dye, 0.9f, .glow = 0.24f,
                      .substance = SUBSTANCE_SOFT};
}

/* A panel of cloth, which is seen from both sides. */
static void add_cloth(const MeshPen *pen, vec3s a, vec3s b, vec3s c, vec3s d) {
    mesh_polygon(GARDEN_TRIM(pen), (const vec3s[]){a, b, c, d}, 4);
    mesh_polygon(GARDEN_TRIM(pen), (const vec3s[]){d, c, b, a}, 4);
}

/* The scallop that hangs from an edge. */
static void add_valance(const MeshPen *pen, vec3s from, vec3s to, float drop) {
    add_cloth(pen, from, vec3_along(glms_vec3_lerp(from, to, 0.15f), VEC3_UP, -drop),
              vec3_along(glms_vec3_lerp(from, to, 0.85f), VEC3_UP, -drop), to);
}

static void add_picnic_table(MeshPen *pen) {
    pen->material = garden_timber;
    mesh_box(pen, V3(0, 0.74f, 0), V3(1.8f, 0.05f, 0.75f));
    for (int side = -1; side <= 1; side += 2) {
        const float s = (float)side;
        mesh_box(pen, V3(0, 0.44f, 0.66f * s), V3(1.8f, 0.05f, 0.26f));
        mesh_box(pen, V3(0.65f * s, 0.37f, 0), V3(0.05f, 0.09f, 1.55f));
        mesh_bar(pen, V3(0.7f * s, 0, 0.6f), V3(0.7f * s, 0.72f, 0.2f), 0.05f, 0.09f);
        mesh_bar(pen, V3(0.7f * s, 0, -0.6f), V3(0.7f * s, 0.72f, -0.2f), 0.05f, 0.09f);
    }
}

static void add_parasol(MeshPen *pen, vec3s dye) {
    const float radius = 1.4f, rim = 2.1f;
    const vec3s top = V3(0, 2.65f, 0);
    pen->material = garden_white;
    mesh_cylinder(pen, VEC3_ZERO, vec3_along(top, VEC3_UP, 0.1f), 0.025f);
    for (int rib = 0; rib < PARASOL_RIBS; rib++) {
        const vec3s from =
            glms_vec3_rotate(V3(radius, rim, 0), TAU * (float)rib / PARASOL_RIBS, VEC3_UP);
        const vec3s to = glms_vec3_rotate(from, TAU / PARASOL_RIBS, VEC3_UP);
        pen->material = canvas(dye, rib);
        add_cloth(pen, top, from, glms_vec3_center(from, to), to);
        add_valance(pen, from, to, 0.14f);
    }
    mesh_collider(pen, shape_cylinder(V3(0, rim, 0), V3(0, rim + 0.2f, 0), 0.85f * radius));
}

static void add_counter(MeshPen *pen) {
    enum { PLANKS = 20 };
    pen->material = garden_timber;
    pen->material.roughness = 1.0f;
    mesh_box(pen, V3(0, 0.82f, -1.4f), V3(6.2f, 0.04f, 0.9f));
    garden_solid(pen, V3(-3.0f, 0, -1.8f), V3(3.0f, 0.8f, -1.0f));
    for (int plank = 0; plank < PLANKS; plank++) {
        pen->material.color =
            glms_vec3_scale(garden_timber.color, 0.4f + 0.3f * noise_hash(7, plank));
        mesh_box(GARDEN_TRIM(pen), V3(0.3f * (float)plank - 2.85f, 0.4f, -1.4f),
                 V3(0.29f, 0.8f, 0.8f));
    }
    pen->material = garden_brass;
    const vec2s urn[] = {{{0.12f, 0.0f}}, {{0.2f, 0.1f}}, {{0.2f, 0.5f}}, {{0.0f, 0.65f}}};
    mesh_lathe(pen, V3(-2.2f, 0.84f, -1.4f), VEC3_UP, urn, COUNT(urn));
}

/* Its front is open. */
static void add_marquee(MeshPen *pen) {
    const vec3s dye = V3(0.2f, 0.42f, 0.62f); /* pale, as bold stripes would flicker in a turn */
    const float x = HALF_WIDTH, z = HALF_DEPTH;
    for (int stripe = 0; stripe < STRIPES; stripe++) {
        const float left = x * (2.0f * (float)stripe / STRIPES - 1.0f),
                    right = left + 2 * x / STRIPES;
        pen->material = canvas(dye, stripe);
        add_cloth(pen, V3(left, 0, -z), V3(right, 0, -z), V3(right, EAVES, -z),
                  V3(left, EAVES, -z));
        add_valance(pen, V3(left, EAVES, z), V3(right, EAVES, z), 0.28f);
        for (int side = -1; side <= 1; side += 2) {
            const float s = (float)side;
            add_cloth(pen, V3(left, EAVES, s * z), V3(right, EAVES, s * z), V3(right, RIDGE, 0),
                      V3(left, RIDGE, 0));
            const float from = left * z / x, to = right * z / x; /* along an end wall */
            pen->material = canvas(dye, stripe / 2);
            add_cloth(pen, V3(s * x, 0, from), V3(s * x, 0, to),
                      V3(s * x, glm_lerp(RIDGE, EAVES, fabsf(to) / z), to),
                      V3(s * x, glm_lerp(RIDGE, EAVES, fabsf(from) / z), from));
            pen->material = canvas(dye, stripe);
        }
    }
    garden_solid(pen, V3(-x, 0, -z - 0.05f), V3(x, EAVES, -z));
    for (int side = -1; side <= 1; side += 2) {
        const float s = (float)side;
        const Pose slope = {V3(0, (EAVES + RIDGE) / 2, s * z / 2),
                            quat_yaw_pitch(0.0f, s * atan2f(RIDGE - EAVES, z))};
        mesh_collider(pen,
                      shape_placed(shape_box(V3(x, 0.03f, hypotf(RIDGE - EAVES, z) / 2)), slope));
        garden_solid(pen, V3(s * x, 0, -z), V3(s * (x + 0.05f), EAVES + 0.5f, z));
    }
    pen->material = garden_white;
    for (int post = 0; post <= 4; post++) {
        const float at = x * (0.5f * (float)post - 1.0f);
        mesh_cylinder(pen, V3(at, 0, z), V3(at, EAVES, z), 0.045f);
    }
    add_counter(pen);
    garden_festoon(pen, V3(-x, 2.6f, -1.0f), V3(0, 2.6f, -1.0f), 7);
    garden_festoon(pen, V3(0, 2.6f, -1.0f), V3(x, 2.6f, -1.0f), 7);
    for (int side = -1; side <= 1; side += 2) {
        const vec3s peak = V3((float)side * x, RIDGE + 0.7f, 0);
        const vec3s stake = V3((float)side * (x + 6.0f), 2.8f, z + 1.5f);
        pen->material = garden_white;
        mesh_cylinder(pen, vec3_level(peak), peak, 0.05f);
        mesh_cylinder(pen, vec3_level(stake), stake, 0.04f);
        garden_bunting(pen, peak, stake, 16);
    }
}

/* Boards between ribs that meet over a lamp. The boards glow with its light, and the lawn's. */
static void add_ceiling(MeshPen *pen, float radius, float height) {
    enum { BOARDS = 9 };
    const vec3s hub = V3(0, height - 0.01f, 0), bulb = V3(0, height - 0.45f, 0);
    MeshPen *trim = GARDEN_TRIM(pen);
    for (int side = 0; side < BANDSTAND_SIDES; side++) {
        const vec3s from = glms_vec3_rotate(V3(0, hub.y, radius),
                                            TAU * ((float)side - 0.5f) / BANDSTAND_SIDES, VEC3_UP);
        const vec3s to = glms_vec3_rotate(from, TAU / BANDSTAND_SIDES, VEC3_UP);
        for (int board = 1; board < BOARDS; board++) {
            const float inner = (float)board / BOARDS, outer = (float)(board + 1) / BOARDS;
            const float shade =
                (0.75f + 0.3f * noise_hash((uint32_t)side, board)) * (1.3f - 0.7f * inner);
            trim->material =
                (Material){glms_vec3_scale(V3(0.5f, 0.28f, 0.12f), shade), 0.8f, .glow = 0.3f};
            mesh_polygon(
                trim,
                (const vec3s[]){glms_vec3_lerp(hub, from, inner), glms_vec3_lerp(hub, to, inner),
                                glms_vec3_lerp(hub, to, outer), glms_vec3_lerp(hub, from, outer)},
                4);
        }
        trim->material = garden_white;
        mesh_bar(trim, hub, from, 0.09f, 0.16f);
        mesh_bar(trim, from, to, 0.12f, 0.2f);
    }
    trim->sides = 16;
    trim->fewest_sides = 8;
    mesh_cone(trim, vec3_along(hub, VEC3_UP, -0.14f), hub, 0.3f, 0.45f);
    trim->material = garden_brass;
    mesh_cone(trim, bulb, hub, 0.04f, 0.015f);
    trim->material = (Material){{{1.0f, 0.75f, 0.42f}}, .glow = 1.6f};
    mesh_sphere(trim, bulb, 0.13f);
}

static void add_bandstand(MeshPen *pen, Random *random) {
    const float radius = 3.0f, floor = 0.6f, eaves = 3.3f;
    const vec2s roof[] = {
        {{0.0f, eaves}},        {{radius + 0.6f, eaves}}, {{radius + 0.6f, eaves + 0.12f}},
        {{1.3f, eaves + 0.9f}}, {{0.12f, eaves + 2.0f}},  {{0.0f, eaves + 2.8f}}};
    pen->sides = 2 * BANDSTAND_SIDES;
    pen->material = garden_brick;
    mesh_cylinder(pen, VEC3_ZERO, V3(0, floor, 0), radius + 0.2f);
    mesh_box(pen, V3(0, floor / 4, radius + 0.3f), V3(1.8f, floor / 2, 0.7f));
    pen->material = (Material){{{0.07f, 0.22f, 0.17f}}, 0.6f, .pattern = PATTERN_WORN};
    mesh_lathe(GARDEN_TRIM(pen), VEC3_ZERO, VEC3_UP, roof, COUNT(roof));
    mesh_collider(pen, shape_cylinder(V3(0, eaves, 0), V3(0, eaves + 0.5f, 0), radius + 0.3f));
    add_ceiling(pen, radius, eaves);
    pen->sides = 8;
    for (int side = 0; side < BANDSTAND_SIDES; side++) {
        const vec3s from = glms_vec3_rotate(V3(0, floor, radius),
                                            TAU * ((float)side - 0.5f) / BANDSTAND_SIDES, VEC3_UP);
        const vec3s to = glms_vec3_rotate(from, TAU / BANDSTAND_SIDES, VEC3_UP);
        const vec3s head = V3(0, eaves - floor - 0.1f, 0), rail = V3(0, 0.85f, 0);
        garden_bunting(pen, glms_vec3_add(from, head), glms_vec3_add(to, head), 7);
        pen->material = garden_white;
        mesh_cylinder(pen, from, V3(from.x, eaves, from.z), 0.08f);
        if (side > 0) { /* the first is the way in */
            mesh_bar(pen, glms_vec3_add(from, rail), glms_vec3_add(to, rail), 0.07f, 0.07f);
            mesh_bar(pen, from, glms_vec3_add(to, rail), 0.05f, 0.05f);
            mesh_bar(pen, glms_vec3_add(from, rail), to, 0.05f, 0.05f);
        }
        if (side % 2 == 1) {
            const vec3s bed = glms_vec3_scale(vec3_level(glms_vec3_center(from, to)), 1.35f);
            garden_foliage(pen, vec3_along(bed, VEC3_UP, 0.35f), V3(0.7f, 0.6f, 0.7f),
                           V3(0.05f, 0.13f, 0.025f), random);
            mesh_collider(pen, shape_at(shape_sphere(0.55f), vec3_along(bed, VEC3_UP, 0.35f)));
        }
    }
}

void fete_build(Grounds *grounds, Stage *stage) {
    static const vec2s tables[] = {
        {{-7.0f, -4.0f}}, {{-12.5f, -8.0f}}, {{6.0f, -5.5f}}, {{10.5f, -9.5f}}};
    const vec2s at = grounds->plan.marquee, bandstand = grounds->plan.bandstand;
    Random random = random_seeded(5);
    Prop *prop = prop_begin_backdrop(stage, "marquee");
    add_marquee(&prop->pen);
    prop_shadow(prop, VEC3_ZERO, V2(HALF_WIDTH + 0.5f, HALF_DEPTH + 0.5f), 0.5f);
    prop_place(prop, garden_pose(at.x, at.y, GLM_PIf));
    grounds_add_shadow(grounds, at, RIDGE, HALF_WIDTH - 1.0f);

    prop = prop_begin_backdrop(stage, "bandstand");
    add_bandstand(&prop->pen, &random);
    prop_shadow(prop, VEC3_ZERO, V2(4.0f, 4.0f), 0.5f);
    prop_place(prop, garden_pose_facing_start(bandstand.x, bandstand.y));
    grounds_add_shadow(grounds, bandstand, 4.5f, 3.0f);

    for (int i = 0; i < COUNT(tables); i++) {
        const vec2s foot = glms_vec2_add(at, tables[i]);
        prop = prop_begin_backdrop(stage, "picnic-table");
        add_picnic_table(&prop->pen);
        add_parasol(&prop->pen, glms_vec3_scale(garden_color(i + 1), 0.8f));
        prop_shadow(prop, VEC3_ZERO, V2(1.1f, 1.1f), 0.45f);
        prop_place(prop, garden_pose(foot.x, foot.y, 0.9f * (float)i + 0.3f));
        grounds_add_shadow(grounds, foot, 1.6f, 0.9f);
    }
}
