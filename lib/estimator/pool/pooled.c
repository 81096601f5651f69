#include "estimator/pool/pooled.h"

#include "estimator/pool/mixture.h"
#include "estimator/rows.h"

typedef struct pooled_run {
    const estimate_plan *plan;
    phylonn_table_sink sink;
    void *user;
    pooled_posterior pools[MAX_ANALYSES];
    phylonn_table *rows;
    text_buffer note;
} pooled_run;

static phylonn_status find_posteriors(phylonn_context *ctx, const void *shared, void *worker,
                                      const one_case *c, void *result)
{
    const estimate_plan *plan = ((const pooled_run *)shared)->plan;
    for (int64_t i = 0; i < plan->count; i++)
        RETURN_IF_FAILED(
            case_posterior_find(ctx, plan, i, c, 0, worker, (case_posterior *)result + i));
    return PHYLONN_OK;
}

static phylonn_status gather(phylonn_context *ctx, void *shared, const one_case *c, void *result)
{
    pooled_run *run = shared;
    const estimate_plan *plan = run->plan;
    for (int64_t i = 0; i < plan->count; i++)
        RETURN_IF_FAILED(pooled_add(ctx, &plan->analyses[i], c, (case_posterior *)result + i,
                                    plan->options.level, &run->pools[i]));
    if (!is_last_case(c)) return PHYLONN_OK;
    RETURN_IF_FAILED(table_reuse(ctx, estimate_columns, ESTIMATE_COLUMNS, &run->rows));
    answered_clade about = {&c->of->entry, &c->of->one, text_string(&c->of->remarks)};
    for (int64_t i = 0; i < plan->count; i++)
        add_estimate_rows(ctx, &plan->analyses[i], &run->pools[i].found, &about, &run->note,
                          run->rows);
    RETURN_IF_FAILED(text_status(ctx, &run->note));
    RETURN_IF_FAILED(table_status(ctx, run->rows));
    return table_emit(ctx, run->sink, run->user, run->rows);
}

static void release_posteriors(void *result)
{
    for (int i = 0; i < MAX_ANALYSES; i++) case_posterior_release((case_posterior *)result + i);
}

static void release_analyst(void *worker)
{
    analyst_release(worker);
}

phylonn_status estimate_pooled(phylonn_context *ctx, phylonn_reader *reader,
                               const estimate_plan *plan, phylonn_table_sink sink, void *user)
{
    pooled_run run = {.plan = plan, .sink = sink, .user = user};
    subject_reader source = {.reader = reader,
                             .options = &plan->options,
                             .species = &plan->species,
                             .rule = plan->options.pool ? POOL_ALWAYS : POOL_NEVER};
    case_analysis task = {"estimating",
                          &run,
                          MAX_ANALYSES * sizeof(case_posterior),
                          sizeof(analyst),
                          find_posteriors,
                          gather,
                          release_posteriors,
                          release_analyst};
    phylonn_status status = cases_run(ctx, &source, &task);
    if (status == PHYLONN_OK && !run.rows)
        status = table_emit_columns(ctx, sink, user, estimate_columns, ESTIMATE_COLUMNS);
    for (int i = 0; i < MAX_ANALYSES; i++) pooled_release(&run.pools[i]);
    phylonn_table_free(run.rows);
    text_release(&run.note);
    return status;
}
