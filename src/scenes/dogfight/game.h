/* The rules: waves, shield, score, and how hard each wave presses. */
#pragma once

#include "core/digest.h"
#include "math/vec.h"

enum { MAX_FIGHTERS = 500, FULL_SHIELD = 100, MAX_CHAIN = 5 };
enum { BOLT_DAMAGE = 7, TORPEDO_DAMAGE = 15, POD_REPAIR_POINTS = 15 };
/* The waves in which each of these first comes. A cruiser comes in every multiple of its own. */
enum { BOMBER_WAVE = 2, GUARD_WAVE = 3, CRUISER_WAVE = 5 };

/* A newcomer is not shot at for this long, unless they shoot first. */
#define TRUCE_SECONDS 10.0f

/* Seconds after the shield fails in which fire does nothing, so that the score is seen. */
#define RESTART_DELAY 1.0f
/* Kills this many seconds apart, or less, make a chain. */
#define CHAIN_SECONDS 2.0f

/* How one wave flies and fights. */
typedef struct Difficulty {
    int fighters;
    int attackers;       /* no more are sent in while this many are on their run */
    float interval;      /* the least time between two orders to attack, s */
    float speed;         /* m/s */
    float swerve;        /* the amplitude of the yaw, rad */
    float reload;        /* between bursts, s */
    float bolt_speed;    /* m/s */
    float scatter;       /* the widest that a shot misses the head by, m */
    float evasion;       /* the odds that a fighter jinks when it is shot at */
    float flanking;      /* the odds that a run comes from the side or from behind */
    float aces;          /* the odds that a flight's leader is an ace */
    int bombers, guards; /* how many of the fighters are these */
} Difficulty;

Difficulty game_difficulty(int wave, int first_wave_fighters);

typedef enum Phase { PHASE_FIGHT, PHASE_LULL, PHASE_OVER } Phase;

typedef struct Game {
    Phase phase;
    int wave, shield, score, best_score;
    int chain;  /* the multiplier of the last kill */
    int points; /* and what it won */
    float since_phase, since_kill, since_damage;
    /* Over all games. */
    float truce; /* s for which the enemy will yet hold its fire */
    int games, kills, hits_taken;
} Game;

/* Starts a new game at wave 1, keeping the totals. The first time, `game` is zero. */
void game_start(Game *game);
/* Lets a step pass. True if the next wave begins. */
bool game_step(Game *game, int fighters_left);
/* Something worth `points` is destroyed. Returns those won, with the chain's multiplier. */
int game_score(Game *game, int points);
void game_repair(Game *game, int points);
/* The player is hit. False if it does no harm: the shield still rings from the last, or is gone. */
bool game_damage(Game *game, int points);
bool game_can_restart(const Game *game);
void game_digest(const Game *game, Digest *digest);
