#include "app/script/script.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "app/script/script_line.h"
#include "core/asset.h"
#include "core/words.h"
#include "scenes/table.h"

/* How long a typed script with no `end` goes on after its last line or motion. */
enum { TAIL_STEPS = 2 * STEPS_PER_SECOND };

const char *const script_parts[] = {"left", "right", "head", NULL};

int64_t script_step_at(double seconds) {
    return llround(seconds * STEPS_PER_SECOND);
}

bool script_setup_has(const Scene *scene, int id) {
    return settings_scope(id) == SCOPE_SETUP &&
           (settings_owner(id) == NULL || settings_owner(id) == scene);
}

bool script_find_scene(const char *name, const Scene **scene, Error *error) {
    Suggestion nearest = {.word = name};
    for (int i = 0; i < scene_count; i++) {
        if (words_equal(scene_table[i]->name, name)) {
            *scene = scene_table[i];
            return true;
        }
        suggestion_offer(&nearest, scene_table[i]->name);
    }
    return error_usage(error, "unknown scene '%.60s'; did you mean '%s'? --list-scenes lists them",
                       name, nearest.best);
}

/* Moves on to the next line that says something. At the end, the sentence has no words. */
static bool read_sentence(Lines *lines, Sentence *sentence, Error *error) {
    *sentence = (Sentence){0};
    while (sentence->count == 0 && lines_read(lines)) {
        if (!sentence_split(sentence, lines, error)) {
            return false;
        }
    }
    return true;
}

static bool read_version(Script *script, Lines *lines, Error *error) {
    Sentence sentence;
    uint64_t version = 0;
    if (!read_sentence(lines, &sentence, error) ||
        !words_equal(sentence_take(&sentence), "arclab-script") ||
        !number_parse_whole(sentence_take(&sentence), &version) || version == 0) {
        return error_usage(error, "a script must begin with the line 'arclab-script %d'",
                           SCRIPT_VERSION);
    }
    if (version > SCRIPT_VERSION) {
        return error_usage(error,
                           "this script is in format %" PRIu64
                           ", and this Arclab reads format %d; get a newer Arclab",
                           version, SCRIPT_VERSION);
    }
    if (version == 1) {
        settings_give(&script->settings, HANDS_SOLID, 0.0);
        settings_give(&script->settings, HANDS_PULL, 0.0);
    }
    return sentence_finish(&sentence, error);
}

static bool read_header_line(Script *script, Sentence *sentence, Error *error) {
    static const char *const keywords[] = {"scene", "seed", "set", "recorded", "setup", NULL};
    const char *word = sentence_take(sentence);
    if (words_equal(word, "scene")) {
        return script_find_scene(sentence_take(sentence), &script->scene, error);
    }
    if (words_equal(word, "seed")) {
        script->has_seed = true;
        return sentence_seed(sentence, &script->seed, error);
    }
    if (words_equal(word, "set")) {
        int id = 0;
        double value = 0.0;
        if (!sentence_setting(sentence, &id, &value, error)) {
            return false;
        }
        settings_give(&script->settings, id, value);
        script->full_flashes |= id == COMFORT_FLASHES && value == FLASHES_FULL;
        return true;
    }
    if (words_equal(word, "recorded")) {
        script->recorded = true;
        return true;
    }
    if (words_equal(word, "setup")) {
        script->setup = true;
        return true;
    }
    if (sentence_is_verb(word)) {
        return error_usage(error, "'%s' needs a time before it, as in '1.5 %s'", word, word);
    }
    return error_usage(error, "'%.60s' is not a time or a header line; did you mean '%s'?", word,
                       words_nearest(keywords, word));
}

/* The last line of a recording that was cut may hold half a number, so it is not to be trusted. */
static bool is_cut(const Script *script, const Lines *lines) {
    return script->recorded && *lines->next == '\0' && lines->next[-1] != '\n';
}

/* Leaves `lines` before the first timed line. */
static bool read_header(Script *script, Lines *lines, Error *error) {
    for (;;) {
        const Lines before = *lines;
        Sentence sentence;
        if (!read_sentence(lines, &sentence, error)) {
            return false;
        }
        if (sentence.count == 0 || strspn(sentence.words[0], "+-.,0123456789") > 0) {
            *lines = before;
            return true;
        }
        if (!is_cut(script, lines) &&
            !(read_header_line(script, &sentence, error) && sentence_finish(&sentence, error))) {
            return false;
        }
    }
}

/* Checks every timed line, and finds the script's length and best moment. */
static bool survey_body(Script *script, ScriptReader *reader, Error *error) {
    int64_t last_step = 0;
    int64_t best_step = -1;
    bool ended = false;
    for (;;) {
        Sentence sentence;
        ScriptAction action = {0};
        if (!read_sentence(&reader->lines, &sentence, error)) {
            return false;
        }
        if (sentence.count == 0) {
            break;
        }
        if (ended) {
            return error_usage(error, "nothing may follow 'end'");
        }
        const bool good = sentence_action(&sentence, reader, &action, error);
        ended = good && action.verb == VERB_END;
        if (!ended && is_cut(script, &reader->lines)) {
            script->body.cut_line = reader->lines.number;
            break;
        }
        if (!good) {
            return false;
        }
        if (ended || action.step + action.duration > last_step) {
            last_step = action.step + action.duration;
        }
        script->full_flashes |= action.verb == VERB_SET && action.setting == COMFORT_FLASHES &&
                                action.value == FLASHES_FULL;
        best_step = action.verb == VERB_BEST ? action.step : best_step;
    }
    if (script->setup && !ended) {
        return error_usage(error, "this set-up has no 'end', so it may have been cut short");
    }
    script->cut_short = script->recorded && !ended;
    script->steps = ended || script->recorded ? last_step : last_step + TAIL_STEPS;
    script->best_step = best_step >= 0 ? best_step : script->steps / 2;
    return true;
}

bool script_parse(Script *script, const char *name, const char *text, const Scene *scene,
                  Error *error) {
    *script = (Script){0};
    ScriptReader reader = {.lines.next = text};
    if (read_version(script, &reader.lines, error) && read_header(script, &reader.lines, error)) {
        if (script->setup && script->scene != NULL && scene != NULL && scene != script->scene) {
            return error_usage(error, "%s is a set-up of %s, not of %s; leave the scene out", name,
                               script->scene->name, scene->name);
        }
        const Scene *own = script->scene != NULL ? script->scene : scene_table[0];
        script->scene = scene != NULL ? scene : own;
        reader.scene = script->scene;
        script->body = reader;
        if (survey_body(script, &reader, error)) {
            return true;
        }
    }
    return error_usage(error, "%s:%d: %s", name, int_max(reader.lines.number, 1), error->message);
}

bool script_read(Script *script, Arena *arena, const char *path, const Scene *scene, Error *error) {
    const char *text = text_file_read(arena, path, SCRIPT_LIMIT_MIB, error);
    return text != NULL && script_parse(script, path, text, scene, error);
}

bool script_tour(Script *script, const Scene *scene, const Settings *chosen, Error *error) {
    char name[128];
    for (const Setting *s = scene->settings; s < scene->settings + scene->setting_count; s++) {
        if (s->restarts && s->choices != NULL && s->automatic == NULL) {
            const int id = settings_find(s->key);
            const int choice = (int)(chosen->given[id] ? chosen->values[id] : s->initial);
            snprintf(name, sizeof name, "tours/%s-%s.txt", scene->name, s->choices[choice]);
            const Asset *own = asset_find(bundled_assets, name);
            if (own != NULL) {
                return script_parse(script, name, (const char *)own->data, scene, error);
            }
        }
    }
    snprintf(name, sizeof name, "tours/%s.txt", scene->name);
    const Asset *tour = asset_find(bundled_assets, name);
    if (tour == NULL) {
        return error_set(error, "%s has no tour: the build found no assets/%s", scene->name, name);
    }
    return script_parse(script, name, (const char *)tour->data, scene, error);
}

bool script_next(ScriptReader *reader, ScriptAction *action) {
    Error unused; /* the script was checked, so nothing here fails */
    Sentence sentence;
    return read_sentence(&reader->lines, &sentence, &unused) && sentence.count > 0 &&
           reader->lines.number != reader->cut_line &&
           sentence_action(&sentence, reader, action, &unused);
}
