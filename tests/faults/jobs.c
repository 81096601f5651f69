#include "jobs.h"

#include "support/network_support.h"

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define TRY RETURN_IF_FAILED

enum { PATH_SIZE = 64, PATHS = 2 };

/* A job leaves its handles here, so it can return at any point. */
struct job_run {
    phylonn_context *own;
    char folder[PATH_SIZE / 2], paths[PATHS][PATH_SIZE];
    uLong digest;
    phylonn_output *out, *file; /* the first leads to the digest */
    phylonn_reader *reader;
    phylonn_table *table;
    phylonn_tree *tree;
    phylonn_model *model;
    phylonn_dataset *dataset;
    phylonn_estimator *estimator;
    phylonn_alignment *alignment;
    phylonn_sequence_network *network;
};

static struct {
    const phylonn_tree *tree;
    const phylonn_model *bd;
    const phylonn_table *truth, *own_truth;
    const phylonn_estimator *estimator, *ensemble;
    const phylonn_alignment *alignment;
    const phylonn_sequence_network *networks[3];
} shared;

static const char five_tips[] = "(((A:4.25,B:4.25):0.7500000000000001,C:5):3,(D:6,E:6):2):1e-30;";
static const char *const architectures[] = {"compact", "evopf", "phyloformer"};

static int digest_bytes(void *user, const void *bytes, size_t count)
{
    job_run *run = user;
    run->digest = crc32_z(run->digest, bytes, count);
    return 0;
}

static phylonn_status digest_rows(void *user, const phylonn_table *rows)
{
    job_run *run = user;
    return phylonn_output_write_table(run->own, run->out, rows, PHYLONN_JSON);
}

static phylonn_status digest_tree(void *user, const phylonn_tree *tree)
{
    job_run *run = user;
    return phylonn_tree_write(run->own, tree, run->out);
}

/* After a call that gave `status` and run->table, which this frees. */
static phylonn_status take_table(job_run *run, phylonn_status status)
{
    if (status == PHYLONN_OK) status = digest_rows(run, run->table);
    phylonn_table_free(run->table);
    run->table = NULL;
    return status;
}

static phylonn_status take_tree(job_run *run, phylonn_status status)
{
    if (status == PHYLONN_OK) status = digest_tree(run, run->tree);
    phylonn_tree_free(run->tree);
    run->tree = NULL;
    return status;
}

static phylonn_status take_refusal(job_run *run, phylonn_status status)
{
    if (status == PHYLONN_ERR_MEMORY || status == PHYLONN_ERR_CANCELLED) return status;
    if (status == PHYLONN_OK)
        return ctx_fail(run->own, PHYLONN_ERR_ARGUMENT, "nothing was refused");
    const char *message = phylonn_last_error(run->own);
    digest_bytes(run, message, strlen(message));
    return PHYLONN_OK;
}

static phylonn_status read_trees(job_run *run, const char *path)
{
    phylonn_reader_free(run->reader);
    return phylonn_reader_open(run->own, &path, 1, &run->reader);
}

/* It is removed when the run ends. */
static const char *own_path(job_run *run, int index, const char *name)
{
    (void)mkdir(run->folder, 0777);
    (void)snprintf(run->paths[index], PATH_SIZE, "%s/%s", run->folder, name);
    return run->paths[index];
}

static phylonn_status copy_tree(phylonn_context *own, UNUSED void *user, UNUSED int64_t index,
                                phylonn_tree **out)
{
    return phylonn_tree_copy(own, shared.tree, out);
}

static phylonn_status build_trees(job_run *run)
{
    phylonn_context *own = run->own;
    TRY(take_tree(run, phylonn_tree_parse(own, five_tips, &run->tree)));
    TRY(take_tree(run, phylonn_tree_from_times(own, 3, (double[]){1.5, 3, 0.25}, &run->tree)));
    TRY(take_tree(run, phylonn_tree_from_parents(own, 3, (int64_t[]){2, 2, -1},
                                                 (double[]){0.5, 0.5, NAN},
                                                 (const char *[]){"A", "B", NULL}, &run->tree)));
    TRY(take_table(run, phylonn_check(own, &shared.tree, 1, NULL, &run->table)));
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
    TRY(phylonn_table_append(own, &run->table, shared.truth));
    TRY(phylonn_table_append(own, &run->table, shared.truth));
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
    TRY(take_table(run, phylonn_stats(run->own, &shared.tree, 1, NULL, &run->table)));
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
    TRY(phylonn_simulate(run->own, shared.bd, &options, &run->dataset));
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
    TRY(phylonn_dataset_import(own, run->reader, shared.own_truth, NULL, &options, run->file));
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
    return take_table(run, phylonn_estimate(run->own, &shared.tree, 1, options, &run->table));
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
        options.network = i ? shared.ensemble : shared.estimator;
        TRY(estimate_with(run, &options));
    }
    TRY(take_table(run, phylonn_estimator_describe(run->own, shared.ensemble, &run->table)));
    TRY(take_table(run, phylonn_estimator_history(run->own, shared.ensemble, &run->table)));
    return phylonn_estimator_save(run->own, shared.estimator, run->out);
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
    options.network = shared.estimator;
    options.figures_sink = digest_rows;
    options.figures_user = run;
    TRY(read_trees(run, "trees.nex.gz"));
    return take_table(run,
                      phylonn_evaluate(run->own, run->reader, shared.truth, &options, &run->table));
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
    options.network = shared.estimator;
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
    TRY(take_table(run, phylonn_loglik(run->own, &shared.tree, 1, &options, &run->table)));
    options.model = "pbd";
    options.at = "lambda1=0.2,lambda2=1.5,mu1=0.05,mu2=0.05";
    options.species_table = shared.truth;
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
    return take_table(run, phylonn_compare(run->own, &shared.tree, 1, &options, &run->table));
}

static phylonn_status compare_models(job_run *run)
{
    phylonn_compare_options options = compare_options("bd,pbd");
    options.replicates = 19;
    TRY(phylonn_reader_open_trees(run->own, &shared.tree, 1, &run->reader));
    return phylonn_compare_stream(run->own, run->reader, &options, digest_rows, run);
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
    estimate.network = shared.estimator;
    estimate.figures_sink = digest_rows;
    estimate.figures_user = run;
    const phylonn_bootstrap_options options = {.size = sizeof options,
                                               .estimate = &estimate,
                                               .replicates = 4,
                                               .seed = 1,
                                               .replicates_sink = digest_rows,
                                               .replicates_user = run};
    return take_table(run, phylonn_bootstrap(run->own, &shared.tree, 1, &options, &run->table));
}

static phylonn_status test_a_ratio(job_run *run)
{
    phylonn_lrtest_options options;
    phylonn_lrtest_options_init(&options, sizeof options);
    options.replicates = options.no_power = 1;
    TRY(phylonn_tree_from_times(run->own, 2, (double[]){3, 2.5}, &run->tree));
    return take_table(run, phylonn_lrtest(run->own, &(const phylonn_tree *){run->tree}, 1, &options,
                                          &run->table));
}

static phylonn_status reproduce(job_run *run)
{
    const phylonn_reproduce_options options = {.size = sizeof options,
                                               .scale = 0.001,
                                               .seed = 1,
                                               .folder = own_path(run, 0, "studies"),
                                               .model = "bd",
                                               .trees = "families"};
    for (int pass = 0; pass < 2; pass++) /* the second reads what the first kept */
        TRY(take_table(run, phylonn_reproduce(run->own, "empirical", &options, &run->table)));
    return PHYLONN_OK;
}

static phylonn_train_options training(const char *architecture)
{
    phylonn_train_options options = tiny_training();
    options.architecture = architecture;
    options.prior = NULL;
    options.count = options.batch = 100;
    options.width = options.readout_width = 4;
    options.epochs = options.depth = options.components = 1;
    return options;
}

static phylonn_status take_estimator(job_run *run, phylonn_status status)
{
    return status == PHYLONN_OK ? phylonn_estimator_save(run->own, run->estimator, run->out)
                                : status;
}

static phylonn_status train_on_a_file(job_run *run)
{
    const phylonn_train_options options = training("ltt");
    return take_estimator(run,
                          phylonn_train_dataset(run->own, "bd.dataset", &options, &run->estimator));
}

static phylonn_status train_an_ensemble(job_run *run)
{
    const phylonn_train_options options = training("boost-ss-bt");
    return take_estimator(run,
                          phylonn_train_dataset(run->own, "bd.dataset", &options, &run->estimator));
}

static phylonn_status train_on_simulations(job_run *run)
{
    phylonn_train_options options = training("lstm");
    options.prior = "paper";
    options.ranges = "lambda=0.15:0.16,turnover=0:0.01";
    return take_estimator(run, phylonn_train(run->own, shared.bd, &options, &run->estimator));
}

static phylonn_status train_on_trees(phylonn_context *own, phylonn_reader *reader,
                                     const char *checkpoint, phylonn_estimator **out)
{
    phylonn_train_options options = training("lstm");
    options.epochs = 2;
    options.checkpoint = checkpoint;
    options.resume = 1;
    phylonn_table *truth;
    TRY(phylonn_table_read(own, "bd.tsv", &truth));
    const phylonn_status status = phylonn_train_trees(own, reader, truth, NULL, &options, out);
    phylonn_table_free(truth);
    return status;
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
    options.tree = shared.tree;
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
    TRY(take_tree(run, phylonn_infer(run->own, shared.alignment, &options, &run->tree)));
    options.method = "bionj";
    TRY(take_tree(run, phylonn_infer(run->own, shared.alignment, &options, &run->tree)));
    return phylonn_distances_write(run->own, shared.alignment, NULL, run->out);
}

static phylonn_status use_shared_networks(job_run *run)
{
    phylonn_context *own = run->own;
    phylonn_infer_options options;
    phylonn_infer_options_init(&options, sizeof options);
    options.samples = 2;
    double values[5 * 5];
    for (int i = 0; i < 2; i++) {
        options.network = shared.networks[i];
        TRY(take_tree(run, phylonn_infer(own, shared.alignment, &options, &run->tree)));
        TRY(phylonn_log_probability(own, shared.alignment, options.network, shared.tree, values));
        digest_bytes(run, values, sizeof *values);
    }
    const phylonn_distance_options source = {sizeof source, NULL, 0, shared.networks[2]};
    TRY(phylonn_distances(own, shared.alignment, &source, values));
    digest_bytes(run, values, sizeof values);
    TRY(take_table(run, phylonn_sequence_network_describe(own, source.network, &run->table)));
    return take_table(run, phylonn_sequence_network_history(own, source.network, &run->table));
}

static phylonn_train_sequences_options sequence_training(int kind, phylonn_evolve_options *data)
{
    phylonn_train_sequences_options options = tiny_network(architectures[kind], data);
    data->model = "jc";
    data->duplicates = 1;
    options.count = options.batch = 2;
    options.epochs = options.depth = 1;
    options.width = 8;
    if (kind == 0) options.heads = options.pair_width = options.outer_width = PHYLONN_PRESET;
    return options;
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
    return take_table(run, phylonn_treedist(own, &shared.tree, 1, &shared.tree, 1, &run->table));
}

/* Messages with decimals in them. */
static phylonn_status be_refused(job_run *run)
{
    phylonn_estimate_options options = estimate_options("bd");
    options.level = 1.5;
    TRY(take_refusal(run, estimate_with(run, &options)));
    phylonn_simulate_options source = simulate_options("lambda=0,5,mu=0.1", 1);
    TRY(take_refusal(run, phylonn_simulate(run->own, shared.bd, &source, &run->dataset)));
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
    JOB(write_report),
    JOB(bootstrap),
    LONG_JOB(test_a_ratio),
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
    FOR_EACH_JOB(one)
    {
        if (strcmp(one->name, name) == 0) return one;
    }
    FAIL("no job %s", name);
}

static int remove_entry(const char *path, UNUSED const struct stat *file, UNUSED int type,
                        UNUSED struct FTW *place)
{
    return ends_with(path, ".tmp") ? 1 : remove(path);
}

phylonn_status run_job(const job *chosen, phylonn_context *own, int lane, uint64_t *digest)
{
    job_run run = {.own = own};
    (void)snprintf(run.folder, sizeof run.folder, "lane-%d", lane);
    phylonn_status status = phylonn_output_open_callback(own, digest_bytes, &run, &run.out);
    if (status == PHYLONN_OK) status = chosen->work(&run);
    phylonn_output_free(run.out);
    phylonn_output_free(run.file);
    phylonn_reader_free(run.reader);
    phylonn_table_free(run.table);
    phylonn_tree_free(run.tree);
    phylonn_model_free(run.model);
    phylonn_dataset_free(run.dataset);
    phylonn_estimator_free(run.estimator);
    phylonn_alignment_free(run.alignment);
    phylonn_sequence_network_free(run.network);
    *digest = run.digest;
    if (*run.paths[0] && nftw(run.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 1)
        return ctx_fail(own, PHYLONN_ERR_IO, "a temporary file was left behind");
    return status;
}

uint64_t usual_digest(const job *chosen)
{
    uint64_t digest;
    assert_ok(phylonn_context_set_threads(ctx, 1));
    if (run_job(chosen, ctx, 0, &digest) != PHYLONN_OK) FAIL("%s: %s", chosen->name, ctx->message);
    return digest;
}

static void write_small_files(void)
{
    write_text("trees.nex.gz",
               "#NEXUS begin trees; translate 1 A, 2 B; tree a = (((1:4,2:4):1,C:5):3,(D:6,E:6):2);"
               "tree b = ((1:4.5,2:1):1,C:5); tree c = ((1:4; end;");
    write_text("own.nwk", "((A:1,B:1):1,C:2);(A:1,B:1);((A:2,B:2):1.5,C:3.5);");
    const char *tree = "((((A:4,B:4):1,C:5):3,(D:6,E:6):2):1.5,Out:9.5);";
    write_text("sample.nwk", format_text("%s%s%s", tree, tree, tree));
    shared.own_truth = read_table(write_text("own.csv", "lambda\n1.5\n2\n3\n"));
    shared.truth = read_table(
        write_text("truth.csv", "tree,species,lambda,mu\n1,5,0.2,0.1\n2,5,0.2,0.1\n3,5,0.2,0.1\n"));
    assert_int_equal(mkdir("families", 0777), 0);
    write_text("families/one.nwk", read_text(TEST_DATA "/likelihood/bd_0021.nwk"));
}

static int stop_after_an_epoch(UNUSED void *user, UNUSED const phylonn_progress *progress)
{
    return access("checkpoint", F_OK) == 0;
}

static void write_training_files(void)
{
    phylonn_simulate_options source = simulate_options(NULL, 120);
    source.prior = "paper";
    source.ranges = "lambda=0.1:0.11";
    text_buffer *bytes;
    phylonn_dataset_options contents;
    phylonn_dataset_options_init(&contents, sizeof contents);
    contents.statistics = 1;
    assert_ok(phylonn_dataset_simulate(ctx, shared.bd, &source, &contents, open_memory(&bytes)));
    write_bytes("bd.dataset", bytes->data, (size_t)bytes->length);
    assert_ok(phylonn_simulate_stream(ctx, shared.bd, &source, open_memory(&bytes), NULL, NULL));
    write_text("bd.nwk", bytes->data);
    write_text("bd.tsv", table_as(phylonn_dataset_truth(simulate("bd", &source)), PHYLONN_TSV));
    phylonn_estimator *none;
    phylonn_context_set_progress(ctx, stop_after_an_epoch, NULL);
    assert_fails(train_on_trees(ctx, open_file("bd.nwk"), "checkpoint", &none),
                 PHYLONN_ERR_CANCELLED, "");
    phylonn_context_set_progress(ctx, NULL, NULL);
}

int jobs_set_up(void **state)
{
    if (test_set_up(state) != 0) return -1;
    assert_ok(phylonn_context_set_threads(ctx, 1));
    shared.tree = parse(five_tips);
    shared.bd = model_named("bd", NULL);
    shared.alignment =
        alignment_of(">A\nACGTACGT\n>B\nACGTACGA\n>C\nACCTAGGA\n>D\nTCCTAGGA\n>E\nTCCTTGGA\n");
    write_small_files();
    write_training_files();
    phylonn_estimator *made;
    assert_ok(phylonn_estimator_bundled(ctx, "bd", NULL, NULL, &made));
    shared.estimator = keep_estimator(made);
    const phylonn_train_options options = training("boost-ss-bt");
    assert_ok(phylonn_train_dataset(ctx, "bd.dataset", &options, &made));
    shared.ensemble = keep_estimator(made);
    const text_buffer *bytes = saved_bytes(made);
    write_bytes("weights.gz", bytes->data, (size_t)bytes->length);
    for (int kind = 0; kind < COUNT_OF(architectures); kind++) {
        phylonn_evolve_options data;
        const phylonn_train_sequences_options sizes = sequence_training(kind, &data);
        shared.networks[kind] = trained_network(&sizes);
    }
    bytes = network_bytes(shared.networks[2]);
    write_bytes("phyloformer", bytes->data, (size_t)bytes->length);
    return 0;
}

int jobs_tear_down(void **state)
{
    return network_tear_down(state);
}
