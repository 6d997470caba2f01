/* Turns a display's controls into a person in the world, once a frame and in real time: moving
 * about, the menu, and the hands, sign and help that go with them. */
#pragma once

#include "frame/controls.h"
#include "scenes/scene.h"

/* How the program stands, for the menu to show. */
typedef struct Status {
    const Scene *scene;
    SettingGroup settings, common;
    Layout layout;
    vec3s subject;      /* where the scene's first target is */
    const Input *input; /* of the last step */
    bool paused;
    float speed;          /* simulated seconds in a real one */
    float cpu_ms, gpu_ms; /* of recent frames; NAN if not measured */
    bool bare;            /* a picture for a file: no cursor, and no hand for the mouse */
    bool scripted;        /* a script drives the person, so a flat view follows `input` */
} Status;

typedef enum CommandKind {
    COMMAND_SET,
    COMMAND_SCENE,
    COMMAND_RESET,
    COMMAND_PAUSE, /* or resume */
    COMMAND_SPEED,
    COMMAND_SCREENSHOT,
    COMMAND_QUIT,
} CommandKind;

typedef struct Command {
    CommandKind kind;
    const Setting *setting;
    const Scene *scene;
    double value; /* of the setting, where NAN is "auto"; or the speed */
} Command;

enum { MAX_COMMANDS = 8 };

/* What the user wants of this frame. */
typedef struct Intent {
    Person person; /* buttons that the menu took are not down here; `reel` is the whole frame's */
    Command commands[MAX_COMMANDS];
    int command_count;
} Intent;

/* Adds a command, unless the frame has its fill. */
static inline void intent_add(Intent *intent, Command command) {
    if (intent->command_count < MAX_COMMANDS) {
        intent->commands[intent->command_count++] = command;
    }
}

typedef struct Player Player;

/* The meshes of the hands and the sign, within one scene's set. */
typedef struct PlayerMeshes {
    MeshId controller, sign, sign_leg, sign_foot;
} PlayerMeshes;

/* All that the player cues; ends with NULL. */
extern const Sound *const player_sounds[];

Player *player_create(Arena *arena);
/* Touches no Player, so it can run on the thread that builds a scene. */
PlayerMeshes player_build_meshes(MeshSet *meshes);
/* Call when a scene has been built. `arrive` takes the player back to the starting view; without it
 * (a reset, or a setting that restarts) they stay where they are, and so does the menu. */
void player_enter(Player *player, const PlayerMeshes *meshes, const Layout *layout, bool arrive);
void player_update(Player *player, const Controls *controls, const Status *status, float seconds,
                   Intent *intent, Cues *cues);
/* Draws after the scene. `shown` is the Moment's input, which may be a script's. */
void player_draw(const Player *player, const Status *status, const Input *shown, DrawList *list);
