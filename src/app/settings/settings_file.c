#include "app/settings/settings_file.h"

#include <ini.h>
#include <string.h>

#include "app/settings/saved_file.h"
#include "core/log.h"
#include "core/text_file.h"
#include "core/words.h"

enum { KEY_CAPACITY = 256 };

/* What a line of the file is, if it is not the id of the setting that it names. */
enum { LINE_OTHER = -1, LINE_BROKEN = -2 };

typedef struct IniReader {
    const char *name;
    bool strict; /* an unknown key is a fault */
    Lines lines;
    bool unclaimed; /* inih was given a line that should be a key, and has not called back */
    int *meanings;  /* by line number */

    Settings settings;
    int first_line[MAX_SETTINGS];  /* that names each setting */
    int section_end[MAX_SETTINGS]; /* the last line of a key in each setting's section */
    bool faulty[MAX_SETTINGS];
    int fault_count, broken_count;
    Error first_fault;
} IniReader;

static void note_fault(IniReader *reader, const char *message) {
    if (reader->fault_count++ == 0) {
        error_usage(&reader->first_fault, "%s:%d: %s", reader->name, reader->lines.number, message);
    }
}

static void note_broken(IniReader *reader, const char *message) {
    note_fault(reader, message);
    reader->meanings[reader->lines.number] = LINE_BROKEN;
    reader->broken_count++;
}

/* Left alone, inih would take an indented line as more of the last value, and a long comment as
 * several lines, and would name only its first bad line. So it is fed bare lines, one by one. */
static char *feed_line(char *buffer, int capacity, void *user) {
    IniReader *reader = user;
    if (reader->unclaimed) {
        note_broken(reader, "expected 'key = value' or '[section]'");
    }
    reader->unclaimed = false;
    if (!lines_read(&reader->lines)) {
        return NULL;
    }
    reader->meanings[reader->lines.number] = LINE_OTHER;
    const char *text = reader->lines.text;
    const size_t length = strlen(text);
    *buffer = '\0';
    if ((int)length + 2 >= capacity) {
        note_broken(reader, "the line is too long");
    } else if (length > 0) {
        memcpy(buffer, text, length + 1);
        reader->unclaimed = text[0] != '[' || strchr(text, ']') != text + length - 1;
    }
    return buffer;
}

static void note_section(IniReader *reader, const char *section) {
    for (int id = 0; id < settings_count(); id++) {
        char own[KEY_CAPACITY];
        const char *key = settings_entry(id)->key;
        snprintf(own, sizeof own, "%.*s", (int)strcspn(key, "."), key);
        if (words_equal(own, section)) {
            reader->section_end[id] = reader->lines.number;
        }
    }
}

static int take_key(void *user, const char *raw_section, const char *raw_name, const char *text) {
    IniReader *reader = user;
    if (text == NULL || *raw_name == '\0') {
        return 1;
    }
    reader->unclaimed = false;
    char section_copy[KEY_CAPACITY];
    char name_copy[KEY_CAPACITY];
    snprintf(section_copy, sizeof section_copy, "%s", raw_section);
    snprintf(name_copy, sizeof name_copy, "%s", raw_name);
    const char *section = words_trim(section_copy);
    const char *name = words_trim(name_copy);
    note_section(reader, section);

    /* A whole key, such as spin.speed, means the same in any section. */
    char key[2 * KEY_CAPACITY];
    const bool whole = *section == '\0' || settings_find(name) >= 0;
    snprintf(key, sizeof key, "%s%s%s", whole ? "" : section, whole ? "" : ".", name);

    int id = -1;
    double value = 0.0;
    Error fault;
    bool good = settings_parse(key, text, &id, &value, &fault);
    if (good && reader->settings.given[id] &&
        !settings_same_value(value, reader->settings.values[id])) {
        good = error_usage(&fault, "%s has another value on line %d; keep one of the two",
                           settings_entry(id)->key, reader->first_line[id]);
    }
    if (good) {
        settings_give(&reader->settings, id, value);
    } else if (id >= 0 || reader->strict) {
        note_fault(reader, fault.message);
    }
    if (id >= 0) {
        reader->meanings[reader->lines.number] = id;
        reader->faulty[id] |= !good;
        if (reader->first_line[id] == 0) {
            reader->first_line[id] = reader->lines.number;
        }
    }
    return 1;
}

static IniReader *read_text(Arena *arena, const char *name, const char *text, bool strict) {
    IniReader *reader = ARENA_NEW(arena, IniReader);
    reader->name = name;
    reader->strict = strict;
    reader->lines.next = text;
    reader->meanings = ARENA_ARRAY(arena, int, strlen(text) + 1);
    ini_parse_stream(feed_line, reader, take_key, reader);
    return reader;
}

bool settings_file_parse(Settings *layer, const char *name, const char *text, Error *error) {
    Arena arena = {0};
    const IniReader *reader = read_text(&arena, name, text, true);
    const bool good = reader->fault_count == 0;
    if (good) {
        settings_overlay(layer, &reader->settings);
    } else {
        *error = reader->first_fault;
    }
    arena_free(&arena);
    return good;
}

bool settings_file_read(Settings *layer, const char *path, Error *error) {
    Arena arena = {0};
    const char *text = text_file_read(&arena, path, SETTINGS_FILE_LIMIT_MIB, error);
    const bool good = text != NULL && settings_file_parse(layer, path, text, error);
    arena_free(&arena);
    return good;
}

void settings_file_recall(Settings *layer, const char *path) {
    Arena arena = {0};
    Error error;
    const char *text = saved_file_read(&arena, path, &error);
    if (text == NULL) {
        log_line("starting without the saved settings: %s", error.message);
    } else {
        const IniReader *reader = read_text(&arena, path, text, false);
        if (reader->fault_count > 0) {
            log_line("passing over %d bad line%s of the saved settings: %s", reader->fault_count,
                     reader->fault_count > 1 ? "s" : "", reader->first_fault.message);
        }
        settings_overlay(layer, &reader->settings);
    }
    arena_free(&arena);
}

static void write_key(FILE *file, int id, const Settings *changes) {
    const char *key = settings_entry(id)->key;
    fprintf(file, "%s = %s\n", key + strcspn(key, ".") + 1,
            settings_text(id, changes->values[id]).text);
}

/* Copies a line with a new value, and keeps its spelling of the key and its comment. */
static void write_changed_line(FILE *file, const char *line, int id, const Settings *changes) {
    const int key_length = (int)strcspn(line, "=:") + 1;
    const char *comment = line + strcspn(line, "#;\n");
    const int comment_length = (int)strcspn(comment, "\n");
    fprintf(file, "%.*s %s%s%.*s\n", key_length, line, settings_text(id, changes->values[id]).text,
            comment_length > 0 ? " " : "", comment_length, comment);
}

static void write_merged(FILE *file, const char *text, const IniReader *old,
                         const Settings *changes) {
    const int count = settings_count();
    Lines lines = {.next = text};
    while (lines_read(&lines)) {
        const int meaning = old->meanings[lines.number];
        if (meaning >= 0 && changes->given[meaning]) {
            write_changed_line(file, lines.start, meaning, changes);
        } else if (meaning != LINE_BROKEN) {
            fprintf(file, "%.*s\n", (int)strcspn(lines.start, "\n"), lines.start);
        }
        for (int id = 0; id < count; id++) {
            if (changes->given[id] && old->first_line[id] == 0 &&
                old->section_end[id] == lines.number) {
                write_key(file, id, changes);
            }
        }
    }

    const char *last_key = "";
    for (int id = 0; id < count; id++) {
        if (!changes->given[id] || old->first_line[id] > 0 || old->section_end[id] > 0) {
            continue;
        }
        const char *key = settings_entry(id)->key;
        const size_t length = strcspn(key, ".");
        if (strncmp(key, last_key, length + 1) != 0) {
            fprintf(file, "%s[%.*s]\n", ftell(file) > 0 ? "\n" : "", (int)length, key);
        }
        write_key(file, id, changes);
        last_key = key;
    }
}

bool settings_file_update(const char *path, const Settings *changes, Error *error) {
    Arena arena = {0};
    /* Read afresh, since an editor or another run may have changed it. */
    const char *saved = saved_file_read(&arena, path, error);
    const char *text = saved != NULL ? saved : "";
    const IniReader *old = read_text(&arena, path, text, false);
    bool damaged = saved == NULL || old->broken_count > 0; /* so that saving would lose something */
    for (int id = 0; id < MAX_SETTINGS; id++) {
        damaged |= old->faulty[id] && changes->given[id];
    }

    Output output;
    bool good = output_open(&output, path, error);
    if (good) {
        write_merged(output.file, text, old, changes);
        good = saved_file_replace(&output, damaged, "settings", error);
    }
    arena_free(&arena);
    return good;
}
