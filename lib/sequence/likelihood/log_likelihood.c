#include "sequence/likelihood/log_likelihood.h"

#include "core/memory.h"
#include "sequence/likelihood/site_tree.h"

/* `logs` has a row of the patterns' log-likelihoods for each rate category. */
static double mix_categories(const site_partition *partition, const float *logs, int64_t row_size,
                             int64_t pattern)
{
    double largest = -INFINITY, sum = 0;
    /* fmax() in this loop crashes GCC 12 for arm64. */
    for (int64_t k = 0; k < partition->category_count; k++)
        largest = MAX(largest, (double)logs[k * row_size + pattern]);
    for (int64_t k = 0; k < partition->category_count; k++)
        sum += partition->categories[k].weight * exp(logs[k * row_size + pattern] - largest);
    return largest + log(sum);
}

static phylonn_status add_partition(phylonn_context *ctx, const site_partition *partition,
                                    site_tree *p, double *total)
{
    const site_table *sites = &p->sites;
    const int64_t places = site_places(sites);
    float *logs = mem_zeroed(ctx, partition->category_count * places, sizeof *logs);
    if (!logs) return PHYLONN_ERR_MEMORY;
    for (int64_t k = 0; k < partition->category_count; k++)
        site_tree_logs(p, partition->categories[k].rate, logs + k * places);
    *total += sites->omitted_log_likelihood;
    for (int64_t i = 0; i < sites->patterns; i++)
        *total += sites->counts[i] * mix_categories(partition, logs, places, i);
    mem_free(logs);
    return ctx_poll(ctx);
}

phylonn_status site_model_log_likelihood(phylonn_context *ctx, const site_model *model,
                                         const phylonn_alignment *alignment, const leaf_tree *tree,
                                         double *out)
{
    *out = 0;
    phylonn_status status = PHYLONN_OK;
    for (int64_t i = 0; status == PHYLONN_OK && i < model->partition_count; i++) {
        site_tree p = {0};
        status = site_tree_open(ctx, alignment, &model->partitions[i], tree, &p);
        if (status == PHYLONN_OK) status = add_partition(ctx, &model->partitions[i], &p, out);
        site_tree_release(&p);
    }
    return status;
}
