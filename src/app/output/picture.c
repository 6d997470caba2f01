#include "app/output/picture.h"

#include <stb_image_write.h>
#include <string.h>

#include "app/output/free_name.h"
#include "core/clock.h"
#include "core/output.h"

enum { CHANNELS = 4 };
#define NOTICE_SECONDS 4.0

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

bool picture_write(const Picture *picture, const char *path, Error *error) {
    Output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    if (!stbi_write_png_to_func(write_bytes, output.file, picture->width, picture->height, CHANNELS,
                                picture->pixels, picture->width * CHANNELS)) {
        output_discard(&output);
        return error_set(error, "there is not enough memory to compress %s", path);
    }
    return output_close(&output, error);
}

Picture picture_copy(Arena *arena, const Picture *picture) {
    const size_t size = (size_t)picture->width * (size_t)picture->height * CHANNELS;
    uint8_t *pixels = ARENA_ARRAY(arena, uint8_t, size);
    memcpy(pixels, picture->pixels, size);
    return (Picture){.pixels = pixels, .width = picture->width, .height = picture->height};
}

typedef struct SnapshotJob {
    const char *scene;
    Picture picture;
} SnapshotJob;

static bool write_snapshot(const void *job, const char *path, Error *outcome) {
    const bool saved = picture_write(&((const SnapshotJob *)job)->picture, path, outcome);
    if (saved) {
        error_set(outcome, "saved %s", path);
    }
    return saved;
}

static bool save_snapshot(const void *job, Error *outcome) {
    return free_name_save(((const SnapshotJob *)job)->scene, ".png", write_snapshot, job, outcome);
}

void snapshots_take(Snapshots *snapshots, const Picture *picture, const char *scene) {
    Saver *saver = &snapshots->saver;
    saver_finish(saver, true);
    snapshots->notice_end = 0.0;
    SnapshotJob *job = ARENA_NEW(&saver->arena, SnapshotJob);
    *job = (SnapshotJob){scene, picture_copy(&saver->arena, picture)};
    saver_start(saver, save_snapshot, job);
}

const char *snapshots_update(Snapshots *snapshots, bool wait) {
    if (saver_finish(&snapshots->saver, wait)) {
        snapshots->notice_end = clock_seconds() + NOTICE_SECONDS;
    }
    const bool shown = snapshots->notice_end > 0.0 && clock_seconds() < snapshots->notice_end;
    return shown ? snapshots->saver.outcome.message : NULL;
}
