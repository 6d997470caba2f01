/* What is on the menu and where. It is laid out afresh in every frame from the program's status,
 * so it can never be out of date. Sizes are metres, on the menu's canvas. */
#pragma once

#include "ui/command.h"
#include "ui/paint.h"

#define MENU_WIDTH 1.3f
#define MENU_HEIGHT 0.84f
#define MENU_RAIL 0.29f /* the width of the column of pages */
#define MENU_MARGIN 0.025f
#define MENU_TEXT 0.027f
#define MENU_LEFT (MENU_RAIL + MENU_MARGIN) /* of a page */
#define MENU_PAGE_WIDTH (MENU_WIDTH - MENU_LEFT - MENU_MARGIN)
#define MENU_PAGE_TOP 0.1f
#define MENU_PAGE_BOTTOM 0.695f
#define MENU_GOALS_BOTTOM 0.63f                                    /* of their list */
#define MENU_SAVE ((Rect){MENU_LEFT, MENU_PAGE_TOP, 0.3f, 0.085f}) /* the button for a set-up */
#define MENU_BAR_TOP 0.755f
#define PLACE_CAPTION 0.042f /* the height of the title under a picture */
#define SEATED_EYES 1.35f    /* above the floor: anyone lower is offered a standing view */
#define SLIDER_INSET 0.014f  /* from a slider's edge to the end of its track */

enum { MAX_WIDGETS = 192, SETTINGS_PER_PAGE = 14 };

typedef enum Page {
    PAGE_PLACES,
    PAGE_SETTINGS,
    PAGE_GOALS,
    PAGE_SETUPS,
    PAGE_OPTIONS,
    PAGE_MOVE,
    PAGE_HELP
} Page;

typedef enum WidgetKind {
    WIDGET_LABEL,
    WIDGET_VALUE, /* a label at the right */
    WIDGET_NOTE,  /* a paragraph that holds the scene's hint */
    WIDGET_ENTRY, /* this and the rest can be pressed */
    WIDGET_BUTTON,
    WIDGET_OFFER, /* a button that asks to be noticed */
    WIDGET_PLACE,
    WIDGET_SLIDER,
} WidgetKind;

typedef enum Action {
    ACTION_COMMAND,
    ACTION_GO, /* to its command's scene, with the value for its place_setting */
    ACTION_PAGE,
    ACTION_MORE,
    ACTION_ASK, /* or stop asking */
    ACTION_CLOSE,
    ACTION_TRIGGER_GRABS,
    ACTION_STEP, /* this and the rest move the player */
    ACTION_TURN,
    ACTION_HOME,
    ACTION_TELEPORT,
} Action;

typedef struct Widget {
    WidgetKind kind;
    Rect rect;
    const char *label, *help;
    bool lit;
    Action action;
    Command command; /* of a slider, its label or its value: the setting, and the number in force */
    Page page;
    vec3s step; /* right, up, back; for a turn, x is 1 to the right or -1 */
} Widget;

/* What the layout depends on, besides the status. */
typedef struct MenuView {
    Page page;
    int sheet;   /* which SETTINGS_PER_PAGE of the scene's settings */
    bool asking; /* whether to clear the goals */
    bool worn;
    bool trigger_grabs;
    float eyes, raised; /* a wearer's above the real floor, and that floor above the world's */
} MenuView;

typedef struct Widgets {
    Widget items[MAX_WIDGETS];
    int count;
    Page page; /* that they were laid out for */
} Widgets;

void widgets_lay_out(Widgets *widgets, const MenuView *view, const Status *status);
/* "Slow motion" at full speed, else such as "1/4 speed". */
const char *widgets_speed_words(float speed);

/* slider.c: how a setting's number lies along a slider, and how it reads. */
/* From 0 at the left end to 1 at the right. A range of fifty to one or more is logarithmic. */
float slider_place(const Setting *setting, double value);
/* The round number at a place. The setting's initial value draws in the places near it. */
double slider_value(const Setting *setting, float place);
/* The next round number up or down. */
double slider_nudge(const Setting *setting, double value, bool up);
/* Writes the value with its unit. */
void slider_words(const Setting *setting, double value, char *out, size_t size);
