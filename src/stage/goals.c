#include <assert.h>

#include "stage/goal_state.h"

enum { FANFARE_STEPS = 3 * STEPS_PER_SECOND };

GoalState *goal_state_create(Arena *arena, const GoalSet *set) {
    static const GoalSet none = {.id = ""};
    GoalState *goals = ARENA_NEW(arena, GoalState);
    goals->set = set != NULL ? set : &none;
    assert(goals->set->count <= MAX_GOALS);
    return goals;
}

int goals_count(unsigned goals) {
    return __builtin_popcount(goals);
}

void goal_state_report(const GoalState *goals, Results *results) {
    results_add(results, "goals_done", goals_count(goals->met | goals->earlier));
    results_add(results, "goals_total", goals->set->count);
}

int goal_state_next(const GoalState *goals) {
    return int_min(__builtin_ctz(~(goals->shown.goals | goals->withheld)), goals->set->count);
}

float goal_win_age(const GoalWin *win, const Stage *stage, float blend) {
    return win->here ? ((float)(stage->steps - 1 - win->step) + blend) * STEP_SECONDS : INFINITY;
}

void goals_place_shelf(Stage *stage, Pose pose) {
    stage->goals->shelf = (Pose){pose.position, quat_or_identity(pose.orientation)};
}

void goals_offer_only(Stage *stage, unsigned offered, const char *way_back) {
    stage->goals->withheld = ~offered & ((1U << stage->goals->set->count) - 1);
    stage->goals->way_back = way_back;
}

bool goals_met(const Stage *stage, int index) {
    return (stage->goals->met & 1U << index) != 0;
}

void goals_meet(const Stage *stage, int index, vec3s where) {
    GoalState *goals = stage->goals;
    assert(index >= 0 && index < goals->set->count);
    const unsigned bit = 1U << index;
    if (((goals->met | goals->shown.goals) & bit) == 0) {
        goals->shown.goals |= bit;
        GoalWin win = {true, stage->steps, where, stage->input.head.position};
        for (const GoalWin *other = goals->wins; other < goals->wins + MAX_GOALS; other++) {
            if (other->here && other->step + FANFARE_STEPS > win.step) {
                win.step = other->step + FANFARE_STEPS;
            }
        }
        goals->wins[index] = win;
    }
    goals->met |= bit;
}

/* Of equal scores, the older stays ahead. */
int score_table_add(ScoreTable *table, Score score, bool lowest_wins) {
    int place = table->count;
    for (; place > 0; place--) {
        const Score above = table->best[place - 1];
        if (lowest_wins ? above.value <= score.value : above.value >= score.value) {
            break;
        }
        if (place < MAX_SCORES) {
            table->best[place] = above;
        }
    }
    table->newest = place < MAX_SCORES ? place + 1 : 0;
    if (place < MAX_SCORES) {
        table->best[place] = score;
        table->count = int_min(table->count + 1, MAX_SCORES);
    }
    return table->newest;
}

void goals_offer_score(const Stage *stage, Score score) {
    GoalState *goals = stage->goals;
    goals->offer = score;
    goals->offered = true;
    goals->holding = false;
    score_table_add(&goals->shown.scores, score, goals->set->lowest_wins);
}

void goals_hold_score(const Stage *stage, Score score) {
    stage->goals->held = score;
    stage->goals->holding = true;
}

const ScoreTable *goals_scores(const Stage *stage) {
    return &stage->goals->shown.scores;
}
