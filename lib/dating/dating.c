#include "dating/dating.h"

#include "tree/diagnosis.h"
#include "tree/rooting.h"

#include <math.h>

/* Variances from the lengths as given favour those that are short by chance. */
enum { ROUNDS = 2 };

static phylonn_status place_root(phylonn_context *ctx, const dating_plan *plan,
                                 const phylonn_tree *tree, phylonn_tree *out)
{
    if (tree->tips < 2) return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the tree has only one tip");
    if (plan->options.rooted) return root_as_given(ctx, tree, out);
    if (!plan->options.outgroup) return root_near_midpoint(ctx, tree, out);
    RETURN_IF_FAILED(root_on_outgroup(ctx, tree, &plan->outgroup.drop, out));
    if (plan->options.keep_outgroup) return PHYLONN_OK;
    RETURN_IF_FAILED(pruning_apply(ctx, &plan->outgroup, out));
    out->nodes[0].length = NAN;
    return PHYLONN_OK;
}

/* Dating needs substitutions, so lengths that were divided by a `clock_rate` get it back. */
static phylonn_status settle_lengths(phylonn_context *ctx, phylonn_tree *tree, text_buffer *note)
{
    long long negative = 0;
    for (int64_t i = 1; i < tree->node_count; i++) {
        double *length = &tree->nodes[i].length;
        if (tree->clock_rate != 0) *length *= tree->clock_rate;
        if (isnan(*length))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "a branch has no length; dating needs the length of every branch, in "
                            "substitutions per site");
        if (*length > MOST_DATED_LENGTH)
            return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "a branch is longer than the limit of %g",
                            MOST_DATED_LENGTH);
        negative += *length < 0;
        *length = MAX(*length, 0);
    }
    tree->clock_rate = 0;
    if (negative)
        text_printf(ctx, note, "%lld negative %s set to zero", negative,
                    plural(negative, "branch length was", "branch lengths were"));
    return PHYLONN_OK;
}

phylonn_status date_tree(phylonn_context *ctx, const dating_plan *plan, const phylonn_tree *tree,
                         phylonn_tree *dated, clock_fit *fit, text_buffer *note)
{
    const phylonn_date_options *options = &plan->options;
    RETURN_IF_FAILED(refuse_decimal_commas(ctx, tree));
    RETURN_IF_FAILED(place_root(ctx, plan, tree, dated));
    RETURN_IF_FAILED(settle_lengths(ctx, dated, note));
    text_add_remark(ctx, note, tree->note.data);
    /* The root may slide along its branch unless the user, or a removed outgroup, has fixed it. */
    const bool root_slides = options->outgroup ? options->keep_outgroup != 0 : !options->rooted;
    const clock_settings settings = {options->offset, root_slides, ROUNDS};
    return clock_date(ctx, &settings, options->age, dated, fit);
}
