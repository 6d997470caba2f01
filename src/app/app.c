#include "app/app.h"

#include <time.h>

#include "app/cli/doctor.h"
#include "app/cli/listing.h"
#include "app/run.h"
#include "app/settings/settings_file.h"
#include "app/smoke.h"
#include "app/sweep.h"
#include "core/clock.h"
#include "core/log.h"
#include "core/output.h"

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE, STATUS_SIGNAL = 128 /* plus its number */ };

static int fail(const Error *error) {
    log_line("%s", error->message);
    return error->usage ? STATUS_USAGE : STATUS_FAILED;
}

/* Of work that nobody watches, which a signal cuts short. For a live run it is the normal end. */
static int offline_status(bool good) {
    const int failure = system_interrupted() ? STATUS_SIGNAL + system_signal() : STATUS_FAILED;
    return good ? STATUS_DONE : failure;
}

/* Short enough to type again from a report. */
static uint64_t fresh_seed(void) {
    Digest digest = {0};
    digest_int(&digest, (int64_t)time(NULL));
    digest_int(&digest, (int64_t)(clock_seconds() * 1e9));
    return digest.hash % 1000000000;
}

static bool play_offline(const Request *request, bool drawn) {
    const Plan plan = request_plan(request, request->played, NULL);
    const DisplayDef def = request_display(request, &plan);
    Error error;
    Display *display = drawn ? display_open_offscreen(&def, &error) : NULL;
    if (drawn && display == NULL) {
        log_line("%s", error.message);
        return false;
    }
    return run_play(request, &plan, display, NULL);
}

/* What --mode auto does with neither a headset nor a window. */
static bool play_unseen(const Request *request, const Error *why) {
    const Options *options = &request->options;
    if (!options_want_outputs(options)) {
        log_line("no window either, so saving pictures instead: %s", why->message);
        return smoke_save_pictures(request);
    }
    log_line("no window either, so running offscreen: %s", why->message);
    return play_offline(request, true) &&
           (options->pictures == NULL || smoke_save_pictures(request));
}

static Display *open_live_display(Mode mode, DisplayDef def, Error *error) {
    if (mode == MODE_DESKTOP) {
        return display_open_window(&def, error);
    }
    Display *display = display_open_xr(&def, error);
    if (mode == MODE_VR) {
        return display;
    }
    if (display != NULL) {
        log_line("using the headset, since %s answered", display_info(display).runtime);
        return display;
    }
    const Error why = *error;
    display = display_open_window(&def, error);
    log_line("no headset%s: %s", display != NULL ? ", so using a window" : "", why.message);
    return display;
}

static int play_live(const Request *request, Arena *arena, bool *seen) {
    const Options *options = &request->options;
    Settings saved = {0};
    Preferences *preferences = preferences_open(arena, &saved);
    Plan plan = request_plan(request, request->played, &saved);
    if (!options->has_seed && !request->script.has_seed) {
        plan.seed = fresh_seed();
    }

    Error error;
    Display *display = open_live_display(options->mode, request_display(request, &plan), &error);
    *seen = display != NULL;
    if (display == NULL) {
        if (options->mode == MODE_AUTO) {
            return offline_status(play_unseen(request, &error));
        }
        log_line("%s", error.message);
        return STATUS_FAILED;
    }
    return run_play(request, &plan, display, preferences) ? STATUS_DONE : STATUS_FAILED;
}

/* Someone who started from an icon sees no messages, so they are kept, and shown after a failure. A
 * run that is asked for files is taken to be a script's. */
static int play_live_with_log(const Request *request, Arena *arena) {
    const bool windowed = system_is_windowed() && !options_want_outputs(&request->options);
    Path log;
    const bool logged = windowed && preferences_log_path(&log) && log_keep_in(log.text);
    bool seen = false;
    const int status = play_live(request, arena, &seen);
    if (windowed && (status != STATUS_DONE || !seen) && !system_interrupted()) {
        if (logged) {
            log_line("these messages are kept in %s", log.text);
        }
        log_show();
    }
    return status;
}

static Settings live_settings(const Request *request, Arena *arena) {
    Settings saved = {0};
    preferences_open(arena, &saved);
    const Plan plan = request_plan(request, NULL, &saved);
    return plan_settings(&plan);
}

static int print_information(Request *request, Arena *arena) {
    Error error;
    switch (request->options.job) {
    case JOB_DOCTOR: {
        const char *config = request->options.config;
        if (config != NULL && !settings_file_read(&request->config, config, &error)) {
            return fail(&error);
        }
        const Settings settings = live_settings(request, arena);
        doctor_print(stdout, &settings);
        break;
    }
    case JOB_LIST_SCENES:
        listing_scenes(stdout);
        break;
    case JOB_LIST_SETTINGS:
        listing_settings(stdout, request->options.scene);
        break;
    case JOB_VERSION:
        printf("arclab %s\n", ARCLAB_VERSION);
        break;
    default:
        options_print_help(stdout);
        break;
    }
    return output_close(&(Output){.file = stdout, .name = "-"}, &error) ? STATUS_DONE
                                                                        : fail(&error);
}

static int serve(Request *request, Arena *arena, Arguments arguments) {
    const Options *options = &request->options;
    Error error;
    const bool parsed = options_parse(&request->options, arguments, &error);
    if (parsed && options->job != JOB_PLAY && options->job != JOB_SMOKE) {
        return print_information(request, arena);
    }
    if (!parsed || !request_prepare(request, arena, &error)) {
        return fail(&error);
    }
    if (options->job == JOB_SMOKE) {
        return offline_status(smoke_run(request));
    }
    if (options->sweep_count > 0) {
        return offline_status(sweep_run(request));
    }
    if (options->mode == MODE_SIM || options->mode == MODE_OFFSCREEN) {
        return offline_status(play_offline(request, options->mode == MODE_OFFSCREEN));
    }
    return play_live_with_log(request, arena);
}

int app_main(Arguments arguments) {
    system_start();
    Arena arena = {0};
    Request *request = ARENA_NEW(&arena, Request);
    const int status = serve(request, &arena, arguments);
    const Options *options = &request->options;
    /* SteamVR can hang in its library's destructor, which exit would wait for. */
    if (options->job == JOB_DOCTOR || (options->job == JOB_PLAY && options->mode <= MODE_VR)) {
        system_exit(status);
    }
    arena_free(&arena);
    return status;
}
