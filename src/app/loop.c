#include "app/loop.h"

#include "app/loop_state.h"
#include "core/clock.h"
#include "scenes/lab/lab.h"

#define FADE_SECONDS 0.15f
/* The weight of the newest figure in a running mean. */
#define SMOOTHING 0.1
/* The part of a step by which a frame may miss it and still fall on it. */
#define ROUNDING 1e-6

/* ---- Scenes and commands ---- */

static bool is_scripted(const Loop *loop) {
    return loop->director.scripted || loop->director.plan.tap_count > 0;
}

static void enter(Loop *loop, LoadedScene *loaded) {
    /* Both may still point into the stage that is about to be freed. */
    audio_hush(loop->def.audio);
    loop->cues = (Cues){0};

    /* To a new stage, a button that is still down would be a fresh press. */
    if (loop->simulation.loaded != NULL) {
        player_let_go(loop->player);
        pacer_let_go(&loop->pacer);
    }
    scorekeeper_leave(&loop->keeper);
    simulation_enter(&loop->simulation, loaded);
    scorekeeper_enter(&loop->keeper, loaded->stage, is_scripted(loop));
    player_enter(loop->player, &loaded->player_meshes, &loaded->stage->layout,
                 loop->simulation.arriving);
    loop->before_step = loaded_scene_first_person(loaded);
    loop->arranging = false;
    loop->blend = 1.0f;
    loop->new_meshes = true;
    flash_limiter_reset(loop->viewpoint.limiter);
}

static LoadedScene *next_scene(Loop *loop) {
    LoadedScene *loaded = simulation_next_scene(&loop->simulation);
    loaded->seen = loop->def.display != NULL;
    return loaded;
}

static void finish_build(Loop *loop) {
    const double before = clock_thread_seconds();
    LoadedScene *loaded = loop->building != NULL ? loop->building : next_scene(loop);
    if (loop->builder != NULL) {
        thread_join(loop->builder);
    } else {
        loaded_scene_build(loaded);
    }
    loop->building = NULL;
    loop->builder = NULL;
    loop->started += clock_thread_seconds() - before;
    enter(loop, loaded);
}

/* Applies the commands that are due. Without `wait`, it stops at one that wants a scene built. */
static void drain_commands(Loop *loop, bool wait) {
    Simulation *simulation = &loop->simulation;
    Command command;
    for (;;) {
        if (simulation->wanted != NULL && wait) {
            finish_build(loop);
        }
        if (simulation->wanted != NULL ||
            !director_command(&loop->director, simulation, &command)) {
            return;
        }
        simulation_apply(simulation, &command);
    }
}

static void change_scene_gently(Loop *loop, float seconds) {
    Simulation *simulation = &loop->simulation;
    const float change = seconds / FADE_SECONDS;
    if (simulation->wanted == NULL) {
        /* At most half at once, so that a long frame does not skip the whole fade. */
        const float lifted = loop->measures.stats.loading ? 0.0f : fminf(change, 0.5f);
        loop->fade = fmaxf(loop->fade - lifted, 0.0f);
        return;
    }
    if (loop->building == NULL) {
        loop->building = next_scene(loop);
        loop->builder = thread_start(loaded_scene_build, loop->building);
    }
    loop->fade = fminf(loop->fade + change, 1.0f);
    if (loop->fade >= 1.0f && thread_is_done(loop->builder)) {
        finish_build(loop);
        drain_commands(loop, false);
    }
}

static void apply_command(Loop *loop, const Command *command, Outcome *outcome) {
    switch (command->kind) {
    case COMMAND_SET:
        preferences_note(loop->def.preferences, settings_find(command->setting->key),
                         command->value);
        director_request(&loop->director, command);
        break;
    case COMMAND_SCENE:
        loop->paused = false;
        director_request(&loop->director, command);
        break;
    case COMMAND_RESET:
    case COMMAND_PLACE:
    case COMMAND_ADD:
    case COMMAND_REMOVE:
    case COMMAND_SEED:
    case COMMAND_PRESS:
        director_request(&loop->director, command);
        break;
    case COMMAND_CLEAR_GOALS:
        scorekeeper_clear(&loop->keeper);
        director_request(&loop->director, &(Command){.kind = COMMAND_RESET});
        break;
    case COMMAND_LIST_SETUPS:
    case COMMAND_SAVE_SETUP:
    case COMMAND_OPEN_SETUP:
        library_apply(&loop->setups, command, loop->def.preferences, loop->simulation.loaded,
                      &loop->director);
        break;
    case COMMAND_PAUSE:
        loop->paused = !loop->paused;
        break;
    case COMMAND_STEP:
        loop->stepping = loop->paused;
        loop->paused = true;
        break;
    case COMMAND_SPEED:
        loop->speed = fmin(fmax(command->value, SLOWEST_SPEED), 1.0);
        break;
    case COMMAND_SCREENSHOT:
        outcome->snapshot = true;
        loop->notice = NULL; /* that of the last one does not belong in it */
        break;
    case COMMAND_QUIT:
        outcome->quit = true;
        break;
    case COMMAND_ASK_TO_QUIT:
        loop->escape = true;
        break;
    }
}

/* ---- Steps ---- */

/* Only a person's own press of Save writes a file. */
static void take_save(Loop *loop) {
    Lab *lab = loop->simulation.loaded->stage->lab;
    const bool pressed = lab_take_save(lab);
    if (pressed && loop->director.scripted) {
        lab_tell(lab, "not saved: a script cannot write files");
    }
    loop->save_graph |= pressed && !loop->director.scripted;
}

static void step(Loop *loop, const Person *user) {
    Simulation *simulation = &loop->simulation;
    loop->before_step = playback_person(&loop->director.playback);
    const Person person = director_person(&loop->director, simulation, user);
    simulation_step(simulation, &person, &loop->cues);
    const Stage *stage = simulation->loaded->stage;
    scorekeeper_step(&loop->keeper, &stage->input, is_scripted(loop));
    take_save(loop);
    if (stage->wanted_setting != NULL) {
        const Command set = {COMMAND_SET, stage->wanted_setting, .value = stage->wanted_value};
        if (!loop->director.scripted) {
            preferences_note(loop->def.preferences, settings_find(set.setting->key), set.value);
        }
        director_follow_scene(&loop->director, &set);
    }
    drain_commands(loop, !loop->def.live);
}

static void play_sound(Loop *loop, int steps, float speed) {
    Listening listening =
        simulation_listening(&loop->simulation, loop_person(loop).head, steps, speed);
    listening.cuts = !loop->def.live;
    audio_update(loop->def.audio, &loop->cues, &listening);
}

/* Frame n shows the time n / fps, between the last two steps. This and the next return
 * whether step `until` has been reached. */
static bool step_by_frame_clock(Loop *loop, int64_t until) {
    const double now =
        (double)(loop->measures.frames + 1) * STEPS_PER_SECOND / loop->director.plan.fps;
    const int64_t due = (int64_t)ceil(now - ROUNDING);
    int taken = 0;
    for (; loop->simulation.steps < due && loop->simulation.steps < until; taken++) {
        step(loop, &loop->intent.person);
    }
    const double ahead = (double)loop->simulation.steps - now;
    loop->blend = glm_clamp_zo((float)(1.0 - ahead));
    if (loop->def.audio != NULL) {
        play_sound(loop, taken, 1.0f);
    }
    return now + ROUNDING >= (double)until;
}

static void arrange(Loop *loop) {
    Simulation *simulation = &loop->simulation;
    const bool was = loop->arranging;
    loop->arranging =
        loop->paused && !loop->stepping && !loop->director.scripted && simulation->wanted == NULL;
    if (loop->arranging && !was) {
        arranger_start(&loop->arranger, simulation->loaded->stage);
    }
    if (loop->arranging) {
        simulation_arrange(simulation, &loop->arranger, &loop->intent.person,
                           (float)loop->frame.seconds, &loop->cues);
        take_save(loop);
    }
}

static bool step_by_real_time(Loop *loop, int64_t until) {
    Simulation *simulation = &loop->simulation;
    const bool waits = simulation->loaded->scene->held_by_menu && player_in_menu(loop->player);
    const bool held = loop->paused || waits || loop->frame.suspended || simulation->wanted != NULL;
    const Pace pace = {.seconds = loop->frame.seconds,
                       .speed = held ? 0.0 : loop->speed,
                       .step_cost = loop->step_cost};
    arrange(loop);
    const int count = loop->stepping ? pacer_plan_step(&loop->pacer, &loop->intent.person)
                                     : pacer_plan(&loop->pacer, &loop->intent.person, &pace);
    loop->stepping = false;

    const double before = clock_thread_seconds();
    int taken = 0;
    while (taken < count && simulation->wanted == NULL && simulation->steps < until) {
        const Person user = pacer_person(&loop->pacer, taken++);
        step(loop, &user);
    }
    if (taken > 0) {
        loop->step_cost +=
            SMOOTHING * ((clock_thread_seconds() - before) / taken - loop->step_cost);
    }
    loop->blend = (float)loop->pacer.owed;
    play_sound(loop, taken, (float)pace.speed);
    return simulation->steps >= until;
}

/* ---- The frame ---- */

static double frame_seconds(const Loop *loop) {
    return loop->def.live ? loop->frame.seconds : 1.0 / loop->director.plan.fps;
}

static void update(Loop *loop, int64_t until, Outcome *outcome) {
    const bool live = loop->def.live;
    const double seconds = frame_seconds(loop);
    if (live) {
        change_scene_gently(loop, (float)seconds);
        director_update(&loop->director, &loop->simulation);
        preferences_note_taught(loop->def.preferences, player_taught(loop->player));
        library_update(&loop->setups);
        preferences_update(loop->def.preferences, seconds);
    }

    const Status status = loop_status(loop);
    loop->cues = (Cues){0};
    loop->intent.command_count = 0;
    player_update(loop->player, &loop->frame.controls, &status, (float)seconds, &loop->intent,
                  &loop->cues);
    for (int i = 0; i < loop->intent.command_count; i++) {
        apply_command(loop, &loop->intent.commands[i], outcome);
    }
    drain_commands(loop, !live);

    outcome->reached = live ? step_by_real_time(loop, until) : step_by_frame_clock(loop, until);
    outcome->save_graph = loop->save_graph;
    loop->save_graph = false;
}

bool loop_frame(Loop *loop, int64_t until, Keep keep, Outcome *outcome, Error *error) {
    Display *display = loop->def.display;
    *outcome = (Outcome){0};
    if (display != NULL && !display_begin(display, &loop->frame, error)) {
        return false;
    }
    loop->started = clock_thread_seconds();
    outcome->quit = loop->frame.quit;
    outcome->accepted = (loop->frame.controls.keyboard_mouse.keys & KEY_ACCEPT) != 0;
    update(loop, until, outcome);

    /* The list is built even where it is not rendered, so that cpu_ms is that of a whole frame. */
    const bool visible = display != NULL && loop->frame.visible;
    if (visible) {
        const Input shown = loop_shown_input(loop);
        loop_build_draw_list(loop, &shown, (float)frame_seconds(loop));
    }
    double cpu_ms = 1000.0 * (clock_thread_seconds() - loop->started);

    const bool render = visible && (loop->def.live || keep != KEEP_NONE);
    if (display != NULL &&
        !loop_submit(loop, render, outcome->snapshot ? KEEP_NOW : keep, &outcome->picture, error)) {
        return false;
    }
    if (render && loop->frame.controls.worn &&
        loop->simulation.settings.values[VIEW_MIRROR] != MIRROR_EYE) {
        loop_show_onlookers(loop);
    }
    cpu_ms += render ? display_info(display).record_ms : 0.0;
    if (visible || display == NULL) {
        timing_add(&loop->measures.cpu_ms, cpu_ms);
        loop->recent_cpu_ms += SMOOTHING * (cpu_ms - loop->recent_cpu_ms);
    }
    loop->measures.frames++;
    return true;
}

Loop *loop_create(const LoopDef *def) {
    Arena arena = {0};
    Loop *loop = ARENA_NEW(&arena, Loop);
    loop->arena = arena;
    loop->def = *def;
    loop->speed = 1.0;
    loop->player = player_create(&loop->arena);
    player_recall(loop->player, preferences_taught(def->preferences));
    loop->viewpoint = viewpoint_create(&loop->arena);
    loop->mirror = def->live ? mirror_shots_create(&loop->arena) : (MirrorShots){0};
    scorekeeper_start(&loop->keeper, def->preferences);
    director_start(&loop->director, def->plan, def->live);

    Simulation *simulation = &loop->simulation;
    simulation->seed = def->plan->seed;
    simulation->settings = plan_settings(def->plan);
    simulation->recorder = def->recorder;
    simulation->trace = def->trace;
    simulation->wanted = def->plan->scene;
    simulation->arriving = true;
    drain_commands(loop, true);
    trace_write(def->trace, 0, simulation->loaded);
    loop->intent.person = loop->pacer.now = loaded_scene_first_person(simulation->loaded);
    return loop;
}

void loop_finish(Loop *loop) {
    preferences_note_taught(loop->def.preferences, player_taught(loop->player));
    drain_commands(loop, true);
    scorekeeper_leave(&loop->keeper);
}

void loop_destroy(Loop *loop) {
    thread_join(loop->builder);
    audio_hush(loop->def.audio);
    loaded_scene_destroy(loop->building);
    loaded_scene_destroy(loop->simulation.loaded);
    library_close(&loop->setups);
    arena_free(&loop->arena);
}

void loop_use_display(Loop *loop, Display *display) {
    loop->def.display = display;
    loop->new_meshes = true;
}

void loop_show_notice(Loop *loop, const char *notice) {
    loop->notice = notice;
}

const Simulation *loop_simulation(const Loop *loop) {
    return &loop->simulation;
}

const Measures *loop_measures(const Loop *loop) {
    return &loop->measures;
}

int loop_view_count(const Loop *loop) {
    return loop->frame.view_count;
}

FieldOfView loop_field_of_view(const Loop *loop) {
    return loop->frame.views[0].fov;
}
