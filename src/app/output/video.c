/* Pictures and sound reach ffmpeg down one pipe, as an uncompressed AVI stream: a header, and then
 * a chunk of each for every frame. So they cannot drift apart, and nothing waits on the disk. */
#include "app/output/video.h"

#include <errno.h>
#include <string.h>

#include "audio/synth.h"
#include "core/output.h"
#include "core/process.h"
#include "core/words.h"

enum {
    PIXEL_BYTES = 4,
    CHANNELS = 2,
    SAMPLE_BYTES = CHANNELS * sizeof(float),
    MIXED_AT_ONCE = 1024,
    RATE_SCALE = 100000, /* the frame rate is a fraction over this */
    WAVE_FLOATS = 3,
};

struct Video {
    Output output;
    Process ffmpeg;
    double fps;
    int64_t frames, kept; /* so far; and of those, in the film */
};

/* ffmpeg's name for the format that a file's ending stands for; or NULL. */
static const char *format_of(const char *name) {
    static const char *const formats[][2] = {
        {".mp4", "mp4"}, {".mkv", "matroska"}, {".mov", "mov"}, {".webm", "webm"}};
    const char *ending = strrchr(name, '.');
    for (int i = 0; i < COUNT(formats) && ending != NULL; i++) {
        if (words_equal(ending, formats[i][0])) {
            return formats[i][1];
        }
    }
    return NULL;
}

bool video_check(const char *name, Error *error) {
    return (format_of(name) != NULL && file_kind(name) != FILE_SPECIAL &&
            file_descriptor(name) < 0) ||
           error_usage(error, "--video takes a file that ends in .mp4, .mkv, .mov or .webm, not %s",
                       name);
}

/* AVI is made of little-endian words, as is every machine that Arclab runs on. */
#define TAG(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)
#define HALVES(low, high) ((low) | (high) << 16)
#define LIST TAG('L', 'I', 'S', 'T')

static void write_header(FILE *file, const VideoDef *def) {
    const uint32_t width = (uint32_t)def->width, height = (uint32_t)def->height;
    const uint32_t rate = (uint32_t)lround(def->fps * RATE_SCALE);
    enum { HEADER = 56, BITMAP = 40, WAVE = 16, STREAM = 20 + HEADER };
    /* clang-format off */
    const uint32_t words[] = {
        TAG('R', 'I', 'F', 'F'), 0 /* a length that is not known */, TAG('A', 'V', 'I', ' '),
        LIST, 12 + HEADER + 2 * (8 + STREAM) + BITMAP + WAVE, TAG('h', 'd', 'r', 'l'),
        /* AVIMAINHEADER */
        TAG('a', 'v', 'i', 'h'), HEADER, 0, 0, 0, 0, 0, 0, 2, 0, width, height, 0, 0, 0, 0,
        /* AVISTREAMHEADER and BITMAPINFOHEADER */
        LIST, STREAM + BITMAP, TAG('s', 't', 'r', 'l'),
        TAG('s', 't', 'r', 'h'), HEADER, TAG('v', 'i', 'd', 's'), 0, 0, 0, 0,
        RATE_SCALE, rate, 0, 0, 0, 0, 0, 0, 0,
        TAG('s', 't', 'r', 'f'), BITMAP, BITMAP, width, height, HALVES(1, 8 * PIXEL_BYTES),
        TAG('R', 'G', 'B', 'A'), 0, 0, 0, 0, 0,
        /* AVISTREAMHEADER and PCMWAVEFORMAT */
        LIST, STREAM + WAVE, TAG('s', 't', 'r', 'l'),
        TAG('s', 't', 'r', 'h'), HEADER, TAG('a', 'u', 'd', 's'), 0, 0, 0, 0,
        1, SYNTH_RATE, 0, 0, 0, 0, SAMPLE_BYTES, 0, 0,
        TAG('s', 't', 'r', 'f'), WAVE, HALVES(WAVE_FLOATS, CHANNELS), SYNTH_RATE,
        SYNTH_RATE * SAMPLE_BYTES, HALVES(SAMPLE_BYTES, 8 * SAMPLE_BYTES / CHANNELS),
        LIST, 0, TAG('m', 'o', 'v', 'i'),
    };
    /* clang-format on */
    fwrite(words, sizeof words, 1, file);
}

static void write_chunk(FILE *file, uint32_t tag, const void *bytes, size_t size) {
    fwrite((const uint32_t[]){tag, (uint32_t)size}, sizeof(uint32_t), 2, file);
    fwrite(bytes, 1, size, file);
}

Video *video_open(Arena *arena, const VideoDef *def, Error *error) {
    /* Players want even sides, and colours as in television. */
    static const char filters[] =
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p";
    Video *video = ARENA_NEW(arena, Video);
    video->fps = def->fps;
    if (!output_open(&video->output, def->name, error)) {
        return NULL;
    }
    /* With this before it, no name can be taken for an option or an address. */
    char target[sizeof "file:" + PATH_CAPACITY];
    snprintf(target, sizeof target, "file:%s", video->output.draft.text);
    /* clang-format off */
    const char *const arguments[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error",
        "-f", "avi", "-c:v", "rawvideo", "-i", "pipe:0",
        "-vf", filters, "-colorspace", "bt709", "-color_primaries", "bt709",
        "-color_trc", "iec61966-2-1",
        "-f", format_of(def->name), "-y", target, NULL};
    /* clang-format on */
    if (!process_start(&video->ffmpeg, arguments)) {
        error_set(error, "--video needs ffmpeg, which %s: %s",
                  errno == ENOENT ? "was not found" : "would not start",
                  errno == ENOENT ? "install it, or put it on the PATH" : strerror(errno));
        output_discard(&video->output);
        return NULL;
    }
    write_header(video->ffmpeg.input, def);
    return video;
}

static int64_t samples_in(const Video *video, int64_t frames) {
    return llround((double)frames * SYNTH_RATE / video->fps);
}

bool video_add(Video *video, const Picture *picture, Audio *audio) {
    FILE *file = video->ffmpeg.input;
    const bool kept = picture->pixels != NULL;
    if (kept) {
        write_chunk(file, TAG('0', '0', 'd', 'c'), picture->pixels,
                    (size_t)picture->width * (size_t)picture->height * PIXEL_BYTES);
        video->kept++;
    }
    int left = (int)(samples_in(video, video->frames + 1) - samples_in(video, video->frames));
    video->frames++;
    for (; left > 0; left -= MIXED_AT_ONCE) {
        float samples[CHANNELS * MIXED_AT_ONCE];
        const int count = int_min(left, MIXED_AT_ONCE);
        audio_mix(audio, samples, count);
        if (kept) {
            write_chunk(file, TAG('0', '1', 'w', 'b'), samples, (size_t)count * SAMPLE_BYTES);
        }
    }
    return !ferror(file);
}

bool video_close(Video *video, Error *error) {
    if (video == NULL) {
        return true;
    }
    if (process_finish(&video->ffmpeg) && video->kept > 0) {
        return output_close(&video->output, error);
    }
    output_discard(&video->output);
    return error_set(error, "cannot write %s: %s", video->output.name,
                     video->kept > 0 ? "ffmpeg failed" : "the run ended before its first frame");
}
