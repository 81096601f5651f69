#include "tree/formats/selection.h"

#include "core/memory.h"
#include "core/option_structs.h"
#include "os/file.h"
#include "tree/chronogram.h"

#include <math.h>
#include <string.h>

phylonn_status selection_configure(phylonn_context *ctx, const phylonn_select_options *given,
                                   tree_selection *selection)
{
    phylonn_select_options options;
    RETURN_IF_FAILED(select_options_import(ctx, given, &options));
    double burnin = options.burnin;
    if (burnin != -1 && /* -1 stands for no choice */
        !(burnin >= 0 && burnin <= 1e12 && (burnin < 1 || burnin == floor(burnin))))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the burn-in must be a number of trees, or a share below 1, not %g",
                        burnin);
    *selection =
        (tree_selection){.has_burnin = burnin >= 0, .burnin = MAX(burnin, 0), .thin = options.thin};
    RETURN_IF_FAILED(shard_parse(ctx, options.shard, &selection->part));
    if (options.tree_column) {
        selection->column = mem_string(ctx, options.tree_column);
        if (!selection->column) return PHYLONN_ERR_MEMORY;
    }
    selection->cuts.drops_extinct = options.drop_extinct != 0;
    selection->cuts.tolerance = DEFAULT_TOLERANCE;
    return pruning_parse(ctx, options.drop, options.clade, &selection->cuts);
}

void selection_release(tree_selection *selection)
{
    pruning_release(&selection->cuts);
    mem_free(selection->column);
    *selection = (tree_selection){0};
}

int64_t selection_burnin(const tree_selection *selection, int64_t trees)
{
    double burnin = selection->burnin;
    return (int64_t)(burnin < 1 ? burnin * (double)trees * (1 + 1e-12) : burnin);
}

static phylonn_status count_trees(phylonn_context *ctx, const tree_splitter *input,
                                  const char *column, tree_splitter *again, int64_t *trees)
{
    RETURN_IF_FAILED(input->file ? splitter_open(ctx, again, input->file)
                                 : splitter_open_text(ctx, again, text_string(&input->window),
                                                      input->window.length));
    for (tree_statement statement;; ++*trees) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(splitter_next(ctx, again, column, &statement));
        if (!statement.text) return PHYLONN_OK;
    }
}

phylonn_status selection_burnin_of(phylonn_context *ctx, const tree_selection *selection,
                                   const tree_splitter *input, int64_t *burnt)
{
    int64_t trees = 0;
    phylonn_status status = PHYLONN_OK;
    if (selection->burnin > 0 && selection->burnin < 1) {
        if (input->file &&
            (strcmp(input->file, "-") == 0 || !os_file_facts(input->file).is_regular))
            return ctx_fail(ctx, PHYLONN_ERR_IO,
                            "%s: a pipe cannot be counted first, so give the burn-in as a number "
                            "of trees",
                            input->file);
        tree_splitter again = {0};
        status = count_trees(ctx, input, selection->column, &again, &trees);
        splitter_close(&again);
    }
    *burnt = selection_burnin(selection, trees);
    return is_input_fault(status) ? PHYLONN_OK : status; /* the reading proper will meet it */
}

phylonn_status selection_require_rest(phylonn_context *ctx, int64_t burnt, int64_t trees)
{
    if (burnt < trees || trees == 0) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "a burn-in of %lld trees leaves none of the %lld; it counts trees, not "
                    "generations",
                    (long long)burnt, (long long)trees);
}
