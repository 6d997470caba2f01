/* The probe's field, and the graph of force against distance. */
#include "physics/magnets/magnet.h"
#include "scenes/magnets/balls/balls.h"

#define PLOTTED_RADII 8.0f  /* on the table, a magnet is plotted within this of another */
#define LEAST_CHANGE 0.002f /* of the distance, from one point to the next */

static const Chart chart = {.button = "Force",
                            .x_title = "Between centres (m)",
                            .y_title = "Force (N)",
                            .header = "distance_m,force_n",
                            .column = 1,
                            .theory = "inverse fourth power",
                            .hint = "Bring a magnet near another",
                            .dots = true};

typedef struct BallsLab {
    const Balls *balls;
    int held;       /* the magnet that a hand had at the last step, or -1 */
    float distance; /* of the last point */
} BallsLab;

static vec3s field(const void *user, vec3s point) {
    const BallsLab *lab = user;
    return dipoles_field_at(&lab->balls->set->dipoles, point, NULL);
}

/* How far a magnet is from the nearest that it is not joined to, and how hard all of those pull. */
static GraphRow measure_pull(const Balls *balls, int index) {
    const Dipoles *dipoles = &balls->set->dipoles;
    const vec3s position = block_get(dipoles->positions, index),
                moment = block_get(dipoles->moments, index);
    float least = INFINITY;
    vec3s force = VEC3_ZERO;
    for (int i = 0; i < balls->magnetic_count; i++) {
        if (magnet_set_cluster(balls->set, i) != magnet_set_cluster(balls->set, index)) {
            const vec3s offset = glms_vec3_sub(position, block_get(dipoles->positions, i));
            least = fminf(least, glms_vec3_norm(offset));
            force =
                glms_vec3_add(force, magnet_force(block_get(dipoles->moments, i), moment, offset));
        }
    }
    return (GraphRow){{least, glms_vec3_norm(force)}};
}

static void begin_run(const Balls *balls, Graph *graph) {
    const float contact = 2.0f * balls->radius, farthest = PLOTTED_RADII * balls->radius;
    graph_begin(graph, 0, "%.2f T, %.0f mm",
                (double)setting_float(&balls->stage->settings, MAGNETS_REMANENCE),
                1000.0 * (double)contact);
    for (int i = 0; i < THEORY_ROWS; i++) {
        const float ratio = powf(farthest / contact, (float)i / (THEORY_ROWS - 1));
        graph_expect(graph, (GraphRow){{contact * ratio, balls->contact_pull / powf(ratio, 4.0f)}});
    }
}

/* Of the magnet in a hand, or of a pair that is alone. */
static void record(void *user, Graph *graph) {
    BallsLab *lab = user;
    const Balls *balls = lab->balls;
    const bool pair = balls->magnetic_count == 2;
    int held = -1;
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const int index = balls_in_hand(balls, hand);
        held = index >= 0 && index < balls->magnetic_count ? index : held;
    }
    if (graph->count == 0 || balls->stage->steps == 0 || (held >= 0 && held != lab->held)) {
        begin_run(balls, graph);
        lab->distance = 0.0f;
    }
    lab->held = held;
    const int index = pair ? 1 : held;
    const GraphRow row = index >= 0 ? measure_pull(balls, index) : (GraphRow){{INFINITY}};
    const float distance = row.at[0];
    if (distance < (pair ? INFINITY : PLOTTED_RADII * balls->radius) &&
        fabsf(distance - lab->distance) > LEAST_CHANGE * distance) {
        lab->distance = distance;
        graph_measure(graph, row);
    }
}

/* A lone magnet has no force to plot, but its fall down the pipe. */
static void follow_fall(void *user, Graph *graph) {
    const Balls *balls = ((const BallsLab *)user)->balls;
    (void)graph;
    if (balls->stage->steps == 0) {
        lab_follow(balls->stage->lab, balls->bodies[0]);
    }
}

void balls_add_lab(const Balls *balls) {
    BallsLab *lab = ARENA_NEW(balls->stage->arena, BallsLab);
    *lab = (BallsLab){.balls = balls, .held = -1};
    const Pose probe = {
        ON_TABLE(0.7f, 0.012f, -0.36f),
        glms_quat_mul(quat_yaw_pitch(0.08f, 0.0f), glms_quatv(GLM_PI_2f, VEC3_AHEAD))};
    const bool lone = balls->magnetic_count == 1;
    LabDef def = worktable_lab(balls->stage);
    def.user = lab;
    def.chart = lone ? NULL : &chart;
    def.record = lone ? follow_fall : record;
    def.field = field;
    def.field_unit = "T";
    def.field_result = "probe_t";
    def.probe_home = &probe;
    lab_build(balls->stage, &def);
}
