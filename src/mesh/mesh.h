/* The meshes of one scene. They are built once, as the scene is created, and never change.
 *
 *     MeshPen pen = mesh_begin(meshes);
 *     pen.material = steel;
 *     mesh_cylinder(&pen, foot, top, 0.02f);
 *     const MeshId post = mesh_end(&pen);
 *
 * Each mesh is kept at three levels of detail, and the renderer picks by size on screen. */
#pragma once

#include "core/arena.h"
#include "math/pose.h"
#include "mesh/material.h"

enum {
    MESH_LEVELS = 3, /* 0 is the finest */
    MAX_MESHES = 160,
    MAX_LEVEL_VERTICES = 500000, /* for all of a scene's meshes, at each level */
    MAX_LEVEL_INDICES = 1500000,
};

/* Every set starts with these, white and of middling roughness. */
typedef enum StockMesh {
    MESH_SPHERE,   /* radius 1 */
    MESH_BOX,      /* from -1 to 1 */
    MESH_CYLINDER, /* radius 1, from z = 0 to z = -1 */
    MESH_CONE,     /* radius 1 at z = 0, tip at z = -1 */
    STOCK_MESH_COUNT
} StockMesh;

typedef int MeshId;

/* Triangles that run anticlockwise, seen from outside. */
typedef struct Geometry {
    Vertex *vertices;
    uint32_t *indices;
    int vertex_count, index_count;
    int vertex_capacity, index_capacity;
} Geometry;

/* A run of a large mesh's triangles that lie together, within a sphere. */
typedef struct MeshCluster {
    vec3s centre;
    float radius;
    int first_index, index_count;
} MeshCluster;

typedef struct Mesh {
    int first_index[MESH_LEVELS], index_count[MESH_LEVELS];
    float radius; /* holds all of it, about its origin */
    const MeshCluster
        *clusters[MESH_LEVELS]; /* src/bake cuts a large mesh into these, to be culled */
    int cluster_count[MESH_LEVELS];
} Mesh;

typedef struct MeshSet {
    Geometry levels[MESH_LEVELS];
    Mesh meshes[MAX_MESHES];
    int count;
    bool *trim;      /* of each triangle at the finest level: it is not meant to be solid */
    bool overflowed; /* something did not fit and was left out */
} MeshSet;

/* Change these fields between shapes. Build one mesh at a time. */
typedef struct MeshPen {
    MeshSet *set;
    Material material;
    Pose pose;        /* places each shape within the mesh */
    vec3s scale;      /* applied before the pose; a negative one mirrors */
    int sides;        /* around round shapes at the finest level; zero chooses by radius */
    int fewest_sides; /* if not zero, no level has fewer: for what must always look round */
    int levels;       /* how many levels get the shape: 1 keeps a rivet out of the coarser two */
    struct Colliders *colliders; /* optional: takes a solid for each shape that all levels get */
    bool trim;                   /* the shape is seen, and not solid */
} MeshPen;

Geometry geometry_create(Arena *arena, int vertex_capacity, int index_capacity);
MeshSet *mesh_set_create(Arena *arena);
MeshPen mesh_begin(MeshSet *set);
MeshId mesh_end(MeshPen *pen);

/* The unit normal of an anticlockwise triangle, or zero for a degenerate one. */
vec3s face_normal(vec3s a, vec3s b, vec3s c);
/* Gives each vertex from `first_vertex` on the normalised sum of the normals of the faces, from
 * `first_index` on, that meet there. Each counts by its angle at the vertex, so it makes no
 * difference how a face was cut into triangles. Faces that share no vertex keep a hard edge. */
void geometry_compute_normals(Geometry *geometry, int first_vertex, int first_index);
/* A normal after its surface is stretched by `scale`. */
vec3s normal_scaled(vec3s normal, vec3s scale);
