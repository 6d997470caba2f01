#include "player/state.h"
#include "scenes/table.h"
#include "ui/feedback.h"
#include "ui/menu.h"

#define REEL_PER_NOTCH 0.1f  /* of the distance to what is held */
#define REEL_PER_SECOND 1.6f /* likewise, with the stick right over */
#define CURL_LAG 0.03f
#define REACH_PER_NOTCH 0.12f
#define REACH_LAG 0.08f
#define LONGEST_REACH 3.0f

PlayerMeshes player_build_meshes(MeshSet *meshes) {
    PlayerMeshes built = {.gloves = glove_build(meshes)};
    built.camera = camera_build(meshes);
    built.head = camera_build_wearer(meshes);
    return built;
}

Player *player_create(Arena *arena) {
    return ARENA_NEW(arena, Player);
}

void player_enter(Player *player, const PlayerMeshes *meshes, const Layout *layout, bool arrive) {
    player->meshes = *meshes;
    for (int h = 0; h < HAND_COUNT; h++) {
        player->hands[h].held = 0;
    }
    if (arrive) {
        lookout_leave(&player->lookout, &player->travel, layout);
        travel_arrive(&player->travel, layout);
        menu_close(&player->menu);
        player->person = (Person){0};
        player->camera.placed = false;
        player->wheeled = player->reach = 0.0f;
        player->teleport_armed = false;
    }
}

void player_let_go(Player *player) {
    for (PlayerHand *own = player->hands; own < player->hands + HAND_COUNT; own++) {
        own->fire_spent = own->grip_spent = true;
        own->click.stage = CLICK_SPENT;
    }
}

static void ignore_spent_buttons(Player *player, Person *person) {
    for (int h = 0; h < HAND_COUNT; h++) {
        PlayerHand *own = &player->hands[h];
        Hand *hand = &person->hands[h];
        own->fire_spent = own->fire_spent && hand->fire;
        own->grip_spent = own->grip_spent && hand->grip;
        hand->fire = hand->fire && !own->fire_spent;
        hand->grip = hand->grip && !own->grip_spent;
    }
}

Pose player_mirror_pose(const Player *player) {
    return player->camera.pose;
}

bool player_in_menu(const Player *player) {
    return player->menu.open;
}

static void read_keys(const KeyboardMouse *input, const Status *status, Intent *intent) {
    const double speed = (double)status->speed;
    const struct {
        Key key;
        Command command;
    } bindings[] = {
        {KEY_MATHS,
         {COMMAND_SET, &status->common.table[VIEW_MATHS],
          .value = !setting_int(&status->common, VIEW_MATHS)}},
        {KEY_RESET, {COMMAND_RESET}},
        {KEY_PAUSE, {COMMAND_PAUSE}},
        {KEY_STEP, {COMMAND_STEP}},
        {KEY_SLOWER, {COMMAND_SPEED, .value = fmax(speed / 2.0, SLOWEST_SPEED)}},
        {KEY_FASTER, {COMMAND_SPEED, .value = fmin(speed * 2.0, 1.0)}},
        {KEY_SCREENSHOT, {COMMAND_SCREENSHOT}},
    };
    for (int i = 0; i < COUNT(bindings); i++) {
        if ((input->keys & (unsigned)bindings[i].key) != 0) {
            intent_add(intent, bindings[i].command);
        }
    }
    if (input->scene >= 1 && input->scene <= scene_count) {
        intent_add(intent, (Command){COMMAND_SCENE, .scene = scene_table[input->scene - 1]});
    }
}

/* Opens the menu at a page, or closes it. One that was left behind is fetched rather than closed,
 * and Help turns an open one to its page. */
static void toggle_menu(Player *player, const Controls *controls, Page page, int side, Cues *cues) {
    Menu *menu = &player->menu;
    const Pose head = controls->worn ? controls->head : pose_at(VEC3_ZERO);
    if (menu_in_sight(menu, head) && (page != PAGE_HELP || menu->view.page == page)) {
        menu_close(menu);
    } else {
        menu_open(menu, page, head, controls->device, controls->worn);
    }
    player->teleport_armed = false;
    feedback_give(cues, menu->open ? FEEDBACK_OPEN : FEEDBACK_CLOSE, side,
                  pose_point(travel_head(&player->travel, controls), VEC3_AHEAD));
}

static float held_distance(const Status *status, int side) {
    const Grab *grab = &status->input->grabs[side];
    return grab->held != 0 && grab->afar ? fmaxf(-grab->offset.position.z, 0.01f) : 0.0f;
}

static float snap_angle(const Status *status) {
    return glm_rad(setting_float(&status->common, COMFORT_TURN));
}

static void update_flat(Player *player, const Controls *controls, const Status *status,
                        float seconds, Intent *intent, Cues *cues) {
    const KeyboardMouse *input = &controls->keyboard_mouse;
    const Pose scripted = status->input->head;
    const bool follows =
        status->scripted && glms_quat_dot(scripted.orientation, scripted.orientation) > 0.0f;
    if (follows) {
        travel_adopt(&player->travel, scripted);
    } else {
        travel_walk(&player->travel, input, status->stage, seconds);
    }
    const Pose head = follows ? scripted : travel_head(&player->travel, controls);
    const vec3s cursor = V3(input->cursor.x, input->cursor.y, -1.0f);
    const bool pointed = input->pointed || input->click;

    const Pointer pointers[HAND_COUNT] = {
        [HAND_RIGHT] = {pointed, pose_looking(VEC3_ZERO, cursor), input->click, input->wheel}};
    menu_update(&player->menu, pointers, head, status, seconds, intent, cues);
    const Cursor *on_menu = &player->menu.cursors[HAND_RIGHT];
    const float wheel = on_menu->over ? 0.0f : input->wheel;
    const float distance = held_distance(status, HAND_RIGHT);
    if (distance == 0.0f) {
        player->wheeled = glm_clamp(player->wheeled + wheel * REACH_PER_NOTCH, 0.0f, LONGEST_REACH);
    }
    player->reach = approach(player->reach, player->wheeled, REACH_LAG, seconds);

    /* A cursor on the menu is not aiming, so Space there tries a setting out on the subject. */
    const bool aims = pointed && !(on_menu->over && distance == 0.0f);
    Hand hand =
        hands_cursor(head, aims ? cursor : pose_local_point(head, status->subject), player->reach);
    hand_measure_motion(&hand, &player->person.hands[HAND_RIGHT], seconds);
    hands_smooth(&player->hands[HAND_RIGHT].steadier, &hand, seconds);
    hand.fire = input->fire;
    pad_work_hand(&player->pad, status, &hand);
    hand.reel = distance * expm1f(wheel * REEL_PER_NOTCH);
    hands_click(&player->hands[HAND_RIGHT].click, input->click && !on_menu->captured, HAND_RIGHT,
                status, seconds, &hand);
    intent->person = (Person){head, {hands_in_world(&(Hand){0}, head), hand}};
}

static void read_controller(Player *player, const Controls *controls, int side, float seconds,
                            Cues *cues) {
    PlayerHand *own = &player->hands[side];
    Hand before = own->controller.hand;
    const bool menu_before = own->controller.menu;
    if (own->controller.has_joints != controls->controllers[side].has_joints) {
        /* Putting a controller down is neither letting go of its stick nor a swing of the arm. */
        player->travel.hands[side].aiming = before.present = false;
    }
    own->controller = controls->controllers[side];
    Hand *hand = &own->controller.hand;
    if (hand->present && own->controller.has_joints) {
        gesture_read(&own->gesture, &own->controller, controls->head, seconds);
    } else {
        own->gesture = (Gesture){0};
        hand->fingers = hands_fingers(&own->controller);
    }
    /* Not every runtime reports velocities. In the room, a teleport does not count as one. */
    if (!hand_is_moving(hand) && !own->controller.jumped) {
        hand_measure_motion(hand, &before, seconds);
    }
    hands_steady(&own->steadier, hand, seconds);
    if (own->controller.menu && !menu_before) {
        toggle_menu(player, controls, PAGE_PLACES, side, cues);
    }
}

static void move_from_menu(Player *player, const Widget *widget, Pose head, const Status *status) {
    if (widget->action == ACTION_STEP) {
        travel_step(&player->travel, head, widget->step, status->stage);
    } else if (widget->action == ACTION_TURN) {
        travel_turn(&player->travel, head, -widget->step.x * snap_angle(status));
    } else if (widget->action == ACTION_HOME) {
        travel_home(&player->travel, head);
    } else {
        player->teleport_armed = true;
    }
}

static Person place_wearer(const Player *player, const Controls *controls) {
    Person person = {travel_head(&player->travel, controls)};
    for (int h = 0; h < HAND_COUNT; h++) {
        person.hands[h] =
            hands_in_world(&player->hands[h].controller.hand, travel_room(&player->travel));
    }
    return person;
}

/* The stick reels in what is held from afar, and otherwise moves the player. Returns the reel. */
static float work_stick(Player *player, const Controls *controls, const Status *status, int side,
                        float seconds, Cues *cues) {
    PlayerHand *own = &player->hands[side];
    vec2s stick = own->controller.stick;
    const bool aiming = player->travel.hands[side].aiming;
    const bool pushed = fabsf(stick.y) > STICK_LET_GO;
    const float distance = held_distance(status, side);
    own->reeling = !aiming && (distance > 0.0f || (own->reeling && pushed));
    const float reel = own->reeling && pushed ? stick.y * REEL_PER_SECOND * seconds : 0.0f;
    stick.y = own->reeling ? 0.0f : stick.y;
    if (player->teleport_armed && own->controller.hand.fire &&
        !player->menu.cursors[side].captured) {
        stick = V2(0.0f, 1.0f);
    }
    const Person person = place_wearer(player, controls);
    travel_steer(&player->travel, side, &person, stick, snap_angle(status), status->stage, cues);
    player->teleport_armed = player->teleport_armed && !player->travel.jumping;
    return distance * expm1f(reel);
}

/* Space in the mirror window: an onlooker fires at the subject, through the right hand. */
static void fire_from_mirror(Person *person, vec3s subject) {
    Hand *hand = &person->hands[HAND_RIGHT];
    if (!hand->present) {
        *hand = hands_cursor(person->head, pose_local_point(person->head, subject), 0.0f);
    } else if (!hand->grip && !hand->fire) {
        hand->aim = pose_looking(hand->aim.position, subject);
    }
    hand->fire = true;
}

/* Like the menu, the camera keeps the press that takes it from the scene. */
static void work_camera(Player *player, const Status *status, float seconds, Person *person) {
    bool closed[HAND_COUNT];
    for (int h = 0; h < HAND_COUNT; h++) {
        const Hand *hand = &person->hands[h];
        closed[h] = hand->grip || (hand->fire && player->menu.view.trigger_grabs &&
                                   !player->menu.cursors[h].captured);
    }
    camera_update(&player->camera, person, player->room, closed, status, seconds);
    if (player->camera.holder != 0) {
        Hand *hand = &person->hands[player->camera.holder - 1];
        hand->fire = hand->grip = false;
    }
}

static void update_worn(Player *player, const Controls *controls, const Status *status,
                        float seconds, Intent *intent, Cues *cues) {
    if (controls->recentred || !player->travel.placed) {
        travel_home(&player->travel, travel_head(&player->travel, controls));
        menu_close(&player->menu); /* it hung in the old room */
    }
    Pointer pointers[HAND_COUNT];
    for (int h = 0; h < HAND_COUNT; h++) {
        read_controller(player, controls, h, seconds, cues);
        const Hand *hand = &player->hands[h].controller.hand;
        pointers[h] = (Pointer){hand->present, hand->aim, hand->fire,
                                .has_tip = !hand->grip && !player->hands[h].gesture.palm_up,
                                .tip = hands_fingertip(&player->hands[h].controller, h)};
    }
    player->menu.view.eyes = controls->head.position.y;
    player->menu.view.raised = player->travel.origin.y;
    const Widget *move = menu_update(&player->menu, pointers, travel_room(&player->travel), status,
                                     seconds, intent, cues);
    if (move != NULL) {
        move_from_menu(player, move, travel_head(&player->travel, controls), status);
    }
    float reels[HAND_COUNT];
    for (int h = 0; h < HAND_COUNT; h++) {
        reels[h] = work_stick(player, controls, status, h, seconds, cues);
    }

    intent->person = place_wearer(player, controls);
    const Pose room = travel_room(&player->travel);
    intent->person.teleported = !glms_vec3_eqv(room.position, player->room.position) ||
                                room.orientation.y != player->room.orientation.y ||
                                controls->controllers[HAND_LEFT].jumped ||
                                controls->controllers[HAND_RIGHT].jumped;
    player->room = room;
    work_camera(player, status, seconds, &intent->person);
    for (int h = 0; h < HAND_COUNT; h++) {
        Hand *hand = &intent->person.hands[h];
        const bool trigger =
            hand->fire && !player->menu.cursors[h].captured && !player->teleport_armed;
        const bool clicks = player->menu.view.trigger_grabs && !hand->grip;
        hand->reel = reels[h];
        hand->fire = trigger && !clicks;
        hands_click(&player->hands[h].click, trigger && clicks, h, status, seconds, hand);
    }
    if (controls->keyboard_mouse.fire) {
        fire_from_mirror(&intent->person, status->subject);
    }
}

static void feel_grabs(Player *player, const Input *input, Cues *cues) {
    for (int h = 0; h < HAND_COUNT; h++) {
        const int held = input->grabs[h].held;
        if (held != player->hands[h].held) {
            feedback_give(cues, held != 0 ? FEEDBACK_GRAB : FEEDBACK_RELEASE, h,
                          input->grabs[h].goal.position);
        }
        player->hands[h].held = held;
    }
}

static void flex_fingers(Player *player, const Status *status, float seconds) {
    for (int side = 0; side < HAND_COUNT; side++) {
        float *shown = player->hands[side].curls, wanted[FINGER_COUNT];
        const bool own = !status->scripted && !status->bare;
        glove_curls(&(own ? player->person.hands : status->input->hands)[side], wanted);
        for (int finger = 0; finger < FINGER_COUNT; finger++) {
            shown[finger] = approach(shown[finger], wanted[finger], CURL_LAG, seconds);
        }
    }
}

void player_update(Player *player, const Controls *given, const Status *status, float seconds,
                   Intent *intent, Cues *cues) {
    Controls with_pad = *given;
    pad_update(&player->pad, &with_pad, status, player->menu.open, seconds);
    const Controls *controls = &with_pad;
    if (controls->worn != player->worn) {
        menu_close(&player->menu); /* it hung in another frame */
    }
    if (player->worn && !controls->worn && player->travel.placed) {
        travel_adopt(&player->travel, player->person.head);
    }
    player->worn = controls->worn;
    player->device = controls->device;
    intent->command_count = 0;

    read_keys(&controls->keyboard_mouse, status, intent);
    if ((controls->keyboard_mouse.keys & (KEY_MENU | KEY_HELP)) != 0) {
        const Page page = (controls->keyboard_mouse.keys & KEY_HELP) != 0 ? PAGE_HELP : PAGE_PLACES;
        toggle_menu(player, controls, page, HAND_RIGHT, cues);
    }
    if ((controls->keyboard_mouse.keys & KEY_ESCAPE) != 0) {
        if (!player->menu.open) {
            intent_add(intent, (Command){controls->worn ? COMMAND_ASK_TO_QUIT : COMMAND_QUIT});
        }
        menu_close(&player->menu);
    }
    const bool moved =
        lookout_update(&player->lookout, &player->travel, controls, status, seconds, intent);
    travel_update(&player->travel, seconds);
    if (controls->worn) {
        update_worn(player, controls, status, seconds, intent, cues);
    } else {
        update_flat(player, controls, status, seconds, intent, cues);
    }
    intent->person.teleported |= moved;
    ignore_spent_buttons(player, &intent->person);
    feel_grabs(player, status->input, cues);
    player->person = intent->person;
    flex_fingers(player, status, seconds);
    blackout_update(&player->blackout, status->stage->world, intent->person.head);
    teaching_update(player, controls, status, seconds, cues);
}
