#include "scenes/lab/graph.h"

#include <stdarg.h>

#include "core/number.h"

#define MOST_STEPS 5.5f
#define OVERHANG 1e-3f /* of a step: rounding does not call for another tick */
#define LEAST_SPAN 1e-20f

static GraphRun *latest(Graph *graph) {
    return &graph->runs[(graph->count + GRAPH_RUNS - 1) % GRAPH_RUNS];
}

static void series_empty(GraphSeries *series) {
    series->low = series->high = (GraphRow){0};
    series->count = series->given = series->halvings = 0;
}

static void series_add(GraphSeries *series, GraphRow row) {
    /* A row stays if its number is a multiple of the stride; the others are written over. */
    int place = (series->given + (1 << series->halvings) - 1) >> series->halvings;
    if (place == GRAPH_ROWS) {
        place /= 2;
        series->halvings++;
        for (int i = 1; i < place; i++) {
            series->rows[i] = series->rows[i + i];
        }
    }
    series->rows[place] = row;
    series->count = place + 1;
    series->given++;
    for (int i = 0; i < GRAPH_COLUMNS; i++) {
        series->low.at[i] = fminf(series->low.at[i], row.at[i]);
        series->high.at[i] = fmaxf(series->high.at[i], row.at[i]);
    }
}

void graph_begin(Graph *graph, uint64_t key, const char *format, ...) {
    graph->count += graph->count == 0 || latest(graph)->measured.count > 0;
    GraphRun *run = latest(graph);
    run->number = graph->count;
    run->key = key;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->label, sizeof run->label, format, arguments);
    va_end(arguments);
    graph_discard(graph);
    graph_retract(graph);
}

void graph_discard(Graph *graph) {
    series_empty(&latest(graph)->measured);
    graph->revision++;
}

void graph_retract(Graph *graph) {
    series_empty(&latest(graph)->theory);
    graph->revision++;
}

void graph_clear(Graph *graph) {
    graph->count = 0;
    graph->revision++;
}

void graph_measure(Graph *graph, GraphRow row) {
    series_add(&latest(graph)->measured, row);
}

void graph_expect(Graph *graph, GraphRow row) {
    series_add(&latest(graph)->theory, row);
    graph->revision++;
}

const GraphRun *graph_run(const Graph *graph, int age) {
    const bool kept = age < int_min(graph->count, GRAPH_RUNS);
    return kept ? &graph->runs[(graph->count - 1 - age) % GRAPH_RUNS] : NULL;
}

bool graph_has_key(const Graph *graph, uint64_t key) {
    return graph->count > 0 && graph_run(graph, 0)->key == key;
}

bool graph_is_empty(const Graph *graph) {
    return graph->count == 0 || (graph->count == 1 && graph->runs[0].measured.count == 0);
}

static void write_series(const GraphRun *run, bool theory, int columns, FILE *file) {
    const GraphSeries *series = theory ? &run->theory : &run->measured;
    for (const GraphRow *row = series->rows; row < series->rows + series->count; row++) {
        fprintf(file, "%d,\"%s\",%s", run->number, run->label, theory ? "theory" : "measured");
        for (int i = 0; i < columns; i++) {
            fputc(',', file);
            fputs(isnan(row->at[i]) ? "" : number_text((double)row->at[i], DIGITS_SHOWN).text,
                  file);
        }
        fputc('\n', file);
    }
}

void graph_write_csv(const Graph *graph, const Chart *chart, FILE *file) {
    int columns = 1;
    for (const char *at = chart->header; *at != '\0'; at++) {
        columns += *at == ',';
    }
    fprintf(file, "run,label,source,%s\n", chart->header);
    for (int age = int_min(graph->count, GRAPH_RUNS) - 1; age >= 0; age--) {
        write_series(graph_run(graph, age), false, columns, file);
        write_series(graph_run(graph, age), true, columns, file);
    }
}

GraphAxis graph_axis(float low, float high) {
    if (!isfinite(high - low) || high - low < LEAST_SPAN) {
        low = 0.0f;
        high = 1.0f;
    }
    const float rough = (high - low) / MOST_STEPS;
    const float decade = powf(10.0f, floorf(log10f(rough)));
    const float lead = rough / decade;
    const float step = decade * (lead <= 1.0f   ? 1.0f
                                 : lead <= 2.0f ? 2.0f
                                 : lead <= 5.0f ? 5.0f
                                                : 10.0f);
    return (GraphAxis){.step = step,
                       .first = (int)floorf(low / step + OVERHANG),
                       .last = (int)ceilf(high / step - OVERHANG)};
}
