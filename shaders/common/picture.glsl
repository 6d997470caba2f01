// From the images that the passes have drawn to what a display shows. The shader that includes this
// defines LAYER, the view that it reads.
#include "frame.glsl"

layout(set = SET_SOURCE, binding = 0) uniform sampler2DArray source;
layout(set = SET_BLOOM, binding = 0) uniform sampler2DArray bloom;
layout(set = SET_HAZE, binding = 0) uniform sampler2DArray haze;

const float BLOOM = 0.42;

vec2 source_texel() {
    return 1.0 / vec2(textureSize(source, 0).xy);
}

vec3 read(vec2 at) {
    return textureLod(source, vec3(at, LAYER), 0.0).rgb;
}

// The scene may fill only a corner of its image, when it is drawn with fewer pixels.
vec3 read_scene(vec2 at) {
    vec3 light = read(min(at * frame.image_share, frame.image_share - 0.5 * source_texel()));
    if (frame.hazy != 0) {
        // Smoke cannot tell what is in front of it, so sparks and beams shine through.
        vec4 over = textureLod(haze, vec3(at, LAYER), 0.0);
        light += over.rgb - over.a * min(light, 1.0);
    }
    return light;
}

// A slight toe, a straight middle that keeps colours true, and a long shoulder. As on film, very
// bright light spills into the other channels and burns to white.
vec3 tone_curve(vec3 light) {
    const float SHOULDER = 0.55;
    light += 0.035 * max(peak(light) - 1.0, 0.0);
    light *= (light + 0.012) / (light + 0.02);
    vec3 over = max(light - SHOULDER, 0.0) / (1.0 - SHOULDER);
    return min(light, SHOULDER) + (1.0 - SHOULDER) * (1.0 - 1.0 / (1.0 + over + 0.3 * over * over));
}

// Linear, from 0 to 1.
vec3 read_shown(vec2 at) {
    vec3 light = read_scene(at) + BLOOM * textureLod(bloom, vec3(at, LAYER), 0.0).rgb;
    return tone_curve(clamp(light, 0.0, 1e4)) * frame.brightness;
}

// The two quantities of the flash rule, relative luminance and saturated red, each in units of the
// least change that counts: 0.1, and 20 / 320 (WCAG 2.3.1). Red is saturated when it is over 0.8 of the sum.
vec2 flash_levels(vec3 shown) {
    float saturated = smoothstep(0.7, 0.8, shown.r / (shown.r + shown.g + shown.b + 1e-6));
    return vec2(10.0 * dot(shown, vec3(0.2126, 0.7152, 0.0722)), saturated * 16.0 * (shown.r - shown.g - shown.b));
}

// How far apart two colours are, in those units. Where either is red, all of their difference in
// red counts, which then shrinks in proportion as they are mixed.
vec2 flash_distance(vec3 a, vec3 b) {
    vec2 of_a = flash_levels(a), of_b = flash_levels(b);
    float either_red = smoothstep(0.0, 0.3, max(of_a.y, of_b.y));
    return vec2(abs(of_a.x - of_b.x), either_red * abs(dot(a - b, vec3(16.0, -16.0, -16.0))));
}
