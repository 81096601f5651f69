/* Sequences that were never aligned may have been filled with gaps to one length. */
#include "sequence/infer/screen/misfits.h"

#include <string.h>

enum { FEWEST_SITES = 30 }; /* at fewer, agreement is too much a matter of chance */

/* Agreement is on a scale from 0 for chance to 1 for identity. Real families that agree less than
 * this have gaps inside their sequences. */
static const double poor_agreement = 0.2;

/* Returns whether the sequences differ in length, and have all their gaps at their ends. */
static bool is_padded(const phylonn_alignment *alignment)
{
    bool lengths_differ = false;
    for (int64_t i = 0, previous = 0; i < alignment->count; i++) {
        const char *start = alignment_row(alignment, i);
        start += strspn(start, "-");
        const int64_t length = (int64_t)strcspn(start, "-");
        if (start[length + (int64_t)strspn(start + length, "-")]) return false;
        lengths_differ |= i > 0 && length != previous;
        previous = length;
    }
    return lengths_differ;
}

typedef struct pair_counts {
    double all, same;
} pair_counts;

static void add_pairs(const int64_t counts[MAX_STATES], pair_counts *pairs)
{
    double total = 0;
    for (int state = 0; state < MAX_STATES; state++) {
        total += (double)counts[state];
        pairs->same += (double)counts[state] * (double)(counts[state] - 1);
    }
    pairs->all += total * (total - 1);
}

/* Compares how often two residues of one column are the same with how often any two are. */
static phylonn_status test_agreement(phylonn_context *ctx, const phylonn_alignment *alignment,
                                     bool *is_poor)
{
    enum { STRIP = 64 }; /* columns at a time, so that the rows are read in order */
    uint8_t states[256];
    tabulate_states(alignment->letters, states);
    int64_t totals[MAX_STATES] = {0}, shared_sites = 0;
    pair_counts in_columns = {0}, anywhere = {0};
    for (int64_t first = 0; first < alignment->sites; first += STRIP) {
        const int64_t width = MIN(STRIP, alignment->sites - first);
        int64_t counts[STRIP][MAX_STATES + 1] = {0};
        for (int64_t i = 0; i < alignment->count; i++) {
            const char *row = alignment_row(alignment, i) + first;
            for (int64_t site = 0; site < width; site++) counts[site][states[(uint8_t)row[site]]]++;
        }
        for (int64_t site = 0; site < width; site++) {
            add_pairs(counts[site], &in_columns);
            shared_sites += alignment->count - counts[site][NO_STATE] > 1;
            for (int state = 0; state < MAX_STATES; state++) totals[state] += counts[site][state];
        }
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
    if (shared_sites < FEWEST_SITES) return PHYLONN_OK;
    add_pairs(totals, &anywhere);
    const double chance = anywhere.same / anywhere.all;
    *is_poor = in_columns.same / in_columns.all - chance < poor_agreement * (1 - chance);
    return PHYLONN_OK;
}

phylonn_status remark_on_padding(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 bool *has_remarked)
{
    *has_remarked = false;
    if (is_padded(alignment)) RETURN_IF_FAILED(test_agreement(ctx, alignment, has_remarked));
    if (*has_remarked)
        ctx_remark(ctx, "the sequences seem unaligned: they have gaps only at their ends, and "
                        "their columns agree poorly; align them first");
    return PHYLONN_OK;
}
