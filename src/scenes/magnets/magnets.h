/* The scene's settings, targets and sounds, and its two models. */
#pragma once

#include "scenes/lab/lab.h"
#include "scenes/shared/hall.h"

enum {
    MAGNETS_MODEL,
    MAGNETS_COUNT,
    MAGNETS_LAYOUT,
    MAGNETS_DISTANCE,
    MAGNETS_RADIUS,
    MAGNETS_REMANENCE,
    MAGNETS_DENSITY,
    MAGNETS_COIL,
    MAGNETS_STRENGTH,
    MAGNETS_REACH,
    MAGNETS_MIN_CHARGE,
    MAGNETS_CHARGE_STEP,
    MAGNETS_CRUISE,
    MAGNETS_SETTING_COUNT
};

enum { MODEL_DIPOLE, MODEL_POLARITY };
enum { LAYOUT_TABLE, LAYOUT_PAIR, LAYOUT_PIPE, LAYOUT_GAUGE };
enum { MAX_MAGNETS = 512 };

/* A target that the model or the layout lacks is the middle of the table. */
typedef enum MagnetsTarget {
    TARGET_MAGNET,
    TARGET_OTHER_MAGNET,
    TARGET_CHAIN_MIDDLE,
    TARGET_CHAIN_END,
    TARGET_RING,
    TARGET_TOWER,
    TARGET_PENDULUM,
    TARGET_STEEL,
    TARGET_WOOD,
    TARGET_CUBE,
    TARGET_TABLE,
    TARGET_PIPE,
    TARGET_COMPASS,
    TARGET_SHOT,
    TARGET_PROBE,
    TARGET_COUNT
} MagnetsTarget;

extern const Setting magnets_settings[MAGNETS_SETTING_COUNT];
extern const Sound magnet_click, magnet_part, coil_hum, coil_relay, coil_slide;
extern const Sound cube_tick, charge_zap, swarm_drone, gong_ring, card_chime;
extern const struct GoalSet magnets_goals;

void balls_create(Stage *stage);
void swarm_create(Stage *stage);

/* worktable.c: the table that the magnets play on: its lamp, and the hall around it. */
/* The playing surface, inside the rim. */
#define TABLE_TOP 0.92f
#define TABLE_Z (-0.88f)
#define TABLE_HALF_WIDTH 0.78f
#define TABLE_HALF_DEPTH 0.44f
#define RIM_WIDTH 0.06f
#define RIM_HEIGHT 0.045f
#define BACK_RIM (-TABLE_HALF_DEPTH - 0.5f * RIM_WIDTH) /* z of its middle, for ON_TABLE */
/* From the middle of the surface; +z is toward the player. */
#define ON_TABLE(x, y, z) V3(x, TABLE_TOP + (y), TABLE_Z + (z))
/* The tip of the brass arm, which a fixed magnet hangs from. */
#define TABLE_HOOK ON_TABLE(0.56f, 0.46f, -0.22f)

/* The colours of north and south, and of positive and negative. */
#define POLE_RED V3(0.72f, 0.022f, 0.018f)
#define POLE_BLUE V3(0.016f, 0.13f, 0.72f)
/* The lettering of plates and cards. */
#define PLATE_INK V3(0.9f, 0.66f, 0.3f)

extern const Material worktable_walnut, worktable_black;

/* With the hall. `brightness` is a ratio, for the lamps at the table. */
void worktable_build(Stage *stage, float brightness);
void worktable_build_arm(Stage *stage);
/* A lab with only its places filled in. */
LabDef worktable_lab(const Stage *stage);
/* A soft shadow on the table or the floor, under a thing of about this radius. It needs no cast,
 * as prop_shadow does, so hundreds can have one. */
void worktable_shade(DrawList *list, vec3s position, float radius);
/* The height of what is under a point: the table, or else the floor. */
float worktable_ground(vec3s point);

/* meter.c: the dial at the back of the table. */
enum { METER_MARKS = 5 };

typedef struct Meter {
    const char *title;
    const char *marks[METER_MARKS]; /* evenly along its scale */
    float needle;                   /* from 0 to 1 */
    MeshId needle_mesh;
} Meter;

void meter_build(Meter *meter, Stage *stage);
/* One step of the needle toward a share of the scale. */
void meter_follow(Meter *meter, float share);
/* `figure` goes under the needle, and `plate` on the plinth. */
void meter_draw(const Meter *meter, const char *figure, const char *plate, DrawList *list);
