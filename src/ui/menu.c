#include "ui/menu.h"
#include "ui/feedback.h"

#define DISTANCE 1.05f
#define WORN_PITCH (-0.14f) /* eyes rest a little below the level */
#define REACH 0.5f          /* its distance for a finger; words any nearer are hard to focus on */
#define REACH_PITCH (-0.26f)
#define POKE_NEAR 0.08f     /* m over the panel, within which a fingertip is the cursor */
#define POKE_RELEASE 0.012f /* likewise, where a poke ends, so that a tremor cannot repeat it */
#define POKE_DEEPEST 0.15f
#define POKE_DELAY 0.5f  /* s, for the hand that opened it to turn round and press nothing */
#define FLAT_SHARE 0.96f /* the most of a flat view that it fills */
#define PEEK_LAG 0.15f
#define SIGHT_ANGLE 1.3f /* radians from the gaze to its centre */

void menu_open(Menu *menu, Page page, Pose head, Device device, bool worn) {
    const bool reached = worn && device == DEVICE_BARE_HANDS;
    if (worn) {
        const vec3s ahead = pose_ahead(head);
        head.orientation = quat_yaw_pitch(vec3_yaw(ahead), reached ? REACH_PITCH : WORN_PITCH);
    }
    const vec3s corner = V3(-MENU_WIDTH / 2, MENU_HEIGHT / 2, -DISTANCE);
    menu->scale = reached ? REACH / DISTANCE : 1.0f;
    menu->pose = pose_compose(head, pose_at(glms_vec3_scale(corner, menu->scale)));
    menu_close(menu); /* no finger has come to it yet */
    menu->open = true;
    menu->view.page = page;
    menu->view.sheet = 0;
    menu->view.worn = worn;
    menu->age = menu->peek = 0.0f;
}

void menu_close(Menu *menu) {
    menu->open = menu->view.asking = false;
    for (int h = 0; h < HAND_COUNT; h++) {
        Cursor *cursor = &menu->cursors[h];
        *cursor = (Cursor){.down = cursor->down, .captured = cursor->captured};
    }
}

vec3s menu_point(const Menu *menu, vec2s point) {
    return pose_point(menu->pose, V3(point.x * menu->scale, -point.y * menu->scale, 0));
}

bool menu_in_sight(const Menu *menu, Pose head) {
    const vec3s centre = menu_point(menu, V2(MENU_WIDTH / 2, MENU_HEIGHT / 2));
    return menu->open && pose_local_point(menu->pose, head.position).z > 0.0f &&
           vec3_angle_between(pose_ahead(head), glms_vec3_sub(centre, head.position)) < SIGHT_ANGLE;
}

static bool on_panel(vec2s point) {
    return rect_holds((Rect){0, 0, MENU_WIDTH, MENU_HEIGHT}, point);
}

/* A poke is a fingertip that crosses the panel from the front, until that comes back. */
static void feel_finger(const Menu *menu, Cursor *cursor, const Pointer *pointer) {
    const bool felt = cursor->fingered > POKE_DELAY;
    const vec3s tip = felt ? pose_local_point(menu->pose, pointer->tip) : VEC3_ZERO;
    const vec2s point = felt ? V2(tip.x / menu->scale, -tip.y / menu->scale) : V2(0, 0);
    const bool crossed = cursor->height > 0.0f && tip.z <= 0.0f && on_panel(point);
    cursor->poked =
        felt && tip.z > -POKE_DEEPEST && (cursor->poked ? tip.z < POKE_RELEASE : crossed);
    cursor->near = cursor->poked || (tip.z > 0.0f && tip.z < POKE_NEAR && on_panel(point));
    cursor->height = tip.z;
    if (cursor->near) {
        cursor->point = point;
        cursor->over = on_panel(point);
    }
}

/* Off the panel, the point follows the ray across its plane, so that a slider can be overshot. */
static void aim_cursor(const Menu *menu, Cursor *cursor, const Pointer *pointer) {
    cursor->over = false;
    if (!menu->open || !pointer->present) {
        return;
    }
    /* From behind the hand, which may have reached a little way through. */
    const Pose aim = pose_compose(pointer->aim, pose_at(V3(0, 0, POKE_DEEPEST)));
    const Ray ray = ray_of(pose_compose(pose_inverse(menu->pose), aim));
    const float distance = ray_hit_plane(ray, VEC3_ZERO, VEC3_AHEAD);
    if (ray.direction.z < 0.0f && isfinite(distance)) {
        const vec3s hit = ray_point(ray, distance);
        cursor->point = V2(hit.x / menu->scale, -hit.y / menu->scale);
        cursor->over = on_panel(cursor->point);
    }
}

static int widget_under(const Widgets *widgets, const Cursor *cursor) {
    for (int i = 0; i < widgets->count && cursor->over; i++) {
        const Widget *widget = &widgets->items[i];
        if (widget->kind >= WIDGET_ENTRY && rect_holds(widget->rect, cursor->point)) {
            return i + 1;
        }
    }
    return 0;
}

/* Returns whether the value changed. A setting that restarts the scene waits for the release. */
static bool drag(Cursor *cursor, const Pointer *pointer, Intent *intent) {
    const Setting *setting = cursor->drag.setting;
    if (!cursor->down) {
        if (pointer->present && setting->restarts) {
            intent_add(intent, cursor->drag);
        }
        cursor->drag.setting = NULL;
        return false;
    }
    const float place = (cursor->point.x - cursor->track.left - SLIDER_INSET) /
                        (cursor->track.width - 2 * SLIDER_INSET);
    const double value = slider_value(setting, place);
    if (value == cursor->drag.value) {
        return false;
    }
    cursor->drag.value = value;
    if (!setting->restarts) {
        intent_add(intent, cursor->drag);
    }
    return true;
}

static void nudge(Cursor *cursor, const Widget *slider, float notches, Intent *intent) {
    cursor->wheel += notches;
    Command command = slider->command;
    for (int i = (int)fminf(fabsf(cursor->wheel), 100.0f); i > 0; i--) {
        command.value = slider_nudge(command.setting, command.value, cursor->wheel > 0.0f);
    }
    cursor->wheel = fmodf(cursor->wheel, 1.0f);
    if (command.value != slider->command.value) {
        intent_add(intent, command);
    }
}

static void go(const Command *place, const Status *status, Intent *intent) {
    if (place->scene->place_setting != NULL) {
        intent_add(intent,
                   (Command){COMMAND_SET, place->scene->place_setting, .value = place->value});
    }
    if (place->scene != status->scene) {
        intent_add(intent, *place);
    } else if (status->paused) {
        intent_add(intent, (Command){COMMAND_PAUSE});
    }
}

static void press(Menu *menu, Cursor *cursor, const Widget *widget, const Status *status,
                  Intent *intent) {
    if (widget->kind == WIDGET_SLIDER) {
        cursor->drag = widget->command;
        cursor->drag.value = (double)NAN;
        cursor->track = widget->rect;
        return;
    }
    switch (widget->action) {
    case ACTION_COMMAND:
        intent_add(intent, widget->command);
        menu->view.sheet = widget->command.kind == COMMAND_SAVE_SETUP ? 0 : menu->view.sheet;
        if (widget->command.kind == COMMAND_SCREENSHOT ||
            widget->command.kind == COMMAND_CLEAR_GOALS) {
            menu_close(menu);
        }
        break;
    case ACTION_GO:
        go(&widget->command, status, intent);
        menu_close(menu);
        break;
    case ACTION_PAGE:
        if (widget->page == PAGE_SETUPS) {
            intent_add(intent, (Command){COMMAND_LIST_SETUPS});
        }
        menu->view.page = widget->page;
        menu->view.sheet = 0;
        menu->view.asking = false;
        break;
    case ACTION_ASK:
        menu->view.asking = !menu->view.asking;
        break;
    case ACTION_MORE:
        menu->view.sheet++;
        break;
    case ACTION_TRIGGER_GRABS:
        menu->view.trigger_grabs = !menu->view.trigger_grabs;
        break;
    case ACTION_CLOSE:
    case ACTION_TELEPORT:
        menu_close(menu);
        break;
    default:
        break;
    }
}

/* Returns the widget that it pressed, or NULL. */
static const Widget *work_cursor(Menu *menu, int side, const Pointer *pointer, Pose frame,
                                 const Status *status, Intent *intent, Cues *cues) {
    Cursor *cursor = &menu->cursors[side];
    aim_cursor(menu, cursor, pointer);
    feel_finger(menu, cursor, pointer);
    const bool down = cursor->poked || (pointer->present && pointer->down);
    const bool pressed = down && !cursor->down;
    cursor->down = down;
    cursor->captured = down && (cursor->captured || (pressed && cursor->over));
    const vec3s place = pose_point(frame, menu_point(menu, cursor->point));

    const Widget *widget = NULL;
    if (cursor->drag.setting == NULL) {
        const int hovered = widget_under(&menu->widgets, cursor);
        if (hovered != 0 && hovered != cursor->hovered && !pressed) {
            feedback_give(cues, FEEDBACK_HOVER, side, place);
        }
        cursor->hovered = hovered;
        widget = hovered != 0 ? &menu->widgets.items[hovered - 1] : NULL;
    }
    if (widget != NULL && pressed) {
        feedback_give(cues, FEEDBACK_PRESS, side, place);
        press(menu, cursor, widget, status, intent);
    } else if (widget != NULL && widget->kind == WIDGET_SLIDER) {
        nudge(cursor, widget, pointer->wheel, intent);
    }
    if (cursor->drag.setting != NULL && drag(cursor, pointer, intent)) {
        cue_haptic(cues, side, 0.1f, 0.005f);
    }
    return pressed ? widget : NULL;
}

/* In a flat view that is too narrow or too low for it, it stands further off. */
static void fit_view(Menu *menu, vec2s half_view, float zoom) {
    const float needed =
        fmaxf(MENU_WIDTH / half_view.x, MENU_HEIGHT / half_view.y) / (2 * FLAT_SHARE);
    menu->scale = zoom;
    menu->pose.position =
        V3(-zoom * MENU_WIDTH / 2, zoom * MENU_HEIGHT / 2, -fmaxf(DISTANCE, zoom * needed));
}

const Widget *menu_update(Menu *menu, const Pointer pointers[HAND_COUNT], Pose frame,
                          const Status *status, float seconds, Intent *intent, Cues *cues) {
    if (menu->open) {
        widgets_lay_out(&menu->widgets, &menu->view, status);
    }
    if (menu->open && !menu->view.worn && status->half_view.x > 0.0f) {
        fit_view(menu, status->half_view, status_zoom(status));
    }
    const Widget *move = NULL;
    bool peeking = false;
    for (int h = 0; h < HAND_COUNT; h++) {
        const bool fingered = menu->open && pointers[h].present && pointers[h].has_tip;
        menu->cursors[h].fingered = fingered ? menu->cursors[h].fingered + seconds : 0.0f;
        const Widget *pressed = work_cursor(menu, h, &pointers[h], frame, status, intent, cues);
        move = pressed != NULL && pressed->action >= ACTION_STEP ? pressed : move;
        const Setting *dragged = menu->cursors[h].drag.setting;
        peeking = peeking || (dragged != NULL && !dragged->restarts);
    }
    menu->age += seconds;
    menu->peek = approach(menu->peek, peeking ? 1.0f : 0.0f, PEEK_LAG, seconds);
    return move;
}
