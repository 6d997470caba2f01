/* Flat boxes and words on a plane in the world, for the menu, the sign and tags.
 * Positions on a canvas are metres right and down from its origin. */
#pragma once

#include "frame/text.h"

#define PAINT_BACK V3(0.011f, 0.014f, 0.022f)
#define PAINT_RAISED V3(0.036f, 0.045f, 0.068f)
#define PAINT_HOVERED V3(0.085f, 0.11f, 0.17f)
#define PAINT_LIT V3(0.045f, 0.16f, 0.52f)
#define PAINT_ACCENT V3(0.2f, 0.5f, 1.2f)
#define PAINT_TEXT V3(0.95f, 0.97f, 1.0f)
#define PAINT_DIM V3(0.38f, 0.43f, 0.53f)
#define PAINT_AMBER V3(1.1f, 0.58f, 0.08f)

typedef struct Rect {
    float left, top, width, height;
} Rect;

typedef struct Canvas {
    DrawList *list;
    Pose origin; /* seen from its +z side */
    float scale; /* metres in the world for each one on the canvas */
    float transparency;
    bool on_top;
} Canvas;

bool rect_holds(Rect rect, vec2s point);
/* A square about a point. */
Rect rect_about(vec2s centre, float size);

void paint_box(const Canvas *canvas, Rect rect, float corner, vec3s color);
void paint_outline(const Canvas *canvas, Rect rect, float corner, float border, vec3s color);
/* One line, halfway down `rect`, made smaller if it would not fit. */
void paint_line(const Canvas *canvas, Rect rect, Align align, float size, vec3s color,
                const char *words);
/* Wrapped lines from the top left of `rect`, made smaller if they would not fit. */
void paint_paragraph(const Canvas *canvas, Rect rect, float size, vec3s color, const char *words);
/* One of frame/photos.h, or a plain box if there is none of that name. */
void paint_photo(const Canvas *canvas, Rect rect, float corner, float brightness, const char *name);
/* The warning about flashing lights, in two lines; or in three, under a heading. */
void paint_warning(const Canvas *canvas, Rect rect, bool headed);
/* A line of words on a dark lozenge about `centre`. */
void paint_tag(const Canvas *canvas, vec2s centre, float size, vec3s color, const char *words);
