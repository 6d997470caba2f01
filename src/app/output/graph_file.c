#include "app/output/graph_file.h"

#include "app/output/free_name.h"
#include "core/output.h"
#include "scenes/lab/lab.h"

typedef struct GraphJob {
    const char *scene;
    const Chart *chart;
    Graph graph;
} GraphJob;

static bool write_graph(const void *job, const char *path, Error *outcome) {
    const GraphJob *copy = job;
    Output output;
    if (!output_open(&output, path, outcome)) {
        return false;
    }
    graph_write_csv(&copy->graph, copy->chart, output.file);
    if (!output_close(&output, outcome)) {
        return false;
    }
    error_set(outcome, "saved %s", output.target.text);
    return true;
}

static bool save_graph(const void *job, Error *outcome) {
    const GraphJob *copy = job;
    return graph_is_empty(&copy->graph)
               ? error_set(outcome, "nothing has been measured yet, so there is nothing to save")
               : free_name_save(copy->scene, ".csv", write_graph, job, outcome);
}

void graph_file_save(Saver *saver, const LoadedScene *loaded) {
    saver_finish(saver, true);
    GraphJob *job = ARENA_NEW(&saver->arena, GraphJob);
    job->scene = loaded->scene->name;
    job->chart = lab_chart(loaded->stage->lab);
    job->graph = *lab_graph(loaded->stage->lab);
    saver_start(saver, save_graph, job);
}

void graph_file_update(Saver *saver, const LoadedScene *loaded, bool wait) {
    if (saver_finish(saver, wait) && loaded->stage->lab != NULL) {
        lab_tell(loaded->stage->lab, saver->outcome.message);
    }
}
