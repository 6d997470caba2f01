/* The path of an electric arc: turning points found by a perturbed walk, and lines through them. */
#pragma once

#include "math/curve.h"
#include "math/random.h"

enum { MAX_TURNING_POINTS = 40, MAX_ARC_POINTS = 1280 };

typedef struct ArcPathDef {
    vec3s source, target;
    int steps;                  /* about how many; zero means 8 */
    float min_angle, max_angle; /* of each step from the way to the target, below 70 degrees */
    const vec3s *via;           /* a turning point that it must have, or NULL */
} ArcPathDef;

typedef struct ArcPath {
    vec3s points[MAX_TURNING_POINTS];
    int count;
} ArcPath;

/* A path as it is drawn. */
typedef struct ArcLine {
    vec3s points[MAX_ARC_POINTS];
    int count;
} ArcLine;

/* Steps toward the target along perturbed directions, and ends exactly on it. The path is at least
 * 2% longer than the direct line, whatever the angles. */
void arc_path_grow(ArcPath *path, const ArcPathDef *def, Random *random);

/* Carries a path along with its ends, turning and stretching it as a whole. */
void arc_path_move_ends(ArcPath *path, vec3s source, vec3s target);

/* Lifts its middle by `rise`, and its ends not at all. */
void arc_path_bow(ArcPath *path, float rise);

/* The curve after turning point `index`. Its handles lengthen and shorten with `phase`. */
Bezier arc_path_curve(const ArcPath *path, int index, uint32_t seed, float phase);

void arc_line_jagged(ArcLine *line, const ArcPath *path);
/* Follows the curves, never turning by more than 15 degrees between segments. */
void arc_line_smooth(ArcLine *line, const ArcPath *path, uint32_t seed, float phase);

typedef struct Plasma {
    uint32_t seed;
    float drift;   /* the phase of its slow writhing */
    float flicker; /* the phase of its fine detail */
    float writhe;  /* how far it wanders, as a share of its length */
    float crinkle; /* the size of its fine detail, likewise */
} Plasma;

/* `count` evenly spread points on the curves, kinked at every scale, with the ends kept. */
void arc_line_plasma(ArcLine *line, const ArcPath *path, const Plasma *plasma, int count);
