/* A tape measure. Its case and its end are each put somewhere, so one hand is enough. It reads from
 * the hook to the mouth of the case. */
#include "frame/diagram.h"
#include "scenes/lab/state.h"

#define CASE_RADIUS 0.036f
#define CASE_HALF 0.016f /* its thickness */
#define CASE_MIDDLE V3(0.0f, 0.026f, CASE_RADIUS + 0.004f)
#define RING_RADIUS 0.016f
#define BLADE_WIDTH 0.019f
#define CENTIMETRE 0.01f
#define PRINT_RANGE 2.5f /* m from the eye, beyond which its marks cannot be made out */

enum { MARKS_EACH_WAY = 50 }; /* from the place nearest to the eye */

static const Material yellow = {{{0.85f, 0.58f, 0.02f}}, 0.4f, .glow = 0.3f};

static void add_case(Lab *lab) {
    const vec3s across = V3(CASE_HALF, 0.0f, 0.0f);
    const vec3s left = glms_vec3_sub(CASE_MIDDLE, across),
                right = glms_vec3_add(CASE_MIDDLE, across);
    const Shape shape = shape_at(shape_sphere(CASE_RADIUS), CASE_MIDDLE);
    Prop *prop = instrument_begin(lab, "tape", &shape, 1);
    MeshPen *pen = &prop->pen;
    mesh_torus(pen, CASE_MIDDLE, VEC3_RIGHT, CASE_RADIUS - 0.012f, 0.014f);
    mesh_box(pen, V3(0.0f, 0.0f, CASE_RADIUS), V3(0.028f, 0.024f, 2.0f * CASE_RADIUS - 0.004f));
    pen->material = yellow;
    mesh_cylinder(pen, left, right, CASE_RADIUS - 0.007f);
    pen->material = lab_red;
    mesh_bar(pen, V3(0.0f, 0.034f, 0.002f), V3(0.0f, 0.054f, 0.013f), 0.014f, 0.008f);
    pen->material = lab_nickel;
    mesh_box(pen, V3(0.0f, 0.0f, 0.002f), V3(0.012f, BLADE_WIDTH + 0.004f, 0.004f));
    prop->drawn_by_scene = true;
    instrument_place(lab, INSTRUMENT_TAPE, prop, V3(-0.04f, 0.05f, 0.0f), NULL);
}

/* The hook, and a ring to take it by. The blade leaves along +z. */
static void add_end(Lab *lab) {
    const vec3s ring = V3(0.0f, 0.5f * BLADE_WIDTH + RING_RADIUS, RING_RADIUS);
    const Shape shape = shape_at(shape_sphere(1.5f * RING_RADIUS), glms_vec3_scale(ring, 0.8f));
    Prop *prop = instrument_begin(lab, "tape-end", &shape, 1);
    MeshPen *pen = &prop->pen;
    pen->material = lab_nickel;
    mesh_box(pen, V3(0.0f, 0.0f, 0.001f), V3(0.016f, BLADE_WIDTH, 0.002f));
    mesh_box(pen, V3(0.0f, 0.004f, 0.012f), V3(0.003f, 0.014f, 0.022f));
    pen->material = lab_red;
    mesh_torus(pen, ring, VEC3_RIGHT, RING_RADIUS, 0.004f);
    prop->drawn_by_scene = true;
    instrument_place(lab, INSTRUMENT_TAPE_END, prop, V3(-0.19f, 0.05f, 0.0f), NULL);
}

void tape_build(Lab *lab) {
    add_case(lab);
    add_end(lab);
    MeshPen pen = mesh_begin(lab->stage->meshes);
    pen.trim = true;
    pen.material = yellow;
    for (int side = -1; side <= 1; side += 2) {
        pen.pose.orientation = quat_yaw_pitch((float)side * GLM_PI_2f, 0.0f);
        mesh_rectangle(&pen, V3(0.5f * (float)side, 0.0f, 0.0f), 1.0f, BLADE_WIDTH);
    }
    lab->blade = mesh_end(&pen);
}

void tape_gather(Lab *lab, InstrumentKind kind) {
    World *world = lab->stage->world;
    const BodyId other =
        lab->instruments[kind == INSTRUMENT_TAPE ? INSTRUMENT_TAPE_END : INSTRUMENT_TAPE].body;
    if (!world_is_held(world, other)) {
        world_place(world, other, world_pose(world, lab->instruments[kind].body));
    }
}

float tape_length(const Lab *lab) {
    const World *world = lab->stage->world;
    return glms_vec3_distance(world_position(world, lab->instruments[INSTRUMENT_TAPE].body),
                              world_position(world, lab->instruments[INSTRUMENT_TAPE_END].body));
}

/* Along the blade from the case, and rolled so that its flat is toward the eye. */
static versors blade_turn(vec3s from, vec3s along, vec3s eye) {
    const versors level = quat_facing(along);
    const vec3s seen = pose_local_point((Pose){from, level}, eye);
    const float roll = atan2f(seen.x < 0.0f ? -seen.y : seen.y, fabsf(seen.x));
    return glms_quat_mul(level, glms_quatv(roll, V3(0.0f, 0.0f, 1.0f)));
}

/* `end` is at the hook, with the blade along its +z. */
static void draw_marks(Pose end, float length, DrawList *list) {
    const vec3s eye = pose_local_point(end, list->head.position);
    const float nearest = glm_clamp(eye.z, 0.0f, length);
    if (glms_vec3_distance(eye, V3(0.0f, 0.0f, nearest)) > PRINT_RANGE) {
        return;
    }
    const int middle = (int)(nearest / CENTIMETRE);
    const int last = int_min(middle + MARKS_EACH_WAY, (int)(length / CENTIMETRE));
    Pose face = instrument_face(end, VEC3_ZERO, 0.0004f, list);
    const vec3s start = face.position, along = glms_vec3_negate(pose_ahead(end));
    const vec3s up = glms_quat_rotatev(end.orientation, VEC3_UP);
    for (int mark = int_max(middle - MARKS_EACH_WAY, 1); mark <= last; mark++) {
        const vec3s place = vec3_along(start, along, CENTIMETRE * (float)mark);
        const float height = (mark % 5 == 0 ? 0.45f : 0.28f) * BLADE_WIDTH;
        face.position = vec3_along(place, up, 0.5f * (BLADE_WIDTH - height));
        draw_panel(list, &(Panel){.pose = face, .size = V2(0.0012f, height), .color = DISPLAY_INK});
        if (mark % 10 == 0) {
            face.position = vec3_along(place, up, -0.24f * BLADE_WIDTH);
            draw_words(list, face, 0.0105f, DISPLAY_INK, "%d", mark);
        }
    }
}

static void draw_part(const Lab *lab, InstrumentKind kind, Pose pose, const Moment *moment,
                      DrawList *list) {
    const BodyId body = lab->instruments[kind].body;
    draw_mesh(list, &(Instance){.mesh = prop_placement(lab->stage, body)->look.mesh,
                                .pose = pose,
                                .highlight = stage_highlight(body, moment)});
}

void tape_draw(const Lab *lab, const Moment *moment, DrawList *list) {
    Pose mouth = instrument_shown(lab, INSTRUMENT_TAPE, moment);
    Pose end = instrument_shown(lab, INSTRUMENT_TAPE_END, moment);
    const vec3s span = glms_vec3_sub(end.position, mouth.position), eye = list->head.position;
    const float length = glms_vec3_norm(span);
    const bool out =
        instrument_is_out(lab, INSTRUMENT_TAPE) || instrument_is_out(lab, INSTRUMENT_TAPE_END);
    if (out && length > CENTIMETRE) {
        mouth.orientation = blade_turn(mouth.position, span, eye);
    }
    end.orientation = mouth.orientation;
    draw_part(lab, INSTRUMENT_TAPE, mouth, moment, list);
    draw_part(lab, INSTRUMENT_TAPE_END, end, moment, list);
    if (length > CENTIMETRE) {
        draw_mesh(list,
                  &(Instance){.mesh = lab->blade, .pose = mouth, .scale = V3(1.0f, 1.0f, length)});
        draw_marks(end, length, list);
    }
    const int decimals = length < 10.0f ? 3 : 2;
    draw_words(list, instrument_face(mouth, CASE_MIDDLE, CASE_HALF + 0.0005f, list), 0.0115f,
               DISPLAY_INK, "%.*f m", decimals, (double)length);
    if (out) {
        /* From afar the blade is thinner than a pixel. */
        const vec3s near = segment_nearest(mouth.position, end.position, eye);
        if (length > PRINT_RANGE || glms_vec3_distance(near, eye) > PRINT_RANGE) {
            draw_line(list, &(Ribbon){.color = yellow.color, .opacity = 1.0f, .min_angle = 0.0007f},
                      mouth.position, end.position);
        }
        const vec3s middle = glms_vec3_center(mouth.position, end.position);
        const vec3s place = length < PRINT_RANGE ? middle : mouth.position;
        diagram_label(list, vec3_along(place, VEC3_UP, CASE_RADIUS), INK_SPIN, "%.*f m", decimals,
                      (double)length);
    }
}
