/* The inside of a Player, which player.c updates and player_draw.c draws. */
#pragma once

#include "player/blackout.h"
#include "player/camera.h"
#include "player/gesture.h"
#include "player/hands.h"
#include "player/lookout.h"
#include "player/pad.h"
#include "player/teaching.h"
#include "player/travel.h"
#include "ui/menu.h"

/* A flat view cannot tell near and small from far and large. So what lies over it is drawn at this
 * share of its distance and size, where no hand or wall can come in front. */
#define FLAT_SCALE 0.1f

typedef struct PlayerHand {
    Controller controller; /* in the room, with a bare hand's gestures read */
    Gesture gesture;
    Click click;
    Steadier steadier;
    float curls[FINGER_COUNT];   /* as drawn: they follow the buttons smoothly */
    bool reeling;                /* its stick moves what it holds, and not the player */
    bool fire_spent, grip_spent; /* down since before the scene began */
    int held;                    /* the id of what it held in the last frame */
} PlayerHand;

struct Player {
    PlayerMeshes meshes;
    Device device;
    bool worn;
    Travel travel;
    Lookout lookout;
    Pose room; /* as it was in the last frame */
    Blackout blackout;
    Menu menu;
    Pad pad;
    MirrorCamera camera;
    Teaching teaching;
    PlayerHand hands[HAND_COUNT];
    Person person;       /* as last given out */
    float wheeled;       /* m by which the wheel has sent the mouse's hand out */
    float reach;         /* follows that smoothly */
    bool teleport_armed; /* from the menu: the next pull of a trigger is a stick pushed forward */
};
