/* A gamepad plays the flat view as keys and a mouse would. It points at the middle of the view, but
 * in the menu and during a sport's stroke it moves a cursor. */
#pragma once

#include "player/player.h"

typedef enum PadThrow { THROW_NONE, THROW_SWINGING, THROW_LOOSED } PadThrow;

/* Start from zero. */
typedef struct Pad {
    Gamepad now;
    vec2s cursor;
    bool in_menu;
    bool spent;   /* the trigger is still down from a press in the menu */
    float stroke; /* s for which it has been held for a stroke */
    bool steered; /* the stick has taken that stroke over */
    PadThrow thrown;
} Pad;

/* Adds what the gamepad does to the keys and the mouse. */
void pad_update(Pad *pad, Controls *controls, const Status *status, bool in_menu, float seconds);
/* Closes the mouse's hand, or throws with it. */
void pad_work_hand(const Pad *pad, const Status *status, Hand *hand);
/* The mark of where it points. */
void pad_draw(const Pad *pad, const Status *status, const Input *shown, DrawList *list);
