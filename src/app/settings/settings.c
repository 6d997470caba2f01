#include "app/settings/settings.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "core/words.h"
#include "scenes/table.h"

int settings_count(void) {
    int count = COMMON_SETTING_COUNT;
    for (int i = 0; i < scene_count; i++) {
        count += scene_table[i]->setting_count;
    }
    assert(count <= MAX_SETTINGS);
    return count;
}

/* Returns the owner of setting `*id`, and makes `*id` an index into the owner's table. */
static const Scene *locate(int *id) {
    const Scene *owner = NULL;
    int count = COMMON_SETTING_COUNT;
    for (int i = 0; i < scene_count && *id >= count; i++) {
        *id -= count;
        owner = scene_table[i];
        count = owner->setting_count;
    }
    assert(*id >= 0 && *id < count);
    return owner;
}

const Setting *settings_entry(int id) {
    const Scene *owner = locate(&id);
    return owner != NULL ? &owner->settings[id] : &common_settings[id];
}

const Scene *settings_owner(int id) {
    return locate(&id);
}

int settings_find(const char *key) {
    for (int id = settings_count() - 1; id >= 0; id--) {
        if (words_equal(settings_entry(id)->key, key)) {
            return id;
        }
    }
    return -1;
}

SettingScope settings_scope(int id) {
    static const struct {
        const char *start; /* of the key; the first that fits decides */
        SettingScope scope;
    } exceptions[] = {
        {"comfort.flashes", SCOPE_RECORDING}, {"hands.", SCOPE_RECORDING},
        {"spin.view", SCOPE_RECORDING},       {"comfort.", SCOPE_PERSONAL},
        {"render.", SCOPE_PERSONAL},          {"audio.", SCOPE_PERSONAL},
        {"view.frame_times", SCOPE_PERSONAL}, {"view.mirror", SCOPE_PERSONAL},
    };
    const char *key = settings_entry(id)->key;
    for (int i = 0; i < COUNT(exceptions); i++) {
        if (strncmp(key, exceptions[i].start, strlen(exceptions[i].start)) == 0) {
            return exceptions[i].scope;
        }
    }
    return SCOPE_SETUP;
}

bool settings_changes_contents(int id) {
    const Setting *setting = settings_entry(id);
    return setting->restarts && (setting->choices != NULL || setting->whole);
}

Settings settings_initial(void) {
    Settings settings = {0};
    for (int id = 0; id < settings_count(); id++) {
        const Setting *setting = settings_entry(id);
        settings.values[id] = setting->automatic != NULL ? (double)NAN : setting->initial;
    }
    return settings;
}

void settings_give(Settings *settings, int id, double value) {
    settings->values[id] = value;
    settings->given[id] = true;
}

void settings_overlay(Settings *settings, const Settings *layer) {
    for (int id = 0; id < MAX_SETTINGS; id++) {
        if (layer->given[id]) {
            settings_give(settings, id, layer->values[id]);
        }
    }
}

SettingGroup settings_group(const Settings *settings, const Scene *scene) {
    if (scene == NULL) {
        return (SettingGroup){
            .table = common_settings, .values = settings->values, .count = COMMON_SETTING_COUNT};
    }
    int first = COMMON_SETTING_COUNT;
    for (int i = 0; i < scene_count && scene_table[i]->settings != scene->settings; i++) {
        first += scene_table[i]->setting_count;
    }
    return (SettingGroup){.table = scene->settings,
                          .values = settings->values + first,
                          .count = scene->setting_count};
}

bool settings_same_value(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static bool parse_choice(const Setting *setting, const char *text, double *value, Error *error) {
    static const char *const truths[] = {"no", "yes", "false", "true", "0", "1", NULL};
    const int choice = words_find(setting->choices, text);
    const int truth = setting->choices == setting_off_on ? words_find(truths, text) : -1;
    if (choice >= 0 || truth >= 0) {
        *value = choice >= 0 ? choice : truth % 2;
        return true;
    }
    char choices[256];
    words_join(choices, sizeof choices, setting->choices, ", ");
    return error_usage(error, "%s cannot be '%.60s'; did you mean '%s'? Its choices are %s",
                       setting->key, text, words_nearest(setting->choices, text), choices);
}

static bool parse_number(const Setting *setting, const char *number, double *value, Error *error) {
    const char *unit = setting->unit != NULL ? setting->unit : "";
    char range[160];
    snprintf(range, sizeof range, "%s from %s to %s%s%s",
             setting->whole ? "whole numbers" : "numbers", number_text_exact(setting->min).text,
             number_text_exact(setting->max).text, *unit != '\0' ? " " : "", unit);

    const char *fault = number_parse(number, value);
    if (fault != NULL) {
        return error_usage(error, "%s takes %s, and '%.60s' %s", setting->key, range, number,
                           fault);
    }
    const double nearest =
        fmin(fmax(setting->whole ? round(*value) : *value, setting->min), setting->max);
    if (nearest != *value) {
        return error_usage(error, "%s takes %s, not %s; the nearest is %s", setting->key, range,
                           number, number_text_exact(nearest).text);
    }
    *value += 0.0; /* makes -0 into 0 */
    return true;
}

bool settings_parse_key(const char *key, int *id, Error *error) {
    *id = settings_find(key);
    if (*id < 0) {
        Suggestion nearest = {.word = key};
        for (int other = 0; other < settings_count(); other++) {
            suggestion_offer(&nearest, settings_entry(other)->key);
        }
        return error_usage(error,
                           "unknown setting '%.60s'; did you mean '%s'? --list-settings lists them",
                           key, nearest.best);
    }
    return true;
}

bool settings_parse(const char *key, const char *text, int *id, double *value, Error *error) {
    return settings_parse_key(key, id, error) &&
           settings_parse_value(settings_entry(*id), text, value, error);
}

bool settings_parse_value(const Setting *setting, const char *text, double *value, Error *error) {
    char copy[128];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy) {
        return error_usage(error, "the value of %s is too long", setting->key);
    }
    char *trimmed = words_trim(copy);
    const size_t length = strlen(trimmed);
    const size_t unit = setting->unit != NULL ? strlen(setting->unit) : length;
    if (length > unit && words_equal(trimmed + length - unit, setting->unit)) {
        trimmed[length - unit] = '\0';
        trimmed = words_trim(trimmed);
    }
    if (setting->automatic != NULL && words_equal(trimmed, "auto")) {
        *value = (double)NAN;
        return true;
    }
    return setting->choices != NULL ? parse_choice(setting, trimmed, value, error)
                                    : parse_number(setting, trimmed, value, error);
}

NumberText settings_text(int id, double value) {
    const Setting *setting = settings_entry(id);
    if (setting->choices == NULL && !isnan(value)) {
        return number_text_exact(value);
    }
    NumberText word;
    snprintf(word.text, sizeof word.text, "%s",
             setting->choices == NULL || isnan(value) ? "auto" : setting->choices[(int)value]);
    return word;
}
