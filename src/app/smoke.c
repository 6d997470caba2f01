#include "app/smoke.h"

#include <inttypes.h>
#include <stdlib.h>

#include "app/cli/output_checks.h"
#include "app/cli/progress.h"
#include "app/loop.h"
#include "app/output/picture.h"
#include "app/run.h"
#include "core/log.h"
#include "scenes/table.h"

#define DEFAULT_FOLDER "arclab-pictures"
/* Enough for the checks, where no picture is to be saved. */
enum { CHECK_WIDTH = 480, CHECK_HEIGHT = 270 };

/* Of an 8-bit channel. Dither moves a pixel by 1 or 2. */
enum { VISIBLE_CHANGE = 16 };
/* In a picture, this share of the pixels must stand out from the mean. */
#define LEAST_CONTRAST 0.02f
/* The action is looked for this far from the subject, in picture heights, and must change this
 * share of the pixels there. */
#define ACTION_REACH 0.25f
#define LEAST_CHANGE 0.002f

static bool differ(const uint8_t *a, const uint8_t *b) {
    return abs(a[0] - b[0]) > VISIBLE_CHANGE || abs(a[1] - b[1]) > VISIBLE_CHANGE ||
           abs(a[2] - b[2]) > VISIBLE_CHANGE;
}

static bool is_blank(const Picture *picture) {
    const int64_t count = (int64_t)picture->width * picture->height;
    uint8_t mean[3];
    for (int channel = 0; channel < 3; channel++) {
        int64_t sum = 0;
        for (int64_t i = 0; i < count; i++) {
            sum += picture->pixels[4 * i + channel];
        }
        mean[channel] = (uint8_t)(sum / count);
    }
    int64_t standing_out = 0;
    for (int64_t i = 0; i < count; i++) {
        standing_out += differ(picture->pixels + 4 * i, mean) ? 1 : 0;
    }
    return (float)standing_out < LEAST_CONTRAST * (float)count;
}

/* Looks about the subject, or where the tour looks if the subject is then out of view. Of two views
 * side by side, it takes the first. */
static float changed_share(const Picture *a, const Picture *b, const Loop *loop, Pose head,
                           vec3s subject) {
    const int width = a->width / loop_view_count(loop);
    const View view = {head, loop_field_of_view(loop)};
    vec2s place;
    if (!view_project(&view, subject, &place) || fabsf(place.x - 0.5f) > 0.5f ||
        fabsf(place.y - 0.5f) > 0.5f) {
        place = V2(0.5f, 0.5f);
    }
    const int reach = (int)(ACTION_REACH * (float)a->height);
    const int centre_x = (int)(place.x * (float)width);
    const int centre_y = (int)(place.y * (float)a->height);
    int changed = 0;
    int count = 0;
    for (int y = int_max(centre_y - reach, 0); y < int_min(centre_y + reach, a->height); y++) {
        for (int x = int_max(centre_x - reach, 0); x < int_min(centre_x + reach, width); x++) {
            const int64_t at = 4 * ((int64_t)y * a->width + x);
            changed += differ(a->pixels + at, b->pixels + at) ? 1 : 0;
            count++;
        }
    }
    return (float)changed / (float)int_max(count, 1);
}

static bool play_until(Loop *loop, int64_t until, Error *error) {
    const Simulation *simulation = loop_simulation(loop);
    Progress progress = progress_start(simulation->loaded->scene->name);
    bool good = true;
    for (Outcome outcome = {0}; good && !outcome.reached;) {
        good = loop_frame(loop, until, KEEP_NONE, &outcome, error);
        if (good && stage_digest(simulation->loaded->stage).not_finite) {
            good = error_set(error, "the state is not finite at step %" PRId64, simulation->steps);
        }
        if (good && system_interrupted()) {
            good = error_set(error, "interrupted");
        }
        progress_update(&progress, simulation->steps, until);
    }
    progress_end(&progress);
    return good;
}

/* With a `path`, also saves the picture. */
static bool play_to_best(Loop *loop, const Script *script, const char *path, Error *error) {
    Picture picture;
    return play_until(loop, script->best_step, error) &&
           (path == NULL ||
            (loop_still(loop, NULL, &picture, error) && picture_write(&picture, path, error)));
}

/* Compares the best moment with the scene as it is built, from the same place and with no
 * hands, so that neither a moving camera nor a hand counts as action. */
static bool check_pictures(Loop *loop, const Plan *plan, Display *display, const char *path,
                           SmokeResult *result, Error *error) {
    if (!play_to_best(loop, plan->script, path, error)) {
        return false;
    }
    const Pose head = loop_person(loop).head;
    Picture drawn;
    if (!loop_still(loop, &head, &drawn, error)) {
        return false;
    }
    if (is_blank(&drawn)) {
        return error_set(error, "the picture of the best moment is blank");
    }
    Arena arena = {0};
    const Picture best = picture_copy(&arena, &drawn);
    const Simulation *simulation = loop_simulation(loop);
    const Plan untouched = {simulation->loaded->scene, plan->seed, simulation->settings};
    Loop *control = loop_create(&(LoopDef){&untouched, display});
    bool good = loop_still(control, &head, &drawn, error);
    if (good) {
        result->changed =
            changed_share(&best, &drawn, loop, head, stage_locate(simulation->loaded->stage, 0));
        good = result->changed >= LEAST_CHANGE ||
               error_set(error, "at the best moment, nothing has changed in the picture near '%s'",
                         untouched.scene->targets[0]);
    }
    loop_destroy(control);
    loop_use_display(loop, display);
    arena_free(&arena);
    return good;
}

static bool check_ending(const Loop *loop, Error *error) {
    const LoadedScene *loaded = loop_simulation(loop)->loaded;
    const char *missing = stage_check(loaded->stage);
    if (missing != NULL) {
        return error_set(error, "the scene's own check says: %s", missing);
    }
    if (loaded->stage->meshes->overflowed || loop_measures(loop)->most_dropped > 0) {
        return error_set(error, "some meshes or drawing did not fit, and were left out");
    }
    if (simulation_dropped_contacts(loop_simulation(loop)) > 0) {
        return error_set(error, "some contacts between bodies did not fit, and were left out");
    }
    return true;
}

/* At another frame rate and with nothing drawn, neither of which may matter. */
static bool check_second_run(const Plan *plan, uint64_t hash, Error *error) {
    Plan again = *plan;
    again.fps = plan->fps != 24.0 ? 24.0 : 60.0;
    Loop *loop = loop_create(&(LoopDef){&again});
    const bool good = play_until(loop, plan->script->steps, error) &&
                      (stage_digest(loop_simulation(loop)->loaded->stage).hash == hash ||
                       error_set(error, "a second run ends in another state"));
    loop_destroy(loop);
    return good;
}

bool smoke_check(const Plan *plan, Display *display, const char *picture_path, SmokeResult *result,
                 Error *error) {
    *result = (SmokeResult){.steps = plan->script->steps, .changed = NAN};
    Loop *loop = loop_create(&(LoopDef){plan, display});
    Picture last;
    const bool good =
        (display == NULL || check_pictures(loop, plan, display, picture_path, result, error)) &&
        play_until(loop, result->steps, error) && check_ending(loop, error) &&
        (display == NULL || (loop_still(loop, NULL, &last, error) &&
                             (!is_blank(&last) || error_set(error, "the last picture is blank"))));
    result->hash = stage_digest(loop_simulation(loop)->loaded->stage).hash;
    loop_destroy(loop);
    return good && check_second_run(plan, result->hash, error);
}

/* What to do with one scene. `path` is for its picture, or NULL. It reports its own faults. */
typedef bool Visit(const Plan *plan, Display *display, const char *path);

static bool visit_scenes(const Request *request, Display *display, const char *folder,
                         Visit *visit) {
    const Options *options = &request->options;
    const Scene *only = options->script != NULL ? request->script.scene : options->scene;
    bool good = true;
    for (int i = 0; i < scene_count && !system_interrupted(); i++) {
        if (only != NULL && scene_table[i] != only) {
            continue;
        }
        Script script = request->script;
        Error error;
        if (options->script == NULL &&
            !script_tour(&script, scene_table[i], &options->pinned, &error)) {
            log_line("%s", error.message);
            good = false;
            continue;
        }
        Plan plan = request_plan(request, &script, NULL);
        plan.tour = options->script == NULL;
        Path path;
        const bool saves =
            folder != NULL && path_format(&path, "%s/%s.png", folder, plan.scene->name);
        good &= visit(&plan, display, saves ? path.text : NULL);
    }
    return good && !system_interrupted();
}

static Display *open_display(const Request *request, bool small) {
    const Plan plan = request_plan(request, NULL, NULL);
    DisplayDef def = request_display(request, &plan);
    if (small) {
        def.width = CHECK_WIDTH;
        def.height = CHECK_HEIGHT;
    }
    Error error;
    Display *display = display_open_offscreen(&def, &error);
    if (display == NULL) {
        log_line("%s", error.message);
    }
    return display;
}

static bool check_and_print(const Plan *plan, Display *display, const char *path) {
    SmokeResult result;
    Error error;
    const bool good = smoke_check(plan, display, path, &result, &error);
    printf("%-10s ", plan->scene->name);
    if (!good) {
        printf("FAILED  %s\n", error.message);
    } else if (display == NULL) {
        printf("ok  %" PRId64 " steps, state %016" PRIx64 ", not drawn\n", result.steps,
               result.hash);
    } else {
        printf("ok  %" PRId64 " steps, state %016" PRIx64 ", %s%% changed near the subject\n",
               result.steps, result.hash, number_text(100.0 * (double)result.changed, 3).text);
    }
    fflush(stdout);
    return good;
}

bool smoke_run(const Request *request) {
    const Options *options = &request->options;
    Display *display = NULL;
    if (options->mode != MODE_SIM) {
        display = open_display(request, !options->has_size && options->pictures == NULL);
        if (display == NULL) {
            return false;
        }
    }
    const bool good = visit_scenes(request, display, options->pictures, check_and_print);
    return run_close_display(display) && good;
}

static bool save_picture(const Plan *plan, Display *display, const char *path) {
    Loop *loop = loop_create(&(LoopDef){plan, display});
    Error error;
    const bool good = play_to_best(loop, plan->script, path, &error);
    if (good) {
        log_line("saved %s", path);
    } else {
        log_line("%s: %s", plan->scene->name, error.message);
    }
    loop_destroy(loop);
    return good;
}

bool smoke_save_pictures(const Request *request) {
    const char *folder =
        request->options.pictures != NULL ? request->options.pictures : DEFAULT_FOLDER;
    Display *display = open_display(request, false);
    if (display == NULL) {
        return false;
    }
    Error error;
    const bool ready = outputs_make_folder(folder, &error);
    if (!ready) {
        log_line("%s; choose a folder with --pictures", error.message);
    }
    const bool good = ready && visit_scenes(request, display, folder, save_picture);
    return run_close_display(display) && good;
}
