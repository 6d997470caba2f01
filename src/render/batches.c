#include "render/batches.h"

enum { CULLED = -1 };

/* How far a shadow's edge spreads in the smallest map, as a share of the key light's radius. */
static const float SHADOW_BLUR = 0.02f;

/* Whether a sphere is in the beam through the key light's focus, and can shade what is seen. */
static bool may_cast(const KeyLight *key, const Sight *sight, vec3s direction, vec3s centre,
                     float radius) {
    const bool lamp = key->distance > 0.0f;
    const vec3s aside = glms_vec3_cross(glms_vec3_sub(centre, key->focus), direction);
    const float reach = (lamp ? 2.0f : 1.0f) * key->radius + radius;
    const float blurred = radius + SHADOW_BLUR * key->radius;
    return glms_vec3_norm2(aside) < reach * reach &&
           (lamp || sight_has_shadow(sight, centre, blurred, direction));
}

static int level_for(const Mesh *mesh, float radius_in_pixels, const Shot *shot) {
    const float area = glm_min(GLM_PIf * radius_in_pixels * radius_in_pixels,
                               shot->tier->share_of_picture * shot->pixels.x * shot->pixels.y);
    const float allowed =
        glm_min(area * shot->tier->triangles_per_pixel, (float)shot->tier->triangles_per_mesh);
    int level = 0;
    while (level + 1 < MESH_LEVELS && (float)mesh->index_count[level] > 3.0f * allowed) {
        level++;
    }
    return level;
}

static void choose(Batches *batches, const DrawList *list, const Shot *shot) {
    const Sight *sight = shot->sight;
    const KeyLight *key = &list->environment.key;
    const bool lit = key_light_is_on(key);
    const vec3s toward_key = vec3_direction(key->direction, VEC3_UP);

    for (int i = 0; i < list->instance_count; i++) {
        const Instance *instance = &list->instances[i];
        const Mesh *mesh = &list->meshes->meshes[instance->mesh];
        const vec3s centre = instance->pose.position;
        const float radius = mesh->radius * glms_vec3_max(glms_vec3_abs(instance->scale));
        const float range = glm_max(glms_vec3_distance(centre, sight->frusta[0].apex), 1e-3f);
        const int level = level_for(mesh, sight->focal_length * radius / range, shot);
        const int16_t batch = (int16_t)(instance->mesh * MESH_LEVELS + level);
        const bool casts =
            lit && !instance->no_shadow && may_cast(key, sight, toward_key, centre, radius);
        batches->choices[FOR_EYES][i] = sight_has_sphere(sight, centre, radius) ? batch : CULLED;
        batches->choices[FOR_SHADOW][i] = casts ? batch : CULLED;
    }
}

/* A counting sort by batch. Returns the next free place in `out`. */
static uint32_t group(Batches *batches, Audience audience, const DrawList *list, Instance *out,
                      uint32_t next) {
    const int16_t *choices = batches->choices[audience];
    uint32_t places[MAX_BATCHES] = {0};
    for (int i = 0; i < list->instance_count; i++) {
        if (choices[i] != CULLED) {
            places[choices[i]]++;
        }
    }
    /* Scenes build their scenery first. Drawn last, it is shaded only where it shows. */
    batches->counts[audience] = 0;
    for (int batch = list->meshes->count * MESH_LEVELS - 1; batch >= 0; batch--) {
        const uint32_t instances = places[batch];
        const int level = batch % MESH_LEVELS;
        const Mesh *mesh = &list->meshes->meshes[batch / MESH_LEVELS];
        places[batch] = next;
        if (instances > 0 && mesh->index_count[level] > 0) {
            batches->draws[audience][batches->counts[audience]++] = (VkDrawIndexedIndirectCommand){
                .indexCount = (uint32_t)mesh->index_count[level],
                .instanceCount = instances,
                .firstIndex = (uint32_t)(level * MAX_LEVEL_INDICES + mesh->first_index[level]),
                .vertexOffset = level * MAX_LEVEL_VERTICES,
                .firstInstance = next};
        }
        next += instances;
    }
    for (int i = 0; i < list->instance_count; i++) {
        if (choices[i] != CULLED) {
            out[places[choices[i]]++] = list->instances[i];
        }
    }
    return next;
}

void batches_build(Batches *batches, const DrawList *list, const Shot *shot, Instance *out) {
    choose(batches, list, shot);
    group(batches, FOR_SHADOW, list, out, group(batches, FOR_EYES, list, out, 0));
    batches->triangles = 0;
    for (int i = 0; i < batches->counts[FOR_EYES]; i++) {
        const VkDrawIndexedIndirectCommand *draw = &batches->draws[FOR_EYES][i];
        batches->triangles += (int)(draw->indexCount / 3 * draw->instanceCount);
    }
}
