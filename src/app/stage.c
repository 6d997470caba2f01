#include "app/stage.h"

#define HAND_START V3(0.2f, 1.3f, -0.3f)

Stage *stage_create(const Scene *scene, uint64_t seed, const Settings *settings) {
    Arena arena = {0};
    Stage *stage = ARENA_NEW(&arena, Stage);
    stage->arena = arena;
    stage->scene = scene;
    stage->settings = *settings;
    stage->context = (SceneContext){
        .seed = seed,
        .settings = settings_group(&stage->settings, scene),
        .common = settings_group(&stage->settings, NULL),
    };
    return stage;
}

void stage_build(void *stage) {
    Stage *built = stage;
    built->context.meshes = mesh_set_create(&built->arena);
    built->state = built->scene->create(&built->arena, &built->context);
    built->layout = built->scene->layout(built->state);
    built->player_meshes = player_build_meshes(built->context.meshes);
}

void stage_destroy(Stage *stage) {
    if (stage != NULL) {
        arena_free(&stage->arena);
    }
}

vec3s stage_subject(const Stage *stage) {
    return stage->scene->locate(stage->state, 0);
}

Person stage_first_person(const Stage *stage) {
    Person person = {.head = pose_looking(V3(0.0f, EYE_HEIGHT, 0.0f), stage->layout.gaze)};
    for (int side = 0; side < HAND_COUNT; side++) {
        vec3s position = HAND_START;
        position.x *= side == HAND_RIGHT ? 1.0f : -1.0f;
        const Pose pose = pose_looking(position, stage_subject(stage));
        person.hands[side] = (Hand){.present = side == HAND_RIGHT, .pose = pose, .aim = pose};
    }
    return person;
}

Digest stage_digest(const Stage *stage) {
    Digest digest = {0};
    stage->scene->digest(stage->state, &digest);
    return digest;
}
