#version 450
// The flash guard's third pass: a soft veil of the backdrop over each marked square, as this eye sees it.
#include "common/guard.glsl"

// Cells from a square's middle. The full veil takes in its corners, and the squares that overlap it most.
const float FULL = 3.6, FRINGE = 5.0;
// It stays so many ticks after its last mark, and then takes so many seconds to lift.
const int STAY = GUARD_TICKS / 10;
const float LIFT = 0.2;

// A tent over the nine nearest samples, which hides that each is a single point.
vec3 backdrop_at(vec2 at, bool wanted) {
    vec2 middle = at * GUARD_SIDE - 0.5;
    vec4 sum = vec4(0.0, 0.0, 0.0, 1e-6);
    for (int i = 0; i < (wanted ? 9 : 0); i++) {
        ivec2 point = max(ivec2(round(middle)) + ivec2(i % 3, i / 3) - 1, 0), part = point % GUARD_SIDE;
        int index = cell_index(point / GUARD_SIDE);
        vec2 tent = max(1.5 - abs(vec2(point) - middle), 0.0);
        float weight = guard.eyes[eye()].cells[index].watched_in == frame.guard.number ? tent.x * tent.y : 0.0;
        sum += weight * vec4(backdrop_of(guard.eyes[eye()].cells[index].samples[part.y * GUARD_SIDE + part.x]).rgb, 1.0);
    }
    return sum.rgb / sum.a;
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID.xy, eye());
    vec2 at = view_to_grid((vec2(texel.xy) + 0.5) / GUARD_VEIL_SIZE);
    int side = is_recent(guard.any_veiled_at, STAY) ? 2 * int(FRINGE) : 0;
    float nearest = FRINGE;
    for (int i = 0; i < side * side; i++) {
        ivec2 cell = ivec2(ceil(at - FRINGE)) + ivec2(i % side, i / side);
        if (is_recent(guard.veiled_at[cell_index(cell)], STAY)) {
            nearest = min(nearest, distance(at, vec2(cell)));
        }
    }
    float lifting = imageLoad(veils, texel).a - frame.guard.seconds / LIFT;
    float strength = max(1.0 - smoothstep(FULL, FRINGE, nearest), lifting);
    imageStore(veils, texel, vec4(strength * backdrop_at(at, strength > 0.0), strength));
}
