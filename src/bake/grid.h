/* What the steps of a bake share: the fixed triangles, and a grid of cubic cells over them. */
#pragma once

#include "frame/draw.h"

enum { GRID_CELLS = PROBES_ACROSS * PROBES_HIGH * PROBES_ACROSS };

static const int GRID_SIZE[3] = {PROBES_ACROSS, PROBES_HIGH, PROBES_ACROSS};
static const int GRID_STRIDE[3] = {1, PROBES_ACROSS, PROBES_ACROSS *PROBES_HIGH};

typedef struct FixedTriangle {
    vec3s corners[3]; /* in the world */
    vec3s normal, albedo, glow;
} FixedTriangle;

/* Each of these has an array of all cells for each face. Face 2 i looks along axis i, and the next
 * one against it. */
typedef struct ProbeGrid {
    vec3s corner;
    float cell; /* its side, m */
    /* The surfaces in a cell that look that way, by the share of its side that they cover: the sum
     * of share times colour, and in w the sum of shares. */
    vec4s *albedo[CUBE_FACES], *glow[CUBE_FACES];
    vec3s *opacity; /* of each cell, along each axis */
    /* The light on a surface that looks that way. The key light's is drawn live, so only its bounce
     * is kept in the end. `bounce` has occlusion in w. */
    vec4s *lamps[CUBE_FACES], *key[CUBE_FACES], *bounce[CUBE_FACES];
} ProbeGrid;

static inline int grid_index(const int *at) {
    return at[0] + GRID_STRIDE[1] * at[1] + GRID_STRIDE[2] * at[2];
}

/* A place in the world, in cells from the grid's corner. */
static inline vec3s grid_place(const ProbeGrid *grid, vec3s point) {
    return glms_vec3_divs(glms_vec3_sub(point, grid->corner), grid->cell);
}

static inline int face_along(int axis, float direction) {
    return 2 * axis + (direction < 0.0f);
}

/* Fills `albedo`, `glow` and `opacity`. */
void grid_add_surfaces(ProbeGrid *grid, const FixedTriangle *triangles, int count);
/* Adds to `light` what comes straight from a lamp in the grid. Its cone fades between two cosines.
 */
void grid_add_lamp(const ProbeGrid *grid, const Light *lamp, vec2s cone, vec4s *const *light,
                   Arena *scratch);
/* Fills `bounce`, and spoils `glow`. Things occlude from about `reach` metres away. */
void grid_bounce(ProbeGrid *grid, float reach, Arena *scratch);
/* Draws the lit triangles as seen from `places->room_eye`, and finds the box round them. */
void grid_capture(const ProbeGrid *grid, const FixedTriangle *triangles, int count,
                  const Environment *around, BakedLight *baked, Arena *scratch);
HalfColor half_color(vec4s color);
