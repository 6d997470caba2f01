#include "ui/cards.h"

#define MARGIN 0.045f
#define INNER (WELCOME_WIDTH - 2 * MARGIN)
#define WARNING_HEIGHT 0.3f

static void paint_card(const Canvas *canvas, Rect rect, vec3s edge) {
    paint_box(canvas, rect, 0.03f, PAINT_BACK);
    paint_outline(canvas, rect, 0.03f, 0.004f, edge);
}

void card_paint_welcome(const Canvas *canvas, Device device, bool seated) {
    const float top = -0.44f;
    char prompt[HINT_BYTES];
    words_hint("{fire}", device, prompt);
    paint_card(canvas, (Rect){-WELCOME_WIDTH / 2, top, WELCOME_WIDTH, seated ? 0.74f : 0.67f},
               PAINT_HOVERED);
    paint_line(canvas, (Rect){-INNER / 2, top + 0.03f, INNER, 0.12f}, ALIGN_CENTRE, 0.11f,
               PAINT_TEXT, "A R C L A B");
    paint_warning(canvas, (Rect){-INNER / 2, top + 0.17f, INNER, WARNING_HEIGHT}, true);
    const Rect button = {-0.33f, top + 0.505f, 0.66f, 0.12f};
    paint_box(canvas, button, button.height, PAINT_LIT);
    paint_line(canvas, button, ALIGN_CENTRE, 0.068f, PAINT_TEXT, prompt);
    if (seated) {
        paint_line(canvas, (Rect){-INNER / 2, top + 0.65f, INNER, 0.06f}, ALIGN_CENTRE, 0.044f,
                   glms_vec3_scale(PAINT_TEXT, 0.7f), "Seated? The menu has a standing view.");
    }
}

void card_paint_warning(const Canvas *canvas) {
    const float height = WARNING_HEIGHT + MARGIN;
    paint_card(canvas, (Rect){-WELCOME_WIDTH / 2, -height / 2, WELCOME_WIDTH, height},
               PAINT_HOVERED);
    paint_warning(canvas, (Rect){-INNER / 2, -WARNING_HEIGHT / 2, INNER, WARNING_HEIGHT}, true);
}

void card_paint_lesson(const Canvas *canvas, Device device, Lesson lesson,
                       const KeyLabels *labels) {
    const float inner = LESSON_WIDTH - MARGIN, top = -LESSON_HEIGHT / 2, dot = 0.011f;
    const HelpLine line = words_lesson(device, lesson);
    char how[HINT_BYTES];
    words_keys(line.how, labels, how);
    paint_card(canvas, (Rect){-LESSON_WIDTH / 2, top, LESSON_WIDTH, LESSON_HEIGHT}, PAINT_ACCENT);
    paint_line(canvas, (Rect){-inner / 2, top + 0.016f, inner, 0.06f}, ALIGN_CENTRE, 0.048f,
               PAINT_TEXT, how);
    paint_line(canvas, (Rect){-inner / 2, top + 0.076f, inner, 0.045f}, ALIGN_CENTRE, 0.036f,
               glms_vec3_scale(PAINT_TEXT, 0.65f), line.action);
    for (Lesson each = 0; each < LESSON_COUNT; each++) {
        const vec2s centre = V2(2 * dot * ((float)each - (LESSON_COUNT - 1) / 2.0f), top + 0.138f);
        paint_box(canvas, rect_about(centre, dot), dot,
                  each == lesson ? PAINT_ACCENT : PAINT_HOVERED);
    }
}
