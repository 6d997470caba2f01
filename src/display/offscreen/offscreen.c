/* Pictures with no window. Nothing paces it, and it has no controls. */
#include "display/backend.h"

static bool offscreen_begin(Display *display, DisplayFrame *frame, Error *error) {
    (void)error;
    display_flat_views(display, frame);
    frame->visible = true;
    return true;
}

static bool offscreen_end(Display *display, const FrameSubmit *submit, Error *error) {
    if (!submit->list) {
        return true;
    }
    Painter *painter = &display->painter;
    const RenderFrame rendered = display_flat_frame(display, submit);
    return painter_record(painter, &rendered, submit->keep, (int)painter->canvas.def.layers,
                          error) &&
           renderer_submit(painter->renderer, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
}

static bool offscreen_close(Display *display) {
    painter_close(&display->painter);
    return true;
}

Display *display_open_offscreen(const DisplayDef *def, Error *error) {
    static const DisplayKind kind = {.mode = "offscreen",
                                     .begin = offscreen_begin,
                                     .end = offscreen_end,
                                     .close = offscreen_close};
    Display *display = display_create(&kind, def, sizeof(Display));
    const GpuDef gpu = {.validate = def->validate, .number = def->gpu};
    const VkExtent2D extent = {(uint32_t)def->width, (uint32_t)def->height};
    if (!gpu_open(&display->painter.gpu, &gpu, error) ||
        !painter_create_canvas(&display->painter, extent, def, kind.live, error)) {
        display_close(display);
        return NULL;
    }
    return display;
}
