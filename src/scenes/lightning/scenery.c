/* The hilltop with its boulders, and the country that is seen from it. */
#include "scenes/lightning/lightning.h"

enum { SEED = 3, COUNTRY_COLUMNS = 300, COUNTRY_ROWS = 132, MAST_BAYS = 12, BEACONS = 3 };
enum { FIELD_SAMPLES = 147, LOBES_PER_METRE = 30 };

#define HILLSIDE_RADIUS 70.0f /* where the hilltop, which is solid, hands over to the country */
#define HILLSIDE_EDGE (1.04f * HILLSIDE_RADIUS) /* they overlap */

static const Material granite = {{{0.06f, 0.085f, 0.085f}}, 0.85f, .pattern = PATTERN_CONCRETE};

Material scenery_shade(Material material, Random *random) {
    const float shade = random_range(random, 0.6f, 1.3f);
    const float warmth = random_range(random, -0.08f, 0.12f);
    material.color = glms_vec3_mul(material.color, V3(shade + warmth, shade, shade - warmth));
    return material;
}

/* `u` goes once round from behind, most slowly in front, where the detail is wanted. */
static vec3s on_ring(float u, float radius) {
    const float turn = 2.0f * u - 1.0f;
    const float angle = turn * (1.5f + (GLM_PIf - 1.5f) * turn * turn);
    const float x = radius * sinf(angle);
    const float z = HILLTOP_Z - radius * cosf(angle);
    return V3(x, land_bed(x, z), z);
}

static vec3s hilltop_point(float u, float v, Material *material, const void *user) {
    (void)user;
    const vec3s point = on_ring(u, HILLSIDE_EDGE * v * (0.3f + 0.7f * v * v));
    const float dryness = 0.5f + 0.6f * noise2_fractal(SEED, point.x / 2.3f, point.z / 2.3f, 2);
    material->color = glms_vec3_lerpc(V3(0.03f, 0.07f, 0.026f), V3(0.11f, 0.135f, 0.055f), dryness);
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

static void add_mast(MeshPen pen, vec3s foot) {
    pen.sides = 3;
    for (int bay = 0; bay < MAST_BAYS; bay++) {
        pen.material = (Material){bay / 2 % 2 == 0 ? V3(0.3f, 0.3f, 0.3f) : V3(0.3f, 0.04f, 0.03f)};
        for (int corner = 0; corner < 4; corner++) {
            const vec3s joint = mast_joint(foot, bay, corner);
            mesh_strut(&pen, joint, mast_joint(foot, bay + 1, corner), 0.75f);
            mesh_strut(&pen, joint, mast_joint(foot, bay + 1, corner + 1), 0.4f);
            mesh_strut(&pen, joint, mast_joint(foot, bay, corner + 1), 0.4f);
        }
    }
    pen.sides = 8;
    pen.material = (Material){V3(0.5f, 0.5f, 0.55f), .glow = 0.15f};
    const vec3s deck = vec3_along(foot, VEC3_UP, 0.7f * MAST_HEIGHT);
    mesh_cylinder(&pen, deck, vec3_along(deck, VEC3_UP, 3.0f), 4.2f);
    mesh_cone(&pen, deck, vec3_along(foot, VEC3_UP, MAST_HEIGHT), 1.7f, 0.8f);
}

static void add_building(MeshPen pen, vec3s foot, float width, float eaves, float top) {
    pen.sides = 4;
    pen.material = (Material){V3(0.45f, 0.42f, 0.37f)};
    mesh_lathe(&pen, foot, VEC3_UP, (const vec2s[]){V2(width, -3.0f), V2(width, eaves)}, 2);
    pen.material = (Material){V3(0.07f, 0.04f, 0.035f)};
    mesh_lathe(&pen, foot, VEC3_UP, (const vec2s[]){V2(1.15f * width, eaves), V2(0.0f, top)}, 2);
}

/* Houses along the far shore, each with a lit window. */
static void add_village(MeshPen pen, vec3s windows[HOUSES], Random *random) {
    const vec3s steeple = land_steeple();
    add_building(pen, steeple, 5.0f, 0.55f * STEEPLE_HEIGHT, STEEPLE_HEIGHT);
    for (int i = 0; i < HOUSES; i++) {
        const vec3s offset = random_in_box(random, V3(-1.0f, 0.0f, -1.0f), V3(1.0f, 0.0f, 0.3f));
        vec3s foot = glms_vec3_add(
            steeple, V3(330.0f * offset.x * fabsf(offset.x), 0.0f, 210.0f * offset.z));
        while (land_bed(foot.x, foot.z) < LAKE_LEVEL + 0.5f) {
            foot.z -= 25.0f;
        }
        foot = land_under(foot);
        add_building(pen, foot, 7.0f, 5.0f, 10.0f);
        windows[i] = glms_vec3_add(foot, V3(4.0f, 5.0f, 22.0f));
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

void scenery_boulder(MeshPen pen, Pose pose, vec3s size, uint32_t seed) {
    pen.material = granite;
    pen.pose = pose;
    pen.scale = size;
    const int columns = size.x > 0.4f ? 45 : 25;
    mesh_surface(&pen, columns, 3 * columns / 5, boulder_point, &seed);
}

/* Its solid is thick capsules, from the centre to points that spiral up its surface. */
static void add_boulder(MeshPen pen, vec3s centre, vec3s size, uint32_t seed) {
    pen.pose = (Pose){centre, quat_yaw_pitch((float)seed, 0.0f)};
    scenery_boulder(pen, pen.pose, size, seed);
    pen.material = granite;
    const int lobes = 2 + (int)(LOBES_PER_METRE * size.x);
    for (int i = 0; i < lobes; i++) {
        const float v = acosf(0.25f - 1.25f * ((float)i + 0.5f) / (float)lobes) / GLM_PIf;
        const vec3s skin =
            glms_vec3_mul(boulder_point(0.618f * (float)i, v, &(Material){0}, &seed), size);
        const vec3s end = vec3_along(skin, glms_vec3_normalize(skin), -0.7f * size.y);
        mesh_collider(&pen, shape_capsule(VEC3_ZERO, end, 0.8f * size.y));
    }
}

/* They lie on the brow, beyond where one can walk. */
static void add_boulders(MeshPen pen, Random *random) {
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

static void add_ground(Prop *hilltop) {
    float *heights = ARENA_ARRAY(hilltop->stage->arena, float, FIELD_SAMPLES *FIELD_SAMPLES);
    const float cell = 2.0f * HILLSIDE_EDGE / (FIELD_SAMPLES - 1);
    for (int row = 0; row < FIELD_SAMPLES; row++) {
        for (int column = 0; column < FIELD_SAMPLES; column++) {
            heights[row * FIELD_SAMPLES + column] =
                land_bed(cell * (float)column - HILLSIDE_EDGE,
                         cell * (float)row - HILLSIDE_EDGE + HILLTOP_Z);
        }
    }
    HeightField *field = ARENA_NEW(hilltop->stage->arena, HeightField);
    *field = (HeightField){.heights = heights,
                           .columns = FIELD_SAMPLES,
                           .rows = FIELD_SAMPLES,
                           .size = glms_vec2_fill(2.0f * HILLSIDE_EDGE)};
    hilltop->body.surface = (Surface){.friction = 0.9f, .rolling = 0.3f};
    hilltop->pen.material = (Material){.roughness = WET_ROUGHNESS, .pattern = PATTERN_GRASS};
    mesh_surface(&hilltop->pen, 96, 42, hilltop_point, NULL);
    mesh_collider(&hilltop->pen, shape_at(shape_height_field(field), V3(0.0f, 0.0f, HILLTOP_Z)));
}

void scenery_build(Lightning *lightning) {
    Random random = random_seeded(SEED);
    Prop *country = prop_begin_backdrop(lightning->stage, "country");
    country->pen.trim = true;
    mesh_surface(&country->pen, COUNTRY_COLUMNS, COUNTRY_ROWS, country_point, NULL);
    mesh_surface(&country->pen, 84, 48, lake_point, NULL);
    add_mast(country->pen, land_mast());
    add_village(country->pen, lightning->windows, &random);
    plants_forest(country->pen, &random);
    prop_end(country);
    lightning->spires[SPIRE_MAST] =
        (Spire){vec3_along(land_mast(), VEC3_UP, MAST_HEIGHT), MAST_HEIGHT};
    lightning->spires[SPIRE_STEEPLE] =
        (Spire){vec3_along(land_steeple(), VEC3_UP, STEEPLE_HEIGHT), STEEPLE_HEIGHT};
    lightning->outlines[SPIRE_MAST].foot = land_mast();
    lightning->outlines[SPIRE_STEEPLE].foot = land_steeple();

    Prop *hilltop = prop_begin_fixed(lightning->stage, "hilltop");
    add_ground(hilltop);
    add_boulders(hilltop->pen, &random);
    plants_grass(hilltop->pen, &random);
    puddles_build(hilltop->pen);
    prop_fix(hilltop);
    hut_build(lightning);
    plants_pines(lightning, &random);
    prop_fix(country); /* last, as all else hides some of it */
}

void scenery_draw(const Lightning *lightning, double seconds, DrawList *list) {
    for (int i = 0; i < HOUSES; i++) {
        if (!damage_house_is_lit(&lightning->damage, i)) {
            continue;
        }
        const float strength = 0.5f + 1.5f * noise_hash(SEED, i);
        draw_speck(list, lightning->windows[i], 1.3f,
                   glms_vec3_scale(V3(2.2f, 1.1f, 0.35f), strength));
    }
    const float pulse = 0.65f + 0.35f * (float)cos(2.2 * seconds);
    for (int i = 0; i < BEACONS; i++) {
        const vec3s offset = V3(0.0f, -MAST_HEIGHT * (float)i / BEACONS, 9.0f);
        draw_speck(list, glms_vec3_add(lightning->spires[SPIRE_MAST].tip, offset), 1.3f,
                   glms_vec3_scale(V3(7.0f, 0.3f, 0.12f), pulse));
    }
}
