/* What every sport has: the two worlds, the scoreboard, the ball and its stand, and a toy. */
#include "scenes/spin/spin.h"

#define STOOL_TOP V3(-0.55f, 0.78f, -0.05f)
#define CONE_HEIGHT 0.18f

enum { MOST_FIXED_PARTS = 2048 };

Pose spin_facing_start(vec3s centre) {
    /* Turned only partway, it looks square in a flat view too. */
    return (Pose){centre, quat_yaw_pitch(0.7f * vec3_yaw(centre), 0.0f)};
}

Text spin_board_text(const Site *site, vec2s at, float size, vec3s color, Align align) {
    const float width = site->board_width;
    const Pose place = pose_at(V3(at.x * width, at.y * width, 0.002f));
    return (Text){.pose = pose_compose(spin_facing_start(site->board), place),
                  .size = size * width,
                  .color = color,
                  .align = align};
}

static void make_worlds(Spin *spin) {
    const Sport *sport = spin->sport;
    WorldDef def = {.max_bodies = GROUNDS_TREES + spin->site.extra_bodies,
                    .force_hook = balls_forces,
                    .surface_hook = sport->surface_hook,
                    .user = &spin->real};
    stage_remake_world(spin->stage, def);
    spin->real = (Realm){.world = spin->stage->world, .spin = spin};
    def.max_bodies = 0;
    def.max_static_parts = MOST_FIXED_PARTS;
    def.user = &spin->ghosts;
    spin->ghosts = (Realm){.world = world_create(spin->stage->arena, &def), .spin = spin};
    World *const worlds[] = {spin->real.world, spin->ghosts.world};
    for (int i = 0; i < COUNT(worlds); i++) {
        world_set_pair(worlds[i], sport->substance, SUBSTANCE_PLAIN, sport->turf);
        if (sport->set_surfaces != NULL) {
            sport->set_surfaces(worlds[i]);
        }
    }
}

/* A turned post with a brass dish, which holds something at hand height. */
static void add_stand(MeshPen *pen, vec3s top, float dish) {
    const vec2s post[] = {{{0.16f, 0.0f}},         {{0.16f, 0.03f}},
                          {{0.06f, 0.06f}},        {{0.03f, 0.16f}},
                          {{0.04f, 0.5f * top.y}}, {{0.02f, top.y - 0.09f}},
                          {{0.03f, top.y - 0.05f}}};
    const vec2s bowl[] = {{{0.03f, -0.05f}}, {{0.02f, -0.035f}},       {{dish, 0.0f}},
                          {{dish, 0.01f}},   {{dish - 0.006f, 0.01f}}, {{0.0f, -0.002f}}};
    pen->material = garden_varnish;
    mesh_lathe(pen, vec3_level(top), VEC3_UP, post, COUNT(post));
    pen->material = garden_brass;
    mesh_lathe(GARDEN_TRIM(pen), top, VEC3_UP, bowl, COUNT(bowl));
    mesh_collider(pen, shape_cylinder(vec3_along(top, VEC3_UP, -0.04f), top, dish));
}

static void add_bead(Spin *spin) {
    MeshPen pen = mesh_begin(spin->stage->meshes);
    pen.trim = true;
    pen.sides = 24;
    mesh_sphere(&pen, VEC3_ZERO, 1.0f);
    spin->bead = mesh_end(&pen);
}

void spin_lay_out(Spin *spin, Site site) {
    Stage *stage = spin->stage;
    site.tee.y += projectile_height(spin);
    spin->site = site;
    stage->layout = site.layout;
    stage->layout.strokes = spin->sport->pulled != NULL;
    stage->targets[TARGET_MARK].point = site.mark;
    stage->knocks[spin->sport->substance] = spin->sport->knock;
    spin->score = spin_board_text(&site, V2(0.0f, -0.31f), 0.08f, LETTER_GOLD, ALIGN_CENTRE);
    make_worlds(spin);
    add_bead(spin);

    spin->ball = balls_prop(spin, spin->sport->kind);
    spin->sport->ball_mesh(&spin->ball->pen);
    shots_begin(spin); /* before all else that moves, so that the tee's ball heads the trace */
    grounds_build(&spin->grounds, &site.grounds, stage);

    Prop *furniture = prop_begin_fixed(stage, "furniture");
    add_stand(&furniture->pen, STOOL_TOP, 0.1f);
    if (site.stand.y > 0.0f) {
        add_stand(&furniture->pen, site.stand, 0.025f + 0.4f * spin->spec.radius);
    }
    prop_fix(furniture);
    board_build(spin);
    prop_place(garden_cone(stage, CONE_HEIGHT), garden_cone_on(STOOL_TOP, CONE_HEIGHT));
    signpost_build(spin);
    projectile_build_mast(spin);
}
