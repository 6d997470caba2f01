/* What grows in the storm's country. */
#pragma once

#include "math/random.h"
#include "mesh/mesh.h"

/* How wooded the ground is, from 0 to 1. */
float plants_woodland(vec3s place);

/* These add to the pen's mesh, and change its material. */
void plants_spruce(MeshPen *pen, Random *random); /* 1 m tall */
void plants_forest(MeshPen *pen, Random *random);
void plants_grass(MeshPen *pen, Random *random);
