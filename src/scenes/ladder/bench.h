/* The bench that the ladder stands on, with its transformer, meters and voltage wheel. */
#pragma once

#include "discharge/rods.h"
#include "scenes/shared/bodies.h"

#define BENCH_TOP 0.86f
#define BENCH_Z (-1.38f)
#define THROAT_HEIGHT (BENCH_TOP + 0.39f)
#define MOST_KILOVOLTS 100.0f
#define MOST_AMPERES 0.1f

enum { BENCH_SPARES = 2 };

typedef struct Bench {
    MeshId furniture, lamp, wheel, wire, handle, fan_mesh, spare_mesh;
    BodyId fan, spares[BENCH_SPARES], rods[ROD_COUNT];
} Bench;

/* What its instruments show. */
typedef struct Readings {
    float set_kilovolts;      /* by the wheel */
    float kilovolts, amperes; /* by the needles */
    float wheel_highlight, rod_highlights[ROD_COUNT];
} Readings;

/* Builds its meshes, and adds its bodies to the world. */
Bench bench_create(MeshSet *meshes, World *world);
/* Keeps the rods' bodies where the rods are. Call before each step of the world. */
void bench_follow_rods(const Bench *bench, const Rods *rods, World *world);
void bench_draw(const Bench *bench, const Rods *rods, const Readings *readings, DrawList *list);
void bench_draw_props(const Bench *bench, const Bodies *bodies, const Moment *moment,
                      DrawList *list);

/* Where the wheel's crank is at a voltage, and the voltage after a hand draws it toward `goal`. */
vec3s bench_crank(float kilovolts);
float bench_turn(float kilovolts, vec3s goal);
/* The middle of the fan's blade, in its body. */
#define FAN_BLADE V3(0.0f, 0.12f, 0.0f)
