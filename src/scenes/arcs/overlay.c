/* The latest arc's turning points and handles, the cone of one step's tilts, and the field. */
#include "frame/diagram.h"
#include "scenes/arcs/arcs.h"

enum { CONE_VECTORS = 50, FIELD_LINES = 5, FIELD_LINE_POINTS = 80 };

static void draw_cone(const Arcs *arcs, vec3s source, vec3s target, DrawList *list) {
    const SettingGroup *settings = &arcs->stage->settings;
    const float least = setting_float(settings, ARCS_MIN_ANGLE);
    const float most = fmaxf(setting_float(settings, ARCS_MAX_ANGLE), least);
    const vec3s straight = glms_vec3_scale_as(glms_vec3_sub(target, source), 0.7f);
    Random random = random_seeded(1);
    for (int i = 0; i < CONE_VECTORS; i++) {
        const vec3s tip =
            glms_vec3_add(source, perturb(straight, glm_rad(least), glm_rad(most), &random));
        diagram_line(list, source, tip, glms_vec3_scale(INK_FIELD, 0.5f));
        diagram_dot(list, tip, INK_FIELD);
    }
    diagram_arrow(list, source, glms_vec3_scale(straight, 1.25f), INK_VELOCITY,
                  "v, toward the target");
    diagram_label(list, vec3_along(source, VEC3_UP, 0.15f), INK_FIELD,
                  "%d copies of v, tilted %.0f° to %.0f°\nand spun about v: all as long as v",
                  CONE_VECTORS, (double)least, (double)most);
}

static void draw_path(const Arcs *arcs, const Moment *moment, DrawList *list) {
    const Channel *channel = &arcs->channels[arcs->latest.channels[0]];
    const ArcPath path = channel_path_shown(arcs, channel, moment);
    const float phase = channel_sway(arcs_time(arcs, moment->blend) - channel->dark);
    const bool curved = setting_int(&arcs->stage->settings, ARCS_STYLE) != STYLE_JAGGED;
    diagram_path(list, path.points, path.count, INK_WHITE);
    for (int i = 0; i + 1 < path.count; i++) {
        diagram_dot(list, path.points[i + 1], INK_FORCE);
        if (curved) {
            const Bezier curve = arc_path_curve(&path, i, channel->seed, phase);
            diagram_line(list, curve.start, curve.start_handle, INK_SPIN);
            diagram_line(list, curve.end, curve.end_handle, INK_SPIN);
            diagram_dot(list, curve.start_handle, INK_SPIN);
            diagram_dot(list, curve.end_handle, INK_SPIN);
        }
    }
    const vec3s end = path.points[path.count - 1];
    const float stretch = polyline_length(path.points, path.count) /
                          fmaxf(glms_vec3_distance(path.points[0], end), 1e-3f);
    diagram_label(list, glms_vec3_add(end, V3(0.0f, -0.45f, 0.0f)), INK_FORCE,
                  "%d turning points\n%.0f%% longer than straight", path.count - 2,
                  (double)(100.0f * (stretch - 1.0f)));
    if (curved) {
        diagram_label(list, glms_vec3_add(path.points[2 * path.count / 3], V3(0.45f, 0.0f, 0.0f)),
                      INK_SPIN, "Bézier handles");
    }
}

/* Field lines from the live sphere, through the field of the image charges. */
static void draw_gap_field(const Arcs *arcs, DrawList *list) {
    const SphereGap spheres = gap_spheres(arcs);
    const vec3s live = world_position(arcs->stage->world, arcs->emitter);
    const vec3s earthed = V3(2.0f * spheres.radius + spheres.gap, 0.0f, 0.0f);
    PointCharge images[MAX_IMAGE_CHARGES];
    const int count = sphere_gap_images(spheres, images);
    for (int line = -FIELD_LINES; line <= FIELD_LINES; line++) {
        const float angle = 0.16f * (float)line;
        vec3s at = V3(spheres.radius * cosf(angle), spheres.radius * sinf(angle), 0.0f);
        vec3s points[FIELD_LINE_POINTS];
        int length = 0;
        while (length < FIELD_LINE_POINTS &&
               glms_vec3_distance(at, earthed) > 0.97f * spheres.radius) {
            points[length++] = glms_vec3_add(live, at);
            at = vec3_along(at, vec3_direction(field_of_charges(images, count, at), VEC3_RIGHT),
                            (spheres.gap + 0.5f * spheres.radius) / 24.0f);
        }
        diagram_path(list, points, length, INK_FIELD);
    }
    const float peak = field_of_charges(images, count, V3(spheres.radius, 0.0f, 0.0f)).x;
    diagram_label(list, glms_vec3_add(live, V3(0.5f * earthed.x, spheres.radius + 0.1f, 0.0f)),
                  INK_FIELD, "%.1f kV/cm at the live sphere\nbreaks down at %.0f kV",
                  (double)(0.01f * peak * arcs->kilovolts), (double)arcs->breakdown / 1000.0);
}

static void draw_hall_field(const Arcs *arcs, const Moment *moment, DrawList *list) {
    for (int i = 0; i < TUBE_COUNT - 1; i++) {
        const vec3s at = stage_pose(arcs->stage, arcs->toys.tubes[i].body, moment).position;
        const vec3s field = arcs_field(arcs, at);
        diagram_arrow(list, at, vec3_limit(glms_vec3_scale(field, 2e-6f), 0.5f), INK_FIELD, NULL);
        diagram_label(list, at, INK_FIELD, "E = %.0f kV/m", (double)glms_vec3_norm(field) / 1000.0);
    }
    /* The cone points at another knob than the arc did, so that the two do not overlap. */
    const int knob = arcs->channels[arcs->latest.channels[0]].to.body == arcs->receptors[1] ? 0 : 1;
    const vec3s target = stage_locate(arcs->stage, knob);
    const vec3s toward = vec3_direction(glms_vec3_sub(target, EMITTER_CENTRE), VEC3_UP);
    draw_cone(arcs, vec3_along(EMITTER_CENTRE, toward, EMITTER_RADIUS), target, list);
}

void arcs_overlay(const void *state, const Moment *moment, DrawList *list) {
    const Arcs *arcs = state;
    if (arcs->is_gap) {
        draw_gap_field(arcs, list);
        return;
    }
    draw_hall_field(arcs, moment, list);
    if (arcs->channels[arcs->latest.channels[0]].path.count > 0) {
        draw_path(arcs, moment, list);
    }
}
