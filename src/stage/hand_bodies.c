#include "stage/hand_bodies.h"

#include "stage/pick.h"
#include "stage/prop.h"

/* A hand with some of its forearm: kg, kg m², N and N m. A tool is held loosely, and swivels. */
#define HAND_MASS 1.5f
#define HAND_INERTIA 0.004f
#define HAND_FORCE 120.0f
#define HAND_TORQUE 5.0f
#define TOOL_MASS 0.3f
#define TOOL_INERTIA 0.008f
#define TOOL_FORCE 40.0f
#define TOOL_TORQUE 1.5f

#define FAR_BEHIND 0.35f /* m from the real hand, beyond which it gives up and comes back */
/* It makes up ground at this speed, m/s, and at less within NEAR_LOOSE of what it might fling. */
#define RETURN_SPEED 1.0f
#define GENTLE_RETURN 0.1f
#define NEAR_LOOSE 0.015f
#define LEASH 0.01f          /* m by which its goal may lead it, beyond a step's travel */
#define DEEPEST_PUSH 0.04f   /* m out of a solid, to find room to appear in */
#define RETURN_SPIN 6.0f     /* rad/s */
#define FOLLOW_THROUGH 0.25f /* s */
#define MOUSE_AT_REST 0.7f   /* m from the eye; the wheel sends its hand out farther */
#define FIST_CURL 0.6f
/* Contacts bear a load in proportion to their lighter body's mass and size. So near such a body
 * the hand weighs this many times as much for each metre of that one's radius, and is as weak. */
#define MASS_RATIO_PER_METRE 250.0f

#define REACH_GAP 0.004f   /* m at which a reaching hand stops short */
#define LEAST_BRAKING 1.0f /* m/s²: any hand can stop this fast */
#define BRAKING_LAG 0.025f /* s */
#define LONGEST_STOP 0.6f  /* m */
#define AT_REST 0.05f      /* m/s */
/* A real hand that goes steadily on this far beyond the glove is pushing, and not reaching. */
#define PUSH_LAG 0.03f
#define PUSH_SPEED 0.08f
#define PUSH_BRAKING 0.2f
#define PUSH_SECONDS 0.4f

enum { PUSHES_OUT = 3, HALVINGS = 5 };

/* How far a body may go in this step, m, and turn, radians: a little more than the real hand. */
typedef struct Stride {
    float travel, turn;
} Stride;

static BodyId add_body(Stage *stage, const Shape *parts, int count, bool tool) {
    return world_add(stage->world,
                     &(BodyDef){.kind = "hand",
                                .parts = parts,
                                .part_count = count,
                                .mass = tool ? TOOL_MASS : HAND_MASS,
                                .inertia = glms_vec3_fill(tool ? TOOL_INERTIA : HAND_INERTIA),
                                .surface = {.friction = 0.7f, .rolling = 0.3f, .spinning = 0.3f},
                                .substance = tool ? SUBSTANCE_METAL : SUBSTANCE_SOFT,
                                .grip = tool ? TOOL_FORCE : HAND_FORCE,
                                .grip_torque = tool ? TOOL_TORQUE : HAND_TORQUE,
                                .position = VEC3_UP,
                                .groups = GROUP_HANDS,
                                .ignores = UINT32_MAX,
                                .weightless = true,
                                .asleep = true});
}

void hand_bodies_create(Stage *stage) {
    for (int side = 0; side < HAND_COUNT; side++) {
        /* In the palm's frame. The open hand is a little cupped, so that a ball stays on it. */
        const float thumb = side == HAND_RIGHT ? -1.0f : 1.0f;
        const Shape open[] = {
            shape_at(shape_box(V3(0.04f, 0.014f, 0.048f)), V3(0.0f, 0.0f, 0.005f)),
            shape_placed(shape_box(V3(0.04f, 0.01f, 0.043f)),
                         (Pose){V3(0.0f, -0.013f, -0.08f), glms_quatv(-0.35f, VEC3_RIGHT)}),
            shape_capsule(V3(0.025f * thumb, -0.01f, 0.035f), V3(0.07f * thumb, -0.03f, -0.035f),
                          0.012f),
            shape_capsule(V3(-0.03f * thumb, -0.008f, 0.04f), V3(-0.034f * thumb, -0.006f, -0.03f),
                          0.012f),
        };
        const Shape fist[] = {
            shape_at(shape_box(V3(0.04f, 0.014f, 0.048f)), V3(0, 0, 0.005f)),
            shape_capsule(V3(-0.018f, -0.02f, -0.035f), V3(0.018f, -0.02f, -0.035f), 0.033f)};
        HandBody *forms = stage->hands[side].forms;
        for (int form = 0; form < FORM_COUNT; form++) {
            forms[form].tracked = pose_at(VEC3_ZERO);
        }
        forms[FORM_OPEN].body = add_body(stage, open, COUNT(open), false);
        forms[FORM_FIST].body = add_body(stage, fist, COUNT(fist), false);
        if (stage->tool != NULL) {
            forms[FORM_TOOL].body =
                add_body(stage, stage->tool->body.parts, stage->tool->body.part_count, true);
        }
        stage->meshes->overflowed |= forms[FORM_FIST].body == 0;
    }
}

bool hand_has_tool(const Stage *stage, const Input *input, int side) {
    return (stage->tool != NULL || stage->draws_tool) && input->hands[side].present &&
           input->grabs[side].held == 0;
}

static Pose tracked_glove(const Stage *stage, const Input *input, int side) {
    Hand hand = input->hands[side];
    if (hand_has_tool(stage, input, side)) {
        hand.fingers.palm = (versors){0}; /* round the tool's grip, which points along the ray */
    }
    return hand_palm(&hand, side);
}

static const HandBody *solid_form(const HandBodies *own) {
    return own->forms[FORM_OPEN].solid   ? &own->forms[FORM_OPEN]
           : own->forms[FORM_FIST].solid ? &own->forms[FORM_FIST]
                                         : NULL;
}

/* ---- Reaching ---- */

/* People slow down as they reach for a thing, and do not as they slap or push it. So a hand is
 * reaching if the place at which it is going to stop is at something that it could take. */
static bool is_reaching(Stage *stage, int side) {
    HandBodies *own = &stage->hands[side];
    const Hand *hand = &stage->input.hands[side];
    const float speed = glms_vec3_norm(hand->velocity);
    own->braking =
        approach(own->braking, (own->speed - speed) / STEP_SECONDS, BRAKING_LAG, STEP_SECONDS);
    own->speed = speed;
    own->pushing = fmaxf(own->pushing - STEP_SECONDS, 0.0f);
    const vec3s heading = vec3_direction(hand->velocity, VEC3_ZERO);
    const HandBody *form = solid_form(own);
    if (form != NULL && speed > PUSH_SPEED && own->braking < PUSH_BRAKING) {
        const vec3s lag =
            glms_vec3_sub(form->tracked.position, world_position(stage->world, form->body));
        const bool presses = form->touching_loose || glms_vec3_dot(lag, heading) > PUSH_LAG;
        own->pushing = presses ? PUSH_SECONDS : own->pushing;
    }
    const float stop = speed * speed / (2.0f * fmaxf(own->braking, LEAST_BRAKING));
    if (hand->grip || own->pushing > 0.0f || stop > LONGEST_STOP ||
        (form != NULL && form->touching_loose)) {
        return false;
    }
    /* Braking grows toward the end of a reach, so the hand stops a little short of that. */
    const Nearest thing = world_nearest(
        stage->world, &(Proximity){.point = vec3_along(hand->pose.position, heading, 0.8f * stop),
                                   .reach = 2.0f * PALM_REACH,
                                   .among = AMONG_GRABBABLE});
    return thing.body != 0 && (world_is_held(stage->world, thing.body) ||
                               glms_vec3_norm(world_velocity(stage->world, thing.body)) < AT_REST);
}

static float gap_to_loose(const World *world, BodyId id, Pose pose, float margin) {
    return world_overlap(world, &(Overlap){.body = id,
                                           .pose = pose,
                                           .margin = margin,
                                           .ignores = GROUPS_UNSEEN,
                                           .among = AMONG_LOOSE})
        .distance;
}

/* As far toward `goal` as the body can go without touching anything loose. */
static Pose stop_short(const World *world, BodyId id, Pose goal) {
    const Pose now = world_pose(world, id);
    const float gap = gap_to_loose(world, id, goal, REACH_GAP);
    const float least = gap < REACH_GAP ? gap_to_loose(world, id, now, REACH_GAP) : REACH_GAP;
    if (gap >= least) {
        return goal;
    }
    /* Most often it has arrived already, and cannot go even the least part of the way. */
    if (gap_to_loose(world, id, pose_blend(now, goal, ldexpf(1.0f, -HALVINGS)), REACH_GAP) <
        least) {
        return now;
    }
    float share = 0.0f;
    for (int i = 1; i <= HALVINGS; i++) {
        const float tried = share + ldexpf(1.0f, -i);
        share = gap_to_loose(world, id, pose_blend(now, goal, tried), REACH_GAP) >= least ? tried
                                                                                          : share;
    }
    return pose_blend(now, goal, share);
}

/* ---- Following ---- */

static float bearable_mass(const World *world, BodyId id, float mass, float travel) {
    const vec3s centre = world_position(world, id);
    const float radius = world_info(world, id)->radius + travel;
    for (BodyId other = 0; (other = world_next(world, other)) != 0;) {
        const BodyInfo *info = world_info(world, other);
        const float borne = info->mass * glm_max(MASS_RATIO_PER_METRE * info->radius, 1.0f);
        if (info->type == BODY_DYNAMIC && borne < mass && (info->groups & GROUPS_UNSEEN) == 0 &&
            glms_vec3_distance(centre, world_position(world, other)) < radius + info->radius) {
            mass = borne;
        }
    }
    return mass;
}

static void set_solid(World *world, HandBody *form, bool solid) {
    if (form->solid && !solid) {
        world_release(world, form->body, VEC3_ZERO, VEC3_ZERO);
    }
    form->solid = solid;
    form->touching &= solid;
    form->touching_loose &= solid;
    world_set_filter(world, form->body, GROUP_HANDS, solid ? GROUPS_UNSEEN : UINT32_MAX);
}

/* Moves `pose` out of whatever the body would be a little way inside. */
static bool find_room(const World *world, BodyId id, Pose *pose) {
    for (int i = 0; i < PUSHES_OUT; i++) {
        const Nearest inside =
            world_overlap(world, &(Overlap){.body = id, .pose = *pose, .ignores = GROUPS_UNSEEN});
        if (inside.body == 0 || inside.distance < -DEEPEST_PUSH) {
            return inside.body == 0;
        }
        pose->position = vec3_along(pose->position, inside.normal, REACH_GAP - inside.distance);
    }
    return false;
}

/* Decides whether the body is solid in this step. It appears only where it fits. */
static bool settle(World *world, HandBody *form, Pose tracked, Stride stride, bool wanted) {
    const Pose change = pose_compose(pose_inverse(form->tracked), tracked);
    const bool jumped = glms_vec3_norm(change.position) > 2.0f * stride.travel ||
                        glms_vec3_norm(quat_to_rotation(change.orientation)) > 2.0f * stride.turn;
    const float lag = glms_vec3_distance(tracked.position, world_position(world, form->body));
    form->tracked = tracked;
    if (!wanted || lag > FAR_BEHIND) {
        set_solid(world, form, false);
    }
    Pose place = tracked;
    if (wanted && (!form->solid || (jumped && !form->touching)) &&
        find_room(world, form->body, &place)) {
        set_solid(world, form, true);
        world_place(world, form->body, place);
        form->goal = place;
    }
    return form->solid;
}

static void follow(World *world, HandBody *form, float mass, Stride stride, bool reaching) {
    const float travel = stride.travel;
    const Pose now = world_pose(world, form->body);
    const vec3s led = glms_vec3_add(
        form->goal.position,
        vec3_limit(glms_vec3_sub(form->tracked.position, form->goal.position), travel));
    const vec3s lead = vec3_limit(glms_vec3_sub(led, now.position), travel + LEASH);
    const vec3s twist = quat_to_rotation(
        glms_quat_mul(form->tracked.orientation, glms_quat_conjugate(now.orientation)));
    form->goal = (Pose){glms_vec3_add(now.position, lead),
                        glms_quat_normalize(glms_quat_mul(
                            quat_from_rotation(vec3_limit(twist, stride.turn)), now.orientation))};
    if (reaching) {
        form->goal = stop_short(world, form->body, form->goal);
    }
    world_set_mass(world, form->body, bearable_mass(world, form->body, mass, 2.0f * travel));
    world_hold(world, form->body, form->goal);
    /* The motor's strength is for contacts. In free air an arm keeps up with itself. */
    if (!form->touching) {
        const vec3s way = vec3_limit(glms_vec3_sub(form->goal.position, now.position), travel);
        const vec3s turn = quat_to_rotation(
            glms_quat_mul(form->goal.orientation, glms_quat_conjugate(now.orientation)));
        world_set_motion(world, form->body, glms_vec3_scale(way, STEPS_PER_SECOND),
                         glms_vec3_scale(turn, STEPS_PER_SECOND));
    }
}

static void prepare_hand(Stage *stage, int side) {
    World *world = stage->world;
    HandBodies *own = &stage->hands[side];
    const Hand *hand = &stage->input.hands[side];
    const bool resting =
        hand_is_cursor(hand) &&
        glms_vec3_distance(hand->pose.position, hand->aim.position) < MOUSE_AT_REST;
    own->following = stage->input.grabs[side].held != 0
                         ? FOLLOW_THROUGH
                         : fmaxf(own->following - STEP_SECONDS, 0.0f);
    const bool wanted = setting_int(&stage->common, HANDS_SOLID) && hand->present && !resting &&
                        own->following == 0.0f;
    const bool reaching = wanted && is_reaching(stage, side);
    const HandBody *last = solid_form(own);
    const bool gently =
        last != NULL && gap_to_loose(world, last->body, last->goal, NEAR_LOOSE) < NEAR_LOOSE;
    Stride stride = {
        .travel = (glms_vec3_norm(hand->velocity) + (gently ? GENTLE_RETURN : RETURN_SPEED)) *
                  STEP_SECONDS,
        .turn = (glms_vec3_norm(hand->spin) + RETURN_SPIN) * STEP_SECONDS};

    const bool closed =
        hand_has_tool(stage, &stage->input, side) ||
        (hand->fingers.posed ? hand->fingers.curls[FINGER_MIDDLE] > FIST_CURL : hand->grip);
    HandBody *form = &own->forms[closed ? FORM_FIST : FORM_OPEN];
    HandBody *other = &own->forms[closed ? FORM_OPEN : FORM_FIST];
    const Pose tracked = tracked_glove(stage, &stage->input, side);
    /* A hand that leans on something changes its form only where the new one fits. */
    const Pose there = other->solid ? world_pose(world, other->body) : tracked;
    if (other->solid && settle(world, form, there, stride, wanted)) {
        set_solid(world, other, false);
        form->tracked = other->tracked;
    }
    form = other->solid ? other : form;
    if (settle(world, form, tracked, stride, wanted)) {
        follow(world, form, HAND_MASS, stride, reaching);
    }

    HandBody *tool = &own->forms[FORM_TOOL];
    if (tool->body != 0) {
        const Pose glove = form->solid ? form->goal : tracked;
        const Pose held = pose_compose(glove, pose_compose(pose_inverse(tracked), hand->pose));
        stride.travel += LEASH;
        if (settle(world, tool, held, stride, wanted && !reaching)) {
            follow(world, tool, TOOL_MASS, stride, false);
        }
    }
}

void hand_bodies_prepare(Stage *stage) {
    for (int side = 0; side < HAND_COUNT; side++) {
        prepare_hand(stage, side);
    }
}

void hand_bodies_feel(Stage *stage) {
    for (int i = 0; i < HAND_COUNT * FORM_COUNT; i++) {
        HandBody *form = &stage->hands[i / FORM_COUNT].forms[i % FORM_COUNT];
        Touch touches[8];
        const int count =
            form->solid ? world_touches(stage->world, form->body, touches, COUNT(touches)) : 0;
        form->touching = count > 0;
        form->touching_loose = false;
        for (int k = 0; k < count; k++) {
            form->touching_loose |=
                world_info(stage->world, touches[k].other)->type == BODY_DYNAMIC;
        }
    }
}

/* ---- What it tells ---- */

bool hand_is_solid(const Stage *stage, int side) {
    return solid_form(&stage->hands[side]) != NULL;
}

int hand_bodies_side(const Stage *stage, BodyId id) {
    for (int i = 0; i < HAND_COUNT * FORM_COUNT; i++) {
        if (stage->hands[i / FORM_COUNT].forms[i % FORM_COUNT].body == id) {
            return i / FORM_COUNT;
        }
    }
    return -1;
}

vec3s hand_bodies_stopped_at(const Stage *stage, int side, vec3s tracked) {
    const HandBody *form = solid_form(&stage->hands[side]);
    if (form == NULL || !form->touching || form->touching_loose ||
        glms_vec3_distance(tracked, form->tracked.position) > FAR_BEHIND) {
        return tracked;
    }
    return world_position(stage->world, form->body);
}

static Pose shown(const Stage *stage, const HandBody *form, Pose tracked, const Moment *moment) {
    /* While time stands still, the real hand may have gone anywhere. */
    if (form == NULL || !form->solid ||
        glms_vec3_distance(tracked.position, form->tracked.position) > FAR_BEHIND) {
        return tracked;
    }
    if (form->touching && !form->touching_loose) {
        return world_blended_pose(stage->world, form->body, moment->blend);
    }
    return stage_hindered_pose(stage, form->body, form->tracked, tracked, moment);
}

Pose hand_glove_pose(const Stage *stage, int side, const Moment *moment) {
    const Pose tracked = tracked_glove(stage, moment->input, side);
    const Grab *grab = &moment->input->grabs[side];
    if (!world_has(stage->world, grab->held) || grab->afar) {
        return shown(stage, grab->held == 0 ? solid_form(&stage->hands[side]) : NULL, tracked,
                     moment);
    }
    /* It stays on what it holds, unless that is still on its way or has been left behind. */
    const Pose wanted = pose_compose(moment->input->hands[side].aim, grab->offset);
    const Pose on_thing = pose_compose(stage_pose(stage, grab->held, moment),
                                       pose_compose(pose_inverse(wanted), tracked));
    const bool arrived =
        glms_vec3_distance(pose_point(wanted, grab->anchor), tracked.position) < 2.0f * PALM_REACH;
    return arrived && glms_vec3_distance(on_thing.position, tracked.position) < FAR_BEHIND
               ? on_thing
               : tracked;
}

Pose hand_tool_pose(const Stage *stage, int side, const Moment *moment) {
    const Pose in_glove = pose_compose(pose_inverse(tracked_glove(stage, moment->input, side)),
                                       moment->input->hands[side].pose);
    const Pose held = pose_compose(hand_glove_pose(stage, side, moment), in_glove);
    return shown(stage, &stage->hands[side].forms[FORM_TOOL], held, moment);
}
