#include "app/settings/goals_file.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "app/settings/saved_file.h"
#include "core/log.h"
#include "core/number.h"
#include "core/text_file.h"
#include "core/words.h"

#define HEADER "arclab-goals"
#define LAST_TIME 32503680000.0 /* the year 3000, which every system can show as a date */

enum { GOALS_FORMAT = 1, MAX_FIELDS = 5 };

typedef enum GoalLine {
    GOAL_LINE_READ,    /* it is now in the record, or is the header */
    GOAL_LINE_UNKNOWN, /* a goal or a score of another version of the program */
    GOAL_LINE_COMMENT,
    GOAL_LINE_BROKEN,
} GoalLine;

typedef struct GoalsReader {
    GoalRecord record;
    uint64_t format; /* zero until the header is read */
    int broken_count, first_broken;
} GoalsReader;

/* Cuts `text` up in place. Returns the number of fields, of which the first MAX_FIELDS are kept. */
static int split(char *text, const char *fields[MAX_FIELDS]) {
    int count = 0;
    for (char *at = text; *(at += strspn(at, " \t")) != '\0'; count++) {
        if (count < MAX_FIELDS) {
            fields[count] = at;
        }
        at += strcspn(at, " \t");
        if (*at != '\0') {
            *at++ = '\0';
        }
    }
    return count;
}

static int find_place(const char *id) {
    for (int i = 0; record_set(i) != NULL; i++) {
        if (words_equal(record_set(i)->id, id)) {
            return i;
        }
    }
    return -1;
}

static GoalLine read_goal(GoalRecord *record, int place, const char *id) {
    for (int i = 0; place >= 0 && i < record_set(place)->count; i++) {
        if (words_equal(record_set(place)->goals[i].id, id)) {
            record->places[place].goals |= 1U << i;
            return GOAL_LINE_READ;
        }
    }
    return GOAL_LINE_UNKNOWN;
}

static bool read_whole(const char *text, double least, double most, double *value) {
    return number_parse(text, value) == NULL && *value == floor(*value) && *value >= least &&
           *value <= most;
}

static GoalLine read_score(GoalRecord *record, int place, const char *const numbers[3]) {
    double value = 0.0, detail = 0.0, time = 0.0;
    if (!read_whole(numbers[0], INT_MIN, INT_MAX, &value) ||
        !read_whole(numbers[1], INT_MIN, INT_MAX, &detail) ||
        !read_whole(numbers[2], 0.0, LAST_TIME, &time)) {
        return GOAL_LINE_BROKEN;
    }
    if (place < 0) {
        return GOAL_LINE_UNKNOWN;
    }
    ScoreTable *scores = &record->places[place].scores;
    score_table_add(scores, (Score){(int)value, (int)detail, (int64_t)time},
                    record_set(place)->lowest_wins);
    scores->newest = 0;
    return GOAL_LINE_READ;
}

static GoalLine read_line(GoalsReader *reader, Lines *lines) {
    const char *fields[MAX_FIELDS];
    const int count = split(lines->text, fields);
    uint64_t format = 0;
    if (lines->too_long) {
        return GOAL_LINE_BROKEN;
    }
    if (count == 0) {
        return GOAL_LINE_COMMENT;
    }
    if (count >= 2 && words_equal(fields[0], HEADER) && number_parse_whole(fields[1], &format)) {
        reader->format = format > reader->format ? format : reader->format;
        return GOAL_LINE_READ;
    }
    if (count == 3 && words_equal(fields[0], "goal")) {
        return read_goal(&reader->record, find_place(fields[1]), fields[2]);
    }
    if (count == MAX_FIELDS && words_equal(fields[0], "score")) {
        return read_score(&reader->record, find_place(fields[1]), fields + 2);
    }
    return GOAL_LINE_BROKEN;
}

/* Given a `copy`, it writes there the lines that the record does not hold, and that are to stay. */
static GoalsReader read_text(const char *text, FILE *copy, bool cleared) {
    GoalsReader reader = {0};
    Lines lines = {.next = text};
    while (lines_read(&lines)) {
        const GoalLine line = read_line(&reader, &lines);
        if (line == GOAL_LINE_BROKEN && reader.broken_count++ == 0) {
            reader.first_broken = lines.number;
        }
        if (copy != NULL &&
            (line == GOAL_LINE_COMMENT || (line == GOAL_LINE_UNKNOWN && !cleared))) {
            fprintf(copy, "%.*s\n", (int)strcspn(lines.start, "\n"), lines.start);
        }
    }
    return reader;
}

static bool check_format(const GoalsReader *reader, const char *path, Error *error) {
    return reader->format <= GOALS_FORMAT ||
           error_set(error,
                     "%s is of format %" PRIu64 ", from a newer Arclab, and is left as it is", path,
                     reader->format);
}

GoalRecord goals_file_recall(const char *path) {
    Arena arena = {0};
    Error error;
    const char *text = saved_file_read(&arena, path, &error);
    const GoalsReader reader = read_text(text != NULL ? text : "", NULL, false);
    const bool usable = text != NULL && check_format(&reader, path, &error);
    arena_free(&arena);
    if (!usable) {
        log_line("starting without the kept goals: %s", error.message);
        return (GoalRecord){0};
    }
    if (reader.broken_count > 0) {
        log_line("passing over %d bad line%s of the kept goals: %s:%d: expected 'goal PLACE NAME' "
                 "or 'score PLACE VALUE DETAIL TIME'",
                 reader.broken_count, reader.broken_count > 1 ? "s" : "", path,
                 reader.first_broken);
    }
    return reader.record;
}

static void write_record(FILE *file, const GoalRecord *record) {
    for (int place = 0; record_set(place) != NULL; place++) {
        const GoalSet *set = record_set(place);
        const Achieved *achieved = &record->places[place];
        for (int i = 0; i < set->count; i++) {
            if ((achieved->goals & 1U << i) != 0) {
                fprintf(file, "goal %s %s\n", set->id, set->goals[i].id);
            }
        }
        for (int i = 0; i < achieved->scores.count; i++) {
            const Score *score = &achieved->scores.best[i];
            fprintf(file, "score %s %d %d %" PRId64 "\n", set->id, score->value, score->detail,
                    score->time);
        }
    }
}

bool goals_file_update(const char *path, const GoalChanges *changes, Error *error) {
    Arena arena = {0};
    /* Read afresh, since another run may have added to it. */
    const char *saved = saved_file_read(&arena, path, error);
    const char *text = saved != NULL ? saved : "";
    const GoalsReader old = read_text(text, NULL, false);
    Output output;
    bool good = check_format(&old, path, error) && output_open(&output, path, error);
    if (good) {
        GoalRecord record = changes->cleared ? (GoalRecord){0} : old.record;
        record_merge(&record, &changes->won);
        fprintf(output.file, HEADER " %d\n", GOALS_FORMAT);
        read_text(text, output.file, changes->cleared);
        write_record(output.file, &record);
        good = saved_file_replace(&output, saved == NULL || old.broken_count > 0, "goals", error);
    }
    arena_free(&arena);
    return good;
}
