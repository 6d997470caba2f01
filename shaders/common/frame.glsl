// What every shader knows about the frame.
#include "../shader_types.h"

// Low quality has pipelines of its own, so branches on this are free. Medium shares those of high.
layout(constant_id = 0) const int QUALITY = QUALITY_HIGH;

layout(set = SET_FRAME, binding = BIND_UNIFORMS) uniform Frame {
    FrameUniforms frame;
};

const float TOP_DEPTH = 0.6; // what is on top hides behind nothing but the hands, nearer than this

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float peak(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// Jimenez's interleaved gradient noise, from -0.5 to 0.5.
float grain(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5;
}

// The scene's image keeps six bits of red and green and five of blue. This hides the steps.
vec4 dithered(vec3 light, vec2 pixel) {
    return vec4(light + light * vec3(0.012, 0.012, 0.024) * grain(pixel.yx), 1.0);
}

// The share of light that crosses this much air, by the Beer-Lambert law: T = exp(-density * range).
float transmittance(float range) {
    return exp(-frame.fog_density * range);
}

// The colour of the surroundings at a height from -1 (straight down) to 1, with a soft horizon.
vec3 sky_gradient(float up, float softness) {
    float lift = 1.0 - saturate(up);
    vec3 above = mix(frame.zenith, frame.horizon, lift * lift * lift);
    return mix(frame.ground, above, smoothstep(-softness, softness, up));
}

// The sky map is Lambert's equal-area projection about the zenith, with straight down round its rim.
vec2 sky_map_place(vec3 direction) {
    return 0.5 + direction.xz * inversesqrt(8.001 + 8.0 * direction.y);
}

vec3 sky_map_direction(vec2 place) {
    vec2 at = 2.0 * place - 1.0;
    float radius2 = min(dot(at, at), 1.0);
    return vec3(2.0 * sqrt(1.0 - radius2) * at, 1.0 - 2.0 * radius2).xzy;
}
