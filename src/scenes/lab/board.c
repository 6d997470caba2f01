/* The board that the graph is drawn on, and its buttons. */
#include "core/words.h"
#include "scenes/lab/state.h"

#define RIM 0.03f
#define THICKNESS 0.03f
#define BUTTON_PITCH 0.252f
#define BUTTON_ROW 0.44f
#define FARTHEST 15.0f /* m from which it answers */

enum { MESSAGE_STEPS = 10 * STEPS_PER_SECOND };

/* Neither is metal, so that no arc seeks them. */
static const Material casing = {
    {{0.13f, 0.15f, 0.17f}}, 0.8f, .glow = 0.08f, .pattern = PATTERN_WORN};
static const Material glass = {{{0.004f, 0.012f, 0.012f}}, 1.0f, .glow = 1.0f};

static void add_leg(Prop *prop, float x, float floor, float top, float beam) {
    MeshPen *pen = &prop->pen;
    const float z = -THICKNESS - 0.5f * beam, foot = 0.2f + 0.1f * (top - floor);
    mesh_box(pen, V3(x, 0.5f * (floor + top), z), V3(beam, top - floor, beam));
    mesh_box(pen, V3(x, floor + 0.02f, z), V3(1.2f * beam, 0.04f, foot));
    if (x == 0.0f) {
        mesh_box(pen, V3(x, floor + 0.018f, z), V3(foot, 0.036f, 1.2f * beam));
    }
    prop_shadow(prop, V3(x, floor, z), V2(0.12f, 0.5f * foot), 0.35f);
}

BodyId lab_board_add_panel(const Lab *lab, const char *kind, Pose pose, vec2s size, float ceiling) {
    Prop *prop = prop_begin_fixed(lab->stage, kind);
    MeshPen *pen = &prop->pen;
    const vec2s half = glms_vec2_scale(size, 0.5f);
    const bool small = size.x < 0.5f * BOARD_SIZE.x;
    const float rim = small ? 0.6f * RIM : RIM * lab->scale, floor = -pose.position.y;
    pen->pose = pose;
    pen->material = glass;
    mesh_box(pen, V3(0.0f, 0.0f, -0.25f * THICKNESS), V3(size.x, size.y, 0.5f * THICKNESS));
    pen->material = lab->def.frame != NULL ? *lab->def.frame : casing;
    mesh_box(pen, V3(0.0f, 0.0f, -0.75f * THICKNESS), V3(size.x, size.y, 0.5f * THICKNESS));
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i, z = -0.35f * THICKNESS, depth = 1.4f * THICKNESS;
        mesh_box(pen, V3(0.0f, side * (half.y + 0.5f * rim), z),
                 V3(size.x + 2.0f * rim, rim, depth));
        mesh_box(pen, V3(side * (half.x + 0.5f * rim), 0.0f, z), V3(rim, size.y, depth));
        if (ceiling > 0.0f) {
            const vec3s eye = V3(0.8f * side * half.x, half.y + rim + 0.015f, z);
            mesh_torus(pen, eye, VEC3_AHEAD, 0.018f, 0.005f);
            MeshPen wire = *pen;
            wire.trim = true;
            mesh_cylinder(&wire, eye, V3(eye.x, ceiling + floor, z), 0.004f);
        } else if (!small) {
            add_leg(prop, side * (half.x - rim), floor, half.y, 1.3f * rim);
        }
    }
    if (small) {
        add_leg(prop, 0.0f, floor, 0.0f, 1.6f * rim);
    }
    return prop_fix(prop);
}

void lab_board_build(Lab *lab) {
    const LabDef *def = &lab->def;
    /* Turned only partway, it looks square in a flat view too. */
    lab->board = (Pose){def->board, quat_yaw_pitch(0.6f * vec3_yaw(def->board), 0.0f)};
    lab->scale = def->board_width > 0.0f ? def->board_width / BOARD_SIZE.x : 1.0f;
    lab->board_body = lab_board_add_panel(lab, "graph", lab->board,
                                          glms_vec2_scale(BOARD_SIZE, lab->scale), def->ceiling);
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
    return V2(BUTTON_PITCH * (float)column, page ? BUTTON_ROW : -BUTTON_ROW);
}

static int button_aimed(const Lab *lab, const Hand *hand) {
    const Ray ray = ray_of(hand->aim),
              local = ray_of(pose_compose(pose_inverse(lab->board), hand->aim));
    const float distance = ray_hit_plane(local, VEC3_ZERO, VEC3_AHEAD);
    if (local.direction.z >= 0.0f || distance > FARTHEST) {
        return NO_BUTTON;
    }
    const vec3s at = glms_vec3_divs(ray_point(local, distance), lab->scale);
    for (int button = lab->def.chart == NULL; button < BOARD_BUTTONS; button++) {
        const vec2s place = lab_board_button_place((BoardButton)button);
        if (fabsf(at.x - place.x) < 0.5f * BUTTON_PITCH &&
            fabsf(at.y - place.y) < 0.75f * BUTTON_SIZE.y) {
            const Cast way = {
                .from = ray.origin, .to = ray_point(ray, distance), .ignores = GROUPS_UNSEEN};
            const BodyId met = world_cast(lab->stage->world, &way).body;
            return met == 0 || met == lab->board_body ? button : NO_BUTTON;
        }
    }
    return NO_BUTTON;
}

bool lab_board_point(Lab *lab, const Input *input, int side, bool fired, Cues *cues) {
    const bool free = input->hands[side].present && input->grabs[side].held == 0;
    const int button = lab->hovered[side] =
        free ? button_aimed(lab, &input->hands[side]) : NO_BUTTON;
    if (button == NO_BUTTON || !fired) {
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
