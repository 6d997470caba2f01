#include "scenes/spin/spin.h"

#define AT_REST 0.01f       /* m/s */
#define GRAZING 0.05f       /* m/s: a ball that comes down faster makes an impact */
#define GROUND_GAP 0.001f   /* m: nearer than this, a ball is on the ground */
#define FLOOR_NORMAL_Y 0.9f /* a surface that faces up this much is a floor */
#define TRAIL_TURN 0.02f    /* radians that the path turns between two points of its trail */
#define TRAIL_GAP 0.01f     /* m: and the least distance between them */

void flight_begin(BallFlight *flight, const World *world, BodyId body, CourseKind course) {
    const vec3s position = world_position(world, body);
    const vec3s velocity = world_velocity(world, body);
    *flight = (BallFlight){.body = body,
                           .course = course,
                           .start = position,
                           .heading = vec3_direction(vec3_level(velocity), VEC3_AHEAD),
                           .position = position,
                           .velocity = velocity,
                           .highest = position.y,
                           .measure = UNMEASURED,
                           .trail = {position},
                           .trail_heading = velocity,
                           .trail_count = 1};
}

float flight_elevation(vec3s velocity) {
    return atan2f(velocity.y, glms_vec3_norm(vec3_level(velocity)));
}

static void land(BallFlight *flight, vec3s place, vec3s velocity, float seconds) {
    const vec3s right = glms_vec3_cross(flight->heading, VEC3_UP);
    const vec3s travelled = vec3_level(glms_vec3_sub(place, flight->start));
    flight->landed = true;
    flight->landing = place;
    flight->measure = (Measure){
        .carry = glms_vec3_norm(travelled),
        .apex = fmaxf(flight->highest, place.y) - flight->start.y,
        .side = glms_vec3_dot(travelled, right),
        .landing = -flight_elevation(velocity),
        .turn = atan2f(glms_vec3_dot(velocity, right), glms_vec3_dot(velocity, flight->heading)),
        .seconds = seconds};
}

/* The step has already bounced the ball. So that a short chip is as exact as a long drive, this
 * runs the motion from before the step on to the instant of contact. */
static void land_on_impact(BallFlight *flight, const World *world, float seconds) {
    int count = 0;
    const Impact *impacts = world_impacts(world, &count);
    for (const Impact *impact = impacts; impact < impacts + count; impact++) {
        const vec3s normal = glms_vec3_scale(impact->normal, impact->a == flight->body ? 1 : -1);
        if ((impact->a != flight->body && impact->b != flight->body) ||
            (flight->course != COURSE_AIR && normal.y > FLOOR_NORMAL_Y)) {
            continue;
        }
        const float gap = glms_vec3_dot(glms_vec3_sub(flight->position, impact->point), normal) -
                          world_info(world, flight->body)->radius;
        const float wait = glm_clamp(gap / impact->speed, 0.0f, seconds);
        const vec3s pull = flight->course == COURSE_AIR ? world_gravity(world) : VEC3_ZERO;
        land(flight, vec3_along(flight->position, flight->velocity, wait),
             vec3_along(flight->velocity, pull, wait), (float)flight->steps * seconds + wait);
        return;
    }
}

/* A putt never leaves the ground, and a grazing shot meets it too gently to make an impact. */
static bool skims_the_ground(const BallFlight *flight, const World *world) {
    const float gap =
        world_position(world, flight->body).y - world_info(world, flight->body)->radius;
    const float rise = world_velocity(world, flight->body).y;
    return flight->course == COURSE_AIR && gap < GROUND_GAP && rise <= AT_REST && rise > -GRAZING;
}

static void extend_trail(BallFlight *flight) {
    const vec3s last = flight->trail[flight->trail_count - 1];
    if (flight->trail_count < TRAIL_POINTS &&
        glms_vec3_distance(last, flight->position) > TRAIL_GAP &&
        vec3_angle_between(flight->trail_heading, flight->velocity) > TRAIL_TURN) {
        flight->trail[flight->trail_count++] = flight->position;
        flight->trail_heading = flight->velocity;
    }
}

void flight_step(BallFlight *flight, const World *world, float seconds) {
    const bool gone = flight->body != 0 && !world_has(world, flight->body);
    if (gone && !flight->landed) {
        land(flight, flight->position, flight->velocity, (float)flight->steps * seconds);
    }
    if (flight->body == 0 || gone || world_is_held(world, flight->body)) {
        flight->body = 0;
        return;
    }
    const vec3s position = world_position(world, flight->body);
    const vec3s velocity = world_velocity(world, flight->body);

    /* A ball that is thrown straight up is slow for an instant at the top, but not for a step. */
    const bool resting = glms_vec3_norm(velocity) + glms_vec3_norm(flight->velocity) < AT_REST;
    if (!flight->landed) {
        land_on_impact(flight, world, seconds);
    }
    if (!flight->landed && (resting || skims_the_ground(flight, world))) {
        land(flight, flight->position, vec3_level(flight->velocity),
             (float)flight->steps * seconds);
    }
    flight->steps++;
    flight->highest = fmaxf(flight->highest, position.y);
    flight->velocity = velocity;
    if (flight->landed && flight->course != COURSE_TABLE) {
        flight->position = flight->landing;
        flight->body = 0;
        return;
    }
    flight->position = position;
    extend_trail(flight);
    if (resting || (flight->landed && flight->trail_count == TRAIL_POINTS)) {
        flight->body = 0;
    }
}

void flight_stop(BallFlight *flight, float seconds) {
    land(flight, flight->position, flight->velocity, (float)flight->steps * seconds);
    flight->body = 0;
}

void flight_digest(const BallFlight *flight, Digest *digest) {
    digest_ints(digest,
                (const int[]){flight->body, flight->steps, flight->landed, flight->trail_count}, 4);
    digest_floats(digest, flight->position.raw, 3);
    digest_floats(digest, flight->landing.raw, 3);
    digest_float(digest, flight->highest);
}
