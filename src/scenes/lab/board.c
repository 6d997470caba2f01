/* The board that the graph is drawn on, and its buttons. */
#include "core/words.h"
#include "scenes/lab/state.h"

#define BUTTON_PITCH 0.252f
/* Both rows are at the foot, where a finger can reach them on a board that hangs high. */
#define PAGE_ROW (-0.345f)
#define ACTION_ROW (-0.445f)
#define FARTHEST 15.0f /* m from which it answers */
/* A hand's distances from the board, m: it takes the ray's place, presses, and may press again. */
#define POKE_NEAR 0.05f
#define POKE_TOUCH 0.002f
#define POKE_RELEASE 0.02f

enum { MESSAGE_STEPS = 10 * STEPS_PER_SECOND };

static const Material glass = {{{0.004f, 0.012f, 0.012f}}, 1.0f, .glow = 1.0f};

void lab_board_build(Lab *lab) {
    const LabDef *def = &lab->def;
    /* Turned only partway, it looks square in a flat view too. */
    lab->board = (Pose){def->board, quat_yaw_pitch(0.6f * vec3_yaw(def->board), 0.0f)};
    lab->scale = def->board_width > 0.0f ? def->board_width / BOARD_SIZE.x : 1.0f;
    lab->board_body = prop_fix(lab_panel_begin(
        lab, "graph", lab->board, glms_vec2_scale(BOARD_SIZE, lab->scale), glass, def->ceiling));
    lab->page = def->chart != NULL ? BOARD_OWN : BOARD_HEIGHT;
    lab->hovered[HAND_LEFT] = lab->hovered[HAND_RIGHT] = NO_BUTTON;
    lab->printed = ARENA_NEW(lab->stage->arena, PrintedBoard);
    const int target = words_find(lab->stage->target_names, "graph");
    if (target >= 0) {
        lab->stage->targets[target] = (StageTarget){.point = def->board};
    }
}

vec2s lab_board_button_place(BoardButton button) {
    const bool page = button < BOARD_CLEAR;
    const int column = (int)button - (page ? BOARD_SPEED : BOARD_ENERGY);
    return V2(BUTTON_PITCH * (float)column, page ? PAGE_ROW : ACTION_ROW);
}

static int button_at(const Lab *lab, vec3s point) {
    const vec3s at = glms_vec3_divs(pose_local_point(lab->board, point), lab->scale);
    for (int button = lab->def.chart == NULL; button < BOARD_BUTTONS; button++) {
        const vec2s place = lab_board_button_place((BoardButton)button);
        if (fabsf(at.x - place.x) < 0.5f * BUTTON_PITCH &&
            fabsf(at.y - place.y) < 0.5f * (PAGE_ROW - ACTION_ROW)) {
            return button;
        }
    }
    return NO_BUTTON;
}

static int button_aimed(const Lab *lab, const Hand *hand) {
    const Ray ray = ray_of(hand->aim),
              local = ray_of(pose_compose(pose_inverse(lab->board), hand->aim));
    const float distance = ray_hit_plane(local, VEC3_ZERO, VEC3_AHEAD);
    if (local.direction.z >= 0.0f || distance > FARTHEST) {
        return NO_BUTTON;
    }
    const Cast way = {.from = ray.origin, .to = ray_point(ray, distance), .ignores = GROUPS_UNSEEN};
    const int button = button_at(lab, way.to);
    const BodyId met = button != NO_BUTTON ? world_cast(lab->stage->world, &way).body : 0;
    return met == 0 || met == lab->board_body ? button : NO_BUTTON;
}

/* Where the forefinger, or the hand's tool, comes near the board's face. It goes by the real hand,
 * and not by its body, which is still in a pause and may not be solid. */
static Nearest feel_board(const Lab *lab, const Hand *hand, int side) {
    const World *world = lab->stage->world;
    const BodyId tool = lab->stage->hands[side].forms[FORM_TOOL].body;
    const vec3s tip = hand_fingertip(hand, side);
    const Nearest finger = {.point = tip, .distance = pose_local_point(lab->board, tip).z};
    if (tool == 0) {
        return finger;
    }
    const Nearest end = world_overlap(
        world,
        &(Overlap){.body = tool, .pose = hand->pose, .margin = POKE_NEAR, .only = lab->board_body});
    return end.body != 0 && end.distance < finger.distance ? end : finger;
}

bool lab_board_point(Lab *lab, const Input *input, int side, bool fired, Cues *cues) {
    const Hand *hand = &input->hands[side];
    const bool free = hand->present && input->grabs[side].held == 0;
    const bool feels =
        free && !hand_is_cursor(hand) &&
        glms_vec3_distance(hand->pose.position, lab->board.position) < lab->scale * BOARD_SIZE.x;
    const Nearest touch = feels ? feel_board(lab, hand, side) : (Nearest){.distance = -INFINITY};
    const bool poked = feels && lab->drawn_back[side] && touch.distance < POKE_TOUCH;
    lab->drawn_back[side] = touch.distance > (lab->drawn_back[side] ? POKE_TOUCH : POKE_RELEASE);

    const bool near = poked || fabsf(touch.distance) < POKE_NEAR;
    const int button = lab->hovered[side] = near   ? button_at(lab, touch.point)
                                            : free ? button_aimed(lab, hand)
                                                   : NO_BUTTON;
    if (button == NO_BUTTON || !(fired || poked)) {
        return button != NO_BUTTON;
    }
    cue_at(cues, &lab_click, lab->board.position, 0.8f, 0.7f);
    cue_haptic(cues, side, 0.4f, 0.015f);
    lab->message_until = 0;
    if (button == BOARD_CLEAR) {
        graph_clear(lab->page == BOARD_OWN ? &lab->own : &lab->motion);
    } else if (button == BOARD_SAVE) {
        lab->save_wanted = true;
    } else {
        lab->page = (BoardButton)button;
    }
    return true;
}

const Graph *lab_graph(const Lab *lab) {
    return lab->page == BOARD_OWN ? &lab->own : &lab->motion;
}

const Chart *lab_chart(const Lab *lab) {
    return lab->page == BOARD_OWN ? lab->def.chart : &motion_charts[lab->page];
}

bool lab_take_save(Lab *lab) {
    if (lab == NULL || !lab->save_wanted) {
        return false;
    }
    lab->save_wanted = false;
    return true;
}

void lab_tell(Lab *lab, const char *message) {
    enum { LINE_BYTES = 40 };
    /* A path has no spaces to wrap at, so a line may also end at a slash, or failing that anywhere
     * between two characters. */
    size_t used = 0;
    for (const char *at = message; *at != '\0' && used + LINE_BYTES + 2 < sizeof lab->message;) {
        int length = 0, broken = 0;
        for (; length < LINE_BYTES && at[length] != '\0'; length++) {
            broken =
                at[length] == ' ' || at[length] == '/' || at[length] == '\\' ? length + 1 : broken;
        }
        length = at[length] != '\0' && broken > 0 ? broken : length;
        while (length > 1 && ((uint8_t)at[length] & 0xc0) == 0x80) {
            length--;
        }
        used +=
            (size_t)snprintf(lab->message + used, sizeof lab->message - used, "%.*s\n", length, at);
        at += length;
    }
    lab->message_until = lab->stage->steps + MESSAGE_STEPS;
}
