#include "ui/goals_paint.h"

#include <stdio.h>

#include "ui/words.h"

#define PAINT_GOLD V3(1.0f, 0.7f, 0.2f)
#define PAINT_MET V3(0.3f, 0.14f, 0.005f) /* under white words */
#define PAINT_SOFT V3(0.6f, 0.64f, 0.72f)
#define NEWS_SECONDS 7.0f
#define CARD_FADE_SECONDS 0.6f
#define CARD_NEAREST 1.0f /* m from the eye */
#define CARD_FARTHEST 3.0f
#define CARD_LIFT 0.25f /* radians above the place, clear of the trophy */

static const GoalState *goals_of(const Status *status) {
    return status->stage != NULL && status->stage->goals->set->count > 0 ? status->stage->goals
                                                                         : NULL;
}

/* The goal whose fanfare was the last, if that is still news; or -1. */
static int newest_win(const Status *status, float *age) {
    const GoalState *goals = status->stage->goals;
    int newest = -1;
    *age = NEWS_SECONDS;
    for (int i = 0; i < goals->set->count; i++) {
        const float own = goal_win_age(&goals->wins[i], status->stage, 1.0f);
        if (own >= 0.0f && own < *age) {
            *age = own;
            newest = i;
        }
    }
    return newest;
}

void goals_paint_next(const Canvas *canvas, Rect rect, const Status *status) {
    const GoalState *goals = goals_of(status);
    if (goals == NULL) {
        return;
    }
    const GoalSet *set = goals->set;
    const float pad = 0.022f, caption = 0.045f;
    float age = 0.0f;
    const int met = newest_win(status, &age);
    const int index = met >= 0 ? met : goal_state_next(goals);
    const bool finished = index == set->count;
    const bool elsewhere = (goals->withheld & ~goals->shown.goals) != 0;
    const Goal goal = !finished ? set->goals[index]
                      : elsewhere
                          ? (Goal){.words = "The goals are elsewhere", .lesson = goals->way_back}
                          : (Goal){.words = "All goals here are met",
                                   .lesson = "The menu's pictures show where there are more."};
    char words[HINT_BYTES];
    paint_box(canvas, rect, 0.016f, V3(0.006f, 0.008f, 0.014f));
    paint_box(canvas, (Rect){rect.left, rect.top, 0.01f, rect.height}, 0.005f, PAINT_GOLD);

    Rect row = {rect.left + 1.5f * pad, rect.top + pad / 2, rect.width - 2.5f * pad, caption};
    snprintf(words, sizeof words, "GOAL %d OF %d%s", index + 1, set->count,
             met >= 0 ? ": MET" : "");
    paint_line(canvas, row, ALIGN_LEFT, 0.036f, PAINT_SOFT,
               !finished   ? words
               : elsewhere ? "FREE PLAY"
                           : "WELL DONE");
    if (set->score_unit != NULL && goals->shown.scores.count > 0) {
        snprintf(words, sizeof words, "Best: %d %s", goals->shown.scores.best[0].value,
                 set->score_unit);
        paint_line(canvas, row, ALIGN_RIGHT, 0.036f, PAINT_SOFT, words);
    }
    const float room = rect.height - caption - pad;
    row.top += caption;
    row.height =
        fminf(0.6f * room, text_height(&(Text){.size = 0.066f, .width = row.width}, goal.words));
    paint_paragraph(canvas, row, 0.066f, PAINT_GOLD, goal.words);
    row.top += row.height;
    row.height = room - row.height;
    paint_paragraph(canvas, row, 0.046f, PAINT_SOFT, goal.lesson);
}

void goals_paint_count(const Canvas *canvas, Rect photo, const GoalSet *set, const Status *status) {
    const int place = record_index(set);
    if (place < 0 || status->record == NULL) {
        return;
    }
    const int met = goals_count(status->record->places[place].goals);
    const bool all = met == set->count;
    const Rect badge = {photo.left + photo.width - 0.076f, photo.top + 0.006f, 0.07f, 0.034f};
    char words[HINT_BYTES];
    snprintf(words, sizeof words, "%d / %d", met, set->count);
    paint_box(canvas, badge, badge.height, all ? PAINT_MET : PAINT_BACK);
    paint_line(canvas, badge, ALIGN_CENTRE, 0.024f, met > 0 && !all ? PAINT_GOLD : PAINT_TEXT,
               words);
}

static void paint_scores(const Canvas *canvas, Rect rect, const GoalSet *set,
                         const ScoreTable *scores) {
    char words[HINT_BYTES];
    int length = 0;
    for (int i = 0; i < scores->count; i++) {
        length += snprintf(words + length, sizeof words - (size_t)length, "%s%d",
                           i == 0 ? "Best: " : ", ", scores->best[i].value);
    }
    snprintf(words + length, sizeof words - (size_t)length, " %s", set->score_unit);
    paint_line(canvas, rect, ALIGN_LEFT, 0.027f, PAINT_TEXT, words);
}

void goals_paint_list(const Canvas *canvas, Rect rect, const Status *status) {
    const GoalState *goals = goals_of(status);
    if (goals == NULL) {
        return;
    }
    const GoalSet *set = goals->set;
    const float footer = 0.04f, pitch = (rect.height - footer) / MAX_GOALS, indent = 0.06f;
    for (int i = 0; i < set->count; i++) {
        const bool met = (goals->shown.goals & 1U << i) != 0;
        const float top = rect.top + (float)i * pitch;
        const Rect dot = rect_about(V2(rect.left + 0.022f, top + 0.022f), 0.042f);
        const char number[] = {(char)('1' + i), '\0'};
        paint_box(canvas, dot, dot.width, met ? PAINT_MET : PAINT_HOVERED);
        paint_line(canvas, dot, ALIGN_CENTRE, 0.027f, PAINT_TEXT, number);
        Rect row = {rect.left + indent, top, rect.width - indent, 0.036f};
        paint_line(canvas, row, ALIGN_RIGHT, 0.024f, PAINT_GOLD, met ? "Met" : "");
        row.width -= indent;
        paint_line(canvas, row, ALIGN_LEFT, 0.028f, met ? PAINT_GOLD : PAINT_TEXT,
                   set->goals[i].words);
        row.top += row.height;
        row.height = pitch - row.height;
        paint_paragraph(canvas, row, 0.023f, PAINT_SOFT, set->goals[i].lesson);
    }
    if (set->score_unit != NULL && goals->shown.scores.count > 0) {
        paint_scores(canvas, (Rect){rect.left, rect.top + rect.height - footer, rect.width, footer},
                     set, &goals->shown.scores);
    }
}

void goals_draw_card(const Status *status, DrawList *list) {
    float age = 0.0f;
    const int met = goals_of(status) != NULL && !status->bare && !status->paused
                        ? newest_win(status, &age)
                        : -1;
    if (met < 0) {
        return;
    }
    const GoalWin *win = &status->stage->goals->wins[met];
    const Goal *goal = &status->stage->goals->set->goals[met];
    const vec3s way = glms_vec3_sub(win->where, win->eye);
    const versors turn = quat_facing(vec3_direction(way, VEC3_AHEAD));
    const vec3s centre =
        pose_point((Pose){win->eye, glms_quat_mul(turn, quat_yaw_pitch(0.0f, CARD_LIFT))},
                   V3(0, 0, -glm_clamp(glms_vec3_norm(way), CARD_NEAREST, CARD_FARTHEST)));
    const vec3s view = glms_vec3_sub(centre, list->head.position);
    /* Its size on the canvas is its angle in the view. */
    const Canvas canvas = {
        .list = list,
        .origin = {centre, quat_facing(vec3_direction(view, VEC3_AHEAD))},
        .scale = glms_vec3_distance(centre, win->eye),
        .transparency = 1.0f - fminf(fminf(age, NEWS_SECONDS - age) / CARD_FADE_SECONDS, 1.0f),
        .on_top = true};
    char words[HINT_BYTES];
    snprintf(words, sizeof words, "Goal met: %s", goal->words);
    if (status->scene->held_by_menu) { /* a game that leaves no time to read, nor view to spare */
        paint_tag(&canvas, V2(0, 0), 0.018f, PAINT_GOLD, words);
        return;
    }
    const Rect card = {-0.3f, -0.06f, 0.6f, 0.12f};
    paint_box(&canvas, card, 0.016f, PAINT_BACK);
    paint_outline(&canvas, card, 0.016f, 0.002f, PAINT_GOLD);
    paint_line(&canvas, (Rect){-0.28f, -0.052f, 0.56f, 0.04f}, ALIGN_LEFT, 0.028f, PAINT_GOLD,
               words);
    paint_paragraph(&canvas, (Rect){-0.28f, -0.011f, 0.56f, 0.064f}, 0.023f, PAINT_SOFT,
                    goal->lesson);
}
