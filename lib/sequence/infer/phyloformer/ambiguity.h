/* No network is trained on codes such as B, so it takes them for substitutions. */
#ifndef PHYLONN_SEQUENCE_INFER_PHYLOFORMER_AMBIGUITY_H
#define PHYLONN_SEQUENCE_INFER_PHYLOFORMER_AMBIGUITY_H

#include "sequence/alignment/alignment.h"

/* A copy without names, in which such a code has become the state that it may be and that is
 * commonest at its site. With a tie it stays, as do gaps and unknown residues. */
phylonn_status ambiguities_resolve(phylonn_context *ctx, const phylonn_alignment *alignment,
                                   phylonn_alignment **out);

#endif
