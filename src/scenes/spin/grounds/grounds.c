#include "scenes/spin/grounds/grounds.h"

#include <assert.h>

#include "scenes/spin/spin.h"

#define HILLS_NEAR 560.0f /* beyond the longest drive */
#define HILLS_FAR 2200.0f
#define FLAG_POLE_HEIGHT 6.5f
#define LOUDEST_WIND 20.0f /* m/s */
#define TREE_HEIGHT 12.0f

enum { SCENERY_SEED = 11, FENCE_POSTS = 120, TREE_KINDS = 3, POPLAR = 2 };
enum { BIRD_STEPS = 2 * STEPS_PER_SECOND };

/* One poplar stands on the lawn, to lay its shadow across the middle distance. */
static const vec3s poplar_foot = {{-29.0f, 0.0f, 8.0f}};
static const vec3s to_sun = {{-0.84f, 0.26f, 0.476f}};
static const Material lawn = {{{0.1f, 0.21f, 0.026f}}, 0.95f, .pattern = PATTERN_GRASS};

/* Grass that the mower laid away from the eye looks paler than grass laid toward it. */
static void add_lawn(MeshPen *pen, const GroundsPlan *plan) {
    const int columns = (int)ceilf((plan->high.x - plan->low.x) / plan->stripe.x);
    const int rows = (int)ceilf((plan->high.y - plan->low.y) / plan->stripe.y);
    pen->material = lawn;
    for (int cell = 0; cell < columns * rows; cell++) {
        const int column = cell % columns;
        const int row = cell / columns;
        const vec2s low = glms_vec2_muladd(plan->stripe, V2((float)column, (float)row), plan->low);
        const float shade = (column % 2 ? 1.2f : 0.84f) * (row % 2 ? 1.08f : 0.93f);
        pen->material.color = glms_vec3_scale(lawn.color, shade);
        garden_patch(pen, low, glms_vec2_minv(glms_vec2_add(low, plan->stripe), plan->high), 0.0f);
    }
}

static vec3s hill_point(float u, float v, Material *material, const void *user) {
    (void)user;
    const float distance = glm_lerp(HILLS_NEAR, HILLS_FAR, v * v);
    const float x = distance * sinf(u * TAU);
    const float z = -distance * cosf(u * TAU);
    const float relief = 0.55f + 0.75f * noise2_fractal(SCENERY_SEED, x / 620.0f, z / 620.0f, 3);
    const float woods = glm_smoothstep(-0.1f, 0.15f, noise2(3, x / 170.0f, z / 170.0f));
    material->color = glms_vec3_lerp(V3(0.17f, 0.2f, 0.045f), V3(0.025f, 0.06f, 0.02f), woods);
    return V3(x, 250.0f * v * sqrtf(v) * relief - 0.1f, z);
}

/* A point `margin` outside the lawn, `t` of the way round it, clockwise from the far left. */
static vec3s round_the_lawn(const GroundsPlan *plan, float t, float margin) {
    const vec2s low = glms_vec2_subs(plan->low, margin);
    const vec2s high = glms_vec2_adds(plan->high, margin);
    const vec2s size = glms_vec2_sub(high, low);
    const float along = t * 2.0f * (size.x + size.y);
    const float x = glm_clamp(along, 0, size.x) - glm_clamp(along - size.x - size.y, 0, size.x);
    const float z =
        glm_clamp(along - size.x, 0, size.y) - glm_clamp(along - 2.0f * size.x - size.y, 0, size.y);
    return V3(low.x + x, 0.0f, low.y + z);
}

/* The wood behind the nearest trees, as one lumpy bank. */
static vec3s wood_point(float u, float v, Material *material, const void *user) {
    const float lump = noise2_tiled(4, 90.0f * u, 2.0f * v, 90, 8);
    const float swell = noise2_tiled(5, 14.0f * u, 0.5f, 14, 8);
    material->color = glms_vec3_scale(V3(0.035f, 0.08f, 0.015f), 0.55f + 0.6f * v + 0.7f * lump);
    const vec3s foot = round_the_lawn(user, u, 30.0f + 9.0f * v * v + 2.5f * lump);
    return vec3_along(foot, VEC3_UP, sinf(v * GLM_PI_2f) * (6.5f + 2.2f * lump + 3.0f * swell));
}

static void add_fence(MeshPen *pen, const GroundsPlan *plan) {
    const vec3s corners[] = {V3(plan->low.x, 0, plan->low.y), V3(plan->high.x, 0, plan->low.y),
                             V3(plan->high.x, 0, plan->high.y), V3(plan->low.x, 0, plan->high.y)};
    pen->material = garden_white;
    for (int rail = 0; rail < 2 * COUNT(corners); rail++) {
        const vec3s up = V3(0, rail % 2 ? 1.05f : 0.55f, 0);
        mesh_bar(pen, glms_vec3_add(corners[rail / 2], up),
                 glms_vec3_add(corners[(rail / 2 + 1) % COUNT(corners)], up), 0.05f, 0.13f);
    }
    for (int post = 0; post < FENCE_POSTS; post++) {
        const vec3s foot = round_the_lawn(plan, (float)post / FENCE_POSTS, 0.0f);
        mesh_box(pen, vec3_along(foot, VEC3_UP, 0.6f), V3(0.14f, 1.2f, 0.14f));
    }
}

/* `spread` is the radius of its crown: 1.6 m makes a poplar, and 4.5 an oak. With its leaves it has
 * more triangles than low quality allows a mesh, so there it is always drawn without them. */
static Prop *build_tree(Stage *stage, float spread, Random *random) {
    enum { CLUMPS = 13 };
    Prop *tree = prop_begin_fixed(stage, "tree");
    MeshPen *pen = GARDEN_TRIM(&tree->pen);
    pen->material = (Material){{{0.09f, 0.06f, 0.04f}}, .roughness = 1.0f};
    pen->sides = 8;
    mesh_cone(pen, VEC3_ZERO, V3(0, 0.55f * TREE_HEIGHT, 0), 0.1f + 0.07f * spread, 0.12f);
    for (int clump = 0; clump < CLUMPS; clump++) {
        const float up = (float)clump / (CLUMPS - 1);
        const float out = 0.72f * spread * sqrtf(1.0f - up * up) * random_range(random, 0.7f, 1.1f);
        const float angle = 2.4f * (float)clump;
        const float size = (0.5f + 0.4f * spread) * random_range(random, 0.85f, 1.15f);
        const vec3s at =
            V3(out * cosf(angle), TREE_HEIGHT * (0.34f + 0.5f * up), out * sinf(angle));
        const vec3s color = glms_vec3_lerp(V3(0.04f, 0.095f, 0.02f), V3(0.11f, 0.17f, 0.03f), up);
        garden_foliage(pen, at, V3(size, 1.9f, size), color, random);
    }
    prop_end(tree);
    return tree;
}

/* How tall a tree may grow before its shadow reaches the play, near the start. */
static float room_to_grow(vec3s foot) {
    const float crossing = foot.z - foot.x * to_sun.z / to_sun.x; /* where its line meets x = 0 */
    const bool threatens = foot.x < 0.0f && crossing > -30.0f && crossing < 8.0f;
    return threatens ? (foot.x + 5.0f) * to_sun.y / to_sun.x : INFINITY;
}

static void plant_trees(Grounds *grounds, Stage *stage) {
    Random random = random_seeded(SCENERY_SEED);
    const float spreads[TREE_KINDS] = {4.6f, 3.6f, 1.5f};
    Prop *kinds[TREE_KINDS];
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        kinds[kind] = build_tree(stage, spreads[kind], &random);
    }
    /* A long range needs larger trees to line it. */
    const float growth = 0.78f + (grounds->plan.high.y - grounds->plan.low.y) / 650.0f;
    for (int i = 0; i < GROUNDS_TREES; i++) {
        const float along = ((float)i + random_unit(&random)) / GROUNDS_TREES;
        const vec3s foot = round_the_lawn(&grounds->plan, along, random_range(&random, 11, 29));
        const int kind = i % 17 < 3 ? POPLAR : random_below(&random, 2);
        const float slender = kind == POPLAR ? 1.45f : 1.0f;
        const float size = fminf(growth * random_range(&random, 0.7f, 1.2f),
                                 room_to_grow(foot) / (slender * TREE_HEIGHT));
        const float yaw = random_range(&random, 0.0f, TAU);
        const float turning = powf(random_unit(&random), 4.0f); /* a few have begun to go gold */
        Prop *tree = kinds[i == 0 ? POPLAR : kind];
        if (i == 0) {
            tree->look.scale = V3(0.7f, 1.15f, 0.7f);
            grounds->trees[i] = prop_place(tree, pose_at(poplar_foot));
            continue;
        }
        tree->look.scale = V3(size, slender * size, size);
        tree->look.tint = glms_vec3_lerp(V3(0.85f, 0.95f, 0.95f), V3(2.3f, 1.15f, 0.7f), turning);
        /* On the side away from the sun, its shadow would fall only into the wood. */
        tree->look.no_shadow = foot.x > grounds->plan.high.x || foot.z < grounds->plan.low.y;
        grounds->trees[i] = prop_place(tree, garden_pose(foot.x, foot.z, yaw));
    }
}

/* Far boards are larger, to be read. */
static Pose marker_pose(const GroundsPlan *plan, int index, float *size) {
    const float distance = plan->markers.spacing * (float)(index + 1);
    const bool long_range = plan->markers.spacing > 20.0f;
    const float side = long_range && index % 2 == 1 ? -1.0f : 1.0f;
    const float aside =
        long_range ? fminf(plan->markers.aside, 0.28f * distance) : plan->markers.aside;
    *size = 0.16f + 0.02f * distance;
    return garden_pose(side * aside, plan->markers.tee_z - distance, 0.0f);
}

static void add_furniture(Grounds *grounds, Stage *stage) {
    const GroundsPlan *plan = &grounds->plan;
    Prop *furniture = prop_begin_fixed(stage, "grounds");
    MeshPen *pen = &furniture->pen;
    mesh_collider(pen, shape_capsule(poplar_foot, vec3_along(poplar_foot, VEC3_UP, 7.0f), 0.14f));
    add_fence(pen, plan);
    for (int i = 0; i < plan->markers.count; i++) {
        float size = 0.0f;
        pen->pose = marker_pose(plan, i, &size);
        garden_board(pen, V2(2.0f * size, size), 0.85f * size);
    }
    pen->pose = garden_pose(plan->flag.x, plan->flag.y, 0.0f);
    pen->material = garden_white;
    mesh_cone(pen, VEC3_ZERO, V3(0, FLAG_POLE_HEIGHT, 0), 0.065f, 0.035f);
    mesh_cone(pen, VEC3_ZERO, V3(0, 0.3f, 0), 0.2f, 0.1f);
    pen->material = garden_brass;
    mesh_sphere(pen, V3(0, FLAG_POLE_HEIGHT + 0.06f, 0), 0.09f);
    prop_fix(furniture);
    grounds->flags[grounds->flag_count++] =
        (Flag){.top = V3(plan->flag.x, FLAG_POLE_HEIGHT - 0.1f, plan->flag.y),
               .size = V2(2.4f, 1.45f),
               .color = V3(0.28f, 0.008f, 0.015f),
               .emblem = true,
               .arm = grounds->rod};
}

void grounds_add_flag(Grounds *grounds, MeshPen *pen, Flag flag, float pole_radius) {
    assert(grounds->flag_count < MAX_FLAGS);
    flag.arm = grounds->rod;
    grounds->flags[grounds->flag_count++] = flag;
    mesh_cylinder(pen, vec3_level(flag.top), flag.top, pole_radius);
}

void grounds_add_shadow(Grounds *grounds, vec2s place, float height, float half_width) {
    assert(grounds->shadow_count < MAX_LONG_SHADOWS);
    grounds->shadows[grounds->shadow_count++] =
        (LongShadow){V3(place.x, 0.0f, place.y), height, half_width};
}

static void add_land(const GroundsPlan *plan, Stage *stage) {
    Prop *land = prop_begin_backdrop(stage, "ground");
    land->body.surface.friction = plan->friction;
    land->body.groups = GROUP_TURF;
    mesh_collider(&land->pen, shape_plane(VEC3_UP));
    MeshPen *pen = GARDEN_TRIM(&land->pen);
    add_lawn(pen, plan);
    pen->material = (Material){{{0.095f, 0.15f, 0.03f}}, 1.0f, .pattern = PATTERN_LAND};
    const float edge = 1.2f * HILLS_NEAR;
    garden_patch(pen, V2(-edge, -edge), V2(plan->low.x, edge), 0.0f);
    garden_patch(pen, V2(plan->high.x, -edge), V2(edge, edge), 0.0f);
    garden_patch(pen, V2(plan->low.x, -edge), V2(plan->high.x, plan->low.y), 0.0f);
    garden_patch(pen, V2(plan->low.x, plan->high.y), V2(plan->high.x, edge), 0.0f);
    mesh_surface(pen, 144, 18, hill_point, NULL);
    mesh_surface(pen, 450, 4, wood_point, plan);
    prop_fix(land);
}

static Environment afternoon(const GroundsPlan *plan) {
    return (Environment){
        .key = {.direction = glms_vec3_normalize(to_sun),
                .color = {{3.5f, 2.25f, 1.15f}},
                .focus = V3(plan->shade.x, 0.0f, plan->shade.y),
                .radius = plan->shade_radius},
        .zenith = {{0.02f, 0.16f, 0.5f}},
        .horizon = {{0.62f, 0.58f, 0.42f}},
        .ground = {{0.1f, 0.14f, 0.05f}},
        .fog_color = {{0.8f, 0.62f, 0.42f}},
        .fog_density = 0.00045f,
        .sky = SKY_CLOUDS,
        .sun_disc = {{60.0f, 30.0f, 7.0f}},
        .clouds = {.cover = 0.45f,
                   .height = 1400.0f,
                   .lit = {{1.5f, 1.0f, 0.6f}},
                   .shaded = {{0.42f, 0.42f, 0.54f}}},
    };
}

static void draw_long_shadow(DrawList *list, LongShadow shadow) {
    const float half_width = shadow.half_width;
    const vec3s along = glms_vec3_scale(vec3_level(to_sun), -0.5f * shadow.height / to_sun.y);
    const vec3s across = glms_vec3_scale_as(glms_vec3_cross(VEC3_UP, along), half_width);
    const vec3s centre = vec3_along(glms_vec3_add(shadow.foot, along), VEC3_UP, 0.012f);
    draw_quad(list, LAYER_FLAT,
              &(Quad){.centre = centre,
                      .kind = QUAD_SHADOW,
                      .right = along,
                      .half_width = glms_vec3_norm(along),
                      .up = across,
                      .half_height = half_width,
                      .color = V4(0.0f, 0.0f, 0.0f, 0.45f),
                      .corner = half_width,
                      .border = 0.6f * half_width});
}

static void draw(const void *state, const Moment *moment, DrawList *list) {
    const Grounds *grounds = state;
    const GroundsPlan *plan = &grounds->plan;
    const double seconds = stage_clock(grounds->stage, moment);
    const float drift = (float)fmod(6.0 * seconds, 1e6);
    list->environment.clouds.drift = V2(drift, 0.3f * drift);
    for (int i = 0; i < grounds->shadow_count; i++) {
        draw_long_shadow(list, grounds->shadows[i]);
    }
    for (int i = 0; i < GROUNDS_TREES; i++) {
        const Placement *tree = prop_placement(grounds->stage, grounds->trees[i]);
        const vec3s foot = tree->home.position, scale = tree->look.scale;
        if (foot.x < plan->low.x && foot.z < plan->shade.y) { /* on the lawn, and off the map */
            draw_long_shadow(list, (LongShadow){foot, TREE_HEIGHT * scale.y, 3.5f * scale.x});
        }
    }
    for (int i = 0; i < plan->markers.count; i++) {
        float size = 0.0f;
        Pose pose = marker_pose(plan, i, &size);
        pose.position = pose_point(pose, V3(0.0f, 0.85f * size, 0.01f));
        draw_words(list, pose, 0.8f * size, LETTER_CREAM, "%.0f",
                   (double)(plan->markers.spacing * (float)(i + 1)));
    }
    for (int i = 0; i < grounds->flag_count; i++) {
        flag_draw(&grounds->flags[i], projectile_wind(grounds->stage), seconds, list);
    }
}

#define GUST_STEPS (3.0f * STEPS_PER_SECOND)
#define THROUGH_WALLS 1200.0f /* Hz */

static void cue_ambience(void *state, const Input *input, Cues *cues) {
    const Grounds *grounds = state;
    const vec2s flag = grounds->plan.flag;
    const bool indoors = stage_in_room(grounds->stage, input->head.position);
    const float wind = fminf(glms_vec3_norm(projectile_wind(grounds->stage)) / LOUDEST_WIND, 1.0f);
    const float gust = noise1(4, (float)(grounds->stage->steps % INT32_MAX) / GUST_STEPS);
    const float level = indoors ? 0.4f : 1.0f, brightness = indoors ? THROUGH_WALLS : 0.0f;
    cue_sound(cues,
              &(SoundCue){&sport_breeze,
                          .gain = level * (0.05f + 0.15f * wind) * (1.0f + 0.5f * gust),
                          .pitch = 1.0f + 0.15f * gust, .ambient = true, .brightness = brightness});
    cue_sound(cues, &(SoundCue){&sport_flag, V3(flag.x, 5.5f, flag.y),
                                level * (0.05f + 0.6f * sqrtf(wind)),
                                1.0f + 0.4f * wind + 0.2f * gust, .brightness = brightness});
    const int32_t call = (int32_t)(grounds->stage->steps / BIRD_STEPS % INT32_MAX);
    if (grounds->stage->steps % BIRD_STEPS == 0 && noise_hash(1, call) < 0.45f) {
        const float bearing = TAU * noise_hash(2, call);
        cue_at(cues, &sport_bird, V3(30 * cosf(bearing), 9.0f, 30 * sinf(bearing)),
               0.3f * level * level, 0.85f + 0.35f * noise_hash(3, call));
    }
}

void grounds_build(Grounds *grounds, const GroundsPlan *plan, Stage *stage) {
    *grounds = (Grounds){.plan = *plan, .stage = stage};
    stage->environment = afternoon(plan);
    stage->acoustics = (Acoustics){.decay = 0.25f, .wetness = 0.04f, .size = 15.0f};
    MeshPen rod = mesh_begin(stage->meshes);
    rod.trim = true;
    rod.sides = 24;
    mesh_cylinder(&rod, VEC3_ZERO, VEC3_AHEAD, 1.0f);
    grounds->rod = mesh_end(&rod);
    add_land(plan, stage);
    add_furniture(grounds, stage);
    Prop *pavilion = prop_begin_fixed(stage, "pavilion");
    building_pavilion(&pavilion->pen);
    prop_place(pavilion, garden_pose_facing_start(plan->pavilion.x, plan->pavilion.y));
    grounds_add_shadow(grounds, plan->pavilion, 7.0f, 7.0f);
    plant_trees(grounds, stage);
    stage_attach(stage, &(Hooks){.step = cue_ambience, .draw = draw}, grounds);
}
