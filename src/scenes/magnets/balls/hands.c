/* What hands do in the dipole model, and what they feel. */
#include <assert.h>

#include "scenes/magnets/balls/balls.h"
#include "stage/carry.h"

/* A chain is moved with this share of the acceleration that would part its top link, which leaves
 * some strength for its swinging. */
#define SPARE_SHARE 0.3f
#define LINK_PULLS 1.15f   /* a link holds more than a pair, as farther balls help */
#define GENTLEST 2.5f      /* m/s² */
#define LIGHT_LOAD 40.0f   /* m/s²: what can bear this goes wherever the hand does */
#define YANK 0.45f         /* m: a hand that gets so far ahead tears its ball away */
#define DOCKING_SPEED 0.8f /* m/s: a ball that goes by faster is being thrown */

int balls_in_hand(const Balls *balls, int hand) {
    const BodyId held = balls->stage->input.grabs[hand].held;
    if (held != 0) {
        const int index = world_info(balls->stage->world, held)->tag;
        return index < balls->magnetic_count && balls->bodies[index] == held ? index : -1;
    }
    return balls->coils[hand].power > 0.0f ? balls->coils[hand].index : -1;
}

static bool joined(const Balls *balls, int a, int b) {
    return magnet_set_cluster(balls->set, a) == magnet_set_cluster(balls->set, b);
}

/* The magnets of a cluster that are a ball's height clear of the table; none if it is anchored. */
static int count_lifted(const Balls *balls, int index) {
    int lifted = 0;
    for (int i = 0; i < balls->magnetic_count; i++) {
        const vec3s position = block_get(balls->set->dipoles.positions, i);
        if (joined(balls, i, index) && balls->arrangement.balls[i].kind == BALL_ANCHOR) {
            return 0;
        }
        lifted += joined(balls, i, index) && balls->arrangement.balls[i].kind == BALL_MAGNET &&
                  position.y > worktable_ground(position) + 3.0f * balls->radius;
    }
    return lifted;
}

/* A hand feels the pull on what it holds grow, then a jolt as something snaps on or breaks off. */
void balls_feel(Balls *balls, int hand, const Grab *grab, Cues *cues) {
    const int index = balls_in_hand(balls, hand);
    const int before = balls->carried[hand];
    balls->carried[hand] = index >= 0 ? magnet_set_cluster(balls->set, index)->magnets : 0;
    if (index < 0) {
        return;
    }
    const float pull =
        glms_vec3_norm(magnet_set_cluster(balls->set, index)->pull) / balls->contact_pull;
    const float strength = fminf(1.4f * sqrtf(pull) + 0.08f * balls->coils[hand].power, 1.0f);
    if (strength > 0.04f) {
        cue_haptic(cues, hand, strength, 3.0f * STEP_SECONDS);
    }
    if (balls->carried[hand] != before && !grab->began) {
        cue_haptic(cues, hand, 0.9f, 0.03f);
        if (balls->carried[hand] < before) {
            const vec3s position = block_get(balls->set->dipoles.positions, index);
            cue_at(cues, &magnet_part, position, 0.8f, 1.0f);
        }
    }
    balls->most_lifted = int_max(balls->most_lifted, count_lifted(balls, index));
}

/* The acceleration that a hand's load allows. */
static float bearable(const Balls *balls, int hand) {
    const World *world = balls->stage->world;
    const float load = (float)balls->carried[hand] * world_info(world, balls->bodies[0])->mass;
    if (balls->carried[hand] < 2) {
        return LIGHT_LOAD;
    }
    const float spare =
        LINK_PULLS * balls->contact_pull / load - glms_vec3_norm(world_gravity(world));
    return glm_clamp(SPARE_SHARE * spare, GENTLEST, LIGHT_LOAD);
}

void balls_add_dock(Balls *balls, Dock dock) {
    assert(balls->dock_count < MAX_DOCKS);
    balls->docks[balls->dock_count++] = dock;
}

/* A ball on a ray may come from any depth along it, so there the dock is seen flat, as from the
 * ray's origin. Returns the dock's nearest point, and writes by how far that is missed. */
static vec3s nearest_on_dock(const Dock *dock, vec3s goal, vec3s sight, float *miss) {
    const vec3s to_goal = glms_vec3_sub(goal, dock->from),
                span = glms_vec3_sub(dock->to, dock->from);
    const vec3s flat_goal = vec3_along(to_goal, sight, -glms_vec3_dot(to_goal, sight));
    const vec3s flat_span = vec3_along(span, sight, -glms_vec3_dot(span, sight));
    const vec3s nearest = segment_nearest(VEC3_ZERO, flat_span, flat_goal);
    *miss = glms_vec3_distance(nearest, flat_goal);
    return vec3_along(dock->from, span,
                      glms_vec3_norm(nearest) / fmaxf(glms_vec3_norm(flat_span), FLT_MIN));
}

/* Moves a held ball's goal to the nearest dock that has it in reach, if there is one. */
static bool dock_goal(const Balls *balls, int hand, Grab *grab) {
    const Input *input = &balls->stage->input;
    const int tag = grab->held != 0 ? world_info(balls->stage->world, grab->held)->tag : 0;
    if (tag >= balls->count || balls->bodies[tag] != grab->held ||
        input->grabs[1 - hand].held == grab->held ||
        (!balls->docked[hand] && glms_vec3_norm(grab->velocity) > DOCKING_SPEED)) {
        return false;
    }
    const vec3s goal = grab->goal.position, origin = input->hands[hand].aim.position;
    const vec3s sight =
        grab->afar ? vec3_direction(glms_vec3_sub(goal, origin), VEC3_ZERO) : VEC3_ZERO;
    float least = 1.0f;
    for (const Dock *dock = balls->docks; dock < balls->docks + balls->dock_count; dock++) {
        float miss = 0.0f;
        const vec3s place = nearest_on_dock(dock, goal, sight, &miss);
        if (miss < least * dock->reach &&
            glms_vec3_dot(glms_vec3_sub(place, origin), sight) >= 0.0f) {
            least = miss / dock->reach;
            grab->goal.position = place;
        }
    }
    return least < 1.0f;
}

/* The stage holds a ball at its grab's goal, which this moves back to the tow. */
static void tow_grab(Balls *balls, int hand, bool present) {
    Grab *grab = &balls->stage->input.grabs[hand];
    Tow *tow = &balls->tows[hand];
    if (grab->released != 0 && balls->towing[hand] && present) {
        grab->goal.position = tow->position;
        grab->velocity = tow->velocity;
        grab->spin = balls->docked[hand] ? VEC3_ZERO : grab->spin;
    }
    const float acceleration = bearable(balls, hand);
    const bool follows = grab->held != 0 && !grab->began && !balls->stage->input.teleported;
    balls->docked[hand] = follows && dock_goal(balls, hand, grab);
    balls->towing[hand] =
        balls->docked[hand] || (follows && acceleration < LIGHT_LOAD &&
                                glms_vec3_distance(tow->position, grab->goal.position) < YANK);
    if (balls->towing[hand]) {
        tow_step(tow, grab->goal.position, acceleration);
        grab->goal.position = tow->position;
    } else {
        *tow = (Tow){.position = grab->goal.position};
    }
}

void balls_use_hands(Balls *balls, const Input *input, Cues *cues) {
    Stage *stage = balls->stage;
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const CoilLimits limits = {.field = setting_float(&stage->settings, MAGNETS_COIL),
                                   .clearance = 2.2f * balls->radius,
                                   .acceleration = bearable(balls, hand)};
        Coil *coil = &balls->coils[hand];
        if (input->teleported && coil->solid && input->hands[hand].present) {
            carry_body(stage, hand, coil->body);
            coil->tow = (Tow){.position = world_position(stage->world, coil->body)};
        }
        if (coil->solid) {
            props_free_trapped(stage, coil->body);
        }
        coil_step(coil, stage->world, balls->set, input, &limits, cues);
        balls->played |= input->grabs[hand].held != 0 || coil->wanted;
        tow_grab(balls, hand, input->hands[hand].present);
    }
}
