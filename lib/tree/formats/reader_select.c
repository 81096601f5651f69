/* Chooses which of a reader's trees are used, and which part of each. */
#include "core/memory.h"
#include "core/option_structs.h"
#include "os/file.h"
#include "tree/formats/reader.h"

#include <math.h>
#include <string.h>

static phylonn_status configure(phylonn_context *ctx, const phylonn_select_options *given,
                                tree_selection *selection)
{
    phylonn_select_options options;
    RETURN_IF_FAILED(select_options_import(ctx, given, &options));
    double burnin = options.burnin;
    if (burnin != -1 && /* -1 stands for no choice */
        !(burnin >= 0 && burnin <= 1e12 && (burnin < 1 || burnin == floor(burnin))))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the burn-in must be a number of trees, or a fraction below 1, not %g",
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
    RETURN_IF_FAILED(name_list_parse(ctx, "drop", options.drop, &selection->cuts.drop));
    RETURN_IF_FAILED(name_list_parse(ctx, "clade", options.clade, &selection->cuts.clade));
    if (selection->cuts.clade.count != 1) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the option clade needs two tips or more; it keeps all that descends from "
                    "their common ancestor");
}

void reader_drop_selection(phylonn_reader *reader)
{
    pruning_release(&reader->selection.cuts);
    mem_free(reader->selection.column);
    reader->selection = (tree_selection){0};
    reader->burnt = 0;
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

phylonn_status reader_find_burnin(phylonn_context *ctx, phylonn_reader *reader)
{
    const double burnin = reader->selection.burnin;
    const char *file = reader->splitter.file;
    int64_t trees = is_ready_made(reader) ? reader->count : 0;
    phylonn_status status = PHYLONN_OK;
    if (burnin > 0 && burnin < 1 && !is_ready_made(reader)) {
        if (file && (strcmp(file, "-") == 0 || !os_file_facts(file).is_regular))
            return ctx_fail(ctx, PHYLONN_ERR_IO,
                            "%s: the trees in a pipe cannot be counted in advance, so give the "
                            "burn-in as a number of trees",
                            file);
        tree_splitter again = {0};
        status = count_trees(ctx, &reader->splitter, reader->selection.column, &again, &trees);
        splitter_close(&again);
    }
    /* The factor stops rounding from making 0.29 of 100 trees 28. */
    reader->burnt = (int64_t)(burnin < 1 ? burnin * (double)trees * (1 + 1e-12) : burnin);
    return is_input_fault(status) ? PHYLONN_OK : status; /* the reading proper will meet it */
}

phylonn_status reader_require_rest(phylonn_context *ctx, const phylonn_reader *reader,
                                   int64_t trees)
{
    if (reader->burnt < trees || trees == 0) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "a burn-in of %lld trees leaves none of the %lld; the burn-in is a number of "
                    "trees, not of generations",
                    (long long)reader->burnt, (long long)trees);
}

/* Takes and discards items until `end` have been taken in all. */
static phylonn_status pass_items(phylonn_context *ctx, phylonn_reader *reader, int64_t end)
{
    for (bool ended = false; !ended && reader->taken < end;) {
        RETURN_IF_FAILED(reader_advance(ctx, reader, &ended));
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
    return PHYLONN_OK;
}

static phylonn_status go_to_shard(phylonn_context *ctx, phylonn_reader *reader)
{
    if (!reader->paths || reader->has_pipe)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "the option shard needs the trees in files, because they must be counted in advance");
    ctx_begin_stage(ctx, "counting", 0);
    RETURN_IF_FAILED(pass_items(ctx, reader, INT64_MAX));
    const int64_t first = shard_first(reader->selection.part, reader->taken);
    reader->shard_end = shard_end(reader->selection.part, reader->taken);
    reader->next = reader->taken = reader->bytes_done = 0;
    return pass_items(ctx, reader, first);
}

phylonn_status phylonn_reader_select(phylonn_context *ctx, phylonn_reader *reader,
                                     const phylonn_select_options *options)
{
    if (!ctx || !reader) return ctx_null_argument(ctx, __func__);
    if (reader->next || reader->position)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the selection must be set before the first tree is read");
    reader_drop_selection(reader);
    phylonn_status status = configure(ctx, options, &reader->selection);
    /* Each file's burn-in is found when it is opened. */
    if (status == PHYLONN_OK && !reader->paths) status = reader_find_burnin(ctx, reader);
    if (status == PHYLONN_OK && is_ready_made(reader))
        status = reader_require_rest(ctx, reader, reader->count);
    if (status == PHYLONN_OK && reader->selection.part.count > 1) status = go_to_shard(ctx, reader);
    if (status != PHYLONN_OK) reader_drop_selection(reader);
    return status;
}
