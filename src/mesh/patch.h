/* One shape at one level of detail, while it is being built. For the shape builders only. */
#pragma once

#include "mesh/mesh.h"

typedef struct Patch {
    MeshPen *pen;
    Geometry *geometry;
    int first_vertex, first_index;
    bool full;
} Patch;

Patch patch_begin(MeshPen *pen, int level);
/* Returns its number within the patch, from 0. */
int patch_vertex(Patch *patch, vec3s position, const Material *material);
/* Corners run anticlockwise. A triangle that names a vertex twice is left out. */
void patch_triangle(Patch *patch, int a, int b, int c);
void patch_quad(Patch *patch, int a, int b, int c, int d);
/* A flat convex face with vertices of its own, and so with hard edges. */
void patch_face(Patch *patch, const vec3s *corners, int count);
/* Computes its normals; or takes it back, if it did not fit. */
void patch_end(Patch *patch);
