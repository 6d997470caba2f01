/* One scene, built: its stage and its own copy of the settings, all in one arena.
 * As it shares nothing, the next can be built on a thread while this one is drawn. */
#pragma once

#include "app/settings/settings.h"
#include "player/player.h"

/* A loose body that a scene is built with, whether or not it is still there. */
typedef struct FirstBody {
    BodyId id;
    const char *kind;
    int tag;
    bool grabbable;
} FirstBody;

typedef struct LoadedScene {
    Arena arena;
    const Scene *scene;
    Settings settings;
    uint64_t seed;
    bool seen; /* it will be drawn, so its light is to be baked */
    /* Filled by loaded_scene_build. */
    Stage *stage;
    PlayerMeshes player_meshes;
    FirstBody *first_bodies;
    int first_count;
} LoadedScene;

/* Quick: it leaves the work to loaded_scene_build. */
LoadedScene *loaded_scene_create(const Scene *scene, uint64_t seed, const Settings *settings);
/* Takes a LoadedScene, in the form that thread_start wants. */
void loaded_scene_build(void *loaded);
/* Takes NULL. */
void loaded_scene_destroy(LoadedScene *loaded);

/* Whether there is such a body, and it is dynamic, and no part of a hand. */
bool loaded_scene_is_loose(const LoadedScene *loaded, BodyId id);

/* At the starting view, with the right hand aimed at the subject and the left not yet present. */
Person loaded_scene_first_person(const LoadedScene *loaded);
