/* The studies of Qin et al. (2024), by name. */
#include "core/output.h"
#include "paper/run.h"
#include "run/cluster.h"

static const table_column columns[] = {
    {"study", PHYLONN_TEXT},    {"model", PHYLONN_TEXT},      {"method", PHYLONN_TEXT},
    {"group", PHYLONN_TEXT},    {"parameter", PHYLONN_TEXT},  {"measure", PHYLONN_TEXT},
    {"trees", PHYLONN_INTEGER}, {"refused", PHYLONN_INTEGER}, {"value", PHYLONN_REAL},
};

typedef struct study {
    const char *name;
    phylonn_status (*run)(study_run *run);
    const char *models[4]; /* NULL-ended */
    bool trains;
} study;

static const study studies[] = {
    {"accuracy", study_accuracy, {"bd", "ddd", "pbd"}, true},
    {"robustness", study_robustness, {"ddd"}, true},
    {"optimizers", study_optimizers, {"ddd"}, false},
    {"rebalancing", study_rebalancing, {"bd"}, true},
    {"unseen", study_unseen, {"bd", "ddd", "pbd"}, false},
    {"correlations", study_correlations, {"bd", "ddd", "pbd"}, false},
    {"empirical", study_empirical, {"bd", "ddd"}, false},
};

int64_t scaled(const study_run *run, int64_t count, int64_t least)
{
    return MAX(least, (int64_t)llround(run->options.scale * (double)count));
}

void add_finding(study_run *run, finding row)
{
    const char *words[] = {run->study, run->model->name, row.method,
                           row.group,  row.parameter,    row.measure};
    for (int64_t i = 0; i < COUNT_OF(words); i++) table_add_text(run->ctx, run->rows, words[i]);
    table_add_integer(run->ctx, run->rows, row.trees);
    table_add_integer(run->ctx, run->rows, row.refused);
    table_add_real(run->ctx, run->rows, row.value);
}

/* Checks all that could be wrong, before hours of work. */
static phylonn_status check_options(phylonn_context *ctx, const phylonn_reproduce_options *options,
                                    const study *chosen, unsigned *models)
{
    char name[LIST_ITEM_SIZE];
    if (!options->folder)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "name a folder to keep the work in");
    if (!options->trees != (chosen->run != study_empirical))
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "the study empirical needs a folder of trees, and no other study takes one");
    if (options->architecture && !chosen->trains)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the option architecture does not apply to the study %s", chosen->name);
    for (const char *list = options->architecture; list;) {
        const architecture *form;
        list = options_next_item(list, name);
        RETURN_IF_FAILED(architecture_find(ctx, name, &form));
    }
    *models = options->model ? 0 : ~0U;
    for (const char *list = options->model; list;) {
        int index;
        list = options_next_item(list, name);
        RETURN_IF_FAILED(options_choose(ctx, "model for this study", name, chosen->models, &index));
        *models |= 1U << index;
    }
    return PHYLONN_OK;
}

static phylonn_status open_folder(phylonn_context *ctx, study_run *run)
{
    static const char *const presets[] = {"compact", "paper", NULL};
    int preset;
    RETURN_IF_FAILED(options_choose(ctx, "preset", run->options.preset, presets, &preset));
    RETURN_IF_FAILED(folder_make(ctx, run->options.folder));
    text_printf(ctx, &run->folder, "%s/%s-scale-%.10g-seed-%llu-%s", run->options.folder,
                PHYLONN_VERSION, run->options.scale, (unsigned long long)run->options.seed,
                presets[preset]);
    RETURN_IF_FAILED(text_status(ctx, &run->folder));
    return folder_make(ctx, run->folder.data);
}

static phylonn_status run_study(phylonn_context *ctx, const char *name, study_run *run)
{
    const char *names[COUNT_OF(studies) + 1] = {0};
    for (int64_t i = 0; i < COUNT_OF(studies); i++) names[i] = studies[i].name;
    int index;
    unsigned models;
    RETURN_IF_FAILED(options_choose(ctx, "study", name, names, &index));
    const study *chosen = &studies[index];
    RETURN_IF_FAILED(check_options(ctx, &run->options, chosen, &models));
    RETURN_IF_FAILED(open_folder(ctx, run));
    RETURN_IF_FAILED(table_reuse(ctx, columns, COUNT_OF(columns), &run->rows));
    run->study = chosen->name;
    for (int m = 0; chosen->models[m]; m++) {
        if (!(models & (1U << m))) continue;
        RETURN_IF_FAILED(model_open(ctx, chosen->models[m], NULL, &run->model));
        const phylonn_status status = chosen->run(run);
        phylonn_model_free(run->model);
        RETURN_IF_FAILED(status);
    }
    /* A shard has not seen enough to find anything. */
    return run->part.count > 1 ? table_reuse(ctx, columns, COUNT_OF(columns), &run->rows)
                               : PHYLONN_OK;
}

/* Steps have their own files, so they use neither the cluster nor a journal. */
static phylonn_status run_alone(phylonn_context *ctx, const char *name, shard part, study_run *run)
{
    const phylonn_cluster cluster = ctx->cluster;
    phylonn_journal *journal = ctx->journal;
    ctx->cluster = (phylonn_cluster){.local_rank = cluster.local_rank};
    ctx->journal = NULL;
    run->part = part;
    text_truncate(&run->folder, 0);
    phylonn_status status = run_study(ctx, name, run);
    ctx->cluster = cluster;
    ctx->journal = journal;
    return status;
}

/* Each rank runs a shard, and then the first reads them all. */
static phylonn_status run_on_ranks(phylonn_context *ctx, const char *name, study_run *run)
{
    shard asked;
    RETURN_IF_FAILED(shard_parse(ctx, run->options.shard, &asked));
    const int64_t ranks = cluster_ranks(ctx), rank = ctx->cluster.rank;
    RETURN_IF_FAILED(
        run_alone(ctx, name, (shard){asked.index + rank * asked.count, ranks * asked.count}, run));
    RETURN_IF_FAILED(cluster_agree(ctx, 0, "the study"));
    return ranks > 1 && rank == 0 && asked.count == 1 ? run_alone(ctx, name, asked, run)
                                                      : PHYLONN_OK;
}

phylonn_status phylonn_reproduce(phylonn_context *ctx, const char *study_name,
                                 const phylonn_reproduce_options *options, phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !study_name || !out) return ctx_null_argument(ctx, __func__);
    study_run run = {.ctx = ctx};
    RETURN_IF_FAILED(reproduce_options_import(ctx, options, &run.options));
    phylonn_status status = run_on_ranks(ctx, study_name, &run);
    text_release(&run.folder);
    return table_deliver(ctx, status, run.rows, out);
}
