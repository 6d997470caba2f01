/* The board that stands in every scene, at Layout.sign. ui/sign.c writes on it. */
#pragma once

#include "stage/stage.h"

#define SIGN_WIDTH 1.1f
#define SIGN_HEIGHT 0.96f

void sign_build(Stage *stage);
