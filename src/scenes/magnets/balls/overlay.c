/* The maths of the dipole model: field lines, compass needles, forces and the meter's probe. */
#include <stdio.h>

#include "frame/diagram.h"
#include "scenes/magnets/balls/balls.h"

enum { MAX_LINES = 150, LINE_POINTS = 80, LINES_AROUND = 6, NEEDLE_COLUMNS = 35, NEEDLE_ROWS = 19 };
enum { MAX_FORCE_LABELS = 4, CHAIN_LEAST = 3 };

#define NEEDLE_PITCH 0.043f
#define FAINTEST_FIELD 1e-6f /* T: needles shrink toward this */
#define LONGEST_LINE 0.9f    /* m */
#define PULSE_SPEED 0.12f    /* m/s, from north to south */
#define PULSE_LENGTH 0.09f
#define FAINTEST_PULL 2e-3f /* of the pull at contact */

/* The angles from a north pole at which lines leave. That from a lone ball at angle a reaches
 * out to radius / sin² a. The end of a chain is more like a lone pole, and takes wider ones. */
static const float lone_departures[] = {0.42f, 0.62f};
static const float chain_departures[] = {0.6f, 0.85f, 1.03f, 1.17f};

/* The dipoles where their balls are drawn, so that lines stay on a ball that moves. */
static void gather(const Balls *balls, const Moment *moment, Dipoles *dipoles) {
    Pose poses[MAX_BALLS];
    balls_poses(balls, moment, poses);
    *dipoles = balls->set->dipoles;
    for (int i = 0; i < balls->magnetic_count; i++) {
        block_set(dipoles->positions, i, poses[i].position);
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const Coil *coil = &balls->coils[hand];
        block_set(dipoles->positions, coil->index,
                  world_blended_pose(balls->stage->world, coil->body, moment->blend).position);
    }
}

static void draw_field_line(const Balls *balls, const Dipoles *dipoles, vec3s start, float time,
                            DrawList *list) {
    const float scale = arrangement_scale(balls->radius);
    vec3s points[LINE_POINTS];
    float strengths[LINE_POINTS];
    const FieldLine line = {start, balls->radius, LONGEST_LINE * scale, worktable_ground(start)};
    const int count = dipoles_trace(dipoles, &line, points, LINE_POINTS);
    float along = 0.0f;
    for (int i = 0; i < count; i++) {
        along += i > 0 ? glms_vec3_distance(points[i - 1], points[i]) / scale : 0.0f;
        const float pulse = sinf(TAU * (along - PULSE_SPEED * time) / PULSE_LENGTH);
        const float ending = fmaxf(along / LONGEST_LINE, (float)i / (LINE_POINTS - 1));
        strengths[i] = (0.78f + 0.22f * pulse) * (1.0f - glm_smoothstep(0.6f, 1.0f, ending));
    }
    draw_ribbon(list, &(Ribbon){.points = points,
                                .count = count,
                                .color = INK_FIELD,
                                .strengths = strengths,
                                .opacity = 1.0f,
                                .min_angle = 0.0011f});
}

/* Returns how many lines it drew. Inside a chain or a ring, a pole is covered by the next ball and
 * nearly all of its field goes there. */
static int draw_lines_from(const Balls *balls, const Dipoles *dipoles, int index, float time,
                           DrawList *list) {
    const float radius = index < balls->magnetic_count ? balls->radius : COIL_RADIUS;
    const vec3s centre = block_get(dipoles->positions, index);
    const vec3s north = vec3_direction(block_get(dipoles->moments, index), VEC3_ZERO);
    int nearest = 0;
    dipoles_field_at(dipoles, vec3_along(centre, north, 1.9f * radius), &nearest);
    const bool is_coil = index >= balls->magnetic_count;
    if (glms_vec3_norm2(north) == 0.0f || (nearest != index && !is_coil)) {
        return 0;
    }
    const vec3s side = glms_vec3_crossn(north, fabsf(north.y) < 0.8f ? VEC3_UP : VEC3_AHEAD);
    const bool lone = !is_coil && magnet_set_cluster(balls->set, index)->magnets < CHAIN_LEAST;
    const int count = LINES_AROUND * (lone ? COUNT(lone_departures) : COUNT(chain_departures));
    for (int i = 0; i < count; i++) {
        const float angle = (lone ? lone_departures : chain_departures)[i / LINES_AROUND];
        const vec3s outward = glms_vec3_rotate(side, TAU * (float)i / LINES_AROUND, north);
        const vec3s way = vec3_along(glms_vec3_scale(north, cosf(angle)), outward, sinf(angle));
        draw_field_line(balls, dipoles, vec3_along(centre, way, radius), time, list);
    }
    return count;
}

static void draw_field_lines(const Balls *balls, const Dipoles *dipoles, float time,
                             DrawList *list) {
    int drawn = 0;
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        drawn += draw_lines_from(balls, dipoles, balls->coils[hand].index, time, list);
    }
    for (int i = 0; i < balls->magnetic_count && drawn < MAX_LINES; i++) {
        if (magnet_set_cluster(balls->set, i)->magnets > 0) { /* lone steel has hardly a field */
            drawn += draw_lines_from(balls, dipoles, i, time, list);
        }
    }
}

/* Each lies along the level part of the field, and is longer where that is stronger. */
static void draw_needles(const Balls *balls, const Dipoles *dipoles, DrawList *list) {
    const float scale = arrangement_scale(balls->radius);
    for (int i = 0; i < NEEDLE_COLUMNS * NEEDLE_ROWS; i++) {
        const int column = i % NEEDLE_COLUMNS - NEEDLE_COLUMNS / 2;
        const int row = i / NEEDLE_COLUMNS - NEEDLE_ROWS / 2;
        vec3s place = arrangement_point(V2((float)column * NEEDLE_PITCH, (float)row * NEEDLE_PITCH),
                                        balls->radius);
        place.y = TABLE_TOP + 0.0012f;
        vec3s field = dipoles_field_at(dipoles, place, NULL);
        field.y = 0.0f;
        const float decades = log10f(fmaxf(glms_vec3_norm(field) / FAINTEST_FIELD, 1.0f));
        const float length = NEEDLE_PITCH * scale * glm_clamp(0.11f * decades, 0.15f, 0.44f);
        draw_mesh(list, &(Instance){.mesh = balls->needle,
                                    .pose = {place, quat_yaw_pitch(vec3_yaw(field), 0.0f)},
                                    .scale = V3(length, length, length),
                                    .no_shadow = true});
    }
}

/* Pulls run over many decades, so an arrow's length goes by the logarithm. */
static void draw_pull(const Balls *balls, vec3s from, vec3s force, bool labelled, DrawList *list) {
    const float newtons = glms_vec3_norm(force);
    const float decades = log10f(newtons / (FAINTEST_PULL * balls->contact_pull));
    char label[32];
    snprintf(label, sizeof label, newtons < 10.0f ? "%.2f N" : "%.0f N", (double)newtons);
    diagram_arrow(list, from, glms_vec3_scale_as(force, balls->radius * (2.0f + 1.5f * decades)),
                  INK_FORCE, labelled ? label : NULL);
}

/* Within a cluster the forces cancel, so each shows the pull of the others on the whole of it. */
static void draw_forces(const Balls *balls, const Dipoles *dipoles, DrawList *list) {
    const float faintest = FAINTEST_PULL * balls->contact_pull;
    int labels = 0;
    for (int i = 0; i < dipoles->count; i++) {
        const Cluster *cluster = magnet_set_cluster(balls->set, i);
        if (cluster->first == i && glms_vec3_norm(cluster->pull) > faintest) {
            draw_pull(balls, cluster->centre, cluster->pull, labels++ < MAX_FORCE_LABELS, list);
        }
        /* What a hand holds also shows the pull of its own neighbours. */
        const vec3s force = balls->set->magnets[i].load.force;
        const bool in_hand =
            i == balls_in_hand(balls, HAND_LEFT) || i == balls_in_hand(balls, HAND_RIGHT);
        if (in_hand && cluster->count > 1 && glms_vec3_norm(force) > faintest) {
            draw_pull(balls, block_get(dipoles->positions, i), force, true, list);
        }
    }
}

void balls_overlay(const void *state, const Moment *moment, DrawList *list) {
    const Balls *balls = state;
    Dipoles dipoles;
    gather(balls, moment, &dipoles);
    draw_needles(balls, &dipoles, list);
    draw_field_lines(balls, &dipoles, (float)stage_clock(balls->stage, moment), list);
    draw_forces(balls, &dipoles, list);
    pipes_overlay(balls, moment, list);

    char figure[32];
    char label[40];
    lab_format(figure, sizeof figure, glms_vec3_norm(balls->probe_field), "T");
    snprintf(label, sizeof label, "B = %s", figure);
    diagram_dot(list, balls->probe, INK_WHITE);
    diagram_arrow(list, balls->probe,
                  glms_vec3_scale(vec3_direction(balls->probe_field, VEC3_UP), 0.06f), INK_WHITE,
                  label);
}
