#include "scenes/dogfight/deck.h"

enum { RAIL_POSTS = 16, FLOOR_PLATES = 16, HAZARD_STRIPES = 96, TRACK_SOLIDS = 24 };

#define SUN_DIRECTION glms_vec3_normalize(V3(-0.64f, 0.36f, -0.78f))

static const Material plating = {{{0.075f, 0.082f, 0.098f}}, 0.7f, .pattern = PATTERN_WORN};
static const Material pale = {{{0.15f, 0.165f, 0.19f}}, 0.7f, .pattern = PATTERN_WORN};
static const Material dark = {{{0.025f, 0.028f, 0.034f}}, 0.6f};
static const Material steel = {{{0.5f, 0.52f, 0.56f}}, 0.33f, 1.0f};
static const Material orange = {{{0.7f, 0.25f, 0.03f}}, 0.55f, .pattern = PATTERN_WORN};
static const Material lamp = {{{0.3f, 0.75f, 1.0f}}, .glow = 2.0f};

Pose deck_outward(float bearing, float radius, float height) {
    return (Pose){V3(-radius * sinf(bearing), height, -radius * cosf(bearing)),
                  glms_quatv(bearing, VEC3_UP)};
}

/* From the start, each shows between the cannon and the sidearms, or beyond those. */
Pose deck_console(Console console) {
    if (console == CONSOLE_SCORES) {
        return (Pose){V3(2.5f, 0.95f, -0.9f), quat_yaw_pitch(-1.22f, -0.3f)};
    }
    const float side = console == CONSOLE_STATUS ? -1.0f : 1.0f;
    return (Pose){V3(1.18f * side, 0.8f, -2.55f), quat_yaw_pitch(-0.39f * side, -0.45f)};
}

/* A patch of floor between two bearings and two radii; `skew` slants its outer edge round. */
static void add_patch(MeshPen *pen, vec2s bearings, vec2s radii, float height, float skew) {
    const vec3s corners[] = {
        deck_outward(bearings.x, radii.x, height).position,
        deck_outward(bearings.x + skew, radii.y, height).position,
        deck_outward(bearings.y + skew, radii.y, height).position,
        deck_outward(bearings.y, radii.x, height).position,
    };
    mesh_polygon(pen, corners, COUNT(corners));
}

static void add_floor(MeshPen *pen) {
    const vec2s slab[] = {{{1.5f, SHIP_TOP}},
                          {{1.5f, -1.6f}},
                          {{DECK_RADIUS + 0.1f, -0.4f}},
                          {{DECK_RADIUS + 0.1f, -0.02f}},
                          {{0.0f, -0.02f}}};
    pen->sides = 64;
    pen->material = dark;
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, slab, COUNT(slab));
    pen->material = pale;
    mesh_collider(pen, shape_cylinder(V3(0.0f, -0.4f, 0.0f), VEC3_ZERO, DECK_RADIUS + 0.1f));
    pen->trim = true; /* the plates and paint on that, and then the track */
    mesh_cylinder(pen, V3(0.0f, -0.02f, 0.0f), VEC3_ZERO, 1.1f);
    pen->material = orange; /* an arrow toward the bow */
    for (int i = 0; i < 2; i++) {
        const float z = -0.78f + 0.24f * (float)i;
        mesh_bar(pen, V3(-0.3f, -0.003f, z + 0.24f), V3(0.025f, -0.003f, z - 0.02f), 0.07f, 0.012f);
        mesh_bar(pen, V3(0.3f, -0.002f, z + 0.24f), V3(-0.025f, -0.002f, z - 0.02f), 0.07f, 0.012f);
    }
    pen->material = lamp;
    mesh_lathe(pen, VEC3_ZERO, VEC3_UP, (vec2s[]){{{1.17f, -0.005f}}, {{1.15f, -0.005f}}}, 2);

    const vec2s rings[] = {{{1.24f, 2.1f}}, {{2.13f, 3.0f}}, {{4.05f, DECK_RADIUS}}};
    const float span = TAU / FLOOR_PLATES;
    for (int ring = 0; ring < COUNT(rings); ring++) {
        const float seam = 0.014f / rings[ring].x;
        for (int i = 0; i < FLOOR_PLATES; i++) {
            const float middle = span * (float)i;
            pen->material = plating;
            pen->material.color = glms_vec3_scale(plating.color, (i + ring) % 2 == 0 ? 1.0f : 0.8f);
            add_patch(pen, V2(middle - 0.5f * span + seam, middle), rings[ring], 0.0f, 0.0f);
            add_patch(pen, V2(middle, middle + 0.5f * span - seam), rings[ring], 0.0f, 0.0f);
        }
    }
}

/* Studs for the boots to grip, which also give the floor its scale. */
static void add_studs(MeshPen *pen) {
    const int counts[] = {24, 48, 64};
    const float radii[] = {1.0f, 1.98f, 2.88f};
    pen->material = steel;
    pen->sides = 8;
    pen->levels = 1;
    for (int ring = 0; ring < COUNT(counts); ring++) {
        for (int i = 0; i < counts[ring]; i++) {
            const float bearing = TAU * (float)i / (float)counts[ring];
            const vec3s foot = deck_outward(bearing, radii[ring], 0.0f).position;
            mesh_cone(pen, foot, vec3_along(foot, VEC3_UP, 0.008f), 0.022f, 0.014f);
        }
    }
    pen->levels = MESH_LEVELS;
}

/* Two rails for the cannon's carriage, between warning stripes. */
static void add_track(MeshPen *pen) {
    const float span = TAU / HAZARD_STRIPES;
    for (int i = 0; i < HAZARD_STRIPES; i++) {
        const vec2s bearings = V2(span * (float)i, span * ((float)i + 0.5f));
        pen->material = orange;
        add_patch(pen, bearings, V2(3.87f, 4.0f), 0.0f, 0.5f * span);
        add_patch(pen, bearings, V2(3.03f, 3.13f), 0.0f, 0.5f * span);
        pen->material = plating;
        add_patch(pen, bearings, V2(3.32f, 3.68f), 0.0f, 0.0f);
    }
    pen->material = steel;
    pen->sides = 96;
    for (int i = 0; i < 2; i++) {
        const float radius = DECK_TRACK_RADIUS + (i == 0 ? -0.24f : 0.24f);
        const vec2s rail[] = {{{radius + 0.03f, -0.02f}},
                              {{radius + 0.03f, 0.05f}},
                              {{radius - 0.03f, 0.05f}},
                              {{radius - 0.03f, -0.02f}}};
        mesh_lathe(pen, VEC3_ZERO, VEC3_UP, rail, COUNT(rail));
        for (int k = 0; k < TRACK_SOLIDS; k++) {
            const vec3s from = deck_outward(TAU * (float)k / TRACK_SOLIDS, radius, 0.02f).position;
            const vec3s to = glms_vec3_rotate(from, TAU / TRACK_SOLIDS, VEC3_UP);
            mesh_collider(pen, shape_capsule(from, to, 0.03f));
        }
    }
}

static void add_railing(MeshPen *pen) {
    const float span = TAU / RAIL_POSTS;
    const float bay = 2.0f * DECK_RADIUS * sinf(0.5f * span);
    const float inset = DECK_RADIUS * cosf(0.5f * span);
    pen->sides = 10;
    pen->trim = false;
    for (int i = 0; i < RAIL_POSTS; i++) {
        pen->pose = deck_outward(span * (float)i, inset, 0.0f);
        pen->material = steel;
        mesh_strut(pen, V3(-0.5f * bay, DECK_RAIL_HEIGHT, 0), V3(0.5f * bay, DECK_RAIL_HEIGHT, 0),
                   0.026f);
        pen->material = pale;
        mesh_box(pen, V3(0.0f, 0.08f, 0.0f), V3(bay, 0.2f, 0.14f));
        pen->material = lamp;
        mesh_box(pen, V3(0.0f, 0.11f, 0.07f), V3(0.5f * bay, 0.022f, 0.012f));

        pen->pose = deck_outward(span * ((float)i + 0.5f), DECK_RADIUS, 0.0f);
        pen->material = plating;
        const vec3s post[] = {V3(0.035f, 0.0f, 0.3f), V3(0.035f, 0.0f, -0.1f),
                              V3(0.035f, DECK_RAIL_HEIGHT, -0.05f),
                              V3(0.035f, DECK_RAIL_HEIGHT, 0.05f)};
        mesh_prism(pen, post, COUNT(post), 0.07f);
        pen->material = orange;
        mesh_box(pen, V3(0.0f, DECK_RAIL_HEIGHT, 0.0f), V3(0.14f, 0.08f, 0.13f));
    }
    pen->pose = pose_at(VEC3_ZERO);
}

static void add_console(Prop *deck, Console console) {
    MeshPen *pen = &deck->pen;
    const Pose screen = deck_console(console);
    const vec2s size = CONSOLE_SIZE;
    const vec3s back = pose_point(screen, V3(0.0f, 0.0f, -0.08f));
    const vec3s foot = vec3_level(back);
    prop_shadow(deck, vec3_level(screen.position), V2(0.35f, 0.35f), 0.5f);
    pen->sides = 0;
    pen->material = steel;
    mesh_cylinder(pen, foot, back, 0.045f);
    pen->material = plating;
    mesh_cone(pen, foot, vec3_along(foot, VEC3_UP, 0.08f), 0.22f, 0.16f);
    pen->pose = screen;
    mesh_box(pen, V3(0.0f, 0.0f, -0.045f), V3(size.x + 0.06f, size.y + 0.06f, 0.08f));
    pen->material = orange;
    mesh_box(pen, V3(-0.5f * size.x - 0.04f, 0.0f, -0.035f), V3(0.04f, 0.7f * size.y, 0.1f));
    mesh_box(pen, V3(0.5f * size.x + 0.04f, 0.0f, -0.035f), V3(0.04f, 0.7f * size.y, 0.1f));
    pen->pose = pose_at(VEC3_ZERO);
}

/* Someone has left it floating beside the gunner. */
static void build_spanner(Stage *stage) {
    Prop *spanner = prop_begin_loose(stage, "spanner", 0.4f, (Surface){.restitution = 0.5f});
    spanner->body.ignores = GROUP_FENCE;
    spanner->handle = (Handle){.from = V3(0.0f, 0.0f, 0.1f), .to = V3(0.0f, 0.0f, 0.02f)};
    MeshPen *pen = &spanner->pen;
    pen->material = orange;
    mesh_box(pen, V3(0.0f, 0.0f, 0.02f), V3(0.026f, 0.016f, 0.2f));
    pen->material = steel;
    mesh_box(pen, V3(0.0f, 0.0f, -0.09f), V3(0.062f, 0.012f, 0.028f));
    for (int side = -1; side <= 1; side += 2) {
        mesh_box(pen, V3(0.023f * (float)side, 0.0f, -0.118f), V3(0.016f, 0.012f, 0.036f));
    }
    prop_place(spanner, (Pose){V3(-0.45f, 1.0f, -0.3f), quat_yaw_pitch(0.4f, 0.7f)});
}

static void light_deck(Stage *stage) {
    stage->environment = (Environment){
        .key = {.direction = SUN_DIRECTION,
                .color = V3(2.1f, 1.9f, 1.62f),
                .focus = V3(0.0f, 0.0f, -1.0f),
                .radius = 4.5f},
        .zenith = V3(0.015f, 0.02f, 0.035f),
        .horizon = V3(0.03f, 0.042f, 0.075f),
        .ground = V3(0.04f, 0.085f, 0.18f),
        .sky = SKY_SPACE,
        .sun_disc = V3(20.0f, 18.0f, 16.0f), /* a wider glare would blink as fighters cross it */
        .space = {.galaxy_pole = glms_vec3_normalize(V3(-0.5f, 0.84f, 0.2f)),
                  .planet_direction = glms_vec3_normalize(V3(0.6f, -0.17f, -0.76f)),
                  .planet_angle = 0.43f},
    };
    /* The sun is ahead, which would leave fighters as silhouettes. This is a fill from astern. */
    const vec3s fill = V3(700.0f, 500.0f, 1800.0f);
    stage_add_lamp(stage,
                   &(Light){.from = fill,
                            .color = glms_vec3_scale(V3(0.3f, 0.38f, 0.56f), glms_vec3_norm2(fill)),
                            .radius = 300.0f});
}

BodyId deck_build(Stage *stage) {
    stage->layout = (Layout){
        .gaze = V3(0.0f, EYE_HEIGHT + 5.0f, -100.0f),
        .sign = deck_outward(0.5f, DECK_RADIUS + 0.35f, 1.25f), /* beyond the barrels' reach */
        .roam_min = V2(-1.7f, -1.7f),
        .roam_max = V2(1.7f, 1.7f),
    };
    light_deck(stage);
    Prop *deck = prop_begin_fixed(stage, "deck");
    MeshPen *pen = &deck->pen;
    add_floor(pen);
    add_studs(pen);
    add_track(pen);
    add_railing(pen);
    add_console(deck, CONSOLE_STATUS);
    add_console(deck, CONSOLE_RADAR);
    add_console(deck, CONSOLE_SCORES);
    pen->pose = stage->layout.sign; /* the ledge under it */
    pen->material = plating;
    mesh_box(pen, V3(0.0f, -pen->pose.position.y - 0.101f, 0.05f), V3(1.5f, 0.2f, 0.9f));
    prop_fix(deck);
    ship_build(stage);
    build_spanner(stage);
    return world_add(stage->world, &(BodyDef){.type = BODY_STATIC,
                                              .kind = "dome",
                                              .shape = shape_sphere(DOME_RADIUS),
                                              .position = DOME_CENTRE,
                                              .groups = GROUP_FENCE});
}
