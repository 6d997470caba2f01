#include "stage/prop.h"

#include <assert.h>

#include "core/words.h"
#include "stage/carry.h"

#define LEAST_FIXED_PART 0.04f /* m */
#define SHADOW_REACH 1.0f      /* m: from higher up, a contact shadow has all but faded */
#define SHADOW_FADE 4.0f       /* per metre */
#define SHADOW_LIFT 0.02f      /* m: the foot may have sunk a little into what it stands on */
#define LONGEST_NUDGE 0.1f     /* m */
#define TRAP_DEPTH 0.015f      /* m, or half its radius if that is less */
#define TRAP_MARGIN 0.05f      /* m from the mover: what it crushes may be under something else */

enum { MAX_FIXED_PARTS = 2048, MAX_LOOSE_PARTS = 64, MAX_NUDGES = 200 };
enum { STRAY_STEPS = 8 }; /* between looks for strays, since a pit has thousands to look at */

Prop *prop_begin(Stage *stage, const BodyDef *body) {
    Prop *prop = ARENA_NEW(stage->arena, Prop);
    const bool fixed = body->type == BODY_STATIC;
    const int capacity = fixed ? MAX_FIXED_PARTS : MAX_LOOSE_PARTS;
    prop->stage = stage;
    prop->body = *body;
    prop->colliders = (Colliders){.shapes = ARENA_ARRAY(stage->arena, Shape, capacity),
                                  .makeups = ARENA_ARRAY(stage->arena, Makeup, capacity),
                                  .capacity = capacity,
                                  .least = fixed ? LEAST_FIXED_PART : 0.0f};
    prop->pen = mesh_begin(stage->meshes);
    prop->pen.colliders = &prop->colliders;
    return prop;
}

Prop *prop_begin_fixed(Stage *stage, const char *kind) {
    return prop_begin(stage, &(BodyDef){.type = BODY_STATIC, .kind = kind});
}

void prop_shadow(Prop *prop, vec3s foot, vec2s half_size, float darkness) {
    assert(prop->shadow_count < MAX_PROP_SHADOWS);
    const Pose pen = {prop->pen.pose.position, quat_or_identity(prop->pen.pose.orientation)};
    prop->shadows[prop->shadow_count].foot = pose_point(pen, foot);
    prop->shadows[prop->shadow_count].half_size = half_size;
    prop->shadows[prop->shadow_count++].darkness = darkness;
}

void prop_end(Prop *prop) {
    if (prop->ended) {
        return;
    }
    prop->ended = true;
    prop->look.mesh = mesh_end(&prop->pen);
    BodyDef *body = &prop->body;
    body->parts = prop->colliders.shapes;
    body->part_count = prop->colliders.count;
    if (body->substance == 0 && body->type != BODY_STATIC) {
        body->substance = prop->colliders.makeups[0].substance;
    }
}

BodyId prop_place(Prop *prop, Pose pose) {
    prop_end(prop);
    Stage *stage = prop->stage;
    BodyDef def = prop->body;
    def.position = pose.position;
    def.orientation = pose.orientation = quat_or_identity(pose.orientation);
    if (def.part_count == 0) {
        /* All of it is trim, so its body only says where it is. */
        def.shape = shape_sphere(LEAST_FIXED_PART);
        def.ignores = UINT32_MAX;
        def.groups = GROUP_TRIM;
    }
    const BodyId id = world_add(stage->world, &def);
    if (id == 0) {
        stage->meshes->overflowed |= stage->steps == 0;
        return 0;
    }
    stage->placements[body_slot(id)] =
        (Placement){.body = id, .prop = prop, .look = prop->look, .home = pose};
    const int target = def.kind != NULL ? words_find(stage->target_names, def.kind) : -1;
    if (target >= 0 && stage->targets[target].body == 0) {
        stage->targets[target].body = id;
    }
    return id;
}

BodyId prop_fix(Prop *prop) {
    return prop_place(prop, pose_at(VEC3_ZERO));
}

Placement *prop_placement(const Stage *stage, BodyId id) {
    Placement *placement = &stage->placements[body_slot(id)];
    return id != 0 && placement->body == id ? placement : NULL;
}

Makeup prop_makeup(const Stage *stage, BodyId id, int part) {
    const Placement *placement = prop_placement(stage, id);
    const int substance = world_info(stage->world, id)->substance;
    Makeup makeup = {.substance = substance, .conducts = substance == SUBSTANCE_METAL};
    if (placement != NULL) {
        makeup = placement->prop->colliders.makeups[part];
        /* A scene's own substance has its own sound, whatever it looks like. */
        makeup.substance = substance >= SUBSTANCE_SOFT ? substance : makeup.substance;
    }
    return makeup;
}

void prop_put(const Stage *stage, BodyId id, Pose pose) {
    const float step = fminf(0.5f * world_info(stage->world, id)->radius, LONGEST_NUDGE);
    Pose place = pose;
    /* A rising spiral, by the golden angle. */
    for (int i = 1; i < MAX_NUDGES; i++) {
        const Overlap there = {
            .body = id, .pose = place, .ignores = world_info(stage->world, id)->ignores};
        if (world_overlap(stage->world, &there).distance > -SNUG) {
            break;
        }
        const float angle = 2.39996f * (float)i, radius = step * sqrtf((float)i);
        place.position = glms_vec3_add(
            pose.position, V3(radius * cosf(angle), 0.05f * step * (float)i, radius * sinf(angle)));
    }
    world_place(stage->world, id, place);
}

void props_free_trapped(const Stage *stage, BodyId mover) {
    World *world = stage->world;
    const float reach = world_info(world, mover)->radius + TRAP_MARGIN;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const BodyInfo *info = world_info(world, id);
        const Overlap overlap = {.body = id,
                                 .pose = world_pose(world, id),
                                 .ignores = info->ignores | GROUPS_UNSEEN,
                                 .among = AMONG_FIXED};
        const float apart = glms_vec3_distance(overlap.pose.position, world_position(world, mover));
        if (info->grabbable && info->joint_count == 0 && apart < reach + info->radius &&
            -world_overlap(world, &overlap).distance > fminf(TRAP_DEPTH, 0.5f * info->radius)) {
            prop_put(stage, id, overlap.pose);
        }
    }
}

void props_return_strays(const Stage *stage) {
    if (stage->steps % STRAY_STEPS != 0) {
        return;
    }
    for (BodyId id = 0; (id = world_next(stage->world, id)) != 0;) {
        const Placement *placement = prop_placement(stage, id);
        if (placement != NULL && world_info(stage->world, id)->type == BODY_KINEMATIC) {
            props_free_trapped(stage, id);
        }
        if (placement == NULL || placement->roams || !placement->prop->body.grabbable) {
            continue;
        }
        const vec3s at = world_position(stage->world, id);
        const vec3s kept = glms_vec3_minv(glms_vec3_maxv(at, stage->bounds[0]), stage->bounds[1]);
        if (!glms_vec3_eqv(at, kept) && !world_is_held(stage->world, id)) {
            prop_put(stage, id, placement->home);
        }
    }
}

static void draw_shadows(const Stage *stage, const Placement *placement, const Moment *moment,
                         DrawList *list) {
    const Prop *prop = placement->prop;
    for (int i = 0; i < prop->shadow_count; i++) {
        vec3s foot = pose_point(stage_pose(stage, placement->body, moment), prop->shadows[i].foot);
        float darkness = prop->shadows[i].darkness;
        if (prop->body.type != BODY_STATIC) {
            const Hit under =
                world_cast(stage->world, &(Cast){.from = vec3_along(foot, VEC3_UP, SHADOW_LIFT),
                                                 .to = vec3_along(foot, VEC3_UP, -SHADOW_REACH),
                                                 .ignores = GROUPS_UNSEEN,
                                                 .skip = placement->body});
            if (under.body == 0 || world_info(stage->world, under.body)->type != BODY_STATIC) {
                continue;
            }
            darkness *= expf(-SHADOW_FADE * fabsf(foot.y - under.point.y));
            foot.y = under.point.y;
        }
        draw_contact_shadow(list, foot, prop->shadows[i].half_size, darkness);
    }
}

void props_draw(const Stage *stage, const Moment *moment, DrawList *list) {
    for (BodyId id = 0; (id = world_next(stage->world, id)) != 0;) {
        const Placement *placement = prop_placement(stage, id);
        if (placement != NULL && !placement->prop->drawn_by_scene) {
            stage_draw_body(stage, id, &placement->look, moment, list);
            draw_shadows(stage, placement, moment, list);
        }
    }
}
