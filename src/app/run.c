#include "app/run.h"

#include <inttypes.h>
#include <string.h>

#include "app/cli/output_checks.h"
#include "app/cli/progress.h"
#include "app/output/export.h"
#include "app/output/graph_file.h"
#include "app/output/picture.h"
#include "app/output/report.h"
#include "app/output/video.h"
#include "app/script/setup_file.h"
#include "core/clock.h"
#include "core/host.h"
#include "core/log.h"
#include "scenes/shared/trophies.h"
#include "scenes/table.h"
#include "stage/knocks.h"
#include "ui/feedback.h"

#define NOTICE_SECONDS 8.0

typedef struct Run {
    Arena arena;
    const Request *request;
    const Options *options;
    LoopDef parts;
    Loop *loop;
    Platform platform;
    bool capturing;
    int64_t captured;
    Video *video;
    Snapshots snapshots;
    Saver graphs;
    HeadsetWatch *watch; /* while the default mode is in a window */
    const char *notice;
    double notice_end;
    bool failed, interrupted;
    Error error;
} Run;

/* Reports the run's error if `succeeded` is false, and passes that on. */
static bool check(Run *run, bool succeeded) {
    if (!succeeded) {
        log_line("%s", run->error.message);
        run->failed = true;
    }
    return succeeded;
}

bool run_close_display(Display *display) {
    const int errors = display_close(display);
    if (errors > 0) {
        log_line("the validation layers reported %d error%s", errors, errors > 1 ? "s" : "");
    }
    return errors == 0;
}

static bool replace_display(Run *run, Display *(*open)(const DisplayDef *def, Error *error)) {
    DisplayDef def = request_display(run->request, run->parts.plan);
    def.second_try = run->parts.display != NULL && display_info(run->parts.display).stalled;
    run->failed |= !run_close_display(run->parts.display);
    run->parts.display = open(&def, &run->error);
    loop_use_display(run->loop, run->parts.display);
    if (run->parts.display != NULL && display_info(run->parts.display).live) {
        run->platform = report_platform(run->parts.display);
    }
    return run->parts.display != NULL;
}

static bool in_headset(const Run *run) {
    return strcmp(run->platform.mode, "vr") == 0;
}

static void route_audio(Run *run, const Settings *settings, bool first) {
    Audio *audio = run->parts.audio;
    const AudioRoute route = {.number = (int)settings->values[AUDIO_DEVICE],
                              .headset_id = display_info(run->parts.display).audio_id,
                              .worn = in_headset(run)};
    if (audio_route(audio, route) && !(first && audio_has_device(audio))) {
        log_line("%s %s",
                 audio_has_device(audio) ? "the sound now goes to" : "running without sound:",
                 audio_describe(audio));
    }
}

static void prepare_sounds(Run *run) {
    audio_prepare(run->parts.audio, feedback_sounds);
    audio_prepare(run->parts.audio, trophy_sounds);
    audio_prepare(run->parts.audio, knock_sounds);
    for (int i = 0; i < scene_count; i++) {
        audio_prepare(run->parts.audio, scene_table[i]->sounds);
    }
}

static void open_audio(Run *run) {
    const Settings settings = plan_settings(run->parts.plan);
    run->parts.audio = audio_create();
    prepare_sounds(run);
    route_audio(run, &settings, true);
}

static bool open_video(Run *run) {
    const Options *options = run->options;
    const VideoDef def = {.name = options->video,
                          .width = options->stereo ? 2 * options->width : options->width,
                          .height = options->height,
                          .fps = options->fps};
    run->parts.audio = audio_open_loopback(&run->error);
    prepare_sounds(run);
    run->video = run->parts.audio != NULL ? video_open(&run->arena, &def, &run->error) : NULL;
    return run->video != NULL;
}

static bool open_streams(Run *run) {
    const Options *options = run->options;
    const Plan *plan = run->parts.plan;
    if (options->video != NULL && !open_video(run)) {
        return false;
    }
    if (options->trace != NULL) {
        run->parts.trace = trace_open(&run->arena, options->trace, &run->error);
        if (run->parts.trace == NULL) {
            return false;
        }
    }
    if (options->record != NULL) {
        const Settings settings = plan_settings(plan);
        run->parts.recorder = recorder_open(&run->arena, options->record, plan->scene, plan->seed,
                                            &settings, &run->error);
        if (run->parts.recorder == NULL) {
            trace_discard(run->parts.trace);
            return false;
        }
    }
    return true;
}

static void watch_for_headset(Run *run, const char *notice) {
    run->watch = headset_watch_start();
    run->notice = notice;
    run->notice_end = clock_seconds() + NOTICE_SECONDS;
}

static void stop_watching(Run *run) {
    headset_watch_stop(run->watch);
    run->watch = NULL;
    run->notice = NULL;
}

/* In the default mode a headset gives way to a window, with the scene as it was. */
static bool carry_on_in_window(Run *run, const char *why) {
    if (run->options->mode != MODE_AUTO) {
        return false;
    }
    log_line("the headset %s, so carrying on in a window: %s", why, run->error.message);
    if (!replace_display(run, display_open_window)) {
        return false;
    }
    watch_for_headset(run, "The headset is gone. When it is back, Arclab will offer to enter VR");
    return true;
}

static bool recover_display(Run *run) {
    if (!in_headset(run)) {
        return false;
    }
    if (display_info(run->parts.display).stalled) {
        log_line("opening the headset again: %s", run->error.message);
        if (replace_display(run, display_open_xr)) {
            return true;
        }
    }
    return carry_on_in_window(run, "is lost");
}

static bool enter_headset(Run *run) {
    stop_watching(run);
    return replace_display(run, display_open_xr) || carry_on_in_window(run, "would not open");
}

/* Returns false if there is no display left. */
static bool run_frame(Run *run, int64_t until, Keep keep, Outcome *outcome) {
    if (outcome->accepted && headset_watch_found(run->watch) && !enter_headset(run)) {
        return false;
    }
    return loop_frame(run->loop, until, keep, outcome, &run->error) || recover_display(run);
}

static const char *current_notice(Run *run) {
    const char *saved = snapshots_update(&run->snapshots, false);
    if (saved != NULL) {
        return saved;
    }
    if (headset_watch_found(run->watch)) {
        return "A headset is ready.   Enter VR: press Enter";
    }
    return run->notice != NULL && clock_seconds() < run->notice_end ? run->notice : NULL;
}

static bool save_pictures(Run *run, const Outcome *outcome) {
    if (outcome->picture.pixels == NULL) {
        return true;
    }
    if (outcome->snapshot) {
        snapshots_take(&run->snapshots, &outcome->picture,
                       loop_simulation(run->loop)->loaded->scene->name);
    }
    if (!run->capturing || run->options->capture == NULL) {
        return true;
    }
    Path path;
    path_format(&path, "%s/%0*" PRId64 ".png", run->options->capture, FRAME_DIGITS,
                run->captured++);
    return picture_write(&outcome->picture, path.text, &run->error);
}

/* Returns false if the display was lost. */
static bool play(Run *run) {
    const Options *options = run->options;
    const Simulation *simulation = loop_simulation(run->loop);
    const int64_t length =
        request_steps(run->request, run->parts.plan->script, run->parts.live, true);
    /* Any live frame may turn out to be the last. */
    const Keep uncaptured = run->parts.live && options->screenshot != NULL ? KEEP_LATER : KEEP_NONE;

    Progress progress = progress_start(simulation->loaded->scene->name);
    progress.wanted &= !run->parts.live;
    if (run->parts.live && options->mode == MODE_AUTO && !in_headset(run)) {
        Path runtime; /* whoever has none is not waiting for a headset */
        watch_for_headset(
            run, host_find_openxr_manifest(&runtime)
                     ? "No headset was found. When there is one, Arclab will offer to enter VR"
                     : NULL);
    }
    bool lost = false;
    bool going = true;
    Outcome outcome = {0};
    while (going) {
        run->capturing = (options->capture != NULL || run->video != NULL) &&
                         simulation->steps >= script_step_at(options->capture_from);
        lost = !run_frame(run, length, run->capturing ? KEEP_NOW : uncaptured, &outcome);
        going = check(run, !lost && save_pictures(run, &outcome)) &&
                (run->video == NULL || video_add(run->video, &outcome.picture, run->parts.audio)) &&
                !outcome.quit && !outcome.reached && !system_interrupted() &&
                trace_is_sound(run->parts.trace);
        if (outcome.save_graph) {
            graph_file_save(&run->graphs, simulation->loaded);
        }
        graph_file_update(&run->graphs, simulation->loaded, !going);
        loop_show_notice(run->loop, current_notice(run));
        if (going && run->parts.live) {
            route_audio(run, &simulation->settings, false);
        }
        progress_update(&progress, simulation->steps, length);
    }
    progress_end(&progress);
    stop_watching(run);
    loop_show_notice(run->loop, NULL);
    run->interrupted = !run->parts.live && !outcome.reached && system_interrupted();
    if (run->interrupted) {
        check(run,
              error_set(&run->error, "interrupted by signal %d at step %" PRId64 " of %" PRId64,
                        system_signal(), simulation->steps, length));
    }
    return !lost;
}

/* Offscreen, this is the only frame that need be rendered. If a live display has no picture to
 * give, as when it was lost, the scene is drawn again offscreen. */
static bool last_picture(Run *run, Picture *picture) {
    const bool kept = run->parts.live || run->captured > 0;
    if (kept && run->parts.display != NULL &&
        display_read(run->parts.display, picture, &run->error)) {
        return true;
    }
    if (run->parts.live) {
        replace_display(run, display_open_offscreen);
    }
    return run->parts.display != NULL && loop_still(run->loop, NULL, picture, &run->error);
}

static void write_screenshot(Run *run) {
    const char *path = run->options->screenshot;
    Picture picture;
    check(run, last_picture(run, &picture) &&
                   (path == NULL || picture_write(&picture, path, &run->error)));
}

/* One output that fails does not keep the others from being written. */
static void write_outputs(Run *run, bool display_works) {
    const Options *options = run->options;
    const Simulation *simulation = loop_simulation(run->loop);
    loop_finish(run->loop);
    check(run, recorder_close(run->parts.recorder, simulation->steps, &run->error));
    check(run, trace_close(run->parts.trace, &run->error));
    check(run, video_close(run->video, &run->error));
    if (options->save != NULL) {
        check(run, setup_write(setup_capture(&run->arena, simulation->loaded), options->save,
                               &run->error));
    }
    if (options->export != NULL) {
        check(run, export_write(simulation->loaded, options->export, &run->error));
    }
    /* An offscreen picture comes before the report, which gives its cost. A live one comes after,
     * since it may mean closing a runtime that hangs. */
    if (!run->parts.live && run->parts.display != NULL && display_works) {
        write_screenshot(run);
    }
    if (options->report != NULL) {
        check(run, report_write(run->loop, &run->platform, run->interrupted, options->report,
                                &run->error));
    }
    preferences_close(run->parts.preferences);
    snapshots_update(&run->snapshots, true);
    if (run->parts.live && options->screenshot != NULL) {
        write_screenshot(run);
    }
}

static void give_last_warnings(Run *run) {
    const LoadedScene *loaded = loop_simulation(run->loop)->loaded;
    if (stage_digest(loaded->stage).not_finite) {
        check(run, error_set(&run->error,
                             "the state of %s is no longer finite, which is a fault in "
                             "Arclab; --record keeps a run for a bug report",
                             loaded->scene->name));
    }
    const int64_t dropped = simulation_dropped_contacts(loop_simulation(run->loop));
    if (dropped > 0) {
        log_line("warning: %" PRId64
                 " contacts found no room, so some bodies may have passed through each other",
                 dropped);
    }
    const Results results = stage_report(loaded->stage);
    if (!run->parts.live && !run->interrupted && run->options->tap_count > 0 && results.count > 0 &&
        isnan(results.items[0].value)) {
        log_line("the run ended before %s was known; give more --seconds", results.items[0].name);
    }
}

bool run_play(const Request *request, const Plan *plan, Display *display,
              Preferences *preferences) {
    Run run = {
        .request = request,
        .options = &request->options,
        .parts = {.plan = plan, .display = display, .preferences = preferences},
        .platform = report_platform(display),
    };
    run.parts.live = display != NULL && display_info(display).live;
    if (plan->script != NULL && plan->script->full_flashes && !plan->script->setup &&
        !plan->pinned.given[COMFORT_FLASHES] &&
        plan->base.values[COMFORT_FLASHES] != FLASHES_FULL) {
        log_line("the script asks for full flashes, which stay safe unless you --set "
                 "comfort.flashes=full");
    }
    if (check(&run, open_streams(&run))) {
        if (run.parts.live) {
            open_audio(&run);
        }
        run.loop = loop_create(&run.parts);
        const bool display_works = play(&run);
        write_outputs(&run, display_works);
        give_last_warnings(&run);
        loop_destroy(run.loop);
    } else {
        video_close(run.video, &run.error);
    }
    audio_close(run.parts.audio);
    run.failed |= !run_close_display(run.parts.display);
    arena_free(&run.arena);
    return !run.failed;
}
