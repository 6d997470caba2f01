/* A player in a bare room with one thing to grab, and just enough of the loop to answer them: one
 * step for each frame, and commands that take effect. */
#pragma once

#include "player/grab.h"
#include "player/state.h"

enum { BOOTH_THING = 7, BOOTH_MAX_SETTINGS = 32 };

typedef struct Booth {
    Arena arena;
    Player *player;
    MeshSet *meshes;
    DrawList *list;
    Controls controls; /* change this between frames; keys, the look and the wheel last for one */
    Status status;
    double values[BOOTH_MAX_SETTINGS], common_values[COMMON_SETTING_COUNT];
    Grabbable thing; /* a ball, 2 m ahead and 1 m to the right at eye level; it follows a hand */
    Grabber grabbers[HAND_COUNT];
    Input input;
    /* Of the last booth_run. */
    Cues cues;
    Command last;
    int commands, shots;
} Booth;

/* `scene` may be NULL for one with no settings. A wearer stands at the origin, hands held out. */
Booth *booth_create(Device device, const Scene *scene);
void booth_destroy(Booth *booth);
void booth_run(Booth *booth, int frames);
/* Fails if anything does not fit, or is not finite. */
const DrawList *booth_draw(Booth *booth);

/* Points the mouse, or the right hand, at a place in the room. */
void booth_aim(Booth *booth, vec3s target);
/* Sets the mouse's button or the right trigger, and runs a few frames. */
void booth_press(Booth *booth, bool down);
void booth_toggle_menu(Booth *booth);
/* The button with this label, or the slider of the setting with it. Fails if there is none. */
Widget booth_widget(const Booth *booth, const char *label);
/* Points `across` the width of a widget, from 0 to 1. */
void booth_aim_at_widget(Booth *booth, const char *label, float across);
/* Presses and releases a widget; `commands`, `last` and `cues` are those of the press. */
void booth_choose(Booth *booth, const char *label);
