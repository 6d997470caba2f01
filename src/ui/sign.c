#include "scenes/shared/sign.h"
#include "scenes/table.h"
#include "ui/goals_paint.h"
#include "ui/menu.h"
#include "ui/words.h"

#define MARGIN 0.06f
#define INNER (SIGN_WIDTH - 2 * MARGIN)

/* "Menu [Tab]   Help [F1]", or the like. */
static void paint_keys(const Canvas *canvas, float top, Device device) {
    const HelpLine *lines = words_help(device);
    float widths[2][2]; /* of each action and its key, in units of the font's size */
    float total = 0.0f;
    for (int i = 0; i < 2; i++) {
        widths[i][0] = text_width(lines[i].action, 1.0f) + 0.45f;
        widths[i][1] = text_width(lines[i].how, 1.0f) + 0.9f;
        total += widths[i][0] + widths[i][1];
    }
    const float gap = 1.1f;
    const float size = fminf(0.042f, INNER / (total + gap));
    Rect rect = {.left = MARGIN, .top = top, .height = 0.066f};
    for (int i = 0; i < 2; i++) {
        rect.width = widths[i][0] * size;
        paint_line(canvas, rect, ALIGN_LEFT, size, PAINT_DIM, lines[i].action);
        rect.left += rect.width;
        rect.width = widths[i][1] * size;
        paint_box(canvas, rect, 0.012f, PAINT_LIT);
        paint_line(canvas, rect, ALIGN_CENTRE, size, PAINT_TEXT, lines[i].how);
        rect.left += rect.width + gap * size;
    }
}

static void paint_heading(const Canvas *canvas, const Status *status) {
    const float dot = 0.016f;
    for (int i = 0; i < scene_count; i++) {
        const float x = SIGN_WIDTH - MARGIN - dot / 2 - 1.8f * dot * (float)(scene_count - 1 - i);
        paint_box(canvas, rect_about(V2(x, 0.09f), dot), dot,
                  scene_table[i] == status->scene ? PAINT_ACCENT : PAINT_HOVERED);
    }
    paint_line(canvas, (Rect){MARGIN, 0.03f, INNER - 0.2f, 0.11f}, ALIGN_LEFT, 0.095f, PAINT_TEXT,
               status_title(status));
    paint_box(canvas, (Rect){MARGIN, 0.147f, INNER, 0.009f}, 0.0f, PAINT_LIT);
}

void sign_draw(const Status *status, Device device, DrawList *list) {
    goals_draw_card(status, list);
    const Pose pose = status->stage->layout.sign;
    if (pose_local_point(pose, list->head.position).z <= 0.0f) {
        return;
    }

    const Canvas canvas = {
        .list = list,
        .origin = pose_compose(pose, pose_at(V3(-SIGN_WIDTH / 2, SIGN_HEIGHT / 2, 0.002f))),
        .scale = 1.0f};
    const bool warns = scene_count > 0 && status->scene == scene_table[0];
    const float keys_top = SIGN_HEIGHT - (warns ? 0.19f : 0.1f);
    const float hint_top = 0.168f, goal_top = warns ? 0.42f : 0.45f;
    char hint[HINT_BYTES];
    words_hint(status_hint(status), device, hint);
    paint_heading(&canvas, status);
    paint_paragraph(&canvas, (Rect){MARGIN, hint_top, INNER, goal_top - hint_top - 0.01f}, 0.069f,
                    glms_vec3_scale(PAINT_TEXT, 0.7f), hint);
    goals_paint_next(&canvas, (Rect){MARGIN, goal_top, INNER, keys_top - goal_top - 0.018f},
                     status);
    paint_keys(&canvas, keys_top, device);
    if (warns) {
        paint_warning(&canvas, (Rect){MARGIN, SIGN_HEIGHT - 0.112f, INNER, 0.09f}, false);
    }
}
