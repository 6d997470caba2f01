/* What every scene stands on: one physics world, the props and lamps in it, and the person's hands.
 * It lives in an arena, and its state is a function of the seed, the settings and the input. */
#pragma once

#include "frame/common_settings.h"
#include "physics/rigid/world.h"
#include "stage/grab.h"
#include "stage/groups.h"
#include "stage/hand_bodies.h"
#include "stage/hooks.h"

enum { MAX_TARGETS = 32, MAX_LAMPS = 16, MAX_ATTACHED = 12 };

/* Where things are, for the player. */
typedef struct Layout {
    vec3s gaze;               /* what the flat view looks at, at first, from (0, EYE_HEIGHT, 0) */
    Pose sign;                /* the centre of the sign, which is read from its +z side */
    vec2s roam_min, roam_max; /* x and z of the floor that can be walked and teleported on */
    const char *hint; /* a variant's own words for the sign, in place of Scene.hint; or NULL */
    /* While this setting of the scene is not 0, the head is at `lookout`, wherever that moves.
     * Whoever tries to walk away turns it to 0, and is back at the start. It may be NULL. */
    const Setting *lookout_setting;
    Pose lookout;
    bool strokes; /* a cursor that is pulled down while it fires gives a shot its power */
} Layout;

/* Something that a script can name. */
typedef struct StageTarget {
    BodyId body; /* or zero */
    vec3s point; /* in the body's frame; in the world if there is no body, or if `pinned` */
    bool pinned;
} StageTarget;

/* All of it outlives the stage. Setting values change between steps. */
typedef struct StageDef {
    uint64_t seed;
    SettingGroup settings, common;
    const char *const *target_names; /* ends with NULL */
    const struct GoalSet *goals;     /* or NULL */
} StageDef;

typedef struct Stage {
    /* ---- For a scene to read ---- */
    Arena *arena;    /* to allocate from, in `create` only */
    MeshSet *meshes; /* to add to, in `create` only */
    uint64_t seed;
    SettingGroup settings; /* the scene's own */
    SettingGroup common;   /* never let render.*, audio.*, view.* or comfort.* change the state */
    World *world;
    int64_t steps; /* that are complete */
    Input input;   /* of the latest step */

    /* ---- For a scene to set ---- */
    Layout layout;
    /* The low and high corners of where loose props may be; one that strays is brought home. Zero
     * means the roam box and 3 m more, from 2 m under the floor to 12 m above it. */
    vec3s bounds[2];
    Environment environment; /* a `draw` hook may change the frame's copy */
    Light lamps[MAX_LAMPS];  /* fixed ones, until they are baked: see stage_add_lamp */
    int lamp_count;
    /* In the order of Scene.targets. The first prop whose kind is a target's name becomes it. */
    StageTarget targets[MAX_TARGETS];
    /* A substance's own knock, or NULL for one that makes no sound at all. At first each is a stock
     * one, which leaves the choice to the part's Timbre. See stage/knocks.h. */
    const Sound *knocks[MAX_SUBSTANCES];
    float loud_speed;        /* an impact this fast is at full gain; 4 m/s at first */
    bool in_orbit;           /* world.gravity does not apply */
    const struct Prop *tool; /* what each hand carries, such as a wand: see prop_end */
    bool draws_tool;         /* or the scene draws something there itself: see hand_tool_pose */
    Acoustics acoustics;     /* of the whole scene, apart from its room */
    struct {
        vec3s low, high; /* its corners */
        Acoustics acoustics;
    } room;
    float sound_trim; /* dB on all that is heard, to make it as loud as the other scenes */
    struct Lab *lab;  /* its instruments and graph, or NULL: see scenes/lab/lab.h */
    /* In a step: a setting to change after it, as the menu would; or NULL. */
    const Setting *wanted_setting;
    double wanted_value;

    /* ---- The stage's own ---- */
    const char *const *target_names;
    struct {
        Hooks hooks;
        void *state;
    } attached[MAX_ATTACHED];
    int attached_count;
    struct Placement *placements; /* by body slot */
    const BakedLight *baked;      /* or NULL, if nobody is to see it */
    BodyId held[HAND_COUNT];
    HandBodies hands[HAND_COUNT];
    Pose jumps[HAND_COUNT]; /* the rigid motion of each hand in the latest teleport */
    Grabber grabbers[HAND_COUNT];
    struct GoalState *goals;      /* see goals.h */
    struct Knocks *recent_knocks; /* these two are for the ear alone, and no part of the state */
    struct Rubs *rubs;
} Stage;

/* ---- For scenes ---- */

/* Replaces the default world, before anything is in it. `max_bodies` and `max_parts` are on top of
 * room for a furnished scene. */
void stage_remake_world(Stage *stage, WorldDef def);
/* Hooks are called in the order in which they were attached, after the scene's own. */
void stage_attach(Stage *stage, const Hooks *hooks, void *state);
void stage_add_lamp(Stage *stage, const Light *lamp);
/* Where targets[index] is now. */
vec3s stage_locate(const Stage *stage, int index);
bool stage_in_room(const Stage *stage, vec3s point);
/* The time at the moment being drawn, s. */
double stage_clock(const Stage *stage, const Moment *moment);

/* Where to draw a body: between the last two steps, or, if a hand holds it and nothing is in its
 * way, where the hand will be when the frame is seen. */
Pose stage_pose(const Stage *stage, BodyId id, const Moment *moment);
/* The same for any body that is drawn toward a goal: `goal` was that in the last step, and `newer`
 * is that when the frame is seen. */
Pose stage_hindered_pose(const Stage *stage, BodyId id, Pose goal, Pose newer,
                         const Moment *moment);
/* For Instance.highlight: bright if a hand would take it, and faint while it is held. */
float stage_highlight(BodyId id, const Moment *moment);
/* Draws `look` at the pose of a body that is no prop, with its highlight. `look->pose` is the
 * mesh's place in the body, and may be left zero. */
void stage_draw_body(const Stage *stage, BodyId id, const Instance *look, const Moment *moment,
                     DrawList *list);

/* ---- For the loop ---- */

Stage *stage_create(Arena *arena, const StageDef *def);
/* Advances by STEP_SECONDS: the hands, `prepare`, the world and its sounds, and `step`. */
void stage_step(Stage *stage, const Person *person, Cues *cues);
/* Between steps. It takes the body from any hand. A closed hand that is empty grips afresh. */
void stage_place(Stage *stage, BodyId id, Pose pose, vec3s velocity, vec3s spin);
/* Between steps, by the hooks of the same names. False or zero if the scene will not. */
bool stage_lose(Stage *stage, BodyId id);
BodyId stage_make(Stage *stage, const char *kind, int tag);
/* Whether Layout.lookout applies. */
bool stage_looks_out(const Stage *stage);
void stage_draw(const Stage *stage, const Moment *moment, DrawList *list);
Results stage_report(const Stage *stage);
Digest stage_digest(const Stage *stage);
const char *stage_check(const Stage *stage);
void stage_polylines(const Stage *stage, const PolylineSink *sink);
