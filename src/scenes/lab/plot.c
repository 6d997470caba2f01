/* Draws the board: its buttons, axes, curves and key. Places are in the board's own measure, from
 * its middle. Nearly all of it is the same as in the last frame, and is only copied. */
#include <string.h>

#include "core/number.h"
#include "scenes/lab/state.h"

#define PLOT_LOW V2(-0.47f, -0.06f)
#define PLOT_HIGH V2(0.59f, 0.395f)
#define MARGIN 0.62f /* from the middle to where lines of words begin and end */
#define TITLE_ROW 0.452f
#define X_TITLE_ROW (-0.15f)
#define KEY_ROW (-0.21f)
#define KEY_PITCH V2(0.42f, 0.048f)
#define PRINT 0.043f /* the size of most words */
#define KEY_PRINT 0.036f
#define LINE_WIDTH 0.0085f
#define SHORTEST_LINE 0.012f
#define DOT 0.022f
#define DASH 0.024f
#define EARLIER 0.5f   /* the brightness of runs before the latest */
#define FARTHEST 40.0f /* m from which it is drawn */

#define CHALK V3(0.8f, 0.82f, 0.8f)
#define FAINT V3(0.4f, 0.44f, 0.44f)
#define GRID V3(0.07f, 0.11f, 0.1f)
#define SLATE V3(0.006f, 0.016f, 0.016f)
#define KEY_FACE V3(0.035f, 0.06f, 0.06f)

enum { KEY_COLUMNS = 3 };

static const vec3s run_colors[GRAPH_RUNS] = {{{0.95f, 0.62f, 0.06f}},
                                             {{0.12f, 0.62f, 0.95f}},
                                             {{0.95f, 0.28f, 0.55f}},
                                             {{0.3f, 0.85f, 0.2f}},
                                             {{0.6f, 0.45f, 0.98f}}};
static const vec3s other_colors[] = {{{0.2f, 0.85f, 0.75f}}, {{0.95f, 0.25f, 0.12f}}};

typedef struct Plot {
    DrawList *list;
    versors facing;
    vec3s origin, right, up; /* the last two span one of the board's units */
    float scale;
    const Chart *chart;
    GraphAxis x, y;
} Plot;

/* ---- Marks ---- */

static Pose pose_on(const Plot *plot, vec2s at) {
    return (Pose){vec3_along(vec3_along(plot->origin, plot->right, at.x), plot->up, at.y),
                  plot->facing};
}

static void put_words(const Plot *plot, vec2s at, Align align, float size, vec3s color,
                      const char *words) {
    const Text text = {
        .pose = pose_on(plot, at), .size = size * plot->scale, .color = color, .align = align};
    draw_text(plot->list, &text, "%s", words);
}

static void put_box(const Plot *plot, vec2s at, vec2s size, float border, vec3s color) {
    draw_panel(plot->list, &(Panel){.pose = pose_on(plot, at),
                                    .size = glms_vec2_scale(size, plot->scale),
                                    .corner = 0.5f * DOT * plot->scale,
                                    .border = border * plot->scale,
                                    .color = color});
}

/* With round ends, so that a curve has no gaps. */
static void put_line(const Plot *plot, vec2s from, vec2s to, float width, vec3s color) {
    const vec2s span = glms_vec2_sub(to, from);
    const float length = glms_vec2_norm(span);
    const vec2s way = length > 0.0f ? glms_vec2_divs(span, length) : V2(1.0f, 0.0f);
    const vec2s half = V2(0.5f * (length + width), 0.5f * width);
    draw_quad(plot->list, LAYER_FLAT,
              &(Quad){.centre = pose_on(plot, glms_vec2_lerp(from, to, 0.5f)).position,
                      .kind = QUAD_PANEL,
                      .right = vec3_along(glms_vec3_scale(plot->right, way.x * half.x), plot->up,
                                          way.y * half.x),
                      .half_width = half.x * plot->scale,
                      .up = vec3_along(glms_vec3_scale(plot->up, way.x * half.y), plot->right,
                                       -way.y * half.y),
                      .half_height = half.y * plot->scale,
                      .color = glms_vec4(color, 1.0f),
                      .corner = half.y * plot->scale});
}

/* `phase` is how far into a dash and its gap the line begins, and is moved on. */
static void put_dashes(const Plot *plot, vec2s from, vec2s to, vec3s color, float *phase) {
    const float length = glms_vec2_distance(from, to), period = 1.9f * DASH;
    for (int dash = 0; length > 0.0f && period * (float)dash - *phase < length; dash++) {
        const float start = period * (float)dash - *phase;
        if (start + DASH > 0.0f) {
            put_line(plot, glms_vec2_lerp(from, to, fmaxf(start, 0.0f) / length),
                     glms_vec2_lerp(from, to, fminf(start + DASH, length) / length),
                     0.7f * LINE_WIDTH, color);
        }
    }
    *phase = fmodf(*phase + length, period);
}

/* ---- Curves ---- */

static float axis_share(GraphAxis axis, float value) {
    return glm_clamp_zo((value / axis.step - (float)axis.first) / (float)(axis.last - axis.first));
}

static vec2s plotted(const Plot *plot, float x, float y) {
    return V2(glm_lerp(PLOT_LOW.x, PLOT_HIGH.x, axis_share(plot->x, x)),
              glm_lerp(PLOT_LOW.y, PLOT_HIGH.y, axis_share(plot->y, y)));
}

typedef enum CurveStyle {
    CURVE_LINE,
    CURVE_THIN,
    CURVE_DASHED,
    CURVE_DOTS,
    CURVE_RINGS
} CurveStyle;

/* It leaves out points that are too close to tell apart. */
static void put_curve(const Plot *plot, const GraphSeries *series, int column, CurveStyle style,
                      vec3s color) {
    vec2s last = V2(0.0f, 0.0f);
    bool begun = false;
    float phase = 0.0f;
    for (int i = 0; i < series->count; i++) {
        const float *row = series->rows[i].at;
        const vec2s at = plotted(plot, row[0], row[column]);
        const bool crowded = begun && i + 1 < series->count &&
                             glms_vec2_distance2(at, last) < SHORTEST_LINE * SHORTEST_LINE;
        if (!isfinite(row[0] + row[column]) || crowded) {
            continue;
        }
        if (style >= CURVE_DOTS) {
            put_box(plot, at, V2(DOT, DOT), style == CURVE_RINGS ? 0.25f * DOT : 0.0f, color);
        } else if (begun && style == CURVE_DASHED) {
            put_dashes(plot, last, at, color, &phase);
        } else if (begun) {
            put_line(plot, last, at, (style == CURVE_THIN ? 0.7f : 1.0f) * LINE_WIDTH, color);
        }
        last = at;
        begun = true;
    }
}

static int other_count(const Chart *chart) {
    return (chart->others[0] != NULL) + (chart->others[1] != NULL);
}

static vec3s run_color(const GraphRun *run, int age) {
    return glms_vec3_scale(run_colors[(run->number - 1) % GRAPH_RUNS], age > 0 ? EARLIER : 1.0f);
}

static void put_measured(const Plot *plot, const GraphRun *run, int age) {
    const Chart *chart = plot->chart;
    for (int i = 0; i < other_count(chart) && (age == 0 || chart->dots); i++) {
        put_curve(plot, &run->measured, chart->column + 1 + i,
                  chart->dots ? CURVE_RINGS : CURVE_THIN,
                  chart->dots ? run_color(run, age) : other_colors[i]);
    }
    put_curve(plot, &run->measured, chart->column, chart->dots ? CURVE_DOTS : CURVE_LINE,
              run_color(run, age));
}

static void fit_axes(Plot *plot, const Graph *graph) {
    const Chart *chart = plot->chart;
    vec2s low = V2(0.0f, 0.0f), high = V2(0.0f, chart->least);
    for (int i = 0; i < 2 * int_min(graph->count, GRAPH_RUNS); i++) {
        const GraphRun *run = graph_run(graph, i / 2);
        const GraphSeries *series = i % 2 == 0 ? &run->measured : &run->theory;
        for (int column = chart->column; column <= chart->column + other_count(chart); column++) {
            low = glms_vec2_minv(low, V2(series->low.at[0], series->low.at[column]));
            high = glms_vec2_maxv(high, V2(series->high.at[0], series->high.at[column]));
        }
    }
    plot->x = graph_axis(low.x, high.x);
    plot->y = graph_axis(low.y, high.y);
}

/* ---- What seldom changes ---- */

static void put_axes(const Plot *plot) {
    enum { TICK_DIGITS = 5 };
    for (int tick = plot->x.first; tick <= plot->x.last; tick++) {
        const float value = plot->x.step * (float)tick, x = plotted(plot, value, 0.0f).x;
        put_line(plot, V2(x, PLOT_LOW.y - 0.01f), V2(x, PLOT_HIGH.y), 0.005f,
                 tick == 0 ? FAINT : GRID);
        put_words(plot, V2(x, PLOT_LOW.y - 0.04f), ALIGN_CENTRE, PRINT, CHALK,
                  number_text((double)value, TICK_DIGITS).text);
    }
    for (int tick = plot->y.first; tick <= plot->y.last; tick++) {
        const float value = plot->y.step * (float)tick, y = plotted(plot, 0.0f, value).y;
        put_line(plot, V2(PLOT_LOW.x - 0.01f, y), V2(PLOT_HIGH.x, y), 0.005f,
                 tick == 0 ? FAINT : GRID);
        put_words(plot, V2(PLOT_LOW.x - 0.02f, y), ALIGN_RIGHT, PRINT, CHALK,
                  number_text((double)value, TICK_DIGITS).text);
    }
    put_words(plot, V2(-MARGIN, TITLE_ROW), ALIGN_LEFT, 1.1f * PRINT, CHALK, plot->chart->y_title);
    put_words(plot, V2(MARGIN, X_TITLE_ROW), ALIGN_RIGHT, 1.1f * PRINT, CHALK,
              plot->chart->x_title);
}

static vec2s key_cell(int index) {
    const int row = index / KEY_COLUMNS;
    return V2(-MARGIN + KEY_PITCH.x * (float)(index % KEY_COLUMNS),
              KEY_ROW - KEY_PITCH.y * (float)row);
}

static void put_key(const Plot *plot, const Graph *graph) {
    const Chart *chart = plot->chart;
    const float sample = 2.9f * DASH;
    put_dashes(plot, V2(-MARGIN, X_TITLE_ROW), V2(sample - MARGIN, X_TITLE_ROW), CHALK,
               &(float){0.0f});
    put_words(plot, V2(sample + 0.02f - MARGIN, X_TITLE_ROW), ALIGN_LEFT, KEY_PRINT, CHALK,
              chart->theory);
    float right = MARGIN;
    for (int i = other_count(chart) - 1; i >= 0; i--) {
        const vec3s color = chart->dots ? CHALK : other_colors[i];
        put_words(plot, V2(right, TITLE_ROW), ALIGN_RIGHT, PRINT, color, chart->others[i]);
        right -= text_width(chart->others[i], PRINT) + 0.025f;
        put_box(plot, V2(right, TITLE_ROW), V2(DOT, DOT), chart->dots ? 0.25f * DOT : 0.0f, color);
        right -= 0.04f;
    }
    for (int age = 0; age < int_min(graph->count, GRAPH_RUNS); age++) {
        const GraphRun *run = graph_run(graph, age);
        char words[2 * RUN_LABEL_BYTES];
        snprintf(words, sizeof words, "%d: %s", run->number, run->label);
        const float size = fminf(KEY_PRINT, 0.95f * KEY_PITCH.x / text_width(words, 1.0f));
        put_words(plot, key_cell(age), ALIGN_LEFT, size, run_color(run, 0), words);
    }
    put_words(plot, V2(-MARGIN, lab_board_button_place(BOARD_SAVE).y), ALIGN_LEFT, KEY_PRINT, FAINT,
              chart->hint);
}

static void put_buttons(const Plot *plot, const Lab *lab) {
    for (BoardButton button = lab->def.chart == NULL; button < BOARD_BUTTONS; button++) {
        const char *words = button == BOARD_OWN     ? lab->def.chart->button
                            : button == BOARD_CLEAR ? "Clear"
                            : button == BOARD_SAVE  ? "Save CSV"
                                                    : motion_charts[button].button;
        const bool lit = button == lab->page;
        const vec2s place = lab_board_button_place(button);
        put_box(plot, place, BUTTON_SIZE, 0.0f, lit ? V3(0.02f, 0.22f, 0.2f) : KEY_FACE);
        put_words(plot, place, ALIGN_CENTRE, PRINT, CHALK, words);
    }
}

static bool same_axis(GraphAxis a, GraphAxis b) {
    return a.step == b.step && a.first == b.first && a.last == b.last;
}

static void put_printed(const Plot *plot, const Lab *lab) {
    const Graph *graph = lab_graph(lab);
    PrintedBoard *printed = lab->printed;
    int *count = &plot->list->quad_counts[LAYER_FLAT];
    const int first = *count;
    Quad *quads = plot->list->quads[LAYER_FLAT] + first;
    if (printed->count > 0 && first + printed->count <= MAX_QUADS &&
        printed->page == (int)lab->page && printed->revision == graph->revision &&
        same_axis(printed->x, plot->x) && same_axis(printed->y, plot->y)) {
        memcpy(quads, printed->quads, (size_t)printed->count * sizeof *quads);
        *count += printed->count;
        return;
    }
    put_box(plot, V2(0.0f, 0.0f), BOARD_SIZE, 0.0f, SLATE); /* sunlight would wash its face out */
    put_buttons(plot, lab);
    put_axes(plot);
    put_key(plot, graph);
    for (int age = int_min(graph->count, GRAPH_RUNS) - 1; age >= 0; age--) {
        const GraphRun *run = graph_run(graph, age);
        put_curve(plot, &run->theory, plot->chart->column, CURVE_DASHED,
                  age == 0 ? CHALK : glms_vec3_scale(run_color(run, age), EARLIER));
        if (age > 0) {
            put_measured(plot, run, age);
        }
    }
    printed->count = *count - first <= MAX_PRINTED_QUADS ? *count - first : 0;
    printed->page = (int)lab->page;
    printed->revision = graph->revision;
    printed->x = plot->x;
    printed->y = plot->y;
    memcpy(printed->quads, quads, (size_t)printed->count * sizeof *quads);
}

/* ---- What changes in every frame ---- */

/* Such as "2.12 J", with the unit from the end of an axis's title. */
static void format_reading(char *text, size_t size, float value, const char *title) {
    const char *unit = strrchr(title, '(') + 1;
    const int digits = fabsf(value) < 999.0f ? 3 : 5;
    snprintf(text, size, "%s %.*s", number_text((double)value, digits).text, (int)strlen(unit) - 1,
             unit);
}

static void put_reading(const Plot *plot, const GraphSeries *series) {
    const Chart *chart = plot->chart;
    const float *row = series->rows[int_max(series->count - 1, 0)].at;
    if (series->count > 0 && !isnan(row[chart->column])) {
        char x[64], y[64], words[160];
        format_reading(x, sizeof x, row[0], chart->x_title);
        format_reading(y, sizeof y, row[chart->column], chart->y_title);
        snprintf(words, sizeof words, "%s at %s", y, x);
        const float size = fminf(KEY_PRINT, KEY_PITCH.x / text_width(words, 1.0f));
        put_words(plot, V2(MARGIN, key_cell(GRAPH_RUNS).y), ALIGN_RIGHT, size, CHALK, words);
    }
}

static void put_message(const Plot *plot, const char *message) {
    const vec2s room = V2(2.0f * MARGIN, PLOT_HIGH.y - PLOT_LOW.y);
    const float lines = text_height(&(Text){.size = 1.0f}, message);
    const float size =
        fminf(1.2f * PRINT, 0.9f * fminf(room.y / lines, room.x / text_width(message, 1.0f)));
    const vec2s middle = V2(0.0f, 0.5f * (PLOT_LOW.y + PLOT_HIGH.y));
    put_box(plot, middle, V2(room.x, (lines + 1.0f) * size), 0.0f, KEY_FACE);
    put_words(plot, V2(0.0f, middle.y + 0.5f * (lines - 1.3f) * size), ALIGN_CENTRE, size, CHALK,
              message);
}

void plot_draw(const Lab *lab, DrawList *list) {
    const vec3s eye = pose_local_point(lab->board, list->head.position);
    if (eye.z <= 0.0f || glms_vec3_norm(eye) > FARTHEST) {
        return;
    }
    const Graph *graph = lab_graph(lab);
    const versors facing = lab->board.orientation;
    Plot plot = {.list = list,
                 .facing = facing,
                 .origin = pose_point(lab->board, V3(0.0f, 0.0f, 0.002f)),
                 .right = glms_quat_rotatev(facing, V3(lab->scale, 0.0f, 0.0f)),
                 .up = glms_quat_rotatev(facing, V3(0.0f, lab->scale, 0.0f)),
                 .scale = lab->scale,
                 .chart = lab_chart(lab)};
    fit_axes(&plot, graph);
    put_printed(&plot, lab);
    if (graph->count > 0) {
        put_measured(&plot, graph_run(graph, 0), 0);
        put_reading(&plot, &graph_run(graph, 0)->measured);
    }
    for (int side = 0; side < HAND_COUNT; side++) {
        if (lab->hovered[side] != NO_BUTTON) {
            put_box(&plot, lab_board_button_place((BoardButton)lab->hovered[side]), BUTTON_SIZE,
                    0.007f, CHALK);
        }
    }
    if (lab->stage->steps < lab->message_until) {
        put_message(&plot, lab->message);
    }
}
