#include "scenes/lightning/scenery.h"

#include "math/noise.h"
#include "mesh/shapes.h"
#include "scenes/lightning/hut.h"
#include "scenes/lightning/land.h"
#include "scenes/lightning/plants.h"

enum {
    SEED = 3,
    COUNTRY_COLUMNS = 300,
    COUNTRY_ROWS = 132,
    MAST_BAYS = 12,
    BEACONS = 3,
    STILL_PINES = 42,
    FRAMING_PINES = 6 /* of those that sway; the rest stand behind the player */
};

#define PINE_TOP 3.2f
#define HILLSIDE_RADIUS 70.0f /* where the hilltop's mesh hands over to the country's */

static const Material granite = {{{0.06f, 0.085f, 0.085f}}, 0.85f, .pattern = PATTERN_CONCRETE};
static const Material galvanised = {{{0.55f, 0.57f, 0.6f}}, 0.42f, 1.0f, .pattern = PATTERN_WORN};
static const Material copper = {{{0.93f, 0.55f, 0.36f}}, 0.3f, 1.0f};
static const Material orange_paint = {{{0.85f, 0.2f, 0.03f}}, 0.4f, .glow = 0.12f};
static const Material white_paint = {{{0.75f, 0.75f, 0.72f}}, 0.5f, .glow = 0.12f};

/* `u` goes once round from behind, most slowly in front, where the detail is wanted. */
static vec3s on_ring(float u, float radius) {
    const float turn = 2.0f * u - 1.0f;
    const float angle = turn * (1.5f + (GLM_PIf - 1.5f) * turn * turn);
    const float x = radius * sinf(angle);
    const float z = HILLTOP_Z - radius * cosf(angle);
    return V3(x, land_bed(x, z), z);
}

static vec3s turf_color(vec3s place) {
    const float dryness = 0.5f + 0.6f * noise2_fractal(SEED, place.x / 2.3f, place.z / 2.3f, 2);
    return glms_vec3_lerpc(V3(0.045f, 0.1f, 0.04f), V3(0.14f, 0.16f, 0.075f), dryness);
}

static vec3s hilltop_point(float u, float v, Material *material, const void *user) {
    (void)user;
    const vec3s point = on_ring(u, HILLSIDE_RADIUS * 1.04f * v * (0.3f + 0.7f * v * v));
    *material = (Material){turf_color(point), 0.9f, .pattern = PATTERN_GRASS};
    return point;
}

/* Rings are spaced to be about as far apart as each other, as seen from the hilltop. */
static vec3s country_point(float u, float v, Material *material, const void *user) {
    (void)user;
    const vec3s point =
        on_ring(u, HILLSIDE_RADIUS * powf(LAND_RADIUS / HILLSIDE_RADIUS, powf(v, 0.7f)));
    const vec3s meadow = glms_vec3_lerp(V3(0.065f, 0.1f, 0.045f), V3(0.10f, 0.095f, 0.085f),
                                        glm_smoothstep(20.0f, 260.0f, point.y));
    const vec3s color = glms_vec3_lerp(meadow, V3(0.022f, 0.042f, 0.026f), plants_woodland(point));
    /* Mist lies in the valleys, so each ridge stands dark against the foot of the next. */
    const float distance = hypotf(point.x, point.z);
    const float climb = (point.y - LAKE_LEVEL) / fmaxf(0.088f * distance - 85.0f, 1.0f);
    const float mist =
        glm_smoothstep(1900.0f, 2900.0f, distance) * (1.0f - glm_smoothstep(0.2f, 1.0f, climb));
    *material = (Material){glms_vec3_lerp(color, V3(0.13f, 0.16f, 0.27f), mist), 1.0f,
                           .glow = mist * mist * distance / 4500.0f, .pattern = PATTERN_LAND};
    return point;
}

/* The renderer mirrors only a plain sky in water. So the lake is tinted with what it would mirror
 * from the hilltop: the far shore, or the sunset. */
static vec3s lake_point(float u, float v, Material *material, const void *user) {
    (void)user;
    const float distance = 260.0f * powf(8.5f, v);
    const vec3s out = V3(sinf(2.6f * u - 1.35f), 0.0f, -cosf(2.6f * u - 1.35f));
    const vec3s point = V3(distance * out.x, LAKE_LEVEL, distance * out.z);
    const float rise = -LAKE_LEVEL / distance;
    float clearance = 1.0f;
    for (int i = 1; i <= 12; i++) {
        const float ahead = 22.0f * (float)(i * i);
        const vec3s shore = vec3_along(point, out, ahead);
        const float wooded = land_bed(shore.x, shore.z) - LAKE_LEVEL;
        clearance = fminf(clearance, rise - 1.25f * fmaxf(wooded, 0.0f) / ahead);
    }
    const float open = glm_smoothstep(-0.035f, 0.03f, clearance);
    const float sunset =
        open * powf(fmaxf(glms_vec3_dot(out, SUNSET_DIRECTION), 0.0f), 22.0f) * expf(-6.0f * rise);
    *material = (Material){glms_vec3_lerp(glms_vec3_scale(V3(0.6f, 0.66f, 0.75f), open),
                                          V3(1.0f, 0.48f, 0.2f), fminf(2.0f * sunset, 1.0f)),
                           0.12f, 1.0f, 0.85f * sunset, PATTERN_WATER};
    return point;
}

/* A corner of the lattice, which flares toward the ground. */
static vec3s mast_joint(vec3s foot, int bay, int corner) {
    const float up = (float)bay / MAST_BAYS;
    const float half = 1.3f + 11.0f * powf(1.0f - up, 2.2f);
    const float angle = 0.4f + GLM_PI_2f * (float)corner;
    return glms_vec3_add(
        foot, V3(half * cosf(angle), 0.86f * MAST_HEIGHT * up - 2.0f, half * sinf(angle)));
}

static void add_strut(MeshPen *pen, vec3s from, vec3s to, float radius) {
    mesh_tube(pen, (const vec3s[]){from, to}, 2, radius);
}

static void add_mast(MeshPen *pen, vec3s foot) {
    pen->sides = 3;
    for (int bay = 0; bay < MAST_BAYS; bay++) {
        pen->material =
            (Material){bay / 2 % 2 == 0 ? V3(0.3f, 0.3f, 0.3f) : V3(0.3f, 0.04f, 0.03f)};
        for (int corner = 0; corner < 4; corner++) {
            const vec3s joint = mast_joint(foot, bay, corner);
            add_strut(pen, joint, mast_joint(foot, bay + 1, corner), 0.75f);
            add_strut(pen, joint, mast_joint(foot, bay + 1, corner + 1), 0.4f);
            add_strut(pen, joint, mast_joint(foot, bay, corner + 1), 0.4f);
        }
    }
    pen->sides = 8;
    pen->material = (Material){V3(0.5f, 0.5f, 0.55f), .glow = 0.15f};
    const vec3s deck = vec3_along(foot, VEC3_UP, 0.7f * MAST_HEIGHT);
    mesh_cylinder(pen, deck, vec3_along(deck, VEC3_UP, 3.0f), 4.2f);
    mesh_cone(pen, deck, vec3_along(foot, VEC3_UP, MAST_HEIGHT), 1.7f, 0.8f);
    pen->sides = 0;
}

static void add_building(MeshPen *pen, vec3s foot, float width, float eaves, float top) {
    pen->sides = 4;
    pen->material = (Material){V3(0.45f, 0.42f, 0.37f)};
    mesh_lathe(pen, foot, VEC3_UP, (const vec2s[]){V2(width, -3.0f), V2(width, eaves)}, 2);
    pen->material = (Material){V3(0.07f, 0.04f, 0.035f)};
    mesh_lathe(pen, foot, VEC3_UP, (const vec2s[]){V2(1.15f * width, eaves), V2(0.0f, top)}, 2);
    pen->sides = 0;
}

/* Houses along the far shore, each with a lit window. */
static void add_village(MeshPen *pen, vec3s lamps[VILLAGE_LAMPS], Random *random) {
    const vec3s steeple = land_steeple();
    add_building(pen, steeple, 5.0f, 0.55f * STEEPLE_HEIGHT, STEEPLE_HEIGHT);
    for (int i = 0; i < VILLAGE_LAMPS; i++) {
        const vec3s offset = random_in_box(random, V3(-1.0f, 0.0f, -1.0f), V3(1.0f, 0.0f, 0.3f));
        vec3s foot = glms_vec3_add(
            steeple, V3(330.0f * offset.x * fabsf(offset.x), 0.0f, 210.0f * offset.z));
        while (land_bed(foot.x, foot.z) < LAKE_LEVEL + 0.5f) {
            foot.z -= 25.0f;
        }
        foot = land_under(foot);
        add_building(pen, foot, 7.0f, 5.0f, 10.0f);
        lamps[i] = glms_vec3_add(foot, V3(4.0f, 5.0f, 22.0f));
    }
}

static vec3s boulder_point(float u, float v, Material *material, const void *user) {
    const uint32_t seed = *(const uint32_t *)user;
    const float ring = sinf(GLM_PIf * v);
    const vec3s round = V3(ring * sinf(TAU * u), -cosf(GLM_PIf * v), ring * cosf(TAU * u));
    /* A ball with slices taken off it, as frost splits stone. */
    float radius = 1.25f;
    for (int cut = 0; cut < 15; cut++) {
        const vec3s normal =
            V3(noise_hash(seed, 3 * cut) - 0.5f, noise_hash(seed, 3 * cut + 1) - 0.5f,
               noise_hash(seed, 3 * cut + 2) - 0.5f);
        radius =
            fminf(radius, 0.8f / fmaxf(glms_vec3_dot(glms_vec3_normalize(normal), round), 0.01f));
    }
    const float moss =
        noise2_fractal(seed, 2.0f * round.x + round.y, 2.0f * round.z, 3) + 0.3f * round.y;
    material->color = glms_vec3_lerp(material->color, V3(0.04f, 0.07f, 0.03f),
                                     glm_smoothstep(0.15f, 0.45f, moss));
    const float rough =
        noise2_fractal(seed + 1, 4.0f * (round.x + round.z), 7.0f * round.y + 2.0f * round.z, 3);
    material->color = glms_vec3_scale(material->color, 1.0f + 0.9f * rough);
    return glms_vec3_scale(round, radius + 0.09f * rough);
}

static void add_boulder(MeshPen *pen, vec3s centre, vec3s size, uint32_t seed) {
    MeshPen placed = *pen;
    placed.material = granite;
    placed.pose = (Pose){centre, quat_yaw_pitch((float)seed, 0.0f)};
    placed.scale = size;
    const int columns = size.x > 0.4f ? 45 : 15;
    mesh_surface(&placed, columns, 3 * columns / 5, boulder_point, &seed);
}

/* They lie on the brow, beyond where one can walk. */
static void add_boulders(MeshPen *pen, Random *random) {
    static const float turns[] = {-0.62f, -0.5f, -0.17f, 0.36f, 0.5f,
                                  0.95f,  1.7f,  2.9f,   -2.2f, -1.3f};
    static const float sizes[] = {1.0f, 0.6f, 0.33f, 0.5f, 0.9f, 1.2f, 0.8f, 1.3f, 0.9f, 1.1f};
    for (int i = 0; i < 3 * COUNT(turns); i++) {
        const bool small = i % 3 > 0;
        const float angle = turns[i / 3] + (small ? random_range(random, -0.12f, 0.12f) : 0.0f);
        const float size = sizes[i / 3] * (small ? random_range(random, 0.15f, 0.38f) : 1.0f);
        const float distance = HILLTOP_RADIUS + 1.2f * size + 0.2f;
        const vec3s foot = land_around(angle, distance);
        add_boulder(pen, vec3_along(foot, VEC3_UP, 0.2f * size),
                    V3(size, 0.65f * size, 0.85f * size), random_bits(random) % 1000U);
    }
}

static MeshId build_rod(MeshSet *meshes) {
    MeshPen pen = mesh_begin(meshes);
    for (int corner = 0; corner < 4; corner++) {
        const float x = corner % 2 == 0 ? -0.9f * ROD_BASE : 0.9f * ROD_BASE;
        const float z = corner / 2 == 0 ? -0.9f * ROD_BASE : 0.9f * ROD_BASE;
        pen.material = galvanised;
        mesh_cylinder(&pen, V3(x, ROD_FOOT + 0.06f, z), V3(0.0f, -0.05f, 0.0f), 0.013f);
        mesh_cylinder(&pen, V3(x, ROD_FOOT + 0.06f, z), V3(0.0f, ROD_FOOT + 0.16f, 0.0f), 0.01f);
        pen.material = granite;
        mesh_cone(&pen, V3(x, ROD_FOOT, z), V3(x, ROD_FOOT + 0.07f, z), 0.1f, 0.085f);
    }
    for (int band = 0; band < 5; band++) {
        const float low = -0.1f + 0.17f * (float)band;
        pen.material = band % 2 == 0 ? orange_paint : white_paint;
        mesh_cylinder(&pen, V3(0.0f, low, 0.0f), V3(0.0f, low + 0.17f, 0.0f), 0.03f);
    }
    pen.material = galvanised;
    mesh_cylinder(&pen, V3(0.0f, ROD_FOOT + 0.12f, 0.0f), V3(0.0f, 1.7f, 0.0f), 0.02f);
    mesh_cylinder(&pen, V3(0.0f, 1.66f, 0.0f), V3(0.0f, 1.74f, 0.0f), 0.028f);
    pen.material = copper;
    const vec3s ball = V3(0.0f, ROD_TIP - 0.38f, 0.0f);
    mesh_cylinder(&pen, V3(0.0f, 1.7f, 0.0f), ball, 0.013f);
    mesh_sphere(&pen, ball, 0.05f);
    mesh_cone(&pen, ball, V3(0.0f, ROD_TIP, 0.0f), 0.013f, 0.003f);
    for (int prong = 0; prong < 3; prong++) {
        const float angle = TAU * (float)prong / 3.0f;
        mesh_cone(&pen, ball,
                  glms_vec3_add(ball, V3(0.13f * cosf(angle), 0.2f, 0.13f * sinf(angle))), 0.008f,
                  0.002f);
    }
    return mesh_end(&pen);
}

/* They stand down the slope, below the rod's tip, and leave the view of the lake open. */
static Instance place_pine(int index, float distance, float turn, Random *random) {
    const float angle = (index % 2 == 0 ? -1.0f : 1.0f) * (0.25f + 11.0f / distance + turn);
    const vec3s foot = land_around(angle, distance);
    const float height = fminf(random_range(random, 15.0f, 24.0f), PINE_TOP - foot.y);
    return (Instance){.pose = {foot, quat_yaw_pitch((float)index, 0.0f)},
                      .scale = glms_vec3_broadcast(height),
                      .no_shadow = true};
}

/* The nearest sway; the rest are one mesh. */
static void plant_pines(StormScenery *scenery, MeshSet *meshes, Random *random) {
    MeshPen pen = mesh_begin(meshes);
    for (int i = 0; i < STILL_PINES; i++) {
        const float turn = random_unit(random);
        const float distance = random_range(random, 42.0f, 130.0f);
        const Instance pine = place_pine(i, distance, turn * (0.5f + 2.2f * turn * turn), random);
        pen.pose = pine.pose;
        pen.scale = pine.scale;
        plants_spruce(&pen, random);
    }
    scenery->wood = mesh_end(&pen);

    pen = mesh_begin(meshes);
    plants_spruce(&pen, random);
    const MeshId spruce = mesh_end(&pen);
    for (int i = 0; i < SWAYING_PINES; i++) {
        const float turn = i < FRAMING_PINES ? 0.07f * (float)i : random_range(random, 1.0f, 2.5f);
        scenery->pines[i] = place_pine(i, random_range(random, 33.0f, 42.0f), turn, random);
        scenery->pines[i].mesh = spruce;
    }
}

void storm_scenery_build(StormScenery *scenery, MeshSet *meshes) {
    Random random = random_seeded(SEED);
    scenery->mast = land_mast();

    MeshPen pen = mesh_begin(meshes);
    mesh_surface(&pen, COUNTRY_COLUMNS, COUNTRY_ROWS, country_point, NULL);
    mesh_surface(&pen, 84, 48, lake_point, NULL);
    add_mast(&pen, scenery->mast);
    add_village(&pen, scenery->lamps, &random);
    plants_forest(&pen, &random);
    scenery->country = mesh_end(&pen);

    pen = mesh_begin(meshes);
    mesh_surface(&pen, 96, 42, hilltop_point, NULL);
    add_boulders(&pen, &random);
    plants_grass(&pen, &random);
    scenery->hilltop = mesh_end(&pen);

    pen = mesh_begin(meshes);
    add_boulder(&pen, VEC3_ZERO, V3(1.0f, 0.8f, 0.9f), SEED);
    scenery->stone = mesh_end(&pen);
    scenery->rod = build_rod(meshes);
    scenery->hut = hut_build(meshes);
    plant_pines(scenery, meshes, &random);
}

static void draw_lamp(DrawList *list, vec3s position, vec3s color, float radius) {
    draw_line(list, &(Ribbon){.color = color, .radius = radius}, position, position);
}

void storm_scenery_draw(const StormScenery *scenery, double seconds, DrawList *list) {
    draw_mesh(list, &(Instance){.mesh = scenery->hilltop});
    hut_draw(scenery->hut, seconds, list);
    for (int i = 0; i < SWAYING_PINES; i++) {
        Instance pine = scenery->pines[i];
        const float sway = -0.02f + 0.012f * (float)sin(seconds * (1.1 + 0.01 * i) + i);
        pine.pose.orientation =
            glms_quat_mul(quat_from_rotation(V3(0.0f, 0.0f, sway)), pine.pose.orientation);
        draw_mesh(list, &pine);
    }
    draw_mesh(list, &(Instance){.mesh = scenery->wood, .no_shadow = true});
    draw_mesh(list, &(Instance){.mesh = scenery->country, .no_shadow = true});

    for (int i = 0; i < VILLAGE_LAMPS; i++) {
        const float strength = 0.5f + 1.5f * noise_hash(SEED, i);
        draw_lamp(list, scenery->lamps[i], glms_vec3_scale(V3(2.2f, 1.1f, 0.35f), strength), 1.3f);
    }
    const float pulse = 0.65f + 0.35f * (float)cos(2.2 * seconds);
    for (int i = 1; i <= BEACONS; i++) {
        const vec3s offset = V3(0.0f, MAST_HEIGHT * (float)i / BEACONS, 9.0f);
        draw_lamp(list, glms_vec3_add(scenery->mast, offset),
                  glms_vec3_scale(V3(7.0f, 0.3f, 0.12f), pulse), 1.3f);
    }
}
