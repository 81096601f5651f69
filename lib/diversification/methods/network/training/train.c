/* The public calls that train an estimator, on a model's simulator, a dataset file or a user's
 * trees. */
#include "diversification/methods/network/training/fit.h"
#include "diversification/models/own_model.h"
#include "nn/checkpoint.h"
#include "nn/recipe.h"
#include "run/cluster.h"

enum {
    MIN_TREES = 100,
    LTT_TREES = 500000,
    OTHER_TREES = 90000,
    /* Enough to place the limit of what is typical. Only `ltt`'s trees are cheap enough. */
    MIN_LTT_VALIDATION = 2000,
    MIN_VALIDATION = 100,
    MAX_VALIDATION = 100000,
};

typedef struct training_run {
    phylonn_train_options options;
    network_design design;
    example_source source;
    int64_t held_out;      /* 0 until the trees are counted */
    bool has_later_priors; /* It simulates under a prior that has changed since format 1. */
    corpus data;
} training_run;

static phylonn_status configure(phylonn_context *ctx, const phylonn_train_options *given,
                                bool simulates, training_run *run)
{
    const phylonn_train_options *options = &run->options;
    RETURN_IF_FAILED(train_options_import(ctx, given, &run->options));
    if (!simulates && (options->prior || options->ranges || options->tree || options->recent))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the options prior, ranges, tree and recent apply only when the training "
                        "trees are simulated, but these trees were given");
    RETURN_IF_FAILED(design_from_options(ctx, options, &run->design));
    if (options->checkpoint)
        return checkpoint_check_path(ctx, options->checkpoint, options->resume);
    if (!options->resume) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_ARGUMENT,
        "there is no checkpoint to resume from; name its file with the option checkpoint");
}

static phylonn_status gather_trees(phylonn_context *ctx, training_run *run)
{
    const dataset_header *header = &run->source.header;
    example_store *store = &run->data.store;
    bool is_simulated = run->held_out > 0;
    RETURN_IF_FAILED(design_require_tree(ctx, &run->design, header->prior.tree));
    run->design.reads_recent =
        header->prior.recent == RECENT_AUTO && design_encoders(&run->design) == ENCODER_LTT;
    unsigned parts = design_parts(&run->design, header->model);
    RETURN_IF_FAILED(store_fill(ctx, &run->source, parts, store));
    RETURN_IF_FAILED(cluster_agree(ctx, (int64_t)store->checksum, "the training trees"));
    if (store->count < MIN_TREES)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "there are only %lld trees of 3 tips or more, which is too few to train "
                        "on; at least %d are needed, and thousands for a useful network",
                        (long long)store->count, MIN_TREES);
    ctx_begin_stage(ctx, "preparing", 0);
    if (!is_simulated) { /* they may be in the order of a grid */
        store_shuffle(store, run->options.seed);
        if (run->options.count != PHYLONN_PRESET)
            store->count = MIN(store->count, run->options.count);
        run->held_out = MIN(store->count / 10, MAX_VALIDATION);
    }
    run->data.training_count = store->count - run->held_out;
    return PHYLONN_OK;
}

/* Finds the crown ages that the network will answer for, and whether the age must be an input. */
static phylonn_status survey_ages(phylonn_context *ctx, training_run *run,
                                  const prior_definition *prior, known_ages *ages)
{
    const phylonn_model *model = run->source.header.model;
    if (run->options.scale_free || !prior_has_time_scale(model, prior)) return PHYLONN_OK;
    const own_simulator *simulator = own_simulator_of(model);
    if (simulator) return known_ages_add(ctx, ages, simulator->age);
    RETURN_IF_FAILED(corpus_ages(ctx, &run->data, ages));
    bool is_omitted = false; /* a run of format 1 began without that input, and goes on so */
    if (run->options.resume)
        RETURN_IF_FAILED(checkpoint_omits(ctx, run->options.checkpoint, "reads_age", &is_omitted));
    run->design.reads_age = known_ages_vary(ages) && !is_omitted;
    return PHYLONN_OK;
}

static phylonn_status train(phylonn_context *ctx, training_run *run, phylonn_estimator **out)
{
    const dataset_header *header = &run->source.header;
    training_task plans[MAX_MEMBERS];
    prior_definition prior;
    known_ages ages = {0};
    if (header->model->type->is_mixture && !run->options.head) {
        run->options.head = "classes";
        RETURN_IF_FAILED(design_from_options(ctx, &run->options, &run->design));
    }
    RETURN_IF_FAILED(design_require_head(ctx, &run->design, header->model));
    RETURN_IF_FAILED(plan_members(ctx, &run->options, &run->design, header->prior.tree, plans));
    RETURN_IF_FAILED(gather_trees(ctx, run));
    RETURN_IF_FAILED(corpus_survey(ctx, &run->data, header, &prior));
    if (run->design.values[POOLED_NODES] == 0)
        run->design.values[POOLED_NODES] = (double)(2 * run->data.most_tips - 1);
    RETURN_IF_FAILED(survey_ages(ctx, run, &prior, &ages));
    RETURN_IF_FAILED(estimator_create(ctx, header->model, &prior, &run->design, out));
    phylonn_estimator *estimator = *out;
    estimator->ages = ages;
    RETURN_IF_FAILED(gnn_require_batch(ctx, &estimator->members[0].gnn, plans[0].batch));
    RETURN_IF_FAILED(estimator_record_design(ctx, estimator, header->prior_name));
    if (run->has_later_priors)
        RETURN_IF_FAILED(metadata_set(ctx, estimator->metadata, "prior_version", "2"));
    if (run->source.skipped)
        RETURN_IF_FAILED(metadata_set_number(ctx, estimator->metadata, "trees_under_3_tips",
                                             (double)run->source.skipped));
    RETURN_IF_FAILED(corpus_prepare(ctx, &run->data, run->options.seed, estimator));
    return fit_members(ctx, &run->options, plans, &run->data, estimator);
}

/* Trains unless opening the source failed, as `status` says, and closes the source. */
static phylonn_status train_and_close(phylonn_context *ctx, phylonn_status status,
                                      training_run *run, phylonn_estimator **out)
{
    if (status == PHYLONN_OK) status = train(ctx, run, out);
    corpus_release(&run->data);
    source_close(&run->source);
    return estimator_deliver(status, out);
}

static phylonn_status open_simulator(phylonn_context *ctx, const phylonn_model *model,
                                     training_run *run)
{
    const phylonn_train_options *options = &run->options;
    bool is_ltt = design_encoders(&run->design) == ENCODER_LTT;
    const int64_t count = GIVEN_OR(options->count, is_ltt ? LTT_TREES : OTHER_TREES);
    run->held_out =
        MAX(is_ltt ? MIN_LTT_VALIDATION : MIN_VALIDATION, MIN(count / 10, MAX_VALIDATION));
    phylonn_simulate_options trees = {.size = sizeof trees,
                                      .count = count + run->held_out,
                                      .seed = options->seed,
                                      .age = options->age,
                                      .prior = options->prior,
                                      .ranges = options->ranges,
                                      .tree = options->tree,
                                      .recent = options->recent};
    RETURN_IF_FAILED(source_open_model(ctx, model, &trees, RANDOM_TRAINING_TREES, &run->source));
    return prior_require_free_axis(ctx, &run->source.header.prior, model->parameter_count);
}

/* A run of format 1 goes on under the priors that it began with. */
static phylonn_status open_simulator_as_begun(phylonn_context *ctx, const phylonn_model *model,
                                              training_run *run)
{
    bool began_earlier = false;
    if (has_first_priors(model) && run->options.resume)
        RETURN_IF_FAILED(
            checkpoint_omits(ctx, run->options.checkpoint, "prior_version", &began_earlier));
    run->has_later_priors = has_first_priors(model) && !began_earlier;
    if (!began_earlier) return open_simulator(ctx, model, run);
    phylonn_model *earlier;
    RETURN_IF_FAILED(model_with_first_priors(ctx, model, &earlier));
    const phylonn_status status = open_simulator(ctx, earlier, run);
    phylonn_model_free(earlier);
    return status;
}

phylonn_status phylonn_train(phylonn_context *ctx, const phylonn_model *model,
                             const phylonn_train_options *options, phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !model || !out) return ctx_null_argument(ctx, __func__);
    training_run run = {0};
    RETURN_IF_FAILED(configure(ctx, options, true, &run));
    return train_and_close(ctx, open_simulator_as_begun(ctx, model, &run), &run, out);
}

phylonn_status phylonn_train_dataset(phylonn_context *ctx, const char *path,
                                     const phylonn_train_options *options, phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    training_run run = {0};
    RETURN_IF_FAILED(configure(ctx, options, false, &run));
    return train_and_close(ctx, source_open_file(ctx, path, &run.source), &run, out);
}

phylonn_status phylonn_train_trees(phylonn_context *ctx, phylonn_reader *reader,
                                   const phylonn_table *truth, const phylonn_truth_options *columns,
                                   const phylonn_train_options *options, phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !reader || !truth || !out) return ctx_null_argument(ctx, __func__);
    training_run run = {0};
    RETURN_IF_FAILED(configure(ctx, options, false, &run));
    return train_and_close(ctx, source_open_trees(ctx, reader, truth, columns, &run.source), &run,
                           out);
}
