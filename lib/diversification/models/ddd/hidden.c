/* The weights of hidden species through time, by uniformization. It never subtracts, so every
 * weight is accurate, however small: the small ones are often those that count. */
#include "core/back_end.h"
#include "diversification/models/ddd/ddd.h"

enum { VECTORS = 6, PADDING = 2 * CHAIN_BLOCK };

/* A series may grow this much in log units, of which a double holds 709. */
#define MOST_GROWTH 600
#define MOST_RATE 1e9 /* Past this, rounding in the rates alone would show. */
#define FIRST_REACH 0.4
#define SECONDS_BETWEEN_POLLS 0.01

static double leaving_rate(const dependence *d, double living)
{
    return (birth_rate(d, living) + death_rate(d, living)) * living;
}

static double fastest_rate(const dependence *d, double lowest, double highest)
{
    double rate = MAX(leaving_rate(d, lowest), leaving_rate(d, highest));
    double peak = (1 + d->mu / d->lambda) * d->ceiling / 2;
    return peak > lowest && peak < highest ? MAX(rate, leaving_rate(d, peak)) : rate;
}

static double series_work(double terms, double states)
{
    return NANOSECOND * (60 + (terms + 4) * (5 + 0.1 * states));
}

double hidden_work(const dependence *d, int64_t lineages, double states, double duration)
{
    double rate = fastest_rate(d, (double)lineages, (double)lineages + states - 1);
    /* The weights settle within a few dozen e-foldings of growth. */
    double jumps = rate * MIN(duration, 50 / (d->lambda - d->mu));
    return series_work(8 + 7 * sqrt(jumps) + 1.25 * jumps, states);
}

/* Gives each state that has no weight yet the ratio that the first term to reach it would give. */
static void guess_ratios(const chain_step *step)
{
    for (int64_t n = step->reached; n < step->count; n++)
        step->ratio[n] = step->birth[n - 1] * ((double)n + 2 * step->lineages - 1) *
                         step->duration / (double)(n - step->reached + 1);
}

static void choose_duration(const kernel_table *kernels, chain_step *step, double left)
{
    step->duration = MIN(left, MOST_GROWTH / step->rate);
    guess_ratios(step);
    kernels->chain_prepare(step);
    double longest = MOST_GROWTH / (step->rate + step->most_growth);
    if (!(longest < step->duration)) return;
    step->duration = longest;
    if (step->reached == step->count) return;
    guess_ratios(step);
    kernels->chain_prepare(step);
}

/* Returns the error allowed in a step. Half of the whole is shared out by time. The other half is
 * shared among the intervals between splits, each of which gives its share to its last step. */
static double allowance(const likelihood *data, double span, double left)
{
    const double interval_share = span == left ? 1 / (double)(data->splits + 1) : 0;
    return data->tolerance * (span + interval_share) / 2;
}

/* Takes one step of the time that is `left`, by whichever method is cheaper. `*reach` is the span
 * with which to try a long, stiff step, times the spread of the states' growth rates. */
static phylonn_status take_step(phylonn_context *ctx, likelihood *data, chain_step *step,
                                double *left, double *reach, double *log_first)
{
    const kernel_table *kernels = host_kernels(ctx);
    const double states = (double)step->count;
    choose_duration(kernels, step, *left);
    double span = MIN(*left, *reach / (step->most_growth - step->least_growth));
    if (step->reached == step->count &&
        series_work(step->rate * span, states) > 1.5 * stiff_work(states)) {
        bool has_moved;
        step->tolerance = MAX(1e-12, allowance(data, span, *left));
        RETURN_IF_FAILED(stiff_advance(ctx, data, step, span, log_first, &has_moved));
        *reach = has_moved ? MIN(1.3 * *reach, 1.0)
                           : span * (step->most_growth - step->least_growth) / 3;
        if (has_moved) *left -= span;
        return PHYLONN_OK;
    }
    /* The terms left out add up to several times the first of them. */
    step->tolerance = 1e-16 + allowance(data, step->duration, *left) /
                                  (2 + sqrt(step->rate * step->duration) / 2);
    int64_t terms = step->duration > 0 ? kernels->chain_advance(step) : 0;
    if (terms == 0) return likelihood_unsure(ctx);
    *log_first += log(step->sum[0]) - step->rate * step->duration;
    step->reached = step->count;
    *left -= step->duration;
    *reach = MIN(1.3 * *reach, MAX(*reach, FIRST_REACH));
    data->work += series_work((double)terms, states);
    return PHYLONN_OK;
}

static phylonn_status cross_interval(phylonn_context *ctx, likelihood *data, double work_limit,
                                     chain_step *step, double left, double *log_first)
{
    for (double reach = FIRST_REACH; left > 0;) {
        double before = data->work;
        RETURN_IF_FAILED(take_step(ctx, data, step, &left, &reach, log_first));
        if (data->work > work_limit) return likelihood_too_costly(ctx, data, 2 * data->most_work);
        if ((int64_t)(before / SECONDS_BETWEEN_POLLS) <
            (int64_t)(data->work / SECONDS_BETWEEN_POLLS))
            RETURN_IF_FAILED(ctx_poll(ctx));
    }
    return PHYLONN_OK;
}

static phylonn_status lay_out(phylonn_context *ctx, likelihood *data, const hidden_pass *pass,
                              chain_step *step)
{
    ddd_workspace *space = workspace_of(data);
    int64_t widest = 0, highest = 0;
    for (int64_t i = 0; i <= pass->splits; i++) {
        widest = MAX(widest, space->windows[i]);
        highest = MAX(highest, data->founders + i + space->windows[i]);
    }
    int64_t stride = CHAIN_BLOCK * parts_of(widest + PADDING, CHAIN_BLOCK);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, space->vectors, VECTORS * stride));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, space->births, highest + PADDING));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, space->deaths, highest + PADDING));
    for (int64_t living = 0; living < highest + PADDING; living++) {
        space->births[living] = birth_rate(pass->rates, (double)MIN(living, highest));
        space->deaths[living] = death_rate(pass->rates, (double)MIN(living, highest));
    }
    double **vectors[VECTORS] = {&step->ratio, &step->below, &step->stay,
                                 &step->above, &step->term,  &step->sum};
    for (int i = 0; i < VECTORS; i++) *vectors[i] = space->vectors + i * stride;
    for (int64_t n = 0; n < stride; n++) space->vectors[n] = 1;
    return PHYLONN_OK;
}

/* A split multiplies each weight by the speciation rate at its diversity. */
static void apply_split(chain_step *step, double *log_first)
{
    *log_first += log(step->birth[0]);
    if (step->birth[step->reached - 1] == 0) step->reached--;
    double *restrict ratio = step->ratio;
    const double *restrict birth = step->birth;
    for (int64_t n = 1, reached = step->reached; n < reached; n++)
        ratio[n] *= birth[n] / birth[n - 1];
}

phylonn_status hidden_run(phylonn_context *ctx, likelihood *data, double work_limit,
                          hidden_pass *pass)
{
    chain_step step = {.reached = 1};
    RETURN_IF_FAILED(lay_out(ctx, data, pass, &step));
    pass->log_first = 0;
    for (int64_t i = 0; i <= pass->splits; i++) {
        int64_t lineages = data->founders + i;
        step.birth = workspace_of(data)->births + lineages;
        step.death = workspace_of(data)->deaths + lineages;
        step.lineages = (double)lineages;
        step.count = workspace_of(data)->windows[i];
        step.reached = MIN(step.reached, step.count);
        step.rate = fastest_rate(pass->rates, step.lineages, (double)(lineages + step.count - 1));
        if (!(step.rate <= MOST_RATE)) return likelihood_unsure(ctx);
        double end = i < pass->splits ? data->ages[i + 1] : 0;
        RETURN_IF_FAILED(
            cross_interval(ctx, data, work_limit, &step, data->ages[i] - end, &pass->log_first));
        if (i < pass->splits) apply_split(&step, &pass->log_first);
    }
    pass->ratio = step.ratio;
    pass->count = step.reached;
    return isfinite(pass->log_first) ? PHYLONN_OK : likelihood_unsure(ctx);
}
