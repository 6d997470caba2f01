#include "support/player_fixture.h"

#include <string.h>

#include "support/check.h"

PlayerFixture *player_fixture_create(Device device, const Scene *scene) {
    static const Scene bare = {.name = "bare", .title = "Bare", .hint = "{fire}. {grab} it."};
    scene = scene != NULL ? scene : &bare;
    Arena arena = {0};
    PlayerFixture *fixture = ARENA_NEW(&arena, PlayerFixture);
    fixture->arena = arena;
    for (int i = 0; i < scene->setting_count; i++) {
        const Setting *setting = &scene->settings[i];
        fixture->values[i] = setting->automatic != NULL ? NAN : setting->initial;
    }
    for (int i = 0; i < COMMON_SETTING_COUNT; i++) {
        fixture->common_values[i] = common_settings[i].initial;
    }
    fixture->status = (Status){
        .scene = scene,
        .settings = {scene->settings, fixture->values, scene->setting_count},
        .common = {common_settings, fixture->common_values, COMMON_SETTING_COUNT},
        .subject = V3(-1, 1, -3),
        .input = &fixture->input,
        .speed = 1.0f,
    };
    fixture->common_values[HANDS_PULL] = 0;
    fixture->status.stage = fixture->stage =
        stage_create(&fixture->arena, &(StageDef){.common = fixture->status.common});
    fixture->stage->layout =
        (Layout){V3(0, EYE_HEIGHT, -3), pose_at(V3(-2, 1.4f, -3)), V2(-4, -6), V2(4, 3)};
    fixture->thing = pose_at(V3(1, EYE_HEIGHT, -2));
    world_add(fixture->stage->world, &(BodyDef){.shape = shape_sphere(0.1f),
                                                .position = fixture->thing.position,
                                                .grabbable = true});
    fixture->controls = (Controls){device, device != DEVICE_MOUSE && device != DEVICE_GAMEPAD,
                                   pose_at(V3(0, EYE_HEIGHT, 0))};
    for (int h = 0; h < HAND_COUNT && fixture->controls.worn; h++) {
        const Pose pose = pose_at(V3(h == HAND_LEFT ? -0.2f : 0.2f, 1.3f, -0.3f));
        fixture->controls.controllers[h].hand = (Hand){true, pose, pose};
    }
    fixture->player = player_create(&fixture->arena);
    fixture->list = draw_list_create(&fixture->arena);
    const PlayerMeshes meshes = player_build_meshes(fixture->stage->meshes);
    player_enter(fixture->player, &meshes, &fixture->stage->layout, true);
    player_fixture_run(fixture, 1);
    return fixture;
}

void player_fixture_destroy(PlayerFixture *fixture) {
    arena_free(&fixture->arena);
}

static void obey(PlayerFixture *fixture, const Command *command) {
    fixture->last = *command;
    fixture->commands++;
    for (int i = 0; i < fixture->status.settings.count; i++) {
        if (command->setting == &fixture->status.settings.table[i]) {
            fixture->values[i] = command->value;
        }
    }
    for (int i = 0; i < COMMON_SETTING_COUNT; i++) {
        if (command->setting == &common_settings[i]) {
            fixture->common_values[i] = command->value;
        }
    }
    fixture->status.paused ^= command->kind == COMMAND_PAUSE;
    if (command->kind == COMMAND_SPEED) {
        fixture->status.speed = (float)command->value;
    }
}

void player_fixture_run(PlayerFixture *fixture, int frames) {
    fixture->cues = (Cues){0};
    fixture->commands = fixture->shots = 0;
    for (int frame = 0; frame < frames; frame++) {
        Intent intent;
        player_update(fixture->player, &fixture->controls, &fixture->status, STEP_SECONDS, &intent,
                      &fixture->cues);
        for (int i = 0; i < intent.command_count; i++) {
            obey(fixture, &intent.commands[i]);
        }
        KeyboardMouse *desk = &fixture->controls.keyboard_mouse;
        *desk = (KeyboardMouse){desk->fire, desk->click, desk->pointed, desk->cursor,
                                .walk = desk->walk};
        if (fixture->status.paused) {
            continue;
        }
        world_place(fixture->stage->world, PLAYER_FIXTURE_THING, fixture->thing);
        grab_step(fixture->stage, fixture->stage->grabbers, &fixture->input, &intent.person,
                  STEP_SECONDS);
        for (int h = 0; h < HAND_COUNT; h++) {
            fixture->shots += fixture->input.fired[h];
            if (fixture->input.grabs[h].held != 0) {
                fixture->thing = fixture->input.grabs[h].goal;
            }
        }
    }
}

const DrawList *player_fixture_draw(PlayerFixture *fixture) {
    DrawList *list = fixture->list;
    draw_list_begin(list, fixture->stage->meshes, fixture->input.head);
    player_draw(fixture->player, &fixture->status,
                &(Moment){.blend = 1.0f, .input = &fixture->input}, list);
    assert_int_equal(list->dropped, 0);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (int i = 0; i < list->quad_counts[layer]; i++) {
            const Quad *quad = &list->quads[layer][i];
            assert_true(glms_vec3_isvalid(quad->centre) && glms_vec3_isvalid(quad->right) &&
                        glms_vec3_isvalid(quad->up) &&
                        isfinite(quad->half_width + quad->half_height));
        }
    }
    return list;
}

void player_fixture_aim(PlayerFixture *fixture, vec3s target) {
    if (fixture->controls.worn) {
        Hand *hand = &fixture->controls.controllers[HAND_RIGHT].hand;
        hand->pose = hand->aim = pose_looking(hand->pose.position, target);
        return;
    }
    const vec3s seen = pose_local_point(fixture->input.head, target);
    fixture->controls.keyboard_mouse.cursor = V2(seen.x / -seen.z, seen.y / -seen.z);
    fixture->controls.keyboard_mouse.pointed = true;
}

void player_fixture_press(PlayerFixture *fixture, bool down) {
    fixture->controls.controllers[HAND_RIGHT].hand.fire = down && fixture->controls.worn;
    fixture->controls.keyboard_mouse.click = down && !fixture->controls.worn;
    player_fixture_run(fixture, 3);
}

void player_fixture_toggle_menu(PlayerFixture *fixture) {
    fixture->controls.controllers[HAND_LEFT].menu = fixture->controls.worn;
    fixture->controls.keyboard_mouse.keys = fixture->controls.worn ? 0 : KEY_MENU;
    player_fixture_run(fixture, 2);
    fixture->controls.controllers[HAND_LEFT].menu = false;
    player_fixture_run(fixture, 1);
}

Widget player_fixture_widget(const PlayerFixture *fixture, const char *label) {
    const Widgets *widgets = &fixture->player->menu.widgets;
    assert_true(fixture->player->menu.open);
    for (const Widget *w = widgets->items; w < widgets->items + widgets->count; w++) {
        const char *name = w->kind == WIDGET_SLIDER ? w->command.setting->label : w->label;
        if (w->kind >= WIDGET_ENTRY && strcmp(name, label) == 0) {
            return *w;
        }
    }
    fail_msg("the menu has no %s", label);
    return (Widget){0};
}

void player_fixture_aim_at_widget(PlayerFixture *fixture, const char *label, float across) {
    const Rect rect = player_fixture_widget(fixture, label).rect;
    const vec3s place = menu_point(&fixture->player->menu,
                                   V2(rect.left + across * rect.width, rect.top + rect.height / 2));
    player_fixture_aim(fixture,
                       fixture->controls.worn ? place : pose_point(fixture->input.head, place));
}

void player_fixture_choose(PlayerFixture *fixture, const char *label) {
    player_fixture_aim_at_widget(fixture, label, 0.5f);
    player_fixture_press(fixture, true);
    assert_int_equal(fixture->shots, 0);
    const int commands = fixture->commands;
    const Cues cues = fixture->cues;
    player_fixture_press(fixture, false);
    assert_int_equal(fixture->shots, 0);
    fixture->commands += commands;
    fixture->cues = cues;
}
