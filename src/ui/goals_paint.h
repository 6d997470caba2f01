/* Goals in words: on the sign, on the menu's pictures and its page, and where one is met. */
#pragma once

#include "ui/command.h"
#include "ui/paint.h"

/* The next goal; or for a while, the one that has just been met. */
void goals_paint_next(const Canvas *canvas, Rect rect, const Status *status);
/* How many of a place's are met, in the top right corner of its picture. */
void goals_paint_count(const Canvas *canvas, Rect photo, const GoalSet *set, const Status *status);
/* All of this place's, and its best scores. */
void goals_paint_list(const Canvas *canvas, Rect rect, const Status *status);
/* A card over the place where one has just been met, with what it teaches. */
void goals_draw_card(const Status *status, DrawList *list);
