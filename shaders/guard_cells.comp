#version 450
// The flash guard's first pass: the share of each cell's samples that have just completed a rise or a
// fall, in luminance and in saturated red.
#include "common/guard.glsl"

const float STEP = 0.92;         // of the least change that counts, to be on the safe side
const float DARKER_BELOW = 8.0;  // a change between two luminances above 0.8 does not count
const float SPENT = -1.0;

// A sample's swing is its lowest level since it last fell, and its highest since it last rose. Changes
// alternate, so after a rise the lowest is SPENT, and after a fall the highest. Returns (rose, fell).
vec2 follow(inout vec2 swing, float level, float darker_below) {
    bool may_rise = swing.x != SPENT, may_fall = swing.y != SPENT;
    if (may_rise && level - swing.x >= STEP && swing.x < darker_below) {
        swing = vec2(SPENT, level);
        return vec2(1.0, 0.0);
    }
    if (may_fall && swing.y - level >= STEP && level < darker_below) {
        swing = vec2(level, SPENT);
        return vec2(0.0, 1.0);
    }
    swing = vec2(min(swing.x, level), may_fall ? max(swing.y, level) : SPENT);
    return vec2(0.0);
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    int index = cell_index(cell);
    bool known = guard.eyes[eye()].cells[index].watched_in == frame.guard.number - 1;
    int count = in_view(cell) ? GUARD_SAMPLES : 0;
    vec4 changes = vec4(0.0);
    for (int i = 0; i < count; i++) {
        // A Fibonacci lattice, which level and upright stripes cannot slip through.
        vec2 offset = fract(vec2(1.0 / GUARD_SAMPLES, 0.618034) * (float(i) + 0.5));
        vec3 shown = read_shown(grid_to_view(vec2(cell) + offset));
        vec2 levels = flash_levels(shown);
        // Red is saturated when it is over 0.8 of the sum.
        levels.y *= smoothstep(0.7, 0.8, shown.r / (shown.r + shown.g + shown.b + 1e-6));

        vec2 light = known ? unpackHalf2x16(guard.eyes[eye()].cells[index].swings[i][0]) : levels.xx;
        vec2 red = known ? unpackHalf2x16(guard.eyes[eye()].cells[index].swings[i][1]) : levels.yy;
        changes += vec4(follow(light, levels.x, DARKER_BELOW), follow(red, levels.y, 1e4));
        guard.eyes[eye()].cells[index].swings[i][0] = int(packHalf2x16(light));
        guard.eyes[eye()].cells[index].swings[i][1] = int(packHalf2x16(red));
    }
    guard.eyes[eye()].cells[index].changes = int(packUnorm4x8(changes / GUARD_SAMPLES));
    guard.eyes[eye()].cells[index].watched_in = count > 0 ? frame.guard.number : 0;
}
