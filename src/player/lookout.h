/* Takes the player to the scene's Layout.lookout while its setting says so, and back. */
#pragma once

#include "player/travel.h"

/* Start from zero. */
typedef struct Lookout {
    bool away, worn;
    bool leaving; /* the setting has been asked to go to 0 */
    Pose pose;
    float rested; /* s since the last move */
    float raised; /* Travel.origin.y, as it was on the ground */
} Lookout;

/* Once a frame, before travel_update. Returns whether it moved the player. */
bool lookout_update(Lookout *lookout, Travel *travel, const Controls *controls,
                    const Status *status, float seconds, Intent *intent);
/* Puts them back at the start, if they are away. */
void lookout_leave(Lookout *lookout, Travel *travel, const Layout *layout);
/* A deck for a wearer to stand on, and the way back. */
void lookout_draw(const Lookout *lookout, const Travel *travel, DrawList *list);
