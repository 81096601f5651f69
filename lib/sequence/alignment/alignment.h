/* Aligned sequences, in one spelling whatever the file's. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_ALIGNMENT_H
#define PHYLONN_SEQUENCE_ALIGNMENT_ALIGNMENT_H

#include "core/text.h"

typedef enum alphabet { PROTEIN, DNA } alphabet;

enum { MAX_STATES = 20, MAX_SEQUENCES = 100000, MAX_RESIDUES = 1 << 30 };

/* Both are by alphabet, and the first is NULL-ended. */
extern const char *const alphabet_names[];
extern const char *const state_letters[];

static inline int state_count(alphabet letters)
{
    return letters == DNA ? 4 : MAX_STATES;
}

/* Bit i is set if the residue may be state i; all are for a gap. 0 if it is no residue. */
uint32_t residue_states(alphabet letters, char residue);

struct phylonn_alignment {
    alphabet letters;
    int64_t count, sites;
    /* A NUL-ended row for each sequence: upper case, with `-` for a gap. Besides the states, DNA
     * has RYSWKMBDHVN, and protein BZJX. */
    char *residues;
    text_buffer names;
    int64_t *name_starts;
};

/* Its residues are yet to be written, and each sequence to be named, in order. */
phylonn_status alignment_create(phylonn_context *ctx, alphabet letters, int64_t count,
                                int64_t sites, phylonn_alignment **out);

/* Failure shows in text_status() of `names`. */
void alignment_name(phylonn_context *ctx, phylonn_alignment *alignment, int64_t index,
                    const char *name);

/* A copy whose sequence i is `order[i]`, or i if that is NULL. The caller frees it, whatever this
 * returns. */
phylonn_status alignment_reorder(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 const int32_t *order, phylonn_alignment **out);

/* Returns an array of the sequences' names, which the caller frees, or NULL if memory runs out. */
const char **alignment_names(phylonn_context *ctx, const phylonn_alignment *alignment);

static inline char *alignment_row(const phylonn_alignment *alignment, int64_t index)
{
    return alignment->residues + index * (alignment->sites + 1);
}

#endif
