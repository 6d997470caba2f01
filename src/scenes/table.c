#include "scenes/table.h"

#include <string.h>

extern const Scene arcs_scene, ladder_scene, lightning_scene, magnets_scene, spin_scene,
    dogfight_scene;

const Scene *const scene_table[] = {
#ifdef HAS_arcs
    &arcs_scene,
#endif
#ifdef HAS_ladder
    &ladder_scene,
#endif
#ifdef HAS_lightning
    &lightning_scene,
#endif
#ifdef HAS_magnets
    &magnets_scene,
#endif
#ifdef HAS_spin
    &spin_scene,
#endif
#ifdef HAS_dogfight
    &dogfight_scene,
#endif
    NULL,
};
const int scene_count = COUNT(scene_table) - 1;

const Scene *scene_named(const char *name) {
    for (int i = 0; scene_table[i] != NULL; i++) {
        if (strcmp(scene_table[i]->name, name) == 0) {
            return scene_table[i];
        }
    }
    return NULL;
}
