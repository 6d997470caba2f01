#version 450
#extension GL_EXT_multiview : require
// Adds the bloom, maps light to what a display can show, lays on the flash guard's veil, and
// dithers. The output is linear: an sRGB target encodes it.
#include "common/filter.glsl"

layout(set = SET_FRAME, binding = BIND_VEIL) uniform sampler2DArray veils;

// Under the full veil nothing is this far from the backdrop, either way. So no change can count, even
// with the dither and the backdrop's own drift.
const float LEEWAY = 0.34;
const float MOST_GAIN = 1.7, WHITE = 10.0;

// The share of a difference, in flash levels, that is let through.
float let_through(float apart) {
    return inversesqrt(1.0 + apart * apart / (LEEWAY * LEEWAY));
}

// A thing is dimmed or brightened in its own colour, as far as that goes; then it pales. Where that
// would be a change of saturated red, it takes the backdrop's colour too.
vec3 veiled(vec3 shown, vec4 veil) {
    vec3 backdrop = veil.rgb / max(veil.a, 1e-4);
    float own = flash_levels(shown).x, behind = flash_levels(backdrop).x;
    float wanted = mix(behind, own, let_through(own - behind));
    float gain = min(wanted / max(own, 1e-4), 1.0 / max(peak(shown), 1.0 / MOST_GAIN));
    vec3 even = mix(gain * shown, vec3(1.0), (wanted - gain * own) / max(WHITE - gain * own, 1e-3));
    return mix(shown, mix(backdrop, even, let_through(flash_distance(even, backdrop).y)), veil.a);
}

void main() {
    vec3 shown = read_shown(place);
    vec4 veil = textureLod(veils, vec3(place, frame.guard.first_eye + LAYER), 0.0);
    if (frame.guard.on != 0 && veil.a > 0.0) {
        shown = veiled(shown, veil);
    }
    // One step of an 8-bit sRGB value in size.
    color = vec4(shown + grain(gl_FragCoord.xy) * 2.0 * sqrt(shown) / 255.0, 1.0);
}
