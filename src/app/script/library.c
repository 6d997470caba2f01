#include "app/script/library.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "app/output/free_name.h"
#include "app/script/setup_file.h"
#include "core/log.h"
#include "core/output.h"
#include "core/system.h"
#include "core/words.h"

#define ENDING ".txt"
/* A pit of the most balls takes 4 MiB. More would hold up the frame for too long. */
enum { LIMIT_MIB = 16 };

static bool is_newer(const SetupLibrary *library, int place, int64_t time, const char *name) {
    return time > library->times[place] ||
           (time == library->times[place] && strcmp(name, library->list.names[place]) > 0);
}

/* Newest first. If there are too many, the oldest are left out. */
static void insert(SetupLibrary *library, const char *name, int64_t time) {
    SetupList *list = &library->list;
    int place = list->count;
    for (; place > 0 && is_newer(library, place - 1, time, name); place--) {
        if (place < MAX_LISTED_SETUPS) {
            memcpy(list->names[place], list->names[place - 1], SETUP_NAME_BYTES);
            library->times[place] = library->times[place - 1];
        }
    }
    if (place < MAX_LISTED_SETUPS) {
        snprintf(list->names[place], SETUP_NAME_BYTES, "%s", name);
        library->times[place] = time;
        list->count = int_min(list->count + 1, MAX_LISTED_SETUPS);
    }
}

static void read_folder(SetupLibrary *library) {
    library->list.count = 0;
    DIR *listing = opendir(library->folder.text);
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        const char *name = entry->d_name, *ending = strrchr(name, '.');
        Path path;
        struct stat status;
        if (name[0] != '.' && ending != NULL && words_equal(ending, ENDING) &&
            strlen(name) < SETUP_NAME_BYTES &&
            path_format(&path, "%s/%s", library->folder.text, name) &&
            stat(path.text, &status) == 0 && S_ISREG(status.st_mode)) {
            insert(library, name, (int64_t)status.st_mtime);
        }
    }
    closedir(listing);
}

typedef struct SetupJob {
    Path folder;
    const char *place;
    const SetupCapture *capture;
} SetupJob;

static bool write_setup(const void *job, Error *outcome) {
    const SetupJob *setup = job;
    const char *folder = setup->folder.text;
    Path stem, path;
    if (!folder_create(folder) || !path_format(&stem, "%s/%s", folder, setup->place) ||
        !free_name_find(&path, stem.text, ENDING)) {
        return output_fault(folder, outcome);
    }
    if (!setup_write(setup->capture, path.text, outcome)) {
        return false;
    }
    error_set(outcome, "saved %s", path.text);
    return true;
}

static void start_saving(SetupLibrary *library, const LoadedScene *loaded) {
    const Setting *places = loaded->scene->place_setting;
    SetupJob *job = ARENA_NEW(&library->saver.arena, SetupJob);
    job->folder = library->folder;
    job->place = places != NULL
                     ? places->choices[(int)loaded->settings.values[settings_find(places->key)]]
                     : loaded->scene->name;
    job->capture = setup_capture(&library->saver.arena, loaded);
    saver_start(&library->saver, write_setup, job);
}

static void finish_saving(SetupLibrary *library, bool wait) {
    const Saver *saver = &library->saver;
    if (saver_finish(&library->saver, wait)) {
        library->list.failed = !saver->saved;
        library->outcome = saver->outcome;
        if (saver->saved) {
            error_set(&library->outcome, "Saved as %s", path_leaf(saver->outcome.message));
        }
        read_folder(library);
    }
}

/* The script that is playing stays whole unless the new one is good. */
static bool open_listed(SetupLibrary *library, int index, Director *director) {
    Path path;
    if (index < 0 || index >= library->list.count ||
        !path_format(&path, "%s/%s", library->folder.text, library->list.names[index])) {
        return error_set(&library->outcome, "that set-up is no longer there");
    }
    Arena arena = {0};
    Script script;
    const char *text = text_file_read(&arena, path.text, LIMIT_MIB, &library->outcome);
    if (text == NULL ||
        !script_parse(&script, library->list.names[index], text, NULL, &library->outcome)) {
        arena_free(&arena);
        return false;
    }
    arena_free(&library->arena);
    library->arena = arena;
    library->script = script;
    library->script.setup = true; /* whatever it says of itself */
    director_open(director, &library->script);
    return true;
}

void library_apply(SetupLibrary *library, const Command *command, const Preferences *preferences,
                   const LoadedScene *loaded, Director *director) {
    SetupList *list = &library->list;
    Path base;
    finish_saving(library, true);
    library->outcome = (Error){0};
    list->message = library->outcome.message;
    if (preferences == NULL || !system_config_folder(&base) ||
        !path_format(&library->folder, "%s/arclab/setups", base.text)) {
        list->failed =
            !error_set(&library->outcome, "there is no configuration folder to keep set-ups in");
        return;
    }
    list->folder = library->folder.text;
    if (command->kind == COMMAND_SAVE_SETUP) {
        start_saving(library, loaded);
    }
    list->failed =
        command->kind == COMMAND_OPEN_SETUP && !open_listed(library, (int)command->value, director);
    if (list->failed) {
        log_line("%s", list->message);
    }
    read_folder(library);
}

void library_update(SetupLibrary *library) {
    finish_saving(library, false);
}

void library_close(SetupLibrary *library) {
    saver_finish(&library->saver, true);
    arena_free(&library->arena);
}
