/* A stopwatch, with a dial on each side. Its button starts it from zero, and stops it. */
#include "core/words.h"
#include "frame/diagram.h"
#include "scenes/lab/state.h"

#define RADIUS 0.042f
#define HALF_DEPTH 0.009f
#define MIDDLE V3(0.0f, 0.03f, 0.035f)
#define TURN_SECONDS 10.0 /* for the hand to go once round */

enum { TICKS = 20 };

static const Material dial = {{{0.8f, 0.78f, 0.66f}}, 0.6f, .glow = 0.55f};

void stopwatch_set(Lab *lab, bool running) {
    Stopwatch *watch = &lab->watch;
    watch->started = running ? lab->stage->steps : watch->started;
    watch->stopped = watch->running ? lab->stage->steps : watch->stopped;
    watch->running = running;
}

double stopwatch_seconds(const Lab *lab) {
    const Stopwatch *watch = &lab->watch;
    const int64_t end = watch->running ? lab->stage->steps : watch->stopped;
    return (double)(end - watch->started) / STEPS_PER_SECOND;
}

void lab_gate_stopwatch(Lab *lab, bool running) {
    if (!lab->watch.pressed) {
        stopwatch_set(lab, running);
    }
}

double lab_just_timed(const Lab *lab) {
    const Stopwatch *watch = &lab->watch;
    const bool just = watch->pressed && !watch->running && watch->stopped == lab->stage->steps;
    return just ? stopwatch_seconds(lab) : (double)NAN;
}

vec3s lab_stopwatch_position(const Lab *lab) {
    return pose_point(world_pose(lab->stage->world, lab->instruments[INSTRUMENT_STOPWATCH].body),
                      MIDDLE);
}

static vec3s round_dial(float turns, float radius) {
    return V3(radius * sinf(TAU * turns), radius * cosf(TAU * turns), 0.0f);
}

void stopwatch_draw(const Lab *lab, const Moment *moment, DrawList *list) {
    const double seconds = stopwatch_seconds(lab);
    const float turns = (float)fmod(seconds / TURN_SECONDS, 1.0);
    const Pose body = instrument_shown(lab, INSTRUMENT_STOPWATCH, moment);
    const Pose face = instrument_face(body, MIDDLE, HALF_DEPTH + 0.001f, list);
    const Pose hand = {round_dial(turns, 0.38f * RADIUS), glms_quatv(TAU * turns, VEC3_AHEAD)};
    draw_panel(list, &(Panel){.pose = pose_compose(face, hand),
                              .size = V2(0.0016f, RADIUS),
                              .color = lab_red.color});
    draw_words(list, pose_compose(face, pose_at(V3(0.0f, 0.012f, 0.0f))), 0.015f, DISPLAY_INK,
               "%.*f s", seconds < 100.0 ? 2 : 0, seconds);
    if (lab->def.stopwatch_speed > 0.0f) {
        draw_words(list, pose_compose(face, pose_at(V3(0.0f, -0.013f, 0.0f))), 0.011f, DISPLAY_INK,
                   "%.0f m", seconds * (double)lab->def.stopwatch_speed);
    }
    if (lab->watch.pressed || instrument_is_out(lab, INSTRUMENT_STOPWATCH)) {
        diagram_label(list, vec3_along(face.position, VEC3_UP, 1.4f * RADIUS), INK_WHITE, "%.3f s",
                      seconds);
    }
}

void stopwatch_build(Lab *lab) {
    const vec3s half = V3(HALF_DEPTH, 0.0f, 0.0f);
    const vec3s left = glms_vec3_sub(MIDDLE, half), right = glms_vec3_add(MIDDLE, half);
    const Shape shape = shape_cylinder(left, right, RADIUS);
    Prop *prop = instrument_begin(lab, "stopwatch", &shape, 1);
    MeshPen *pen = &prop->pen;
    const vec3s top = vec3_along(MIDDLE, VEC3_UP, RADIUS);
    pen->material = lab_nickel;
    mesh_torus(pen, MIDDLE, VEC3_RIGHT, RADIUS - 0.004f, HALF_DEPTH);
    mesh_cylinder(pen, top, vec3_along(top, VEC3_UP, 0.012f), 0.003f);
    pen->material = lab_red;
    mesh_cylinder(pen, vec3_along(top, VEC3_UP, 0.01f), vec3_along(top, VEC3_UP, 0.017f), 0.007f);
    pen->material = dial;
    mesh_cylinder(pen, left, right, RADIUS - 0.004f);
    pen->material = lab_plastic;
    for (int i = 0; i < 2 * TICKS; i++) {
        const float turns = (float)i / TICKS;
        pen->pose = (Pose){i < TICKS ? left : right, READ_FROM_LEFT};
        mesh_bar(pen, round_dial(turns, RADIUS - (i % 2 == 0 ? 0.011f : 0.008f)),
                 round_dial(turns, RADIUS - 0.005f), 0.0009f, 0.0009f);
    }
    prop->handle = (Handle){.from = vec3_along(MIDDLE, VEC3_UP, -2.3f * RADIUS),
                            .to = vec3_along(MIDDLE, VEC3_UP, -1.7f * RADIUS)};

    /* A scene says where the middle of its dial is. */
    const Pose *given = lab->def.stopwatch_home;
    const Pose home =
        pose_compose(given != NULL ? *given : lab->rack, pose_at(glms_vec3_negate(MIDDLE)));
    instrument_place(lab, INSTRUMENT_STOPWATCH, prop, V3(0.1f, 0.035f, 0.0f),
                     given != NULL ? &home : NULL);
    const int target = words_find(lab->stage->target_names, "stopwatch");
    if (target >= 0) {
        lab->stage->targets[target].point = MIDDLE;
    }
}
