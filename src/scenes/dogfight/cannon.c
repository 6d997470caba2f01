#include "scenes/dogfight/dogfight.h"

/* Metres. */
#define PIVOT_HEIGHT 0.68f
#define BARREL_OFFSET 0.27f
#define BARREL_LENGTH 1.65f
#define RECOIL 0.12f
#define LEAST_RANGE 12.0f
#define IDLE_RANGE 90.0f

/* Radians. */
#define CARRIAGE_SLACK 0.6f /* while the aim is this near, the carriage only creeps after it */
#define LOWEST_PITCH (-0.3f)
#define THREAT_ANGLE 0.1f /* a fighter notices a shot that is aimed this near its marker */

/* Seconds. */
#define CARRIAGE_LAG 0.22f
#define CREEP_LAG 2.5f
#define COOL_RELOAD 0.2f
#define HOT_RELOAD 0.4f
#define COOLED_RELOAD 0.14f /* with coolant in it */
#define COOLING_SECONDS 2.2f

#define SHOT_HEAT 0.11f
/* Holding the handles runs the pumps: a shot gives only this share of its heat. */
#define PUMPED_HEAT 0.4f

/* It is dark all over: stripes that run fast along the track would flicker. */
static void add_carriage(MeshPen *pen) {
    pen->material = gun_dark;
    mesh_box(pen, V3(0.0f, 0.12f, 0.0f), V3(1.0f, 0.14f, 0.66f));
    mesh_collider(pen, shape_capsule(V3(0.0f, 0.2f, 0.0f), V3(0.0f, 0.45f, 0.0f), 0.15f));
    pen->trim = true;
    for (int i = 0; i < 2; i++) {
        const float x = i == 0 ? -0.47f : 0.47f;
        mesh_box(pen, V3(x, 0.11f, 0.0f), V3(0.14f, 0.2f, 0.72f));
        mesh_box(pen, V3(x, 0.11f, 0.0f), V3(0.04f, 0.23f, 0.75f));
    }
    const vec2s post[] = {{{0.31f, 0.19f}}, {{0.31f, 0.25f}}, {{0.17f, 0.32f}}, {{0.14f, 0.42f}}};
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, post, COUNT(post));
    pen->material = gun_steel;
    mesh_cylinder(pen, V3(0.0f, 0.4f, 0.0f), V3(0.0f, PIVOT_HEIGHT, 0.0f), 0.1f);
    pen->material = gun_dark;
    mesh_torus(pen, V3(0.0f, 0.42f, 0.0f), VEC3_UP, 0.14f, 0.03f);
}

static void add_cradle(MeshPen *pen) {
    pen->material = gun_dark;
    mesh_collider(pen, shape_box(V3(BARREL_OFFSET + 0.115f, 0.125f, 0.48f)));
    pen->trim = true;
    mesh_sphere(pen, VEC3_ZERO, 0.2f);
    mesh_cylinder(pen, V3(-0.44f, 0.0f, 0.0f), V3(0.44f, 0.0f, 0.0f), 0.085f);
    mesh_box(pen, V3(0.0f, 0.02f, 0.1f), V3(0.34f, 0.17f, 0.55f));
    for (int i = 0; i < 2; i++) {
        const float x = i == 0 ? -BARREL_OFFSET : BARREL_OFFSET;
        pen->levels = MESH_LEVELS;
        pen->material = gun_shell;
        mesh_box(pen, V3(x, 0.0f, -0.08f), V3(0.23f, 0.25f, 0.85f));
        pen->material = gun_orange;
        mesh_box(pen, V3(x, 0.0f, -0.34f), V3(0.245f, 0.265f, 0.13f));
        pen->material = gun_dark;
        mesh_cone(pen, V3(x, 0.0f, 0.3f), V3(x, 0.0f, 0.46f), 0.108f, 0.088f);
        pen->material = gun_coil;
        mesh_torus(pen, V3(x, 0.0f, 0.46f), VEC3_AHEAD, 0.052f, 0.01f);
        pen->levels = 2;
        pen->material = gun_dark;
        for (int fin = 0; fin < 6; fin++) {
            mesh_box(pen, V3(x, 0.13f, 0.26f - 0.075f * (float)fin), V3(0.17f, 0.045f, 0.025f));
        }
        const vec3s hose[] = {V3(x, -0.1f, 0.25f), V3(0.9f * x, -0.24f, 0.33f),
                              V3(0.5f * x, -0.3f, 0.24f), V3(0.1f * x, -0.16f, 0.1f)};
        mesh_tube(pen, hose, COUNT(hose), 0.024f);
    }
}

static void add_barrel(MeshPen *pen) {
    pen->material = gun_steel;
    mesh_collider(pen, shape_capsule(V3(0, 0, -0.3f), V3(0, 0, 0.06f - BARREL_LENGTH), 0.065f));
    pen->trim = true;
    mesh_cone(pen, V3(0.0f, 0.0f, -0.2f), V3(0.0f, 0.0f, -BARREL_LENGTH), 0.062f, 0.04f);
    pen->material = gun_dark;
    mesh_cylinder(pen, V3(0.0f, 0.0f, -0.3f), V3(0.0f, 0.0f, -0.78f), 0.082f);
    mesh_cone(pen, V3(0.0f, 0.0f, 0.22f - BARREL_LENGTH), V3(0.0f, 0.0f, -BARREL_LENGTH), 0.06f,
              0.078f);
    pen->material = gun_coil;
    for (int i = 0; i < 3; i++) {
        mesh_torus(pen, V3(0.0f, 0.0f, -0.88f - 0.13f * (float)i), VEC3_AHEAD, 0.058f, 0.011f);
    }
}

vec3s cannon_lead(const Cannon *cannon, vec3s position, vec3s velocity) {
    return gunnery_lead(cannon->muzzle, OUR_BOLT_SPEED, position, velocity);
}

Ray cannon_sight(const Cannon *cannon, const Input *input) {
    const Hand *hand = &input->hands[cannon->hand];
    Ray sight =
        ray_of(cannon->manned && hand->present ? hand->aim
                                               : deck_outward(cannon->bearing, 0.0f, EYE_HEIGHT));
    yoke_steer(&cannon->yoke, input, &sight);
    return sight;
}

/* The cradle, trained on `target` as far as it can dip. */
static Pose train(float bearing, vec3s target) {
    const vec3s pivot = deck_outward(bearing, DECK_TRACK_RADIUS, PIVOT_HEIGHT).position;
    const vec3s way = glms_vec3_sub(target, pivot);
    const float pitch = fmaxf(atan2f(way.y, hypotf(way.x, way.z)), LOWEST_PITCH);
    return (Pose){pivot, quat_yaw_pitch(vec3_yaw(way), pitch)};
}

static vec3s barrel_place(int barrel, float along) {
    return V3(barrel == 0 ? -BARREL_OFFSET : BARREL_OFFSET, 0.0f, -along);
}

/* Its parts move at every step, so each has a plain solid or two for all its shapes. */
static Prop *build_part(Stage *stage, const char *kind, void (*add)(MeshPen *pen)) {
    Prop *part = prop_begin(
        stage, &(BodyDef){.type = BODY_KINEMATIC,
                          .kind = kind,
                          .ignores = GROUP_FENCE | GROUP_SHIP | GROUP_FIGHTER | GROUP_WRECK});
    add(&part->pen);
    prop_end(part);
    return part;
}

Cannon cannon_build(Stage *stage) {
    Prop *carriage = build_part(stage, "carriage", add_carriage);
    Prop *cradle = build_part(stage, "cradle", add_cradle);
    Prop *barrel = build_part(stage, "barrel", add_barrel);
    prop_shadow(carriage, VEC3_ZERO, V2(0.62f, 0.62f), 0.6f);
    cradle->drawn_by_scene = barrel->drawn_by_scene = true;
    const Pose level = deck_outward(0.0f, DECK_TRACK_RADIUS, PIVOT_HEIGHT);
    Cannon cannon = {
        .stage = stage,
        .hand = HAND_RIGHT,
        .range = IDLE_RANGE,
        .sight_range = IDLE_RANGE,
        .marked = NO_BOGEY,
        .yoke = yoke_build(stage),
        .muzzle = ray_point(ray_of(level), BARREL_LENGTH),
        .since_shot = {COOLING_SECONDS, COOLING_SECONDS},
    };
    cannon.carriage = prop_place(carriage, deck_outward(0.0f, DECK_TRACK_RADIUS, 0.0f));
    cannon.cradle = prop_place(cradle, level);
    for (int i = 0; i < 2; i++) {
        cannon.barrels[i] = prop_place(barrel, pose_compose(level, pose_at(barrel_place(i, 0))));
    }
    return cannon;
}

/* A hand with a pistol, the shield or scrap in it is busy. */
static bool may_work(const Cannon *cannon, const Input *input, int side) {
    const World *world = cannon->stage->world;
    const BodyId held = input->grabs[side].held;
    const bool busy = world_has(world, held) && (world_info(world, held)->groups & GROUP_ARMS);
    return input->hands[side].present && !busy;
}

static void choose_hand(Cannon *cannon, const Input *input) {
    const int other = HAND_COUNT - 1 - cannon->hand;
    const bool firing = input->hands[cannon->hand].fire;
    if (may_work(cannon, input, other) &&
        (!may_work(cannon, input, cannon->hand) || input->fired[other] ||
         (input->hands[other].fire && !firing))) {
        cannon->hand = other;
    }
    cannon->manned = may_work(cannon, input, cannon->hand);
}

/* Marks the bogey whose lead is nearest the ray. */
static Sighting find_range(Cannon *cannon, Ray sight, const Bogeys *bogeys) {
    const Sighting sighting = bogeys_sight(bogeys, sight, cannon->muzzle, OUR_BOLT_SPEED);
    cannon->marked = cannon->manned ? sighting.id : NO_BOGEY;
    cannon->range = cannon->marked == NO_BOGEY
                        ? IDLE_RANGE
                        : fmaxf(glms_vec3_distance(sighting.lead, sight.origin), LEAST_RANGE);
    cannon->sight_range = approach(cannon->sight_range, cannon->range, 0.12f, STEP_SECONDS);
    return sighting;
}

/* The cannon can whip round far faster than an arm. A part then jumps, and so bats nothing away. */
static void move_part(World *world, BodyId id, Pose goal) {
    const float fastest = 4.0f * STEP_SECONDS; /* m in a step */
    const Pose change = pose_compose(pose_inverse(world_pose(world, id)), goal);
    const float turn = glms_vec3_norm(quat_to_rotation(change.orientation));
    const float sweep = glms_vec3_norm(change.position) + turn * world_info(world, id)->radius;
    (sweep > fastest ? world_place : world_move)(world, id, goal);
}

static void run_carriage(Cannon *cannon, Ray sight) {
    const float astray = remainderf(vec3_yaw(sight.direction) - cannon->bearing, TAU);
    const float excess = astray - glm_clamp(astray, -CARRIAGE_SLACK, CARRIAGE_SLACK);
    cannon->bearing = remainderf(cannon->bearing, TAU) +
                      (excess / CARRIAGE_LAG + astray / CREEP_LAG) * STEP_SECONDS;
    move_part(cannon->stage->world, cannon->carriage,
              deck_outward(cannon->bearing, DECK_TRACK_RADIUS, 0.0f));
}

static void fire(Cannon *cannon, Pose cradle, Bolts *bolts, Cues *cues) {
    const int barrel = cannon->next_barrel;
    const vec3s mouth = pose_point(cradle, barrel_place(barrel, BARREL_LENGTH));
    const bool held = cannon->yoke.hands > 0;
    bolts_fire(bolts, mouth, glms_vec3_add(mouth, pose_ahead(cradle)), OUR_BOLT_SPEED)->weapon =
        held ? WEAPON_HANDLES : WEAPON_CANNON;
    cannon->next_barrel = 1 - barrel;
    cannon->since_shot[barrel] = 0.0f;
    cannon->requested = false;
    cannon->heat = fminf(cannon->heat + SHOT_HEAT * (held ? PUMPED_HEAT : 1.0f), 1.0f);
    cannon->reload = glm_lerp(COOL_RELOAD, HOT_RELOAD, glm_smoothstep(0.5f, 1.0f, cannon->heat));
    if (cannon->coolant > 0.0f) {
        cannon->heat = 0.0f;
        cannon->reload = COOLED_RELOAD;
    }
    if (held) {
        yoke_recoil(&cannon->yoke, &cannon->stage->input, cues);
    }
    cue_at(cues, &dogfight_cannon, mouth, 0.8f, 1.05f - 0.2f * cannon->heat);
    cue_haptic(cues, cannon->hand, 0.45f, 0.04f);
}

static bool trigger_held(const Cannon *cannon, const Input *input, const Sighting *sighting) {
    bool held = input->hands[cannon->hand].fire;
    for (int side = 0; side < HAND_COUNT; side++) {
        held |= input->grabs[side].held == cannon->yoke.body &&
                hand_wants_fire(&input->hands[side], sighting);
    }
    return held;
}

int cannon_step(Cannon *cannon, const Input *input, bool armed, const Bogeys *bogeys, Bolts *bolts,
                Cues *cues) {
    choose_hand(cannon, input);
    yoke_step(&cannon->yoke, input);
    const Ray sight = cannon_sight(cannon, input);
    const Sighting sighting = find_range(cannon, sight, bogeys);
    run_carriage(cannon, sight);
    const Pose cradle = train(cannon->bearing, ray_point(sight, cannon->range));
    cannon->muzzle = ray_point(ray_of(cradle), BARREL_LENGTH);
    move_part(cannon->stage->world, cannon->cradle, cradle);

    cannon->reload = fmaxf(cannon->reload - STEP_SECONDS, 0.0f);
    cannon->coolant = fmaxf(cannon->coolant - STEP_SECONDS, 0.0f);
    cannon->heat = approach(cannon->heat, 0.0f, COOLING_SECONDS, STEP_SECONDS);
    cannon->heat = cannon->heat > 1e-3f ? cannon->heat : 0.0f;
    for (int i = 0; i < 2; i++) {
        cannon->since_shot[i] = fminf(cannon->since_shot[i] + STEP_SECONDS, COOLING_SECONDS);
        move_part(cannon->stage->world, cannon->barrels[i],
                  pose_compose(cradle, pose_at(barrel_place(i, 0))));
    }
    const bool ready = armed && cannon->manned;
    cannon->requested = ready && (cannon->requested || input->fired[cannon->hand]);
    if (!ready || cannon->reload > 0.0f ||
        !(cannon->requested || trigger_held(cannon, input, &sighting))) {
        return NO_BOGEY;
    }
    fire(cannon, cradle, bolts, cues);
    return sighting.angle < THREAT_ANGLE ? sighting.id : NO_BOGEY;
}

/* The barrels are shown trained on the newest aim, ahead of their bodies. */
void cannon_draw(const Cannon *cannon, const Moment *moment, DrawList *list) {
    const Stage *stage = cannon->stage;
    const float bearing = vec3_yaw(stage_pose(stage, cannon->carriage, moment).position);
    const Pose cradle =
        train(bearing, ray_point(cannon_sight(cannon, moment->input), cannon->sight_range));
    draw_mesh(list, &(Instance){.mesh = prop_placement(stage, cannon->cradle)->look.mesh,
                                .pose = cradle});
    const vec3s glow =
        vec3_along(glms_vec3_scale(V3(0.55f, 0.08f, 0.01f), powf(cannon->heat, 4.0f)),
                   V3(0.01f, 0.05f, 0.2f), fminf(cannon->coolant, 1.0f));
    for (int i = 0; i < 2; i++) {
        const float since = cannon->since_shot[i];
        const float recoil = RECOIL * expf(-since / 0.09f);
        draw_mesh(list, &(Instance){.mesh = prop_placement(stage, cannon->barrels[i])->look.mesh,
                                    .pose = pose_compose(cradle, pose_at(barrel_place(i, -recoil))),
                                    .glow = glow});
        if (since < 0.8f) {
            draw_glow(list, pose_point(cradle, barrel_place(i, BARREL_LENGTH + 0.1f)), 0.11f,
                      glms_vec3_scale(BOLT_AMBER, 4.0f * expf(-since / 0.12f)));
        }
    }
}

void cannon_digest(const Cannon *cannon, Digest *digest) {
    digest_ints(digest, (const int[]){cannon->hand, cannon->next_barrel, cannon->requested}, 3);
    digest_floats(digest, (float[]){cannon->bearing, cannon->reload, cannon->heat}, 3);
    digest_floats(digest, (float[]){cannon->coolant, cannon->yoke.climb, cannon->yoke.recoil}, 3);
    digest_floats(digest, cannon->muzzle.raw, 3);
}
