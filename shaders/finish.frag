#version 450
#extension GL_EXT_multiview : require
// Adds the bloom, maps light to what a display can show, lays on the flash guard's shade, and
// dithers. The output is linear: an sRGB target encodes it.
#include "common/filter.glsl"

layout(set = SET_FRAME, binding = BIND_SHADE) uniform sampler2DArray shades;

// In full shade no level reaches this, so no change can count. What is darker is left nearly as it is.
const float CEILING = 0.92;

vec3 shaded(vec3 shown, float shade) {
    vec2 levels = flash_levels(shown) / CEILING;
    float level = max(levels.x, levels.y);
    return shown * pow(1.0 + level * level, -0.5 * shade);
}

void main() {
    vec3 shown = read_shown(place);
    if (frame.guard.on != 0) {
        shown = shaded(shown, textureLod(shades, vec3(place, frame.guard.first_eye + LAYER), 0.0).r);
    }
    // One step of an 8-bit sRGB value in size.
    color = vec4(shown + grain(gl_FragCoord.xy) * 2.0 * sqrt(shown) / 255.0, 1.0);
}
