#include "app/loaded_scene.h"

#include "bake/bake.h"

#define HAND_START V3(0.2f, 1.3f, -0.3f)

LoadedScene *loaded_scene_create(const Scene *scene, uint64_t seed, const Settings *settings) {
    Arena arena = {0};
    LoadedScene *loaded = ARENA_NEW(&arena, LoadedScene);
    loaded->arena = arena;
    loaded->scene = scene;
    loaded->settings = *settings;
    loaded->seed = seed;
    return loaded;
}

bool loaded_scene_is_loose(const LoadedScene *loaded, BodyId id) {
    const World *world = loaded->stage->world;
    return world_has(world, id) && world_info(world, id)->type == BODY_DYNAMIC &&
           hand_bodies_side(loaded->stage, id) < 0;
}

static void note_first_bodies(LoadedScene *loaded) {
    const World *world = loaded->stage->world;
    loaded->first_bodies = ARENA_ARRAY(&loaded->arena, FirstBody, world_stats(world).bodies + 1);
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const BodyInfo *info = world_info(world, id);
        if (loaded_scene_is_loose(loaded, id)) {
            loaded->first_bodies[loaded->first_count++] = (FirstBody){
                .id = id, .kind = info->kind, .tag = info->tag, .grabbable = info->grabbable};
        }
    }
}

void loaded_scene_build(void *loaded) {
    LoadedScene *built = loaded;
    built->stage =
        scene_build(built->scene, &built->arena,
                    (StageDef){.seed = built->seed,
                               .settings = settings_group(&built->settings, built->scene),
                               .common = settings_group(&built->settings, NULL)});
    note_first_bodies(built);
    built->player_meshes = player_build_meshes(built->stage->meshes);
    if (built->seen) {
        bake_stage(built->stage);
    }
}

void loaded_scene_destroy(LoadedScene *loaded) {
    if (loaded != NULL) {
        arena_free(&loaded->arena);
    }
}

Person loaded_scene_first_person(const LoadedScene *loaded) {
    Person person = {.head = pose_looking(V3(0.0f, EYE_HEIGHT, 0.0f), loaded->stage->layout.gaze)};
    for (int side = 0; side < HAND_COUNT; side++) {
        vec3s position = HAND_START;
        position.x *= side == HAND_RIGHT ? 1.0f : -1.0f;
        const Pose pose = pose_looking(position, stage_locate(loaded->stage, 0));
        person.hands[side] = (Hand){.present = side == HAND_RIGHT, .pose = pose, .aim = pose};
    }
    return person;
}
