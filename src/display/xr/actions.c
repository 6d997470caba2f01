#include "display/xr/actions.h"

#include <stdio.h>

#include "core/log.h"

enum { MAX_MENU_BUTTONS = 2, MAX_BINDINGS = HAND_COUNT * (ACTION_COUNT + MAX_MENU_BUTTONS) };

static const char *const hand_paths[HAND_COUNT] = {"/user/hand/left", "/user/hand/right"};

/* A runtime shows the labels where it lets its user rebind. */
static const struct {
    const char *name, *label;
    XrActionType type;
} action_table[ACTION_COUNT] = {
    [ACTION_PALM] = {"palm", "Hand", XR_ACTION_TYPE_POSE_INPUT},
    [ACTION_AIM] = {"aim", "Aim", XR_ACTION_TYPE_POSE_INPUT},
    [ACTION_FIRE] = {"fire", "Fire", XR_ACTION_TYPE_FLOAT_INPUT},
    [ACTION_GRAB] = {"grab", "Grab", XR_ACTION_TYPE_FLOAT_INPUT},
    [ACTION_STICK] = {"move", "Teleport and turn", XR_ACTION_TYPE_VECTOR2F_INPUT},
    [ACTION_MENU] = {"menu", "Menu", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [ACTION_HAPTIC] = {"haptic", "Vibration", XR_ACTION_TYPE_VIBRATION_OUTPUT},
};

/* Paths are below a hand's. NULL means that the controller has no such part. */
typedef struct Profile {
    const char *name;
    const char *fire, *grab, *stick;
    const char *menu[HAND_COUNT][MAX_MENU_BUTTONS];
} Profile;

static const Profile profiles[] = {
    {"khr/simple_controller",
     "input/select/click",
     NULL,
     NULL,
     {{"input/menu/click"}, {"input/menu/click"}}},
    {"oculus/touch_controller",
     "input/trigger/value",
     "input/squeeze/value",
     "input/thumbstick",
     {{"input/menu/click", "input/y/click"}, {"input/b/click"}}},
    {"valve/index_controller",
     "input/trigger/value",
     "input/squeeze/value",
     "input/thumbstick",
     {{"input/b/click"}, {"input/b/click"}}},
    {"htc/vive_controller",
     "input/trigger/value",
     "input/squeeze/click",
     "input/trackpad",
     {{"input/menu/click"}, {"input/menu/click"}}},
    {"microsoft/motion_controller",
     "input/trigger/value",
     "input/squeeze/click",
     "input/thumbstick",
     {{"input/menu/click"}, {"input/menu/click"}}},
};

typedef struct Suggestion {
    XrInstance instance;
    const Actions *actions;
    XrActionSuggestedBinding bindings[MAX_BINDINGS];
    uint32_t count;
} Suggestion;

/* XR_NULL_PATH on failure, which the call that is given it then refuses. */
static XrPath join_path(XrInstance instance, const char *parent, const char *child) {
    char text[XR_MAX_PATH_LENGTH];
    snprintf(text, sizeof text, "%s/%s", parent, child);
    XrPath path = XR_NULL_PATH;
    xrStringToPath(instance, text, &path);
    return path;
}

static void add_binding(Suggestion *suggestion, Action action, int hand, const char *part) {
    if (part) {
        suggestion->bindings[suggestion->count++] = (XrActionSuggestedBinding){
            suggestion->actions->handles[action],
            join_path(suggestion->instance, hand_paths[hand], part),
        };
    }
}

/* One bad path fails a whole call, so each profile has its own, and none is fatal. */
static void suggest(const Actions *actions, const Runtime *runtime, const Profile *profile) {
    Suggestion suggestion = {.instance = runtime->instance, .actions = actions};
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        add_binding(&suggestion, ACTION_PALM, hand, "input/grip/pose");
        add_binding(&suggestion, ACTION_AIM, hand, "input/aim/pose");
        add_binding(&suggestion, ACTION_HAPTIC, hand, "output/haptic");
        add_binding(&suggestion, ACTION_FIRE, hand, profile->fire);
        add_binding(&suggestion, ACTION_GRAB, hand, profile->grab);
        add_binding(&suggestion, ACTION_STICK, hand, profile->stick);
        for (int i = 0; i < MAX_MENU_BUTTONS; i++) {
            add_binding(&suggestion, ACTION_MENU, hand, profile->menu[hand][i]);
        }
    }
    const XrInteractionProfileSuggestedBinding info = {
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
        .interactionProfile = join_path(runtime->instance, "/interaction_profiles", profile->name),
        .countSuggestedBindings = suggestion.count,
        .suggestedBindings = suggestion.bindings,
    };
    if (XR_FAILED(xrSuggestInteractionProfileBindings(runtime->instance, &info))) {
        log_line("%s refused the bindings for %s; other controllers are not affected",
                 runtime->name, profile->name);
    }
}

static bool create_action(Actions *actions, Action action, Error *error) {
    XrActionCreateInfo info = {
        .type = XR_TYPE_ACTION_CREATE_INFO,
        .actionType = action_table[action].type,
        .countSubactionPaths = HAND_COUNT,
        .subactionPaths = actions->hands,
    };
    snprintf(info.actionName, sizeof info.actionName, "%s", action_table[action].name);
    snprintf(info.localizedActionName, sizeof info.localizedActionName, "%s",
             action_table[action].label);
    return XR_TRY(error, xrCreateAction, actions->set, &info, &actions->handles[action]);
}

bool actions_attach(Actions *actions, const Session *session, Error *error) {
    XrInstance instance = session->runtime->instance;
    const XrActionSetCreateInfo set = {
        .type = XR_TYPE_ACTION_SET_CREATE_INFO,
        .actionSetName = "play",
        .localizedActionSetName = "Play",
    };
    bool made = XR_TRY(error, xrCreateActionSet, instance, &set, &actions->set);
    for (int hand = 0; made && hand < HAND_COUNT; hand++) {
        made = XR_TRY(error, xrStringToPath, instance, hand_paths[hand], &actions->hands[hand]);
    }
    for (int action = 0; made && action < ACTION_COUNT; action++) {
        made = create_action(actions, (Action)action, error);
    }
    for (int i = 0; made && i < COUNT(profiles); i++) {
        suggest(actions, session->runtime, &profiles[i]);
    }
    const XrSessionActionSetsAttachInfo attach = {
        .type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO,
        .countActionSets = 1,
        .actionSets = &actions->set,
    };
    return made && XR_TRY(error, xrAttachSessionActionSets, session->handle, &attach);
}
