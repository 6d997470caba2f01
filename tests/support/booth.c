#include "support/booth.h"

#include <string.h>

#include "support/check.h"

Booth *booth_create(Device device, const Scene *scene) {
    static const Scene bare = {.name = "bare", .title = "Bare", .hint = "{fire}. {grab} it."};
    scene = scene != NULL ? scene : &bare;
    Arena arena = {0};
    Booth *booth = ARENA_NEW(&arena, Booth);
    booth->arena = arena;
    for (int i = 0; i < scene->setting_count; i++) {
        const Setting *setting = &scene->settings[i];
        booth->values[i] = setting->automatic != NULL ? NAN : setting->initial;
    }
    for (int i = 0; i < COMMON_SETTING_COUNT; i++) {
        booth->common_values[i] = common_settings[i].initial;
    }
    booth->status = (Status){
        .scene = scene,
        .settings = {scene->settings, booth->values, scene->setting_count},
        .common = {common_settings, booth->common_values, COMMON_SETTING_COUNT},
        .layout = {V3(0, EYE_HEIGHT, -3), pose_at(V3(-2, 1.4f, -3)), V2(-4, -6), V2(4, 3)},
        .subject = V3(-1, 1, -3),
        .input = &booth->input,
        .speed = 1.0f,
    };
    booth->thing = (Grabbable){BOOTH_THING, pose_at(V3(1, EYE_HEIGHT, -2)), 0.1f};
    booth->controls = (Controls){device, device != DEVICE_MOUSE, pose_at(V3(0, EYE_HEIGHT, 0))};
    for (int h = 0; h < HAND_COUNT && booth->controls.worn; h++) {
        const Pose pose = pose_at(V3(h == HAND_LEFT ? -0.2f : 0.2f, 1.3f, -0.3f));
        booth->controls.controllers[h].hand = (Hand){true, pose, pose};
    }
    booth->player = player_create(&booth->arena);
    booth->meshes = mesh_set_create(&booth->arena);
    booth->list = draw_list_create(&booth->arena);
    const PlayerMeshes meshes = player_build_meshes(booth->meshes);
    player_enter(booth->player, &meshes, &booth->status.layout, true);
    booth_run(booth, 1);
    return booth;
}

void booth_destroy(Booth *booth) {
    arena_free(&booth->arena);
}

static void obey(Booth *booth, const Command *command) {
    booth->last = *command;
    booth->commands++;
    for (int i = 0; i < booth->status.settings.count; i++) {
        if (command->setting == &booth->status.settings.table[i]) {
            booth->values[i] = command->value;
        }
    }
    for (int i = 0; i < COMMON_SETTING_COUNT; i++) {
        if (command->setting == &common_settings[i]) {
            booth->common_values[i] = command->value;
        }
    }
    booth->status.paused ^= command->kind == COMMAND_PAUSE;
    if (command->kind == COMMAND_SPEED) {
        booth->status.speed = (float)command->value;
    }
}

void booth_run(Booth *booth, int frames) {
    booth->cues = (Cues){0};
    booth->commands = booth->shots = 0;
    for (int frame = 0; frame < frames; frame++) {
        Intent intent;
        player_update(booth->player, &booth->controls, &booth->status, STEP_SECONDS, &intent,
                      &booth->cues);
        for (int i = 0; i < intent.command_count; i++) {
            obey(booth, &intent.commands[i]);
        }
        Desk *desk = &booth->controls.desk;
        *desk = (Desk){desk->fire, desk->click, desk->pointed, desk->cursor, .walk = desk->walk};
        if (booth->status.paused) {
            continue;
        }
        grab_step(booth->grabbers, &booth->input, &intent.person, &booth->thing, 1);
        for (int h = 0; h < HAND_COUNT; h++) {
            booth->shots += booth->input.fired[h];
            if (booth->input.grabs[h].held != 0) {
                booth->thing.pose = booth->input.grabs[h].goal;
            }
        }
    }
}

const DrawList *booth_draw(Booth *booth) {
    DrawList *list = booth->list;
    draw_list_begin(list, booth->meshes, booth->input.head);
    player_draw(booth->player, &booth->status, &booth->input, list);
    assert_int_equal(list->dropped, 0);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (int i = 0; i < list->quad_counts[layer]; i++) {
            const Quad *quad = &list->quads[layer][i];
            assert_true(glms_vec4_isvalid(quad->centre) && glms_vec4_isvalid(quad->right) &&
                        glms_vec4_isvalid(quad->up));
        }
    }
    return list;
}

void booth_aim(Booth *booth, vec3s target) {
    if (booth->controls.worn) {
        Hand *hand = &booth->controls.controllers[HAND_RIGHT].hand;
        hand->pose = hand->aim = pose_looking(hand->pose.position, target);
        return;
    }
    const vec3s seen = pose_local_point(booth->input.head, target);
    booth->controls.desk.cursor = V2(seen.x / -seen.z, seen.y / -seen.z);
    booth->controls.desk.pointed = true;
}

void booth_press(Booth *booth, bool down) {
    booth->controls.controllers[HAND_RIGHT].hand.fire = down && booth->controls.worn;
    booth->controls.desk.click = down && !booth->controls.worn;
    booth_run(booth, 3);
}

void booth_toggle_menu(Booth *booth) {
    booth->controls.controllers[HAND_LEFT].menu = booth->controls.worn;
    booth->controls.desk.keys = booth->controls.worn ? 0 : KEY_MENU;
    booth_run(booth, 2);
    booth->controls.controllers[HAND_LEFT].menu = false;
    booth_run(booth, 1);
}

Widget booth_widget(const Booth *booth, const char *label) {
    const Widgets *widgets = &booth->player->menu.widgets;
    assert_true(booth->player->menu.open);
    for (const Widget *w = widgets->items; w < widgets->items + widgets->count; w++) {
        const char *name = w->kind == WIDGET_SLIDER ? w->command.setting->label : w->label;
        if (w->kind >= WIDGET_ENTRY && strcmp(name, label) == 0) {
            return *w;
        }
    }
    fail_msg("the menu has no %s", label);
    return (Widget){0};
}

void booth_aim_at_widget(Booth *booth, const char *label, float across) {
    const Rect rect = booth_widget(booth, label).rect;
    const vec3s on_panel = V3(rect.left + across * rect.width, -rect.top - rect.height / 2, 0);
    const vec3s place = pose_point(booth->player->menu.pose, on_panel);
    booth_aim(booth, booth->controls.worn ? place : pose_point(booth->input.head, place));
}

void booth_choose(Booth *booth, const char *label) {
    booth_aim_at_widget(booth, label, 0.5f);
    booth_press(booth, true);
    assert_int_equal(booth->shots, 0);
    const int commands = booth->commands;
    const Cues cues = booth->cues;
    booth_press(booth, false);
    assert_int_equal(booth->shots, 0);
    booth->commands += commands;
    booth->cues = cues;
}
