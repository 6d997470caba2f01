/* The state of the lightning scene, shared by its files. */
#pragma once

#include "discharge/leader.h"
#include "discharge/thunder_model.h"
#include "scenes/lab/lab.h"
#include "scenes/lightning/land.h"
#include "scenes/shared/shorthand.h"
#include "scenes/shared/sparks.h"

/* flash.c: one flash, from the first step of its leader to the last of its thunder. */
enum {
    /* At most so many sites join in a step. A real leader is about 30 times as fast. */
    GROWTHS_PER_STEP = 26,
    FEEDER_POINTS = 200,
};

typedef enum FlashPhase { FLASH_UNUSED, FLASH_GROWING, FLASH_LANDED } FlashPhase;

typedef struct Flash {
    FlashPhase phase;
    uint32_t seed;
    int steps;  /* since this phase began */
    int struck; /* a spire, or -1; until it lands, the one that it is bound for */
    Bolt bolt;  /* as far as it has grown */
    Sites sites;
    /* The channel that feeds it from deep in the cloud: unseen, but heard as the rumble. */
    vec3s feeder[FEEDER_POINTS];

    /* The rest are known once it has landed. */
    Strokes strokes;
    ThunderModel thunder;
    vec3s foot;
    vec3s nearest; /* to the listener */
    float distance;
    float growth_seconds;
} Flash;

/* `leader` does the growing, and is free for another flash once this one has landed. */
void flash_start(Flash *flash, Leader *leader, const LeaderDef *def, uint32_t seed);
/* Brings `bolt` and `sites` up to date with the leader. */
void flash_show(Flash *flash, const Leader *leader);
/* How many sites join in a step: fewer in a bare leader, which then takes as long. */
int flash_growths(const Leader *leader);
/* Advances by one step. True in the step in which it lands. */
bool flash_step(Flash *flash, Leader *leader, vec3s listener);
/* True in the step in which its thunder arrives. */
bool flash_is_first_heard(const Flash *flash);
/* Seconds since its present phase began, at a moment between the last two steps. */
float flash_age(const Flash *flash, float blend);

/* channel.c: a bolt as glowing ribbons. */
/* How bright each part of a flash is now, from 0 to about 1. */
typedef struct Glare {
    float core;     /* of the main channel */
    float halo;     /* around it */
    float branches; /* and their halos */
    float sky;      /* the light on cloud and land */
    float age;      /* seconds since it landed */
} Glare;

Glare channel_glare(const Flash *flash, float blend);
void channel_draw(const Flash *flash, const Glare *glare, DrawList *list);

enum { KEPT_FLASHES = 4, MAX_STONES = 24, STONE_SIZES = 4, HOUSES = 34 };
enum { TREES = 61, MAX_MARKS = 24, SCORCH_SHAPES = 3 };
/* Those before the hut also draw leaders that were aimed elsewhere. The lone tree is the first of
 * the trees. */
enum { SPIRE_MAST, SPIRE_STEEPLE, SPIRE_ROD, SPIRE_HUT, SPIRE_TREE };
enum { SPIRE_COUNT = SPIRE_TREE + TREES };

#define SKY_AIM 1400.0f     /* how far off a flash is put when the hand points at the sky */
#define FOREST_EDGE 150.0f  /* m from the hilltop, where the far woods begin */
#define WET_ROUGHNESS 0.72f /* of the ground */
#define ROD_BASE 0.42f      /* half its width */
#define FLAME_COLOR V3(1.0f, 0.55f, 0.2f) /* in a lamp */

/* A spire as a hand sees it: a cone from its foot to its tip. */
typedef struct Outline {
    vec3s foot;
    float foot_radius, tip_radius;
} Outline;

/* Where a flash is wanted. */
typedef struct Call {
    vec3s place;
    int spire;     /* whose tip that is, or -1 */
    bool bound;    /* it lands exactly there */
    bool aimed;    /* by a hand */
    bool diverted; /* to that spire, from the ground that was aimed at */
} Call;

/* A fire in the rain. Each is from 0 to 1. */
typedef struct Blaze {
    float dryness, flame, smoke;
} Blaze;

typedef struct Tree {
    vec3s foot;
    float height;
    bool split;
    float gape, gape_speed; /* between its halves, from 0 to about 1 */
    float charred;          /* from 0 to 1 */
    Blaze blaze;
} Tree;

/* Where a current went into the ground or the lake. */
typedef struct Mark {
    Pose pose;
    float age;
    Blaze blaze; /* in the far woods */
} Mark;

typedef struct Damage {
    MeshId scorch_meshes[SCORCH_SHAPES];
    Mark marks[MAX_MARKS]; /* a ring */
    int mark_count;
    float outage;         /* seconds until all of the village is lit */
    float conductor_heat; /* of the hut's, from 0 to 1 */
} Damage;

typedef struct Lightning {
    Stage *stage;
    Random random;

    BodyId rod, lantern;
    MeshId rod_frame;
    float draught; /* on the lantern, m/s */
    Tree trees[TREES];
    MeshId tree_halves[2];
    BodyId lone_halves[2];
    Damage damage;
    vec3s windows[HOUSES];
    Prop *stone_props[STONE_SIZES];
    BodyId stones[MAX_STONES]; /* a ring of those thrown up by strikes; some may be gone */
    int next_stone;
    Sparks sparks;

    Spire spires[SPIRE_COUNT];
    Outline outlines[SPIRE_COUNT];
    Leader leader;
    Flash flashes[KEPT_FLASHES]; /* a ring */
    Call answered[KEPT_FLASHES]; /* by each */
    int started, landed;         /* counts of flashes */
    int strikes[SPIRE_COUNT];
    int rest_steps; /* before another flash may start */
    float calm;     /* the share of lightning.interval left before it strikes by itself */
    bool called;    /* a flash waits its turn */
    Call call;
} Lightning;

/* The flash that was the `count`th to start; NULL for none. */
static inline const Flash *lightning_flash(const Lightning *lightning, int count) {
    return count > 0 ? &lightning->flashes[(count - 1) % KEPT_FLASHES] : NULL;
}

/* scenery.c and hut.c: what is fixed. They draw only their lights and smoke. */
void scenery_build(Lightning *lightning);
void scenery_boulder(MeshPen pen, Pose pose, vec3s size, uint32_t seed); /* not solid */
Material scenery_shade(Material material, Random *random);               /* no two stones alike */
void scenery_draw(const Lightning *lightning, double seconds, DrawList *list);
void hut_build(Lightning *lightning);
vec3s hut_earth(void); /* where its conductor enters the ground */
void hut_draw(float conductor_heat, double seconds, DrawList *list);

/* puddles.c */
void puddles_build(MeshPen pen);
void puddles_draw(double seconds, vec3s color, DrawList *list); /* of the rain */

/* aim.c */
Call aim_call(const Lightning *lightning, Ray ray, vec3s head);

/* damage.c */
extern const Sound damage_blaze, damage_split, damage_hiss;
void damage_build(Lightning *lightning);
void damage_strike(Lightning *lightning, const Flash *flash, Cues *cues);
void damage_step(Lightning *lightning, const Input *input, Cues *cues);
bool damage_house_is_lit(const Damage *damage, int house);
void damage_draw(const Lightning *lightning, double seconds, DrawList *list);

/* plants.c */
float plants_woodland(vec3s place); /* how wooded the ground is, from 0 to 1 */
void plants_forest(MeshPen pen, Random *random);
void plants_grass(MeshPen pen, Random *random);
void plants_pines(Lightning *lightning, Random *random);
void plants_step(Lightning *lightning); /* a split tree falls open */
/* A point on half 0 or 1 of a trunk, at a share of its height. */
vec3s plants_trunk(const Tree *tree, int half, float share);
void plants_draw(const Lightning *lightning, const Moment *moment, DrawList *list);

/* rod.c */
void rod_build(Lightning *lightning);
void rod_follow(Lightning *lightning); /* its spire goes where it does */
void rod_draw(const Lightning *lightning, const Moment *moment, DrawList *list);

/* wall.c. With it come the instruments. */
void wall_build(Lightning *lightning);
void wall_step(Lightning *lightning);
void wall_draw(const Lightning *lightning, const Moment *moment, DrawList *list);

/* debris.c. A stone's size is from 0 to below STONE_SIZES. */
float debris_stone_radius(int size);
Prop *debris_stone(Stage *stage, const char *kind, int size);
void debris_build(Lightning *lightning);
void debris_throw(Lightning *lightning, const Flash *flash);
void debris_step(Lightning *lightning);
/* The hook by which a set-up adds a stone. Its tag is its size. */
BodyId debris_make_stone(void *state, const char *kind, int tag);

/* lab.c */
void lightning_add_lab(Lightning *lightning, Pose stopwatch);

/* draw.c and overlay.c */
Environment lightning_dusk(double seconds);
void lightning_draw(const void *state, const Moment *moment, DrawList *list);
void lightning_overlay(const void *state, const Moment *moment, DrawList *list);
