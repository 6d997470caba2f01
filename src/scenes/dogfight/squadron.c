#include "scenes/dogfight/squadron.h"

#include <assert.h>

enum {
    FLIGHT_SIZE = 3,
    LOOK_STEPS = 10, /* each fighter looks for collisions once in this many steps */
};

/* All tuned; metres and seconds. */
#define OPENING_DISTANCE 52.0f
#define ARRIVAL_DISTANCE 190.0f
#define RALLY_DISTANCE 125.0f
#define SPLIT_DISTANCE 90.0f /* where a formation parts, for each to take its own aim */
#define BREAK_SECONDS 1.3f   /* before it would reach the head */
/* Close passes are rationed, as a stream of them would flicker. The rest turn away far out. */
#define EARLY_BREAK_DISTANCE 80.0f
#define PASSES_PER_SECOND 0.75f
#define ARRIVED 30.0f
#define FLIGHT_SPACING 28.0f
#define PASS_HEIGHT 7.0f /* of a fighter's centre as it skims the dome */
#define LEAST_HEIGHT 3.0f
#define CLIMB_SECONDS 0.4f
#define CLEARANCE (2.0f * FIGHTER_RADIUS + 3.0f)
#define LOOK_AHEAD 1.5f
#define MAX_SIDESTEP 22.0f
#define JINK_REACTION 0.15f
#define JINK_SECONDS 0.9f
#define JINK_REST 2.5f
#define OBSTACLE_CLEARANCE 18.0f
#define GUARDED_COSINE 0.5f /* a guard's screen covers 60 degrees from its nose */

/* As ratios to the wave's. */
static const struct {
    float speed, swerve;
} habits[FIGHTER_KINDS] = {
    [FIGHTER_PLAIN] = {1.0f, 1.0f},
    [FIGHTER_ACE] = {1.15f, 1.0f},
    [FIGHTER_BOMBER] = {0.7f, 0.25f},
    [FIGHTER_GUARD] = {0.9f, 0.6f},
};

/* Somewhere in the sky ahead, which a flat view takes in, or with `flanking` odds anywhere else. A
 * large wave spreads wider and deeper. */
static vec3s pick_station(Squadron *squadron, float distance, float flanking) {
    Random *random = &squadron->random;
    const float crowd = (float)squadron->difficulty.fighters / MAX_FIGHTERS;
    const float spread = 0.5f + 0.5f * crowd;
    const float bearing = random_unit(random) < flanking ? random_range(random, 1.0f, TAU - 1.0f)
                                                         : random_range(random, -spread, spread);
    const float elevation = random_range(random, 0.07f, 0.33f + 0.25f * crowd);
    const float depth = random_range(random, 0.0f, 30.0f + 300.0f * crowd);
    return glms_quat_rotatev(quat_yaw_pitch(bearing, elevation), V3(0, 0, -distance - depth));
}

Fighter *squadron_add(Squadron *squadron, Pose pose, Tactic tactic) {
    assert(squadron->count < MAX_FIGHTERS);
    const vec3s velocity = glms_vec3_scale(pose_ahead(pose), squadron->difficulty.speed);
    Prop *airframe = squadron->airframes[FIGHTER_PLAIN]; /* the kinds differ only in their mesh */
    airframe->body.tag = squadron->count;
    airframe->body.velocity = velocity;
    Fighter *fighter = &squadron->fighters[squadron->count++];
    *fighter = (Fighter){
        .body = prop_place(airframe, pose),
        .position = pose.position,
        .velocity = velocity,
        .tactic = tactic,
        .goal = pose.position,
        .leader = -1,
        .swerve = swerve_create(squadron->serial++, &squadron->random),
        .since_jink = JINK_REST,
    };
    squadron->alive++;
    return fighter;
}

void squadron_remove(Squadron *squadron, Fighter *fighter) {
    body_discard(squadron->world, &fighter->body);
    squadron->alive--;
}

/* A leader, and a wingman behind on each side. */
static void add_flight(Squadron *squadron, Pose pose, Tactic tactic) {
    const vec3s slots[FLIGHT_SIZE] = {{{0, 0, 0}}, {{-10.5f, 1.5f, 6.0f}}, {{10.5f, 1.5f, 6.0f}}};
    const int leader = squadron->count;
    for (int i = 0; i < FLIGHT_SIZE && squadron->count < squadron->difficulty.fighters; i++) {
        Fighter *fighter = squadron_add(squadron, pose_compose(pose, pose_at(slots[i])), tactic);
        fighter->leader = i == 0 ? -1 : leader;
        fighter->slot = slots[i];
    }
    const bool ace = random_unit(&squadron->random) < squadron->difficulty.aces;
    squadron->fighters[leader].kind = ace ? FIGHTER_ACE : FIGHTER_PLAIN;
}

/* Guards lead flights from the first on, and bombers from the last back. */
static void assign_kinds(Squadron *squadron) {
    const int flights = (squadron->count + FLIGHT_SIZE - 1) / FLIGHT_SIZE;
    for (int flight = 0, leader = 0; flight < flights; flight++, leader += FLIGHT_SIZE) {
        if (flights - flight <= squadron->difficulty.bombers) {
            squadron->fighters[leader].kind = FIGHTER_BOMBER;
        } else if (flight < squadron->difficulty.guards) {
            squadron->fighters[leader].kind = FIGHTER_GUARD;
        }
    }
}

static vec3s pick_empty_station(Squadron *squadron, float distance, float flanking) {
    for (int attempt = 0;; attempt++) {
        const vec3s station = pick_station(squadron, distance + 8.0f * (float)attempt, flanking);
        const Fighter *other = squadron_nearest(squadron, station);
        if (other == NULL || glms_vec3_distance(other->position, station) > FLIGHT_SPACING) {
            return station;
        }
    }
}

void squadron_launch(Squadron *squadron, const Difficulty *difficulty, bool opening) {
    for (int i = 0; i < squadron->count; i++) {
        if (squadron->fighters[i].body != 0) {
            squadron_remove(squadron, &squadron->fighters[i]);
        }
    }
    squadron->count = 0;
    squadron->difficulty = *difficulty;
    squadron->since_order = 0.0f;
    squadron->passes = FLIGHT_SIZE;

    const vec3s deck = V3(0.0f, EYE_HEIGHT, 0.0f);
    const vec3s first = opening ? V3(-3.0f, 11.0f, -OPENING_DISTANCE)
                                : pick_station(squadron, ARRIVAL_DISTANCE, 0.0f);
    add_flight(squadron, pose_looking(first, deck), TACTIC_ATTACK);
    while (squadron->count < difficulty->fighters) {
        const vec3s station = pick_empty_station(squadron, ARRIVAL_DISTANCE, difficulty->flanking);
        add_flight(squadron, pose_looking(station, deck), TACTIC_WAIT);
    }
    assign_kinds(squadron);
}

/* Ends a run. Some skim the deck, and the rest peel away in front of it. */
static void break_off(Squadron *squadron, Fighter *fighter) {
    Random *random = &squadron->random;
    const vec3s inward =
        vec3_direction(V3(-fighter->position.x, 0, -fighter->position.z), VEC3_AHEAD);
    const vec3s right = glms_vec3_cross(inward, VEC3_UP);
    fighter->tactic = TACTIC_BREAK;
    if (fighter->cleared && (random_unit(random) < 0.6f || fighter->age < 2.0f)) {
        const float aside = 0.8f * fighter->slot.x + random_range(random, -1.5f, 1.5f);
        fighter->goal = vec3_along(V3(0.0f, PASS_HEIGHT, 0.0f), right, aside);
    } else {
        const float side = copysignf(1.0f, glms_vec3_dot(fighter->velocity, right));
        fighter->goal = vec3_along(fighter->position, right, 25.0f * side);
        fighter->goal = vec3_along(fighter->goal, inward, 12.0f);
        fighter->goal.y = fighter->position.y + random_range(random, 0.0f, 10.0f);
    }
    fighter->cleared = false;
}

static void keep_or_leave_formation(const Squadron *squadron, Fighter *fighter, float distance) {
    const Fighter *leader = &squadron->fighters[fighter->leader];
    if (leader->body != 0) {
        fighter->tactic = leader->tactic == TACTIC_WAIT ? TACTIC_WAIT : TACTIC_ATTACK;
    }
    if (leader->body == 0 || distance < SPLIT_DISTANCE || fighter->since_jink < JINK_SECONDS ||
        leader->tactic == TACTIC_BREAK || leader->tactic == TACTIC_RALLY) {
        fighter->leader = -1;
    }
}

static void decide(Squadron *squadron, Fighter *fighter, vec3s head, bool truce) {
    const float distance = glms_vec3_distance(fighter->position, head);
    if (fighter->leader >= 0) {
        keep_or_leave_formation(squadron, fighter, distance);
        return;
    }
    const vec3s to_goal = glms_vec3_sub(fighter->goal, fighter->position);
    const bool arrived = glms_vec3_norm2(to_goal) < ARRIVED * ARRIVED;
    switch (fighter->tactic) {
    case TACTIC_ATTACK:
        if (distance < EARLY_BREAK_DISTANCE && !fighter->cleared && squadron->passes >= 1.0f &&
            fighter->kind != FIGHTER_BOMBER) {
            fighter->cleared = true;
            squadron->passes -= 1.0f;
        }
        if (truce || distance < (fighter->cleared ? BREAK_SECONDS * squadron->difficulty.speed
                                                  : EARLY_BREAK_DISTANCE)) {
            break_off(squadron, fighter);
        }
        break;
    case TACTIC_BREAK: /* until the goal is nearly abeam */
        if (arrived &&
            glms_vec3_dot(to_goal, fighter->velocity) < 5.0f * squadron->difficulty.speed) {
            fighter->tactic = TACTIC_RALLY;
            fighter->goal = pick_station(squadron, RALLY_DISTANCE, squadron->difficulty.flanking);
        }
        break;
    case TACTIC_RALLY:
        fighter->tactic = arrived ? TACTIC_WAIT : TACTIC_RALLY;
        break;
    case TACTIC_WAIT: /* it overshoots its goal, and so circles it */
        break;
    }
}

/* Sends in whoever has waited nearest, with any wingmen, if the deck is not busy enough. */
static void give_orders(Squadron *squadron) {
    squadron->since_order = fminf(squadron->since_order + STEP_SECONDS, 60.0f);
    Fighter *next = NULL;
    int attackers = 0;
    for (int i = 0; i < squadron->count; i++) {
        Fighter *fighter = &squadron->fighters[i];
        attackers += fighter->body != 0 && fighter->tactic == TACTIC_ATTACK;
        if (fighter->body != 0 && fighter->tactic == TACTIC_WAIT && fighter->leader < 0 &&
            (next == NULL || glms_vec3_norm2(fighter->goal) < glms_vec3_norm2(next->goal))) {
            next = fighter;
        }
    }
    const bool due = squadron->since_order >= squadron->difficulty.interval || attackers == 0;
    if (next != NULL && due && attackers < squadron->difficulty.attackers) {
        next->tactic = TACTIC_ATTACK;
        squadron->since_order = 0.0f;
    }
}

static vec3s look_around(const Squadron *squadron, const Fighter *fighter) {
    const float reach = CLEARANCE + 2.4f * squadron->difficulty.speed * LOOK_AHEAD;
    vec3s sidestep = VEC3_ZERO;
    for (int i = 0; i < squadron->count; i++) {
        const Fighter *other = &squadron->fighters[i];
        const vec3s offset = glms_vec3_sub(other->position, fighter->position);
        if (glms_vec3_norm2(offset) < reach * reach && other != fighter && other->body != 0) {
            const vec3s closing = glms_vec3_sub(other->velocity, fighter->velocity);
            sidestep =
                glms_vec3_add(sidestep, flight_avoid(offset, closing, CLEARANCE, LOOK_AHEAD));
        }
    }
    for (int i = 0; i < squadron->obstacle_count; i++) {
        const vec3s offset = glms_vec3_sub(squadron->obstacles[i], fighter->position);
        sidestep = glms_vec3_add(sidestep, flight_avoid(offset, glms_vec3_negate(fighter->velocity),
                                                        OBSTACLE_CLEARANCE, LOOK_AHEAD));
    }
    return vec3_limit(sidestep, MAX_SIDESTEP);
}

/* The slowest climb that keeps it above the ship, and above the dome if it is about to cross it. */
static float least_climb(const Fighter *fighter) {
    const vec3s place = vec3_level(fighter->position);
    const vec3s soon = vec3_along(place, vec3_level(fighter->velocity), 1.1f);
    const float nearest = glms_vec3_norm(segment_nearest(place, soon, VEC3_ZERO));
    const float floor = glm_lerp(PASS_HEIGHT, LEAST_HEIGHT, glm_smoothstep(10.0f, 22.0f, nearest));
    return (floor - fighter->position.y) / CLIMB_SECONDS;
}

static Steering plot_course(const Squadron *squadron, const Fighter *fighter, vec3s head) {
    const Difficulty *difficulty = &squadron->difficulty;
    const bool attacking = fighter->tactic == TACTIC_ATTACK;
    vec3s way = glms_vec3_sub(attacking ? head : fighter->goal, fighter->position);
    Steering course = {.speed = difficulty->speed * habits[fighter->kind].speed};
    /* The swerve narrows as it closes, to bring its guns to bear. */
    float swerve = difficulty->swerve * habits[fighter->kind].swerve *
                   glm_clamp(glms_vec3_norm(way) / 90.0f, 0.3f, 1.5f);
    if (fighter->leader >= 0) {
        const Fighter *leader = &squadron->fighters[fighter->leader];
        const Pose frame = {leader->position, quat_facing(leader->velocity)};
        const vec3s astray = glms_vec3_sub(pose_point(frame, fighter->slot), fighter->position);
        way = glms_vec3_add(leader->velocity, vec3_limit(glms_vec3_scale(astray, 1.5f), 16.0f));
        course.speed = glms_vec3_norm(way);
        swerve = 0.4f * difficulty->swerve;
    }
    course.heading = swerve_apply(&fighter->swerve, vec3_direction(way, VEC3_AHEAD), swerve);

    vec3s sidestep = fighter->sidestep;
    if (fighter->since_jink > JINK_REACTION && fighter->since_jink < JINK_SECONDS &&
        glms_vec3_norm2(sidestep) == 0.0f) {
        sidestep = fighter->jink;
        course.roll_rate = copysignf(TAU / (JINK_SECONDS - JINK_REACTION), fighter->jink.x);
    }
    course.sidestep = sidestep;
    course.least_climb = least_climb(fighter);
    course.heading = vec3_direction(
        vec3_along(course.heading, course.sidestep, 0.7f / difficulty->speed), course.heading);
    return course;
}

void squadron_steer(Squadron *squadron, vec3s head, bool truce) {
    if (!truce) {
        give_orders(squadron);
    }
    squadron->passes = fminf(squadron->passes + PASSES_PER_SECOND * STEP_SECONDS, FLIGHT_SIZE);
    squadron->turn = (squadron->turn + 1) % LOOK_STEPS;
    for (int i = 0; i < squadron->count; i++) {
        Fighter *fighter = &squadron->fighters[i];
        if (fighter->body == 0) {
            continue;
        }
        if (i % LOOK_STEPS == squadron->turn) {
            /* Averaged with the last, since a sidestep that works removes its own cause. */
            const vec3s needed =
                glms_vec3_lerp(fighter->sidestep, look_around(squadron, fighter), 0.5f);
            fighter->sidestep = glms_vec3_norm2(needed) > 0.05f ? needed : VEC3_ZERO;
        }
        swerve_advance(&fighter->swerve, STEP_SECONDS);
        fighter->since_jink = fminf(fighter->since_jink + STEP_SECONDS, JINK_REST);
        fighter->reload = fmaxf(fighter->reload - STEP_SECONDS, 0.0f);
        fighter->age = fminf(fighter->age + STEP_SECONDS, 60.0f);
        decide(squadron, fighter, head, truce);
        const Steering course = plot_course(squadron, fighter, head);
        flight_steer(squadron->world, fighter->body, &course);
    }
}

/* Bright fighters that sweep over the same part of the view, one after another, make it flash. So
 * one that follows another close to the deck is drawn as if in its shade. One that crosses the view
 * fast is dimmed too, as its own wings and struts follow each other. */
static float light_left(const Squadron *squadron, const Fighter *fighter) {
    const float distance = glm_max(glms_vec3_norm(fighter->position), 1.0f);
    const float close = 1.0f - glm_smoothstep(45.0f, 70.0f, distance);
    const float turning = glms_vec3_norm(glms_vec3_cross(fighter->position, fighter->velocity)) /
                          (distance * distance);
    float shade = 0.9f * glm_smoothstep(0.2f, 0.6f, turning); /* rad/s */
    for (int i = 0; i < squadron->count && close > 0.0f; i++) {
        const Fighter *other = &squadron->fighters[i];
        const float ahead = distance - glms_vec3_norm(other->position);
        if (other->body != 0 && ahead > 0.0f) {
            const float apart = glms_vec3_distance(other->position, fighter->position);
            shade = fmaxf(shade, glm_smoothstep(0.0f, 2.0f, ahead) *
                                     (1.0f - glm_smoothstep(18.0f, 30.0f, apart)));
        }
    }
    if (fighter->kind == FIGHTER_BOMBER || fighter->kind == FIGHTER_GUARD) { /* these are bright */
        shade = fmaxf(shade, 0.95f * (1.0f - glm_smoothstep(25.0f, 50.0f, distance)));
    }
    return 1.0f - 0.85f * close * shade;
}

/* Far off a fighter is a few pixels, which must not be lost among the stars, so it is given a
 * sheen. A swarm needs no such help, and would glitter. */
static void show(const Squadron *squadron, const Fighter *fighter, vec3s head) {
    const float distance = glms_vec3_distance(fighter->position, head);
    const float sheen = glm_smoothstep(20.0f, 140.0f, distance) *
                        (1.0f - 0.7f * (float)squadron->count / MAX_FIGHTERS);
    const Prop *airframe = squadron->airframes[fighter->kind];
    Instance *look = &prop_placement(airframe->stage, fighter->body)->look;
    look->mesh = airframe->look.mesh;
    look->tint = glms_vec3_fill(light_left(squadron, fighter));
    look->glow = glms_vec3_scale(V3(0.1f, 0.125f, 0.16f), sheen * look->tint.x);
    look->no_shadow = distance > 30.0f;
}

void squadron_follow_bodies(Squadron *squadron, vec3s head) {
    for (int i = 0; i < squadron->count; i++) {
        Fighter *fighter = &squadron->fighters[i];
        if (fighter->body != 0) {
            fighter->position = world_position(squadron->world, fighter->body);
            fighter->velocity = world_velocity(squadron->world, fighter->body);
            show(squadron, fighter, head);
        }
    }
}

bool squadron_may_fire(const Squadron *squadron, const Fighter *fighter, vec3s head) {
    return fighter->body != 0 && fighter->tactic == TACTIC_ATTACK && fighter->reload == 0.0f &&
           glms_vec3_distance2(fighter->position, head) < FIGHTER_RANGE * FIGHTER_RANGE &&
           gunnery_aim_test(world_pose(squadron->world, fighter->body), head);
}

vec3s squadron_scatter(Squadron *squadron, vec3s muzzle, vec3s head) {
    const vec3s across =
        glms_vec3_cross(glms_vec3_sub(head, muzzle), random_direction(&squadron->random));
    const float miss = random_range(&squadron->random, 0.0f, squadron->difficulty.scatter);
    return vec3_along(head, vec3_direction(across, VEC3_UP), miss);
}

bool squadron_is_guarded(const Squadron *squadron, const Fighter *fighter, vec3s point) {
    if (fighter->kind != FIGHTER_GUARD) {
        return false;
    }
    const vec3s way = vec3_direction(glms_vec3_sub(point, fighter->position), VEC3_UP);
    return glms_vec3_dot(pose_ahead(world_pose(squadron->world, fighter->body)), way) >
           GUARDED_COSINE;
}

void squadron_threaten(Squadron *squadron, Fighter *fighter) {
    Random *random = &squadron->random;
    const float odds = fighter->kind == FIGHTER_ACE     ? 1.0f
                       : fighter->kind == FIGHTER_PLAIN ? squadron->difficulty.evasion
                                                        : 0.0f;
    if (fighter->since_jink < JINK_REST || random_unit(random) >= odds) {
        return;
    }
    const vec3s across = glms_vec3_cross(fighter->position, random_direction(random));
    fighter->jink =
        glms_vec3_scale(vec3_direction(across, VEC3_UP), 0.5f * squadron->difficulty.speed);
    fighter->since_jink = 0.0f;
}

const Fighter *squadron_nearest(const Squadron *squadron, vec3s point) {
    const Fighter *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < squadron->count; i++) {
        const float distance = glms_vec3_distance2(squadron->fighters[i].position, point);
        if (squadron->fighters[i].body != 0 && distance < least) {
            nearest = &squadron->fighters[i];
            least = distance;
        }
    }
    return nearest;
}

void squadron_digest(const Squadron *squadron, Digest *digest) {
    digest_int(digest, (int64_t)squadron->random.state);
    digest_int(digest, squadron->serial * LOOK_STEPS + squadron->turn);
    digest_float(digest, squadron->since_order);
    digest_float(digest, squadron->passes);
    for (int i = 0; i < squadron->count; i++) {
        const Fighter *fighter = &squadron->fighters[i];
        digest_ints(digest,
                    (const int[]){(int)fighter->tactic, fighter->leader, fighter->cleared,
                                  (int)fighter->kind, fighter->wounds},
                    5);
        digest_floats(digest, fighter->goal.raw, 3);
        digest_floats(digest, fighter->sidestep.raw, 3);
        digest_floats(digest, fighter->swerve.phase.raw, 2);
        digest_floats(digest, (float[]){fighter->since_jink, fighter->reload, fighter->age}, 3);
    }
}
