// What the passes over a finished image share. The bloom is Marius Bjørge's dual filter.
#define LAYER gl_ViewIndex
#include "picture.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;

// The mean of four readings on the diagonals, `reach` texels away.
vec3 read_around(float reach) {
    vec2 d = reach * source_texel();
    return 0.25 * (read(place - d) + read(place + d) + read(place + vec2(d.x, -d.y)) + read(place - vec2(d.x, -d.y)));
}
