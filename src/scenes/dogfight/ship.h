/* The ship under the deck. All of it is below the height at which fighters fly. */
#pragma once

#include "mesh/mesh.h"
#include "physics/world.h"

/* Builds its mesh, and adds its one static body. */
MeshId ship_build(MeshSet *meshes, World *world);
