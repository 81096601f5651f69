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

/* Takes `name` or `name=value`. `*key` gets the name's index in `names`, or that of the NULL which
 * ends them. The value, if there is one, is left in `word`. */
phylonn_status scanner_take_setting(phylonn_context *ctx, scanner *text, const char *const *names,
                                    int *key);

/* These three read `word` as the value of a setting. */
phylonn_status scanner_read_count(phylonn_context *ctx, scanner *text, const char *setting,
                                  int64_t *count);
phylonn_status scanner_read_symbol(phylonn_context *ctx, scanner *text, const char *setting,
                                   char *symbol);
phylonn_status scanner_read_datatype(phylonn_context *ctx, scanner *text, alignment_draft *draft);

#endif
