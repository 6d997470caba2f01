/* What a newcomer is shown: the welcome, and the labels that teach, about a canvas's origin. */
#pragma once

#include "ui/paint.h"
#include "ui/words.h"

#define WELCOME_WIDTH 0.96f
#define LESSON_WIDTH 0.6f
#define LESSON_HEIGHT 0.16f

void card_paint_welcome(const Canvas *canvas, Device device, bool seated);
/* The warning alone, as wide as the welcome, for someone who watches a script. */
void card_paint_warning(const Canvas *canvas);
void card_paint_lesson(const Canvas *canvas, Device device, Lesson lesson, const KeyLabels *labels);
