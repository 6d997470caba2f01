#include "app/simulation.h"

#include <assert.h>

#include "app/script/script.h"
#include "core/log.h"
#include "scenes/lab/lab.h"

/* Of a hand, in m/s or rad/s. No person comes near it. */
#define MAX_RATE 1000.0f
#define UNIT_TOLERANCE 1e-3f

/* Only the scene knows what can come and go, so a script that asks for more gets a warning. */
static bool add_or_remove(const LoadedScene *loaded, const Command *command) {
    Stage *stage = loaded->stage;
    if (command->kind == COMMAND_REMOVE) {
        const char *kind = world_info(stage->world, command->body)->kind;
        const bool lost = stage_lose(stage, command->body);
        if (!lost) {
            log_line("the script cannot remove %d: %s always has its %s", command->body,
                     loaded->scene->name, kind);
        }
        return lost;
    }
    const BodyId id = stage_make(stage, command->thing, command->tag);
    if (id == 0) {
        log_line("the script cannot add %s %d: %s makes no such thing, or no more of them",
                 command->thing, command->tag, loaded->scene->name);
        return false;
    }
    prop_placement(stage, id)->home = command->pose;
    stage_place(stage, id, command->pose, command->velocity, command->spin);
    return true;
}

void simulation_apply(Simulation *simulation, const Command *command) {
    assert(simulation->wanted == NULL);
    const Scene *scene = simulation->loaded->scene;
    if (command->kind == COMMAND_PLACE) {
        stage_place(simulation->loaded->stage, command->body, command->pose, command->velocity,
                    command->spin);
    } else if (command->kind == COMMAND_ADD || command->kind == COMMAND_REMOVE) {
        if (!add_or_remove(simulation->loaded, command)) {
            return;
        }
    } else if (command->kind == COMMAND_SEED) {
        simulation->seed = command->seed;
    } else if (command->kind == COMMAND_PRESS) {
        lab_press(simulation->loaded->stage->lab, command->body);
    } else if (command->kind != COMMAND_SET) {
        simulation->arriving = command->kind == COMMAND_SCENE;
        simulation->wanted = simulation->arriving ? command->scene : scene;
    } else {
        const int id = settings_find(command->setting->key);
        if (settings_same_value(simulation->settings.values[id], command->value)) {
            return;
        }
        simulation->settings.values[id] = command->value;
        const Scene *owner = settings_owner(id);
        if (command->setting->restarts && (owner == NULL || owner == scene)) {
            /* The old scene is drawn meanwhile, and must go on seeing the value it was built for.
             */
            simulation->wanted = scene;
            simulation->arriving = command->setting == scene->place_setting;
        } else {
            simulation->loaded->settings.values[id] = command->value;
        }
    }
    recorder_command(simulation->recorder, simulation->steps, command);
}

LoadedScene *simulation_next_scene(const Simulation *simulation) {
    return loaded_scene_create(simulation->wanted, simulation->seed, &simulation->settings);
}

int64_t simulation_dropped_contacts(const Simulation *simulation) {
    const LoadedScene *loaded = simulation->loaded;
    return simulation->earlier_dropped +
           (loaded != NULL ? world_stats(loaded->stage->world).dropped : 0);
}

void simulation_enter(Simulation *simulation, LoadedScene *loaded) {
    simulation->earlier_dropped = simulation_dropped_contacts(simulation);
    if (simulation->loaded != NULL && !simulation->arriving) {
        lab_inherit(loaded->stage->lab, simulation->loaded->stage->lab);
    }
    loaded_scene_destroy(simulation->loaded);
    simulation->loaded = loaded;
    simulation->wanted = NULL;
    loaded->stage->input.head = loaded_scene_first_person(loaded).head;
}

/* The tidy_ functions bring input to the form that a recording gives back, and return false if it
 * is no use at all. Tidying twice changes nothing more, so a replay sees the very same bits. */
static bool tidy_floats(float *values, int count, float limit) {
    bool finite = true;
    for (int i = 0; i < count; i++) {
        finite &= isfinite(values[i]) != 0;
        values[i] = glm_clamp(values[i], -limit, limit) + 0.0f; /* adding makes -0 into 0 */
    }
    return finite;
}

static bool tidy_pose(Pose *pose) {
    if (fabsf(glms_quat_norm(pose->orientation) - 1.0f) > UNIT_TOLERANCE) {
        pose->orientation = glms_quat_normalize(pose->orientation);
    }
    return tidy_floats(pose->position.raw, 3, MAX_MAGNITUDE) &&
           tidy_floats(pose->orientation.raw, 4, MAX_MAGNITUDE);
}

static bool tidy_hand(Hand *hand) {
    return hand->present && tidy_floats(hand->fingers.curls, FINGER_COUNT, 1.0f) &&
           tidy_floats(hand->fingers.palm.raw, 4, MAX_MAGNITUDE) && tidy_pose(&hand->pose) &&
           tidy_pose(&hand->aim) && tidy_floats(hand->velocity.raw, 3, MAX_RATE) &&
           tidy_floats(hand->spin.raw, 3, MAX_RATE) && tidy_floats(&hand->reel, 1, MAX_RATE);
}

void simulation_step(Simulation *simulation, const Person *person, Cues *cues) {
    assert(simulation->wanted == NULL);
    Person tidy = *person;
    if (!tidy_pose(&tidy.head)) {
        tidy.head = simulation->loaded->stage->input.head;
        tidy_pose(&tidy.head);
    }
    for (int side = 0; side < HAND_COUNT; side++) {
        if (!tidy_hand(&tidy.hands[side])) {
            tidy.hands[side] = input_without_hands(tidy.head).hands[side];
        }
    }
    recorder_person(simulation->recorder, simulation->steps, &tidy);

    const LoadedScene *loaded = simulation->loaded;
    stage_step(loaded->stage, &tidy, cues);
    simulation->steps++;
    trace_write(simulation->trace, simulation->steps, loaded);
}

static void place_arranged(void *user, BodyId id, Pose pose) {
    simulation_apply(user, &(Command){.kind = COMMAND_PLACE, .body = id, .pose = pose});
}

void simulation_arrange(Simulation *simulation, Arranger *arranger, const Person *person,
                        float seconds, Cues *cues) {
    const Stage *stage = simulation->loaded->stage;
    arranger->place = place_arranged;
    arranger->user = simulation;
    arranger_update(arranger, stage, person, seconds);
    for (int side = 0; side < HAND_COUNT; side++) {
        const BodyId pressed = lab_point_paused(stage->lab, &arranger->input, side, seconds, cues);
        if (pressed != 0) {
            simulation_apply(simulation, &(Command){.kind = COMMAND_PRESS, .body = pressed});
        }
    }
}

Listening simulation_listening(const Simulation *simulation, Pose head, int steps, float speed) {
    const SettingGroup common = settings_group(&simulation->settings, NULL);
    const Stage *stage = simulation->loaded->stage;
    return (Listening){
        .head = head,
        .volume = setting_float(&common, AUDIO_VOLUME) / 100.0f,
        .seconds = (float)steps * STEP_SECONDS,
        .speed = speed,
        .acoustics = stage_in_room(stage, head.position) ? stage->room.acoustics : stage->acoustics,
        .trim = stage->sound_trim,
    };
}
