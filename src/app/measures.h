/* What the frames of a run have cost. */
#pragma once

#include "app/timing.h"
#include "display/display.h"

typedef struct Measures {
    int64_t frames;
    Timing cpu_ms, gpu_ms, pass_ms[TIMER_COUNT];
    bool rendered;
    RenderStats stats; /* of the last frame rendered */
    float refresh_hz;  /* likewise; zero without a headset */
    int most_dropped;  /* of what did not fit in a draw list */
} Measures;

/* After a frame has been rendered. */
void measures_add_rendering(Measures *measures, const Display *display);
