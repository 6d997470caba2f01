#version 450
#include "frame.glsl"
#include "instance.glsl"

void main() {
    gl_Position = frame.to_shadow * vec4(world_position(), 1.0);
}
