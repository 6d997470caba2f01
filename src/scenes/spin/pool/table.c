#include "scenes/spin/grounds/clubhouse.h"
#include "scenes/spin/pool/pool.h"

/* How far a cushion stops short of a corner, and of the middle of a long side. */
#define CORNER_GAP 0.085f
#define SIDE_GAP 0.066f
#define POCKET_RADIUS 0.066f
#define UNDERCUT 0.005f /* from a nose back to the solid under it */

enum { CUSHION_COUNT = 6 };

static const Material felt = {{{0.008f, 0.16f, 0.2f}}, 1.0f, .pattern = PATTERN_FELT};

static const Material hollow = {{{0.002f, 0.002f, 0.002f}}, .roughness = 1.0f};

/* The nose of a cushion, on the cloth. From above, `from` to `to` runs anticlockwise. */
typedef struct Cushion {
    vec3s from, to, outward;
} Cushion;

static Cushion cushion(int index) {
    const float x = TABLE_HALF_WIDTH;
    const float z = TABLE_HALF_LENGTH;
    const Cushion half[] = {
        {V3(CORNER_GAP - x, 0, z), V3(x - CORNER_GAP, 0, z), V3(0, 0, 1)},
        {V3(x, 0, z - CORNER_GAP), V3(x, 0, SIDE_GAP), V3(1, 0, 0)},
        {V3(x, 0, -SIDE_GAP), V3(x, 0, CORNER_GAP - z), V3(1, 0, 0)},
    };
    const float turn = index < COUNT(half) ? 1.0f : -1.0f;
    const Cushion *model = &half[index % COUNT(half)];
    const vec3s middle = V3(0, TABLE_Y, TABLE_Z);
    return (Cushion){vec3_along(middle, model->from, turn), vec3_along(middle, model->to, turn),
                     glms_vec3_scale(model->outward, turn)};
}

vec3s pool_table_pocket(int index) {
    return glms_vec3_center(cushion(index).to, cushion((index + 1) % CUSHION_COUNT).from);
}

float pool_table_beyond(vec3s point) {
    return fmaxf(fabsf(point.x) - TABLE_HALF_WIDTH, fabsf(point.z - TABLE_Z) - TABLE_HALF_LENGTH);
}

static void add_cushion(MeshPen *pen, Cushion c) {
    const vec3s up = V3(0, CUSHION_HEIGHT, 0);
    const vec3s along = glms_vec3_normalize(glms_vec3_sub(c.to, c.from));
    const vec3s from = glms_vec3_add(c.from, up);
    const vec3s to = glms_vec3_add(c.to, up);
    const vec3s back = glms_vec3_scale(c.outward, CUSHION_WIDTH);
    const vec3s top[] = {to, from, vec3_along(glms_vec3_add(from, back), along, -0.015f),
                         vec3_along(glms_vec3_add(to, back), along, 0.015f)};
    /* The nose turns the corner at each jaw. */
    const vec3s start = vec3_along(c.from, along, UNDERCUT),
                end = vec3_along(c.to, along, -UNDERCUT);
    pen->material.timbre = TIMBRE_RUBBER;
    mesh_collider(pen, pool_nose(start, end, c.outward));
    mesh_collider(pen, pool_nose(start, glms_vec3_add(start, back), c.outward));
    mesh_collider(pen, pool_nose(end, glms_vec3_add(end, back), c.outward));
    garden_solid(pen, vec3_along(vec3_along(start, c.outward, UNDERCUT), VEC3_UP, -0.2f),
                 vec3_along(glms_vec3_add(end, up), c.outward, CUSHION_WIDTH + RAIL_WIDTH));
    pen->material = felt;
    mesh_prism(pen, top, COUNT(top), CUSHION_HEIGHT);

    /* The rail is dark where it is the back of a pocket. */
    const vec3s behind = vec3_along(back, VEC3_UP, -CUSHION_HEIGHT / 2 - 0.001f);
    pen->material = hollow;
    mesh_bar(pen, vec3_along(glms_vec3_add(from, behind), along, -CORNER_GAP - CUSHION_WIDTH),
             vec3_along(glms_vec3_add(to, behind), along, CORNER_GAP + CUSHION_WIDTH), 0.002f,
             CUSHION_HEIGHT);

    const vec3s rail = glms_vec3_scale(c.outward, CUSHION_WIDTH + RAIL_WIDTH / 2);
    pen->material = (Material){{{0.9f, 0.86f, 0.75f}}, .roughness = 0.2f};
    pen->sides = 4;
    for (int diamond = 1; diamond <= 3; diamond++) {
        const float offset = (float)(diamond - 2) * TABLE_HALF_WIDTH / 2;
        const vec3s at = glms_vec3_add(vec3_along(glms_vec3_center(from, to), along, offset), rail);
        mesh_cylinder(pen, at, vec3_along(at, VEC3_UP, 0.002f), 0.011f);
    }
    pen->sides = 0;
}

static void add_pocket(MeshPen *pen, vec3s mouth) {
    const bool corner = fabsf(mouth.z - TABLE_Z) > SIDE_GAP;
    const vec3s out =
        V3(copysignf(1.0f, mouth.x), 0, corner ? copysignf(1.0f, mouth.z - TABLE_Z) : 0);
    const vec3s centre = vec3_along(mouth, out, corner ? 0.052f : 0.05f);
    pen->material = hollow;
    garden_ring(pen, vec3_along(centre, VEC3_UP, 0.001f), 0.0f, POCKET_RADIUS);
    /* A leather lip round the back of the hole. */
    vec3s lip[13];
    const float bearing = atan2f(out.z, out.x);
    for (int i = 0; i < COUNT(lip); i++) {
        const float angle = bearing + 3.1f * ((float)i / (COUNT(lip) - 1) - 0.5f);
        lip[i] = glms_vec3_add(
            centre, V3(POCKET_RADIUS * cosf(angle), CUSHION_HEIGHT, POCKET_RADIUS * sinf(angle)));
    }
    const vec3s throat[] = {lip[12], lip[10], lip[8], lip[6], lip[4], lip[2], lip[0]};
    mesh_polygon(pen, throat, COUNT(throat));
    pen->material = garden_brass;
    mesh_tube(pen, lip, COUNT(lip), 0.011f);
}

void pool_table_build(Stage *stage) {
    static const vec2s leg[] = {{{0.07f, 0.0f}},   {{0.075f, 0.04f}}, {{0.045f, 0.08f}},
                                {{0.06f, 0.25f}},  {{0.095f, 0.42f}}, {{0.09f, 0.48f}},
                                {{0.055f, 0.52f}}, {{0.085f, 0.56f}}, {{0.085f, 0.6f}}};
    const float x = TABLE_HALF_WIDTH + CUSHION_WIDTH;
    const float z = TABLE_HALF_LENGTH + CUSHION_WIDTH;
    const float rail_y = TABLE_Y + CUSHION_HEIGHT - 0.0405f;

    /* The slate ends at the noses, so a ball that finds a pocket's mouth falls off its edge. */
    Prop *bed = garden_begin_fixed(stage, "cloth", SUBSTANCE_CLOTH);
    bed->pen.material = felt;
    garden_patch(&bed->pen, V2(-x, TABLE_Z - z), V2(x, TABLE_Z + z), TABLE_Y);
    garden_solid(&bed->pen, V3(-TABLE_HALF_WIDTH, TABLE_Y - 0.2f, TABLE_Z - TABLE_HALF_LENGTH),
                 V3(TABLE_HALF_WIDTH, TABLE_Y, TABLE_Z + TABLE_HALF_LENGTH));
    prop_fix(bed);

    /* Each cushion is one solid with its rail, which leaves the pockets open. */
    Prop *prop = garden_begin_fixed(stage, "table", SUBSTANCE_CUSHION);
    MeshPen *pen = GARDEN_TRIM(&prop->pen);
    for (int i = 0; i < CUSHION_COUNT; i++) {
        add_cushion(pen, cushion(i));
        add_pocket(pen, pool_table_pocket(i));
    }
    pen->material = prop->pen.material = garden_varnish;
    for (int side = -1; side <= 1; side += 2) {
        const float s = (float)side;
        mesh_box(pen, V3(0, rail_y, TABLE_Z + s * (z + RAIL_WIDTH / 2)),
                 V3(2 * (x + RAIL_WIDTH), 0.08f, RAIL_WIDTH));
        mesh_lathe(&prop->pen, V3(s * 0.44f, 0, TABLE_Z - 0.88f), VEC3_UP, leg, COUNT(leg));
        mesh_lathe(&prop->pen, V3(s * 0.44f, 0, TABLE_Z + 0.88f), VEC3_UP, leg, COUNT(leg));
        mesh_box(pen, V3(s * (x + RAIL_WIDTH / 2), rail_y, TABLE_Z), V3(RAIL_WIDTH, 0.08f, 2 * z));
    }
    mesh_box(&prop->pen, V3(0, TABLE_Y - 0.125f, TABLE_Z), V3(2 * x + 0.15f, 0.17f, 2 * z + 0.15f));
    prop_shadow(prop, V3(0, CLUBHOUSE_FLOOR, TABLE_Z), V2(0.9f, 1.4f), 0.55f);
    prop_fix(prop);

    Prop *chalk = garden_begin_loose(stage, "chalk", 0.02f, 0.0f);
    chalk->pen.material = (Material){{{0.05f, 0.25f, 0.7f}}, .roughness = 1.0f};
    mesh_box(&chalk->pen, VEC3_ZERO, V3(0.025f, 0.024f, 0.025f));
    prop_place(chalk, pose_at(V3(x + 0.05f, TABLE_Y + CUSHION_HEIGHT + 0.012f, TABLE_Z + 0.6f)));
}
