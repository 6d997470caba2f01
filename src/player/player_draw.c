#include <stdio.h>
#include <string.h>

#include "player/pointer.h"
#include "player/state.h"
#include "ui/menu.h"

#define FLAT_TAG_SIZE 0.03f /* at 1 m */
#define FLAT_TAG_TOP 0.53f  /* likewise, where the view ends at 0.577 */
#define TAG_MARGINS 3.0f    /* of its size */
#define HAND_TAG_SIZE 0.016f
#define HEAD_CLEARANCE 0.2f /* m; a camera any nearer is looking out of it */
#define HAND_SPAN 0.2f
#define NEAREST_TAG 0.5f /* m; words any nearer are hard to focus on */

enum { MAX_NOTICES = 4, NOTICE_BYTES = 128 };

typedef struct Notices {
    char lines[MAX_NOTICES][NOTICE_BYTES];
    int count;
} Notices;

static void write_time(char out[16], float ms) {
    if (isnan(ms)) {
        snprintf(out, 16, "-");
    } else {
        snprintf(out, 16, "%.2f ms", (double)fminf(ms, 9999.0f));
    }
}

static Notices gather_notices(const Player *player, const Status *status) {
    Notices notices = {0};
    if (!status->bare && (status->paused || status->speed < 1.0f)) {
        snprintf(notices.lines[notices.count++], NOTICE_BYTES, "%s",
                 status->paused ? "Paused" : widgets_speed_words(status->speed));
    }
    if (setting_int(&status->common, VIEW_FRAME_TIMES)) {
        char cpu[16];
        char gpu[16];
        write_time(cpu, status->cpu_ms);
        write_time(gpu, status->gpu_ms);
        snprintf(notices.lines[notices.count++], NOTICE_BYTES, "CPU %s   GPU %s", cpu, gpu);
    }
    if (player->teleport_armed) {
        snprintf(notices.lines[notices.count++], NOTICE_BYTES, "Hold, aim at the floor, let go");
    }
    if (status->notice != NULL) {
        snprintf(notices.lines[notices.count++], NOTICE_BYTES, "%s", status->notice);
    }
    return notices;
}

/* A canvas that faces the head from just above a hand. */
static Canvas canvas_over(const Player *player, int side, DrawList *list) {
    const float clearance = player->hands[side].controller.has_joints ? 0.14f : 0.08f;
    const vec3s palm = player->person.hands[side].pose.position;
    const vec3s eye = list->head.position;
    const vec3s toward = glms_vec3_sub(vec3_along(palm, VEC3_UP, clearance), eye);
    const float distance = fmaxf(glms_vec3_norm(toward), NEAREST_TAG);
    const vec3s place = vec3_along(eye, vec3_direction(toward, VEC3_AHEAD), distance);
    return (Canvas){list, {place, quat_facing(toward)}, .scale = 1.0f, .on_top = true};
}

/* At the top of a flat view. In a headset nothing is fixed to the face, so they ride on a hand. */
static void draw_notices(const Player *player, const Status *status, DrawList *list) {
    const Notices notices = gather_notices(player, status);
    const Hand *hands = player->person.hands;
    const int side = hands[HAND_LEFT].present ? HAND_LEFT : HAND_RIGHT;
    if (player->worn && !hands[side].present) {
        return;
    }
    const vec3s top = glms_vec3_scale(V3(0, FLAT_TAG_TOP * status_zoom(status), -1), FLAT_SCALE);
    const Canvas flat = {list, pose_compose(list->head, pose_at(top)), FLAT_SCALE, .on_top = true};
    const Canvas canvas = player->worn ? canvas_over(player, side, list) : flat;
    float size = player->worn ? HAND_TAG_SIZE : FLAT_TAG_SIZE * status_zoom(status);
    for (int i = 0; i < notices.count && !player->worn && status->half_view.x > 0.0f; i++) {
        size = fminf(size,
                     2 * status->half_view.x / (text_width(notices.lines[i], 1.0f) + TAG_MARGINS));
    }
    const float pitch = (player->worn ? -2.3f : 2.3f) * size;
    /* The place nearest to a hand is kept for the tag of its palm. */
    for (int i = 0; i < notices.count; i++) {
        paint_tag(&canvas, V2(0, pitch * (float)(i + player->worn)), size, PAINT_TEXT,
                  notices.lines[i]);
    }
}

static void draw_wearers_ray(const Player *player, const Input *shown, int side, DrawList *list) {
    const PlayerHand *own = &player->hands[side];
    const Pose room = travel_room(&player->travel);
    const Hand hand = hands_in_world(&own->controller.hand, room);
    if (!hand.present) {
        return;
    }
    const Cursor *cursor = &player->menu.cursors[side];
    if (own->gesture.palm_up) {
        const Canvas canvas = canvas_over(player, side, list);
        paint_tag(&canvas, V2(0, 0), HAND_TAG_SIZE, PAINT_TEXT,
                  player->menu.open ? "Pinch to close" : "Pinch for the menu");
    } else if (cursor->near) {
        return;
    } else if (cursor->over) {
        pointer_draw_beam(&hand, pose_point(room, menu_point(&player->menu, cursor->point)), list);
    } else if (!player->travel.hands[side].aiming) {
        pointer_draw(&hand, &shown->grabs[side], list);
    }
}

static void draw_gloves(const Player *player, const Status *status, const Moment *moment, int side,
                        DrawList *list) {
    const PlayerHand *own = &player->hands[side];
    const Hand *hand = &moment->input->hands[side];
    const bool wearers = player->worn && !status->scripted;
    GloveLook look = {.joints =
                          wearers && own->controller.has_joints ? own->controller.joints : NULL,
                      .lit = hand->fire || hand->grip};
    memcpy(look.curls, own->curls, sizeof look.curls);
    if (hand->present && !(hand_is_cursor(hand) && (player->worn || status->bare))) {
        glove_draw(&player->meshes.gloves, &look, status->stage, side, moment, list);
    }
    /* A wearer who watches a script has hands as well, for the menu. */
    if (player->worn && status->scripted && player->person.hands[side].present) {
        hand = &player->person.hands[side];
        glove_curls(hand, look.curls);
        glove_draw_free(&player->meshes.gloves, &look, hand_palm(hand, side), side, list);
    }
}

/* The menu shows over everything but the hands, and what is small and in them. */
static void keep_hands_in_front(const Player *player, DrawList *list) {
    for (int side = 0; side < HAND_COUNT && player->worn && list->top_layer == LAYER_FRONT;
         side++) {
        const Hand *hand = &player->person.hands[side];
        for (int i = 0; i < list->instance_count && hand->present; i++) {
            Instance *instance = &list->instances[i];
            instance->in_front |=
                glms_vec3_distance(instance->pose.position, hand->pose.position) < HAND_SPAN &&
                list->meshes->meshes[instance->mesh].radius * glms_vec3_max(instance->scale) <
                    2 * HAND_SPAN;
        }
    }
}

void player_draw(const Player *player, const Status *status, const Moment *moment, DrawList *list) {
    /* A picture may be taken from somewhere else than the player's own head. */
    const bool own_view =
        glms_vec3_distance(list->head.position, player->person.head.position) < 0.3f;
    if (!own_view || !blackout_draw(&player->blackout, list)) {
        sign_draw(status, player->device, list);
    }
    lookout_draw(&player->lookout, &player->travel, list);
    travel_draw(&player->travel, status->stage, list);
    menu_draw(&player->menu, player->worn ? travel_room(&player->travel) : list->head,
              player->worn ? 1.0f : FLAT_SCALE, status, player->device, list);
    for (int side = 0; side < HAND_COUNT; side++) {
        if (player->worn) {
            draw_wearers_ray(player, moment->input, side, list);
        }
        draw_gloves(player, status, moment, side, list);
    }
    if (player->worn) {
        camera_draw(&player->camera, player->meshes.camera, list);
    }
    teaching_draw(player, status, list);
    draw_notices(player, status, list);
    const bool aims = player->teaching.dismissed && !status->scripted;
    if (player->device == DEVICE_GAMEPAD && (aims || player->menu.open)) {
        pad_draw(&player->pad, status, moment->input, list);
    }
    keep_hands_in_front(player, list);
}

void player_draw_wearer(const Player *player, const Status *status, const Moment *moment,
                        DrawList *list) {
    const Pose head = player->person.head;
    sign_draw(status, player->device, list);
    if (glms_vec3_distance(head.position, list->head.position) > HEAD_CLEARANCE) {
        draw_mesh(list, &(Instance){.mesh = player->meshes.head, .pose = head});
    }
    for (int side = 0; side < HAND_COUNT; side++) {
        draw_gloves(player, status, moment, side, list);
    }
}
