#include "display/xr/hands.h"

/* Of a trigger's or a grip's travel. The gap keeps a finger that rests between from chattering. */
static const float PRESS_AT = 0.55f;
static const float RELEASE_AT = 0.35f;

typedef struct Reader {
    const Session *session;
    const Actions *actions;
    int hand;
    Error *error;
} Reader;

static bool create_space(const Reader *reader, Action action, XrSpace *space) {
    const XrActionSpaceCreateInfo info = {
        .type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
        .action = reader->actions->handles[action],
        .subactionPath = reader->actions->hands[reader->hand],
        .poseInActionSpace = XR_POSE_IDENTITY,
    };
    return XR_TRY(reader->error, xrCreateActionSpace, reader->session->handle, &info, space);
}

bool hands_open(Hands *hands, const Session *session, Error *error) {
    *hands = (Hands){.device = DEVICE_CONTROLLERS};
    fingers_open(&hands->fingers, session);
    bool made = actions_attach(&hands->actions, session, error);
    for (int hand = 0; made && hand < HAND_COUNT; hand++) {
        const Reader reader = {session, &hands->actions, hand, error};
        made = create_space(&reader, ACTION_PALM, &hands->palms[hand]) &&
               create_space(&reader, ACTION_AIM, &hands->aims[hand]);
    }
    return made;
}

static XrActionStateGetInfo ask(const Reader *reader, Action action) {
    return (XrActionStateGetInfo){
        .type = XR_TYPE_ACTION_STATE_GET_INFO,
        .action = reader->actions->handles[action],
        .subactionPath = reader->actions->hands[reader->hand],
    };
}

static bool read_lever(const Reader *reader, Action action, Lever *lever) {
    const XrActionStateGetInfo info = ask(reader, action);
    XrActionStateFloat state = {.type = XR_TYPE_ACTION_STATE_FLOAT};
    if (!XR_TRY(reader->error, xrGetActionStateFloat, reader->session->handle, &info, &state)) {
        return false;
    }
    lever->exists = state.isActive;
    lever->pressed =
        state.isActive && state.currentState > (lever->pressed ? RELEASE_AT : PRESS_AT);
    return true;
}

static bool read_thumb(const Reader *reader, Controller *controller) {
    const XrActionStateGetInfo stick_info = ask(reader, ACTION_STICK);
    const XrActionStateGetInfo menu_info = ask(reader, ACTION_MENU);
    XrActionStateVector2f stick = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    XrActionStateBoolean menu = {.type = XR_TYPE_ACTION_STATE_BOOLEAN};
    XrSession session = reader->session->handle;
    if (!XR_TRY(reader->error, xrGetActionStateVector2f, session, &stick_info, &stick) ||
        !XR_TRY(reader->error, xrGetActionStateBoolean, session, &menu_info, &menu)) {
        return false;
    }
    if (stick.isActive) {
        controller->stick = V2(stick.currentState.x, stick.currentState.y);
    }
    controller->menu = menu.isActive && menu.currentState;
    return true;
}

static bool locate(const Hands *hands, const Reader *reader, const Room *room, Hand *hand) {
    const XrTime time = reader->session->frame.predictedDisplayTime;
    XrSpaceVelocity motion = {.type = XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation palm = {.type = XR_TYPE_SPACE_LOCATION, .next = &motion};
    XrSpaceLocation aim = {.type = XR_TYPE_SPACE_LOCATION};
    XrResult result = xrLocateSpace(hands->palms[reader->hand], room->space, time, &palm);
    if (result == XR_SUCCESS) {
        result = xrLocateSpace(hands->aims[reader->hand], room->space, time, &aim);
    }
    if (result == XR_SUCCESS && xr_is_located(palm.locationFlags) &&
        xr_is_located(aim.locationFlags)) {
        hand->present = true;
        hand->aim = room_pose(room, aim.pose);
        /* The grip pose itself looks along the handle, well above the way the hand points. */
        hand->pose = (Pose){room_pose(room, palm.pose).position, hand->aim.orientation};
        xr_set_motion(hand, motion.velocityFlags, motion.linearVelocity, motion.angularVelocity);
    }
    return xr_survive(result, "xrLocateSpace", reader->error);
}

/* SteamVR and Monado give fingers for a hand that holds a controller, while Meta's runtime makes a
 * bare hand pose as a simple controller. So a controller with a grip wins, and next come fingers.
 * `device` is left alone if the hand is not there. */
static bool read_hand(Hands *hands, const Reader *reader, const Room *room, Controller *controller,
                      Device *device) {
    const int hand = reader->hand;
    if (!read_lever(reader, ACTION_FIRE, &hands->triggers[hand]) ||
        !read_lever(reader, ACTION_GRAB, &hands->grips[hand]) ||
        !locate(hands, reader, room, &controller->hand)) {
        return false;
    }
    if (controller->hand.present) {
        controller->hand.fire = hands->triggers[hand].pressed;
        controller->hand.grip = hands->grips[hand].pressed;
        if (!read_thumb(reader, controller)) {
            return false;
        }
    }
    if (controller->hand.present && hands->grips[hand].exists) {
        *device = DEVICE_CONTROLLERS;
        return true;
    }
    if (!fingers_read(&hands->fingers, hand, room, reader->session->frame.predictedDisplayTime,
                      controller, reader->error)) {
        return false;
    }
    if (controller->hand.present) {
        *device = controller->has_joints ? DEVICE_BARE_HANDS : DEVICE_SIMPLE_CONTROLLER;
    }
    return true;
}

bool hands_read(Hands *hands, const Session *session, const Room *room, Controls *controls,
                Error *error) {
    const XrActiveActionSet active = {.actionSet = hands->actions.set};
    const XrActionsSyncInfo info = {
        .type = XR_TYPE_ACTIONS_SYNC_INFO,
        .countActiveActionSets = 1,
        .activeActionSets = &active,
    };
    const XrResult synced = xrSyncActions(session->handle, &info);
    const bool focused =
        synced != XR_SESSION_NOT_FOCUSED && session->state == XR_SESSION_STATE_FOCUSED;
    bool read = xr_check(synced, "xrSyncActions", error);
    for (int hand = 0; read && focused && hand < HAND_COUNT; hand++) {
        const Reader reader = {session, &hands->actions, hand, error};
        read = read_hand(hands, &reader, room, &controls->controllers[hand], &hands->device);
    }
    return read;
}

bool hands_shake(const Hands *hands, const Session *session, const Haptic *haptics, Error *error) {
    for (int hand = 0; hand < HAND_COUNT && session->state == XR_SESSION_STATE_FOCUSED; hand++) {
        if (haptics[hand].strength <= 0.0f) {
            continue;
        }
        const XrHapticActionInfo info = {
            .type = XR_TYPE_HAPTIC_ACTION_INFO,
            .action = hands->actions.handles[ACTION_HAPTIC],
            .subactionPath = hands->actions.hands[hand],
        };
        const XrDuration duration = (XrDuration)(1e9f * haptics[hand].seconds);
        const XrHapticVibration vibration = {
            .type = XR_TYPE_HAPTIC_VIBRATION,
            .duration = duration > 0 ? duration : XR_MIN_HAPTIC_DURATION,
            .frequency = XR_FREQUENCY_UNSPECIFIED,
            .amplitude = fminf(haptics[hand].strength, 1.0f),
        };
        const XrResult result =
            xrApplyHapticFeedback(session->handle, &info, (const XrHapticBaseHeader *)&vibration);
        if (!xr_survive(result, "xrApplyHapticFeedback", error)) {
            return false;
        }
    }
    return true;
}
