/* What the instruments have in common, and the rack that they hang on. */
#include "core/words.h"
#include "scenes/lab/state.h"

#define RACK_SIZE V2(0.44f, 0.3f)
#define RACK_DEPTH 0.1f /* m: what is let go this near its face goes back on its peg */
#define PEG_LENGTH 0.035f
#define HOME_REACH 0.03f /* m */
#define HOOK_REACH 0.02f /* m from a loose thing */
#define CAPTION_RANGE 6.0f

static const Material hardboard = {
    {{0.075f, 0.045f, 0.024f}}, 0.9f, .glow = 0.35f, .pattern = PATTERN_WOOD};
const Material lab_plastic = {{{0.025f, 0.026f, 0.03f}}, 0.45f};
const Material lab_nickel = {{{0.7f, 0.68f, 0.62f}}, 0.3f, 1.0f, .glow = 0.04f};
const Material lab_red = {{{0.6f, 0.03f, 0.02f}}, 0.4f, .glow = 0.3f};

Prop *instrument_begin(Lab *lab, const char *kind, const Shape *shapes, int count) {
    Prop *prop = prop_begin(lab->stage, &(BodyDef){.kind = kind,
                                                   .mass = 0.1f,
                                                   .groups = GROUP_INSTRUMENT,
                                                   .ignores = UINT32_MAX,
                                                   .weightless = true,
                                                   .asleep = true,
                                                   .grabbable = true});
    prop->pen.material = lab_plastic; /* so that no arc seeks it */
    for (int i = 0; i < count; i++) {
        mesh_collider(&prop->pen, shapes[i]);
    }
    prop->pen.trim = true;
    prop->pen.sides = 48;
    return prop;
}

void instrument_place(Lab *lab, InstrumentKind kind, Prop *prop, vec3s home,
                      const Pose *elsewhere) {
    Stage *stage = lab->stage;
    home.z = PEG_LENGTH;
    const Pose pose =
        elsewhere != NULL ? *elsewhere : pose_compose(lab->rack, (Pose){home, READ_FROM_LEFT});
    const BodyId body = prop_place(prop, pose);
    lab->instruments[kind] =
        (Instrument){.body = body, .home = pose, .settled = true, .rest = pose.position};
    const int target = words_find(stage->target_names, prop->body.kind);
    if (target >= 0) {
        stage->targets[target] = (StageTarget){.body = body};
    }
}

static bool has_probe(const Lab *lab) {
    return lab->def.field != NULL && lab->def.probe_home == NULL;
}

static void add_peg(MeshPen *pen, float x, float y) {
    const vec3s tip = V3(x, y, PEG_LENGTH + 0.01f);
    mesh_cylinder(pen, V3(x, y, 0.0f), tip, 0.003f);
    mesh_capsule(pen, tip, glms_vec3_add(tip, V3(0.0f, 0.008f, 0.003f)), 0.003f);
}

/* Rows of holes, and the pegs that the instruments rest on. */
static void add_pegs(const Lab *lab, MeshPen *pen) {
    enum { COLUMNS = 14, ROWS = 4 };
    const float pitch = 0.03f;
    pen->trim = true;
    pen->sides = 8;
    pen->material = (Material){{{0.004f, 0.003f, 0.002f}}, 1.0f};
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int row = i / COLUMNS;
        mesh_rectangle(pen,
                       V3(pitch * ((float)(i % COLUMNS) - 0.5f * (COLUMNS - 1)),
                          pitch * (float)(row + 1), 0.0005f),
                       0.005f, 0.005f);
    }
    pen->material = lab_nickel;
    add_peg(pen, -0.174f, 0.084f);
    for (int side = -1; side <= 1; side += 2) {
        add_peg(pen, 0.018f * (float)side - 0.003f, 0.035f);
        if (lab->def.stopwatch_home == NULL) {
            add_peg(pen, 0.02f * (float)side + 0.135f, 0.019f);
        }
        if (has_probe(lab)) {
            add_peg(pen, side < 0 ? -0.1f : 0.11f, side < 0 ? -0.0635f : -0.074f);
        }
    }
}

void rack_build(Lab *lab) {
    lab->rack = (Pose){lab->def.rack, quat_facing(vec3_level(lab->def.rack))};
    Prop *rack = lab_panel_begin(lab, "rack", lab->rack, RACK_SIZE, hardboard, 0.0f);
    add_pegs(lab, &rack->pen);
    prop_fix(rack);
    tape_build(lab);
    stopwatch_build(lab);
    if (lab->def.field != NULL) {
        field_probe_build(lab);
    }
}

bool instrument_is_out(const Lab *lab, InstrumentKind kind) {
    const Instrument *instrument = &lab->instruments[kind];
    return instrument->body != 0 &&
           !glms_vec3_eqv(world_position(lab->stage->world, instrument->body),
                          instrument->home.position);
}

static bool is_undisturbed(const Instrument *instrument, const World *world) {
    return instrument->settled &&
           glms_vec3_eqv(world_position(world, instrument->body), instrument->rest);
}

Pose instrument_shown(const Lab *lab, InstrumentKind kind, const Moment *moment) {
    const Instrument *instrument = &lab->instruments[kind];
    const Stage *stage = lab->stage;
    Pose pose = stage_pose(stage, instrument->body, moment);
    if (world_has(stage->world, instrument->host) && is_undisturbed(instrument, stage->world)) {
        pose.position = pose_point(stage_pose(stage, instrument->host, moment), instrument->hook);
    }
    return pose;
}

Pose instrument_face(Pose pose, vec3s middle, float half, const DrawList *list) {
    const float side = pose_local_point(pose, list->head.position).x < 0.0f ? -1.0f : 1.0f;
    middle.x = side * half;
    return pose_compose(pose, (Pose){middle, quat_yaw_pitch(side * GLM_PI_2f, 0.0f)});
}

static void put(Instrument *instrument, World *world, Pose pose) {
    world_place(world, instrument->body, pose);
    instrument->rest = pose.position;
    instrument->settled = true;
}

/* It has been let go, or moved by a script or in a pause. */
static void settle(Lab *lab, InstrumentKind kind) {
    World *world = lab->stage->world;
    Instrument *instrument = &lab->instruments[kind];
    const Pose pose = world_pose(world, instrument->body);
    const vec3s off = glms_vec3_abs(pose_local_point(lab->rack, pose.position));
    const bool racked =
        (off.x < 0.5f * RACK_SIZE.x && off.y < 0.5f * RACK_SIZE.y && off.z < RACK_DEPTH) ||
        glms_vec3_distance(pose.position, instrument->home.position) < HOME_REACH;
    instrument->host = 0;
    put(instrument, world, racked ? instrument->home : pose);
    Instrument *end = &lab->instruments[INSTRUMENT_TAPE_END];
    if (racked && kind == INSTRUMENT_TAPE && !world_is_held(world, end->body)) {
        end->host = 0;
        put(end, world, end->home);
    } else if (!racked && kind <= INSTRUMENT_TAPE_END) {
        instrument->host = world_nearest(world, &(Proximity){.point = pose.position,
                                                             .reach = HOOK_REACH,
                                                             .ignores = GROUPS_UNSEEN,
                                                             .among = AMONG_LOOSE})
                               .body;
    }
    if (instrument->host != 0) {
        instrument->hook = pose_local_point(world_pose(world, instrument->host), pose.position);
    }
}

static bool is_in_hand(const Instrument *instrument, const Input *input) {
    return instrument->body != 0 && (input->grabs[HAND_LEFT].held == instrument->body ||
                                     input->grabs[HAND_RIGHT].held == instrument->body);
}

void rack_step(Lab *lab, const Input *input) {
    World *world = lab->stage->world;
    for (InstrumentKind kind = 0; kind < INSTRUMENT_COUNT; kind++) {
        Instrument *instrument = &lab->instruments[kind];
        const BodyId id = instrument->body;
        if (id == 0) {
            continue;
        }
        if (is_in_hand(instrument, input)) {
            instrument->settled = false;
        } else if (!is_undisturbed(instrument, world)) {
            settle(lab, kind);
        } else if (world_has(world, instrument->host)) {
            const vec3s hook = pose_point(world_pose(world, instrument->host), instrument->hook);
            if (!glms_vec3_eqv(hook, instrument->rest)) {
                put(instrument, world, (Pose){hook, world_pose(world, id).orientation});
            }
        }
    }
}

static void draw_caption(const Lab *lab, vec2s at, const char *words, DrawList *list) {
    draw_words(list, pose_compose(lab->rack, pose_at(V3(at.x, at.y, 0.002f))), 0.026f,
               V3(0.7f, 0.66f, 0.58f), "%s", words);
}

void rack_draw(const Lab *lab, const Moment *moment, DrawList *list) {
    const vec3s head = pose_local_point(lab->rack, list->head.position);
    if (head.z > 0.0f && glms_vec3_norm(head) < CAPTION_RANGE) {
        const char *foot = has_probe(lab) ? "Field probe" : "Take what you need";
        for (InstrumentKind kind = 0; kind < INSTRUMENT_COUNT; kind++) {
            foot = is_in_hand(&lab->instruments[kind], moment->input) ? "Let go here to put it back"
                                                                      : foot;
        }
        draw_caption(lab, V2(-0.085f, -0.012f), "Tape", list);
        draw_caption(lab, V2(0.135f, -0.012f), lab->def.stopwatch_home == NULL ? "Stopwatch" : "",
                     list);
        draw_caption(lab, V2(0.0f, -0.122f), foot, list);
    }
    tape_draw(lab, moment, list);
    stopwatch_draw(lab, moment, list);
    if (lab->def.field != NULL) {
        field_probe_draw(lab, moment, list);
    }
}
