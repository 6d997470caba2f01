/* Everything solid that is seen from the hilltop. */
#pragma once

#include "frame/draw.h"

/* The lightning rod's origin is its centre of mass. */
#define ROD_FOOT (-0.8f)
#define ROD_TIP 2.7f
#define ROD_BASE 0.42f /* half its width */

enum { SWAYING_PINES = 18, VILLAGE_LAMPS = 34 };

typedef struct StormScenery {
    MeshId country, wood, hilltop, hut, rod, stone;
    Instance pines[SWAYING_PINES];
    vec3s lamps[VILLAGE_LAMPS];
    vec3s mast;
} StormScenery;

void storm_scenery_build(StormScenery *scenery, MeshSet *meshes);
/* `seconds` moves the trees, the beacons and the smoke. */
void storm_scenery_draw(const StormScenery *scenery, double seconds, DrawList *list);
