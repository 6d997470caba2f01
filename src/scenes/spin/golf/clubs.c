/* The driver, the wedge and the putter. In a hand, the face looks the way that the palm does, the
 * sole keeps level, and the shaft is as long as reaches the turf, up to what suits the player. */
#include "scenes/spin/golf/golf.h"

/* A club's frame has its butt up. */
#define BUTT 0.7f /* above its centre of mass */
#define GRIP_LENGTH 0.26f
#define HEAD_HEIGHT 0.022f /* of the middle of the face */
#define HEEL 0.04f         /* from there to the shaft */
#define SHORTEST 0.35f
#define GENEROSITY 1.15f /* a shaft may be this much longer than a real one */
#define IN_HAND 0.25f    /* m from the palm to the middle of the grip */
#define BLOCKED 0.1f     /* m that something in its way keeps it from the hands */
#define RACK V3(-1.11f, 0.0f, -3.6f)
#define RACK_PITCH 0.3f
#define RACK_LEAN 0.25f
#define RAIL_HEIGHT 0.62f
#define RAIL_BACK (-RAIL_HEIGHT * tanf(RACK_LEAN) - 0.043f)
/* What striking at the ball's very edge does to the face, with a mouse. Radians. */
#define MOST_OPEN 0.1f
#define MOST_ADDED_LOFT 0.14f

enum { SLICES = 24, FOLLOW_THROUGH_STEPS = STEPS_PER_SECOND / 3 };

/* Typical figures. `length` is for eyes at EYE_HEIGHT, and `fastest` a mouse's full pull. */
static const struct {
    const char *name;
    float length, loft_degrees, head_mass, fastest;
    Surface face;
} specs[CLUB_COUNT] = {
    [DRIVER] = {"Driver", 1.14f, 12.0f, 0.2f, 52.0f, {.friction = 0.35f, .restitution = 0.83f}},
    [WEDGE] = {"Wedge", 0.92f, 48.0f, 0.3f, 38.0f, {.friction = 0.35f, .restitution = 0.75f}},
    [PUTTER] = {"Putter", 0.88f, 2.0f, 0.35f, 4.0f, {.friction = 0.3f, .restitution = 0.8f}},
};

const char *clubs_name(int club) {
    return specs[club].name;
}

static Pose lofted(int club) {
    return (Pose){VEC3_ZERO, quat_yaw_pitch(0.0f, glm_rad(specs[club].loft_degrees))};
}

/* It reaches a little below the sole, where a real one would take a divot. */
static Shape face_shape(int club) {
    return shape_placed(shape_box(V3(0.065f, 0.04f, 0.004f)), lofted(club));
}

static MeshId head_mesh(MeshSet *meshes, int club) {
    static const vec3s plates[CLUB_COUNT] = {
        {{0.1f, 0.042f, 0.008f}}, {{0.09f, 0.062f, 0.008f}}, {{0.115f, 0.03f, 0.01f}}};
    MeshPen pen = mesh_begin(meshes);
    pen.trim = true;
    pen.pose = lofted(club);
    pen.material = club == PUTTER ? garden_brass : garden_steel;
    mesh_box(&pen, VEC3_ZERO, plates[club]);
    pen.material = garden_black;
    for (int groove = -2; groove <= 2 && club != PUTTER; groove++) {
        mesh_box(&pen, V3(0, 0.007f * (float)groove, -0.004f), V3(0.06f, 0.0012f, 0.001f));
    }
    pen.pose = pose_at(VEC3_ZERO);
    if (club == DRIVER) {
        pen.material = (Material){garden_color(0), .roughness = 0.15f};
        pen.scale = V3(1.0f, 0.45f, 0.85f);
        mesh_sphere(&pen, V3(0, 0.005f, 0.058f), 0.06f);
        pen.scale = glms_vec3_one();
        mesh_box(&pen, V3(0, 0, 0.028f), V3(0.098f, 0.04f, 0.044f));
    } else if (club == PUTTER) {
        pen.material = garden_brass;
        mesh_box(&pen, V3(0, -0.008f, 0.02f), V3(0.1f, 0.014f, 0.035f));
        pen.material = garden_white;
        mesh_box(&pen, V3(0, 0, 0.02f), V3(0.004f, 0.003f, 0.033f));
    }
    return mesh_end(&pen);
}

static void add_club(Golf *golf, int index) {
    Stage *stage = golf->spin->stage;
    const MeshId head = head_mesh(stage->meshes, index);
    const float sole = BUTT - specs[index].length - HEAD_HEIGHT;
    Prop *prop = prop_begin(stage, &(BodyDef){.kind = "club",
                                              .mass = 0.12f + specs[index].head_mass,
                                              .surface = {.friction = 0.8f, .rolling = 0.1f},
                                              .substance = SUBSTANCE_METAL,
                                              .grip = 900.0f,
                                              .grip_speed = 70.0f,
                                              .groups = GROUP_TOY,
                                              .ignores = GROUP_BALL,
                                              .asleep = true,
                                              .grabbable = true});
    MeshPen *pen = GARDEN_TRIM(&prop->pen);
    prop->drawn_by_scene = true;
    prop->handle = (Handle){V3(0, BUTT, 0), V3(0, BUTT - GRIP_LENGTH, 0)};
    pen->material = garden_black;
    mesh_cone(pen, prop->handle.to, prop->handle.from, 0.01f, 0.014f);
    pen->material = (Material){garden_color(index), .roughness = 0.4f};
    mesh_cylinder(pen, V3(0, BUTT - 0.04f, 0), V3(0, BUTT + 0.004f, 0), 0.0145f);
    mesh_collider(pen, shape_capsule(V3(0, sole + 0.05f, 0), V3(0, BUTT - 0.012f, 0), 0.012f));
    mesh_collider(
        pen, shape_at(shape_box(V3(0.055f, HEAD_HEIGHT, 0.02f)), V3(HEEL, sole + HEAD_HEIGHT, 0)));
    const Pose foot = {glms_vec3_add(RACK, V3(RACK_PITCH * (float)(index - 1), 0.005f, 0.0f)),
                       quat_yaw_pitch(0.0f, -RACK_LEAN)};
    const BodyId body = prop_place(prop, pose_compose(foot, pose_at(V3(0, -sole, 0))));
    golf->clubs[index] = (Club){.body = body, .grip = prop->look.mesh, .head = head};
}

void clubs_build(Golf *golf) {
    for (int i = 0; i < CLUB_COUNT; i++) {
        add_club(golf, i);
    }
    Prop *rack = garden_begin_fixed(golf->spin->stage, "rack", SUBSTANCE_WOOD);
    MeshPen *pen = &rack->pen;
    const float length = 3.4f * RACK_PITCH;
    pen->pose = pose_at(glms_vec3_add(RACK, V3(0.4f * RACK_PITCH, 0.0f, RAIL_BACK)));
    pen->material = garden_varnish;
    mesh_box(pen, V3(0, RAIL_HEIGHT, 0), V3(length, 0.05f, 0.05f));
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.5f * length * (float)side, height = RAIL_HEIGHT + 0.17f;
        mesh_box(pen, V3(x, 0.5f * height, -0.02f), V3(0.05f, height, 0.06f));
        mesh_box(pen, V3(x, 0.025f, 0), V3(0.06f, 0.05f, 0.4f));
    }
    pen->material = garden_green;
    mesh_box(pen, V3(0, RAIL_HEIGHT + 0.09f, -0.032f), V3(length, 0.13f, 0.02f));
    prop_fix(rack);
}

/* The head's frame, whose -z is the way that it faces, before its loft. */
static Pose head_pose(const Golf *golf, int index, Pose hold) {
    const Club *club = &golf->clubs[index];
    const vec3s butt = pose_point(hold, V3(0, BUTT, 0));
    const vec3s shaft = glms_quat_rotatev(hold.orientation, VEC3_UP);
    const vec3s face = glms_quat_rotatev(hold.orientation, club->face);
    const float longest = GENEROSITY * specs[index].length * club->eyes / EYE_HEIGHT;
    float length = longest;
    for (int pass = 0; pass < 2 && shaft.y > 0.0f; pass++) {
        const float turf = greens_height(golf, vec3_along(butt, shaft, -length));
        length = glm_clamp((butt.y - turf - HEAD_HEIGHT) / shaft.y, SHORTEST, longest);
    }
    const vec3s upright = glms_vec3_lerp(shaft, VEC3_UP, glm_smoothstep(0.1f, 0.4f, shaft.y));
    const vec3s right = vec3_direction(glms_vec3_cross(face, upright), VEC3_RIGHT);
    const mat3s axes = {.col = {right, glms_vec3_cross(right, face), glms_vec3_negate(face)}};
    return (Pose){vec3_along(vec3_along(butt, shaft, -length), right, club->toe * HEEL),
                  glms_mat3_quat(axes)};
}

static void strike(Golf *golf, int index, BodyId ball, const Blow *blow, Cues *cues) {
    Spin *spin = golf->spin;
    World *world = spin->stage->world;
    const Motion before =
        aero_ball_motion(&spin->spec, world_velocity(world, ball), world_spin(world, ball));
    const Motion after =
        swing_rebound(before, spin->spec.radius, blow, specs[index].head_mass, specs[index].face);
    const float speed = glms_vec3_norm(blow->velocity);
    const float effort = glm_clamp(sqrtf(speed / specs[DRIVER].fastest), 0.15f, 1.0f);
    world_set_motion(world, ball, after.velocity, after.spin);
    shots_strike(spin, ball, speed);
    golf->club = index;
    golf->clubs[index].follow_through = FOLLOW_THROUGH_STEPS;
    cue_at(cues, index == PUTTER ? &sport_click : &sport_drive, world_position(world, ball), effort,
           1.0f);
    for (int side = 0; side < HAND_COUNT; side++) {
        if (spin->stage->input.grabs[side].held == golf->clubs[index].body) {
            cue_haptic(cues, side, effort, 0.04f);
        }
    }
}

/* In slices, as the shaft's length changes on the way. Only the face strikes, and only going
 * forward, so that the club can be drawn back over the ball. */
static void sweep(Golf *golf, int index, Pose from, Cues *cues) {
    const Spin *spin = golf->spin;
    const World *world = spin->stage->world;
    Swing swing = {.head = face_shape(index),
                   .to = head_pose(golf, index, from),
                   .seconds = STEP_SECONDS / SLICES};
    for (int slice = 0; slice < SLICES; slice++) {
        const Pose hold = swing_pose(from, golf->clubs[index].hold, (float)(slice + 1) / SLICES);
        swing.from = swing.to;
        swing.to = head_pose(golf, index, hold);
        const vec3s ahead = pose_ahead(swing.from);
        for (int i = 0; i < spin->ball_count; i++) {
            const BodyId ball = spin->balls[i];
            const vec3s velocity = world_velocity(world, ball);
            const vec3s centre =
                vec3_along(world_position(world, ball), velocity, swing.seconds * (float)slice);
            const Blow blow = swing_sweep(&swing, centre, spin->spec.radius, velocity);
            if (blow.lands && glms_vec3_dot(blow.normal, ahead) > 0.1f &&
                glms_vec3_dot(blow.velocity, ahead) > 0.05f && !world_is_held(world, ball)) {
                strike(golf, index, ball, &blow, cues);
                return;
            }
        }
    }
}

/* Follows the hands. A player on the right of the ball, facing the range, is a left-hander. */
static void follow_hands(Golf *golf, Club *club, const Input *input) {
    const int side = input->grabs[HAND_RIGHT].held == club->body ? HAND_RIGHT : HAND_LEFT;
    const Grab *grab = &input->grabs[side];
    const Pose palm = input->hands[side].pose;
    const bool held = grab->held == club->body;
    const vec3s grip = pose_point(grab->goal, V3(0, BUTT - 0.5f * GRIP_LENGTH, 0));
    golf->club = held ? (int)(club - golf->clubs) : golf->club;
    club->in_hand = held && !grab->afar && glms_vec3_distance(grip, palm.position) < IN_HAND;
    if (!club->in_hand) {
        club->eyes = 0.0f;
        return;
    }
    const vec3s across = glms_quat_rotatev(palm.orientation, VEC3_RIGHT);
    const vec3s local = glms_quat_rotatev(glms_quat_conjugate(grab->goal.orientation), across);
    const vec3s shaft = glms_quat_rotatev(grab->goal.orientation, VEC3_UP);
    const vec3s sole = vec3_along(grip, shaft, -grip.y / fmaxf(shaft.y, 0.5f));
    const vec3s to_pin = glms_vec3_sub(golf->greens[greens_nearest(golf, sole)].pin, sole);
    const vec3s line = greens_hold(golf, sole) ? to_pin : VEC3_AHEAD;
    const float squareness = glms_vec3_dot(across, vec3_direction(line, VEC3_AHEAD));
    const bool addresses = shaft.y > 0.5f && glms_vec3_norm(input->hands[side].spin) < 0.5f;
    if (club->eyes == 0.0f || (addresses && fabsf(squareness) > 0.7f)) {
        club->toe = squareness > 0.7f ? -1.0f : 1.0f;
    }
    club->eyes = fmaxf(club->eyes, glm_clamp(input->head.position.y, 0.9f, 2.1f));
    club->hold = grab->goal;
    club->face = glms_vec3_scale(vec3_direction(vec3_level(local), VEC3_RIGHT), -club->toe);
}

void clubs_swing(Golf *golf, const Input *input, Cues *cues) {
    const Stage *stage = golf->spin->stage;
    for (int index = 0; index < CLUB_COUNT; index++) {
        Club *club = &golf->clubs[index];
        const Club before = *club;
        const Pose body = world_pose(stage->world, club->body);
        follow_hands(golf, club, input);
        club->follow_through = int_max(club->follow_through - 1, 0);
        if (club->in_hand != before.in_hand) {
            /* Its body keeps one length, so in a hand that passes through the turf. */
            world_set_filter(stage->world, club->body, GROUP_TOY,
                             club->in_hand ? GROUP_BALL | GROUP_TURF : GROUP_BALL);
            if (!world_is_held(stage->world, club->body) || input->grabs[HAND_LEFT].released ||
                input->grabs[HAND_RIGHT].released) {
                prop_put(stage, club->body, body);
            }
        } else if (club->in_hand && club->follow_through == 0 && !input->teleported) {
            Touch touch;
            if (glms_vec3_distance(body.position, before.hold.position) < BLOCKED ||
                world_touches(stage->world, club->body, &touch, 1) == 0) {
                sweep(golf, index, before.hold, cues);
            }
        }
    }
}

/* To strike the ball's left is to open the face, and to strike low is to add loft. */
Motion clubs_pulled(const Spin *spin, const Pull *pull, vec3s ahead) {
    const int club = ((const Golf *)spin->game)->club;
    const float loft = glm_rad(specs[club].loft_degrees) - MOST_ADDED_LOFT * pull->strike.y;
    const versors face =
        quat_yaw_pitch(vec3_yaw(ahead) + MOST_OPEN * pull->strike.x, fmaxf(loft, 0));
    const Blow blow = {.normal = glms_quat_rotatev(face, VEC3_AHEAD),
                       .velocity = glms_vec3_scale(ahead, specs[club].fastest * pull->power)};
    return swing_rebound(aero_ball_motion(&spin->spec, VEC3_ZERO, VEC3_ZERO), spin->spec.radius,
                         &blow, specs[club].head_mass, specs[club].face);
}

void clubs_draw(const Golf *golf, const Moment *moment, DrawList *list) {
    const Spin *spin = golf->spin;
    for (int index = 0; index < CLUB_COUNT; index++) {
        const Club *club = &golf->clubs[index];
        const Pose hold = stage_pose(spin->stage, club->body, moment);
        const Pose head =
            club->in_hand ? head_pose(golf, index, hold)
                          : pose_compose(hold, pose_at(V3(HEEL, BUTT - specs[index].length, 0)));
        const float highlight = stage_highlight(club->body, moment);
        const vec3s heel =
            pose_point(head, V3(club->in_hand ? -club->toe * HEEL : -HEEL, 0, 0.005f));
        draw_mesh(list, &(Instance){.mesh = club->grip, .pose = hold, .highlight = highlight});
        draw_mesh(list, &(Instance){.mesh = club->head, .pose = head, .highlight = highlight});
        draw_mesh_between(list,
                          &(Instance){.mesh = spin->grounds.rod,
                                      .tint = V3(0.7f, 0.72f, 0.75f),
                                      .highlight = highlight},
                          pose_point(hold, V3(0, BUTT - 0.1f, 0)), heel, 0.006f);
        const vec3s label =
            V3(RACK_PITCH * ((float)index - 0.5f), RAIL_HEIGHT + 0.09f, RAIL_BACK - 0.02f);
        draw_words(list, pose_at(glms_vec3_add(RACK, label)), 0.065f,
                   index == golf->club ? LETTER_GOLD : LETTER_CREAM, "%s", specs[index].name);
    }
}
