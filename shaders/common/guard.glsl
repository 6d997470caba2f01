// What the flash guard's three passes share: its memory, and its grid of directions.
// src/render/flash_guard.h tells how they work together.
#define LAYER int(gl_GlobalInvocationID.z)
#include "picture.glsl"

layout(local_size_x = GUARD_GROUP, local_size_y = GUARD_GROUP) in;
layout(std430, set = SET_FRAME, binding = BIND_GUARD) buffer Guard {
    GuardMemory guard;
};

const ivec2 GRID = ivec2(GUARD_COLUMNS, GUARD_ROWS);

int eye() {
    return frame.guard.first_eye + LAYER;
}

int cell_index(ivec2 cell) {
    cell = clamp(cell, ivec2(0), GRID - 1);
    return cell.y * GUARD_COLUMNS + cell.x;
}

// With a curvature k of 0 the grid is a flat screen, and with 1 a stereographic projection:
// the point p looks along (p, k |p|^2 / 4 - 1). Returns where that is in this view, from 0 to 1.
vec2 grid_to_view(vec2 at) {
    vec2 p = (at - 0.5 * vec2(GRID)) * frame.guard.cell;
    vec3 direction = rotate(frame.guard.anchor, vec3(p, 0.25 * frame.guard.curvature * dot(p, p) - 1.0));
    vec3 seen = mat3(frame.eyes[LAYER].view) * direction;
    vec2 lens = seen.xy / max(-seen.z, 1e-3);
    return 0.5 + 0.5 * (frame.eyes[LAYER].lens_scale * lens + frame.eyes[LAYER].lens_offset);
}

vec2 view_to_grid(vec2 place) {
    vec2 lens = (2.0 * place - 1.0 - frame.eyes[LAYER].lens_offset) / frame.eyes[LAYER].lens_scale;
    vec3 d = rotate(frame.guard.anchor * vec4(1.0, 1.0, 1.0, -1.0), vec3(lens, -1.0) * mat3(frame.eyes[LAYER].view));
    vec2 p = 2.0 * d.xy / (sqrt(d.z * d.z + frame.guard.curvature * dot(d.xy, d.xy)) - d.z);
    return p / frame.guard.cell + 0.5 * vec2(GRID);
}

bool in_view(ivec2 cell) {
    return all(lessThan(abs(grid_to_view(vec2(cell) + 0.5) - 0.5), vec2(0.5)));
}

// Whether a square that last flashed too often at this tick is still held in shade.
bool still_held(int flashed_at) {
    return flashed_at > max(frame.guard.anchored_at, frame.guard.tick - GUARD_TICKS);
}
