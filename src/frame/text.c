#include "frame/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const float LINE_PITCH = 1.3f;
static const float HALF_CAPITAL = 0.365f;

static int compare_code(const void *key, const void *item) {
    const uint32_t code = *(const uint32_t *)key;
    const uint32_t other = ((const Glyph *)item)->code;
    return (code > other) - (code < other);
}

static const Glyph *next_rare_glyph(const char **at) {
    uint32_t code = (uint8_t) * (*at)++;
    if (code >= 0xc0) {
        code &= code >= 0xe0 ? 0x0fU : 0x1fU;
        while (((uint8_t) * *at & 0xc0) == 0x80) {
            code = code << 6 | ((uint8_t) * (*at)++ & 0x3fU);
        }
    }
    const Glyph *glyph =
        bsearch(&code, font_glyphs, (size_t)font_glyph_count, sizeof(Glyph), compare_code);
    return glyph != NULL ? glyph : &font_glyphs['?' - ' '];
}

const Glyph *text_next_glyph(const char **at) {
    return **at >= ' ' && **at <= '~' ? &font_glyphs[*(*at)++ - ' '] : next_rare_glyph(at);
}

typedef struct Line {
    const char *start, *end;
    float width; /* in atlas pixels */
} Line;

/* The line that begins at `start`, broken at a space if it would pass `limit`. */
static Line measure_line(const char *start, float limit) {
    Line line = {start, start, 0.0f};
    Line to_last_space = line;
    while (*line.end != '\0' && *line.end != '\n') {
        if (*line.end == ' ') {
            to_last_space = line;
        }
        line.width += text_next_glyph(&line.end)->advance;
        if (line.width > limit && to_last_space.end > start) {
            return to_last_space;
        }
    }
    return line;
}

static const char *after_line(Line line) {
    return *line.end != '\0' ? line.end + 1 : line.end;
}

float text_width(const char *string, float size) {
    float widest = 0.0f;
    for (const char *at = string; *at != '\0';) {
        const Line line = measure_line(at, INFINITY);
        widest = fmaxf(widest, line.width);
        at = after_line(line);
    }
    return widest * size / FONT_PIXELS;
}

static float wrap_limit(const Text *text) {
    return text->width > 0.0f ? text->width * FONT_PIXELS / text->size : INFINITY;
}

float text_height(const Text *text, const char *string) {
    int lines = 0;
    for (const char *at = string; *at != '\0';
         at = after_line(measure_line(at, wrap_limit(text)))) {
        lines++;
    }
    return (float)lines * LINE_PITCH * text->size;
}

static void draw_glyphs(DrawList *list, const Text *text, Line line, float baseline) {
    static const float lead[] = {[ALIGN_CENTRE] = 0.5f, [ALIGN_LEFT] = 0.0f, [ALIGN_RIGHT] = 1.0f};
    const float pixel = text->size / FONT_PIXELS;
    const versors orientation = quat_or_identity(text->pose.orientation);
    const vec3s right = glms_quat_rotatev(orientation, V3(pixel, 0.0f, 0.0f));
    const vec3s up = glms_quat_rotatev(orientation, V3(0.0f, pixel, 0.0f));
    const vec3s origin = vec3_along(text->pose.position, up, baseline);
    const vec3s tint = glms_vec3_eq(text->color, 0.0f) ? glms_vec3_one() : text->color;
    const vec4s color = glms_vec4_scale(glms_vec4(tint, 1.0f), 1.0f - text->transparency);

    float pen = -lead[text->align] * line.width;
    for (const char *at = line.start; at < line.end;) {
        const Glyph *glyph = text_next_glyph(&at);
        const vec2s half = V2(0.5f * glyph->width, 0.5f * glyph->height);
        const vec3s centre = vec3_along(vec3_along(origin, right, pen + glyph->left + half.x), up,
                                        -(glyph->top + half.y));
        pen += glyph->advance;
        if (glyph->width > 0) {
            draw_quad(list, text->on_top ? list->top_layer : LAYER_FLAT,
                      &(Quad){.centre = centre,
                              .kind = QUAD_GLYPH,
                              .right = glms_vec3_scale(right, half.x),
                              .up = glms_vec3_scale(up, half.y),
                              .color = color,
                              .atlas_centre = V2(glyph->x + half.x, glyph->y + half.y),
                              .atlas_half = V2(half.x, -half.y)});
        }
    }
}

float draw_text(DrawList *list, const Text *text, const char *format, ...) {
    char string[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(string, sizeof string, format, arguments);
    va_end(arguments);

    float height = 0.0f; /* in font sizes */
    for (const char *at = string; *at != '\0';) {
        const Line line = measure_line(at, wrap_limit(text));
        draw_glyphs(list, text, line, -(HALF_CAPITAL + height) * FONT_PIXELS);
        height += LINE_PITCH;
        at = after_line(line);
    }
    return height * text->size;
}
