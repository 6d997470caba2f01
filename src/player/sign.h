/* The sign that stands in every scene and says what to try. */
#pragma once

#include "player/player.h"

/* Fills in the sign's own fields of `built`. */
void sign_build(MeshSet *meshes, PlayerMeshes *built);
void sign_draw(const PlayerMeshes *meshes, const Status *status, Device device, DrawList *list);
