/* Tells a description from residues, where a format leaves room for either. Any word can be read as
 * amino acids, so the evidence is in how the text is laid out. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_PROSE_H
#define PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_PROSE_H

#include "sequence/alignment/formats/formats.h"

/* How a piece of text is laid out. */
typedef struct text_look {
    int64_t count;      /* of characters that are not blank */
    int64_t first_word; /* its length */
    bool is_in_blocks;  /* the words have one length, though the last may be shorter */
    bool has_capital, has_small_letter;
    bool has_inner_capital;                 /* one that does not start a word */
    bool has_only_residues, has_only_bases; /* gaps and other marks count as both */
} text_look;

/* Returns the layout of the text from `start` to `end`. */
text_look look_at_text(const char *start, const char *end);

/* Returns whether `own` has a letter case that the letters of `next` lack. */
bool differs_in_case(const text_look *own, const text_look *next);

typedef enum text_kind { TEXT_IS_PROSE, TEXT_IS_UNCLEAR, TEXT_IS_RESIDUES, TEXT_KINDS } text_kind;

/* Decides whether some text is prose, by comparing it with the residues that come next. */
text_kind judge_text(const text_look *own, const text_look *next);

#endif
