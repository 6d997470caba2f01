#version 450
// The flash guard's second pass: counts the changes of the 10 degree square round each cell's corner,
// and marks those that need a veil.
#include "common/guard.glsl"

// The rule says a quarter. This leaves room for the squares that lie between ours.
const float AREA = 0.21;
// A square with less than this unlike its backdrop needs no veil: the thing has passed, or is far away.
const float DISTURBED = 0.12;

// Whether this change is at least the square's `count`th within so many ticks.
bool makes(GuardCounter counter, int count, int ticks) {
    return counter.changed_at[count - 2] >= frame.guard.tick - ticks;
}

// `shares` of the square have just risen and fallen. Returns whether that is too often.
bool count_changes(inout GuardCounter counter, vec2 shares, bool held) {
    for (int i = 0; i < min(frame.guard.ticks_passed, 3); i++) {
        counter.rises = vec3(0.0, counter.rises.xy);
        counter.falls = vec3(0.0, counter.falls.xy);
    }
    counter.rises.x += shares.x;
    counter.falls.x += shares.y;
    bool rose = counter.direction <= 0 && dot(counter.rises, vec3(1.0)) > AREA;
    bool fell = counter.direction >= 0 && dot(counter.falls, vec3(1.0)) > AREA;
    if (!rose && !fell) {
        return false;
    }
    // The veil's coming may itself be a change, and a square between ours may be a change ahead. So it
    // takes the place of the fifth, unless those are as far apart as in two flashes a second.
    bool too_often = makes(counter, held ? 4 : 6, GUARD_TICKS) || makes(counter, 5, 9 * GUARD_TICKS / 10);
    for (int i = GUARD_CHANGES - 1; i > 0; i--) {
        counter.changed_at[i] = counter.changed_at[i - 1];
    }
    counter.changed_at[0] = frame.guard.tick;
    counter.direction = rose ? 1 : -1;
    counter.rises = counter.falls = vec3(0.0);
    return too_often;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    int index = cell_index(cell);
    if (!is_watched(cell)) {
        return;
    }
    vec4 shares = vec4(0.0);
    float strayed = 0.0;
    for (int i = 0; i < GUARD_SQUARE * GUARD_SQUARE; i++) {
        int part = cell_index(cell + ivec2(i % GUARD_SQUARE, i / GUARD_SQUARE) - GUARD_SQUARE / 2);
        shares += unpackUnorm4x8(guard.eyes[eye()].cells[part].changes);
        strayed += guard.eyes[eye()].cells[part].strayed;
    }
    shares /= GUARD_SQUARE * GUARD_SQUARE;
    strayed /= GUARD_SQUARE * GUARD_SQUARE;

    GuardSquare square = guard.eyes[eye()].squares[index];
    if (square.counted_in != frame.guard.number - 1) {
        square.light = square.red = GuardCounter(vec3(0.0), 0, vec3(0.0), int[](0, 0, 0, 0, 0));
    }
    bool held = is_recent(square.flashed_at, GUARD_TICKS);
    bool light = count_changes(square.light, shares.xy, held);
    bool red = count_changes(square.red, shares.zw, held);
    if (light || red) {
        square.flashed_at = frame.guard.tick;
    }
    if (light || red || (held && strayed > DISTURBED)) {
        atomicMax(guard.veiled_at[index], frame.guard.tick);
        atomicMax(guard.any_veiled_at, frame.guard.tick);
    }
    square.counted_in = frame.guard.number;
    guard.eyes[eye()].squares[index] = square;
}
