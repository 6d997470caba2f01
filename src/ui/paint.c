#include "ui/paint.h"

#include <stdio.h>

#include "frame/photos.h"

#define LINE_SPACING 1.3f /* of the font's size, as in frame/text.h */

bool rect_holds(Rect rect, vec2s point) {
    return point.x >= rect.left && point.x <= rect.left + rect.width && point.y >= rect.top &&
           point.y <= rect.top + rect.height;
}

Rect rect_about(vec2s centre, float size) {
    return (Rect){centre.x - size / 2, centre.y - size / 2, size, size};
}

static Pose pose_on(const Canvas *canvas, float x, float y) {
    return (Pose){pose_point(canvas->origin, V3(x * canvas->scale, -y * canvas->scale, 0)),
                  canvas->origin.orientation};
}

static Panel panel_on(const Canvas *canvas, Rect rect, float corner, float border, vec3s color) {
    return (Panel){
        .pose = pose_on(canvas, rect.left + rect.width / 2, rect.top + rect.height / 2),
        .size = V2(rect.width * canvas->scale, rect.height * canvas->scale),
        .corner = fminf(corner, fminf(rect.width, rect.height) / 2) * canvas->scale,
        .border = border * canvas->scale,
        .color = color,
        .transparency = canvas->transparency,
        .on_top = canvas->on_top,
    };
}

void paint_outline(const Canvas *canvas, Rect rect, float corner, float border, vec3s color) {
    const Panel panel = panel_on(canvas, rect, corner, border, color);
    draw_panel(canvas->list, &panel);
}

void paint_photo(const Canvas *canvas, Rect rect, float corner, float brightness,
                 const char *name) {
    const vec3s color = photos_find(name) >= 0 ? glms_vec3_fill(brightness) : PAINT_HOVERED;
    Panel panel = panel_on(canvas, rect, corner, 0.0f, color);
    panel.photo = name;
    draw_panel(canvas->list, &panel);
}

void paint_box(const Canvas *canvas, Rect rect, float corner, vec3s color) {
    paint_outline(canvas, rect, corner, 0.0f, color);
}

static Text text_on(const Canvas *canvas, float x, float y, float size, vec3s color) {
    return (Text){.pose = pose_on(canvas, x, y),
                  .size = size * canvas->scale,
                  .color = color,
                  .transparency = canvas->transparency,
                  .align = ALIGN_LEFT,
                  .on_top = canvas->on_top};
}

void paint_line(const Canvas *canvas, Rect rect, Align align, float size, vec3s color,
                const char *words) {
    const float width = text_width(words, size);
    const float share = align == ALIGN_LEFT ? 0.0f : align == ALIGN_RIGHT ? 1.0f : 0.5f;
    Text text = text_on(canvas, rect.left + share * rect.width, rect.top + rect.height / 2,
                        width > rect.width ? size * rect.width / width : size, color);
    text.align = align;
    draw_text(canvas->list, &text, "%s", words);
}

void paint_paragraph(const Canvas *canvas, Rect rect, float size, vec3s color, const char *words) {
    enum { MAX_SHRINKS = 12 };
    for (int i = 0; i < MAX_SHRINKS; i++) {
        if (text_height(&(Text){.size = size, .width = rect.width}, words) <= rect.height) {
            break;
        }
        size *= 0.94f;
    }
    Text text = text_on(canvas, rect.left, rect.top + size * LINE_SPACING / 2, size, color);
    text.width = rect.width * canvas->scale;
    draw_text(canvas->list, &text, "%s", words);
}

void paint_warning(const Canvas *canvas, Rect rect, bool headed) {
    static const char *const heading = "Flashing lights";
    static const char *const risk =
        "These can cause seizures in people with photosensitive epilepsy. Stop if you feel unwell.";
    const float line = headed ? 0.3f * rect.height : rect.height;
    const float badge = headed ? 0.9f * line : line / 1.5f;
    const Rect disc = rect_about(V2(rect.left + badge / 2, rect.top + line / 2), badge);
    const Rect beside = {rect.left + 1.35f * badge, rect.top, rect.width - 1.35f * badge, line};
    paint_box(canvas, disc, badge, PAINT_AMBER);
    paint_line(canvas, disc, ALIGN_CENTRE, 0.82f * badge, PAINT_BACK, "!");
    if (headed) {
        const Rect below = {rect.left, rect.top + 1.1f * line, rect.width, 2.3f * line};
        paint_line(canvas, beside, ALIGN_LEFT, line, PAINT_AMBER, heading);
        paint_paragraph(canvas, below, 0.58f * line, PAINT_TEXT, risk);
    } else {
        char words[128];
        snprintf(words, sizeof words, "%s. %s", heading, risk);
        paint_paragraph(canvas, beside, 0.37f * line, PAINT_AMBER, words);
    }
}

void paint_tag(const Canvas *canvas, vec2s centre, float size, vec3s color, const char *words) {
    const float width = text_width(words, size) + 1.6f * size;
    const Rect rect = {centre.x - width / 2, centre.y - size, width, 2 * size};
    paint_box(canvas, rect, size, PAINT_BACK);
    paint_outline(canvas, rect, size, 0.07f * size, PAINT_HOVERED);
    paint_line(canvas, rect, ALIGN_CENTRE, size, color, words);
}
