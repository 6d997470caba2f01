#include "app/cli/output_checks.h"

#include <dirent.h>
#include <string.h>

#include "app/output/video.h"
#include "app/script/setup_file.h"
#include "app/settings/preferences.h"
#include "core/output.h"
#include "core/words.h"
#include "scenes/table.h"

/* A file that the run reads or writes. */
typedef struct NamedPath {
    const char *option, *path;
    bool written;
} NamedPath;

bool outputs_make_folder(const char *folder, Error *error) {
    Path probe;
    if (!folder_create(folder) || !path_format(&probe, "%s/00000.png", folder)) {
        return output_fault(folder, error);
    }
    return output_check(probe.text, error);
}

static bool is_frame_name(const char *name) {
    const size_t digits = strspn(name, "0123456789");
    return digits >= FRAME_DIGITS && words_equal(name + digits, ".png");
}

static bool check_no_frames(const char *folder, Error *error) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return output_fault(folder, error);
    }
    bool good = true;
    for (const struct dirent *entry; good && (entry = readdir(listing)) != NULL;) {
        good = !is_frame_name(entry->d_name) ||
               error_set(
                   error,
                   "%s already has frames, such as %s; empty it, or give --capture another folder",
                   folder, entry->d_name);
    }
    closedir(listing);
    return good;
}

/* The option that would save a picture over `name`, in its folder; or NULL. */
static const char *picture_option(const Options *options, const char *name) {
    Path full;
    Path picture;
    if (options->capture != NULL && path_resolve(&full, name) &&
        is_frame_name(path_leaf(full.text)) &&
        path_format(&picture, "%s/%s", options->capture, path_leaf(full.text)) &&
        file_same(picture.text, name)) {
        return "--capture";
    }
    for (int i = 0; i < scene_count && options->pictures != NULL; i++) {
        if (path_format(&picture, "%s/%s.png", options->pictures, scene_table[i]->name) &&
            file_same(picture.text, name)) {
            return "--pictures";
        }
    }
    return NULL;
}

/* The null device takes any number of outputs, and a terminal can be both read and written. */
static bool would_clash(const NamedPath *other, const NamedPath *output) {
    return other->path != NULL && output->written && file_same(other->path, output->path) &&
           (other->written ? !file_same(other->path, NULL_DEVICE)
                           : file_kind(other->path) != FILE_SPECIAL);
}

bool outputs_check(const Options *options, Error *error) {
    if (options->video != NULL && !video_check(options->video, error)) {
        return false;
    }
    Path saved;
    const NamedPath paths[] = {
        {"the saved settings", preferences_path(&saved) ? saved.text : NULL},
        {"--script", options->script},
        {"--config", options->config},
        {"--record", options->record, .written = true},
        {"--save", options->save, .written = true},
        {"--screenshot", options->screenshot, .written = true},
        {"--report", options->report, .written = true},
        {"--trace", options->trace, .written = true},
        {"--export", options->export, .written = true},
        {"--video", options->video, .written = true},
    };
    /* First, so that other outputs can go into these folders. */
    if ((options->capture != NULL && !(outputs_make_folder(options->capture, error) &&
                                       check_no_frames(options->capture, error))) ||
        (options->pictures != NULL && !outputs_make_folder(options->pictures, error))) {
        return false;
    }
    for (const NamedPath *named = paths; named < paths + COUNT(paths); named++) {
        if (named->path == NULL) {
            continue;
        }
        const char *rival = picture_option(options, named->path);
        for (const NamedPath *earlier = paths; earlier < named; earlier++) {
            rival = would_clash(earlier, named) ? earlier->option : rival;
        }
        if (rival != NULL) {
            return error_set(error, "%s and %s both name %s; give each a file of its own", rival,
                             named->option, named->path);
        }
        if (named->written && !output_check(named->path, error)) {
            return false;
        }
    }
    return options->save == NULL || setup_name_is_free(options->save) ||
           error_set(error,
                     "%s exists, and --save never replaces a file; delete it, or give another name",
                     options->save);
}
