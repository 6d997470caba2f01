#include "scenes/spin/spin.h"

#include <assert.h>
#include <string.h>

#define THROW_SPEED 1.0f /* m/s: let go more slowly, a ball is only put down */
#define HORIZON 500.0f   /* m: what a hand that points above a table points at */
#define DEAD_AHEAD 1e-5f /* radians: less than this is rounding */

/* A stream of balls would make its path flash. So one that is fired hard on the last is drawn
 * small at first, and swells. */
#define HASTY_SIZE 0.25f
#define SWELL_SECONDS 0.8f /* to grow by e */

enum { HASTY_STEPS = STEPS_PER_SECOND / 3 };

BodyId shots_add_ghost(const Spin *spin, vec3s position, Motion motion, uint32_t group) {
    BodyDef def = spin->ball->body;
    def.position = position;
    def.velocity = motion.velocity;
    def.spin = motion.spin;
    def.groups = def.ignores = group;
    return world_add(spin->ghosts.world, &def);
}

/* Gives the ghosts all that is fixed and solid. */
static void copy_fixed_props(const Spin *spin) {
    const World *world = spin->stage->world;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const Placement *placement = prop_placement(spin->stage, id);
        BodyDef def = placement != NULL ? placement->prop->body : (BodyDef){0};
        if (def.type == BODY_STATIC && def.part_count > 0) {
            def.position = world_position(world, id);
            def.orientation = world_pose(world, id).orientation;
            const BodyId copy = world_add(spin->ghosts.world, &def);
            assert(copy != 0);
            (void)copy;
        }
    }
}

void shots_begin(Spin *spin) {
    spin->pointing_hand = HAND_RIGHT;
    spin->heading =
        spin->site.facing + glm_rad(setting_float(&spin->stage->settings, SPIN_HEADING));
    balls_begin(spin);
}

const BallShot *shots_recent(const Spin *spin, int age) {
    const bool kept = age < int_min(spin->shot_count, MAX_SHOTS);
    return kept ? &spin->shots[(spin->shot_count - 1 - age) % MAX_SHOTS] : NULL;
}

const BallShot *shots_of_ball(const Spin *spin, BodyId ball) {
    for (const BallShot *shot = spin->shots; shot < spin->shots + MAX_SHOTS; shot++) {
        if (shot->ball == ball) {
            return shot;
        }
    }
    return NULL;
}

vec3s shots_ahead(float heading) {
    return V3(sinf(heading), 0.0f, -cosf(heading));
}

Motion shots_set_motion(const Spin *spin, float heading) {
    const vec3s ahead = shots_ahead(heading);
    const SettingGroup *settings = &spin->stage->settings;
    const float elevation = glm_rad(setting_float(settings, SPIN_ELEVATION));
    const vec3s right = glms_vec3_cross(ahead, VEC3_UP);
    /* At 90 degrees, the cosine in floats is a hair below zero, which would face it backward. */
    const vec3s direction =
        vec3_along(glms_vec3_scale(ahead, fabsf(cosf(elevation))), VEC3_UP, sinf(elevation));
    vec3s rpm = glms_vec3_scale(right, setting_float(settings, SPIN_BACKSPIN));
    rpm = vec3_along(rpm, VEC3_UP, -setting_float(settings, SPIN_SIDESPIN));
    rpm = vec3_along(rpm, ahead, setting_float(settings, SPIN_CORKSCREW));
    return (Motion){.velocity = glms_vec3_scale(direction, setting_float(settings, SPIN_SPEED)),
                    .spin = glms_vec3_scale(rpm, RPM)};
}

Motion shots_next_motion(const Spin *spin) {
    return spin->sport->pulled != NULL && pull_is_drawn(&spin->pull)
               ? spin->sport->pulled(spin, &spin->pull, shots_ahead(spin->heading))
               : shots_set_motion(spin, spin->heading);
}

Motion shots_shown_motion(const Spin *spin, BodyId ball, const Moment *moment) {
    const World *world = spin->stage->world;
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const Grab *grab = &moment->input->grabs[hand];
        if (grab->held == ball) {
            return (Motion){.velocity = grab->velocity, .spin = grab->spin};
        }
    }
    const BallShot *latest = shots_recent(spin, 0);
    const Grab *grabs = moment->input->grabs;
    const bool hands_free = grabs[HAND_LEFT].held == 0 && grabs[HAND_RIGHT].held == 0;
    if (ball == shots_next_ball(spin) && hands_free &&
        (latest == NULL || latest->flight.body != ball)) {
        return shots_next_motion(spin);
    }
    return (Motion){.velocity = world_velocity(world, ball), .spin = world_spin(world, ball)};
}

/* Starts to follow a ball that has just been set moving, and sends its ghost after it. */
static void begin_shot(Spin *spin, BodyId ball) {
    const World *world = spin->stage->world;
    for (BallShot *old = spin->shots; old < spin->shots + MAX_SHOTS; old++) {
        if (old->ball == ball || balls_only_one(spin)) {
            old->ball = old->flight.body = 0;
            body_discard(spin->ghosts.world, &old->ghost.body);
        }
    }
    BallShot *shot = &spin->shots[spin->shot_count++ % MAX_SHOTS];
    body_discard(spin->ghosts.world, &shot->ghost.body);
    memset(shot, 0, sizeof *shot);
    shot->ball = ball;
    shot->velocity = world_velocity(world, ball);
    shot->speed = glms_vec3_norm(shot->velocity);
    shot->spin = glms_vec3_norm(world_spin(world, ball));
    shot->elevation = flight_elevation(world_velocity(world, ball));
    shot->ghost.measure = UNMEASURED;
    if (ball == spin->tee.ball && projectile_height(spin) > 0.0f) {
        spin->tee = (Perch){0}; /* the mast lets go */
    }
    flight_begin(&shot->flight, world, ball, spin->sport->course);
    if (!spin->sport->ghostless && setting_int(&spin->stage->settings, SPIN_GHOST)) {
        /* Ghosts pass through each other. */
        const BodyId ghost = shots_add_ghost(
            spin, shot->flight.start, (Motion){.velocity = shot->flight.velocity}, GROUP_GHOST);
        flight_begin(&shot->ghost, spin->ghosts.world, ghost, spin->sport->course);
    }
}

/* The ball that a mouse's stroke is about to play, if that is not the tee's. */
static BodyId ball_at_lie(const Spin *spin) {
    return pull_is_drawn(&spin->pull) && world_has(spin->stage->world, spin->lie) ? spin->lie : 0;
}

BodyId shots_next_ball(const Spin *spin) {
    return ball_at_lie(spin) != 0 ? spin->lie : spin->tee.ball;
}

vec3s shots_tee_position(const Spin *spin) {
    const BodyId ball = shots_next_ball(spin);
    return ball != 0 ? world_position(spin->stage->world, ball)
                     : balls_resting_on(spin, spin->site.tee);
}

void shots_roll(Spin *spin) {
    BallShot *shot = &spin->shots[(spin->shot_count - 1) % MAX_SHOTS];
    shot->flight.course = COURSE_TABLE;
    shot->ghost.trail_count = 0;
    body_discard(spin->ghosts.world, &shot->ghost.body);
}

/* The heading from the ball to where a ray points: at the ground, or at the mark's distance if that
 * is nearer, so that pointing at the mark is straight ahead. */
static float heading_toward(const Spin *spin, Ray ray) {
    const Site *site = &spin->site;
    const vec3s from = shots_tee_position(spin), mark = spin->stage->targets[TARGET_MARK].point;
    const vec3s floor =
        V3(0.0f, balls_only_one(spin) ? from.y : fminf(from.y - projectile_height(spin), mark.y),
           0.0f);
    const float farthest = balls_only_one(spin) ? HORIZON : glms_vec3_distance(ray.origin, mark);
    const vec3s to = ray_point(ray, fminf(ray_hit_plane(ray, floor, VEC3_UP), farthest));
    const float heading = atan2f(to.x - from.x, from.z - to.z);
    return fabsf(heading - site->facing) < DEAD_AHEAD ? site->facing : heading;
}

static void aim(Spin *spin, const Input *input) {
    const SettingGroup *settings = &spin->stage->settings;
    const Hand *hand = &input->hands[spin->pointing_hand];
    const bool steers =
        hand->present && setting_int(settings, SPIN_STEER) && !stage_looks_out(spin->stage);
    spin->heading = pull_is_drawn(&spin->pull)
                        ? heading_toward(spin, spin->pull.aim)
                        : (steers ? heading_toward(spin, ray_of(hand->aim)) : spin->site.facing) +
                              glm_rad(setting_float(settings, SPIN_HEADING));
}

void shots_strike(Spin *spin, BodyId ball, float speed) {
    begin_shot(spin, ball);
    spin->played = ball;
    spin->swing_count++;
    spin->implement_speed = speed;
}

/* Puts a ball on the tee for a shot. Returns it, or zero if a hand has it. */
static BodyId tee_up(Spin *spin) {
    World *world = spin->stage->world;
    const vec3s tee = balls_resting_on(spin, spin->site.tee);
    BodyId ball = spin->tee.ball != 0 ? spin->tee.ball : balls_at(spin, tee);
    const bool off_cloth = ball != 0 && spin->site.plays_as_it_lies && balls_only_one(spin) &&
                           fabsf(world_position(world, ball).y - tee.y) > 0.1f * spin->spec.radius;
    if (off_cloth || (ball != 0 && world_is_held(world, ball))) {
        return 0;
    }
    ball = ball != 0 ? ball : balls_add(spin, tee);
    if (!spin->site.plays_as_it_lies) {
        world_place(world, ball, pose_at(tee));
    }
    spin->tee = (Perch){.ball = balls_only_one(spin) ? ball : 0};
    return ball;
}

static void send_off(Spin *spin, BodyId ball, Motion motion, Cues *cues) {
    World *world = spin->stage->world;
    if (spin->stage->steps < spin->hasty_until) {
        prop_placement(spin->stage, ball)->look.scale =
            glms_vec3_fill(HASTY_SIZE * spin->spec.radius);
    }
    spin->hasty_until = spin->stage->steps + HASTY_STEPS;
    world_set_motion(world, ball, motion.velocity, motion.spin);
    begin_shot(spin, ball);
    const float effort = glms_vec3_norm(motion.velocity) / (float)spin->sport->launch.speed;
    const float gain = glm_clamp(effort, 0.15f, 1.0f);
    cue_at(cues, spin->sport->strike, world_position(world, ball), gain, 1.0f);
    cue_haptic(cues, spin->pointing_hand, 0.8f * gain, 0.05f);
}

/* Sends the next shot off. Returns its ball, or zero. */
static BodyId launch(Spin *spin, const Input *input, Cues *cues) {
    const BodyId lie = ball_at_lie(spin);
    const BodyId ball = lie != 0 ? lie : tee_up(spin);
    if (ball != 0) {
        aim(spin, input);
        send_off(spin, ball, shots_next_motion(spin), cues);
    }
    return ball;
}

void shots_play(Spin *spin, Motion motion, Cues *cues) {
    spin->played = tee_up(spin);
    if (spin->played != 0) {
        send_off(spin, spin->played, motion, cues);
        spin->stroke_count++;
    }
}

/* The trigger of a hand that holds a club or a cue is that sport's to use. */
static bool holds_implement(const Spin *spin, const Grab *grab) {
    const Placement *held = grab->held != 0 ? prop_placement(spin->stage, grab->held) : NULL;
    return held != NULL && !glms_vec3_eqv(held->prop->handle.from, held->prop->handle.to);
}

static void read_trigger(Spin *spin, const Input *input, Cues *cues) {
    const Hand *right = &input->hands[HAND_RIGHT];
    const bool pulls =
        spin->pull.phase != PULL_IDLE ||
        (spin->sport->pulled != NULL && hand_is_cursor(right) && !stage_looks_out(spin->stage));
    const PullEnd end = pulls ? pull_step(&spin->pull, input, HAND_RIGHT) : PULL_NOTHING;
    if (end == PULL_STROKE) {
        spin->played = launch(spin, input, cues);
        spin->stroke_count += spin->played != 0;
        spin->pull.phase = PULL_IDLE;
        return;
    }
    for (int hand = HAND_RIGHT; hand >= HAND_LEFT; hand--) {
        const bool tapped = pulls && hand == HAND_RIGHT ? end == PULL_TAP : input->fired[hand];
        if (tapped && !holds_implement(spin, &input->grabs[hand]) &&
            !signpost_choose(spin, &input->hands[hand])) {
            spin->pointing_hand = hand;
            spin->fired = launch(spin, input, cues);
            return;
        }
    }
}

/* The stage lets go too, but by then the ball has flown for a step, and its ghost would lag. */
static void throw_from(Spin *spin, const Grab *grab, const Grab *other) {
    World *world = spin->stage->world;
    const BodyId body = grab->released;
    if (world_has(world, body) && body != other->held && body != spin->thrown &&
        !(world_info(world, body)->groups & GROUP_TOY) &&
        glms_vec3_norm(grab->velocity) >= THROW_SPEED) {
        world_set_motion(world, body, grab->velocity, grab->spin);
        begin_shot(spin, body);
        spin->thrown = body;
        spin->throw_count++;
    }
}

void shots_prepare(void *state, const Input *input, Cues *cues) {
    Spin *spin = state;
    if (spin->stage->steps == 0 && !spin->sport->ghostless) {
        copy_fixed_props(spin); /* only now is the sign among them */
    }
    spin->fired = spin->thrown = spin->played = 0;
    projectile_prepare(spin);
    if (!input->hands[spin->pointing_hand].present) {
        spin->pointing_hand = input->hands[HAND_LEFT].present ? HAND_LEFT : HAND_RIGHT;
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        throw_from(spin, &input->grabs[hand], &input->grabs[1 - hand]);
    }
    read_trigger(spin, input, cues);
    if (spin->fired != 0) {
        spin->shots[(spin->shot_count - 1) % MAX_SHOTS].practice = true;
    }
}

void shots_step(Spin *spin, const Input *input) {
    world_set_gravity(spin->ghosts.world, world_gravity(spin->stage->world));
    world_step(spin->ghosts.world, STEP_SECONDS);

    for (BallShot *shot = spin->shots; shot < spin->shots + MAX_SHOTS; shot++) {
        BodyId ghost = shot->ghost.body;
        flight_step(&shot->flight, spin->stage->world, STEP_SECONDS);
        flight_step(&shot->ghost, spin->ghosts.world, STEP_SECONDS);
        if (shot->flight.course == COURSE_AIR) {
            spin->longest =
                fmaxf(spin->longest, shot->flight.measure.carry); /* NAN until it lands */
        }
        if (shot->ghost.body == 0) {
            body_discard(spin->ghosts.world, &ghost);
        }
    }
    for (int i = 0; i < spin->ball_count; i++) {
        vec3s *scale = &prop_placement(spin->stage, spin->balls[i])->look.scale;
        *scale = glms_vec3_fill(
            fminf(scale->x * (1.0f + STEP_SECONDS / SWELL_SECONDS), spin->spec.radius));
    }
    balls_replenish(spin);
    aim(spin, input);
}

void shots_digest(const void *state, Digest *digest) {
    const Spin *spin = state;
    world_digest(spin->ghosts.world, digest);
    const int counts[] = {spin->ball_count, spin->shot_count,       spin->throw_count,
                          spin->tee.ball,   spin->tee.empty_steps,  spin->pointing_hand,
                          spin->stand.ball, spin->stand.empty_steps};
    digest_ints(digest, counts, COUNT(counts));
    digest_float(digest, spin->heading);
    digest_int(digest, spin->swing_count);
    pull_digest(&spin->pull, digest);
    for (const BallShot *shot = spin->shots; shot < spin->shots + MAX_SHOTS; shot++) {
        flight_digest(&shot->flight, digest);
        flight_digest(&shot->ghost, digest);
    }
}
