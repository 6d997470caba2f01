#include "scenes/dogfight/dogfight.h"

/* All tuned. */
#define TORPEDO_SPEED 15.0f
#define TURN_LAG 0.25f   /* s */
#define FUSE_RADIUS 2.2f /* a bolt that passes this near sets it off, m */
#define LAUNCH_DROP 0.8f /* it leaves this steeply downward, to clear what launched it */

static const Material casing = {{{0.12f, 0.1f, 0.15f}}, 0.4f};
static const Material warhead = {{{0.85f, 0.2f, 1.0f}}, .glow = 1.6f};

Torpedoes torpedoes_build(Stage *stage) {
    MeshPen pen = mesh_begin(stage->meshes);
    pen.trim = true;
    pen.sides = 12;
    pen.material = warhead;
    mesh_sphere(&pen, V3(0.0f, 0.0f, -0.5f), 0.17f);
    mesh_torus(&pen, V3(0.0f, 0.0f, 0.6f), VEC3_AHEAD, 0.4f, 0.03f);
    pen.material = casing;
    mesh_cone(&pen, V3(0.0f, 0.0f, -0.48f), V3(0.0f, 0.0f, 0.7f), 0.21f, 0.12f);
    mesh_box(&pen, V3(0.0f, 0.0f, 0.55f), V3(0.8f, 0.03f, 0.3f));
    mesh_box(&pen, V3(0.0f, 0.0f, 0.55f), V3(0.03f, 0.8f, 0.3f));
    return (Torpedoes){.mesh = mesh_end(&pen)};
}

bool torpedoes_launch(Torpedoes *torpedoes, vec3s from, vec3s head, Cues *cues) {
    for (Torpedo *each = torpedoes->items; each < torpedoes->items + MAX_TORPEDOES; each++) {
        if (!each->live) {
            const vec3s way = vec3_direction(glms_vec3_sub(head, from), VEC3_AHEAD);
            const vec3s out = glms_vec3_normalize(vec3_along(way, VEC3_UP, -LAUNCH_DROP));
            *each = (Torpedo){true, from, glms_vec3_scale(out, TORPEDO_SPEED)};
            cue_at(cues, &dogfight_laser, from, 1.0f, 0.35f);
            return true;
        }
    }
    return false;
}

void torpedoes_step(Torpedoes *torpedoes, vec3s head, Cues *cues) {
    const Torpedo *nearest = NULL;
    for (Torpedo *each = torpedoes->items; each < torpedoes->items + MAX_TORPEDOES; each++) {
        if (!each->live) {
            continue;
        }
        const vec3s way = vec3_direction(glms_vec3_sub(head, each->position), VEC3_AHEAD);
        each->velocity = glms_vec3_lerp(each->velocity, glms_vec3_scale(way, TORPEDO_SPEED),
                                        STEP_SECONDS / TURN_LAG);
        each->position = vec3_along(each->position, each->velocity, STEP_SECONDS);
        if (nearest == NULL ||
            glms_vec3_norm2(each->position) < glms_vec3_norm2(nearest->position)) {
            nearest = each;
        }
    }
    if (nearest != NULL) { /* its note climbs as it comes */
        const float near = 1.0f - glm_clamp_zo(glms_vec3_norm(nearest->position) / FIGHTER_RANGE);
        cue_at(cues, &dogfight_torpedo, nearest->position, 0.4f + 0.6f * near, 1.0f + near * near);
    }
}

Torpedo *torpedoes_struck(Torpedoes *torpedoes, vec3s from, vec3s to) {
    for (Torpedo *each = torpedoes->items; each < torpedoes->items + MAX_TORPEDOES; each++) {
        if (each->live && glms_vec3_distance(segment_nearest(from, to, each->position),
                                             each->position) < FUSE_RADIUS) {
            return each;
        }
    }
    return NULL;
}

void torpedoes_draw(const Torpedoes *torpedoes, float blend, DrawList *list) {
    for (const Torpedo *each = torpedoes->items; each < torpedoes->items + MAX_TORPEDOES; each++) {
        if (each->live) {
            const vec3s place =
                vec3_along(each->position, each->velocity, (blend - 1.0f) * STEP_SECONDS);
            const float distance = glms_vec3_distance(place, list->head.position);
            draw_mesh(list, &(Instance){.mesh = torpedoes->mesh,
                                        .pose = {place, quat_facing(each->velocity)},
                                        .no_shadow = true});
            draw_glow(list, vec3_along(place, each->velocity, -0.06f), 0.4f + 0.022f * distance,
                      glms_vec3_scale(TORPEDO_VIOLET, 5.0f));
        }
    }
}
