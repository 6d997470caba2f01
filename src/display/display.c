#include "display/backend.h"

#include <string.h>

/* Metres between the eyes of an average adult. */
static const float EYE_SPACING = 0.063f;

void *display_create(const DisplayKind *kind, const DisplayDef *def, size_t size) {
    Arena arena = {0};
    Display *display = arena_alloc(&arena, 1, size);
    display->kind = kind;
    display->fov = def->fov > 0.0f ? def->fov : USUAL_FOV_DEGREES;
    display->arena = arena;
    return display;
}

int display_close(Display *display) {
    if (!display) {
        return 0;
    }
    const bool closed = display->kind->close(display);
    const int errors = display->painter.gpu.validation_errors + display->openxr_errors;
    if (closed) {
        Arena arena = display->arena;
        arena_free(&arena);
    }
    return errors;
}

bool display_begin(Display *display, DisplayFrame *frame, Error *error) {
    *frame = (DisplayFrame){.controls.head = pose_at(VEC3_ZERO)};
    const bool begun = display->kind->begin(display, frame, error);
    memcpy(display->views, frame->views, sizeof display->views);
    return begun;
}

bool display_end(Display *display, const FrameSubmit *submit, Error *error) {
    display->painter.record_ms = 0.0;
    if (submit->new_meshes) {
        renderer_forget_meshes(display->painter.renderer);
    }
    return display->kind->end(display, submit, error);
}

bool display_read(Display *display, Picture *picture, Error *error) {
    return painter_read(&display->painter, picture, error);
}

bool display_wants_mirror_shot(Display *display) {
    return display->kind->wants_shot != NULL && display->kind->wants_shot(display);
}

void display_show_mirror_shot(Display *display, const MirrorShot *shot) {
    display->kind->show_shot(display, shot);
}

DisplayInfo display_info(const Display *display) {
    return (DisplayInfo){
        .mode = display->kind->mode,
        .runtime = display->runtime,
        .audio_id = display->audio_id,
        .device = display->painter.gpu.properties.deviceName,
        .live = display->kind->live,
        .stalled = display->kind->stalled != NULL && display->kind->stalled(display),
        .refresh_hz = display->refresh_hz,
        .stats = renderer_stats(display->painter.renderer),
        .record_ms = display->painter.record_ms,
    };
}

void display_flat_views(const Display *display, DisplayFrame *frame) {
    const VkExtent2D extent = display->painter.canvas.def.extent;
    const int view_count = (int)display->painter.canvas.def.layers;
    frame->view_count = view_count;
    for (int i = 0; i < view_count; i++) {
        const float x = EYE_SPACING * ((float)i - 0.5f * (float)(view_count - 1));
        frame->views[i] = (View){
            .pose = pose_at(V3(x, 0.0f, 0.0f)),
            .fov = view_flat_fov((int)extent.width, (int)extent.height, display->fov),
        };
    }
}

RenderFrame display_flat_frame(const Display *display, const FrameSubmit *submit) {
    return (RenderFrame){
        .list = submit->list,
        .head = submit->head,
        .quality = submit->quality,
        .views = display->views,
        .color = &display->painter.canvas_target,
    };
}
