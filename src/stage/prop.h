/* A thing, described once. The shapes that are drawn with its pen give its mesh and its collider,
 * and their materials say how each part sounds and whether it conducts. Props draw themselves.
 *
 *     Prop *ball = prop_begin(stage, &(BodyDef){.kind = "ball", .mass = 1, .grabbable = true});
 *     ball->pen.material = copper;
 *     mesh_sphere(&ball->pen, VEC3_ZERO, 0.05f);
 *     prop_place(ball, pose_at(V3(0, 1, -1)));
 *
 * Set `pen.trim` for what is seen but not touched, such as paint, wires and leaves; on a fixed prop
 * anything under 4 cm is trim anyway. mesh_collider adds the opposite. Build one prop at a time. */
#pragma once

#include "mesh/colliders.h"
#include "mesh/shapes.h"
#include "stage/stage.h"

enum { MAX_PROP_SHADOWS = 12 };

/* Where a hand takes a long thing: a segment in its frame. What is fetched from afar arrives with
 * the hand on it, pointing from `from` to `to`. */
typedef struct Handle {
    vec3s from, to;
} Handle;

typedef struct Prop {
    MeshPen pen;
    /* A loose prop's origin is its centre of mass; `pen.pose` can shift the shapes about that. With
     * no `substance`, it takes its first part's. */
    BodyDef body;
    Instance look;       /* its tint and no_shadow; prop_end fills in the mesh */
    Handle handle;       /* optional */
    bool drawn_by_scene; /* for one that is shown ahead of its body, as a hand's aim predicts */

    Stage *stage;
    Colliders colliders;
    struct {
        vec3s foot;
        vec2s half_size;
        float darkness;
    } shadows[MAX_PROP_SHADOWS];
    int shadow_count;
    bool ended;
} Prop;

/* One copy of a prop in the world. */
typedef struct Placement {
    BodyId body;
    const Prop *prop;
    Instance look; /* a step may change it, say to make this copy glow */
    Pose home;     /* where it was placed */
    bool roams;    /* it is not brought home from beyond Stage.bounds */
} Placement;

/* In `create` only. */
Prop *prop_begin(Stage *stage, const BodyDef *body);
/* The same, for one that never moves. */
Prop *prop_begin_fixed(Stage *stage, const char *kind);
/* A soft dark patch on whatever is under `foot`, which is in the pen's frame. It fades with height.
 */
void prop_shadow(Prop *prop, vec3s foot, vec2s half_size, float darkness);
/* Ends the drawing. Only a prop that `create` does not place needs this, such as Stage.tool. */
void prop_end(Prop *prop);
/* Puts a copy in the world, in `create` or in a step; world_remove takes it out again. Returns zero
 * if the world is full. */
BodyId prop_place(Prop *prop, Pose pose);
/* Places one that was drawn in the world's own frame. */
BodyId prop_fix(Prop *prop);

/* NULL for a body that is no prop. */
Placement *prop_placement(const Stage *stage, BodyId id);
/* What a part of any body is made of. */
Makeup prop_makeup(const Stage *stage, BodyId id, int part);
/* Puts a body at rest at `pose`, or if it would not fit there, at the nearest free place. */
void prop_put(const Stage *stage, BodyId id, Pose pose);
/* A kinematic body may jump onto a loose one, or crush it into a table, where two parts can push it
 * in opposite ways for ever. This puts any such in the nearest free place. */
void props_free_trapped(const Stage *stage, BodyId mover);
/* Brings home what has left Stage.bounds, and frees what kinematic props have trapped. */
void props_return_strays(const Stage *stage);
void props_draw(const Stage *stage, const Moment *moment, DrawList *list);
