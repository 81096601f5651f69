/* The diversity-dependent likelihood: which states to keep, and the check that they suffice.
 *
 * Many hidden species at some age would have left more lineages in the tree than it has. So states
 * are kept up to where so few survivors have a chance of e^-rarity, and the rarity is raised until
 * the result stands still. Leaving states out can only lower the result. */
#include "diversification/models/ddd/ddd.h"

enum { MOST_ROUNDS = 12 };

/* One run of hidden_run(), to the weight of `missing` hidden species. */
typedef struct problem {
    const dependence *rates;
    int64_t splits, missing;
    double floor;
    bool skips_checks;
    double work_limit;
} problem;

/* Returns how many lineages may leave nothing, beside `survivors` that each had this chance. */
static double most_doomed(double survivors, double chance, double rarity)
{
    double doomed = survivors * (1 - chance);
    if (doomed <= 0) return 0;
    return (doomed + sqrt(2 * rarity * doomed)) / chance - rarity / log1p(-chance) + rarity / 8;
}

typedef struct survival_guide {
    double birth, net, sampling;
} survival_guide;

/* Computes a lineage's chances of a living descendant, and of one in the tree. */
static void survival_chances(const survival_guide *guide, double age, double chances[2])
{
    double gone = -expm1(-guide->net * age), growth = guide->birth * gone / guide->net;
    chances[0] = guide->birth == guide->net ? 1 : 1 / (1 - gone + growth);
    chances[1] = guide->sampling == 1 ? chances[0] : 1 / ((1 - gone) / guide->sampling + growth);
}

static double interval_length(const likelihood *data, const problem *p, int64_t i)
{
    return data->ages[i] - (i < p->splits ? data->ages[i + 1] : 0);
}

static double most_states(const likelihood *data, const problem *p, int64_t i)
{
    double states = MAX(1.0, ceil(p->rates->ceiling) - (double)(data->founders + i) + 1);
    return death_rate(p->rates, 2) == 0 ? MIN(states, (double)p->missing + 1) : states;
}

static void set_window(likelihood *data, const problem *p, int64_t i, double states, double *work)
{
    workspace_of(data)->windows[i] = (int64_t)MIN(states, (double)MOST_STATES);
    *work += hidden_work(p->rates, data->founders + i, states, interval_length(data, p, i));
    if (states > MOST_STATES) *work = MAX(*work, 1e7);
}

/* Chooses how many states each interval follows, and returns the work of such a pass. `*is_exact`
 * says that no state that matters is left out. */
static double plan_windows(likelihood *data, const problem *p, double rarity, bool *is_exact)
{
    double tips = (double)(data->founders + p->splits), species = tips + (double)p->missing;
    double death = MIN(death_rate(p->rates, species), p->rates->lambda);
    double net = MAX(birth_rate(p->rates, species) - death, 1e-9);
    survival_guide guide = {death + net, net, tips / species};
    double bound = ddd_diversity_bound(p->rates, species, rarity + 5), work = 0, older[2];
    double included = 0, possible = 0;
    survival_chances(&guide, 1, older);
    for (int64_t i = 0; i <= p->splits; i++) {
        double lineages = (double)(data->founders + i), younger[2];
        survival_chances(&guide, data->ages[i] - interval_length(data, p, i), younger);
        double highest = lineages + most_doomed(lineages, MIN(older[1], younger[1]), rarity);
        if (p->missing) highest = MIN(highest, species + most_doomed(species, older[0], rarity));
        highest = MAX(MIN(highest, bound), i == p->splits ? species : lineages);
        double states = CHAIN_BLOCK * ceil((highest - lineages + 1) / CHAIN_BLOCK);
        states = MIN(states, most_states(data, p, i));
        set_window(data, p, i, states, &work);
        included += states;
        possible += most_states(data, p, i);
        memcpy(older, younger, sizeof older);
    }
    *is_exact = included == possible;
    /* Two passes that leave states out cost more than one that does not. */
    if (*is_exact || possible > 2 * included || p->skips_checks) return work;
    double exact_work = 0;
    for (int64_t i = 0; i <= p->splits; i++)
        exact_work += hidden_work(p->rates, data->founders + i, most_states(data, p, i),
                                  interval_length(data, p, i));
    if (exact_work > 2.4 * work) return work;
    for (int64_t i = 0; i <= p->splits; i++)
        workspace_of(data)->windows[i] = (int64_t)most_states(data, p, i);
    *is_exact = true;
    return exact_work;
}

/* Returns about the most that any history could give: that of pure birth, at the best rate for each
 * run of splits. Where a result falls far short of it, rarer histories can be the ones that count.
 */
static double best_conceivable(const likelihood *data, const problem *p)
{
    int64_t run = 2 * (int64_t)sqrt((double)p->splits) + 2;
    double best = 0, length = 0, splits = 0;
    for (int64_t i = 0; i <= p->splits; i++) {
        length += (double)(data->founders + i) * interval_length(data, p, i);
        if (i < p->splits) splits++;
        if (splits == 0 || (splits < (double)run && i < p->splits)) continue;
        double rate = MIN(splits / length, p->rates->lambda);
        best += splits * log(rate) - rate * length;
        length = splits = 0;
    }
    return best;
}

/* Computes the log weight of the missing species less `log_subsets`, with ever more states. */
static phylonn_status solve(phylonn_context *ctx, likelihood *data, const problem *p,
                            double log_subsets, double *value)
{
    const double usual = 3 - log(data->tolerance), best = best_conceivable(data, p);
    double rarity = usual;
    *value = NAN;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool is_exact;
        double work = plan_windows(data, p, rarity, &is_exact), before = *value;
        if (round == 0 && !is_exact && !p->skips_checks) work *= 2.4;
        if (!(data->work + work <= p->work_limit)) return likelihood_too_costly(ctx, data, work);
        hidden_pass pass = {.rates = p->rates, .splits = p->splits};
        RETURN_IF_FAILED(hidden_run(ctx, data, p->work_limit, &pass));
        *value = p->missing < pass.count ? pass.log_first - log_subsets : -INFINITY;
        for (int64_t n = 1; n <= p->missing && n < pass.count; n++) *value += log(pass.ratio[n]);
        if (isnan(*value) || *value == INFINITY) break;
        double rounding = 1e-14 * (fabs(*value) + p->rates->lambda * (double)data->tips);
        const bool is_steady =
            isfinite(*value) && fabs(*value - before) <= data->tolerance + rounding;
        const bool is_plausible = *value > best - 2 * rarity - sqrt((double)p->splits);
        const bool is_under_floor = *value < p->floor - 1 && best - rarity < p->floor;
        if (is_exact || is_steady || (p->skips_checks && is_plausible) || is_under_floor)
            return PHYLONN_OK;
        double shortfall = isfinite(*value) ? best - MAX(*value, p->floor) : 0;
        rarity = MAX(1.6 * rarity, usual + shortfall);
    }
    return likelihood_unsure(ctx);
}

static phylonn_status log_condition(phylonn_context *ctx, likelihood *data, const dependence *d,
                                    double work_limit, double *value)
{
    *value = 0;
    if (data->condition == GIVEN_SURVIVAL) return ddd_log_survival(ctx, data, d, work_limit, value);
    if (data->condition == GIVEN_NOTHING) return PHYLONN_OK;
    double species = (double)(data->tips + data->missing);
    problem size = {d, 0, data->splits + data->missing, -INFINITY, false, work_limit};
    return solve(ctx, data, &size, log(data->founders == 2 ? species * (species + 1) / 6 : species),
                 value);
}

static void release_workspace(void *contents)
{
    ddd_workspace *workspace = contents;
    mem_free(workspace->births);
    mem_free(workspace->deaths);
    mem_free(workspace->vectors);
    mem_free(workspace->orders);
    mem_free(workspace->windows);
    mem_free(workspace->states);
}

phylonn_status ddd_log_likelihood(phylonn_context *ctx, likelihood *data, const double *parameters,
                                  double *value)
{
    bool grows = parameters[LAMBDA] > parameters[MU];
    if (isinf(parameters[CAPACITY]) && (grows || data->model->variant == SPECIATION_LINEAR))
        return bd_model.log_likelihood(ctx, data, parameters, value);
    *value = -INFINITY;
    if (!grows || parameters[CAPACITY] == 0) return PHYLONN_OK;
    if (is_power(data->model->variant) && parameters[MU] == 0)
        return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                        "this form of diversity dependence needs mu above 0");
    dependence d = dependence_of(data->model->variant, parameters);
    if (isinf(d.balance)) return bd_model.log_likelihood(ctx, data, parameters, value);
    if ((double)(data->tips + data->missing) > MAX(ceil(d.ceiling), (double)data->founders))
        return PHYLONN_OK;

    RETURN_IF_FAILED(
        lazy_block_open(ctx, &data->workspace, sizeof(ddd_workspace), release_workspace));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, workspace_of(data)->windows, data->splits + 1));
    const double work_limit = data->work + data->most_work;
    problem whole = {&d, data->splits, data->missing, 0, data->skips_checks, work_limit};
    double condition;
    RETURN_IF_FAILED(log_condition(ctx, data, &d, work_limit, &condition));
    whole.floor = data->floor + condition;
    RETURN_IF_FAILED(solve(ctx, data, &whole, data->log_subsets, value));
    *value -= condition;
    return PHYLONN_OK;
}
