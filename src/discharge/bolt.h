/* The shape of a lightning bolt: a tree of segments, laid out as one polyline for each branch. */
#pragma once

#include "math/vec.h"

enum {
    BOLT_MAX_NODES = 1792,
    /* A branch repeats the point that it forks from, and adds at least one. */
    BOLT_MAX_POINTS = 2 * BOLT_MAX_NODES,
};

typedef struct BoltNode {
    vec3s position;
    int parent; /* an earlier node; -1 for the first, which is the source */
} BoltNode;

typedef struct Branch {
    int first, count; /* in the bolt's points, from its fork to its tip */
} Branch;

typedef struct Bolt {
    vec3s points[BOLT_MAX_POINTS];
    int16_t nodes[BOLT_MAX_POINTS];  /* which node each point is, and so the order of growth */
    int16_t drains[BOLT_MAX_POINTS]; /* how many nodes empty their charge through each point */
    Branch branches[BOLT_MAX_NODES]; /* the first is the main channel */
    int node_count, point_count, branch_count;
} Bolt;

/* Lays out a tree. The main channel runs from the source to node `end`; at any other fork, the
 * heavier side carries on the branch. */
void bolt_trace(Bolt *bolt, const BoltNode *nodes, int count, int end);

/* The point of any branch that is nearest to `point`. */
vec3s bolt_nearest(const Bolt *bolt, vec3s point);

/* The two measures that are taken of photographs, with the camera looking level along `view`.
 * The mean angle between neighbouring segments of the main channel: */
float bolt_mean_turn(const Bolt *bolt, vec3s view);
/* The box-counting dimension of the whole figure, with boxes from 1/8 to 1/64 of its size: */
float bolt_dimension(const Bolt *bolt, vec3s view);
