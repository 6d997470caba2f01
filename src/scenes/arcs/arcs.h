/* The arcs scene's state, shared by its files. A trigger (firing.c) picks what to strike
 * (conductors.c), and feeds a channel across each gap on the way (channel.c). */
#pragma once

#include "discharge/arc_path.h"
#include "discharge/field.h"
#include "scenes/lab/lab.h"
#include "scenes/shared/hall.h"
#include "scenes/shared/sparks.h"

enum {
    ARCS_STYLE,
    ARCS_DURATION,
    ARCS_MIN_ANGLE,
    ARCS_MAX_ANGLE,
    ARCS_STEPS,
    ARCS_GUIDE,
    ARCS_VOLTAGE,
    ARCS_LAYOUT,
    ARCS_SPHERE,
    ARCS_GAP,
    ARCS_SETTING_COUNT
};
typedef enum ArcStyle { STYLE_PLASMA, STYLE_SMOOTH, STYLE_JAGGED } ArcStyle;

/* The targets that no prop's kind fills in. The knobs come first. */
enum { ARCS_TARGET_CAGE = 7, ARCS_TARGET_COIL, ARCS_TARGET_RAILING };

#define EMITTER_CENTRE V3(0.0f, 2.9f, -3.9f)
#define EMITTER_RADIUS 0.46f
#define KNOB_RADIUS 0.1f
#define WAND_TIP V3(0.0f, 0.0f, -0.36f)
#define WAND_TIP_RADIUS 0.016f
#define WAND_SHARE 0.2f /* of the sphere's voltage, on a wand that fires */
#define LEAST_KILOVOLTS 10.0f
#define MOST_KILOVOLTS 3000.0f

enum { RECEPTOR_COUNT = 3, MAX_CHANNELS = 28, MAX_HOPS = 10, MAX_SCORCHES = 96 };

typedef enum TerminalKind {
    TERMINAL_NONE,
    TERMINAL_AIR,
    TERMINAL_EMITTER,
    TERMINAL_KNOB,  /* earthed */
    TERMINAL_FIXED, /* earthed */
    TERMINAL_WAND,  /* earthed, unless it is the source */
    TERMINAL_LOOSE, /* passes the arc on */
} TerminalKind;

/* Where an arc starts or ends. */
typedef struct Terminal {
    TerminalKind kind;
    BodyId body;  /* zero for a wand and the air */
    int hand;     /* of a wand */
    vec3s offset; /* in the frame of its body or wand */
    vec3s point;  /* in the world, at the last step */
    float radius; /* if `point` is the middle of a small ball or rod; zero on a surface */
} Terminal;

typedef enum ChannelKind {
    CHANNEL_ARC,
    CHANNEL_BRIDGE, /* from wand to wand: it keeps its path, and bows */
    CHANNEL_LEADER, /* a spark that ends in the air */
    CHANNEL_BRUSH,  /* streamers, and no spark */
} ChannelKind;

/* The discharge across one gap. */
typedef struct Channel {
    ChannelKind kind;
    Terminal from, to;
    ArcPath path;  /* no points until its first strike */
    ArcPath ghost; /* the path before, which lingers as an afterglow */
    uint32_t seed, ghost_seed;
    float path_age;   /* s */
    float rise;       /* m that its heat has lifted its middle */
    float burn;       /* s until it goes out, unless it is fed */
    float dark;       /* s since it went out */
    float core, glow; /* 0 to 1: the brightness of its thin core, and of its halo and light */
    float ghost_glow;
} Channel;

/* What one hand's trigger is doing. */
typedef struct Firing {
    Terminal aimed; /* the conductor that it points at, if any */
    int knob;       /* the one nearest to where it points */
    bool own;       /* the wand throws the arc itself */
    bool active, counted;
    float remaining; /* s */
    uint32_t luck;   /* seeds the air's unevenness, for one path's life */
    float luck_age;
} Firing;

typedef enum WandBridge { BRIDGE_NONE, BRIDGE_BURNING, BRIDGE_SNAPPED } WandBridge;

/* What an arc leaves where it struck. */
typedef struct ArcMark {
    BodyId body;
    vec3s offset, normal; /* in the body's frame */
    float radius, darkness;
    float age, cooling; /* s since it was first struck, and last */
} ArcMark;

/* The arc that casts the shadows. */
typedef struct ArcGlare {
    bool on;
    vec3s position;
    float age; /* s since it last changed */
} ArcGlare;

enum { TUBE_COUNT = 3, BULB_COUNT = 2, BALLOON_COUNT = 3 };

typedef struct FluorescentTube {
    BodyId body;
    float glow; /* 0 to 1 */
} FluorescentTube;

typedef struct LightBulb {
    BodyId body; /* zero once it has burst */
    float heat;  /* it is fully lit at 1 */
    float strain;
} LightBulb;

typedef struct FoilBalloon {
    BodyId body;   /* zero once it has popped */
    float burning; /* s since it was struck */
} FoilBalloon;

typedef struct FieldToys {
    FluorescentTube tubes[TUBE_COUNT];
    LightBulb bulbs[BULB_COUNT];
    FoilBalloon balloons[BALLOON_COUNT];
    BodyId wire; /* zero once it has melted */
    float wire_kelvin, melted_for;
    BodyId cage;
    Prop *bulb_stump, *rag;
    MeshId bulb_glass;
    int bulbs_burst, balloons_popped;
    int remains_added;                     /* by a script */
    float brightest_tube, brightest_caged; /* so far */
} FieldToys;

typedef struct TeslaCoil {
    bool singing;
    int steps; /* into its tune */
    int notes; /* played so far */
    Terminal from, to;
} TeslaCoil;

/* The channels of one arc, in order. */
typedef struct ArcChain {
    int channels[MAX_HOPS];
    int count;
    int onward; /* as in ArcRoute */
} ArcChain;

typedef struct Arcs {
    Stage *stage;
    Random random;
    bool is_gap; /* arcs.layout */
    BodyId emitter;
    BodyId receptors[RECEPTOR_COUNT];
    BodyId earthed_sphere;
    BodyId lever;
    JointId lever_hinge;
    float kilovolts;
    float set_kilovolts; /* arcs.voltage, when it last moved the lever */
    float breakdown;     /* V, of the sphere gap */

    Firing firings[HAND_COUNT];
    WandBridge bridge;
    Channel channels[MAX_CHANNELS];
    ArcChain latest; /* to strike */
    ArcGlare glare;
    Sparks sparks;
    ArcMark scorches[MAX_SCORCHES];
    int next_scorch;
    FieldToys toys;
    TeslaCoil coil;
    int strikes, knob_strikes, wand_strikes, prop_strikes, fixture_strikes, wand_arcs, bridges;
} Arcs;

/* The longest way through air that the sphere's voltage can strike, m. */
static inline float arcs_reach(const Arcs *arcs) {
    return 1000.0f * arcs->kilovolts / STREAMER_FIELD;
}

/* props.c */

void arcs_furnish(Arcs *arcs);

/* conductors.c */

Terminal terminal_in_air(vec3s point);
Terminal terminal_on_body(const Arcs *arcs, TerminalKind kind, BodyId body, vec3s point);
Terminal terminal_emitter(const Arcs *arcs);
Terminal terminal_knob(const Arcs *arcs, int knob);
/* TERMINAL_NONE if that hand has no wand in it. */
Terminal terminal_wand(const Arcs *arcs, int hand);
/* Moves it on to the last step. It becomes TERMINAL_NONE if what it was on is gone. */
void terminal_follow(const Arcs *arcs, Terminal *terminal);
vec3s terminal_shown(const Arcs *arcs, const Terminal *terminal, const Moment *moment);
/* Whether they are on one body, or one wand. */
bool terminal_shares(const Terminal *a, const Terminal *b);
/* The air between them, m. */
float terminal_gap(const Terminal *a, const Terminal *b);

/* The conducting place on a body that is nearest to a point; TERMINAL_NONE if it has none, or
 * the cage shields it. */
Terminal conductor_nearest(const Arcs *arcs, BodyId body, vec3s point);
/* The conductor that a hand points at, or nearly; TERMINAL_NONE if there is none. */
Terminal conductor_aimed(const Arcs *arcs, int hand);

/* route.c */

/* The gaps that an arc crosses, in order. */
typedef struct ArcRoute {
    Terminal from[MAX_HOPS], to[MAX_HOPS];
    int count;
    int onward; /* how many of them lie beyond what was aimed at */
    float air;  /* their sum, m */
} ArcRoute;

/* To `goal`, through the metal that is near the way, and on to earth if `reach` allows. The way to
 * the goal itself may be longer than that, and is infinite if solids shut it off. */
ArcRoute route_guided(const Arcs *arcs, Terminal source, Terminal goal, float reach);
/* Across the shortest gap each time, until it is earthed or `reach` is spent. Its first gap may be
 * longer than that. */
ArcRoute route_by_field(const Arcs *arcs, Terminal source, float reach, uint32_t luck);

/* obstacles.c */

/* Whether the gap is clear of solids, or there is a way round them. */
bool obstacles_let_by(const Arcs *arcs, const Terminal *from, const Terminal *to);
/* Gives a channel a new path, which keeps out of them if it can. */
void obstacles_grow_path(Arcs *arcs, Channel *channel, ArcPathDef def);

/* firing.c */

extern const Sound arc_snap, arc_buzz, arc_hiss;
void firing_step(Arcs *arcs, Cues *cues);

/* channel.c */

enum { MAX_FORKS = 14, FORK_POINTS = 28 };
#define PATH_LIFE 0.4f /* how long a sustained arc keeps one path, s */

typedef struct Fork {
    vec3s points[FORK_POINTS];
    int count;
    float strength; /* 0 to 1 */
} Fork;

/* An arc at one instant, as it is drawn and exported. */
typedef struct ArcShape {
    ArcLine line;
    Fork forks[MAX_FORKS];
    int fork_count;
} ArcShape;

bool channel_is_live(const Channel *channel);
/* Whether a spark is burning that starts or ends on what `terminal` is on. */
bool channels_touch(const Arcs *arcs, const Terminal *terminal);
/* Starts or sustains a discharge, for this step. A new one, or a new path, has no `path_age`. */
Channel *channel_feed(Arcs *arcs, ChannelKind kind, Terminal from, Terminal to, bool *began);
void channels_step(Arcs *arcs);
/* Its turning points, with its ends where they are drawn. */
ArcPath channel_path_shown(const Arcs *arcs, const Channel *channel, const Moment *moment);
/* The phase of the handles of a smooth arc. */
float channel_sway(float time);
/* A plasma line has at most `most` points. */
void channel_line(const Arcs *arcs, const ArcPath *path, uint32_t seed, float time, int most,
                  ArcLine *line);
void channel_shape(const Arcs *arcs, const Channel *channel, const Moment *moment, ArcShape *shape);
/* A crooked filament from `root`, which has felt its way `grown` (0 to 1) along `reach`. */
void fork_trace(Fork *fork, vec3s root, vec3s reach, uint32_t seed, float grown, float time);

/* marks.c */

/* Marks the end of a channel, and throws sparks from it. */
void marks_burn(Arcs *arcs, const Channel *channel, bool began);
void marks_step(Arcs *arcs);
void marks_draw(const Arcs *arcs, const Moment *moment, DrawList *list);

/* toy_props.c and toys.c */

#define STAND_TOP V3(-0.55f, 0.92f, -0.45f)
#define TUBE_HALF 0.23f /* of its glass, along x */
#define TUBE_RADIUS 0.015f
#define BULB_GLASS V3(0.0f, 0.02f, 0.0f) /* its middle */
#define WIRE_MIDDLE V3(-1.42f, 0.9f, -1.84f)
#define WIRE_HALF 0.14f
#define CAGE_FOOT V3(3.0f, 0.85f, -4.0f)
#define CAGE_RADIUS 0.34f
#define CAGE_WALL 0.62f /* its height under the dome */

extern const Sound bulb_burst, balloon_pop, wire_fizz;
void toys_furnish(Arcs *arcs);
/* Hooks for set-ups. */
bool toys_lose(void *state, BodyId id);
BodyId toys_make(void *state, const char *kind, int tag);
bool cage_holds(vec3s point);
/* The field in the hall, V/m. */
vec3s arcs_field(const Arcs *arcs, vec3s point);
void toys_step(Arcs *arcs, Cues *cues);
void toys_draw(const Arcs *arcs, const Moment *moment, DrawList *list);

/* tesla.c */

extern const Sound tesla_note;
/* Starts its tune, if `terminal` is on it. */
void tesla_wake(Arcs *arcs, const Terminal *terminal);
void tesla_step(Arcs *arcs, Cues *cues);

/* lever.c */

void lever_furnish(Arcs *arcs);
void lever_step(Arcs *arcs, Cues *cues);
void lever_draw(const Arcs *arcs, DrawList *list);

/* gap.c */

SphereGap gap_spheres(const Arcs *arcs);
void gap_furnish(Arcs *arcs);
/* The nearest points of its live sphere and its earthed one. */
void gap_terminals(const Arcs *arcs, Terminal *live, Terminal *earthed);

/* lab.c */

void arcs_add_lab(const Arcs *arcs);

/* draw.c and overlay.c */

/* The time to animate by. It wraps now and then, so that noise keeps its precision. */
float arcs_time(const Arcs *arcs, float blend);
void arcs_draw(const void *state, const Moment *moment, DrawList *list);
void arcs_overlay(const void *state, const Moment *moment, DrawList *list);
