#include "app/script/playback.h"

#include <string.h>

#include "core/log.h"
#include "scenes/lab/lab.h"

/* Closer than this to what it aims at, a hand has no steady direction to take. */
#define NEAREST_AIM 0.05f

void playback_start(Playback *playback, const Script *script) {
    *playback = (Playback){0};
    if (script != NULL) {
        playback->reader = script->body;
        playback->length = script->steps;
        playback->has_next = script_next(&playback->reader, &playback->next);
    }
}

bool playback_ended(const Playback *playback) {
    return playback->step >= playback->length;
}

void playback_let_go(Playback *playback) {
    for (int side = 0; side < HAND_COUNT; side++) {
        playback->limbs[side].hand.fire = playback->limbs[side].hand.grip = false;
    }
}

static void place_limbs(Playback *playback, const LoadedScene *loaded) {
    const Person first = loaded_scene_first_person(loaded);
    for (int side = 0; side < HAND_COUNT; side++) {
        playback->limbs[side] = (Limb){.hand = first.hands[side], .aim.active = true};
    }
    playback->limbs[PART_HEAD] = (Limb){.hand.pose = first.head};
    playback->placed = true;
    playback->lookout = VEC3_ZERO;
}

static vec3s locate(const Place *place, const LoadedScene *loaded) {
    if (place->target == NO_TARGET) {
        return place->offset;
    }
    return glms_vec3_add(stage_locate(loaded->stage, place->target), place->offset);
}

static bool has_arrived(const LimbMotion *motion) {
    return motion->elapsed >= motion->duration;
}

/* Moves a motion on by `steps`, and returns how far along it is, from 0 to 1. */
static float advance(LimbMotion *motion, int steps) {
    motion->elapsed = int_min(motion->elapsed + steps, motion->duration);
    if (has_arrived(motion)) {
        return 1.0f;
    }
    const float t = (float)motion->elapsed / (float)motion->duration;
    return motion->evenly ? t : glm_smooth(t);
}

static void follow_motions(Limb *limb, const LoadedScene *loaded, int steps) {
    Pose *pose = &limb->hand.pose;
    if (limb->move.active) {
        const float t = advance(&limb->move, steps);
        pose->position =
            glms_vec3_lerp(limb->move.from.position, locate(&limb->move.place, loaded), t);
        limb->move.active = !has_arrived(&limb->move);
    }
    if (limb->aim.active) {
        const float t = advance(&limb->aim, steps);
        const vec3s target = locate(&limb->aim.place, loaded);
        if (glms_vec3_distance(target, pose->position) > NEAREST_AIM) {
            const Pose aimed = pose_looking(pose->position, target);
            pose->orientation =
                (t < 1.0f ? pose_blend(limb->aim.from, aimed, t) : aimed).orientation;
        }
    }
    if (limb->turn.active) {
        const float radians_per_degree = glm_rad(advance(&limb->turn, steps));
        const versors turn =
            quat_from_rotation(glms_vec3_scale(limb->turn.place.offset, radians_per_degree));
        pose->orientation = glms_quat_normalize(glms_quat_mul(turn, limb->turn.from.orientation));
        limb->turn.active = !has_arrived(&limb->turn);
    }
    if (!limb->exact) {
        limb->hand.aim = *pose;
    }
}

static void begin_motion(Limb *limb, const ScriptAction *action, const LoadedScene *loaded) {
    LimbMotion motion = {.active = true,
                         .place = action->place,
                         .from = limb->hand.pose,
                         .duration = action->duration,
                         .evenly = action->evenly};
    if (action->verb == VERB_MOVE) {
        if (action->relative) {
            motion.place.offset = glms_vec3_add(motion.place.offset, motion.from.position);
        }
        limb->move = motion;
    } else {
        limb->aim = action->verb != VERB_TURN ? motion : (LimbMotion){0};
        limb->turn = action->verb == VERB_TURN ? motion : (LimbMotion){0};
    }
    limb->exact = false;
    /* A jump happens here, between steps, and so gives the hand no velocity. */
    follow_motions(limb, loaded, 0);
}

static void press(Limb *limb, const ScriptAction *action) {
    bool *held = action->grip ? &limb->hand.grip : &limb->hand.fire;
    bool *tapped = action->grip ? &limb->tapped_grip : &limb->tapped_fire;
    *tapped |= action->verb != VERB_RELEASE;
    limb->letting_go |= action->grip && *held && action->verb == VERB_RELEASE;
    *held = action->verb == VERB_HOLD;
    /* A hand that went on aiming at what it holds would chase it round and round. */
    if (action->grip && *held && has_arrived(&limb->aim)) {
        limb->aim.active = false;
    }
}

static void take_pose(Limb *limb, const Hand *pose) {
    const Hand before = limb->hand;
    limb->hand = *pose;
    limb->hand.fire = before.fire;
    limb->hand.grip = before.grip;
    limb->hand.fingers = before.fingers;
    limb->move = limb->aim = limb->turn = (LimbMotion){0};
    limb->exact = true;
}

static void teleport(Playback *playback, vec3s place) {
    const vec3s shift =
        vec3_level(glms_vec3_sub(place, playback->limbs[PART_HEAD].hand.pose.position));
    for (Limb *limb = playback->limbs; limb < playback->limbs + PART_COUNT; limb++) {
        limb->hand.pose.position = glms_vec3_add(limb->hand.pose.position, shift);
        limb->hand.aim.position = glms_vec3_add(limb->hand.aim.position, shift);
        limb->move.active = false;
    }
    playback->teleported = true;
}

/* A recording gives the head as it was, wherever that is. */
static void follow_lookout(Playback *playback, const LoadedScene *loaded) {
    const Stage *stage = loaded->stage;
    const bool away = stage_looks_out(stage);
    const vec3s lookout = away ? stage->layout.lookout.position : VEC3_ZERO;
    Limb *head = &playback->limbs[PART_HEAD];
    if (!head->exact && !glms_vec3_eqv(lookout, playback->lookout)) {
        *head = (Limb){.hand.pose =
                           away ? stage->layout.lookout : loaded_scene_first_person(loaded).head};
    }
    playback->lookout = lookout;
}

/* Zero, with a warning, if it names no loose body: that cannot be known before the run. One on a
 * joint has few places that it can be in, so it takes an orientation too. */
static BodyId find_body(const ScriptAction *action, const LoadedScene *loaded) {
    const Stage *stage = loaded->stage;
    const int target = action->place.target;
    const BodyId id = target != NO_TARGET ? stage->targets[target].body : action->body;
    const bool turned = glms_quat_norm(action->pose.pose.orientation) > 0.0f;
    if (loaded_scene_is_loose(loaded, id) &&
        (turned || world_info(stage->world, id)->joint_count == 0)) {
        return id;
    }
    log_line("the script cannot %s %s at %s s: it is not a loose body of %s",
             action->verb == VERB_PLACE ? "place" : "remove",
             target != NO_TARGET ? loaded->scene->targets[target]
                                 : number_text_exact(action->body).text,
             number_text((double)action->step / STEPS_PER_SECOND, DIGITS_SHOWN).text,
             loaded->scene->name);
    return 0;
}

/* For place, add and remove. False if there is nothing to do. */
static bool arrange(const ScriptAction *action, const LoadedScene *loaded, Command *command) {
    *command = (Command){.kind = COMMAND_ADD,
                         .pose = action->pose.pose,
                         .velocity = action->pose.velocity,
                         .spin = action->pose.spin,
                         .tag = action->tag};
    if (action->verb == VERB_ADD) {
        memcpy(command->thing, action->thing, sizeof command->thing);
        command->pose.orientation = quat_or_identity(command->pose.orientation);
        return true;
    }
    command->kind = action->verb == VERB_PLACE ? COMMAND_PLACE : COMMAND_REMOVE;
    command->body = find_body(action, loaded);
    if (command->body != 0 && glms_quat_norm(command->pose.orientation) == 0.0f) {
        command->pose.orientation = world_pose(loaded->stage->world, command->body).orientation;
    }
    return command->body != 0;
}

static bool press_instrument(const ScriptAction *action, const LoadedScene *loaded,
                             Command *command) {
    const int target = action->place.target;
    const BodyId id = target != NO_TARGET ? loaded->stage->targets[target].body : action->body;
    *command = (Command){.kind = COMMAND_PRESS, .body = id};
    if (!lab_has_button(loaded->stage->lab, id)) {
        log_line("the script's press at %s s does nothing: it is not of a stopwatch or a tape",
                 number_text((double)action->step / STEPS_PER_SECOND, DIGITS_SHOWN).text);
        return false;
    }
    return true;
}

/* True if the action is a command for the simulation. */
static bool act(Playback *playback, const ScriptAction *action, const LoadedScene *loaded,
                Command *command) {
    Limb *limb = &playback->limbs[action->part];
    switch (action->verb) {
    case VERB_TAP:
    case VERB_HOLD:
    case VERB_RELEASE:
        press(limb, action);
        break;
    case VERB_AIM:
    case VERB_LOOK:
    case VERB_MOVE:
    case VERB_TURN:
        begin_motion(limb, action, loaded);
        break;
    case VERB_POSE:
        take_pose(limb, &action->pose);
        break;
    case VERB_FINGERS:
        limb->hand.fingers = action->pose.fingers;
        break;
    case VERB_TELEPORT:
        teleport(playback, locate(&action->place, loaded));
        return false;
    case VERB_PLACE:
    case VERB_ADD:
    case VERB_REMOVE:
        return arrange(action, loaded, command);
    case VERB_SEED:
        *command = (Command){.kind = COMMAND_SEED, .seed = action->seed};
        return true;
    case VERB_PRESS:
        return press_instrument(action, loaded, command);
    case VERB_HIDE:
        limb->hand.fire = limb->hand.grip = false;
        break;
    case VERB_SET:
        *command = (Command){.kind = COMMAND_SET,
                             .setting = settings_entry(action->setting),
                             .value = action->value};
        return true;
    case VERB_SCENE:
        *command = (Command){.kind = COMMAND_SCENE, .scene = action->scene};
        playback->placed = false;
        return true;
    case VERB_RESET:
        *command = (Command){.kind = COMMAND_RESET};
        return true;
    case VERB_BEST:
    case VERB_END:
        return false;
    }
    limb->hand.present = action->verb != VERB_HIDE;
    return false;
}

bool playback_command(Playback *playback, const LoadedScene *loaded, Command *command) {
    if (!playback->placed) {
        place_limbs(playback, loaded);
    }
    while (playback->has_next && playback->next.step <= playback->step) {
        const ScriptAction action = playback->next;
        playback->has_next = script_next(&playback->reader, &playback->next);
        if (act(playback, &action, loaded, command)) {
            return true;
        }
    }
    follow_lookout(playback, loaded);
    return false;
}

Person playback_person(const Playback *playback) {
    Person person = {.head = playback->limbs[PART_HEAD].hand.pose,
                     .teleported = playback->teleported};
    for (int side = 0; side < HAND_COUNT; side++) {
        const Limb *limb = &playback->limbs[side];
        person.hands[side] = limb->hand;
        person.hands[side].fire =
            !playback_ended(playback) && (limb->hand.fire || limb->tapped_fire);
        person.hands[side].grip =
            !playback_ended(playback) && (limb->hand.grip || limb->tapped_grip);
    }
    return person;
}

static void step_limb(Limb *limb, const LoadedScene *loaded) {
    const bool letting_go = limb->letting_go;
    limb->letting_go = false;
    if (limb->exact) {
        return;
    }
    Hand *hand = &limb->hand;
    const Pose before = hand->pose;
    follow_motions(limb, loaded, 1);
    const vec3s shift = glms_vec3_sub(hand->pose.position, before.position);
    const versors turn =
        glms_quat_mul(hand->pose.orientation, glms_quat_conjugate(before.orientation));
    /* A throw is at the line's own time, with the motion that led up to it. */
    if (!letting_go) {
        hand->velocity = glms_vec3_scale(shift, STEPS_PER_SECOND);
        hand->spin = glms_vec3_scale(quat_to_rotation(turn), STEPS_PER_SECOND);
    }
    hand->reel = 0.0f;
}

Person playback_step(Playback *playback, const LoadedScene *loaded) {
    for (int part = 0; part < PART_COUNT; part++) {
        step_limb(&playback->limbs[part], loaded);
    }
    const Person person = playback_person(playback);
    for (int side = 0; side < HAND_COUNT; side++) {
        playback->limbs[side].tapped_fire = playback->limbs[side].tapped_grip = false;
    }
    playback->teleported = false;
    playback->step++;
    return person;
}
