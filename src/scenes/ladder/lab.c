/* The graph of the arc's climb. */
#include "scenes/ladder/ladder.h"

#define LONGEST_THEORY 4.0f /* s */

static const Chart chart = {.button = "Climb",
                            .x_title = "Time alight (s)",
                            .y_title = "Height up the rods (m)",
                            .header = "time_s,height_m",
                            .column = 1,
                            .theory = "buoyancy against drag",
                            .hint = "Turn the wheel, and compare",
                            .least = ROD_HEIGHT};

typedef struct LadderLab {
    const Ladder *ladder;
    int strikes; /* that are plotted */
} LadderLab;

/* A level column, which the rods do not hold back, at the speed where drag meets its buoyancy. */
static void expect_rise(Graph *graph, const ColumnDrive *drive, float height) {
    const float seconds = LONGEST_THEORY / THEORY_ROWS;
    for (int i = 0; i < THEORY_ROWS && height < ROD_HEIGHT; i++) {
        graph_expect(graph, (GraphRow){{seconds * (float)i, height}});
        const float radius = column_radius(seconds * ((float)i + 0.5f), drive->current);
        height += seconds * column_rise_speed(radius, drive->gravity);
    }
}

/* A climb takes the place of the last one, unless something has been changed since. */
static void record(void *user, Graph *graph) {
    LadderLab *lab = user;
    const Ladder *ladder = lab->ladder;
    const Column *column = &ladder->column;
    const float height = column_top(column) - THROAT_HEIGHT;
    if (column->strikes > lab->strikes) {
        const float milliamperes = roundf(1000.0f * ladder->drive.current);
        const float conditions[] = {roundf(ladder->kilovolts), milliamperes, ladder->drive.gravity,
                                    ladder->rods.gap, ladder->rods.spread};
        Digest key = {0};
        digest_floats(&key, conditions, COUNT(conditions));
        if (graph_has_key(graph, key.hash)) {
            graph_discard(graph);
        }
        graph_begin(graph, key.hash, "%.0f kV, %.0f mA", (double)ladder->kilovolts,
                    (double)milliamperes);
        expect_rise(graph, &ladder->drive, height);
        lab->strikes = column->strikes;
    }
    if (column->lit) {
        graph_measure(graph, (GraphRow){{column->age, height}});
    }
}

void ladder_add_lab(const Ladder *ladder) {
    LadderLab *lab = ARENA_NEW(ladder->stage->arena, LadderLab);
    lab->ladder = ladder;
    lab_build(ladder->stage, &(LabDef){.board = V3(1.55f, 1.75f, -2.65f),
                                       .rack = V3(1.3f, 0.92f, -1.7f),
                                       .user = lab,
                                       .chart = &chart,
                                       .record = record});
}
