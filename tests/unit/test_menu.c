/* The menu, by ray and by mouse. */
#include "player/slider.h"
#include "scenes/table.h"
#include "support/booth.h"
#include "support/check.h"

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

static Booth *with_menu(Device device, const Scene *shown) {
    Booth *booth = booth_create(device, shown);
    booth_toggle_menu(booth);
    return booth;
}

TEST(a_choice_is_picked_heard_and_felt_and_fires_nothing) {
    for (Device device = DEVICE_MOUSE; device <= DEVICE_SIMPLE_CONTROLLER; device++) {
        Booth *booth = with_menu(device, &scene);
        booth_choose(booth, "wild");
        assert_int_equal(booth->commands, 1);
        assert_near(booth->values[STYLE], 2, 0);
        assert_true(booth_widget(booth, "wild").lit && !booth_widget(booth, "plain").lit);
        assert_true(booth->cues.sound_count > 0 && booth->cues.haptics[HAND_RIGHT].strength > 0);

        booth_aim(booth, V3(-3, 1.6f, -2)); /* past the panel, the scene has the trigger */
        booth_press(booth, true);
        assert_int_equal(booth->shots, 1);
        booth_aim_at_widget(booth, "plain", 0.5f); /* and sweeping it on presses nothing */
        booth_run(booth, 2);
        assert_int_equal(booth->commands, 0);
        booth_destroy(booth);
    }
}

TEST(a_live_slider_applies_as_it_moves_and_stops_at_its_ends) {
    Booth *booth = with_menu(DEVICE_CONTROLLERS, &scene);
    booth_aim_at_widget(booth, "Length", 0.5f);
    booth_press(booth, true);
    assert_int_equal(booth->commands, 1);
    assert_near(booth->values[LENGTH], 5, 0);
    booth_aim_at_widget(booth, "Length", 2.0f);
    booth_run(booth, 1);
    assert_near(booth->values[LENGTH], 10, 0);
    booth_aim_at_widget(booth, "Length", 0.15f); /* near the mark of its initial value */
    booth_run(booth, 1);
    assert_near(booth->values[LENGTH], 1.234, 0);
    booth_press(booth, false);
    assert_int_equal(booth->commands + booth->shots, 0);
    booth_destroy(booth);
}

TEST(a_slider_that_restarts_waits_for_a_true_release) {
    Booth *booth = with_menu(DEVICE_CONTROLLERS, &scene);
    booth_aim_at_widget(booth, "Pieces", 0.5f);
    booth_press(booth, true);
    booth->controls.controllers[HAND_RIGHT].hand.present = false;
    booth_press(booth, false);
    assert_near(booth->values[PIECES], 5, 0);

    booth->controls.controllers[HAND_RIGHT].hand.present = true;
    booth_press(booth, true);
    booth_aim_at_widget(booth, "Pieces", 1.0f);
    booth_run(booth, 2);
    assert_near(booth->values[PIECES], 5, 0);
    booth_press(booth, false);
    assert_int_equal(booth->commands, 1);
    assert_near(booth->values[PIECES], 100, 0);
    booth_destroy(booth);
}

TEST(auto_is_shown_overridden_and_restored) {
    Booth *booth = with_menu(DEVICE_MOUSE, &scene);
    assert_true(booth_widget(booth, "auto").lit);
    assert_near(booth_widget(booth, "Speed").command.value, 10, 0);
    booth_aim_at_widget(booth, "Speed", 0.5f);
    booth->controls.desk.wheel = 2;
    booth_run(booth, 2);
    assert_near(booth->values[SPEED], 12, 0);
    assert_false(booth_widget(booth, "auto").lit);
    booth_choose(booth, "auto");
    assert_true(isnan(booth->values[SPEED]));
    booth_destroy(booth);
}

TEST(settings_past_a_page_are_on_the_next) {
    Booth *booth = with_menu(DEVICE_MOUSE, &scene);
    booth_choose(booth, "More");
    booth_choose(booth, "Last");
    assert_near(booth->values[SETTING_COUNT - 1], 0.5, 0);
    booth_choose(booth, "More");
    assert_true(booth_widget(booth, "plain").lit);
    booth_destroy(booth);
}

TEST(the_menu_button_closes_the_menu_or_fetches_it_from_behind) {
    Booth *booth = with_menu(DEVICE_CONTROLLERS, NULL);
    booth->controls.head.orientation = quat_yaw_pitch(3, 0);
    booth_toggle_menu(booth);
    assert_true(menu_in_sight(&booth->player->menu, booth->controls.head));
    booth_toggle_menu(booth);
    assert_false(booth->player->menu.open);
    booth_destroy(booth);

    booth = with_menu(DEVICE_MOUSE, NULL);
    for (int i = 0; i < 2; i++) {
        booth->controls.desk.keys = KEY_HELP;
        booth_run(booth, 1);
        assert_int_equal(booth->player->menu.open, i == 0);
        assert_int_equal(booth->player->menu.view.page, PAGE_HELP);
    }
    booth_destroy(booth);
}

TEST(every_button_gives_its_command) {
    Booth *booth = with_menu(DEVICE_SIMPLE_CONTROLLER, NULL);
    const struct {
        const char *label;
        CommandKind kind;
    } buttons[] = {{"Pause", COMMAND_PAUSE},       {"Resume", COMMAND_PAUSE},
                   {"Slow motion", COMMAND_SPEED}, {"1/4 speed", COMMAND_SPEED},
                   {"1/16 speed", COMMAND_SPEED},  {"Maths", COMMAND_SET},
                   {"Reset", COMMAND_RESET},       {"Quit", COMMAND_QUIT}};
    for (int i = 0; i < COUNT(buttons); i++) {
        booth_choose(booth, buttons[i].label);
        assert_int_equal(booth->commands, 1);
        assert_int_equal(booth->last.kind, buttons[i].kind);
    }
    assert_true(booth->status.speed == 1 && booth->common_values[VIEW_MATHS] == 1);
    booth_choose(booth, "Options");
    booth_choose(booth, "medium");
    booth_choose(booth, "full");
    booth_choose(booth, "Volume");
    assert_near(booth->common_values[RENDER_QUALITY], QUALITY_MEDIUM, 0);
    assert_near(booth->common_values[COMFORT_FLASHES], FLASHES_FULL, 0);
    assert_near(booth->common_values[AUDIO_VOLUME], 50, 0);
    booth_choose(booth, "Screenshot");
    assert_int_equal(booth->last.kind, COMMAND_SCREENSHOT);
    assert_int_equal(booth_draw(booth)->quad_counts[LAYER_TOP], 0);
    for (int i = 0; i < scene_count; i++) {
        booth_toggle_menu(booth);
        booth_choose(booth, scene_table[i]->title);
        assert_ptr_equal(booth->last.scene, scene_table[i]);
    }
    booth_destroy(booth);
}

TEST(fire_and_menu_are_enough_to_move_and_grab) {
    Booth *booth = with_menu(DEVICE_SIMPLE_CONTROLLER, NULL);
    booth_choose(booth, "Move");
    const char *const path[] = {"Turn right", "Turn right", "Turn right", "Forward", "Higher"};
    for (int i = 0; i < COUNT(path); i++) {
        booth_choose(booth, path[i]);
        booth_run(booth, 40);
    }
    assert_vec3_near(booth->input.head.position, V3(0.6f, EYE_HEIGHT + 0.15f, 0), 1e-4);
    booth_choose(booth, "Lower");
    booth_run(booth, 40);
    booth_choose(booth, "Start");
    assert_vec3_near(booth->input.head.position, V3(0, EYE_HEIGHT, 0), 1e-4);
    assert_vec3_near(pose_ahead(booth->input.head), VEC3_AHEAD, 1e-4);

    booth_choose(booth, "Trigger grabs");
    booth_choose(booth, "Teleport");
    booth_aim(booth, V3(0.2f, 0, -1.5f));
    booth_press(booth, true);
    assert_int_equal(booth->shots, 0);
    booth_press(booth, false);
    booth_run(booth, 40);
    assert_between(booth->input.head.position.z, -1.5, -1.2);

    booth_aim(booth, pose_local_point(travel_room(&booth->player->travel), V3(1, EYE_HEIGHT, -2)));
    booth_press(booth, true);
    assert_int_equal(booth->input.grabs[HAND_RIGHT].held, BOOTH_THING);
    booth_press(booth, false);
    booth_aim(booth, V3(-3, 1, 0));
    booth_press(booth, true);
    assert_int_equal(booth->shots, 1);
    booth_destroy(booth);
}

static void check_page(Booth *booth) {
    const Widgets *widgets = &booth->player->menu.widgets;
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
    booth_draw(booth);
}

TEST(nothing_overlaps_on_any_page_of_any_scene) {
    for (int i = -1; i < scene_count; i++) {
        Booth *booth = with_menu(DEVICE_CONTROLLERS, i < 0 ? &scene : scene_table[i]);
        const char *const pages[] = {"Options", "Move", "Help"};
        check_page(booth);
        for (int page = 0; page < COUNT(pages); page++) {
            booth_choose(booth, pages[page]);
            check_page(booth);
        }
        booth_destroy(booth);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_choice_is_picked_heard_and_felt_and_fires_nothing),
        cmocka_unit_test(a_live_slider_applies_as_it_moves_and_stops_at_its_ends),
        cmocka_unit_test(a_slider_that_restarts_waits_for_a_true_release),
        cmocka_unit_test(auto_is_shown_overridden_and_restored),
        cmocka_unit_test(settings_past_a_page_are_on_the_next),
        cmocka_unit_test(the_menu_button_closes_the_menu_or_fetches_it_from_behind),
        cmocka_unit_test(every_button_gives_its_command),
        cmocka_unit_test(fire_and_menu_are_enough_to_move_and_grab),
        cmocka_unit_test(nothing_overlaps_on_any_page_of_any_scene),
        cmocka_unit_test(every_slider_rises_through_allowed_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
