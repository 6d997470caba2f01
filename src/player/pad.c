#include "player/pad.h"

#include "player/state.h"
#include "scenes/table.h"

/* With a stick right over. The cursor is in the view, one metre from the eye. */
#define LOOK_SPEED 2.6f /* rad/s */
#define MENU_SPEED 1.0f
#define STROKE_SPEED 0.3f
#define FINEST 0.15f /* the share of that speed that the least push is in proportion to */
#define DPAD_PUSH 0.6f
#define NOTCHES_PER_SECOND 10.0f

#define TAP_SECONDS 0.2f /* held longer, the trigger draws a stroke back */
#define DRAW_SPEED 0.22f
#define FULL_DRAW 0.38f
#define STROKE_ROOM 0.5f

#define THROW_VELOCITY V3(0.0f, 1.5f, -6.0f) /* m/s, along the ray */
#define MARK_SIZE 0.022f

/* Slow near the middle, for aiming. */
static vec2s eased(vec2s stick) {
    return glms_vec2_scale(stick, glm_lerp(FINEST, 1.0f, fminf(glms_vec2_norm2(stick), 1.0f)));
}

static float axis(const Gamepad *pad, PadButton minus, PadButton plus) {
    return (float)(pad->down[plus] - pad->down[minus]);
}

static void move_cursor(Pad *pad, vec2s by, vec2s room) {
    pad->cursor = V2(glm_clamp(pad->cursor.x + by.x, -room.x, room.x),
                     glm_clamp(pad->cursor.y + by.y, -room.y, room.y));
}

static void work_menu(Pad *pad, const Gamepad *pressed, const Status *status, float seconds,
                      KeyboardMouse *input) {
    const Gamepad *now = &pad->now;
    const vec2s dpad = V2(axis(now, PAD_LAST_SCENE, PAD_NEXT_SCENE), axis(now, PAD_DOWN, PAD_UP));
    const vec2s push =
        glms_vec2_add(glms_vec2_add(now->move, now->look), glms_vec2_scale(dpad, DPAD_PUSH));
    move_cursor(pad, glms_vec2_scale(eased(push), MENU_SPEED * status_zoom(status) * seconds),
                status->half_view);
    input->click |= now->down[PAD_PRESS] || now->down[PAD_FIRE];
    input->wheel += axis(pressed, PAD_NEARER, PAD_FARTHER);
    input->keys |= pressed->down[PAD_BACK] ? KEY_ESCAPE : 0;
}

/* The power rises by itself, until the stick takes over. Returns whether the view must stay. */
static bool work_stroke(Pad *pad, bool held, const Status *status, float seconds) {
    if (!held) {
        /* The cursor stays until a step has seen the trigger go. */
        const bool seen = !status->input->hands[HAND_RIGHT].fire || status->paused;
        pad->stroke = 0.0f;
        pad->steered = false;
        pad->cursor = seen ? V2(0, 0) : pad->cursor;
        return false;
    }
    pad->cursor = pad->stroke > 0.0f ? pad->cursor : V2(0, 0);
    if (pad->stroke > TAP_SECONDS) {
        pad->steered |= glms_vec2_norm2(pad->now.look) > 0.0f && pad->cursor.y < 0.0f;
        if (pad->steered) {
            move_cursor(pad, glms_vec2_scale(eased(pad->now.look), STROKE_SPEED * seconds),
                        glms_vec2_fill(STROKE_ROOM));
        } else {
            pad->cursor.y = fmaxf(pad->cursor.y - DRAW_SPEED * seconds, -FULL_DRAW);
        }
    }
    pad->stroke += seconds;
    return true;
}

static int scene_after(const Scene *scene, int count) {
    int index = 0;
    while (index < scene_count && scene_table[index] != scene) {
        index++;
    }
    return (index + count + scene_count) % scene_count;
}

static void work_scene(Pad *pad, const Gamepad *pressed, const Status *status, float seconds,
                       KeyboardMouse *input) {
    const Gamepad *now = &pad->now;
    const bool fire = now->down[PAD_FIRE] && !pad->spent;
    if (!work_stroke(pad, fire && status->stage->layout.strokes, status, seconds)) {
        const float turn = LOOK_SPEED * fminf(status_zoom(status), 1.0f) * seconds;
        const vec2s look = glms_vec2_scale(eased(now->look), turn);
        input->look = glms_vec2_add(input->look, V2(-look.x, look.y));
    }
    input->fire |= fire;
    input->walk =
        glms_vec3_add(input->walk, V3(now->move.x, axis(now, PAD_DOWN, PAD_UP), -now->move.y));
    input->wheel += axis(now, PAD_NEARER, PAD_FARTHER) * NOTCHES_PER_SECOND * seconds;
    const int onward = (int)axis(pressed, PAD_LAST_SCENE, PAD_NEXT_SCENE);
    input->scene = onward != 0 ? scene_after(status->scene, onward) + 1 : input->scene;
}

/* The hand has its speed a frame before it opens, as the steps blend between frames. */
static void work_throw(Pad *pad, bool asked, bool holding) {
    if (pad->thrown == THROW_NONE) {
        pad->thrown = asked && holding ? THROW_SWINGING : THROW_NONE;
    } else {
        pad->thrown = holding || pad->now.down[PAD_GRAB] ? THROW_LOOSED : THROW_NONE;
    }
}

void pad_update(Pad *pad, Controls *controls, const Status *status, bool in_menu, float seconds) {
    static const unsigned keys[PAD_BUTTON_COUNT] = {[PAD_MENU] = KEY_MENU,
                                                    [PAD_HELP] = KEY_HELP,
                                                    [PAD_PAUSE] = KEY_PAUSE,
                                                    [PAD_RESET] = KEY_RESET,
                                                    [PAD_MATHS] = KEY_MATHS};
    if (controls->device != DEVICE_GAMEPAD) {
        *pad = (Pad){0};
        return;
    }
    KeyboardMouse *input = &controls->keyboard_mouse;
    Gamepad pressed = {0};
    for (int i = 0; i < PAD_BUTTON_COUNT; i++) {
        pressed.down[i] = controls->gamepad.down[i] && !pad->now.down[i];
        input->keys |= pressed.down[i] ? keys[i] : 0;
    }
    pad->now = controls->gamepad;
    pad->spent = pad->now.down[PAD_FIRE] && (pad->spent || in_menu);
    pad->cursor = in_menu == pad->in_menu ? pad->cursor : V2(0, 0);
    pad->in_menu = in_menu;
    (in_menu ? work_menu : work_scene)(pad, &pressed, status, seconds, input);
    work_throw(pad, pressed.down[PAD_PRESS] && !in_menu,
               status->input->grabs[HAND_RIGHT].held != 0);
    input->pointed = true;
    input->cursor = pad->cursor;
}

void pad_work_hand(const Pad *pad, const Status *status, Hand *hand) {
    hand->grip = pad->now.down[PAD_GRAB] && pad->thrown != THROW_LOOSED;
    if (pad->thrown != THROW_NONE && status->input->grabs[HAND_RIGHT].held != 0) {
        hand->velocity = glms_quat_rotatev(hand->aim.orientation, THROW_VELOCITY);
    }
}

void pad_draw(const Pad *pad, const Status *status, const Input *shown, DrawList *list) {
    const Grab *grab = &shown->grabs[HAND_RIGHT];
    const bool lit = !pad->in_menu && (grab->hovered != 0 || grab->held != 0);
    if (!pad->in_menu && pad->cursor.y != 0.0f) {
        return; /* a stroke has a mark of its own */
    }
    const vec3s place = glms_vec3_scale(V3(pad->cursor.x, pad->cursor.y, -1.0f), FLAT_SCALE);
    const Canvas canvas = {.list = list,
                           .origin = pose_compose(list->head, pose_at(place)),
                           .scale = FLAT_SCALE * status_zoom(status) * MARK_SIZE,
                           .on_top = true};
    /* A light ring within a dark one shows against anything. */
    paint_outline(&canvas, rect_about(V2(0, 0), 1.3f), 0.65f, 0.48f, PAINT_BACK);
    paint_outline(&canvas, rect_about(V2(0, 0), 1.05f), 0.525f, 0.23f,
                  lit ? PAINT_AMBER : PAINT_TEXT);
}
