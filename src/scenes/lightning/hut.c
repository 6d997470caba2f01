/* A walkers' hut on the brow behind the starting place, with its window and lantern lit. */
#include "scenes/lightning/lightning.h"

/* In the hut's frame, the middle of its front wall's foot is the origin, and that wall faces +z. */
#define HALF_WIDTH 2.7f
#define DEPTH 3.6f
#define EAVES 2.25f
#define RIDGE 3.45f
#define COURSE 0.25f /* the height of a row of stones */
#define LANTERN V3(0.05f, 1.85f, 0.42f)
#define CHIMNEY_TOP V3(-2.05f, 4.0f, -DEPTH / 2)

#define LOG_RADIUS 0.09f
#define LOG_HALF 0.22f

enum { LOG_ROWS = 5, LOG_SHADES = 3 };
enum { SEED = 7, SLATE_ROWS = 9, FLAGSTONES = 9, PUFFS = 14 };

static const Material stone = {{{0.15f, 0.15f, 0.15f}}, 0.7f, .pattern = PATTERN_CONCRETE};
static const Material mortar = {{{0.07f, 0.068f, 0.065f}}, 1.0f, .pattern = PATTERN_CONCRETE};
static const Material slate = {{{0.075f, 0.085f, 0.1f}}, 0.3f, .pattern = PATTERN_CONCRETE};
static const Material timber = {{{0.2f, 0.11f, 0.055f}}, 0.6f, .pattern = PATTERN_WOOD};
static const Material red_paint = {{{0.2f, 0.03f, 0.022f}}, 0.45f, .pattern = PATTERN_WORN};
static const Material iron = {{{0.02f, 0.02f, 0.022f}}, .roughness = 0.5f};
static const Material copper = {{{0.8f, 0.42f, 0.24f}}, 0.45f, 1.0f};
/* The conductor: from the tip of its spike, over the slates and down the wall. */
static const vec3s conductor[] = {{{0.0f, RIDGE + 1.7f, -DEPTH / 2}},
                                  {{0.0f, RIDGE + 0.17f, -DEPTH / 2}},
                                  {{0.3f, EAVES - 0.05f, 0.36f}},
                                  {{0.3f, EAVES - 0.25f, 0.08f}},
                                  {{0.3f, 0.03f, 0.08f}},
                                  {{0.3f, 0.01f, 0.6f}}};

/* Beyond where one can walk. */
static Pose hut_pose(void) {
    return (Pose){V3(-1.3f, 0.0f, 15.0f), quat_yaw_pitch(GLM_PIf - 0.12f, 0.0f)};
}

/* A card inside the block is all that is left of it at the coarser levels. */
static void add_stone(MeshPen pen, vec2s centre, vec3s size) {
    mesh_rectangle(&pen, V3(centre.x, centre.y, 0.01f), size.x, size.y);
    pen.levels = 1;
    mesh_box(&pen, V3(centre.x, centre.y, 0.0f), size);
}

/* Rows of stones of random lengths, proud of a wall that narrows from the eaves to `top`. */
static void add_masonry(MeshPen pen, Pose wall, float half_width, float top, Random *random) {
    pen.pose = wall;
    for (int row = -2; COURSE * ((float)row + 0.5f) < top; row++) {
        const float y = COURSE * ((float)row + 0.5f);
        const float end = half_width * (1.0f - fmaxf(y - EAVES, 0.0f) / (RIDGE - EAVES));
        float left = -end;
        while (left < end) {
            const float wanted = left + random_range(random, 0.3f, 0.7f);
            const float right = wanted > end - 0.2f ? end : wanted;
            pen.material = scenery_shade(stone, random);
            add_stone(pen, V2((left + right) / 2, y),
                      V3(right - left - 0.02f, COURSE - 0.02f, random_range(random, 0.04f, 0.1f)));
            left = right;
        }
    }
}

static void add_roof(MeshPen *pen, Random *random) {
    const vec3s ridge = V3(0.0f, RIDGE + 0.08f, -DEPTH / 2);
    const float width = 2.0f * HALF_WIDTH + 0.5f;
    for (int side = -1; side <= 1; side += 2) {
        const vec3s fall = V3(0.0f, EAVES - RIDGE, (float)side * DEPTH / 2);
        for (int row = 0; row < SLATE_ROWS; row++) {
            /* Each row's lower edge lies on the row below. */
            const vec3s top = vec3_along(ridge, fall, 1.15f * (float)row / SLATE_ROWS);
            const vec3s edge = vec3_along(vec3_along(top, fall, 1.4f / SLATE_ROWS), VEC3_UP, 0.04f);
            pen->material = scenery_shade(slate, random);
            mesh_bar(pen, top, edge, width, 0.03f);
        }
    }
    pen->material = stone;
    mesh_box(pen, vec3_along(CHIMNEY_TOP, VEC3_UP, -0.7f), V3(0.6f, 1.2f, 0.6f));
    mesh_box(pen, vec3_along(CHIMNEY_TOP, VEC3_UP, -0.1f), V3(0.72f, 0.08f, 0.72f));
}

static void add_window(MeshPen *pen, float x) {
    const vec3s centre = V3(x, 1.38f, 0.03f);
    pen->material = timber;
    mesh_box(pen, centre, V3(0.86f, 0.86f, 0.08f));
    mesh_box(pen, V3(x, 0.93f, 0.08f), V3(1.0f, 0.05f, 0.18f));
    for (int pane = 0; pane < 4; pane++) {
        const vec3s offset = V3(pane < 2 ? -0.19f : 0.19f, pane % 2 ? 0.19f : -0.19f, 0.005f);
        pen->material = (Material){FLAME_COLOR, 0.2f, .glow = pane % 2 ? 0.7f : 1.0f};
        mesh_box(pen, glms_vec3_add(centre, offset), V3(0.33f, 0.33f, 0.08f));
    }
    pen->material = red_paint;
    for (int side = -1; side <= 1; side += 2) {
        mesh_box(pen, vec3_along(centre, VEC3_RIGHT, 0.64f * (float)side), V3(0.38f, 0.86f, 0.1f));
    }
}

static void add_doorway(MeshPen pen, Random *random) {
    const float x = -0.65f;
    pen.material = timber;
    mesh_box(&pen, V3(x, 1.0f, 0.02f), V3(1.05f, 2.0f, 0.1f));
    for (int plank = -2; plank <= 2; plank++) {
        pen.material = scenery_shade(red_paint, random);
        mesh_box(&pen, V3(x + 0.172f * (float)plank, 0.96f, 0.04f), V3(0.16f, 1.88f, 0.1f));
    }
    pen.material = iron;
    mesh_box(&pen, V3(x + 0.32f, 1.0f, 0.1f), V3(0.04f, 0.16f, 0.04f));
    const vec3s hook = vec3_along(LANTERN, VEC3_UP, 0.19f);
    mesh_bar(&pen, V3(hook.x, hook.y, 0.0f), hook, 0.02f, 0.02f);
    mesh_cone(&pen, vec3_along(LANTERN, VEC3_UP, 0.08f), hook, 0.12f, 0.01f);
    pen.material = (Material){FLAME_COLOR, .glow = 9.0f};
    mesh_cone(&pen, vec3_along(LANTERN, VEC3_UP, -0.08f), vec3_along(LANTERN, VEC3_UP, 0.08f),
              0.045f, 0.06f);

    pen.sides = 7;
    pen.trim = true;
    for (int i = 0; i < FLAGSTONES; i++) {
        const float out = 0.5f + 0.8f * (float)i;
        const vec3s at =
            V3(x - 0.012f * out * out + random_range(random, -0.14f, 0.14f), 0.0f, out);
        const float radius = random_range(random, 0.27f, 0.38f);
        pen.material = scenery_shade(stone, random);
        mesh_cone(&pen, at, vec3_along(at, VEC3_UP, 0.02f), radius, radius - 0.02f);
    }
}

/* Loose logs, stacked between two stakes. */
static void add_woodpile(Stage *stage, Random *random) {
    Prop *logs[LOG_SHADES];
    for (int i = 0; i < LOG_SHADES; i++) {
        logs[i] =
            prop_begin_loose(stage, "log", 5.0f, (Surface){.friction = 0.9f, .rolling = 0.3f});
        logs[i]->body.asleep = true;
        MeshPen pen = logs[i]->pen;
        pen.material = scenery_shade(timber, random);
        mesh_cylinder(&pen, V3(0.0f, 0.0f, -LOG_HALF), V3(0.0f, 0.0f, LOG_HALF), LOG_RADIUS);
        pen.trim = true;
        pen.material.color =
            glms_vec3_scale(V3(0.42f, 0.29f, 0.15f), random_range(random, 0.7f, 1.1f));
        mesh_cylinder(&pen, V3(0.0f, 0.0f, -LOG_HALF - 0.002f), V3(0.0f, 0.0f, LOG_HALF + 0.002f),
                      0.86f * LOG_RADIUS);
        prop_end(logs[i]);
    }
    for (int row = 0; row < LOG_ROWS; row++) {
        for (int log = 0; log <= LOG_ROWS - row; log++) {
            const vec3s at =
                V3(-2.55f + 0.19f * ((float)log + 0.5f * (float)row),
                   LOG_RADIUS + 0.153f * (float)row, random_range(random, 0.29f, 0.35f));
            prop_place(logs[random_below(random, LOG_SHADES)],
                       pose_compose(hut_pose(), pose_at(at)));
        }
    }
}

vec3s hut_earth(void) {
    return land_under(pose_point(hut_pose(), conductor[COUNT(conductor) - 1]));
}

static void add_fittings(MeshPen pen) {
    pen.material = timber;
    mesh_box(&pen, V3(-2.67f, 0.15f, 0.32f), V3(0.05f, 0.4f, 0.3f));
    mesh_box(&pen, V3(-1.48f, 0.15f, 0.32f), V3(0.05f, 0.4f, 0.3f));
    pen.material = copper;
    mesh_cone(&pen, conductor[1], conductor[0], 0.03f, 0.008f);
    mesh_sphere(&pen, vec3_along(conductor[0], VEC3_UP, -0.45f), 0.07f);
    for (int i = 2; i < COUNT(conductor); i++) {
        mesh_cylinder(&pen, conductor[i - 1], conductor[i], 0.016f);
    }
}

void hut_build(Lightning *lightning) {
    Stage *stage = lightning->stage;
    Random random = random_seeded(SEED);
    Prop *hut = prop_begin_fixed(stage, "hut");
    MeshPen pen = hut->pen;
    /* The walls go on down, to meet the slope behind. */
    const vec3s gable[] = {V3(HALF_WIDTH, -2.5f, 0.0f), V3(HALF_WIDTH, -2.5f, -DEPTH),
                           V3(HALF_WIDTH, EAVES, -DEPTH), V3(HALF_WIDTH, RIDGE, -DEPTH / 2),
                           V3(HALF_WIDTH, EAVES, 0.0f)};
    pen.material = mortar;
    mesh_prism(&pen, gable, COUNT(gable), 2.0f * HALF_WIDTH);
    add_masonry(pen, pose_at(VEC3_ZERO), HALF_WIDTH + 0.04f, EAVES, &random);
    for (int side = -1; side <= 1; side += 2) {
        const Pose wall = {V3((float)side * HALF_WIDTH, 0.0f, -DEPTH / 2),
                           quat_yaw_pitch((float)side * GLM_PI_2f, 0.0f)};
        add_masonry(pen, wall, DEPTH / 2, RIDGE, &random);
    }
    add_roof(&pen, &random);
    add_window(&pen, 1.35f);
    add_doorway(pen, &random);
    add_fittings(pen);
    const Pose pose = hut_pose();
    prop_place(hut, pose);
    add_woodpile(stage, &random);
    const vec3s tip = pose_point(pose, conductor[0]);
    lightning->spires[SPIRE_HUT] = (Spire){tip, tip.y};
    lightning->outlines[SPIRE_HUT] = (Outline){vec3_level(tip), 1.7f * HALF_WIDTH, 0.4f};
    stage_add_lamp(stage,
                   &(Light){.from = pose_point(pose, LANTERN),
                            .color = glms_vec3_scale(FLAME_COLOR, 5.0f),
                            .radius = 0.5f,
                            .facing = glms_quat_rotatev(pose.orientation, V3(0.0f, -1.0f, 0.3f))});
}

void hut_draw(float conductor_heat, double seconds, DrawList *list) {
    if (conductor_heat > 0.0f) {
        vec3s points[COUNT(conductor)];
        for (int i = 0; i < COUNT(conductor); i++) {
            points[i] = pose_point(hut_pose(), vec3_along(conductor[i], VEC3_AHEAD, -0.03f));
        }
        const float red = glm_pow2(conductor_heat);
        draw_ribbon(list,
                    &(Ribbon){.points = points,
                              .count = COUNT(points),
                              .color = V3(9.0f * red, 5.0f * red * red, 3.0f * glm_pow2(red * red)),
                              .radius = 0.022f});
    }
    draw_glow(list, pose_point(hut_pose(), LANTERN), 0.6f, glms_vec3_scale(FLAME_COLOR, 0.25f));
    const vec3s chimney = pose_point(hut_pose(), CHIMNEY_TOP);
    for (int i = 0; i < PUFFS; i++) {
        const float age = (float)fmod(0.3 * seconds + (double)i / PUFFS, 1.0);
        const vec3s drift = V3(4.0f * age * age, 1.7f * sqrtf(age), 1.1f * age);
        const float opacity = 0.5f * glm_smoothstep(0.0f, 0.06f, age) * glm_pow2(1.0f - age);
        draw_particle(list, &(Particle){.position = glms_vec3_add(chimney, drift),
                                        .radius = 0.25f + 0.9f * age,
                                        .color = V3(0.11f, 0.12f, 0.16f),
                                        .opacity = fmaxf(opacity, 1e-4f)});
    }
}
