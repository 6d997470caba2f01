#include "display/xr/spaces.h"

#include "frame/input.h"

enum { MAX_SPACE_TYPES = 32 };

/* From XR_EXT_local_floor, which is newer than OpenXR 1.0.20's header. */
static const XrReferenceSpaceType LOCAL_FLOOR = (XrReferenceSpaceType)1000426000;

static bool create_space(const Session *session, XrReferenceSpaceType type, XrSpace *space,
                         Error *error) {
    const XrReferenceSpaceCreateInfo info = {
        .type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
        .referenceSpaceType = type,
        .poseInReferenceSpace = XR_POSE_IDENTITY,
    };
    return XR_TRY(error, xrCreateReferenceSpace, session->handle, &info, space);
}

bool spaces_open(Spaces *spaces, const Session *session, Error *error) {
    *spaces = (Spaces){.head = pose_at(V3(0.0f, EYE_HEIGHT, 0.0f))};
    for (int i = 0; i < MAX_VIEWS; i++) {
        spaces->views[i] =
            (View){.pose = pose_at(VEC3_ZERO), .fov = view_flat_fov(1, 1, USUAL_FOV_DEGREES)};
    }
    XrReferenceSpaceType types[MAX_SPACE_TYPES];
    uint32_t count = 0;
    if (!XR_TRY(error, xrEnumerateReferenceSpaces, session->handle, MAX_SPACE_TYPES, &count,
                types)) {
        return false;
    }
    bool has_stage = false;
    for (uint32_t i = 0; i < count; i++) {
        if (types[i] == LOCAL_FLOOR && session->instance->has[EXTENSION_LOCAL_FLOOR]) {
            return create_space(session, LOCAL_FLOOR, &spaces->space, error);
        }
        has_stage |= types[i] == XR_REFERENCE_SPACE_TYPE_STAGE;
    }
    /* The stage gives only the floor: it ignores recentring, and its middle may be anywhere. */
    spaces->height = EYE_HEIGHT;
    return create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, &spaces->space, error) &&
           (!has_stage ||
            create_space(session, XR_REFERENCE_SPACE_TYPE_STAGE, &spaces->stage, error));
}

Pose spaces_pose(const Spaces *spaces, XrPosef pose) {
    pose.position.y += spaces->height;
    return xr_pose(pose);
}

static bool find_floor(Spaces *spaces, XrTime time, Error *error) {
    if (!spaces->stage) {
        return true;
    }
    XrSpaceLocation floor = {.type = XR_TYPE_SPACE_LOCATION};
    const XrResult result = xrLocateSpace(spaces->stage, spaces->space, time, &floor);
    if (XR_SUCCEEDED(result) && xr_is_located(floor.locationFlags)) {
        spaces->height = -floor.pose.position.y;
    }
    return xr_survive(result, "xrLocateSpace", error);
}

/* The head is put midway between the eyes, so that it and the views are from one measurement. */
static void place_eyes(Spaces *spaces, const XrView *eyes) {
    spaces->head =
        pose_blend(spaces_pose(spaces, eyes[0].pose), spaces_pose(spaces, eyes[1].pose), 0.5f);
    const Pose from_room = pose_inverse(spaces->head);
    for (int i = 0; i < MAX_VIEWS; i++) {
        const XrFovf fov = eyes[i].fov;
        spaces->eyes[i] = eyes[i];
        spaces->views[i] = (View){
            .pose = pose_compose(from_room, spaces_pose(spaces, eyes[i].pose)),
            .fov = {.left = fov.angleLeft,
                    .right = fov.angleRight,
                    .up = fov.angleUp,
                    .down = fov.angleDown},
        };
    }
}

/* The first head may be a guess, or lie on a desk. So the start is taken again when its position is
 * first truly tracked, and when the session first has the focus. */
static bool take_recentring(Spaces *spaces, Session *session, XrViewStateFlags flags) {
    const int trust = 1 + ((flags & XR_VIEW_STATE_POSITION_TRACKED_BIT) != 0) +
                      (session->state == XR_SESSION_STATE_FOCUSED);
    const bool better = trust > spaces->best_trust;
    const bool due =
        session->recentring && session->frame.predictedDisplayTime >= session->recentre_time;
    spaces->best_trust = int_max(spaces->best_trust, trust);
    session->recentring &= !due;
    return better || due;
}

bool spaces_update(Spaces *spaces, Session *session, Error *error) {
    const XrViewLocateInfo info = {
        .type = XR_TYPE_VIEW_LOCATE_INFO,
        .viewConfigurationType = VIEW_CONFIGURATION,
        .displayTime = session->frame.predictedDisplayTime,
        .space = spaces->space,
    };
    if (!find_floor(spaces, info.displayTime, error)) {
        return false;
    }
    XrViewState state = {.type = XR_TYPE_VIEW_STATE};
    XrView eyes[MAX_VIEWS] = {{.type = XR_TYPE_VIEW}, {.type = XR_TYPE_VIEW}};
    uint32_t count = 0;
    const XrResult result = xrLocateViews(session->handle, &info, &state, MAX_VIEWS, &count, eyes);
    spaces->tracked = XR_SUCCEEDED(result) && count == MAX_VIEWS &&
                      (state.viewStateFlags & XR_VIEW_STATE_POSITION_VALID_BIT) &&
                      (state.viewStateFlags & XR_VIEW_STATE_ORIENTATION_VALID_BIT);
    if (spaces->tracked) {
        place_eyes(spaces, eyes);
    }
    spaces->recentred = spaces->tracked && take_recentring(spaces, session, state.viewStateFlags);
    return xr_survive(result, "xrLocateViews", error);
}
