/* Works out a stage's fixed light ahead of time. It changes the picture, and never the state. */
#pragma once

#include "stage/stage.h"

/* Call once, after the scene is created. It sets `baked`, and takes from `lamps` those that it has
 * baked: one that is far from where a person can go stays, and is drawn as any other light. */
void bake_stage(Stage *stage);
/* A part of that: it reorders the triangles of large meshes, and lists their clusters. */
void bake_clusters(MeshSet *set, Arena *arena);
