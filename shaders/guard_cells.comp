#version 450
// The flash guard's first pass: the share of each cell's samples that have just completed a rise or a
// fall, in luminance and in saturated red; and their backdrop.
#include "common/guard.glsl"

const float STEP = 0.92;         // of the least change that counts, to be on the safe side
const float DARKER_BELOW = 8.0;  // a change between two luminances above 0.8 does not count
const float SPENT = -1.0;
// A sample is at rest once it is steady for so many seconds. Its backdrop then follows it closely, and
// before that too slowly for a flicker to show in it.
const float REST = 0.2, CLOSE_LAG = 0.05, SLOW_LAG = 6.0;
// Under the veil the backdrop is seen, so a square's samples take turns over this many more seconds.
const float STAGGER = 0.25;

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

// One in each row and column of a grid of 16 by 16, so that level and upright stripes cannot slip through.
vec2 offset_in_cell(int i) {
    vec2 part = vec2(i % GUARD_SIDE, i / GUARD_SIDE);
    return (part + (part.yx + 0.5) / GUARD_SIDE) / GUARD_SIDE;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    int index = cell_index(cell);
    bool known = guard.eyes[eye()].cells[index].watched_in == frame.guard.number - 1;
    int count = is_watched(cell) ? GUARD_SAMPLES : 0;
    vec2 texel = clamp(grid_to_view(vec2(cell) + 0.5) * GUARD_VEIL_SIZE, 0.0, GUARD_VEIL_SIZE - 1);
    float stagger = STAGGER * imageLoad(veils, ivec3(texel, eye())).a;
    vec4 changes = vec4(0.0);
    float strayed = 0.0;
    for (int i = 0; i < count; i++) {
        vec2 at = vec2(cell) + offset_in_cell(i), place = grid_to_view(at);
        vec3 shown = read_shown(clamp(place, 0.0, 1.0));
        vec2 levels = flash_levels(shown);

        GuardSample kept = guard.eyes[eye()].cells[index].samples[i];
        vec2 light = known ? unpackHalf2x16(kept.light) : levels.xx;
        vec2 red = known ? unpackHalf2x16(kept.red) : levels.yy;
        vec4 change = vec4(follow(light, levels.x, DARKER_BELOW), follow(red, levels.y, 1e4));

        vec4 backdrop = known ? backdrop_of(kept) : vec4(shown, 1.0);
        vec2 resting = known ? unpackHalf2x16(kept.resting) : levels;
        bool stirred = any(greaterThan(abs(levels - resting), vec2(0.5 * STEP)));
        backdrop.a = stirred ? 0.0 : backdrop.a + frame.guard.seconds;
        float turn = abs(2.0 * fract(at.x / GUARD_SQUARE) - 1.0);
        float lag = backdrop.a > REST + turn * stagger ? CLOSE_LAG : SLOW_LAG;
        backdrop.rgb = mix(shown, backdrop.rgb, exp(-frame.guard.seconds / lag));

        guard.eyes[eye()].cells[index].samples[i] =
            GuardSample(int(packHalf2x16(light)), int(packHalf2x16(red)), int(packHalf2x16(stirred ? levels : resting)),
                        int(packUnorm2x16(backdrop.rg)), int(packUnorm2x16(backdrop.ba)));
        float seen = step(beyond_view(place), 0.0);
        changes += seen * change;
        strayed += seen * float(any(greaterThan(flash_distance(shown, backdrop.rgb), vec2(0.5 * STEP))));
    }
    guard.eyes[eye()].cells[index].changes = int(packUnorm4x8(changes / GUARD_SAMPLES));
    guard.eyes[eye()].cells[index].strayed = strayed / GUARD_SAMPLES;
    guard.eyes[eye()].cells[index].watched_in = count > 0 ? frame.guard.number : 0;
}
