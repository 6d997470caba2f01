/* Pool. The balls curve, draw and follow by friction with the cloth; the air is left out. */
#include "scenes/spin/pool/pool.h"
#include "scenes/spin/sport_goals.h"

#define STILL 0.005f /* m/s */

/* How long the balls lie still before a stroke is judged, and before they are set up again. */
enum { JUDGE_STEPS = STEPS_PER_SECOND / 10, RERACK_STEPS = 2 * STEPS_PER_SECOND };

static Site site(const Spin *spin) {
    return (Site){
        .grounds = {.low = V2(-34, -40),
                    .high = V2(38, 28),
                    .stripe = V2(2, 4),
                    .pavilion = V2(9, -44),
                    .flag = V2(-13.0f, -38.0f),
                    .marquee = V2(0, 16),
                    .bandstand = V2(17, -1),
                    .shade = V2(0, -2.5f),
                    .shade_radius = 7.0f},
        .layout = {.hint = "The cue is at your right. Take it in both hands, and strike the "
                           "white.|Press on the cloth to aim, pull back, and let go.|Aim at the "
                           "cloth, hold RT for power, and let go.",
                   .gaze = V3(0.0f, TABLE_Y, -2.55f),
                   .sign = spin_facing_start(V3(-2.1f, 1.0f, -3.7f)),
                   .roam_min = V2(-28, -28),
                   .roam_max = V2(28, 24)},
        .tee = pool_rack_white(spin),
        .board = V3(1.9f, 1.0f, -3.0f),
        .board_width = 0.95f,
        .graph = V3(2.35f, 1.87f, -3.85f),
        .graph_width = 1.2f,
        .rack = V3(-1.3f, 0.7f, -1.5f),
        .plays_as_it_lies = pool_rack_kind(spin) != RACK_SINGLE,
    };
}

static void clear_balls(World *world, ObjectBalls *balls) {
    for (int i = 0; i < OBJECT_BALLS; i++) {
        body_discard(world, &balls->ids[i]);
    }
    pool_break_step(balls, world, 0, STEP_SECONDS); /* ends a break that was under way */
}

unsigned pool_balls_up(const Pool *pool) {
    unsigned up = 0;
    for (int i = 0; i < OBJECT_BALLS; i++) {
        up |= pool->balls.ids[i] != 0 ? 2U << i : 0;
    }
    return up;
}

vec3s pool_ball_color(int number) {
    static const vec3s colors[] = {{{0.9f, 0.55f, 0.01f}},   {{0.01f, 0.05f, 0.5f}},
                                   {{0.7f, 0.015f, 0.01f}},  {{0.13f, 0.02f, 0.3f}},
                                   {{0.9f, 0.17f, 0.01f}},   {{0.01f, 0.25f, 0.04f}},
                                   {{0.22f, 0.02f, 0.015f}}, {{0.006f, 0.006f, 0.007f}}};
    return colors[(number - 1) % COUNT(colors)];
}

static void add_ball(Pool *pool, int number, vec3s spot) {
    Prop *look = pool->looks[number > EIGHT];
    look->look.tint = pool_ball_color(number);
    look->body.tag = number;
    /* Its number tilts up to the eye. */
    const BodyId ball =
        prop_place(look, (Pose){balls_resting_on(pool->spin, spot), quat_yaw_pitch(0.0f, -0.6f)});
    prop_placement(pool->spin->stage, ball)->roams = true;
    pool->balls.ids[number - 1] = ball;
}

static void set_out(Pool *pool, const PoolLayout *layout) {
    clear_balls(pool->spin->stage->world, &pool->balls);
    for (int number = 1; number <= OBJECT_BALLS; number++) {
        if (layout->up & 1U << number) {
            add_ball(pool, number, layout->spots[number - 1]);
        }
    }
    pool->balls.tight = layout->tight;
}

static void rack(Pool *pool) {
    const Spin *spin = pool->spin;
    pool->before.up = pool_rack_spots(spin, &pool->random, pool->before.spots);
    pool->before.white = pool_rack_white(spin);
    pool->before.tight = pool_rack_kind(spin) == RACK_FULL;
    set_out(pool, &pool->before);
}

static void put_white_back(const Pool *pool) {
    const Spin *spin = pool->spin;
    world_place(spin->stage->world, spin->tee.ball,
                pose_at(balls_resting_on(spin, pool->before.white)));
}

/* The nearest free place to a spot, along the table's length. */
static vec3s free_spot(const Pool *pool, vec3s spot) {
    enum { TRIES = 180 };
    const Spin *spin = pool->spin;
    for (int i = 0; i < TRIES; i++) {
        const int stride = i % 2 ? (i + 1) / 2 : -i / 2;
        const vec3s place = vec3_along(spot, VEC3_AHEAD, 0.015f * (float)stride);
        const Proximity around = {.point = vec3_along(place, VEC3_UP, POOL_RADIUS + 0.005f),
                                  .reach = POOL_RADIUS + 0.003f,
                                  .ignores = GROUPS_UNSEEN};
        if (fabsf(place.z - TABLE_Z) < TABLE_HALF_LENGTH &&
            world_nearest(spin->stage->world, &around).body == 0) {
            return place;
        }
    }
    return spot;
}

static void remember_layout(Pool *pool) {
    const World *world = pool->spin->stage->world;
    const vec3s white = shots_tee_position(pool->spin);
    pool->before.up = pool_balls_up(pool);
    pool->before.tight = pool->balls.tight;
    pool->before.white = V3(white.x, TABLE_Y, white.z);
    for (int i = 0; i < OBJECT_BALLS; i++) {
        if (pool->balls.ids[i] != 0) {
            pool->before.spots[i] =
                vec3_along(world_position(world, pool->balls.ids[i]), VEC3_UP, -POOL_RADIUS);
        }
    }
}

static void spot_the_eight(Pool *pool) {
    if (pool->balls.ids[EIGHT - 1] == 0) {
        add_ball(pool, EIGHT, free_spot(pool, V3(0, TABLE_Y, FOOT_SPOT)));
    }
}

static void judge_stroke(Pool *pool, Cues *cues) {
    const Spin *spin = pool->spin;
    const SetShot *shot = pool_set_shot(spin);
    bool won = false;
    if (pool_rack_kind(spin) == RACK_FULL) {
        eight_ball_judge(&pool->game, &pool->stroke);
        won = pool->game.winner != 0;
        if (!won) {
            spot_the_eight(pool);
        }
        remember_layout(pool);
    } else if (shot != NULL) {
        won = pool_set_shot_is_made(shot, &pool->stroke, shots_tee_position(spin));
        pool->made += won;
    }
    if (won) {
        cue_at(cues, &sport_cheer, V3(4.0f, 1.6f, TABLE_Z), 0.3f, 1.0f);
    }
    pool->play = PLAY_NONE;
}

/* Whether the balls are to go back to where they were, before another stroke counts. */
static bool must_reset(const Pool *pool) {
    if (pool_rack_kind(pool->spin) == RACK_FULL) {
        return pool->strokes > 0 && (pool->play == PLAY_PRACTICE || pool->game.winner != 0);
    }
    return pool->played_out;
}

static void begin_play(Pool *pool, bool miscue, Cues *cues) {
    const Spin *spin = pool->spin;
    const Rack kind = pool_rack_kind(spin);
    if (pool->play == PLAY_STROKE) {
        judge_stroke(pool, cues);
    }
    if (kind == RACK_SINGLE && spin->thrown == 0) {
        rack(pool);
    }
    pool->play = spin->played != 0 && !must_reset(pool) ? PLAY_STROKE : PLAY_PRACTICE;
    pool->played_out = kind != RACK_SINGLE || spin->played != 0;
    pool->miscue = miscue;
    pool->still_steps = 0;
    if (pool->play == PLAY_STROKE && kind == RACK_FULL) {
        pool->game = pool->strokes == 0 ? (EightBall){0} : pool->game;
        spot_the_eight(pool);
    }
    pool->strokes += pool->play == PLAY_STROKE;
    pool->stroke = (PoolStroke){.up = pool_balls_up(pool), .breaks = pool->balls.tight};
}

static void prepare(void *state, const Input *input, Cues *cues) {
    (void)input;
    Pool *pool = state;
    Spin *spin = pool->spin;
    const World *world = spin->stage->world;
    const vec3s ahead = shots_ahead(spin->heading);
    bool miscue = spin->played != 0 && pool_cue_pulled(spin, &spin->pull, ahead).miscue;
    miscue |= pool_cue_prepare(&pool->cue, pool->balls.ids,
                               pool->play == PLAY_NONE ? OBJECT_BALLS : 0, cues);
    if (spin->fired == 0 && spin->thrown == 0 && spin->played == 0) {
        return;
    }
    begin_play(pool, miscue, cues);
    /* The ghost plays the same shot on a copy of the table. */
    clear_balls(spin->ghosts.world, &pool->copies);
    for (int i = 0; i < OBJECT_BALLS; i++) {
        const BodyId ball = pool->balls.ids[i];
        if (ball != 0 && ball != spin->thrown) {
            const Motion motion = {.velocity = world_velocity(world, ball),
                                   .spin = world_spin(world, ball)};
            pool->copies.ids[i] = shots_add_ghost(spin, world_position(world, ball), motion, 0);
        }
    }
    pool->copies.tight = pool->balls.tight;
    pool_break_step(&pool->balls, spin->stage->world, spin->tee.ball, STEP_SECONDS);
}

typedef enum Lie { LIE_IN_PLAY, LIE_POTTED, LIE_OFF_THE_TABLE } Lie;

static Lie lie_of(const World *world, BodyId ball) {
    const vec3s at = world_position(world, ball);
    const float radius = world_info(world, ball)->radius;
    if (world_is_held(world, ball)) {
        return LIE_IN_PLAY;
    }
    /* A low ball can cross the line of the noses only at a pocket, which then keeps it. */
    const float beyond = pool_table_beyond(at);
    if (fabsf(at.y - TABLE_Y) < 1.5f * radius && beyond > radius && beyond < 0.15f) {
        return LIE_POTTED;
    }
    if (at.y < TABLE_Y && at.y > TABLE_Y - 0.2f && beyond < 0.15f) {
        return LIE_POTTED;
    }
    const bool lodged = beyond > 0.15f && glms_vec3_norm(world_velocity(world, ball)) < 0.01f;
    return lodged || at.y < 2.0f * radius ? LIE_OFF_THE_TABLE : LIE_IN_PLAY;
}

static Lie judge(const World *world, BodyId ball, Cues *cues) {
    const Lie lie = lie_of(world, ball);
    if (lie == LIE_POTTED) {
        cue_at(cues, &sport_pocket, world_position(world, ball), 0.8f, 1.0f);
    }
    return lie;
}

/* Where to send the cue ball for the straightest pot: the place at which it would touch an object
 * ball on the line to a pocket. It takes no account of balls in the way. */
static vec3s mark(const Spin *spin, const Pool *pool) {
    const Rack kind = pool_rack_kind(spin);
    if (pool->balls.tight || kind == RACK_SIDE) {
        return balls_resting_on(spin, V3(0, TABLE_Y, FOOT_SPOT));
    }
    if (kind != RACK_FULL) {
        return balls_resting_on(spin, pool->before.spots[0]);
    }
    const vec3s cue = shots_tee_position(spin);
    vec3s best = balls_resting_on(spin, V3(0, TABLE_Y, FOOT_SPOT));
    float least = INFINITY;
    for (int pair = 0; pair < OBJECT_BALLS * POCKET_COUNT; pair++) {
        const BodyId ball = pool->balls.ids[pair / POCKET_COUNT];
        if (ball == 0) {
            continue;
        }
        const vec3s at = world_position(spin->stage->world, ball);
        const vec3s run =
            glms_vec3_sub(balls_resting_on(spin, pool_table_pocket(pair % POCKET_COUNT)), at);
        const vec3s touch = vec3_along(at, vec3_direction(run, VEC3_AHEAD), -2 * spin->spec.radius);
        const vec3s approach = glms_vec3_sub(touch, cue);
        const float cut = vec3_angle_between(approach, run);
        const float difficulty = 3.0f * cut * cut + glms_vec3_norm(run) + glms_vec3_norm(approach);
        if (difficulty < least) {
            least = difficulty;
            best = touch;
        }
    }
    return best;
}

static void watch_impacts(Pool *pool) {
    const World *world = pool->spin->stage->world;
    const BodyId white = pool->spin->tee.ball;
    PoolStroke *stroke = &pool->stroke;
    int count = 0;
    const Impact *impacts = world_impacts(world, &count);
    for (const Impact *impact = impacts; impact < impacts + count; impact++) {
        const BodyId other = impact->a == white ? impact->b : impact->b == white ? impact->a : -1;
        for (int i = 0; i < OBJECT_BALLS && stroke->first_hit == 0; i++) {
            stroke->first_hit = pool->balls.ids[i] == other ? i + 1 : 0;
        }
        stroke->cushion |= stroke->first_hit != 0 && world_has(world, impact->b) &&
                           world_info(world, impact->b)->substance == SUBSTANCE_CUSHION;
    }
}

static void take_balls_out_of_play(Pool *pool, Cues *cues) {
    Spin *spin = pool->spin;
    World *world = spin->stage->world;
    for (int i = 0; i < OBJECT_BALLS; i++) {
        if (pool->copies.ids[i] != 0 &&
            lie_of(spin->ghosts.world, pool->copies.ids[i]) != LIE_IN_PLAY) {
            body_discard(spin->ghosts.world, &pool->copies.ids[i]);
        }
        const Lie lie =
            pool->balls.ids[i] != 0 ? judge(world, pool->balls.ids[i], cues) : LIE_IN_PLAY;
        if (lie == LIE_POTTED) {
            pool->potted++;
            cue_haptic(cues, spin->pointing_hand, 0.3f, 0.08f);
            pool_goals_potted(pool, world_position(world, pool->balls.ids[i]));
        }
        if (lie != LIE_IN_PLAY) {
            body_discard(world, &pool->balls.ids[i]);
            *(lie == LIE_POTTED ? &pool->stroke.potted : &pool->stroke.jumped) |= 2U << i;
        }
    }
    if (spin->tee.ball != 0 && judge(world, spin->tee.ball, cues) != LIE_IN_PLAY) {
        balls_remove(spin, spin->tee.ball);
        pool->stroke.scratch = true;
    }
    if (spin->tee.ball == 0 && spin->site.plays_as_it_lies) {
        spin->site.tee = free_spot(pool, pool_rack_white(spin));
    }
    for (BallShot *shot = spin->shots; shot < spin->shots + MAX_SHOTS; shot++) {
        if (shot->ghost.body != 0 && lie_of(spin->ghosts.world, shot->ghost.body) != LIE_IN_PLAY) {
            body_discard(spin->ghosts.world, &shot->ghost.body);
        }
    }
}

static bool table_is_still(const Pool *pool) {
    const World *world = pool->spin->stage->world;
    bool still = pool->spin->tee.ball != 0;
    for (int i = 0; i <= OBJECT_BALLS && still; i++) {
        const BodyId ball = i < OBJECT_BALLS ? pool->balls.ids[i] : pool->spin->tee.ball;
        still = ball == 0 || (!world_is_held(world, ball) &&
                              glms_vec3_norm(world_velocity(world, ball)) < STILL);
    }
    return still;
}

/* What follows once the balls have come to rest. */
static void tend_table(Pool *pool, Cues *cues) {
    pool->still_steps = table_is_still(pool) ? int_min(pool->still_steps + 1, RERACK_STEPS) : 0;
    if (pool->still_steps < JUDGE_STEPS) {
        return;
    }
    if (pool->play == PLAY_STROKE) {
        judge_stroke(pool, cues);
    }
    const bool full = pool_rack_kind(pool->spin) == RACK_FULL;
    const bool over = full && pool->strokes > 0 && pool->game.winner != 0;
    const bool cleared = full && pool_balls_up(pool) == 0 && !must_reset(pool);
    if (!must_reset(pool) && !cleared) {
        pool->play = PLAY_NONE;
        if (full) {
            remember_layout(pool);
        }
    } else if (pool->still_steps >= (over || cleared ? RERACK_STEPS : RERACK_STEPS / 2)) {
        if (over || cleared) {
            rack(pool);
            pool->strokes = 0;
        } else {
            set_out(pool, &pool->before);
        }
        put_white_back(pool);
        pool->play = PLAY_NONE;
        pool->played_out = false;
    }
}

static void step(void *state, const Input *input, Cues *cues) {
    Pool *pool = state;
    Spin *spin = pool->spin;
    (void)input;
    World *world = spin->stage->world;
    watch_impacts(pool);
    take_balls_out_of_play(pool, cues);
    const BallShot *latest = shots_recent(spin, 0);
    pool_break_step(&pool->balls, world, spin->tee.ball, STEP_SECONDS);
    pool_break_step(&pool->copies, spin->ghosts.world, latest != NULL ? latest->ghost.body : 0,
                    STEP_SECONDS);
    tend_table(pool, cues);
    if (world_stats(world).awake > 0) {
        spin->stage->targets[TARGET_MARK].point = mark(spin, pool);
    }
}

static void slip(void *user, BodyId a, BodyId b, vec3s point, Surface *surface) {
    (void)point;
    pool_slip(((const Realm *)user)->world, a, b, surface);
}

static Motion pulled(const Spin *spin, const Pull *pull, vec3s ahead) {
    return pool_cue_pulled(spin, pull, ahead).motion;
}

static void press(void *user, const Substep *substep) {
    pool_break_press(((const Realm *)user)->state, substep);
}

static void report(const void *state, Results *results) {
    const Pool *pool = state;
    results_add(results, "potted", pool->potted);
    results_add(results, "player", pool->game.player + 1);
    results_add(results, "winner", pool->game.winner);
    results_add(results, "set_shots", pool->made);
}

static void digest(const void *state, Digest *hash) {
    const Pool *pool = state;
    const PoolStroke *stroke = &pool->stroke;
    const int counts[] = {
        pool->potted,        pool->still_steps,         pool->balls.tight, pool->copies.tight,
        (int)pool->play,     pool->played_out,          pool->strokes,     pool->made,
        pool->game.player,   (int)pool->game.groups[0], pool->game.winner, (int)stroke->up,
        (int)stroke->potted, (int)stroke->jumped,       stroke->first_hit, stroke->cushion,
        stroke->scratch,     (int)pool->before.up};
    digest_ints(hash, counts, COUNT(counts));
    pool_cue_digest(&pool->cue, hash);
    digest_int(hash, (int64_t)pool->random.state);
}

static const char *check(const void *state) {
    const Pool *pool = state;
    return pool->balls.tight ? "the rack was not broken" : NULL;
}

static const Hooks hooks = {.placed = pool_placed,
                            .lose = pool_lose,
                            .prepare = prepare,
                            .step = step,
                            .draw = pool_draw,
                            .report = report,
                            .digest = digest,
                            .check = check};

static void create(Spin *spin) {
    spin->stage->sound_trim = 5.0f;
    Stage *stage = spin->stage;
    Pool *pool = ARENA_NEW(stage->arena, Pool);
    *pool = (Pool){.spin = spin, .random = random_seeded(stage->seed)};
    spin_lay_out(spin, site(spin));
    spin->ball->body.groups = GROUP_CUE_PASSES;
    world_set_filter(stage->world, spin->tee.ball, GROUP_CUE_PASSES, 0);
    spin->game = pool;
    spin->real.state = &pool->balls;
    spin->ghosts.state = &pool->copies;
    for (int striped = 0; striped < COUNT(pool->looks); striped++) {
        pool->looks[striped] = balls_prop(spin, "object-ball");
        pool->looks[striped]->body.groups = GROUP_CUE_PASSES | GROUP_AIMED_AT;
        ball_mesh_pool(&pool->looks[striped]->pen, striped);
        prop_end(pool->looks[striped]);
    }
    rack(pool);
    stage->targets[TARGET_MARK].point = mark(spin, pool);
    pool_table_build(stage);
    pool_room_build(stage);
    pool_cue_build(&pool->cue, spin);
    stage_attach(stage, &hooks, pool);
    pool_goals_attach(pool);
}

const Sport pool_sport = {
    .title = "POOL",
    .ball = &pool_spec,
    .kind = "cue-ball",
    .substance = SUBSTANCE_POOL_BALL,
    .knock = &sport_click,
    .ball_mesh = ball_mesh_cue,
    .launch = {.speed = 6, .backspin = 900},
    .course = COURSE_TABLE,
    .turf = {.friction = 0.4f, .restitution = 0.4f, .rolling = 0.1f, .spinning = 0.1f},
    .bar_length = 2.5f,
    .strike = &sport_cue,
    .set_surfaces = pool_set_surfaces,
    .surface_hook = slip,
    .force_hook = press,
    .pulled = pulled,
    .create = create,
    .furnish = pool_room_furnish,
};
