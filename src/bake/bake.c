#include "bake/bake.h"

#include <string.h>

#include "bake/grid.h"
#include "stage/prop.h"

enum { NEAR_LEVEL = 1, FAR_LEVEL = MESH_LEVELS - 1 }; /* of detail */

static const float SMALLEST_CELL = 0.2f, LARGEST_CELL = 0.5f; /* m */
static const float FAR_AWAY = 15.0f;   /* m from the start, which is beyond the probes */
static const float BACKDROP = 100.0f;  /* m, of a mesh's radius */
static const float SPARE_CELLS = 3.0f; /* round the stage's bounds, since the outermost are dark */
static const float HIGHEST = 8.0f;     /* m: the grid need not follow the bounds above this */
static const float OUTDOOR_MARGIN = 4.0f; /* m: with no wall, a lamp's light goes about this far */
static const float INDOOR_REACH = 1.2f, OUTDOOR_REACH = 2.5f; /* m, of occlusion */
/* What occludes also reflects, and the Environment's colour from below is the ground's already. */
static const float OCCLUSION[CUBE_FACES] = {0.75f, 0.75f, 0.85f, 0.4f, 0.75f, 0.75f};
/* Cosines, as in lighting.glsl. */
static const vec2s SHADED = {{0.1f, 0.85f}}, ALL_ROUND = {{-2.0f, -1.0f}};
static const float TUBE_PITCH = 1.5f; /* m */
static const float KEY_FULL = 0.45f;  /* the share of a key lamp's radius that has all its light */

/* For numbers that are not negative. Scaling by 2^-112 moves the exponent to a half's range. */
HalfColor half_color(vec4s color) {
    HalfColor half;
    for (int i = 0; i < 4; i++) {
        const float scaled = color.raw[i] > 1e-4f ? glm_min(color.raw[i], 6e4f) * 0x1p-112f : 0.0f;
        uint32_t bits;
        memcpy(&bits, &scaled, sizeof bits);
        half.raw[i] = (uint16_t)(bits >> 13);
    }
    return half;
}

static FixedTriangle triangle_of(const Geometry *geometry, int first, mat4s to_world, vec3s tint) {
    FixedTriangle triangle;
    for (int i = 0; i < 3; i++) {
        const vec3s corner = geometry->vertices[geometry->indices[first + i]].position;
        triangle.corners[i] = glms_mat4_mulv3(to_world, corner, 1.0f);
    }
    triangle.normal = face_normal(triangle.corners[0], triangle.corners[1], triangle.corners[2]);
    const Vertex *vertex = &geometry->vertices[geometry->indices[first]];
    for (int i = 0; i < 3; i++) {
        triangle.albedo.raw[i] = glm_pow2((float)vertex->color[i] / 255.0f) *
                                 (vertex->color[3] > 0 ? tint.raw[i] : 1.0f);
    }
    triangle.glow =
        glms_vec3_scale(triangle.albedo, MAX_GLOW * glm_pow2((float)vertex->surface[3] / 255.0f));
    return triangle;
}

static vec3s ones_if_zero(vec3s v) {
    return glms_vec3_eq(v, 0.0f) ? glms_vec3_one() : v;
}

/* Returns how many triangles the fixed props have, and writes them unless `out` is NULL. */
static int fixed_triangles(const Stage *stage, FixedTriangle *out) {
    int count = 0;
    for (BodyId id = 0; (id = world_next(stage->world, id)) != 0;) {
        const Placement *placement = prop_placement(stage, id);
        if (placement == NULL || placement->prop->body.type != BODY_STATIC ||
            placement->prop->drawn_by_scene) {
            continue;
        }
        const Pose pose = world_pose(stage->world, id);
        const vec3s scale = ones_if_zero(placement->look.scale);
        const mat4s to_world = glms_scale(pose_matrix(pose), scale);
        const Mesh *mesh = &stage->meshes->meshes[placement->look.mesh];
        const float radius = mesh->radius * glms_vec3_max(scale);
        const int level = glms_vec3_norm(pose.position) - radius > FAR_AWAY || radius > BACKDROP
                              ? FAR_LEVEL
                              : NEAR_LEVEL;
        for (int i = 0; out != NULL && i < mesh->index_count[level]; i += 3) {
            out[count + i / 3] =
                triangle_of(&stage->meshes->levels[level], mesh->first_index[level] + i, to_world,
                            ones_if_zero(placement->look.tint));
        }
        count += mesh->index_count[level] / 3;
    }
    return count;
}

static vec3s grid_cells(void) {
    return V3(PROBES_ACROSS, PROBES_HIGH, PROBES_ACROSS);
}

/* Over the stage's bounds; or if they are too large, over the part of them round the start. */
static ProbeGrid grid_create(const Stage *stage, Arena *scratch) {
    const vec3s low = stage->bounds[0];
    const vec3s high = glms_vec3_minv(stage->bounds[1], V3(FLT_MAX, HIGHEST, FLT_MAX));
    const vec3s fit =
        glms_vec3_div(glms_vec3_sub(high, low), glms_vec3_subs(grid_cells(), SPARE_CELLS));
    ProbeGrid grid = {.cell = glm_clamp(glms_vec3_max(fit), SMALLEST_CELL, LARGEST_CELL),
                      .opacity = ARENA_ARRAY(scratch, vec3s, GRID_CELLS)};
    for (int axis = 0; axis < 3; axis++) {
        const float side = grid.cell * (float)GRID_SIZE[axis];
        const float middle = 0.5f * (low.raw[axis] + high.raw[axis]);
        const float corner =
            (fit.raw[axis] > grid.cell ? glm_clamp(middle, -0.2f * side, 0.2f * side) : middle) -
            0.5f * side;
        /* The floor, at zero, lies in the middle of a cell. */
        grid.corner.raw[axis] = grid.cell * (floorf(corner / grid.cell) + 0.5f);
    }
    for (int face = 0; face < CUBE_FACES; face++) {
        vec4s **arrays[] = {grid.albedo, grid.glow, grid.lamps, grid.key, grid.bounce};
        for (int i = 0; i < COUNT(arrays); i++) {
            arrays[i][face] = ARENA_ARRAY(scratch, vec4s, GRID_CELLS);
        }
    }
    return grid;
}

static bool grid_holds(const ProbeGrid *grid, vec3s point, float margin) {
    const vec3s place = grid_place(grid, point);
    const vec3s inside = glms_vec3_minv(place, glms_vec3_sub(grid_cells(), place));
    return glms_vec3_min(inside) > 1.0f && glm_min(inside.x, inside.z) * grid->cell > margin;
}

/* A tube is a row of points. */
static void add_lamp(const ProbeGrid *grid, const Light *lamp, Arena *scratch) {
    const int count = 1 + (int)(glms_vec3_norm(lamp->span) / TUBE_PITCH);
    for (int i = 0; i < count; i++) {
        const Light point = {
            .from = vec3_along(lamp->from, lamp->span, ((float)i + 0.5f) / (float)count),
            .color = glms_vec3_divs(lamp->color, (float)count),
            .radius = lamp->radius,
            .facing = vec3_direction(lamp->facing, VEC3_ZERO)};
        grid_add_lamp(grid, &point, glms_vec3_eq(point.facing, 0.0f) ? ALL_ROUND : SHADED,
                      grid->lamps, scratch);
    }
}

static void add_lamps(ProbeGrid *grid, Stage *stage, float margin, Arena *scratch) {
    int kept = 0;
    for (int i = 0; i < stage->lamp_count; i++) {
        const Light *lamp = &stage->lamps[i];
        if (grid_holds(grid, lamp->from, margin) &&
            grid_holds(grid, glms_vec3_add(lamp->from, lamp->span), margin)) {
            add_lamp(grid, lamp, scratch);
        } else {
            stage->lamps[kept++] = stage->lamps[i];
        }
    }
    stage->lamp_count = kept;

    const KeyLight *key = &stage->environment.key;
    const vec3s direction = vec3_direction(key->direction, VEC3_UP);
    const Light lamp = {.from = vec3_along(key->focus, direction, key->distance),
                        .color = glms_vec3_scale(key->color, glm_pow2(key->distance)),
                        .facing = glms_vec3_negate(direction)};
    if (key->distance > 0.0f && key->radius > 0.0f && grid_holds(grid, lamp.from, 0.0f)) {
        const vec2s cone = V2(key->distance / hypotf(key->distance, key->radius),
                              key->distance / hypotf(key->distance, KEY_FULL * key->radius));
        grid_add_lamp(grid, &lamp, cone, grid->key, scratch);
    }
}

/* The outermost probes stay zero, and so does all that is beyond them. */
static void write_probes(const ProbeGrid *grid, BakedLight *baked) {
    for (int face = 0; face < CUBE_FACES; face++) {
        for (int z = 1; z < PROBES_ACROSS - 1; z++) {
            for (int y = 1; y < PROBES_HIGH - 1; y++) {
                for (int x = 1; x < PROBES_ACROSS - 1; x++) {
                    const int cell = grid_index((int[]){x, y, z});
                    vec4s light = glms_vec4_add(grid->lamps[face][cell], grid->bounce[face][cell]);
                    light.w *= OCCLUSION[face];
                    baked->probes[z][face][y][x] = half_color(light);
                }
            }
        }
    }
}

void bake_stage(Stage *stage) {
    Arena scratch = {0};
    const Environment *around = &stage->environment;
    const bool indoors = glms_vec3_max(around->windows) > 0.0f;
    FixedTriangle *triangles =
        ARENA_ARRAY(&scratch, FixedTriangle, fixed_triangles(stage, NULL) + 1);
    const int count = fixed_triangles(stage, triangles);
    ProbeGrid grid = grid_create(stage, &scratch);
    grid_add_surfaces(&grid, triangles, count);
    add_lamps(&grid, stage, indoors ? 0.0f : OUTDOOR_MARGIN, &scratch);
    grid_bounce(&grid, indoors ? INDOOR_REACH : OUTDOOR_REACH, &scratch);

    BakedLight *baked = ARENA_NEW(stage->arena, BakedLight);
    const vec3s eye = V3(0.0f, EYE_HEIGHT, 0.0f);
    baked->places = (BakedPlaces){.probe_corner = grid.corner,
                                  .probes_per_metre = 1.0f / grid.cell,
                                  .room_eye = eye,
                                  .room_low = eye,
                                  .room_high = eye};
    write_probes(&grid, baked);
    grid_capture(&grid, triangles, count, around, baked, &scratch);
    stage->baked = baked;
    bake_clusters(stage->meshes, stage->arena);
    arena_free(&scratch);
}
