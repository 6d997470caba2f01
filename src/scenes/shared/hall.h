/* The high-voltage hall at night, which several scenes stand in. The floor is clear from x = -4 to
 * 4 and z = -6.5 to 3; equipment lines the walls. */
#pragma once

#include "scenes/shared/shorthand.h"

/* The inside of its walls. */
#define HALL_HALF_WIDTH 7.0f
#define HALL_FRONT (-10.0f)
#define HALL_BACK 5.0f
#define HALL_HEIGHT 8.0f

/* The middle of the Tesla coil's ring and its outer radius; and a place on the right railing. */
#define HALL_COIL_TOP V3(5.6f, 2.75f, -5.4f)
#define HALL_COIL_RADIUS 0.66f
#define HALL_RAILING V3(3.5f, 1.0f, -7.0f)

/* What the hall is made of, for furniture to match. */
extern const Material hall_steel, hall_polished, hall_copper, hall_brass, hall_ceramic, hall_paint,
    hall_yellow, hall_red, hall_rubber, hall_wood;
extern const Sound hall_hum;

/* Puts the room on the stage, with its equipment, lamps, hum and layout, and sets the environment,
 * all but the key light: that is the scene's own lamp. List hall_hum among the scene's sounds. */
void hall_build(Stage *stage);

/* A ribbed ceramic insulator with metal caps. Changes the pen's material. */
void hall_insulator(MeshPen *pen, vec3s foot, vec3s top, float radius);
/* A lamp shade on a flex from the roof, with its bulb at `bulb`. Changes the pen's material.
 * Put a key light below the bulb, or give the prop no shadow. */
void hall_pendant(MeshPen *pen, vec3s bulb, float radius);

/* For hall.c: the floor, walls, windows, doors and steelwork, and the equipment along the walls. */
void hall_add_shell(MeshPen *pen);
void hall_add_fittings(Prop *prop);
