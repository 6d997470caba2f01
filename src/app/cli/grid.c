#include "app/cli/grid.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#include "core/log.h"
#include "core/words.h"

/* The part of a step by which a range may miss its end and still fall on it. */
#define ROUNDING 1e-6
/* A range's values are rounded to this many digits of its larger end, so 3 * 0.1 is 0.3. */
enum { RANGE_DIGITS = 13, ITEM_BYTES = 256 };

static int count_items(const char *text, char mark) {
    int count = 1;
    for (; *text != '\0'; text++) {
        count += *text == mark;
    }
    return count;
}

/* Copies the text up to the next mark, and moves on past that. */
static const char *take_item(const char **text, const char *mark, char item[ITEM_BYTES]) {
    const size_t length = strcspn(*text, mark);
    snprintf(item, ITEM_BYTES, "%.*s", (int)(length < ITEM_BYTES ? length : ITEM_BYTES), *text);
    *text += length + ((*text)[length] != '\0');
    return words_trim(item);
}

static bool make_room(SweepGrid *grid, Arena *arena, double count, Error *error) {
    const double runs = count * int_max(grid->runs, 1);
    if (runs > MAX_SWEEP_RUNS) {
        return error_usage(error, "that makes %s runs, and the most is %d; take larger steps",
                           number_text(runs, DBL_DIG).text, MAX_SWEEP_RUNS);
    }
    SweepAxis *axis = &grid->axes[grid->axis_count];
    axis->count = (int)count;
    axis->values = ARENA_ARRAY(arena, double, axis->count);
    grid->runs = (int)runs;
    return true;
}

static bool read_list(SweepGrid *grid, Arena *arena, const char *text, Error *error) {
    const SweepAxis *axis = &grid->axes[grid->axis_count];
    bool good = make_room(grid, arena, count_items(text, ','), error);
    for (int i = 0; good && i < axis->count; i++) {
        char buffer[ITEM_BYTES];
        const char *item = take_item(&text, ",", buffer);
        good = *item != '\0' ? settings_parse_value(settings_entry(axis->setting), item,
                                                    &axis->values[i], error)
                             : error_usage(error, "value %d of the list is missing", i + 1);
    }
    return good;
}

static bool read_ends(const Setting *setting, const char *text, double ends[2], double *step,
                      Error *error) {
    if (setting->choices != NULL) {
        char choices[ITEM_BYTES];
        words_join(choices, sizeof choices, setting->choices, ",");
        return error_usage(error, "%s has choices, so list them: %s", setting->key, choices);
    }
    if (count_items(text, ':') != 3) {
        return error_usage(error, "a range is FROM:TO:STEP, such as 10:50:5");
    }
    char item[ITEM_BYTES];
    const Setting number = {.key = setting->key,
                            .unit = setting->unit,
                            .min = setting->min,
                            .max = setting->max,
                            .whole = setting->whole};
    const Setting stride = {
        .key = "the step", .unit = setting->unit, .min = -1e9, .max = 1e9, .whole = setting->whole};
    if (!settings_parse_value(&number, take_item(&text, ":", item), &ends[0], error) ||
        !settings_parse_value(&number, take_item(&text, ":", item), &ends[1], error) ||
        !settings_parse_value(&stride, take_item(&text, ":", item), step, error)) {
        return false;
    }
    if (*step == 0.0 || (*step < 0.0 && ends[1] > ends[0])) {
        return error_usage(error, "a step of %s leads nowhere; make it more than 0",
                           number_text_exact(*step).text);
    }
    *step = copysign(*step, ends[1] - ends[0]);
    return true;
}

/* The number that would be typed for `value`, which is part of a range as large as `scale`. */
static double as_typed(double value, double scale) {
    const double last_digit = pow(10.0, ceil(log10(fmax(scale, 1e-100))) - RANGE_DIGITS);
    number_parse(number_text(round(value / last_digit) * last_digit, DBL_DIG).text, &value);
    return value + 0.0;
}

static bool read_range(SweepGrid *grid, Arena *arena, const char *text, Error *error) {
    const SweepAxis *axis = &grid->axes[grid->axis_count];
    const Setting *setting = settings_entry(axis->setting);
    double ends[2] = {0};
    double step = 1.0;
    if (!read_ends(setting, text, ends, &step, error)) {
        return false;
    }
    const double steps = (ends[1] - ends[0]) / step;
    if (!make_room(grid, arena, floor(steps + ROUNDING) + 1.0, error)) {
        return false;
    }
    axis->values[0] = ends[0];
    for (int i = 1; i < axis->count; i++) {
        axis->values[i] = steps - i < ROUNDING
                              ? ends[1]
                              : as_typed(ends[0] + i * step, fmax(fabs(ends[0]), fabs(ends[1])));
    }
    if (axis->values[axis->count - 1] != ends[1]) {
        log_line("%s stops at %s, since its steps do not land on %s", setting->key,
                 number_text_exact(axis->values[axis->count - 1]).text,
                 number_text_exact(ends[1]).text);
    }
    return true;
}

bool grid_add(SweepGrid *grid, Arena *arena, const char *text, Error *error) {
    if (strchr(text, '=') == NULL) {
        return error_usage(error, "--sweep takes KEY=FROM:TO:STEP or KEY=A,B,C, not '%.60s'", text);
    }
    char key[ITEM_BYTES];
    const char *values = text;
    int *id = &grid->axes[grid->axis_count].setting;
    if (!settings_parse_key(take_item(&values, "=", key), id, error)) {
        return false;
    }
    for (int i = 0; i < grid->axis_count; i++) {
        if (grid->axes[i].setting == *id) {
            return error_usage(error, "%s is swept twice; keep one", settings_entry(*id)->key);
        }
    }
    if (!(strchr(values, ':') != NULL ? read_range : read_list)(grid, arena, values, error)) {
        return error_usage(error, "--sweep %.60s: %s", text, error->message);
    }
    grid->axis_count++;
    return true;
}

double grid_value(const SweepGrid *grid, int run, int axis) {
    for (int later = axis + 1; later < grid->axis_count; later++) {
        run /= grid->axes[later].count;
    }
    return grid->axes[axis].values[run % grid->axes[axis].count];
}
