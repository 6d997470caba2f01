#include "frame/diagram.h"

#include <stdarg.h>
#include <stdio.h>

/* Angles at the eye, in radians. */
static const float LINE_ANGLE = 0.0013f;
static const float DOT_ANGLE = 0.0045f;
static const float LABEL_ANGLE = 0.024f;
static const float LABEL_GAP = 0.003f;
static const float ARROWHEAD_ANGLE = 0.022f;
static const float NORMAL_ANGLE = 0.014f;

static const float NEAREST_LABEL = 0.5f; /* m; nearer ones stop shrinking */
static const float NORMALS_REACH = 6.0f; /* m */
enum { CIRCLE_POINTS = 49, MAX_NORMALS = 6000 };

static float range_to(const DrawList *list, vec3s point) {
    return glms_vec3_distance(list->head.position, point);
}

static Ribbon ink(vec3s color, float angle) {
    return (Ribbon){.color = color, .opacity = 1.0f, .min_angle = angle};
}

/* The box round a plate, on the plane 1 m along `facing`. False if it is not all ahead. */
static bool project_plate(const LabelPlate *plate, versors facing, vec2s *low, vec2s *high) {
    *low = V2(INFINITY, INFINITY);
    *high = V2(-INFINITY, -INFINITY);
    for (int i = 0; i < COUNT(plate->corners); i++) {
        const vec3s seen = glms_quat_rotatev(glms_quat_conjugate(facing), plate->corners[i]);
        if (seen.z >= 0.0f) {
            return false;
        }
        *low = glms_vec2_minv(*low, V2(seen.x / -seen.z, seen.y / -seen.z));
        *high = glms_vec2_maxv(*high, V2(seen.x / -seen.z, seen.y / -seen.z));
    }
    return true;
}

/* Takes the first place from `rise` up that is clear of the labels so far, and returns its height.
 * All is on that same plane. */
static float claim_place(DrawList *list, versors facing, vec2s half, float rise) {
    vec2s lows[MAX_LABELS], highs[MAX_LABELS];
    int count = 0; /* of those in its column */
    for (int i = 0; i < list->label_count; i++) {
        count += project_plate(&list->labels[i], facing, &lows[count], &highs[count]) &&
                 lows[count].x < half.x + LABEL_GAP && highs[count].x > -half.x - LABEL_GAP;
    }
    for (bool moved = true; moved;) {
        moved = false;
        for (int i = 0; i < count; i++) {
            const float clear = highs[i].y + half.y + LABEL_GAP;
            if (rise < clear && rise > lows[i].y - half.y - LABEL_GAP) {
                rise = clear;
                moved = true;
            }
        }
    }
    LabelPlate *plate = &list->labels[list->label_count++];
    for (int i = 0; i < COUNT(plate->corners); i++) {
        plate->corners[i] = glms_quat_rotatev(
            facing, V3(i % 2 == 0 ? -half.x : half.x, rise + (i < 2 ? -half.y : half.y), -1.0f));
    }
    return rise;
}

void diagram_label(DrawList *list, vec3s position, vec3s color, const char *format, ...) {
    char string[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(string, sizeof string, format, arguments);
    va_end(arguments);

    float extra_lines = 0.0f;
    for (const char *at = string; *at != '\0'; at++) {
        extra_lines += *at == '\n' ? 1.0f : 0.0f;
    }
    const float range = range_to(list, position);
    if (list->label_count == MAX_LABELS || range < 1e-3f) {
        return;
    }
    const float size = LABEL_ANGLE * fmaxf(range, NEAREST_LABEL);
    const float extra = 1.3f * size * extra_lines;
    const vec2s plate = V2(text_width(string, size) + 0.7f * size, 1.35f * size + extra);
    const vec2s half_size = glms_vec2_scale(plate, 0.5f / range);
    const Pose facing = {position, quat_facing(glms_vec3_sub(position, list->head.position))};
    const float wanted = (size + 0.5f * extra) / range;
    const float rise = claim_place(list, facing.orientation, half_size, wanted);
    const Pose middle = pose_compose(facing, pose_at(V3(0.0f, rise * range, 0.0f)));
    if (rise > wanted) {
        const Ribbon thread = ink(glms_vec3_scale(color, 0.5f), 0.5f * LINE_ANGLE);
        draw_line(list, &thread, position, middle.position);
    }
    draw_panel(list, &(Panel){.pose = middle,
                              .size = plate,
                              .corner = 0.3f * size,
                              .transparency = 0.2f,
                              .on_top = true});
    const Text text = {.pose = pose_compose(middle, pose_at(V3(0.0f, 0.5f * extra, 0.0f))),
                       .size = size,
                       .color = color,
                       .on_top = true};
    draw_text(list, &text, "%s", string);
}

void diagram_path(DrawList *list, const vec3s *points, int count, vec3s color) {
    Ribbon path = ink(color, LINE_ANGLE);
    path.points = points;
    path.count = count;
    draw_ribbon(list, &path);
}

void diagram_line(DrawList *list, vec3s from, vec3s to, vec3s color) {
    diagram_path(list, (const vec3s[]){from, to}, 2, color);
}

void diagram_dot(DrawList *list, vec3s position, vec3s color) {
    const Ribbon dot = ink(color, DOT_ANGLE);
    draw_line(list, &dot, position, position);
}

void diagram_arrow(DrawList *list, vec3s from, vec3s vector, vec3s color, const char *label) {
    const float length = glms_vec3_norm(vector);
    const vec3s tip = glms_vec3_add(from, vector);
    const float head = fminf(ARROWHEAD_ANGLE * range_to(list, tip), 0.4f * length);
    const vec3s neck = vec3_along(tip, vec3_direction(vector, VEC3_UP), -head);
    diagram_line(list, from, neck, color);
    const Instance cone = {
        .mesh = MESH_CONE, .tint = glms_vec3_scale(color, 0.2f), .glow = color, .no_shadow = true};
    draw_mesh_between(list, &cone, neck, tip, 0.3f * head);
    if (label != NULL) {
        diagram_label(list, tip, color, "%s", label);
    }
}

void diagram_circle(DrawList *list, vec3s centre, vec3s normal, float radius, vec3s color) {
    const Pose frame = {centre, quat_between(VEC3_UP, normal)};
    vec3s points[CIRCLE_POINTS];
    for (int i = 0; i < CIRCLE_POINTS; i++) {
        const float angle = TAU * (float)i / (CIRCLE_POINTS - 1);
        points[i] = pose_point(frame, V3(radius * cosf(angle), 0.0f, radius * sinf(angle)));
    }
    diagram_path(list, points, CIRCLE_POINTS, color);
}

/* Draws a vertex's normal, coloured by its direction, if it is near and faces the head. */
static void draw_normal(DrawList *list, const Instance *instance, const Vertex *vertex) {
    const vec3s foot = pose_point(instance->pose, glms_vec3_mul(vertex->position, instance->scale));
    const vec3s sight = glms_vec3_sub(foot, list->head.position);
    const float range = glms_vec3_norm(sight);
    if (range > NORMALS_REACH || glms_vec3_dot(sight, pose_ahead(list->head)) < 0.5f * range) {
        return;
    }
    const vec3s normal = glms_quat_rotatev(instance->pose.orientation,
                                           normal_scaled(vertex->normal, instance->scale));
    if (glms_vec3_dot(normal, sight) < 0.2f * range) {
        const Ribbon hair =
            ink(glms_vec3_adds(glms_vec3_scale(normal, 0.45f), 0.5f), 0.5f * LINE_ANGLE);
        draw_line(list, &hair, foot, vec3_along(foot, normal, NORMAL_ANGLE * range));
    }
}

void diagram_normals(DrawList *list) {
    const int limit = int_min(list->stroke_count + MAX_NORMALS, MAX_STROKES);
    const Instance unmoved = {.pose = pose_at(VEC3_ZERO), .scale = glms_vec3_one()};
    for (int i = 0; i < list->sheets.vertex_count && list->stroke_count < limit; i++) {
        draw_normal(list, &unmoved, &list->sheets.vertices[i]);
    }
    /* The middle level has few enough vertices to tell their normals apart. The last drawn come
     * first, since a scene draws its scenery before its subject. */
    const Geometry *geometry = &list->meshes->levels[1];
    for (int i = list->instance_count - 1; i >= 0 && list->stroke_count < limit; i--) {
        const Instance *instance = &list->instances[i];
        const Mesh *mesh = &list->meshes->meshes[instance->mesh];
        const float radius = mesh->radius * glms_vec3_max(glms_vec3_abs(instance->scale));
        if (glms_vec3_distance(instance->pose.position, list->head.position) >
            NORMALS_REACH + radius) {
            continue;
        }
        uint32_t low = UINT32_MAX;
        uint32_t high = 0;
        for (int k = 0; k < mesh->index_count[1]; k++) {
            const uint32_t index = geometry->indices[mesh->first_index[1] + k];
            low = index < low ? index : low;
            high = index > high ? index : high;
        }
        const vec3s head = pose_local_point(instance->pose, list->head.position);
        for (uint32_t k = low; k <= high && list->stroke_count < limit; k++) {
            const vec3s foot = glms_vec3_mul(geometry->vertices[k].position, instance->scale);
            if (glms_vec3_distance2(foot, head) <= NORMALS_REACH * NORMALS_REACH) {
                draw_normal(list, instance, &geometry->vertices[k]);
            }
        }
    }
}
