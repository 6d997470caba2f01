#include "scenes/dogfight/game.h"

#include "scenes/shared/shorthand.h"

enum {
    FIGHTERS_ADDED = 3, /* by each wave */
    WAVE_REPAIR = 25,
    CHAIN_REPAIR = 1, /* for each kill while the chain is at its longest */
    WAVE_POINTS = 500,
    MAX_SCORE = 999999999,
};

#define LULL_SECONDS 2.5f
/* Also keeps damage under three flashes a second. */
#define GRACE_SECONDS 0.5f
#define LONG_AGO 100.0f
/* Waves after the first by which the enemy has made half of its progress. */
#define HALF_WAY_WAVES 11.0f

/* Tuned against the simulated players of tests/dogfight/players.c. Each figure tends
 * to a limit that the autopilot can fly. */
Difficulty game_difficulty(int wave, int first_wave_fighters) {
    const int later = int_min(wave - 1, MAX_FIGHTERS);
    const float progress = (float)later / ((float)later + HALF_WAY_WAVES);
    const int fighters = int_min(first_wave_fighters + FIGHTERS_ADDED * later, MAX_FIGHTERS);
    const float crowd = 1.0f + (float)first_wave_fighters / 150.0f;
    return (Difficulty){
        .fighters = fighters,
        .attackers = (int)(crowd * glm_lerp(3.0f, 20.0f, progress)),
        .interval = glm_lerp(2.6f, 0.1f, progress) / crowd,
        .speed = glm_lerp(24.0f, 48.0f, progress),
        .swerve = glm_lerp(0.2f, 0.12f, progress),
        .reload = glm_lerp(0.9f, 0.1f, progress),
        .bolt_speed = glm_lerp(55.0f, 110.0f, progress),
        .scatter = glm_lerp(1.8f, 0.1f, progress),
        .evasion = glm_lerp(0.1f, 0.9f, progress),
        .flanking = wave < 3 ? 0.0f : 0.4f * progress,
        .aces = wave < 4 ? 0.0f : progress,
        .bombers = wave < BOMBER_WAVE ? 0 : 1 + later / 4,
        .guards = wave < GUARD_WAVE ? 0 : 1 + later / 3,
    };
}

static void enter(Game *game, Phase phase) {
    game->phase = phase;
    game->since_phase = 0.0f;
}

static void award(Game *game, int points) {
    game->score = int_min(game->score + points, MAX_SCORE);
    game->best_score = int_max(game->best_score, game->score);
}

void game_repair(Game *game, int points) {
    game->shield = int_min(game->shield + points, FULL_SHIELD);
}

void game_start(Game *game) {
    enter(game, PHASE_FIGHT);
    game->wave = 1;
    game->shield = FULL_SHIELD;
    game->score = game->chain = 0;
    game->since_kill = game->since_damage = LONG_AGO;
    game->truce = game->games == 0 ? TRUCE_SECONDS : 0.0f;
    game->games++;
}

bool game_step(Game *game, int fighters_left) {
    game->since_phase = fminf(game->since_phase + STEP_SECONDS, LONG_AGO);
    game->since_kill = fminf(game->since_kill + STEP_SECONDS, LONG_AGO);
    game->since_damage = fminf(game->since_damage + STEP_SECONDS, LONG_AGO);
    game->truce = fmaxf(game->truce - STEP_SECONDS, 0.0f);
    if (game->since_kill > CHAIN_SECONDS) {
        game->chain = 0;
    }
    if (game->phase == PHASE_FIGHT && fighters_left == 0) {
        enter(game, PHASE_LULL);
        award(game, WAVE_POINTS);
        game_repair(game, WAVE_REPAIR);
    }
    if (game->phase != PHASE_LULL || game->since_phase < LULL_SECONDS) {
        return false;
    }
    enter(game, PHASE_FIGHT);
    game->wave++;
    return true;
}

int game_score(Game *game, int points) {
    if (game->phase == PHASE_OVER) {
        return 0;
    }
    game->chain = int_min(game->chain + 1, MAX_CHAIN);
    game->since_kill = 0.0f;
    if (game->chain == MAX_CHAIN) {
        game_repair(game, CHAIN_REPAIR);
    }
    game->points = game->chain * points;
    award(game, game->points);
    return game->points;
}

bool game_damage(Game *game, int points) {
    if (game->phase == PHASE_OVER || game->since_damage < GRACE_SECONDS) {
        return false;
    }
    game->since_damage = 0.0f;
    game->hits_taken++;
    game->shield = int_max(game->shield - points, 0);
    if (game->shield == 0) {
        enter(game, PHASE_OVER);
    }
    return true;
}

bool game_can_restart(const Game *game) {
    return game->phase == PHASE_OVER && game->since_phase >= RESTART_DELAY;
}

void game_digest(const Game *game, Digest *digest) {
    const int counts[] = {(int)game->phase, game->wave,  game->shield, game->score,
                          game->best_score, game->chain, game->kills,  game->hits_taken};
    digest_ints(digest, counts, COUNT(counts));
    digest_floats(digest, (float[]){game->since_phase, game->since_kill, game->since_damage}, 3);
    digest_float(digest, game->truce);
}
