/* What the files of pool share. table.c: a seven-foot pool table. */
#pragma once

#include "scenes/spin/pool/cue.h"
#include "scenes/spin/pool/eight_ball.h"

/* The cloth's height, and from the table's middle to the noses of its cushions. */
#define TABLE_Y 0.79f
#define TABLE_Z (-1.8f)
#define TABLE_HALF_WIDTH 0.4953f
#define TABLE_HALF_LENGTH 0.9906f
#define CUSHION_WIDTH 0.05f
#define CUSHION_HEIGHT 0.04f /* and that of the rail, behind it */
#define RAIL_WIDTH 0.105f
#define HEAD_SPOT (TABLE_Z + TABLE_HALF_LENGTH / 2)
#define FOOT_SPOT (TABLE_Z - TABLE_HALF_LENGTH / 2)
/* The middle of the cue's rest, the foot of the bench, and the slate that keeps the game. */
#define CUE_REST V3(0.62f, 0.9f, 0.25f)
#define BENCH V3(0.0f, 0.0f, -4.75f)
#define POOL_SLATE V3(0.0f, 1.82f, -5.1f)
#define POOL_SLATE_SIZE V2(2.1f, 0.84f)

enum { POCKET_COUNT = 6 };

/* The middle of a pocket's mouth, on the cloth. */
vec3s pool_table_pocket(int index);
/* How far a point is outside the noses of the cushions, on the level. */
float pool_table_beyond(vec3s point);
void pool_table_build(Stage *stage);

/* room.c */
void pool_room_build(Stage *stage);
void pool_room_furnish(Stage *stage);

/* break.c: the break. The integrator takes impacts one pair at a time, which is right for balls
 * that lie apart, but turns a tight rack into a Newton's cradle from which two balls leave. A real
 * blow presses on many balls at once. So for the step or two that it takes to cross the rack, the
 * object balls push on each other with Hertz's elastic force instead, in short substeps. */
enum { OBJECT_BALLS = 15, ALL_BALLS = SOLIDS | STRIPES | 1 << EIGHT };

/* The object balls of one world. */
typedef struct ObjectBalls {
    BodyId ids[OBJECT_BALLS]; /* by number, from 1; zero once off the table */
    bool tight;               /* they are racked, and nothing has disturbed them */
    bool elastic;
} ObjectBalls;

/* Call between steps. `cue` may be zero. */
void pool_break_step(ObjectBalls *balls, World *world, BodyId cue, float seconds);
/* For the world's ForceHook. */
void pool_break_press(const ObjectBalls *balls, const Substep *substep);

/* racks.c. Places are (x, z). */
typedef struct SetShot {
    const char *title, *task;
    vec2s white, ball;
    vec2s ring;   /* where the white must stop, once the ball is potted */
    float radius; /* zero if it need only hit the eight first */
} SetShot;

Rack pool_rack_kind(const Spin *spin);
/* NULL unless spin.rack chooses one. */
const SetShot *pool_set_shot(const Spin *spin);
/* Where the balls start, on the cloth. The second returns the set of those that it places. */
vec3s pool_rack_white(const Spin *spin);
unsigned pool_rack_spots(const Spin *spin, Random *random, vec3s spots[OBJECT_BALLS]);
bool pool_set_shot_is_made(const SetShot *shot, const PoolStroke *stroke, vec3s white);

/* pool.c plays the game, and draw.c shows it. */
typedef enum PoolPlay { PLAY_NONE, PLAY_STROKE, PLAY_PRACTICE } PoolPlay;

/* The balls at rest, by their points on the cloth. */
typedef struct PoolLayout {
    unsigned up;
    vec3s spots[OBJECT_BALLS], white;
    bool tight;
} PoolLayout;

typedef struct Pool {
    Spin *spin;
    Prop *looks[2]; /* solid, and striped */
    PoolCue cue;
    Random random;
    ObjectBalls balls;
    ObjectBalls copies; /* in the ghosts' world, for the ghost to strike */
    int potted;

    PoolPlay play;     /* what set the balls moving */
    PoolStroke stroke; /* and what has come of it so far */
    bool miscue;
    bool played_out;   /* a set shot or a single ball has been played since it was set up */
    PoolLayout before; /* which a practice shot must leave as it was */
    int still_steps;
    EightBall game;
    int strokes, made; /* in this game; or at this set shot, and how many came off */
} Pool;

/* Hooks for set-ups, in racks.c. */
void pool_placed(void *state, BodyId id);
bool pool_lose(void *state, BodyId id);
/* The set of object balls that are on the table. */
unsigned pool_balls_up(const Pool *pool);
vec3s pool_ball_color(int number);
void pool_draw(const void *state, const Moment *moment, DrawList *list);
