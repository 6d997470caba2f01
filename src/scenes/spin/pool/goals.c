#include "scenes/spin/pool/pool.h"
#include "scenes/spin/sport_goals.h"

#define FIRM 0.7f         /* m/s, as the white strikes */
#define DEAD_WITHIN 0.05f /* m */
#define AT_REST 0.005f    /* m/s */
#define LEAST_DRAW 0.15f  /* m, back along its line */

enum { GOAL_BREAK, GOAL_POT, GOAL_STUN, GOAL_DRAW, GOAL_SIDE, GOAL_COUNT };

static const Goal goals[GOAL_COUNT] = {
    [GOAL_BREAK] = {"break", "Break the rack",
                    "The white's momentum is shared out among all fifteen.", TROPHY_STAR},
    [GOAL_POT] = {"pot", "Pot a ball with a stroke of your own",
                  "A ball sets off along the line between the two centres as they touch.",
                  TROPHY_BALL},
    [GOAL_STUN] = {"stun", "Hit a ball firmly, and stop the white dead",
                   "Equal balls swap speeds, if the hit is full and the white is not rolling.",
                   TROPHY_RING},
    [GOAL_DRAW] = {"draw", "Draw the white back off a ball to a cushion",
                   "Strike it low. Its backspin outlives the hit, and then grips the cloth.",
                   TROPHY_SPIRAL},
    [GOAL_SIDE] = {"side", "Make the side shot, under Pool rack in Settings",
                   "Sidespin does little on the cloth, but it bites on a cushion.", TROPHY_CUP},
};
const GoalSet pool_goals = {"pool", goals, GOAL_COUNT};

typedef struct PoolGoals {
    const Pool *pool;
    int shot;              /* the number of the one that is watched */
    vec3s white, velocity; /* after the last step */
    /* From the white's first hit until its next. */
    bool free, has_hit;
    vec3s hit, line;
    float speed, farthest;
} PoolGoals;

/* What the white struck in this step, as a substance; or zero. */
static int struck_by_white(const World *world, BodyId white) {
    int count = 0;
    const Impact *impacts = world_impacts(world, &count);
    for (const Impact *impact = impacts; impact < impacts + count; impact++) {
        const BodyId other = impact->a == white ? impact->b : impact->b == white ? impact->a : 0;
        const int substance = world_has(world, other) ? world_info(world, other)->substance : 0;
        if (substance == SUBSTANCE_POOL_BALL || substance == SUBSTANCE_CUSHION) {
            return substance;
        }
    }
    return 0;
}

static void follow_white(PoolGoals *watch, vec3s at, vec3s velocity) {
    const Pool *pool = watch->pool;
    const Stage *stage = pool->spin->stage;
    if (!watch->has_hit && pool->stroke.first_hit != 0) {
        watch->has_hit = true;
        watch->free = pool->play == PLAY_STROKE && !pool->stroke.breaks;
        watch->hit = at;
        watch->line = vec3_direction(vec3_level(watch->velocity), VEC3_AHEAD);
        watch->speed = glms_vec3_norm(watch->velocity);
        watch->farthest = 0.0f;
        if (pool->stroke.breaks) {
            goals_meet(stage, GOAL_BREAK, at);
        }
    } else if (watch->free) {
        const vec3s run = glms_vec3_sub(at, watch->hit);
        const int struck = struck_by_white(stage->world, pool->spin->tee.ball);
        const bool resting = glms_vec3_norm(velocity) + glms_vec3_norm(watch->velocity) < AT_REST;
        watch->farthest = fmaxf(watch->farthest, glms_vec3_norm(run));
        watch->free = struck == 0 && !resting;
        if (resting && watch->speed >= FIRM && watch->farthest < DEAD_WITHIN) {
            goals_meet(stage, GOAL_STUN, at);
        } else if (struck == SUBSTANCE_CUSHION && glms_vec3_dot(run, watch->line) < -LEAST_DRAW) {
            goals_meet(stage, GOAL_DRAW, at);
        }
    }
}

static void step(void *state, const Input *input, Cues *cues) {
    (void)input;
    (void)cues;
    PoolGoals *watch = state;
    const Pool *pool = watch->pool;
    const Spin *spin = pool->spin;
    const World *world = spin->stage->world;
    if (watch->shot != spin->shot_count) {
        watch->shot = spin->shot_count;
        watch->free = watch->has_hit = false;
    }
    if (spin->tee.ball == 0 || world_is_held(world, spin->tee.ball)) {
        watch->free = false;
    } else if (pool->play != PLAY_NONE) {
        watch->white = world_position(world, spin->tee.ball);
        follow_white(watch, watch->white, world_velocity(world, spin->tee.ball));
        watch->velocity = world_velocity(world, spin->tee.ball);
    }
    if (pool->made > 0 && pool_rack_kind(spin) == RACK_SIDE) {
        goals_meet(spin->stage, GOAL_SIDE, watch->white);
    }
}

void pool_goals_potted(const Pool *pool, vec3s pocket) {
    if (pool->play == PLAY_STROKE && pool->stroke.first_hit != 0) {
        goals_meet(pool->spin->stage, GOAL_POT, pocket);
    }
}

void pool_goals_attach(const Pool *pool) {
    PoolGoals *watch = ARENA_NEW(pool->spin->stage->arena, PoolGoals);
    watch->pool = pool;
    stage_attach(pool->spin->stage, &(Hooks){.step = step}, watch);
}
