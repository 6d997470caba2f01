/* The constants and layouts that the program and its shaders share. This is both C and GLSL.
 * In C the VEC types are aligned as std140 and std430 align them, so no padding is written out. */
#ifndef SHADER_TYPES_H
#define SHADER_TYPES_H

/* clang-format off */
#ifdef VULKAN /* which the shader compiler defines */
#define ENUM(name) const int
#define END_ENUM
#define STRUCT(name) struct name
#define VEC2 vec2
#define VEC3 vec3
#define VEC4 vec4
#define MAT4 mat4
#else
#include "math/vec.h"
#define ENUM(name) enum name {
#define END_ENUM }
#define STRUCT(name) typedef struct name name; struct name
#define VEC2 _Alignas(8) vec2s
#define VEC3 _Alignas(16) vec3s
#define VEC4 _Alignas(16) vec4s
#define MAT4 mat4s
#endif

ENUM(Quality) QUALITY_LOW = 0, QUALITY_MEDIUM = 1, QUALITY_HIGH = 2, QUALITY_AUTO = 3 END_ENUM;

/* Procedural detail, laid over a mesh in its own frame. mesh.vert has the size of each. */
ENUM(Pattern)
    PATTERN_PLAIN = 0,
    PATTERN_CONCRETE = 1, /* stains and pores */
    PATTERN_WOOD = 2,     /* grain along x (along z on faces that look along x) */
    PATTERN_GRASS = 3,
    PATTERN_FELT = 4,
    PATTERN_WORN = 5,     /* scuffed paint or metal */
    PATTERN_PANELS = 6,   /* plating with seams */
    PATTERN_LAND = 7,     /* mottling for distant ground */
    PATTERN_WATER = 8,    /* ripples */
    PATTERN_COUNT = 9
END_ENUM;
#define PATTERN_NOISE_LAYER PATTERN_COUNT /* four unrelated fractal noises, for the skies */

ENUM(QuadKind)
    QUAD_PANEL = 0, QUAD_GLYPH = 1, QUAD_SHADOW = 2, QUAD_GLOW = 3, QUAD_SMOKE = 4, QUAD_PHOTO = 5
END_ENUM;

/* What can hide a quad: anything before it; only what is very near; or nothing. */
ENUM(Occlusion) OCCLUSION_ALL = 0, OCCLUSION_NEAR = 1, OCCLUSION_NONE = 2 END_ENUM;

/* Descriptor sets: the frame's, and three of one image each, for a filter to read. */
ENUM(SetNumber) SET_FRAME = 0, SET_SOURCE = 1, SET_BLOOM = 2, SET_HAZE = 3 END_ENUM;

ENUM(FrameBinding)
    BIND_UNIFORMS = 0, BIND_SHADOW_MAP = 1, BIND_PATTERNS = 2, BIND_FONT = 3, BIND_STROKES = 4,
    BIND_QUADS = 5, BIND_PHOTOS = 6, BIND_PROBES = 7,
    BIND_REFLECTION = 8, BIND_SKY_MAP = 9, BIND_GUARD = 10, BIND_VEIL = 11, BIND_VEIL_STORE = 12,
    BINDING_COUNT = 13
END_ENUM;

/* The parts of the sky that sky.vert covers, each with a fan of triangles round a direction. */
ENUM(SkyCap)
    CAP_ABOVE = 0, CAP_BELOW = 1, CAP_SUN = 2, CAP_MOON = 3, CAP_PLANET = 4, CAP_COUNT = 5
END_ENUM;

/* The locations of a mesh's attributes. Shadows need only those before IN_NORMAL. */
ENUM(MeshAttribute)
    IN_POSITION = 0, IN_INSTANCE_POSITION = 1, IN_ORIENTATION = 2, IN_SCALE = 3, IN_NORMAL = 4,
    IN_COLOR = 5, IN_SURFACE = 6, IN_TINT = 7, IN_GLOW = 8, IN_HIGHLIGHT = 9
END_ENUM;

ENUM(ShaderLimit)
    MAX_VIEWS = 2, MAX_LIGHTS = 16, LOW_QUALITY_LIGHTS = 3, GLEAMING_LIGHTS = 2, OUTLINE_COPIES = 6,
    PROBES_ACROSS = 48, PROBES_HIGH = 24, CAP_SIDES = 12, SHADOW_MAP_SIZE = 4096,
    GLYPH_MARGIN = 5 /* pixels around a glyph, over which the font's field falls from a half to 0 */
END_ENUM;

/* The flash guard's sizes; see src/render/flash_guard.h. */
ENUM(GuardSize)
    GUARD_COLUMNS = 96, GUARD_ROWS = 72, GUARD_CELLS = GUARD_COLUMNS * GUARD_ROWS,
    GUARD_SIDE = 4, GUARD_SAMPLES = GUARD_SIDE * GUARD_SIDE, /* in a cell */
    GUARD_SQUARE = 4,     /* cells along a square's side */
    GUARD_TICKS = 90,     /* in a second; changes within three of them are concurrent */
    GUARD_CHANGES = 5,    /* that a square remembers */
    GUARD_VEIL_SIZE = 128, GUARD_GROUP = 8
END_ENUM;
/* clang-format on */

/* Metres. Depth is reversed, 1 here and 0 at infinity, and there is no far plane. */
#define VIEW_NEAR 0.05f
#define PROBE_LIFT 0.75f     /* cells: a surface reads the probes this far in front of it */
#define MAX_GLOW 64.0f       /* of a Material */
#define RIBBON_THINNEST 0.7f /* pixels of radius: any less and it would shimmer */
#define RIBBON_REACH2 10.0f  /* the square of the most radii that its glow is drawn to */

/* One segment of a Ribbon. */
STRUCT(Stroke) {
    VEC3 from;
    float from_radius;
    VEC3 to;
    float to_radius;
    VEC4 from_color, to_color; /* and opacity */
    float min_angle;
    int whole; /* 1 if the ribbon has no other segment; or a particle's QuadKind */
};

/* A panel, letter, contact shadow or particle. */
STRUCT(Quad) {
    VEC3 centre;
    int kind;
    VEC3 right; /* from the centre to an edge; a particle has only its radius, in `half_width` */
    float half_width;
    VEC3 up;
    float half_height;
    VEC4 color;                    /* premultiplied, and opacity */
    VEC2 atlas_centre, atlas_half; /* of a glyph, in pixels; a photo's layer is the first x */
    float corner, border;          /* of a panel or a shadow, m */
};

/* A deck of cloud over the gradient of the Environment (sky_clouds.frag). */
STRUCT(Clouds) {
    float cover;  /* 0 is clear and 1 overcast */
    float height; /* of its base, m */
    VEC2 drift;   /* how far the wind has carried it, m */
    VEC3 lit, shaded;
    VEC3 flash_position, flash_color; /* a light inside it */
    float flash_radius;
};

/* Stars, a galaxy and a planet, all at infinity (sky_space.frag). */
STRUCT(Space) {
    VEC3 galaxy_pole, planet_direction;
    float planet_angle; /* its angular radius */
};

/* Where a BakedLight's probes are, and the box that its cube map is a picture of. */
STRUCT(BakedPlaces) {
    VEC3 probe_corner;
    float probes_per_metre;
    VEC3 room_eye, room_low, room_high;
};

STRUCT(EyeUniforms) {
    MAT4 view, view_projection;
    VEC3 position;
    VEC2 lens_scale,
        lens_offset; /* (x, y, -1) in the view is at scale * (x, y) + offset on screen */
};

STRUCT(LightUniforms) {
    VEC3 from;
    float radius;
    VEC3 span;
    float span_length;
    VEC3 color;
    VEC4 shade; /* its share in a direction d is dot(xyz, d) + w */
};

/* A lesser light: a point, which leaves no highlight. */
STRUCT(FillUniforms) {
    VEC3 position;
    float radius2;
    VEC3 color;
    VEC4 shade;
};

/* Each member is two numbers of 16 bits. */
STRUCT(GuardSample) {
    int light, red; /* their swings */
    int resting;    /* the two levels that it has lately stayed near */
    int red_green;  /* of the backdrop: how it last looked at rest */
    int blue_quiet; /* and the seconds for which it has stayed there, up to 1 */
};

STRUCT(GuardCell) {
    int watched_in; /* a frame's number */
    int changes;    /* four bytes: the shares that rose and fell, in light and red */
    float strayed;  /* the share that is unlike its backdrop */
    GuardSample samples[GUARD_SAMPLES];
};

STRUCT(GuardCounter) {
    VEC3 rises;    /* shares of the square, in each of the last three ticks */
    int direction; /* of its last change */
    VEC3 falls;
    int changed_at[GUARD_CHANGES]; /* ticks, the latest first */
};

STRUCT(GuardSquare) {
    GuardCounter light, red;
    int counted_in; /* a frame's number */
    int flashed_at; /* the tick at which it last flashed too often */
};

STRUCT(GuardEye) {
    GuardCell cells[GUARD_CELLS];
    GuardSquare squares[GUARD_CELLS];
};

/* Only the GPU reads and writes this. */
STRUCT(GuardMemory) {
    GuardEye eyes[MAX_VIEWS];
    int veiled_at[GUARD_CELLS]; /* the tick at which either eye last asked for it */
    int any_veiled_at;
};

STRUCT(GuardUniforms) {
    VEC4 anchor;           /* the grid's orientation in the world */
    float cell, curvature; /* of the grid */
    float seconds;         /* since the last frame */
    int on;
    int first_eye; /* of this round */
    int number; /* one more than the last frame's, unless all that was watched is to be forgotten */
    int tick, ticks_passed, anchored_at;
};

/* Most of these are the Environment's, in src/frame/environment.h. */
STRUCT(FrameUniforms) {
    EyeUniforms eyes[MAX_VIEWS];
    MAT4 to_shadow;
    VEC2 pixels, image_share; /* those being drawn, and how much of the scene's image they fill */
    VEC3 key_direction, key_color;
    VEC4 key_place;      /* a lamp's position and 1, or a sun's direction and 0 */
    float key_distance2; /* squared, of a lamp from its focus; 1 for a sun */
    VEC2 key_edge;       /* a ramp over the squared radius in the shadow map, from 0 within to 1 */
    float shadow_texel, shadow_share; /* metres; how much of the shadow map is in use */
    /* The Environment's light on an upright surface, and what is added for facing up or down. */
    VEC3 ambient, ambient_up, ambient_down;
    VEC3 zenith, horizon, ground, windows, sun_disc, fog_color;
    float fog_density;
    Clouds clouds;
    Space space;
    float brightness; /* 1, or less in a fade */
    int light_count, fill_count;
    LightUniforms lights[LOW_QUALITY_LIGHTS];
    FillUniforms fills[MAX_LIGHTS];
    BakedPlaces baked;
    VEC3 probe_scale, probe_offset; /* from the world to the first face in the probes' image */
    int hazy;                       /* 1 if any haze was drawn */
    GuardUniforms guard;
};

#ifndef VULKAN
typedef enum Quality Quality;
typedef enum Pattern Pattern;
#endif

#undef ENUM
#undef END_ENUM
#undef STRUCT
#undef VEC2
#undef VEC3
#undef VEC4
#undef MAT4

#endif
