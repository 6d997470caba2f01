#include "app/settings/preferences.h"

#include <string.h>

#include "app/settings/goals_file.h"
#include "app/settings/settings_file.h"
#include "core/lock.h"
#include "core/log.h"
#include "core/output.h"
#include "core/system.h"
#include "core/thread.h"
#include "player/player.h"

/* A slider that is being dragged changes in every frame. */
#define REST_SECONDS 0.5

struct Preferences {
    Path path, taught_path, goals_path;
    Settings unsaved;
    unsigned taught;
    GoalRecord recalled;
    GoalChanges unsaved_goals;
    bool changed, learned, achieved; /* there are settings to save; lessons; goals */
    double quiet_seconds;
    /* These are the thread's while it runs. */
    Thread *thread;
    Settings saving;
    unsigned saving_taught;
    GoalChanges saving_goals;
    bool saves_settings, saves_taught, saves_goals;
    bool warned, warned_of_goals;
};

bool preferences_path(Path *path) {
    Path base;
    return system_config_folder(&base) && path_format(path, "%s/arclab/settings.ini", base.text);
}

bool preferences_log_path(Path *path) {
    Path base;
    return system_config_folder(&base) && path_format(path, "%s/arclab", base.text) &&
           folder_create(path->text) && path_format(path, "%s/arclab/last-run.log", base.text);
}

/* A lesson's name on each line. Anything else is passed over. */
static unsigned read_taught(const char *path) {
    char text[1024] = {0};
    FILE *file = file_kind(path) == FILE_REGULAR ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return 0;
    }
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    unsigned taught = 0;
    for (int i = 0; player_lesson_names[i] != NULL; i++) {
        taught |= strstr(text, player_lesson_names[i]) != NULL ? 1U << i : 0;
    }
    return taught;
}

static bool write_taught(const char *path, unsigned taught, Error *error) {
    Output output;
    taught |= read_taught(path); /* another run may have added to it */
    if (!output_open(&output, path, error)) {
        return false;
    }
    for (int i = 0; player_lesson_names[i] != NULL; i++) {
        if ((taught & 1U << i) != 0) {
            fprintf(output.file, "%s\n", player_lesson_names[i]);
        }
    }
    return output_close(&output, error);
}

Preferences *preferences_open(Arena *arena, Settings *layer) {
    Preferences *preferences = ARENA_NEW(arena, Preferences);
    if (!preferences_path(&preferences->path)) {
        log_line("there is no configuration folder, so changes in the menu will not be kept");
        return NULL;
    }
    const char *path = preferences->path.text;
    settings_file_recall(layer, path);
    path_format(&preferences->taught_path, "%.*staught.txt", (int)(path_leaf(path) - path), path);
    preferences->taught = read_taught(preferences->taught_path.text);
    path_format(&preferences->goals_path, "%.*sgoals.txt", (int)(path_leaf(path) - path), path);
    preferences->recalled = goals_file_recall(preferences->goals_path.text);
    return preferences;
}

void preferences_note(Preferences *preferences, int id, double value) {
    if (preferences != NULL) {
        settings_give(&preferences->unsaved, id, value);
        preferences->changed = true;
        preferences->quiet_seconds = 0.0;
    }
}

unsigned preferences_taught(const Preferences *preferences) {
    return preferences != NULL ? preferences->taught : 0;
}

void preferences_note_taught(Preferences *preferences, unsigned taught) {
    if (preferences != NULL && taught != preferences->taught) {
        preferences->taught = taught;
        preferences->learned = true;
    }
}

GoalRecord preferences_goals(const Preferences *preferences) {
    return preferences != NULL ? preferences->recalled : (GoalRecord){0};
}

void preferences_note_goals(Preferences *preferences, const GoalRecord *won) {
    if (preferences != NULL) {
        record_merge(&preferences->unsaved_goals.won, won);
        preferences->achieved = true;
    }
}

void preferences_clear_goals(Preferences *preferences) {
    if (preferences != NULL) {
        preferences->unsaved_goals = (GoalChanges){.cleared = true};
        preferences->achieved = true;
    }
}

static void save_settings(Preferences *preferences, const char *folder) {
    Error error;
    if ((folder_create(folder) || output_fault(folder, &error)) &&
        (!preferences->saves_settings ||
         settings_file_update(preferences->path.text, &preferences->saving, &error)) &&
        (!preferences->saves_taught ||
         write_taught(preferences->taught_path.text, preferences->saving_taught, &error))) {
        preferences->saving = (Settings){0};
        preferences->saves_settings = preferences->saves_taught = false;
    } else if (!preferences->warned) {
        log_line("the settings were not saved: %s", error.message);
        preferences->warned = true;
    }
}

static void save_goals(Preferences *preferences, const char *folder) {
    Error error;
    if ((folder_create(folder) || output_fault(folder, &error)) &&
        goals_file_update(preferences->goals_path.text, &preferences->saving_goals, &error)) {
        preferences->saving_goals = (GoalChanges){0};
        preferences->saves_goals = false;
    } else if (!preferences->warned_of_goals) {
        log_line("the goals were not saved: %s", error.message);
        preferences->warned_of_goals = true;
    }
}

/* What cannot be saved is tried again with the next change. */
static void save(void *user) {
    Preferences *preferences = user;
    const char *path = preferences->path.text;
    Path folder;
    path_format(&folder, "%.*s", (int)(path_leaf(path) - path - 1), path);
    folder_create(folder.text); /* to lock it; each of the two reports a fault */
    const FolderLock lock = folder_lock(folder.text);
    if (preferences->saves_settings || preferences->saves_taught) {
        save_settings(preferences, folder.text);
    }
    if (preferences->saves_goals) {
        save_goals(preferences, folder.text);
    }
    folder_unlock(lock);
}

static bool has_news(const Preferences *preferences) {
    return preferences->changed || preferences->learned || preferences->achieved;
}

static void start_save(Preferences *preferences) {
    thread_join(preferences->thread);
    settings_overlay(&preferences->saving, &preferences->unsaved);
    preferences->unsaved = (Settings){0};
    preferences->saving_taught = preferences->taught;
    preferences->saves_settings |= preferences->changed;
    preferences->saves_taught |= preferences->learned;
    if (preferences->unsaved_goals.cleared) {
        preferences->saving_goals = (GoalChanges){.cleared = true};
    }
    record_merge(&preferences->saving_goals.won, &preferences->unsaved_goals.won);
    preferences->unsaved_goals = (GoalChanges){0};
    preferences->saves_goals |= preferences->achieved;
    preferences->changed = preferences->learned = preferences->achieved = false;
    preferences->thread = thread_start(save, preferences);
}

void preferences_update(Preferences *preferences, double seconds) {
    if (preferences == NULL || !has_news(preferences)) {
        return;
    }
    preferences->quiet_seconds += seconds;
    if (preferences->quiet_seconds >= REST_SECONDS && thread_is_done(preferences->thread)) {
        start_save(preferences);
    }
}

void preferences_close(Preferences *preferences) {
    if (preferences != NULL) {
        thread_join(preferences->thread);
        preferences->thread = NULL;
        if (has_news(preferences) || preferences->saves_goals) {
            start_save(preferences);
        }
        thread_join(preferences->thread);
    }
}
