/* The lab's hooks, and who gets a trigger. */
#include "scenes/lab/state.h"

const Sound lab_click = {.seconds = 0.08f,
                         .layers = {{WAVE_NOISE, 0.6f, 3800.0f, .decay = 0.004f},
                                    {WAVE_SINE, 0.25f, 2100.0f, .decay = 0.012f}}};

bool lab_has_button(const Lab *lab, BodyId body) {
    return lab != NULL && (body == lab->instruments[INSTRUMENT_STOPWATCH].body ||
                           body == lab->instruments[INSTRUMENT_TAPE].body ||
                           body == lab->instruments[INSTRUMENT_TAPE_END].body);
}

void lab_press(Lab *lab, BodyId instrument) {
    if (instrument == lab->instruments[INSTRUMENT_STOPWATCH].body) {
        stopwatch_set(lab, !lab->watch.running);
        lab->watch.pressed = true;
    } else {
        const bool is_case = instrument == lab->instruments[INSTRUMENT_TAPE].body;
        tape_gather(lab, is_case ? INSTRUMENT_TAPE : INSTRUMENT_TAPE_END);
    }
}

/* The instrument that a hand's trigger would work, with its click if it is pulled. The probe leaves
 * the trigger to the scene, so that one hand can strike an arc and read its field. */
static BodyId reach_button(const Lab *lab, const Grab *grab, int side, bool fired, Cues *cues) {
    const BodyId id = grab->held != 0 ? grab->held : grab->hovered;
    const bool watch = id == lab->instruments[INSTRUMENT_STOPWATCH].body;
    if (!fired || !(watch || lab_has_button(lab, grab->held))) {
        return 0;
    }
    cue_at(cues, &lab_click, world_position(lab->stage->world, id), 0.6f,
           watch && !lab->watch.running ? 1.0f : 0.8f);
    cue_haptic(cues, side, 0.5f, 0.015f);
    return id;
}

BodyId lab_point_paused(Lab *lab, const Input *input, int side, float seconds, Cues *cues) {
    if (lab == NULL) {
        return 0;
    }
    subject_point(lab, input, side, seconds);
    return lab_board_point(lab, input, side, input->fired[side], cues)
               ? 0
               : reach_button(lab, &input->grabs[side], side, input->fired[side], cues);
}

static void intercept(void *state, Input *input, Cues *cues) {
    Lab *lab = state;
    for (int side = 0; side < HAND_COUNT; side++) {
        /* The stage takes a trigger that was hidden from it for a new press at every step. */
        const bool fired = input->fired[side] && !lab->taken[side];
        subject_point(lab, input, side, STEP_SECONDS);
        const bool on_board = lab_board_point(lab, input, side, fired, cues);
        const BodyId pressed =
            reach_button(lab, &input->grabs[side], side, fired && !on_board, cues);
        if (pressed != 0) {
            lab_press(lab, pressed);
        }
        const bool used = on_board || pressed != 0;
        lab->taken[side] = fired ? used : lab->taken[side] && input->hands[side].fire;
        if (lab->taken[side]) {
            input->fired[side] = input->hands[side].fire = false;
        }
    }
}

static void step(void *state, const Input *input, Cues *cues) {
    Lab *lab = state;
    (void)cues;
    rack_step(lab, input);
    if (lab->def.record != NULL) {
        lab->def.record(lab->def.user, &lab->own);
    }
    subject_step(lab, input);
}

static void draw(const void *state, const Moment *moment, DrawList *list) {
    plot_draw(state, list);
    rack_draw(state, moment, list);
}

static void report(const void *state, Results *results) {
    const Lab *lab = state;
    results_add(results, "stopwatch_s", stopwatch_seconds(lab));
    results_add(results, "tape_m", (double)tape_length(lab));
    if (lab->def.field != NULL) {
        const vec3s tip =
            world_position(lab->stage->world, lab->instruments[INSTRUMENT_PROBE].body);
        results_add(results, lab->def.field_result,
                    (double)glms_vec3_norm(lab->def.field(lab->def.user, tip)));
    }
}

static void digest(const void *state, Digest *out) {
    const Lab *lab = state;
    digest_int(out, lab->watch.started);
    digest_int(out, lab->watch.stopped);
    digest_ints(out,
                (const int[]){lab->watch.running, lab->watch.pressed, lab->taken[HAND_LEFT],
                              lab->taken[HAND_RIGHT]},
                4);
    for (int kind = 0; kind < INSTRUMENT_COUNT; kind++) {
        digest_int(out, lab->instruments[kind].host);
    }
}

void lab_build(Stage *stage, const LabDef *def) {
    Lab *lab = stage->lab = ARENA_NEW(stage->arena, Lab);
    lab->stage = stage;
    lab->def = *def;
    lab_board_build(lab);
    rack_build(lab);
    stage_attach(
        stage,
        &(Hooks){
            .intercept = intercept, .step = step, .draw = draw, .report = report, .digest = digest},
        lab);
}

void lab_inherit(Lab *lab, const Lab *before) {
    if (lab == NULL || before == NULL) {
        return;
    }
    lab->motion = before->motion;
    if (lab->def.chart == before->def.chart) {
        lab->own = before->own;
        lab->page = before->page;
    }
}

bool lab_probe_tip(const Lab *lab, vec3s *tip) {
    const bool out = instrument_is_out(lab, INSTRUMENT_PROBE);
    if (out) {
        *tip = world_position(lab->stage->world, lab->instruments[INSTRUMENT_PROBE].body);
    }
    return out;
}
