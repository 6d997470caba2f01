/* A film with sound, which ffmpeg compresses. Like other outputs, it appears when it is whole. */
#pragma once

#include "audio/audio.h"
#include "core/arena.h"
#include "display/display.h"

typedef struct VideoDef {
    const char *name;
    int width, height;
    double fps;
} VideoDef;

typedef struct Video Video;

/* Tells whether `name` is that of a film. */
bool video_check(const char *name, Error *error);
/* Starts ffmpeg; or NULL. */
Video *video_open(Arena *arena, const VideoDef *def, Error *error);
/* Call after every frame, with a loopback mixer. A picture with no pixels leaves that frame and its
 * sound out. After a false, video_close tells why. */
bool video_add(Video *video, const Picture *picture, Audio *audio);
/* Takes NULL. */
bool video_close(Video *video, Error *error);
