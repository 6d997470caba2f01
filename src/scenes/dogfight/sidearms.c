#include "scenes/dogfight/dogfight.h"
#include "stage/wield.h"

/* All tuned. Seconds. */
#define PISTOL_RELOAD 0.15f /* between pulls */
#define PISTOL_REPEAT 0.33f /* while the trigger is held */
#define LONG_AGO 1.0f
#define LOOSE_SECONDS 1.2f /* before it starts back to its stand */
#define RETURN_LAG 0.25f
#define SPREAD_LAG 0.08f
#define RECHARGE_SECONDS 9.0f

#define SWEPT_BRIGHTNESS 0.15f
#define PISTOL_KICK 0.12f   /* rad */
#define PARRY_CHARGE 0.25f  /* of a full one */
#define PARRY_ASSIST 0.35f  /* a reflection this near a lead marker is bent onto it, rad */
#define CURSOR_FIELD 0.85f  /* m along a mouse's ray, to where the field is thrown */
#define ON_ITS_STAND 0.005f /* m, and rad */

Sidearms sidearms_build(Stage *stage) {
    Pose homes[SIDEARM_COUNT];
    armoury_stands(stage, homes);
    Prop *pistol = armoury_pistol(stage);
    Prop *shield = armoury_shield(stage);
    Sidearms sidearms = {.stage = stage, .field = armoury_field(stage), .charge = 1.0f};
    for (int i = 0; i < SIDEARM_COUNT; i++) {
        sidearms.items[i] =
            (Sidearm){.body = prop_place(i == SIDEARM_SHIELD ? shield : pistol, homes[i]),
                      .hand = -1,
                      .since_shot = LONG_AGO,
                      .range = MARKER_RANGE};
    }
    return sidearms;
}

/* On its way back it passes through things, so that nothing can keep it from its stand. */
static void go_home(const Stage *stage, Sidearm *arm) {
    World *world = stage->world;
    const Pose home = prop_placement(stage, arm->body)->home, now = world_pose(world, arm->body);
    const vec3s way = glms_vec3_sub(home.position, now.position);
    const vec3s turn =
        quat_to_rotation(glms_quat_mul(home.orientation, glms_quat_conjugate(now.orientation)));
    const bool returning = arm->loose > LOOSE_SECONDS;
    const bool away = arm->hand < 0 && glms_vec3_norm(way) + glms_vec3_norm(turn) > ON_ITS_STAND;
    arm->loose = away ? fminf(arm->loose + STEP_SECONDS, 2.0f * LOOSE_SECONDS) : 0.0f;
    if (arm->loose > LOOSE_SECONDS) {
        world_set_filter(world, arm->body, GROUP_ARMS, UINT32_MAX);
        world_set_motion(world, arm->body, vec3_limit(glms_vec3_divs(way, RETURN_LAG), 4.0f),
                         glms_vec3_divs(turn, RETURN_LAG));
    } else if (returning) {
        world_set_filter(world, arm->body, GROUP_ARMS, SIDEARM_IGNORES);
        if (arm->hand < 0) {
            world_place(world, arm->body, home);
        }
    }
}

static void hold(Stage *stage, Sidearm *arm, const Input *input) {
    /* It stays up between quick shots: a pistol that bobbed at each would flicker. */
    const float kick = PISTOL_KICK * (1.0f - glm_smoothstep(0.12f, 0.6f, arm->since_shot));
    const int last = arm->hand;
    arm->hand = -1;
    for (int side = 0; side < HAND_COUNT; side++) {
        if (input->grabs[side].held == arm->body) {
            arm->hand = arm->hand < 0 || side == last ? side : arm->hand;
            stage_wield(stage, side,
                        (Pose){V3(0.0f, 0.0f, 0.08f * kick), quat_yaw_pitch(0.0f, kick)});
        }
    }
}

static void work_pistol(const Stage *stage, Sidearm *pistol, const Bogeys *bogeys, Bolts *bolts,
                        Cues *cues) {
    const Hand *hand = &stage->input.hands[pistol->hand];
    const Ray ray = ray_of(hand->aim);
    const vec3s muzzle = pose_point(hand->pose, PISTOL_MUZZLE);
    const Sighting sighting = bogeys_sight(bogeys, ray, muzzle, OUR_BOLT_SPEED);
    const float range = sighting.id != NO_BOGEY ? glms_vec3_norm(sighting.lead) : MARKER_RANGE;
    pistol->range = approach(pistol->range, range, 0.12f, STEP_SECONDS);
    pistol->requested |= stage->input.fired[pistol->hand];
    if (pistol->requested
            ? pistol->since_shot >= PISTOL_RELOAD
            : pistol->since_shot >= PISTOL_REPEAT && hand_wants_fire(hand, &sighting)) {
        bolts_fire(bolts, muzzle, ray_point(ray, pistol->range), OUR_BOLT_SPEED)->weapon =
            WEAPON_PISTOL;
        pistol->since_shot = 0.0f;
        pistol->requested = false;
        cue_at(cues, &dogfight_pistol, muzzle, 0.7f, 1.0f);
        cue_haptic(cues, pistol->hand, 0.55f, 0.03f);
    }
}

/* Bright wires that are swept before the face would flash, so they fade as they move. */
static float brightness(const Sidearms *sidearms) {
    return glm_lerp(1.0f, SWEPT_BRIGHTNESS, glm_smoothstep(0.1f, 0.5f, sidearms->sweep));
}

static void fade_shield(Sidearms *sidearms) {
    const World *world = sidearms->stage->world;
    const BodyId body = sidearms->items[SIDEARM_SHIELD].body;
    const float speed = glms_vec3_norm(world_velocity(world, body)) +
                        SHIELD_RADIUS * glms_vec3_norm(world_spin(world, body));
    sidearms->sweep = glm_clamp(speed, fmaxf(sidearms->sweep - STEP_SECONDS, 0.0f), 1.0f);
    prop_placement(sidearms->stage, body)->look.tint = glms_vec3_fill(brightness(sidearms));
}

void sidearms_step(Sidearms *sidearms, const Input *input, bool armed, const Bogeys *bogeys,
                   Bolts *bolts, Cues *cues) {
    for (int i = 0; i < SIDEARM_COUNT; i++) {
        Sidearm *arm = &sidearms->items[i];
        arm->since_shot = fminf(arm->since_shot + STEP_SECONDS, LONG_AGO);
        hold(sidearms->stage, arm, input);
        go_home(sidearms->stage, arm);
        if (i != SIDEARM_SHIELD && arm->hand >= 0 && armed) {
            work_pistol(sidearms->stage, arm, bogeys, bolts, cues);
        } else {
            arm->requested = false;
        }
    }
    fade_shield(sidearms);
    sidearms->charge = fminf(sidearms->charge + STEP_SECONDS / RECHARGE_SECONDS, 1.0f);
    const bool open = sidearms->items[SIDEARM_SHIELD].hand >= 0 && sidearms->charge >= PARRY_CHARGE;
    sidearms->spread =
        open || sidearms->spread > 0.01f
            ? approach(sidearms->spread, open ? 1.0f : 0.0f, SPREAD_LAG, STEP_SECONDS)
            : 0.0f;
}

/* A mouse cannot lift its glove before its face, so its field stands on the cursor. */
static Pose field_pose(const Sidearms *sidearms, const Moment *moment) {
    const Sidearm *shield = &sidearms->items[SIDEARM_SHIELD];
    if (shield->hand >= 0 && hand_is_cursor(&moment->input->hands[shield->hand])) {
        return pose_compose(moment->input->hands[shield->hand].aim,
                            pose_at(V3(0.0f, 0.0f, -CURSOR_FIELD)));
    }
    return pose_compose(stage_pose(sidearms->stage, shield->body, moment), pose_at(SHIELD_FACE));
}

bool sidearms_parry(Sidearms *sidearms, const LaserBolt *bolt, const Bogeys *bogeys, Bolts *ours,
                    Cues *cues) {
    const int hand = sidearms->items[SIDEARM_SHIELD].hand;
    if (hand < 0 || sidearms->charge < PARRY_CHARGE) {
        return false;
    }
    const Pose field = field_pose(sidearms, &(Moment){1.0f, &sidearms->stage->input});
    const vec3s normal = pose_ahead(field);
    const Ray path = {bolt->before, glms_vec3_normalize(bolt->velocity)};
    const float distance = ray_hit_plane(path, field.position, normal);
    /* With some to spare, as the field moves too. */
    if (distance > 1.2f * glms_vec3_distance(bolt->before, bolt->position)) {
        return false;
    }
    const vec3s point = ray_point(path, distance);
    if (glms_vec3_distance(point, field.position) > SHIELD_RADIUS * sidearms->spread) {
        return false;
    }
    /* The law of reflection: r = d - 2 (d . n) n. */
    const Ray back = {
        point, vec3_along(path.direction, normal, -2.0f * glms_vec3_dot(path.direction, normal))};
    const Sighting sighting = bogeys_sight(bogeys, back, point, OUR_BOLT_SPEED);
    const vec3s toward = sighting.angle < PARRY_ASSIST ? sighting.lead : ray_point(back, 1.0f);
    bolts_fire(ours, point, toward, OUR_BOLT_SPEED)->weapon = WEAPON_SHIELD;
    sidearms->charge -= PARRY_CHARGE;
    sidearms->parries++;
    cue_at(cues, &dogfight_parry, point, 1.0f, 0.8f + 0.4f * sidearms->charge);
    cue_haptic(cues, hand, 0.9f, 0.1f);
    return true;
}

void sidearms_draw(const Sidearms *sidearms, const Moment *moment, DrawList *list) {
    if (sidearms->spread > 0.0f) { /* it reddens as it runs down */
        const vec3s tint = glms_vec3_lerp(V3(5.0f, 0.4f, 0.1f), glms_vec3_one(),
                                          glm_smoothstep(0.2f, 0.9f, sidearms->charge));
        draw_mesh(list, &(Instance){.mesh = sidearms->field,
                                    .pose = field_pose(sidearms, moment),
                                    .scale = glms_vec3_fill(SHIELD_RADIUS * sidearms->spread),
                                    .tint = glms_vec3_scale(tint, brightness(sidearms)),
                                    .no_shadow = true});
    }
    for (const Sidearm *arm = sidearms->items; arm < sidearms->items + SIDEARM_SHIELD; arm++) {
        if (arm->since_shot < 0.3f) {
            const Pose pose = stage_pose(sidearms->stage, arm->body, moment);
            draw_glow(list, pose_point(pose, PISTOL_MUZZLE), 0.035f,
                      glms_vec3_scale(BOLT_AMBER, 3.0f * expf(-arm->since_shot / 0.06f)));
        }
    }
}

void sidearms_digest(const Sidearms *sidearms, Digest *digest) {
    digest_floats(digest, (float[]){sidearms->spread, sidearms->charge}, 2);
    for (const Sidearm *arm = sidearms->items; arm < sidearms->items + SIDEARM_COUNT; arm++) {
        digest_ints(digest, (const int[]){arm->hand, arm->requested}, 2);
        digest_floats(digest, (float[]){arm->loose, arm->since_shot, arm->range}, 3);
    }
}
