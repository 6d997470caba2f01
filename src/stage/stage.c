#include "stage/stage.h"

#include <assert.h>

#include "frame/diagram.h"
#include "stage/carry.h"
#include "stage/goal_state.h"
#include "stage/knocks.h"
#include "stage/prop.h"
#include "stage/rubs.h"

#define LOUD_SPEED 4.0f
/* A held body this near its goal is drawn at the hand, and from twice as far where it really is. */
#define FREE_DISTANCE 0.004f
#define FREE_ANGLE 0.08f
#define OUTRUN_SPEED 2.0f /* m/s */
#define HELD_HIGHLIGHT 0.25f

enum { FURNISHED_BODIES = 128, FURNISHED_PARTS = 4096 };

static void apply_settings(const Stage *stage) {
    const float gravity = stage->in_orbit ? 0.0f : setting_float(&stage->common, WORLD_GRAVITY);
    world_set_gravity(stage->world, V3(0.0f, -gravity, 0.0f));
    world_allow_sleep(stage->world, setting_int(&stage->common, PHYSICS_SLEEP) != 0);
}

void stage_remake_world(Stage *stage, WorldDef def) {
    assert(stage->world == NULL || world_next(stage->world, 0) == 0);
    def.max_parts = int_max(def.max_parts, def.max_bodies) + FURNISHED_PARTS;
    def.max_bodies += FURNISHED_BODIES;
    stage->world = world_create(stage->arena, &def);
    stage->placements = ARENA_ARRAY(stage->arena, Placement, def.max_bodies);
    apply_settings(stage);
}

Stage *stage_create(Arena *arena, const StageDef *def) {
    Stage *stage = ARENA_NEW(arena, Stage);
    *stage = (Stage){.arena = arena,
                     .meshes = mesh_set_create(arena),
                     .seed = def->seed,
                     .settings = def->settings,
                     .common = def->common,
                     .input = input_without_hands(pose_at(V3(0.0f, EYE_HEIGHT, 0.0f))),
                     .loud_speed = LOUD_SPEED,
                     .recent_knocks = knocks_create(arena),
                     .rubs = rubs_create(arena),
                     .target_names = def->target_names,
                     .goals = goal_state_create(arena, def->goals),
                     .attached_count = 1}; /* the first place is the scene's */
    for (int i = 0; i < MAX_SUBSTANCES; i++) {
        stage->knocks[i] = knock_sounds[i < SUBSTANCE_CUSTOM ? i : SUBSTANCE_PLAIN];
    }
    stage_remake_world(stage, (WorldDef){0});
    return stage;
}

void stage_attach(Stage *stage, const Hooks *hooks, void *state) {
    assert(stage->attached_count < MAX_ATTACHED);
    stage->attached[stage->attached_count].hooks = *hooks;
    stage->attached[stage->attached_count++].state = state;
}

void stage_add_lamp(Stage *stage, const Light *lamp) {
    assert(stage->lamp_count < MAX_LAMPS);
    stage->lamps[stage->lamp_count++] = *lamp;
}

/* Calls one hook of each set that has it. */
#define CALL_HOOKS(stage, hook, ...)                                                               \
    for (int each = 0; each < (stage)->attached_count; each++) {                                   \
        if ((stage)->attached[each].hooks.hook != NULL) {                                          \
            (stage)->attached[each].hooks.hook((stage)->attached[each].state, __VA_ARGS__);        \
        }                                                                                          \
    }

/* ---- Steps ---- */

/* In slow motion a hand goes farther in a step than any grip could follow. If nothing is in the
 * way, what it holds is simply put there. */
static void keep_up(const Stage *stage, int side, BodyId id) {
    World *world = stage->world;
    const Grab *grab = &stage->input.grabs[side];
    if (world_info(world, id)->joint_count > 0 ||
        stage->grabbers[side].pulled < stage->grabbers[side].pull) {
        return;
    }
    const vec3s now = world_position(world, id);
    const float pace = (2.0f * glms_vec3_norm(grab->velocity) + OUTRUN_SPEED) * STEP_SECONDS;
    const uint32_t ignores = world_info(world, id)->ignores | GROUP_HANDS;
    const Cast way = {.from = now, .to = grab->goal.position, .ignores = ignores, .skip = id};
    /* A step short of its goal, so that it arrives there at the hand's own velocity. */
    const Pose start = {vec3_along(grab->goal.position, grab->velocity, -STEP_SECONDS),
                        grab->goal.orientation};
    const Overlap there = {.body = id, .pose = start, .ignores = ignores};
    Touch touch;
    if (glms_vec3_distance(now, grab->goal.position) > pace &&
        world_touches(world, id, &touch, 1) == 0 && world_cast(world, &way).body == 0 &&
        world_overlap(world, &there).body == 0) {
        world_place(world, id, start);
        world_set_motion(world, id, grab->velocity, VEC3_ZERO);
    }
}

static void move_held(Stage *stage) {
    World *world = stage->world;
    const Grab *grabs = stage->input.grabs;
    for (int side = 0; side < HAND_COUNT; side++) {
        const BodyId old = stage->held[side];
        const int last = grabs[side].released == old ? side : 1 - side;
        const Grab *thrower = &grabs[last];
        if (world_has(world, old) && old != grabs[side].held && old != grabs[1 - side].held) {
            const bool thrown = thrower->released == old;
            if (thrown) {
                keep_up(stage, last, old);
            }
            world_release(world, old, thrown ? thrower->velocity : VEC3_ZERO,
                          thrown ? thrower->spin : VEC3_ZERO);
        }
        stage->held[side] = world_has(world, grabs[side].held) ? grabs[side].held : 0;
        if (stage->held[side] == 0) {
            continue;
        }
        const bool jointed = world_info(world, grabs[side].held)->joint_count > 0;
        keep_up(stage, side, grabs[side].held);
        world_hold_at(world, grabs[side].held, jointed ? grabs[side].anchor : VEC3_ZERO,
                      grabs[side].goal);
    }
}

void stage_step(Stage *stage, const Person *person, Cues *cues) {
    const Input before = stage->input;
    stage->wanted_setting = NULL;
    apply_settings(stage);
    grab_step(stage, stage->grabbers, &stage->input, person, STEP_SECONDS);
    if (person->teleported) {
        carry_along(stage, &before);
    }
    CALL_HOOKS(stage, intercept, &stage->input, cues)
    CALL_HOOKS(stage, prepare, &stage->input, cues)
    move_held(stage);
    hand_bodies_prepare(stage);
    world_step(stage->world, STEP_SECONDS);
    hand_bodies_feel(stage);
    knocks_cue(stage, cues);
    rubs_cue(stage, cues);
    CALL_HOOKS(stage, step, &stage->input, cues)
    props_return_strays(stage);
    stage->steps++;
}

void stage_place(Stage *stage, BodyId id, Pose pose, vec3s velocity, vec3s spin) {
    for (int side = 0; side < HAND_COUNT; side++) {
        stage->held[side] = stage->held[side] == id ? 0 : stage->held[side];
        if (stage->input.grabs[side].held == id || stage->input.grabs[side].held == 0) {
            stage->input.grabs[side] = (Grab){0};
            stage->input.hands[side].grip = false;
        }
    }
    /* What is already asleep there is left so, as a stack may be. */
    Pose now = world_pose(stage->world, id);
    if (!world_is_asleep(stage->world, id) || !glms_vec3_eqv(now.position, pose.position) ||
        !glm_vec4_eqv(pose.orientation.raw, now.orientation.raw) || !glms_vec3_eq(velocity, 0.0f) ||
        !glms_vec3_eq(spin, 0.0f)) {
        world_place(stage->world, id, pose);
        world_release(stage->world, id, velocity, spin);
    }
    CALL_HOOKS(stage, placed, id)
}

bool stage_lose(Stage *stage, BodyId id) {
    bool lost = false;
    for (int i = 0; i < stage->attached_count && !lost; i++) {
        const Hooks *hooks = &stage->attached[i].hooks;
        lost = hooks->lose != NULL && hooks->lose(stage->attached[i].state, id);
    }
    return lost;
}

BodyId stage_make(Stage *stage, const char *kind, int tag) {
    BodyId made = 0;
    for (int i = 0; i < stage->attached_count && made == 0; i++) {
        const Hooks *hooks = &stage->attached[i].hooks;
        made = hooks->make != NULL ? hooks->make(stage->attached[i].state, kind, tag) : 0;
    }
    return made;
}

/* ---- Pictures ---- */

static float hindrance(float lag, float free_lag) {
    return glm_clamp(lag / free_lag - 1.0f, 0.0f, 1.0f);
}

Pose stage_hindered_pose(const Stage *stage, BodyId id, Pose goal, Pose newer,
                         const Moment *moment) {
    const Pose blended = world_blended_pose(stage->world, id, moment->blend);
    const Pose off = pose_compose(pose_inverse(goal), world_pose(stage->world, id));
    const float distance = glms_vec3_norm(off.position),
                angle = glms_vec3_norm(quat_to_rotation(off.orientation));
    return (Pose){pose_blend(newer, blended, hindrance(distance, FREE_DISTANCE)).position,
                  pose_blend(newer, blended, hindrance(angle, FREE_ANGLE)).orientation};
}

Pose stage_pose(const Stage *stage, BodyId id, const Moment *moment) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        if (stage->held[hand] == id && moment->input->grabs[hand].held == id &&
            world_info(stage->world, id)->joint_count == 0) {
            return stage_hindered_pose(stage, id, stage->input.grabs[hand].goal,
                                       moment->input->grabs[hand].goal, moment);
        }
    }
    return world_blended_pose(stage->world, id, moment->blend);
}

float stage_highlight(BodyId id, const Moment *moment) {
    float highlight = 0.0f;
    for (int hand = 0; hand < HAND_COUNT && id != 0; hand++) {
        const Grab *grab = &moment->input->grabs[hand];
        highlight = glm_max(highlight, grab->held == id      ? HELD_HIGHLIGHT
                                       : grab->hovered == id ? 1.0f
                                                             : 0.0f);
    }
    return highlight;
}

void stage_draw_body(const Stage *stage, BodyId id, const Instance *look, const Moment *moment,
                     DrawList *list) {
    Instance instance = *look;
    instance.pose.orientation = quat_or_identity(look->pose.orientation);
    instance.pose = pose_compose(stage_pose(stage, id, moment), instance.pose);
    instance.highlight = glm_max(look->highlight, stage_highlight(id, moment));
    draw_mesh(list, &instance);
}

void stage_draw(const Stage *stage, const Moment *moment, DrawList *list) {
    list->environment = stage->environment;
    list->baked = stage->baked;
    for (int i = 0; i < stage->lamp_count; i++) {
        draw_light(list, &stage->lamps[i]);
    }
    props_draw(stage, moment, list);
    for (int side = 0; side < HAND_COUNT; side++) {
        if (stage->tool != NULL && hand_has_tool(stage, moment->input, side)) {
            draw_mesh(list, &(Instance){.mesh = stage->tool->look.mesh,
                                        .pose = hand_tool_pose(stage, side, moment)});
        }
    }
    CALL_HOOKS(stage, draw, moment, list)
    if (setting_int(&stage->common, VIEW_NORMALS)) {
        diagram_normals(list);
    }
    if (setting_int(&stage->common, VIEW_MATHS)) {
        CALL_HOOKS(stage, overlay, moment, list)
    }
}

/* ---- What it tells ---- */

vec3s stage_locate(const Stage *stage, int index) {
    const StageTarget *target = &stage->targets[index];
    return target->pinned || !world_has(stage->world, target->body)
               ? target->point
               : pose_point(world_pose(stage->world, target->body), target->point);
}

bool stage_in_room(const Stage *stage, vec3s point) {
    return glms_vec3_min(glms_vec3_sub(point, stage->room.low)) > 0.0f &&
           glms_vec3_min(glms_vec3_sub(stage->room.high, point)) > 0.0f;
}

bool stage_looks_out(const Stage *stage) {
    const Setting *setting = stage->layout.lookout_setting;
    return setting != NULL &&
           setting_int(&stage->settings, (int)(setting - stage->settings.table)) != 0;
}

double stage_clock(const Stage *stage, const Moment *moment) {
    return ((double)stage->steps + (double)moment->blend) / STEPS_PER_SECOND;
}

Results stage_report(const Stage *stage) {
    Results results = {0};
    CALL_HOOKS(stage, report, &results)
    goal_state_report(stage->goals, &results);
    return results;
}

Digest stage_digest(const Stage *stage) {
    Digest digest = {0};
    digest_int(&digest, stage->steps);
    world_digest(stage->world, &digest);
    CALL_HOOKS(stage, digest, &digest)
    return digest;
}

const char *stage_check(const Stage *stage) {
    const char *missing = NULL;
    for (int i = 0; i < stage->attached_count && missing == NULL; i++) {
        if (stage->attached[i].hooks.check != NULL) {
            missing = stage->attached[i].hooks.check(stage->attached[i].state);
        }
    }
    return missing;
}

void stage_polylines(const Stage *stage, const PolylineSink *sink) {
    CALL_HOOKS(stage, polylines, sink)
}
