#include "app/output/picture.h"

#include <stb_image_write.h>
#include <string.h>

#include "app/output/free_name.h"
#include "core/clock.h"
#include "core/log.h"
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

static bool write_snapshot(void *user, const char *path) {
    Snapshots *snapshots = user;
    const bool saved = picture_write(&snapshots->picture, path, &snapshots->outcome);
    if (saved) {
        error_set(&snapshots->outcome, "saved %s", path);
    }
    return saved;
}

static void save_snapshot(void *snapshots) {
    free_name_save(((Snapshots *)snapshots)->scene, ".png", write_snapshot, snapshots);
}

void snapshots_take(Snapshots *snapshots, const Picture *picture, const char *scene) {
    snapshots_update(snapshots, true);
    snapshots->scene = scene;
    snapshots->picture = picture_copy(&snapshots->arena, picture);
    snapshots->thread = thread_start(save_snapshot, snapshots);
}

const char *snapshots_update(Snapshots *snapshots, bool wait) {
    if (snapshots->thread != NULL && (wait || thread_is_done(snapshots->thread))) {
        thread_join(snapshots->thread);
        snapshots->thread = NULL;
        arena_free(&snapshots->arena);
        log_line("%s", snapshots->outcome.message);
        snapshots->notice_end = clock_seconds() + NOTICE_SECONDS;
    }
    const bool shown = snapshots->thread == NULL && snapshots->notice_end > 0.0 &&
                       clock_seconds() < snapshots->notice_end;
    return shown ? snapshots->outcome.message : NULL;
}
