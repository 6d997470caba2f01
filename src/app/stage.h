/* One scene, built: its state, its meshes and its own copy of the settings, all in one arena.
 * As it shares nothing, the next can be built on a thread while this one is drawn. */
#pragma once

#include "app/settings.h"
#include "player/player.h"

typedef struct Stage {
    Arena arena;
    const Scene *scene;
    Settings settings;
    SceneContext context;
    /* Filled by stage_build. */
    void *state;
    Layout layout;
    PlayerMeshes player_meshes;
} Stage;

/* Quick: it leaves the work to stage_build. */
Stage *stage_create(const Scene *scene, uint64_t seed, const Settings *settings);
/* Takes a Stage, in the form that thread_start wants. */
void stage_build(void *stage);
/* Takes NULL. */
void stage_destroy(Stage *stage);

/* Where the scene's first target is now. */
vec3s stage_subject(const Stage *stage);
/* At the starting view, with the right hand aimed at the subject and the left not yet present. */
Person stage_first_person(const Stage *stage);
Digest stage_digest(const Stage *stage);
