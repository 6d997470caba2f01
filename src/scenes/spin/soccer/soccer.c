/* A free kick from 19 m. Struck straight, it misses; sidespin bends it round the wall and in. */
#include "scenes/spin/soccer/soccer.h"
#include "scenes/spin/sport_goals.h"
#include "stage/knocks.h"

#define POST_RADIUS 0.06f
#define HALF_PITCH 32.0f
#define LINE_WIDTH 0.12f
#define LINE_Y 0.003f
#define NET_MESH 0.2f
/* Tuned. The back of the net is a critically damped spring of this rate, rad/s. */
#define NET_RATE 13.0f
#define NET_SPRINGS_BACK 0.12f /* s */

enum { WALL_PLAYERS = 4, CHEER_STEPS = 3 * STEPS_PER_SECOND };

typedef struct Soccer {
    Spin *spin;
    BodyId scorers[MAX_BALLS]; /* a ring of the balls that have been counted */
    int goals;
    int cheering; /* steps left */
    vec3s bulge;  /* the back of the net's farthest point */
    Keeper keeper;
    KickSweep sweeps[HAND_COUNT];
} Soccer;

static Site site(void) {
    return (Site){
        .grounds = {.low = V2(-36, -42),
                    .high = V2(48, 41),
                    .stripe = V2(4, 4),
                    .pavilion = V2(-15, -46),
                    .flag = V2(-7.6f, -15.5f),
                    .marquee = V2(8, 38),
                    .bandstand = V2(27, 35),
                    .shade = V2(0, -10),
                    .shade_radius = 24.0f,
                    .markers = {-3.4f, TEE_Z, 10.0f, 3}},
        .layout = {.hint = "Sweep a fist in a curve, and open it to kick.|Press where to aim, pull "
                           "back, and let go.|Aim, hold RT for power, and let go.",
                   .gaze = V3(1.4f, -0.2f, -20.0f),
                   .sign = spin_facing_start(V3(-2.1f, 1.0f, -3.8f)),
                   .roam_min = V2(-30, -30),
                   .roam_max = V2(38, 25)},
        .tee = V3(TEE_X, 0, TEE_Z),
        .stand = V3(0.68f, 0.86f, -1.3f),
        .board = V3(3.9f, 1.3f, -5.0f),
        .board_width = 1.3f,
        .graph = V3(2.2f, 0.46f, -2.65f),
        .graph_width = 1.0f,
        .rack = V3(-1.5f, 0.62f, -1.95f),
        .mark = V3(TEE_X, 1.5f, GOAL_LINE),
    };
}

static void set_surfaces(World *world) {
    world_set_pair(world, SUBSTANCE_BALL, SUBSTANCE_METAL,
                   (Surface){.friction = 0.3f, .restitution = 0.7f});
    world_set_pair(
        world, SUBSTANCE_BALL, SUBSTANCE_SOFT,
        (Surface){.friction = 1.0f, .restitution = 0.06f, .rolling = 0.5f, .spinning = 0.5f});
    world_set_pair(world, SUBSTANCE_BALL, SUBSTANCE_BALL,
                   (Surface){.friction = 0.4f, .restitution = 0.7f});
}

static void chalk_line(MeshPen *pen, vec2s from, vec2s to) {
    garden_patch(pen, glms_vec2_subs(glms_vec2_minv(from, to), LINE_WIDTH / 2),
                 glms_vec2_adds(glms_vec2_maxv(from, to), LINE_WIDTH / 2), LINE_Y);
}

/* Three sides of a box that stands on the goal line. */
static void chalk_box(MeshPen *pen, float half_width, float depth) {
    const vec2s left = V2(GOAL_MIDDLE - half_width, GOAL_LINE + depth);
    const vec2s right = V2(GOAL_MIDDLE + half_width, GOAL_LINE + depth);
    chalk_line(pen, left, right);
    chalk_line(pen, left, V2(left.x, GOAL_LINE));
    chalk_line(pen, right, V2(right.x, GOAL_LINE));
}

/* The arc outside the penalty area, 9.15 m from the spot. */
static vec3s arc_point(float u, float v, Material *material, const void *user) {
    (void)material;
    (void)user;
    const float angle = (2.0f * u - 1.0f) * acosf(5.5f / 9.15f);
    const float radius = 9.15f + (0.5f - v) * LINE_WIDTH;
    return V3(GOAL_MIDDLE + radius * sinf(angle), LINE_Y, GOAL_LINE + 11.0f + radius * cosf(angle));
}

static void add_pitch(Stage *stage, Grounds *grounds) {
    Prop *prop = prop_begin_backdrop(stage, "pitch");
    MeshPen *pen = &prop->pen;
    pen->material = garden_chalk;
    chalk_box(pen, HALF_PITCH, 50.0f);
    chalk_box(pen, GOAL_WIDTH / 2 + 16.5f, 16.5f);
    chalk_box(pen, GOAL_WIDTH / 2 + 5.5f, 5.5f);
    chalk_line(pen, V2(GOAL_MIDDLE - HALF_PITCH, GOAL_LINE),
               V2(GOAL_MIDDLE + HALF_PITCH, GOAL_LINE));
    mesh_surface(pen, 48, 1, arc_point, NULL);
    garden_ring(pen, V3(GOAL_MIDDLE, LINE_Y, GOAL_LINE + 11.0f), 0.0f, 0.13f);
    garden_ring(pen, V3(TEE_X, LINE_Y, TEE_Z), 0.27f, 0.3f);
    for (int side = -1; side <= 1; side += 2) {
        const Flag corner = {.top = V3(GOAL_MIDDLE + HALF_PITCH * (float)side, 1.6f, GOAL_LINE),
                             .size = V2(0.55f, 0.4f),
                             .color = garden_color(1)};
        grounds_add_flag(grounds, pen, corner, 0.025f);
    }
    prop_fix(prop);
}

/* The frame, and the net on its thin poles. The net's cords are drawn as they move. */
static void add_goal(Stage *stage) {
    const float thick = 0.1f, front = GOAL_LINE - POST_RADIUS, top = GOAL_HEIGHT + thick / 2;
    const vec3s corners[] = {V3(GOAL_LEFT, GOAL_HEIGHT, GOAL_LINE),
                             V3(GOAL_RIGHT, GOAL_HEIGHT, GOAL_LINE)};
    Material paint = garden_white;
    paint.glow = 0.25f;
    Prop *frame = garden_begin_fixed(stage, "goal", SUBSTANCE_METAL);
    frame->pen.material = paint;
    mesh_capsule(&frame->pen, vec3_level(corners[0]), corners[0], POST_RADIUS);
    mesh_capsule(&frame->pen, vec3_level(corners[1]), corners[1], POST_RADIUS);
    mesh_capsule(&frame->pen, corners[0], corners[1], POST_RADIUS);
    prop_fix(frame);

    Prop *net = garden_begin_fixed(stage, "net", SUBSTANCE_SOFT);
    MeshPen *pen = &net->pen;
    pen->material = paint;
    for (int side = 0; side < COUNT(corners); side++) {
        const float x = corners[side].x;
        mesh_cylinder(pen, V3(x, 0, NET_Z), V3(x, GOAL_HEIGHT, NET_Z), 0.025f);
        mesh_cylinder(pen, corners[side], V3(x, GOAL_HEIGHT, NET_Z), 0.02f);
        mesh_cylinder(pen, V3(x, 0.02f, GOAL_LINE), V3(x, 0.02f, NET_Z), 0.025f);
        garden_solid(pen, V3(x, 0, NET_Z), V3(x + (side == 0 ? -thick : thick), top, front));
    }
    mesh_cylinder(pen, V3(GOAL_LEFT, 0.02f, NET_Z), V3(GOAL_RIGHT, 0.02f, NET_Z), 0.025f);
    garden_solid(pen, V3(GOAL_LEFT, GOAL_HEIGHT, NET_Z), V3(GOAL_RIGHT, top, front));
    prop_fix(net);

    /* A ball that has scored passes through this, and is caught by catch_in_net. */
    Prop *back = garden_begin_fixed(stage, "net", SUBSTANCE_SOFT);
    back->body.groups = GROUP_NET;
    back->pen.material = paint;
    mesh_strut(GARDEN_TRIM(&back->pen), V3(GOAL_LEFT, GOAL_HEIGHT, NET_Z),
               V3(GOAL_RIGHT, GOAL_HEIGHT, NET_Z), 0.012f);
    garden_solid(&back->pen, V3(GOAL_LEFT, 0, NET_Z - thick), V3(GOAL_RIGHT, top, NET_Z));
    prop_fix(back);
}

/* It stands 9.15 m off and covers the near post. */
static void add_wall(Stage *stage) {
    Prop *wall = prop_begin_fixed(stage, "wall");
    for (int i = 0; i < WALL_PLAYERS; i++) {
        const float x = TEE_X + 1.08f + 0.52f * (float)i, z = TEE_Z - 9.15f;
        wall->pen.pose = garden_pose(x, z, atan2f(TEE_X - x, TEE_Z - z));
        garden_dummy(&wall->pen, garden_color(2), false);
        prop_shadow(wall, VEC3_ZERO, V2(0.4f, 0.35f), 0.5f);
    }
    prop_fix(wall);
}

static void add_buildings(Stage *stage) {
    Random random = random_seeded(1);
    Prop *stand = prop_begin_fixed(stage, "stand");
    building_stand(&stand->pen, &random);
    prop_place(stand, garden_pose(29.0f, -35.0f, -0.2f));
    Prop *mast = prop_begin_fixed(stage, "floodlight");
    building_floodlight(&mast->pen);
    prop_place(mast, garden_pose_facing_start(-33.0f, -41.0f));
    prop_place(mast, garden_pose_facing_start(20.0f, -41.0f));
}

static bool is_in_goal(vec3s centre, float radius) {
    return centre.x > GOAL_LEFT && centre.x < GOAL_RIGHT && centre.y < GOAL_HEIGHT &&
           centre.z < GOAL_LINE - radius && centre.z > NET_Z;
}

static bool has_scored(const Soccer *soccer, BodyId ball) {
    for (int i = 0; i < MAX_BALLS; i++) {
        if (soccer->scorers[i] == ball) {
            return true;
        }
    }
    return false;
}

/* How far a ball that has scored has pushed into the back of the net. */
static float depth_in_net(const Spin *spin, BodyId ball, vec3s centre) {
    const bool caught = (world_info(spin->stage->world, ball)->ignores & GROUP_NET) != 0;
    return caught ? fmaxf(NET_Z + spin->spec.radius - centre.z, 0.0f) : 0.0f;
}

static void catch_in_net(void *user, const Substep *substep) {
    const Realm *realm = user;
    const Spin *spin = realm->spin;
    for (int i = 0; realm == &spin->real && i < spin->ball_count; i++) {
        const int slot = body_slot(spin->balls[i]);
        const float depth = depth_in_net(spin, spin->balls[i], substep->poses[slot].position);
        if (depth > 0.0f) {
            const vec3s pull = vec3_along(V3(0.0f, 0.0f, NET_RATE * depth),
                                          substep->motions[slot].velocity, -2.0f);
            Load *load = &substep->loads[slot];
            load->force = vec3_along(load->force, pull, NET_RATE * spin->spec.mass);
        }
    }
}

static void stretch_net(Soccer *soccer, BodyId ball, Cues *cues) {
    Spin *spin = soccer->spin;
    World *world = spin->stage->world;
    const vec3s centre = world_position(world, ball);
    const bool inside = centre.x > GOAL_LEFT - 0.5f && centre.x < GOAL_RIGHT + 0.5f &&
                        centre.z < GOAL_LINE && !world_is_held(world, ball);
    const uint32_t ignored = world_info(world, ball)->ignores;
    const uint32_t ignores = is_in_goal(centre, spin->spec.radius) ? GROUP_NET
                             : inside                              ? ignored
                                                                   : 0;
    if (ignores != ignored) {
        world_set_filter(world, ball, 0, ignores);
    }
    const float depth = depth_in_net(spin, ball, centre);
    if (NET_Z - depth < soccer->bulge.z) {
        soccer->bulge = V3(centre.x, centre.y, NET_Z - depth);
    }
    for (BallShot *shot = spin->shots; depth > 0.0f && shot < spin->shots + MAX_SHOTS; shot++) {
        if (shot->flight.body == ball) {
            flight_stop(&shot->flight, STEP_SECONDS);
            cue_at(cues, &sport_net, centre, 0.8f, 1.0f);
        }
    }
}

static void prepare(void *state, const Input *input, Cues *cues) {
    Soccer *soccer = state;
    (void)input;
    for (int side = 0; side < HAND_COUNT; side++) {
        kick_follow(&soccer->sweeps[side], soccer->spin, side, cues);
    }
    keeper_prepare(&soccer->keeper, soccer->spin);
}

static void step(void *state, const Input *input, Cues *cues) {
    Soccer *soccer = state;
    const Spin *spin = soccer->spin;
    (void)input;
    const World *world = spin->stage->world;
    soccer->cheering = int_max(soccer->cheering - 1, 0);
    soccer->bulge.z = approach(soccer->bulge.z, NET_Z, NET_SPRINGS_BACK, STEP_SECONDS);
    for (int i = 0; i < spin->ball_count; i++) {
        const BodyId ball = spin->balls[i];
        stretch_net(soccer, ball, cues);
        if (is_in_goal(world_position(world, ball), spin->spec.radius) &&
            !has_scored(soccer, ball) && !world_is_held(world, ball)) {
            soccer->scorers[soccer->goals++ % MAX_BALLS] = ball;
            soccer->cheering = CHEER_STEPS;
            soccer_goals_judge(spin, ball);
            cue_at(cues, &sport_cheer, V3(GOAL_MIDDLE, 3.0f, NET_Z - 10.0f), 0.8f, 1.0f);
            cue_haptic(cues, spin->pointing_hand, 0.4f, 0.25f);
        }
    }
    int count = 0;
    const Impact *impacts = world_impacts(world, &count);
    for (const Impact *impact = impacts; impact < impacts + count; impact++) {
        const int substance =
            world_has(world, impact->b) ? world_info(world, impact->b)->substance : 0;
        if (impact->speed > 3.0f && substance == SUBSTANCE_SOFT) {
            cue_at(cues, &sport_net, impact->point, 0.8f, 1.0f);
        } else if (impact->speed > 3.0f && substance == SUBSTANCE_METAL) {
            cue_at(cues, &knock_metal, impact->point, 1.0f, 0.5f);
        }
    }
}

/* It is drawn out like a tent to its farthest point, and stays put along its edges. */
static vec3s net_point(const Soccer *soccer, vec3s rest) {
    const vec3s peak = soccer->bulge;
    const float edge =
        fminf(fminf(rest.x - GOAL_LEFT, GOAL_RIGHT - rest.x), fminf(rest.y, GOAL_HEIGHT - rest.y));
    const float away = hypotf(rest.x - peak.x, rest.y - peak.y);
    const float share = fmaxf(edge, 0.0f) / (edge + away + 0.01f) / (1.0f + 0.3f * away * away);
    return glms_vec3_lerp(rest, V3(rest.x, rest.y, peak.z), share);
}

/* Cords through `from` and along `span`, repeated across `sweep`. */
static void draw_cords(const Soccer *soccer, vec3s from, vec3s span, vec3s sweep, DrawList *list) {
    enum { MOST_POINTS = 25 };
    const bool bulges = soccer->bulge.z < NET_Z - 0.01f && span.z == 0.0f && sweep.z == 0.0f;
    const int count = bulges ? MOST_POINTS : 2;
    const int cords = (int)(glms_vec3_norm(sweep) / NET_MESH);
    for (int cord = 1; cord <= cords; cord++) {
        vec3s points[MOST_POINTS];
        const vec3s start = vec3_along(from, sweep, (float)cord / (float)cords);
        for (int i = 0; i < count; i++) {
            points[i] = vec3_along(start, span, (float)i / (float)(count - 1));
            if (i > 0 && i < count - 1) {
                points[i] = net_point(soccer, points[i]);
            }
        }
        draw_ribbon(list,
                    &(Ribbon){points, count, V3(0.95f, 0.88f, 0.76f), 0.005f, .opacity = 1.0f});
    }
}

static void draw(const void *state, const Moment *moment, DrawList *list) {
    const Soccer *soccer = state;
    const Spin *spin = soccer->spin;
    draw_text(list, &spin->score, soccer->cheering > 0 ? "GOAL!  %d of %d" : "Goals: %d of %d",
              soccer->goals, spin->shot_count);
    (void)moment;
    kick_draw(&soccer->sweeps[HAND_LEFT], list);
    kick_draw(&soccer->sweeps[HAND_RIGHT], list);
    const vec3s across = V3(GOAL_WIDTH, 0, 0);
    const vec3s up = V3(0, GOAL_HEIGHT, 0);
    const vec3s out = V3(0, 0, GOAL_DEPTH);
    const vec3s panels[][3] = {{V3(GOAL_LEFT, 0, NET_Z), across, up},
                               {V3(GOAL_LEFT, GOAL_HEIGHT, NET_Z), across, out},
                               {V3(GOAL_LEFT, 0, NET_Z), out, up},
                               {V3(GOAL_RIGHT, 0, NET_Z), out, up}};
    for (int i = 0; i < COUNT(panels); i++) {
        draw_cords(soccer, panels[i][0], panels[i][1], panels[i][2], list);
        draw_cords(soccer, panels[i][0], panels[i][2], panels[i][1], list);
    }
}

static void report(const void *state, Results *results) {
    const Soccer *soccer = state;
    results_add(results, "goals", soccer->goals);
}

static void digest(const void *state, Digest *hash) {
    const Soccer *soccer = state;
    digest_ints(hash,
                (const int[]){soccer->goals, soccer->keeper.diving_steps,
                              soccer->sweeps[HAND_LEFT].count, soccer->sweeps[HAND_RIGHT].count},
                4);
}

static const char *check(const void *state) {
    const Soccer *soccer = state;
    return soccer->goals == 0 ? "no free kick went in" : NULL;
}

static const Hooks hooks = {.prepare = prepare,
                            .step = step,
                            .draw = draw,
                            .report = report,
                            .digest = digest,
                            .check = check};

static void create(Spin *spin) {
    spin->stage->sound_trim = 1.0f;
    Stage *stage = spin->stage;
    Soccer *soccer = ARENA_NEW(stage->arena, Soccer);
    *soccer = (Soccer){.spin = spin, .bulge.z = NET_Z};
    stage->loud_speed = 12.0f;
    spin_lay_out(spin, site());
    add_pitch(stage, &spin->grounds);
    add_goal(stage);
    add_wall(stage);
    keeper_build(&soccer->keeper, stage);
    add_buildings(stage);
    stage_attach(stage, &hooks, soccer);
}

const Sport soccer_sport = {
    .title = "FREE KICK",
    .ball = &soccer_spec,
    .kind = "soccer-ball",
    .substance = SUBSTANCE_BALL,
    .ball_mesh = ball_mesh_soccer,
    .launch = {.speed = 25, .elevation = 17, .sidespin = 600},
    .course = COURSE_AIR,
    .projectile = true,
    .turf = {.friction = 0.55f, .restitution = 0.6f, .rolling = 0.12f, .spinning = 0.15f},
    .bar_length = 5.0f,
    .strike = &sport_kick,
    .knock = &sport_bounce,
    .set_surfaces = set_surfaces,
    .force_hook = catch_in_net,
    .pulled = kick_pulled,
    .create = create,
    .furnish = drills_build,
};
