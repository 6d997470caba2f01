/* One frame's picture as plain data, in world space, and the calls that fill it.
 * Colours are linear and may pass 1: from about 2 up they bloom. Zero fields mean the default.
 * What does not fit is left out and counted in `dropped`. */
#pragma once

#include "frame/baked_light.h"
#include "frame/environment.h"
#include "mesh/mesh.h"

enum {
    MAX_INSTANCES = 24576,
    MAX_LIGHT_CANDIDATES = 64,
    MAX_STROKES = 32768,
    MAX_QUADS = 8192, /* in each layer */
    MAX_LABELS = 96,
    MAX_SHEET_VERTICES = 8192,
    MAX_SHEET_INDICES = 6 * MAX_SHEET_VERTICES,
};

typedef struct Instance {
    MeshId mesh;
    Pose pose;
    vec3s scale;     /* zero means 1 */
    vec3s tint;      /* multiplies its colours; zero means white */
    vec3s glow;      /* light added all over */
    float highlight; /* 0 to 1: a faint rim, and from a half an outline too */
    bool no_shadow;
    bool in_front; /* it can hide LAYER_FRONT, as a hand does */
} Instance;

/* A point of light, or a line from `from` to `from + span`. It casts no shadow. When there are more
 * than the quality level allows, those that look strongest from the eye are kept. */
typedef struct Light {
    vec3s from, span;
    vec3s color;  /* as it arrives 1 m away; it falls with the square of the distance */
    float radius; /* of the source, which softens highlights; zero means 3 cm */
    vec3s facing; /* if given, it shines only forward, like a lamp with a shade */
} Light;

/* A glowing line. Its brightness across is a bell curve, and it is never thinner than about a
 * pixel: it dims instead. A core and a halo are two ribbons; give a wide one few points. */
typedef struct Ribbon {
    const vec3s *points;
    int count;
    vec3s color;            /* on its axis */
    float radius;           /* where it has fallen to 1/e, m */
    const float *widths;    /* optional, for each point: multiplies the radius */
    const float *strengths; /* optional, for each point: multiplies colour and opacity */
    float opacity;          /* zero only adds light; 1 also hides what is behind, as in a diagram */
    float min_angle; /* radians: its radius never looks less than this, and it does not dim */
} Ribbon;

/* A soft round spot that faces each eye. For a streak, use a ribbon of two points. */
typedef struct Particle {
    vec3s position;
    float radius;  /* of its outer edge */
    vec3s color;   /* at its centre */
    float opacity; /* zero only adds light; above that it is smoke of that colour, with a ragged
                      edge */
} Particle;

/* A flat, unlit rectangle with round corners, seen from its pose's +z side. */
typedef struct Panel {
    Pose pose;
    vec2s size;
    float corner; /* radius; half the size makes a disc */
    float border; /* if given, only an outline this wide */
    vec3s color;
    float transparency;
    const char *photo; /* if given, `color` multiplies this picture of frame/photos.h */
    bool on_top;       /* it goes in DrawList.top_layer */
} Panel;

/* Drawn in this order, with ribbons before LAYER_TOP; within a layer, in the order of the calls. */
typedef enum Layer {
    LAYER_FLAT,
    LAYER_PARTICLES,
    LAYER_TOP,   /* hidden only by what is within 0.6 m */
    LAYER_FRONT, /* the menu's: hidden only by instances that are `in_front` */
    LAYER_COUNT
} Layer;

/* The patch of the view that a diagram's label covers. */
typedef struct LabelPlate {
    vec3s corners[4]; /* from the head */
} LabelPlate;

typedef struct DrawList {
    const MeshSet *meshes;
    const BakedLight *baked; /* or NULL; it changes only when `meshes` does */
    Pose head;               /* for labels to face */
    Environment environment;
    float fade;      /* 0 to 1: toward black */
    Layer top_layer; /* for what is `on_top`; LAYER_TOP at first */
    bool sharp;      /* it has small print, so the resolution must not drop */
    /* Set by the flash limiter: the picture must keep the flash rule, and is seen at this time. */
    bool flash_safe;
    double time;

    Instance *instances;
    Light lights[MAX_LIGHT_CANDIDATES];
    Stroke *strokes;
    Quad *quads[LAYER_COUNT];
    Geometry sheets;
    int instance_count, light_count, stroke_count, quad_counts[LAYER_COUNT];
    LabelPlate labels[MAX_LABELS];
    int label_count;
    int dropped;
} DrawList;

DrawList *draw_list_create(Arena *arena);
/* Empties the list for a new frame. */
void draw_list_begin(DrawList *list, const MeshSet *meshes, Pose head);

void draw_mesh(DrawList *list, const Instance *instance);
/* A mesh that runs from z = 0 to -1 with radius 1, such as MESH_CYLINDER, between two points.
 * `look` gives the mesh and its colours. */
void draw_mesh_between(DrawList *list, const Instance *look, vec3s from, vec3s to, float radius);
/* A two-sided cloth through `rows` rows of `columns` points, with fresh normals. `colors`, if not
 * NULL, replaces the material's at each point. */
void draw_sheet(DrawList *list, const vec3s *points, const vec3s *colors, int columns, int rows,
                const Material *material);
void draw_light(DrawList *list, const Light *light);
void draw_ribbon(DrawList *list, const Ribbon *ribbon);
/* A ribbon of two points; `look` gives the rest. */
void draw_line(DrawList *list, const Ribbon *look, vec3s from, vec3s to);
void draw_particle(DrawList *list, const Particle *particle);
void draw_panel(DrawList *list, const Panel *panel);
/* A soft dark patch on a level surface, under something of the given half extents in x and z. */
void draw_contact_shadow(DrawList *list, vec3s centre, vec2s half_size, float darkness);
void draw_quad(DrawList *list, Layer layer, const Quad *quad);
