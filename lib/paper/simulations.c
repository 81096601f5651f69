/* The studies that measure errors on simulated trees. Counts are the paper's. */
#include "paper/experiment.h"

#include <stdio.h>

enum { TRAINING_TREES = 100000, TEST_TREES = 10000, FITTED_TREES = 2000 };
enum { LEAST_TRAINING = 500, LEAST_TESTS = 10, GRID_CELLS = 80 };

static const tree_subset by_size[] = {{"all", 0, INFINITY, NULL, false},
                                      {"under 200 nodes", 0, 199, NULL, false},
                                      {"200 to 500 nodes", 200, 500, NULL, false},
                                      {"over 500 nodes", 501, INFINITY, NULL, false}};

static const experiment_method likelihoods[] = {{"mle-best", NULL, START_AT_TRUTH, NULL},
                                                {"mle-typical", NULL, START_AT_RANDOM, NULL},
                                                {"mle", NULL, START_ANYWHERE, NULL}};

/* How a study tries one method. */
typedef phylonn_status (*examination)(study_run *run, experiment_method method);

static phylonn_status measure(study_run *run, const test_set *trees, experiment_method method,
                              const tree_subset *groups, int64_t group_count)
{
    experiment done = {0};
    phylonn_status status = experiment_run(run, trees, method, &done);
    for (int64_t i = 0; status == PHYLONN_OK && i < group_count; i++)
        status = add_errors(run, &done, &groups[i]);
    mem_free(done.records);
    return status;
}

/* `suffix` follows the architecture in the method's name. */
static phylonn_status examine_trained(study_run *run, const training_set *trees, const char *list,
                                      const char *suffix, examination examine)
{
    while (list) {
        char item[LIST_ITEM_SIZE], name[STEP_NAME_SIZE];
        list = options_next_item(list, item);
        if (!is_own_step(run)) continue;
        study_run alone = *run; /* no other shard has this network */
        alone.part = (shard){0, 1};
        phylonn_estimator *network;
        RETURN_IF_FAILED(cached_network(run, trees, item, &network));
        (void)snprintf(name, sizeof name, "%s%s", network->design.architecture->name, suffix);
        phylonn_status status =
            examine(&alone, (experiment_method){name, network, START_ANYWHERE, NULL});
        phylonn_estimator_free(network);
        RETURN_IF_FAILED(status);
    }
    return PHYLONN_OK;
}

static training_set usual_trees(const study_run *run)
{
    return (training_set){.name = "usual", .count = scaled(run, TRAINING_TREES, LEAST_TRAINING)};
}

/* Examines the bundled network, those of the paper, and the first `fits` of the likelihoods. */
static phylonn_status examine_all(study_run *run, const char *architectures, int64_t fits,
                                  examination examine)
{
    experiment_method bundled = {.name = "bundled-ltt"};
    RETURN_IF_FAILED(
        estimator_cached(run->ctx, run->model->name, "paper", NULL, RECENT_NONE, &bundled.network));
    RETURN_IF_FAILED(examine(run, bundled));
    const training_set trees = usual_trees(run);
    RETURN_IF_FAILED(examine_trained(
        run, &trees, run->options.architecture ? run->options.architecture : architectures, "",
        examine));
    for (int64_t i = 0; i < fits; i++) RETURN_IF_FAILED(examine(run, likelihoods[i]));
    return PHYLONN_OK;
}

static int64_t test_count(const study_run *run, experiment_method method)
{
    return method.network ? scaled(run, TEST_TREES, LEAST_TESTS) : scaled(run, FITTED_TREES, 2);
}

static phylonn_status examine_by_size(study_run *run, experiment_method method)
{
    const test_set trees = {.name = "test", .count = test_count(run, method)};
    return measure(run, &trees, method, by_size, COUNT_OF(by_size));
}

phylonn_status study_accuracy(study_run *run)
{
    return examine_all(
        run,
        same_word(run->model->name, "ddd")
            ? "gnn,dnn,lstm,bag-median,stack,boost-ss,boost-bt,boost-ss-bt,boost-bt-ss"
            : "gnn,boost-ss,boost-bt,boost-ss-bt",
        COUNT_OF(likelihoods), examine_by_size);
}

static phylonn_status examine_on_grid(study_run *run, experiment_method method)
{
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        const int tenths = 10 + 5 * (cell / 16);
        char at[NAME_SIZE], name[NAME_SIZE];
        (void)snprintf(at, sizeof at, "lambda=%d.%d,mu=0.%d,K=%d", tenths / 10, tenths % 10,
                       2 + 2 * (cell / 4 % 4), 200 + 200 * (cell % 4));
        (void)snprintf(name, sizeof name, "cell%d", cell + 1);
        const test_set trees = {
            .name = name,
            .count = scaled(run, method.network ? 1000 : FITTED_TREES / GRID_CELLS, 1),
            .at = at,
            .number = cell + 1};
        RETURN_IF_FAILED(
            measure(run, &trees, method, &(tree_subset){at, 0, INFINITY, NULL, false}, 1));
    }
    return PHYLONN_OK;
}

phylonn_status study_robustness(study_run *run)
{
    return examine_all(run, "gnn,dnn,lstm,boost-bt", 2, examine_on_grid);
}

/* Adds the errors, and the shares of fits that settled and that reached the reference's maximum. */
static phylonn_status add_optimizer(study_run *run, const experiment *done,
                                    const experiment *reference)
{
    double settled = 0, reached = 0, count = (double)done->count;
    for (int64_t i = 0; i < done->count; i++) {
        settled += done->records[i].has_converged;
        reached += done->records[i].loglik > reference->records[i].loglik - 0.01;
    }
    const char *name = done->method.name;
    add_finding(run, (finding){name, "all", NULL, "converged", done->count, 0, settled / count});
    add_finding(run,
                (finding){name, "all", NULL, "reached_maximum", done->count, 0, reached / count});
    return add_errors(run, done, by_size);
}

phylonn_status study_optimizers(study_run *run)
{
    static const char *const optimizers[] = {"bobyqa", "simplex", "subplex", "evolutionary"};
    const test_set trees = {.name = "test", .count = test_count(run, likelihoods[0])};
    experiment reference = {0}, done = {0};
    phylonn_status status = experiment_run(run, &trees, likelihoods[2], &reference);
    if (status == PHYLONN_OK) status = add_optimizer(run, &reference, &reference);
    for (int64_t i = 0; status == PHYLONN_OK && i < 2 * COUNT_OF(optimizers); i++) {
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, "%s-%s", optimizers[i / 2], i % 2 ? "typical" : "best");
        status = experiment_run(
            run, &trees,
            (experiment_method){name, NULL, likelihoods[i % 2].start, optimizers[i / 2]}, &done);
        if (status == PHYLONN_OK) status = add_optimizer(run, &done, &reference);
    }
    mem_free(reference.records);
    mem_free(done.records);
    return status;
}

phylonn_status study_rebalancing(study_run *run)
{
    enum { CLASSES = 10, DRAWS_TO_FILL = 300 }; /* the rarest class is about one tree in 200 */
    const int64_t each = usual_trees(run).count / CLASSES;
    const training_set balanced = {
        .name = "balanced", .count = DRAWS_TO_FILL * each, .balance = each};
    const char *list = run->options.architecture ? run->options.architecture : "gnn,boost-bt";
    RETURN_IF_FAILED(examine_all(run, list, 1, examine_by_size));
    return examine_trained(run, &balanced, list, "-balanced", examine_by_size);
}

static const struct narrow_prior {
    const char *model;
    int64_t count;
    const char *ranges, *seen;
} narrow_priors[] = {
    {"bd", 60000, "lambda=0.1:0.6", "lambda=0.18:0.52,mu=0.08:0.46"},
    {"ddd", TRAINING_TREES, "lambda=0.1:3", "lambda=0.3:2.7,mu=0.1:0.8,K=100:900"},
    {"pbd", TRAINING_TREES, "lambda1=0.1:0.8,lambda3=0.1:0.8",
     "lambda1=0.18:0.72,lambda2=0.002:5,lambda3=0.18:0.72,mu1=0.06:0.58,mu2=0.06:0.58"}};

static const struct narrow_prior *narrow_prior_of(const study_run *run)
{
    const struct narrow_prior *prior = narrow_priors;
    while (!same_word(prior->model, run->model->name)) prior++;
    return prior;
}

static phylonn_status examine_unseen(study_run *run, experiment_method method)
{
    const struct narrow_prior *prior = narrow_prior_of(run);
    const bool is_complete = method.network && method.network->head.prior.tree == TREE_COMPLETE;
    const test_set trees = {.name = "test",
                            .count = test_count(run, method),
                            .ranges = prior->ranges,
                            .tree = is_complete ? "complete" : NULL};
    const tree_subset groups[] = {{"seen range", 0, INFINITY, prior->seen, false},
                                  {"unseen range", 0, INFINITY, prior->seen, true}};
    return measure(run, &trees, method, groups, COUNT_OF(groups));
}

phylonn_status study_unseen(study_run *run)
{
    const struct narrow_prior *prior = narrow_prior_of(run);
    training_set trees = {.name = "narrow",
                          .count = scaled(run, prior->count, LEAST_TRAINING),
                          .ranges = prior->ranges,
                          .where = prior->seen};
    RETURN_IF_FAILED(examine_trained(run, &trees, "gnn", "-extant", examine_unseen));
    trees.name = "narrow-complete";
    trees.tree = "complete";
    RETURN_IF_FAILED(examine_trained(run, &trees, "gnn", "-complete", examine_unseen));
    return examine_unseen(run, likelihoods[0]);
}
