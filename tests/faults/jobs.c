#include "jobs.h"

#include <unistd.h>

#define TRY RETURN_IF_FAILED

static phylonn_status copy_tree(phylonn_context *own, UNUSED void *user, UNUSED int64_t index,
                                phylonn_tree **out)
{
    return phylonn_tree_copy(own, fixtures.tree, out);
}

static phylonn_status build_trees(job_run *run)
{
    phylonn_context *own = run->own;
    TRY(take_tree(run, phylonn_tree_parse(own, five_tips, &run->tree)));
    TRY(take_tree(run, phylonn_tree_from_times(own, 3, (double[]){1.5, 3, 0.25}, &run->tree)));
    TRY(take_tree(run, phylonn_tree_from_parents(own, 3, (int64_t[]){2, 2, -1},
                                                 (double[]){0.5, 0.5, NAN},
                                                 (const char *[]){"A", "B", NULL}, &run->tree)));
    TRY(take_table(run, phylonn_check(own, &fixtures.tree, 1, NULL, &run->table)));
    TRY(phylonn_reader_open_callback(own, copy_tree, NULL, 2, &run->reader));
    return take_tree(run, phylonn_reader_next(own, run->reader, &run->tree));
}

static phylonn_status check_files(job_run *run)
{
    TRY(phylonn_reader_open(run->own, (const char *[]){"trees.nex.gz", "absent", "sample.nwk"}, 3,
                            &run->reader));
    const phylonn_select_options selection = {
        .size = sizeof selection, .burnin = 0.25, .thin = 1, .clade = "A,C"};
    TRY(phylonn_reader_select(run->own, run->reader, &selection));
    return phylonn_check_stream(run->own, run->reader, NULL, digest_rows, run);
}

static phylonn_status store_tables(job_run *run)
{
    phylonn_context *own = run->own;
    const char *path = own_path(run, 0, "table.csv.gz");
    TRY(take_table(
        run, phylonn_table_from_columns(own, 1, 2, (const char *[]){"file", "mu"},
                                        (phylonn_type[]){PHYLONN_TEXT, PHYLONN_REAL},
                                        (const void *[]){(const char *[]){"a"}, (double[]){1.5e-7}},
                                        &run->table)));
    TRY(phylonn_table_append(own, &run->table, fixtures.truth));
    TRY(phylonn_table_append(own, &run->table, fixtures.truth));
    TRY(phylonn_output_open(own, path, &run->file));
    TRY(take_table(run, phylonn_output_write_table(own, run->file, run->table, PHYLONN_CSV)));
    TRY(phylonn_output_commit(own, run->file));
    return take_table(run, phylonn_table_read(own, path, &run->table));
}

/* The rows name the number of threads, so they stay out of the digest. */
static phylonn_status list_devices(job_run *run)
{
    return phylonn_devices(run->own, &run->table);
}

static phylonn_status compute_statistics(job_run *run)
{
    TRY(take_table(run, phylonn_stats(run->own, &fixtures.tree, 1, NULL, &run->table)));
    TRY(read_trees(run, "trees.nex.gz"));
    return phylonn_stats_stream(run->own, run->reader, NULL, digest_rows, run);
}

static phylonn_status simulate_trees(job_run *run)
{
    static const char *const models[][2] = {
        {"tdbd", "lambda=0.2,alpha=0.05,mu=0.05"},
        {"ddd", "lambda=0.5,mu=0.05,K=8"},
        {"pbd", "lambda1=0.2,lambda2=1.5,lambda3=0.2,mu1=0.05,mu2=0.05"}};
    phylonn_simulate_options options = simulate_options(NULL, 2);
    for (int i = 0; i < 2 * COUNT_OF(models); i++) {
        options.at = models[i / 2][1];
        options.tree = i % 2 ? "complete" : NULL;
        phylonn_model_free(run->model);
        TRY(phylonn_model_create(run->own, models[i / 2][0], NULL, &run->model));
        TRY(phylonn_simulate_stream(run->own, run->model, &options, run->out, digest_rows, run));
    }
    options = simulate_options(NULL, 2);
    options.ranges = "lambda=0.15:0.25:log";
    TRY(phylonn_simulate(run->own, fixtures.bd, &options, &run->dataset));
    return digest_rows(run, phylonn_dataset_truth(run->dataset));
}

static phylonn_status own_simulator(phylonn_context *own, UNUSED void *user,
                                    const double *parameters, double age, UNUSED uint64_t seed,
                                    phylonn_tree **out)
{
    return phylonn_tree_from_times(own, 4, (double[]){age, 3, 2, parameters[0]}, out);
}

static phylonn_status simulate_own_model(job_run *run)
{
    phylonn_model_options definition;
    phylonn_model_options_init(&definition, sizeof definition);
    definition.ranges = "pace=0.25:1.5:log";
    definition.rates = "pace";
    definition.simulate = own_simulator;
    definition.thread_safe = 1;
    const phylonn_simulate_options options = simulate_options(NULL, 3);
    TRY(phylonn_model_define(run->own, &definition, &run->model));
    return phylonn_dataset_simulate(run->own, run->model, &options, NULL, run->out);
}

static phylonn_status store_trees(job_run *run)
{
    phylonn_context *own = run->own;
    phylonn_dataset_options options;
    phylonn_dataset_options_init(&options, sizeof options);
    options.balance = 10;
    const char *path = own_path(run, 0, "own.dataset");
    TRY(read_trees(run, "own.nwk"));
    TRY(phylonn_output_open(own, path, &run->file));
    TRY(phylonn_dataset_import(own, run->reader, fixtures.own_truth, NULL, &options, run->file));
    TRY(phylonn_output_commit(own, run->file));
    TRY(take_table(run, phylonn_dataset_describe(own, path, &run->table)));
    return phylonn_dataset_export(own, path, run->out, digest_rows, run);
}

static phylonn_status select_trees(job_run *run)
{
    phylonn_dataset_options options;
    phylonn_dataset_options_init(&options, sizeof options);
    options.where = "lambda=0.1:0.105";
    options.split = 0.5;
    TRY(phylonn_output_open(run->own, own_path(run, 0, "rest"), &run->file));
    options.rest = run->file;
    return phylonn_dataset_select(run->own, "bd.dataset", &options, run->out);
}

static phylonn_status estimate_with(job_run *run, const phylonn_estimate_options *options)
{
    return take_table(run, phylonn_estimate(run->own, &fixtures.tree, 1, options, &run->table));
}

static phylonn_status use_bundled(job_run *run)
{
    const phylonn_estimate_options options = estimate_options("pbd");
    return estimate_with(run, &options);
}

static phylonn_status use_shared_estimators(job_run *run)
{
    phylonn_estimate_options options = estimate_options(NULL);
    for (int i = 0; i < 2; i++) {
        options.network = i ? fixtures.ensemble : fixtures.estimator;
        TRY(estimate_with(run, &options));
    }
    TRY(take_table(run, phylonn_estimator_describe(run->own, fixtures.ensemble, &run->table)));
    TRY(take_table(run, phylonn_estimator_history(run->own, fixtures.ensemble, &run->table)));
    return phylonn_estimator_save(run->own, fixtures.estimator, run->out);
}

static phylonn_status load_weights(job_run *run)
{
    TRY(phylonn_estimator_load(run->own, "weights.gz", &run->estimator));
    TRY(phylonn_estimator_figures(run->own, run->estimator, &run->table));
    TRY(take_table(run, phylonn_figures_save(run->own, run->table, own_path(run, 0, "figures"))));
    phylonn_estimator_free(run->estimator);
    return phylonn_estimator_bundled(run->own, "bd", NULL, NULL, &run->estimator);
}

static phylonn_status evaluate_files(job_run *run)
{
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = fixtures.estimator;
    options.figures_sink = digest_rows;
    options.figures_user = run;
    TRY(read_trees(run, "trees.nex.gz"));
    return take_table(
        run, phylonn_evaluate(run->own, run->reader, fixtures.truth, &options, &run->table));
}

static const phylonn_select_options ingroup = {
    .size = sizeof ingroup, .burnin = 0.25, .thin = 1, .drop = "Out"};

static phylonn_status read_sample(job_run *run)
{
    TRY(read_trees(run, "sample.nwk"));
    return phylonn_reader_select(run->own, run->reader, &ingroup);
}

static phylonn_status pool_a_sample(job_run *run)
{
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = fixtures.estimator;
    options.pool = 1;
    TRY(read_sample(run));
    return phylonn_estimate_stream(run->own, run->reader, &options, digest_rows, run);
}

static phylonn_status compute_likelihoods(job_run *run)
{
    phylonn_loglik_options options;
    phylonn_loglik_options_init(&options, sizeof options);
    options.model = "ddd";
    options.at = "lambda=1.5,mu=0.1,K=9;lambda=1e4,mu=1,K=5.001";
    TRY(take_table(run, phylonn_loglik(run->own, &fixtures.tree, 1, &options, &run->table)));
    options.model = "pbd";
    options.at = "lambda1=0.2,lambda2=1.5,mu1=0.05,mu2=0.05";
    options.species_table = fixtures.truth;
    TRY(read_trees(run, "trees.nex.gz"));
    return phylonn_loglik_stream(run->own, run->reader, &options, digest_rows, run);
}

static phylonn_status condense_a_large_tree(job_run *run)
{
    double ages[2500];
    for (int i = 0; i < COUNT_OF(ages); i++) ages[i] = 1.0 / (1 + i);
    phylonn_loglik_options options;
    phylonn_loglik_options_init(&options, sizeof options);
    options.model = "bd";
    options.at = "lambda=8.5,mu=0.5";
    TRY(phylonn_tree_from_times(run->own, COUNT_OF(ages), ages, &run->tree));
    return take_table(run, phylonn_loglik(run->own, &(const phylonn_tree *){run->tree}, 1, &options,
                                          &run->table));
}

static phylonn_status maximise_likelihood(job_run *run)
{
    phylonn_estimate_options options = estimate_options("ddd");
    options.method = "mle";
    options.fix = "mu=0.01,K=9";
    return estimate_with(run, &options);
}

static phylonn_status try_optimizers(job_run *run)
{
    static const char *const optimizers[] = {"simplex", "subplex"};
    phylonn_estimate_options options = estimate_options("bd");
    options.method = "mle";
    options.no_intervals = 1;
    options.initial = "lambda=0.2,mu=0.05";
    for (int i = 0; i < COUNT_OF(optimizers); i++) {
        options.optimizer = optimizers[i];
        TRY(estimate_with(run, &options));
    }
    return PHYLONN_OK;
}

static phylonn_status sample_a_posterior(job_run *run)
{
    phylonn_estimate_options options = estimate_options("bd");
    options.method = "exact";
    options.fix = "mu=0.01";
    options.samples = 2;
    options.samples_sink = digest_rows;
    options.samples_user = run;
    return estimate_with(run, &options);
}

static phylonn_status compare_exactly(job_run *run)
{
    phylonn_compare_options options = compare_options("bd");
    options.exact = 1;
    options.replicates = 0;
    return take_table(run, phylonn_compare(run->own, &fixtures.tree, 1, &options, &run->table));
}

static phylonn_status compare_models(job_run *run)
{
    phylonn_compare_options options = compare_options("bd,pbd");
    options.replicates = 19;
    TRY(phylonn_reader_open_trees(run->own, &fixtures.tree, 1, &run->reader));
    return phylonn_compare_stream(run->own, run->reader, &options, digest_rows, run);
}

static phylonn_shifts_options shifts_options(const char *model, const char *fix)
{
    phylonn_shifts_options options;
    phylonn_shifts_options_init(&options, sizeof options);
    options.model = model;
    options.fix = fix;
    options.samples = 50;
    return options;
}

/* Hidden classes are costly, so nothing of theirs is sampled. */
static phylonn_status find_shifts(job_run *run)
{
    phylonn_shifts_options options =
        shifts_options("jumps", "lambda=0.02,mu=0.01,trend=0,jump=0.01,spread=1,coupling=0.5");
    options.clade_species = fixtures.subclades;
    options.tree_out = run->out;
    options.tips_sink = options.branches_sink = options.models_sink = digest_rows;
    options.tips_user = options.branches_user = options.models_user = run;
    return take_table(run, phylonn_shifts(run->own, &fixtures.tree, 1, &options, &run->table));
}

static phylonn_status sample_uniform_rates(job_run *run)
{
    phylonn_shifts_options options = shifts_options("uniform", NULL);
    options.rows = "models";
    return take_table(run, phylonn_shifts(run->own, &fixtures.tree, 1, &options, &run->table));
}

static phylonn_traits_options traits_options(const char *method, const char *fix)
{
    phylonn_traits_options options;
    phylonn_traits_options_init(&options, sizeof options);
    options.traits = fixtures.traits;
    options.method = method;
    options.fix = fix;
    return options;
}

static phylonn_status test_a_trait_in_a_sample(job_run *run)
{
    phylonn_traits_options options = traits_options(
        "exact", "lambda=0.1,mu=0.01,trend=0,q01=0.1,q10=0.1,lambda_effect=0.5,mu_effect=0");
    options.classes = options.pool = 1;
    options.state_species = "sea=4,river=3";
    options.nodes_sink = digest_rows;
    options.nodes_user = run;
    TRY(read_sample(run));
    return phylonn_traits_stream(run->own, run->reader, &options, digest_rows, run);
}

static phylonn_status maximise_for_a_trait(job_run *run)
{
    const phylonn_traits_options options = traits_options("mle", "mu=0.01,q01=0.1,q10=0.1");
    return take_table(run, phylonn_traits(run->own, &fixtures.tree, 1, &options, &run->table));
}

static phylonn_status compute_state_likelihoods(job_run *run)
{
    phylonn_loglik_options options;
    phylonn_loglik_options_init(&options, sizeof options);
    options.model = "states";
    options.at = "lambda=0.2,mu=0.1,q01=0.1,q10=0.2,jump=0.1;lambda=9,mu=0,q01=1,q10=1";
    options.classes = 3;
    options.traits = fixtures.traits;
    TRY(take_table(run, phylonn_loglik(run->own, &fixtures.tree, 1, &options, &run->table)));
    options.at = "lambda=0.2,mu=0.1,q01=0.1,q10=0.2";
    options.rows = "nodes";
    TRY(read_trees(run, "trees.nex.gz"));
    TRY(phylonn_loglik_stream(run->own, run->reader, &options, digest_rows, run));
    return take_table(run, phylonn_table_read_traits(run->own, "traits.csv", &run->table));
}

static phylonn_status write_report(job_run *run)
{
    phylonn_compare_options options = compare_options("bd");
    options.replicates = 19;
    TRY(phylonn_reader_open(run->own, (const char *[]){"sample.nwk", "own.nwk"}, 2, &run->reader));
    TRY(phylonn_reader_select(run->own, run->reader, &ingroup));
    return phylonn_report(run->own, run->reader, &options, run->out, digest_rows, run, digest_rows,
                          run);
}

static phylonn_status bootstrap(job_run *run)
{
    phylonn_estimate_options estimate = estimate_options(NULL);
    estimate.network = fixtures.estimator;
    estimate.figures_sink = digest_rows;
    estimate.figures_user = run;
    const phylonn_bootstrap_options options = {.size = sizeof options,
                                               .estimate = &estimate,
                                               .replicates = 4,
                                               .seed = 1,
                                               .replicates_sink = digest_rows,
                                               .replicates_user = run};
    return take_table(run, phylonn_bootstrap(run->own, &fixtures.tree, 1, &options, &run->table));
}

static phylonn_status test_a_ratio(job_run *run)
{
    phylonn_lrtest_options options;
    phylonn_lrtest_options_init(&options, sizeof options);
    options.replicates = options.no_power = 1;
    options.replicates_sink = digest_rows;
    options.replicates_user = run;
    TRY(phylonn_tree_from_times(run->own, 2, (double[]){3, 2.5}, &run->tree));
    return take_table(run, phylonn_lrtest(run->own, &(const phylonn_tree *){run->tree}, 1, &options,
                                          &run->table));
}

/* Draws a bootstrap with and without its replicates, and with one of its two trees left out. */
static phylonn_status plot_results(job_run *run)
{
    const char *names[] = {"tree", "model", "parameter", "estimate", "status", "bias"};
    const phylonn_type types[] = {PHYLONN_REAL, PHYLONN_TEXT, PHYLONN_TEXT,
                                  PHYLONN_REAL, PHYLONN_TEXT, PHYLONN_REAL};
    const double numbers[] = {1, 2};
    const char *models[] = {"bd", "bd"}, *parameters[] = {"mu", "mu"}, *statuses[] = {"ok", "weak"};
    const void *values[] = {numbers, models, parameters, numbers, statuses, numbers};
    phylonn_table *rows = NULL, *replicates = NULL;
    phylonn_status status = phylonn_table_from_columns(run->own, 2, 6, names, types, values, &rows);
    names[5] = "replicate";
    if (status == PHYLONN_OK)
        status = phylonn_table_from_columns(run->own, 2, 6, names, types, values, &replicates);
    const phylonn_plot_options options = {sizeof options, replicates, 1};
    if (status == PHYLONN_OK)
        status = take_table(run, phylonn_plot(run->own, rows, NULL, &run->table));
    if (status == PHYLONN_OK)
        status = take_table(run, phylonn_plot(run->own, rows, &options, &run->table));
    phylonn_table_free(rows);
    phylonn_table_free(replicates);
    return status;
}

/* Draws one table as branches, as nodes and as tips, by renaming some of its columns. */
static phylonn_status plot_lineages(job_run *run)
{
    const char *names[] = {"status", "branch", "parameter", "node",    "parent",      "age",
                           "length", "lambda", "ratio",     "support", "probability", "other"};
    phylonn_type types[COUNT_OF(names)];
    const void *values[COUNT_OF(names)] = {
        (const char *[]){"ok", "ok", "ok"}, (const char *[]){"A,B", "A", "B"},
        (const char *[]){"mu", "mu", "net"}, (double[]){1, 2, 3}, (double[]){0, 1, 1}};
    const double shares[] = {0.9, 0.2, 0.2};
    for (int i = 0; i < COUNT_OF(names); i++) {
        types[i] = i < 3 ? PHYLONN_TEXT : PHYLONN_REAL;
        if (!values[i]) values[i] = shares;
    }
    const char *renamed[][2] = {{"parameter", "other"}, {"state", "other"}, {"parameter", "tip"}};
    phylonn_status status = PHYLONN_OK;
    for (int i = 0; status == PHYLONN_OK && i < COUNT_OF(renamed); i++) {
        names[2] = renamed[i][0];
        names[COUNT_OF(names) - 1] = renamed[i][1];
        if (i == 2) names[COUNT_OF(names) - 2] = "estimate";
        phylonn_table *rows = NULL;
        status =
            phylonn_table_from_columns(run->own, 3, COUNT_OF(names), names, types, values, &rows);
        if (status == PHYLONN_OK)
            status = take_table(run, phylonn_plot(run->own, rows, NULL, &run->table));
        phylonn_table_free(rows);
    }
    return status;
}

static phylonn_status reproduce(job_run *run)
{
    const phylonn_reproduce_options options = {.size = sizeof options,
                                               .scale = 0.001,
                                               .seed = 1,
                                               .folder = own_path(run, 0, "studies"),
                                               .model = "bd",
                                               .trees = "families"};
    for (int pass = 0; pass < 2; pass++) /* the second reads what the first saved */
        TRY(take_table(run, phylonn_reproduce(run->own, "empirical", &options, &run->table)));
    return PHYLONN_OK;
}

static phylonn_status train_on_a_file(job_run *run)
{
    const phylonn_train_options options = smallest_training("ltt");
    return take_estimator(run,
                          phylonn_train_dataset(run->own, "bd.dataset", &options, &run->estimator));
}

static phylonn_status train_an_ensemble(job_run *run)
{
    const phylonn_train_options options = smallest_training("boost-ss-bt");
    return take_estimator(run,
                          phylonn_train_dataset(run->own, "bd.dataset", &options, &run->estimator));
}

static phylonn_status train_on_simulations(job_run *run)
{
    phylonn_train_options options = smallest_training("lstm");
    options.prior = "paper";
    options.ranges = "lambda=0.15:0.16,turnover=0:0.01";
    return take_estimator(run, phylonn_train(run->own, fixtures.bd, &options, &run->estimator));
}

static phylonn_status resume_training(job_run *run)
{
    const char *path = own_path(run, 0, "checkpoint");
    uint64_t seed;
    if (link("checkpoint", path) != 0) return PHYLONN_ERR_IO;
    TRY(phylonn_checkpoint_seed(run->own, path, &seed));
    TRY(read_trees(run, "bd.nwk"));
    return take_estimator(run, train_on_trees(run->own, run->reader, path, &run->estimator));
}

static phylonn_status digest_alignment(void *user, UNUSED int64_t index,
                                       const phylonn_alignment *alignment, const phylonn_tree *tree)
{
    job_run *run = user;
    TRY(phylonn_alignment_write(run->own, alignment, run->out));
    return digest_tree(run, tree);
}

static phylonn_status evolve_on_a_tree(job_run *run)
{
    phylonn_context *own = run->own;
    phylonn_evolve_options options = evolve_options("hky", 20, 12);
    options.tree = fixtures.tree;
    options.rate = 0.05;
    TRY(phylonn_evolve(own, &options, 3, digest_alignment, run));
    TRY(phylonn_alignment_from_sequences(own, 2, (const char *[]){"a", "b"},
                                         (const char *[]){"AC-", "ANT"}, NULL, &run->alignment));
    return take_table(run, phylonn_alignment_describe(own, run->alignment, &run->table));
}

static phylonn_status infer_a_tree(job_run *run)
{
    phylonn_infer_options options;
    phylonn_infer_options_init(&options, sizeof options);
    options.samples = 2;
    options.samples_sink = digest_tree;
    options.samples_user = run;
    TRY(take_tree(run, phylonn_infer(run->own, fixtures.alignment, &options, &run->tree)));
    options.method = "bionj";
    TRY(take_tree(run, phylonn_infer(run->own, fixtures.alignment, &options, &run->tree)));
    return phylonn_distances_write(run->own, fixtures.alignment, NULL, run->out);
}

static phylonn_status use_shared_networks(job_run *run)
{
    phylonn_context *own = run->own;
    phylonn_infer_options options;
    phylonn_infer_options_init(&options, sizeof options);
    options.samples = 2;
    double values[5 * 5];
    for (int i = 0; i < 2; i++) {
        options.network = fixtures.networks[i];
        TRY(take_tree(run, phylonn_infer(own, fixtures.alignment, &options, &run->tree)));
        TRY(phylonn_log_probability(own, fixtures.alignment, options.network, fixtures.tree,
                                    values));
        digest_bytes(run, values, sizeof *values);
    }
    const phylonn_distance_options source = {sizeof source, NULL, 0, fixtures.networks[2]};
    TRY(phylonn_distances(own, fixtures.alignment, &source, values));
    digest_bytes(run, values, sizeof values);
    TRY(take_table(run, phylonn_sequence_network_describe(own, source.network, &run->table)));
    return take_table(run, phylonn_sequence_network_history(own, source.network, &run->table));
}

static phylonn_status fine_tune(job_run *run)
{
    phylonn_evolve_options data = evolve_options("jc", 4, 6);
    phylonn_train_sequences_options options;
    phylonn_train_sequences_options_init(&options, sizeof options);
    TRY(phylonn_sequence_network_load(run->own, "phyloformer", &run->network));
    options.from = run->network;
    options.data = &data;
    options.count = 2;
    options.epochs = 1;
    options.checkpoint = own_path(run, 0, "checkpoint");
    phylonn_sequence_network *tuned;
    TRY(phylonn_train_sequences(run->own, &options, &tuned));
    const phylonn_status status = phylonn_sequence_network_save(run->own, tuned, run->out);
    phylonn_sequence_network_free(tuned);
    return status;
}

static phylonn_status summarise_and_date(job_run *run)
{
    phylonn_context *own = run->own;
    phylonn_date_options options;
    phylonn_date_options_init(&options, sizeof options);
    options.age = 12.5;
    options.outgroup = "Out";
    TRY(read_trees(run, "sample.nwk"));
    TRY(phylonn_date_stream(own, run->reader, &options, run->out, digest_rows, run));
    TRY(read_sample(run));
    TRY(take_tree(run, take_table(run, phylonn_consensus_stream(own, run->reader, NULL, &run->tree,
                                                                &run->table))));
    return take_table(run,
                      phylonn_treedist(own, &fixtures.tree, 1, &fixtures.tree, 1, &run->table));
}

/* Makes the library write messages with decimals in them. */
static phylonn_status be_refused(job_run *run)
{
    phylonn_estimate_options options = estimate_options("bd");
    options.level = 1.5;
    TRY(take_refusal(run, estimate_with(run, &options)));
    phylonn_simulate_options source = simulate_options("lambda=0,5,mu=0.1", 1);
    TRY(take_refusal(run, phylonn_simulate(run->own, fixtures.bd, &source, &run->dataset)));
    TRY(phylonn_tree_parse(run->own, "((A:1.5,B:0.25):1,C:2.5);", &run->tree));
    return take_table(
        run, phylonn_check(run->own, &(const phylonn_tree *){run->tree}, 1, NULL, &run->table));
}

#define JOB(work)                                                                                  \
    {                                                                                              \
#work, work, false                                                                         \
    }
#define LONG_JOB(work)                                                                             \
    {                                                                                              \
#work, work, true                                                                          \
    }

const job jobs[] = {
    JOB(build_trees),
    JOB(check_files),
    JOB(store_tables),
    JOB(list_devices),
    JOB(compute_statistics),
    JOB(simulate_trees),
    JOB(simulate_own_model),
    JOB(store_trees),
    JOB(select_trees),
    JOB(use_bundled),
    JOB(use_shared_estimators),
    JOB(load_weights),
    JOB(evaluate_files),
    JOB(pool_a_sample),
    JOB(compute_likelihoods),
    JOB(condense_a_large_tree),
    JOB(maximise_likelihood),
    JOB(try_optimizers),
    LONG_JOB(sample_a_posterior),
    LONG_JOB(compare_exactly),
    JOB(compare_models),
    JOB(find_shifts),
    LONG_JOB(sample_uniform_rates),
    JOB(test_a_trait_in_a_sample),
    LONG_JOB(maximise_for_a_trait),
    JOB(compute_state_likelihoods),
    JOB(write_report),
    JOB(bootstrap),
    LONG_JOB(test_a_ratio),
    JOB(plot_results),
    JOB(plot_lineages),
    JOB(reproduce),
    JOB(train_on_a_file),
    JOB(train_an_ensemble),
    JOB(train_on_simulations),
    JOB(resume_training),
    JOB(evolve_on_a_tree),
    JOB(infer_a_tree),
    JOB(use_shared_networks),
    JOB(fine_tune),
    JOB(summarise_and_date),
    JOB(be_refused),
    {0},
};

const job *job_named(const char *name)
{
    FOR_EACH_JOB(chosen)
    {
        if (strcmp(chosen->name, name) == 0) return chosen;
    }
    FAIL("no job %s", name);
}
