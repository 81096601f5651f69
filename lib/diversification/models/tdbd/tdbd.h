/* What the files of the time-dependent model share. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_TDBD_TDBD_H
#define PHYLONN_DIVERSIFICATION_MODELS_TDBD_TDBD_H

#include "diversification/models/likelihood.h"

/* The places of the parameters and the derived values. */
enum { LAMBDA, ALPHA, MU, NET, TURNOVER };

/* Returns the log of the mean number of living descendants of a lineage of this age. */
static inline double log_growth(const double *parameters, double age)
{
    double alpha = parameters[ALPHA];
    return parameters[LAMBDA] * (alpha == 0 ? age : expm1(alpha * age) / alpha) -
           parameters[MU] * age;
}

/* Returns how fast things change where the speciation rate is `birth`. No function of the rates
 * changes much within a time of 1/pace. */
static inline double pace(const double *parameters, double birth)
{
    double trend = fabs(parameters[ALPHA]);
    return fabs(birth - parameters[MU]) + sqrt(trend * birth) + trend;
}

/* The class's `single_chances`, `log_likelihood` and `rivals`. */
phylonn_status tdbd_single_chances(phylonn_context *ctx, likelihood *data, const double *parameters,
                                   const double *ages, int64_t count, double *log_single);

phylonn_status tdbd_log_likelihood(phylonn_context *ctx, likelihood *data, const double *parameters,
                                   double *value);

void tdbd_rivals(const chronogram *dated, int64_t species, const prior_definition *prior,
                 start_list *list);

#endif
