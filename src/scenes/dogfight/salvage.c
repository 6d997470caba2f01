/* What the deck's tractor brings in from a kill: scrap to throw back, and pods to catch. */
#include "scenes/dogfight/dogfight.h"

/* All tuned; metres and seconds. */
#define TOW_SPEED 60.0f
#define TOW_LAG 0.45f
#define MAGNET_PULL 6.0f /* m/s², of the deck's plates on scrap */
#define DROP_HEIGHT 1.9f
#define SCRAP_REST 3.0f     /* between one piece and the next */
#define SCRAP_SECONDS 40.0f /* after which a piece that lies there may give way to a new one */
#define LEAST_THROW 1.5f    /* m/s */
#define LEAST_CLIMB (-0.1f) /* the sine of a throw's angle; a lower one is a drop */
#define SLING_SPEED 70.0f   /* m/s */
#define SLING_LAG 0.2f
#define SLING_SECONDS 3.0f
#define POD_START (-3.0f) /* z */
#define POD_END 0.6f
#define POD_DRIFT 0.35f /* m/s */
#define POD_REACH 0.2f
#define NEAR_ENOUGH 0.3f

static const Material burnt = {
    {{0.2f, 0.21f, 0.25f}}, 0.8f, .glow = 0.06f, .pattern = PATTERN_WORN};
static const Material spar = {{{0.5f, 0.5f, 0.54f}}, 0.5f, .glow = 0.06f};
static const Material ember = {{{1.0f, 0.25f, 0.03f}}, .glow = 1.5f};
static const Material pod_lamps[POD_KINDS] = {
    [POD_REPAIR] = {{{0.05f, 0.7f, 0.3f}}, .glow = 0.7f},
    [POD_COOLANT] = {{{0.05f, 0.35f, 1.0f}}, .glow = 1.0f},
};

/* A corner of a wing, with the stumps of its spars still hot. */
static Prop *build_scrap(Stage *stage) {
    Prop *scrap =
        prop_begin_loose(stage, "scrap", 1.5f, (Surface){.friction = 0.8f, .restitution = 0.25f});
    scrap->body.substance = SUBSTANCE_METAL;
    scrap->body.groups = GROUP_ARMS | GROUP_AIMED_AT;
    scrap->body.ignores = UINT32_MAX;
    MeshPen *pen = &scrap->pen;
    mesh_collider(pen, shape_box(V3(0.13f, 0.025f, 0.15f)));
    pen->trim = true;
    pen->sides = 8;
    const vec3s corner = V3(0.0f, 0.0f, -0.16f);
    const vec3s stumps[] = {V3(-0.17f, 0, 0.06f), V3(-0.03f, 0, 0.19f), V3(0.15f, 0, 0.11f)};
    const vec3s tears[] = {V3(-0.07f, 0, 0.05f), V3(0.05f, 0, 0.08f)};
    for (int i = 0; i < COUNT(stumps); i++) {
        pen->material = spar;
        mesh_cone(pen, corner, stumps[i], 0.022f, 0.016f);
        pen->material = ember;
        mesh_cone(pen, stumps[i], glms_vec3_lerp(corner, stumps[i], 1.12f), 0.016f, 0.004f);
    }
    for (int i = 0; i < 2 * COUNT(tears); i++) {
        const vec3s from = i % 2 == 0 ? stumps[i / 2] : tears[i / 2];
        const vec3s to = i % 2 == 0 ? tears[i / 2] : stumps[i / 2 + 1];
        pen->material = burnt;
        mesh_prism(pen, (const vec3s[]){corner, from, to}, 3, 0.008f);
        pen->material = ember;
        mesh_strut(pen, from, to, 0.004f);
    }
    pen->material = spar;
    mesh_sphere(pen, corner, 0.026f);
    prop_end(scrap);
    return scrap;
}

/* A cross mends; a flask cools. Each is one plain shape, as stripes would flicker going by. */
static Prop *build_pod(Stage *stage, PodKind kind) {
    Prop *pod = prop_begin_loose(stage, "pod", 0.5f, (Surface){0});
    pod->body.ignores = UINT32_MAX;
    pod->look.no_shadow = true;
    MeshPen *pen = &pod->pen;
    mesh_collider(pen, shape_sphere(0.11f));
    pen->trim = true;
    pen->material = pod_lamps[kind];
    if (kind == POD_REPAIR) {
        mesh_box(pen, VEC3_ZERO, V3(0.16f, 0.055f, 0.05f));
        mesh_box(pen, VEC3_ZERO, V3(0.055f, 0.16f, 0.052f));
    } else {
        mesh_capsule(pen, V3(0.0f, -0.035f, 0.0f), V3(0.0f, 0.035f, 0.0f), 0.045f);
    }
    pen->material = gun_dark;
    for (int i = -1; i <= 1; i += 2) {
        mesh_cone(pen, V3(0.0f, 0.062f * (float)i, 0.0f), V3(0.0f, 0.115f * (float)i, 0.0f), 0.02f,
                  0.012f);
    }
    prop_end(pod);
    return pod;
}

void salvage_build(Salvage *salvage, Stage *stage) {
    salvage->stage = stage;
    salvage->scrap_prop = build_scrap(stage);
    for (int kind = 0; kind < POD_KINDS; kind++) {
        salvage->pod_props[kind] = build_pod(stage, (PodKind)kind);
    }
}

void salvage_attract(void *user, const Substep *substep) {
    const Salvage *salvage = user;
    for (const Scrap *scrap = salvage->scrap; scrap < salvage->scrap + MAX_SCRAP; scrap++) {
        if (scrap->body != 0 && scrap->state == SCRAP_LYING) {
            substep->loads[body_slot(scrap->body)].force.y -=
                MAGNET_PULL * salvage->scrap_prop->body.mass;
        }
    }
}

static BodyId place_afar(Prop *prop, vec3s position, vec3s spin) {
    prop->body.spin = spin;
    const BodyId body = prop_place(prop, pose_at(position));
    prop_placement(prop->stage, body)->roams = true;
    return body;
}

void salvage_add_scrap(Salvage *salvage, vec3s position, Random *random) {
    World *world = salvage->stage->world;
    for (Scrap *scrap = salvage->scrap; scrap < salvage->scrap + MAX_SCRAP; scrap++) {
        const bool spare =
            scrap->body == 0 || (scrap->state == SCRAP_LYING && scrap->age > SCRAP_SECONDS);
        if (spare && salvage->scrap_rest == 0.0f) {
            body_discard(world, &scrap->body);
            /* Ahead and to the sides, between the stands and the screens. */
            const float bearing = random_range(random, -0.9f, 0.9f);
            const float radius = random_range(random, 1.3f, 2.0f);
            *scrap = (Scrap){.goal = deck_outward(bearing, radius, DROP_HEIGHT).position};
            scrap->body = place_afar(salvage->scrap_prop, position,
                                     glms_vec3_scale(random_direction(random), 5.0f));
            salvage->scrap_rest = SCRAP_REST;
        }
    }
}

void salvage_add_pod(Salvage *salvage, vec3s position, PodKind kind, vec3s head) {
    for (Pod *pod = salvage->pods; pod < salvage->pods + MAX_PODS; pod++) {
        if (pod->body == 0) { /* it will pass a little below the eyes, by one shoulder */
            const float aside = copysignf(0.42f, position.x);
            *pod = (Pod){.body = place_afar(salvage->pod_props[kind], position, VEC3_UP),
                         .kind = kind,
                         .goal = V3(head.x + aside, head.y - 0.08f, head.z + POD_START)};
            return;
        }
    }
}

/* Draws a body toward `goal`, slowing as it comes. True once it is there. */
static bool tow(World *world, BodyId body, vec3s goal) {
    const vec3s way = glms_vec3_sub(goal, world_position(world, body));
    world_set_motion(world, body, vec3_limit(glms_vec3_divs(way, TOW_LAG), TOW_SPEED),
                     world_spin(world, body));
    return glms_vec3_norm(way) < NEAR_ENOUGH;
}

/* In flight it meets nothing, and is hard to take, so that it steals no click from a shot. */
static void set_state(World *world, Scrap *scrap, ScrapState state) {
    scrap->state = state;
    scrap->age = 0.0f;
    if (state == SCRAP_SLUNG) {
        world_set_filter(world, scrap->body, GROUP_TRIM | GROUP_AIMED_AT, UINT32_MAX);
    } else {
        world_set_filter(world, scrap->body, GROUP_ARMS, GROUP_FENCE);
    }
}

/* No arm could reach a fighter, so the tractor takes over a throw: it speeds it up, and steers it
 * at whatever it was thrown nearest to. */
static void sling(Salvage *salvage, Scrap *scrap, vec3s direction, const Bogeys *bogeys,
                  Cues *cues) {
    World *world = salvage->stage->world;
    const vec3s position = world_position(world, scrap->body);
    set_state(world, scrap, SCRAP_SLUNG);
    scrap->goal = direction;
    scrap->quarry = bogeys_sight(bogeys, (Ray){position, direction}, position, SLING_SPEED).id;
    salvage->throws++;
    cue_at(cues, &dogfight_whizz, position, 0.8f, 0.6f);
}

static void follow_hands(Salvage *salvage, Scrap *scrap, const Input *input, const Bogeys *bogeys,
                         Cues *cues) {
    Stage *stage = salvage->stage;
    for (int side = 0; side < HAND_COUNT; side++) {
        const Grab *grab = &input->grabs[side];
        const vec3s aim = pose_ahead(input->hands[side].aim);
        if (grab->held == scrap->body && input->fired[side]) {
            sling(salvage, scrap, aim, bogeys, cues);
            /* A new body, as a hand that is still closed would take the old one again. */
            const vec3s position = world_position(stage->world, scrap->body);
            world_remove(stage->world, scrap->body);
            scrap->body = place_afar(salvage->scrap_prop, position, V3(-9.0f, 0.0f, 0.0f));
            set_state(stage->world, scrap, SCRAP_SLUNG);
        } else if (grab->held == scrap->body) {
            scrap->age = 0.0f;
            if (scrap->state != SCRAP_LYING) {
                set_state(stage->world, scrap, SCRAP_LYING);
            }
        } else if (grab->released == scrap->body) {
            /* A mouse cannot throw away from itself: it lets go with the cursor on the sky. */
            const bool cursor = hand_is_cursor(&input->hands[side]);
            const vec3s way = cursor ? aim : vec3_direction(grab->velocity, aim);
            if (way.y > LEAST_CLIMB && (cursor || glms_vec3_norm(grab->velocity) > LEAST_THROW)) {
                sling(salvage, scrap, way, bogeys, cues);
            }
        }
    }
}

static void fly(World *world, Scrap *scrap, const Bogeys *bogeys) {
    const vec3s position = world_position(world, scrap->body);
    const Bogey *quarry = bogeys_find(bogeys, scrap->quarry);
    if (quarry != NULL) {
        const vec3s lead = gunnery_lead(position, SLING_SPEED, quarry->position, quarry->velocity);
        scrap->goal = vec3_direction(glms_vec3_sub(lead, position), scrap->goal);
    }
    /* Gently at first, so that it is seen to leave the hand. */
    const float pull = fminf(scrap->age / SLING_LAG, 1.0f) * STEP_SECONDS / SLING_LAG;
    world_set_motion(world, scrap->body,
                     glms_vec3_lerp(world_velocity(world, scrap->body),
                                    glms_vec3_scale(scrap->goal, SLING_SPEED), pull),
                     world_spin(world, scrap->body));
}

static void step_scrap(World *world, Scrap *scrap, const Bogeys *bogeys) {
    scrap->age = fminf(scrap->age + STEP_SECONDS, 2.0f * SCRAP_SECONDS);
    if (scrap->state == SCRAP_TOWED && tow(world, scrap->body, scrap->goal)) {
        set_state(world, scrap, SCRAP_LYING);
    } else if (scrap->state == SCRAP_SLUNG) {
        fly(world, scrap, bogeys);
    }
    const bool overboard = scrap->state == SCRAP_LYING && !world_is_held(world, scrap->body) &&
                           glms_vec3_norm(world_position(world, scrap->body)) > 2.0f * DECK_RADIUS;
    if (overboard || (scrap->state == SCRAP_SLUNG && scrap->age > SLING_SECONDS)) {
        body_discard(world, &scrap->body);
    }
}

void salvage_step(Salvage *salvage, const Input *input, const Bogeys *bogeys, Cues *cues) {
    World *world = salvage->stage->world;
    salvage->scrap_rest = fmaxf(salvage->scrap_rest - STEP_SECONDS, 0.0f);
    for (Scrap *scrap = salvage->scrap; scrap < salvage->scrap + MAX_SCRAP; scrap++) {
        if (scrap->body != 0) {
            follow_hands(salvage, scrap, input, bogeys, cues);
            step_scrap(world, scrap, bogeys);
        }
    }
    for (Pod *pod = salvage->pods; pod < salvage->pods + MAX_PODS; pod++) {
        if (pod->body == 0) {
            continue;
        }
        if (!pod->drifting && tow(world, pod->body, pod->goal)) {
            pod->drifting = true;
            cue_at(cues, &dogfight_pod, pod->goal, 0.6f, 0.75f);
        }
        if (pod->drifting) {
            const vec3s place = world_position(world, pod->body);
            world_set_motion(world, pod->body,
                             V3(pod->goal.x - place.x, pod->goal.y - place.y, POD_DRIFT), VEC3_UP);
            if (place.z > pod->goal.z - POD_START + POD_END) {
                body_discard(world, &pod->body);
            }
        }
    }
}

bool salvage_catch(Salvage *salvage, const Input *input, PodKind *kind, Cues *cues) {
    World *world = salvage->stage->world;
    for (Pod *pod = salvage->pods; pod < salvage->pods + MAX_PODS; pod++) {
        for (int side = 0; side < HAND_COUNT && pod->body != 0; side++) {
            const Hand *hand = &input->hands[side];
            const vec3s place = world_position(world, pod->body);
            const bool touched = hand->present && !hand_is_cursor(hand) &&
                                 glms_vec3_distance(hand->pose.position, place) < POD_REACH;
            if (touched || input->grabs[side].held == pod->body) {
                *kind = pod->kind;
                body_discard(world, &pod->body);
                salvage->catches++;
                cue_at(cues, &dogfight_pod, hand->pose.position, 1.0f, 1.0f);
                cue_haptic(cues, side, 0.6f, 0.2f);
                return true;
            }
        }
    }
    return false;
}

/* Far off, each is too small to see but for its trail. */
static void draw_trail(const World *world, BodyId body, vec3s color, float blend, DrawList *list) {
    const vec3s place = world_blended_pose(world, body, blend).position;
    const Ribbon look = {
        .color = color, .radius = 0.001f, .strengths = (float[]){1.0f, 0.0f}, .min_angle = 0.003f};
    draw_line(list, &look, place, vec3_along(place, world_velocity(world, body), -0.2f));
}

void salvage_draw(const Salvage *salvage, float blend, DrawList *list) {
    const World *world = salvage->stage->world;
    for (const Scrap *scrap = salvage->scrap; scrap < salvage->scrap + MAX_SCRAP; scrap++) {
        if (scrap->body != 0 && scrap->state != SCRAP_LYING) {
            draw_trail(world, scrap->body, V3(2.0f, 0.6f, 0.1f), blend, list);
        }
    }
    for (const Pod *pod = salvage->pods; pod < salvage->pods + MAX_PODS; pod++) {
        if (pod->body != 0 && !pod->drifting) {
            draw_trail(world, pod->body, glms_vec3_scale(pod_lamps[pod->kind].color, 2.0f), blend,
                       list);
        }
    }
}

void salvage_digest(const Salvage *salvage, Digest *digest) {
    digest_float(digest, salvage->scrap_rest);
    for (const Scrap *scrap = salvage->scrap; scrap < salvage->scrap + MAX_SCRAP; scrap++) {
        digest_ints(digest, (const int[]){(int)scrap->state, scrap->quarry}, 2);
        digest_floats(digest, scrap->goal.raw, 3);
        digest_float(digest, scrap->age);
    }
    for (const Pod *pod = salvage->pods; pod < salvage->pods + MAX_PODS; pod++) {
        digest_ints(digest, (const int[]){(int)pod->kind, pod->drifting}, 2);
        digest_floats(digest, pod->goal.raw, 3);
    }
}
