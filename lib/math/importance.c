#include "math/importance.h"

#include "core/memory.h"
#include "core/random.h"

enum { MOST_ROUNDS = 80, MOST_FIT_POINTS = 3000 };

#define LEAST_TO_FIT 50.0 /* With fewer effective draws than this, the weights are tempered. */

void importance_release(importance_sample *sample)
{
    mem_free(sample->draws);
    mem_free(sample->probits);
    mem_free(sample->standard.numbers);
    mem_free(sample->proposal.numbers);
    mem_free(sample->used.numbers);
    mem_free(sample->points);
}

phylonn_status importance_begin(phylonn_context *ctx, int64_t dimensions, importance_sample *sample)
{
    gaussian_list *lists[] = {&sample->standard, &sample->proposal, &sample->used};
    for (int i = 0; i < COUNT_OF(lists); i++)
        *lists[i] = (gaussian_list){dimensions, 0, lists[i]->numbers};
    sample->count = 0;
    sample->effective = 0;
    return gaussian_append(ctx, &sample->standard, NULL);
}

bool importance_is_remote(const importance_sample *sample, int64_t draw)
{
    const double *z = importance_probits(sample, draw);
    double squares = 0;
    for (int64_t i = 0; i < sample->proposal.dimensions; i++) squares += z[i] * z[i];
    return !(squares < 200);
}

/* Takes `number` draws from a Gaussian, or from a copy that is twice as wide. `*owed` carries the
 * fractions of a draw from one call to the next. */
static phylonn_status draw_from(phylonn_context *ctx, importance_sample *s, gaussian source,
                                double number, bool is_wide, double *owed)
{
    *owed += number;
    const int64_t count = (int64_t)*owed, end = s->count + count;
    *owed -= (double)count;
    if (count == 0) return PHYLONN_OK;
    RETURN_IF_FAILED(gaussian_append(ctx, &s->used, &source));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, s->draws, end));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, s->probits, end * source.dimensions));
    const gaussian part = gaussian_at(&s->used, s->used.count - 1);
    *part.weight = (double)count;
    for (int64_t d = 0; is_wide && d < part.dimensions; d++) part.precision[d] /= 2;
    while (s->count < end) {
        const int64_t index = s->count++;
        s->draws[index] = (importance_draw){0};
        gaussian_draw(part, index + 1, importance_probits(s, index));
    }
    return PHYLONN_OK;
}

static double log_weight(const importance_draw *draw)
{
    return isfinite(draw->loglik) ? draw->loglik - log(draw->density) : -(double)INFINITY;
}

/* Sets the draws' weights, tempered by raising them to `power`. Returns their effective number. */
static double set_weights(importance_sample *s, double power)
{
    importance_draw *draws = s->draws, *end = draws + s->count;
    double top = -INFINITY, sum = 0, squares = 0;
    for (importance_draw *draw = draws; draw < end; draw++) {
        draw->weight = log_weight(draw);
        top = fmax(top, draw->weight);
    }
    if (!isfinite(top)) return 0;
    for (importance_draw *draw = draws; draw < end; draw++) {
        draw->weight = exp(power * (draw->weight - top));
        sum += draw->weight;
        squares += draw->weight * draw->weight;
    }
    s->log_total = top + log(sum);
    return sum * sum / squares;
}

/* Takes `count` more draws, and weighs all draws again. Most come from the proposal. The rest come
 * from a wider copy of it and from the prior, which guard against tails that it misses. */
static phylonn_status draw_round(phylonn_context *ctx, const importance_target *target,
                                 importance_sample *s, double count, double prior_share)
{
    const int64_t old_draws = s->count, old_parts = s->used.count;
    const gaussian prior = gaussian_at(&s->standard, 0);
    double owed = 0.5;
    for (int is_wide = 0; is_wide <= 1; is_wide++) {
        const double number = count * ((1 - prior_share) * (is_wide ? 0.12 : 0.88));
        for (int64_t i = 0; i < s->proposal.count; i++) {
            const gaussian part = gaussian_at(&s->proposal, i);
            RETURN_IF_FAILED(draw_from(ctx, s, part, *part.weight * number, is_wide, &owed));
        }
    }
    RETURN_IF_FAILED(draw_from(ctx, s, prior, count * prior_share, false, &owed));
    RETURN_IF_FAILED(target->weigh(ctx, target->user, s, old_draws));
    for (int64_t i = 0; i < s->count; i++) {
        const double *z = importance_probits(s, i);
        double sum = 0;
        if (!isfinite(s->draws[i].loglik)) continue;
        /* An old draw already has the density of the old parts. */
        for (int64_t part = i < old_draws ? old_parts : 0; part < s->used.count; part++)
            sum += gaussian_density(gaussian_at(&s->used, part), z);
        s->draws[i].density += sum / gaussian_density(prior, z);
    }
    s->effective = set_weights(s, 1);
    return PHYLONN_OK;
}

/* Fits the proposal to the draws so far. */
static phylonn_status adapt(phylonn_context *ctx, importance_sample *s)
{
    enum { RUN = 30, LEAST_POINTS = 8 };
    double effective = s->effective, low = -20, high = 0, total = 0;
    for (int halving = 0; s->effective < LEAST_TO_FIT && halving < 30; halving++) {
        const double log_power = (low + high) / 2;
        effective = set_weights(s, exp(log_power));
        if (effective > LEAST_TO_FIT)
            low = log_power;
        else
            high = log_power;
    }
    RETURN_IF_FAILED(MEM_RESERVE(ctx, s->points, s->count));
    /* Many draws are thinned in whole runs, since a run of quasi-random points is evenly spread. */
    int64_t count = 0, stride = 1 + (int64_t)effective / MOST_FIT_POINTS;
    for (int64_t i = 0; i < s->count; i++) {
        const double weight = s->draws[i].weight;
        if (weight < 1e-5 || i / RUN % stride != 0) continue;
        s->points[count++] = (weighted_point){importance_probits(s, i), weight};
        total += weight;
    }
    for (int64_t i = 0; i < count; i++) s->points[i].weight *= effective / total;
    s->proposal.count = 0;
    if (count < LEAST_POINTS) return PHYLONN_OK;
    /* A Gaussian has about d^2/2 numbers to fit. With too few draws for each, the proposal follows
     * their noise, which biases the marginal likelihood downwards. */
    const double draws_per_part = MAX(30.0, 3 * pow((double)s->proposal.dimensions, 2));
    const int64_t parts =
        (int64_t)MIN((double)MOST_FITTED_GAUSSIANS, 1 + effective / draws_per_part);
    return gaussians_fit(ctx, s->points, count, parts, &s->proposal);
}

phylonn_status importance_run(phylonn_context *ctx, const importance_target *target,
                              importance_sample *s)
{
    double count = target->first_round, prior_share = target->first_prior_share;
    /* This counts the fits to untempered weights. Until there are two, a mode may be missing. */
    int fits = target->is_trusted ? 2 : 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const double before = s->effective;
        RETURN_IF_FAILED(draw_round(ctx, target, s, count, s->proposal.count ? prior_share : 1));
        const double wanted = target->wanted(target->user, s->effective);
        const double efficiency = (s->effective - before) / count;
        if (s->effective >= wanted && fits >= 2) return PHYLONN_OK;
        if (s->effective == 0 && s->count > 50000) return PHYLONN_OK;
        if (efficiency < 0.5 || fits < 2) {
            if (s->effective >= LEAST_TO_FIT) fits++;
            RETURN_IF_FAILED(adapt(ctx, s));
            count = MAX(target->least_round, MIN(2 * s->effective, 1.5 * (wanted - s->effective)));
        } else {
            count = MAX(32.0, 1.05 * (wanted - s->effective) / MIN(efficiency, 0.95));
        }
        if (s->proposal.count == 0) count = (double)s->count;
        prior_share = target->prior_share;
    }
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                    "the posterior is too irregular to be sampled reliably; narrow the prior's "
                    "ranges, or use maximum likelihood");
}

void importance_resample(const importance_sample *sample, int64_t count, int64_t *chosen)
{
    random_stream random = random_open(0, RANDOM_SHUFFLE, 0);
    double total = 0, passed = sample->draws[0].weight;
    for (int64_t i = 0; i < sample->count; i++) total += sample->draws[i].weight;
    for (int64_t i = 0, draw = 0; i < count; i++) {
        while (passed < total * ((double)i + 0.5) / (double)count)
            passed += sample->draws[++draw].weight;
        /* Each choice goes to a random place, whose holder moves to the end (Fisher and Yates). */
        int64_t place = random_below(&random, i + 1);
        chosen[i] = place < i ? chosen[place] : draw;
        chosen[place] = draw;
    }
}
