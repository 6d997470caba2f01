#include "app/cli/request.h"

#include "app/cli/output_checks.h"
#include "app/settings/settings_file.h"
#include "core/log.h"
#include "scenes/table.h"

enum { DEFAULT_SEED = 1 };
#define DEFAULT_SECONDS 5.0
/* How long --mode vr waits for a headset. */
#define PATIENCE_SECONDS 30.0

static const Scene *first_scene(const Options *options) {
    return options->scene != NULL ? options->scene : scene_table[0];
}

/* Where the scene cannot change, an output that it does not have is known at once. */
static bool check_scene_outputs(const Options *options, Error *error) {
    const Scene *scene = first_scene(options);
    if (options->mode < MODE_OFFSCREEN || options->script != NULL) {
        return true;
    }
    if (options->export != NULL && scene->hooks.polylines == NULL) {
        return error_usage(error, "--export writes an arc or a bolt, and %s has neither",
                           scene->name);
    }
    return true;
}

static bool read_sweeps(Request *request, Arena *arena, Error *error) {
    const Options *options = &request->options;
    const Script *script = request->played;
    const Scene *scene = script != NULL ? script->scene : first_scene(options);
    for (int i = 0; i < options->sweep_count; i++) {
        if (!grid_add(&request->grid, arena, options->sweeps[i], error)) {
            return false;
        }
        const int id = request->grid.axes[i].setting;
        const char *key = settings_entry(id)->key;
        const Scene *owner = settings_owner(id);
        if (options->pinned.given[id]) {
            return error_usage(error, "--set and --sweep both give %s; keep one", key);
        }
        /* Any other script may go on to another scene. */
        if (owner != NULL && owner != scene && (options->script == NULL || request->script.setup)) {
            return error_usage(error,
                               "%s changes nothing in %s; name its scene: arclab %s --sweep ...",
                               key, scene->name, owner->name);
        }
    }
    return true;
}

static bool overrules_script(const Request *request, int id) {
    const Settings *own = &request->script.settings, *pinned = &request->options.pinned;
    bool differs = pinned->given[id] && !settings_same_value(pinned->values[id], own->values[id]);
    const SweepGrid *grid = &request->grid;
    for (const SweepAxis *axis = grid->axes; axis < grid->axes + grid->axis_count; axis++) {
        for (int i = 0; axis->setting == id && i < axis->count; i++) {
            differs |= !settings_same_value(axis->values[i], own->values[id]);
        }
    }
    return own->given[id] && differs;
}

/* A set-up names bodies by number, and has the last word on where they are. */
static bool check_setup(const Request *request, Error *error) {
    const Script *script = &request->script;
    for (int id = 0; script->setup && id < settings_count(); id++) {
        const Setting *setting = settings_entry(id);
        if (!setting->restarts || !script_setup_has(script->scene, id) ||
            !overrules_script(request, id)) {
            continue;
        }
        if (settings_changes_contents(id)) {
            return error_usage(error,
                               "%s places the bodies of %s=%s, and another value has other "
                               "bodies; save a set-up for each",
                               request->options.script, setting->key,
                               settings_text(id, script->settings.values[id]).text);
        }
        log_line("warning: whatever %s is, the set-up puts the bodies where they were saved",
                 setting->key);
    }
    return true;
}

bool request_prepare(Request *request, Arena *arena, Error *error) {
    const Options *options = &request->options;
    if (options->config != NULL && !settings_file_read(&request->config, options->config, error)) {
        return false;
    }
    if (options->script != NULL) {
        if (!script_read(&request->script, arena, options->script, options->scene, error)) {
            return false;
        }
        if (request->script.cut_short) {
            log_line(
                "%s was cut short; it plays up to the cut, at %s s", options->script,
                number_text((double)request->script.steps / STEPS_PER_SECOND, DIGITS_SHOWN).text);
        }
    } else if (options->tour &&
               !script_tour(&request->script, first_scene(options), &options->pinned, error)) {
        return false;
    }
    request->played = options->script != NULL || options->tour ? &request->script : NULL;
    if (!read_sweeps(request, arena, error) || !check_setup(request, error) ||
        !check_scene_outputs(options, error) || !outputs_check(options, error)) {
        error->usage = true;
        return false;
    }
    return true;
}

Plan request_plan(const Request *request, const Script *script, const Settings *saved) {
    const Options *options = &request->options;
    Plan plan = {
        .scene = script != NULL ? script->scene : first_scene(options),
        .seed = script != NULL && script->has_seed ? script->seed : DEFAULT_SEED,
        .base = settings_initial(),
        .pinned = options->pinned,
        .script = script,
        .tour = options->tour,
        .taps = options->taps,
        .tap_count = options->tap_count,
        .fps = options->fps,
    };
    plan.seed = options->has_seed ? options->seed : plan.seed;
    if (saved != NULL) {
        settings_overlay(&plan.base, saved);
    }
    settings_overlay(&plan.base, &request->config);
    return plan;
}

int64_t request_steps(const Request *request, const Script *script, bool live, bool warn) {
    const Options *options = &request->options;
    int64_t steps = script != NULL ? script->steps : script_step_at(DEFAULT_SECONDS);
    if (options->has_seconds) {
        steps = script_step_at(options->seconds);
    } else if (live) {
        steps = INT64_MAX;
    }
    if (warn && options->tap_count > 0 && options->taps[options->tap_count - 1] >= steps) {
        log_line("the run ends at %s s, before the last time of --fire-at; give more --seconds",
                 number_text((double)steps / STEPS_PER_SECOND, DIGITS_SHOWN).text);
    }
    return steps;
}

DisplayDef request_display(const Request *request, const Plan *plan) {
    const Options *options = &request->options;
    const Settings settings = plan_settings(plan);
    return (DisplayDef){
        .width = options->width,
        .height = options->height,
        .fov = (float)options->fov,
        .stereo = options->stereo,
        .validate = options->validate,
        .scales = !options->has_size,
        .quality = (Quality)settings.values[RENDER_QUALITY],
        .gpu = (int)settings.values[RENDER_GPU],
        .patience = options->mode == MODE_VR ? PATIENCE_SECONDS : 0.0,
    };
}
