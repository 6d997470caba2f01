// What the flash guard's three passes share: its memory, and its grid of directions.
// src/render/flash_guard.h tells how they work together.
#define LAYER int(gl_GlobalInvocationID.z)
#include "picture.glsl"

layout(local_size_x = GUARD_GROUP, local_size_y = GUARD_GROUP) in;
layout(std430, set = SET_FRAME, binding = BIND_GUARD) buffer Guard {
    GuardMemory guard;
};
// In alpha, how strongly the picture is held to the backdrop; and that, multiplied by it.
layout(set = SET_FRAME, binding = BIND_VEIL_STORE, rgba16f) uniform image2DArray veils;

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

// How far a place is outside the view, in the view's widths or heights; negative within.
float beyond_view(vec2 place) {
    return max(abs(place.x - 0.5), abs(place.y - 0.5)) - 0.5;
}

// Whether any of a cell may be in view.
bool is_watched(ivec2 cell) {
    return beyond_view(grid_to_view(vec2(cell) + 0.5)) < 0.05;
}

// Whether a tick is one of the last so many, and since the grid was laid out.
bool is_recent(int tick, int ticks) {
    return tick > max(frame.guard.anchored_at, frame.guard.tick - ticks);
}

// The colour, and in alpha the seconds for which the sample has been steady.
vec4 backdrop_of(GuardSample kept) {
    return vec4(unpackUnorm2x16(kept.red_green), unpackUnorm2x16(kept.blue_quiet));
}
