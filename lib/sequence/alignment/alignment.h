/* Aligned sequences, in one spelling whatever their file's was. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_ALIGNMENT_H
#define PHYLONN_SEQUENCE_ALIGNMENT_ALIGNMENT_H

#include "core/text.h"

typedef enum alphabet { PROTEIN, DNA } alphabet;

enum { MAX_STATES = 20, MAX_SEQUENCES = 100000, MAX_RESIDUES = 1 << 30 };

/* The name of each alphabet, ended by NULL, and the letters of its states in order. */
extern const char *const alphabet_names[];
extern const char *const state_letters[];

static inline int state_count(alphabet letters)
{
    return letters == DNA ? 4 : MAX_STATES;
}

/* Returns a mask in which bit i is set if the residue may be state i. All are set for a gap, and
 * none for a character that is no residue. */
uint32_t residue_states(alphabet letters, char residue);

enum { NO_STATE = MAX_STATES };

/* Fills a table with the state of each character, or NO_STATE if it is not exactly one state. */
void tabulate_states(alphabet letters, uint8_t states[256]);

struct phylonn_alignment {
    alphabet letters;
    int64_t count, sites;
    /* A NUL-ended row for each sequence: upper case, with `-` for a gap. Besides the states, DNA
     * has RYSWKMBDHVN, and protein BZJX. */
    char *residues;
    /* The names point into `name_text`. In a working copy they point into the original's. */
    const char **names;
    text_buffer name_text;
};

/* Fails with PHYLONN_ERR_LIMIT if an alignment of this size is over the limits. */
phylonn_status alignment_require_size(phylonn_context *ctx, int64_t count, int64_t sites);

/* Makes an alignment of this size. The caller then writes its residues and its names. */
phylonn_status alignment_create(phylonn_context *ctx, alphabet letters, int64_t count,
                                int64_t sites, phylonn_alignment **out);

/* Returns the residues of one sequence. */
static inline char *alignment_row(const phylonn_alignment *alignment, int64_t index)
{
    return alignment->residues + index * (alignment->sites + 1);
}

#endif
