#include <stdio.h>

#include "ui/goals_paint.h"
#include "ui/menu.h"
#include "ui/words.h"

#define CORNER 0.01f
#define OPENING_SECONDS 0.12f
#define PEEK_TRANSPARENCY 0.8f

static Rect inset(Rect rect, float by) {
    return (Rect){rect.left + by, rect.top, rect.width - 2 * by, rect.height};
}

static void paint_slider(const Canvas *canvas, const Widget *slider, double value, bool hovered) {
    const Setting *setting = slider->command.setting;
    const float thickness = 0.009f;
    const float middle = slider->rect.top + slider->rect.height / 2;
    Rect track = inset(slider->rect, SLIDER_INSET);
    track.top = middle - thickness / 2;
    track.height = thickness;
    paint_box(canvas, track, thickness, PAINT_HOVERED);
    if (setting->automatic == NULL) {
        const float x = track.left + track.width * slider_place(setting, setting->initial);
        paint_box(canvas, (Rect){x - 0.0015f, middle - 0.011f, 0.003f, 0.022f}, 0, PAINT_DIM);
    }
    /* The bar grows from zero, which for a signed value is not the left end. */
    const float zero = setting->min < 0.0 ? slider_place(setting, 0.0) : 0.0f;
    const float place = slider_place(setting, value);
    const Rect bar = {track.left + track.width * fminf(zero, place), track.top,
                      track.width * fabsf(place - zero), thickness};
    if (bar.width > 0.0f) {
        paint_box(canvas, bar, thickness, PAINT_ACCENT);
    }
    const vec2s knob = V2(track.left + track.width * place, middle);
    paint_box(canvas, rect_about(knob, hovered ? 0.032f : 0.025f), 1.0f, PAINT_TEXT);
}

static void paint_button(const Canvas *canvas, const Widget *button, bool hovered) {
    const bool entry = button->kind == WIDGET_ENTRY;
    const Rect rect = button->rect;
    if (button->lit || hovered || !entry) {
        const vec3s plain = hovered ? PAINT_HOVERED : PAINT_RAISED;
        paint_box(canvas, rect, CORNER, button->lit ? PAINT_LIT : plain);
    }
    if (hovered) {
        paint_outline(canvas, rect, CORNER, 0.0025f, PAINT_ACCENT);
    }
    const float size = glm_clamp(0.55f * rect.height, 0.023f, rect.height > 0.1f ? 0.04f : 0.028f);
    paint_line(canvas, inset(rect, entry ? 0.016f : 0.006f), entry ? ALIGN_LEFT : ALIGN_CENTRE,
               size, glms_vec3_scale(PAINT_TEXT, button->lit || hovered ? 1.0f : 0.75f),
               button->label);
}

static void paint_place(const Canvas *canvas, const Widget *place, bool hovered,
                        const Status *status) {
    const Scene *scene = place->command.scene;
    char name[HINT_BYTES];
    if (scene->place_setting != NULL) {
        snprintf(name, sizeof name, "%s-%s.jpg", scene->name,
                 scene->place_setting->choices[(int)place->command.value]);
    } else {
        snprintf(name, sizeof name, "%s.jpg", scene->name);
    }
    const Rect rect = place->rect;
    const Rect photo = {rect.left, rect.top, rect.width, rect.height - PLACE_CAPTION};
    const Rect caption = {rect.left, photo.top + photo.height, rect.width, PLACE_CAPTION};
    paint_box(canvas, rect, CORNER,
              place->lit ? PAINT_LIT
              : hovered  ? PAINT_HOVERED
                         : PAINT_RAISED);
    paint_photo(canvas, photo, CORNER, hovered ? 1.2f : 0.95f, name);
    if (scene->goals != NULL) {
        goals_paint_count(canvas, photo, scene->goals[(int)place->command.value], status);
    }
    paint_line(canvas, inset(caption, CORNER), ALIGN_LEFT, MENU_TEXT, PAINT_TEXT, place->label);
    if (hovered || place->lit) {
        paint_outline(canvas, rect, CORNER, 0.004f, hovered ? PAINT_ACCENT : PAINT_LIT);
    }
}

/* The cursor that is dragging this widget's setting, or NULL. */
static const Cursor *dragger(const Menu *menu, const Widget *widget) {
    for (const Cursor *cursor = menu->cursors; cursor < menu->cursors + HAND_COUNT; cursor++) {
        if (cursor->drag.setting != NULL && cursor->drag.setting == widget->command.setting) {
            return cursor;
        }
    }
    return NULL;
}

/* As much of a name as can be read in the place of a number. It is cut between UTF-8 characters. */
static void shorten_name(const char *name, char words[HINT_BYTES]) {
    enum { MOST_BYTES = 20 };
    int length = 0;
    while (name[length] != '\0' && (length < MOST_BYTES || (name[length] & 0xC0) == 0x80)) {
        length++;
    }
    snprintf(words, HINT_BYTES, "%.*s%s", length, name, name[length] != '\0' ? "..." : "");
}

static void paint_widget(Canvas canvas, const Menu *menu, int index, const Status *status,
                         Device device) {
    const Widget *widget = &menu->widgets.items[index];
    const bool hovered = menu->cursors[HAND_LEFT].hovered == index + 1 ||
                         menu->cursors[HAND_RIGHT].hovered == index + 1;
    const Cursor *cursor = dragger(menu, widget);
    const double value = cursor != NULL ? cursor->drag.value : widget->command.value;
    canvas.transparency = cursor != NULL ? 0.0f : canvas.transparency;
    char words[HINT_BYTES];
    switch (widget->kind) {
    case WIDGET_LABEL:
        if (cursor != NULL) { /* the rest of the menu is fading, so this row needs its own back */
            const Rect track = cursor->track;
            const float top = widget->rect.top - CORNER;
            const Rect row = {track.left, top, track.width, track.top + track.height - top};
            paint_box(&canvas, inset(row, -CORNER), CORNER, PAINT_BACK);
        }
        paint_line(&canvas, widget->rect, ALIGN_LEFT, MENU_TEXT, PAINT_TEXT, widget->label);
        break;
    case WIDGET_VALUE:
        slider_words(widget->command.setting, value, words, sizeof words);
        if (widget->label != NULL && cursor == NULL) {
            shorten_name(widget->label, words);
        }
        paint_line(&canvas, widget->rect, ALIGN_RIGHT, MENU_TEXT, V3(0.42f, 0.7f, 1.2f), words);
        break;
    case WIDGET_NOTE:
        words_hint(widget->label, device, words);
        paint_paragraph(&canvas, widget->rect, 0.03f, PAINT_DIM, words);
        break;
    case WIDGET_PLACE:
        paint_place(&canvas, widget, hovered, status);
        break;
    case WIDGET_OFFER:
        paint_box(&canvas, widget->rect, CORNER,
                  glms_vec3_scale(PAINT_AMBER, hovered ? 0.3f : 0.18f));
        paint_outline(&canvas, widget->rect, CORNER, 0.004f, PAINT_AMBER);
        paint_line(&canvas, inset(widget->rect, CORNER), ALIGN_CENTRE, 0.03f, PAINT_TEXT,
                   widget->label);
        break;
    case WIDGET_SLIDER:
        paint_slider(&canvas, widget, value, hovered);
        break;
    default:
        paint_button(&canvas, widget, hovered);
    }
}

static void paint_help(const Canvas *canvas, Device device, const KeyLabels *labels) {
    const float split = 0.27f;
    const HelpLine *lines = words_help(device);
    Rect row = {MENU_LEFT, MENU_PAGE_TOP, MENU_PAGE_WIDTH,
                device == DEVICE_MOUSE || device == DEVICE_GAMEPAD ? 0.05f : 0.064f};
    for (int i = 0; lines[i].action != NULL; i++) {
        char how[HINT_BYTES];
        words_keys(lines[i].how, labels, how);
        if (i % 2 == 0) {
            paint_box(canvas, row, CORNER, glms_vec3_scale(PAINT_RAISED, 0.6f));
        }
        paint_line(canvas, inset((Rect){row.left, row.top, split, row.height}, 0.014f), ALIGN_LEFT,
                   MENU_TEXT, PAINT_DIM, lines[i].action);
        paint_line(canvas,
                   (Rect){row.left + split, row.top, row.width - split - CORNER, row.height},
                   ALIGN_LEFT, MENU_TEXT, PAINT_TEXT, how);
        row.top += row.height;
    }
}

static void paint_setups(const Canvas *canvas, const SetupList *list) {
    const float left = MENU_SAVE.left + MENU_SAVE.width + MENU_MARGIN;
    const bool told = list->message != NULL && list->message[0] != '\0';
    paint_paragraph(
        canvas,
        (Rect){left, MENU_SAVE.top + 0.006f, MENU_WIDTH - MENU_MARGIN - left, MENU_SAVE.height},
        MENU_TEXT,
        !told          ? PAINT_DIM
        : list->failed ? PAINT_AMBER
                       : PAINT_TEXT,
        told              ? list->message
        : list->count > 0 ? "Press one below to open it. The newest is first."
                          : "None is saved yet. Pause to catch things in mid-air.");
    if (list->folder != NULL) {
        char words[HINT_BYTES];
        snprintf(words, sizeof words, "To hand out or add one, see %s", list->folder);
        paint_line(canvas, (Rect){MENU_LEFT, MENU_PAGE_BOTTOM - 0.05f, MENU_PAGE_WIDTH, 0.04f},
                   ALIGN_LEFT, 0.024f, PAINT_DIM, words);
    }
}

static void paint_frame(const Canvas *canvas, const char *title) {
    const Rect whole = {0, 0, MENU_WIDTH, MENU_HEIGHT};
    const float hair = 0.002f;
    paint_box(canvas, whole, 0.025f, PAINT_BACK);
    paint_outline(canvas, whole, 0.025f, 0.003f, PAINT_HOVERED);
    paint_box(canvas, (Rect){MENU_RAIL, 0, hair, MENU_HEIGHT}, 0, PAINT_RAISED);
    paint_box(canvas, (Rect){0, MENU_BAR_TOP - 0.014f, MENU_WIDTH, hair}, 0, PAINT_RAISED);
    paint_line(canvas, (Rect){0.028f, MENU_MARGIN, MENU_RAIL, 0.055f}, ALIGN_LEFT, 0.03f,
               PAINT_ACCENT, "A R C L A B");
    paint_line(canvas, (Rect){MENU_LEFT, MENU_MARGIN, 0.7f, 0.055f}, ALIGN_LEFT, 0.044f, PAINT_TEXT,
               title);
}

void menu_draw(const Menu *menu, Pose frame, float scale, const Status *status, Device device,
               DrawList *list) {
    if (!menu->open) {
        return;
    }
    const Pose corner = {glms_vec3_scale(menu->pose.position, scale), menu->pose.orientation};
    list->top_layer = LAYER_FRONT;
    list->sharp = true;
    Canvas canvas = {
        .list = list,
        .origin = pose_compose(frame, corner),
        .scale = scale * menu->scale,
        .transparency = fmaxf(1.0f - menu->age / OPENING_SECONDS, PEEK_TRANSPARENCY * menu->peek),
        .on_top = true,
    };
    const char *const titles[] = {
        "Places", status_title(status), "Goals", "Set-ups", "Options", "Move", "Help"};
    paint_frame(&canvas, titles[menu->widgets.page]);
    for (int i = 0; i < menu->widgets.count; i++) {
        paint_widget(canvas, menu, i, status, device);
    }
    if (menu->widgets.page == PAGE_HELP) {
        paint_help(&canvas, device, &status->key_labels);
    } else if (menu->widgets.page == PAGE_SETUPS && status->setups != NULL) {
        paint_setups(&canvas, status->setups);
    } else if (menu->widgets.page == PAGE_GOALS) {
        goals_paint_list(
            &canvas,
            (Rect){MENU_LEFT, MENU_PAGE_TOP, MENU_PAGE_WIDTH, MENU_GOALS_BOTTOM - MENU_PAGE_TOP},
            status);
    }

    const int hovered = menu->cursors[menu->cursors[HAND_RIGHT].hovered != 0].hovered;
    const char *help = hovered != 0 ? menu->widgets.items[hovered - 1].help : NULL;
    if (help == NULL && status->scene->held_by_menu) {
        help = "The game waits while the menu is open";
    }
    if (help != NULL) {
        paint_line(&canvas, (Rect){MENU_LEFT, MENU_PAGE_BOTTOM + 0.004f, MENU_PAGE_WIDTH, 0.04f},
                   ALIGN_LEFT, 0.024f, PAINT_DIM, help);
    }
    canvas.transparency = 0.0f;
    for (int h = 0; h < HAND_COUNT && menu->view.worn; h++) {
        if (menu->cursors[h].near) { /* a ring that closes as the fingertip comes */
            const float size = 0.025f + fmaxf(menu->cursors[h].height, 0.0f);
            paint_outline(&canvas, rect_about(menu->cursors[h].point, size), 1.0f, 0.004f,
                          PAINT_TEXT);
        } else if (menu->cursors[h].over) {
            const float size = menu->cursors[h].down ? 0.011f : 0.015f;
            paint_box(&canvas, rect_about(menu->cursors[h].point, size + 0.007f), 1.0f, PAINT_BACK);
            paint_box(&canvas, rect_about(menu->cursors[h].point, size), 1.0f, PAINT_TEXT);
        }
    }
}
