#include "scenes/table.h"

#include <string.h>

extern const Scene arcs_scene, ladder_scene, lightning_scene, magnets_scene, spin_scene,
    dogfight_scene;

const Scene *const scene_table[] = {
    &arcs_scene, &ladder_scene, &lightning_scene, &magnets_scene, &spin_scene, &dogfight_scene,
};
const int scene_count = COUNT(scene_table);

const Scene *scene_named(const char *name) {
    for (int i = 0; i < scene_count; i++) {
        if (strcmp(scene_table[i]->name, name) == 0) {
            return scene_table[i];
        }
    }
    return NULL;
}
