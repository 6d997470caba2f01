#include "render/batches.h"

enum { SIDES = 4, CULLED = -1 };

/* The planes round one view, facing in. Each eye has its own: on canted displays they differ. */
typedef struct Frustum {
    vec3s normals[SIDES];
    vec3s apex;
} Frustum;

static Frustum frustum_of(const View *view) {
    const FieldOfView fov = view->fov;
    Frustum frustum = {
        {V3(cosf(fov.left), 0.0f, sinf(fov.left)), V3(-cosf(fov.right), 0.0f, -sinf(fov.right)),
         V3(0.0f, cosf(fov.down), sinf(fov.down)), V3(0.0f, -cosf(fov.up), -sinf(fov.up))},
        view->pose.position};
    for (int i = 0; i < SIDES; i++) {
        frustum.normals[i] = glms_quat_rotatev(view->pose.orientation, frustum.normals[i]);
    }
    return frustum;
}

static bool frustum_touches(const Frustum *frustum, vec3s centre, float radius) {
    const vec3s offset = glms_vec3_sub(centre, frustum->apex);
    bool inside = true;
    for (int i = 0; i < SIDES; i++) {
        inside &= glms_vec3_dot(offset, frustum->normals[i]) > -radius;
    }
    return inside;
}

/* Whether a sphere is in the cylinder of light through the key light's focus. */
static bool may_cast(const KeyLight *key, vec3s direction, vec3s centre, float radius) {
    const vec3s aside = glms_vec3_cross(glms_vec3_sub(centre, key->focus), direction);
    const float reach = (key->distance > 0.0f ? 2.0f : 1.0f) * key->radius + radius;
    return glms_vec3_norm2(aside) < reach * reach;
}

static int level_for(const Mesh *mesh, float radius_in_pixels, const Tier *tier) {
    const float area = GLM_PIf * radius_in_pixels * radius_in_pixels;
    const float allowed =
        glm_min(area * tier->triangles_per_pixel, (float)tier->triangles_per_mesh);
    int level = 0;
    while (level + 1 < MESH_LEVELS && (float)mesh->index_count[level] > 3.0f * allowed) {
        level++;
    }
    return level;
}

static void choose(Batches *batches, const DrawList *list, const Shot *shot) {
    Frustum frusta[MAX_VIEWS];
    for (int i = 0; i < shot->view_count; i++) {
        frusta[i] = frustum_of(&shot->views[i]);
    }
    const View *first = &shot->views[0];
    const float focal_length = shot->pixels.y / (tanf(first->fov.up) - tanf(first->fov.down));
    const KeyLight *key = &list->environment.key;
    const bool lit = key_light_is_on(key);
    const vec3s toward_key = vec3_direction(key->direction, VEC3_UP);

    for (int i = 0; i < list->instance_count; i++) {
        const Instance *instance = &list->instances[i];
        const Mesh *mesh = &list->meshes->meshes[instance->mesh];
        const vec3s centre = instance->pose.position;
        const float radius = mesh->radius * glms_vec3_max(glms_vec3_abs(instance->scale));
        const float range = glm_max(glms_vec3_distance(centre, first->pose.position), 1e-3f);
        const int level = level_for(mesh, focal_length * radius / range, shot->tier);
        const int16_t batch = (int16_t)(instance->mesh * MESH_LEVELS + level);
        bool seen = false;
        for (int view = 0; view < shot->view_count; view++) {
            seen |= frustum_touches(&frusta[view], centre, radius);
        }
        const bool casts = lit && !instance->no_shadow && may_cast(key, toward_key, centre, radius);
        batches->choices[FOR_EYES][i] = seen ? batch : CULLED;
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
