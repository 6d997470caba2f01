#version 450
// The flash guard's third pass: a soft patch of shade over each marked square, as this eye sees it.
#include "common/guard.glsl"

layout(set = SET_FRAME, binding = BIND_SHADE_STORE, rgba16f) uniform image2DArray shades;

// Cells from a square's middle. Full shade takes in its corners, and the squares that overlap it most.
const float UMBRA = 3.6, PENUMBRA = 8.0;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID.xy, eye());
    vec2 at = view_to_grid((vec2(texel.xy) + 0.5) / GUARD_SHADE_SIZE);
    int side = still_held(guard.any_flashed_at) ? 2 * int(PENUMBRA) : 0;
    float nearest = PENUMBRA;
    for (int i = 0; i < side * side; i++) {
        ivec2 cell = ivec2(ceil(at - PENUMBRA)) + ivec2(i % side, i / side);
        if (still_held(guard.flashed_at[cell_index(cell)])) {
            nearest = min(nearest, distance(at, vec2(cell)));
        }
    }
    float shade = 1.0 - smoothstep(UMBRA, PENUMBRA, nearest);
    imageStore(shades, texel, vec4(max(shade, imageLoad(shades, texel).r - frame.guard.lifted)));
}
