/* The graph of each shot's path: from the side if it flies, and from above if it rolls. */
#include "scenes/spin/spin.h"

#define LONGEST_THEORY 30.0f /* s */

static const Chart flight_chart = {.button = "Flight",
                                   .x_title = "Distance (m)",
                                   .y_title = "Height (m)",
                                   .header = "distance_m,height_m",
                                   .column = 1,
                                   .theory = "with no air",
                                   .hint = "Shoot or throw a ball",
                                   .least = 1.0f};
static const Chart roll_chart = {.button = "Path",
                                 .x_title = "Distance (m)",
                                 .y_title = "Bend to the left (m)",
                                 .header = "distance_m,left_m",
                                 .column = 1,
                                 .theory = "straight on",
                                 .hint = "Play a ball",
                                 .least = 0.1f};

typedef struct SpinLab {
    const Spin *spin;
    int shots;      /* that have a run */
    bool following; /* the latest is not yet all plotted */
    float farthest; /* that it has gone, m */
} SpinLab;

static GraphRow path_row(const Spin *spin, const BallFlight *flight, vec3s position) {
    const vec3s moved = glms_vec3_sub(position, flight->start);
    if (spin->sport->course == COURSE_AIR) {
        return (GraphRow){{glms_vec3_norm(vec3_level(moved)), position.y}};
    }
    return (GraphRow){{glms_vec3_dot(moved, flight->heading),
                       glms_vec3_dot(moved, glms_vec3_cross(VEC3_UP, flight->heading))}};
}

/* A parabola, down to the ground. */
static void expect_flight(Graph *graph, const Spin *spin, const BallShot *shot) {
    const float gravity = -world_gravity(spin->stage->world).y;
    const vec3s start = shot->flight.start, velocity = shot->velocity;
    const float drop = fmaxf(start.y - spin->spec.radius, 0.0f);
    const float landing =
        gravity > 0.0f
            ? (velocity.y + sqrtf(velocity.y * velocity.y + 2.0f * gravity * drop)) / gravity
            : 1.0f;
    for (int i = 0; i < THEORY_ROWS; i++) {
        const float t = fminf(landing, LONGEST_THEORY) * (float)i / (THEORY_ROWS - 1);
        const vec3s place =
            vec3_along(vec3_along(start, velocity, t), VEC3_UP, -0.5f * gravity * t * t);
        graph_expect(graph, path_row(spin, &shot->flight, place));
    }
}

static void record(void *user, Graph *graph) {
    SpinLab *lab = user;
    const Spin *spin = lab->spin;
    const BallShot *shot = shots_recent(spin, 0);
    const bool flies = spin->sport->course == COURSE_AIR;
    if (spin->shot_count > lab->shots) {
        lab->shots = spin->shot_count;
        lab->following = true;
        lab->farthest = 0.0f;
        lab_follow(spin->stage->lab, shot->ball);
        graph_begin(graph, 0, "%.1f m/s, %.0f rpm", (double)shot->speed,
                    (double)(shot->spin / RPM));
        graph_measure(graph, path_row(spin, &shot->flight, shot->flight.start));
        if (flies) {
            expect_flight(graph, spin, shot);
        }
    }
    if (!lab->following) {
        return;
    }
    const BallFlight *flight = &shot->flight;
    const GraphRow row = path_row(spin, flight, flight->position);
    graph_measure(graph, row);
    lab->farthest = fmaxf(lab->farthest, row.at[0]);
    lab->following = flight->body != 0;
    if (!lab->following && !flies) {
        graph_expect(graph, (GraphRow){0});
        graph_expect(graph, (GraphRow){{lab->farthest, 0.0f}});
    }
}

void spin_add_lab(const Spin *spin) {
    SpinLab *lab = ARENA_NEW(spin->stage->arena, SpinLab);
    lab->spin = spin;
    lab_build(spin->stage,
              &(LabDef){.board = spin->site.graph,
                        .rack = spin->site.rack,
                        .board_width = spin->site.graph_width,
                        .frame = &garden_timber,
                        .user = lab,
                        .chart = spin->sport->course == COURSE_AIR ? &flight_chart : &roll_chart,
                        .record = record});
}
