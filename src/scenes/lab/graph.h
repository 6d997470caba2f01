/* What a graph knows: its last few runs, each with what was measured and what theory expects. A row
 * is a few figures, of which the first is the x. NAN stands for none. */
#pragma once

#include <stdio.h>

#include "math/vec.h"

enum { GRAPH_COLUMNS = 7, GRAPH_ROWS = 512, GRAPH_RUNS = 5, RUN_LABEL_BYTES = 40 };
enum { THEORY_ROWS = 48 }; /* enough for a smooth curve */

/* One way to plot a graph. */
typedef struct Chart {
    const char *button;            /* a short word */
    const char *x_title, *y_title; /* each ends with its unit, in brackets */
    const char *header;            /* the names of all of a row's figures in a file, with commas */
    int column;                    /* the y */
    const char *others[2];         /* the names of columns after that to plot with it, or NULL */
    const char *theory;            /* what the dashed line assumes */
    const char *hint;              /* how to get a run */
    float least; /* the y axis spans this much at least, so that noise stays flat */
    bool dots;   /* in place of a line */
} Chart;

typedef struct GraphRow {
    float at[GRAPH_COLUMNS];
} GraphRow;

/* When it is full it drops every other row, and from then on keeps half as many. Its last row is
 * always the newest. */
typedef struct GraphSeries {
    GraphRow rows[GRAPH_ROWS];
    GraphRow low, high; /* of all that it was given, and zero */
    int count, given, halvings;
} GraphSeries;

typedef struct GraphRun {
    int number; /* from 1 */
    char label[RUN_LABEL_BYTES];
    uint64_t key; /* the scene's own, to know its conditions again */
    GraphSeries measured, theory;
} GraphRun;

/* Start from zero. */
typedef struct Graph {
    GraphRun runs[GRAPH_RUNS]; /* a ring */
    int count;                 /* of runs so far */
    int revision;              /* changes with all but a new measurement */
} Graph;

/* Starts a run, in place of the latest if that has no measurements. */
void graph_begin(Graph *graph, uint64_t key, const char *format, ...) PRINTF_LIKE(3);
/* Forgets what the latest run measured, so that the next takes its place. */
void graph_discard(Graph *graph);
void graph_clear(Graph *graph);
/* Both add to the latest run, if there is one. */
void graph_measure(Graph *graph, GraphRow row);
void graph_expect(Graph *graph, GraphRow row);
/* Takes the latest run's theory away, where it turns out not to apply. */
void graph_retract(Graph *graph);

/* The latest run at age 0, the one before it at 1, and so on; NULL if there is none. */
const GraphRun *graph_run(const Graph *graph, int age);
bool graph_has_key(const Graph *graph, uint64_t key);
bool graph_is_empty(const Graph *graph);
void graph_write_csv(const Graph *graph, const Chart *chart, FILE *file);

/* Ticks at `step` times each whole number from `first` to `last`. */
typedef struct GraphAxis {
    float step; /* 1, 2 or 5 times a power of ten */
    int first, last;
} GraphAxis;

/* The finest that holds both ends in about five steps. */
GraphAxis graph_axis(float low, float high);
