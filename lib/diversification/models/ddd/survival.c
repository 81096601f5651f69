/* The chance that the founders all leave descendants. It needs every diversity that the clade could
 * reach, which may be millions, but it is smooth in time. So it comes from its Laplace transform, a
 * continued fraction, inverted by Euler summation (Abate and Whitt 1995). */
#include "core/back_end.h"
#include "diversification/models/ddd/ddd.h"

enum { MOST_NODES = 4 * TRANSFORM_NODES, AVERAGED = 18 };

/* Returns a diversity that the clade is all but sure never to pass. */
static double highest_diversity(const likelihood *data, const dependence *d)
{
    double rarity = 8 - log(data->tolerance), founders = (double)data->founders;
    double birth = birth_rate(d, founders), net = MAX(birth - death_rate(d, founders), 1e-9);
    double unchecked = rarity * (1 + birth * expm1(net) / net);
    return ceil(fmin(fmin(unchecked, ddd_diversity_bound(d, founders, rarity)), 1e15));
}

/* With two founders, one side's share of the species is uniform, and a side of one can die. */
static chain_state exact_state(const likelihood *data, const dependence *d, double living)
{
    double death = death_rate(d, living);
    double lost = data->founders == 2 ? 2 * death / (living - 1) : (living == 1 ? death : 0);
    return (chain_state){birth_rate(d, living) * living, death * living - lost, lost};
}

/* Returns a state whose neighbours are `below` and `above` species away. It keeps the drift, and
 * the variance too where that is possible. */
static chain_state coarsen(chain_state state, double below, double above)
{
    double drift = state.up - state.down;
    double variance = MAX(state.up + state.down, MAX(drift * above, -drift * below));
    return (chain_state){(variance + drift * below) / (above * (above + below)),
                         (variance - drift * above) / (below * (above + below)), state.lost};
}

/* Past `fine` species the states thin out, which costs an error of about 1/(2 fine^2). */
static phylonn_status list_states(phylonn_context *ctx, likelihood *data, const dependence *d,
                                  int64_t *count)
{
    double highest = highest_diversity(data, d), fine = fmax(128, 0.7 / sqrt(data->tolerance));
    double living = (double)data->founders, below = 1;
    for (*count = 0;;) {
        double above = living < 2 * fine ? 1 : floor(living / fine);
        chain_state state = exact_state(data, d, living);
        RETURN_IF_FAILED(MEM_RESERVE(ctx, workspace_of(data)->states, *count + 1));
        workspace_of(data)->states[(*count)++] = above > 1 ? coarsen(state, below, above) : state;
        if (living >= highest) return PHYLONN_OK;
        living += above;
        below = above;
    }
}

/* Returns the binomial mean of the last partial sums of the alternating series. */
static double euler_sum(const double *transform, int count)
{
    double partial = transform[0] / 2, weight = ldexp(1, -AVERAGED), mean = 0;
    for (int k = 1; k < count; k++) {
        partial += k % 2 ? -transform[k] : transform[k];
        int rank = k - (count - 1 - AVERAGED);
        if (rank < 0) continue;
        mean += weight * partial;
        weight *= (double)(AVERAGED - rank) / (rank + 1);
    }
    return mean;
}

/* Returns the chance of survival, or NaN if it is too small to stand out from rounding. */
static double invert(const kernel_table *kernels, likelihood *data, int64_t count)
{
    double real = (1 - log(data->tolerance)) / 2, transform[MOST_NODES];
    for (int nodes = 0; nodes < MOST_NODES;) {
        double imaginary[TRANSFORM_NODES];
        for (int i = 0; i < TRANSFORM_NODES; i++) imaginary[i] = M_PI * (nodes + i);
        kernels->survival_transform(workspace_of(data)->states, count, real, imaginary,
                                    transform + nodes);
        nodes += TRANSFORM_NODES;
        data->work += 12 * NANOSECOND * (double)count;
        double sum = euler_sum(transform, nodes), rounding = 1e-14 * transform[0];
        double error = fmax(fabs(sum - euler_sum(transform, nodes - 1)),
                            fabs(sum - euler_sum(transform, nodes - 2)));
        if (rounding > fmax(data->tolerance, 1e-6) * sum) break;
        if (error <= fmax(data->tolerance * sum, rounding)) return exp(real) * sum;
    }
    return NAN;
}

/* Computes the same chance slowly but surely, by summing the weights of hidden species. */
static phylonn_status sum_weights(phylonn_context *ctx, likelihood *data, const dependence *d,
                                  double work_limit, double *value)
{
    double states = fmax(1, highest_diversity(data, d) - (double)data->founders + 1);
    double work = hidden_work(d, data->founders, states, 1);
    if (data->work + work > work_limit || states > MOST_STATES)
        return likelihood_too_costly(ctx, data, work);
    workspace_of(data)->windows[0] = (int64_t)states;
    hidden_pass pass = {.rates = d};
    RETURN_IF_FAILED(hidden_run(ctx, data, work_limit, &pass));
    double log_weight = pass.log_first;
    *value = log_weight;
    for (int64_t n = 1; n < pass.count; n++) {
        double living = (double)(n + data->founders);
        log_weight += log(pass.ratio[n]);
        double term = log_weight - log(data->founders == 2 ? living * (living + 1) / 6 : living);
        *value = MAX(*value, term) + log1p(exp(-fabs(*value - term)));
    }
    return PHYLONN_OK;
}

phylonn_status ddd_log_survival(phylonn_context *ctx, likelihood *data, const dependence *d,
                                double work_limit, double *value)
{
    *value = 0;
    if (death_rate(d, 2) == 0) return PHYLONN_OK;
    int64_t count;
    RETURN_IF_FAILED(list_states(ctx, data, d, &count));
    workspace_of(data)->states[count - 1].up = 0;
    *value = log(invert(host_kernels(ctx), data, count));
    return isfinite(*value) ? PHYLONN_OK : sum_weights(ctx, data, d, work_limit, value);
}
