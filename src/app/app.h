/* The whole program: reads the command line, picks a mode, and does what was asked. */
#pragma once

#include "core/system.h"

/* Returns the exit status: 0 done, 1 failed, 2 wrong usage or input. */
int app_main(Arguments arguments);
