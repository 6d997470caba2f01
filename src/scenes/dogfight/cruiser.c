#include "scenes/dogfight/dogfight.h"

/* It lies broadside on, with its bow to the left, above the fighters' lanes. All tuned. */
#define STATION V3(0.0f, 38.0f, -100.0f)
#define APPROACH V3(420.0f, 120.0f, -500.0f) /* from its station to where it appears */
#define APPROACH_LAG 0.7f                    /* s */
#define READY_SECONDS 4.0f
#define PATROL 16.0f      /* m to each side */
#define PATROL_RATE 0.16f /* rad/s */
#define TURRET_RELOAD 5.0f
#define TORPEDO_RELOAD 13.0f
#define ADRIFT_SECONDS 9.0f
#define BURN_OUT_SECONDS 1.5f
#define CHARRED 0.2f /* of its colour that a broken part keeps */

static const Material hull = {
    {{0.5f, 0.5f, 0.54f}}, 0.8f, .glow = 0.08f, .pattern = PATTERN_PANELS};
static const Material dark = {{{0.09f, 0.1f, 0.12f}}, 0.7f, .glow = 0.08f};
static const Material stripe = {{{0.5f, 0.06f, 0.04f}}, 0.7f, .glow = 0.25f};
static const Material window = {{{1.0f, 0.8f, 0.5f}}, .glow = 1.2f};
static const Material reactor = {{{0.05f, 0.8f, 0.2f}}, .glow = 1.2f};
static const Material drive = {{{0.25f, 0.6f, 1.0f}}, .glow = 2.5f};
static const Material ember = {
    {{0.5f, 0.1f, 0.015f}}, 0.9f, .glow = 2.0f, .pattern = PATTERN_WORN, .keeps_color = true};

/* An eight-sided length of hull along x, whose torn ends glow once its neighbours are gone. */
static void add_length(MeshPen *pen, vec3s half, float fore) {
    pen->sides = 8;
    pen->scale = V3(1.0f, half.y, half.z);
    pen->material = hull;
    mesh_cone(pen, V3(-half.x, 0, 0), V3(half.x, 0, 0), fore, 1.0f);
    pen->material = ember;
    mesh_cone(pen, V3(-half.x - 0.1f, 0, 0), V3(half.x + 0.1f, 0, 0), 0.7f * fore, 0.7f);
    pen->material = dark;
    for (int i = 1; i < 6; i += 2) {
        const float x = half.x * ((float)i / 3.0f - 1.0f);
        const float girth = glm_lerp(fore, 1.0f, (float)i / 6.0f) + 0.06f;
        mesh_cylinder(pen, V3(x - 0.35f, 0, 0), V3(x + 0.35f, 0, 0), girth);
    }
    pen->scale = glms_vec3_one();
}

static void add_windows(MeshPen *pen, vec3s from, int count) {
    pen->material = window;
    for (int i = 0; i < count; i++) {
        mesh_rectangle(pen, vec3_along(from, VEC3_RIGHT, 1.2f * (float)i), 0.6f, 0.35f);
    }
}

static void add_section(MeshPen *pen, vec3s half) {
    add_length(pen, half, 1.0f);
    pen->material = dark;
    mesh_box(pen, V3(0.0f, 0.0f, half.z), V3(1.7f * half.x, 2.0f, 1.2f));
    add_windows(pen, V3(-4.8f, 0.4f, half.z + 0.65f), 9);
    add_windows(pen, V3(-3.6f, -0.45f, half.z + 0.65f), 7);
    pen->material = stripe;
    mesh_box(pen, V3(0.0f, -1.7f, half.z - 0.7f), V3(1.8f * half.x, 0.9f, 1.2f));
    pen->material = hull;
    for (int i = 0; i < 4; i++) {
        mesh_box(pen, V3(-4.5f + 3.0f * (float)i, half.y, 1.2f),
                 V3(1.9f, 2.0f + 1.4f * (float)(i % 2), 2.6f));
    }
}

static void add_core(MeshPen *pen, vec3s half) {
    add_length(pen, half, 1.0f);
    const vec3s eye = V3(0.0f, -1.6f, half.z - 1.4f);
    const vec3s out = glms_vec3_normalize(V3(0.0f, -0.35f, 1.0f));
    pen->sides = 20;
    pen->material = reactor;
    mesh_sphere(pen, eye, 2.3f);
    pen->material = dark;
    mesh_torus(pen, vec3_along(eye, out, 1.3f), out, 2.4f, 0.5f);
    mesh_torus(pen, vec3_along(eye, out, 2.1f), out, 1.0f, 0.15f);
    pen->material = stripe;
    mesh_box(pen, V3(0.0f, -half.y - 0.8f, 0.0f), V3(8.0f, 3.0f, 0.7f));
}

static void add_bow(MeshPen *pen, vec3s half) {
    add_length(pen, half, 0.45f);
    pen->material = stripe;
    for (int i = -1; i <= 1; i += 2) {
        const vec3s root = V3(-half.x + 3.0f, 1.1f * (float)i, 0.0f);
        mesh_cone(pen, root, vec3_along(root, VEC3_RIGHT, -9.0f), 1.3f, 0.15f);
    }
    add_windows(pen, V3(0.8f, 0.0f, half.z + 0.1f), 6);
}

static void add_engines(MeshPen *pen, vec3s half) {
    add_length(pen, half, 0.85f);
    pen->sides = 14;
    for (int i = 0; i < 4; i++) {
        const vec3s root = V3(-1.0f, i < 2 ? -2.8f : 2.8f, i % 2 == 0 ? -3.2f : 3.2f);
        const vec3s mouth = vec3_along(root, VEC3_RIGHT, half.x + 3.0f);
        pen->material = dark;
        mesh_cone(pen, root, mouth, 1.4f, 2.1f);
        pen->material = drive;
        mesh_cone(pen, mouth, vec3_along(mouth, VEC3_RIGHT, 3.5f), 1.4f, 0.1f);
    }
    pen->material = stripe;
    mesh_bar(pen, V3(-2.0f, half.y - 1.0f, 0.0f), V3(5.0f, half.y + 6.0f, 0.0f), 0.6f, 3.5f);
}

static void add_bridge(MeshPen *pen, vec3s half) {
    pen->material = hull;
    mesh_box(pen, V3(0.0f, -1.5f, 0.0f), V3(half.x, 2.0f * half.y, 1.4f * half.z));
    mesh_box(pen, V3(0.0f, 1.8f, 0.0f), V3(2.0f * half.x, 2.4f, 2.0f * half.z));
    pen->material = dark;
    mesh_strut(pen, V3(1.5f, 3.0f, 1.5f), V3(1.5f, 8.0f, 1.5f), 0.2f);
    mesh_sphere(pen, V3(-2.0f, 4.0f, 1.5f), 1.2f);
    add_windows(pen, V3(-3.0f, 1.8f, half.z + 0.05f), 6);
}

static void add_turret(MeshPen *pen, vec3s half) {
    pen->sides = 14;
    pen->material = dark;
    mesh_cylinder(pen, VEC3_ZERO, V3(0.0f, half.y + 1.0f, 0.0f), 0.6f * half.x);
    pen->material = stripe;
    mesh_sphere(pen, VEC3_ZERO, 0.85f * half.x);
    for (int i = -1; i <= 1; i += 2) {
        const vec3s mouth = V3(0.7f * (float)i, -1.5f, 3.8f);
        pen->material = hull;
        mesh_cone(pen, V3(mouth.x, 0.0f, 0.0f), mouth, 0.45f, 0.3f);
        pen->material = reactor;
        mesh_sphere(pen, mouth, 0.33f);
    }
}

static const struct {
    void (*add)(MeshPen *pen, vec3s half);
    int parent, armour;
    vec3s centre, half_size;
} plan[CRUISER_PARTS] = {
    [CRUISER_CORE] = {add_core, -1, 10, {{0.0f, 0.0f, 0.0f}}, {{7.0f, 5.0f, 5.5f}}},
    {add_section, CRUISER_CORE, 4, {{-14.0f, 0.0f, 0.0f}}, {{7.0f, 3.8f, 4.5f}}},
    {add_section, CRUISER_CORE, 4, {{14.0f, 0.0f, 0.0f}}, {{7.0f, 3.8f, 4.5f}}},
    {add_bow, 1, 4, {{-29.0f, 0.0f, 0.0f}}, {{8.0f, 3.6f, 4.2f}}},
    {add_engines, 2, 4, {{27.0f, 0.0f, 0.0f}}, {{6.0f, 4.4f, 5.0f}}},
    {add_bridge, CRUISER_CORE, 3, {{2.0f, 8.4f, 2.0f}}, {{4.0f, 3.4f, 2.8f}}},
    {add_turret, 1, 2, {{-14.0f, -6.0f, 2.0f}}, {{2.4f, 2.4f, 2.4f}}},
    {add_turret, 2, 2, {{14.0f, -6.0f, 2.0f}}, {{2.4f, 2.4f, 2.4f}}},
    {add_turret, 3, 2, {{-27.0f, -5.4f, 1.5f}}, {{2.4f, 2.4f, 2.4f}}},
    {add_turret, 4, 2, {{24.0f, -6.6f, 2.0f}}, {{2.4f, 2.4f, 2.4f}}},
};

void cruiser_build(Cruiser *cruiser, Stage *stage) {
    for (int i = 0; i < CRUISER_PARTS; i++) {
        /* Fighters steer round it; only bolts and thrown scrap are tested against it. */
        Prop *prop = prop_begin(
            stage,
            &(BodyDef){.kind = "cruiser", .tag = i, .ignores = UINT32_MAX, .never_sleeps = true});
        prop->look.no_shadow = true;
        mesh_collider(&prop->pen, shape_box(plan[i].half_size));
        prop->pen.trim = true;
        plan[i].add(&prop->pen, plan[i].half_size);
        prop_end(prop);
        cruiser->parts[i].prop = prop;
    }
}

static Pose part_pose(const Cruiser *cruiser, int part) {
    const vec3s place = vec3_along(STATION, APPROACH, expf(-cruiser->age / APPROACH_LAG));
    const float patrol = -PATROL * sinf(PATROL_RATE * cruiser->age);
    return pose_at(glms_vec3_add(vec3_along(place, VEC3_RIGHT, patrol), plan[part].centre));
}

void cruiser_remove(Cruiser *cruiser) {
    for (CruiserPart *part = cruiser->parts; part < cruiser->parts + CRUISER_PARTS; part++) {
        body_discard(part->prop->stage->world, &part->body);
        *part = (CruiserPart){.prop = part->prop};
    }
    cruiser->standing = 0;
    cruiser->age = 0.0f;
}

void cruiser_arrive(Cruiser *cruiser) {
    cruiser_remove(cruiser);
    for (int i = 0; i < CRUISER_PARTS; i++) {
        CruiserPart *part = &cruiser->parts[i];
        part->prop->body.type = BODY_KINEMATIC;
        part->prop->body.groups = GROUP_CRUISER;
        part->body = prop_place(part->prop, part_pose(cruiser, i));
        part->armour = plan[i].armour;
        part->reload = READY_SECONDS + 0.25f * TURRET_RELOAD * (float)(i % 4);
    }
    cruiser->standing = CRUISER_PARTS;
}

static void drift(CruiserPart *part) {
    const Stage *stage = part->prop->stage;
    part->adrift += STEP_SECONDS;
    Instance *look = &prop_placement(stage, part->body)->look;
    look->tint = glms_vec3_fill(glm_lerp(CHARRED, 1.0f, expf(-part->adrift)));
    look->scale =
        glms_vec3_fill(glm_clamp((ADRIFT_SECONDS - part->adrift) / BURN_OUT_SECONDS, 0.01f, 1.0f));
    if (part->adrift > ADRIFT_SECONDS) {
        body_discard(stage->world, &part->body);
    }
}

void cruiser_step(Cruiser *cruiser, Squadron *squadron) {
    cruiser->age += cruiser->standing > 0 ? STEP_SECONDS : 0.0f;
    squadron->obstacle_count = 0;
    for (int i = 0; i < CRUISER_PARTS; i++) {
        CruiserPart *part = &cruiser->parts[i];
        if (part->armour > 0) {
            const Pose pose = part_pose(cruiser, i);
            world_move(squadron->world, part->body, pose);
            part->reload = fmaxf(part->reload - STEP_SECONDS, 0.0f);
            if (plan[i].add != add_turret) {
                squadron->obstacles[squadron->obstacle_count++] = pose.position;
            }
        } else if (part->body != 0) {
            drift(part);
        }
    }
}

void cruiser_fire(Cruiser *cruiser, Squadron *squadron, vec3s head, Bolts *bolts,
                  Torpedoes *torpedoes, Cues *cues) {
    for (int i = 0; i < CRUISER_PARTS; i++) {
        CruiserPart *part = &cruiser->parts[i];
        if (part->armour == 0 || part->reload > 0.0f) {
            continue;
        }
        const vec3s muzzle = glms_vec3_add(world_position(squadron->world, part->body),
                                           V3(0.0f, -1.5f, plan[i].half_size.z + 1.5f));
        if (i == CRUISER_CORE) {
            torpedoes_launch(torpedoes, muzzle, head, cues);
            part->reload = TORPEDO_RELOAD;
        } else if (plan[i].add == add_turret) {
            bolts_fire(bolts, muzzle, squadron_scatter(squadron, muzzle, head),
                       squadron->difficulty.bolt_speed);
            cue_at(cues, &dogfight_laser, muzzle, 0.9f, 0.7f);
            part->reload = TURRET_RELOAD;
        }
    }
}

bool cruiser_is_exposed(const Cruiser *cruiser, int part) {
    for (int i = 0; i < CRUISER_PARTS; i++) {
        if (plan[i].parent == part && cruiser->parts[i].armour > 0) {
            return false;
        }
    }
    return cruiser->parts[part].armour > 0;
}

/* It becomes a free body, which the blast sends away from what it hung on. */
void cruiser_break(Cruiser *cruiser, int part, Random *random) {
    CruiserPart *broken = &cruiser->parts[part];
    World *world = broken->prop->stage->world;
    const Pose pose = world_pose(world, broken->body);
    const vec3s held_at = plan[int_max(plan[part].parent, CRUISER_CORE)].centre;
    const vec3s away = vec3_direction(glms_vec3_sub(plan[part].centre, held_at), VEC3_UP);
    const float size = glms_vec3_max(plan[part].half_size);
    const vec3s velocity = vec3_along(world_velocity(world, broken->body), away, 4.0f);
    world_remove(world, broken->body);
    broken->prop->body.type = BODY_DYNAMIC;
    broken->prop->body.groups = GROUP_WRECK;
    broken->body = prop_place(broken->prop, pose);
    world_set_motion(world, broken->body, vec3_along(velocity, VEC3_AHEAD, 5.0f),
                     glms_vec3_scale(random_direction(random), 3.0f / size));
    broken->armour = 0;
    cruiser->standing--;
}

void cruiser_digest(const Cruiser *cruiser, Digest *digest) {
    digest_float(digest, cruiser->age);
    for (const CruiserPart *part = cruiser->parts; part < cruiser->parts + CRUISER_PARTS; part++) {
        digest_int(digest, part->armour);
        digest_floats(digest, (float[]){part->reload, part->adrift}, 2);
    }
}
