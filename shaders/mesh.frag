#version 450
#extension GL_EXT_multiview : require
#extension GL_EXT_control_flow_attributes : require
#include "common/frame.glsl"
#include "common/lighting.glsl"

layout(set = SET_FRAME, binding = BIND_PATTERNS) uniform sampler2DArray patterns;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
// Sampled within the triangle: beyond a sliver's edge these would run far out of range.
layout(location = 2) centroid in vec4 albedo_roughness;
layout(location = 3) centroid in vec3 glow;
layout(location = 4) flat in vec4 pattern_u;
layout(location = 5) flat in vec4 pattern_v;
layout(location = 6) flat in vec3 pattern; // its layer, its size, and how much it is stained
layout(location = 7) flat in vec2 metal_highlight;

layout(location = 0) out vec4 color;

const vec3 HIGHLIGHT_COLOR = vec3(0.35, 0.8, 1.0);
const float DIELECTRIC_F0 = 0.04;
const int ALL_SAMPLES = 0xf;
const float BRIGHTEST_EDGE = 1.8;
const float BRIGHTEST_REFLECTION = 10.0; // above this a glint would sparkle in the bloom

// Reads the pattern: factors for colour and roughness. Tilts `n` by its slope.
vec2 apply_pattern(inout vec3 n) {
    vec2 place = vec2(dot(pattern_u, vec4(position, 1.0)), dot(pattern_v, vec4(position, 1.0)));
    if (QUALITY == QUALITY_LOW) {
        return pattern.x == PATTERN_PLAIN ? vec2(1.0) : 2.0 * texture(patterns, vec3(place, pattern.x)).xy;
    }
    vec4 detail = 2.0 * texture(patterns, vec3(place, pattern.x));
    // A second, larger and turned reading hides the repeats.
    float stain = texture(patterns, vec3(mat2(0.151, 0.043, -0.043, 0.151) * place, pattern.x)).x;
    detail.x += detail.x * pattern.z * (stain - 0.5);
    vec2 slope = (detail.zw - 256.0 / 255.0) * pattern.y;
    n = normalize(n + slope.x * pattern_u.xyz + slope.y * pattern_v.xyz);
    return detail.xy;
}

void main() {
    vec3 sight = position - frame.eyes[gl_ViewIndex].position;
    float range2 = dot(sight, sight);
    float closeness = inversesqrt(range2);
    sight *= closeness;
    vec3 mesh_normal = normalize(normal);

    Surface s;
    s.position = position;
    s.normal = mesh_normal;
    vec2 detail = apply_pattern(s.normal);
    s.NoV = -dot(s.normal, sight);
    s.mirrored = sight + 2.0 * s.NoV * s.normal;
    // Where the normal turns quickly across a pixel, a sharp highlight would shimmer: widen it.
    float roughness = albedo_roughness.w * detail.y;
    float turning = dot(fwidth(mesh_normal), vec3(1.0));
    s.alpha = clamp(max(roughness * roughness, min(0.28 * turning, 0.32)), 0.004, 1.0);
    s.roughness = sqrt(s.alpha);

    Lighting lighting = fixed_light(s);
    add_key_light(lighting, s, mesh_normal);
    add_moving_lights(lighting, s);

    vec3 albedo = albedo_roughness.rgb * detail.x;
    float metal = metal_highlight.x;
    vec3 f0 = albedo * metal + DIELECTRIC_F0 * (1.0 - metal);
    vec3 light = albedo * (1.0 - metal) * lighting.diffuse + reflected(lighting, environment_brdf(s, f0));

    // Averaging samples cannot smooth an edge that is far brighter than white, so dim it first.
    bool on_edge = QUALITY > QUALITY_LOW && gl_SampleMaskIn[0] != ALL_SAMPLES;
    float rim = saturate(1.0 - s.NoV);
    rim *= rim;
    light = min(light, on_edge ? BRIGHTEST_EDGE : BRIGHTEST_REFLECTION) + glow +
            HIGHLIGHT_COLOR * (metal_highlight.y * (0.015 + 0.3 * rim * rim));
    color = dithered(mix(frame.fog_color, light, transmittance(range2 * closeness)), gl_FragCoord.xy);
}
