/* Draws the fixed triangles into a cube map, lit by the grid, for polished things to mirror. */
#include "bake/grid.h"

/* The directions of each face's columns, rows and middle, as Vulkan lays a cube map out. */
static const mat3s FACE_AXES[CUBE_FACES] = {
    {{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}}, {{{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}},
    {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},   {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
    {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},  {{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};

/* A dim room would leave its metal dull, so it is made brighter and given some haze. */
static const float ROOM_GAIN = 1.7f, ROOM_HAZE = 0.5f;
/* Metres. Out of doors, what stands this near would be mirrored as if it were on the horizon. */
static const float TOO_NEAR = 4.5f, KNEE_HEIGHT = 0.4f;
static const float SUNLIT = 0.6f; /* a sun's shadows are not known here */

typedef struct CubeTexel {
    const FixedTriangle *triangle;
    float nearness; /* 1 / depth */
} CubeTexel;

static vec3s texel_ray(int column, int row) {
    const float size = 2.0f / REFLECTION_SIZE;
    return V3(size * ((float)column + 0.5f) - 1.0f, size * ((float)row + 0.5f) - 1.0f, 1.0f);
}

/* The texels along one axis that a triangle in the face's frame may cover. */
static bool span_of(const vec3s *corners, int axis, int *first, int *last) {
    float low = FLT_MAX, high = -FLT_MAX;
    int below = 0, above = 0, behind = 0;
    for (int i = 0; i < 3; i++) {
        const float at = corners[i].raw[axis], depth = corners[i].z;
        below += at < -depth;
        above += at > depth;
        behind += depth < 1e-3f;
        low = glm_min(low, depth < 1e-3f ? -1.0f : at / depth);
        high = glm_max(high, depth < 1e-3f ? 1.0f : at / depth);
    }
    *first = (int)(0.5f * REFLECTION_SIZE * (glm_clamp(low, -1.0f, 1.0f) + 1.0f) + 0.5f);
    *last = (int)(0.5f * REFLECTION_SIZE * (glm_clamp(high, -1.0f, 1.0f) + 1.0f) + 0.5f) - 1;
    return below < 3 && above < 3 && behind < 3;
}

/* A ray meets the triangle if it is a sum of the corners with no negative weight, and the weights
 * then add up to 1 / depth. So nothing has to be clipped. */
static void rasterise(const vec3s *corners, const FixedTriangle *triangle, CubeTexel *texels) {
    int left, right, top, bottom;
    if (!span_of(corners, 0, &left, &right) || !span_of(corners, 1, &top, &bottom) ||
        left > right || top > bottom) {
        return;
    }
    const mat3s to_weights = glms_mat3_inv((mat3s){.col = {corners[0], corners[1], corners[2]}});
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            const vec3s weights = glms_mat3_mulv(to_weights, texel_ray(column, row));
            const float nearness = weights.x + weights.y + weights.z;
            CubeTexel *texel = &texels[row * REFLECTION_SIZE + column];
            if (glms_vec3_min(weights) >= 0.0f && nearness > texel->nearness) {
                *texel = (CubeTexel){triangle, nearness};
            }
        }
    }
}

static vec3s shade(const ProbeGrid *grid, const FixedTriangle *triangle, vec3s point,
                   const Environment *around) {
    const vec3s place = vec3_along(grid_place(grid, point), triangle->normal, PROBE_LIFT);
    int at[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = (int)glm_clamp(place.raw[axis], 0.0f, (float)(GRID_SIZE[axis] - 1));
    }
    const int cell = grid_index(at);
    vec4s light = glms_vec4_zero();
    for (int axis = 0; axis < 3; axis++) {
        const int face = face_along(axis, triangle->normal.raw[axis]);
        const vec4s direct = glms_vec4_add(grid->lamps[face][cell], grid->key[face][cell]);
        light = glms_vec4_muladds(glms_vec4_add(direct, grid->bounce[face][cell]),
                                  glm_pow2(triangle->normal.raw[axis]), light);
    }
    vec3s open = environment_light(around, triangle->normal.y);
    if (around->key.distance == 0.0f) {
        const float NoL =
            glms_vec3_dot(triangle->normal, vec3_direction(around->key.direction, VEC3_UP));
        open = vec3_along(open, around->key.color, SUNLIT * glm_max(NoL, 0.0f));
    }
    const vec3s color = glms_vec3_muladd(vec3_along(glms_vec3(light), open, 1.0f - light.w),
                                         triangle->albedo, triangle->glow);
    if (around->sky == SKY_NONE) {
        return vec3_along(glms_vec3_scale(color, ROOM_GAIN), around->horizon, ROOM_HAZE);
    }
    return glms_vec3_lerp(around->fog_color, color,
                          expf(-around->fog_density * glms_vec3_norm(point)));
}

static void add_triangle(const FixedTriangle *triangle, vec3s eye, CubeTexel *texels) {
    vec3s from_eye[3];
    for (int i = 0; i < 3; i++) {
        from_eye[i] = glms_vec3_sub(triangle->corners[i], eye);
    }
    const vec3s low = glms_vec3_minv(from_eye[0], glms_vec3_minv(from_eye[1], from_eye[2]));
    const vec3s high = glms_vec3_maxv(from_eye[0], glms_vec3_maxv(from_eye[1], from_eye[2]));
    /* No point of it is nearer than this along its longest axis. */
    const float least = glm_max(glms_vec3_max(low), -glms_vec3_min(high));
    for (int face = 0; face < CUBE_FACES; face++) {
        if ((face % 2 == 0 ? high.raw[face / 2] : -low.raw[face / 2]) >= least) {
            const mat3s to_face = glms_mat3_transpose(FACE_AXES[face]);
            vec3s corners[3];
            for (int i = 0; i < 3; i++) {
                corners[i] = glms_mat3_mulv(to_face, from_eye[i]);
            }
            rasterise(corners, triangle, &texels[(size_t)face * REFLECTION_SIZE * REFLECTION_SIZE]);
        }
    }
}

void grid_capture(const ProbeGrid *grid, const FixedTriangle *triangles, int count,
                  const Environment *around, BakedLight *baked, Arena *scratch) {
    BakedPlaces *places = &baked->places;
    const vec3s eye = places->room_eye;
    CubeTexel *texels =
        ARENA_ARRAY(scratch, CubeTexel, CUBE_FACES * REFLECTION_SIZE * REFLECTION_SIZE);
    for (const FixedTriangle *triangle = triangles; triangle < triangles + count; triangle++) {
        const vec3s corner = triangle->corners[0], sight = glms_vec3_sub(eye, corner);
        const bool too_near = around->sky != SKY_NONE && corner.y > KNEE_HEIGHT &&
                              glms_vec3_norm2(sight) < TOO_NEAR * TOO_NEAR;
        if (glms_vec3_dot(triangle->normal, sight) > 1e-3f && !too_near) {
            add_triangle(triangle, eye, texels);
        }
    }
    for (int face = 0; face < CUBE_FACES;
         face++, texels += (size_t)REFLECTION_SIZE * REFLECTION_SIZE) {
        for (int i = 0; i < REFLECTION_SIZE * REFLECTION_SIZE; i++) {
            const int row = i / REFLECTION_SIZE, column = i % REFLECTION_SIZE;
            if (texels[i].triangle != NULL) {
                const vec3s ray = glms_mat3_mulv(FACE_AXES[face], texel_ray(column, row));
                const vec3s point = vec3_along(eye, ray, 1.0f / texels[i].nearness);
                places->room_low = glms_vec3_minv(places->room_low, point);
                places->room_high = glms_vec3_maxv(places->room_high, point);
                baked->reflection[face][row][column] =
                    half_color(glms_vec4(shade(grid, texels[i].triangle, point, around), 1.0f));
            }
        }
    }
}
