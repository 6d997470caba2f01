#include "app/script/script_line.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/words.h"

/* In the order of Verb. */
static const char *const verbs[] = {"tap",    "hold", "release",  "aim",   "look",    "move",
                                    "turn",   "hide", "pose",     "set",   "scene",   "reset",
                                    "best",   "end",  "teleport", "place", "fingers", "add",
                                    "remove", "seed", "press",    NULL};
static const char *const buttons[] = {"fire", "grip", NULL};

bool sentence_split(Sentence *sentence, Lines *lines, Error *error) {
    static const char gaps[] = " \t\"'=()";
    *sentence = (Sentence){0};
    if (lines->too_long) {
        return error_usage(error, "the line is longer than %d bytes", MAX_LINE_LENGTH);
    }
    for (char *at = lines->text + strspn(lines->text, gaps); *at != '\0'; at += strspn(at, gaps)) {
        if (sentence->count == MAX_WORDS) {
            return error_usage(error, "the line has more than %d words", MAX_WORDS);
        }
        char *word = at;
        at += strcspn(at, gaps);
        if (at[-1] == ',') { /* as in "1, 2, 3" */
            at[-1] = '\0';
        }
        if (*at != '\0') {
            *at++ = '\0';
        }
        if (*word != '\0') {
            sentence->words[sentence->count++] = word;
        }
    }
    return true;
}

static const char *peek(const Sentence *sentence) {
    return sentence->next < sentence->count ? sentence->words[sentence->next] : "";
}

const char *sentence_take(Sentence *sentence) {
    return sentence->next < sentence->count ? sentence->words[sentence->next++] : "";
}

/* Takes the next word only if it is in the list, and returns its index or else `fallback`. */
static int accept_any(Sentence *sentence, const char *const *list, int fallback) {
    const int index = words_find(list, peek(sentence));
    sentence->next += index >= 0 ? 1 : 0;
    return index >= 0 ? index : fallback;
}

static bool accept(Sentence *sentence, const char *word) {
    return accept_any(sentence, (const char *const[]){word, NULL}, -1) == 0;
}

static bool expected(const Sentence *sentence, const char *what, Error *error) {
    if (sentence->next == sentence->count) {
        return error_usage(error, "expected %s, but the line ends", what);
    }
    return error_usage(error, "expected %s, not '%.60s'", what, peek(sentence));
}

bool sentence_finish(const Sentence *sentence, Error *error) {
    return sentence->next == sentence->count || expected(sentence, "the end of the line", error);
}

bool sentence_is_verb(const char *word) {
    return words_find(verbs, word) >= 0;
}

static bool at_number(const Sentence *sentence) {
    return strspn(peek(sentence), "+-.,0123456789") > 0;
}

static bool read_number(Sentence *sentence, const char *what, double low, double high,
                        double *value, Error *error) {
    if (!at_number(sentence)) {
        return expected(sentence, what, error);
    }
    const char *word = sentence_take(sentence);
    const char *fault = number_parse(word, value);
    if (fault != NULL) {
        return error_usage(error, "expected %s, and '%.60s' %s", what, word, fault);
    }
    return (*value >= low && *value <= high) ||
           error_usage(error, "%s is outside the limits of %s to %s", word,
                       number_text_exact(low).text, number_text_exact(high).text);
}

static bool read_floats(Sentence *sentence, const char *what, float *values, int count,
                        Error *error) {
    for (int i = 0; i < count; i++) {
        double value = 0.0;
        if (!read_number(sentence, what, (double)-MAX_MAGNITUDE, (double)MAX_MAGNITUDE, &value,
                         error)) {
            return false;
        }
        values[i] = (float)value;
    }
    return true;
}

static bool read_vector(Sentence *sentence, vec3s *vector, Error *error) {
    return read_floats(sentence, "three numbers with spaces between", vector->raw, 3, error);
}

static bool read_quaternion(Sentence *sentence, versors *quaternion, Error *error) {
    return read_floats(sentence, "a quaternion's four numbers", quaternion->raw, 4, error) &&
           (fabsf(glms_quat_norm(*quaternion) - 1.0f) < 0.1f ||
            error_usage(error, "a quaternion must have a length of 1"));
}

static bool read_pose(Sentence *sentence, Pose *pose, Error *error) {
    return read_vector(sentence, &pose->position, error) &&
           read_quaternion(sentence, &pose->orientation, error);
}

static bool read_place(Sentence *sentence, const Scene *scene, Place *place, Error *error) {
    if (at_number(sentence)) {
        return read_vector(sentence, &place->offset, error);
    }
    const char *name = sentence_take(sentence);
    if (*name == '\0') {
        return expected(sentence, "a point or a target", error);
    }
    place->target = words_find(scene->targets, name);
    if (place->target < 0) {
        char targets[512];
        words_join(targets, sizeof targets, scene->targets, ", ");
        return error_usage(error, "%s has no target '%.60s'; did you mean '%s'? Its targets are %s",
                           scene->name, name, words_nearest(scene->targets, name), targets);
    }
    return !at_number(sentence) || read_vector(sentence, &place->offset, error);
}

static bool read_duration(Sentence *sentence, ScriptAction *action, Error *error) {
    if (!accept(sentence, "over")) {
        return sentence->next == sentence->count ||
               expected(sentence, "'over' or the end of the line", error);
    }
    double seconds = 0.0;
    if (!read_number(sentence, "a time in seconds", 0.0, MAX_SECONDS, &seconds, error)) {
        return false;
    }
    action->duration = (int)script_step_at(seconds);
    action->evenly = accept(sentence, "evenly");
    return true;
}

static bool read_hand(Sentence *sentence, ScriptAction *action, Error *error) {
    action->part = accept_any(sentence, script_parts, HAND_RIGHT);
    return action->part != PART_HEAD ||
           error_usage(error, "'%s' takes a hand, not the head", verbs[action->verb]);
}

static bool read_button(Sentence *sentence, ScriptAction *action, Error *error) {
    if (!read_hand(sentence, action, error)) {
        return false;
    }
    action->grip = accept_any(sentence, buttons, 0) == 1;
    return sentence->next == sentence->count ||
           expected(sentence, "left or right, then fire or grip", error);
}

static bool read_aim(Sentence *sentence, const Scene *scene, ScriptAction *action, Error *error) {
    if (action->verb == VERB_LOOK) {
        action->part = PART_HEAD;
    } else if (!read_hand(sentence, action, error)) {
        return false;
    }
    accept(sentence, "at");
    return read_place(sentence, scene, &action->place, error) &&
           read_duration(sentence, action, error);
}

static bool read_motion(Sentence *sentence, const Scene *scene, ScriptAction *action,
                        Error *error) {
    action->part = accept_any(sentence, script_parts, HAND_RIGHT);
    action->relative = accept(sentence, "by");
    const bool moves = action->verb == VERB_MOVE;
    if (!action->relative && !(moves && accept(sentence, "to"))) {
        return expected(sentence,
                        moves ? "left, right or head, then 'to' or 'by'"
                              : "left, right or head, then 'by'",
                        error);
    }
    return (action->relative ? read_vector(sentence, &action->place.offset, error)
                             : read_place(sentence, scene, &action->place, error)) &&
           read_duration(sentence, action, error);
}

static bool read_exact_pose(Sentence *sentence, ScriptAction *action, Error *error) {
    action->part = accept_any(sentence, script_parts, HAND_RIGHT);
    Hand *hand = &action->pose;
    if (!read_pose(sentence, &hand->pose, error)) {
        return false;
    }
    hand->aim = hand->pose;
    return action->part == PART_HEAD ||
           (read_pose(sentence, &hand->aim, error) &&
            read_vector(sentence, &hand->velocity, error) &&
            read_vector(sentence, &hand->spin, error) &&
            read_floats(sentence, "the distance reeled", &hand->reel, 1, error));
}

static bool read_fingers(Sentence *sentence, ScriptAction *action, Error *error) {
    Fingers *fingers = &action->pose.fingers;
    if (!read_hand(sentence, action, error)) {
        return false;
    }
    fingers->posed = !accept(sentence, "auto");
    for (int i = 0; i < FINGER_COUNT && fingers->posed; i++) {
        double curl = 0.0;
        if (!read_number(sentence, "'auto', or five curls from 0 to 1", 0.0, 1.0, &curl, error)) {
            return false;
        }
        fingers->curls[i] = (float)curl;
    }
    return !fingers->posed || !at_number(sentence) ||
           read_quaternion(sentence, &fingers->palm, error);
}

static bool read_body(Sentence *sentence, const Scene *scene, ScriptAction *action, Error *error) {
    uint64_t body = 0;
    if (number_parse_whole(peek(sentence), &body) && body > 0 && body <= INT32_MAX) {
        sentence->next++;
        action->body = (BodyId)body;
    } else if (at_number(sentence) || sentence->next == sentence->count) {
        return expected(sentence, "a target, or a body's number from the trace", error);
    } else {
        Sentence name = {.words = {sentence->words[sentence->next++]}, .count = 1};
        if (!read_place(&name, scene, &action->place, error)) {
            return false;
        }
    }
    return true;
}

static bool read_body_state(Sentence *sentence, ScriptAction *action, Error *error) {
    Hand *state = &action->pose;
    accept(sentence, "at");
    return read_vector(sentence, &state->pose.position, error) &&
           (!at_number(sentence) || read_quaternion(sentence, &state->pose.orientation, error)) &&
           (!at_number(sentence) || read_vector(sentence, &state->velocity, error)) &&
           (!at_number(sentence) || read_vector(sentence, &state->spin, error));
}

static bool read_thing(Sentence *sentence, ScriptAction *action, Error *error) {
    if (at_number(sentence) || *peek(sentence) == '\0' || strlen(peek(sentence)) >= THING_BYTES) {
        return expected(sentence, "a kind of body from the trace", error);
    }
    snprintf(action->thing, sizeof action->thing, "%s", sentence_take(sentence));
    uint64_t tag = 0;
    if (number_parse_whole(peek(sentence), &tag) && tag <= INT32_MAX) {
        sentence->next++;
        action->tag = (int)tag;
    }
    return words_equal(peek(sentence), "at") || expected(sentence, "'at'", error);
}

bool sentence_seed(Sentence *sentence, uint64_t *seed, Error *error) {
    return number_parse_whole(sentence_take(sentence), seed) ||
           error_usage(error, "the seed must be a whole number from 0 to %" PRIu64, UINT64_MAX);
}

bool sentence_setting(Sentence *sentence, int *id, double *value, Error *error) {
    if (sentence->count - sentence->next < 2) {
        return error_usage(error, "expected 'set KEY=VALUE'");
    }
    const char *key = sentence_take(sentence);
    const char *text = sentence_take(sentence);
    char with_unit[MAX_LINE_LENGTH + 2];
    snprintf(with_unit, sizeof with_unit, "%s %s", text, sentence_take(sentence));
    return settings_parse(key, with_unit, id, value, error);
}

static bool read_time(Sentence *sentence, ScriptReader *reader, Error *error) {
    const bool relative = *peek(sentence) == '+';
    const double since = relative ? reader->seconds : 0.0;
    double seconds = 0.0;
    if (!read_number(sentence, "a time in seconds", 0.0, MAX_SECONDS - since, &seconds, error)) {
        return false;
    }
    seconds += since;
    if (script_step_at(seconds) < script_step_at(reader->seconds)) {
        return error_usage(error, "the time goes back from %s to %s; put the lines in order",
                           number_text(reader->seconds, DIGITS_SHOWN).text,
                           number_text(seconds, DIGITS_SHOWN).text);
    }
    reader->seconds = seconds;
    return true;
}

static bool read_operands(Sentence *sentence, ScriptReader *reader, ScriptAction *action,
                          Error *error) {
    switch (action->verb) {
    case VERB_TAP:
    case VERB_HOLD:
    case VERB_RELEASE:
        return read_button(sentence, action, error);
    case VERB_AIM:
    case VERB_LOOK:
        return read_aim(sentence, reader->scene, action, error);
    case VERB_MOVE:
    case VERB_TURN:
        return read_motion(sentence, reader->scene, action, error);
    case VERB_HIDE:
        return read_hand(sentence, action, error);
    case VERB_POSE:
        return read_exact_pose(sentence, action, error);
    case VERB_FINGERS:
        return read_fingers(sentence, action, error);
    case VERB_TELEPORT:
        accept(sentence, "to");
        return read_place(sentence, reader->scene, &action->place, error);
    case VERB_PLACE:
        return read_body(sentence, reader->scene, action, error) &&
               read_body_state(sentence, action, error);
    case VERB_ADD:
        return read_thing(sentence, action, error) && read_body_state(sentence, action, error);
    case VERB_REMOVE:
    case VERB_PRESS:
        return read_body(sentence, reader->scene, action, error);
    case VERB_SEED:
        return sentence_seed(sentence, &action->seed, error);
    case VERB_SET:
        return sentence_setting(sentence, &action->setting, &action->value, error);
    case VERB_SCENE:
        if (!script_find_scene(sentence_take(sentence), &action->scene, error)) {
            return false;
        }
        reader->scene = action->scene;
        return true;
    default:
        return true;
    }
}

bool sentence_action(Sentence *sentence, ScriptReader *reader, ScriptAction *action, Error *error) {
    if (!read_time(sentence, reader, error)) {
        return false;
    }
    const char *word = sentence_take(sentence);
    const int verb = words_find(verbs, word);
    if (*word == '\0') {
        return expected(sentence, "an action, such as 'tap'", error);
    }
    if (verb < 0) {
        return error_usage(error, "unknown action '%.60s'; did you mean '%s'?", word,
                           words_find(buttons, word) >= 0 ? "tap" : words_nearest(verbs, word));
    }
    *action = (ScriptAction){
        .step = script_step_at(reader->seconds),
        .verb = (Verb)verb,
        .place.target = NO_TARGET,
    };
    return read_operands(sentence, reader, action, error) && sentence_finish(sentence, error);
}
