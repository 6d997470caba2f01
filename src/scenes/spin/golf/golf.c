/* A driving range. It is level, and clear straight ahead, so a drive is a fair test. */
#include "scenes/spin/golf/golf.h"
#include "scenes/spin/sport_goals.h"

#define PUTT_FROM V3(-0.9f, 0.0f, -7.9f)
#define AT_REST 0.02f     /* m/s */
#define RUN_GAP 0.15f     /* m between the points of a run */
#define LEFT_THE_TEE 8.0f /* m: from there on, a mouse plays the nearest ball */

enum { NEW_BALL_STEPS = STEPS_PER_SECOND };

static Site site(void) {
    return (Site){
        .grounds = {.low = V2(-42, -400),
                    .high = V2(48, 20),
                    .stripe = V2(3.0f, 20.0f),
                    .pavilion = V2(36, -58),
                    .flag = V2(-9.5f, -17.0f),
                    .marquee = V2(1, 15),
                    .bandstand = V2(21, 3),
                    .shade = V2(0, -10),
                    .shade_radius = 15.0f,
                    .markers = {30.0f, TEE_Z, 50.0f, 6}},
        .layout = {.hint = "Take a club, go to the mat, and swing. An open face slices.|Click a "
                           "club. Press where to aim, pull back, and let go.|LT takes a club. Aim, "
                           "hold RT for power, and let go.",
                   .gaze = V3(0.0f, -0.2f, -20.0f),
                   .sign = spin_facing_start(V3(-2.45f, 1.05f, -3.6f)),
                   .roam_min = V2(-40, -390),
                   .roam_max = V2(28, 18)},
        .tee = V3(TEE_X, 0, TEE_Z),
        .stand = V3(-0.3f, 1.12f, -0.95f),
        .board = V3(3.7f, 1.3f, -5.0f),
        .board_width = 1.3f,
        .board_above = true,
        .graph = V3(2.2f, 0.46f, -2.85f),
        .graph_width = 1.0f,
        .rack = V3(-1.5f, 0.62f, -1.95f),
        .mark = V3(TEE_X, 12.0f, TEE_Z - 100.0f),
    };
}

/* A tray of practice balls, stacked as cannonballs are. It is lifted as one. */
static void add_pyramid(Stage *stage, float radius) {
    enum { BASE = 5 };
    const float centre = 0.05f;
    Prop *tray = garden_begin_loose(stage, "tray", 3.0f, centre);
    MeshPen *pen = &tray->pen;
    pen->material = garden_green;
    mesh_box(pen, V3(0, 0.01f, 0), V3(0.26f, 0.02f, 0.26f));
    pen->material = garden_white;
    pen->sides = 12;
    for (int layer = 0; layer < BASE; layer++) {
        const int side = BASE - layer;
        for (int i = 0; i < side * side; i++) {
            const int row = i / side;
            const vec3s place = V3((float)(2 * (i % side) - side + 1),
                                   2.0f + GLM_SQRT2f * (float)layer, (float)(2 * row - side + 1));
            mesh_sphere(GARDEN_TRIM(pen), glms_vec3_scale(place, radius), radius);
        }
    }
    mesh_collider(pen, shape_cylinder(V3(0, radius, 0), V3(0, 7.0f * radius, 0), 3.0f * radius));
    prop_place(tray, (Pose){V3(TEE_X + 0.8f, centre, TEE_Z + 0.75f), quat_yaw_pitch(0.5f, 0.0f)});
}

/* Where to stand, facing the ball. */
static void add_footprints(const MeshPen *pen) {
    for (int side = -1; side <= 1; side += 2) {
        MeshPen paint = *pen;
        paint.pose =
            pose_compose(pen->pose, garden_pose(-0.78f, 0.22f * (float)side, -0.2f * (float)side));
        paint.material = (Material){{{0.3f, 0.42f, 0.28f}}, 1.0f, .pattern = PATTERN_FELT};
        paint.scale = V3(1.8f, 1.0f, 1.0f);
        garden_ring(&paint, V3(0.025f, 0.004f, 0.0f), 0.0f, 0.052f);
        paint.scale.x = 1.1f;
        garden_ring(&paint, V3(-0.09f, 0.004f, 0.0f), 0.0f, 0.04f);
    }
}

static void add_tee_box(Stage *stage) {
    Prop *prop = prop_begin_fixed(stage, "tee-box");
    MeshPen *pen = &prop->pen;
    pen->pose = garden_pose(TEE_X, TEE_Z, 0.0f);
    pen->material = (Material){{{0.025f, 0.13f, 0.045f}}, 1.0f, .pattern = PATTERN_FELT};
    garden_patch(pen, V2(-1.1f, -0.7f), V2(0.5f, 0.7f), 0.002f);
    add_footprints(pen);
    pen->material = garden_timber;
    for (int side = -1; side <= 1; side += 2) {
        mesh_box(GARDEN_TRIM(pen), V3(-0.3f, 0.0f, 0.74f * (float)side), V3(1.76f, 0.012f, 0.08f));
        mesh_box(GARDEN_TRIM(pen), V3(-0.3f + 0.84f * (float)side, 0.0f, 0),
                 V3(0.08f, 0.012f, 1.4f));
    }
    pen->pose = garden_pose(-4.2f, 0.5f, GLM_PI_2f);
    garden_bench(pen);
    prop_fix(prop);

    const float radius = 0.08f;
    Prop *marker = garden_begin_loose(stage, "tee-marker", 0.5f, 0.0f);
    marker->pen.material = (Material){garden_color(1), .roughness = 0.3f};
    mesh_sphere(&marker->pen, VEC3_ZERO, radius);
    prop_place(marker, pose_at(V3(TEE_X - 1.8f, radius, TEE_Z - 1.6f)));
    prop_place(marker, pose_at(V3(TEE_X + 1.2f, radius, TEE_Z - 1.6f)));
    garden_planters(stage, &V2(3.4f, -6.6f), 1);
}

static void set_surfaces(World *world) {
    /* Tuned, to a green of middling speed. */
    world_set_pair(
        world, SUBSTANCE_BALL, SUBSTANCE_GREEN,
        (Surface){.friction = 0.5f, .restitution = 0.25f, .rolling = 0.07f, .spinning = 0.3f});
}

static bool is_at_rest(const World *world, BodyId ball) {
    return !world_is_held(world, ball) && glms_vec3_norm(world_velocity(world, ball)) < AT_REST;
}

/* What a mouse plays in place of the tee's ball: the nearest that lies where the club suits. */
static BodyId choose_lie(const Golf *golf, vec3s eye) {
    const Spin *spin = golf->spin;
    const World *world = spin->stage->world;
    const bool putts = golf->club == PUTTER;
    float least = putts ? INFINITY : glms_vec3_distance(eye, spin->site.tee) - LEFT_THE_TEE;
    BodyId lie = 0;
    for (int i = 0; i < spin->ball_count; i++) {
        const vec3s at = world_position(world, spin->balls[i]);
        if (glms_vec3_distance(eye, at) < least && spin->balls[i] != spin->stand.ball &&
            !world_is_held(world, spin->balls[i]) && (!putts || greens_hold(golf, at))) {
            least = glms_vec3_distance(eye, at);
            lie = spin->balls[i];
        }
    }
    return lie;
}

static void begin_following(Golf *golf) {
    Spin *spin = golf->spin;
    const bool putts = spin->played != 0 && golf->club == PUTTER;
    const vec3s from = shots_recent(spin, 0)->flight.start;
    if (putts) {
        shots_roll(spin);
    }
    golf->shots_seen = spin->shot_count;
    golf->putts += putts;
    golf->counts = spin->played != 0 && !greens_hold(golf, from);
    golf->sunk = false;
    golf->run_count = 0;
}

static void prepare(void *state, const Input *input, Cues *cues) {
    Golf *golf = state;
    clubs_swing(golf, input, cues);
    if (golf->shots_seen != golf->spin->shot_count) {
        begin_following(golf);
    }
    greens_prepare(golf);
}

static void follow_latest(Golf *golf) {
    const World *world = golf->spin->stage->world;
    const BallShot *shot = shots_recent(golf->spin, 0);
    if (shot == NULL || !world_has(world, shot->ball) ||
        (shot->flight.course == COURSE_AIR && !shot->flight.landed)) {
        return;
    }
    golf->ball = world_position(world, shot->ball);
    golf->green = greens_nearest(golf, golf->ball);
    if (golf->run_count == 0 || (golf->run_count < RUN_POINTS &&
                                 glms_vec3_distance(golf->run[golf->run_count - 1], golf->ball) >
                                     RUN_GAP * golf->greens[golf->green].radii.x)) {
        golf->run[golf->run_count++] = golf->ball;
    }
    golf->sunk = greens_take_in_cup(golf, shot->ball);
    golf->counts = golf->counts && !world_is_held(world, shot->ball);
    if (golf->counts && golf->green != PUTTING_GREEN &&
        (golf->sunk || is_at_rest(world, shot->ball))) {
        const vec3s off = vec3_level(glms_vec3_sub(golf->ball, golf->greens[golf->green].pin));
        golf->nearest = fminf(golf->nearest, golf->sunk ? 0.0f : glms_vec3_norm(off));
        golf->counts = false;
    }
}

/* Another ball appears once the last is holed, or has left the putting green. */
static void tend_putting_green(Golf *golf) {
    Spin *spin = golf->spin;
    const World *world = spin->stage->world;
    Perch *putt = &golf->putt;
    if (world_has(world, putt->ball) && greens_hold(golf, world_position(world, putt->ball))) {
        putt->empty_steps = 0;
    } else if (++putt->empty_steps >= NEW_BALL_STEPS) {
        const vec3s spot = vec3_along(PUTT_FROM, VEC3_UP, greens_height(golf, PUTT_FROM));
        const BodyId there = balls_at(spin, balls_resting_on(spin, spot));
        *putt = (Perch){.ball = there != 0 ? there : balls_add(spin, balls_resting_on(spin, spot))};
    }
}

static void step(void *state, const Input *input, Cues *cues) {
    Golf *golf = state;
    Spin *spin = golf->spin;
    greens_bite(golf);
    follow_latest(golf);
    for (int i = spin->ball_count - 1; i >= 0; i--) {
        const BodyId ball = spin->balls[i];
        if (greens_take_in_cup(golf, ball)) {
            cue_at(cues, &sport_pocket, world_position(spin->stage->world, ball), 0.8f, 1.5f);
            cue_at(cues, &sport_cheer, V3(-10.0f, 2.0f, -20.0f), 0.8f, 1.0f);
            balls_remove(spin, ball);
            golf->holed++;
        }
    }
    tend_putting_green(golf);
    spin->lie = choose_lie(golf, input->head.position);
}

static void draw(const void *state, const Moment *moment, DrawList *list) {
    const Golf *golf = state;
    const Spin *spin = golf->spin;
    if (golf->club == PUTTER) {
        draw_text(list, &spin->score, "Holed %d, putts %d", golf->holed, golf->putts);
    } else if (!isnan(golf->nearest)) {
        draw_text(list, &spin->score, "Nearest pin: %.1f m", (double)golf->nearest);
    } else {
        draw_text(list, &spin->score, "%s. Best: %.0f m", clubs_name(golf->club),
                  (double)spin->longest);
    }
    clubs_draw(golf, moment, list);
    if (!stage_looks_out(spin->stage)) {
        greens_draw_model(golf, list);
    }
}

static void report(const void *state, Results *results) {
    const Golf *golf = state;
    results_add(results, "longest_m", (double)golf->spin->longest);
    results_add(results, "nearest_pin_m", (double)golf->nearest);
    results_add(results, "holed", golf->holed);
}

static void digest(const void *state, Digest *hash) {
    const Golf *golf = state;
    digest_floats(hash, (const float[]){golf->spin->longest, fmaxf(golf->nearest, -1.0f)}, 2);
    digest_ints(hash, (const int[]){golf->club, golf->holed, golf->putt.empty_steps, golf->counts},
                4);
    for (const Club *club = golf->clubs; club < golf->clubs + CLUB_COUNT; club++) {
        digest_floats(hash, (const float[]){club->toe, club->eyes, (float)club->follow_through}, 3);
    }
}

static const char *check(const void *state) {
    const Golf *golf = state;
    return golf->spin->longest < 200.0f          ? "no drive carried 200 m"
           : golf->putts > 0 && golf->holed == 0 ? "no putt dropped"
                                                 : NULL;
}

static const Hooks hooks = {.prepare = prepare,
                            .step = step,
                            .draw = draw,
                            .report = report,
                            .digest = digest,
                            .check = check};

static void create(Spin *spin) {
    spin->stage->sound_trim = 3.5f;
    Stage *stage = spin->stage;
    Golf *golf = ARENA_NEW(stage->arena, Golf);
    spin->game = golf;
    golf->spin = spin;
    golf->nearest = NAN;
    golf->putt.empty_steps = NEW_BALL_STEPS;
    spin_lay_out(spin, site());
    greens_build(golf);
    add_tee_box(stage);
    add_pyramid(stage, golf_spec.radius);
    clubs_build(golf);
    tend_putting_green(golf);
    stage_attach(stage, &hooks, golf);
    golf_goals_attach(golf);
}

const Sport golf_sport = {
    .title = "DRIVING RANGE",
    .ball = &golf_spec,
    .kind = "golf-ball",
    .substance = SUBSTANCE_BALL,
    .ball_mesh = ball_mesh_golf,
    .launch = {.speed = 74.7, .elevation = 10.9, .backspin = 2686}, /* the tour's average drive */
    .course = COURSE_AIR,
    .projectile = true,
    .turf = {.friction = 0.7f, .restitution = 0.3f, .rolling = 0.3f, .spinning = 0.3f},
    .bar_length = 2.5f,
    .balls_pass = true,
    .strike = &sport_drive,
    .knock = &sport_click,
    .set_surfaces = set_surfaces,
    .pulled = clubs_pulled,
    .create = create,
};
