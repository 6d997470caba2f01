#include "scenes/spin/pool/pool.h"

/* Typical figures. */
#define CUE_MASS 0.54f
#define TIP_RESTITUTION 0.73f
#define TIP_RADIUS 0.006f
#define MISCUE_OFFSET 0.52f /* radii */
/* Tuned: of a tip that has begun to slip. */
#define MISCUE_FRICTION 0.2f

/* Along the cue, from its centre of mass. */
#define BUTT_Z 0.45f
#define JOINT_Z (-0.28f)
#define TIP_Z (-1.014f) /* the centre of its dome */

#define CLEARANCE 0.016f      /* m from the table to the cue's axis, over the rail */
#define DEEPEST 0.15f         /* m; a tip that is held lower than this is left to meet the table */
#define STEEPEST 0.6f         /* radians that the rail tips it */
#define BLOCKED 0.1f          /* m that something in its way keeps it from the hands */
#define SHORTEST_BRIDGE 0.15f /* m between the hands */
#define SLOWEST_BLOW 0.05f    /* m/s */
#define SLOWEST_POKE 0.4f     /* m/s, at another ball: a slower tip is being lined up */
#define ADDRESS 0.5f          /* m from the cue ball, within which a cue may be aimed at it */
#define STILL 0.02f           /* m/s */
#define PULLED_SPEED 7.0f     /* of the cue, m/s, at a mouse's full pull */
#define PULLED_OFFSET 0.6f    /* radii, at the rim of the face that the mouse is shown */

/* A free cue of mass M meets the ball at the arm r. With the impulse J along u, and n the
 * direction in which the two must part:
 *     J = (1 + e) V (d . n) / ((u . d)(d . n) / M + (u . n) / m + (r × u) . (r × n) / I)
 * A tip that grips has u = n = d. One that slips has n through the centre, and u near it. */
CueBlow pool_cue_blow(const BallSpec *ball, vec3s direction, float speed, vec3s offset) {
    const float off = fminf(glms_vec3_norm(offset), 1.0f), depth = sqrtf(1.0f - off * off);
    const vec3s inward = vec3_along(glms_vec3_negate(offset), direction, depth);
    const vec3s arm = glms_vec3_scale(inward, -ball->radius);
    const bool miscue = off > MISCUE_OFFSET;
    const vec3s slip = vec3_direction(vec3_along(direction, inward, -depth), VEC3_ZERO);
    const vec3s n = miscue ? inward : direction;
    const vec3s u = miscue ? vec3_along(inward, slip, MISCUE_FRICTION) : direction;
    const float inertia = ball->mass * ball->gyration * ball->gyration;
    const float along = glms_vec3_dot(direction, n);
    const vec3s moment = glms_vec3_cross(arm, u);
    const float inverse_mass_sum = glms_vec3_dot(u, direction) * along / CUE_MASS +
                                   glms_vec3_dot(u, n) / ball->mass +
                                   glms_vec3_dot(moment, glms_vec3_cross(arm, n)) / inertia;
    const float impulse = (1.0f + TIP_RESTITUTION) * speed * along / inverse_mass_sum;
    return (CueBlow){.motion = {.velocity = glms_vec3_scale(u, impulse / ball->mass),
                                .spin = glms_vec3_scale(moment, impulse / inertia)},
                     .miscue = miscue};
}

static vec3s pulled_offset(const Pull *pull, vec3s ahead) {
    const vec3s right = glms_vec3_scale(glms_vec3_cross(ahead, VEC3_UP), pull->strike.x);
    return glms_vec3_scale(vec3_along(right, VEC3_UP, pull->strike.y), PULLED_OFFSET);
}

CueBlow pool_cue_pulled(const Spin *spin, const Pull *pull, vec3s ahead) {
    /* Most of the pull is for soft shots. */
    const float speed = PULLED_SPEED * pull->power * glm_lerp(0.25f, 1.0f, pull->power);
    return pool_cue_blow(&spin->spec, ahead, speed, pulled_offset(pull, ahead));
}

static Prop *build_cue(Stage *stage) {
    const float end = TIP_Z + TIP_RADIUS;
    Prop *cue = garden_begin_loose(stage, "cue", CUE_MASS, 0.0f);
    cue->handle = (Handle){.from = V3(0, 0, BUTT_Z - 0.03f), .to = V3(0, 0, 0.1f)};
    cue->drawn_by_scene = true;
    MeshPen *pen = &cue->pen;
    pen->material = garden_varnish;
    mesh_cone(pen, V3(0, 0, BUTT_Z), V3(0, 0, JOINT_Z), 0.015f, 0.011f);
    pen->material = (Material){{{0.7f, 0.52f, 0.28f}}, .roughness = 0.25f};
    mesh_cone(pen, V3(0, 0, JOINT_Z), V3(0, 0, end + 0.02f), 0.011f, TIP_RADIUS);
    pen = GARDEN_TRIM(pen);
    pen->material = garden_black;
    mesh_cone(pen, V3(0, 0, 0.38f), V3(0, 0, 0.12f), 0.0152f, 0.0138f);
    pen->material = garden_brass;
    mesh_cylinder(pen, V3(0, 0, JOINT_Z + 0.012f), V3(0, 0, JOINT_Z - 0.012f), 0.0115f);
    pen->material = garden_white;
    mesh_cylinder(pen, V3(0, 0, end + 0.02f), V3(0, 0, TIP_Z), TIP_RADIUS);
    pen->material = (Material){{{0.05f, 0.25f, 0.7f}}, .roughness = 1.0f};
    mesh_sphere(pen, V3(0, 0, TIP_Z), TIP_RADIUS);
    return cue;
}

/* One lies on the rest beside the player, and two lean on the bench. */
void pool_cue_build(PoolCue *cue, Spin *spin) {
    const vec3s leans[][2] = {{V3(1.05f, 0.012f, 0.3f), V3(0.72f, 1.38f, -0.45f)},
                              {V3(1.12f, 0.012f, 0.23f), V3(0.62f, 1.36f, -0.45f)}};
    *cue = (PoolCue){.spin = spin, .prop = build_cue(spin->stage)};
    cue->bodies[0] = prop_place(cue->prop, pose_at(vec3_along(CUE_REST, VEC3_UP, 0.014f)));
    for (int i = 0; i < COUNT(leans); i++) {
        const Pose foot =
            pose_looking(glms_vec3_add(BENCH, leans[i][0]), glms_vec3_add(BENCH, leans[i][1]));
        cue->bodies[1 + i] = prop_place(cue->prop, pose_compose(foot, pose_at(V3(0, 0, -BUTT_Z))));
    }
    spin->stage->targets[TARGET_CUE].point = V3(0, 0, 0.25f); /* where a hand should take it */
}

static vec3s tip_of(Pose pose) {
    return pose_point(pose, V3(0, 0, TIP_Z));
}

/* Raises a cue until its tip is clear of a height. That falls away beyond the table, so a tip rides
 * up as it comes near. */
static Pose with_tip_over(Pose pose, float height) {
    const vec3s tip = tip_of(pose);
    const float outside = fmaxf(pool_table_beyond(tip) - CUSHION_WIDTH - RAIL_WIDTH - 0.02f, 0.0f);
    const float depth = fmaxf(height + TIP_RADIUS + 0.002f - outside - tip.y, 0.0f);
    pose.position.y += depth * (1.0f - glm_smoothstep(DEEPEST, 2.0f * DEEPEST, depth));
    return pose;
}

/* The level distance from a point, along `way`, to where it is `margin` outside the noses. */
static float run_to_edge(vec3s from, vec3s way, float margin) {
    const float x = (copysignf(TABLE_HALF_WIDTH + margin, way.x) - from.x) / way.x;
    const float z = (copysignf(TABLE_HALF_LENGTH + margin, way.z) + TABLE_Z - from.z) / way.z;
    return fminf(x, z);
}

/* Lifts the tip over the rail, and then the butt, about the tip, until the shaft clears it too. */
static Pose rested_pose(Pose pose) {
    const float outer = CUSHION_WIDTH + RAIL_WIDTH, beyond = pool_table_beyond(tip_of(pose));
    const float rail = TABLE_Y + CUSHION_HEIGHT + CLEARANCE;
    pose = with_tip_over(
        pose, glm_lerp(TABLE_Y, rail - TIP_RADIUS, glm_smoothstep(-0.07f, -0.01f, beyond)));
    const vec3s tip = tip_of(pose), back = glms_vec3_negate(pose_ahead(pose));
    if (beyond >= outer || tip.y < TABLE_Y) {
        return pose;
    }
    const vec3s way = vec3_direction(vec3_level(back), VEC3_RIGHT);
    const float run = run_to_edge(tip, way, tip.y < rail ? 0.0f : outer);
    const float needed = atan2f(rail - tip.y, fmaxf(run, 0.0f));
    const float turn = glm_clamp(needed - asinf(glm_clamp(back.y, -1.0f, 1.0f)), 0.0f, STEEPEST);
    const Pose about_tip = {tip, glms_quatv(turn, glms_vec3_cross(way, VEC3_UP))};
    return pose_compose(about_tip, (Pose){glms_vec3_sub(pose.position, tip), pose.orientation});
}

/* Where the hands have it. */
static Pose hands_pose(const PoolCue *cue, const Input *input) {
    const Grab *grab = &input->grabs[cue->hand];
    const vec3s palm = input->hands[cue->hand].pose.position;
    if (cue->hold == CUE_LOCKED) {
        const vec3s line = pose_ahead(cue->locked);
        const float slid = glms_vec3_dot(glms_vec3_sub(palm, cue->lock_palm), line);
        return (Pose){vec3_along(cue->locked.position, line, slid), cue->locked.orientation};
    }
    if (cue->hold == CUE_BRIDGED) {
        const vec3s span = glms_vec3_sub(input->hands[1 - cue->hand].pose.position, palm);
        const vec3s line = glms_vec3_norm(span) > SHORTEST_BRIDGE ? glms_vec3_normalize(span)
                                                                  : pose_ahead(cue->pose);
        return (Pose){vec3_along(palm, line, grab->anchor.z), quat_facing(line)};
    }
    return grab->goal;
}

static Pose stroke_pose(const PoolCue *cue, const Input *input) {
    return with_tip_over(hands_pose(cue, input), TABLE_Y);
}

static bool is_cue(const PoolCue *cue, BodyId body) {
    const Placement *placement = body != 0 ? prop_placement(cue->spin->stage, body) : NULL;
    return placement != NULL && placement->prop == cue->prop;
}

/* Finds which cue is held, and how. Returns whether that is as it was. */
static bool read_hands(PoolCue *cue, const Input *input) {
    const Stage *stage = cue->spin->stage;
    const PoolCue before = *cue;
    const Grab *left = &input->grabs[HAND_LEFT], *right = &input->grabs[HAND_RIGHT];
    const bool both = left->held == right->held;
    cue->hand = !is_cue(cue, right->held) || (both && left->anchor.z > right->anchor.z)
                    ? HAND_LEFT
                    : HAND_RIGHT;
    const Hand *hand = &input->hands[cue->hand];
    const Grab *grab = &input->grabs[cue->hand];
    cue->held = is_cue(cue, grab->held) && !grab->afar ? grab->held : 0;
    if (before.held != cue->held && before.held != 0) {
        const Pose pose = world_pose(stage->world, before.held); /* it may be through a ball */
        world_set_filter(stage->world, before.held, GROUP_TOY, 0);
        prop_put(stage, before.held, pose);
    }
    if (before.held != cue->held && cue->held != 0) {
        world_set_filter(stage->world, cue->held, GROUP_TOY, GROUP_CUE_PASSES);
    }
    const bool same = before.held == cue->held && before.hand == cue->hand && !input->teleported;
    cue->hold = cue->held == 0       ? CUE_LOOSE
                : same && hand->fire ? CUE_LOCKED
                : both               ? CUE_BRIDGED
                                     : CUE_CARRIED;
    if (cue->hold == CUE_LOCKED && before.hold != CUE_LOCKED) {
        cue->locked = cue->pose;
        cue->lock_palm = hand->pose.position;
    }
    return same && cue->hold == before.hold;
}

/* How far along `way` a tip goes before it meets the ball; infinity if it misses, or starts in it.
 */
static float distance_to_ball(vec3s tip, vec3s way, vec3s centre) {
    const float reach = POOL_RADIUS + TIP_RADIUS;
    const vec3s toward = glms_vec3_sub(centre, tip);
    const float along = glms_vec3_dot(toward, way);
    const float half_chord2 = reach * reach - glms_vec3_norm2(toward) + along * along;
    return half_chord2 > 0.0f && along >= sqrtf(half_chord2) ? along - sqrtf(half_chord2)
                                                             : INFINITY;
}

static vec3s offset_of(vec3s tip, vec3s line, vec3s centre) {
    const vec3s apart = glms_vec3_divs(glms_vec3_sub(tip, centre), POOL_RADIUS + TIP_RADIUS);
    return vec3_along(apart, line, -glms_vec3_dot(apart, line));
}

static bool lies_still(const World *world, BodyId ball) {
    return ball != 0 && !world_is_held(world, ball) &&
           glms_vec3_norm(world_velocity(world, ball)) < STILL;
}

/* The cue ball, if it lies still on the cloth. */
static BodyId ball_to_play(const Spin *spin) {
    return lies_still(spin->stage->world, spin->tee.ball) ? spin->tee.ball : 0;
}

static bool addresses_cue_ball(const PoolCue *cue, vec3s tip) {
    return distance_to_ball(tip, pose_ahead(cue->pose), shots_tee_position(cue->spin)) < ADDRESS;
}

/* Sweeps the tip from where it was, so that no stroke is too fast. It passes through the other
 * balls while it is aimed at the cue ball, so that lining up spoils no game. */
static bool strike(PoolCue *cue, vec3s from, const BodyId *others, int other_count, Cues *cues) {
    Spin *spin = cue->spin;
    World *world = spin->stage->world;
    const vec3s travel = glms_vec3_sub(tip_of(cue->pose), from);
    const vec3s way = vec3_direction(travel, VEC3_ZERO), line = pose_ahead(cue->pose);
    const float speed = glms_vec3_dot(spin->stage->input.hands[cue->hand].velocity, line);
    BodyId ball = ball_to_play(spin);
    /* A tip that swings in from the side is being lined up. */
    if (ball == 0 || speed < SLOWEST_BLOW || glms_vec3_dot(way, line) < 0.7f) {
        return false;
    }
    float distance = distance_to_ball(from, way, world_position(world, ball));
    const bool pokes = speed >= SLOWEST_POKE && !addresses_cue_ball(cue, from);
    for (int i = 0; i < other_count && pokes; i++) {
        const float to_other = lies_still(world, others[i])
                                   ? distance_to_ball(from, way, world_position(world, others[i]))
                                   : INFINITY;
        if (to_other < distance) {
            distance = to_other;
            ball = others[i];
        }
    }
    if (distance > glms_vec3_norm(travel)) {
        return false;
    }
    const vec3s centre = world_position(world, ball), touch = vec3_along(from, way, distance);
    /* The rail would not let it point upward. */
    const vec3s direction = line.y > 0.0f ? vec3_direction(vec3_level(line), line) : line;
    const CueBlow blow =
        pool_cue_blow(&spin->spec, direction, speed, offset_of(touch, direction, centre));
    world_set_motion(world, ball, blow.motion.velocity, blow.motion.spin);
    if (ball == spin->tee.ball) {
        shots_strike(spin, ball, speed);
        spin->pointing_hand = cue->hand;
    }
    const float gain = glm_clamp(speed / 4.0f, 0.2f, 1.0f);
    cue_at(cues, blow.miscue ? &sport_click : &sport_cue, centre, gain, blow.miscue ? 1.6f : 1.0f);
    cue_haptic(cues, cue->hand, gain, blow.miscue ? 0.08f : 0.03f);
    return blow.miscue;
}

bool pool_cue_prepare(PoolCue *cue, const BodyId *others, int other_count, Cues *cues) {
    Stage *stage = cue->spin->stage;
    const bool steady = read_hands(cue, &stage->input);
    if (cue->hold == CUE_LOOSE) {
        return false;
    }
    if (!steady) {
        cue_haptic(cues, cue->hand, 0.2f, 0.02f);
    }
    const vec3s from = tip_of(cue->pose);
    const vec3s body = world_position(stage->world, cue->held);
    const bool touches = world_touches(stage->world, cue->held, &(Touch){0}, 1) > 0;
    const bool blocked = touches && glms_vec3_distance(body, cue->rested.position) > BLOCKED;
    cue->pose = stroke_pose(cue, &stage->input);
    cue->rested = rested_pose(cue->pose);
    const Overlap there = {.body = cue->held,
                           .pose = cue->rested,
                           .ignores = GROUPS_UNSEEN | GROUP_CUE_PASSES,
                           .among = AMONG_FIXED};
    cue->hindered = touches || world_overlap(stage->world, &there).body != 0;
    for (Grab *grab = stage->input.grabs; grab < stage->input.grabs + HAND_COUNT; grab++) {
        grab->goal = grab->held == cue->held ? cue->rested : grab->goal;
    }
    const Grabber *grabber = &stage->grabbers[cue->hand];
    return steady && !blocked && grabber->pulled >= grabber->pull &&
           strike(cue, from, others, other_count, cues);
}

/* A spot on the ball where the tip would land: red where it would slip. */
static void draw_spot(vec3s centre, vec3s line, vec3s offset, DrawList *list) {
    const float depth = sqrtf(fmaxf(1.0f - glms_vec3_norm2(offset), 0.0f));
    const vec3s out = vec3_along(offset, line, -depth);
    const bool slips = glms_vec3_norm(offset) > MISCUE_OFFSET;
    draw_mesh(list, &(Instance){.mesh = MESH_SPHERE,
                                .pose = pose_at(vec3_along(centre, out, POOL_RADIUS - 0.002f)),
                                .scale = glms_vec3_fill(0.0045f),
                                .tint = slips ? V3(1.0f, 0.02f, 0.02f) : V3(0.02f, 0.2f, 1.0f),
                                .no_shadow = true});
}

/* A mouse has no hands to hold one, so a cue appears behind the ball, and draws back. */
static void draw_pulled(const PoolCue *cue, DrawList *list) {
    const Spin *spin = cue->spin;
    const vec3s ahead = shots_ahead(spin->heading);
    const vec3s centre = shots_tee_position(spin), offset = pulled_offset(&spin->pull, ahead);
    const vec3s line = glms_vec3_normalize(vec3_along(ahead, VEC3_UP, -0.09f));
    const float back = POOL_RADIUS + 0.02f + 0.25f * spin->pull.power - TIP_Z;
    Instance look = cue->prop->look;
    look.pose = rested_pose((Pose){vec3_along(vec3_along(centre, offset, POOL_RADIUS), line, -back),
                                   quat_facing(line)});
    draw_mesh(list, &look);
    draw_spot(centre, ahead, offset, list);
    if (glms_vec3_norm(offset) > MISCUE_OFFSET) {
        const vec3s above = vec3_along(centre, VEC3_UP, 0.09f);
        draw_words(list, (Pose){above, list->head.orientation}, 0.05f, V3(1.5f, 0.1f, 0.05f),
                   "It will miscue");
    }
}

void pool_cue_draw(const PoolCue *cue, const Moment *moment, DrawList *list) {
    const Spin *spin = cue->spin;
    for (int i = 0; i < CUE_COUNT; i++) {
        Instance look = cue->prop->look;
        const bool guided = cue->bodies[i] == cue->held && cue->hold > CUE_CARRIED &&
                            moment->input->grabs[cue->hand].held == cue->held;
        if (cue->bodies[i] == cue->held && cue->hindered) {
            look.pose = world_blended_pose(spin->stage->world, cue->held, moment->blend);
        } else if (guided) {
            look.pose = rested_pose(stroke_pose(cue, moment->input));
        } else {
            look.pose = stage_pose(spin->stage, cue->bodies[i], moment);
        }
        look.highlight = guided ? 0.0f : stage_highlight(cue->bodies[i], moment);
        draw_mesh(list, &look);
        const vec3s tip = tip_of(cue->pose), line = pose_ahead(cue->pose);
        const vec3s centre = shots_tee_position(spin);
        if (cue->bodies[i] == cue->held && ball_to_play(spin) != 0 &&
            addresses_cue_ball(cue, tip)) {
            draw_spot(centre, line, offset_of(tip, line, centre), list);
        }
    }
    if (pull_is_drawn(&spin->pull) && ball_to_play(spin) != 0) {
        draw_pulled(cue, list);
    }
}

void pool_cue_digest(const PoolCue *cue, Digest *digest) {
    digest_ints(digest, (const int[]){cue->held, (int)cue->hold, cue->hand}, 3);
    digest_floats(digest, cue->pose.position.raw, 3);
    digest_floats(digest, cue->rested.position.raw, 3);
    digest_floats(digest, cue->locked.position.raw, 3);
    digest_floats(digest, cue->lock_palm.raw, 3);
}
