#include "app/stand_in.h"

#include <stdlib.h>

#include "app/wrap.h"
#include "core/clock.h"
#include "core/log.h"

/* The wrappers are not told which it is. */
static StandIn *current;

WRAP(display_begin);
WRAP(display_end);
WRAP(display_read);
WRAP(display_info);
WRAP(player_update);

bool WRAPPER(display_begin)(Display *display, DisplayFrame *frame, Error *error) {
    (void)display;
    const bool begun =
        current->renderer == NULL || REAL(display_begin)(current->renderer, frame, error);
    *frame = current->frame;
    return begun;
}

bool WRAPPER(display_end)(Display *display, const Showing *showing, Error *error) {
    (void)display;
    current->shown = *showing;
    return current->renderer == NULL || REAL(display_end)(current->renderer, showing, error);
}

bool WRAPPER(display_read)(Display *display, Picture *picture, Error *error) {
    (void)display;
    return current->renderer == NULL || REAL(display_read)(current->renderer, picture, error);
}

DisplayInfo WRAPPER(display_info)(const Display *display) {
    (void)display;
    return (DisplayInfo){
        .mode = "desktop", .live = true, .stats = {.gpu_ms = NAN, .loading = current->loading}};
}

void WRAPPER(player_update)(Player *player, const Controls *controls, const Status *status,
                            float seconds, Intent *intent, Cues *cues) {
    REAL(player_update)(player, controls, status, seconds, intent, cues);
    if (!status->bare && current->has_command) {
        intent_add(intent, current->command);
        current->has_command = false;
    }
}

static void require(bool condition, const Error *error) {
    if (!condition) {
        log_line("%s", error->message);
        exit(EXIT_FAILURE);
    }
}

void stand_in_open(StandIn *stand_in, LoopDef def) {
    current = stand_in;
    stand_in->frame = (DisplayFrame){.visible = true, .controls.head = pose_at(V3(0, 1.7f, 0))};
    def.display = (Display *)stand_in;
    def.live = true;
    stand_in->loop = loop_create(&def);
}

Outcome stand_in_frame(StandIn *stand_in, double seconds) {
    Outcome outcome;
    Error error;
    stand_in->frame.seconds = seconds;
    require(loop_frame(stand_in->loop, INT64_MAX, KEEP_NONE, &outcome, &error), &error);
    stand_in->frame.controls.desk.keys = 0;
    return outcome;
}

void stand_in_command(StandIn *stand_in, Command command) {
    stand_in->command = command;
    stand_in->has_command = true;
    stand_in_frame(stand_in, 0.0);
    while (loop_simulation(stand_in->loop)->wanted != NULL) {
        clock_sleep(0.02);
        stand_in_frame(stand_in, 0.1);
    }
}

static bool one_in(Random *random, int count) {
    return random_below(random, count) == 0;
}

static vec2s random_pair(Random *random, float reach) {
    const float x = random_range(random, -reach, reach);
    return V2(x, random_range(random, -reach, reach));
}

/* One of the scene's targets, in the frame that the controls are in. */
static vec3s random_target(const StandIn *stand_in, Random *random, Pose head) {
    const Stage *stage = loop_simulation(stand_in->loop)->stage;
    int count = 1;
    while (stage->scene->targets[count] != NULL) {
        count++;
    }
    const vec3s target = stage->scene->locate(stage->state, random_below(random, count));
    return pose_point(head, pose_local_point(loop_person(stand_in->loop).head, target));
}

static void fidget_hand(const StandIn *stand_in, Controller *controller, Random *random) {
    Hand *hand = &controller->hand;
    const Pose head = stand_in->frame.controls.head;
    hand->present ^= one_in(random, hand->present ? 400 : 10);
    if (one_in(random, 30) || !hand->present) {
        const vec3s target = random_target(stand_in, random, head);
        const vec3s near = one_in(random, 2) ? target : head.position;
        hand->pose = pose_looking(vec3_along(near, random_direction(random), 0.05f), target);
        const float speed = one_in(random, 5) ? 15.0f : 0.5f;
        hand->velocity = glms_vec3_scale(random_direction(random), speed);
        hand->spin = glms_vec3_scale(random_direction(random), 2.0f * speed);
    }
    const float seconds = (float)stand_in->frame.seconds;
    hand->pose.position = vec3_along(hand->pose.position, hand->velocity, seconds);
    hand->pose.orientation = glms_quat_normalize(glms_quat_mul(
        quat_from_rotation(glms_vec3_scale(hand->spin, seconds)), hand->pose.orientation));
    hand->aim = hand->pose;
    hand->fire ^= one_in(random, 12);
    hand->grip ^= one_in(random, 20);
    controller->menu = one_in(random, 500);
    if (one_in(random, 40)) {
        controller->stick = one_in(random, 4) ? random_pair(random, 1.0f) : V2(0, 0);
    }
}

static void fidget_desk(const StandIn *stand_in, Desk *desk, Random *random) {
    if (one_in(random, 20)) {
        const vec3s target = random_target(stand_in, random, pose_at(VEC3_ZERO));
        const bool aims = one_in(random, 2) && target.z < -0.1f;
        desk->cursor =
            aims ? V2(target.x / -target.z, target.y / -target.z) : random_pair(random, 0.6f);
        desk->pointed = true;
    }
    desk->fire ^= one_in(random, 12);
    desk->click ^= one_in(random, 15);
    desk->wheel = one_in(random, 30) ? random_range(random, -3, 3) : 0.0f;
    desk->look = one_in(random, 30) ? random_pair(random, 0.2f) : V2(0, 0);
    desk->walk = one_in(random, 10) ? random_direction(random) : VEC3_ZERO;
    const Key keys[] = {KEY_MENU, KEY_MATHS, KEY_HELP, KEY_SLOWER, KEY_FASTER, KEY_FASTER};
    desk->keys = one_in(random, 100) ? keys[random_below(random, COUNT(keys))] : 0;
}

void stand_in_fidget(StandIn *stand_in, Random *random) {
    Controls *controls = &stand_in->frame.controls;
    controls->device = controls->worn ? DEVICE_CONTROLLERS : DEVICE_MOUSE;
    if (!controls->worn) {
        fidget_desk(stand_in, &controls->desk, random);
        return;
    }
    controls->desk = (Desk){0};
    const vec3s drifted = vec3_along(controls->head.position, random_direction(random), 0.01f);
    const vec2s turn = random_pair(random, 0.3f);
    controls->head = (Pose){drifted, quat_yaw_pitch(turn.x, turn.y)};
    for (int side = 0; side < HAND_COUNT; side++) {
        fidget_hand(stand_in, &controls->controllers[side], random);
    }
}

Checkpoint stand_in_checkpoint(const StandIn *stand_in) {
    const Simulation *simulation = loop_simulation(stand_in->loop);
    return (Checkpoint){simulation->steps, stage_digest(simulation->stage).hash};
}

bool stand_in_replay(const char *path, const Scene *scene, const Checkpoint *points, int count) {
    Arena arena = {0};
    Script script;
    Error error;
    require(script_read(&script, &arena, path, scene, &error), &error);
    const Plan plan = {script.scene, script.seed, settings_initial(), .script = &script, .fps = 50};
    Loop *loop = loop_create(&(LoopDef){&plan});
    const Simulation *simulation = loop_simulation(loop);
    bool same = true;
    for (int i = 0; same && i < count; i++) {
        while (simulation->steps < points[i].step) {
            Outcome outcome;
            require(loop_frame(loop, points[i].step, KEEP_NONE, &outcome, &error), &error);
        }
        same = stage_digest(simulation->stage).hash == points[i].hash;
    }
    if (!same) {
        log_line("the replay of %s differs in %s at step %d", path, simulation->stage->scene->name,
                 (int)simulation->steps);
    }
    loop_destroy(loop);
    arena_free(&arena);
    return same;
}
