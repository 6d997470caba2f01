#include "app/fake_display.h"

#include <stdlib.h>

#include "app/wrap.h"
#include "core/clock.h"
#include "core/log.h"

/* The wrappers are not told which it is. */
static FakeDisplay *current;

WRAP(display_begin);
WRAP(display_end);
WRAP(display_read);
WRAP(display_info);
WRAP(display_wants_mirror_shot);
WRAP(player_update);

bool WRAPPER(display_begin)(Display *display, DisplayFrame *frame, Error *error) {
    (void)display;
    const bool begun =
        current->renderer == NULL || REAL(display_begin)(current->renderer, frame, error);
    *frame = current->frame;
    return begun;
}

bool WRAPPER(display_end)(Display *display, const FrameSubmit *showing, Error *error) {
    (void)display;
    current->shown = *showing;
    return current->renderer == NULL || REAL(display_end)(current->renderer, showing, error);
}

bool WRAPPER(display_read)(Display *display, Picture *picture, Error *error) {
    (void)display;
    return current->renderer == NULL || REAL(display_read)(current->renderer, picture, error);
}

bool WRAPPER(display_wants_mirror_shot)(Display *display) {
    (void)display;
    return false;
}

DisplayInfo WRAPPER(display_info)(const Display *display) {
    (void)display;
    return (DisplayInfo){
        .mode = "desktop", .live = true, .stats = {.gpu_ms = NAN, .loading = current->loading}};
}

void WRAPPER(player_update)(Player *player, const Controls *controls, const Status *status,
                            float seconds, Intent *intent, Cues *cues) {
    REAL(player_update)(player, controls, status, seconds, intent, cues);
    if (!status->bare) {
        current->setups = status->setups;
    }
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

void fake_display_open(FakeDisplay *fake_display, LoopDef def) {
    current = fake_display;
    fake_display->frame = (DisplayFrame){.visible = true, .controls.head = pose_at(V3(0, 1.7f, 0))};
    def.display = (Display *)fake_display;
    def.live = true;
    fake_display->loop = loop_create(&def);
}

Outcome fake_display_frame(FakeDisplay *fake_display, double seconds) {
    Outcome outcome;
    Error error;
    fake_display->frame.seconds = seconds;
    require(loop_frame(fake_display->loop, INT64_MAX, KEEP_NONE, &outcome, &error), &error);
    fake_display->frame.controls.keyboard_mouse.keys = 0;
    return outcome;
}

void fake_display_command(FakeDisplay *fake_display, Command command) {
    fake_display->command = command;
    fake_display->has_command = true;
    fake_display_frame(fake_display, 0.0);
    while (loop_simulation(fake_display->loop)->wanted != NULL) {
        clock_sleep(0.02);
        fake_display_frame(fake_display, 0.1);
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
static vec3s random_target(const FakeDisplay *fake_display, Random *random, Pose head) {
    const LoadedScene *loaded = loop_simulation(fake_display->loop)->loaded;
    int count = 1;
    while (loaded->scene->targets[count] != NULL) {
        count++;
    }
    const vec3s target = stage_locate(loaded->stage, random_below(random, count));
    return pose_point(head, pose_local_point(loop_person(fake_display->loop).head, target));
}

/* Starts a hand on its way through something that it could take. */
static void begin_sweep(const FakeDisplay *fake_display, Hand *hand, Random *random) {
    const World *world = loop_simulation(fake_display->loop)->loaded->stage->world;
    const Pose head = loop_person(fake_display->loop).head;
    const vec3s near = vec3_along(head.position, random_direction(random), 2.0f);
    const Nearest toy =
        world_nearest(world, &(Proximity){.point = near, .reach = 10.0f, .among = AMONG_GRABBABLE});
    const vec3s aim =
        pose_point(fake_display->frame.controls.head, pose_local_point(head, toy.point));
    vec3s way = random_direction(random);
    way.y = -fabsf(way.y);
    hand->pose = pose_looking(vec3_along(aim, way, -0.3f), aim);
    hand->velocity = glms_vec3_scale(way, random_range(random, 1.0f, 6.0f));
    hand->spin = random_direction(random);
    hand->grip = false;
}

static void fidget_hand(const FakeDisplay *fake_display, Controller *controller, Random *random) {
    Hand *hand = &controller->hand;
    const Pose head = fake_display->frame.controls.head;
    hand->present ^= one_in(random, hand->present ? 400 : 10);
    if (one_in(random, 40)) {
        begin_sweep(fake_display, hand, random);
    } else if (one_in(random, 60) || !hand->present) {
        const vec3s target = random_target(fake_display, random, head);
        const vec3s near = one_in(random, 2) ? target : head.position;
        hand->pose = pose_looking(vec3_along(near, random_direction(random), 0.05f), target);
        const float speed = one_in(random, 5) ? 15.0f : 0.5f;
        hand->velocity = glms_vec3_scale(random_direction(random), speed);
        hand->spin = glms_vec3_scale(random_direction(random), 2.0f * speed);
    }
    const float seconds = (float)fake_display->frame.seconds;
    hand->pose.position = vec3_along(hand->pose.position, hand->velocity, seconds);
    hand->pose.orientation = glms_quat_normalize(glms_quat_mul(
        quat_from_rotation(glms_vec3_scale(hand->spin, seconds)), hand->pose.orientation));
    hand->aim = hand->pose;
    hand->fire ^= one_in(random, 12);
    hand->grip ^= one_in(random, 20);
    controller->trigger = one_in(random, 20) ? random_unit(random) : controller->trigger;
    controller->menu = one_in(random, 500);
    if (one_in(random, 40)) {
        controller->stick = one_in(random, 4) ? random_pair(random, 1.0f) : V2(0, 0);
    }
}

static void fidget_desk(const FakeDisplay *fake_display, KeyboardMouse *desk, Random *random) {
    if (one_in(random, 20)) {
        const vec3s target = random_target(fake_display, random, pose_at(VEC3_ZERO));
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

void fake_display_fidget(FakeDisplay *fake_display, Random *random) {
    Controls *controls = &fake_display->frame.controls;
    controls->device = controls->worn ? DEVICE_CONTROLLERS : DEVICE_MOUSE;
    if (!controls->worn) {
        fidget_desk(fake_display, &controls->keyboard_mouse, random);
        return;
    }
    controls->keyboard_mouse = (KeyboardMouse){0};
    const vec3s drifted = vec3_along(controls->head.position, random_direction(random), 0.01f);
    const vec2s turn = random_pair(random, 0.3f);
    controls->head = (Pose){drifted, quat_yaw_pitch(turn.x, turn.y)};
    for (int side = 0; side < HAND_COUNT; side++) {
        fidget_hand(fake_display, &controls->controllers[side], random);
    }
}

Checkpoint fake_display_checkpoint(const FakeDisplay *fake_display) {
    const Simulation *simulation = loop_simulation(fake_display->loop);
    return (Checkpoint){simulation->steps, stage_digest(simulation->loaded->stage).hash};
}

bool fake_display_replay(const char *path, const Scene *scene, const Checkpoint *points,
                         int count) {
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
        same = stage_digest(simulation->loaded->stage).hash == points[i].hash;
    }
    if (!same) {
        log_line("the replay of %s differs in %s at step %d", path, simulation->loaded->scene->name,
                 (int)simulation->steps);
    }
    loop_destroy(loop);
    arena_free(&arena);
    return same;
}
