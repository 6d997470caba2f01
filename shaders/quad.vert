#version 450
#extension GL_EXT_multiview : require
// Panels, letters, contact shadows and particles.
#include "frame.glsl"
#include "corners.glsl"
#include "quad.glsl"

struct Quad {
    vec4 centre, right, up, color, shape;
};
layout(set = 0, binding = 5) readonly buffer Quads {
    Quad quads[];
};
layout(push_constant) uniform Layer {
    float on_top;
};

layout(location = 0) out vec2 corner;
layout(location = 1) flat out vec4 tint;
layout(location = 2) flat out vec4 shape;
layout(location = 3) flat out vec3 half_size_kind;

const float SMALLEST = 1.5;  // pixels of a particle's radius; a smaller one dims instead
const float TOP_DEPTH = 0.6; // what is on top hides behind nothing but the hands, nearer than this

void main() {
    Quad quad = quads[quad_index()];
    mat4 view = frame.eyes[gl_ViewIndex].view;
    corner = quad_corner();
    tint = quad.color;
    shape = quad.shape;
    half_size_kind = vec3(quad.right.w, quad.up.w, quad.centre.w);

    vec3 sight = quad.centre.xyz - frame.eyes[gl_ViewIndex].position.xyz;
    float range = length(sight) + 1e-6;
    float nearer = 1.0005; // wins against the surface that it lies on
    if (quad.centre.w >= GLOW) {
        float radius = max(quad.right.w, SMALLEST * range / focal_length());
        tint *= quad.right.w * quad.right.w / (radius * radius);
        // Upright in the world, so that it does not roll with the head.
        quad.right.xyz = radius * normalize(vec3(-sight.z, 0.0, sight.x) + vec3(1e-6, 0.0, 0.0));
        quad.up.xyz = cross(quad.right.xyz, sight / range);
        nearer = range / max(range - 0.5 * radius, 0.7 * range);
    }
    if (on_top == 0.0) {
        tint.rgb = mix(frame.fog.rgb * tint.a, tint.rgb, clarity(range));
    }
    vec3 position = quad.centre.xyz + corner.x * quad.right.xyz + corner.y * quad.up.xyz;
    gl_Position = frame.eyes[gl_ViewIndex].view_projection * vec4(position, 1.0);
    gl_Position.z = max(gl_Position.z * nearer, on_top * gl_Position.w * NEAR / TOP_DEPTH);
}
