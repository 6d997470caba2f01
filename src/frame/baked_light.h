/* The light of a scene's fixed lamps among its fixed props, worked out once by src/bake. */
#pragma once

#include "shader_types.h"

enum { CUBE_FACES = 6, REFLECTION_SIZE = 128 };

/* Four half-precision floats. */
typedef struct HalfColor {
    uint16_t raw[4];
} HalfColor;

/* Faces come in the order +x, -x, +y, -y, +z, -z. All zeros add no light and take none away. */
typedef struct BakedLight {
    BakedPlaces places;
    /* For a surface that looks each way: the light on it, and the share of the Environment's light
     * that nearby things keep from it. */
    HalfColor probes[PROBES_ACROSS][CUBE_FACES][PROBES_HIGH][PROBES_ACROSS]; /* z, face, y, x */
    /* A cube map of the fixed props. It is zero where the sky shows. */
    HalfColor reflection[CUBE_FACES][REFLECTION_SIZE][REFLECTION_SIZE];
} BakedLight;
