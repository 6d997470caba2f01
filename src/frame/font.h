/* The font, as a distance field that the build bakes (tools/bake_font.c). */
#pragma once

#include <stdint.h>

enum {
    FONT_ATLAS_WIDTH = 1024,
    FONT_ATLAS_HEIGHT = 640,
    FONT_PIXELS = 44, /* atlas pixels to the font's size */
    FONT_MARGIN = 5,  /* pixels around each glyph, over which the field falls from 128 to 0 */
};

/* In atlas pixels, with y down. */
typedef struct Glyph {
    uint32_t code;
    int16_t x, y, width, height; /* in the atlas */
    int16_t left, top;           /* of that box, from the pen on the baseline */
    float advance;
} Glyph;

extern const Glyph font_glyphs[]; /* by rising code, from all of printable ASCII */
extern const int font_glyph_count;
extern const uint8_t font_atlas[FONT_ATLAS_WIDTH * FONT_ATLAS_HEIGHT];
