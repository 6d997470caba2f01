#include "stage/goals.h"

#include "physics/magnets/magnet.h"
#include "scenes/magnets/balls/balls.h"

/* A cluster is hidden if it is this near the compass, in radii, and the magnets' field there is
 * less than this share of the Earth's, and of what its nearest ball would make alone. */
#define BESIDE 10.0f
#define OF_THE_EARTHS 0.5f
#define OF_ONE_BALLS 0.1f

enum { HIDDEN_MAGNETS = 6, HIDDEN_STEPS = STEPS_PER_SECOND };
enum { GOAL_CHAIN, GOAL_PIPE, GOAL_GONG, GOAL_RING, GOAL_HIDE, GOAL_COUNT };

static const Goal goals[GOAL_COUNT] = {
    [GOAL_CHAIN] = {"chain", "Lift six magnets at once",
                    "North holds south, so the top link of a chain carries all the rest.",
                    TROPHY_MAGNET},
    [GOAL_PIPE] =
        {"pipe", "Drop a magnet down the copper pipe",
         "Copper is not magnetic, but a moving magnet drives currents in it that push back.",
         TROPHY_SPIRAL},
    [GOAL_GONG] =
        {"gong", "Ring the gong with the cannon, on your right",
         "The shot's energy is the work that you did, pulling the first ball off the magnet.",
         TROPHY_BALL},
    [GOAL_RING] = {"ring", "Build a new ring of twelve",
                   "Bring a chain's ends together: with no pole left bare, a ring has less energy.",
                   TROPHY_RING},
    [GOAL_HIDE] = {"hide", "Hide six magnets from the compass, right beside it",
                   "Take them away from the rest. Which shape keeps its whole field to itself?",
                   TROPHY_STAR},
};

const GoalSet magnets_goals = {"magnets", goals, GOAL_COUNT};

void balls_offer_goals(Stage *stage, int layout) {
    if (layout != LAYOUT_TABLE) {
        goals_offer_only(stage, layout == LAYOUT_PIPE ? 1U << GOAL_PIPE : 0,
                         "In the menu's Settings, set Layout to table.");
    }
}

static bool is_hidden(const Balls *balls) {
    const float field = glms_vec3_norm(balls->compass.field);
    if (balls->compass.body == 0 || field > OF_THE_EARTHS * EARTH_LEVEL_FIELD) {
        return false;
    }
    const Dipoles *dipoles = &balls->set->dipoles;
    const vec3s compass = world_position(balls->stage->world, balls->compass.body);
    int nearest = 0;
    dipoles_field_at(dipoles, compass, &nearest);
    const vec3s offset = glms_vec3_sub(compass, block_get(dipoles->positions, nearest));
    const vec3s alone = magnet_field(block_get(dipoles->moments, nearest), offset);
    return magnet_set_cluster(balls->set, nearest)->magnets >= HIDDEN_MAGNETS &&
           glms_vec3_norm(offset) < BESIDE * balls->radius &&
           field < OF_ONE_BALLS * glms_vec3_norm(alone);
}

void balls_judge(Balls *balls, bool gong_struck) {
    const Stage *stage = balls->stage;
    const World *world = stage->world;
    if (!balls->played) {
        return;
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const int index = balls_in_hand(balls, hand);
        if (index >= 0 && balls->most_lifted >= LIFTED_CHAIN) {
            /* Over the hand, or the goal's card would hide the chain. */
            const vec3s top = world_position(world, balls->bodies[index]);
            goals_meet(stage, GOAL_CHAIN, vec3_along(top, VEC3_UP, 0.15f));
        }
    }
    const PipeDrop *drop = &balls->pipes.drops[PIPE_COPPER];
    if (drop->through != 0 &&
        balls->arrangement.balls[world_info(world, drop->through)->tag].kind == BALL_MAGNET) {
        goals_meet(stage, GOAL_PIPE, world_position(world, drop->through));
    }
    if (gong_struck) {
        goals_meet(stage, GOAL_GONG, world_position(world, balls->cannon.gong));
    }
    if (balls->cards.built_at[CARD_RING] != 0) {
        goals_meet(stage, GOAL_RING, balls->cards.places[CARD_RING]);
    }
    balls->hidden_steps = is_hidden(balls) ? balls->hidden_steps + 1 : 0;
    if (balls->hidden_steps >= HIDDEN_STEPS) {
        goals_meet(stage, GOAL_HIDE, world_position(world, balls->compass.body));
    }
}
