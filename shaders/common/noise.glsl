// Hashes and value noise for the skies.

// Four unrelated numbers in [0, 1) for a cell (after Dave Hoskins).
// It multiplies no integers, which GPUs do slowly.
vec4 hash4(vec2 cell) {
    vec4 v = fract(cell.xyxy * vec4(0.1031, 0.103, 0.0973, 0.1099));
    v += dot(v, v.wzxy + 33.33);
    return fract((v.xxyz + v.yzzw) * v.zywx);
}

// The layer of the pattern texture that holds four unrelated fractal noises.
layout(set = SET_FRAME, binding = BIND_PATTERNS) uniform sampler2DArray patterns;

// Four fractal noises, mostly from 0.25 to 0.75, for the price of one texture read. They repeat at
// every whole number of `place`; their largest features are 1/4 wide and their finest 1/256.
vec4 fractal_noise(vec2 place) {
    return texture(patterns, vec3(place, PATTERN_NOISE_LAYER));
}
