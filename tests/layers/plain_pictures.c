/* For LD_PRELOAD: pictures are saved uncompressed, as Netpbm's PPM, whatever their names. The
 * flash tests read thousands once, and compressing one takes half as long as drawing it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "faults.h"

enum { RGB = 3 };

typedef void (*WriteBytes)(void *context, void *bytes, int size);

EXPORTED int stbi_write_png_to_func(WriteBytes write, void *context, int width, int height,
                                    int channels, const void *pixels, int stride);

int stbi_write_png_to_func(WriteBytes write, void *context, int width, int height, int channels,
                           const void *pixels, int stride) {
    char *row = malloc((size_t)width * RGB);
    if (row == NULL) {
        return 0;
    }
    char header[32];
    write(context, header, snprintf(header, sizeof header, "P6 %d %d 255\n", width, height));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            memcpy(row + x * RGB, (const char *)pixels + y * stride + x * channels, RGB);
        }
        write(context, row, width * RGB);
    }
    free(row);
    return 1;
}
