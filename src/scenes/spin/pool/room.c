/* The room round the pool table. */
#include "scenes/spin/grounds/clubhouse.h"
#include "scenes/spin/pool/pool.h"

#define PUB_TABLE V3(-2.45f, 0.74f, -0.4f) /* the middle of its top */

/* Two forks on a stand, in which a cue lies level. */
static void add_cue_rest(MeshPen *pen) {
    const vec3s foot = vec3_level(CUE_REST);
    pen->material = garden_varnish;
    mesh_cone(pen, foot, vec3_along(foot, VEC3_UP, 0.05f), 0.17f, 0.13f);
    mesh_cone(pen, foot, vec3_along(CUE_REST, VEC3_UP, -0.12f), 0.035f, 0.022f);
    mesh_box(pen, vec3_along(CUE_REST, VEC3_UP, -0.12f), V3(0.05f, 0.04f, 0.84f));
    pen->material = garden_brass;
    for (int end = -1; end <= 1; end += 2) {
        const vec3s fork = vec3_along(CUE_REST, VEC3_AHEAD, 0.39f * (float)end);
        mesh_box(pen, vec3_along(fork, VEC3_UP, -0.05f), V3(0.05f, 0.1f, 0.012f));
        mesh_box(pen, glms_vec3_add(fork, V3(-0.03f, -0.01f, 0)), V3(0.01f, 0.06f, 0.012f));
        mesh_box(pen, glms_vec3_add(fork, V3(0.03f, -0.01f, 0)), V3(0.01f, 0.06f, 0.012f));
    }
}

void pool_room_build(Stage *stage) {
    static const Clubhouse room = {
        {{-3.3f, -5.2f}}, {{3.3f, 2.2f}}, 3.0f, {{0.03f, 0.085f, 0.06f}}};
    const vec2s planters[] = {V2(-2.52f, -4.75f), V2(2.52f, -4.75f), V2(2.52f, 1.15f),
                              V2(-2.52f, 1.15f)};
    const float lamp_y = 2.1f;
    clubhouse_build(stage, &room);
    Prop *prop = prop_begin_fixed(stage, "furniture");
    prop->body.groups = GROUP_CUE_PASSES;
    MeshPen *pen = &prop->pen;
    pen->material = (Material){{{0.2f, 0.12f, 0.04f}}, 1.0f, .pattern = PATTERN_FELT};
    garden_patch(pen, V2(-1.5f, -3.7f), V2(1.5f, 0.1f), CLUBHOUSE_FLOOR + 0.001f);
    pen->material.color = V3(0.11f, 0.012f, 0.012f);
    garden_patch(pen, V2(-1.4f, -3.6f), V2(1.4f, 0.0f), CLUBHOUSE_FLOOR + 0.002f);
    for (int i = -1; i <= 1; i++) {
        clubhouse_pendant(pen, &room, V3(0, lamp_y, TABLE_Z + 0.6f * (float)i));
    }
    stage_add_lamp(stage, &(Light){.from = V3(0, lamp_y - 0.05f, TABLE_Z - 0.6f),
                                   .span = V3(0, 0, 1.2f),
                                   .color = glms_vec3_scale(LAMPLIGHT, 3.5f),
                                   .radius = 0.12f,
                                   .facing = V3(0, -1, 0)});
    for (int i = 0; i < 2; i++) {
        const vec3s bulb = V3(0, 2.6f, i == 0 ? -4.2f : 1.0f);
        clubhouse_pendant(pen, &room, bulb);
        stage_add_lamp(stage, &(Light){.from = vec3_along(bulb, VEC3_UP, -0.1f),
                                       .color = glms_vec3_scale(LAMPLIGHT, 2.5f),
                                       .radius = 0.15f});
    }
    clubhouse_slate(pen, POOL_SLATE, POOL_SLATE_SIZE);
    add_cue_rest(pen);
    pen->pose = pose_at(BENCH);
    garden_bench(pen);
    prop_fix(prop);
    garden_planters(stage, planters, COUNT(planters));
}

/* A table with a mug on it for each player, and their stools. */
void pool_room_furnish(Stage *stage) {
    static const vec2s pedestal[] = {
        {{0.26f, 0.0f}}, {{0.24f, 0.04f}}, {{0.05f, 0.1f}}, {{0.07f, 0.35f}}, {{0.04f, 0.7f}}};
    static const vec2s cup[] = {{{0.0f, 0.0f}},   {{0.038f, 0.0f}},  {{0.042f, 0.1f}},
                                {{0.036f, 0.1f}}, {{0.034f, 0.02f}}, {{0.0f, 0.02f}}};
    const float seat = 0.48f, stool_centre = 0.3f, mug_centre = 0.045f;
    Prop *table = prop_begin_fixed(stage, "furniture");
    table->pen.material = garden_varnish;
    mesh_lathe(&table->pen, vec3_level(PUB_TABLE), VEC3_UP, pedestal, COUNT(pedestal));
    mesh_cylinder(&table->pen, vec3_along(PUB_TABLE, VEC3_UP, -0.04f), PUB_TABLE, 0.42f);
    prop_fix(table);

    Prop *stool = garden_begin_loose(stage, "stool", 3.0f, stool_centre);
    stool->pen.material = garden_varnish;
    for (int leg = 0; leg < 4; leg++) {
        const vec3s out = glms_vec3_rotate(VEC3_RIGHT, GLM_PI_2f * (float)leg, VEC3_UP);
        mesh_capsule(&stool->pen, vec3_along(V3(0, 0.018f, 0), out, 0.19f),
                     vec3_along(V3(0, seat - 0.06f, 0), out, 0.12f), 0.018f);
    }
    mesh_torus(GARDEN_TRIM(&stool->pen), V3(0, 0.16f, 0), VEC3_UP, 0.165f, 0.011f);
    stool->pen.material = (Material){{{0.2f, 0.015f, 0.015f}}, 0.45f, .substance = SUBSTANCE_SOFT};
    mesh_cylinder(&stool->pen, V3(0, seat - 0.06f, 0), V3(0, seat, 0), 0.17f);
    prop_place(stool, pose_at(V3(PUB_TABLE.x + 0.1f, stool_centre, PUB_TABLE.z - 0.7f)));
    prop_place(stool, pose_at(V3(PUB_TABLE.x + 0.25f, stool_centre, PUB_TABLE.z + 0.66f)));

    Prop *mug = garden_begin_loose(stage, "mug", 0.3f, mug_centre);
    mug->pen.material = garden_white;
    mug->pen.material.timbre = TIMBRE_STONE;
    mesh_collider(&mug->pen, shape_cylinder(VEC3_ZERO, V3(0, 0.1f, 0), 0.041f));
    mesh_lathe(GARDEN_TRIM(&mug->pen), VEC3_ZERO, VEC3_UP, cup, COUNT(cup));
    mesh_torus(GARDEN_TRIM(&mug->pen), V3(0, 0.055f, 0.056f), VEC3_RIGHT, 0.022f, 0.006f);
    prop_place(mug, pose_at(glms_vec3_add(PUB_TABLE, V3(0.12f, mug_centre, 0.16f))));
    prop_place(mug, pose_at(glms_vec3_add(PUB_TABLE, V3(0.02f, mug_centre, -0.22f))));
}
