#include "app/measures.h"

void measures_add_rendering(Measures *measures, const Display *display) {
    measures->rendered = true;
    measures->stats = display_info(display).stats;
    measures->refresh_hz = display_info(display).refresh_hz;
    timing_add(&measures->gpu_ms, (double)measures->stats.gpu_ms);
    for (int pass = 0; pass < TIMER_COUNT; pass++) {
        timing_add(&measures->pass_ms[pass], (double)measures->stats.pass_ms[pass]);
    }
}
