/* Resolves ambiguous codes such as B. No network is trained on them, so it would take them for
 * substitutions. */
#include "sequence/infer/phyloformer/phyloformer.h"

/* `counts` are the site's, by character. */
static char resolved(alphabet letters, char residue, const int64_t *counts)
{
    const uint32_t states = residue_states(letters, residue);
    if (states == residue_states(letters, '-')) return residue;
    char best = residue;
    int64_t most = 0;
    for (int state = 0; state < state_count(letters); state++) {
        const char letter = state_letters[letters][state];
        const int64_t count = counts[(uint8_t)letter];
        if (!(states >> state & 1) || count < most) continue;
        best = letter;
        if (count == most) best = residue;
        most = count;
    }
    return best;
}

phylonn_status ambiguities_resolve(phylonn_context *ctx, const phylonn_alignment *alignment,
                                   phylonn_alignment **out)
{
    const int64_t sequences = alignment->count;
    RETURN_IF_FAILED(alignment_create(ctx, alignment->letters, sequences, alignment->sites, out));
    for (int64_t site = 0; site < alignment->sites; site++) {
        int64_t counts[UINT8_MAX + 1] = {0};
        for (int64_t i = 0; i < sequences; i++)
            counts[(uint8_t)alignment_row(alignment, i)[site]]++;
        for (int64_t i = 0; i < sequences; i++)
            alignment_row(*out, i)[site] =
                resolved(alignment->letters, alignment_row(alignment, i)[site], counts);
    }
    return PHYLONN_OK;
}
