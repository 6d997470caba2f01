/* The menu, by ray and by mouse. */
#include <string.h>

#include "scenes/table.h"
#include "support/check.h"
#include "support/player_fixture.h"
#include "ui/widgets.h"

enum { STYLE, LENGTH, PIECES, SPEED, HIDDEN, FILLER, SETTING_COUNT = 17 };

static double automatic_speed(const double *values) {
    return 10 + values[STYLE];
}

static const char *const styles[] = {"plain", "fancy", "wild", NULL};
#define FILL                                                                                       \
    { "t.fill", "Fill", .max = 1 }
static const Setting settings[SETTING_COUNT] = {
    {"t.style", "Style", .choices = styles},
    {"t.length", "Length", .unit = "m", .initial = 1.234, .max = 10},
    {"t.pieces", "Pieces", .initial = 5, .max = 900, .menu_max = 100, .whole = true,
     .restarts = true},
    {"t.speed", "Speed", .min = -50, .max = 50, .automatic = automatic_speed},
    {"t.hidden", .max = 1},
    FILL,
    FILL,
    FILL,
    FILL,
    FILL,
    FILL,
    FILL,
    FILL,
    FILL,
    FILL,
    FILL,
    {"t.last", "Last", .max = 1},
};
static const Scene scene = {"t", "Test", "{fire}.", settings, SETTING_COUNT};

static PlayerFixture *with_menu(Device device, const Scene *shown) {
    PlayerFixture *fixture = player_fixture_create(device, shown);
    player_fixture_toggle_menu(fixture);
    player_fixture_choose(fixture, "Settings");
    return fixture;
}

TEST(the_sound_output_is_shown_by_name) {
    PlayerFixture *fixture = with_menu(DEVICE_MOUSE, &scene);
    fixture->status.sound_output = "Headphones";
    int named = 0;
    for (int sheet = 0; sheet < 2; sheet++) {
        static Widgets widgets;
        widgets_lay_out(&widgets, &(MenuView){PAGE_OPTIONS, sheet}, &fixture->status);
        for (const Widget *w = widgets.items; w < widgets.items + widgets.count; w++) {
            if (w->label == fixture->status.sound_output) {
                assert_string_equal(w->command.setting->key, "audio.device");
                named++;
            }
        }
    }
    assert_true(named > 0);
    player_fixture_destroy(fixture);
}

TEST(a_choice_is_picked_heard_and_felt_and_fires_nothing) {
    for (Device device = DEVICE_MOUSE; device <= DEVICE_SIMPLE_CONTROLLER; device++) {
        PlayerFixture *fixture = with_menu(device, &scene);
        player_fixture_choose(fixture, "wild");
        assert_int_equal(fixture->commands, 1);
        assert_near(fixture->values[STYLE], 2, 0);
        assert_true(player_fixture_widget(fixture, "wild").lit &&
                    !player_fixture_widget(fixture, "plain").lit);
        assert_true(fixture->cues.sound_count > 0 &&
                    fixture->cues.haptics[HAND_RIGHT].strength > 0);

        player_fixture_aim(fixture,
                           V3(-3, 1.6f, -2)); /* past the panel, the scene has the trigger */
        player_fixture_press(fixture, true);
        assert_int_equal(fixture->shots, 1);
        player_fixture_aim_at_widget(fixture, "plain",
                                     0.5f); /* and sweeping it on presses nothing */
        player_fixture_run(fixture, 2);
        assert_int_equal(fixture->commands, 0);
        player_fixture_destroy(fixture);
    }
}

TEST(a_live_slider_applies_as_it_moves_and_stops_at_its_ends) {
    PlayerFixture *fixture = with_menu(DEVICE_CONTROLLERS, &scene);
    player_fixture_aim_at_widget(fixture, "Length", 0.5f);
    player_fixture_press(fixture, true);
    assert_int_equal(fixture->commands, 1);
    assert_near(fixture->values[LENGTH], 5, 0);
    player_fixture_aim_at_widget(fixture, "Length", 2.0f);
    player_fixture_run(fixture, 1);
    assert_near(fixture->values[LENGTH], 10, 0);
    player_fixture_aim_at_widget(fixture, "Length", 0.15f); /* near the mark of its initial value */
    player_fixture_run(fixture, 1);
    assert_near(fixture->values[LENGTH], 1.234, 0);
    player_fixture_press(fixture, false);
    assert_int_equal(fixture->commands + fixture->shots, 0);
    player_fixture_destroy(fixture);
}

TEST(a_slider_that_restarts_waits_for_a_true_release) {
    PlayerFixture *fixture = with_menu(DEVICE_CONTROLLERS, &scene);
    player_fixture_aim_at_widget(fixture, "Pieces", 0.5f);
    player_fixture_press(fixture, true);
    fixture->controls.controllers[HAND_RIGHT].hand.present = false;
    player_fixture_press(fixture, false);
    assert_near(fixture->values[PIECES], 5, 0);

    fixture->controls.controllers[HAND_RIGHT].hand.present = true;
    player_fixture_press(fixture, true);
    player_fixture_aim_at_widget(fixture, "Pieces", 1.0f);
    player_fixture_run(fixture, 2);
    assert_near(fixture->values[PIECES], 5, 0);
    player_fixture_press(fixture, false);
    assert_int_equal(fixture->commands, 1);
    assert_near(fixture->values[PIECES], 100, 0);
    player_fixture_destroy(fixture);
}

TEST(auto_is_shown_overridden_and_restored) {
    PlayerFixture *fixture = with_menu(DEVICE_MOUSE, &scene);
    assert_true(player_fixture_widget(fixture, "auto").lit);
    assert_near(player_fixture_widget(fixture, "Speed").command.value, 10, 0);
    player_fixture_aim_at_widget(fixture, "Speed", 0.5f);
    fixture->controls.keyboard_mouse.wheel = 2;
    player_fixture_run(fixture, 2);
    assert_near(fixture->values[SPEED], 12, 0);
    assert_false(player_fixture_widget(fixture, "auto").lit);
    player_fixture_choose(fixture, "auto");
    assert_true(isnan(fixture->values[SPEED]));
    player_fixture_destroy(fixture);
}

TEST(settings_past_a_page_are_on_the_next) {
    PlayerFixture *fixture = with_menu(DEVICE_MOUSE, &scene);
    player_fixture_choose(fixture, "More");
    player_fixture_choose(fixture, "Last");
    assert_near(fixture->values[SETTING_COUNT - 1], 0.5, 0);
    player_fixture_choose(fixture, "More");
    assert_true(player_fixture_widget(fixture, "plain").lit);
    player_fixture_destroy(fixture);
}

TEST(the_menu_button_closes_the_menu_or_fetches_it_from_behind) {
    PlayerFixture *fixture = with_menu(DEVICE_CONTROLLERS, NULL);
    fixture->controls.head.orientation = quat_yaw_pitch(3, 0);
    player_fixture_toggle_menu(fixture);
    assert_true(menu_in_sight(&fixture->player->menu, fixture->controls.head));
    player_fixture_toggle_menu(fixture);
    assert_false(fixture->player->menu.open);
    player_fixture_destroy(fixture);

    fixture = with_menu(DEVICE_MOUSE, NULL);
    for (int i = 0; i < 2; i++) {
        fixture->controls.keyboard_mouse.keys = KEY_HELP;
        player_fixture_run(fixture, 1);
        assert_int_equal(fixture->player->menu.open, i == 0);
        assert_int_equal(fixture->player->menu.view.page, PAGE_HELP);
    }
    player_fixture_destroy(fixture);
}

TEST(setups_are_listed_afresh_saved_and_opened_from_any_sheet) {
    static SetupList list = {.count = 13, .names = {[12] = "100%s.txt"}};
    PlayerFixture *fixture = with_menu(DEVICE_CONTROLLERS, NULL);
    fixture->status.setups = &list;
    player_fixture_choose(fixture, "Set-ups");
    assert_int_equal(fixture->last.kind, COMMAND_LIST_SETUPS);
    player_fixture_choose(fixture, "More");
    player_fixture_choose(fixture, "100%s.txt");
    assert_true(fixture->last.kind == COMMAND_OPEN_SETUP && fixture->last.value == 12);
    player_fixture_choose(fixture, "Save a set-up");
    assert_int_equal(fixture->last.kind, COMMAND_SAVE_SETUP);
    assert_int_equal(fixture->player->menu.view.sheet, 0);
    player_fixture_destroy(fixture);
}

TEST(every_button_gives_its_command) {
    PlayerFixture *fixture = with_menu(DEVICE_SIMPLE_CONTROLLER, NULL);
    const struct {
        const char *label;
        CommandKind kind;
    } buttons[] = {
        {"Pause", COMMAND_PAUSE},       {"Step", COMMAND_STEP},       {"Resume", COMMAND_PAUSE},
        {"Slow motion", COMMAND_SPEED}, {"1/4 speed", COMMAND_SPEED}, {"1/16 speed", COMMAND_SPEED},
        {"Maths", COMMAND_SET},         {"Reset", COMMAND_RESET},     {"Quit", COMMAND_QUIT}};
    for (int i = 0; i < COUNT(buttons); i++) {
        player_fixture_choose(fixture, buttons[i].label);
        assert_int_equal(fixture->commands, 1);
        assert_int_equal(fixture->last.kind, buttons[i].kind);
    }
    assert_true(fixture->status.speed == 1 && fixture->common_values[VIEW_MATHS] == 1);
    player_fixture_choose(fixture, "Options");
    player_fixture_choose(fixture, "medium");
    player_fixture_choose(fixture, "full");
    player_fixture_choose(fixture, "Volume");
    assert_near(fixture->common_values[RENDER_QUALITY], QUALITY_MEDIUM, 0);
    assert_near(fixture->common_values[COMFORT_FLASHES], FLASHES_FULL, 0);
    assert_near(fixture->common_values[AUDIO_VOLUME], 50, 0);
    player_fixture_choose(fixture, "Screenshot");
    assert_int_equal(fixture->last.kind, COMMAND_SCREENSHOT);
    const int *counts = player_fixture_draw(fixture)->quad_counts;
    assert_int_equal(counts[LAYER_TOP] + counts[LAYER_FRONT], 0);
    player_fixture_destroy(fixture);
}

TEST(fire_and_menu_are_enough_to_move_and_grab) {
    PlayerFixture *fixture = with_menu(DEVICE_SIMPLE_CONTROLLER, NULL);
    player_fixture_choose(fixture, "Move");
    const char *const path[] = {"Turn right", "Turn right", "Turn right", "Forward", "Higher"};
    for (int i = 0; i < COUNT(path); i++) {
        player_fixture_choose(fixture, path[i]);
        player_fixture_run(fixture, 40);
    }
    assert_vec3_near(fixture->input.head.position, V3(0.6f, EYE_HEIGHT + 0.15f, 0), 1e-4);
    player_fixture_choose(fixture, "Lower");
    player_fixture_run(fixture, 40);
    player_fixture_choose(fixture, "Start");
    assert_vec3_near(fixture->input.head.position, V3(0, EYE_HEIGHT, 0), 1e-4);
    assert_vec3_near(pose_ahead(fixture->input.head), VEC3_AHEAD, 1e-4);

    player_fixture_choose(fixture, "Trigger grabs");
    player_fixture_choose(fixture, "Teleport");
    player_fixture_aim(fixture, V3(0.2f, 0, -1.5f));
    player_fixture_press(fixture, true);
    assert_int_equal(fixture->shots, 0);
    player_fixture_press(fixture, false);
    player_fixture_run(fixture, 40);
    assert_between(fixture->input.head.position.z, -1.5, -1.2);

    player_fixture_aim(
        fixture, pose_local_point(travel_room(&fixture->player->travel), V3(1, EYE_HEIGHT, -2)));
    player_fixture_press(fixture, true);
    assert_int_equal(fixture->input.grabs[HAND_RIGHT].held, PLAYER_FIXTURE_THING);
    player_fixture_press(fixture, false);
    player_fixture_aim(fixture, V3(-3, 1, 0));
    player_fixture_press(fixture, true);
    assert_int_equal(fixture->shots, 1);
    player_fixture_destroy(fixture);
}

TEST(it_opens_on_a_picture_of_each_place_and_a_press_goes_there) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, scene_named("spin"));
    player_fixture_toggle_menu(fixture);
    const DrawList *list = player_fixture_draw(fixture);
    unsigned photos = 0;
    for (int i = 0; i < list->quad_counts[LAYER_FRONT]; i++) {
        const Quad *quad = &list->quads[LAYER_FRONT][i];
        photos |= quad->kind == QUAD_PHOTO ? 1U << (int)quad->atlas_centre.x : 0;
    }
    assert_int_equal(__builtin_popcount(photos), 10);
    assert_true(list->sharp && player_fixture_widget(fixture, "Soccer").lit);
    player_fixture_choose(fixture, "Pool");
    assert_int_equal(fixture->commands, 1);
    assert_string_equal(status_title(&fixture->status), "Pool");
    for (int i = 0; i < scene_count; i++) {
        if (scene_table[i]->place_setting == NULL) {
            player_fixture_toggle_menu(fixture);
            player_fixture_choose(fixture, scene_table[i]->title);
            assert_ptr_equal(fixture->last.scene, scene_table[i]);
        }
    }
    player_fixture_destroy(fixture);

    fixture = player_fixture_create(DEVICE_MOUSE, NULL);
    player_fixture_toggle_menu(fixture);
    player_fixture_choose(fixture, "Golf");
    assert_int_equal(fixture->commands, 2);
    assert_ptr_equal(fixture->last.scene, scene_named("spin"));
    player_fixture_destroy(fixture);
}

static bool shows(const PlayerFixture *fixture, const char *label) {
    const Widgets *widgets = &fixture->player->menu.widgets;
    bool found = false;
    for (const Widget *w = widgets->items; w < widgets->items + widgets->count; w++) {
        found |= w->label != NULL && strcmp(w->label, label) == 0;
    }
    return found;
}

/* On any sheet of the page. */
static bool offers(PlayerFixture *fixture, const char *page, const char *label) {
    player_fixture_choose(fixture, page);
    if (!shows(fixture, label) && shows(fixture, "More")) {
        player_fixture_choose(fixture, "More");
    }
    return shows(fixture, label);
}

TEST(only_the_settings_that_apply_are_shown) {
    for (Device device = DEVICE_MOUSE; device <= DEVICE_CONTROLLERS; device++) {
        PlayerFixture *fixture = with_menu(device, scene_named("spin"));
        assert_false(offers(fixture, "Settings", "Pool rack"));
        assert_int_equal(offers(fixture, "Options", "Snap turn"), fixture->controls.worn);
        player_fixture_choose(fixture, "Places");
        player_fixture_choose(fixture, "Pool");
        player_fixture_toggle_menu(fixture);
        assert_true(offers(fixture, "Settings", "Pool rack"));
        assert_false(offers(fixture, "Settings", "Balls in the pit"));
        player_fixture_destroy(fixture);
    }
}

/* Puts the right fingertip `height` over a widget, and returns how many commands that gave. */
static int touch(PlayerFixture *fixture, const char *label, float height) {
    const Menu *menu = &fixture->player->menu;
    const Rect rect = player_fixture_widget(fixture, label).rect;
    const vec3s place =
        menu_point(menu, V2(rect.left + rect.width / 2, rect.top + rect.height / 2));
    const vec3s goal = vec3_along(place, pose_ahead(menu->pose), -height);
    Controller *controller = &fixture->controls.controllers[HAND_RIGHT];
    const vec3s move = glms_vec3_sub(goal, hands_fingertip(controller, HAND_RIGHT));
    controller->hand.pose.position = glms_vec3_add(controller->hand.pose.position, move);
    player_fixture_run(fixture, 2);
    assert_int_equal(fixture->shots, 0);
    return fixture->commands;
}

TEST(a_poke_presses_once_and_only_from_the_front) {
    PlayerFixture *fixture = with_menu(DEVICE_CONTROLLERS, &scene);
    player_fixture_run(fixture, 60);
    assert_int_equal(touch(fixture, "wild", 0.03f), 0);
    assert_int_equal(touch(fixture, "wild", -0.002f), 1);
    assert_near(fixture->values[STYLE], 2, 0);
    assert_int_equal(touch(fixture, "wild", 0.004f) + touch(fixture, "wild", -0.004f), 0);
    assert_int_equal(touch(fixture, "Reset", -0.02f), 0);
    assert_int_equal(touch(fixture, "Reset", -0.3f) + touch(fixture, "Reset", -0.01f), 0);
    assert_int_equal(touch(fixture, "Length", 0.03f), 0);
    assert_int_equal(touch(fixture, "Length", -0.05f), 1);
    assert_near(fixture->values[LENGTH], 5, 0);
    player_fixture_destroy(fixture);
}

TEST(a_seated_wearer_is_offered_a_standing_view_and_can_give_it_back) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, NULL);
    player_fixture_toggle_menu(fixture);
    assert_false(shows(fixture, "Seated? Standing view"));
    fixture->controls.head.position.y = 0.9f;
    player_fixture_run(fixture, 1);
    player_fixture_choose(fixture, "Seated? Standing view");
    player_fixture_run(fixture, 40);
    assert_vec3_near(fixture->input.head.position, V3(0, EYE_HEIGHT, 0), 1e-4);
    player_fixture_choose(fixture, "Back to my own height");
    player_fixture_run(fixture, 40);
    assert_near(fixture->input.head.position.y, 0.9, 1e-4);
    player_fixture_destroy(fixture);
}

static void check_page(PlayerFixture *fixture) {
    const Widgets *widgets = &fixture->player->menu.widgets;
    assert_in_range(widgets->count, 1, MAX_WIDGETS - 1);
    for (int i = 0; i < widgets->count; i++) {
        const Rect a = widgets->items[i].rect;
        assert_true(a.width > 0 && a.left + a.width < MENU_WIDTH && a.top + a.height < MENU_HEIGHT);
        for (int j = 0; j < i; j++) {
            const Rect b = widgets->items[j].rect;
            assert_true(a.left >= b.left + b.width || b.left >= a.left + a.width ||
                        a.top >= b.top + b.height || b.top >= a.top + a.height);
        }
    }
    player_fixture_draw(fixture);
}

TEST(nothing_overlaps_on_any_page_of_any_scene) {
    for (int i = -1; i < scene_count; i++) {
        PlayerFixture *fixture = with_menu(DEVICE_CONTROLLERS, i < 0 ? &scene : scene_table[i]);
        const char *const pages[] = {"Places", "Options", "Move", "Help"};
        fixture->controls.head.position.y = 1.1f;
        check_page(fixture);
        for (int page = 0; page < COUNT(pages); page++) {
            player_fixture_choose(fixture, pages[page]);
            check_page(fixture);
        }
        player_fixture_destroy(fixture);
    }
}

static void check_slider(const Setting *setting) {
    double before = setting->min;
    for (int i = 0; i <= 400; i++) {
        const double value = slider_value(setting, (float)i / 400);
        assert_between(value, setting->min, setting->max);
        assert_true(value >= before || before == setting->initial || value == setting->initial);
        assert_true(!setting->whole || value == round(value));
        assert_true(value == setting->max || slider_nudge(setting, value, true) > value);
        assert_true(value == setting->min || slider_nudge(setting, value, false) < value);
        before = value;
    }
}

TEST(every_slider_rises_through_allowed_values) {
    check_slider(&(Setting){.min = 0.02, .max = 10, .initial = 0.35});
    check_slider(&common_settings[WORLD_GRAVITY]);
    for (int i = 0; i < scene_count; i++) {
        for (int j = 0; j < scene_table[i]->setting_count; j++) {
            const Setting *setting = &scene_table[i]->settings[j];
            if (setting->choices == NULL && setting->label != NULL) {
                check_slider(setting);
            }
        }
    }
    assert_near(slider_value(&(Setting){.min = -900, .max = 900, .menu_max = 50}, 0), -50, 0);
    char words[32];
    slider_words(&common_settings[WORLD_GRAVITY], 9.81, words, sizeof words);
    assert_string_equal(words, "9.81 m/s²");
    slider_words(&settings[PIECES], 20000, words, sizeof words);
    assert_string_equal(words, "20000");
}

TEST(the_goals_are_cleared_only_after_asking) {
    PlayerFixture *fixture = with_menu(DEVICE_MOUSE, &scene);
    player_fixture_choose(fixture, "Goals");
    player_fixture_choose(fixture, "Clear for the next guest");
    assert_int_equal(fixture->commands, 0);
    player_fixture_press(fixture, true); /* a double click only takes the question back */
    assert_int_equal(fixture->commands, 0);
    player_fixture_press(fixture, false);
    player_fixture_choose(fixture, "Clear for the next guest");
    player_fixture_draw(fixture);
    player_fixture_choose(fixture, "Yes, clear");
    assert_int_equal(fixture->commands, 1);
    assert_int_equal(fixture->last.kind, COMMAND_CLEAR_GOALS);
    player_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_goals_are_cleared_only_after_asking),
        cmocka_unit_test(the_sound_output_is_shown_by_name),
        cmocka_unit_test(a_choice_is_picked_heard_and_felt_and_fires_nothing),
        cmocka_unit_test(a_live_slider_applies_as_it_moves_and_stops_at_its_ends),
        cmocka_unit_test(a_slider_that_restarts_waits_for_a_true_release),
        cmocka_unit_test(auto_is_shown_overridden_and_restored),
        cmocka_unit_test(settings_past_a_page_are_on_the_next),
        cmocka_unit_test(the_menu_button_closes_the_menu_or_fetches_it_from_behind),
        cmocka_unit_test(setups_are_listed_afresh_saved_and_opened_from_any_sheet),
        cmocka_unit_test(every_button_gives_its_command),
        cmocka_unit_test(fire_and_menu_are_enough_to_move_and_grab),
        cmocka_unit_test(it_opens_on_a_picture_of_each_place_and_a_press_goes_there),
        cmocka_unit_test(only_the_settings_that_apply_are_shown),
        cmocka_unit_test(a_poke_presses_once_and_only_from_the_front),
        cmocka_unit_test(a_seated_wearer_is_offered_a_standing_view_and_can_give_it_back),
        cmocka_unit_test(nothing_overlaps_on_any_page_of_any_scene),
        cmocka_unit_test(every_slider_rises_through_allowed_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
