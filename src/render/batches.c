#include "render/batches.h"

#include <string.h>

enum { CULLED = -1, MAX_OUTLINED = MAX_INSTANCES / OUTLINE_COPIES, RANKS = 256 };

static const float CUT_WITHIN = 2.0f; /* radii: a mesh that is nearer is drawn by its clusters */
static const float LEAST_OUTLINED = 0.5f; /* of Instance.highlight */

/* How far a shadow's edge spreads in the smallest map, as a share of the key light's radius. */
static const float SHADOW_BLUR = 0.02f;

/* Whether a sphere is in the beam through the key light's focus, and can shade what is seen. */
static bool may_cast(const KeyLight *key, const CullVolume *volume, vec3s direction, vec3s centre,
                     float radius) {
    const bool lamp = key->distance > 0.0f;
    const vec3s aside = glms_vec3_cross(glms_vec3_sub(centre, key->focus), direction);
    const float reach = (lamp ? 2.0f : 1.0f) * key->radius + radius;
    const float blurred = radius + SHADOW_BLUR * key->radius;
    return glms_vec3_norm2(aside) < reach * reach &&
           (lamp || cull_volume_has_shadow(volume, centre, blurred, direction));
}

static int level_for(const Mesh *mesh, float radius_in_pixels, const FrameEncoder *encoder) {
    const Tier *tier = &tiers[encoder->quality];
    const float area = glm_min(GLM_PIf * radius_in_pixels * radius_in_pixels,
                               tier->share_of_picture * encoder->pixels.x * encoder->pixels.y);
    const float allowed =
        glm_min(area * tier->triangles_per_pixel, (float)tier->triangles_per_mesh);
    int level = 0;
    while (level + 1 < MESH_LEVELS && (float)mesh->index_count[level] > 3.0f * allowed) {
        level++;
    }
    return level;
}

/* Eight ranks to a doubling of the distance, from an eighth of a metre. A float's bits are near
 * enough to its logarithm. */
static uint8_t rank_of(float reach) {
    int32_t bits;
    memcpy(&bits, &reach, sizeof bits);
    return (uint8_t)int_min(int_max((bits >> 20) - 8 * 124, 0), RANKS - 1);
}

/* `reach` is the distance to its far side, so that a wall comes after what stands before it. */
static void add_draw(Batches *batches, PassKind kind, int level, VkDrawIndexedIndirectCommand draw,
                     float reach) {
    const int place = batches->counts[kind]++;
    draw.firstIndex += (uint32_t)(level * MAX_LEVEL_INDICES);
    draw.vertexOffset = level * MAX_LEVEL_VERTICES;
    if (kind == PASS_KIND_EYES) {
        batches->unsorted[place] = draw;
        batches->ranks[place] = rank_of(reach);
    } else {
        batches->draws[kind][place] = draw;
    }
}

static void add_clusters(Batches *batches, const FrameEncoder *encoder, const Instance *instance,
                         int level, bool casts) {
    const CullVolume *volume = &encoder->volume;
    const KeyLight *key = &encoder->list->environment.key;
    const vec3s toward_key = vec3_direction(key->direction, VEC3_UP);
    const Mesh *mesh = &encoder->list->meshes->meshes[instance->mesh];
    const mat4s to_world = glms_scale(pose_matrix(instance->pose), instance->scale);
    const float scale = glms_vec3_max(glms_vec3_abs(instance->scale));
    for (int i = 0; i < mesh->cluster_count[level]; i++) {
        const MeshCluster *cluster = &mesh->clusters[level][i];
        const vec3s centre = glms_mat4_mulv3(to_world, cluster->centre, 1.0f);
        const float radius = scale * cluster->radius;
        const VkDrawIndexedIndirectCommand draw = {.indexCount = (uint32_t)cluster->index_count,
                                                   .instanceCount = 1,
                                                   .firstIndex = (uint32_t)cluster->first_index,
                                                   .firstInstance = batches->next_instance};
        if (cull_volume_has_sphere(volume, centre, radius)) {
            add_draw(batches, PASS_KIND_EYES, level, draw,
                     glms_vec3_distance(centre, volume->frusta[0].apex) + radius);
        }
        if (casts && may_cast(key, volume, toward_key, centre, radius)) {
            add_draw(batches, PASS_KIND_SHADOW, level, draw, 0.0f);
        }
    }
    batches->clusters += mesh->cluster_count[level];
}

static void choose(Batches *batches, const FrameEncoder *encoder, Instance *out) {
    const DrawList *list = encoder->list;
    const CullVolume *volume = &encoder->volume;
    const KeyLight *key = &list->environment.key;
    const bool lit = key_light_is_on(key);
    const vec3s toward_key = vec3_direction(key->direction, VEC3_UP);
    int outlined = 0;

    for (int i = 0; i < list->instance_count; i++) {
        const Instance *instance = &list->instances[i];
        const Mesh *mesh = &list->meshes->meshes[instance->mesh];
        const vec3s centre = instance->pose.position;
        const float radius = mesh->radius * glms_vec3_max(glms_vec3_abs(instance->scale));
        const float range = glm_max(glms_vec3_distance(centre, volume->frusta[0].apex), 1e-3f);
        const int level = level_for(mesh, volume->focal_length * radius / range, encoder);
        const int16_t batch = (int16_t)(instance->mesh * MESH_LEVELS + level);
        const bool seen = cull_volume_has_sphere(volume, centre, radius);
        const bool casts =
            lit && !instance->no_shadow && may_cast(key, volume, toward_key, centre, radius);
        const bool cut = (seen || casts) && mesh->cluster_count[level] > 0 &&
                         range < CUT_WITHIN * radius &&
                         batches->clusters + mesh->cluster_count[level] <= MAX_CLUSTERS;
        if (cut) {
            add_clusters(batches, encoder, instance, level, casts);
            out[batches->next_instance++] = *instance;
        } else if (seen) {
            batches->reaches[batch] = glm_min(batches->reaches[batch], range + radius);
        }
        batches->choices[PASS_KIND_EYES][i] = seen && !cut ? batch : CULLED;
        batches->choices[PASS_KIND_SHADOW][i] = casts && !cut ? batch : CULLED;
        batches->choices[PASS_KIND_FRONT][i] = instance->in_front ? batch : CULLED;
        const bool marked = instance->highlight >= LEAST_OUTLINED && outlined++ < MAX_OUTLINED;
        batches->choices[PASS_KIND_OUTLINE][i] = marked && seen ? batch : CULLED;
    }
}

/* A counting sort by batch. */
static void group(Batches *batches, PassKind kind, const DrawList *list, Instance *out) {
    const int16_t *choices = batches->choices[kind];
    const uint32_t copies = kind == PASS_KIND_OUTLINE ? OUTLINE_COPIES : 1;
    uint32_t places[MAX_BATCHES] = {0};
    for (int i = 0; i < list->instance_count; i++) {
        if (choices[i] != CULLED) {
            places[choices[i]] += copies;
        }
    }
    for (int batch = list->meshes->count * MESH_LEVELS - 1; batch >= 0; batch--) {
        if (places[batch] == 0) {
            continue;
        }
        const int level = batch % MESH_LEVELS;
        const Mesh *mesh = &list->meshes->meshes[batch / MESH_LEVELS];
        const VkDrawIndexedIndirectCommand draw = {.indexCount = (uint32_t)mesh->index_count[level],
                                                   .instanceCount = places[batch],
                                                   .firstIndex = (uint32_t)mesh->first_index[level],
                                                   .firstInstance = batches->next_instance};
        if (draw.indexCount > 0) {
            add_draw(batches, kind, level, draw, batches->reaches[batch]);
        }
        places[batch] = batches->next_instance;
        batches->next_instance += draw.instanceCount;
    }
    for (int i = 0; i < list->instance_count; i++) {
        for (uint32_t copy = 0; choices[i] != CULLED && copy < copies; copy++) {
            out[places[choices[i]]++] = list->instances[i];
        }
    }
}

/* Another counting sort. What is drawn later is shaded only where it shows. */
static void sort_front_to_back(Batches *batches) {
    int places[RANKS + 1] = {0};
    for (int i = 0; i < batches->counts[PASS_KIND_EYES]; i++) {
        places[batches->ranks[i] + 1]++;
    }
    for (int rank = 1; rank < RANKS; rank++) {
        places[rank] += places[rank - 1];
    }
    batches->triangles = 0;
    for (int i = 0; i < batches->counts[PASS_KIND_EYES]; i++) {
        const VkDrawIndexedIndirectCommand *draw = &batches->unsorted[i];
        batches->draws[PASS_KIND_EYES][places[batches->ranks[i]]++] = *draw;
        batches->triangles += (int)(draw->indexCount / 3 * draw->instanceCount);
    }
}

void batches_build(Batches *batches, const FrameEncoder *encoder, Instance *out) {
    const DrawList *list = encoder->list;
    memset(batches->counts, 0, sizeof batches->counts);
    batches->next_instance = 0;
    batches->clusters = 0;
    for (int batch = 0; batch < MAX_BATCHES; batch++) {
        batches->reaches[batch] = FLT_MAX;
    }
    choose(batches, encoder, out);
    group(batches, PASS_KIND_EYES, list, out);
    group(batches, PASS_KIND_SHADOW, list, out);
    group(batches, PASS_KIND_OUTLINE, list, out);
    if (list->quad_counts[LAYER_FRONT] > 0) {
        group(batches, PASS_KIND_FRONT, list, out);
    }
    sort_front_to_back(batches);
}
