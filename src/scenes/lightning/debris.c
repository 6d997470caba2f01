/* What a strike throws up: sparks, and stones that a hand can take. */
#include "core/words.h"
#include "scenes/lightning/lightning.h"

enum { STONES_PER_STRIKE = 8, SPARKS = 28 };

#define STONE_DENSITY 2600.0f
#define STONE_SPEED 7.0f
#define STONE_RANGE 30.0f /* m from the hilltop; farther off, a stone is less than a pixel */
#define SAME_SPOT 3.0f    /* m */
#define SPARK_RANGE 25.0f /* beyond it sparks are enlarged, to stay in sight */

float debris_stone_radius(int size) {
    return 0.04f + 0.01f * (float)size;
}

Prop *debris_stone(Stage *stage, const char *kind, int size) {
    const float radius = debris_stone_radius(size);
    const float mass = STONE_DENSITY * 4.0f / 3.0f * GLM_PIf * radius * radius * radius;
    Prop *stone = prop_begin_loose(
        stage, kind, mass, (Surface){.friction = 0.9f, .restitution = 0.25f, .spinning = 0.3f});
    scenery_boulder(stone->pen, pose_at(VEC3_ZERO), glms_vec3_scale(V3(1.2f, 0.96f, 1.08f), radius),
                    3);
    mesh_collider(&stone->pen, shape_sphere(radius));
    prop_end(stone);
    return stone;
}

void debris_build(Lightning *lightning) {
    for (int size = 0; size < STONE_SIZES; size++) {
        lightning->stone_props[size] = debris_stone(lightning->stage, "stone", size);
        lightning->stone_props[size]->body.tag = size;
    }
}

void debris_step(Lightning *lightning) {
    World *world = lightning->stage->world;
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

BodyId debris_make_stone(void *state, const char *kind, int tag) {
    Lightning *lightning = state;
    return words_equal(kind, "stone") && tag < STONE_SIZES
               ? add_stone(lightning, lightning->stone_props[tag], VEC3_UP)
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

void debris_throw(Lightning *lightning, const Flash *flash) {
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
    if (crowded && glms_vec3_distance(last->foot, flash->foot) < SAME_SPOT) {
        return; /* the last one's stones are still in the air */
    }
    if (flash->struck == SPIRE_ROD && !world_is_held(lightning->stage->world, lightning->rod)) {
        /* The current leaves through its feet. */
        throw_stones(lightning, world_position(lightning->stage->world, lightning->rod),
                     2.0f * ROD_BASE);
    } else if (flash->struck < 0 && hypotf(ground.x, ground.z - HILLTOP_Z) < STONE_RANGE) {
        throw_stones(lightning, ground, 0.35f);
    }
}
