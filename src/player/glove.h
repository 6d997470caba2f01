/* Gloves with fingers. One is drawn over a skeleton of OpenXR's 26 joints, which is tracked, or
 * else is posed from five curls and closed round whatever the hand holds. */
#pragma once

#include "frame/controls.h"
#include "stage/stage.h"

typedef struct GloveMeshes {
    MeshId palms[HAND_COUNT], phalanx, knuckle;
} GloveMeshes;

/* What the fingers are doing, as they are drawn. */
typedef struct GloveLook {
    float curls[FINGER_COUNT];
    const Pose *joints; /* if they are tracked; in any frame */
    bool lit;           /* it fires or grips */
} GloveLook;

GloveMeshes glove_build(MeshSet *meshes);
/* The curls that a hand has, or that its buttons imply. */
void glove_curls(const Hand *hand, float curls[FINGER_COUNT]);
/* One that touches nothing, in the frame that hand_palm gives. */
void glove_draw_free(const GloveMeshes *meshes, const GloveLook *look, Pose palm, int side,
                     DrawList *list);
/* One of the stage's: it stops at solids, and closes round what it holds. */
void glove_draw(const GloveMeshes *meshes, const GloveLook *look, const Stage *stage, int side,
                const Moment *moment, DrawList *list);
