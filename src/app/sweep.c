#include "app/sweep.h"

#include <string.h>

#include "app/cli/progress.h"
#include "app/output/report.h"
#include "core/log.h"
#include "core/output.h"

enum { MAX_COLUMNS = 256 };

typedef struct SweepJob {
    const Request *request;
    const SweepGrid *grid;
    Results *rows;
    int finished, printed;
    const char *columns[MAX_COLUMNS]; /* the names of all rows' results, as they first came */
    int column_count, header_columns;
    int unmeasured, crowded; /* runs with no first result, and with dropped contacts */
    bool failed;
    Progress progress;
    Output output;
    Error error;
} SweepJob;

/* A station, a layout or a second bowler has results of its own. */
static bool columns_may_differ(const SweepGrid *grid) {
    bool may = false;
    for (const SweepAxis *axis = grid->axes; axis < grid->axes + grid->axis_count; axis++) {
        may |= settings_changes_contents(axis->setting);
    }
    return may;
}

static void add_columns(SweepJob *sweep, const Results *row) {
    for (int i = 0; i < row->count; i++) {
        int column = 0;
        while (column < sweep->column_count &&
               strcmp(sweep->columns[column], row->items[i].name) != 0) {
            column++;
        }
        if (column == sweep->column_count && column < MAX_COLUMNS) {
            sweep->columns[sweep->column_count++] = row->items[i].name;
        }
    }
}

/* Every cell is a name of ours or a number, so none needs quotes. An unknown one is empty. */
static void print_finished_rows(SweepJob *sweep) {
    const SweepGrid *grid = sweep->grid;
    FILE *file = sweep->output.file;
    progress_end(&sweep->progress);
    if (sweep->printed == 0 && sweep->finished > 0) {
        for (int axis = 0; axis < grid->axis_count; axis++) {
            fprintf(file, "%s%s", axis > 0 ? "," : "",
                    settings_entry(grid->axes[axis].setting)->key);
        }
        sweep->header_columns = sweep->column_count;
        for (int column = 0; column < sweep->header_columns; column++) {
            fprintf(file, ",%s", sweep->columns[column]);
        }
        fputc('\n', file);
    }
    for (; sweep->printed < sweep->finished; sweep->printed++) {
        for (int axis = 0; axis < grid->axis_count; axis++) {
            const double value = grid_value(grid, sweep->printed, axis);
            fprintf(file, "%s%s", axis > 0 ? "," : "",
                    settings_text(grid->axes[axis].setting, value).text);
        }
        for (int column = 0; column < sweep->header_columns; column++) {
            const double value = results_get(&sweep->rows[sweep->printed], sweep->columns[column]);
            fprintf(file, ",%s", isfinite(value) ? report_number(value, DIGITS_SHOWN).text : "");
        }
        fputc('\n', file);
    }
    fflush(file);
}

static void keep_row(SweepJob *sweep, const Simulation *simulation) {
    Results *row = &sweep->rows[sweep->finished++];
    *row = stage_report(simulation->loaded->stage);
    add_columns(sweep, row);
    sweep->unmeasured += row->count > 0 && isnan(row->items[0].value);
    sweep->crowded += simulation_dropped_contacts(simulation) > 0;
    if (stage_digest(simulation->loaded->stage).not_finite) {
        log_line("the state of run %d is no longer finite, which is a fault in Arclab",
                 sweep->finished);
        sweep->failed = true;
    }
}

/* False if the run was not finished. */
static bool run_next(SweepJob *sweep) {
    const Request *request = sweep->request;
    const SweepGrid *grid = sweep->grid;
    Plan plan = request_plan(request, request->played, NULL);
    for (int axis = 0; axis < grid->axis_count; axis++) {
        settings_give(&plan.pinned, grid->axes[axis].setting,
                      grid_value(grid, sweep->finished, axis));
    }
    Script tour; /* each station has its own */
    if (plan.tour && !script_tour(&tour, plan.scene, &plan.pinned, &sweep->error)) {
        log_line("%s", sweep->error.message);
        return false;
    }
    plan.script = plan.tour ? &tour : plan.script;

    const int64_t length = request_steps(request, plan.script, false, sweep->finished == 0);
    Loop *loop = loop_create(&(LoopDef){.plan = &plan});
    const Simulation *simulation = loop_simulation(loop);
    Outcome outcome = {0};
    while (!outcome.reached && !system_interrupted() &&
           loop_frame(loop, length, KEEP_NONE, &outcome, &sweep->error)) {
        const double share = (double)simulation->steps / fmax((double)length, 1.0);
        progress_bar(&sweep->progress, sweep->finished + share, grid->runs);
    }
    if (outcome.reached) {
        loop_finish(loop);
        keep_row(sweep, simulation);
    }
    loop_destroy(loop);
    return outcome.reached;
}

static void give_last_warnings(const SweepJob *sweep) {
    const Request *request = sweep->request;
    const int runs = sweep->grid->runs;
    if (sweep->finished < runs && system_interrupted()) {
        log_line("interrupted by signal %d after %d of %d runs", system_signal(), sweep->finished,
                 runs);
    }
    if (sweep->unmeasured > 0 && request->played == NULL) {
        log_line("%d of %d runs ended before %s was known; %s", sweep->unmeasured, sweep->finished,
                 sweep->columns[0],
                 request->options.tap_count > 0 ? "give more --seconds" : "try --fire-at 0");
    }
    if (sweep->crowded > 0) {
        log_line("warning: in %d runs some contacts found no room, so bodies may have passed "
                 "through each other",
                 sweep->crowded);
    }
    if (sweep->column_count > sweep->header_columns) {
        log_line("warning: %s came after the header was printed, and has no column",
                 sweep->columns[sweep->header_columns]);
    }
}

bool sweep_run(const Request *request) {
    const SweepGrid *grid = &request->grid;
    SweepJob sweep = {.request = request, .grid = grid, .progress = progress_start("sweep")};
    if (!output_open(&sweep.output, "-", &sweep.error)) {
        log_line("%s", sweep.error.message);
        return false;
    }
    Arena arena = {0};
    sweep.rows = ARENA_ARRAY(&arena, Results, grid->runs);
    while (sweep.finished < grid->runs && output_is_sound(&sweep.output, &sweep.error) &&
           run_next(&sweep)) {
        if (!columns_may_differ(grid)) {
            print_finished_rows(&sweep);
        }
    }
    print_finished_rows(&sweep);
    if (!output_close(&sweep.output, &sweep.error)) {
        log_line("%s", sweep.error.message);
        sweep.failed = true;
    }
    give_last_warnings(&sweep);
    arena_free(&arena);
    return !sweep.failed && sweep.finished == grid->runs;
}
