#include "app/director.h"

#include <string.h>

#include "core/log.h"

/* Full flashes are for the person who watches to choose. A script may ask for less, never more. */
static double scripted_value(const Plan *plan, int id, double value) {
    return id == COMFORT_FLASHES && value == FLASHES_FULL ? plan->base.values[id] : value;
}

Settings plan_settings(const Plan *plan) {
    Settings settings = plan->base;
    if (plan->script != NULL) {
        Settings header = plan->script->settings;
        for (int id = 0; plan->script->setup && id < settings_count(); id++) {
            header.given[id] &= script_setup_has(plan->script->scene, id);
        }
        settings_overlay(&settings, &header);
        settings.values[COMFORT_FLASHES] =
            scripted_value(plan, COMFORT_FLASHES, settings.values[COMFORT_FLASHES]);
    }
    settings_overlay(&settings, &plan->pinned);
    return settings;
}

void director_start(Director *director, const Plan *plan, bool live) {
    director->plan = *plan;
    director->scripted = plan->script != NULL || !live;
    playback_start(&director->playback, plan->script);
}

/* A newer value of a setting takes the place of one that is still waiting. */
static void enqueue(Director *director, const Command *command) {
    int place = 0;
    while (place < director->waiting_count &&
           (command->kind != COMMAND_SET || director->waiting[place].kind != COMMAND_SET ||
            director->waiting[place].setting != command->setting)) {
        place++;
    }
    if (place < MAX_WAITING) {
        director->waiting[place] = *command;
        director->waiting_count = int_max(director->waiting_count, place + 1);
    }
}

/* Undoes what the last tour set, and starts that of the scene which `entry` leads to. */
static void begin_tour(Director *director, const Command *entry) {
    Plan *plan = &director->plan;
    Error error;
    director->scripted = script_tour(&director->tour, plan->scene, &plan->pinned, &error);
    if (!director->scripted) {
        log_line("%s", error.message);
    }
    plan->script = director->scripted ? &director->tour : NULL;
    const Settings settings = plan_settings(plan);
    for (int id = 0; id < settings_count(); id++) {
        enqueue(director, &(Command){.kind = COMMAND_SET,
                                     .setting = settings_entry(id),
                                     .value = settings.values[id]});
    }
    enqueue(director, entry);
    playback_start(&director->playback, plan->script);
}

void director_open(Director *director, const Script *setup) {
    Plan *plan = &director->plan;
    plan->tour = false;
    plan->script = setup;
    plan->scene = setup->scene;
    director->scripted = true;
    Settings settings = settings_initial();
    settings_overlay(&settings, &setup->settings);
    for (int id = 0; id < settings_count(); id++) {
        if (script_setup_has(setup->scene, id)) {
            enqueue(director, &(Command){.kind = COMMAND_SET,
                                         .setting = settings_entry(id),
                                         .value = settings.values[id]});
        }
    }
    if (setup->has_seed) {
        enqueue(director, &(Command){.kind = COMMAND_SEED, .seed = setup->seed});
    }
    enqueue(director, &(Command){.kind = COMMAND_SCENE, .scene = setup->scene});
    playback_start(&director->playback, setup);
}

void director_request(Director *director, const Command *command) {
    Plan *plan = &director->plan;
    if (command->kind == COMMAND_SET) {
        const int id = settings_find(command->setting->key);
        settings_give(&plan->pinned, id, command->value);
        enqueue(director, command);
    } else if (plan->tour) {
        plan->scene = command->kind == COMMAND_SCENE ? command->scene : plan->scene;
        begin_tour(director, &(Command){.kind = command->kind, .scene = plan->scene});
    } else {
        /* The script's targets and times would mean nothing now. */
        director->scripted = false;
        enqueue(director, command);
    }
}

void director_follow_scene(Director *director, const Command *set) {
    const Script *script = director->plan.script;
    /* A recording says for itself when they were let go. */
    if (set->setting->restarts && script != NULL && !script->recorded) {
        playback_let_go(&director->playback);
    }
    director_request(director, set);
}

void director_update(Director *director, const Simulation *simulation) {
    if (!director->scripted || !playback_ended(&director->playback) || simulation->wanted != NULL ||
        director->waiting_count > 0) {
        return;
    }
    const Scene *scene = director->plan.scene;
    if (director->plan.tour) {
        const bool here = simulation->loaded->scene == scene;
        begin_tour(director,
                   &(Command){.kind = here ? COMMAND_RESET : COMMAND_SCENE, .scene = scene});
    } else {
        director->scripted = false;
    }
}

/* The user's choice wins over a tour's. Other scripts change what they like, since a recording must
 * replay its menu changes; but none overrules how much flashing someone can bear. */
static bool admit(const Plan *plan, Command *command) {
    if (command->kind != COMMAND_SET) {
        return true;
    }
    const int id = settings_find(command->setting->key);
    if (plan->script->setup && !script_setup_has(settings_owner(id), id)) {
        return false;
    }
    command->value = scripted_value(plan, id, command->value);
    return !plan->pinned.given[id] || (!plan->tour && id != COMFORT_FLASHES);
}

bool director_command(Director *director, const Simulation *simulation, Command *command) {
    if (director->waiting_count > 0) {
        *command = director->waiting[0];
        director->waiting_count--;
        memmove(director->waiting, director->waiting + 1,
                (size_t)director->waiting_count * sizeof *command);
        return true;
    }
    while (director->scripted &&
           playback_command(&director->playback, simulation->loaded, command)) {
        if (admit(&director->plan, command)) {
            return true;
        }
    }
    return false;
}

Person director_person(Director *director, const Simulation *simulation, const Person *user) {
    const LoadedScene *loaded = simulation->loaded;
    Person person = director->scripted ? playback_step(&director->playback, loaded) : *user;
    const Plan *plan = &director->plan;
    if (director->next_tap < plan->tap_count &&
        plan->taps[director->next_tap] <= simulation->steps) {
        /* A tap needs the trigger up before it, so one that follows another waits a step. */
        const bool ready = !simulation->loaded->stage->input.hands[HAND_RIGHT].fire;
        person.hands[HAND_RIGHT] = loaded_scene_first_person(loaded).hands[HAND_RIGHT];
        person.hands[HAND_RIGHT].fire = ready;
        director->next_tap += ready ? 1 : 0;
    }
    return person;
}
