/* The null distributions of the checks of fit. A null distribution says how large a statistic gets
 * when the model is true, and so turns that statistic into a p-value. tools/calibrate.c finds them
 * by simulation, and they are bundled as one weight file.
 *
 * The null of the shape depends only on the number of tips, so it is a table. That of the timing
 * also depends on the rates, so a small network gives it, as a mixture of Gaussians. */
#ifndef PHYLONN_DIVERSIFICATION_CHECKS_NULLS_H
#define PHYLONN_DIVERSIFICATION_CHECKS_NULLS_H

#include "diversification/checks/classes.h"
#include "nn/linear.h"

#define REJECTED_AT 0.025   /* A p-value up to this rejects a model. */
#define LEAST_P_VALUE 0.001 /* The simulations cannot tell smaller p-values apart. */

/* The table has a row for each of some sizes of tree, and a column for each of some p-values. */
enum { NULL_SIZES = 55, NULL_LEVELS = 61 };

/* Return the tips that a row is for, and the p-value that a column is for. */
int64_t null_size(int row);
double null_level(int column);

enum { NULL_LAYERS = 4, NULL_COMPONENTS = 4, NULL_RATES = 5 };

typedef struct check_nulls {
    float shape[NULL_SIZES][NULL_LEVELS]; /* The statistic that has each p-value. */
    parameter_set parameters;
    linear_layer layers[NULL_LAYERS];
} check_nulls;

/* Creates nulls that are all 0. Free them even if this fails. */
phylonn_status nulls_create(phylonn_context *ctx, check_nulls **out);
void nulls_free(void *nulls);

/* Writes the nulls as a weight file, with the checksum below in its entry `networks`. */
phylonn_status nulls_write(phylonn_context *ctx, const check_nulls *nulls, phylonn_output *output);

/* Returns a checksum of the bundled networks on which the nulls depend. */
unsigned long checksum_of_checking_networks(void);

/* Gives the bundled nulls, which the context keeps for later calls. */
phylonn_status nulls_cached(phylonn_context *ctx, const check_nulls **out);

/* Returns the p-value of a shape statistic among trees whose lineages are all alike. */
double shape_p_value(const check_nulls *nulls, int64_t tips, double statistic);

/* A statistic of one clade under one model, and the network's inputs, on which its null depends. */
typedef struct null_case {
    struct {
        float model[MOST_CLASSES]; /* It is 1 at the model's place among the classes. */
        float allows_distortion, is_of_shape, hides_rates, log_tips, log_sampling, is_complete;
        float rates[NULL_RATES]; /* The posterior mean of each parameter's probit. */
    } given;
    float statistic;
} null_case;

enum { NULL_INPUTS = offsetof(null_case, statistic) / sizeof(float) };

/* Describes a score of timing. `guess` is that of the model's bundled network, and has outputs. */
null_case timing_case(int place, recent_setting recent, const clade_data *clade,
                      const network_guess *guess, double score);

/* Describes the same clade's shape statistic, for a model that has shapes of its own. */
null_case shape_case(null_case of_timing, double statistic);

/* Describes a case without its rates, so that its null is that of all trees of its size. */
null_case without_rates(null_case found);

/* Runs the network on rows of NULL_INPUTS numbers. */
tensor *nulls_forward(tape *t, const check_nulls *nulls, tensor *inputs);

/* One thread's memory for the network. It is empty when it is all 0. */
typedef struct null_scratch {
    tape t;
    device_view weights;
} null_scratch;

void null_scratch_release(null_scratch *scratch);

/* Finds the p-value of a case among trees with the same size and rates. A badly wrong model can be
 * fitted at rates that its own trees never get, and there that null is a mere guess. So the p-value
 * is also kept below a multiple of the one among all trees of that size. */
phylonn_status null_p_value(phylonn_context *ctx, const check_nulls *nulls, const null_case *found,
                            null_scratch *scratch, double *p);

#endif
