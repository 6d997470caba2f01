/* The values of every setting: the common ones, then each scene's, in the order of the scene table.
 * A setting's id is its place in that order. */
#pragma once

#include "core/error.h"
#include "core/number.h"
#include "scenes/scene.h"

enum { MAX_SETTINGS = 192 };

/* Either a value for every setting, or a layer of some to lay over that. Zero is an empty layer. */
typedef struct Settings {
    double values[MAX_SETTINGS];
    bool given[MAX_SETTINGS];
} Settings;

int settings_count(void);
const Setting *settings_entry(int id);
/* The scene that a setting belongs to; NULL for a common one. */
const Scene *settings_owner(int id);
/* In any letter case. -1 if there is none. */
int settings_find(const char *key);

/* Which of the files that are handed from one person to another hold a setting. */
typedef enum SettingScope {
    SCOPE_PERSONAL,  /* none: it does not change the state, and is for whoever watches to choose */
    SCOPE_RECORDING, /* a replay needs it, but whoever opens a set-up keeps their own */
    SCOPE_SETUP,     /* set-ups and recordings */
} SettingScope;

SettingScope settings_scope(int id);
/* Whether another value may build the scene with other bodies and other results. */
bool settings_changes_contents(int id);

Settings settings_initial(void);
void settings_give(Settings *settings, int id, double value);
void settings_overlay(Settings *settings, const Settings *layer);
/* A scene's own, or with NULL the common ones. It points into `settings`. */
SettingGroup settings_group(const Settings *settings, const Scene *scene);
/* Equality, with "auto" equal to itself. */
bool settings_same_value(double a, double b);

/* These read a key and its value as a person typed them. An error names the nearest valid choice.
 */
bool settings_parse_key(const char *key, int *id, Error *error);
bool settings_parse(const char *key, const char *text, int *id, double *value, Error *error);
bool settings_parse_value(const Setting *setting, const char *text, double *value, Error *error);
/* The text that reads back as exactly `value`. */
NumberText settings_text(int id, double value);
