/* The ball pit of the benchmark, in a cage. Hands stir it, and fire drives a bowling ball in. */
#include "scenes/spin/pit/pit_world.h"
#include "scenes/spin/spin.h"
#include "scenes/spin/sport_goals.h"

#define NEAR_WALL (-1.25f)
#define WALL_HEIGHT 0.82f
#define LAUNCHER_GAP 0.25f /* from the left wall */
#define LAUNCHER_HEIGHT 1.3f
#define STRAY_DISTANCE 3.0f /* from the walls */
/* Of the balls, in luminance. */
/* The balls glow as thin plastic does. Deeper shade between them would flash in a splash. */
#define BALL_ALBEDO 0.06f
#define BALL_GLOW 0.22f
#define HAND_RADIUS 0.06f
#define HAND_JUMP 0.15f /* m in a step: a hand that moves farther has been teleported */

typedef struct BallPit {
    Spin *spin;
    Pit pit;
    BodyId *balls;
    BodyId hands[HAND_COUNT]; /* solid while they are in the pit */
    float commotion;          /* 0 to 1, for the rattle */
} BallPit;

static Site site(Pit pit) {
    const vec2s half = pit_half_size(&pit);
    const float beside = fminf(pit.centre.z - half.y - 0.9f, -3.4f); /* the signs stay in view */
    return (Site){
        .grounds = {.low = V2(-34, -40),
                    .high = V2(38, 28),
                    .stripe = V2(2, 4),
                    .pavilion = V2(-12, -44),
                    .flag = V2(4.0f, -33.0f),
                    .marquee = V2(1, 15),
                    .bandstand = V2(17, -1),
                    .shade = V2(0, pit.centre.z),
                    .shade_radius = 4.5f + half.x,
                    .friction = PIT_FRICTION},
        .layout = {.hint = "Stir the pit with a hand. {fire} to bowl into it.|{grab} a ball to "
                           "stir the pit. {fire} to bowl into it.",
                   .gaze = V3(0.0f, 1.0f, fminf(pit.centre.z, -2.0f)),
                   .sign = spin_facing_start(V3(-half.x - 1.9f, 1.05f, beside)),
                   .roam_min = V2(-28, -28),
                   .roam_max = V2(28, 24)},
        .tee = V3(-half.x - LAUNCHER_GAP, LAUNCHER_HEIGHT, pit.centre.z),
        .facing = GLM_PI_2f,
        .stand = V3(0.85f, 0.85f, NEAR_WALL + 0.25f),
        .board = V3(half.x + 1.7f, 1.05f, beside),
        .board_width = 1.0f,
        .graph = V3(half.x + 1.75f, 1.98f, beside - 0.3f),
        .graph_width = 1.2f,
        .rack = V3(-half.x - 0.85f, 0.62f, -1.85f),
        .mark = vec3_along(pit.centre, VEC3_UP, 0.75f),
        .extra_bodies = pit.ball_count,
    };
}

/* Rails, and wires through which the pile shows. Each side is one solid, smooth for the pile. */
static void add_cage(Stage *stage, const Pit *pit) {
    const float pad = 0.04f;
    const vec2s half = glms_vec2_adds(pit_half_size(pit), 0.004f);
    const vec3s corners[] = {V3(-half.x, 0, half.y), V3(half.x, 0, half.y), V3(half.x, 0, -half.y),
                             V3(-half.x, 0, -half.y)};
    Prop *prop = prop_begin_fixed(stage, "cage");
    prop->body.surface.friction = PIT_FRICTION;
    prop_shadow(prop, VEC3_ZERO, glms_vec2_adds(half, 0.35f), 0.8f);
    MeshPen *pen = GARDEN_TRIM(&prop->pen);
    for (int i = 0; i < PIT_WALLS; i++) {
        mesh_collider(pen, pit_wall(pit, i));
        const vec3s from = corners[i];
        const vec3s to = corners[(i + 1) % COUNT(corners)];
        const vec3s out = V3(copysignf(0.6f * pad, from.x), 0, copysignf(0.6f * pad, from.z));
        const vec3s next_out = V3(copysignf(0.6f * pad, to.x), 0, copysignf(0.6f * pad, to.z));
        const vec3s foot = glms_vec3_add(from, out);
        const vec3s next = glms_vec3_add(to, next_out);
        const vec3s top = vec3_along(foot, VEC3_UP, WALL_HEIGHT - pad);
        pen->sides = 0;
        pen->material = garden_white;
        mesh_bar(pen, foot, top, 0.06f, 0.06f);
        mesh_bar(pen, foot, next, 0.05f, 0.12f);
        mesh_bar(pen, top, vec3_along(next, VEC3_UP, WALL_HEIGHT - pad), 0.07f, 0.05f);
        pen->material = garden_brass;
        mesh_sphere(pen, vec3_along(top, VEC3_UP, 0.04f), 0.045f);
        pen->sides = 6;
        const int wires = (int)(glms_vec3_distance(from, to) / (1.7f * PIT_RADIUS)) + 1;
        for (int wire = 1; wire < wires; wire++) {
            const vec3s at = glms_vec3_lerp(from, to, (float)wire / (float)wires);
            mesh_strut(pen, at, vec3_along(at, VEC3_UP, top.y), 0.0035f);
        }
    }
    prop_place(prop, pose_at(pit->centre));
}

static void add_launcher(Stage *stage, vec3s launcher) {
    Prop *prop = prop_begin_fixed(stage, "launcher");
    MeshPen *pen = &prop->pen;
    prop->body.groups = GROUP_PERCH;
    pen->material = garden_varnish;
    mesh_cone(pen, VEC3_ZERO, V3(0, 0.06f, 0), 0.16f, 0.14f);
    pen->material = garden_brass;
    mesh_cone(pen, V3(0, launcher.y - 0.05f, 0), V3(0, launcher.y, 0), 0.02f, 0.045f);
    pen->material = garden_varnish;
    mesh_cone(pen, VEC3_ZERO, V3(0, launcher.y - 0.05f, 0), 0.05f, 0.02f);
    prop_place(prop, pose_at(vec3_level(launcher)));
}

static void add_garden(Stage *stage, const Pit *pit) {
    const vec2s half = pit_half_size(pit);
    const float x = half.x + 2.3f;
    const float back = pit->centre.z - half.y - 2.0f;
    Prop *prop = prop_begin_fixed(stage, "garden");
    MeshPen *pen = &prop->pen;
    pen->material = garden_timber;
    pen->material.color = V3(0.62f, 0.48f, 0.3f);
    garden_boards(pen, V2(-x, back), V2(x, 1.2f), 0.002f, (int)(14.0f * x), 2.6f);
    pen->material = garden_white;
    for (int side = -1; side <= 1; side += 2) {
        const vec3s top = V3((float)side * x, 2.5f, back);
        mesh_bar(pen, V3(top.x, 0, back), top, 0.08f, 0.08f);
        mesh_bar(pen, V3(top.x, 0, 1.2f), V3(top.x, top.y, 1.2f), 0.08f, 0.08f);
        garden_festoon(pen, top, V3(top.x, top.y, 1.2f), 12);
    }
    garden_bunting(pen, V3(-x, 2.5f, back), V3(x, 2.5f, back), (int)(7.0f * x));
    prop_fix(prop);
    const float aside = half.x + 0.4f; /* short of the boards, whatever the pit's size */
    garden_planters(stage, (const vec2s[]){V2(-aside, back + 0.4f), V2(aside, back + 0.4f)}, 2);
}

/* A thousand bright and dark balls on the move would break the flash rule. So these differ in hue
 * but not in luminance, and glow a little, which fills the shadows between them. */
static void add_balls(Stage *stage, const Pit *pit, BodyId *balls) {
    static const vec3s hues[] = {{{0.1f, 1.2f, 1.6f}},  {{0.3f, 0.95f, 3.1f}},
                                 {{1.5f, 0.65f, 3.1f}}, {{2.9f, 0.45f, 0.9f}},
                                 {{0.3f, 1.3f, 0.2f}},  {{2.0f, 0.85f, 0.0f}}};
    const BodyDef body = pit_ball();
    Prop *ball = ball_begin(stage, &body);
    ball_mesh_pit(&ball->pen);
    for (int i = 0; i < pit->ball_count; i++) {
        const vec3s hue = hues[(int)(noise_hash(9, i) * 60.0f) % COUNT(hues)];
        ball->look.tint = glms_vec3_scale(hue, BALL_ALBEDO);
        ball->look.glow = glms_vec3_scale(hue, BALL_GLOW);
        balls[i] = prop_place(ball, pose_at(pit_ball_position(pit, i)));
        /* A stray is dropped back in from above. */
        prop_placement(stage, balls[i])->home.position.y += WALL_HEIGHT;
    }
}

static void set_surfaces(World *world) {
    world_set_pair(world, SUBSTANCE_BOWLING_BALL, SUBSTANCE_SOFT, (Surface){.friction = 0.2f});
}

/* A shot that sets off downward would strike the post that it sits on. */
static void prepare(void *state, const Input *input, Cues *cues) {
    (void)input;
    (void)cues;
    const Spin *spin = ((const BallPit *)state)->spin;
    if (spin->fired != 0) {
        world_set_filter(spin->stage->world, spin->fired, 0, GROUP_PERCH);
    }
}

static bool is_over_pit(const Pit *pit, vec3s point) {
    const vec2s half = pit_half_size(pit);
    return fabsf(point.x - pit->centre.x) < half.x && fabsf(point.z - pit->centre.z) < half.y;
}

/* A hand that is not solid, as when it has let go of a ball deep in the pile, stirs all the same.
 */
static void move_hand(BallPit *game, int index, const Input *input) {
    World *world = game->spin->stage->world;
    const Hand *hand = &input->hands[index];
    BodyId *body = &game->hands[index];
    const vec3s palm = hand->pose.position;
    const bool stirs = !hand_is_solid(game->spin->stage, index) && hand->present &&
                       input->grabs[index].held == 0 && is_over_pit(&game->pit, palm) &&
                       palm.y < WALL_HEIGHT + 0.3f;
    if (*body != 0 &&
        (!stirs || glms_vec3_distance(world_position(world, *body), palm) > HAND_JUMP)) {
        world_remove(world, *body);
        *body = 0;
    }
    if (stirs && *body == 0) {
        *body = world_add(world, &(BodyDef){.type = BODY_KINEMATIC,
                                            .shape = shape_sphere(HAND_RADIUS),
                                            .position = palm,
                                            .groups = GROUP_HANDS});
    } else if (stirs && !glms_vec3_eqv(world_position(world, *body), palm)) {
        world_move(world, *body, pose_at(palm));
    }
}

static void step(void *state, const Input *input, Cues *cues) {
    BallPit *game = state;
    const Spin *spin = game->spin;
    const World *world = spin->stage->world;
    int count = 0;
    const Impact *impacts = world_impacts(world, &count);
    float din = 0.0f;
    for (const Impact *impact = impacts; impact < impacts + count; impact++) {
        din += impact->speed;
        for (int hand = 0; hand < HAND_COUNT; hand++) {
            if (impact->b == game->hands[hand]) {
                cue_haptic(cues, hand, fminf(0.1f + 0.25f * impact->speed, 0.7f), 0.02f);
            }
        }
    }
    game->commotion = approach(game->commotion, fminf(din / 15.0f, 1.0f), 0.1f, STEP_SECONDS);
    if (game->commotion > 0.01f) {
        cue_at(cues, &sport_rattle, vec3_along(game->pit.centre, VEC3_UP, 0.7f), game->commotion,
               1.0f);
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        move_hand(game, hand, input);
    }
    /* One of the pit's that is thrown is not brought back until it has landed. */
    for (const BallShot *shot = spin->shots; shot < spin->shots + MAX_SHOTS; shot++) {
        if (world_has(world, shot->ball) &&
            world_info(world, shot->ball)->substance == SUBSTANCE_SOFT) {
            prop_placement(spin->stage, shot->ball)->roams = shot->flight.body != 0;
        }
    }
}

static void draw(const void *state, const Moment *moment, DrawList *list) {
    const BallPit *game = state;
    (void)moment;
    draw_text(list, &game->spin->score, "%d balls to stir", game->pit.ball_count);
}

static int count_inside(const BallPit *game, const BodyId *balls, int count) {
    int inside = 0;
    for (int i = 0; i < count; i++) {
        inside += is_over_pit(&game->pit, world_position(game->spin->stage->world, balls[i]));
    }
    return inside;
}

static void report(const void *state, Results *results) {
    const BallPit *game = state;
    results_add(results, "pit_balls", game->pit.ball_count);
    results_add(results, "spilled",
                game->pit.ball_count - count_inside(game, game->balls, game->pit.ball_count));
}

static const char *check(const void *state) {
    const BallPit *game = state;
    const Spin *spin = game->spin;
    return count_inside(game, spin->balls, spin->ball_count) == 0 ? "no shot landed in the pit"
                                                                  : NULL;
}

static const Hooks hooks = {
    .prepare = prepare, .step = step, .draw = draw, .report = report, .check = check};

static void create(Spin *spin) {
    Stage *stage = spin->stage;
    BallPit *game = ARENA_NEW(stage->arena, BallPit);
    Pit pit = {.ball_count = setting_int(&stage->settings, SPIN_PIT_BALLS),
               .seed = stage->seed,
               .wall_height = WALL_HEIGHT};
    pit.centre = V3(0, 0, NEAR_WALL - pit_half_size(&pit).y);
    *game = (BallPit){
        .spin = spin, .pit = pit, .balls = ARENA_ARRAY(stage->arena, BodyId, pit.ball_count)};
    spin_lay_out(spin, site(pit));
    add_balls(stage, &pit, game->balls);
    add_cage(stage, &pit);
    add_launcher(stage, spin->site.tee);
    add_garden(stage, &pit);
    const float reach = pit_half_size(&pit).x + STRAY_DISTANCE;
    stage->bounds[0] = glms_vec3_sub(pit.centre, V3(reach, 2.0f, reach));
    stage->bounds[1] = glms_vec3_add(pit.centre, V3(reach, 12.0f, reach));
    stage_attach(stage, &hooks, game);
    pit_goals_attach(spin, &game->pit, game->balls);
}

const Sport pit_sport = {
    .title = "BALL PIT",
    .ball = &bowling_spec,
    .kind = "bowling-ball",
    .substance = SUBSTANCE_BOWLING_BALL,
    .ball_mesh = ball_mesh_bowling,
    .launch = {.speed = 14, .elevation = -38, .backspin = 300},
    .course = COURSE_AIR,
    .turf = {.friction = 0.5f, .restitution = 0.15f, .rolling = 0.15f, .spinning = 0.15f},
    .bar_length = 5.0f,
    .strike = &sport_mortar,
    .knock = &sport_thud,
    .ghostless = true, /* with no air on the ball, its ghost would fly inside it */
    .set_surfaces = set_surfaces,
    .create = create,
};
