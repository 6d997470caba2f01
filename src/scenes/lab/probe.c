/* A probe that reads the scene's field at its own tip, and shows which way that points. */
#include "frame/diagram.h"
#include "scenes/lab/state.h"

#define BODY_MIDDLE V3(0.0f, 0.0f, 0.165f)
#define BODY_SIZE V3(0.018f, 0.036f, 0.09f)
#define GRIP_START V3(0.0f, 0.0f, 0.21f)
#define GRIP_END V3(0.0f, 0.0f, 0.29f)
#define LEAST_ARROW 0.05f /* m */
#define ARROW_ANGLE 0.07f /* at the eye */

static const Material orange = {{{0.8f, 0.2f, 0.02f}}, 0.45f, .glow = 0.2f};
static const Material display = {{{0.2f, 0.28f, 0.21f}}, 1.0f, .glow = 1.6f};

void field_probe_build(Lab *lab) {
    const Shape shapes[] = {shape_capsule(V3(0.0f, 0.0f, 0.006f), BODY_MIDDLE, 0.006f),
                            shape_capsule(V3(0.0f, 0.0f, 0.135f), GRIP_END, 0.017f)};
    Prop *prop = instrument_begin(lab, "probe", shapes, COUNT(shapes));
    MeshPen *pen = &prop->pen;
    mesh_capsule(pen, GRIP_START, GRIP_END, 0.012f);
    for (int i = 1; i <= 5; i++) {
        mesh_torus(pen, glms_vec3_lerp(GRIP_START, GRIP_END, (float)i / 6.0f), VEC3_AHEAD, 0.0115f,
                   0.002f);
    }
    mesh_cone(pen, V3(0.0f, 0.0f, 0.122f), V3(0.0f, 0.0f, 0.095f), 0.008f, 0.004f);
    pen->material = orange;
    mesh_box(pen, BODY_MIDDLE, BODY_SIZE);
    pen->material = display;
    mesh_box(pen, BODY_MIDDLE, V3(BODY_SIZE.x + 0.002f, 0.024f, 0.078f));
    pen->material = lab_nickel;
    mesh_cylinder(pen, V3(0.0f, 0.0f, 0.004f), V3(0.0f, 0.0f, 0.1f), 0.0025f);
    pen->material = lab_red;
    mesh_capsule(pen, V3(0.0f, 0.0f, 0.0035f), V3(0.0f, 0.0f, 0.012f), 0.0035f);
    prop->handle = (Handle){.from = GRIP_END, .to = GRIP_START};
    instrument_place(lab, INSTRUMENT_PROBE, prop, V3(-0.15f, -0.058f, 0.0f), lab->def.probe_home);
}

void lab_format(char *text, size_t size, float value, const char *unit) {
    static const char *const prefixes[] = {"n", "µ", "m", "", "k", "M"};
    int prefix = 3;
    for (; value >= 999.5f && prefix < COUNT(prefixes) - 1; prefix++) {
        value /= 1000.0f;
    }
    for (; value > 0.0f && value < 0.9995f && prefix > 0; prefix--) {
        value *= 1000.0f;
    }
    const int decimals = value < 9.995f ? 2 : value < 99.95f ? 1 : 0;
    snprintf(text, size, "%.*f %s%s", decimals, (double)value, prefixes[prefix], unit);
}

void field_probe_draw(const Lab *lab, const Moment *moment, DrawList *list) {
    const Pose pose = instrument_shown(lab, INSTRUMENT_PROBE, moment);
    const vec3s field = lab->def.field(lab->def.user, pose.position);
    char figure[32];
    lab_format(figure, sizeof figure, glms_vec3_norm(field), lab->def.field_unit);
    draw_words(list, instrument_face(pose, BODY_MIDDLE, 0.5f * BODY_SIZE.x + 0.0015f, list),
               0.0135f, DISPLAY_INK, "%s", figure);
    if (!instrument_is_out(lab, INSTRUMENT_PROBE)) {
        return;
    }
    const float length =
        fmaxf(ARROW_ANGLE * glms_vec3_distance(list->head.position, pose.position), LEAST_ARROW);
    if (glms_vec3_norm2(field) > 0.0f) {
        /* One that would be hidden in a surface arrives at the tip, rather than leave it. */
        const vec3s arrow = glms_vec3_scale_as(field, length);
        const Cast way = {.from = pose.position,
                          .to = glms_vec3_add(pose.position, arrow),
                          .ignores = GROUPS_UNSEEN};
        const bool buried = world_cast(lab->stage->world, &way).body != 0;
        diagram_arrow(list, buried ? glms_vec3_sub(pose.position, arrow) : pose.position, arrow,
                      INK_FIELD, NULL);
    }
    diagram_label(list, vec3_along(pose.position, VEC3_UP, length), INK_FIELD, "%s", figure);
}
