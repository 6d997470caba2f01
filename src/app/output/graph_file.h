/* Saves the graph that is on a scene's board, as arclab-SCENE-001.csv or the next number that is
 * free, here or else in the user's pictures folder. The board and the log say how that went. */
#pragma once

#include "app/loaded_scene.h"

void graph_file_save(const LoadedScene *loaded);
