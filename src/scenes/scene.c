#include "scenes/scene.h"

#include "scenes/shared/sign.h"

Stage *scene_build(const Scene *scene, Arena *arena, StageDef def) {
    def.target_names = scene->targets;
    if (scene->goals != NULL) {
        const Setting *place = scene->place_setting;
        def.goals =
            scene->goals[place != NULL ? setting_int(&def.settings, (int)(place - scene->settings))
                                       : 0];
    }
    Stage *stage = stage_create(arena, &def);
    stage->attached[0].hooks = scene->hooks;
    stage->attached[0].state = scene->create(stage);
    if (glms_vec3_eq(stage->layout.gaze, 0.0f)) {
        stage->layout.gaze = stage_locate(stage, 0);
    }
    if (glms_vec3_eqv(stage->bounds[0], stage->bounds[1])) {
        const vec2s low = stage->layout.roam_min, high = stage->layout.roam_max;
        stage->bounds[0] = V3(low.x - 3.0f, -2.0f, low.y - 3.0f);
        stage->bounds[1] = V3(high.x + 3.0f, 12.0f, high.y + 3.0f);
    }
    sign_build(stage);
    hand_bodies_create(stage);
    return stage;
}
