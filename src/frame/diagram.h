/* The marks that "show the maths" is drawn with. They keep one width to the eye, and read against
 * both day and night. Colours are from 0 to 1. */
#pragma once

#include "frame/text.h"

/* One meaning for each colour, in every scene. */
#define INK_WHITE V3(0.9f, 0.9f, 0.9f)
#define INK_VELOCITY V3(0.15f, 0.9f, 0.3f)
#define INK_FORCE V3(1.0f, 0.25f, 0.12f)
#define INK_SPIN V3(1.0f, 0.75f, 0.1f)
#define INK_FIELD V3(0.15f, 0.65f, 1.0f)
#define INK_OTHER V3(0.95f, 0.35f, 0.9f)

/* Faces the head on a dark plate just above `position`, and is never hidden. Where an earlier label
 * is in its way it goes higher, on a thread. */
void diagram_label(DrawList *list, vec3s position, vec3s color, const char *format, ...)
    PRINTF_LIKE(4);
void diagram_path(DrawList *list, const vec3s *points, int count, vec3s color);
void diagram_line(DrawList *list, vec3s from, vec3s to, vec3s color);
void diagram_dot(DrawList *list, vec3s position, vec3s color);
/* `label`, at the tip, may be NULL. */
void diagram_arrow(DrawList *list, vec3s from, vec3s vector, vec3s color, const char *label);
void diagram_circle(DrawList *list, vec3s centre, vec3s normal, float radius, vec3s color);
/* The vertex normals of the meshes and sheets drawn so far, near the head. */
void diagram_normals(DrawList *list);
