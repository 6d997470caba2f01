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

void free_name_save(const char *scene, const char *ending,
                    bool (*write)(void *user, const char *path), void *user) {
    Path stem, path, pictures;
    const bool saved = path_format(&stem, "arclab-%s", scene) &&
                       free_name_find(&path, stem.text, ending) && write(user, path.text);
    if (!saved && system_pictures_folder(&pictures) && folder_create(pictures.text) &&
        path_format(&stem, "%s/arclab-%s", pictures.text, scene) &&
        free_name_find(&path, stem.text, ending)) {
        write(user, path.text);
    }
}
