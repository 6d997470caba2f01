#include "scenes/arcs/goals.h"

#include "scenes/arcs/arcs.h"

#define LIT 0.5f /* a tube's glow */
#define LOW_KILOVOLTS 500.0f

/* For which a tube must glow with no arc on it, and a balloon last while the cage is struck. */
enum { GLOW_STEPS = STEPS_PER_SECOND / 2, SHIELD_STEPS = STEPS_PER_SECOND / 2 };
enum { GOAL_KNOB, GOAL_TUBE, GOAL_WIRE, GOAL_REACH, GOAL_CAGE, GOAL_COUNT };

static const Goal goals[GOAL_COUNT] = {
    [GOAL_KNOB] = {"knob", "Strike a copper knob",
                   "A strong enough field tears air into a plasma, which conducts.", TROPHY_BOLT},
    [GOAL_TUBE] = {"tube", "Hold the tube where it glows, with no arc on it",
                   "The field alone lights its gas. It is strongest near the sphere.", TROPHY_STAR},
    [GOAL_WIRE] = {"wire", "Melt the wire on the bench",
                   "Current heats it. Keep the arc on, or it cools again.", TROPHY_FLAME},
    [GOAL_REACH] = {"reach", "At 500 kV or less, strike a knob from the sphere",
                    "500 kV crosses a metre of air. Pull the red lever, and lift a post.",
                    TROPHY_SPIRAL},
    [GOAL_CAGE] = {"cage", "Put a balloon in the cage, and strike the cage",
                   "Charge stays on the outside of a conductor, so there is no field within.",
                   TROPHY_CUP},
};
const GoalSet arcs_goals = {"arcs", goals, GOAL_COUNT};

typedef struct ArcsGoals {
    const Arcs *arcs;
    int glowing[HAND_COUNT], shielded; /* steps */
} ArcsGoals;

static bool is_struck(const Arcs *arcs, BodyId body) {
    return channels_touch(arcs, &(Terminal){.body = body});
}

static void watch_knobs(const Arcs *arcs) {
    if (arcs->latest.count == 0) {
        return;
    }
    const Channel *first = &arcs->channels[arcs->latest.channels[0]];
    const Channel *last = &arcs->channels[arcs->latest.channels[arcs->latest.count - 1]];
    if (!channel_is_live(last) || last->kind != CHANNEL_ARC || last->to.kind != TERMINAL_KNOB) {
        return;
    }
    goals_meet(arcs->stage, GOAL_KNOB, last->to.point);
    /* The gap counts too, since an arc that is burning outlasts a pull of the lever. */
    if (!arcs->is_gap && first->from.kind == TERMINAL_EMITTER && arcs->kilovolts <= LOW_KILOVOLTS &&
        terminal_gap(&first->from, &first->to) <= arcs_reach(arcs)) {
        goals_meet(arcs->stage, GOAL_REACH, last->to.point);
    }
}

static bool is_lit_by_field(const Arcs *arcs, BodyId body) {
    for (const FluorescentTube *tube = arcs->toys.tubes; tube < arcs->toys.tubes + TUBE_COUNT;
         tube++) {
        if (tube->body == body) {
            return tube->glow > LIT && !is_struck(arcs, body);
        }
    }
    return false;
}

static void step(void *state, const Input *input, Cues *cues) {
    (void)cues;
    ArcsGoals *watch = state;
    const Arcs *arcs = watch->arcs;
    const Stage *stage = arcs->stage;
    watch_knobs(arcs);
    if (arcs->is_gap) {
        return;
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const BodyId held = input->grabs[hand].held;
        watch->glowing[hand] = is_lit_by_field(arcs, held) ? watch->glowing[hand] + 1 : 0;
        if (watch->glowing[hand] == GLOW_STEPS) {
            goals_meet(stage, GOAL_TUBE, world_position(stage->world, held));
        }
    }
    if (arcs->toys.wire == 0) {
        goals_meet(stage, GOAL_WIRE, WIRE_MIDDLE);
    }
    BodyId caged = 0;
    for (const FoilBalloon *foil = arcs->toys.balloons; foil < arcs->toys.balloons + BALLOON_COUNT;
         foil++) {
        if (foil->body != 0 && cage_holds(world_position(stage->world, foil->body))) {
            caged = foil->body;
        }
    }
    watch->shielded = caged != 0 && is_struck(arcs, arcs->toys.cage) ? watch->shielded + 1 : 0;
    if (watch->shielded == SHIELD_STEPS) {
        goals_meet(stage, GOAL_CAGE, world_position(stage->world, caged));
    }
}

void arcs_goals_attach(const Arcs *arcs) {
    ArcsGoals *watch = ARENA_NEW(arcs->stage->arena, ArcsGoals);
    watch->arcs = arcs;
    if (arcs->is_gap) {
        goals_offer_only(arcs->stage, 1U << GOAL_KNOB,
                         "In the menu's Settings, set Layout to hall.");
    }
    stage_attach(arcs->stage, &(Hooks){.step = step}, watch);
}
