/* The graph of the wait for thunder against the distance to the strike. */
#include "scenes/lightning/lightning.h"

#define FARTHEST_THEORY 2500.0f /* m */

static const Chart chart = {.button = "Thunder",
                            .x_title = "Strike's distance (m)",
                            .y_title = "Wait for thunder (s)",
                            .header = "distance_m,delay_s",
                            .column = 1,
                            .theory = "sound from its foot",
                            .hint = "Call bolts, near and far",
                            .dots = true};

/* The nearest part of a channel is heard first, so no point is above the line. */
static void record(void *user, Graph *graph) {
    const Lightning *lightning = user;
    if (graph->count == 0 || lightning->stage->steps == 0) {
        graph_begin(graph, 0, "strikes");
        graph_expect(graph, (GraphRow){0});
        graph_expect(graph, (GraphRow){{FARTHEST_THEORY, FARTHEST_THEORY / SPEED_OF_SOUND}});
    }
    for (const Flash *flash = lightning->flashes; flash < lightning->flashes + KEPT_FLASHES;
         flash++) {
        if (flash_is_first_heard(flash)) {
            graph_measure(graph,
                          (GraphRow){{glms_vec3_distance(flash->foot, flash->thunder.listener),
                                      (float)flash->steps * STEP_SECONDS}});
        }
    }
}

void lightning_add_lab(Lightning *lightning, Pose stopwatch) {
    /* Both stand to the left, clear of the view over the lake. */
    lab_build(lightning->stage, &(LabDef){.board = V3(-3.7f, 1.6f, -1.9f),
                                          .rack = V3(-1.55f, 0.95f, -0.95f),
                                          .board_width = 1.7f,
                                          .user = lightning,
                                          .chart = &chart,
                                          .record = record,
                                          .stopwatch_home = &stopwatch,
                                          .stopwatch_speed = SPEED_OF_SOUND});
}
