/* Normals from triangles. */
#pragma once

#include "mesh/mesh.h"

/* The unit normal of an anticlockwise triangle, or zero for a degenerate one. */
vec3s face_normal(vec3s a, vec3s b, vec3s c);

/* Gives each vertex from `first_vertex` on the normalised sum of the normals of the faces, from
 * `first_index` on, that meet there. Each counts by its angle at the vertex, so it makes no
 * difference how a face was cut into triangles. Faces that share no vertex keep a hard edge. */
void geometry_compute_normals(Geometry *geometry, int first_vertex, int first_index);

/* A normal after its surface is stretched by `scale`. */
vec3s normal_scaled(vec3s normal, vec3s scale);
