#include "app/cli/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/script/script.h"
#include "core/words.h"
#include "frame/view.h"
#include "scenes/table.h"

enum { MIN_SIZE = 16, MAX_SIZE = 8192, DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };
#define MIN_FPS 1.0
#define MAX_FPS 1000.0
#define DEFAULT_FPS 60.0
#define MIN_FOV 20.0
#define MAX_FOV 120.0

static const char *const modes[] = {"auto", "vr", "desktop", "offscreen", "sim", NULL};

/* One option, and the one way in which it acts: through `parse`, by filling the member of Options
 * at `path` or `flag`, or by choosing a `job`. */
typedef struct Option {
    const char *name;
    const char *operand; /* NULL if it takes none */
    const char *help;
    bool (*parse)(Options *options, const char *text, Error *error);
    size_t path, flag;
    Job job;
} Option;

static bool parse_mode(Options *options, const char *text, Error *error) {
    double mode = 0.0;
    const bool good =
        settings_parse_value(&(Setting){.key = "--mode", .choices = modes}, text, &mode, error);
    options->mode = (Mode)mode;
    return good;
}

static bool parse_seconds(Options *options, const char *text, Error *error) {
    options->has_seconds = true;
    const Setting range = {.key = "--seconds", .max = MAX_SECONDS};
    return settings_parse_value(&range, text, &options->seconds, error);
}

static bool parse_capture_from(Options *options, const char *text, Error *error) {
    const Setting range = {.key = "--capture-from", .max = MAX_SECONDS};
    return settings_parse_value(&range, text, &options->capture_from, error);
}

static bool parse_fps(Options *options, const char *text, Error *error) {
    const Setting range = {.key = "--fps", .min = MIN_FPS, .max = MAX_FPS};
    return settings_parse_value(&range, text, &options->fps, error);
}

static bool parse_fov(Options *options, const char *text, Error *error) {
    const Setting range = {.key = "--fov", .min = MIN_FOV, .max = MAX_FOV};
    return settings_parse_value(&range, text, &options->fov, error);
}

static int compare_steps(const void *a, const void *b) {
    const int64_t first = *(const int64_t *)a;
    const int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static bool parse_taps(Options *options, const char *text, Error *error) {
    const Setting range = {.key = "--fire-at", .max = MAX_SECONDS};
    for (const char *at = text;; at++) {
        const size_t length = strcspn(at, ",");
        char item[128];
        snprintf(item, sizeof item, "%.*s", (int)(length < sizeof item ? length : sizeof item), at);
        double seconds = 0.0;
        if (!settings_parse_value(&range, item, &seconds, error)) {
            return false;
        }
        if (options->tap_count == MAX_TAPS) {
            return error_usage(error, "--fire-at takes at most %d times; use --script", MAX_TAPS);
        }
        options->taps[options->tap_count++] = script_step_at(seconds);
        at += length;
        if (*at == '\0') {
            break;
        }
    }
    qsort(options->taps, (size_t)options->tap_count, sizeof options->taps[0], compare_steps);
    return true;
}

static bool parse_seed(Options *options, const char *text, Error *error) {
    options->has_seed = true;
    return number_parse_whole(text, &options->seed) ||
           error_usage(error, "--seed takes whole numbers from 0 to %" PRIu64 ", not '%.60s'",
                       UINT64_MAX, text);
}

static bool parse_set(Options *options, const char *text, Error *error) {
    const char *equals = strchr(text, '=');
    if (equals == NULL) {
        return error_usage(error, "--set takes KEY=VALUE, not '%.60s'", text);
    }
    char key[128];
    snprintf(key, sizeof key, "%.*s", (int)(equals - text), text);
    int id = 0;
    double value = 0.0;
    if (!settings_parse(words_trim(key), equals + 1, &id, &value, error)) {
        return false;
    }
    settings_give(&options->pinned, id, value);
    return true;
}

static bool parse_sweep(Options *options, const char *text, Error *error) {
    if (options->sweep_count == MAX_SWEEPS) {
        return error_usage(error, "--sweep can be given at most %d times", MAX_SWEEPS);
    }
    options->sweeps[options->sweep_count++] = text;
    return true;
}

static int nearest_size(uint64_t size) {
    return size > MAX_SIZE ? MAX_SIZE : int_max((int)size, MIN_SIZE);
}

static bool parse_size(Options *options, const char *text, Error *error) {
    const size_t length = strcspn(text, "xX");
    char first[32];
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    uint64_t width = 0;
    uint64_t height = 0;
    if (text[length] == '\0' || !number_parse_whole(first, &width) ||
        !number_parse_whole(text + length + 1, &height)) {
        return error_usage(error, "--size takes a width and height such as 1280x720, not '%.60s'",
                           text);
    }
    options->has_size = true;
    options->width = nearest_size(width);
    options->height = nearest_size(height);
    return ((uint64_t)options->width == width && (uint64_t)options->height == height) ||
           error_usage(error, "--size takes sides from %d to %d, not %.60s; the nearest is %dx%d",
                       MIN_SIZE, MAX_SIZE, text, options->width, options->height);
}

#define PATH(member) .path = offsetof(Options, member)
#define FLAG(member) .flag = offsetof(Options, member)

static const Option table[] = {
    {"--mode", "MODE", "auto (the default), vr, desktop, offscreen or sim", .parse = parse_mode},
    {"--seconds", "S", "Stop after S simulated seconds", .parse = parse_seconds},
    {"--fps", "N", "The frame clock of offscreen and sim (default 60)", .parse = parse_fps},
    {"--fire-at", "T[,T...]", "Tap the trigger at these times, aimed at the subject",
     .parse = parse_taps},
    {"--tour", NULL, "Play the scene's demonstration, hands-free", FLAG(tour)},
    {"--script", "FILE", "Play a script or a recording", PATH(script)},
    {"--record", "FILE", "Write the run as a script", PATH(record)},
    {"--save", "FILE", "At exit, write the settings and arrangement as a script", PATH(save)},
    {"--seed", "N", "Default: 1 in offscreen and sim, fresh in live modes", .parse = parse_seed},
    {"--set", "KEY=VALUE", "Change a setting; wins over --config and a script's header",
     .parse = parse_set},
    {"--sweep", "KEY=VALUES", "Run in sim for each of FROM:TO:STEP or A,B,C, and print CSV",
     .parse = parse_sweep},
    {"--config", "FILE", "Read settings from an INI file", PATH(config)},
    {"--size", "WxH", "The size of the window or picture (default 1280x720)", .parse = parse_size},
    {"--fov", "DEGREES", "The height of the flat view (default 60)", .parse = parse_fov},
    {"--stereo", NULL, "Both eyes side by side, each WxH", FLAG(stereo)},
    {"--screenshot", "FILE.png", "Save the last frame", PATH(screenshot)},
    {"--capture", "DIR", "Save every frame, as 00000.png onward", PATH(capture)},
    {"--video", "FILE.mp4", "Make a film with sound, through ffmpeg", PATH(video)},
    {"--capture-from", "S", "Begin to capture or film after S simulated seconds",
     .parse = parse_capture_from},
    {"--report", "FILE", "Write JSON at exit; - is standard output", PATH(report)},
    {"--trace", "FILE.csv", "Write the state of each body at each step", PATH(trace)},
    {"--export", "FILE.obj", "Write the latest arc or bolt as polylines", PATH(export)},
    {"--validate", NULL, "Fail on any error from the validation layers", FLAG(validate)},
    {"--smoke", NULL, "Play and check every scene, or the named one", .job = JOB_SMOKE},
    {"--pictures", "DIR", "Where --smoke, or auto with no display, saves SCENE.png",
     PATH(pictures)},
    {"--doctor", NULL, "Say what is found, and what to do about what is not", .job = JOB_DOCTOR},
    {"--list-scenes", NULL, "List the scenes and their targets", .job = JOB_LIST_SCENES},
    {"--list-settings", NULL, "List the settings", .job = JOB_LIST_SETTINGS},
    {"--help", NULL, "Show this help", .job = JOB_HELP},
    {"--version", NULL, "Show the version", .job = JOB_VERSION},
};

static const Option *find_option(const char *name, Error *error) {
    Suggestion nearest = {.word = name};
    for (int i = 0; i < COUNT(table); i++) {
        if (strcmp(table[i].name, name) == 0 ||
            (table[i].job == JOB_HELP && strcmp(name, "-h") == 0)) {
            return &table[i];
        }
        suggestion_offer(&nearest, table[i].name);
    }
    error_usage(error, "unknown option '%.60s'; did you mean '%s'? --help lists them", name,
                nearest.best);
    return NULL;
}

static bool apply(Options *options, const Option *option, const char *text, Error *error) {
    char *members = (char *)options;
    if (option->parse != NULL) {
        return option->parse(options, text, error);
    }
    if (option->path != 0) {
        const char **path = (const char **)(void *)(members + option->path);
        if (*path != NULL) {
            return error_usage(error, "%s is given twice; keep one", option->name);
        }
        *path = text;
    } else if (option->flag != 0) {
        *(bool *)(members + option->flag) = true;
    } else if (option->job > options->job) {
        options->job = option->job; /* so --help wins over --smoke, in either order */
    }
    return true;
}

/* Reads the option at *index, as "--name value" or "--name=value", and moves on past it. */
static bool parse_option(Options *options, Arguments arguments, int *index, Error *error) {
    const char *argument = arguments.items[(*index)++];
    const char *equals = strchr(argument, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    const Option *option = find_option(name, error);
    if (option == NULL) {
        return false;
    }
    const char *text = equals != NULL ? equals + 1 : "";
    if (option->operand == NULL) {
        return equals == NULL ? apply(options, option, text, error)
                              : error_usage(error, "%s takes no value", name);
    }
    if (equals == NULL && *index < arguments.count &&
        strncmp(arguments.items[*index], "--", 2) != 0) {
        text = arguments.items[(*index)++];
    }
    return *text != '\0'
               ? apply(options, option, text, error)
               : error_usage(error, "%s needs a value: %s %s", name, name, option->operand);
}

bool options_want_outputs(const Options *options) {
    return options->record != NULL || options->save != NULL || options->screenshot != NULL ||
           options->capture != NULL || options->report != NULL || options->trace != NULL ||
           options->export != NULL || options->video != NULL;
}

static bool check_sweep(const Options *options, Error *error) {
    if (options->mode != MODE_AUTO && options->mode != MODE_SIM) {
        return error_usage(error, "--sweep runs in sim; leave out --mode %s", modes[options->mode]);
    }
    if (options->job == JOB_SMOKE) {
        return error_usage(error, "--sweep and --smoke both say what to run; keep one");
    }
    for (const Option *option = table; option < table + COUNT(table); option++) {
        const bool input =
            option->path == offsetof(Options, script) || option->path == offsetof(Options, config);
        if (option->path != 0 && !input &&
            *(const char *const *)(const void *)((const char *)options + option->path) != NULL) {
            return error_usage(
                error,
                "--sweep makes many runs and prints only CSV; for %s, make one run with --set",
                option->name);
        }
    }
    return true;
}

static bool check_together(const Options *options, Error *error) {
    const bool smoke = options->job == JOB_SMOKE;
    if (options->tour && options->script != NULL) {
        return error_usage(error, "--tour and --script both say what to play; keep one");
    }
    if (options->mode == MODE_SIM &&
        (options->screenshot != NULL || options->capture != NULL || options->pictures != NULL)) {
        return error_usage(error, "--mode sim draws no pictures; use --mode offscreen");
    }
    if (options->capture_from > 0.0 && options->capture == NULL && options->video == NULL) {
        return error_usage(error, "--capture-from goes with --capture or --video");
    }
    if (options->video != NULL && options->mode != MODE_OFFSCREEN) {
        return error_usage(error,
                           "--video is made offscreen, not with --mode %s; to film your play, "
                           "--record it, and then give that as --script",
                           modes[options->mode]);
    }
    if (options->pictures != NULL && !smoke && options->mode != MODE_AUTO) {
        return error_usage(error, "--pictures goes with --smoke or --mode auto; for the picture of "
                                  "one run, use --screenshot");
    }
    if (smoke && (options->mode == MODE_VR || options->mode == MODE_DESKTOP)) {
        return error_usage(error, "--smoke runs with --mode offscreen or sim, not %s",
                           modes[options->mode]);
    }
    if (smoke &&
        (options_want_outputs(options) || options->has_seconds || options->tap_count > 0)) {
        return error_usage(error, "--smoke plays whole tours and saves only --pictures; for "
                                  "--seconds, --fire-at and other outputs, use --tour");
    }
    return true;
}

bool options_parse(Options *options, Arguments arguments, Error *error) {
    *options = (Options){.fps = DEFAULT_FPS,
                         .fov = (double)USUAL_FOV_DEGREES,
                         .width = DEFAULT_WIDTH,
                         .height = DEFAULT_HEIGHT};
    for (int index = 0; index < arguments.count;) {
        const char *argument = arguments.items[index];
        if (argument[0] == '-') {
            if (!parse_option(options, arguments, &index, error)) {
                return false;
            }
        } else if (options->scene != NULL) {
            return error_usage(error, "'%.60s' follows no option, and the scene is already %s",
                               argument, options->scene->name);
        } else if (!script_find_scene(arguments.items[index++], &options->scene, error)) {
            return false;
        }
    }
    if (options->job <= JOB_SMOKE && options->sweep_count > 0) {
        if (!check_sweep(options, error)) {
            return false;
        }
        options->mode = MODE_SIM;
    }
    if (options->video != NULL && options->mode == MODE_AUTO) {
        options->mode = MODE_OFFSCREEN;
    }
    return options->job > JOB_SMOKE || check_together(options, error);
}

void options_print_help(FILE *file) {
    fputs("Usage: arclab [SCENE] [OPTION...]\n"
          "A physics playground, in a headset if one answers and otherwise in a window.\n\n"
          "Scenes:",
          file);
    for (int i = 0; i < scene_count; i++) {
        fprintf(file, "%s %s%s", i > 0 ? "," : "", scene_table[i]->name,
                i == 0 ? " (the default)" : "");
    }
    fputs("\n\n", file);
    for (int i = 0; i < COUNT(table); i++) {
        char usage[64];
        snprintf(usage, sizeof usage, "%s %s", table[i].name,
                 table[i].operand != NULL ? table[i].operand : "");
        fprintf(file, "  %-22s %s\n", usage, table[i].help);
    }
    fputs("\nIn the window: Space fires, Tab opens the menu, F1 lists the keys, Esc quits.\n"
          "Exit status: 0 done, 1 failed, 2 wrong usage or input, 128 + a signal that cut it "
          "short.\n",
          file);
}
