/* What the two sides shoot with, and at. */
#pragma once

#include "scenes/dogfight/squadron.h"

/* bolts.c: laser bolts in flight, of one side. */
enum { MAX_BOLTS = 256 };

/* A bolt that meets nothing fades out at this range, m. */
#define BOLT_RANGE 650.0f
/* Of all the player's bolts, so that one lead marker serves for every gun; m/s. */
#define OUR_BOLT_SPEED 160.0f

#define BOLT_GREEN V3(0.12f, 1.0f, 0.16f)
#define BOLT_AMBER V3(1.0f, 0.46f, 0.06f)

/* What the player did harm with. WEAPON_HANDLES is the cannon, held. */
typedef enum Weapon {
    WEAPON_CANNON,
    WEAPON_HANDLES,
    WEAPON_PISTOL,
    WEAPON_SHIELD,
    WEAPON_SCRAP
} Weapon;

typedef struct LaserBolt {
    vec3s before, position; /* of its tip, before and after the last step */
    vec3s velocity;
    float flown; /* m */
    Weapon weapon;
} LaserBolt;

/* Start from zero. When it is full, the bolt that has flown farthest gives way. */
typedef struct Bolts {
    LaserBolt items[MAX_BOLTS];
    int count;
    int fired; /* ever */
} Bolts;

LaserBolt *bolts_fire(Bolts *bolts, vec3s from, vec3s toward, float speed);
/* The last bolt takes its place. */
void bolts_remove(Bolts *bolts, int index);
void bolts_step(Bolts *bolts);
/* Each is a line in space that has one width to the eye at any distance. */
void bolts_draw(const Bolts *bolts, vec3s color, float blend, DrawList *list);
void bolts_digest(const Bolts *bolts, Digest *digest);

/* torpedoes.c: slow and homing, so that they must be shot down. */
enum { MAX_TORPEDOES = 8 };

#define TORPEDO_VIOLET V3(0.85f, 0.2f, 1.0f)

typedef struct Torpedo {
    bool live;
    vec3s position, velocity;
} Torpedo;

typedef struct Torpedoes {
    MeshId mesh;
    Torpedo items[MAX_TORPEDOES];
} Torpedoes;

Torpedoes torpedoes_build(Stage *stage);
/* False if too many are in flight. */
bool torpedoes_launch(Torpedoes *torpedoes, vec3s from, vec3s head, Cues *cues);
void torpedoes_step(Torpedoes *torpedoes, vec3s head, Cues *cues);
/* The one that something met, which went from `from` to `to` in the last step; or NULL. */
Torpedo *torpedoes_struck(Torpedoes *torpedoes, vec3s from, vec3s to);
void torpedoes_draw(const Torpedoes *torpedoes, float blend, DrawList *list);

/* cruiser.c: the capital ship. Each part hangs on another, and can be harmed only once all that
 * hung on it is gone. */
enum { CRUISER_CORE, CRUISER_PARTS = 10 };

typedef struct CruiserPart {
    Prop *prop;
    BodyId body;  /* zero if it is not in the sky */
    int armour;   /* zero once it has broken off */
    float reload; /* s */
    float adrift; /* s since it broke off */
} CruiserPart;

typedef struct Cruiser {
    CruiserPart parts[CRUISER_PARTS];
    int standing; /* parts that have not broken off */
    float age;
} Cruiser;

void cruiser_build(Cruiser *cruiser, Stage *stage);
void cruiser_arrive(Cruiser *cruiser);
void cruiser_remove(Cruiser *cruiser);
/* Before the world's step. It tells the fighters where it is, for them to keep clear. */
void cruiser_step(Cruiser *cruiser, Squadron *squadron);
void cruiser_fire(Cruiser *cruiser, Squadron *squadron, vec3s head, Bolts *bolts,
                  Torpedoes *torpedoes, Cues *cues);
bool cruiser_is_exposed(const Cruiser *cruiser, int part);
void cruiser_break(Cruiser *cruiser, int part, Random *random);
void cruiser_digest(const Cruiser *cruiser, Digest *digest);

/* bogeys.c: all that can be shot, as the deck's radar has it. A fighter's id is its index. */
enum {
    FIRST_TORPEDO_ID = MAX_FIGHTERS,
    FIRST_CRUISER_ID = FIRST_TORPEDO_ID + MAX_TORPEDOES,
    MAX_BOGEYS = FIRST_CRUISER_ID + CRUISER_PARTS,
    NO_BOGEY = -1,
};

/* What is within this many metres gets a lead marker. */
#define MARKER_RANGE 135.0f

typedef struct Bogey {
    int id;
    vec3s position, velocity;
    bool attacking;
    bool guarded; /* its screen is toward the player */
} Bogey;

typedef struct Bogeys {
    Bogey items[MAX_BOGEYS];
    int count;
} Bogeys;

/* The bogey whose lead is nearest to a ray. */
typedef struct Sighting {
    int id;      /* or NO_BOGEY */
    float angle; /* from the ray to the lead */
    vec3s lead;
} Sighting;

void bogeys_gather(Bogeys *bogeys, const Squadron *squadron, const Torpedoes *torpedoes,
                   const Cruiser *cruiser, vec3s head);
/* NULL if it is gone. */
const Bogey *bogeys_find(const Bogeys *bogeys, int id);
/* Among those that have a marker, and are within half a radian; for a shot from `muzzle`. */
Sighting bogeys_sight(const Bogeys *bogeys, Ray ray, vec3s muzzle, float speed);
/* A bare hand cannot pinch while it holds a gun, so that gun fires whenever it is on target. */
bool hand_wants_fire(const Hand *hand, const Sighting *sighting);

/* yoke.c: the cannon's two handles, on a pivot within the gunner's reach. */
typedef struct Yoke {
    Stage *stage;
    BodyId mount, body;
    int hands;    /* that hold it; a mouse counts as both */
    float climb;  /* rad by which recoil has raised the aim */
    float recoil; /* s until the handles are forward again */
} Yoke;

Yoke yoke_build(Stage *stage);
/* Where a hand takes it, in the frame of its body. */
vec3s yoke_handle(int side);
/* If it is held, replaces `sight` with where it points. */
void yoke_steer(const Yoke *yoke, const Input *input, Ray *sight);
void yoke_step(Yoke *yoke, const Input *input);
void yoke_recoil(Yoke *yoke, const Input *input, Cues *cues);

/* cannon.c: the deck's twin cannon. Its carriage runs round the player to the side that they aim
 * at, and its barrels converge on the aiming ray at the range of the nearest lead marker. */
typedef struct Cannon {
    Stage *stage;
    BodyId carriage, cradle, barrels[2];
    Yoke yoke;
    int hand;          /* that aims it: the last to fire */
    bool manned;       /* some hand is free to */
    float bearing;     /* of the carriage */
    float range;       /* along the aiming ray, to where the barrels converge */
    float sight_range; /* the same, eased, for the eyes to follow */
    int marked;        /* the bogey whose marker is nearest the ray, or NO_BOGEY */
    vec3s muzzle;      /* between the barrels' mouths */
    float reload;
    float heat;     /* 0 to 1: a hot gun fires slowly */
    float coolant;  /* s for which it fires fast, and stays cold */
    bool requested; /* a press that came during the reload */
    int next_barrel;
    float since_shot[2];
} Cannon;

Cannon cannon_build(Stage *stage);
/* Follows the hand, and fires into `bolts` if asked to and `armed`. Returns the bogey that it shot
 * at, or NO_BOGEY. */
int cannon_step(Cannon *cannon, const Input *input, bool armed, const Bogeys *bogeys, Bolts *bolts,
                Cues *cues);
/* Where to aim, to hit something that holds its course. */
vec3s cannon_lead(const Cannon *cannon, vec3s position, vec3s velocity);
/* The aiming ray: the handles', or the hand's, or straight out while it is not manned. */
Ray cannon_sight(const Cannon *cannon, const Input *input);
void cannon_draw(const Cannon *cannon, const Moment *moment, DrawList *list);
void cannon_digest(const Cannon *cannon, Digest *digest);

/* sidearms.c: two pistols and a shield, which float back to their stands when they are let go. */
enum { SIDEARM_PISTOL, SIDEARM_SECOND_PISTOL, SIDEARM_SHIELD, SIDEARM_COUNT };

/* A hand passes into one, or a quick draw would knock it off its stand. */
enum { SIDEARM_IGNORES = GROUP_FENCE | GROUP_HANDS };

#define SHIELD_RADIUS 0.45f

typedef struct Sidearm {
    BodyId body;
    int hand;    /* that holds it, or -1 */
    float loose; /* s for which it has been in no hand, and off its stand */
    float since_shot;
    float range; /* of a pistol's sight */
    bool requested;
} Sidearm;

typedef struct Sidearms {
    Stage *stage;
    Sidearm items[SIDEARM_COUNT];
    MeshId field;
    float spread; /* 0 to 1: how far the shield's field has opened */
    float charge; /* 0 to 1: each bolt that it turns takes some */
    float sweep;  /* m/s: how fast its rim has lately moved */
    int parries;
} Sidearms;

Sidearms sidearms_build(Stage *stage);
void sidearms_step(Sidearms *sidearms, const Input *input, bool armed, const Bogeys *bogeys,
                   Bolts *bolts, Cues *cues);
/* The shield's field is a mirror. If `bolt` met it in the last step, this fires its reflection
 * into `ours` and returns true. */
bool sidearms_parry(Sidearms *sidearms, const LaserBolt *bolt, const Bogeys *bogeys, Bolts *ours,
                    Cues *cues);
void sidearms_draw(const Sidearms *sidearms, const Moment *moment, DrawList *list);
void sidearms_digest(const Sidearms *sidearms, Digest *digest);

/* armoury.c: their props. A pistol's origin is the middle of its grip. */
#define PISTOL_MUZZLE V3(0.0f, 0.07f, -0.2f)
#define SHIELD_FACE V3(0.0f, 0.0f, -0.07f)

/* What all of the weapons are made of. */
extern const Material gun_shell, gun_dark, gun_steel, gun_orange, gun_coil;

Prop *armoury_pistol(Stage *stage);
Prop *armoury_shield(Stage *stage);
/* Of radius 1, in its x-y plane. */
MeshId armoury_field(Stage *stage);
/* Builds the stands, and says where each sidearm rests. */
void armoury_stands(Stage *stage, Pose homes[SIDEARM_COUNT]);
