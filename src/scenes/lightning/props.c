/* The storm's rigid bodies: the lightning rod, and the stones that a strike throws up. */
#include "scenes/lightning/land.h"
#include "scenes/lightning/storm.h"

enum { GROUP_GROUND = 1 << 1, STONES_PER_STRIKE = 8, SPARKS = 28 };

#define STONE_DENSITY 2600.0f
#define STONE_SPEED 7.0f
#define SPARK_RANGE 25.0f /* beyond it sparks are enlarged, to stay in sight */

static const vec3s ROD_HOME = {{3.5f, -ROD_FOOT, -5.2f}};

static void measure_rod(Storm *storm) {
    const Pose pose = world_pose(storm->bodies.world, storm->rod);
    const vec3s tip = pose_point(pose, V3(0.0f, ROD_TIP, 0.0f));
    storm->spires[SPIRE_ROD] = (Spire){tip, fmaxf(tip.y - land_height(tip.x, tip.z), 0.0f)};
}

void storm_props_create(Storm *storm, Arena *arena) {
    storm->bodies = bodies_create(arena, &storm->context, &(WorldDef){0});
    world_add(storm->bodies.world, &(BodyDef){.type = BODY_STATIC,
                                              .shape = shape_plane(VEC3_UP),
                                              .surface = {.friction = 0.9f, .rolling = 0.3f},
                                              .substance = SUBSTANCE_SOFT,
                                              .groups = GROUP_GROUND});
    const Shape parts[] = {
        shape_at(shape_box(V3(ROD_BASE, 0.035f, ROD_BASE)), V3(0.0f, ROD_FOOT + 0.035f, 0.0f)),
        shape_capsule(V3(0.0f, ROD_FOOT + 0.1f, 0.0f), V3(0.0f, ROD_TIP - 0.03f, 0.0f), 0.03f),
    };
    storm->rod = world_add(storm->bodies.world, &(BodyDef){.kind = "rod",
                                                           .parts = parts,
                                                           .part_count = COUNT(parts),
                                                           .mass = 9.0f,
                                                           .inertia = V3(8.0f, 1.0f, 8.0f),
                                                           .substance = SUBSTANCE_METAL,
                                                           .position = ROD_HOME,
                                                           .grabbable = true});
    measure_rod(storm);
}

/* The world's floor is an endless plane, so a body that leaves the hilltop is let through it. True
 * once it has fallen to the hillside. */
static bool fall_off(World *world, BodyId id) {
    const vec3s position = world_position(world, id);
    const bool borne = land_is_hilltop(position) && position.y > -0.1f;
    if (!world_is_asleep(world, id)) {
        world_set_filter(world, id, 0, borne ? 0 : GROUP_GROUND);
    }
    return !borne && !world_is_held(world, id) && position.y < land_height(position.x, position.z);
}

void storm_props_step(Storm *storm, const Input *input, Cues *cues) {
    World *world = storm->bodies.world;
    bodies_step(&storm->bodies, input, cues);
    if (fall_off(world, storm->rod)) {
        world_place(world, storm->rod, pose_at(ROD_HOME));
        fall_off(world, storm->rod);
    }
    for (int i = 0; i < MAX_STONES; i++) {
        if (storm->stones[i] != 0 && fall_off(world, storm->stones[i])) {
            world_remove(world, storm->stones[i]);
            storm->stones[i] = 0;
        }
    }
    measure_rod(storm);
    sparks_step(&storm->sparks, -world_gravity(world).y);
}

static void throw_stones(Storm *storm, vec3s ground, float clearing) {
    World *world = storm->bodies.world;
    for (int i = 0; i < STONES_PER_STRIKE; i++) {
        BodyId *stone = &storm->stones[storm->next_stone];
        storm->next_stone = (storm->next_stone + 1) % MAX_STONES;
        if (*stone != 0) {
            world_remove(world, *stone);
        }
        const float radius = random_range(&storm->random, 0.035f, 0.075f);
        const float angle =
            TAU * ((float)i + 0.5f * random_unit(&storm->random)) / STONES_PER_STRIKE;
        const float speed = STONE_SPEED * random_range(&storm->random, 0.5f, 1.0f);
        const vec3s out = V3(cosf(angle), 0.0f, sinf(angle));
        const vec3s start = vec3_along(vec3_along(ground, out, clearing), VEC3_UP, 0.15f);
        *stone = world_add(
            world,
            &(BodyDef){.kind = "stone",
                       .shape = shape_sphere(radius),
                       .mass = STONE_DENSITY * 4.0f / 3.0f * GLM_PIf * radius * radius * radius,
                       .surface = {.friction = 0.9f, .restitution = 0.25f, .spinning = 0.3f},
                       .position = start,
                       .velocity = glms_vec3_scale(vec3_along(VEC3_UP, out, 0.22f), speed),
                       .spin = glms_vec3_scale(random_direction(&storm->random), 12.0f),
                       .ignores = land_is_hilltop(start) ? 0 : GROUP_GROUND,
                       .grabbable = true});
    }
}

void storm_props_strike(Storm *storm, const Flash *flash) {
    const vec3s ground = land_under(flash->foot);
    const float scale = fmaxf(flash->distance / SPARK_RANGE, 1.0f);
    /* Shower upon shower would amount to a flicker. */
    const Flash *last = storm_flash(storm, storm->landed - 1);
    const bool crowded = last != NULL && last->steps < STEPS_PER_SECOND;
    sparks_emit(&storm->sparks,
                &(SparkBurst){.position = flash->foot,
                              .velocity = V3(0.0f, 1.5f * sqrtf(scale), 0.0f),
                              .speed = 7.5f * sqrtf(scale),
                              .count = crowded ? 0 : SPARKS,
                              .life = 1.7f,
                              .color = V3(18.0f, 9.0f, 3.0f),
                              .radius = 0.002f * scale,
                              .floor = ground.y},
                &storm->random);
    if (flash->struck == SPIRE_ROD && !world_is_held(storm->bodies.world, storm->rod)) {
        /* The current leaves through its feet. */
        throw_stones(storm, land_under(world_position(storm->bodies.world, storm->rod)),
                     2.0f * ROD_BASE);
    } else if (flash->struck < 0 && ground.y > LAKE_LEVEL) {
        throw_stones(storm, ground, 0.35f);
    }
}

void storm_props_draw(const Storm *storm, const Moment *moment, DrawList *list) {
    const Bodies *bodies = &storm->bodies;
    bodies_draw(bodies, storm->rod, &(Instance){.mesh = storm->scenery.rod}, moment, list);
    const vec3s rod = bodies_pose(bodies, storm->rod, moment).position;
    if (land_is_hilltop(rod)) {
        draw_contact_shadow(list, vec3_level(rod), V2(ROD_BASE, ROD_BASE),
                            0.35f / fmaxf(rod.y, 0.7f));
    }
    for (int i = 0; i < MAX_STONES; i++) {
        if (storm->stones[i] != 0) {
            const float radius = world_info(bodies->world, storm->stones[i])->radius;
            const Instance look = {.mesh = storm->scenery.stone,
                                   .scale = glms_vec3_broadcast(1.2f * radius)};
            bodies_draw(bodies, storm->stones[i], &look, moment, list);
        }
    }
    sparks_draw(&storm->sparks, moment->blend, list);
}
