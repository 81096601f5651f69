/* The paper's treatment of real trees: each is taken as complete, and estimated by networks and by
 * maximum likelihood. Large ones with a low K get a bootstrap. */
#include "analysis/driver.h"
#include "os/folder.h"
#include "paper/run.h"

#include <stdio.h>
#include <zlib.h>

enum { LEAST_TIPS = 20, MOST_TIPS = 1500, REPLICATES = 1000 };
enum { BOOTSTRAP_LEAST_NODES = 300, BOOTSTRAP_MOST_NODES = 1000, BOOTSTRAP_MOST_K = 1000 };
enum {
    ENSEMBLE,
    LTT,
    LIKELIHOOD,
    METHODS,
    SERIES = METHODS + 3,
    STEP_VALUES = SERIES * STEP_QUANTITIES
};

static const struct {
    const char *method, *measure, *architecture;
} series[SERIES] = {{"bundled-boost-bt", "estimate", "boost-bt"},
                    {"bundled-ltt", "estimate", "ltt"},
                    {"mle", "estimate", NULL},
                    {"bundled-boost-bt", "mean", NULL},
                    {"bundled-boost-bt", "lower", NULL},
                    {"bundled-boost-bt", "upper", NULL}};

static phylonn_estimate_options options_of(const study_run *run, int method)
{
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.model = run->model->name;
    options.architecture = series[method].architecture;
    options.prior = method == LIKELIHOOD ? NULL : "paper";
    options.method = method == LIKELIHOOD ? "mle" : "nn";
    options.no_intervals = method == LIKELIHOOD;
    return options;
}

static void copy_series(const phylonn_table *rows, int index, double *values)
{
    for (int64_t i = 0; i < STEP_QUANTITIES; i++)
        values[(int64_t)index * STEP_QUANTITIES + i] =
            phylonn_table_real(rows, i, phylonn_table_find(rows, series[index].measure));
}

static phylonn_status analyse_tree(study_run *run, const phylonn_tree *tree, double *values)
{
    phylonn_table *rows = NULL;
    for (int method = 0; method < METHODS; method++) {
        phylonn_estimate_options options = options_of(run, method);
        RETURN_IF_FAILED(phylonn_estimate(run->ctx, &tree, 1, &options, &rows));
        copy_series(rows, method, values);
        phylonn_table_free(rows);
    }
    const int capacity = model_quantity_named(run->model, "K");
    const bool has_low_capacity =
        capacity >= 0 && values[LIKELIHOOD * STEP_QUANTITIES + capacity] < BOOTSTRAP_MOST_K;
    const phylonn_estimate_options ensemble = options_of(run, ENSEMBLE);
    const phylonn_bootstrap_options resampling = {.size = sizeof resampling,
                                                  .estimate = &ensemble,
                                                  .replicates = scaled(run, REPLICATES, 2),
                                                  .seed = run->options.seed};
    const int64_t nodes = 2 * tree->tips - 1;
    rows = NULL;
    if (has_low_capacity && nodes >= BOOTSTRAP_LEAST_NODES && nodes <= BOOTSTRAP_MOST_NODES)
        RETURN_IF_FAILED(phylonn_bootstrap(run->ctx, &tree, 1, &resampling, &rows));
    for (int index = METHODS; index < SERIES; index++) copy_series(rows, index, values);
    phylonn_table_free(rows);
    return PHYLONN_OK;
}

static uLong tree_checksum(const phylonn_tree *tree)
{
    uLong sum = 0;
    for (const tree_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        const struct {
            double length;
            int32_t parent, children;
            int64_t label;
        } record = {node->length, node->parent, node->children, node->label};
        sum = crc32_z(sum, (const Bytef *)&record, sizeof record);
    }
    return sum;
}

/* A step is known by the tree itself, so that a changed file is analysed again. */
static phylonn_status add_tree(study_run *run, const tree_group *group, const char *name)
{
    const phylonn_tree *tree = group->clade.tree;
    const phylonn_model *model = run->model;
    if (!tree || tree->tips < LEAST_TIPS || tree->tips > MOST_TIPS) {
        add_finding(run, (finding){NULL, name, NULL, tree ? "left_out" : "unusable", 0, 1, NAN});
        return PHYLONN_OK;
    }
    char step[STEP_NAME_SIZE];
    (void)snprintf(step, sizeof step, "%lld-%08lx", (long long)tree->tips, tree_checksum(tree));
    double values[SERIES][STEP_QUANTITIES];
    bool is_due;
    RETURN_IF_FAILED(step_load(run, step, values[0], STEP_VALUES, &is_due));
    if (is_due) RETURN_IF_FAILED(analyse_tree(run, tree, values[0]));
    if (is_due) RETURN_IF_FAILED(step_save(run, step, values[0], STEP_VALUES));
    add_finding(run, (finding){NULL, name, NULL, "tips", 1, 0, (double)tree->tips});
    for (int index = 0; index < SERIES; index++) {
        bool is_refused = isnan(values[index][0]);
        for (int i = 0; (index < METHODS || !is_refused) && i < quantity_count(model); i++)
            add_finding(run, (finding){series[index].method, name, model->quantities[i].name,
                                       series[index].measure, !is_refused, is_refused,
                                       values[index][i]});
    }
    return PHYLONN_OK;
}

static phylonn_status visit_tree(UNUSED phylonn_context *ctx, void *shared,
                                 const tree_group_member *member, UNUSED member_output *out)
{
    const tree_group *group = member->group;
    const char *file = strrchr(group->file, '/') + 1;
    if (group->position <= 1) return add_tree(shared, group, file);
    char name[STUDY_PATH_SIZE];
    (void)snprintf(name, sizeof name, "%s, tree %lld", file, (long long)group->position);
    return add_tree(shared, group, name);
}

static phylonn_status read_file(study_run *run, const char *name)
{
    estimate_plan plan = {0};
    char path[STUDY_PATH_SIZE];
    phylonn_reader *reader;
    phylonn_estimate_options_init(&plan.options, sizeof plan.options);
    (void)snprintf(path, sizeof path, "%s/%s", run->options.trees, name);
    RETURN_IF_FAILED(phylonn_reader_open(run->ctx, &(const char *){path}, 1, &reader));
    const tree_analysis analysis = {.stage = "estimating",
                                    .rules = plan_group_rules(&plan),
                                    .state = run,
                                    .gather = visit_tree};
    const phylonn_status status = analyse_trees(run->ctx, reader, &analysis);
    phylonn_reader_free(reader);
    return status;
}

typedef struct folder_reading {
    study_run *run;
    bool has_files;
    phylonn_status status;
} folder_reading;

static void visit_file(void *user, const char *name)
{
    folder_reading *reading = user;
    if (*name == '.' || ends_with(name, ".md") || ends_with(name, ".tsv") ||
        ends_with(name, ".csv"))
        return;
    reading->has_files = true;
    if (reading->status == PHYLONN_OK) reading->status = read_file(reading->run, name);
}

phylonn_status study_empirical(study_run *run)
{
    const char *folder = run->options.trees;
    folder_reading reading = {.run = run};
    const int code = os_folder_list(folder, visit_file, &reading);
    RETURN_IF_FAILED(ctx_check_errno(run->ctx, folder, "list the folder", code));
    if (reading.has_files) return reading.status;
    return ctx_fail(run->ctx, PHYLONN_ERR_FORMAT, "%s: the folder holds no tree files", folder);
}
