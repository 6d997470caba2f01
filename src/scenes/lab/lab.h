/* Instruments and a graph, for any scene. At the end of its `create`:
 *
 *     lab_build(stage, &(LabDef){.board = ..., .rack = ...});
 *
 * with LAB_TARGETS among its targets, and lab_click among its sounds.
 *
 * Instruments touch nothing, and stay where they are let go. Their state is part of the scene's.
 * What the board shows is not: it outlives the stage, and nothing else depends on it. */
#pragma once

#include "scenes/lab/graph.h"
#include "scenes/shared/shorthand.h"

#define LAB_TARGETS "stopwatch", "tape", "tape-end", "graph"

extern const Sound lab_click;

typedef struct Lab Lab;

/* Zero means none in every field after `rack`. */
typedef struct LabDef {
    /* Their middles. Each is turned to face the start, and stands on the floor. */
    vec3s board, rack;
    float board_width;     /* m; zero means 1.3 */
    float ceiling;         /* the height from which the board hangs instead */
    const Material *frame; /* zero means that of a screen in a laboratory */

    void *user; /* for the two functions */
    /* The scene's own pair of quantities. `record` is called after each of its steps. */
    const Chart *chart;
    void (*record)(void *user, Graph *graph);
    /* A probe, whose target is "probe". */
    vec3s (*field)(const void *user, vec3s point);
    const char *field_unit, *field_result; /* such as "T", and its name in the report */

    /* Where these lie, if not on the rack. */
    const Pose *probe_home, *stopwatch_home;
    float stopwatch_speed; /* m/s: its dial also shows how far that has gone */
} LabDef;

/* Sets Stage.lab. */
void lab_build(Stage *stage, const LabDef *def);

/* ---- For scenes ---- */

/* Starts a run of a body's motion, as it is launched. */
void lab_follow(Lab *lab, BodyId body);
/* Starts the stopwatch from zero or stops it, as a light gate would, until a hand has worked it. */
void lab_gate_stopwatch(Lab *lab, bool running);
/* Its reading if a hand has stopped it in this step, and otherwise NAN. */
double lab_just_timed(const Lab *lab);
vec3s lab_stopwatch_position(const Lab *lab);
/* Whether the probe has been taken from its place. If so, writes where its tip is. */
bool lab_probe_tip(const Lab *lab, vec3s *tip);
/* As the probe does: to three figures, such as "12.3 mT". */
void lab_format(char *text, size_t size, float value, const char *unit);

/* ---- For the loop. All but lab_press take a NULL `lab`. ---- */

/* Takes over the graphs of the stage that this one replaces. */
void lab_inherit(Lab *lab, const Lab *before);
/* Each frame of a pause: works the board. Returns an instrument that the hand pressed, or zero. */
BodyId lab_point_paused(Lab *lab, const Input *input, int side, float seconds, Cues *cues);
bool lab_has_button(const Lab *lab, BodyId body);
/* Between steps: as the trigger does to an instrument that has a button. */
void lab_press(Lab *lab, BodyId instrument);
/* Whether Save was pressed since the last call. */
bool lab_take_save(Lab *lab);

/* ---- For saving ---- */

/* The graph that is on the board, and how. */
const Graph *lab_graph(const Lab *lab);
const Chart *lab_chart(const Lab *lab);
/* Shows a message on the board for a while. */
void lab_tell(Lab *lab, const char *message);
