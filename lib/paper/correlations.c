/* Pearson's correlation of each of the 54 statistics with each parameter. */
#include "paper/experiment.h"

#include <stdio.h>

enum { TREES = 100000, BLOCK = 2000, WIDTH = STATISTIC_COUNT + STEP_PARAMETERS };

/* Fills a tree's row with its statistics, and then its parameters. */
static phylonn_status describe_tree(phylonn_context *ctx, void *rows, UNUSED fit_workspace *worker,
                                    const replicate *r)
{
    double *row = (double *)rows + r->index * WIDTH;
    for (int i = 0; i < WIDTH; i++)
        row[i] = i < STATISTIC_COUNT ? (double)NAN : r->parameters[i - STATISTIC_COUNT];
    if (!r->clade.tree) return PHYLONN_OK;
    const example_layout layout = {PART_STATISTICS, 0};
    const example_origin origin = {
        .tree = r->clade.tree, .dated = r->clade.dated, .species = r->clade.species};
    example_builder builder = {0};
    text_buffer bytes = {0};
    phylonn_status status = example_build(ctx, &builder, layout, &origin, &bytes);
    for (int i = 0; status == PHYLONN_OK && i < STATISTIC_COUNT; i++)
        row[i] = example_view(layout, bytes.data).statistics[i];
    example_builder_release(&builder);
    text_release(&bytes);
    return status;
}

/* Returns the correlation over the trees for which the statistic is defined. A constant statistic
 * has none. */
static finding correlate(const double *values, int64_t count, int statistic, int index)
{
    double used = 0, means[2] = {0, 0}, squares[2] = {0, 0}, crossed = 0;
    for (const double *row = values; row < values + count * WIDTH; row += WIDTH) {
        const double pair[] = {row[statistic], row[STATISTIC_COUNT + index]};
        if (!isfinite(pair[0])) continue;
        used++;
        crossed += (pair[0] - means[0]) * (pair[1] - means[1]) * (used - 1) / used;
        for (int i = 0; i < 2; i++) {
            squares[i] += pow(pair[i] - means[i], 2) * (used - 1) / used;
            means[i] += (pair[i] - means[i]) / used;
        }
    }
    return (finding){.method = "statistics",
                     .group = statistic_descriptions[statistic].name,
                     .measure = "pearson",
                     .trees = (int64_t)used,
                     .refused = count - (int64_t)used,
                     .value = crossed / sqrt(squares[0] * squares[1])};
}

static phylonn_status find_correlations(study_run *run, int64_t count, double *values)
{
    replication trees = {.stage = "computing statistics", .age = PAPER_AGE, .visit = describe_tree};
    RETURN_IF_FAILED(test_sampler(run, &(test_set){0}, &trees.sampler));
    for (; trees.first < count; trees.first += trees.count) {
        trees.count = MIN(count - trees.first, (int64_t)BLOCK);
        char step[STEP_NAME_SIZE];
        (void)snprintf(step, sizeof step, "%lld", (long long)trees.first);
        trees.shared = values + trees.first * WIDTH;
        bool is_due;
        RETURN_IF_FAILED(step_load(run, step, trees.shared, trees.count * WIDTH, &is_due));
        if (!is_due) continue;
        RETURN_IF_FAILED(replicate_trees(run->ctx, &trees));
        RETURN_IF_FAILED(step_save(run, step, trees.shared, trees.count * WIDTH));
    }
    for (int statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
        for (int i = 0; i < run->model->parameter_count; i++) {
            finding row = correlate(values, count, statistic, i);
            row.parameter = run->model->quantities[i].name;
            add_finding(run, row);
        }
    }
    return PHYLONN_OK;
}

phylonn_status study_correlations(study_run *run)
{
    const int64_t count = scaled(run, TREES, 2);
    double *values = mem_alloc(run->ctx, count * WIDTH, sizeof *values);
    phylonn_status status = values ? find_correlations(run, count, values) : PHYLONN_ERR_MEMORY;
    mem_free(values);
    return status;
}
