/* Scans words, comments and settings, which NEXUS and MEGA write alike. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_SCANNER_H
#define PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_SCANNER_H

#include "sequence/alignment/formats/formats.h"
#include "tree/formats/token.h"

/* A place in a text, and the last word that was taken there. Its owner releases `word`. */
typedef struct scanner {
    const char *at;
    const char *counted; /* lines are counted up to here */
    text_place place;    /* of `counted` */
    text_buffer word;    /* the last that was taken, without its quotes */
} scanner;

/* Returns a scanner that starts just after the keyword with which the line begins. */
static inline scanner scanner_after(const text_line *line, const char *keyword)
{
    return (scanner){
        .at = line->first + strlen(keyword), .counted = line->first, .place = {line->number, 1}};
}

/* Returns whether the last word was this one, in any letter case. */
static inline bool word_is(const scanner *text, const char *word)
{
    return same_word(text_string(&text->word), word);
}

/* Returns the number of the line that the scanner has reached. */
int64_t scanner_line(scanner *text);

/* Takes a word, or one of `marks`. It fails at the end of the text. */
phylonn_status scanner_take_word(phylonn_context *ctx, scanner *text, const char *marks);

/* A setting that a format knows, and where its value goes. At most one of the places is given. */
typedef struct known_setting {
    const char *name;
    int64_t *count;
    char *symbol;
    bool *is_on;
    alignment_draft *datatype; /* the draft whose alphabet it sets */
} known_setting;

/* Reads `name` or `name=value`, and stores the value if that name is among the `count` that are
 * known. `*name` gets its spelling there, or NULL. The value is also left in `word`. */
phylonn_status scanner_read_setting(phylonn_context *ctx, scanner *text, const known_setting *known,
                                    int64_t count, const char **name);

#endif
