#include "diversification/species.h"

#include "core/options.h"

#include <math.h>

phylonn_status species_column(phylonn_context *ctx, const phylonn_table *table, int64_t *column)
{
    /* Beside `known_species`, a `species` column is likelier to hold names or the sampled count. */
    RETURN_IF_FAILED(table_column_named(ctx, table, "known_species", column));
    return *column >= 0 ? PHYLONN_OK : table_column_named(ctx, table, "species", column);
}

phylonn_status species_range_check(phylonn_context *ctx, int64_t least, int64_t most)
{
    if (!most || (least > 0 && least <= most)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "a range of species must start at 1 or more, and must not end below its start");
}

/* R saves a named vector with its names as row names, and its values in a column called x. */
static bool is_r_vector(const phylonn_table *table)
{
    return table->column_count == 2 && !*table->columns[0].name &&
           same_word(table->columns[1].name, "x");
}

phylonn_status species_source_open(phylonn_context *ctx, int64_t count, double sampling,
                                   const phylonn_table *table, bool rows_are_trees,
                                   species_source *source)
{
    *source = (species_source){.count = count, .sampling = sampling};
    if ((count != 0 && sampling != 0) || (table && (count != 0 || sampling != 0)))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "give the option species or the option sampling, but not both");
    if (count != 0) return options_require_between(ctx, "species", (double)count, 1, 1e12);
    if (sampling != 0) return options_require_between(ctx, "sampling", sampling, 1e-6, 1);
    if (!table) return PHYLONN_OK;
    RETURN_IF_FAILED(species_column(ctx, table, &source->column));
    if (is_r_vector(table)) source->column = 1;
    if (source->column < 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: no `species` or `known_species` column gives the clades' sizes",
                        table_origin(table));
    return keyed_table_open(ctx, table, &source->column, 1, rows_are_trees, &source->keyed);
}

void species_source_release(species_source *source)
{
    keyed_table_release(&source->keyed);
}

phylonn_status species_of_tree(phylonn_context *ctx, const species_source *source,
                               tree_identity tree, int64_t tips, int64_t *species,
                               text_buffer *note)
{
    int64_t given = source->sampling > 0 ? llround((double)tips / source->sampling) : source->count;
    if (source->keyed.table) {
        int64_t row;
        RETURN_IF_FAILED(keyed_table_find(ctx, &source->keyed, tree, &row));
        RETURN_IF_FAILED(table_count(ctx, source->keyed.table, row, source->column, &given));
        if (given == 0) {
            ctx_set_message(ctx, "this row has no species count; give one, or give the number of "
                                 "tips if the tree is complete");
            return table_blame_row(ctx, source->keyed.table, row);
        }
    }
    /* Taxonomies differ, but not by much. */
    if (given && tips - given > MAX(2, tips / 10))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the tree has %lld tips, but the clade is said to have only %lld species; "
                        "count all its living species, whether or not they are in the tree, and "
                        "keep one tip for each species",
                        (long long)tips, (long long)given);
    *species = MAX(given, tips);
    if (given >= tips && 10 * tips >= 9 * given) return PHYLONN_OK;
    text_begin_remark(ctx, note);
    if (given == 0)
        text_add(ctx, note,
                 "the tree is assumed to be complete; if species are missing from it, give the "
                 "clade's total with the option species, or the rates will be wrong");
    else if (given < tips)
        text_printf(ctx, note,
                    "the tree has %lld tips, but the clade is said to have only %lld species, so "
                    "the tree is assumed to be complete",
                    (long long)tips, (long long)given);
    else
        text_printf(
            ctx, note,
            "the tips are assumed to be a random sample of the species; if they were chosen "
            "otherwise, such as one from each genus, %s",
            source->is_for_lineages ? "recent rates will be too low"
                                    : "the tree can falsely suggest a limit to diversity");
    return PHYLONN_OK;
}
