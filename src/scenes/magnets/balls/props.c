/* The balls. North is red with a white ring and the letter N; south is blue with an S. */
#include "physics/magnets/magnet.h"
#include "scenes/magnets/balls/balls.h"
#include "scenes/shared/trophies.h"

#define STEEL_DENSITY 7850.0f
#define STEEL_PERMEABILITY 1000.0f
#define WOOD_DENSITY 700.0f
#define SHOT_GRIP_PULLS 0.5f    /* of two such magnets, which is twice the pull on steel */
#define SHOT_GRIP_SPEED 5.0f    /* m/s, or one that is forced past the row would be a hammer */
#define SHOT_LANDING 0.3f       /* restitution */
#define CLAMPED_INERTIA 1.0f    /* kg m² */
#define CLAMPED_DAMPING 1000.0f /* 1/s */
/* A hand can part any two magnets, and lift a tower of them. */
#define GRIP_PULLS 4.0f
#define GRIP_WEIGHTS 50.0f
/* But a ball turns in the fingers under this much at its rim, or a chain would hang from the side
 * of the ball that lifts it, where the hold is weak. */
#define SWIVEL_PULLS 0.03f
#define SWIVEL_WEIGHTS 0.3f

#define BAND 0.075f /* the latitudes of the bare metal at the equator */
#define LETTER_LATITUDE 0.5f
#define LETTER_HEIGHT 0.46f /* radians, as are the next two */
#define LETTER_WIDTH 0.36f
#define LETTER_STROKE 0.1f

enum { SIDES = 33 };

/* Off-white, or the marks of a moving chain come near to flashing. */
static const Material lacquer = {{{0.55f, 0.54f, 0.52f}}, 0.13f};
static const Material chrome = {{{0.8f, 0.83f, 0.88f}}, 0.2f, 0.85f};
static const Material beech = {{{0.72f, 0.5f, 0.27f}}, 0.5f, .pattern = PATTERN_WOOD};

/* One stroke of a letter on a ball. An S is a single stroke, and needs no ends. */
typedef struct PenStroke {
    float radius, latitude;
    bool is_s;
    vec2s from, to; /* from -1 to 1 across the letter */
} PenStroke;

static vec2s stroke_path(const PenStroke *stroke, float t) {
    vec2s place = glms_vec2_lerp(stroke->from, stroke->to, t);
    if (stroke->is_s) {
        /* Two bowls, each two thirds of a turn, that meet in the middle. */
        const float half = t < 0.5f ? -1.0f : 1.0f;
        const float angle = fabsf(2.0f * t - 1.0f) * 0.68f * TAU;
        place = V2(-half * 0.85f * sinf(angle), half * 0.45f * (1.0f - cosf(angle)));
    }
    return V2(0.5f * LETTER_WIDTH * place.x, 0.5f * LETTER_HEIGHT * place.y);
}

static vec3s stroke_point(float u, float v, Material *material, const void *user) {
    (void)material;
    const PenStroke *stroke = user;
    const vec2s heading = glms_vec2_normalize(glms_vec2_sub(
        stroke_path(stroke, fminf(u + 0.01f, 1.0f)), stroke_path(stroke, fmaxf(u - 0.01f, 0.0f))));
    const vec2s place = glms_vec2_muladds(V2(-heading.y, heading.x), LETTER_STROKE * (v - 0.5f),
                                          stroke_path(stroke, u));
    const vec3s outward = glms_vec3_normalize(V3(place.x, place.y, 1.0f));
    return glms_vec3_scale(glms_vec3_rotate(outward, -stroke->latitude, VEC3_RIGHT),
                           stroke->radius);
}

static void add_letters(MeshPen *pen, float radius) {
    const float proud = 1.008f * radius;
    const PenStroke strokes[] = {
        {proud, LETTER_LATITUDE, false, {{-0.8f, -1.0f}}, {{-0.8f, 1.0f}}},
        {proud, LETTER_LATITUDE, false, {{-0.75f, 0.88f}}, {{0.75f, -0.88f}}},
        {proud, LETTER_LATITUDE, false, {{0.8f, -1.0f}}, {{0.8f, 1.0f}}},
        {proud, -LETTER_LATITUDE - 0.05f, true},
    };
    pen->material = lacquer;
    pen->levels = 2;
    for (int side = 0; side < 3; side++) {
        pen->pose.orientation = quat_yaw_pitch(TAU * (float)side / 3.0f, 0.0f);
        for (int i = 0; i < COUNT(strokes); i++) {
            mesh_surface(pen, strokes[i].is_s ? 20 : 4, 1, stroke_point, &strokes[i]);
        }
    }
}

static void add_poles(MeshPen *pen, float radius) {
    const Material red = {POLE_RED, lacquer.roughness};
    const Material blue = {POLE_BLUE, lacquer.roughness};
    /* As bright as the poles: a chain with bright stripes would flicker as it swings. */
    const Material seam = {V3(0.17f, 0.17f, 0.19f), lacquer.roughness};
    const struct {
        const Material *material;
        float top;
    } zones[] = {
        {&blue, -BAND}, {&seam, BAND}, {&red, 0.92f}, {&lacquer, 1.06f}, {&red, GLM_PI_2f}};
    for (int i = 0; i < COUNT(zones); i++) {
        pen->material = *zones[i].material;
        mesh_zone(pen, VEC3_ZERO, VEC3_UP, radius, i == 0 ? -GLM_PI_2f : zones[i - 1].top,
                  zones[i].top);
    }
    add_letters(pen, radius);
}

/* The cannon's steel must be pulled off a stronger magnet, and lands as wood does; how its balls
 * meet each other is in gauss.c. Its collar keeps that magnet from turning. */
static void fit_for_cannon(BodyDef *def, BallKind kind, float radius) {
    const vec3s moment = V3(0.0f, magnet_moment(radius, CANNON_REMANENCE), 0.0f);
    def->substance = SUBSTANCE_SHOT;
    def->grip_speed = SHOT_GRIP_SPEED;
    def->grip -= SHOT_GRIP_PULLS * magnet_force(moment, moment, V3(0.0f, 2.0f * radius, 0.0f)).y;
    def->surface.restitution = kind == BALL_SHOT ? SHOT_LANDING : 0.0f;
    if (kind == BALL_DRIVER) {
        def->inertia = glms_vec3_fill(CLAMPED_INERTIA);
        def->spin_damping = CLAMPED_DAMPING;
        def->groups = CANNON_GROUP;
        def->grabbable = false;
    }
}

static bool is_steel(BallKind kind) {
    return kind == BALL_STEEL || kind == BALL_SHOT;
}

static Prop *build_ball(const Balls *balls, BallKind kind) {
    static const char *const names[BALL_KINDS] = {"magnet", "anchor",        "steel",
                                                  "shot",   "cannon-magnet", "wood"};
    const bool wooden = kind == BALL_WOOD, steel = is_steel(kind);
    const float radius = balls->radius;
    const float density = wooden  ? WOOD_DENSITY
                          : steel ? STEEL_DENSITY
                          : kind == BALL_DRIVER
                              ? CANNON_DENSITY
                              : setting_float(&balls->stage->settings, MAGNETS_DENSITY);
    const float mass = density * 2.0f / 3.0f * TAU * radius * radius * radius;
    const float weight = mass * STANDARD_GRAVITY;
    BodyDef def = {
        .type = kind == BALL_ANCHOR ? BODY_STATIC : BODY_DYNAMIC,
        .kind = names[kind],
        .mass = mass,
        /* Tuned. Magnets that meet chatter for some milliseconds: that is left to the sound. */
        .surface = {.friction = 0.35f,
                    .restitution = wooden ? 0.4f : 0.0f,
                    .rolling = 0.004f,
                    .spinning = 0.01f},
        .substance = wooden ? SUBSTANCE_WOOD : SUBSTANCE_MAGNET,
        .grip = GRIP_PULLS * balls->contact_pull + GRIP_WEIGHTS * weight,
        .grip_torque = (SWIVEL_PULLS * balls->contact_pull + SWIVEL_WEIGHTS * weight) * radius,
        .margin = 0.5f,
        .grabbable = kind != BALL_ANCHOR,
    };
    if (kind == BALL_SHOT || kind == BALL_DRIVER) {
        fit_for_cannon(&def, kind, radius);
    }
    Prop *ball = prop_begin(balls->stage, &def);
    ball->drawn_by_scene = true;  /* see lead_chain */
    ball->colliders.least = 0.0f; /* the anchor is solid however small */
    ball->pen.sides = SIDES;
    if (wooden || steel) {
        ball->pen.material = wooden ? beech : chrome;
        mesh_sphere(&ball->pen, VEC3_ZERO, radius);
    } else {
        add_poles(&ball->pen, radius);
    }
    prop_end(ball);
    return ball;
}

/* From z = 1, its tail, to z = -1, its north tip. */
static MeshId build_needle(MeshSet *meshes) {
    MeshPen pen = mesh_begin(meshes);
    for (int end = -1; end <= 1; end += 2) {
        const float sign = (float)end;
        const vec3s half[] = {V3(0.0f, 0.0f, sign), V3(0.24f * sign, 0.0f, 0.0f),
                              V3(-0.24f * sign, 0.0f, 0.0f)};
        pen.material =
            end < 0 ? (Material){POLE_RED, 0.7f} : (Material){{{0.01f, 0.015f, 0.04f}}, 0.7f};
        mesh_polygon(&pen, half, COUNT(half));
    }
    return mesh_end(&pen);
}

void balls_furnish(Balls *balls) {
    Stage *stage = balls->stage;
    const Arrangement *arrangement = &balls->arrangement;
    const float remanence = setting_float(&stage->settings, MAGNETS_REMANENCE);
    const vec3s moment = V3(0.0f, magnet_moment(balls->radius, remanence), 0.0f);
    balls->contact_pull = -magnet_force(moment, moment, V3(0.0f, 2.0f * balls->radius, 0.0f)).y;
    Prop *props[BALL_KINDS] = {0};
    for (int i = 0; i < balls->count; i++) {
        const Placing *placing = &arrangement->balls[i];
        const BallKind kind = placing->kind;
        Prop *ball = props[kind] = props[kind] != NULL ? props[kind] : build_ball(balls, kind);
        ball->body.tag = i;
        ball->body.velocity = placing->velocity;
        balls->bodies[i] = prop_place(ball, placing->pose);
        if (kind != BALL_WOOD) {
            magnet_set_add(
                balls->set, stage->world,
                &(MagnetDef){.body = balls->bodies[i],
                             .remanence = is_steel(kind)        ? 0.0f
                                          : kind == BALL_DRIVER ? CANNON_REMANENCE
                                                                : remanence,
                             .permeability = is_steel(kind) ? STEEL_PERMEABILITY : 0.0f});
            balls->magnetic_count++;
        }
    }
    for (int i = 0; i < TARGET_COUNT; i++) {
        const int index = arrangement->targets[i];
        stage->targets[i].body = index >= 0 ? balls->bodies[index] : 0;
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        balls->coils[hand] = coil_create(stage->world, balls->set, hand);
    }
    stage->draws_tool = true;
    balls->coil_meshes = coil_build_meshes(stage->meshes);
    balls->needle = build_needle(stage->meshes);
    worktable_build(stage, 1.0f);
    trophies_hang_under_sign(stage);
    meter_build(&balls->meter, stage);
    if (arrangement->targets[TARGET_PENDULUM] >= 0) {
        worktable_build_arm(stage);
    }
}
