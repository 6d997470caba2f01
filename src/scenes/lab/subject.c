/* Which body's motion is plotted, and when a run of it starts and ends. */
#include "scenes/lab/state.h"

#define DWELL_SECONDS 0.8f /* of pointing, to choose a body */
#define MOVING 0.02f       /* m/s, of its centre or its rim */
#define SET_DOWN 0.3f      /* m/s: let go more slowly on something, it is not launched */

enum {
    STILL_STEPS = STEPS_PER_SECOND / 2,
    LONGEST_STEPS = 20 * STEPS_PER_SECOND,
    CLEAR_STEPS = 6, /* after which a body in flight touches nothing */
};
enum { AT_TIME, AT_HEIGHT, AT_SPEED, AT_SPIN, AT_TOTAL, AT_KINETIC, AT_POTENTIAL };

#define LONGEST_THEORY 5.0f /* s, without gravity */
#define MOTION_CHART(name, title, at)                                                              \
    .button = (name), .x_title = "Time (s)", .y_title = (title), .column = (at),                   \
    .header = "time_s,height_m,speed_m_s,spin_rpm,total_j,kinetic_j,potential_j",                  \
    .theory = "free fall, no air", .hint = "Take, point at or launch something"

const Chart motion_charts[BOARD_CLEAR] = {
    [BOARD_HEIGHT] = {MOTION_CHART("Height", "Height (m)", AT_HEIGHT), .least = 0.1f},
    [BOARD_SPEED] = {MOTION_CHART("Speed", "Speed (m/s)", AT_SPEED), .least = 0.1f},
    [BOARD_SPIN] = {MOTION_CHART("Spin", "Spin (rpm)", AT_SPIN), .least = 10.0f},
    [BOARD_ENERGY] = {MOTION_CHART("Energy", "Total energy (J)", AT_TOTAL),
                      .others = {"kinetic", "potential"}},
};

static bool can_follow(const World *world, BodyId body) {
    return world_has(world, body) && world_info(world, body)->type == BODY_DYNAMIC &&
           (world_info(world, body)->groups & GROUPS_UNSEEN) == 0 &&
           world_info(world, body)->joint_count == 0;
}

static bool is_touching(const World *world, BodyId body) {
    Touch touch;
    return world_touches(world, body, &touch, 1) > 0;
}

/* Where it would be after `ahead` seconds of free fall, with that as its time. */
static GraphRow motion_row(const World *world, BodyId body, float ahead) {
    const float mass = world_info(world, body)->mass, gravity = -world_gravity(world).y;
    const vec3s velocity = world_velocity(world, body);
    const float fall = (0.5f * gravity * ahead - velocity.y) * ahead;
    const float height = world_position(world, body).y - fall;
    const float kinetic = world_kinetic_energy(world, body) + mass * gravity * fall;
    const float potential = mass * gravity * height;
    return (GraphRow){{
        [AT_TIME] = ahead,
        [AT_HEIGHT] = height,
        [AT_SPEED] = glms_vec3_norm(vec3_along(velocity, VEC3_UP, -gravity * ahead)),
        [AT_SPIN] = glms_vec3_norm(world_spin(world, body)) * 60.0f / TAU,
        [AT_TOTAL] = kinetic + potential,
        [AT_KINETIC] = kinetic,
        [AT_POTENTIAL] = potential,
    }};
}

/* Until it would meet the floor. */
static void expect_free_fall(Graph *graph, const World *world, BodyId body) {
    const float gravity = -world_gravity(world).y, rise = world_velocity(world, body).y;
    const float drop = fmaxf(world_position(world, body).y - world_info(world, body)->radius, 0.0f);
    const float landing = gravity > 0.0f
                              ? (rise + sqrtf(rise * rise + 2.0f * gravity * drop)) / gravity
                              : LONGEST_THEORY;
    const float seconds = fminf(landing, LONGEST_STEPS * STEP_SECONDS);
    for (int i = 0; i < THEORY_ROWS; i++) {
        graph_expect(graph, motion_row(world, body, seconds * (float)i / (THEORY_ROWS - 1)));
    }
}

static void begin_run(Lab *lab, BodyId body) {
    const World *world = lab->stage->world;
    Subject *subject = &lab->subject;
    if (subject->recording && (subject->held || subject->steps < CLEAR_STEPS)) {
        graph_discard(&lab->motion); /* it only led up to this one */
    }
    subject->body = body;
    subject->held = world_is_held(world, body);
    subject->recording = true;
    subject->steps = subject->still_steps = 0;
    const char *kind = world_info(world, body)->kind;
    if (subject->held) {
        graph_begin(&lab->motion, 0, "%s, held", kind);
    } else {
        graph_begin(&lab->motion, 0, "%s, %.1f m/s", kind,
                    (double)glms_vec3_norm(world_velocity(world, body)));
        expect_free_fall(&lab->motion, world, body);
    }
}

void lab_follow(Lab *lab, BodyId body) {
    if (can_follow(lab->stage->world, body)) {
        begin_run(lab, body);
    }
}

void subject_point(Lab *lab, const Input *input, int side, float seconds) {
    Subject *subject = &lab->subject;
    const World *world = lab->stage->world;
    const Grab *grab = &input->grabs[side];
    const BodyId body = grab->held != 0 ? grab->held : grab->hovered;
    subject->dwell[side] = body == subject->pointed[side] ? subject->dwell[side] + seconds : 0.0f;
    subject->pointed[side] = body;
    /* A glance must not cut a run short. */
    const bool chosen =
        grab->began || (subject->dwell[side] > DWELL_SECONDS && !subject->recording);
    if (chosen && body != subject->body && can_follow(world, body)) {
        subject->body = body;
        subject->recording = false;
        subject->rested = true;
    }
}

void subject_step(Lab *lab, const Input *input) {
    Subject *subject = &lab->subject;
    const World *world = lab->stage->world;
    const BodyId body = subject->body;
    if (!world_has(world, body)) {
        subject->recording = false;
        return;
    }
    const float speed = glms_vec3_norm(world_velocity(world, body));
    const bool held = world_is_held(world, body);
    const bool moving =
        speed + glms_vec3_norm(world_spin(world, body)) * world_info(world, body)->radius > MOVING;
    const bool taken = held && (input->grabs[HAND_LEFT].began || input->grabs[HAND_RIGHT].began);
    const bool launched = subject->held && !held && (speed > SET_DOWN || !is_touching(world, body));
    if ((taken && !subject->held) || launched ||
        (moving && subject->rested && !subject->recording)) {
        begin_run(lab, body);
    }
    subject->held = held;
    subject->rested = !moving;
    if (!subject->recording) {
        return;
    }
    GraphRow row = motion_row(world, body, 0.0f);
    row.at[AT_TIME] = (float)subject->steps * STEP_SECONDS;
    graph_measure(&lab->motion, row);
    if (subject->steps == CLEAR_STEPS && is_touching(world, body)) {
        graph_retract(&lab->motion);
    }
    subject->still_steps = moving || held ? 0 : subject->still_steps + 1;
    subject->recording = ++subject->steps <= LONGEST_STEPS && subject->still_steps < STILL_STEPS;
}
