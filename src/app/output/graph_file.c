#include "app/output/graph_file.h"

#include "core/log.h"
#include "core/output.h"
#include "core/system.h"
#include "scenes/lab/lab.h"

/* `folder` ends with its slash, or is empty. */
static bool save_in(const LoadedScene *loaded, const char *folder, Error *outcome) {
    const Lab *lab = loaded->stage->lab;
    Path path;
    int number = 1;
    do {
        path_format(&path, "%sarclab-%s-%03d.csv", folder, loaded->scene->name, number++);
    } while (file_kind(path.text) != FILE_NONE);
    Output output;
    if (!output_open(&output, path.text, outcome)) {
        return false;
    }
    graph_write_csv(lab_graph(lab), lab_chart(lab), output.file);
    if (!output_close(&output, outcome)) {
        return false;
    }
    error_set(outcome, "saved %s", output.target.text);
    return true;
}

void graph_file_save(const LoadedScene *loaded) {
    Error outcome;
    Path pictures, folder;
    if (graph_is_empty(lab_graph(loaded->stage->lab))) {
        error_set(&outcome, "nothing has been measured yet, so there is nothing to save");
    } else if (!save_in(loaded, "", &outcome) && system_pictures_folder(&pictures) &&
               folder_create(pictures.text) && path_format(&folder, "%s/", pictures.text)) {
        save_in(loaded, folder.text, &outcome);
    }
    log_line("%s", outcome.message);
    lab_tell(loaded->stage->lab, outcome.message);
}
