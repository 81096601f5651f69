#include "sequence/infer/screen/misfits.h"

#include "core/memory.h"
#include "sequence/infer/screen/words.h"

static bool is_conflict(uint8_t found)
{
    return found == REVERSED || found == DISPLACED;
}

/* A reference may be a misfit itself. The one that lies best with all the sequences is trusted, and
 * so are those that are in no conflict with it. */
static void choose_trusted(const word_comparison *compared, int64_t count, bool *is_trusted)
{
    int64_t scores[MOST_REFERENCES] = {0};
    int best = 0;
    for (int r = 0; r < compared->references; r++) {
        for (int64_t i = 0; i < count; i++) scores[r] += compared->relations[i][r] == IN_PLACE;
        if (scores[r] > scores[best]) best = r;
    }
    for (int r = 0; r < compared->references; r++)
        is_trusted[r] = !is_conflict(compared->relations[compared->reference_rows[r]][best]) &&
                        !is_conflict(compared->relations[compared->reference_rows[best]][r]) &&
                        (r == best || scores[r] > 0);
}

static relation take_vote(const word_comparison *compared, const bool *is_trusted, int64_t row)
{
    int votes[RELATIONS] = {0};
    for (int r = 0; r < compared->references; r++)
        if (is_trusted[r]) votes[compared->relations[row][r]]++;
    if (votes[REVERSED] + votes[DISPLACED] <= votes[IN_PLACE]) return IN_PLACE;
    return votes[REVERSED] >= votes[DISPLACED] ? REVERSED : DISPLACED;
}

static bool remark_on_kind(phylonn_context *ctx, const phylonn_alignment *alignment,
                           const word_comparison *compared, relation kind, bool *is_marked)
{
    bool is_trusted[MOST_REFERENCES];
    choose_trusted(compared, alignment->count, is_trusted);
    for (int64_t i = 0; i < alignment->count; i++)
        is_marked[i] = take_vote(compared, is_trusted, i) == kind;
    listed_names found;
    list_names(alignment, is_marked, &found);
    if (found.count == 0) return false;
    const char *seem = plural(found.count, "seems", "seem");
    if (kind == REVERSED)
        ctx_remark(ctx,
                   "%s %s to be reverse-complemented; reverse-complement %s, and align the "
                   "sequences again",
                   found.text, seem, plural(found.count, "it", "them"));
    else
        ctx_remark(ctx,
                   "%s %s misaligned: long stretches that %s with other sequences lie in different "
                   "columns; align the sequences again",
                   found.text, seem, plural(found.count, "it shares", "they share"));
    return true;
}

phylonn_status remark_on_misfits(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 bool *has_remarked)
{
    bool *is_marked = mem_alloc(ctx, alignment->count, sizeof *is_marked);
    if (!is_marked) return PHYLONN_ERR_MEMORY;
    word_comparison compared;
    const phylonn_status status = compare_words(ctx, alignment, &compared);
    if (status == PHYLONN_OK) {
        *has_remarked = remark_on_kind(ctx, alignment, &compared, REVERSED, is_marked);
        *has_remarked |= remark_on_kind(ctx, alignment, &compared, DISPLACED, is_marked);
    }
    mem_free((void *)compared.relations);
    mem_free(is_marked);
    return status;
}
