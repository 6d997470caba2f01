#include "app/script/setup_file.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "app/output/free_name.h"
#include "app/script/script.h"
#include "core/log.h"
#include "core/output.h"

/* One line of the file. */
typedef struct SetupLine {
    Verb verb;  /* place, remove or add */
    int number; /* the body's; or to add one, its tag */
    char kind[THING_BYTES];
    Pose pose;
    vec3s velocity, spin;
} SetupLine;

struct SetupCapture {
    const Scene *scene;
    uint64_t seed;
    Settings settings;
    bool not_finite;
    SetupLine *lines;
    int count;
};

/* ---- Capturing ---- */

/* Finds which of the scene's first bodies each body of now will be: itself, or a lost one of the
 * same kind and tag, as a pin is that has been set up again. `heirs` is by their index. */
static void find_heirs(const LoadedScene *loaded, BodyId *heirs, bool *claimed) {
    const World *world = loaded->stage->world;
    for (int i = 0; i < loaded->first_count; i++) {
        const BodyId id = loaded->first_bodies[i].id;
        heirs[i] = world_has(world, id) ? id : 0;
        claimed[body_slot(id)] |= heirs[i] != 0;
    }
    for (int i = 0; i < loaded->first_count; i++) {
        const FirstBody *first = &loaded->first_bodies[i];
        for (BodyId id = 0; heirs[i] == 0 && (id = world_next(world, id)) != 0;) {
            const BodyInfo *info = world_info(world, id);
            if (!claimed[body_slot(id)] && loaded_scene_is_loose(loaded, id) &&
                info->tag == first->tag && strcmp(info->kind, first->kind) == 0) {
                heirs[i] = id;
                claimed[body_slot(id)] = true;
            }
        }
    }
}

/* What a hand holds is left there at rest. `id` is zero for a body that is gone. */
static void add_line(SetupCapture *capture, SetupLine line, const char *kind, const World *world,
                     BodyId id) {
    snprintf(line.kind, sizeof line.kind, "%s", kind);
    if (id != 0) {
        line.pose = world_pose(world, id);
        line.velocity = world_is_held(world, id) ? VEC3_ZERO : world_velocity(world, id);
        line.spin = world_is_held(world, id) ? VEC3_ZERO : world_spin(world, id);
    }
    capture->lines[capture->count++] = line;
}

/* Of what comes and goes, only that which a hand can take and the scene can make again is kept: the
 * rest is a game's. */
const SetupCapture *setup_capture(Arena *arena, const LoadedScene *loaded) {
    const World *world = loaded->stage->world;
    SetupCapture *capture = ARENA_NEW(arena, SetupCapture);
    *capture = (SetupCapture){
        .scene = loaded->scene,
        .seed = loaded->seed,
        .settings = loaded->settings,
        .not_finite = stage_digest(loaded->stage).not_finite,
        .lines = ARENA_ARRAY(arena, SetupLine, loaded->first_count + world_stats(world).bodies)};
    BodyId *heirs = ARENA_ARRAY(arena, BodyId, loaded->first_count + 1);
    bool *claimed = ARENA_ARRAY(arena, bool, 1 << BODY_SLOT_BITS);
    find_heirs(loaded, heirs, claimed);
    for (int i = 0; i < loaded->first_count; i++) {
        const FirstBody *first = &loaded->first_bodies[i];
        if (heirs[i] != 0 || first->grabbable) {
            add_line(capture, (SetupLine){heirs[i] != 0 ? VERB_PLACE : VERB_REMOVE, first->id},
                     first->kind, world, heirs[i]);
        }
    }
    for (BodyId id = 0; loaded->scene->hooks.make != NULL && (id = world_next(world, id)) != 0;) {
        const BodyInfo *info = world_info(world, id);
        if (!claimed[body_slot(id)] && loaded_scene_is_loose(loaded, id) && info->grabbable) {
            add_line(capture, (SetupLine){VERB_ADD, info->tag}, info->kind, world, id);
        }
    }
    return capture;
}

/* ---- Writing ---- */

bool setup_name_is_free(const char *name) {
    struct stat status;
    return file_kind(name) != FILE_REGULAR || file_descriptor(name) >= 0 ||
           (stat(name, &status) == 0 && status.st_size == 0);
}

static void write_header(FILE *file, const SetupCapture *capture) {
    fprintf(file,
            "arclab-script %d\n# Saved by Arclab %s. To open it: arclab --script FILE\nsetup\n"
            "scene %s\nseed %" PRIu64 "\n",
            SCRIPT_VERSION, ARCLAB_VERSION, capture->scene->name, capture->seed);
    for (int id = 0; id < settings_count(); id++) {
        if (script_setup_has(capture->scene, id)) {
            fprintf(file, "set %s=%s\n", settings_entry(id)->key,
                    settings_text(id, capture->settings.values[id]).text);
        }
    }
    fputs("\n# Position; orientation as a quaternion; then any velocity and spin.\n", file);
}

static void write_floats(FILE *file, const float *values, int count) {
    fputc(' ', file);
    for (int i = 0; i < count; i++) {
        const float value = glm_clamp(values[i], -MAX_MAGNITUDE, MAX_MAGNITUDE) + 0.0f;
        fprintf(file, " %s", number_text((double)value, DIGITS_EXACT_FLOAT).text);
    }
}

static void write_state(FILE *file, const SetupLine *line) {
    fputs(" at", file);
    write_floats(file, line->pose.position.raw, 3);
    write_floats(file, line->pose.orientation.raw, 4);
    if (!glms_vec3_eq(line->velocity, 0.0f) || !glms_vec3_eq(line->spin, 0.0f)) {
        write_floats(file, line->velocity.raw, 3);
        write_floats(file, line->spin.raw, 3);
    }
}

static void write_line(FILE *file, const SetupLine *line) {
    if (line->verb == VERB_ADD) {
        fprintf(file, "0 add %s %d", line->kind, line->number);
        write_state(file, line);
        fputc('\n', file);
    } else if (line->verb == VERB_PLACE) {
        fprintf(file, "0 place %d", line->number);
        write_state(file, line);
        fprintf(file, "  # %s\n", line->kind);
    } else {
        fprintf(file, "0 remove %d  # %s\n", line->number, line->kind);
    }
}

bool setup_write(const SetupCapture *capture, const char *name, Error *error) {
    if (capture->not_finite) {
        return error_set(error, "the state of %s is no longer finite, so %s was not saved",
                         capture->scene->name, name);
    }
    Path beside;
    if (!setup_name_is_free(name)) {
        if (!free_name_find(&beside, name, ".txt")) {
            return output_fault(name, error);
        }
        log_line("%s has appeared since the start, so the set-up goes to %s", name, beside.text);
        name = beside.text;
    }
    Output output;
    if (!output_open(&output, name, error)) {
        return false;
    }
    write_header(output.file, capture);
    for (int i = 0; i < capture->count; i++) {
        write_line(output.file, &capture->lines[i]);
    }
    fputs("0 end\n", output.file);
    return output_close(&output, error);
}
