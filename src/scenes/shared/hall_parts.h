/* The two meshes of the hall. For hall.c only. */
#pragma once

#include "scenes/shared/hall.h"

/* A work lamp on a wall: where its glass is, and what it points at. */
typedef struct WorkLamp {
    vec3s position, target;
    float strength;
} WorkLamp;

enum { WORK_LAMP_COUNT = 5 };
extern const WorkLamp hall_lamps[WORK_LAMP_COUNT];

/* Floor, walls, windows, doors and steelwork. */
MeshId hall_build_shell(MeshSet *meshes);
/* The equipment along the walls. */
MeshId hall_build_fittings(MeshSet *meshes);
/* The contact shadows of that equipment. */
void hall_draw_shadows(DrawList *list);
