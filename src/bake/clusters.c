/* Cuts large meshes into clusters, so that the renderer can leave out what is behind the viewer and
 * draw the rest from front to back. The cells are in nested cubes about a mesh's origin, each twice
 * as large as the last, so from there they all look about as large. */
#include <string.h>

#include "bake/bake.h"

enum {
    CUBES = 14,
    MOST_ACROSS = 8,
    CELLS = CUBES * MOST_ACROSS * MOST_ACROSS * MOST_ACROSS,
    FEWEST_TRIANGLES = 600, /* in a mesh that is worth cutting */
    MANY_TRIANGLES = 20000, /* which get cells of half the size */
};

static const float SMALLEST_CUBE = 2.0f; /* m, from its middle to a side */
static const float SMALLEST_MESH = 2.5f; /* m of radius */

typedef struct ClusterCell {
    vec3s low, high;
    int triangles, next;
} ClusterCell;

/* Adds a triangle to the cell that holds its middle, in a cube whose cells are no smaller than it.
 */
static uint16_t place_triangle(ClusterCell *cells, int across, const Vertex *vertices,
                               const uint32_t *corners) {
    vec3s low = vertices[corners[0]].position, high = low;
    for (int i = 1; i < 3; i++) {
        low = glms_vec3_minv(low, vertices[corners[i]].position);
        high = glms_vec3_maxv(high, vertices[corners[i]].position);
    }
    const vec3s middle = glms_vec3_center(low, high);
    const float reach = glm_max(glms_vec3_max(glms_vec3_abs(middle)),
                                0.5f * (float)across * glms_vec3_max(glms_vec3_sub(high, low)));
    int number = 0;
    float half = SMALLEST_CUBE;
    for (; half < reach && number + 1 < CUBES; number++) {
        half *= 2.0f;
    }
    for (int axis = 0; axis < 3; axis++) {
        /* The floor, at zero, lies within a cell. */
        const float at =
            0.5f * (float)across * (middle.raw[axis] / half + 1.0f) + (axis == 1 ? 0.3f : 0.0f);
        number = number * MOST_ACROSS + (int)glm_clamp(at, 0.0f, (float)(across - 1));
    }
    ClusterCell *cell = &cells[number];
    cell->low = cell->triangles > 0 ? glms_vec3_minv(cell->low, low) : low;
    cell->high = cell->triangles > 0 ? glms_vec3_maxv(cell->high, high) : high;
    cell->triangles++;
    return (uint16_t)number;
}

/* A counting sort, which keeps a cell's triangles in their order. */
static void cut_level(MeshSet *set, Mesh *mesh, int level, Arena *arena) {
    Arena scratch = {0};
    const int count = mesh->index_count[level] / 3, first = mesh->first_index[level];
    uint32_t *indices = &set->levels[level].indices[first];
    ClusterCell *cells = ARENA_ARRAY(&scratch, ClusterCell, CELLS);
    uint16_t *homes = ARENA_ARRAY(&scratch, uint16_t, count);
    const int across = count < MANY_TRIANGLES ? MOST_ACROSS / 2 : MOST_ACROSS;
    int used = 0;
    for (int i = 0; i < count; i++) {
        homes[i] =
            place_triangle(cells, across, set->levels[level].vertices, &indices[3 * (size_t)i]);
        used += cells[homes[i]].triangles == 1;
    }
    MeshCluster *clusters = ARENA_ARRAY(arena, MeshCluster, used);
    mesh->clusters[level] = clusters;
    mesh->cluster_count[level] = used;
    int next = 0;
    for (ClusterCell *cell = cells; cell < cells + CELLS; cell++) {
        if (cell->triangles > 0) {
            *clusters++ = (MeshCluster){.centre = glms_vec3_center(cell->low, cell->high),
                                        .radius = 0.5f * glms_vec3_distance(cell->low, cell->high),
                                        .first_index = first + 3 * next,
                                        .index_count = 3 * cell->triangles};
            cell->next = next;
            next += cell->triangles;
        }
    }
    uint32_t *sorted = ARENA_ARRAY(&scratch, uint32_t, 3 * count);
    bool *trim = ARENA_ARRAY(&scratch, bool, count);
    for (int i = 0; i < count; i++) {
        const int place = cells[homes[i]].next++;
        memcpy(&sorted[3 * (size_t)place], &indices[3 * (size_t)i], sizeof(uint32_t[3]));
        trim[place] = level == 0 && set->trim[first / 3 + i];
    }
    memcpy(indices, sorted, (size_t)count * sizeof(uint32_t[3]));
    if (level == 0) {
        memcpy(&set->trim[first / 3], trim, (size_t)count * sizeof *trim);
    }
    arena_free(&scratch);
}

void bake_clusters(MeshSet *set, Arena *arena) {
    for (Mesh *mesh = set->meshes; mesh < set->meshes + set->count; mesh++) {
        for (int level = 0; level < MESH_LEVELS && mesh->radius >= SMALLEST_MESH; level++) {
            if (mesh->index_count[level] >= 3 * FEWEST_TRIANGLES) {
                cut_level(set, mesh, level, arena);
            }
        }
    }
}
