#include "app/script/setup_file.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "app/output/free_name.h"
#include "app/script/script.h"
#include "core/log.h"
#include "core/output.h"

bool setup_name_is_free(const char *name) {
    struct stat status;
    return file_kind(name) != FILE_REGULAR || file_descriptor(name) >= 0 ||
           (stat(name, &status) == 0 && status.st_size == 0);
}

static void write_header(FILE *file, const LoadedScene *loaded) {
    fprintf(file,
            "arclab-script %d\n# Saved by Arclab %s. To open it: arclab --script FILE\nsetup\n"
            "scene %s\nseed %" PRIu64 "\n",
            SCRIPT_VERSION, ARCLAB_VERSION, loaded->scene->name, loaded->seed);
    for (int id = 0; id < settings_count(); id++) {
        if (script_setup_has(loaded->scene, id)) {
            fprintf(file, "set %s=%s\n", settings_entry(id)->key,
                    settings_text(id, loaded->settings.values[id]).text);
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

/* What a hand holds is left there at rest. */
static void write_state(FILE *file, const World *world, BodyId id) {
    const Pose pose = world_pose(world, id);
    const vec3s velocity = world_velocity(world, id), spin = world_spin(world, id);
    fputs(" at", file);
    write_floats(file, pose.position.raw, 3);
    write_floats(file, pose.orientation.raw, 4);
    if (!world_is_held(world, id) && !(glms_vec3_eq(velocity, 0.0f) && glms_vec3_eq(spin, 0.0f))) {
        write_floats(file, velocity.raw, 3);
        write_floats(file, spin.raw, 3);
    }
}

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

/* Of what comes and goes, only that which a hand can take and the scene can make again is kept: the
 * rest is a game's. */
static void write_bodies(FILE *file, const LoadedScene *loaded) {
    const World *world = loaded->stage->world;
    Arena arena = {0};
    BodyId *heirs = ARENA_ARRAY(&arena, BodyId, loaded->first_count + 1);
    bool *claimed = ARENA_ARRAY(&arena, bool, 1 << BODY_SLOT_BITS);
    find_heirs(loaded, heirs, claimed);
    for (int i = 0; i < loaded->first_count; i++) {
        const FirstBody *first = &loaded->first_bodies[i];
        if (heirs[i] != 0) {
            fprintf(file, "0 place %d", first->id);
            write_state(file, world, heirs[i]);
            fprintf(file, "  # %s\n", first->kind);
        } else if (first->grabbable) {
            fprintf(file, "0 remove %d  # %s\n", first->id, first->kind);
        }
    }
    for (BodyId id = 0; loaded->scene->hooks.make != NULL && (id = world_next(world, id)) != 0;) {
        const BodyInfo *info = world_info(world, id);
        if (!claimed[body_slot(id)] && loaded_scene_is_loose(loaded, id) && info->grabbable) {
            fprintf(file, "0 add %s %d", info->kind, info->tag);
            write_state(file, world, id);
            fputc('\n', file);
        }
    }
    arena_free(&arena);
}

bool setup_write(const LoadedScene *loaded, const char *name, Error *error) {
    if (stage_digest(loaded->stage).not_finite) {
        return error_set(error, "the state of %s is no longer finite, so %s was not saved",
                         loaded->scene->name, name);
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
    write_header(output.file, loaded);
    write_bodies(output.file, loaded);
    fputs("0 end\n", output.file);
    return output_close(&output, error);
}
