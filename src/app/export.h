/* --export: a scene's latest arc or bolt as Wavefront OBJ polylines. */
#pragma once

#include "app/stage.h"

/* An error, and no file, if there has been none. */
bool export_write(const Stage *stage, const char *path, Error *error);
