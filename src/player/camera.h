/* Where the mirror window looks from, when that is not the wearer's eye: a steadied head, or a
 * camera that the wearer places. The camera is no body of the stage, so the scene cannot tell that
 * it is there. */
#pragma once

#include "player/player.h"

/* Start from zero. */
typedef struct MirrorCamera {
    MirrorView view;
    bool placed;
    Pose pose;    /* in the world, looking along -z */
    vec2s facing; /* of the steadied head in the room: left, up */
    int holder;   /* the hand, plus one; or zero */
    Pose offset;  /* from that hand's aim */
    bool fetched; /* it comes to the hand, and turns to look where that points */
    bool hovered;
    bool closed[HAND_COUNT];
} MirrorCamera;

/* Once a frame for a wearer, with their hands as they are before the scene has them. `closed` tells
 * which would take hold. */
void camera_update(MirrorCamera *camera, const Person *person, Pose room,
                   const bool closed[HAND_COUNT], const Status *status, float seconds);

MeshId camera_build(MeshSet *meshes);
/* For the wearer. */
void camera_draw(const MirrorCamera *camera, MeshId mesh, DrawList *list);
/* A headset on a head with no face, which the camera sees. */
MeshId camera_build_wearer(MeshSet *meshes);
