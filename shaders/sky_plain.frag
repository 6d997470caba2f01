#version 450
#extension GL_EXT_multiview : require
// The sky map of a scene that has no sky.
#include "common/sky.glsl"

void main() {
    color = vec4(sky_gradient(sight().y, 0.05), 1.0);
}
