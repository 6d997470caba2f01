/* What the three displays have in common. Each one's own struct starts with a Display. */
#pragma once

#include "core/arena.h"
#include "display/display.h"
#include "display/painter.h"

typedef struct DisplayKind {
    const char *mode;
    bool live;
    bool (*begin)(Display *display, DisplayFrame *frame, Error *error); /* `frame` is cleared */
    bool (*end)(Display *display, const FrameSubmit *submit, Error *error);
    bool (*stalled)(const Display *display); /* optional */
    bool (*wants_shot)(Display *display);    /* optional, with the next */
    void (*show_shot)(Display *display, const MirrorShot *shot);
    /* Also takes a display that failed half way through opening. False if another thread is stuck
     * with the display, whose memory must then stay. */
    bool (*close)(Display *display);
} DisplayKind;

struct Display {
    const DisplayKind *kind;
    Arena arena; /* holds the display itself */
    Painter painter;
    View views[MAX_VIEWS]; /* of the frame that was last begun */
    const char *runtime, *audio_id;
    float fov; /* as in DisplayDef */
    float refresh_hz;
    _Atomic int openxr_errors; /* reported by its validation layer */
};

/* Returns `size` zeroed bytes that start with a Display, for display_close to free. */
void *display_create(const DisplayKind *kind, const DisplayDef *def, size_t size);
/* For a window or a picture: gives a frame the canvas's views, and says how to render it. */
void display_flat_views(const Display *display, DisplayFrame *frame);
RenderFrame display_flat_frame(const Display *display, const FrameSubmit *submit);
