/* The solids that stand for a pen's shapes in a physics world. A pen that has a Colliders adds to
 * it as it draws, so what looks solid is. */
#pragma once

#include "mesh/mesh.h"
#include "physics/rigid/world.h"

/* What a solid is made of. */
typedef struct Makeup {
    int substance;
    bool conducts;
    Timbre timbre;
} Makeup;

typedef struct Colliders {
    Shape *shapes;
    Makeup *makeups;
    int count, capacity;
    float least; /* a shape whose longest extent is less than this is trim, m */
} Colliders;

/* Adds a solid that is not drawn, in the pen's pose and material, even if the pen draws trim: one
 * plane for a tiled floor, or one capsule for a ribbed post. */
void mesh_collider(MeshPen *pen, Shape shape);

/* For mesh/ itself: each adds the nearest solids to a shape of shapes.h, unless it is trim. */
void collider_box(MeshPen *pen, vec3s centre, vec3s size);
void collider_prism(MeshPen *pen, const vec3s *corners, int count, float depth);
void collider_sphere(MeshPen *pen, vec3s centre, float radius);
void collider_lathe(MeshPen *pen, vec3s base, vec3s axis, const vec2s *profile, int count);
void collider_tube(MeshPen *pen, const vec3s *points, int count, float radius);
