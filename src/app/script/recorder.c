#include "app/script/recorder.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "app/script/script.h"
#include "core/log.h"
#include "core/output.h"

enum {
    /* The file is flushed this often, with a line to tell the time even if nothing has moved. */
    FLUSH_STEPS = STEPS_PER_SECOND / 4,
    BUFFER_BYTES = 1 << 16,
    POSE_FLOATS = 7,
    HAND_FLOATS = 2 * POSE_FLOATS + 7,
    /* What a script may hold, less room for the last lines. */
    MAX_BYTES = (SCRIPT_LIMIT_MIB - 1) << 20,
};

/* The numbers of a `pose` line. */
typedef struct Numbers {
    float values[HAND_FLOATS];
    int count;
} Numbers;

struct Recorder {
    Output output;
    char buffer[BUFFER_BYTES];
    int64_t size;
    Person last;
    bool knows_last; /* a player of the file would have `last` too */
    bool stopped;
    Error fault;
};

static void write_header(FILE *file, const Scene *scene, uint64_t seed, const Settings *settings) {
    fprintf(file,
            "arclab-script %d\n# Written by Arclab %s\nrecorded\nscene %s\nseed %" PRIu64 "\n",
            SCRIPT_VERSION, ARCLAB_VERSION, scene->name, seed);
    for (int id = 0; id < settings_count(); id++) {
        if (settings_scope(id) != SCOPE_PERSONAL) {
            fprintf(file, "set %s=%s\n", settings_entry(id)->key,
                    settings_text(id, settings->values[id]).text);
        }
    }
    fputc('\n', file);
}

Recorder *recorder_open(Arena *arena, const char *path, const Scene *scene, uint64_t seed,
                        const Settings *settings, Error *error) {
    Recorder *recorder = ARENA_NEW(arena, Recorder);
    Output *output = &recorder->output;
    if (!output_open(output, path, error)) {
        return NULL;
    }
    write_header(output->file, scene, seed, settings);
    if (output->draft.text[0] == '\0') {
        return recorder;
    }
    /* The header replaces any earlier file only once it is written; the rest is added in place. */
    if (!output_close(output, error)) {
        return NULL;
    }
    *output = (Output){.file = fopen(path, "ab"), .name = path};
    if (output->file == NULL) {
        output_fault(path, error);
        return NULL;
    }
    setvbuf(output->file, recorder->buffer, _IOFBF, sizeof recorder->buffer);
    return recorder;
}

PRINTF_LIKE(3) static void write_line(Recorder *recorder, int64_t step, const char *format, ...) {
    /* Whole milliseconds tell steps apart, and need no locale. */
    const int64_t ms = (step * 1000 + STEPS_PER_SECOND / 2) / STEPS_PER_SECOND;
    recorder->size +=
        fprintf(recorder->output.file, "%" PRId64 ".%03d ", ms / 1000, (int)(ms % 1000));
    va_list arguments;
    va_start(arguments, format);
    recorder->size += vfprintf(recorder->output.file, format, arguments) + 1;
    va_end(arguments);
    fputc('\n', recorder->output.file);
}

static void flush(Recorder *recorder, int64_t step) {
    if (recorder->size > MAX_BYTES) {
        write_line(recorder, step, "end");
        error_set(&recorder->fault, "%s reached the limit of %d MiB", recorder->output.name,
                  SCRIPT_LIMIT_MIB);
        recorder->stopped = true;
    }
    fflush(recorder->output.file);
    recorder->stopped |= !output_is_sound(&recorder->output, &recorder->fault);
    if (recorder->stopped) {
        log_line("the recording stops here: %s", recorder->fault.message);
    }
}

static void append(Numbers *numbers, const float *values, int count) {
    memcpy(numbers->values + numbers->count, values, (size_t)count * sizeof *values);
    numbers->count += count;
}

static void append_pose(Numbers *numbers, const Pose *pose) {
    append(numbers, pose->position.raw, 3);
    append(numbers, pose->orientation.raw, 4);
}

static bool numbers_differ(const Numbers *a, const Numbers *b) {
    bool differ = a->count != b->count;
    for (int i = 0; i < a->count; i++) {
        differ |= a->values[i] != b->values[i];
    }
    return differ;
}

static void write_numbers(Recorder *recorder, int64_t step, const char *verb, const char *object,
                          const Numbers *numbers) {
    char text[HAND_FLOATS * sizeof(NumberText)] = "";
    size_t used = 0;
    for (int i = 0; i < numbers->count; i++) {
        used += (size_t)snprintf(text + used, sizeof text - used, " %s",
                                 number_text((double)numbers->values[i], DIGITS_EXACT_FLOAT).text);
    }
    write_line(recorder, step, "%s %s%s", verb, object, used > 0 ? text : " auto");
}

void recorder_command(Recorder *recorder, int64_t step, const Command *command) {
    if (recorder == NULL || recorder->stopped) {
        return;
    }
    if (command->kind == COMMAND_SCENE) {
        write_line(recorder, step, "scene %s", command->scene->name);
        recorder->knows_last = false;
    } else if (command->kind == COMMAND_SEED) {
        write_line(recorder, step, "seed %" PRIu64, command->seed);
    } else if (command->kind == COMMAND_REMOVE) {
        write_line(recorder, step, "remove %d", command->body);
    } else if (command->kind == COMMAND_PLACE || command->kind == COMMAND_ADD) {
        Numbers numbers = {0};
        append_pose(&numbers, &command->pose);
        append(&numbers, command->velocity.raw, 3);
        append(&numbers, command->spin.raw, 3);
        const bool adds = command->kind == COMMAND_ADD;
        char body[THING_BYTES + 32];
        snprintf(body, sizeof body, "%s%s%d at", command->thing, adds ? " " : "",
                 adds ? command->tag : command->body);
        write_numbers(recorder, step, adds ? "add" : "place", body, &numbers);
    } else if (command->kind == COMMAND_PRESS) {
        write_line(recorder, step, "press %d", command->body);
    } else if (command->kind == COMMAND_RESET) {
        write_line(recorder, step, "reset");
    } else {
        const int id = settings_find(command->setting->key);
        if (settings_scope(id) != SCOPE_PERSONAL) {
            write_line(recorder, step, "set %s=%s", command->setting->key,
                       settings_text(id, command->value).text);
        }
    }
}

static Numbers numbers_of(const Person *person, int part) {
    Numbers numbers = {0};
    if (part == PART_HEAD) {
        append_pose(&numbers, &person->head);
        return numbers;
    }
    const Hand *hand = &person->hands[part];
    append_pose(&numbers, &hand->pose);
    append_pose(&numbers, &hand->aim);
    append(&numbers, hand->velocity.raw, 3);
    append(&numbers, hand->spin.raw, 3);
    append(&numbers, &hand->reel, 1);
    return numbers;
}

static void write_pose(Recorder *recorder, int64_t step, const Person *person, int part,
                       bool even_if_same) {
    const Numbers now = numbers_of(person, part);
    const Numbers before = numbers_of(&recorder->last, part);
    if (even_if_same || numbers_differ(&now, &before)) {
        write_numbers(recorder, step, "pose", script_parts[part], &now);
    }
}

static Numbers numbers_of_fingers(const Fingers *fingers) {
    Numbers numbers = {0};
    append(&numbers, fingers->curls, fingers->posed ? FINGER_COUNT : 0);
    append(&numbers, fingers->palm.raw, glms_quat_norm(fingers->palm) > 0.0f ? 4 : 0);
    return numbers;
}

static void write_hand(Recorder *recorder, int64_t step, const Person *person, int side) {
    const Hand *hand = &person->hands[side];
    const Hand before = recorder->knows_last ? recorder->last.hands[side] : (Hand){0};
    const char *name = script_parts[side];
    if (!hand->present) {
        if (before.present || !recorder->knows_last) {
            write_line(recorder, step, "hide %s", name);
        }
        return;
    }
    write_pose(recorder, step, person, side, !before.present || person->teleported);
    const Numbers fingers = numbers_of_fingers(&hand->fingers);
    const Numbers earlier = numbers_of_fingers(&before.fingers);
    if (!before.present || numbers_differ(&fingers, &earlier)) {
        write_numbers(recorder, step, "fingers", name, &fingers);
    }
    if (hand->fire != before.fire) {
        write_line(recorder, step, "%s %s fire", hand->fire ? "hold" : "release", name);
    }
    if (hand->grip != before.grip) {
        write_line(recorder, step, "%s %s grip", hand->grip ? "hold" : "release", name);
    }
}

void recorder_person(Recorder *recorder, int64_t step, const Person *person) {
    if (recorder == NULL || recorder->stopped) {
        return;
    }
    const bool flush_due = step % FLUSH_STEPS == 0;
    if (person->teleported) {
        Numbers place = {0};
        append(&place, person->head.position.raw, 3);
        write_numbers(recorder, step, "teleport", "to", &place);
    }
    write_pose(recorder, step, person, PART_HEAD,
               person->teleported || flush_due || !recorder->knows_last);
    for (int side = 0; side < HAND_COUNT; side++) {
        write_hand(recorder, step, person, side);
    }
    recorder->last = *person;
    recorder->knows_last = true;
    if (flush_due) {
        flush(recorder, step + 1);
    }
}

bool recorder_close(Recorder *recorder, int64_t step, Error *error) {
    if (recorder == NULL) {
        return true;
    }
    if (!recorder->stopped) {
        write_line(recorder, step, "end");
    }
    const bool closed = output_close(&recorder->output, error);
    if (recorder->stopped) {
        return error_set(error, "the recording is incomplete: %s", recorder->fault.message);
    }
    return closed;
}
