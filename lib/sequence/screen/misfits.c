#include "sequence/screen/misfits.h"

#include "core/memory.h"
#include "sequence/screen/name_list.h"
#include "sequence/screen/words.h"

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
        ctx_remark(ctx, "%s %s to be reverse-complemented; turn %s round, and align again",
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

/* Mark the leaves on the smaller side of the edge above `node`. */
static void mark_smaller_side(const leaf_tree *tree, int32_t node, bool *is_marked)
{
    int32_t below = 0;
    for (int32_t i = tree->count - 1; i >= 0; i--) {
        const int32_t parent = tree->nodes[i].parent;
        is_marked[i] = i == node || (parent >= 0 && is_marked[parent]);
        below += is_marked[i] && i < tree->leaves;
    }
    for (int32_t i = 0; 2 * below > tree->leaves && i < tree->leaves; i++)
        is_marked[i] = !is_marked[i];
}

phylonn_status remark_on_long_branch(phylonn_context *ctx, const phylonn_alignment *alignment,
                                     const leaf_tree *tree)
{
    int32_t longest = 0;
    double total = 0;
    for (int32_t i = 0; i + 1 < tree->count; i++) {
        total += tree->nodes[i].length;
        if (tree->nodes[i].length > tree->nodes[longest].length) longest = i;
    }
    if (!(tree->nodes[longest].length > MAX(1, total / 2))) return PHYLONN_OK;
    bool *is_marked = mem_alloc(ctx, tree->count, sizeof *is_marked);
    if (!is_marked) return PHYLONN_ERR_MEMORY;
    mark_smaller_side(tree, longest, is_marked);
    listed_names found;
    list_names(alignment, is_marked, &found);
    mem_free(is_marked);
    ctx_remark(ctx, "the branch of %s is over half of the tree; %s misaligned, or unrelated?",
               found.text, plural(found.count, "is it", "are they"));
    return PHYLONN_OK;
}
