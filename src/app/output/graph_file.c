#include "app/output/graph_file.h"

#include "app/output/free_name.h"
#include "core/log.h"
#include "core/output.h"
#include "scenes/lab/lab.h"

typedef struct GraphSave {
    Lab *lab;
    Error outcome; /* good or bad */
} GraphSave;

static bool write_graph(void *user, const char *path) {
    GraphSave *save = user;
    Output output;
    if (!output_open(&output, path, &save->outcome)) {
        return false;
    }
    graph_write_csv(lab_graph(save->lab), lab_chart(save->lab), output.file);
    if (!output_close(&output, &save->outcome)) {
        return false;
    }
    error_set(&save->outcome, "saved %s", output.target.text);
    return true;
}

void graph_file_save(const LoadedScene *loaded) {
    GraphSave save = {.lab = loaded->stage->lab};
    if (graph_is_empty(lab_graph(save.lab))) {
        error_set(&save.outcome, "nothing has been measured yet, so there is nothing to save");
    } else {
        free_name_save(loaded->scene->name, ".csv", write_graph, &save);
    }
    log_line("%s", save.outcome.message);
    lab_tell(save.lab, save.outcome.message);
}
