/* Random input across all scenes, through the player and the live loop. It fails on a state or a
 * draw list that is not finite, on memory that grows, on a validation error, and on whatever
 * audit.h finds. See docs/limits.md.
 *
 *     soak --seconds S --switches N [--seed N] [--render FRAMES_A_SECOND] [--replay FILE]
 *
 * With --replay, it also records to FILE, and checks that the recording gives the same states. */
#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "app/audit.h"
#include "app/fake_display.h"
#include "core/log.h"
#include "scenes/table.h"
#include "support/keep_drivers.h"

/* Outside the sanitizers, the C library counts its caches of freed blocks as in use. */
enum { KIB = 1024, GROWTH_LIMIT = 256 * KIB };
/* A software driver keeps each variant of a shader that it has compiled. */
enum { RENDERER_GROWTH_LIMIT = 16 * KIB * KIB };

typedef struct Soak {
    double seconds, switches, seed, render_fps;
    const char *replay;
    FakeDisplay fake_display;
    const Simulation *simulation;
    Random random;
    int64_t frames;
    Checkpoint *checkpoints; /* up to one for each switch */
    int checkpoint_count;
} Soak;

#ifdef ARCLAB_SANITIZE
size_t __sanitizer_get_current_allocated_bytes(void); /* NOLINT(bugprone-reserved-identifier) */
#endif

static int64_t heap_bytes(void) {
#ifdef ARCLAB_SANITIZE
    return (int64_t)__sanitizer_get_current_allocated_bytes();
#else
    const struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
#endif
}

static void require(const Soak *soak, bool condition, const char *otherwise) {
    if (!condition) {
        log_line("soak: %s, in %s at step %" PRId64, otherwise,
                 soak->simulation->loaded->scene->name, soak->simulation->steps);
        fflush(NULL);
        _Exit(EXIT_FAILURE);
    }
}

static bool list_is_finite(const DrawList *list) {
    Digest digest = {0};
    for (int i = 0; i < list->instance_count; i++) {
        digest_floats(&digest, list->instances[i].pose.position.raw, 3);
        digest_floats(&digest, list->instances[i].pose.orientation.raw, 4);
    }
    for (int i = 0; i < list->stroke_count; i++) {
        digest_floats(&digest, list->strokes[i].to.raw, 3);
    }
    for (int i = 0; i < list->light_count; i++) {
        digest_floats(&digest, list->lights[i].from.raw, 3);
        digest_floats(&digest, list->lights[i].color.raw, 3);
    }
    return !digest.not_finite;
}

static void set(Soak *soak, int id, double value) {
    if (!settings_same_value(soak->simulation->settings.values[id], value)) {
        fake_display_command(&soak->fake_display,
                             (Command){COMMAND_SET, settings_entry(id), .value = value});
    }
}

/* Anywhere that the menu can put it, and often at an end. */
static double random_value(Random *random, const Setting *setting) {
    if (setting->choices != NULL) {
        return random_below(random, setting_choice_count(setting));
    }
    const double top = setting->menu_max != 0.0 ? setting->menu_max : setting->max;
    const double share = glm_clamp_zo(random_range(random, -0.2f, 1.1f));
    const double value = setting->min + share * share * (top - setting->min);
    return fmin(setting->whole ? round(value) : value, top);
}

static void change_settings(Soak *soak, const Scene *scene) {
    const Settings initial = settings_initial();
    for (int id = 0; id < settings_count(); id++) {
        const Scene *owner = settings_owner(id);
        const bool varies = owner == scene || (owner == NULL && id != RENDER_GPU);
        if (varies) {
            const bool wild = random_below(&soak->random, 4) == 0;
            set(soak, id,
                wild ? random_value(&soak->random, settings_entry(id)) : initial.values[id]);
        }
    }
}

static void play_until(Soak *soak, int64_t until) {
    FakeDisplay *fake_display = &soak->fake_display;
    fake_display->frame.controls.worn = random_below(&soak->random, 3) > 0;
    int idle = 0;
    while (soak->simulation->steps < until) {
        const int64_t before = soak->simulation->steps;
        const double period = soak->render_fps > 0 ? 1.0 / soak->render_fps : 1.0 / 72;
        fake_display_fidget(fake_display, &soak->random);
        fake_display_frame(fake_display, period * random_range(&soak->random, 0.5f, 1.5f));
        soak->frames++;
        require(soak, !stage_digest(soak->simulation->loaded->stage).not_finite,
                "the state is not finite");
        require(soak, list_is_finite(fake_display->shown.list), "the draw list is not finite");
        require(soak, audit_get()->fault.message[0] == '\0', audit_get()->fault.message);

        /* The menu may have started a build, slowed the simulation or paused it. */
        idle = soak->simulation->steps == before ? idle + 1 : 0;
        if (soak->simulation->wanted != NULL || idle == 3) {
            fake_display_command(fake_display, (Command){COMMAND_SPEED, .value = 1});
        } else if (idle % 10 == 9 || random_below(&soak->random, 300) == 0) {
            fake_display_command(fake_display, (Command){COMMAND_PAUSE});
        }
    }
}

/* A replay sees a state only if a step, and not a rebuild, comes next. */
static void keep_checkpoint(Soak *soak) {
    const Checkpoint point = fake_display_checkpoint(&soak->fake_display);
    fake_display_frame(&soak->fake_display, 0.02);
    if (soak->simulation->steps > point.step) {
        soak->checkpoints[soak->checkpoint_count++] = point;
    }
}

/* Always in the same scene with the same settings, so that only what leaked can differ. */
static int64_t heap_at_rest(Soak *soak) {
    const Settings initial = settings_initial();
    soak->fake_display.frame.controls = (Controls){.head = pose_at(VEC3_UP)};
    fake_display_command(&soak->fake_display, (Command){COMMAND_SCENE, .scene = scene_table[0]});
    for (int id = 0; id < settings_count(); id++) {
        set(soak, id, initial.values[id]);
    }
    return heap_bytes();
}

static void visit_scenes(Soak *soak, int first, int last) {
    for (int visit = first; visit < last; visit++) {
        const Scene *scene = scene_table[(visit + 1) % scene_count];
        change_settings(soak, scene);
        fake_display_command(&soak->fake_display, (Command){COMMAND_SCENE, .scene = scene});
        play_until(soak, script_step_at(soak->seconds * (visit + 1) / soak->switches));
        keep_checkpoint(soak);
    }
}

static bool read_arguments(Soak *soak, int argc, char **argv) {
    const struct {
        const char *name;
        double *value;
    } numbers[] = {{"--seconds", &soak->seconds},
                   {"--switches", &soak->switches},
                   {"--seed", &soak->seed},
                   {"--render", &soak->render_fps}};
    for (int i = 1; i + 1 < argc; i += 2) {
        bool known = strcmp(argv[i], "--replay") == 0;
        soak->replay = known ? argv[i + 1] : soak->replay;
        for (int n = 0; n < COUNT(numbers); n++) {
            known |= strcmp(argv[i], numbers[n].name) == 0 &&
                     number_parse(argv[i + 1], numbers[n].value) == NULL;
        }
        if (!known) {
            return false;
        }
    }
    return argc % 2 == 1 && soak->seconds > 0 && soak->switches > scene_count;
}

int main(int argc, char **argv) {
    Soak soak = {.seed = 1};
    if (!read_arguments(&soak, argc, argv)) {
        log_line("usage: soak --seconds S --switches N [--seed N] [--render FPS] [--replay FILE]");
        return 2;
    }
    soak.random = random_seeded((uint64_t)soak.seed);
    const Plan plan = {scene_table[0], (uint64_t)soak.seed, settings_initial()};
    Arena arena = {0};
    soak.checkpoints = ARENA_ARRAY(&arena, Checkpoint, soak.switches);
    Error error = {0};
    LoopDef def = {&plan};
    if (soak.replay != NULL) {
        def.recorder =
            recorder_open(&arena, soak.replay, plan.scene, plan.seed, &plan.base, &error);
    }
    if (soak.render_fps > 0) {
        soak.fake_display.renderer = display_open_offscreen(
            &(DisplayDef){.width = 160, .height = 90, .stereo = true, .validate = true}, &error);
    }
    if (error.message[0] != '\0') {
        log_line("%s", error.message);
        return 1;
    }
    fake_display_open(&soak.fake_display, def);
    soak.simulation = loop_simulation(soak.fake_display.loop);

    /* Libraries take some memory once, so the count begins after some visits to each scene. */
    const int warm_up = int_max(scene_count, (int)soak.switches / 4);
    visit_scenes(&soak, 0, warm_up);
    const int64_t heap = heap_at_rest(&soak);
    visit_scenes(&soak, warm_up, (int)soak.switches);
    const int64_t growth = heap_at_rest(&soak) - heap;
    require(&soak, growth <= (soak.render_fps > 0 ? RENDERER_GROWTH_LIMIT : GROWTH_LIMIT),
            "memory has grown");
    const Audit audit = *audit_get();
    require(&soak, audit.toy_blows > 0 && audit.balanced_steps > 0, "no hand struck a thing");

    if (def.recorder != NULL) {
        require(&soak, recorder_close(def.recorder, soak.simulation->steps, &error), error.message);
        require(&soak,
                soak.checkpoint_count >= scene_count &&
                    fake_display_replay(soak.replay, NULL, soak.checkpoints, soak.checkpoint_count),
                "the replay failed");
    }
    require(&soak, display_close(soak.fake_display.renderer) == 0, "there were validation errors");
    printf("%" PRId64 " steps, %" PRId64 " frames, %.0f switches; the heap grew by %" PRId64
           " KiB\n",
           soak.simulation->steps, soak.frames, soak.switches, growth / KIB);
    printf("hands struck %" PRId64 " times, and %" PRId64 " of those were at loose things\n",
           audit.hand_blows, audit.toy_blows);
    fflush(stdout); /* the leak checker ends the program without that */
    loop_destroy(soak.fake_display.loop);
    arena_free(&arena);
    return 0;
}
