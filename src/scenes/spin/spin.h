/* The spin scene's state, and what it needs to know of each of its five sports. */
#pragma once

#include "scenes/lab/lab.h"
#include "scenes/spin/flight.h"
#include "scenes/spin/games.h"
#include "scenes/spin/grounds/grounds.h"
#include "scenes/spin/pull.h"

/* settings.c: the spin scene's settings, and a shot as they describe it. */
enum {
    SPIN_STATION,
    SPIN_SPEED,
    SPIN_ELEVATION,
    SPIN_HEADING,
    SPIN_BACKSPIN,
    SPIN_SIDESPIN,
    SPIN_CORKSCREW,
    SPIN_STEER,
    SPIN_GHOST,
    SPIN_AIR,
    SPIN_VIEW,
    SPIN_WIND,
    SPIN_WIND_FROM,
    SPIN_HEIGHT,
    SPIN_MASS,
    SPIN_RADIUS,
    SPIN_DRAG,
    SPIN_LIFT,
    SPIN_RACK,
    SPIN_BOWLERS,
    SPIN_PIT_BALLS,
    SPIN_SETTING_COUNT
};

typedef enum Rack { RACK_FULL, RACK_SINGLE, RACK_DRAW, RACK_FOLLOW, RACK_SIDE } Rack;

/* In the settings' units: m/s, degrees and rpm. */
typedef struct Launch {
    double speed, elevation, heading, backspin, sidespin, corkscrew;
} Launch;

extern const Setting spin_settings[SPIN_SETTING_COUNT];

/* The sport that these values of spin_settings choose. */
const struct Sport *spin_sport(const double *values);

enum { MAX_BALLS = 8, MAX_SHOTS = 5 };
enum { SUBSTANCE_BALL = SUBSTANCE_AFTER_GAMES };
enum { TARGET_MARK, TARGET_BALL, TARGET_TEE, TARGET_SHOT, TARGET_CUE, TARGET_CLUB };

#define RPM (TAU / 60.0f)

/* Where a sport puts things. */
typedef struct Site {
    GroundsPlan grounds;
    Layout layout;
    vec3s tee;    /* the point that the next ball rests on */
    float facing; /* straight ahead for a shot, in radians to the right of -z */
    vec3s mark;   /* what there is to shoot at */
    vec3s stand;  /* the top of the stand that offers a ball to the hand; zero for none */
    vec3s board;  /* the middle of the scoreboard */
    float board_width;
    bool board_above;  /* a square one, for the sport to draw on */
    vec3s graph, rack; /* the middles of the graph, and of the instruments */
    float graph_width;
    int extra_bodies;
    bool plays_as_it_lies; /* fire does not put the ball back on the tee */
} Site;

/* A place where a fresh ball appears, a moment after the last one has gone. */
typedef struct Perch {
    BodyId ball;
    int empty_steps;
} Perch;

typedef struct BallShot {
    BallFlight flight, ghost;
    BodyId ball;       /* which lies where it stops, long after its flight */
    vec3s velocity;    /* as it left */
    float speed, spin; /* as it left, m/s and rad/s */
    float elevation;   /* radians */
    bool practice;     /* it was fired from the settings */
} BallShot;

typedef struct FlightBox {
    vec3s low, high;
} FlightBox;

typedef struct SideView {
    FlightBox box;   /* round the latest flight, or the next if the settings have changed since */
    uint64_t inputs; /* a hash of those settings */
    int shots_seen;
} SideView;

/* The real world or the ghosts': the `user` of its force and surface hooks. */
typedef struct Realm {
    World *world;
    const struct Spin *spin;
    void *state; /* for the sport's own force hook */
} Realm;

typedef struct Spin {
    Stage *stage;
    const struct Sport *sport;
    Site site;
    Grounds grounds;
    Text score; /* the scoreboard's last line, for the sport to write */
    void *game; /* the sport's own state, for Sport.pulled */

    Realm real, ghosts; /* ghosts have a copy of what is fixed, so that they disturb nothing */
    BallSpec spec;
    Prop *ball;
    MeshId board;
    Pose signpost;
    MeshId bead;             /* at the end of the bar that shows its spin */
    BodyId balls[MAX_BALLS]; /* those that are shot and thrown, oldest first */
    int ball_count;
    BodyId grounded[MAX_BALLS]; /* in a wind, those of them that touch something */
    Perch tee, stand;
    BodyId lie; /* what a mouse's stroke plays where it lies, in place of the tee's ball; or zero */
    int pointing_hand; /* the one that fired last */
    float heading;     /* of the next shot, radians to the right of -z */
    Pull pull;
    SideView side_view;

    BallShot shots[MAX_SHOTS]; /* a ring */
    int shot_count, throw_count, swing_count, stroke_count;
    float implement_speed; /* of the latest swing, m/s */
    float longest;         /* of all the carries, m */
    /* What sets off in this step, for a sport's `prepare`; or zero. A tap fires, which in a scored
     * game is practice; a mouse's stroke or shots_strike plays. */
    BodyId fired, thrown, played;
    int64_t hasty_until; /* the step before which another shot is hard on the last */
} Spin;

typedef struct Sport {
    const char *title;
    const BallSpec *ball;
    const char *kind; /* its name in --trace */
    int substance;
    void (*ball_mesh)(MeshPen *pen);
    Launch launch; /* what "auto" stands for */
    CourseKind course;
    Surface turf;     /* how the ball meets the ground and the furniture */
    vec3s trail;      /* its colour, where orange would not show */
    float bar_length; /* of the spin bar beyond the ball, in radii, at 1,000 rpm */
    const Sound *strike;
    const Sound *knock;
    bool projectile; /* its ball can be changed by the settings, and watched from the side */
    bool ghostless;
    bool balls_pass; /* through each other, so that none left lying spoils a later shot */
    /* For both worlds. Any may be NULL. */
    void (*set_surfaces)(World *world);
    SurfaceHook *surface_hook;
    ForceHook *force_hook;

    /* What a mouse's stroke gives the ball on the tee, along `ahead`, which is level. It is also
     * asked while the stroke is drawn, to show it. With NULL, a press is a tap. */
    Motion (*pulled)(const Spin *spin, const Pull *pull, vec3s ahead);

    /* Calls spin_lay_out, adds its own props, and attaches its hooks. */
    void (*create)(Spin *spin);
    /* Adds more, last of all, so that the bodies which saved set-ups name keep their numbers. It
     * may be NULL. */
    void (*furnish)(Stage *stage);
} Sport;

extern const Sport soccer_sport, golf_sport, pool_sport, bowling_sport, pit_sport;

/* props.c. Makes the worlds, the grounds, the scoreboard and the first balls. */
void spin_lay_out(Spin *spin, Site site);
/* A pose for a sign, turned most of the way toward the start. */
Pose spin_facing_start(vec3s centre);
/* Lettering on the scoreboard. `at` is from its middle, and like `size` in widths of the board. */
Text spin_board_text(const Site *site, vec2s at, float size, vec3s color, Align align);

/* board.c */
enum { MAX_BOARD_ROWS = 7 };
#define BOARD_NAME_COLOR V3(0.5f, 0.62f, 0.52f)

typedef struct BoardRow {
    const char *name;
    char value[32];
} BoardRow;

/* Returns their count. */
int board_rows(const Spin *spin, BoardRow rows[MAX_BOARD_ROWS]);
void board_build(Spin *spin);
void board_draw(const Spin *spin, DrawList *list);

/* projectile.c. The sport's ball as the settings change it, and how far its tee is raised. */
BallSpec projectile_spec(const Spin *spin);
float projectile_height(const Spin *spin);
vec3s projectile_wind(const Stage *stage);
Air projectile_air(const Spin *spin);
/* The wind blows only on a ball that is in the air, and not on one that waits, rolls or lies. */
bool projectile_is_sheltered(const Spin *spin, BodyId ball);
void projectile_prepare(Spin *spin);
/* For the ForceHook: keeps the tee's ball on its mast, through which a shot may fall. */
void projectile_hold(const Spin *spin, const Substep *substep);
void projectile_build_mast(const Spin *spin);

/* side_view.c. The first keeps Layout.lookout where the flight fits. */
void side_view_step(Spin *spin);
void side_view_draw(const Spin *spin, DrawList *list);

/* signpost.c: the way to the other stations. */
void signpost_build(Spin *spin);
/* If the hand points at one of its arms, asks for that station and returns true. */
bool signpost_choose(const Spin *spin, const Hand *hand);
void signpost_draw(const Spin *spin, const Moment *moment, DrawList *list);

/* lab.c */
void spin_add_lab(const Spin *spin);

/* The hooks of draw.c and overlay.c. */
void spin_draw(const void *state, const Moment *moment, DrawList *list);
void spin_overlay(const void *state, const Moment *moment, DrawList *list);

/* balls.c: the sport's balls that are in play, and the fresh ones on the tee and the stand. */
/* The ForceHook of both worlds. */
void balls_forces(void *user, const Substep *substep);
/* Begins a prop with the body of the sport's ball, for a mesh of ball_mesh.c. */
Prop *balls_prop(const Spin *spin, const char *kind);
/* Where the centre of a ball is when it rests on `point`. */
vec3s balls_resting_on(const Spin *spin, vec3s point);
/* Puts another in play. The oldest that lies idle may give way. */
BodyId balls_add(Spin *spin, vec3s position);
void balls_remove(Spin *spin, BodyId ball);
/* One that is there, or in the way of one that would be; or zero. */
BodyId balls_at(const Spin *spin, vec3s position);
/* A table has one cue ball. */
bool balls_only_one(const Spin *spin);
/* These fill the tee and the stand: at once, and in each step once they have been empty a while. */
void balls_begin(Spin *spin);
void balls_replenish(Spin *spin);

/* shots.c: aiming, launching and throwing those balls, and their ghosts. */
void shots_begin(Spin *spin);
/* Adds a ball that moves so to the ghosts' world. */
BodyId shots_add_ghost(const Spin *spin, vec3s position, Motion motion, uint32_t group);
/* A `prepare` hook that fires and throws. Then the step follows every shot and its ghost. */
void shots_prepare(void *state, const Input *input, Cues *cues);
void shots_step(Spin *spin, const Input *input);
/* Counts a ball that a held implement has just set moving as a shot and a swing, and follows it.
 * `speed` is that of the head or tip. The sound and the pulse are the caller's. */
void shots_strike(Spin *spin, BodyId ball, float speed);
/* Plays the tee's ball with this motion, for a gesture of the sport's own. */
void shots_play(Spin *spin, Motion motion, Cues *cues);
/* Measures the latest shot to where it stops, with no ghost: for a putt. */
void shots_roll(Spin *spin);

/* Which ball the next shot would be, if it is there yet; where it would leave from; and how. */
BodyId shots_next_ball(const Spin *spin);
vec3s shots_tee_position(const Spin *spin);
Motion shots_next_motion(const Spin *spin);
/* The level direction of a heading. */
vec3s shots_ahead(float heading);
/* That of the settings alone, along a heading. */
Motion shots_set_motion(const Spin *spin, float heading);
/* The motion to show for a ball: on the tee, what it is about to get; in a hand, what the wrist
 * would give it; otherwise its own. */
Motion shots_shown_motion(const Spin *spin, BodyId ball, const Moment *moment);
/* The latest shot at age 0, the one before it at 1, and so on; NULL if there is none. */
const BallShot *shots_recent(const Spin *spin, int age);
/* The latest of a ball's; or NULL. */
const BallShot *shots_of_ball(const Spin *spin, BodyId ball);
void shots_digest(const void *state, Digest *digest);

/* setups.c: the hooks by which a set-up arranges the sport's balls. */
void setups_placed(void *state, BodyId id);
bool setups_lose(void *state, BodyId id);
BodyId setups_make(void *state, const char *kind, int tag);

/* ball_mesh.c: the balls' meshes, of radius 1. Each has markings that show which way it turns. */
/* Begins a prop that is the sphere in `body->shape`, to be drawn by one of the rest. */
Prop *ball_begin(Stage *stage, const BodyDef *body);
void ball_mesh_soccer(MeshPen *pen);
void ball_mesh_golf(MeshPen *pen);
void ball_mesh_cue(MeshPen *pen);
/* Takes its colour from the instance's tint, and has a white spot at +z and -z for its number. */
void ball_mesh_pool(MeshPen *pen, bool striped);
void ball_mesh_bowling(MeshPen *pen);
/* Tinted, with an amber cap. It is drawn by the thousand, so it has few triangles. */
void ball_mesh_pit(MeshPen *pen);

/* sounds.c: the sounds of the sports ground. */
/* Launches. */
extern const Sound sport_kick, sport_drive, sport_cue, sport_release, sport_mortar;
/* Impacts. */
extern const Sound sport_bounce, sport_click, sport_thud, sport_pin, sport_rattle, sport_net,
    sport_pocket;
extern const Sound sport_cheer, sport_bird;
/* Loops. */
extern const Sound sport_breeze, sport_flag;

/* All of those, ending with NULL. */
extern const Sound *const sport_sounds[];
