/* Compares sequences by their words: short runs of residues, read past gaps. Related sequences
 * share words however they were aligned, so the places of those words show whether they were
 * aligned at all. */
#ifndef PHYLONN_SEQUENCE_INFER_SCREEN_WORDS_H
#define PHYLONN_SEQUENCE_INFER_SCREEN_WORDS_H

#include "sequence/alignment/alignment.h"

/* Each sequence is compared with this many at most, so that the cost grows with the residues. */
enum { MOST_REFERENCES = 8 };

/* How a sequence lies beside a reference. */
typedef enum relation { TOO_FEW_WORDS, IN_PLACE, REVERSED, DISPLACED, RELATIONS } relation;

typedef struct word_comparison {
    int references;
    int64_t reference_rows[MOST_REFERENCES];
    uint8_t (*relations)[MOST_REFERENCES]; /* by sequence, and then by reference */
} word_comparison;

/* Chooses the references, and finds how each sequence lies beside each. The caller frees
 * `relations`, whatever this returns. */
phylonn_status compare_words(phylonn_context *ctx, const phylonn_alignment *alignment,
                             word_comparison *out);

#endif
