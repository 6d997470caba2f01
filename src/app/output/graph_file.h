/* Saves the graph that is on a scene's board, as arclab-SCENE-001.csv or the next number that is
 * free, here or else in the user's pictures folder. The board and the log say how that went. */
#pragma once

#include "app/loaded_scene.h"
#include "app/output/saver.h"

void graph_file_save(Saver *saver, const LoadedScene *loaded);
/* Once a frame, to tell the board. With `wait`, it waits for the writing. */
void graph_file_update(Saver *saver, const LoadedScene *loaded, bool wait);
