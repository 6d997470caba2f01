/* Finds out before a run whether its files can be written, and that none would replace another. */
#pragma once

#include "app/cli/options.h"

enum { FRAME_DIGITS = 5 }; /* at least, in the names that --capture gives */

/* Makes the folders that are named, and changes nothing else. */
bool outputs_check(const Options *options, Error *error);
/* Makes a folder for pictures, and tells whether they can be written there. */
bool outputs_make_folder(const char *folder, Error *error);
