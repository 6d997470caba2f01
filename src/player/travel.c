#include "player/travel.h"

#include "player/blackout.h"
#include "ui/feedback.h"
#include "ui/paint.h"

#define WALK_SPEED 1.8f /* m/s; it doubles over a long walk */
#define WALK_LAG 0.08f
#define LOWEST_EYE 0.25f
#define HIGHEST_EYE 5.0f
#define STEEPEST_LOOK 1.55f
#define LOWEST_ROOM (-0.6f)
#define HIGHEST_ROOM 0.9f

#define FADE_OUT_SECONDS 0.07f
#define FADE_IN_SECONDS 0.18f
/* The arc is the flight of a stone thrown at this speed, m/s, under this gravity. */
#define ARC_SPEED 8.5f
#define STEEPEST_ARC 0.93f /* the sine of the hand's pitch */
#define HEAD_ROOM 0.16f    /* m that the flat camera keeps from what is fixed */
/* Where a person stands there is room for a capsule of this radius, between these heights. */
#define BODY_RADIUS 0.16f
#define KNEE_HEIGHT 0.4f
#define CROWN_HEIGHT 1.6f

enum { ARC_POINTS = 28 };

/* The arc of a teleport. */
typedef struct TeleportArc {
    vec3s points[ARC_POINTS];
    int count;  /* zero if it points straight up, which calls it off */
    bool lands; /* or else its last point is where it is refused */
} TeleportArc;

Hit cast_at_fixed(const Stage *stage, vec3s from, vec3s to, float radius) {
    return world_cast(stage->world, &(Cast){.from = from,
                                            .to = to,
                                            .radius = radius,
                                            .ignores = GROUPS_UNSEEN,
                                            .among = AMONG_FIXED});
}

static bool can_stand(const Stage *stage, vec3s place) {
    return cast_at_fixed(stage, V3(place.x, CROWN_HEIGHT, place.z),
                         V3(place.x, KNEE_HEIGHT, place.z), BODY_RADIUS)
               .body == 0;
}

static vec3s within_roam(vec3s point, const Layout *layout) {
    return V3(glm_clamp(point.x, layout->roam_min.x, layout->roam_max.x), point.y,
              glm_clamp(point.z, layout->roam_min.y, layout->roam_max.y));
}

vec2s yaw_and_pitch(vec3s direction) {
    return V2(vec3_yaw(direction), atan2f(direction.y, hypotf(direction.x, direction.z)));
}

void travel_arrive(Travel *travel, const Layout *layout) {
    *travel = (Travel){
        .origin.y = travel->origin.y, /* whoever sat down is still seated */
        .eye_height = EYE_HEIGHT,
        .look = yaw_and_pitch(glms_vec3_sub(layout->gaze, V3(0, EYE_HEIGHT, 0))),
    };
}

Pose travel_room(const Travel *travel) {
    return (Pose){travel->origin, glms_quatv(travel->yaw, VEC3_UP)};
}

Pose travel_head(const Travel *travel, const Controls *controls) {
    if (controls->worn) {
        return pose_compose(travel_room(travel), controls->head);
    }
    return (Pose){V3(travel->origin.x, travel->eye_height, travel->origin.z),
                  quat_yaw_pitch(travel->look.x, travel->look.y)};
}

void travel_update(Travel *travel, float seconds) {
    if (!travel->jumping) {
        travel->fade = fmaxf(travel->fade - seconds / FADE_IN_SECONDS, 0.0f);
        return;
    }
    travel->fade = fminf(travel->fade + seconds / FADE_OUT_SECONDS, 1.0f);
    if (travel->fade >= 1.0f) {
        travel->origin = glms_vec3_add(travel->origin, travel->jump);
        travel->jumping = false;
    }
}

void travel_walk(Travel *travel, const KeyboardMouse *input, const Stage *stage, float seconds) {
    travel->look.x += input->look.x;
    if (input->look.y != 0.0f) {
        travel->look.y = glm_clamp(travel->look.y + input->look.y, -STEEPEST_LOOK, STEEPEST_LOOK);
    }
    travel->pace = glms_vec3_lerp(travel->pace, vec3_limit(input->walk, 1.0f),
                                  approach(0.0f, 1.0f, WALK_LAG, seconds));
    if (glms_vec3_norm(travel->pace) < 1e-3f) {
        travel->pace = VEC3_ZERO;
        travel->walked = 0.0f;
        return;
    }
    travel->walked += seconds;
    const float speed = WALK_SPEED * (1.0f + glm_smoothstep(1.0f, 3.0f, travel->walked));
    const vec3s pace = glms_quat_rotatev(glms_quatv(travel->look.x, VEC3_UP), travel->pace);
    /* Axis by axis, so that it slides along whatever is in the way. */
    vec3s eye = V3(travel->origin.x, travel->eye_height, travel->origin.z);
    for (int axis = 0; axis < 3; axis++) {
        vec3s moved = eye;
        moved.raw[axis] += pace.raw[axis] * speed * seconds;
        const bool clear = blackout_clearance(stage->world, moved, HEAD_ROOM) >=
                           blackout_clearance(stage->world, eye, HEAD_ROOM);
        eye = clear ? moved : eye;
    }
    travel->origin = within_roam(V3(eye.x, travel->origin.y, eye.z), &stage->layout);
    travel->eye_height = glm_clamp(eye.y, LOWEST_EYE, HIGHEST_EYE);
}

void travel_adopt(Travel *travel, Pose head) {
    travel->origin = V3(head.position.x, travel->origin.y, head.position.z);
    travel->eye_height = head.position.y;
    travel->look = yaw_and_pitch(pose_ahead(head));
}

void travel_turn(Travel *travel, Pose head, float angle) {
    const vec3s arm = glms_vec3_sub(travel->origin, head.position);
    const vec3s turned = glms_vec3_add(head.position, glms_vec3_rotate(arm, angle, VEC3_UP));
    travel->origin = V3(turned.x, travel->origin.y, turned.z);
    travel->yaw = remainderf(travel->yaw + angle, TAU);
}

/* Brings the head, not the room's origin, over `place`. */
static void jump(Travel *travel, Pose head, vec3s place, float rise) {
    travel->jump = V3(place.x - head.position.x, rise, place.z - head.position.z);
    travel->jumping = true;
}

void travel_step(Travel *travel, Pose head, vec3s step, const Stage *stage) {
    const Pose body = {head.position, glms_quatv(yaw_and_pitch(pose_ahead(head)).x, VEC3_UP)};
    const float height = glm_clamp(travel->origin.y + step.y, LOWEST_ROOM, HIGHEST_ROOM);
    const vec3s place = within_roam(pose_point(body, step), &stage->layout);
    jump(travel, head, can_stand(stage, place) ? place : head.position, height - travel->origin.y);
}

void travel_home(Travel *travel, Pose head) {
    /* By the line of the ears, which still tells the way that they face when they look down. */
    const vec3s right = glms_quat_rotatev(head.orientation, VEC3_RIGHT);
    travel_turn(travel, head, -vec3_yaw(glms_vec3_cross(VEC3_UP, right)));
    travel->origin = glms_vec3_sub(travel->origin, V3(head.position.x, 0, head.position.z));
    travel->jumping = travel->hands[HAND_LEFT].aiming = travel->hands[HAND_RIGHT].aiming = false;
    travel->placed = true;
    travel->fade = 1.0f;
}

/* A parabola that leaves along the aim and ends on the floor, held in by the roam box, or sooner at
 * whatever is in its way. */
static TeleportArc find_arc(Pose aim, const Stage *stage) {
    const vec3s direction = pose_ahead(aim);
    if (direction.y >= STEEPEST_ARC) {
        return (TeleportArc){0};
    }
    const float rise = ARC_SPEED * direction.y;
    const float height = fmaxf(aim.position.y, 0.0f);
    const float flight =
        (rise + sqrtf(rise * rise + 2 * STANDARD_GRAVITY * height)) / STANDARD_GRAVITY;
    const vec3s landing = vec3_level(
        within_roam(vec3_along(aim.position, direction, ARC_SPEED * flight), &stage->layout));
    const vec3s span = glms_vec3_sub(landing, aim.position);
    const float level = fmaxf(hypotf(direction.x, direction.z), 0.1f);
    const vec3s handle = vec3_along(aim.position, direction, hypotf(span.x, span.z) / level / 2);

    TeleportArc arc = {.points = {aim.position}, .count = 1};
    while (arc.count < ARC_POINTS) {
        const float t = (float)arc.count / (ARC_POINTS - 1);
        const vec3s next = glms_vec3_lerp(glms_vec3_lerp(aim.position, handle, t),
                                          glms_vec3_lerp(handle, landing, t), t);
        const Hit hit = cast_at_fixed(stage, arc.points[arc.count - 1], next, 0.0f);
        arc.points[arc.count++] = hit.point;
        if (hit.body != 0) {
            break;
        }
    }
    const vec3s end = arc.points[arc.count - 1];
    arc.lands = end.y < KNEE_HEIGHT - BODY_RADIUS && can_stand(stage, end);
    return arc;
}

void travel_steer(Travel *travel, int side, const Person *person, vec2s stick, float snap,
                  const Stage *stage, Cues *cues) {
    const Hand *hand = &person->hands[side];
    bool *aiming = &travel->hands[side].aiming;
    bool *turned = &travel->hands[side].turned;
    if (!hand->present) {
        *aiming = false;
    } else if (glms_vec2_norm(stick) < STICK_LET_GO) {
        /* By the last aim shown, since letting go of a stick jogs the hand. */
        const TeleportArc arc =
            *aiming ? find_arc(travel->hands[side].aim, stage) : (TeleportArc){0};
        if (arc.lands) {
            jump(travel, person->head, arc.points[arc.count - 1], 0.0f);
        }
        if (arc.count > 0) {
            feedback_give(cues, arc.lands ? FEEDBACK_TELEPORT : FEEDBACK_CLOSE, side,
                          hand->pose.position);
        }
        *aiming = *turned = false;
    } else if (*aiming || (!*turned && stick.y > fmaxf(STICK_PUSHED, fabsf(stick.x)))) {
        *aiming = true;
        travel->hands[side].aim = hand->aim;
    } else if (!*turned && fabsf(stick.x) > STICK_PUSHED) {
        *turned = true;
        travel_turn(travel, person->head, -copysignf(snap, stick.x));
        feedback_give(cues, FEEDBACK_TURN, side, hand->pose.position);
    }
}

static void draw_landing(vec3s landing, DrawList *list) {
    const Canvas floor = {
        .list = list,
        .origin = {vec3_along(landing, VEC3_UP, 0.01f), quat_facing(V3(0, -1, 0))},
        .scale = 1.0f};
    Canvas faint = floor;
    faint.transparency = 0.7f;
    paint_box(&faint, rect_about(V2(0, 0), 0.6f), 0.3f, PAINT_LIT);
    paint_outline(&floor, rect_about(V2(0, 0), 0.6f), 0.3f, 0.03f, PAINT_ACCENT);
    paint_box(&floor, rect_about(V2(0, 0), 0.12f), 0.06f, PAINT_ACCENT);
}

/* A cross, so that it does not rest on colour alone. */
static void draw_refusal(vec3s point, DrawList *list) {
    const vec3s toward = glms_vec3_sub(point, list->head.position);
    const float size = 0.08f + 0.04f * glms_vec3_norm(toward);
    const vec3s centre = vec3_along(point, vec3_direction(toward, VEC3_AHEAD), -size);
    for (int i = -1; i <= 1; i += 2) {
        const versors tilt = glms_quatv((float)i * GLM_PI_4f, VEC3_AHEAD);
        draw_panel(list, &(Panel){.pose = {centre, glms_quat_mul(quat_facing(toward), tilt)},
                                  .size = V2(size, 0.2f * size),
                                  .corner = 0.1f * size,
                                  .color = PAINT_AMBER,
                                  .on_top = true});
    }
}

static void draw_arc(Pose aim, const Stage *stage, DrawList *list) {
    const TeleportArc arc = find_arc(aim, stage);
    if (arc.count == 0) {
        draw_line(list, &(Ribbon){.color = PAINT_AMBER, .radius = 0.004f, .opacity = 0.7f},
                  aim.position, pose_point(aim, glms_vec3_scale(VEC3_AHEAD, 0.3f)));
        return;
    }
    float widths[ARC_POINTS];
    for (int i = 0; i < arc.count; i++) {
        widths[i] = 1.0f + glms_vec3_distance(arc.points[i], aim.position);
    }
    draw_ribbon(list, &(Ribbon){.points = arc.points,
                                .count = arc.count,
                                .color = arc.lands ? PAINT_ACCENT : PAINT_AMBER,
                                .radius = 0.003f,
                                .widths = widths,
                                .opacity = 0.8f});
    (arc.lands ? draw_landing : draw_refusal)(arc.points[arc.count - 1], list);
}

void travel_draw(const Travel *travel, const Stage *stage, DrawList *list) {
    for (int h = 0; h < HAND_COUNT; h++) {
        if (travel->hands[h].aiming) {
            draw_arc(travel->hands[h].aim, stage, list);
        }
    }
    list->fade = fmaxf(list->fade, travel->fade);
}
