/* The probe's field, and the graph of voltage against gap. */
#include "scenes/arcs/arcs.h"

#define WIDEST_GAP 1.0f /* m, of arcs.gap */

static const Chart hall_chart = {.button = "Arcs",
                                 .x_title = "Air crossed (m)",
                                 .y_title = "Voltage (kV)",
                                 .header = "gap_m,spark_kv",
                                 .column = 1,
                                 .theory = "the least: 500 kV a metre",
                                 .hint = "Strike; lower the lever; again",
                                 .dots = true};
static const Chart gap_chart = {.button = "Gap",
                                .x_title = "Gap (m)",
                                .y_title = "Voltage (kV)",
                                .header = "gap_m,spark_kv,no_spark_kv",
                                .column = 1,
                                .others = {"no spark"},
                                .theory = "breakdown, by Peek's law",
                                .hint = "Fire; set another gap; again",
                                .dots = true};

typedef struct ArcsLab {
    const Arcs *arcs;
    int strikes; /* that are plotted */
    PointCharge images[MAX_IMAGE_CHARGES];
    int image_count;
} ArcsLab;

static vec3s hall_field(const void *user, vec3s point) {
    const ArcsLab *lab = user;
    const bool inside = glms_vec3_distance(point, EMITTER_CENTRE) < EMITTER_RADIUS;
    return inside ? VEC3_ZERO : arcs_field(lab->arcs, point);
}

static vec3s gap_field(const void *user, vec3s point) {
    const ArcsLab *lab = user;
    const Arcs *arcs = lab->arcs;
    const vec3s from_live = glms_vec3_sub(point, world_position(arcs->stage->world, arcs->emitter));
    const vec3s earthed = world_position(arcs->stage->world, arcs->earthed_sphere);
    if (fminf(glms_vec3_norm(from_live), glms_vec3_distance(point, earthed)) <
        gap_spheres(arcs).radius) {
        return VEC3_ZERO;
    }
    return glms_vec3_scale(field_of_charges(lab->images, lab->image_count, from_live),
                           1000.0f * arcs->kilovolts);
}

static void record_hall(void *user, Graph *graph) {
    ArcsLab *lab = user;
    const Arcs *arcs = lab->arcs;
    if (graph->count == 0) {
        graph_begin(graph, 0, "strikes");
        graph_expect(graph, (GraphRow){0});
        graph_expect(graph,
                     (GraphRow){{1000.0f * MOST_KILOVOLTS / STREAMER_FIELD, MOST_KILOVOLTS}});
    }
    const ArcChain *chain = &arcs->latest;
    const Channel *first = &arcs->channels[chain->channels[0]];
    if (arcs->strikes > lab->strikes && first->kind == CHANNEL_ARC) {
        float air = 0.0f;
        for (int hop = 0; hop < chain->count; hop++) {
            const Channel *channel = &arcs->channels[chain->channels[hop]];
            air += terminal_gap(&channel->from, &channel->to);
        }
        const float share = first->from.kind == TERMINAL_WAND ? WAND_SHARE : 1.0f;
        graph_measure(graph, (GraphRow){{air, share * arcs->kilovolts}});
    }
    lab->strikes = arcs->strikes;
}

/* A run is of one size of sphere, and goes on through every change of the gap. */
static void record_gap(void *user, Graph *graph) {
    ArcsLab *lab = user;
    const Arcs *arcs = lab->arcs;
    const SphereGap spheres = gap_spheres(arcs);
    Digest key = {0};
    digest_float(&key, spheres.radius);
    if (!graph_has_key(graph, key.hash)) {
        graph_begin(graph, key.hash, "%.0f cm spheres", 200.0 * (double)spheres.radius);
        const float widest = fminf(fmaxf(2.0f * spheres.radius, spheres.gap), WIDEST_GAP);
        for (int i = 1; i <= THEORY_ROWS; i++) {
            const SphereGap tried = {spheres.radius, widest * (float)i / THEORY_ROWS};
            graph_expect(graph,
                         (GraphRow){{tried.gap, sphere_gap_breakdown(tried) / 1000.0f, NAN}});
        }
    }
    const bool *fired = arcs->stage->input.fired;
    if (arcs->strikes > lab->strikes) {
        graph_measure(graph, (GraphRow){{spheres.gap, arcs->kilovolts, NAN}});
    } else if (fired[HAND_LEFT] || fired[HAND_RIGHT]) {
        graph_measure(graph, (GraphRow){{spheres.gap, NAN, arcs->kilovolts}});
    }
    lab->strikes = arcs->strikes;
}

void arcs_add_lab(const Arcs *arcs) {
    ArcsLab *lab = ARENA_NEW(arcs->stage->arena, ArcsLab);
    lab->arcs = arcs;
    LabDef def = {.board = V3(-3.2f, 1.9f, -1.55f),
                  .rack = V3(-1.65f, 0.9f, -0.75f),
                  .board_width = 1.45f,
                  .ceiling = HALL_HEIGHT,
                  .user = lab,
                  .chart = &hall_chart,
                  .record = record_hall,
                  .field = hall_field,
                  .field_unit = "V/m",
                  .field_result = "probe_v_m"};
    if (arcs->is_gap) {
        lab->image_count = sphere_gap_images(gap_spheres(arcs), lab->images);
        /* Clear of the spheres, however large they are. */
        def.board = V3(1.85f + 0.5f * gap_spheres(arcs).radius,
                       2.2f + 0.5f * gap_spheres(arcs).radius, -3.3f);
        def.rack = V3(-0.9f, 1.0f, -1.15f);
        def.chart = &gap_chart;
        def.record = record_gap;
        def.field = gap_field;
    }
    lab_build(arcs->stage, &def);
}
