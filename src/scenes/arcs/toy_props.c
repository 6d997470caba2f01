/* The things to try: tubes, a bench of bulbs, balloons and a wire, and the Faraday cage. */
#include "core/words.h"
#include "scenes/arcs/arcs.h"

static const vec3s BENCH_TOP = {{-1.3f, 0.78f, -2.05f}};
static const vec3s BENCH_SIZE = {{1.0f, 0.03f, 0.56f}};
static const float BALLOON_RADIUS = 0.095f;
static const float CAP_RADIUS = 0.017f;
static const float BULB_FOOT = 0.06f; /* m below its origin */

static const Material frosted = {{{0.34f, 0.35f, 0.33f}}, 0.18f};
static const vec3s balloon_colors[BALLOON_COUNT] = {
    {{0.9f, 0.06f, 0.08f}}, {{0.95f, 0.65f, 0.08f}}, {{0.1f, 0.35f, 0.95f}}};

/* Its top is steel, and so earths what lies on it. */
static void add_table(Prop *prop, vec3s top, vec3s size) {
    MeshPen *pen = &prop->pen;
    pen->pose = pose_at(vec3_level(top));
    pen->material = hall_paint;
    mesh_box(pen, V3(0.0f, top.y - 0.5f * size.y, 0.0f), size);
    pen->material = hall_steel;
    for (int i = 0; i < 4; i++) {
        const vec3s foot =
            V3((i % 2 == 0 ? -0.45f : 0.45f) * size.x, 0.0f, (i < 2 ? -0.42f : 0.42f) * size.z);
        mesh_bar(pen, V3(foot.x, 0.2f, foot.z), V3(-foot.x, 0.2f, foot.z), 0.02f, 0.02f);
        mesh_cylinder(pen, foot, vec3_along(foot, VEC3_UP, top.y - size.y), 0.018f);
    }
    prop_shadow(prop, VEC3_ZERO, V2(0.5f * size.x, 0.5f * size.z), 0.5f);
}

/* Beside the starting place, so that there is something to take without a step. */
static void add_stand(Prop *prop) {
    MeshPen *pen = &prop->pen;
    pen->pose = pose_at(vec3_level(STAND_TOP));
    pen->material = hall_paint;
    mesh_cone(pen, VEC3_ZERO, V3(0.0f, 0.05f, 0.0f), 0.16f, 0.12f);
    pen->material = hall_steel;
    mesh_cylinder(pen, V3(0.0f, 0.05f, 0.0f), V3(0.0f, STAND_TOP.y - 0.03f, 0.0f), 0.022f);
    pen->material = hall_wood;
    mesh_cylinder(pen, V3(0.0f, STAND_TOP.y - 0.03f, 0.0f), V3(0.0f, STAND_TOP.y, 0.0f), 0.16f);
    prop_shadow(prop, VEC3_ZERO, V2(0.2f, 0.2f), 0.55f);
}

static void add_furniture(Arcs *arcs) {
    Prop *bench = prop_begin_fixed(arcs->stage, "bench");
    add_stand(bench);
    add_table(bench, CAGE_FOOT, V3(0.95f, 0.03f, 0.95f));
    add_table(bench, BENCH_TOP, BENCH_SIZE);
    bench->pen.pose = pose_at(WIRE_MIDDLE);
    for (int side = -1; side <= 1; side += 2) {
        const vec3s top = V3((float)side * WIRE_HALF, -0.006f, 0.0f);
        hall_insulator(&bench->pen, V3(top.x, BENCH_TOP.y - WIRE_MIDDLE.y, 0.0f), top, 0.02f);
        bench->pen.material = hall_brass;
        mesh_sphere(&bench->pen, V3(top.x, 0.0f, 0.0f), 0.011f);
    }
    prop_fix(bench);

    /* It sags and melts, so toys.c draws it. */
    Prop *wire = prop_begin_fixed(arcs->stage, "wire");
    wire->pen.material = hall_steel;
    wire->drawn_by_scene = true;
    mesh_collider(&wire->pen, shape_capsule(V3(-0.6f * WIRE_HALF, 0.0f, 0.0f),
                                            V3(0.6f * WIRE_HALF, 0.0f, 0.0f), 0.004f));
    arcs->toys.wire = prop_place(wire, pose_at(WIRE_MIDDLE));
}

/* Bars that rise to a dome, with a doorway toward the start. */
static void add_cage(Arcs *arcs) {
    enum { BARS = 26, DOOR = 2, DOME_POINTS = 5 };
    const float thick = 0.004f, facing = vec3_yaw(glms_vec3_negate(CAGE_FOOT));
    Prop *cage = prop_begin_fixed(arcs->stage, "cage");
    MeshPen *pen = &cage->pen;
    pen->material = hall_copper;
    mesh_cylinder(pen, VEC3_ZERO, V3(0.0f, 0.012f, 0.0f), CAGE_RADIUS + 0.015f);
    mesh_sphere(pen, V3(0.0f, CAGE_WALL + CAGE_RADIUS, 0.0f), 0.025f);
    pen->sides = 8;
    vec3s hoop[BARS + 1];
    for (int bar = 0; bar <= BARS; bar++) {
        const float yaw = facing + TAU * ((float)bar + 0.5f) / BARS;
        const vec3s out = V3(-CAGE_RADIUS * sinf(yaw), 0.0f, -CAGE_RADIUS * cosf(yaw));
        vec3s points[1 + DOME_POINTS] = {out};
        for (int i = 0; i < DOME_POINTS; i++) {
            const float angle = GLM_PI_2f * (float)i / (DOME_POINTS - 1);
            points[1 + i] =
                vec3_along(V3(0.0f, CAGE_WALL + CAGE_RADIUS * sinf(angle), 0.0f), out, cosf(angle));
        }
        hoop[bar] = points[1];
        const int skipped = bar < DOOR || bar >= BARS - DOOR;
        if (bar < BARS) {
            mesh_tube(pen, points + skipped, COUNT(points) - skipped, thick);
        }
    }
    mesh_tube(pen, hoop, COUNT(hoop), 1.6f * thick);
    pen->pose = pose_at(V3(0.0f, -0.5f * CAGE_WALL, 0.0f));
    mesh_tube(pen, hoop + DOOR, BARS - 2 * DOOR, 1.6f * thick);
    arcs->toys.cage = prop_place(cage, pose_at(CAGE_FOOT));
    arcs->stage->targets[ARCS_TARGET_CAGE].point = V3(0.0f, 0.55f * CAGE_WALL, 0.0f);
}

static void add_tubes(Arcs *arcs) {
    const float cap = 0.011f;
    Prop *tube = prop_begin_loose(arcs->stage, "tube", 0.15f, (Surface){.friction = 0.7f});
    MeshPen *pen = &tube->pen;
    pen->material = frosted;
    mesh_cylinder(pen, V3(-TUBE_HALF, 0.0f, 0.0f), V3(TUBE_HALF, 0.0f, 0.0f), TUBE_RADIUS);
    pen->material = hall_polished;
    for (int side = -1; side <= 1; side += 2) {
        const vec3s middle = V3((float)side * (TUBE_HALF + cap), 0.0f, 0.0f);
        /* Square to the touch, so that it stays where it is laid or stood. */
        mesh_collider(pen, shape_at(shape_box(V3(cap, CAP_RADIUS, CAP_RADIUS)), middle));
        pen->trim = true;
        mesh_cylinder(pen, vec3_along(middle, VEC3_RIGHT, -cap),
                      vec3_along(middle, VEC3_RIGHT, cap), CAP_RADIUS);
        pen->trim = false;
    }
    tube->handle = (Handle){.from = V3(-TUBE_HALF, 0.0f, 0.0f), .to = V3(-0.15f, 0.0f, 0.0f)};
    tube->body.asleep = true;
    const versors upright = quat_between(VEC3_RIGHT, VEC3_UP);
    const float tall = TUBE_HALF + 2.0f * cap;
    const Pose places[TUBE_COUNT] = {
        pose_at(glms_vec3_add(STAND_TOP, V3(0.0f, CAP_RADIUS, -0.03f))),
        {glms_vec3_add(CAGE_FOOT, V3(0.02f, tall + 0.012f, -0.17f)), upright},
        {glms_vec3_add(CAGE_FOOT, V3(0.3f, tall, 0.4f)), upright}};
    for (int i = 0; i < TUBE_COUNT; i++) {
        arcs->toys.tubes[i].body = prop_place(tube, places[i]);
    }
}

static void add_bulb_cap(MeshPen *pen) {
    pen->material = hall_brass;
    mesh_collider(pen, shape_cylinder(V3(0.0f, -BULB_FOOT, 0.0f), V3(0.0f, -0.03f, 0.0f), 0.017f));
    pen->trim = true;
    mesh_cylinder(pen, V3(0.0f, -BULB_FOOT, 0.0f), V3(0.0f, -0.03f, 0.0f), 0.015f);
    for (int turn = 0; turn < 4; turn++) {
        mesh_torus(pen, V3(0.0f, 0.005f + 0.0065f * (float)turn - BULB_FOOT, 0.0f), VEC3_UP, 0.015f,
                   0.002f);
    }
}

static void add_bulb_glass(MeshPen *pen, float swell) {
    pen->material = frosted;
    mesh_cone(pen, V3(0.0f, -0.03f, 0.0f), V3(0.0f, 0.0f, 0.0f), 0.0145f + swell, 0.031f + swell);
    pen->trim = false;
    mesh_sphere(pen, BULB_GLASS, 0.038f + swell);
}

static void add_bulbs(Arcs *arcs) {
    FieldToys *toys = &arcs->toys;
    Prop *bulb = prop_begin_loose(arcs->stage, "bulb", 0.06f, (Surface){.rolling = 0.1f});
    bulb->body.asleep = true;
    add_bulb_cap(&bulb->pen);
    add_bulb_glass(&bulb->pen, 0.0f);
    prop_shadow(bulb, V3(0.0f, -BULB_FOOT, 0.0f), V2(0.03f, 0.03f), 0.5f);
    for (int i = 0; i < BULB_COUNT; i++) {
        const vec3s place = V3(0.4f - 0.13f * (float)i, BULB_FOOT, 0.08f + 0.12f * (float)i);
        toys->bulbs[i].body = prop_place(bulb, pose_at(glms_vec3_add(BENCH_TOP, place)));
    }
    MeshPen lit = mesh_begin(arcs->stage->meshes);
    add_bulb_glass(&lit, 0.0008f);
    toys->bulb_glass = mesh_end(&lit);

    toys->bulb_stump = prop_begin_loose(arcs->stage, "stump", 0.04f, (Surface){.rolling = 0.1f});
    MeshPen *pen = &toys->bulb_stump->pen;
    pen->pose = pose_at(V3(0.0f, 0.75f * BULB_FOOT, 0.0f));
    add_bulb_cap(pen);
    pen->sides = 4;
    for (int i = 0; i < 7; i++) {
        const vec3s out = V3(sinf(TAU * (float)i / 7.0f), 0.0f, cosf(TAU * (float)i / 7.0f));
        pen->material = frosted;
        mesh_cone(pen, vec3_along(V3(0.0f, -0.031f, 0.0f), out, 0.011f),
                  vec3_along(V3(0.0f, 0.02f * noise_hash(1, i) - 0.02f, 0.0f), out, 0.022f), 0.005f,
                  0.0002f);
    }
    prop_end(toys->bulb_stump);
}

/* They are of foil, which conducts, and full of air, so they fall slowly. */
static void add_balloons(Arcs *arcs) {
    Prop *balloon = prop_begin_loose(arcs->stage, "balloon", 0.03f,
                                     (Surface){.restitution = 0.4f, .rolling = 0.1f});
    balloon->body.damping = 5.0f;
    balloon->body.spin_damping = 2.0f;
    balloon->body.substance = SUBSTANCE_SOFT;
    MeshPen *pen = &balloon->pen;
    pen->material = (Material){V3(1.0f, 1.0f, 1.0f), 0.3f, .metal = 0.3f};
    mesh_sphere(pen, VEC3_ZERO, BALLOON_RADIUS);
    const vec3s neck = glms_vec3_normalize(V3(0.8f, 0.35f, 0.5f));
    const vec2s profile[] = {{{0.0672f, 0.066f}}, {{0.04f, 0.093f}},  {{0.016f, 0.112f}},
                             {{0.005f, 0.122f}},  {{0.007f, 0.128f}}, {{0.013f, 0.138f}},
                             {{0.0f, 0.136f}}};
    pen->trim = true;
    mesh_lathe(pen, VEC3_ZERO, neck, profile, COUNT(profile));
    prop_shadow(balloon, VEC3_ZERO, glms_vec2_fill(0.07f), 0.6f);
    for (int i = 0; i < BALLOON_COUNT; i++) {
        const vec3s place = V3(0.16f - 0.27f * (float)i, BALLOON_RADIUS, -0.16f);
        balloon->look.tint = balloon_colors[i];
        balloon->body.tag = i;
        arcs->toys.balloons[i].body = prop_place(balloon, pose_at(glms_vec3_add(BENCH_TOP, place)));
    }

    Prop *rag = arcs->toys.rag = prop_begin_loose(arcs->stage, "rag", 0.02f, (Surface){0});
    rag->body.damping = 2.0f;
    rag->body.substance = SUBSTANCE_SOFT;
    rag->pen.material = (Material){V3(0.7f, 0.7f, 0.7f), 0.35f};
    mesh_collider(&rag->pen, shape_box(V3(0.035f, 0.008f, 0.025f)));
    rag->pen.trim = true;
    for (int i = 0; i < 5; i++) {
        rag->pen.pose.orientation = quat_yaw_pitch(2.4f * (float)i, 0.2f);
        mesh_box(&rag->pen, V3(0.0f, -0.004f, -0.016f), V3(0.022f, 0.002f, 0.045f));
    }
    prop_end(rag);
}

void toys_furnish(Arcs *arcs) {
    add_furniture(arcs);
    add_cage(arcs);
    add_tubes(arcs);
    add_bulbs(arcs);
    add_balloons(arcs);
}

bool toys_lose(void *state, BodyId id) {
    Arcs *arcs = state;
    FieldToys *toys = &arcs->toys;
    BodyId *place = toys->wire == id ? &toys->wire : NULL;
    for (int i = 0; i < BULB_COUNT; i++) {
        place = toys->bulbs[i].body == id ? &toys->bulbs[i].body : place;
    }
    for (int i = 0; i < BALLOON_COUNT; i++) {
        place = toys->balloons[i].body == id ? &toys->balloons[i].body : place;
    }
    if (place != NULL) {
        body_discard(arcs->stage->world, place);
    }
    return place != NULL;
}

/* A rag's tag is the number of the balloon that it was. */
BodyId toys_make(void *state, const char *kind, int tag) {
    FieldToys *toys = &((Arcs *)state)->toys;
    Prop *prop = words_equal(kind, "stump") ? toys->bulb_stump
                 : words_equal(kind, "rag") ? toys->rag
                                            : NULL;
    if (prop == NULL || tag >= BALLOON_COUNT || toys->remains_added == BULB_COUNT + BALLOON_COUNT) {
        return 0;
    }
    toys->remains_added++;
    prop->body.tag = tag;
    prop->look.tint = prop == toys->rag ? balloon_colors[tag] : VEC3_ZERO;
    return prop_place(prop, pose_at(BENCH_TOP));
}
