/* The one interface of the methods that fit a model to a clade: a network, the exact posterior and
 * maximum likelihood. Each has a folder here, which defines one `fit_method`. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_METHOD_H
#define PHYLONN_DIVERSIFICATION_METHODS_METHOD_H

#include "diversification/methods/draws.h"
#include "diversification/models/likelihood.h"
#include "math/optimizer.h"
#include "table/row_status.h"

/* The values of the option `method`. */
typedef enum estimate_method { METHOD_AUTO, METHOD_NN, METHOD_EXACT, METHOD_MLE } estimate_method;

/* A model, with the prior and the network under which it is to be fitted. */
typedef struct model_plan {
    phylonn_model *model;
    const prior_definition *prior; /* The prior before the options change it. */
    /* The network method needs this. The others only start from its guess, so it may be NULL. */
    const phylonn_estimator *network;
    /* The bundled network by which the model's timing is checked, or NULL if there is none. */
    const phylonn_estimator *check_network;
    bool is_checked; /* The checks of fit apply to the model's kind of tree. */
    int class_place; /* Its place among the classifier's classes, or -1 if it has none. */
    recent_setting recent;
    bool has_exact_posterior; /* The exact posterior can be found under this prior. */
    double ranges_age; /* If not 0, the user gave ranges in a unit of time, for this crown age. */
} model_plan;

/* What a network made of one clade. Its pointers last until the network is used again. */
typedef struct network_guess {
    text_buffer refusal; /* Why the network declined the clade; empty if there is a summary. */
    posterior_summary summary;
    const float *outputs;  /* The raw outputs; NULL if the clade's size or sampling was refused. */
    mixture_shape shape;   /* Their form. It has no components unless they are a posterior. */
    const draw_set *draws; /* The draws behind the summary, if the clade was the only one given. */
} network_guess;

/* Returns whether there is a guess, and the network stands by it. */
static inline bool is_accepted(const network_guess *guess)
{
    return guess && !guess->refusal.length;
}

/* What a method is asked to fit, and under which options. */
typedef struct fit_request {
    const phylonn_estimate_options *options;
    likelihood_form form;
    optimizer optimizer;
    const model_plan *plan;
    recent_setting recent; /* That of an exact posterior. */
    const clade_data *clade;
    const network_guess *guess; /* NULL if the plan has no network. */
    bool is_one_of_several;     /* Other models are fitted under the same options. */
} fit_request;

/* One thread's memory for fitting. It is empty when it is all 0. */
typedef struct fit_scratch {
    likelihood data;
    prior_definition prior; /* The prior of the last exact posterior. */
    lazy_block posterior;   /* The draws of that posterior. */
    char refusal[MESSAGE_SIZE];
} fit_scratch;

/* The fit of one model to one clade. Its pointers last until the scratch is used again. */
typedef struct fit_result {
    estimate_method method; /* The method that was used, which is never METHOD_AUTO. */
    recent_setting recent;  /* The setting that was used, which may not be the plan's. */
    status_note refusal;    /* STATUS_OK if there are numbers, and otherwise why there are none. */
    double age;             /* The age at which the process starts. Rates are per this age. */
    double estimates[MAX_QUANTITIES];
    interval intervals[MAX_QUANTITIES];
    status_note notes[MAX_QUANTITIES];
    const draw_set *draws; /* The draws of a posterior; NULL for a maximum or a point estimate. */
    const char *remark;    /* A remark on the choice of method, or NULL. */
    double loglik, aic, effective, log_marginal; /* NaN where the method has none. */
} fit_result;

/* The functions of one method. */
typedef struct fit_method {
    /* Checks the request before any tree is read, when it has no clade and no guess. */
    phylonn_status (*check)(phylonn_context *ctx, const fit_request *request);
    /* Fits the model to a usable clade. A failure other than lack of memory or cancellation refuses
     * only this clade, and the context's message says why. */
    phylonn_status (*fit)(phylonn_context *ctx, const fit_request *request, fit_scratch *scratch,
                          fit_result *result);
} fit_method;

extern const fit_method network_method, posterior_method, mle_method;

/* Copies the medians and the intervals of a posterior into a result. */
static inline void result_take_summary(const posterior_summary *summary, fit_result *result)
{
    memcpy(result->estimates, summary->median, sizeof result->estimates);
    memcpy(result->intervals, summary->asked, sizeof result->intervals);
}

#endif
