#include "support/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/check.h"

static bool assign(const SettingGroup *group, double *values, const char *key, const char *text) {
    for (int i = 0; i < group->count; i++) {
        const Setting *setting = &group->table[i];
        if (strcmp(setting->key, key) != 0) {
            continue;
        }
        for (int choice = 0; choice < setting_choice_count(setting); choice++) {
            if (strcmp(setting->choices[choice], text) == 0) {
                values[i] = choice;
                return true;
            }
        }
        values[i] = strtod(text, NULL);
        return setting->choices == NULL && values[i] >= setting->min && values[i] <= setting->max;
    }
    return false;
}

void rig_set(Rig *rig, const char *settings) {
    char key[64];
    char text[64];
    int used = 0;
    for (const char *at = settings; sscanf(at, " %63[^=]=%63s%n", key, text, &used) == 2;
         at += used) {
        if (!assign(&rig->context.settings, rig->values, key, text) &&
            !assign(&rig->context.common, rig->common_values, key, text)) {
            fail_msg("bad setting %s=%s", key, text);
        }
    }
}

static SettingGroup initial_group(const Setting *table, int count, double *values) {
    for (int i = 0; i < count; i++) {
        values[i] = table[i].automatic != NULL ? NAN : table[i].initial;
    }
    return (SettingGroup){table, values, count};
}

Rig *rig_create(const char *scene, uint64_t seed, const char *settings) {
    Arena arena = {0};
    Rig *rig = ARENA_NEW(&arena, Rig);
    rig->arena = arena;
    rig->scene = scene_named(scene);
    assert_non_null(rig->scene);
    assert_in_range(rig->scene->setting_count, 0, RIG_MAX_SETTINGS);
    rig->context = (SceneContext){
        .seed = seed,
        .settings = initial_group(rig->scene->settings, rig->scene->setting_count, rig->values),
        .common = initial_group(common_settings, COMMON_SETTING_COUNT, rig->common_values),
        .meshes = mesh_set_create(&rig->arena),
    };
    rig_set(rig, settings);
    rig->state = rig->scene->create(&rig->arena, &rig->context);
    assert_false(rig->context.meshes->overflowed);
    rig->list = draw_list_create(&rig->arena);
    rig->person.head = pose_looking(V3(0, EYE_HEIGHT, 0), rig->scene->layout(rig->state).gaze);
    rig_point(rig, HAND_RIGHT, V3(0.2f, 1.3f, -0.3f), rig->scene->locate(rig->state, 0));
    rig->input.head = rig->person.head;
    return rig;
}

void rig_destroy(Rig *rig) {
    arena_free(&rig->arena);
}

void rig_run(Rig *rig, float seconds) {
    rig->cues = (Cues){0};
    for (long i = lroundf(seconds * STEPS_PER_SECOND); i > 0; i--) {
        const int count =
            rig->scene->grabbables != NULL ? rig->scene->grabbables(rig->state, rig->things) : 0;
        grab_step(rig->grabbers, &rig->input, &rig->person, rig->things, count);
        rig->scene->step(rig->state, &rig->input, &rig->cues);
    }
}

void rig_step(Rig *rig) {
    rig_run(rig, STEP_SECONDS);
}

void rig_tap(Rig *rig) {
    rig->person.hands[HAND_RIGHT].fire = true;
    rig_step(rig);
    rig->person.hands[HAND_RIGHT].fire = false;
}

void rig_point(Rig *rig, int hand, vec3s position, vec3s target) {
    Hand *moved = &rig->person.hands[hand];
    moved->present = true;
    moved->pose = moved->aim = pose_looking(position, target);
}

vec3s rig_locate(const Rig *rig, const char *target) {
    for (int i = 0; rig->scene->targets[i] != NULL; i++) {
        if (strcmp(rig->scene->targets[i], target) == 0) {
            return rig->scene->locate(rig->state, i);
        }
    }
    fail_msg("no target named %s", target);
    return VEC3_ZERO;
}

double rig_result(const Rig *rig, const char *name) {
    Results results = {0};
    rig->scene->report(rig->state, &results);
    return results_get(&results, name);
}

Digest rig_digest(const Rig *rig) {
    Digest digest = {0};
    rig->scene->digest(rig->state, &digest);
    return digest;
}

const struct World *rig_world(const Rig *rig) {
    return rig->scene->world(rig->state);
}

bool rig_heard(const Rig *rig, const Sound *sound) {
    const SoundCue *cues = sound->loops ? rig->cues.loops : rig->cues.sounds;
    for (int i = 0; i < (sound->loops ? rig->cues.loop_count : rig->cues.sound_count); i++) {
        if (cues[i].sound == sound) {
            return true;
        }
    }
    return false;
}

const DrawList *rig_draw(Rig *rig, bool maths) {
    const Moment moment = {1.0f, &rig->input};
    draw_list_begin(rig->list, rig->context.meshes, rig->input.head);
    rig->scene->draw(rig->state, &moment, rig->list);
    if (maths) {
        rig->scene->draw_maths(rig->state, &moment, rig->list);
    }
    assert_int_equal(rig->list->dropped, 0);
    return rig->list;
}
