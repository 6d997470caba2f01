#include "app/output/report.h"

#include <cJSON.h>
#include <inttypes.h>

#include "core/output.h"

enum { TIMING_DIGITS = 4 };

Platform report_platform(const Display *display) {
    const DisplayInfo info = display != NULL ? display_info(display) : (DisplayInfo){.mode = "sim"};
    Platform platform;
    snprintf(platform.mode, sizeof platform.mode, "%s", info.mode);
    snprintf(platform.runtime, sizeof platform.runtime, "%s",
             info.runtime != NULL ? info.runtime : "");
    snprintf(platform.device, sizeof platform.device, "%s", info.device != NULL ? info.device : "");
    return platform;
}

static void add_text(cJSON *object, const char *name, const char *text) {
    cJSON_AddItemToObject(object, name,
                          *text != '\0' ? cJSON_CreateString(text) : cJSON_CreateNull());
}

/* We format numbers ourselves, since cJSON would show a float's noise, and follows the locale. */
NumberText report_number(double value, int digits) {
    return value == floor(value) ? number_text_exact(value + 0.0) : number_text(value, digits);
}

static void add_number(cJSON *object, const char *name, double value, int digits) {
    cJSON_AddRawToObject(object, name,
                         isfinite(value) ? report_number(value, digits).text : "null");
}

static void add_timing(cJSON *object, const char *name, const Timing *timing) {
    if (timing->count == 0) {
        cJSON_AddNullToObject(object, name);
        return;
    }
    cJSON *figures = cJSON_AddObjectToObject(object, name);
    add_number(figures, "median", timing_percentile(timing, 0.5), TIMING_DIGITS);
    add_number(figures, "p99", timing_percentile(timing, 0.99), TIMING_DIGITS);
    add_number(figures, "max", timing->max, TIMING_DIGITS);
}

static void add_costs(cJSON *report, const Measures *measures) {
    static const char *const passes[TIMER_COUNT] = {
        [TIMER_SHADOW] = "shadow",
        [TIMER_SCENE] = "scene",
        [TIMER_BLOOM] = "bloom",
        [TIMER_FINISH] = "finish",
    };
    const RenderStats *stats = &measures->stats;
    const double unknown = measures->rendered ? 0.0 : (double)NAN;
    add_number(report, "draw_calls", stats->draw_calls + unknown, DIGITS_SHOWN);
    add_number(report, "triangles", stats->triangles + unknown, DIGITS_SHOWN);
    add_number(report, "resolution", (double)stats->resolution + unknown, TIMING_DIGITS);
    add_number(report, "refresh_hz",
               (double)(measures->refresh_hz > 0.0f ? measures->refresh_hz : NAN), TIMING_DIGITS);
    add_timing(report, "cpu_ms", &measures->cpu_ms);
    add_timing(report, "gpu_ms", &measures->gpu_ms);
    if (measures->gpu_ms.count == 0) {
        cJSON_AddNullToObject(report, "gpu_pass_ms");
        return;
    }
    cJSON *by_pass = cJSON_AddObjectToObject(report, "gpu_pass_ms");
    for (int pass = 0; pass < TIMER_COUNT; pass++) {
        add_timing(by_pass, passes[pass], &measures->pass_ms[pass]);
    }
}

static cJSON *describe(const Loop *loop, const Platform *platform, bool interrupted) {
    const Simulation *simulation = loop_simulation(loop);
    const LoadedScene *loaded = simulation->loaded;
    char seed[32];
    char hash[32];
    snprintf(seed, sizeof seed, "%" PRIu64, simulation->seed);
    snprintf(hash, sizeof hash, "%016" PRIx64, stage_digest(loaded->stage).hash);

    cJSON *report = cJSON_CreateObject();
    add_text(report, "version", ARCLAB_VERSION);
    add_text(report, "scene", loaded->scene->name);
    add_text(report, "mode", platform->mode);
    add_text(report, "runtime", platform->runtime);
    add_text(report, "device", platform->device);
    cJSON_AddRawToObject(report, "seed", seed);
    add_number(report, "frames", (double)loop_measures(loop)->frames, DIGITS_SHOWN);
    add_number(report, "steps", (double)simulation->steps, DIGITS_SHOWN);
    cJSON_AddBoolToObject(report, "interrupted", interrupted);
    add_text(report, "state_hash", hash);
    add_costs(report, loop_measures(loop));

    const Results results = stage_report(loaded->stage);
    cJSON *figures = cJSON_AddObjectToObject(report, "results");
    for (int i = 0; i < results.count; i++) {
        add_number(figures, results.items[i].name, results.items[i].value, DIGITS_SHOWN);
    }
    return report;
}

bool report_write(const Loop *loop, const Platform *platform, bool interrupted, const char *path,
                  Error *error) {
    cJSON *report = describe(loop, platform, interrupted);
    char *text = cJSON_Print(report);
    cJSON_Delete(report);
    if (text == NULL) {
        return error_set(error, "there is not enough memory to write the report");
    }
    Output output;
    const bool opened = output_open(&output, path, error);
    if (opened) {
        fprintf(output.file, "%s\n", text);
    }
    cJSON_free(text);
    return opened && output_close(&output, error);
}
