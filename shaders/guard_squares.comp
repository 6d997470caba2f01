#version 450
// The flash guard's second pass: counts the changes of the 10 degree square round each cell's corner,
// and marks those that must go into shade.
#include "common/guard.glsl"

// The rule says a quarter. This leaves room for the squares that lie between ours.
const float AREA = 0.21;

// While the player's hands move, a square must also have changed in this many tenths of the last second.
const int SUSTAINED = 5;

// Whether this change is at least the square's `count`th within so many ticks.
bool makes(GuardCounter counter, int count, int ticks) {
    return counter.changed_at[count - 2] >= frame.guard.tick - ticks;
}

// `shares` of the square have just risen and fallen. Returns whether it needs shade.
bool count_changes(inout GuardCounter counter, vec2 shares, bool held) {
    for (int i = 0; i < min(frame.guard.ticks_passed, 3); i++) {
        counter.rises = vec3(0.0, counter.rises.xy);
        counter.falls = vec3(0.0, counter.falls.xy);
    }
    counter.tenths = (counter.tenths << min(frame.guard.tenths_passed, 10)) & 0x3ff;
    counter.rises.x += shares.x;
    counter.falls.x += shares.y;
    bool rose = counter.direction <= 0 && dot(counter.rises, vec3(1.0)) > AREA;
    bool fell = counter.direction >= 0 && dot(counter.falls, vec3(1.0)) > AREA;
    if (!rose && !fell) {
        return false;
    }
    counter.tenths |= 1;
    // Shade can stop a rise but not a fall. So it stops the rise that would be the sixth change,
    // whose fall would be the seventh. In a quick flicker, a square between ours may be a change
    // ahead, so there it stops the fifth. Once there, it stays while the flashing goes on.
    bool too_often = (rose && makes(counter, 6, GUARD_TICKS)) || makes(counter, 5, GUARD_TICKS / 3);
    bool one_pass = frame.guard.handling != 0 && bitCount(counter.tenths) < SUSTAINED;
    bool needs_shade = (too_often && !one_pass) || (held && makes(counter, 4, GUARD_TICKS));
    for (int i = GUARD_CHANGES - 1; i > 0; i--) {
        counter.changed_at[i] = counter.changed_at[i - 1];
    }
    counter.changed_at[0] = frame.guard.tick;
    counter.direction = rose ? 1 : -1;
    counter.rises = counter.falls = vec3(0.0);
    return needs_shade;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    int index = cell_index(cell);
    if (!in_view(cell)) {
        return;
    }
    vec4 shares = vec4(0.0);
    for (int i = 0; i < GUARD_SQUARE * GUARD_SQUARE; i++) {
        ivec2 part = cell + ivec2(i % GUARD_SQUARE, i / GUARD_SQUARE) - GUARD_SQUARE / 2;
        shares += unpackUnorm4x8(guard.eyes[eye()].cells[cell_index(part)].changes);
    }
    shares /= GUARD_SQUARE * GUARD_SQUARE;

    GuardSquare square = guard.eyes[eye()].squares[index];
    if (square.counted_in != frame.guard.number - 1) {
        square.light = square.red = GuardCounter(vec3(0.0), 0, vec3(0.0), 0, int[](0, 0, 0, 0, 0));
    }
    bool held = still_held(square.flashed_at);
    bool light = count_changes(square.light, shares.xy, held);
    bool red = count_changes(square.red, shares.zw, held);
    if (light || red) {
        square.flashed_at = frame.guard.tick;
        atomicMax(guard.flashed_at[index], frame.guard.tick);
        atomicMax(guard.any_flashed_at, frame.guard.tick);
    }
    square.counted_in = frame.guard.number;
    guard.eyes[eye()].squares[index] = square;
}
