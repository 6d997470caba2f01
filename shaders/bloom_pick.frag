#version 450
#extension GL_EXT_multiview : require
// Takes the light that is too bright for the display, at quarter size.
#include "common/filter.glsl"

const float BRIGHTEST = 60.0;

vec3 pick(vec2 at) {
    vec3 light = read_scene(at);
    float level = peak(light);
    // Nothing below 0.5, a gentle knee, and then all that is above 1.25.
    float knee = clamp(level - 0.5, 0.0, 1.5);
    float excess = max(knee * knee / 3.0, level - 1.25);
    // A NaN would spread over the whole picture.
    bool usable = level > 0.5 && !any(isnan(light)) && !any(isinf(light));
    return usable ? light * (min(excess, BRIGHTEST) / level) : vec3(0.0);
}

void main() {
    vec2 d = source_texel() / frame.image_share;
    vec2 e = vec2(d.x, -d.y);
    color = vec4(0.25 * (pick(place - d) + pick(place + d) + pick(place - e) + pick(place + e)), 1.0);
}
