/* Messages for the user. */
#pragma once

#include "core/base.h"

/* Writes "arclab: ", the message and a newline to standard error. */
void log_line(const char *format, ...) PRINTF_LIKE(1);
