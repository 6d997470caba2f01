/* The furniture of the sports ground. Each is added in the pen's pose, standing on y = 0 and
 * facing +z, and changes the pen's material. */
#pragma once

#include "scenes/shared/shorthand.h"

enum {
    GROUP_PLAIN = 1 << 0, /* of a body that names none */
    GROUP_GHOST = 1 << 1,
    GROUP_TOY = 1 << 2, /* loose, but no ball: to throw it is not a shot */
    GROUP_BALL = 1 << 3,
    GROUP_PERCH = 1 << 4,
    GROUP_TURF = 1 << 8,
    GROUP_NET = 1 << 9,
};

/* A copy of a pen for one shape that is seen and not touched. */
#define GARDEN_TRIM(pen) garden_trim(&(MeshPen){0}, pen)
MeshPen *garden_trim(MeshPen *copy, const MeshPen *pen);
/* Makes all between two corners solid, without drawing it. */
void garden_solid(MeshPen *pen, vec3s low, vec3s high);
/* Begins a fixed prop whose substance says how balls meet it. */
Prop *garden_begin_fixed(Stage *stage, const char *kind, int substance);
/* Begins a small thing to pick up. It is drawn from its foot, `centre` below its centre of mass. */
Prop *garden_begin_loose(Stage *stage, const char *kind, float mass, float centre);
/* A loose cone, and its pose as it stands on a point. */
Prop *garden_cone(Stage *stage, float height);
Pose garden_cone_on(vec3s foot, float height);
/* Loose potted shrubs, at these (x, z). */
void garden_planters(Stage *stage, const vec2s *places, int count);

extern const Material garden_white, garden_green, garden_timber, garden_varnish, garden_steel,
    garden_brass, garden_black, garden_chalk, garden_tiles, garden_brick, garden_bulb;

/* Unlit lettering that looks like paint in this light. */
#define LETTER_CREAM V3(0.95f, 0.88f, 0.7f)
#define LETTER_GOLD V3(1.0f, 0.62f, 0.1f)

/* A pose on the ground, turned left by `yaw`; and one that faces the starting point. */
Pose garden_pose(float x, float z, float yaw);
Pose garden_pose_facing_start(float x, float z);
/* One of a few cheerful colours, by any index. */
vec3s garden_color(int index);

/* Paint: a level rectangle between two (x, z) corners, and a ring or, from radius 0, a disc. */
void garden_patch(MeshPen *pen, vec2s low, vec2s high, float y);
void garden_ring(MeshPen *pen, vec3s centre, float inner, float outer);
/* Boards that run along z between two (x, z) corners, each of its own shade. Paint too. */
void garden_boards(MeshPen *pen, vec2s low, vec2s high, float y, int count, float length);
/* A framed board on two legs, whose face is at z = 0 and whose middle is `height` up. */
void garden_board(MeshPen *pen, vec2s size, float height);
void garden_bench(MeshPen *pen);
/* A shrub, or one clump of a tree's crown. */
void garden_foliage(MeshPen *pen, vec3s centre, vec3s radii, vec3s color, Random *random);
/* A sagging string of lamps, or of pennants. */
void garden_festoon(MeshPen *pen, vec3s from, vec3s to, int count);
void garden_bunting(MeshPen *pen, vec3s from, vec3s to, int count);
/* A practice dummy 1.8 m tall, or one that reaches up like a goalkeeper. */
void garden_dummy(MeshPen *pen, vec3s color, bool arms_up);

/* buildings.c: the large things round the ground. Each is added in the pen's pose, facing +z. */
/* A club house 16 m wide, with a veranda and a clock. */
void building_pavilion(MeshPen *pen);
/* A covered stand 24 m wide, with its crowd. */
void building_stand(MeshPen *pen, Random *random);
void building_floodlight(MeshPen *pen);
