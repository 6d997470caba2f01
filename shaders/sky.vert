#version 450
#extension GL_EXT_multiview : require
// Each SkyCap is a fan of triangles round a direction, at infinity, so that a part of the sky is worked
// out only where it is. The sky map takes one triangle instead.
#include "common/frame.glsl"
#include "common/sky_places.glsl"

layout(location = 0) out vec4 ray; // a direction and its SkyCap; or a place in the sky map

const float HALF_SKY = 1.59;  // radians, which reach a little past the horizon
const float SUN_GLARE = 0.42; // radians
const float PLANET_AIR = 1.3; // radii
const float FARTHEST = 1e-8;  // a depth behind every mesh

// Its middle, and its angular radius.
vec4 cap_of(int cap) {
    switch (cap) {
    case CAP_ABOVE: return vec4(0.0, 1.0, 0.0, HALF_SKY);
    case CAP_BELOW: return vec4(0.0, -1.0, 0.0, HALF_SKY);
    case CAP_SUN: return vec4(frame.key_direction, SUN_GLARE);
    case CAP_MOON: return vec4(MOON_DIRECTION, 1.2 * MOON_RADIUS);
    default: return vec4(frame.space.planet_direction, asin(min(PLANET_AIR * sin(frame.space.planet_angle), 1.0)));
    }
}

void main() {
    int cap = gl_VertexIndex / (3 * CAP_SIDES);
    int corner = gl_VertexIndex % 3;
    if (MAPPING) {
        ray = vec4(corner & 2, (corner << 1) & 2, 0.0, 0.0);
        gl_Position = vec4(2.0 * ray.xy - 1.0, 0.0, 1.0);
        return;
    }
    const float STEP = 6.2831853 / CAP_SIDES;
    vec4 extent = cap_of(cap);
    float turn = STEP * float((gl_VertexIndex / 3 + corner) % CAP_SIDES);
    vec3 outward = axes_about(extent.xyz, vec3(0.8, 0.1, 0.6)) * vec3(cos(turn), sin(turn), 0.0);
    ray.w = float(cap);
    ray.xyz = corner == 0 ? extent.xyz : cos(extent.w) * cos(0.5 * STEP) * extent.xyz + sin(extent.w) * outward;
    gl_Position = frame.eyes[gl_ViewIndex].view_projection * vec4(ray.xyz, 0.0);
    gl_Position.z = FARTHEST;
}
