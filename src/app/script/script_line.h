/* The grammar of one line of a script. Errors here do not say which line. */
#pragma once

#include "app/script/script.h"

enum { MAX_WORDS = 32 };

/* A line cut into words, and how far they have been read. */
typedef struct Sentence {
    const char *words[MAX_WORDS];
    int count, next;
} Sentence;

/* Cuts up the text of `lines` in place. */
bool sentence_split(Sentence *sentence, Lines *lines, Error *error);
/* The next word, or "" at the end. */
const char *sentence_take(Sentence *sentence);
/* An error if any word is left. */
bool sentence_finish(const Sentence *sentence, Error *error);

/* Reads the rest of the sentence as "KEY VALUE". */
bool sentence_setting(Sentence *sentence, int *id, double *value, Error *error);
bool sentence_seed(Sentence *sentence, uint64_t *seed, Error *error);
/* Reads a whole timed line, and moves the reader's time and scene on. */
bool sentence_action(Sentence *sentence, ScriptReader *reader, ScriptAction *action, Error *error);
/* Tells whether a word is one that follows a time. */
bool sentence_is_verb(const char *word);
