/* The lab's state, shared by its files. */
#pragma once

#include "core/error.h"
#include "scenes/lab/lab.h"

/* An instrument's origin is the point that it measures at. Its body lies along +z from there, and
 * it is read from either side, along x. */
typedef enum InstrumentKind {
    INSTRUMENT_TAPE,
    INSTRUMENT_TAPE_END,
    INSTRUMENT_STOPWATCH,
    INSTRUMENT_PROBE,
    INSTRUMENT_COUNT
} InstrumentKind;

typedef struct Instrument {
    BodyId body; /* zero if the scene has none */
    Pose home;
    bool settled; /* at `rest`, since a hand or a script last moved it */
    vec3s rest;
    BodyId host; /* what it is hooked on, or zero */
    vec3s hook;  /* in the host's frame */
} Instrument;

/* It counts steps, so it keeps the simulation's time in slow motion and in a pause. */
typedef struct Stopwatch {
    int64_t started, stopped; /* values of Stage.steps */
    bool running;
    bool pressed; /* a hand has worked it */
} Stopwatch;

/* The body whose motion is plotted. */
typedef struct Subject {
    BodyId body;
    bool recording, held;
    bool rested; /* since its last run, so that its next move starts another */
    int steps, still_steps;
    BodyId pointed[HAND_COUNT];
    float dwell[HAND_COUNT]; /* s for which each hand has pointed at that */
} Subject;

typedef enum BoardButton {
    BOARD_OWN,
    BOARD_HEIGHT,
    BOARD_SPEED,
    BOARD_SPIN,
    BOARD_ENERGY,
    BOARD_CLEAR,
    BOARD_SAVE,
    BOARD_BUTTONS
} BoardButton;

enum { NO_BUTTON = -1, MAX_PRINTED_QUADS = 4096 };

/* All of the board but the run in progress, kept from frame to frame until one of these changes. */
typedef struct PrintedBoard {
    int page, revision;
    GraphAxis x, y;
    Quad quads[MAX_PRINTED_QUADS];
    int count;
} PrintedBoard;

struct Lab {
    Stage *stage;
    LabDef def;

    Pose rack;
    Instrument instruments[INSTRUMENT_COUNT];
    MeshId blade;
    Stopwatch watch;
    bool taken[HAND_COUNT]; /* the lab has this trigger until it is let go */

    Pose board;
    float scale; /* of the board's drawing */
    BodyId board_body;
    BoardButton page;
    int hovered[HAND_COUNT];     /* a BoardButton, or NO_BUTTON */
    bool drawn_back[HAND_COUNT]; /* from the board's face, so that its next touch presses */
    Graph own, motion;
    Subject subject;
    bool save_wanted;
    char message[sizeof(Error)];
    int64_t message_until; /* a step */
    PrintedBoard *printed;
};

/* panel.c: one with this face, on legs or on wires. The pen is left at `pose`. */
Prop *lab_panel_begin(const Lab *lab, const char *kind, Pose pose, vec2s size, Material face,
                      float ceiling);

/* rack.c: the rack, and what its instruments have in common. */
#define READ_FROM_LEFT quat_yaw_pitch(GLM_PI_2f, 0.0f) /* its -x side faces +z */
#define DISPLAY_INK V3(0.01f, 0.012f, 0.01f)
extern const Material lab_plastic, lab_nickel, lab_red;

void rack_build(Lab *lab);
/* Its pen draws trim. */
Prop *instrument_begin(Lab *lab, const char *kind, const Shape *shapes, int count);
/* `home` is in the rack's frame, unless `elsewhere` is given. */
void instrument_place(Lab *lab, InstrumentKind kind, Prop *prop, vec3s home, const Pose *elsewhere);
Pose instrument_shown(const Lab *lab, InstrumentKind kind, const Moment *moment);
bool instrument_is_out(const Lab *lab, InstrumentKind kind);
/* The frame of a face on the side of `pose` that is toward the head, `half` from `middle`. */
Pose instrument_face(Pose pose, vec3s middle, float half, const DrawList *list);
void rack_step(Lab *lab, const Input *input);
void rack_draw(const Lab *lab, const Moment *moment, DrawList *list);

/* tape.c */
void tape_build(Lab *lab);
/* Brings the other part to this one. */
void tape_gather(Lab *lab, InstrumentKind kind);
float tape_length(const Lab *lab);
void tape_draw(const Lab *lab, const Moment *moment, DrawList *list);

/* stopwatch.c */
void stopwatch_build(Lab *lab);
void stopwatch_set(Lab *lab, bool running);
double stopwatch_seconds(const Lab *lab);
void stopwatch_draw(const Lab *lab, const Moment *moment, DrawList *list);

/* probe.c */
void field_probe_build(Lab *lab);
void field_probe_draw(const Lab *lab, const Moment *moment, DrawList *list);

/* subject.c */
extern const Chart motion_charts[BOARD_CLEAR];
void subject_point(Lab *lab, const Input *input, int side, float seconds);
void subject_step(Lab *lab, const Input *input);

/* board.c: the board and its buttons. It is drawn as if of this size, about its middle. */
#define BOARD_SIZE V2(1.3f, 1.0f)
#define BUTTON_SIZE V2(0.236f, 0.078f)

void lab_board_build(Lab *lab);
vec2s lab_board_button_place(BoardButton button);
/* Returns whether the hand points at a button, which it presses if it fires or touches it. */
bool lab_board_point(Lab *lab, const Input *input, int side, bool fired, Cues *cues);

/* plot.c */
void plot_draw(const Lab *lab, DrawList *list);
