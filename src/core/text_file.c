#include "core/text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/file.h"

enum { FIRST_READ = 4096, MEBIBYTE = 1 << 20, DOS_END_OF_FILE = 0x1a };
enum { DROPPED = 0xfeff, REPLACEMENT = 0xfffd };

typedef enum Encoding { ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

typedef struct Decoder {
    const uint8_t *at, *end;
    Encoding encoding;
} Decoder;

/* With no mark, UTF-16 shows by the zero byte in its first letter. */
static Encoding detect(const uint8_t *bytes, size_t size) {
    if (size < 2) {
        return ENCODING_BYTES;
    }
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || bytes[1] == 0) {
        return ENCODING_UTF16_LE;
    }
    const bool big = (bytes[0] == 0xfe && bytes[1] == 0xff) || bytes[0] == 0;
    return big ? ENCODING_UTF16_BE : ENCODING_BYTES;
}

static uint32_t next_of_utf16(Decoder *decoder) {
    if (decoder->end - decoder->at < 2) {
        decoder->at = decoder->end;
        return DROPPED;
    }
    const int high = decoder->encoding == ENCODING_UTF16_LE ? 1 : 0;
    const uint32_t unit = (uint32_t)decoder->at[high] << 8 | decoder->at[1 - high];
    decoder->at += 2;
    return unit;
}

/* A byte that begins no valid UTF-8 is taken as Windows-1252. That is Latin-1 but for 0x80 to 0x9f,
 * of which only the quotes and dashes could matter to us. */
static uint32_t next_of_bytes(Decoder *decoder) {
    const uint32_t lead = *decoder->at++;
    if (lead < 0x80) {
        return lead;
    }
    const int more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    bool valid = lead >= 0xc2 && lead <= 0xf4 && decoder->end - decoder->at >= more;
    uint32_t code = lead & (0x3fU >> more);
    for (int i = 0; valid && i < more; i++) {
        valid = (decoder->at[i] & 0xc0) == 0x80;
        code = code << 6 | (decoder->at[i] & 0x3fU);
    }
    if (valid) {
        decoder->at += more;
        return code;
    }
    if (lead >= 0x91 && lead <= 0x94) {
        return '"';
    }
    return lead == 0x96 ? '-' : lead;
}

static uint32_t plain_form(uint32_t code) {
    switch (code) {
    case '\f':
    case 0x00a0: /* spaces that do not break */
    case 0x202f:
        return ' ';
    case 0x2018: /* curly quotes */
    case 0x2019:
    case 0x201c:
    case 0x201d:
    case 0x201e:
        return '"';
    case 0x2013: /* en dash and minus */
    case 0x2212:
        return '-';
    case 0x200b: /* a space of no width */
    case DOS_END_OF_FILE:
        return DROPPED;
    default:
        /* No name of ours is beyond the basic plane. */
        return code > 0xffff || (code >= 0xd800 && code <= 0xdfff) ? REPLACEMENT : code;
    }
}

static char *put_utf8(char *out, uint32_t code) {
    const int more = code >= 0x800 ? 2 : code >= 0x80 ? 1 : 0;
    static const uint32_t leads[] = {0x00, 0xc0, 0xe0};
    *out++ = (char)(leads[more] | code >> (6 * more));
    for (int i = more - 1; i >= 0; i--) {
        *out++ = (char)(0x80 | (code >> (6 * i) & 0x3f));
    }
    return out;
}

char *text_decode(Arena *arena, const char *name, const uint8_t *bytes, size_t size, Error *error) {
    Decoder decoder = {bytes, bytes + size, detect(bytes, size)};
    char *text = arena_alloc(arena, size + 1, 2);
    char *out = text;
    int line = 1;
    uint32_t before = 0;
    while (decoder.at < decoder.end) {
        const uint32_t code = plain_form(
            decoder.encoding == ENCODING_BYTES ? next_of_bytes(&decoder) : next_of_utf16(&decoder));
        if (code == '\r' || (code == '\n' && before != '\r')) {
            *out++ = '\n';
            line++;
        } else if (code < ' ' && code != '\n' && code != '\t') {
            error_usage(error, "%s:%d: this is binary data, not text", name, line);
            return NULL;
        } else if (code != '\n' && code != DROPPED) {
            out = put_utf8(out, code);
        }
        before = code;
    }
    return text;
}

/* The caller frees *bytes, whatever the outcome. */
static bool read_all(FILE *file, const char *path, int limit_mib, uint8_t **bytes, size_t *size,
                     Error *error) {
    const size_t limit = (size_t)limit_mib * MEBIBYTE;
    bool too_large = fseek(file, 0, SEEK_END) == 0 && ftell(file) > (long)limit;
    rewind(file);
    for (size_t capacity = FIRST_READ; !too_large; capacity *= 2) {
        capacity = capacity > limit ? limit + 1 : capacity;
        uint8_t *grown = realloc(*bytes, capacity);
        if (grown == NULL) {
            return error_set(error, "there is not enough memory to read %s", path);
        }
        *bytes = grown;
        *size += fread(*bytes + *size, 1, capacity - *size, file);
        if (*size < capacity) {
            return !ferror(file) || error_usage(error, "cannot read %s: %s", path, strerror(errno));
        }
        /* Binary input is refused by its start, and not after all of it. */
        if (capacity == FIRST_READ) {
            Arena scratch = {0};
            const bool is_text = text_decode(&scratch, path, *bytes, *size, error) != NULL;
            arena_free(&scratch);
            if (!is_text) {
                return false;
            }
        }
        too_large = *size > limit;
    }
    return error_usage(error, "%s is larger than the limit of %d MiB", path, limit_mib);
}

char *text_file_read(Arena *arena, const char *path, int limit_mib, Error *error) {
    if (file_kind(path) == FILE_FOLDER) {
        error_usage(error, "cannot read %s: it is a folder", path);
        return NULL;
    }
    FILE *file = file_open(path, "rb");
    if (file == NULL) {
        error_usage(error, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    uint8_t *bytes = NULL;
    size_t size = 0;
    const bool whole = read_all(file, path, limit_mib, &bytes, &size, error);
    fclose(file);
    char *text = whole && bytes != NULL ? text_decode(arena, path, bytes, size, error) : NULL;
    free(bytes);
    return text;
}

bool lines_read(Lines *lines) {
    if (*lines->next == '\0') {
        return false;
    }
    lines->start = lines->next;
    lines->number++;
    const char *first = lines->start + strspn(lines->start, " \t");
    size_t length = strcspn(first, "#;\n");
    const char *end = first + length + strcspn(first + length, "\n");
    lines->next = *end == '\n' ? end + 1 : end;

    while (length > 0 && (first[length - 1] == ' ' || first[length - 1] == '\t')) {
        length--;
    }
    lines->too_long = length > MAX_LINE_LENGTH;
    length = lines->too_long ? MAX_LINE_LENGTH : length;
    memcpy(lines->text, first, length);
    lines->text[length] = '\0';
    return true;
}
