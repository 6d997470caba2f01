/* A stretch of dry-stone wall by the left hand, on which a walker has left pebbles, a stopwatch
 * and a lantern. */
#include "scenes/lightning/lightning.h"

/* It runs along z. */
#define MIDDLE (-0.57f)
#define HALF_WIDTH 0.17f
#define NEAR_END 0.42f
#define FAR_END (-1.3f)
#define TOP 0.9f
#define COPING 0.05f /* thick */

#define WATCH V3(-0.5f, TOP + 0.045f, -0.7f)
#define WATCH_LEAN 0.85f   /* radians back from upright */
#define LANTERN_FOOT 0.08f /* below its flame, and its centre of mass */
#define GUTTERED 0.05f     /* the brightness of its glass as it is swung */

enum { SEED = 17, COURSES = 7, SLABS = 5 };

static const Material stone = {{{0.2f, 0.2f, 0.19f}}, 0.75f, .pattern = PATTERN_CONCRETE};
static const Material enamel = {
    {{0.03f, 0.13f, 0.09f}}, 0.45f, .glow = 0.15f, .substance = SUBSTANCE_METAL};

/* Rough stones of random lengths. The lower courses run on at the far end, as steps. */
static void add_course(MeshPen pen, int course, Random *random) {
    const float height = (TOP - COPING) / COURSES, y = height * ((float)course + 0.5f);
    const float end = FAR_END - 0.11f * (float)(COURSES - 1 - course);
    pen.material = stone;
    mesh_box(&pen, V3(MIDDLE, y, (NEAR_END + end) / 2),
             V3(2.0f * HALF_WIDTH - 0.05f, height, NEAR_END - end - 0.04f));
    pen.trim = true;
    float near = NEAR_END;
    while (near > end) {
        const float wanted = near - random_range(random, 0.16f, 0.4f);
        const float far = wanted < end + 0.12f ? end : wanted;
        pen.material = scenery_shade(stone, random);
        pen.pose = (Pose){V3(MIDDLE, y, (near + far) / 2),
                          quat_from_rotation(glms_vec3_scale(random_direction(random), 0.05f))};
        mesh_box(&pen, VEC3_ZERO,
                 V3(2.0f * HALF_WIDTH + random_range(random, -0.02f, 0.04f), height - 0.008f,
                    near - far - 0.012f));
        near = far;
    }
}

/* Its +z faces the start. */
static Pose watch_pose(void) {
    return (Pose){WATCH, quat_yaw_pitch(vec3_yaw(WATCH), -WATCH_LEAN)};
}

static void add_masonry(Stage *stage) {
    Random random = random_seeded(SEED);
    Prop *wall = prop_begin_fixed(stage, "wall");
    wall->body.surface.rolling = 0.3f;
    MeshPen *pen = &wall->pen;
    for (int course = 0; course < COURSES; course++) {
        add_course(*pen, course, &random);
    }
    const float length = (NEAR_END - FAR_END) / SLABS;
    for (int slab = 0; slab < SLABS; slab++) {
        pen->material = scenery_shade(stone, &random);
        mesh_box(
            pen, V3(MIDDLE, TOP - COPING / 2, FAR_END + length * ((float)slab + 0.5f)),
            V3(2.0f * HALF_WIDTH + random_range(&random, 0.04f, 0.09f), COPING, length - 0.006f));
    }
    prop_shadow(wall, V3(MIDDLE, 0.0f, FAR_END / 2), V2(0.3f, 1.1f), 0.5f);
    pen->pose = watch_pose(); /* the stone that it leans on */
    pen->trim = true;
    mesh_box(pen, V3(0.0f, -0.025f, -0.055f), V3(0.14f, 0.1f, 0.09f));
    prop_fix(wall);
}

static BodyId add_lantern(Stage *stage) {
    static const vec2s tank[] = {{{0.0f, -LANTERN_FOOT}},
                                 {{0.058f, -LANTERN_FOOT}},
                                 {{0.058f, -0.052f}},
                                 {{0.03f, -0.036f}},
                                 {{0.0f, -0.036f}}};
    static const vec2s globe[] = {
        {{0.026f, -0.036f}}, {{0.038f, -0.01f}}, {{0.036f, 0.025f}}, {{0.024f, 0.055f}}};
    static const vec2s hood[] = {{{0.0f, 0.055f}},
                                 {{0.046f, 0.055f}},
                                 {{0.022f, 0.075f}},
                                 {{0.02f, 0.1f}},
                                 {{0.0f, 0.105f}}};
    Prop *lantern = prop_begin_loose(stage, "lantern", 0.6f, (Surface){.rolling = 0.2f});
    lantern->body.asleep = true;
    MeshPen *pen = &lantern->pen;
    pen->material = enamel;
    pen->material.keeps_color = true;
    pen->sides = 20;
    mesh_collider(pen, shape_cylinder(V3(0.0f, -LANTERN_FOOT, 0.0f), V3(0.0f, 0.1f, 0.0f), 0.055f));
    pen->trim = true;
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, tank, COUNT(tank));
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, hood, COUNT(hood));
    mesh_torus(pen, V3(0.0f, 0.135f, 0.0f), VEC3_AHEAD, 0.035f, 0.003f);
    for (int side = -1; side <= 1; side += 2) {
        const float s = (float)side;
        const vec3s stay[] = {V3(0.05f * s, -0.055f, 0.0f), V3(0.056f * s, 0.05f, 0.0f),
                              V3(0.045f * s, 0.08f, 0.0f), V3(0.018f * s, 0.088f, 0.0f)};
        mesh_tube(pen, stay, COUNT(stay), 0.005f);
    }
    pen->material = (Material){FLAME_COLOR, 0.2f, .glow = 1.6f};
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, globe, COUNT(globe));
    return prop_place(lantern,
                      (Pose){V3(-0.46f, TOP + LANTERN_FOOT, -1.2f), quat_yaw_pitch(0.6f, 0.0f)});
}

void wall_build(Lightning *lightning) {
    static const vec2s pebbles[] = {{{-0.45f, -0.4f}}, {{-0.57f, -0.44f}}, {{-0.53f, -0.3f}}};
    add_masonry(lightning->stage);
    Prop *pebble = debris_stone(lightning->stage, "pebble", 0);
    pebble->look.tint = V3(4.0f, 2.8f, 2.6f); /* bleached, to show at dusk */
    for (int i = 0; i < COUNT(pebbles); i++) {
        prop_place(pebble, (Pose){V3(pebbles[i].x, TOP + debris_stone_radius(0), pebbles[i].y),
                                  quat_yaw_pitch(2.0f * (float)i, 0.0f)});
    }
    const Pose dial_out = {VEC3_ZERO, quat_yaw_pitch(GLM_PI_2f, 0.0f)};
    lightning_add_lab(lightning, pose_compose(watch_pose(), dial_out));
    lightning->lantern = add_lantern(lightning->stage);
}

/* The flame gutters when it is swung, as its bright glass would otherwise flash past the eyes. */
void wall_step(Lightning *lightning) {
    const Stage *stage = lightning->stage;
    const float speed = glms_vec3_norm(world_velocity(stage->world, lightning->lantern));
    lightning->draught = glm_clamp(speed, fmaxf(lightning->draught - STEP_SECONDS, 0.0f), 1.5f);
    prop_placement(stage, lightning->lantern)->look.tint =
        glms_vec3_fill(glm_lerp(1.0f, GUTTERED, glm_smoothstep(0.2f, 0.7f, lightning->draught)));
}

void wall_draw(const Lightning *lightning, const Moment *moment, DrawList *list) {
    const vec3s flame = stage_pose(lightning->stage, lightning->lantern, moment).position;
    draw_light(
        list,
        &(Light){.from = flame, .color = glms_vec3_scale(FLAME_COLOR, 0.4f), .radius = 0.25f});
}
