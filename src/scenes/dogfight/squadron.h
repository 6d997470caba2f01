/* The fighters of one wave, and their tactics. */
#pragma once

#include "scenes/dogfight/deck.h"
#include "scenes/dogfight/game.h"

/* airframe.c: the fighter as an object: its size, mass and props. Its nose is along -z. */
/* Metres. All of a fighter is within FIGHTER_RADIUS of its centre. */
#define FIGHTER_RADIUS 3.6f
#define HULL_RADIUS 1.0f
#define WING_RADIUS 2.5f
#define WING_OFFSET 1.95f /* from the fighter's centre to a wing's */
#define WING_DISH 0.7f    /* how much farther out a wing's rim is than its hub */

/* Kilograms. */
#define HULL_MASS 1600.0f
#define WING_MASS 450.0f
#define FIGHTER_MASS (HULL_MASS + 2.0f * WING_MASS)

enum { SUBSTANCE_AIRFRAME = SUBSTANCE_CUSTOM };

/* Where a wing sits in the fighter; `side` is 1 for the right and -1 for the left. */
Pose airframe_wing_pose(float side);
/* The mouth of a gun, in the fighter. */
vec3s airframe_muzzle(float side);

/* An ace is fast and always evades. A bomber is slow and armoured, and launches torpedoes. A guard
 * has a screen before it, which stops bolts. */
typedef enum FighterKind {
    FIGHTER_PLAIN,
    FIGHTER_ACE,
    FIGHTER_BOMBER,
    FIGHTER_GUARD,
    FIGHTER_KINDS
} FighterKind;

Prop *airframe_fighter(Stage *stage, FighterKind kind);
/* A wing or a hull as wreckage, whose tint dims its embers. */
Prop *airframe_piece(Stage *stage, bool wing);

/* flight.c: the autopilot. It moves nothing itself: it gives the body a force and a torque. */
/* What the thrusters can give, m/s². */
#define FLIGHT_MAX_ACCELERATION 70.0f

typedef struct Steering {
    vec3s heading; /* for the nose; unit */
    float speed;
    vec3s sidestep;    /* a velocity to add, without turning */
    float least_climb; /* m/s: the thrusters keep its upward speed above this, come what may */
    float roll_rate;   /* if given, it rolls at this many rad/s instead of banking */
} Steering;

/* Pushes the body toward the course, for the next step. */
void flight_steer(World *world, BodyId body, const Steering *course);

/* A weave of the nose: yaw and pitch, each on a sine of its own. */
typedef struct Swerve {
    vec2s phase, rate; /* x is yaw and y pitch; rad and rad/s */
} Swerve;

/* The phases are random. The rates come from `serial`, so no two fighters keep step for long. */
Swerve swerve_create(int serial, Random *random);
void swerve_advance(Swerve *swerve, float seconds);
/* `heading`, turned by the swerve. `amplitude` is that of the yaw, rad. */
vec3s swerve_apply(const Swerve *swerve, vec3s heading, float amplitude);

/* The sidestep that keeps `clearance` from something at `offset` with a relative `velocity`, if
 * they would otherwise pass closer within `horizon` seconds. */
vec3s flight_avoid(vec3s offset, vec3s velocity, float clearance, float horizon);

/* The geometry of shooting: when to fire, and where to aim. */
/* A fighter fires when its aim point is within this many metres of the head. */
#define AIM_RADIUS 5.0f

/* The point as far along the shooter's nose as the target is from the shooter. */
vec3s gunnery_aim_point(Pose shooter, vec3s target);
bool gunnery_aim_test(Pose shooter, vec3s target);

/* Where a bolt that leaves `muzzle` now meets a target that holds its velocity. For a target that
 * outruns the bolt there is no such place, and this is the target itself. */
vec3s gunnery_lead(vec3s muzzle, float bolt_speed, vec3s position, vec3s velocity);

/* squadron.c: the wave. No fighter fires from farther than this, m. */
#define FIGHTER_RANGE 110.0f

enum { BOMBER_ARMOUR = 4, MAX_OBSTACLES = 6 };

typedef enum Tactic {
    TACTIC_ATTACK, /* swoops at the head, swerving */
    TACTIC_BREAK,  /* passes over the deck, or beside it */
    TACTIC_RALLY,  /* flies out to where its next run starts */
    TACTIC_WAIT,   /* circles there until it is sent in */
} Tactic;

typedef struct Fighter {
    BodyId body;              /* zero once it is destroyed */
    vec3s position, velocity; /* the body's, kept here for the searches over all fighters */
    Tactic tactic;
    vec3s goal;
    int leader; /* the index of the fighter that it keeps formation on, or -1 */
    vec3s slot; /* its place in the leader's level frame */
    Swerve swerve;
    vec3s sidestep; /* from its last look around */
    vec3s jink;     /* the way that it evades */
    float since_jink, reload, age;
    int shots;
    FighterKind kind;
    int wounds;   /* the bolts that it has taken */
    bool cleared; /* to finish its run close to the deck */
} Fighter;

typedef struct Squadron {
    World *world;
    Prop *airframes[FIGHTER_KINDS];
    Random random;
    Difficulty difficulty;
    Fighter fighters[MAX_FIGHTERS];
    int count, alive; /* of this wave: all, and those left */
    int serial;       /* fighters ever launched */
    int turn;         /* whose turn it is to look around */
    float since_order;
    float passes;                   /* how many close passes may be cleared now */
    vec3s obstacles[MAX_OBSTACLES]; /* the parts of a cruiser */
    int obstacle_count;
} Squadron;

/* Replaces all fighters with a new wave. An `opening` wave's first flight starts close by. */
void squadron_launch(Squadron *squadron, const Difficulty *difficulty, bool opening);
/* Adds one fighter, flying along its nose; there must be room. */
Fighter *squadron_add(Squadron *squadron, Pose pose, Tactic tactic);
void squadron_remove(Squadron *squadron, Fighter *fighter);

/* Before the world's step: decides and steers. In a `truce` nobody attacks. */
void squadron_steer(Squadron *squadron, vec3s head, bool truce);
/* After the world's step. */
void squadron_follow_bodies(Squadron *squadron, vec3s head);

/* Whether its guns are loaded, and its aim test passes. */
bool squadron_may_fire(const Squadron *squadron, const Fighter *fighter, vec3s head);
/* Their guns swivel: once the aim test passes, a shot is laid on this point, near the head. */
vec3s squadron_scatter(Squadron *squadron, vec3s muzzle, vec3s head);
/* Whether it has a screen, and that stops what comes from `point`. */
bool squadron_is_guarded(const Squadron *squadron, const Fighter *fighter, vec3s point);
/* Tells a fighter that it is being shot at; it may jink. */
void squadron_threaten(Squadron *squadron, Fighter *fighter);

/* NULL if there is none. */
const Fighter *squadron_nearest(const Squadron *squadron, vec3s point);
void squadron_digest(const Squadron *squadron, Digest *digest);
