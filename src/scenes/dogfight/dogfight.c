/* Fighters swoop on an open gun deck, and the player shoots back. */
#include "scenes/dogfight/dogfight.h"

enum { DOGFIGHT_FIGHTERS };
enum {
    TARGET_LEAD_MARKER,
    TARGET_NEAREST_FIGHTER,
    TARGET_CANNON,
    TARGET_LEFT_HANDLE,
    TARGET_RIGHT_HANDLE,
    TARGET_PISTOL,
    TARGET_SECOND_PISTOL,
    TARGET_SHIELD,
    TARGET_SCRAP,
    TARGET_POD
};

/* Where to look and aim while the sky is empty. */
#define EMPTY_SKY V3(0.0f, 12.0f, -100.0f)
/* Where `scrap` and `pod` are while there is none. */
#define NO_SALVAGE V3(0.0f, 0.0f, -2.0f)

/* All tuned. */
#define COOLANT_SECONDS 12.0f
#define IN_PLAIN_SIGHT 0.6f
#define LOYALTY 0.6f

static const Setting settings[] = {
    [DOGFIGHT_FIGHTERS] = {.key = "dogfight.fighters",
                           .label = "Fighters",
                           .help = "Fighters in the first wave; each later wave has three more",
                           .initial = 6,
                           .min = 1,
                           .max = MAX_FIGHTERS,
                           .whole = true,
                           .restarts = true},
};

static const char *const targets[] = {
    [TARGET_LEAD_MARKER] = "lead-marker",
    [TARGET_NEAREST_FIGHTER] = "nearest-fighter",
    [TARGET_CANNON] = "cannon",
    [TARGET_LEFT_HANDLE] = "left-handle",
    [TARGET_RIGHT_HANDLE] = "right-handle",
    [TARGET_PISTOL] = "pistol",
    [TARGET_SECOND_PISTOL] = "second-pistol",
    [TARGET_SHIELD] = "shield",
    [TARGET_SCRAP] = "scrap",
    [TARGET_POD] = "pod",
    NULL,
};

static const Goal goals[DOGFIGHT_GOALS] = {
    [GOAL_HANDLES] =
        {"handles", "Take the cannon's handles, and down a fighter",
         "Each shot pushes the gun back as hard as the gun pushes it. Two hands hold it steadier.",
         TROPHY_FLAME},
    [GOAL_LEAD] = {"lead", "Hit a fighter that crosses the sky, 60 m away",
                   "A bolt takes time to get there, so aim where the fighter will be.",
                   TROPHY_STAR},
    [GOAL_SCRAP] = {"scrap", "Throw wreckage from the deck into a fighter",
                    "Energy goes as the square of speed: at 70 m/s, a scrap is a cannonball.",
                    TROPHY_BALL},
    [GOAL_MIRROR] =
        {"mirror", "Down a fighter with a bolt off your shield",
         "A mirror sends a ray off at the angle at which it came. Face the shot squarely.",
         TROPHY_SHIELD},
    [GOAL_CRUISER] = {"cruiser", "Reach wave 5, and take the cruiser apart",
                      "Start with its turrets. With no air to slow them, its pieces keep tumbling.",
                      TROPHY_SHIP},
};

static const GoalSet goal_set = {"dogfight", goals, DOGFIGHT_GOALS, .score_unit = "points"};

static void launch_wave(Dogfight *dogfight, bool opening) {
    const int fighters = setting_int(&dogfight->stage->settings, DOGFIGHT_FIGHTERS);
    const Difficulty difficulty = game_difficulty(dogfight->game.wave, fighters);
    squadron_launch(&dogfight->squadron, &difficulty, opening);
    if (dogfight->game.wave % CRUISER_WAVE == 0) {
        cruiser_arrive(&dogfight->cruiser);
    }
}

/* The nearest bogey in sight that a bolt can harm. It is loyal to the last, or the aim would flit
 * between two. */
static const Bogey *choose_quarry(Dogfight *dogfight) {
    const vec3s facing = pose_ahead(dogfight->head);
    const Bogeys *bogeys = &dogfight->bogeys;
    const Bogey *quarry = NULL;
    float least = INFINITY;
    for (const Bogey *bogey = bogeys->items; bogey < bogeys->items + bogeys->count; bogey++) {
        const vec3s way = glms_vec3_sub(bogey->position, dogfight->head.position);
        const float distance = glms_vec3_norm(way);
        const bool seen = glms_vec3_dot(way, facing) > cosf(IN_PLAIN_SIGHT) * distance;
        const float cost = (bogey->id == dogfight->quarry ? LOYALTY : 1.0f) * distance +
                           (seen ? 0.0f : BOLT_RANGE) + (bogey->guarded ? MARKER_RANGE : 0.0f);
        if (cost < least) {
            quarry = bogey;
            least = cost;
        }
    }
    dogfight->quarry = quarry != NULL ? quarry->id : NO_BOGEY;
    return quarry;
}

static void update_targets(Dogfight *dogfight) {
    const vec3s head = dogfight->head.position;
    bogeys_gather(&dogfight->bogeys, &dogfight->squadron, &dogfight->torpedoes, &dogfight->cruiser,
                  head);
    const Bogey *quarry = choose_quarry(dogfight);
    const Fighter *nearest = squadron_nearest(&dogfight->squadron, head);
    StageTarget *places = dogfight->stage->targets;
    places[TARGET_CANNON].point = dogfight->cannon.muzzle;
    places[TARGET_NEAREST_FIGHTER].point = nearest != NULL ? nearest->position : EMPTY_SKY;
    places[TARGET_LEAD_MARKER].point =
        quarry != NULL ? cannon_lead(&dogfight->cannon, quarry->position, quarry->velocity)
                       : EMPTY_SKY;
    places[TARGET_SCRAP] = places[TARGET_POD] = (StageTarget){.point = NO_SALVAGE};
    for (int i = MAX_SCRAP - 1; i >= 0; i--) {
        const Scrap *scrap = &dogfight->salvage.scrap[i];
        if (scrap->body != 0 && scrap->state == SCRAP_LYING) {
            places[TARGET_SCRAP] = (StageTarget){.body = scrap->body};
        }
    }
    for (int i = MAX_PODS - 1; i >= 0; i--) {
        const Pod *pod = &dogfight->salvage.pods[i];
        if (pod->body != 0 && pod->drifting) {
            places[TARGET_POD] = (StageTarget){.body = pod->body};
        }
    }
}

static void *create(Stage *stage) {
    Dogfight *dogfight = ARENA_NEW(stage->arena, Dogfight);
    stage->sound_trim = -4.5f;
    stage->in_orbit = true;
    stage->knocks[SUBSTANCE_AIRFRAME] = NULL; /* see alerts_impacts */
    stage_remake_world(stage, (WorldDef){.max_bodies = MAX_FIGHTERS + MAX_PIECES,
                                         .substeps = 1,
                                         .force_hook = salvage_attract,
                                         .user = &dogfight->salvage});
    dogfight->stage = stage;
    dogfight->world = dogfight->squadron.world = stage->world;
    dogfight->random = random_seeded(stage->seed);
    dogfight->squadron.random = random_seeded(random_bits(&dogfight->random));
    effects_build(&dogfight->effects, stage, random_bits(&dogfight->random));
    dogfight->head = stage->input.head;
    dogfight->dome = deck_build(stage);
    dogfight->cannon = cannon_build(stage);
    dogfight->sidearms = sidearms_build(stage);
    dogfight->torpedoes = torpedoes_build(stage);
    salvage_build(&dogfight->salvage, stage);
    cruiser_build(&dogfight->cruiser, stage);
    for (int kind = 0; kind < FIGHTER_KINDS; kind++) {
        dogfight->squadron.airframes[kind] = airframe_fighter(stage, (FighterKind)kind);
    }
    dogfight->wreckage.hull = airframe_piece(stage, false);
    dogfight->wreckage.wing = airframe_piece(stage, true);
    for (int side = 0; side < HAND_COUNT; side++) {
        stage->targets[TARGET_LEFT_HANDLE + side] =
            (StageTarget){.body = dogfight->cannon.yoke.body, .point = yoke_handle(side)};
    }
    stage->targets[TARGET_SECOND_PISTOL].body =
        dogfight->sidearms.items[SIDEARM_SECOND_PISTOL].body;

    game_start(&dogfight->game);
    launch_wave(dogfight, true);
    squadron_follow_bodies(&dogfight->squadron, dogfight->head.position);
    update_targets(dogfight);
    return dogfight;
}

static void follow_rules(Dogfight *dogfight, const Input *input, Cues *cues) {
    Game *game = &dogfight->game;
    const Phase before = game->phase;
    if (game_can_restart(game) && (input->fired[HAND_LEFT] || input->fired[HAND_RIGHT])) {
        game_start(game);
        dogfight->green.count = 0;
        for (int i = 0; i < MAX_TORPEDOES; i++) {
            dogfight->torpedoes.items[i].live = false;
        }
        cruiser_remove(&dogfight->cruiser);
        launch_wave(dogfight, false);
        cue_chime(cues, &dogfight_fanfare, 1.0f);
    } else if (game_step(game, dogfight->squadron.alive + dogfight->cruiser.standing)) {
        launch_wave(dogfight, false);
        cue_chime(cues, &dogfight_fanfare, 0.75f);
    } else if (game->phase != before) {
        cue_chime(cues, &dogfight_fanfare, 1.5f);
    }
}

static void use_pods(Dogfight *dogfight, const Input *input, Cues *cues) {
    PodKind kind;
    if (!salvage_catch(&dogfight->salvage, input, &kind, cues) ||
        dogfight->game.phase == PHASE_OVER) {
        return;
    }
    if (kind == POD_REPAIR) {
        game_repair(&dogfight->game, POD_REPAIR_POINTS);
    } else {
        dogfight->cannon.coolant = COOLANT_SECONDS;
    }
    effects_glare(&dogfight->effects, VEC3_UP,
                  kind == POD_REPAIR ? V3(0.1f, 0.8f, 0.4f) : V3(0.1f, 0.4f, 1.0f));
}

static void prepare(void *state, const Input *input, Cues *cues) {
    Dogfight *dogfight = state;
    effects_step(&dogfight->effects);
    follow_rules(dogfight, input, cues);
    const bool playing = dogfight->game.phase != PHASE_OVER;
    const int shot_at =
        cannon_step(&dogfight->cannon, input, playing, &dogfight->bogeys, &dogfight->amber, cues);
    if (shot_at != NO_BOGEY && shot_at < dogfight->squadron.count) {
        squadron_threaten(&dogfight->squadron, &dogfight->squadron.fighters[shot_at]);
    }
    sidearms_step(&dogfight->sidearms, input, playing, &dogfight->bogeys, &dogfight->amber, cues);
    salvage_step(&dogfight->salvage, input, &dogfight->bogeys, cues);
    cruiser_step(&dogfight->cruiser, &dogfight->squadron);
    squadron_steer(&dogfight->squadron, input->head.position, !playing);
    wreckage_step(&dogfight->wreckage);
}

static void step(void *state, const Input *input, Cues *cues) {
    Dogfight *dogfight = state;
    Game *game = &dogfight->game;
    const vec3s head_before = dogfight->head.position;
    dogfight->head = input->head;
    squadron_follow_bodies(&dogfight->squadron, input->head.position);
    alerts_impacts(dogfight, cues);
    bolts_step(&dogfight->amber);
    bolts_step(&dogfight->green);
    torpedoes_step(&dogfight->torpedoes, input->head.position, cues);
    combat_land_ours(dogfight, cues);
    combat_land_theirs(dogfight, head_before, cues);
    use_pods(dogfight, input, cues);
    game->truce = dogfight->amber.fired > 0 ? 0.0f : game->truce;
    if (game->phase != PHASE_OVER && game->truce == 0.0f) {
        combat_return_fire(dogfight, cues);
    }
    if (game->phase != PHASE_OVER && game->score > 0) {
        goals_hold_score(dogfight->stage, (Score){.value = game->score, .detail = game->wave});
    }
    update_targets(dogfight);
    alerts_threats(dogfight, cues);
    alerts_engines(dogfight, cues);
}

static void digest(const void *state, Digest *digest) {
    const Dogfight *dogfight = state;
    digest_int(digest, (int64_t)dogfight->random.state);
    digest_floats(digest, dogfight->head.position.raw, 3);
    digest_int(digest, dogfight->quarry);
    game_digest(&dogfight->game, digest);
    squadron_digest(&dogfight->squadron, digest);
    cannon_digest(&dogfight->cannon, digest);
    sidearms_digest(&dogfight->sidearms, digest);
    salvage_digest(&dogfight->salvage, digest);
    cruiser_digest(&dogfight->cruiser, digest);
    for (int i = 0; i < MAX_TORPEDOES; i++) {
        digest_int(digest, dogfight->torpedoes.items[i].live);
        digest_floats(digest, dogfight->torpedoes.items[i].position.raw, 3);
    }
    bolts_digest(&dogfight->green, digest);
    bolts_digest(&dogfight->amber, digest);
    for (int i = 0; i < MAX_PIECES; i++) {
        digest_float(digest, dogfight->wreckage.pieces[i].age);
    }
}

static void report(const void *state, Results *results) {
    const Dogfight *dogfight = state;
    results_add(results, "enemy_shots", dogfight->green.fired);
    results_add(results, "kills", dogfight->game.kills);
    results_add(results, "wave", dogfight->game.wave);
    results_add(results, "shots", dogfight->amber.fired - dogfight->sidearms.parries);
    results_add(results, "hits_taken", dogfight->game.hits_taken);
    results_add(results, "near_misses", dogfight->near_misses);
    results_add(results, "fighters", dogfight->squadron.alive);
    results_add(results, "shield", dogfight->game.shield);
    results_add(results, "score", dogfight->game.score);
    results_add(results, "best_score", dogfight->game.best_score);
    results_add(results, "games", dogfight->game.games);
    results_add(results, "parries", dogfight->sidearms.parries);
    results_add(results, "throws", dogfight->salvage.throws);
    results_add(results, "pods", dogfight->salvage.catches);
    results_add(results, "cruiser_parts", dogfight->cruiser.standing);
}

static const char *check(const void *state) {
    const Dogfight *dogfight = state;
    if (dogfight->green.fired == 0) {
        return "no fighter fired";
    }
    return dogfight->game.kills == 0 ? "no fighter was destroyed" : NULL;
}

const Scene dogfight_scene = {
    .name = "dogfight",
    .title = "Dogfight",
    .hint = "{fire} at the amber diamonds. {grab} the handles, a pistol or the shield.|{fire} at "
            "the amber diamonds. {grab} the handles by their orange ring, a pistol or the shield.",
    .settings = settings,
    .setting_count = COUNT(settings),
    .sounds = dogfight_sounds,
    .held_by_menu = true,
    .targets = targets,
    .goals = (const GoalSet *const[]){&goal_set},
    .create = create,
    .hooks = {.prepare = prepare,
              .step = step,
              .draw = dogfight_draw,
              .overlay = dogfight_overlay,
              .report = report,
              .digest = digest,
              .check = check},
};
