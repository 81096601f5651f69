/* One run of one of the paper's studies. Its work is cut into steps. The step cache saves each
 * finished step in a file, so that the run can resume, and shards can share out the steps. */
#ifndef PHYLONN_PAPER_RUN_H
#define PHYLONN_PAPER_RUN_H

#include "analysis/replicates.h"
#include "os/file.h"

#define PAPER_AGE 10.0

/* The room for the name of a step, and for the path of any file in a folder that exists. */
enum { STEP_NAME_SIZE = 200, STUDY_PATH_SIZE = 2 * OS_PATH_SIZE };

/* The room that a saved step has for the parameters of the paper's models, and for those together
 * with their derived values. */
enum { STEP_PARAMETERS = 5, STEP_QUANTITIES = 9 };

typedef struct study_run {
    phylonn_context *ctx;
    phylonn_reproduce_options options;
    const char *study;
    phylonn_model *model;
    /* A folder within the caller's, for this version, scale, seed and preset. */
    text_buffer folder;
    phylonn_table *rows;
    shard part;
    int64_t steps;
} study_run;

/* Counts another step, and returns whether it belongs to this shard. */
static inline bool is_own_step(study_run *run)
{
    return run->steps++ % run->part.count == run->part.index;
}

/* Returns one of the paper's counts times the run's scale, but at least `least`. */
int64_t scaled(const study_run *run, int64_t count, int64_t least);

/* One row of a study's result. */
typedef struct finding {
    const char *method, *group, *parameter, *measure;
    int64_t trees, refused;
    double value;
} finding;

/* Adds a row to the result, under the names of the study and the model. */
void add_finding(study_run *run, finding row);

/* Begins a step that gives `count` values, and fills them from its file. The values of another
 * shard's step are NaN. If the file is absent or damaged, it sets `*is_due`, and the caller must
 * compute the values and save them. */
phylonn_status step_load(study_run *run, const char *step, double *values, int64_t count,
                         bool *is_due);

/* Saves the values of a step in its file. */
phylonn_status step_save(const study_run *run, const char *step, const double *values,
                         int64_t count);

/* The trees that a network is trained on, from the run's model under the prior `paper`. */
typedef struct training_set {
    const char *name;
    int64_t count;
    const char *ranges, *tree, *where;
    int64_t balance; /* The trees to take in each class of 100 tips up to 1,000, or 0 for all. */
} training_set;

/* Loads a network from the step cache, or else trains it, from its checkpoint if it has one. The
 * caller frees it. */
phylonn_status cached_network(study_run *run, const training_set *trees,
                              const char *architecture_name, phylonn_estimator **out);

/* Each of these runs one study for `run->model`, and adds its findings. */
phylonn_status study_accuracy(study_run *run);
phylonn_status study_robustness(study_run *run);
phylonn_status study_optimizers(study_run *run);
phylonn_status study_rebalancing(study_run *run);
phylonn_status study_unseen(study_run *run);
phylonn_status study_correlations(study_run *run);
phylonn_status study_empirical(study_run *run);

#endif
