#include "app/scorekeeper.h"

#include <time.h>

void scorekeeper_start(Scorekeeper *keeper, Preferences *preferences) {
    *keeper = (Scorekeeper){
        .preferences = preferences, .kept = preferences_goals(preferences), .place = -1};
}

static void recall_kept(Scorekeeper *keeper) {
    const Achieved *kept = &keeper->kept.places[keeper->place];
    Achieved *shown = &keeper->goals->shown;
    keeper->by_user = true;
    shown->goals |= kept->goals;
    shown->scores = kept->scores;
    shown->scores.newest = 0;
}

void scorekeeper_enter(Scorekeeper *keeper, const Stage *stage, bool scripted) {
    keeper->goals = stage->goals;
    keeper->place = record_index(stage->goals->set);
    keeper->taken = 0;
    keeper->by_user = false;
    if (keeper->place < 0) {
        return;
    }
    const Achieved *run = &keeper->run.places[keeper->place];
    keeper->goals->earlier = run->goals;
    keeper->goals->shown.scores = run->scores;
    keeper->goals->shown.scores.newest = 0;
    if (!scripted) {
        recall_kept(keeper);
    }
}

static void take(Scorekeeper *keeper, unsigned goals, const Score *score) {
    GoalRecord won = {0};
    Achieved *achieved = &won.places[keeper->place];
    achieved->goals = goals;
    if (score != NULL) {
        achieved->scores = (ScoreTable){.best = {*score}, .count = 1};
        achieved->scores.best[0].time = keeper->by_user ? (int64_t)time(NULL) : 0;
    }
    record_merge(&keeper->run, &won);
    if (!keeper->by_user) {
        return;
    }
    record_merge(&keeper->kept, &won);
    const ScoreTable *scores = &keeper->kept.places[keeper->place].scores;
    if (score != NULL) {
        keeper->goals->shown.scores = *scores;
    }
    if (goals != 0 || scores->newest != 0) {
        preferences_note_goals(keeper->preferences, &won);
    }
}

static bool has_acted(const Input *input) {
    return input->fired[HAND_LEFT] || input->fired[HAND_RIGHT] || input->grabs[HAND_LEFT].began ||
           input->grabs[HAND_RIGHT].began;
}

void scorekeeper_step(Scorekeeper *keeper, const Input *input, bool scripted) {
    if (keeper->place < 0) {
        return;
    }
    GoalState *goals = keeper->goals;
    if (!keeper->by_user && !scripted && has_acted(input)) {
        recall_kept(keeper);
    }
    if (goals->met != keeper->taken || goals->offered) {
        take(keeper, goals->met & ~keeper->taken, goals->offered ? &goals->offer : NULL);
        keeper->taken = goals->met;
        goals->offered = false;
    }
}

void scorekeeper_leave(Scorekeeper *keeper) {
    if (keeper->place >= 0 && keeper->goals->holding) {
        keeper->goals->holding = false;
        take(keeper, 0, &keeper->goals->held);
    }
}

void scorekeeper_clear(Scorekeeper *keeper) {
    keeper->kept = (GoalRecord){0};
    /* The run's goals stay, since the report counts them. */
    for (int place = 0; record_set(place) != NULL; place++) {
        keeper->run.places[place].scores = (ScoreTable){0};
    }
    keeper->place = -1; /* this stage was the last guest's */
    preferences_clear_goals(keeper->preferences);
}
