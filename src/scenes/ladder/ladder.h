/* The state of the ladder scene, shared by its files. */
#pragma once

#include "discharge/column.h"
#include "discharge/tinder.h"
#include "scenes/lab/lab.h"
#include "scenes/ladder/bench.h"
#include "scenes/shared/sparks.h"

/* flame.c: how the column looks, and what it leaves behind: an after-image, a wisp, and hot spots
 * on the copper. It is decoration, and does nothing to the column. Start from zero. */
enum { FLAME_GHOSTS = 16, FLAME_WISPS = 3, FLAME_SPOTS = 96 };

/* The colour that salts give the gas, and how much of its light that is, from 0 to 1. */
typedef struct Dye {
    vec3s color;
    float share;
} Dye;

/* The column as it was some time ago. */
typedef struct Ghost {
    vec3s points[COLUMN_POINTS];
    float age;      /* of this image */
    float maturity; /* from 0 for a fresh spark to 1 for a flame */
    float power;    /* from 0 at rest to 1 when boosted */
    Dye dye;
    bool used;
} Ghost;

typedef struct Flame {
    vec3s before[COLUMN_POINTS], now[COLUMN_POINTS]; /* the column at the last two steps */
    Ghost ghosts[FLAME_GHOSTS], wisps[FLAME_WISPS];
    int next_ghost, next_wisp, steps;
    float heat[ROD_COUNT][FLAME_SPOTS];
    float power;
    Dye dye;     /* set this before a step */
    vec3s light; /* what it sheds */
} Flame;

/* Call after each step of the column. */
void flame_step(Flame *flame, const Column *column, ColumnEvent event, const ColumnDrive *drive,
                float power);
/* `rods` may have been bent since the last step; the flame's feet go with them. */
void flame_draw(const Flame *flame, const Column *column, const Rods *rods, float blend,
                DrawList *list);

enum {
    TARGET_ARC,
    TARGET_GAP,
    TARGET_LEFT_ROD,
    TARGET_RIGHT_ROD,
    TARGET_WHEEL,
    TARGET_FAN,
    TARGET_PAPER,
    TARGET_SPLINT,
    TARGET_SODIUM,
    TARGET_COPPER,
    TARGET_STRONTIUM,
    TARGET_SHORTING_ROD,
    LADDER_TARGETS
};

enum { PAPERS = 3, SPLINTS = 3, STRIPS = PAPERS + SPLINTS };
enum { SALT_SODIUM, SALT_COPPER, SALT_STRONTIUM, SALT_COUNT };

/* A piece of paper, or a splint. */
typedef struct Strip {
    BodyId body;
    Pose pose; /* at the last step */
    Tinder tinder;
    vec3s air; /* its velocity past the flame */
} Strip;

typedef struct Salt {
    BodyId body;
    float heat;   /* of its bead, from 0 to 1 */
    float vapour; /* in the arc, from 0 to 1 */
    bool shown;   /* it has coloured the arc */
} Salt;

typedef struct Ladder {
    Stage *stage;
    Random random;
    BodyId fan, wheel, rod_bodies[ROD_COUNT];
    JointId wheel_hinge, rod_joints[ROD_COUNT];
    MeshId wire;
    Rods rods;
    Column column;
    ColumnDrive drive;
    Flame flame;
    Sparks sparks;
    Strip strips[STRIPS];
    Salt salts[SALT_COUNT];
    bool handled[LADDER_TARGETS]; /* a hand has held it; from the paper on */
    int fires, coloured_steps, shorts;
    float short_left; /* s for which the rods still count as shorted */

    float kilovolts;         /* on the wheel */
    float setting_kilovolts; /* ladder.voltage when last read: a change of it turns the wheel */
    float boost_left;        /* s */
    float power;             /* from 0 at rest to 1 when boosted */
    float needle_kilovolts, needle_amperes;

    int breaks;
    float break_height, break_length, mean_break_height;
} Ladder;

/* props.c: what is loose. */
void ladder_furnish(Ladder *ladder);
/* Begins a thing that lies at rest until it is touched. */
Prop *ladder_begin_loose(Stage *stage, const char *kind, float mass, const Material *material);

/* stores.c: shelves, and what is on them. */
void stores_build(Stage *stage);

/* strips.c: paper and splints. */
extern const Sound strips_catch, strips_flutter, strips_snuff;
void strips_build(Ladder *ladder);
void strips_step(Ladder *ladder, const Input *input, Cues *cues);
void strips_draw(const Ladder *ladder, const Moment *moment, DrawList *list);
void strips_overlay(const Ladder *ladder, DrawList *list);

/* salts.c: three wires, each with a bead of salt. */
void salts_build(Ladder *ladder);
void salts_step(Ladder *ladder);
void salts_draw(const Ladder *ladder, const Moment *moment, DrawList *list);
void salts_overlay(const Ladder *ladder, DrawList *list);

/* shorting.c: the shorting rod, and any other metal across the gap. */
extern const Sound shorting_growl, shorting_spit;
void shorting_build(Ladder *ladder);
void shorting_step(Ladder *ladder, const Input *input, float mains, Cues *cues); /* in Hz */

/* controls.c: the wheel and the rods. */
void controls_build(Ladder *ladder, BodyId bench);
/* Takes the voltage and the bends from where the world has left them. */
void controls_read(Ladder *ladder);
void controls_set_wheel(Ladder *ladder, float kilovolts);
/* Brings the rods' bodies to where `rods` has them. */
void controls_seat_rods(Ladder *ladder);

/* lab.c */
void ladder_add_lab(const Ladder *ladder);

/* draw.c and overlay.c */
void ladder_draw(const void *state, const Moment *moment, DrawList *list);
void ladder_overlay(const void *state, const Moment *moment, DrawList *list);
