/* Glowing specks that fly, bounce on a level surface, cool and die. They are decoration: they push
 * nothing, and the oldest gives way to a new one. Start from zero. */
#pragma once

#include "frame/draw.h"
#include "frame/input.h"
#include "math/random.h"

enum { MAX_SPARKS = 384 };

typedef struct Spark {
    vec3s position, velocity, color;
    float age, life, radius, floor;
} Spark;

typedef struct Sparks {
    Spark items[MAX_SPARKS];
    int next;
} Sparks;

typedef struct SparkBurst {
    vec3s position;
    vec3s velocity; /* shared by all */
    float speed;    /* at most this much is added to each, in a random direction */
    int count;
    float life;   /* at most, s */
    float radius; /* zero means 1.5 mm */
    vec3s color;  /* when new; zero means white-hot steel */
    float floor;  /* the height that they bounce at */
} SparkBurst;

void sparks_emit(Sparks *sparks, const SparkBurst *burst, Random *random);
void sparks_step(Sparks *sparks, float gravity);
void sparks_draw(const Sparks *sparks, float blend, DrawList *list);
