#version 450
#extension GL_EXT_multiview : require
#include "common/frame.glsl"
#include "common/instance.glsl"

layout(location = IN_NORMAL) in vec3 vertex_normal;
layout(location = IN_COLOR) in vec4 vertex_color;
layout(location = IN_SURFACE) in vec4 vertex_surface;
layout(location = IN_TINT) in vec3 instance_tint;
layout(location = IN_GLOW) in vec3 instance_glow;
layout(location = IN_HIGHLIGHT) in float instance_highlight;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 albedo_roughness;
layout(location = 3) out vec3 glow;
// The pattern lies flat on each triangle. These give a place in it from one in the world.
layout(location = 4) flat out vec4 pattern_u;
layout(location = 5) flat out vec4 pattern_v;
layout(location = 6) flat out vec3 pattern; // its layer, its size, and how much it is stained
layout(location = 7) flat out vec2 metal_highlight;

// The metres after which each Pattern repeats.
const float PATTERN_SIZES[PATTERN_COUNT] = float[](1.0, 4.0, 1.2, 3.0, 0.3, 1.0, 2.0, 90.0, 24.0);

void main() {
    position = world_position();
    gl_Position = frame.eyes[gl_ViewIndex].view_projection * vec4(position, 1.0);

    // Under uneven scale a normal stretches by the cofactors, as in normal_scaled.
    vec3 own_normal = normalize(vertex_normal * instance_scale.yzx * instance_scale.zxy);
    normal = rotate(instance_orientation, own_normal);

    // It is laid along the axis of the mesh's frame that the surface most faces.
    int layer = int(round(vertex_surface.z * 255.0));
    float size = PATTERN_SIZES[layer];
    vec3 lean = abs(own_normal);
    bool level = lean.y >= max(lean.x, lean.z);
    vec3 u = rotate(instance_orientation, !level && lean.x > lean.z ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0));
    vec3 v = rotate(instance_orientation, level ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0));
    pattern_u = vec4(u, -dot(u, instance_position)) / size;
    pattern_v = vec4(v, -dot(v, instance_position)) / size;
    pattern = vec3(layer, size, layer != PATTERN_WOOD && layer != PATTERN_PANELS);

    vec3 albedo = vertex_color.rgb * vertex_color.rgb * mix(vec3(1.0), instance_tint, vertex_color.a);
    albedo_roughness = vec4(albedo, vertex_surface.x);
    glow = instance_glow + albedo * (vertex_surface.w * vertex_surface.w * MAX_GLOW);
    metal_highlight = vec2(vertex_surface.y, instance_highlight);
}
