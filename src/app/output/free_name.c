#include "app/output/free_name.h"

#include "core/system.h"

bool free_name_find(Path *path, const char *stem, const char *ending) {
    for (int number = 1; path_format(path, "%s-%03d%s", stem, number, ending); number++) {
        if (file_kind(path->text) == FILE_NONE) {
            return true;
        }
    }
    return false;
}

bool free_name_save(const char *scene, const char *ending,
                    bool (*write)(const void *job, const char *path, Error *outcome),
                    const void *job, Error *outcome) {
    Path stem, path, pictures;
    return (path_format(&stem, "arclab-%s", scene) && free_name_find(&path, stem.text, ending) &&
            write(job, path.text, outcome)) ||
           (system_pictures_folder(&pictures) && folder_create(pictures.text) &&
            path_format(&stem, "%s/arclab-%s", pictures.text, scene) &&
            free_name_find(&path, stem.text, ending) && write(job, path.text, outcome));
}
