#include "app/pacer.h"

/* Steps may take this share of the last frame's time, or the least budget if that is more. Slow
 * steps then make the simulation slow, rather than each frame longer than the one before. */
#define STEP_SHARE 0.5
#define LEAST_BUDGET_SECONDS 0.004
/* A head that moves this far between two samples has teleported. */
#define JUMP_METRES 0.5f
#define KNOWN_STILL 1e-6f /* m/s */

enum { MAX_EDGES = 4 };

Person person_blend(const Person *from, const Person *to, float t) {
    Person person = *to;
    if (t >= 1.0f || to->teleported ||
        glms_vec3_distance(from->head.position, to->head.position) > JUMP_METRES) {
        return person;
    }
    person.head = pose_blend(from->head, to->head, t);
    for (int side = 0; side < HAND_COUNT; side++) {
        const Hand *before = &from->hands[side];
        Hand *hand = &person.hands[side];
        if (before->present && hand->present) {
            hand->pose = pose_blend(before->pose, hand->pose, t);
            hand->aim = pose_blend(before->aim, hand->aim, t);
        }
    }
    return person;
}

/* While the simulation is held, presses that come and go are forgotten. */
static void button_note(PendingButton *button, bool down, bool held) {
    const bool promised = button->level != (button->edges % 2 == 1);
    button->edges += down != promised ? 1 : 0;
    if (held) {
        button->edges %= 2;
    } else if (button->edges > MAX_EDGES) {
        button->edges -= 2;
    }
}

/* Changes are kept for the frame's last steps, whose poses are the ones that they came with. */
static bool button_advance(PendingButton *button, int steps_left) {
    if (button->edges < steps_left) {
        return false;
    }
    button->edges--;
    button->level = !button->level;
    return true;
}

static int affordable_steps(const Pace *pace) {
    const double budget = fmax(STEP_SHARE * pace->seconds, LEAST_BUDGET_SECONDS);
    return budget >= MAX_FRAME_STEPS * pace->step_cost
               ? MAX_FRAME_STEPS
               : int_max((int)(budget / pace->step_cost), 1);
}

int pacer_plan(Pacer *pacer, const Person *person, const Pace *pace) {
    const bool held = pace->speed <= 0.0;
    pacer->before = pacer->now;
    pacer->now = *person;
    pacer->teleported |= person->teleported;
    pacer->slow = pace->speed < 1.0;
    for (int side = 0; side < HAND_COUNT; side++) {
        const Hand *hand = &person->hands[side];
        pacer->lost[side] |= pacer->before.hands[side].present && !hand->present;
        if (pacer->before.hands[side].grip && !hand->grip) {
            pacer->thrown[side] = *hand;
        }
        button_note(&pacer->fire[side], hand->fire, held);
        button_note(&pacer->grip[side], hand->grip, held);
        pacer->reel[side] = held ? 0.0f : pacer->reel[side] + hand->reel;
    }

    const double passed = fmax(pace->seconds * pace->speed * STEPS_PER_SECOND, 0.0);
    const double due = floor(pacer->owed + passed);
    const int most = affordable_steps(pace);
    if (due > most) {
        pacer->step_count = most;
        pacer->first = pacer->stride = 1.0f / (float)most;
        return most;
    }
    pacer->step_count = (int)due;
    if (pacer->step_count > 0) {
        pacer->first = (float)((1.0 - pacer->owed) / passed);
        pacer->stride = (float)(1.0 / passed);
    }
    pacer->owed += passed - due;
    return pacer->step_count;
}

int pacer_plan_step(Pacer *pacer, const Person *person) {
    pacer_plan(pacer, person, &(Pace){0});
    pacer->first = 1.0f;
    return pacer->step_count = 1;
}

void pacer_let_go(Pacer *pacer) {
    for (int side = 0; side < HAND_COUNT; side++) {
        pacer->fire[side] = pacer->grip[side] = (PendingButton){0};
    }
}

Person pacer_person(Pacer *pacer, int index) {
    bool changed = false, opened[HAND_COUNT];
    for (int side = 0; side < HAND_COUNT; side++) {
        changed |= button_advance(&pacer->fire[side], pacer->step_count - index);
        const bool gripped = button_advance(&pacer->grip[side], pacer->step_count - index);
        opened[side] = gripped && !pacer->grip[side].level;
        changed |= gripped;
    }
    const float t = changed ? 1.0f : pacer->first + (float)index * pacer->stride;
    Person person = person_blend(&pacer->before, &pacer->now, t);
    person.teleported = pacer->teleported;
    pacer->teleported = false;
    for (int side = 0; side < HAND_COUNT; side++) {
        /* In slow motion the step that lets go may come long after the hand did. */
        if (opened[side] && !person.teleported && pacer->thrown[side].present) {
            person.hands[side] = pacer->thrown[side];
        }
        /* With no velocity, one would be inferred from how far it went since the last step. */
        if (pacer->slow && !hand_is_moving(&person.hands[side])) {
            person.hands[side].velocity.y = KNOWN_STILL;
        }
        person.hands[side].fire = pacer->fire[side].level;
        person.hands[side].grip = pacer->grip[side].level;
        person.hands[side].reel = pacer->reel[side];
        person.hands[side].present &= !pacer->lost[side];
        pacer->reel[side] = 0.0f;
        pacer->lost[side] = false;
    }
    return person;
}
