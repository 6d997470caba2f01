#include "player/teaching.h"

#include "player/state.h"
#include "ui/cards.h"
#include "ui/feedback.h"

#define CARD_DISTANCE 1.2f
#define CARD_LOST 0.45f /* m from where it would be hung now, at which it follows */
#define CARD_SETTLED 0.03f
#define CARD_LAG 0.25f
#define FADE_SECONDS 0.15f
#define WARNING_SECONDS 6.0f /* over a script */
#define WARNING_RISE 0.45f   /* m, out of the way of the action */
#define LESSON_DELAY 1.0f    /* s, to enjoy the last thing first */
#define WALKED_SECONDS 0.3f
#define LABEL_RISE 0.16f /* m over the palm */
#define LABEL_NEAREST 0.55f
#define LABEL_SCALE 0.75f /* at 1 m */
#define FLAT_LABEL V3(0.0f, -0.56f, -1.2f)
#define FLAT_SHARE 0.95f /* the most of a flat view's width that a card fills */

const char *const player_lesson_names[] = {
    "mouse grab",       "mouse move",       "mouse menu",   "controllers grab",
    "controllers move", "controllers menu", "simple grab",  "simple move",
    "simple menu",      "hands grab",       "hands move",   "hands menu",
    "gamepad grab",     "gamepad move",     "gamepad menu", NULL,
};
_Static_assert(COUNT(player_lesson_names) == (DEVICE_GAMEPAD + 1) * LESSON_COUNT + 1,
               "each device has its own lessons");

unsigned player_taught(const Player *player) {
    return player->teaching.taught;
}

void player_recall(Player *player, unsigned taught) {
    player->teaching.taught = taught;
}

static unsigned lesson_bit(Device device, Lesson lesson) {
    return 1U << (device * LESSON_COUNT + lesson);
}

/* A headset may be tracked while it still lies on a desk, so the card follows a head that has
 * lost it. Otherwise it stays still in the room. */
static void hang_card(Teaching *teaching, const Controls *controls, float seconds) {
    const vec3s eye = controls->head.position;
    const Pose level = {eye, quat_yaw_pitch(vec3_yaw(pose_ahead(controls->head)), 0.0f)};
    const vec3s wanted = pose_point(level, V3(0, 0, -CARD_DISTANCE));
    const float miss = glms_vec3_distance(wanted, teaching->card.position);
    teaching->gliding = miss > (teaching->gliding ? CARD_SETTLED : CARD_LOST);
    if (!teaching->hung || controls->recentred) {
        teaching->card = (Pose){wanted, level.orientation};
        teaching->hung = true;
        teaching->gliding = false;
    } else if (teaching->gliding) {
        const float share = approach(0.0f, 1.0f, CARD_LAG, seconds);
        const vec3s lately = glms_vec3_sub(teaching->card.position, eye);
        const float turn = remainderf(vec3_yaw(pose_ahead(level)) - vec3_yaw(lately), TAU);
        const versors facing = quat_yaw_pitch(vec3_yaw(lately) + share * turn, 0.0f);
        const float distance = glm_lerp(hypotf(lately.x, lately.z), CARD_DISTANCE, share);
        const vec3s offset = V3(0, (1.0f - share) * lately.y, -distance);
        teaching->card = pose_compose((Pose){eye, facing}, pose_at(offset));
    }
}

static bool is_holding(const Input *input) {
    return input->grabs[HAND_LEFT].held != 0 || input->grabs[HAND_RIGHT].held != 0;
}

static void update_welcome(Player *player, const Controls *controls, const Status *status,
                           float seconds) {
    Teaching *teaching = &player->teaching;
    bool present = false, firing = false;
    for (int side = 0; side < HAND_COUNT; side++) {
        present |= player->person.hands[side].present;
        firing |= player->person.hands[side].fire || status->input->hands[side].fire;
    }
    /* The pull that started the program, if it is still held, must not clear the warning unread. */
    const bool began = (firing && teaching->armed) || is_holding(status->input);
    teaching->armed |= !firing && (present || teaching->age > FADE_SECONDS);
    teaching->age += seconds;
    teaching->dismissed |= status->scripted ? teaching->age > WARNING_SECONDS : began;
    if (player->menu.open) {
        teaching->dismissed = true;
        teaching->faded = 1.0f;
    } else if (teaching->dismissed) {
        teaching->faded = fminf(teaching->faded + seconds / FADE_SECONDS, 1.0f);
    } else if (controls->worn) {
        hang_card(teaching, controls, seconds);
    }
}

static int labelled_side(const Player *player) {
    return player->person.hands[HAND_RIGHT].present ? HAND_RIGHT : HAND_LEFT;
}

static void update_lessons(Player *player, const Status *status, float seconds, Cues *cues) {
    Teaching *teaching = &player->teaching;
    const Menu *menu = &player->menu;
    const bool done[LESSON_COUNT] = {
        [LESSON_GRAB] = is_holding(status->input),
        [LESSON_MOVE] = player->worn ? player->travel.jumping && player->travel.jump.y == 0.0f
                                     : player->travel.walked > WALKED_SECONDS,
        [LESSON_MENU] = menu->open && !teaching->in_menu && menu->view.page != PAGE_HELP,
    };
    const bool in_help = menu->open && menu->view.page == PAGE_HELP;
    teaching->revising = in_help && !teaching->in_help ? ~0U : teaching->revising;
    teaching->in_help = in_help;
    teaching->in_menu = menu->open;

    Lesson next = LESSON_COUNT;
    for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++) {
        const unsigned bit = lesson_bit(player->device, lesson);
        teaching->taught |= done[lesson] ? bit : 0;
        teaching->revising &= done[lesson] ? ~bit : ~0U;
        if (next == LESSON_COUNT && ((~teaching->taught | teaching->revising) & bit) != 0) {
            next = lesson;
        }
    }
    const bool due =
        next == teaching->lesson && next != LESSON_COUNT && teaching->dismissed && !menu->open;
    const bool was_hidden = teaching->waited <= LESSON_DELAY;
    teaching->waited = due ? teaching->waited + seconds : 0.0f;
    teaching->lesson = next;
    if (player->worn && was_hidden && teaching->waited > LESSON_DELAY) { /* look at this hand */
        const int side = labelled_side(player);
        feedback_give(cues, FEEDBACK_OPEN, side, player->person.hands[side].pose.position);
    }
}

void teaching_update(Player *player, const Controls *controls, const Status *status, float seconds,
                     Cues *cues) {
    if (!status->bare) {
        update_welcome(player, controls, status, seconds);
    }
    if (!status->bare && !status->scripted) {
        update_lessons(player, status, seconds, cues);
    }
}

/* For a card of that width at a place in the head's frame, made smaller if the view is narrow. */
static Canvas flat_canvas(const Status *status, vec3s place, float width, DrawList *list) {
    const float room = 2 * FLAT_SHARE * status->half_view.x * -place.z;
    const float zoom = status_zoom(status);
    place.y *= zoom;
    return (Canvas){.list = list,
                    .origin = pose_compose(list->head, pose_at(glms_vec3_scale(place, FLAT_SCALE))),
                    .scale = FLAT_SCALE * (room > 0.0f ? fminf(room / width, zoom) : 1.0f),
                    .on_top = true};
}

static void draw_welcome(const Player *player, const Status *status, DrawList *list) {
    const Teaching *teaching = &player->teaching;
    const float rise = status->scripted ? WARNING_RISE : 0.0f;
    Canvas canvas = flat_canvas(status, V3(0, rise, -CARD_DISTANCE), WELCOME_WIDTH, list);
    if (player->worn) {
        const Pose card = pose_compose(travel_room(&player->travel), teaching->card);
        canvas.origin = pose_compose(card, pose_at(V3(0, rise, 0)));
        canvas.scale = 1.0f;
    }
    canvas.transparency = teaching->faded;
    list->top_layer = LAYER_FRONT;
    if (status->scripted) {
        card_paint_warning(&canvas);
    } else {
        const MenuView *view = &player->menu.view;
        card_paint_welcome(&canvas, player->device,
                           player->worn && view->eyes + view->raised < SEATED_EYES);
    }
}

static void draw_lesson(const Player *player, const Status *status, DrawList *list) {
    Canvas canvas = flat_canvas(status, FLAT_LABEL, LESSON_WIDTH, list);
    const int side = labelled_side(player);
    const Hand *hand = &player->person.hands[side];
    if (player->worn) {
        /* The notices ride on the left hand, or on the only one. */
        const float rise = player->person.hands[HAND_LEFT].present && side == HAND_RIGHT
                               ? LABEL_RISE
                               : 1.6f * LABEL_RISE;
        const vec3s eye = list->head.position;
        const vec3s toward = glms_vec3_sub(vec3_along(hand->pose.position, VEC3_UP, rise), eye);
        const float distance = fmaxf(glms_vec3_norm(toward), LABEL_NEAREST);
        canvas.origin = (Pose){vec3_along(eye, vec3_direction(toward, VEC3_AHEAD), distance),
                               quat_facing(toward)};
        canvas.scale = LABEL_SCALE * distance;
        if (!hand->present || player->travel.hands[side].aiming) {
            return;
        }
        draw_line(list, &(Ribbon){.color = PAINT_ACCENT, .radius = 0.0012f, .opacity = 0.8f},
                  hand->pose.position,
                  pose_point(canvas.origin, V3(0, -canvas.scale * LESSON_HEIGHT / 2, 0)));
    }
    canvas.transparency =
        glm_clamp_zo(1.0f - (player->teaching.waited - LESSON_DELAY) / FADE_SECONDS);
    card_paint_lesson(&canvas, player->device, player->teaching.lesson, &status->key_labels);
}

void teaching_draw(const Player *player, const Status *status, DrawList *list) {
    if (status->bare) {
        return;
    }
    if (player->teaching.faded < 1.0f) {
        draw_welcome(player, status, list);
    } else if (player->teaching.waited > LESSON_DELAY && !status->scripted) {
        draw_lesson(player, status, list);
    }
}
