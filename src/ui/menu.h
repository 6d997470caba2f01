/* The menu: one panel in the world, for a ray, a pinch, a finger and the mouse alike. */
#pragma once

#include "ui/widgets.h"

/* A ray, in the frame that the menu hangs in. */
typedef struct Pointer {
    bool present;
    Pose aim;
    bool down;
    float wheel; /* notches */
    bool has_tip;
    vec3s tip; /* of a finger that can poke */
} Pointer;

typedef struct Cursor {
    bool over;      /* the ray is on the panel */
    vec2s point;    /* on the canvas */
    float fingered; /* s for which its pointer has had a tip */
    bool near;      /* a fingertip is at the panel, and takes the place of the ray */
    bool poked;     /* it has gone in, and not yet come out */
    float height;   /* of the tip over the panel, m, in the last frame */
    int hovered;    /* the index of a widget, plus one; or zero */
    bool down;      /* in the last frame */
    bool captured;  /* this press is the menu's, and the scene must not have it */
    Command drag;   /* of the slider that it holds, if `setting` is not NULL */
    Rect track;     /* of that slider */
    float wheel;    /* what is left over of a notch */
} Cursor;

/* Start from zero. */
typedef struct Menu {
    bool open;
    Pose pose;   /* of its top left corner, in the room, or with a flat view in the head's frame */
    float scale; /* metres for each one on its canvas */
    MenuView view;
    Widgets widgets;
    Cursor cursors[HAND_COUNT];
    float age;  /* s since it opened */
    float peek; /* 0 to 1: how far it has faded, to show what a slider is changing */
} Menu;

/* Opens it in front of `head`, which is in the frame that the menu hangs in. For bare hands it is
 * small, and within reach. */
void menu_open(Menu *menu, Page page, Pose head, Device device, bool worn);
/* Where a point of its canvas is, in that frame. */
vec3s menu_point(const Menu *menu, vec2s point);
void menu_close(Menu *menu);
/* Whether it is open, and somewhere in front of `head`. */
bool menu_in_sight(const Menu *menu, Pose head);
/* Call in every frame, open or not. `frame` is where the menu's frame is in the world. Returns the
 * widget that was pressed if it moves the player, else NULL. */
const Widget *menu_update(Menu *menu, const Pointer pointers[HAND_COUNT], Pose frame,
                          const Status *status, float seconds, Intent *intent, Cues *cues);
/* `scale` draws it nearer to the origin of `frame`, and smaller to match. While it is open, it and
 * all that is drawn on top after it go in LAYER_FRONT. */
void menu_draw(const Menu *menu, Pose frame, float scale, const Status *status, Device device,
               DrawList *list);

/* sign.c: the words on the sign, which say what to try; and on a goal's card. */
void sign_draw(const Status *status, Device device, DrawList *list);
