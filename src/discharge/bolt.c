#include "discharge/bolt.h"

#include <assert.h>

#include "math/ray.h"

enum { FINEST_BOXES = 64, BOX_SIZES = 4 };

static void add_point(Bolt *bolt, const BoltNode *nodes, int node, int16_t drains) {
    bolt->points[bolt->point_count] = nodes[node].position;
    bolt->nodes[bolt->point_count] = (int16_t)node;
    bolt->drains[bolt->point_count++] = drains;
}

void bolt_trace(Bolt *bolt, const BoltNode *nodes, int count, int end) {
    assert(count > 0 && count <= BOLT_MAX_NODES && end >= 0 && end < count);
    int16_t drains[BOLT_MAX_NODES] = {0};
    int16_t next[BOLT_MAX_NODES] = {0}; /* the child that carries on; node 0 is nobody's child */
    for (int i = count - 1; i > 0; i--) {
        const int parent = nodes[i].parent;
        drains[i]++;
        drains[parent] = (int16_t)(drains[parent] + drains[i]);
        if (next[parent] == 0 || drains[i] > drains[next[parent]]) {
            next[parent] = (int16_t)i;
        }
    }
    drains[0]++;
    next[end] = 0;
    for (int i = end; i > 0; i = nodes[i].parent) {
        next[nodes[i].parent] = (int16_t)i;
    }

    bolt->node_count = count;
    bolt->point_count = bolt->branch_count = 0;
    for (int start = 0; start < count; start++) {
        const int fork = nodes[start].parent;
        if (fork >= 0 && next[fork] == start) {
            continue;
        }
        const int first = bolt->point_count;
        if (fork >= 0) {
            add_point(bolt, nodes, fork, drains[start]);
        }
        int node = start;
        do {
            add_point(bolt, nodes, node, drains[node]);
            node = next[node];
        } while (node != 0);
        bolt->branches[bolt->branch_count++] = (Branch){first, bolt->point_count - first};
    }
}

vec3s bolt_nearest(const Bolt *bolt, vec3s point) {
    vec3s nearest = bolt->points[0];
    float least = glms_vec3_distance2(nearest, point);
    for (int b = 0; b < bolt->branch_count; b++) {
        const vec3s *points = &bolt->points[bolt->branches[b].first];
        for (int i = 1; i < bolt->branches[b].count; i++) {
            const vec3s here = segment_nearest(points[i - 1], points[i], point);
            const float squared = glms_vec3_distance2(here, point);
            if (squared < least) {
                least = squared;
                nearest = here;
            }
        }
    }
    return nearest;
}

/* Where a point falls on the film, with z left at zero. */
static vec3s photograph(vec3s point, vec3s view) {
    const vec3s right = vec3_direction(glms_vec3_cross(view, VEC3_UP), VEC3_RIGHT);
    return V3(glms_vec3_dot(point, right), point.y, 0.0f);
}

float bolt_mean_turn(const Bolt *bolt, vec3s view) {
    const vec3s *points = bolt->points;
    const int turns = bolt->branches[0].count - 2;
    float sum = 0.0f;
    for (int i = 1; i <= turns; i++) {
        sum += vec3_angle_between(photograph(glms_vec3_sub(points[i], points[i - 1]), view),
                                  photograph(glms_vec3_sub(points[i + 1], points[i]), view));
    }
    return turns > 0 ? sum / (float)turns : 0.0f;
}

/* Marks the finest boxes that the figure passes through, in a square that just holds it. */
static void mark_boxes(const Bolt *bolt, vec3s view, bool boxes[FINEST_BOXES][FINEST_BOXES]) {
    vec3s low = photograph(bolt->points[0], view);
    vec3s high = low;
    for (int i = 1; i < bolt->point_count; i++) {
        const vec3s point = photograph(bolt->points[i], view);
        low = glms_vec3_minv(low, point);
        high = glms_vec3_maxv(high, point);
    }
    const float per_metre = FINEST_BOXES / fmaxf(glms_vec3_max(glms_vec3_sub(high, low)), 1e-6f);
    for (int b = 0; b < bolt->branch_count; b++) {
        const vec3s *points = &bolt->points[bolt->branches[b].first];
        for (int i = 1; i < bolt->branches[b].count; i++) {
            const vec3s from = glms_vec3_sub(photograph(points[i - 1], view), low);
            const vec3s to = glms_vec3_sub(photograph(points[i], view), low);
            const int pieces = 1 + (int)(3.0f * per_metre * glms_vec3_distance(from, to));
            for (int k = 0; k <= pieces; k++) {
                const vec3s at = glms_vec3_lerp(from, to, (float)k / (float)pieces);
                boxes[int_clamp((int)(at.y * per_metre), 0, FINEST_BOXES - 1)]
                     [int_clamp((int)(at.x * per_metre), 0, FINEST_BOXES - 1)] = true;
            }
        }
    }
}

float bolt_dimension(const Bolt *bolt, vec3s view) {
    bool boxes[FINEST_BOXES][FINEST_BOXES] = {{false}};
    mark_boxes(bolt, view, boxes);

    /* The least-squares slope of log(count) against log(1 / size). */
    float covariance = 0.0f;
    float variance = 0.0f;
    for (int level = 0; level < BOX_SIZES; level++) {
        int count = 0;
        for (int row = 0; row < FINEST_BOXES >> level; row++) {
            for (int column = 0; column < FINEST_BOXES >> level; column++) {
                /* The next level is built in place, in boxes that have been counted already. */
                const bool marked = boxes[row][column];
                boxes[row][column] = false;
                boxes[row / 2][column / 2] |= marked;
                count += marked;
            }
        }
        const float fineness = 0.5f * (BOX_SIZES - 1) - (float)level;
        covariance += fineness * log2f((float)int_max(count, 1));
        variance += fineness * fineness;
    }
    return covariance / variance;
}
