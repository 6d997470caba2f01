/* The balls' meshes, of radius 1. Each has markings that show which way it turns. */
#pragma once

#include "mesh/mesh.h"

MeshId ball_mesh_soccer(MeshSet *meshes);
MeshId ball_mesh_golf(MeshSet *meshes);
MeshId ball_mesh_cue(MeshSet *meshes);
/* Takes its colour from the instance's tint, and has a white spot at +z and -z for its number. */
MeshId ball_mesh_pool(MeshSet *meshes, bool striped);
MeshId ball_mesh_bowling(MeshSet *meshes);
/* Tinted, with an amber cap. It is drawn by the thousand, so it has few triangles. */
MeshId ball_mesh_pit(MeshSet *meshes);
