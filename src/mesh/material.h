/* What a surface is made of. */
#pragma once

#include "math/vec.h"
#include "shader_types.h"

/* How a surface sounds when it is struck or rubbed. It has no bearing on the physics. */
typedef enum Timbre {
    TIMBRE_PLAIN, /* such as hard plastic */
    TIMBRE_METAL,
    TIMBRE_WOOD,
    TIMBRE_SOFT,
    TIMBRE_STONE,
    TIMBRE_GLASS,
    TIMBRE_RUBBER,
    TIMBRE_COUNT
} Timbre;

typedef struct Material {
    vec3s color;     /* linear reflectance, 0 to 1 */
    float roughness; /* 0.05 is a mirror and 1 is chalk; zero means 0.6 */
    float metal;     /* 0 or 1 */
    float glow;      /* gives off `color` times this, up to MAX_GLOW; lights nothing else */
    Pattern pattern;
    bool keeps_color; /* ignores an instance's tint, like the white of a pool ball */
    int substance;    /* where its looks mislead, such as SUBSTANCE_METAL under paint */
    Timbre timbre;    /* zero means what its substance and its looks suggest */
} Material;

/* A vertex carries its material, so a whole room can be one mesh. See shaders/mesh.vert. */
typedef struct Vertex {
    vec3s position;
    vec3s normal;
    uint8_t color[4];   /* the square roots of red, green and blue; whether tint applies */
    uint8_t surface[4]; /* roughness; metal; pattern; the square root of glow / MAX_GLOW */
} Vertex;

/* A vertex of this material, with no normal yet. */
Vertex material_vertex(const Material *material, vec3s position);
