#include "scenes/record.h"

#include <assert.h>

#include "scenes/table.h"

const GoalSet *record_set(int index) {
    assert(index < MAX_GOAL_SETS);
    for (int i = 0; i < scene_count; i++) {
        const Scene *scene = scene_table[i];
        if (scene->goals == NULL) {
            continue;
        }
        const int count =
            scene->place_setting != NULL ? setting_choice_count(scene->place_setting) : 1;
        if (index < count) {
            return scene->goals[index];
        }
        index -= count;
    }
    return NULL;
}

int record_index(const GoalSet *set) {
    for (int i = 0; record_set(i) != NULL; i++) {
        if (record_set(i) == set) {
            return i;
        }
    }
    return -1;
}

void record_merge(GoalRecord *record, const GoalRecord *more) {
    for (int i = 0; record_set(i) != NULL; i++) {
        const ScoreTable *scores = &more->places[i].scores;
        record->places[i].goals |= more->places[i].goals;
        for (int rank = 0; rank < scores->count; rank++) {
            score_table_add(&record->places[i].scores, scores->best[rank],
                            record_set(i)->lowest_wins);
        }
    }
}
