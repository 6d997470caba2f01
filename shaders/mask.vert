#version 450
#extension GL_EXT_multiview : require
// Covers what the headset's lens hides with the nearest depth, so that nothing is shaded there.
#include "frame.glsl"

layout(location = 0) in vec4 corners; // of the left view and the right

void main() {
    vec4 lens = frame.eyes[gl_ViewIndex].lens;
    gl_Position = vec4(lens.xy * (gl_ViewIndex == 0 ? corners.xy : corners.zw) + lens.zw, 1.0, 1.0);
}
