/* Numbers as text, the same in every locale: a library that we load may call setlocale. */
#pragma once

#include "core/base.h"

/* Significant digits: enough to give a float back exactly, and as many as are worth showing. */
enum { DIGITS_EXACT_FLOAT = 9, DIGITS_SHOWN = 7 };

typedef struct NumberText {
    char text[40];
} NumberText;

/* Reads all of `text` as a finite number, with a decimal point or comma. Returns NULL, or else what
 * is wrong, in words that follow the quoted text: "is not a number". */
const char *number_parse(const char *text, double *value);
/* Digits only. False if there is anything else, or it does not fit. */
bool number_parse_whole(const char *text, uint64_t *value);

/* As printf's %g. */
NumberText number_text(double value, int digits);
/* Text that number_parse reads as exactly `value`, with no needless digits. */
NumberText number_text_exact(double value);
