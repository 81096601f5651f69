#include "diversification/dataset/true_rates.h"

#include "diversification/lineages/models.h"

#include <stdio.h>

/* One simulated tree, as its rows need it. */
typedef struct true_history {
    const simulation *run;
    int64_t position;
    double age;
    state_grid grid;
    state_rates rates;
} true_history;

void true_rates_release(true_rates_scratch *scratch)
{
    mem_free(scratch->ranges);
    mem_free(scratch->lineage_of_tips);
}

phylonn_status true_tips_begin(phylonn_context *ctx, phylonn_table **table)
{
    static const table_column columns[] = {{"tree", PHYLONN_INTEGER},
                                           {"tip", PHYLONN_TEXT},
                                           {"lambda", PHYLONN_REAL},
                                           {"mu", PHYLONN_REAL},
                                           {"state", PHYLONN_INTEGER}};
    return table_reuse(ctx, columns, COUNT_OF(columns), table);
}

phylonn_status true_shifts_begin(phylonn_context *ctx, phylonn_table **table)
{
    static const table_column columns[] = {{"tree", PHYLONN_INTEGER},
                                           {"branch", PHYLONN_TEXT},
                                           {"tips", PHYLONN_INTEGER},
                                           {"age", PHYLONN_REAL},
                                           {"ratio", PHYLONN_REAL}};
    return table_reuse(ctx, columns, COUNT_OF(columns), table);
}

/* Numbers the tips as genealogy_to_tree() orders them, with a first child's before a second's. */
static void number_tips(const genealogy *joins, tip_range *ranges)
{
    for (int32_t node = 0; node < joins->count; node++) {
        const int32_t *children = joins->nodes[node].children;
        ranges[node].count =
            children[0] < 0 ? 1 : ranges[children[0]].count + ranges[children[1]].count;
    }
    ranges[joins->count - 1].first = 1;
    for (int32_t node = joins->count - 1; node >= 0; node--) {
        const int32_t *children = joins->nodes[node].children;
        if (children[0] < 0) continue;
        ranges[children[0]].first = ranges[node].first;
        ranges[children[1]].first = ranges[node].first + ranges[children[0]].count;
    }
}

/* The first nodes of the genealogy are the tips, in the order of their lineages. */
static void find_tip_lineages(const simulation *run, true_rates_scratch *scratch)
{
    int32_t node = 0;
    for (int32_t i = 0; i < run->lineage_count; i++)
        if (run->lineages[i].is_tip)
            scratch->lineage_of_tips[scratch->ranges[node++].first - 1] = i;
}

/* Adds the name of a branch, which is its tip, or the first and last of its tips. */
static void add_branch_name(phylonn_context *ctx, phylonn_table *table, tip_range range)
{
    char name[NAME_SIZE];
    if (range.count == 1)
        (void)snprintf(name, sizeof name, "t%d", range.first);
    else
        (void)snprintf(name, sizeof name, "t%d,t%d", range.first, range.first + range.count - 1);
    table_add_text(ctx, table, name);
}

static void add_tip(phylonn_context *ctx, const true_history *history, int32_t number,
                    const lineage *tip, phylonn_table *table)
{
    const state_grid grid = history->grid;
    const state_rates *rates = &history->rates;
    const double factor = exp(rates->trend * tip->died) / history->age;
    table_add_integer(ctx, table, history->position);
    add_branch_name(ctx, table, (tip_range){number, 1});
    table_add_real(ctx, table, factor * class_lambda(grid, rates, tip->state, tip->last_class));
    table_add_real(ctx, table, factor * class_mu(grid, rates, tip->state, tip->last_class));
    table_add_integer(ctx, table, grid.traits > 1 ? tip->state : PHYLONN_MISSING_INTEGER);
}

static void add_shift(phylonn_context *ctx, const true_history *history, const lineage *after,
                      tip_range range, phylonn_table *table)
{
    const lineage *before = &history->run->lineages[after->parent];
    table_add_integer(ctx, table, history->position);
    add_branch_name(ctx, table, range);
    table_add_integer(ctx, table, range.count);
    table_add_real(ctx, table, after->born * history->age);
    table_add_real(ctx, table, exp(history->grid.step * (after->first_class - before->last_class)));
}

phylonn_status true_rates_add(phylonn_context *ctx, const simulation *run, int64_t position,
                              double age, true_rates_scratch *scratch, phylonn_table *tips,
                              phylonn_table *shifts)
{
    if (!tips && !shifts) return PHYLONN_OK;
    true_history history = {
        .run = run, .position = position, .age = age, .grid = lineage_model_grid(run->model)};
    lineage_model_rates(run->model, run->parameters, &history.rates);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, scratch->ranges, run->joins.count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, scratch->lineage_of_tips, run->tips));
    number_tips(&run->joins, scratch->ranges);
    find_tip_lineages(run, scratch);
    for (int32_t i = 0; tips && i < run->tips; i++)
        add_tip(ctx, &history, i + 1, &run->lineages[scratch->lineage_of_tips[i]], tips);
    for (int64_t i = 0; shifts && i < run->lineage_count; i++) {
        const lineage *after = &run->lineages[i];
        if (after->began_with_jump && after->subtree >= 0)
            add_shift(ctx, &history, after, scratch->ranges[after->subtree], shifts);
    }
    return PHYLONN_OK;
}
