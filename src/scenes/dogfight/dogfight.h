/* The dogfight's state, shared by its files: first each part's, and then the whole. */
#pragma once

#include "scenes/dogfight/weapons.h"
#include "scenes/shared/sparks.h"
#include "stage/goals.h"

/* effects.c: what hits look like: fireballs, and ripples in the shield. They change nothing in the
 * game. */
enum { MAX_BLASTS = 16, MAX_RIPPLES = 8 };

typedef struct Blast {
    vec3s position, velocity;
    float left;   /* seconds; zero once it is over */
    float radius; /* of its fireball, at the last */
    uint32_t seed;
} Blast;

typedef struct Ripple {
    Pose pose; /* it spreads in this pose's x-y plane */
    vec3s color;
    float radius;
    float left;
} Ripple;

/* Start from zero, with effects_build. The oldest of each kind gives way to a new one. */
typedef struct Effects {
    Random random;
    MeshId heart, cinder;
    Blast blasts[MAX_BLASTS];
    Ripple ripples[MAX_RIPPLES];
    int next_blast, next_ripple;
    Sparks sparks;
    /* The light on the deck from fireballs, near misses and damage. */
    vec3s glare, glare_from;
} Effects;

void effects_build(Effects *effects, Stage *stage, uint64_t seed);
/* `size` is 1 for a fighter. */
void effects_explode(Effects *effects, vec3s position, vec3s velocity, float size, vec3s head);
/* A bolt strikes something that it cannot destroy. */
void effects_scorch(Effects *effects, vec3s position, vec3s velocity);
/* Something is stopped by a field at `position`, whose surface faces along `normal`. */
void effects_ripple(Effects *effects, vec3s position, vec3s normal, float radius, vec3s color);
/* Lights the deck from the direction of `source`. */
void effects_glare(Effects *effects, vec3s source, vec3s color);
void effects_step(Effects *effects);
void effects_draw(const Effects *effects, float blend, DrawList *list);

/* wreckage.c: what is left of fighters: a hull and two wings each, which tumble as free bodies and
 * burn out. */
enum { WRECK_PIECES = 3, MAX_PIECES = 16 * WRECK_PIECES };

#define PIECE_SECONDS 5.0f

typedef struct Piece {
    BodyId body; /* zero if there is none */
    bool wing;
    float age;
} Piece;

/* The oldest wreck gives way to a new one. */
typedef struct Wreckage {
    Prop *hull, *wing;
    Piece pieces[MAX_PIECES];
    int next;
} Wreckage;

/* Adds the pieces of `fighter`, which the caller then removes. The blast is an inner force, so they
 * keep its momentum and its angular momentum. */
void wreckage_add(Wreckage *wreckage, BodyId fighter, Random *random);
void wreckage_step(Wreckage *wreckage);
void wreckage_draw(const Wreckage *wreckage, float blend, DrawList *list);

/* salvage.c: scrap to throw, and pods to catch. */
enum { MAX_SCRAP = 4, MAX_PODS = 3 };

typedef enum ScrapState { SCRAP_TOWED, SCRAP_LYING, SCRAP_SLUNG } ScrapState;

typedef struct Scrap {
    BodyId body; /* zero if there is none */
    ScrapState state;
    float age;  /* in that state */
    vec3s goal; /* where it is towed to, or the way that it is slung */
    int quarry; /* the bogey that it is slung at, or NO_BOGEY */
} Scrap;

typedef enum PodKind { POD_REPAIR, POD_COOLANT, POD_KINDS } PodKind;

typedef struct Pod {
    BodyId body; /* zero if there is none */
    PodKind kind;
    vec3s goal; /* where it is towed to, and from there drifts astern */
    bool drifting;
} Pod;

typedef struct Salvage {
    Stage *stage;
    Prop *scrap_prop, *pod_props[POD_KINDS];
    Scrap scrap[MAX_SCRAP];
    Pod pods[MAX_PODS];
    float scrap_rest; /* s until another piece may come */
    int throws, catches;
} Salvage;

void salvage_build(Salvage *salvage, Stage *stage);
/* The world's force hook, whose `user` is the Salvage: the deck's plates are magnets. */
ForceHook salvage_attract;
/* Each does nothing if there is enough already. */
void salvage_add_scrap(Salvage *salvage, vec3s position, Random *random);
void salvage_add_pod(Salvage *salvage, vec3s position, PodKind kind, vec3s head);
/* Before the world's step. */
void salvage_step(Salvage *salvage, const Input *input, const Bogeys *bogeys, Cues *cues);
/* True if a hand has touched or taken a pod, which is then gone. */
bool salvage_catch(Salvage *salvage, const Input *input, PodKind *kind, Cues *cues);
void salvage_draw(const Salvage *salvage, float blend, DrawList *list);
void salvage_digest(const Salvage *salvage, Digest *digest);

/* sounds.c: all that the dogfight sounds like. Space is silent; the deck's computer is not. */
extern const Sound dogfight_cannon, dogfight_laser, dogfight_whizz, dogfight_explosion,
    dogfight_kill, dogfight_damage, dogfight_deflect, dogfight_warning, dogfight_fanfare,
    dogfight_defeat, dogfight_engine, dogfight_hum, dogfight_pistol, dogfight_parry, dogfight_clang,
    dogfight_pod, dogfight_torpedo;

/* Ends with NULL. */
extern const Sound *const dogfight_sounds[];

/* From all around. */
void cue_chime(Cues *cues, const Sound *sound, float pitch);

enum { GOAL_HANDLES, GOAL_LEAD, GOAL_SCRAP, GOAL_MIRROR, GOAL_CRUISER, DOGFIGHT_GOALS };

/* A bolt hits if it comes this near the point between the eyes, m: a lean is enough to dodge. */
#define HEAD_RADIUS 0.25f

typedef struct Dogfight {
    Stage *stage;
    World *world;
    Random random;
    BodyId dome;

    Game game;
    Squadron squadron;
    Cruiser cruiser;
    Torpedoes torpedoes;
    Bogeys bogeys; /* as of the end of the last step */
    Cannon cannon;
    Sidearms sidearms;
    Salvage salvage;
    Bolts green, amber; /* theirs and ours */
    Wreckage wreckage;
    Effects effects;

    Pose head;
    int near_misses;
    int quarry; /* the bogey to aim at, for a player who does not aim; or NO_BOGEY */
    /* An attacker where the player is not looking. */
    float alarm; /* 1 while there is one, and then fading */
    float alarm_bearing;
    float warning_rest; /* seconds until it may sound again */
} Dogfight;

static inline int hand_toward(Pose head, vec3s point) {
    return pose_local_point(head, point).x < 0.0f ? HAND_LEFT : HAND_RIGHT;
}

/* combat.c, after the world's step. */
void combat_land_ours(Dogfight *dogfight, Cues *cues);
void combat_land_theirs(Dogfight *dogfight, vec3s head_before, Cues *cues);
void combat_return_fire(Dogfight *dogfight, Cues *cues);

/* alerts.c, after the world's step. They change nothing in the game. */
void alerts_impacts(Dogfight *dogfight, Cues *cues);
void alerts_threats(Dogfight *dogfight, Cues *cues);
void alerts_engines(const Dogfight *dogfight, Cues *cues);

void dogfight_draw(const void *state, const Moment *moment, DrawList *list);
void dogfight_overlay(const void *state, const Moment *moment, DrawList *list);
void instruments_draw(const Dogfight *dogfight, const Moment *moment, DrawList *list);
