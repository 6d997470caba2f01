/* The furniture of the sports ground. Each is added in the pen's pose, standing on y = 0 and
 * facing +z, and changes the pen's material. */
#pragma once

#include "frame/draw.h"
#include "math/random.h"
#include "mesh/shapes.h"

extern const Material prop_white, prop_green, prop_timber, prop_varnish, prop_steel, prop_brass,
    prop_black, prop_chalk, prop_bulb;

/* Unlit lettering that looks like paint in this light. */
#define LETTER_CREAM V3(0.95f, 0.88f, 0.7f)
#define LETTER_GOLD V3(1.0f, 0.62f, 0.1f)

/* A pose on the ground, turned left by `yaw`; and one that faces the starting point. */
Pose prop_pose(float x, float z, float yaw);
Pose prop_pose_facing_start(float x, float z);
/* One of a few cheerful colours, by any index. */
vec3s prop_color(int index);

/* A level rectangle between two (x, z) corners, and a level ring or, from radius 0, a disc. */
void prop_patch(MeshPen *pen, vec2s low, vec2s high, float y);
void prop_ring(MeshPen *pen, vec3s centre, float inner, float outer);
/* Boards that run along z between two (x, z) corners, each of its own shade. */
void prop_boards(MeshPen *pen, vec2s low, vec2s high, float y, int count, float length);
/* A framed board on two legs, whose face is at z = 0 and whose middle is `height` up. */
void prop_board(MeshPen *pen, vec2s size, float height);
void prop_bench(MeshPen *pen);
/* A shrub, or one clump of a tree's crown. */
void prop_foliage(MeshPen *pen, vec3s centre, vec3s radii, vec3s color, Random *random);
void prop_planter(MeshPen *pen, Random *random);
/* A sagging string of lamps, or of pennants. */
void prop_festoon(MeshPen *pen, vec3s from, vec3s to, int count);
void prop_bunting(MeshPen *pen, vec3s from, vec3s to, int count);
/* A footballer 1.8 m tall, with hands crossed in front, or spread like a goalkeeper's. */
void prop_player(MeshPen *pen, vec3s shirt, int look, bool arms_out);
