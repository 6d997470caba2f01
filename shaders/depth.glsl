// Hands the scene's depth to the headset's compositor. SAMPLER is the type of the depth image.
#include "frame.glsl"

layout(set = 1, binding = 0) uniform SAMPLER depth;
layout(location = 0) in vec2 place;

void main() {
    gl_FragDepth = texelFetch(depth, ivec3(place * frame.screen.xy, gl_ViewIndex), 0).r;
}
