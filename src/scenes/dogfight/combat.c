/* Who fires, what is hit, and what comes of it. */
#include "scenes/dogfight/dogfight.h"

enum {
    BURST_SHOTS = 2,
    HEAVY_BLOW = 4, /* in bolts: one that the shield turned, or thrown scrap */
    TORPEDO_POINTS = 50,
    PART_POINTS = 200,
    CORE_POINTS = 2000,
};

static const int fighter_points[FIGHTER_KINDS] = {
    [FIGHTER_PLAIN] = 100, [FIGHTER_ACE] = 300, [FIGHTER_BOMBER] = 300, [FIGHTER_GUARD] = 200};

/* All tuned. */
#define BURST_RELOAD 0.16f /* s, between the shots of a burst */
#define BOMBER_RELOAD 7.0f
#define NEAR_MISS_RADIUS 2.0f
#define WHIZZ_LEAD 0.1f      /* s */
#define RIPPLE_DISTANCE 1.3f /* from the head to where a hit shows */
#define TORPEDO_BURST 3.5f   /* from the head */
#define LONG_SHOT 60.0f      /* m, and then m/s across the line of sight */
#define CROSSING 15.0f

/* Something of the player's, and where it went in the last step. */
typedef struct Missile {
    Weapon weapon;
    vec3s from, to;
} Missile;

void combat_return_fire(Dogfight *dogfight, Cues *cues) {
    Squadron *squadron = &dogfight->squadron;
    const vec3s head = dogfight->head.position;
    for (int i = 0; i < squadron->count; i++) {
        Fighter *fighter = &squadron->fighters[i];
        if (!squadron_may_fire(squadron, fighter, head)) {
            continue;
        }
        const vec3s muzzle = pose_point(world_pose(dogfight->world, fighter->body),
                                        airframe_muzzle(fighter->shots % 2 == 0 ? -1.0f : 1.0f));
        if (fighter->kind == FIGHTER_BOMBER) {
            torpedoes_launch(&dogfight->torpedoes, muzzle, head, cues);
            fighter->reload = BOMBER_RELOAD;
            continue;
        }
        bolts_fire(&dogfight->green, muzzle, squadron_scatter(squadron, muzzle, head),
                   squadron->difficulty.bolt_speed);
        fighter->shots++;
        fighter->reload =
            fighter->shots % BURST_SHOTS == 0 ? squadron->difficulty.reload : BURST_RELOAD;
        cue_sound(cues, &(SoundCue){.sound = &dogfight_laser,
                                    .position = muzzle,
                                    .velocity = fighter->velocity,
                                    .gain = 0.8f,
                                    .pitch = fighter->kind == FIGHTER_ACE ? 1.2f : 1.0f});
    }
    cruiser_fire(&dogfight->cruiser, squadron, head, &dogfight->green, &dogfight->torpedoes, cues);
}

/* `size` is a ratio to a fighter's fireball. */
static void blow_up(Dogfight *dogfight, const Bogey *bogey, float size, int points, Cues *cues) {
    game_score(&dogfight->game, points);
    effects_explode(&dogfight->effects, bogey->position, bogey->velocity, size,
                    dogfight->head.position);
    const float pitch = random_range(&dogfight->random, 0.85f, 1.15f) / sqrtf(size);
    cue_at(cues, &dogfight_explosion, bogey->position, fminf(size, 1.0f), pitch);
    cue_chime(cues, &dogfight_kill, exp2f((float)dogfight->game.chain / 6.0f));
    cue_haptic(cues, dogfight->cannon.hand, 0.8f, 0.14f);
}

/* Repairs come when they are needed. */
static void drop_pod(Dogfight *dogfight, vec3s position) {
    const bool hurt = dogfight->game.shield < FULL_SHIELD - POD_REPAIR_POINTS;
    const bool repair = hurt && random_unit(&dogfight->random) < 0.7f;
    salvage_add_pod(&dogfight->salvage, position, repair ? POD_REPAIR : POD_COOLANT,
                    dogfight->head.position);
}

static void note_goals(const Dogfight *dogfight, const Fighter *fighter, Weapon weapon) {
    const vec3s way = glms_vec3_sub(fighter->position, dogfight->head.position);
    const float distance = glms_vec3_norm(way);
    const float across = glms_vec3_norm(glms_vec3_cross(way, fighter->velocity)) / distance;
    const bool aimed = weapon != WEAPON_SHIELD && weapon != WEAPON_SCRAP;
    const bool met[DOGFIGHT_GOALS] = {
        [GOAL_HANDLES] = weapon == WEAPON_HANDLES,
        [GOAL_LEAD] = aimed && distance > LONG_SHOT && across > CROSSING,
        [GOAL_SCRAP] = weapon == WEAPON_SCRAP,
        [GOAL_MIRROR] = weapon == WEAPON_SHIELD,
    };
    for (int goal = 0; goal < DOGFIGHT_GOALS; goal++) {
        if (met[goal]) {
            goals_meet(dogfight->stage, goal, fighter->position);
        }
    }
}

/* To armour. */
static int harm_of(Weapon weapon) {
    return weapon == WEAPON_SHIELD || weapon == WEAPON_SCRAP ? HEAVY_BLOW : weapon != WEAPON_PISTOL;
}

static void glance_off(Dogfight *dogfight, const Hit *hit, float pitch, Cues *cues) {
    effects_scorch(&dogfight->effects, hit->point, glms_vec3_scale(hit->normal, 6.0f));
    cue_at(cues, &dogfight_clang, hit->point, 0.8f, pitch);
}

static void strike_fighter(Dogfight *dogfight, Fighter *fighter, const Missile *missile,
                           const Hit *hit, Cues *cues) {
    const vec3s source = glms_vec3_lerp(missile->to, missile->from, 50.0f);
    if (harm_of(missile->weapon) < HEAVY_BLOW &&
        squadron_is_guarded(&dogfight->squadron, fighter, source)) {
        effects_ripple(&dogfight->effects, hit->point, hit->normal, 3.5f, V3(0.6f, 1.8f, 3.5f));
        cue_at(cues, &dogfight_parry, dogfight->cannon.muzzle, 0.35f, 1.5f);
        return;
    }
    fighter->wounds += harm_of(missile->weapon);
    if (fighter->kind == FIGHTER_BOMBER && fighter->wounds < BOMBER_ARMOUR) {
        glance_off(dogfight, hit, 1.0f + 0.15f * (float)fighter->wounds, cues);
        return;
    }
    wreckage_add(&dogfight->wreckage, fighter->body, &dogfight->random);
    squadron_remove(&dogfight->squadron, fighter);
    dogfight->game.kills++;
    blow_up(dogfight, &(Bogey){.position = fighter->position, .velocity = fighter->velocity},
            fighter->kind == FIGHTER_BOMBER ? 1.3f : 1.0f, fighter_points[fighter->kind], cues);
    note_goals(dogfight, fighter, missile->weapon);
    salvage_add_scrap(&dogfight->salvage, fighter->position, &dogfight->random);
    const Squadron *squadron = &dogfight->squadron;
    if (squadron->alive == squadron->count / 3 || squadron->alive == 2 * squadron->count / 3) {
        drop_pod(dogfight, fighter->position);
    }
}

static void strike_cruiser(Dogfight *dogfight, int index, Weapon weapon, const Hit *hit,
                           Cues *cues) {
    CruiserPart *part = &dogfight->cruiser.parts[index];
    if (harm_of(weapon) == 0 || !cruiser_is_exposed(&dogfight->cruiser, index)) {
        glance_off(dogfight, hit, 0.6f, cues);
        return;
    }
    if (part->armour > harm_of(weapon)) {
        part->armour -= harm_of(weapon);
        effects_explode(&dogfight->effects, hit->point, hit->normal, 0.35f,
                        dogfight->head.position);
        cue_at(cues, &dogfight_clang, hit->point, 1.0f, 1.0f);
        return;
    }
    const bool core = index == CRUISER_CORE;
    const float size = world_info(dogfight->world, part->body)->radius / 6.0f;
    cruiser_break(&dogfight->cruiser, index, &dogfight->random);
    blow_up(dogfight, &(Bogey){.position = hit->point}, core ? 3.0f : size,
            core ? CORE_POINTS : PART_POINTS, cues);
    salvage_add_scrap(&dogfight->salvage, hit->point, &dogfight->random);
    if (core) {
        drop_pod(dogfight, hit->point);
        goals_meet(dogfight->stage, GOAL_CRUISER, hit->point);
    }
}

/* True if it hit something. Wreckage is no cover: it would hide the rest of a formation. Nor is
 * the deck. */
static bool land(Dogfight *dogfight, const Missile *missile, Cues *cues) {
    Torpedo *torpedo = torpedoes_struck(&dogfight->torpedoes, missile->from, missile->to);
    if (torpedo != NULL) {
        torpedo->live = false;
        blow_up(dogfight, &(Bogey){.position = torpedo->position, .velocity = torpedo->velocity},
                0.5f, TORPEDO_POINTS, cues);
        return true;
    }
    const Hit hit = world_cast(
        dogfight->world, &(Cast){.from = missile->from,
                                 .to = missile->to,
                                 .ignores = ~(uint32_t)(GROUP_SHIP | GROUP_FIGHTER | GROUP_CRUISER),
                                 .swept = true});
    if (hit.body == 0) {
        return false;
    }
    const BodyInfo *info = world_info(dogfight->world, hit.body);
    if (info->groups == GROUP_FIGHTER) {
        strike_fighter(dogfight, &dogfight->squadron.fighters[info->tag], missile, &hit, cues);
    } else if (info->groups == GROUP_CRUISER) {
        strike_cruiser(dogfight, info->tag, missile->weapon, &hit, cues);
    } else {
        effects_scorch(&dogfight->effects, hit.point, glms_vec3_scale(hit.normal, 6.0f));
    }
    return true;
}

void combat_land_ours(Dogfight *dogfight, Cues *cues) {
    for (int i = dogfight->amber.count - 1; i >= 0; i--) {
        const LaserBolt *bolt = &dogfight->amber.items[i];
        if (land(dogfight, &(Missile){bolt->weapon, bolt->before, bolt->position}, cues)) {
            bolts_remove(&dogfight->amber, i);
        }
    }
    for (Scrap *scrap = dogfight->salvage.scrap; scrap < dogfight->salvage.scrap + MAX_SCRAP;
         scrap++) {
        if (scrap->body == 0 || scrap->state != SCRAP_SLUNG) {
            continue;
        }
        const Missile missile = {WEAPON_SCRAP,
                                 world_blended_pose(dogfight->world, scrap->body, 0.0f).position,
                                 world_position(dogfight->world, scrap->body)};
        if (land(dogfight, &missile, cues)) {
            body_discard(dogfight->world, &scrap->body);
        }
    }
}

/* Something that was going at `velocity` has reached the player. */
static void take_hit(Dogfight *dogfight, vec3s velocity, int damage, Cues *cues) {
    if (!game_damage(&dogfight->game, damage)) {
        return;
    }
    const vec3s back = glms_vec3_normalize(glms_vec3_negate(velocity));
    const vec3s point = vec3_along(dogfight->head.position, back, RIPPLE_DISTANCE);
    effects_ripple(&dogfight->effects, point, back, 0.42f, V3(4.0f, 1.1f, 0.5f));
    effects_glare(&dogfight->effects, back, V3(2.2f, 0.2f, 0.1f));
    cue_at(cues, &dogfight_damage, point, 1.0f, damage > BOLT_DAMAGE ? 0.7f : 1.0f);
    cue_both_hands(cues, 1.0f, 0.25f);
    if (dogfight->game.phase == PHASE_OVER) {
        cue_chime(cues, &dogfight_defeat, 1.0f);
        cue_both_hands(cues, 1.0f, 0.8f);
        goals_offer_score(dogfight->stage,
                          (Score){.value = dogfight->game.score, .detail = dogfight->game.wave});
    }
}

/* It is heard from a little before it is abeam, so that its pitch falls as it goes by. */
static void pass_by(Dogfight *dogfight, const LaserBolt *bolt, vec3s from, vec3s to, Cues *cues) {
    const float speed2 = glms_vec3_norm2(bolt->velocity);
    const float was_due = -glms_vec3_dot(from, bolt->velocity) / speed2; /* s until it is abeam */
    const float due = -glms_vec3_dot(to, bolt->velocity) / speed2;
    const vec3s miss = vec3_along(to, bolt->velocity, due);
    const float closeness = 1.0f - glms_vec3_norm(miss) / NEAR_MISS_RADIUS;
    if (closeness > 0.0f && was_due > WHIZZ_LEAD && due <= WHIZZ_LEAD) {
        cue_sound(cues, &(SoundCue){.sound = &dogfight_whizz,
                                    .position = bolt->position,
                                    .velocity = bolt->velocity,
                                    .gain = 0.4f + 0.6f * closeness});
    }
    if (closeness > 0.0f && was_due > 0.0f && due <= 0.0f) {
        const vec3s nearest = glms_vec3_add(dogfight->head.position, miss);
        dogfight->near_misses++;
        effects_glare(&dogfight->effects, nearest, glms_vec3_scale(BOLT_GREEN, 0.22f * closeness));
        cue_haptic(cues, hand_toward(dogfight->head, nearest), 0.15f + 0.35f * closeness, 0.07f);
    }
}

void combat_land_theirs(Dogfight *dogfight, vec3s head_before, Cues *cues) {
    const vec3s head = dogfight->head.position;
    for (int i = dogfight->green.count - 1; i >= 0; i--) {
        const LaserBolt *bolt = &dogfight->green.items[i];
        /* Its move is taken in the head's frame, so no speed is too high. */
        const vec3s from = glms_vec3_sub(bolt->before, head_before);
        const vec3s to = glms_vec3_sub(bolt->position, head);
        const vec3s miss = segment_nearest(from, to, VEC3_ZERO);
        const bool nearing = glms_vec3_dot(from, bolt->velocity) < 0.0f;
        if (nearing &&
            sidearms_parry(&dogfight->sidearms, bolt, &dogfight->bogeys, &dogfight->amber, cues)) {
            effects_glare(&dogfight->effects, bolt->before, V3(0.1f, 0.4f, 0.6f));
            bolts_remove(&dogfight->green, i);
            continue;
        }
        if (glms_vec3_norm(miss) <= HEAD_RADIUS) {
            take_hit(dogfight, bolt->velocity, BOLT_DAMAGE, cues);
            bolts_remove(&dogfight->green, i);
            continue;
        }
        if (nearing) {
            pass_by(dogfight, bolt, from, to, cues);
        }
        if (bolt->position.y < 0.0f && bolt->before.y >= 0.0f &&
            glms_vec3_norm(bolt->position) < DECK_RADIUS) {
            effects_scorch(&dogfight->effects, bolt->before, V3(0.0f, 3.0f, 0.0f));
            bolts_remove(&dogfight->green, i);
        }
    }
    for (int i = 0; i < MAX_TORPEDOES; i++) {
        Torpedo *torpedo = &dogfight->torpedoes.items[i];
        if (torpedo->live && glms_vec3_distance(torpedo->position, head) < TORPEDO_BURST) {
            torpedo->live = false;
            effects_explode(&dogfight->effects, torpedo->position, VEC3_ZERO, 0.5f, head);
            take_hit(dogfight, torpedo->velocity, TORPEDO_DAMAGE, cues);
        }
    }
}
