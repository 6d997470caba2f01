/* The cubes and cylinders: positive is red with a plus, negative blue with a minus. */
#include "scenes/magnets/swarm/swarm.h"
#include "stage/goals.h"

#define CYLINDER_MASS 4.0f
#define CYLINDER_X 0.33f
#define FLOAT_HEIGHT 0.29f
#define LAMP_BRIGHTNESS 0.42f

enum { NEUTRAL_EVERY = 12 };

static const Material chalk = {{{0.7f, 0.72f, 0.75f}}, 0.6f, .glow = 0.3f};

/* Cubes pass any one spot several times a second. So that this is no flicker, they take little
 * from the lamp and glow about as bright as the dimmed table behind them. */
static Material cube_paint(vec3s color) {
    return (Material){glms_vec3_scale(color, 0.36f), 0.45f, .glow = 1.1f};
}

static Material paint(int polarity) {
    const vec3s color = polarity > 0 ? POLE_RED : polarity < 0 ? POLE_BLUE : V3(0.42f, 0.42f, 0.4f);
    return (Material){color, 0.18f, .glow = polarity != 0 ? 0.3f : 0.0f};
}

/* A plus or a minus, `size` from its middle to its ends, on the face that looks along `outward`. */
static void add_sign(MeshPen *pen, int polarity, vec3s outward, float distance, float size) {
    pen->pose = (Pose){glms_vec3_scale(outward, distance), quat_facing(glms_vec3_negate(outward))};
    for (int bar = 0; bar < (polarity > 0 ? 2 : polarity < 0); bar++) {
        const float x = bar == 0 ? size : 0.27f * size;
        const float y = bar == 0 ? 0.27f * size : size;
        mesh_rectangle(pen, VEC3_ZERO, 2.0f * x, 2.0f * y);
    }
}

static const vec3s faces[] = {{{0.0f, 1.0f, 0.0f}},  {{0.0f, -1.0f, 0.0f}}, {{1.0f, 0.0f, 0.0f}},
                              {{-1.0f, 0.0f, 0.0f}}, {{0.0f, 0.0f, 1.0f}},  {{0.0f, 0.0f, -1.0f}}};

static Prop *build_cube(Stage *stage, int polarity, float restitution) {
    Prop *cube = prop_begin_loose(stage, "cube", CUBE_MASS,
                                  (Surface){.friction = 0.3f, .restitution = restitution});
    cube->body.substance = SUBSTANCE_CUBE;
    cube->body.spin_damping = 0.4f;
    cube->look.no_shadow = true; /* the shadows of a swarm would strobe the table */
    MeshPen *pen = &cube->pen;
    pen->material = polarity != 0 ? cube_paint(paint(polarity).color) : paint(polarity);
    mesh_box(pen, VEC3_ZERO, glms_vec3_fill(2.0f * CUBE_HALF));
    pen->trim = true;
    pen->material = cube_paint(V3(0.45f, 0.5f, 0.62f));
    for (int i = 0; i < COUNT(faces); i++) {
        add_sign(pen, polarity, faces[i], 1.02f * CUBE_HALF, 0.55f * CUBE_HALF);
    }
    prop_end(cube);
    return cube;
}

static Prop *build_cylinder(Stage *stage, int polarity) {
    static const vec2s cap[] = {{{CYLINDER_RADIUS, CYLINDER_HALF - 0.02f}},
                                {{CYLINDER_RADIUS + 0.002f, CYLINDER_HALF - 0.02f}},
                                {{CYLINDER_RADIUS + 0.002f, CYLINDER_HALF - 0.005f}},
                                {{CYLINDER_RADIUS - 0.003f, CYLINDER_HALF}},
                                {{CYLINDER_RADIUS - 0.008f, CYLINDER_HALF}}};
    Prop *cylinder = prop_begin(stage, &(BodyDef){.kind = "cylinder",
                                                  .mass = CYLINDER_MASS,
                                                  .damping = 10.0f,
                                                  .spin_damping = 10.0f,
                                                  .ignores = GROUP_FENCE,
                                                  .weightless = true,
                                                  .grabbable = true});
    MeshPen *pen = &cylinder->pen;
    pen->trim = true; /* one capsule stands for it all, as cubes strike it many times a second */
    pen->sides = 48;
    pen->material = paint(polarity);
    mesh_cylinder(pen, V3(0.0f, 0.001f - CYLINDER_HALF, 0.0f),
                  V3(0.0f, CYLINDER_HALF - 0.001f, 0.0f), CYLINDER_RADIUS - 0.004f);
    mesh_cylinder(pen, V3(0.0f, 0.02f - CYLINDER_HALF, 0.0f), V3(0.0f, CYLINDER_HALF - 0.02f, 0.0f),
                  CYLINDER_RADIUS);
    pen->material = hall_polished;
    const vec3s top = V3(0.0f, CYLINDER_HALF - 0.7f * CYLINDER_RADIUS, 0.0f);
    mesh_collider(pen, shape_capsule(glms_vec3_negate(top), top, CYLINDER_RADIUS));
    for (int end = 0; end < 2; end++) {
        mesh_lathe(pen, VEC3_ZERO, faces[end], cap, COUNT(cap));
    }
    pen->material = chalk;
    for (int i = 0; i < COUNT(faces); i++) {
        add_sign(pen, polarity, faces[i], i < 2 ? CYLINDER_HALF : 1.01f * CYLINDER_RADIUS, 0.016f);
    }
    prop_end(cylinder);
    return cylinder;
}

static void add_member(Swarm *swarm, Prop *prop, Pose pose, float charge, float pace) {
    Member *member = &swarm->members[swarm->count];
    prop->body.tag = swarm->count++;
    *member = (Member){.body = prop_place(prop, pose), .charge = charge, .pace = pace};
    for (int i = 0; i < TRAIL_POINTS; i++) {
        member->trail[i] = pose.position;
    }
}

static bool is_clear(const Swarm *swarm, vec3s position) {
    for (int i = 0; i < swarm->count; i++) {
        if (glms_vec3_distance(position, swarm->members[i].trail[0]) < 3.5f * CUBE_HALF) {
            return false;
        }
    }
    return true;
}

/* Most start in a thick disc about a cylinder, at the speed of a circular orbit: under a constant
 * force, that is the root of acceleration times radius. The neutral ones start from rest. */
static void add_cube(Swarm *swarm, int index, Random *random) {
    const vec3s centre = swarm->members[index % CYLINDERS].trail[0];
    const vec3s pole = glms_vec3_normalize(V3(index % CYLINDERS == 0 ? 0.35f : -0.35f, 1.0f, 0.2f));
    vec3s offset;
    float flatness = 0.8f;
    do {
        offset = random_direction(random);
        offset = vec3_along(offset, pole, -flatness * glms_vec3_dot(offset, pole));
        offset = glms_vec3_scale_as(offset, random_range(random, 0.1f, 0.27f));
        flatness *= 0.8f;
    } while (!is_clear(swarm, glms_vec3_add(centre, offset)));

    const bool neutral = index % NEUTRAL_EVERY == NEUTRAL_EVERY - 1;
    const float pull = setting_float(&swarm->stage->settings, MAGNETS_STRENGTH) / CUBE_MASS;
    const float speed = neutral ? 0.0f : sqrtf(pull * glms_vec3_norm(offset));
    Prop *cube = swarm->cubes[0];
    const versors orientation = quat_between(VEC3_UP, random_direction(random));
    cube->body.velocity = glms_vec3_scale_as(glms_vec3_cross(pole, offset), speed);
    cube->body.spin = glms_vec3_scale(random_direction(random), 4.0f);
    add_member(swarm, cube, (Pose){glms_vec3_add(centre, offset), orientation},
               neutral ? 0.0f : -1.0f, random_range(random, 0.78f, 1.22f));
}

/* Unseen walls and a roof, which only the cubes meet. */
static void add_fences(World *world) {
    const vec3s places[] = {{{-TABLE_HALF_WIDTH, 0.0f, 0.0f}},
                            {{TABLE_HALF_WIDTH, 0.0f, 0.0f}},
                            {{0.0f, 0.0f, -TABLE_HALF_DEPTH}},
                            {{0.0f, 0.0f, TABLE_HALF_DEPTH}},
                            {{0.0f, SWARM_CEILING, 0.0f}}};
    for (int i = 0; i < COUNT(places); i++) {
        world_add(world, &(BodyDef){.type = BODY_STATIC,
                                    .shape = shape_plane(glms_vec3_scale_as(places[i], -1.0f)),
                                    .position = ON_TABLE(places[i].x, places[i].y, places[i].z),
                                    .surface = {.friction = NO_FRICTION, .restitution = 0.9f},
                                    .groups = GROUP_FENCE});
    }
}

void swarm_furnish(Swarm *swarm) {
    Stage *stage = swarm->stage;
    for (int i = 0; i < POLARITIES; i++) {
        swarm->cubes[i] = build_cube(stage, i - 1, swarm->pair ? 0.0f : 0.3f);
        swarm->cylinders[i] = build_cylinder(stage, i - 1);
    }
    const float half = fmaxf(0.5f * setting_float(&stage->settings, MAGNETS_DISTANCE), CUBE_HALF);
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? -1.0f : 1.0f;
        const vec3s place = ON_TABLE(side * (swarm->pair ? half : CYLINDER_X), FLOAT_HEIGHT, 0.0f);
        add_member(swarm, swarm->pair ? swarm->cubes[0] : swarm->cylinders[0], pose_at(place),
                   swarm->pair ? -side : 1.0f, 0.0f);
        stage->targets[TARGET_MAGNET + i].body = swarm->members[i].body;
    }
    Random random = random_seeded(stage->seed);
    for (int i = 0; i < setting_int(&stage->settings, MAGNETS_COUNT) && !swarm->pair; i++) {
        add_cube(swarm, i, &random);
    }
    add_fences(stage->world);
    worktable_build(stage, LAMP_BRIGHTNESS);
    stage->layout.hint =
        swarm->pair
            ? "{fire} at a cube to change its charge."
            : "{fire} at a cylinder to change its charge. {grab} it to steal the other's cubes.";
    goals_offer_only(stage, 0, "In the menu's Settings, set Model to dipole.");
    meter_build(&swarm->meter, stage);
}
