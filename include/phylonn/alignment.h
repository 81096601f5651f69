/** Aligned protein or DNA sequences. */
#ifndef PHYLONN_ALIGNMENT_H
#define PHYLONN_ALIGNMENT_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

/** Free an alignment, and its text. */
PHYLONN_API void phylonn_alignment_free(phylonn_alignment *alignment);

/** Its size, and "protein" or "dna". */
PHYLONN_API int64_t phylonn_alignment_count(const phylonn_alignment *alignment);
PHYLONN_API int64_t phylonn_alignment_sites(const phylonn_alignment *alignment);
PHYLONN_API const char *phylonn_alignment_alphabet(const phylonn_alignment *alignment);

/** Of sequence `index`, from 0, or NULL. Residues are in upper case, with `-` for a gap. */
PHYLONN_API const char *phylonn_alignment_name(const phylonn_alignment *alignment, int64_t index);
PHYLONN_API const char *phylonn_alignment_sequence(const phylonn_alignment *alignment,
                                                   int64_t index);

/** Write it as FASTA. */
PHYLONN_API phylonn_status phylonn_alignment_write(phylonn_context *ctx,
                                                   const phylonn_alignment *alignment,
                                                   phylonn_output *output);

PHYLONN_END_DECLARATIONS

#endif
