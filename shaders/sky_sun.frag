#version 450
#extension GL_EXT_multiview : require
// Enlarges the clouds that sky_clouds.frag has drawn, and adds the sun, which is sharp.
#include "common/sky.glsl"

layout(set = SET_SOURCE, binding = 0) uniform sampler2DArray clouds;

void main() {
    vec4 sky = textureLod(clouds, vec3(gl_FragCoord.xy / frame.pixels, gl_ViewIndex), 0.0);
    color = dithered(sky.rgb + sky.a * sun(sight()), gl_FragCoord.xy);
}
