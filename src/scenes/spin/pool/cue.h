/* The cue in the hands, and what its tip does to the balls.
 *
 * In one hand it goes where that hand does. With the other closed on it farther forward, it runs
 * through that bridge. The trigger locks its line. Hands have no real table to lean on, so the cue
 * rises by itself to lie on the cloth and the rail. It passes through balls, and only its tip acts.
 */
#pragma once

#include "scenes/spin/spin.h"

/* For the balls, and for the rest, in whose forks a held cue would catch. */
enum { GROUP_CUE_PASSES = 1 << 9, CUE_COUNT = 3 };

typedef enum CueHold { CUE_LOOSE, CUE_CARRIED, CUE_BRIDGED, CUE_LOCKED } CueHold;

typedef struct PoolCue {
    Spin *spin;
    Prop *prop;
    BodyId bodies[CUE_COUNT];
    BodyId held; /* the one in play */
    CueHold hold;
    int hand;        /* that drives it */
    Pose pose;       /* along the line of the stroke, in the last step */
    Pose rested;     /* the same, on the rail: where its body is drawn to */
    bool hindered;   /* something keeps it from there */
    Pose locked;     /* as the trigger went down */
    vec3s lock_palm; /* and where the hand was */
} PoolCue;

typedef struct CueBlow {
    Motion motion;
    bool miscue;
} CueBlow;

/* What a cue that moves along `direction` at `speed` gives a ball at rest. `offset` is from the
 * ball's centre to where they touch, as seen along the cue, in radii. */
CueBlow pool_cue_blow(const BallSpec *ball, vec3s direction, float speed, vec3s offset);
/* The same for a mouse's stroke. */
CueBlow pool_cue_pulled(const Spin *spin, const Pull *pull, vec3s ahead);

void pool_cue_build(PoolCue *cue, Spin *spin);
/* Before the world's step. A blow on the cue ball sets Spin.played; one on any of the `others`, of
 * which some may be zero, only moves it. Returns whether there was a miscue. */
bool pool_cue_prepare(PoolCue *cue, const BodyId *others, int other_count, Cues *cues);
void pool_cue_draw(const PoolCue *cue, const Moment *moment, DrawList *list);
void pool_cue_digest(const PoolCue *cue, Digest *digest);
