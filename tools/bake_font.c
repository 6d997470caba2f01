/* Build tool: bake_font FONT.ttf OUT.c writes the tables that frame/font.h declares. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb_truetype.h>

#include "frame/font.h"

enum { MAX_FONT_BYTES = 4 << 20, EDGE = 128 };

/* ASCII, Latin-1, Greek, dashes, quotes, bullet, ellipsis, subscripts, arrows, minus, root,
 * infinity, comparisons, triangles, a disc, stars, a warning sign and a tick. */
static const int ranges[][2] = {
    {0x20, 0x7e},     {0xa1, 0xff},     {0x391, 0x3a1},   {0x3a3, 0x3a9},   {0x3b1, 0x3c9},
    {0x2013, 0x2014}, {0x2018, 0x201d}, {0x2022, 0x2022}, {0x2026, 0x2026}, {0x2080, 0x2083},
    {0x2190, 0x2193}, {0x2212, 0x2212}, {0x221a, 0x221a}, {0x221e, 0x221e}, {0x2248, 0x2248},
    {0x2264, 0x2265}, {0x25b2, 0x25b2}, {0x25b6, 0x25b6}, {0x25bc, 0x25bc}, {0x25c0, 0x25c0},
    {0x25cf, 0x25cf}, {0x2605, 0x2606}, {0x26a0, 0x26a0}, {0x2713, 0x2713},
};

/* Glyphs fill the atlas in rows. */
typedef struct Atlas {
    uint8_t pixels[FONT_ATLAS_HEIGHT][FONT_ATLAS_WIDTH];
    int x, y, row_height;
} Atlas;

static bool bake_glyph(const stbtt_fontinfo *font, int code, Atlas *atlas, FILE *out) {
    const float scale = stbtt_ScaleForMappingEmToPixels(font, FONT_PIXELS);
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    uint8_t *field = stbtt_GetCodepointSDF(font, scale, code, FONT_MARGIN, EDGE,
                                           (float)EDGE / FONT_MARGIN, &width, &height, &left, &top);
    if (atlas->x + width > FONT_ATLAS_WIDTH) {
        atlas->x = 0;
        atlas->y += atlas->row_height;
        atlas->row_height = 0;
    }
    const bool fits = atlas->y + height <= FONT_ATLAS_HEIGHT;
    for (int row = 0; fits && row < height; row++) {
        memcpy(&atlas->pixels[atlas->y + row][atlas->x], field + row * width, (size_t)width);
    }
    stbtt_FreeSDF(field, NULL);

    int advance = 0;
    stbtt_GetCodepointHMetrics(font, code, &advance, NULL);
    fprintf(out, "{%d, %d, %d, %d, %d, %d, %d, %.3ff},\n", code, atlas->x, atlas->y, width, height,
            left, top, (double)scale * advance);
    atlas->x += width;
    atlas->row_height = height > atlas->row_height ? height : atlas->row_height;
    return fits;
}

static bool bake(const stbtt_fontinfo *font, FILE *out) {
    static Atlas atlas;
    bool fits = true;
    fputs("#include \"frame/font.h\"\nconst Glyph font_glyphs[] = {\n", out);
    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++) {
        for (int code = ranges[i][0]; code <= ranges[i][1]; code++) {
            fits &= bake_glyph(font, code, &atlas, out);
        }
    }
    fputs("};\nconst int font_glyph_count = sizeof font_glyphs / sizeof font_glyphs[0];\n"
          "const uint8_t font_atlas[] = {\n",
          out);
    for (int y = 0; y < FONT_ATLAS_HEIGHT; y++) {
        for (int x = 0; x < FONT_ATLAS_WIDTH; x++) {
            fprintf(out, "%d,", atlas.pixels[y][x]);
        }
        fputc('\n', out);
    }
    fputs("};\n", out);
    return fits;
}

static int fail(const char *why, const char *path) {
    fprintf(stderr, "bake_font: %s %s\n", why, path);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    static uint8_t bytes[MAX_FONT_BYTES];
    if (argc != 3) {
        return fail("usage: bake_font", "FONT.ttf OUT.c");
    }
    FILE *in = fopen(argv[1], "rb");
    if (in == NULL) {
        return fail("cannot read", argv[1]);
    }
    const size_t size = fread(bytes, 1, sizeof bytes, in);
    fclose(in);
    stbtt_fontinfo font;
    if (size == 0 || size == sizeof bytes || !stbtt_InitFont(&font, bytes, 0)) {
        return fail("not a TrueType font:", argv[1]);
    }
    FILE *out = fopen(argv[2], "w");
    if (out == NULL) {
        return fail("cannot write", argv[2]);
    }
    const bool fits = bake(&font, out);
    if (fclose(out) != 0) {
        return fail("cannot write", argv[2]);
    }
    return fits ? EXIT_SUCCESS : fail("the atlas is too small for", argv[1]);
}
