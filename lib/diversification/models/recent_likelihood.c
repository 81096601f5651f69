#include "diversification/models/recent_likelihood.h"

/* The bins run from the start to the present, and each is narrower than the last by one factor. */
enum { BINS = 96 };
#define YOUNGEST_EDGE 2e-4

/* Splits whose ages are within this factor are handled together. */
#define SAME_AGE 1.005

/* The grids of ages and strengths. That of thinning is finer for a larger tree, since such a tree
 * tells those values more precisely. */
enum { EXCESS_AGES = 8, EXCESS_STRENGTHS = 4, EXCESS_STRETCHES = 6 };
enum { LEAST_THINNING_AGES = 16, MOST_THINNING_AGES = 96, MOST_THINNING_STRENGTHS = 48 };

/* A term this far below the largest, in log units, is not added. */
#define NEGLIGIBLE 20

/* What thinning from one age needs. `exposure` is the mean over each bin of the number of lineages
 * times thinning_reach(). */
typedef struct thinning_terms {
    double exposure[BINS];
    double log_seen[MOST_THINNING_STRENGTHS]; /* The log of the chance that every split is seen. */
} thinning_terms;

/* What an excess below one age needs. That time is cut into equal stretches. */
typedef struct excess_terms {
    double age, lineages; /* `lineages` is their mean number below that age. */
    double splits[EXCESS_STRETCHES];
    int bins[EXCESS_STRETCHES]; /* The bin of the mean age of each stretch's splits. */
} excess_terms;

typedef struct recent_terms {
    double edges[BINS + 1]; /* Bin i runs from the age edges[i] down to edges[i + 1]. */
    double crown;           /* The crown's age, which is below 1 if the start is the stem. */
    weighted_age *splits;   /* The splits after the crown, oldest first. */
    int64_t split_count;
    thinning_terms *thinnings;
    int thinning_ages, thinning_strengths;
    double thinned_away[MOST_THINNING_STRENGTHS]; /* One less each strength. */
    excess_terms excesses[EXCESS_AGES];
    double excess_strengths[EXCESS_STRENGTHS];
    double pulled[BINS + 1]; /* The integral of p up to each edge, at the last parameters. */
} recent_terms;

static void release_terms(void *contents)
{
    recent_terms *terms = contents;
    mem_free(terms->splits);
    mem_free(terms->thinnings);
}

static double midpoint(int index, int count)
{
    return (index + 0.5) / count;
}

static int bin_of(const recent_terms *terms, double age)
{
    int bin = BINS - 1;
    while (bin > 0 && terms->edges[bin] < age) bin--;
    return bin;
}

static phylonn_status group_splits(phylonn_context *ctx, const likelihood *data,
                                   recent_terms *terms)
{
    terms->split_count = 0;
    for (int64_t first = 3 - data->founders, end; first <= data->splits; first = end) {
        double sum = 0;
        for (end = first; end <= data->splits && SAME_AGE * data->ages[end] >= data->ages[first];
             end++)
            sum += data->ages[end];
        const double count = (double)(end - first);
        RETURN_IF_FAILED(MEM_RESERVE(ctx, terms->splits, terms->split_count + 1));
        terms->splits[terms->split_count++] = (weighted_age){sum / count, count};
    }
    return PHYLONN_OK;
}

/* Integrates thinning_reach() between two ages that are close, by Simpson's rule. */
static double reach_between(double from_age, double older, double younger)
{
    const double sum = thinning_reach(from_age, older) + thinning_reach(from_age, younger) +
                       4 * thinning_reach(from_age, (older + younger) / 2);
    return (older - younger) * sum / 6;
}

static void find_exposure(const recent_terms *terms, double from_age, double *exposure)
{
    const weighted_age *next = terms->splits, *end = next + terms->split_count;
    double lineages = 2;
    for (int bin = 0; bin < BINS; bin++) {
        const double foot = terms->edges[bin + 1];
        double age = MAX(foot, MIN(terms->edges[bin], terms->crown)), sum = 0;
        for (; next < end && next->age > foot; next++) {
            sum += lineages * reach_between(from_age, age, next->age);
            lineages += next->weight;
            age = next->age;
        }
        sum += lineages * reach_between(from_age, age, foot);
        exposure[bin] = sum / (terms->edges[bin] - foot);
    }
}

static double log_chance_seen(const recent_terms *terms, double from_age, double thinned_away)
{
    double sum = 0;
    for (const weighted_age *split = terms->splits; split < terms->splits + terms->split_count;
         split++)
        sum += split->weight * log1p(-thinned_away * thinning_reach(from_age, split->age));
    return sum;
}

static phylonn_status prepare_thinnings(phylonn_context *ctx, int64_t tips, recent_terms *terms)
{
    const int wanted = (int)sqrt((double)tips);
    terms->thinning_ages = MAX((int)LEAST_THINNING_AGES, MIN(wanted, (int)MOST_THINNING_AGES));
    terms->thinning_strengths = terms->thinning_ages * MOST_THINNING_STRENGTHS / MOST_THINNING_AGES;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, terms->thinnings, terms->thinning_ages));
    for (int j = 0; j < terms->thinning_strengths; j++)
        terms->thinned_away[j] =
            1 -
            distortion_at(DISTORTION_THINNED, 0, midpoint(j, terms->thinning_strengths)).strength;
    for (int i = 0; i < terms->thinning_ages; i++) {
        const double age =
            terms->crown *
            distortion_at(DISTORTION_THINNED, midpoint(i, terms->thinning_ages), 0).age;
        find_exposure(terms, age, terms->thinnings[i].exposure);
        for (int j = 0; j < terms->thinning_strengths; j++)
            terms->thinnings[i].log_seen[j] = log_chance_seen(terms, age, terms->thinned_away[j]);
    }
    return PHYLONN_OK;
}

static excess_terms excess_below(const recent_terms *terms, double age)
{
    excess_terms excess = {.age = age, .lineages = 2};
    double summed_ages[EXCESS_STRETCHES] = {0};
    for (const weighted_age *split = terms->splits; split < terms->splits + terms->split_count;
         split++) {
        excess.lineages += split->weight * MIN(1.0, split->age / age);
        if (split->age >= age) continue;
        const int stretch = MIN((int)(EXCESS_STRETCHES * split->age / age), EXCESS_STRETCHES - 1);
        excess.splits[stretch] += split->weight;
        summed_ages[stretch] += split->weight * split->age;
    }
    for (int i = 0; i < EXCESS_STRETCHES; i++)
        if (excess.splits[i] > 0) excess.bins[i] = bin_of(terms, summed_ages[i] / excess.splits[i]);
    return excess;
}

phylonn_status observed_likelihood_load(phylonn_context *ctx, const phylonn_model *model,
                                        const clade_data *clade, likelihood_form form,
                                        recent_setting recent, likelihood *data)
{
    RETURN_IF_FAILED(likelihood_load(ctx, model, clade, form, data));
    if (recent == RECENT_NONE || !model->type->single_chances) return PHYLONN_OK;
    data->recent = recent;
    RETURN_IF_FAILED(lazy_block_open(ctx, &data->distortions, sizeof(recent_terms), release_terms));
    recent_terms *terms = data->distortions.contents;
    for (int i = 0; i < BINS; i++) terms->edges[i] = pow(YOUNGEST_EDGE, (double)i / (BINS - 1));
    terms->crown = data->ages[2 - data->founders];
    RETURN_IF_FAILED(group_splits(ctx, data, terms));
    for (int i = 0; i < EXCESS_AGES; i++) {
        const distortion excess = distortion_at(DISTORTION_EXCESS, midpoint(i, EXCESS_AGES), 0);
        terms->excesses[i] = excess_below(terms, terms->crown * excess.age);
    }
    for (int j = 0; j < EXCESS_STRENGTHS; j++)
        terms->excess_strengths[j] =
            distortion_at(DISTORTION_EXCESS, 0, midpoint(j, EXCESS_STRENGTHS)).strength;
    return prepare_thinnings(ctx, data->tips, terms);
}

/* Fills `pulled`. The integral of p up to an age is the log of the mean number of tips that a
 * lineage of that age leaves, if it leaves any. */
static phylonn_status integrate_pulled_rate(phylonn_context *ctx, likelihood *data,
                                            const double *parameters)
{
    recent_terms *terms = data->distortions.contents;
    double *pulled = terms->pulled;
    RETURN_IF_FAILED(
        data->model->type->single_chances(ctx, data, parameters, terms->edges, BINS, pulled));
    const double missing = (double)data->missing / (double)(data->tips + data->missing);
    for (int i = 0; i < BINS; i++)
        pulled[i] = (data->missing ? log1p(missing * expm1(pulled[i])) : 0) - pulled[i];
    return PHYLONN_OK;
}

/* Returns p within a bin. It is kept above 0, which rounding could otherwise reach. */
static double pulled_rate(const recent_terms *terms, int bin)
{
    const double rise = terms->pulled[bin] - terms->pulled[bin + 1];
    return MAX(1e-30, rise / (terms->edges[bin] - terms->edges[bin + 1]));
}

/* A gap is spared the splits that were due within it. `age` must lie in the bin. */
static double gap_ratio(const likelihood *data, const recent_terms *terms, int bin, double age)
{
    const double within = pulled_rate(terms, bin) * (age - terms->edges[bin + 1]);
    return (double)data->tips * (terms->pulled[bin + 1] + within);
}

/* Returns the number of splits that were due within the reach of a thinning. */
static double splits_due(const recent_terms *terms, const double *exposure)
{
    double sum = 0;
    for (int bin = 0; bin < BINS; bin++)
        sum += exposure[bin] * (terms->pulled[bin] - terms->pulled[bin + 1]);
    return sum;
}

static double excess_ratio(const recent_terms *terms, const excess_terms *excess, double strength)
{
    double sum = -strength * excess->lineages;
    for (int i = 0; i < EXCESS_STRETCHES; i++)
        if (excess->splits[i] > 0)
            sum += excess->splits[i] *
                   log1p(strength / excess->age / pulled_rate(terms, excess->bins[i]));
    return sum;
}

/* A sum of numbers that are given by their logs. It stands for `sum` times e^level. */
typedef struct log_sum {
    double level, sum;
} log_sum;

static void add_term(log_sum *total, double term)
{
    if (term > total->level) {
        total->sum = total->sum * exp(total->level - term) + 1;
        total->level = term;
    } else if (term > total->level - NEGLIGIBLE) {
        total->sum += exp(term - total->level);
    }
}

static double log_prior(const likelihood *data, distortion_kind kind)
{
    return log(distortion_probability(kind, data->missing > 0));
}

/* A gap cannot reach past the youngest split. The ratio can rise steeply up to there, so it is
 * integrated as an exponential within each bin. */
static void add_gaps(const likelihood *data, const recent_terms *terms, log_sum *total)
{
    const distortion_prior *prior = &distortion_priors[DISTORTION_GAP];
    const double weight =
        log_prior(data, DISTORTION_GAP) - log(log(prior->most_age / prior->least_age));
    const double oldest = MIN(terms->crown * prior->most_age, data->ages[data->splits]);
    double from = terms->crown * prior->least_age;
    for (int bin = bin_of(terms, from); from < oldest; bin--) {
        const double to = MIN(oldest, terms->edges[bin]);
        const double first = gap_ratio(data, terms, bin, from) - log(from);
        const double last = gap_ratio(data, terms, bin, to) - log(to);
        const double slope = fabs(last - first) + 1e-12;
        add_term(total, weight + MAX(first, last) + log((to - from) * -expm1(-slope) / slope));
        from = to;
    }
}

static void add_thinnings(const likelihood *data, const recent_terms *terms, log_sum *total)
{
    const double weight =
        log_prior(data, DISTORTION_THINNED) - log(terms->thinning_ages * terms->thinning_strengths);
    for (int i = 0; i < terms->thinning_ages; i++) {
        const double due = splits_due(terms, terms->thinnings[i].exposure);
        for (int j = 0; j < terms->thinning_strengths; j++)
            add_term(total,
                     weight + terms->thinnings[i].log_seen[j] + terms->thinned_away[j] * due);
    }
}

static void add_excesses(const likelihood *data, const recent_terms *terms, log_sum *total)
{
    const double weight = log_prior(data, DISTORTION_EXCESS) - log(EXCESS_AGES * EXCESS_STRENGTHS);
    for (int i = 0; i < EXCESS_AGES; i++)
        for (int j = 0; j < EXCESS_STRENGTHS; j++)
            add_term(total,
                     weight + excess_ratio(terms, &terms->excesses[i], terms->excess_strengths[j]));
}

/* The plain likelihood asks that exactly the missing species branch off the tree. A distortion
 * changes the count of species along with the tips, so then the count gives only the share that was
 * sampled. This returns what that adds to the log-likelihood. Each species is taken to have been
 * sampled with that chance, and one more factor of it turns a density of shares into one of counts.
 */
static double loosen_count(const likelihood *data)
{
    if (!data->missing) return 0;
    const double share = (double)data->tips / (double)(data->tips + data->missing);
    double sum = (double)(data->tips + 1) * log(share);
    for (int64_t i = 0; i <= data->splits; i++)
        sum -= 2 * (double)(i ? 1 : data->founders) *
               log(share + (1 - share) * exp(data->log_single[i]));
    return sum - data->log_missing_factor;
}

/* The tree is then complete up to its youngest split, after which all the missing species arose. */
static void add_counted(const likelihood *data, log_sum *total)
{
    const double tips = (double)data->tips, missing = (double)data->missing;
    const double log_ways = data->log_subsets + log(tips / (tips + missing));
    const double log_splitting = log(-expm1(data->log_single[data->splits]));
    add_term(total, log_prior(data, DISTORTION_COUNTED) - data->log_missing_factor + log_ways +
                        missing * log_splitting);
}

phylonn_status observed_log_likelihood(phylonn_context *ctx, likelihood *data,
                                       const double *parameters, double *value)
{
    RETURN_IF_FAILED(data->model->type->log_likelihood(ctx, data, parameters, value));
    if (data->recent == RECENT_NONE || *value == -INFINITY) return PHYLONN_OK;
    RETURN_IF_FAILED(integrate_pulled_rate(ctx, data, parameters));
    const recent_terms *terms = data->distortions.contents;
    log_sum total = {-INFINITY, 0};
    add_thinnings(data, terms, &total);
    add_gaps(data, terms, &total);
    add_excesses(data, terms, &total);
    total.level += loosen_count(data);
    add_term(&total, log_prior(data, DISTORTION_NONE));
    if (data->missing) add_counted(data, &total);
    data->work +=
        NANOSECOND * (3000 + terms->thinning_ages * (BINS + 4 * terms->thinning_strengths));
    if (data->missing) data->work += 20 * NANOSECOND * (double)data->splits;
    *value += total.level + log(total.sum);
    return isfinite(*value) ? PHYLONN_OK : likelihood_unsure(ctx);
}

phylonn_status distortion_log_ratio(phylonn_context *ctx, likelihood *data,
                                    const double *parameters, distortion given, double *ratio)
{
    RETURN_IF_FAILED(integrate_pulled_rate(ctx, data, parameters));
    const recent_terms *terms = data->distortions.contents;
    const double age = terms->crown * given.age;
    if (given.kind == DISTORTION_GAP) {
        const bool is_possible = age <= data->ages[data->splits];
        *ratio = is_possible ? gap_ratio(data, terms, bin_of(terms, age), age) : -(double)INFINITY;
    } else if (given.kind == DISTORTION_THINNED) {
        double exposure[BINS];
        find_exposure(terms, age, exposure);
        *ratio = log_chance_seen(terms, age, 1 - given.strength) +
                 (1 - given.strength) * splits_due(terms, exposure);
    } else {
        const excess_terms excess = excess_below(terms, age);
        *ratio = excess_ratio(terms, &excess, given.strength);
    }
    return PHYLONN_OK;
}
