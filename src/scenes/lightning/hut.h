/* A walkers' hut on the brow behind the starting place, with its window and lantern lit. */
#pragma once

#include "frame/draw.h"

MeshId hut_build(MeshSet *meshes);
/* `seconds` blows the smoke from its chimney. */
void hut_draw(MeshId mesh, double seconds, DrawList *list);
