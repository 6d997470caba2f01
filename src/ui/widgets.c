#include "ui/widgets.h"

#include "frame/photos.h"
#include "scenes/table.h"

#define GAP 0.012f
#define ENTRY_HEIGHT 0.058f
#define ROW_PITCH 0.106f /* where there is room */
#define NAME_HEIGHT 0.032f
#define CONTROL_HEIGHT 0.042f
#define COLUMN_GAP 0.035f
#define COLUMN_WIDTH ((MENU_PAGE_WIDTH - COLUMN_GAP) / 2)
#define AUTO_WIDTH 0.068f
#define STRIDE 0.6f /* of a step, m */
#define LIFT 0.15f

enum { PLACE_COLUMNS = 4, PLACE_ROWS = 3, SETUP_ROWS = 6 };

static void add(Widgets *widgets, WidgetKind kind, Rect rect, Widget widget) {
    widget.kind = kind;
    widget.rect = rect;
    if (widgets->count < MAX_WIDGETS) {
        widgets->items[widgets->count++] = widget;
    }
}

static Command set(const Setting *setting, double value) {
    return (Command){.kind = COMMAND_SET, .setting = setting, .value = value};
}

/* Buttons side by side, which share the room that their words leave. */
static void add_choices(Widgets *widgets, Rect rect, const Setting *setting, int chosen) {
    const float seam = 0.004f;
    const int count = setting_choice_count(setting);
    const float padding = 0.6f * MENU_TEXT;
    float needed = 0.0f;
    for (int i = 0; i < count; i++) {
        needed += text_width(setting->choices[i], MENU_TEXT) + padding;
    }
    const float room = rect.width - seam * (float)(count - 1);
    const float spare = fmaxf(room - needed, 0.0f) / (float)count;
    for (int i = 0; i < count; i++) {
        const float own = text_width(setting->choices[i], MENU_TEXT) + padding;
        rect.width = own * fminf(room / needed, 1.0f) + spare;
        add(widgets, WIDGET_BUTTON, rect,
            (Widget){.label = setting->choices[i],
                     .help = setting->help,
                     .lit = i == chosen,
                     .command = set(setting, i)});
        rect.left += rect.width + seam;
    }
}

static void add_setting(Widgets *widgets, const SettingGroup *group, int index, Rect name) {
    const Setting *setting = &group->table[index];
    const double value = setting_number(group, index);
    const Rect control = {name.left, name.top + NAME_HEIGHT + 0.002f, name.width, CONTROL_HEIGHT};
    if (setting->automatic != NULL) {
        name.width -= AUTO_WIDTH + GAP;
        add(widgets, WIDGET_BUTTON,
            (Rect){name.left + name.width + GAP, name.top, AUTO_WIDTH, NAME_HEIGHT},
            (Widget){.label = "auto",
                     .help = "Lets the scene choose this value",
                     .lit = isnan(group->values[index]),
                     .command = set(setting, (double)NAN)});
    }
    if (setting->choices != NULL) {
        add(widgets, WIDGET_LABEL, name, (Widget){.label = setting->label});
        add_choices(widgets, control, setting, (int)value);
        return;
    }
    const float split = fminf(text_width(setting->label, MENU_TEXT), 0.6f * name.width);
    const Rect number = {name.left + split + GAP, name.top, name.width - split - GAP, name.height};
    name.width = split;
    const Command command = set(setting, value);
    add(widgets, WIDGET_LABEL, name, (Widget){.label = setting->label, .command = command});
    add(widgets, WIDGET_VALUE, number, (Widget){.command = command});
    add(widgets, WIDGET_SLIDER, control, (Widget){.help = setting->help, .command = command});
}

static bool is_shown(const SettingGroup *group, int index, const MenuView *view) {
    const Setting *setting = &group->table[index];
    return setting->label != NULL && (view->worn || !setting->worn_only) &&
           (setting->applies == NULL || setting->applies(group->values));
}

static void add_more(Widgets *widgets) {
    add(widgets, WIDGET_BUTTON, (Rect){MENU_WIDTH - 0.22f, MENU_MARGIN, 0.125f, 0.055f},
        (Widget){.label = "More", .help = "Turns the page", .action = ACTION_MORE});
}

/* Two columns, filled row by row. Returns where they end. */
static float add_settings(Widgets *widgets, const SettingGroup *group, const MenuView *view) {
    int shown = 0;
    for (int i = 0; i < group->count; i++) {
        shown += is_shown(group, i, view);
    }
    const int sheets = (shown + SETTINGS_PER_PAGE - 1) / SETTINGS_PER_PAGE;
    const int first = sheets > 1 ? view->sheet % sheets * SETTINGS_PER_PAGE : 0;
    const int rows = (int_min(shown - first, SETTINGS_PER_PAGE) + 1) / 2;
    const float pitch =
        fminf(ROW_PITCH, (MENU_PAGE_BOTTOM - MENU_PAGE_TOP) / (float)int_max(rows, 1));
    if (sheets > 1) {
        add_more(widgets);
    }
    int slot = -first;
    for (int i = 0; i < group->count && slot < SETTINGS_PER_PAGE; i++) {
        if (!is_shown(group, i, view)) {
            continue;
        }
        const int row = slot / 2;
        if (slot >= 0) {
            add_setting(widgets, group, i,
                        (Rect){MENU_LEFT + (float)(slot % 2) * (COLUMN_WIDTH + COLUMN_GAP),
                               MENU_PAGE_TOP + (float)row * pitch, COLUMN_WIDTH, NAME_HEIGHT});
        }
        slot++;
    }
    return MENU_PAGE_TOP + (float)rows * pitch;
}

static void name_sound_output(Widgets *widgets, const Status *status) {
    for (Widget *widget = widgets->items; widget < widgets->items + widgets->count; widget++) {
        if (widget->kind == WIDGET_VALUE &&
            widget->command.setting == &status->common.table[AUDIO_DEVICE]) {
            widget->label = status->sound_output;
        }
    }
}

static void add_settings_page(Widgets *widgets, const MenuView *view, const Status *status) {
    const float top = add_settings(widgets, &status->settings, view) + GAP;
    if (MENU_PAGE_BOTTOM - top > 0.11f) {
        add(widgets, WIDGET_NOTE, (Rect){MENU_LEFT, top, MENU_PAGE_WIDTH, MENU_PAGE_BOTTOM - top},
            (Widget){.label = status_hint(status)});
    }
}

static int count_places(const Scene *scene) {
    return scene->place_setting != NULL ? setting_choice_count(scene->place_setting) : 1;
}

static Rect place_rect(int slot) {
    const float width = (MENU_PAGE_WIDTH + GAP) / PLACE_COLUMNS - GAP;
    const float height = width * PHOTO_HEIGHT / PHOTO_WIDTH + PLACE_CAPTION;
    const int row = slot / PLACE_COLUMNS;
    return (Rect){MENU_LEFT + (float)(slot % PLACE_COLUMNS) * (width + GAP),
                  MENU_PAGE_TOP + (float)row * (height + GAP), width, height};
}

static void add_places_page(Widgets *widgets, const MenuView *view, const Status *status) {
    const int room = PLACE_COLUMNS * PLACE_ROWS;
    int count = 0;
    for (int i = 0; i < scene_count; i++) {
        count += count_places(scene_table[i]);
    }
    int slot = 0;
    if (count > room) {
        slot = -(view->sheet % ((count + room - 1) / room)) * room;
        add_more(widgets);
    }
    for (int i = 0; i < scene_count; i++) {
        const Scene *scene = scene_table[i];
        for (int place = 0; place < count_places(scene); place++, slot++) {
            if (slot < 0 || slot >= room) {
                continue;
            }
            const bool here = scene == status->scene && place == status_place(status);
            add(widgets, WIDGET_PLACE, place_rect(slot),
                (Widget){.label = scene->place_setting != NULL ? scene->place_titles[place]
                                                               : scene->title,
                         .help = here ? "You are here" : NULL,
                         .lit = here,
                         .action = here ? ACTION_CLOSE : ACTION_GO,
                         .command = {COMMAND_SCENE, .scene = scene, .value = place}});
        }
    }
}

/* Whoever took it can always give it back, even after standing up. */
static void add_standing_view(Widgets *widgets, const MenuView *view) {
    const Rect rect = {MENU_WIDTH - 0.61f, MENU_MARGIN, 0.375f, 0.055f};
    if (view->raised > LIFT / 2) {
        add(widgets, WIDGET_BUTTON, rect,
            (Widget){.label = "Back to my own height",
                     .help = "Puts the floor where it really is",
                     .action = ACTION_STEP,
                     .step.y = -view->raised});
    } else if (view->eyes < SEATED_EYES) {
        add(widgets, WIDGET_OFFER, rect,
            (Widget){.label = "Seated? Standing view",
                     .help = "Raises your eyes to where they would be if you stood",
                     .action = ACTION_STEP,
                     .step.y = EYE_HEIGHT - view->eyes - view->raised});
    }
}

static void add_move_page(Widgets *widgets, const MenuView *view) {
    static const Widget pad[] = {
        {.label = "Turn left", .action = ACTION_TURN, .step = {{-1, 0, 0}}},
        {.label = "Forward", .action = ACTION_STEP, .step = {{0, 0, -STRIDE}}},
        {.label = "Turn right", .action = ACTION_TURN, .step = {{1, 0, 0}}},
        {.label = "Left", .action = ACTION_STEP, .step = {{-STRIDE, 0, 0}}},
        {.label = "Back", .action = ACTION_STEP, .step = {{0, 0, STRIDE}}},
        {.label = "Right", .action = ACTION_STEP, .step = {{STRIDE, 0, 0}}},
        {.label = "Lower", .help = "Lowers your view", .action = ACTION_STEP, .step.y = -LIFT},
        {.label = "Start", .help = "Goes back to where you started", .action = ACTION_HOME},
        {.label = "Higher",
         .help = "Raises your view, for playing seated",
         .action = ACTION_STEP,
         .step.y = LIFT},
    };
    const float width = (MENU_PAGE_WIDTH - 2 * GAP) / 3;
    const float height = 0.125f;
    for (int i = 0; i < COUNT(pad); i++) {
        const int row = i / 3;
        add(widgets, WIDGET_BUTTON,
            (Rect){MENU_LEFT + (float)(i % 3) * (width + GAP),
                   MENU_PAGE_TOP + (float)row * (height + GAP), width, height},
            pad[i]);
    }
    const float half = (MENU_PAGE_WIDTH - GAP) / 2;
    const float top = MENU_PAGE_TOP + 3 * (height + GAP) + 2 * GAP;
    add(widgets, WIDGET_BUTTON, (Rect){MENU_LEFT, top, half, height},
        (Widget){.label = "Teleport",
                 .help = "Then hold the trigger or a pinch, aim at the floor, and let go",
                 .action = ACTION_TELEPORT});
    add(widgets, WIDGET_BUTTON, (Rect){MENU_LEFT + half + GAP, top, half, height},
        (Widget){.label = "Trigger grabs",
                 .help = "The trigger takes what it points at, and otherwise fires",
                 .lit = view->trigger_grabs,
                 .action = ACTION_TRIGGER_GRABS});
}

/* The answer that keeps them is where the question was, so a double press clears nothing. */
static void add_goals_page(Widgets *widgets, const MenuView *view) {
    const float top = MENU_GOALS_BOTTOM + GAP / 2, height = MENU_PAGE_BOTTOM - top;
    const float width = 0.36f, right = MENU_LEFT + MENU_PAGE_WIDTH;
    add(widgets, WIDGET_BUTTON, (Rect){right - width, top, width, height},
        (Widget){.label = view->asking ? "No, keep them" : "Clear for the next guest",
                 .help = view->asking
                             ? "Changes nothing"
                             : "Asks first, and then forgets the goals and scores of every place",
                 .action = ACTION_ASK});
    if (view->asking) {
        const Rect yes = {right - width - GAP - 0.17f, top, 0.17f, height};
        add(widgets, WIDGET_LABEL, (Rect){MENU_LEFT, top, yes.left - GAP - MENU_LEFT, height},
            (Widget){.label = "Forget all goals and scores?"});
        add(widgets, WIDGET_OFFER, yes,
            (Widget){.label = "Yes, clear",
                     .help = "In every place. It cannot be undone",
                     .command = {COMMAND_CLEAR_GOALS}});
    }
}

static void add_setups_page(Widgets *widgets, const MenuView *view, const SetupList *list) {
    add(widgets, WIDGET_BUTTON, MENU_SAVE,
        (Widget){.label = "Save a set-up",
                 .help = "The settings of this place, and where everything in it is now",
                 .lit = true,
                 .command = {COMMAND_SAVE_SETUP}});
    const int room = 2 * SETUP_ROWS, count = list != NULL ? list->count : 0;
    const int first = count > room ? view->sheet % ((count + room - 1) / room) * room : 0;
    if (count > room) {
        add_more(widgets);
    }
    for (int i = first; i < int_min(count, first + room); i++) {
        const int row = (i - first) % SETUP_ROWS, column = (i - first) / SETUP_ROWS;
        add(widgets, WIDGET_BUTTON,
            (Rect){MENU_LEFT + (float)column * (COLUMN_WIDTH + COLUMN_GAP),
                   MENU_SAVE.top + MENU_SAVE.height + 2 * GAP + (float)row * (ENTRY_HEIGHT + GAP),
                   COLUMN_WIDTH, ENTRY_HEIGHT},
            (Widget){.label = list->names[i],
                     .help = "Opens it, in place of what is here now",
                     .command = {COMMAND_OPEN_SETUP, .value = i}});
    }
}

static Rect rail_rect(float top) {
    return (Rect){GAP, top, MENU_RAIL - 2 * GAP, ENTRY_HEIGHT};
}

static void add_rail(Widgets *widgets, const MenuView *view) {
    static const Widget first[] = {
        {.label = "Places", .help = "Where to go", .page = PAGE_PLACES},
        {.label = "Settings", .help = "Those of the place where you are", .page = PAGE_SETTINGS},
        {.label = "Goals", .help = "What there is to achieve here", .page = PAGE_GOALS},
        {.label = "Set-ups",
         .help = "Save things as they are, or open what was saved",
         .page = PAGE_SETUPS},
    };
    static const Widget pages[] = {
        {.label = "Help",
         .help = "The controls. It also brings back the labels that teach them",
         .page = PAGE_HELP},
        {.label = "Options", .help = "Quality, comfort, volume and gravity", .page = PAGE_OPTIONS},
        {.label = "Move", .help = "Move and grab without a stick or a grip", .page = PAGE_MOVE},
    };
    const float pitch = ENTRY_HEIGHT + 0.004f;
    for (int i = 0; i < COUNT(first); i++) {
        Widget entry = first[i];
        entry.action = ACTION_PAGE;
        entry.lit = view->page == entry.page;
        add(widgets, WIDGET_ENTRY, rail_rect(MENU_PAGE_TOP + (float)i * pitch), entry);
    }
    for (int i = 0; i < COUNT(pages) - !view->worn; i++) {
        Widget entry = pages[i];
        entry.action = ACTION_PAGE;
        entry.lit = view->page == entry.page;
        add(widgets, WIDGET_ENTRY, rail_rect(MENU_BAR_TOP - 0.024f - (float)(i + 1) * pitch),
            entry);
    }
    add(widgets, WIDGET_ENTRY, rail_rect(MENU_BAR_TOP),
        (Widget){.label = "Quit", .help = "Ends Arclab", .command = {COMMAND_QUIT}});
}

const char *widgets_speed_words(float speed) {
    static const char *const words[] = {"Slow motion", "1/2 speed",  "1/4 speed", "1/8 speed",
                                        "1/16 speed",  "1/32 speed", "1/64 speed"};
    return words[(int)glm_clamp(roundf(-log2f(speed)), 0, (float)(COUNT(words) - 1))];
}

static void add_bar(Widgets *widgets, const Status *status) {
    const bool maths = setting_int(&status->common, VIEW_MATHS);
    const Widget step = {
        .label = "Step", .help = "Moves on by 1/120 of a second", .command = {COMMAND_STEP}};
    const Widget buttons[] = {
        {.label = "Maths",
         .help = "Shows the maths: the vectors behind the scene",
         .lit = maths,
         .command = set(&status->common.table[VIEW_MATHS], !maths)},
        {.label = status->paused ? "Resume" : "Pause",
         .help = "Holds the simulation still",
         .lit = status->paused,
         .command = {COMMAND_PAUSE}},
        {.label = widgets_speed_words(status->speed),
         .help = "A quarter speed, a sixteenth, and back to full",
         .lit = status->speed < 1.0f,
         .command = {COMMAND_SPEED, .value = status->speed > 0.1f ? (double)status->speed / 4 : 1}},
        {.label = "Reset", .help = "Starts this scene again", .command = {COMMAND_RESET}},
        {.label = "Screenshot",
         .help = "Closes the menu and saves a picture",
         .command = {COMMAND_SCREENSHOT}},
    };
    const float pitch = (MENU_PAGE_WIDTH + GAP) / COUNT(buttons);
    for (int i = 0; i < COUNT(buttons); i++) {
        const Rect rect = {MENU_LEFT + (float)i * pitch, MENU_BAR_TOP, pitch - GAP, ENTRY_HEIGHT};
        const bool steps = status->paused && buttons[i].command.kind == COMMAND_SPEED;
        add(widgets, WIDGET_BUTTON, rect, steps ? step : buttons[i]);
    }
    add(widgets, WIDGET_BUTTON,
        (Rect){MENU_WIDTH - MENU_MARGIN - 0.055f, MENU_MARGIN, 0.055f, 0.055f},
        (Widget){.label = "×", .help = "Closes the menu", .action = ACTION_CLOSE});
}

void widgets_lay_out(Widgets *widgets, const MenuView *view, const Status *status) {
    widgets->count = 0;
    widgets->page = view->page;
    add_rail(widgets, view);
    add_bar(widgets, status);
    if (view->worn && view->page != PAGE_SETTINGS) {
        add_standing_view(widgets, view);
    }
    if (view->page == PAGE_PLACES) {
        add_places_page(widgets, view, status);
    } else if (view->page == PAGE_SETTINGS) {
        add_settings_page(widgets, view, status);
    } else if (view->page == PAGE_SETUPS) {
        add_setups_page(widgets, view, status->setups);
    } else if (view->page == PAGE_GOALS) {
        add_goals_page(widgets, view);
    } else if (view->page == PAGE_OPTIONS) {
        add_settings(widgets, &status->common, view);
        name_sound_output(widgets, status);
    } else if (view->page == PAGE_MOVE) {
        add_move_page(widgets, view);
    }
}
