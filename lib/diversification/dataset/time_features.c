/* Computes the features of the branching times. Each changes continuously with the ages, so
 * rounding in a file cannot flip an answer. */
#include "diversification/dataset/features.h"

#include <math.h>

enum { GRID_AGES = 64, LEVELS = 32, DECAY_RATES = 14, YOUNG_RANKS = 10 };

typedef struct ltt_curve {
    const double *ages;
    int64_t splits;
    double scale; /* to a crown age of 10 */
} ltt_curve;

/* The age of split `rank`, from 0 at the crown; it need not be whole. */
static double age_at_rank(const ltt_curve *curve, double rank)
{
    int64_t below = MIN((int64_t)rank, curve->splits - 2);
    double older = curve->ages[below], younger = curve->ages[below + 1];
    return curve->scale * (older + (rank - (double)below) * (younger - older));
}

/* The grid is denser near the present, where most splits are. */
static float *add_lineage_counts(const ltt_curve *curve, float *out)
{
    int64_t split = curve->splits - 1;
    for (int i = 1; i <= GRID_AGES; i++) {
        double u = i / (GRID_AGES + 1.0), age = 10 * u * (0.35 + 0.65 * u * u) / curve->scale;
        while (curve->ages[split] <= age) split--;
        double lineages = (double)split + 2, older = curve->ages[split];
        if (split + 1 < curve->splits) lineages += (older - age) / (older - curve->ages[split + 1]);
        *out++ = (float)log(lineages / (double)(curve->splits + 1));
    }
    return out;
}

static float *add_level_ages(const ltt_curve *curve, float *out)
{
    double step = pow((double)(curve->splits + 1) / 2, 1.0 / LEVELS), lineages = 2;
    for (int i = 0; i < LEVELS; i++) {
        lineages *= step;
        *out++ = (float)age_at_rank(curve, lineages - 2);
    }
    return out;
}

/* Total length, and sums of exp(-r age): the birth-death likelihood is nearly made of these.
 * The rates r double along two chains, so that squaring replaces all but two calls of exp. */
static float *add_sums(const ltt_curve *curve, float *out)
{
    double length = curve->ages[0], sums[DECAY_RATES] = {0};
    for (int64_t i = 0; i < curve->splits; i++) {
        double age = curve->ages[i] * curve->scale;
        double decay[2] = {exp(-0.2 * age), exp(-0.2 * M_SQRT2 * age)};
        length += curve->ages[i];
        for (int j = 0; j < DECAY_RATES; j++) {
            sums[j] += decay[j % 2];
            decay[j % 2] *= decay[j % 2];
        }
    }
    double tips = (double)curve->splits + 1;
    *out++ = (float)log(length * curve->scale / tips);
    for (int j = 0; j < DECAY_RATES; j++) *out++ = (float)log((0.5 + sums[j]) / tips);
    return out;
}

/* In a clade at its ceiling, the last few splits tell how fast species are replaced. */
static void add_youngest_ages(const ltt_curve *curve, float *out)
{
    double splits = (double)curve->splits, step = pow(splits, 1.0 / YOUNG_RANKS), from_last = 1;
    for (int i = 0; i < YOUNG_RANKS; i++) {
        *out++ = (float)log(0.05 + age_at_rank(curve, splits - from_last));
        from_last *= step;
    }
}

void time_features(const double *ages, int64_t tips, int64_t species, float *features)
{
    _Static_assert(3 + GRID_AGES + LEVELS + 1 + DECAY_RATES == PROFILE_FEATURES, "the layout");
    _Static_assert(PROFILE_FEATURES + 4 + YOUNG_RANKS == TIME_FEATURES, "the layout");
    ltt_curve curve = {ages, tips - 1, 10 / ages[0]};
    double n = (double)tips, all = (double)species;
    float *out = features;
    *out++ = (float)log(n);
    *out++ = (float)log(all);
    *out++ = (float)log(n / all);
    out = add_lineage_counts(&curve, out);
    out = add_level_ages(&curve, out);
    out = add_sums(&curve, out);
    *out++ = (float)(1 / sqrt(n));
    *out++ = (float)sqrt(all);
    *out++ = (float)(n / all);
    *out++ = (float)log1p(MAX(all - n, 0.0)); /* extinct tips can outnumber the species */
    add_youngest_ages(&curve, out);
}

void recent_features(const double *ages, int64_t tips, float *features)
{
    enum { COUNTED_AGES = 20 };
    static const int ranks[] = {1, 2, 3, 4, 5, 6, 8, 11, 16, 23, 32, 45};
    _Static_assert(COUNTED_AGES + COUNT_OF(ranks) == RECENT_FEATURES, "the layout");
    const int64_t splits = tips - 1;
    /* The number of splits below each of a series of ages, from 0.001 to 0.4 of the crown's. */
    const double step = pow(400, 1.0 / (COUNTED_AGES - 1));
    double age = 0.001 * ages[0];
    int64_t below = 0;
    for (int i = 0; i < COUNTED_AGES; i++) {
        while (ages[splits - 1 - below] <= age) below++;
        const double older = ages[splits - 1 - below], younger = below ? ages[splits - below] : 0;
        const double count = (double)below + (age - younger) / (older - younger);
        *features++ = (float)log((0.5 + count) / (double)tips);
        age *= step;
    }
    for (int i = 0; i < COUNT_OF(ranks); i++)
        *features++ = (float)log(3e-4 + ages[MAX(splits - ranks[i], 0)] / ages[0]);
}
