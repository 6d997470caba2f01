/* Ten-pin bowling. The ball skids on the oil with its spin askew, then grips and hooks. */
#include "scenes/spin/bowling/bowling.h"
#include "scenes/spin/sport_goals.h"

#define TEE_X 0.25f
#define ARRIVAL (HEAD_PIN + 1.0f) /* from here on, the pins that fall are a ball's own */
#define DEAD_SPEED 0.1f           /* m/s, and at its surface */
#define RETURN_SPEED 7.0f         /* m/s, at most */
#define RETURN_BRAKING 2.5f       /* m/s² */
/* A mouse's stroke: m/s at no pull and at a full one, and rpm at the rim of the ball's face. */
#define SLOWEST_PULLED 3.5f
#define FASTEST_PULLED 10.0f
#define PULLED_TURN 350.0f

/* From when a ball is among the pins: until it is taken away, and the least and the most until they
 * are counted. */
enum {
    FETCH_STEPS = STEPS_PER_SECOND,
    SETTLE_STEPS = 5 * STEPS_PER_SECOND / 2,
    PATIENCE_STEPS = 9 * STEPS_PER_SECOND / 2,
};

static Site site(const Spin *spin) {
    return (Site){
        .grounds = {.low = V2(-34, -42),
                    .high = V2(38, 28),
                    .stripe = V2(2, 4),
                    .pavilion = V2(19, -40),
                    .flag = V2(-12.0f, -18.0f),
                    .marquee = V2(0, 17),
                    .bandstand = V2(18, -1),
                    .shade = V2(0, -11),
                    .shade_radius = 15.0f},
        .layout = {.hint = "Take the ball and bowl. Turn your wrist to hook it.|Press on the pins, "
                           "pull back, and let go.|Aim at the pins, hold RT for power, and let go.",
                   .gaze = V3(0.0f, 0.0f, -12.0f),
                   .sign = spin_facing_start(V3(-2.55f, 1.05f, -3.6f)),
                   .roam_min = V2(-28, -30),
                   .roam_max = V2(28, 24)},
        .tee = V3(TEE_X, LANE_Y, FOUL_LINE),
        .stand = BALL_STAND,
        .board = V3(3.2f, 1.1f, -4.3f),
        .board_width = 1.15f,
        .graph = V3(2.75f, 2.25f, -3.95f),
        .graph_width = 1.5f,
        .rack = V3(-1.65f, 0.62f, -1.7f),
        .mark = V3(TEE_X, LANE_Y + spin->spec.radius, HEAD_PIN),
    };
}

static void oil_lane(void *user, BodyId a, BodyId b, vec3s point, Surface *surface) {
    bowling_oil(((const Realm *)user)->world, a, b, FOUL_LINE - point.z, surface);
}

static Prop *build_pin(Stage *stage) {
    /* The regulation outline, with a point at each edge of its two stripes. */
    static const vec2s outline[] = {
        {{0.0f, 0.0f}},      {{0.026f, 0.0f}},    {{0.036f, 0.019f}},  {{0.0497f, 0.057f}},
        {{0.0573f, 0.086f}}, {{0.0605f, 0.114f}}, {{0.058f, 0.149f}},  {{0.047f, 0.184f}},
        {{0.0314f, 0.219f}}, {{0.025f, 0.235f}},  {{0.0232f, 0.247f}}, {{0.0228f, 0.259f}},
        {{0.0235f, 0.271f}}, {{0.0266f, 0.298f}}, {{0.0305f, 0.321f}}, {{0.0323f, 0.343f}},
        {{0.029f, 0.363f}},  {{0.019f, 0.376f}},  {{0.0f, 0.381f}}};
    const struct { int first, count; } bands[] = {{0, 10}, {9, 2}, {10, 2}, {11, 2}, {12, 7}};
    const BodyDef body = bowling_pin();
    Prop *pin = prop_begin(stage, &body);
    pin->body.asleep = pin->body.grabbable = true;
    pin->body.groups = GROUP_TOY | GROUP_AIMED_AT;
    for (int i = 0; i < body.part_count; i++) {
        mesh_collider(&pin->pen, body.parts[i]);
    }
    MeshPen pen = *GARDEN_TRIM(&pin->pen);
    pen.sides = 28;
    for (int i = 0; i < COUNT(bands); i++) {
        pen.material =
            (Material){i % 2 ? V3(0.7f, 0.02f, 0.02f) : V3(0.88f, 0.86f, 0.8f), 0.2f, .glow = 0.2f};
        mesh_lathe(&pen, V3(0, -PIN_CENTRE, 0), VEC3_UP, outline + bands[i].first, bands[i].count);
    }
    return pin;
}

/* Clears the deck, and stands the pins that the game has left. */
static void set_pins(Bowling *bowling) {
    for (int i = 0; i < PIN_COUNT; i++) {
        body_discard(bowling->spin->stage->world, &bowling->pins[i]);
        if (bowling->kept[i]) {
            bowling->pin->body.tag = i;
            bowling->pins[i] = prop_place(
                bowling->pin, pose_at(vec3_along(bowling->spots[i], VEC3_UP, PIN_CENTRE)));
        }
    }
}

static void keep_all_pins(Bowling *bowling) {
    for (int i = 0; i < PIN_COUNT; i++) {
        bowling->kept[i] = true;
        bowling->spots[i] = bowling_lane_pin(i);
    }
}

bool bowling_pin_stands(const Bowling *bowling, int index) {
    if (bowling->pins[index] == 0) {
        return false;
    }
    const Pose pose = world_pose(bowling->spin->stage->world, bowling->pins[index]);
    return glms_quat_rotatev(pose.orientation, VEC3_UP).y > 0.9f &&
           fabsf(pose.position.y - LANE_Y - PIN_CENTRE) < 0.03f;
}

static int count_standing(const Bowling *bowling) {
    int standing = 0;
    for (int i = 0; i < PIN_COUNT; i++) {
        standing += bowling_pin_stands(bowling, i);
    }
    return standing;
}

bool bowling_is_over(const Bowling *bowling) {
    return score_read(&bowling->cards[bowling->players - 1]).played == FRAME_COUNT;
}

/* ---- The ball return ---- */

static void stop_returning(Bowling *bowling) {
    const BodyDef *def = &bowling->spin->ball->body;
    World *world = bowling->spin->stage->world;
    if (world_has(world, bowling->returning)) {
        world_set_filter(world, bowling->returning, def->groups, def->ignores);
    }
    bowling->returning = 0;
}

/* A ball that was bowled by hand comes back, if there is room for it. */
static void fetch_ball(Bowling *bowling, Delivery *delivery) {
    Spin *spin = bowling->spin;
    World *world = spin->stage->world;
    const BodyId ball = delivery->ball;
    delivery->ball = 0;
    if (!world_has(world, ball) || world_is_held(world, ball)) {
        return;
    }
    if (!delivery->by_hand || spin->stand.ball != 0 || bowling->returning != 0) {
        balls_remove(spin, ball);
        return;
    }
    bowling->returning = ball;
    world_set_filter(world, ball, GROUP_BALL, ~0U);
    world_place(world, ball, pose_at(bowling_lane_return(HEAD_PIN)));
}

/* The rails drive it: it is led along them, and not left to roll. */
static void drive_return(Bowling *bowling) {
    Spin *spin = bowling->spin;
    World *world = spin->stage->world;
    const BodyId ball = bowling->returning;
    if (!world_has(world, ball) || world_is_held(world, ball)) {
        stop_returning(bowling);
        return;
    }
    const vec3s at = world_position(world, ball);
    const float left = BALL_STAND.z - at.z;
    if (left < 0.002f) {
        stop_returning(bowling);
        world_place(
            world, ball,
            (Pose){balls_resting_on(spin, BALL_STAND), world_pose(world, ball).orientation});
        spin->stand.ball = ball;
        return;
    }
    const float speed = fminf(sqrtf(2.0f * RETURN_BRAKING * left), RETURN_SPEED);
    const vec3s next = bowling_lane_return(at.z + fminf(speed * STEP_SECONDS, left));
    world_set_motion(world, ball, glms_vec3_divs(glms_vec3_sub(next, at), STEP_SECONDS),
                     V3(speed / spin->spec.radius, 0.0f, 0.0f));
}

/* While a ball is in the hand or on its way round, no other takes its place on the stand, and the
 * practice ball is off the lane. */
static void make_way(Bowling *bowling) {
    Spin *spin = bowling->spin;
    bool bowled = bowling->counting && bowling->arrived.by_hand && bowling->arrived.ball != 0;
    for (int i = 0; i < MAX_BALLS; i++) {
        bowled |= bowling->rolling[i].ball != 0 && bowling->rolling[i].by_hand;
        bowled |= i < spin->ball_count && world_is_held(spin->stage->world, spin->balls[i]);
    }
    if (bowled && spin->tee.ball != 0) {
        balls_remove(spin, spin->tee.ball);
    }
    spin->tee.empty_steps = bowled ? 0 : spin->tee.empty_steps;
    spin->stand.empty_steps = bowled || bowling->returning != 0 ? 0 : spin->stand.empty_steps;
}

/* ---- Counting ---- */

/* Writes the ball on its bowler's card, and returns its mark. */
static char score_ball(Bowling *bowling, int pins) {
    if (bowling_is_over(bowling)) {
        bowling->cards[0] = bowling->cards[1] = (ScoreCard){0};
    }
    ScoreCard *card = &bowling->cards[score_player_up(bowling->cards, bowling->players)];
    card->rolls[card->count++] = pins;
    const ScoreLine line = score_read(card);
    for (int i = 0; i < PIN_COUNT && pins > 0; i++) {
        bowling->kept[i] = bowling_pin_stands(bowling, i);
        if (bowling->kept[i]) {
            const vec3s at = world_position(bowling->spin->stage->world, bowling->pins[i]);
            bowling->spots[i] = V3(at.x, LANE_Y, at.z);
        }
    }
    if (line.fresh) {
        keep_all_pins(bowling);
    }
    return line.mark;
}

static void finish_count(Bowling *bowling, Cues *cues) {
    const Delivery *delivery = &bowling->arrived;
    char mark = delivery->on_lane && bowling->down == PIN_COUNT ? 'X' : '-';
    if (delivery->scored) {
        mark = score_ball(bowling, delivery->foul ? 0 : bowling->down);
    }
    bowling_goals_judge(bowling, mark);
    bowling->strikes += mark == 'X';
    bowling->spares += mark == '/';
    bowling->call = !delivery->scored ? "That was practice. "
                    : delivery->foul  ? "Foul! Keep behind the line. "
                    : mark == 'X'     ? "Strike! "
                    : mark == '/'     ? "Spare! "
                                      : NULL;
    if (mark == 'X' || mark == '/') {
        cue_at(cues, &sport_cheer, V3(5.0f, 2.0f, -8.0f), mark == 'X' ? 0.6f : 0.35f, 1.0f);
    }
    fetch_ball(bowling, &bowling->arrived);
    bowling->counting = false;
}

static void begin_count(Bowling *bowling, Delivery delivery, Cues *cues) {
    /* A ball that counts never meets another's dead wood. */
    const bool crowded = bowling->counting && (bowling->arrived.scored || delivery.scored);
    if (bowling->counting) {
        finish_count(bowling, cues);
    }
    if (crowded) {
        set_pins(bowling);
    }
    bowling->arrived = delivery;
    bowling->arrived.steps = bowling->down = 0;
    bowling->stood = count_standing(bowling);
    bowling->counting = true;
}

static bool is_dead(const World *world, BodyId ball) {
    return glms_vec3_norm(world_velocity(world, ball)) < DEAD_SPEED &&
           glms_vec3_norm(world_spin(world, ball)) * BOWLING_RADIUS < DEAD_SPEED;
}

static void follow_delivery(Bowling *bowling, Delivery *delivery, Cues *cues) {
    const World *world = bowling->spin->stage->world;
    if (!world_has(world, delivery->ball) || world_is_held(world, delivery->ball)) {
        *delivery = (Delivery){0};
        return;
    }
    const vec3s at = world_position(world, delivery->ball);
    const bool between = fabsf(at.x) < ALLEY_HALF_WIDTH;
    const bool spent = is_dead(world, delivery->ball) || (!between && at.z < FOUL_LINE);
    delivery->on_lane |= between && at.z < FOUL_LINE;
    /* One that never reached the lane is no ball; one that has left it, or stopped, scores none. */
    if (delivery->on_lane && (at.z < ARRIVAL || (spent && delivery->scored))) {
        begin_count(bowling, *delivery, cues);
    }
    if (spent || at.z < ARRIVAL) {
        *delivery = (Delivery){0};
    }
}

static void count_pins(Bowling *bowling, Cues *cues) {
    const World *world = bowling->spin->stage->world;
    Delivery *delivery = &bowling->arrived;
    const int down = int_max(bowling->stood - count_standing(bowling), 0);
    if (down > bowling->down) {
        cue_haptic(cues, bowling->spin->pointing_hand, 0.35f, 0.04f);
    }
    bowling->down = down;
    bool waiting = false, moving = false;
    if (world_has(world, delivery->ball)) {
        const vec3s at = world_position(world, delivery->ball);
        waiting = at.z > LANE_END && fabsf(at.x) < ALLEY_HALF_WIDTH &&
                  world_velocity(world, delivery->ball).z < -DEAD_SPEED;
    }
    for (int i = 0; i < PIN_COUNT; i++) {
        const BodyId pin = bowling->pins[i];
        waiting |= pin != 0 && world_is_held(world, pin);
        moving |= pin != 0 && glms_vec3_norm(world_velocity(world, pin)) >
                                  (bowling_pin_stands(bowling, i) ? 0.02f : 0.3f);
    }
    delivery->steps += !waiting;
    if (delivery->steps == FETCH_STEPS) {
        fetch_ball(bowling, delivery);
    }
    if (delivery->steps >= (moving ? PATIENCE_STEPS : SETTLE_STEPS)) {
        finish_count(bowling, cues);
        set_pins(bowling);
    }
}

static void begin_delivery(Bowling *bowling, BodyId ball, const Input *input) {
    const Spin *spin = bowling->spin;
    Delivery *slot = NULL;
    for (Delivery *each = bowling->rolling; each < bowling->rolling + MAX_BALLS; each++) {
        if (each->ball == ball || !world_has(spin->stage->world, each->ball)) {
            *(slot = each) = (Delivery){0};
        }
    }
    if (slot != NULL) {
        *slot = (Delivery){.ball = ball,
                           .shot = (spin->shot_count - 1) % MAX_SHOTS,
                           .scored = ball != spin->fired,
                           .by_hand = ball == spin->thrown,
                           .foul = ball == spin->thrown && input->head.position.z < FOUL_LINE};
    }
    bowling->down = bowling->counting ? bowling->down : 0;
    bowling->call = NULL;
}

static void step(void *state, const Input *input, Cues *cues) {
    Bowling *bowling = state;
    const Spin *spin = bowling->spin;
    const BodyId launched[] = {spin->fired, spin->played, spin->thrown};
    for (int i = 0; i < COUNT(launched); i++) {
        if (launched[i] != 0) {
            begin_delivery(bowling, launched[i], input);
        }
    }
    for (int i = 0; i < MAX_BALLS; i++) {
        follow_delivery(bowling, &bowling->rolling[i], cues);
    }
    int kept = 0;
    for (int i = 0; i < PIN_COUNT; i++) {
        kept += bowling->kept[i];
    }
    /* Pins that something else knocks down are set up again too. */
    if (!bowling->counting && count_standing(bowling) < kept) {
        begin_count(bowling, (Delivery){0}, cues);
        bowling->stood = kept;
    }
    if (bowling->counting) {
        count_pins(bowling, cues);
    }
    drive_return(bowling);
    make_way(bowling);
}

/* A hand that comes round the ball's right side hooks it to the left. High on it adds roll. */
static Motion pulled(const Spin *spin, const Pull *pull, vec3s ahead) {
    const float speed = glm_lerp(SLOWEST_PULLED, FASTEST_PULLED, pull->power);
    const float roll = 0.4f * (1.0f + pull->strike.y) * speed / spin->spec.radius;
    const vec3s turn = glms_vec3_scale(ahead, -pull->strike.x * PULLED_TURN * RPM);
    return (Motion){.velocity = glms_vec3_scale(ahead, speed),
                    .spin = vec3_along(turn, glms_vec3_cross(VEC3_UP, ahead), roll)};
}

static void report(const void *state, Results *results) {
    const Bowling *bowling = state;
    const int up = score_player_up(bowling->cards, bowling->players);
    results_add(results, "pins_down", bowling->down);
    results_add(results, "strikes", bowling->strikes);
    results_add(results, "spares", bowling->spares);
    results_add(results, "frame", int_min(score_read(&bowling->cards[up]).played + 1, FRAME_COUNT));
    results_add(results, "score", score_read(&bowling->cards[0]).score);
    if (bowling->players > 1) {
        results_add(results, "score_2", score_read(&bowling->cards[1]).score);
    }
}

static void digest_delivery(const Delivery *delivery, Digest *hash) {
    const int fields[] = {delivery->ball,    delivery->steps,   delivery->scored,
                          delivery->by_hand, delivery->on_lane, delivery->foul};
    digest_ints(hash, fields, COUNT(fields));
}

static void digest(const void *state, Digest *hash) {
    const Bowling *bowling = state;
    const int counts[] = {bowling->counting, bowling->stood,  bowling->down,
                          bowling->strikes,  bowling->spares, bowling->returning};
    digest_ints(hash, counts, COUNT(counts));
    digest_delivery(&bowling->arrived, hash);
    for (int i = 0; i < MAX_BALLS; i++) {
        digest_delivery(&bowling->rolling[i], hash);
    }
    for (int i = 0; i < bowling->players; i++) {
        digest_ints(hash, bowling->cards[i].rolls, bowling->cards[i].count);
    }
}

static const char *check(const void *state) {
    const Bowling *bowling = state;
    return bowling->down + bowling->strikes + score_read(&bowling->cards[0]).score == 0
               ? "no pin fell"
               : NULL;
}

static bool lose(void *state, BodyId id) {
    Bowling *bowling = state;
    for (int i = 0; i < PIN_COUNT; i++) {
        if (bowling->pins[i] == id) {
            body_discard(bowling->spin->stage->world, &bowling->pins[i]);
            bowling->kept[i] = false;
            return true;
        }
    }
    return false;
}

static const Hooks hooks = {.lose = lose,
                            .step = step,
                            .draw = bowling_draw,
                            .report = report,
                            .digest = digest,
                            .check = check};

static void create(Spin *spin) {
    spin->stage->sound_trim = 3.5f;
    Stage *stage = spin->stage;
    Bowling *bowling = ARENA_NEW(stage->arena, Bowling);
    spin_lay_out(spin, site(spin));
    *bowling = (Bowling){.spin = spin,
                         .pin = build_pin(stage),
                         .players = setting_int(&stage->settings, SPIN_BOWLERS)};
    spin->game = bowling;
    keep_all_pins(bowling);
    set_pins(bowling);
    stage->knocks[SUBSTANCE_PIN] = &sport_pin;
    bowling_lane_build(stage);
    bowling_hall_build(stage);
    bowling_model_build(stage);
    stage_attach(stage, &hooks, bowling);
}

const Sport bowling_sport = {
    .title = "BOWLING",
    .ball = &bowling_spec,
    .kind = "bowling-ball",
    .substance = SUBSTANCE_BOWLING_BALL,
    .ball_mesh = ball_mesh_bowling,
    /* 416 rpm, about an axis turned 45 degrees from rolling. */
    .launch = {.speed = 8, .heading = 2.38, .backspin = -294, .corkscrew = -294},
    .course = COURSE_LANE,
    .turf = {.friction = 0.5f, .restitution = 0.1f, .rolling = 0.15f, .spinning = 0.15f},
    .trail = {{0.75f, 0.0f, 0.03f}},
    .bar_length = 5.0f,
    .strike = &sport_release,
    .knock = &sport_thud,
    .balls_pass = true,
    .set_surfaces = bowling_set_surfaces,
    .surface_hook = oil_lane,
    .pulled = pulled,
    .create = create,
};
