/* Resolves ambiguous codes such as B. No network is trained on them, so it would take them for
 * substitutions. */
#ifndef PHYLONN_SEQUENCE_INFER_PHYLOFORMER_AMBIGUITY_H
#define PHYLONN_SEQUENCE_INFER_PHYLOFORMER_AMBIGUITY_H

#include "sequence/alignment/alignment.h"

/* Makes a copy without names, in which each such code has become the commonest state at its site
 * among those that it may be. With a tie it stays, as do gaps and unknown residues. */
phylonn_status ambiguities_resolve(phylonn_context *ctx, const phylonn_alignment *alignment,
                                   phylonn_alignment **out);

#endif
