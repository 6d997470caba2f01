#version 450
#extension GL_EXT_multiview : require
// The back of a mesh, moved a little to one side. Copies that go all ways round make an outline of
// one width to the eye, whatever the mesh's shape.
#include "common/frame.glsl"
#include "common/instance.glsl"

const float WIDTH = 0.002; // radians
const float LEAST_PIXELS = 1.0;
const float SET_BACK = 1.015; // times as far, so that it stays behind the mesh's own ribs and slopes

void main() {
    EyeUniforms eye = frame.eyes[gl_ViewIndex];
    float turn = 6.2831853 * float(gl_InstanceIndex % OUTLINE_COPIES) / float(OUTLINE_COPIES);
    vec2 width = max(WIDTH * abs(eye.lens_scale), 2.0 * LEAST_PIXELS / frame.pixels);
    gl_Position = eye.view_projection * vec4(world_position(), 1.0);
    gl_Position.xy += gl_Position.w * width * vec2(cos(turn), sin(turn));
    gl_Position.z /= SET_BACK;
}
