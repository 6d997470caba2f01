/* A signpost with an arm for each of the other stations. Point at one and fire, to go there. */
#include <ctype.h>

#include "scenes/spin/spin.h"

#define BEHIND_SIGN 0.3f
#define TOP_ARM 2.15f
#define ARM_PITCH 0.165f
#define ARM_SIZE V3(0.56f, 0.14f, 0.04f)
#define FARTHEST 12.0f /* m from which it answers */

enum { ARMS = 4 };

static int station_of(const Spin *spin, int arm) {
    return arm + (arm >= setting_int(&spin->stage->settings, SPIN_STATION));
}

static vec3s arm_centre(int arm) {
    return V3(arm % 2 ? -0.05f : 0.05f, TOP_ARM - ARM_PITCH * (float)arm, 0.05f);
}

void signpost_build(Spin *spin) {
    const vec3s at = pose_point(spin->site.layout.sign, V3(0.0f, 0.0f, -BEHIND_SIGN));
    spin->signpost = garden_pose_facing_start(at.x, at.z);
    Prop *prop = prop_begin_fixed(spin->stage, "signpost");
    MeshPen *pen = &prop->pen;
    pen->material = garden_white;
    mesh_cone(pen, VEC3_ZERO, V3(0, TOP_ARM + 0.12f, 0), 0.035f, 0.025f);
    pen->material = garden_brass;
    mesh_sphere(pen, V3(0, TOP_ARM + 0.15f, 0), 0.04f);
    pen->material = garden_green;
    for (int arm = 0; arm < ARMS; arm++) {
        const vec3s centre = arm_centre(arm), size = ARM_SIZE;
        const float way = copysignf(1.0f, centre.x);
        const vec3s end =
            glms_vec3_add(centre, V3(way * (0.5f * size.x - 0.005f), 0.0f, 0.5f * size.z));
        const vec3s point[] = {vec3_along(end, VEC3_UP, -0.5f * way * size.y),
                               vec3_along(end, VEC3_RIGHT, 0.6f * way * size.y),
                               vec3_along(end, VEC3_UP, 0.5f * way * size.y)};
        mesh_box(pen, centre, size);
        mesh_prism(GARDEN_TRIM(pen), point, COUNT(point), size.z);
    }
    prop_place(prop, spin->signpost);
}

/* Or -1. */
static int arm_pointed_at(const Spin *spin, const Hand *hand) {
    const Ray ray = ray_of(pose_compose(pose_inverse(spin->signpost), hand->aim));
    const float distance = ray_hit_plane(ray, arm_centre(0), VEC3_AHEAD);
    for (int arm = 0; arm < ARMS && hand->present && distance < FARTHEST; arm++) {
        const vec3s off = glms_vec3_sub(ray_point(ray, distance), arm_centre(arm));
        if (fabsf(off.x) < 0.6f * ARM_SIZE.x && fabsf(off.y) <= 0.5f * ARM_PITCH) {
            return arm;
        }
    }
    return -1;
}

bool signpost_choose(const Spin *spin, const Hand *hand) {
    const int arm = arm_pointed_at(spin, hand);
    if (arm >= 0) {
        spin->stage->wanted_setting = &spin_settings[SPIN_STATION];
        spin->stage->wanted_value = station_of(spin, arm);
    }
    return arm >= 0;
}

void signpost_draw(const Spin *spin, const Moment *moment, DrawList *list) {
    const Hand *hands = moment->input->hands;
    for (int arm = 0; arm < ARMS; arm++) {
        const bool lit = arm == arm_pointed_at(spin, &hands[HAND_LEFT]) ||
                         arm == arm_pointed_at(spin, &hands[HAND_RIGHT]);
        const vec3s face = glms_vec3_add(arm_centre(arm), V3(0, 0, 0.5f * ARM_SIZE.z + 0.002f));
        const char *name = spin_settings[SPIN_STATION].choices[station_of(spin, arm)];
        draw_words(list, pose_compose(spin->signpost, pose_at(face)), lit ? 0.125f : 0.11f,
                   lit ? LETTER_GOLD : LETTER_CREAM, "%c%s", toupper(name[0]), name + 1);
    }
}
