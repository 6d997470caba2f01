#include "scenes/magnets/balls/coil.h"

#define MOST_FIELD 1.0f  /* inside it, T; a magnet has 2/3 of its remanence inside */
#define REST_REACH 0.13f /* from the palm, m */
#define ARM_REACH 0.08f  /* what is this near its rest needs no rod, m */
#define ROD_REACH 3.0f
#define AIM_SLACK 0.006f
#define DESCENT 0.14f
#define STAND_OFF 0.008f
#define LIFT_HEIGHT 0.33f
#define RESTING_SIZE 0.6f /* it is drawn small until it is used, to hide less */

/* Seconds. */
#define TRAVEL 0.22f
#define DWELL 0.55f /* from fire until it starts to lift */
#define LIFTING 0.9f
#define FAR_TAP 2.4f
#define NEAR_TAP 0.4f
#define CURRENT_LAG 0.04f

#define COIL_GROUP 2U /* aiming passes through the other coil */
#define OFF 0.01f     /* of full power */

#define BRAKING 0.8f          /* the share of its acceleration that it plans to stop with */
#define TOP_SPEED_AFTER 0.23f /* s of acceleration; a chain that goes faster cracks like a whip */
#define CLOSING 0.4f          /* the most of the gap that it covers in a step */

void tow_step(Tow *tow, vec3s goal, float acceleration) {
    const vec3s gap = glms_vec3_sub(goal, tow->position);
    const float stoppable = sqrtf(2.0f * BRAKING * acceleration * glms_vec3_norm(gap));
    const vec3s wanted = vec3_limit(glms_vec3_scale(gap, CLOSING / STEP_SECONDS),
                                    fminf(stoppable, TOP_SPEED_AFTER * acceleration));
    const vec3s change =
        vec3_limit(glms_vec3_sub(wanted, tow->velocity), acceleration * STEP_SECONDS);
    tow->velocity = glms_vec3_add(tow->velocity, change);
    tow->position = vec3_along(tow->position, tow->velocity, STEP_SECONDS);
}

void tow_digest(const Tow *tow, Digest *digest) {
    digest_floats(digest, tow->position.raw, 3);
    digest_floats(digest, tow->velocity.raw, 3);
}

CoilMeshes coil_build_meshes(MeshSet *meshes) {
    CoilMeshes built;
    MeshPen pen = mesh_begin(meshes);
    pen.sides = 32;
    pen.material = hall_polished;
    mesh_zone(&pen, VEC3_ZERO, VEC3_UP, COIL_RADIUS, 0.85f, GLM_PI_2f);
    mesh_zone(&pen, VEC3_ZERO, VEC3_UP, COIL_RADIUS, -GLM_PI_2f, -0.85f);
    pen.material = hall_brass;
    for (int side = -1; side <= 1; side += 2) {
        mesh_torus(&pen, V3(0.0f, (float)side * 0.75f * COIL_RADIUS, 0.0f), VEC3_UP,
                   0.68f * COIL_RADIUS, 0.002f);
    }
    pen.sides = 0;
    mesh_cone(&pen, V3(0.0f, 0.95f * COIL_RADIUS, 0.0f), V3(0.0f, 1.35f * COIL_RADIUS, 0.0f),
              0.007f, 0.004f);
    mesh_sphere(&pen, V3(0.0f, 1.4f * COIL_RADIUS, 0.0f), 0.0065f);
    built.frame = mesh_end(&pen);

    /* Turns at even heights, which is the winding that gives a pure dipole. */
    pen = mesh_begin(meshes);
    pen.sides = 32;
    pen.material = hall_copper;
    mesh_zone(&pen, VEC3_ZERO, VEC3_UP, 0.96f * COIL_RADIUS, -0.9f, 0.9f);
    pen.levels = 2;
    for (int turn = -5; turn <= 5; turn++) {
        const float height = 0.125f * (float)turn;
        mesh_torus(&pen, V3(0.0f, height * COIL_RADIUS, 0.0f), VEC3_UP,
                   0.96f * COIL_RADIUS * sqrtf(1.0f - height * height), 0.0019f);
    }
    built.winding = mesh_end(&pen);

    pen = mesh_begin(meshes);
    pen.sides = 14;
    pen.material = (Material){glms_vec3_scale(hall_brass.color, 0.25f), 0.6f, 0.8f};
    mesh_cylinder(&pen, VEC3_ZERO, VEC3_AHEAD, 1.0f);
    built.rod = mesh_end(&pen);
    return built;
}

/* Under the floor. */
static Pose parking(int hand) {
    return pose_at(V3((float)hand, -2.0f, 0.0f));
}

Coil coil_create(World *world, MagnetSet *set, int hand) {
    Coil coil = {.hand = hand};
    coil.body = world_add(world, &(BodyDef){.type = BODY_KINEMATIC,
                                            .kind = "coil",
                                            .shape = shape_sphere(COIL_RADIUS),
                                            .position = parking(hand).position,
                                            .surface = {.friction = 0.6f, .spinning = 0.05f},
                                            .substance = SUBSTANCE_METAL,
                                            .groups = COIL_GROUP,
                                            .ignores = GROUP_HANDS});
    coil.index = magnet_set_add(
        set, world, &(MagnetDef){.body = coil.body, .remanence = 1.5f * MOST_FIELD, .coil = true});
    return coil;
}

static vec3s rest_position(const Hand *hand) {
    return vec3_along(hand->pose.position, pose_ahead(hand->pose), REST_REACH);
}

/* It pushes without limit, so it must never pinch a ball against the table. */
static vec3s clear_of_ground(vec3s point, float clearance) {
    const float ground = worktable_ground(vec3_along(point, VEC3_UP, 0.25f));
    point.y = fmaxf(point.y, ground + clearance + COIL_RADIUS);
    return point;
}

/* Where it stops if it comes down on what a ray hit, leaning toward the side that was hit. */
static vec3s landing_place(const World *world, const Hit *hit) {
    const vec3s way = glms_vec3_normalize(vec3_along(hit->normal, VEC3_UP, 2.5f));
    const Hit landing = world_cast(world, &(Cast){.from = vec3_along(hit->point, way, DESCENT),
                                                  .to = hit->point,
                                                  .radius = COIL_RADIUS,
                                                  .ignores = COIL_GROUP | GROUPS_UNSEEN});
    return vec3_along(hit->point, way, DESCENT * (1.0f - landing.fraction) + STAND_OFF);
}

/* Chooses its place: just over what the hand points at, or else at rest. */
static void aim(Coil *coil, const World *world, const Hand *hand, float clearance) {
    const Ray ray = ray_of(hand->aim);
    const Hit hit = world_cast(world, &(Cast){.from = ray.origin,
                                              .to = ray_point(ray, ROD_REACH),
                                              .radius = AIM_SLACK,
                                              .ignores = COIL_GROUP | GROUPS_UNSEEN});
    const vec3s rest = rest_position(hand);
    const bool pointed = hit.body != 0 && hit.fraction > 0.0f;
    const vec3s found = pointed ? clear_of_ground(landing_place(world, &hit), clearance) : rest;
    coil->far = glms_vec3_distance(found, rest) > ARM_REACH;
    coil->offset = pose_local_point(hand->aim, coil->far ? found : rest);
    coil->lift = pose_local_point(
        hand->aim, vec3_along(hand->aim.position, VEC3_UP, coil->far ? LIFT_HEIGHT : 0.0f));
    coil->age = 0.0f;
    coil->wanted = true;
}

static void follow_hand(Coil *coil, const Hand *hand, const CoilLimits *limits) {
    coil->offset.z = glm_clamp(coil->offset.z - hand->reel, -ROD_REACH, 0.0f);
    const float risen = glm_smoothstep(DWELL, DWELL + LIFTING, coil->age);
    const vec3s goal = clear_of_ground(
        pose_point(hand->aim, vec3_along(coil->offset, coil->lift, risen)), limits->clearance);
    if (coil->solid) {
        /* It overshoots a goal that stops suddenly, but may not do so toward the ground. */
        const float before = coil->tow.position.y;
        tow_step(&coil->tow, goal, limits->acceleration);
        const float lowest =
            fminf(before, clear_of_ground(coil->tow.position, limits->clearance).y);
        if (coil->tow.position.y < lowest) {
            coil->tow.position.y = lowest;
            coil->tow.velocity.y = 0.0f;
        }
    } else {
        coil->tow = (Tow){.position = goal};
    }
}

/* It travels out and back as a picture only, so that it knocks nothing over on the way. */
static void move_body(Coil *coil, World *world, Cues *cues) {
    const bool solid = coil->out == 1.0f;
    if (solid != coil->solid) {
        world_place(world, coil->body, solid ? pose_at(coil->tow.position) : parking(coil->hand));
        cue_at(cues, &coil_relay, coil->tow.position, 0.7f, solid ? 1.0f : 0.75f);
        cue_haptic(cues, coil->hand, solid ? 0.6f : 0.3f, 0.03f);
    } else if (solid) {
        world_move(world, coil->body, pose_at(coil->tow.position));
    }
    coil->solid = solid;
}

void coil_step(Coil *coil, World *world, MagnetSet *set, const Input *input,
               const CoilLimits *limits, Cues *cues) {
    const Hand *hand = &input->hands[coil->hand];
    const bool empty_handed = hand->present && input->grabs[coil->hand].held == 0;
    if (input->fired[coil->hand] && empty_handed && !coil->wanted) {
        aim(coil, world, hand, limits->clearance);
        if (coil->far) {
            cue_at(cues, &coil_slide, hand->pose.position, 0.8f, 1.0f);
        }
    }
    if (coil->wanted) {
        coil->wanted = empty_handed && (hand->fire || coil->age < (coil->far ? FAR_TAP : NEAR_TAP));
        coil->age += STEP_SECONDS;
    }
    if (coil->wanted) {
        follow_hand(coil, hand, limits);
    }

    if (!coil->solid) {
        /* Its current runs whichever way attracts what it has come to. */
        coil->sign =
            dipoles_field_at(&set->dipoles, coil->tow.position, NULL).y > 0.0f ? 1.0f : -1.0f;
    }
    const bool powered = coil->wanted && coil->solid;
    coil->power = approach(coil->power, powered ? 1.0f : 0.0f, CURRENT_LAG, STEP_SECONDS);
    coil->power = powered || coil->power > OFF ? coil->power : 0.0f;
    const float pace = STEP_SECONDS / (coil->far ? TRAVEL : 0.2f * TRAVEL);
    coil->was_out = coil->out;
    coil->out = glm_clamp_zo(coil->out + (coil->wanted || coil->power > 0.0f ? pace : -pace));
    move_body(coil, world, cues);
    magnet_set_power(set, coil->index, coil->sign * coil->power * limits->field / MOST_FIELD);
    if (coil->power > 0.0f) {
        cue_sound(cues, &(SoundCue){.sound = &coil_hum,
                                    .position = coil->tow.position,
                                    .gain = 0.6f * coil->power,
                                    .voice = coil->hand});
    }
}

/* Three tubes, each inside the last, from a rubber grip. */
static void draw_rod(DrawList *list, MeshId rod, Pose fist, vec3s tip) {
    const vec3s grip_end = pose_point(fist, V3(0.0f, 0.05f, -0.025f));
    draw_mesh_between(list, &(Instance){.mesh = MESH_CYLINDER, .tint = V3(0.02f, 0.02f, 0.022f)},
                      pose_point(fist, V3(0.0f, -0.045f, 0.015f)), grip_end, 0.013f);
    for (int i = 0; i < 3; i++) {
        const vec3s from = glms_vec3_lerp(grip_end, tip, (float)i / 3.0f);
        const vec3s to = glms_vec3_lerp(grip_end, tip, (float)(i + 1) / 3.0f);
        draw_mesh_between(list, &(Instance){.mesh = rod}, from, to, 0.0045f - 0.0009f * (float)i);
    }
}

void coil_draw(const Coil *coil, const CoilMeshes *meshes, const Stage *stage, const Moment *moment,
               DrawList *list) {
    Hand *hand = &(Hand){.present = moment->input->hands[coil->hand].present,
                         .pose = hand_tool_pose(stage, coil->hand, moment)};
    const float out = glm_smoothstep(0.0f, 1.0f, glm_lerp(coil->was_out, coil->out, moment->blend));
    if (!hand->present || (out == 0.0f && moment->input->grabs[coil->hand].held != 0)) {
        return;
    }
    const vec3s place = coil->solid
                            ? world_blended_pose(stage->world, coil->body, moment->blend).position
                            : coil->tow.position;
    const vec3s centre = glms_vec3_lerp(rest_position(hand), place, out);
    const vec3s glow = glms_vec3_scale(V3(1.0f, 0.22f, 0.03f), coil->power);
    const float size = glm_lerp(RESTING_SIZE, 1.0f, out);
    Instance look = {.mesh = meshes->frame, .pose = pose_at(centre), .scale = glms_vec3_fill(size)};
    draw_mesh(list, &look);
    look.mesh = meshes->winding;
    look.glow = glms_vec3_scale(glow, 0.3f);
    draw_mesh(list, &look);
    draw_rod(list, meshes->rod, hand->pose, vec3_along(centre, VEC3_UP, 1.4f * COIL_RADIUS * size));
    draw_light(list, &(Light){.from = centre, .color = glms_vec3_scale(glow, 0.012f)});
    if (coil->power > 0.0f) {
        draw_glow(list, centre, 2.6f * COIL_RADIUS, glms_vec3_scale(glow, 0.2f));
    }
}

void coil_digest(const Coil *coil, Digest *digest) {
    digest_int(digest, coil->wanted + 2 * coil->far);
    digest_floats(digest, (const float[]){coil->age, coil->out, coil->power, coil->sign}, 4);
    digest_floats(digest, coil->offset.raw, 3);
    digest_floats(digest, coil->lift.raw, 3);
    tow_digest(&coil->tow, digest);
}
