/* Turns a display's controls into a person in the world, once a frame and in real time: moving
 * about, the menu, and the hands, sign and help that go with them. */
#pragma once

#include "player/glove.h"
#include "ui/command.h"

typedef struct Player Player;

typedef struct PlayerMeshes {
    GloveMeshes gloves;
    MeshId camera, head;
} PlayerMeshes;

PlayerMeshes player_build_meshes(MeshSet *meshes);
Player *player_create(Arena *arena);
/* Call when a scene has been built. `arrive` takes the player back to the starting view; without it
 * (a reset, or a setting that restarts) they stay where they are, and so does the menu. */
void player_enter(Player *player, const PlayerMeshes *meshes, const Layout *layout, bool arrive);
/* Buttons that are down now count as up until they have been let go. */
void player_let_go(Player *player);
void player_update(Player *player, const Controls *given, const Status *status, float seconds,
                   Intent *intent, Cues *cues);
/* Draws after the scene. The moment's input may be a script's. */
void player_draw(const Player *player, const Status *status, const Moment *moment, DrawList *list);
/* Where the mirror looks from, if view.mirror is not the eye. */
Pose player_mirror_pose(const Player *player);
/* In place of player_draw, for the camera: the wearer's head and hands, and the signs. */
void player_draw_wearer(const Player *player, const Status *status, const Moment *moment,
                        DrawList *list);
bool player_in_menu(const Player *player);

/* The lessons that have been done, as bits in the order of these names, which end with NULL. */
extern const char *const player_lesson_names[];
unsigned player_taught(const Player *player);
void player_recall(Player *player, unsigned taught);
