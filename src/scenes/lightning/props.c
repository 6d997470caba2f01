/* What a hand can take: the lightning rod, pebbles, and the stones that a strike throws up. */
#include "core/words.h"
#include "scenes/lightning/lightning.h"

enum { STONES_PER_STRIKE = 8, SPARKS = 28, PEBBLES = 3 };

/* The rod's origin is its centre of mass. */
#define ROD_FOOT (-0.8f)
#define ROD_TIP 2.7f
#define ROD_BASE 0.42f /* half its width */
#define STONE_DENSITY 2600.0f
#define STONE_SPEED 7.0f
#define SPARK_RANGE 25.0f /* beyond it sparks are enlarged, to stay in sight */

static const vec3s PILLAR_TOP = {{-0.55f, 0.9f, 0.2f}};
static const Material concrete = {{{0.06f, 0.085f, 0.085f}}, 0.85f, .pattern = PATTERN_CONCRETE};
static const Material galvanised = {{{0.55f, 0.57f, 0.6f}}, 0.42f, 1.0f, .pattern = PATTERN_WORN};
static const Material copper = {{{0.93f, 0.55f, 0.36f}}, 0.3f, 1.0f};
static const Material orange_paint = {{{0.85f, 0.2f, 0.03f}}, 0.4f, .glow = 0.12f};
static const Material white_paint = {{{0.75f, 0.75f, 0.72f}}, 0.5f, .glow = 0.12f};

static BodyId add_rod(Stage *stage) {
    Prop *rod = prop_begin_loose(stage, "rod", 9.0f, (Surface){0});
    rod->body.inertia = V3(8.0f, 1.0f, 8.0f);
    MeshPen pen = rod->pen;
    pen.material = galvanised;
    mesh_collider(&pen, shape_capsule(V3(0.0f, ROD_FOOT + 0.15f, 0.0f),
                                      V3(0.0f, ROD_TIP - 0.03f, 0.0f), 0.03f));
    mesh_collider(&pen, shape_at(shape_box(V3(ROD_BASE, 0.035f, ROD_BASE)),
                                 V3(0.0f, ROD_FOOT + 0.035f, 0.0f)));
    pen.trim = true; /* those two stand for it all, as each part costs a search of the hill */
    for (int corner = 0; corner < 4; corner++) {
        const float x = corner % 2 == 0 ? -0.9f * ROD_BASE : 0.9f * ROD_BASE;
        const float z = corner / 2 == 0 ? -0.9f * ROD_BASE : 0.9f * ROD_BASE;
        pen.material = galvanised;
        mesh_cylinder(&pen, V3(x, ROD_FOOT + 0.06f, z), V3(0.0f, -0.05f, 0.0f), 0.013f);
        mesh_cylinder(&pen, V3(x, ROD_FOOT + 0.06f, z), V3(0.0f, ROD_FOOT + 0.16f, 0.0f), 0.01f);
        pen.material = concrete;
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
    rod->handle = (Handle){.from = VEC3_ZERO, .to = V3(0.0f, 0.75f, 0.0f)};
    prop_shadow(rod, V3(0.0f, ROD_FOOT, 0.0f), V2(ROD_BASE, ROD_BASE), 0.44f);
    return prop_place(rod, pose_at(V3(3.5f, -ROD_FOOT, -5.2f)));
}

static float stone_radius(int size) {
    return 0.04f + 0.01f * (float)size;
}

static Prop *make_stone(Stage *stage, const char *kind, float radius) {
    const float mass = STONE_DENSITY * 4.0f / 3.0f * GLM_PIf * radius * radius * radius;
    Prop *stone = prop_begin_loose(
        stage, kind, mass, (Surface){.friction = 0.9f, .restitution = 0.25f, .spinning = 0.3f});
    scenery_boulder(stone->pen, pose_at(VEC3_ZERO), glms_vec3_scale(V3(1.2f, 0.96f, 1.08f), radius),
                    3);
    mesh_collider(&stone->pen, shape_sphere(radius));
    prop_end(stone);
    return stone;
}

/* A surveyors' pillar beside the starting place, on which walkers have left pebbles. */
static void add_pillar(Stage *stage) {
    Prop *pillar = prop_begin_fixed(stage, "pillar");
    pillar->body.surface.rolling = 0.3f;
    pillar->pen.material = concrete;
    pillar->pen.material.color = V3(0.3f, 0.3f, 0.28f);
    mesh_cone(&pillar->pen, vec3_level(PILLAR_TOP), PILLAR_TOP, 0.2f, 0.15f);
    prop_shadow(pillar, vec3_level(PILLAR_TOP), V2(0.22f, 0.22f), 0.5f);
    prop_fix(pillar);
    Prop *pebble = make_stone(stage, "pebble", stone_radius(0));
    for (int i = 0; i < PEBBLES; i++) {
        const Pose turned = {PILLAR_TOP, quat_yaw_pitch(TAU * (float)i / PEBBLES, 0.0f)};
        prop_place(pebble, pose_compose(turned, pose_at(V3(0.07f, stone_radius(0), 0.0f))));
    }
}

void lightning_furnish(Lightning *lightning) {
    lightning->rod = add_rod(lightning->stage);
    add_pillar(lightning->stage);
    /* It lies between two pebbles, to be read from the starting place. */
    const vec3s watch = glms_vec3_add(PILLAR_TOP, V3(0.052f, 0.009f, -0.09f));
    lightning_add_lab(lightning, (Pose){watch, glms_quat_mul(quat_yaw_pitch(1.9f, -GLM_PI_2f),
                                                             quat_yaw_pitch(GLM_PI_2f, 0.0f))});
    for (int size = 0; size < STONE_SIZES; size++) {
        lightning->stone_props[size] = make_stone(lightning->stage, "stone", stone_radius(size));
        lightning->stone_props[size]->body.tag = size;
    }
    lightning_follow_props(lightning);
}

void lightning_follow_props(Lightning *lightning) {
    World *world = lightning->stage->world;
    const vec3s tip = pose_point(world_pose(world, lightning->rod), V3(0.0f, ROD_TIP, 0.0f));
    lightning->spires[SPIRE_ROD] = (Spire){tip, fmaxf(tip.y - land_under(tip).y, 0.0f)};
    lightning->outlines[SPIRE_ROD] = (Outline){
        pose_point(world_pose(world, lightning->rod), V3(0.0f, ROD_FOOT, 0.0f)), 0.15f, 0.15f};
    /* The far country is not solid, so a stone that falls there is lost. */
    for (const BodyId *stone = lightning->stones; stone < lightning->stones + MAX_STONES; stone++) {
        if (world_has(world, *stone) && !world_is_asleep(world, *stone) &&
            !world_is_held(world, *stone) &&
            world_position(world, *stone).y < land_under(world_position(world, *stone)).y) {
            world_remove(world, *stone);
        }
    }
    sparks_step(&lightning->sparks, -world_gravity(world).y);
}

/* The oldest gives way. */
static BodyId add_stone(Lightning *lightning, Prop *prop, vec3s position) {
    BodyId *stone = &lightning->stones[lightning->next_stone];
    lightning->next_stone = (lightning->next_stone + 1) % MAX_STONES;
    body_discard(lightning->stage->world, stone);
    *stone = prop_place(prop, pose_at(position));
    prop_placement(lightning->stage, *stone)->roams = true;
    return *stone;
}

BodyId lightning_make_stone(void *state, const char *kind, int tag) {
    Lightning *lightning = state;
    return words_equal(kind, "stone") && tag < STONE_SIZES
               ? add_stone(lightning, lightning->stone_props[tag], PILLAR_TOP)
               : 0;
}

static void throw_stones(Lightning *lightning, vec3s ground, float clearing) {
    Random *random = &lightning->random;
    for (int i = 0; i < STONES_PER_STRIKE; i++) {
        Prop *prop = lightning->stone_props[random_below(random, STONE_SIZES)];
        const float angle = TAU * ((float)i + 0.5f * random_unit(random)) / STONES_PER_STRIKE;
        const float speed = STONE_SPEED * random_range(random, 0.5f, 1.0f);
        const vec3s out = V3(cosf(angle), 0.0f, sinf(angle));
        prop->body.velocity = glms_vec3_scale(vec3_along(VEC3_UP, out, 0.22f), speed);
        prop->body.spin = glms_vec3_scale(random_direction(random), 12.0f);
        const vec3s start = land_under(vec3_along(ground, out, clearing));
        const BodyId stone = add_stone(lightning, prop, vec3_along(start, VEC3_UP, 0.15f));
        World *world = lightning->stage->world;
        const Overlap there = {
            .body = stone, .pose = world_pose(world, stone), .among = AMONG_FIXED};
        if (world_overlap(world, &there).body != 0) {
            world_remove(world, stone); /* a boulder or a trunk stands there */
        }
    }
}

void lightning_throw_debris(Lightning *lightning, const Flash *flash) {
    const vec3s ground = land_under(flash->foot);
    const float scale = fmaxf(flash->distance / SPARK_RANGE, 1.0f);
    /* Shower upon shower would amount to a flicker. */
    const Flash *last = lightning_flash(lightning, lightning->landed - 1);
    const bool crowded = last != NULL && last->steps < STEPS_PER_SECOND;
    sparks_emit(&lightning->sparks,
                &(SparkBurst){.position = flash->foot,
                              .velocity = V3(0.0f, 1.5f * sqrtf(scale), 0.0f),
                              .speed = 7.5f * sqrtf(scale),
                              .count = crowded ? 0 : SPARKS,
                              .life = 1.7f,
                              .color = V3(18.0f, 9.0f, 3.0f),
                              .radius = 0.002f * scale,
                              .floor = ground.y},
                &lightning->random);
    if (flash->struck == SPIRE_ROD && !world_is_held(lightning->stage->world, lightning->rod)) {
        /* The current leaves through its feet. */
        throw_stones(lightning, world_position(lightning->stage->world, lightning->rod),
                     2.0f * ROD_BASE);
    } else if (flash->struck < 0 && ground.y > LAKE_LEVEL) {
        throw_stones(lightning, ground, 0.35f);
    }
}
