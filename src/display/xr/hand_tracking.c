#include "display/xr/hand_tracking.h"

_Static_assert(JOINT_COUNT == XR_HAND_JOINT_COUNT_EXT, "joints are copied one for one");

/* XR_EXT_hand_tracking_data_source, which is newer than OpenXR 1.0.20's header. */
enum { SOURCE_INFO = 1000428000, SOURCE_STATE, SOURCE_UNOBSTRUCTED = 1, SOURCE_CONTROLLER };

typedef struct HandSourceInfo {
    XrStructureType type;
    const void *next;
    uint32_t count;
    const int32_t *sources;
} HandSourceInfo;

typedef struct HandSourceState {
    XrStructureType type;
    void *next;
    XrBool32 active;
    int32_t source;
} HandSourceState;

/* Metres from the eyes to a shoulder. */
static const float SHOULDER_OUT = 0.16f;
static const float SHOULDER_DOWN = 0.2f;

void hand_tracking_open(HandTracking *tracking, const Session *session) {
    const RuntimeInstance *instance = session->instance;
    *tracking = (HandTracking){.tells_source = instance->has[EXTENSION_HAND_SOURCE]};
    const int32_t both[] = {SOURCE_UNOBSTRUCTED, SOURCE_CONTROLLER};
    const HandSourceInfo sources = {(XrStructureType)SOURCE_INFO, .count = COUNT(both),
                                    .sources = both};
    if (instance->tracks_hands) {
        tracking->locate = INSTANCE_FUNCTION(instance, xrLocateHandJointsEXT);
    }
    for (int hand = 0; tracking->locate && hand < HAND_COUNT; hand++) {
        const XrHandTrackerCreateInfoEXT info = {
            .type = XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT,
            .next = tracking->tells_source ? &sources : NULL,
            .hand = hand == HAND_LEFT ? XR_HAND_LEFT_EXT : XR_HAND_RIGHT_EXT,
            .handJointSet = XR_HAND_JOINT_SET_DEFAULT_EXT,
        };
        XrHandTrackerEXT tracker = XR_NULL_HANDLE;
        Error optional;
        if (INSTANCE_TRY(&optional, instance, xrCreateHandTrackerEXT, session->handle, &info,
                         &tracker)) {
            tracking->trackers[hand] = tracker;
        }
    }
}

/* A ray from the shoulder through the first knuckle holds still in a pinch; a finger's does not. */
static Pose aim_from_shoulder(int hand, Pose head, vec3s knuckle) {
    const vec3s right = glms_quat_rotatev(head.orientation, VEC3_RIGHT);
    const vec3s level = vec3_direction(V3(right.x, 0.0f, right.z), VEC3_RIGHT);
    vec3s shoulder =
        vec3_along(head.position, level, hand == HAND_LEFT ? -SHOULDER_OUT : SHOULDER_OUT);
    shoulder.y -= SHOULDER_DOWN;
    const vec3s ahead = vec3_direction(glms_vec3_sub(knuckle, shoulder), pose_ahead(head));
    return (Pose){knuckle, quat_facing(ahead)};
}

bool hand_tracking_read(const HandTracking *tracking, int hand, const Spaces *spaces, XrTime time,
                        bool only_bare, Controller *controller, Error *error) {
    if (!tracking->trackers[hand] || (only_bare && !tracking->tells_source)) {
        return true;
    }
    /* The validation layer checks these outputs before the call, and refuses flags of zero. */
    XrHandJointLocationEXT places[JOINT_COUNT];
    XrHandJointVelocityEXT speeds[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++) {
        places[i] = (XrHandJointLocationEXT){XR_SPACE_LOCATION_POSITION_TRACKED_BIT};
        speeds[i] = (XrHandJointVelocityEXT){XR_SPACE_VELOCITY_LINEAR_VALID_BIT};
    }
    HandSourceState state = {(XrStructureType)SOURCE_STATE, .source = SOURCE_CONTROLLER};
    XrHandJointVelocitiesEXT velocities = {
        .type = XR_TYPE_HAND_JOINT_VELOCITIES_EXT,
        .next = tracking->tells_source ? &state : NULL,
        .jointCount = JOINT_COUNT,
        .jointVelocities = speeds,
    };
    XrHandJointLocationsEXT locations = {
        .type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
        .next = &velocities,
        .jointCount = JOINT_COUNT,
        .jointLocations = places,
    };
    const XrHandJointsLocateInfoEXT info = {
        .type = XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT,
        .baseSpace = spaces->space,
        .time = time,
    };
    const XrResult result = tracking->locate(tracking->trackers[hand], &info, &locations);
    const bool bare = state.active && state.source == SOURCE_UNOBSTRUCTED;
    bool seen = XR_SUCCEEDED(result) && locations.isActive && (bare || !only_bare);
    for (int i = 0; i < JOINT_COUNT; i++) {
        seen = seen && xr_is_located(places[i].locationFlags);
    }
    if (seen) {
        *controller = (Controller){.hand.present = true, .has_joints = true};
        for (int i = 0; i < JOINT_COUNT; i++) {
            controller->joints[i] = spaces_pose(spaces, places[i].pose);
        }
        const vec3s knuckle = controller->joints[XR_HAND_JOINT_INDEX_PROXIMAL_EXT].position;
        const XrHandJointVelocityEXT *palm = &speeds[XR_HAND_JOINT_PALM_EXT];
        controller->hand.pose = controller->joints[XR_HAND_JOINT_PALM_EXT];
        controller->hand.aim = aim_from_shoulder(hand, spaces->head, knuckle);
        xr_set_motion(&controller->hand, places[XR_HAND_JOINT_PALM_EXT].locationFlags,
                      palm->velocityFlags, palm->linearVelocity, palm->angularVelocity);
    }
    return xr_survive(result, "xrLocateHandJointsEXT", error);
}
