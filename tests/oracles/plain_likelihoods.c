/* Likelihoods written for plainness, in long double, sharing nothing with the library's. */
#include "oracles/oracles.h"

likelihood load_likelihood(const phylonn_model *model, const phylonn_tree *tree, int64_t species,
                           likelihood_form form)
{
    chronogram dated = {0};
    likelihood data = {0};
    const tree_requirements required = {
        .tolerance = DEFAULT_TOLERANCE, .min_tips = 2, .keeps_joined_tips = true};
    assert_ok(chronogram_fill(ctx, tree, required, &dated));
    assert_ok(likelihood_load(ctx, model, &(clade_data){tree, &dated, species}, form, &data));
    data.clade.dated = NULL;
    chronogram_release(&dated);
    return data;
}

typedef struct plain_chain {
    long double *birth, *death, *weights, *term;
    int64_t top; /* the highest diversity that has a state */
} plain_chain;

static void fill_rates(plain_chain *c, int variant, const double *p)
{
    long double lambda = p[0], mu = p[1], capacity = p[2];
    long double power = logl(lambda / mu) / logl(capacity + 1);
    for (int64_t living = 0; living <= c->top + 1; living++) {
        long double n = (long double)living, crowding = (lambda - mu) * n / capacity;
        c->birth[living] = variant == 0   ? fmaxl(0, lambda - crowding)
                           : variant == 1 ? fmaxl(0, lambda * (1 - n / capacity))
                           : variant == 2 ? lambda * powl(n + 1, -power)
                                          : lambda;
        c->death[living] = variant == 3   ? mu + crowding
                           : variant == 4 ? mu * powl(n + 1, power)
                                          : mu;
    }
}

static bool add_term(plain_chain *c, int64_t k, long double rate, long double factor)
{
    bool is_negligible = true;
    long double before = 0;
    for (int64_t n = 0, living = k; living <= c->top; n++, living++) {
        long double own = c->term[n], after = living < c->top ? c->term[n + 1] : 0;
        c->term[n] = factor * (c->birth[living - 1] * (long double)(living + k - 1) * before +
                               c->death[living + 1] * (long double)(n + 1) * after +
                               (rate - (c->birth[living] + c->death[living]) * living) * own);
        c->weights[n] += c->term[n];
        is_negligible &= c->term[n] <= 1e-14L * c->weights[n];
        before = own;
    }
    return is_negligible;
}

/* Returns the log of the factor taken out of the weights. */
static long double advance(plain_chain *c, int64_t k, long double duration)
{
    long double rate = 0, log_scale = 0;
    for (int64_t n = k; n <= c->top; n++) rate = fmaxl(rate, (c->birth[n] + c->death[n]) * n);
    int64_t steps = (int64_t)ceill(rate * duration / 500), count = c->top - k + 1;
    for (int64_t step = 0; step < steps; step++) {
        long double span = duration / steps, largest = 0;
        memcpy(c->term, c->weights, (size_t)count * sizeof *c->term);
        for (int j = 1; !add_term(c, k, rate, span / j) || j < rate * span; j++) continue;
        for (int64_t n = 0; n < count; n++) largest = fmaxl(largest, c->weights[n]);
        for (int64_t n = 0; n < count; n++) c->weights[n] /= largest;
        log_scale += logl(largest) - rate * span;
    }
    return log_scale;
}

static long double run_chain(plain_chain *c, const likelihood *data, int64_t splits)
{
    for (int64_t n = 0; n <= c->top; n++) c->weights[n] = n == 0;
    long double log_scale = 0;
    for (int64_t i = 0, k = data->founders; i <= splits; i++, k++) {
        log_scale += advance(c, k, data->ages[i] - (i < splits ? data->ages[i + 1] : 0));
        for (int64_t n = 0; i < splits && n + k <= c->top; n++) c->weights[n] *= c->birth[n + k];
    }
    return log_scale;
}

double plain_ddd_likelihood(const likelihood *data, const double *parameters, int64_t top)
{
    long double *block = calloc(4 * (size_t)(top + 2), sizeof *block);
    if (!block) FAIL("out of memory");
    plain_chain c = {block, block + top + 2, block + 2 * (top + 2), block + 3 * (top + 2), top};
    fill_rates(&c, data->model->variant, parameters);
    int64_t species = data->tips + data->missing;
    long double value = run_chain(&c, data, data->splits), chance = 0;
    value += logl(c.weights[data->missing]) - lgammal(species + 1) + lgammal(data->tips + 1) +
             lgammal(data->missing + 1);
    if (data->condition != GIVEN_NOTHING) {
        value -= run_chain(&c, data, 0);
        for (int64_t n = data->founders; n <= top; n++)
            if (data->condition == GIVEN_SURVIVAL || n == species)
                chance +=
                    c.weights[n - data->founders] / n * (data->founders == 2 ? 6.0L / (n + 1) : 1);
        value -= logl(chance);
    }
    free(block);
    return (double)value;
}

double plain_missing_coefficient(const likelihood *data)
{
    long double *c = test_memory(data->missing + 1, sizeof *c);
    long double largest = -expm1l(data->log_single[0]), log_scale = data->missing * logl(largest);
    c[0] = 1;
    for (int64_t i = 2 * (1 - data->founders); i < 2 * (data->splits + 1); i++) {
        long double u = -expm1l(data->log_single[MAX(i / 2, 0)]) / largest;
        for (int64_t j = 1; j <= data->missing; j++) c[j] += u * c[j - 1];
    }
    return (double)(log_scale + logl(c[data->missing]));
}

/* Runge-Kutta on the chances of no living descendant, and of exactly one. */
double plain_tdbd_likelihood(const likelihood *data, const double *parameters)
{
    enum { STEPS = 2000 };
    const double *p = parameters;
    double y[2] = {0, 0}, age = 0, value = 0; /* the second is a logarithm */
    for (int64_t i = data->splits; i >= 0; i--) {
        double step = (data->ages[i] - age) / STEPS;
        for (int s = 0; s < STEPS; s++) {
            double slope[2] = {0, 0}, sum[2] = {0, 0};
            for (int stage = 0; stage < 4; stage++) {
                double ahead = step * (stage == 0 ? 0 : stage == 3 ? 1 : 0.5);
                double birth = p[0] * exp(p[1] * (age + ahead)), none = y[0] + ahead * slope[0];
                slope[0] = p[2] - (birth + p[2]) * none + birth * none * none;
                slope[1] = 2 * birth * none - birth - p[2];
                for (int j = 0; j < 2; j++) sum[j] += slope[j] * (stage % 3 ? 2 : 1) / 6;
            }
            for (int j = 0; j < 2; j++) y[j] += step * sum[j];
            age += step;
        }
        age = data->ages[i];
        value += i ? y[1] + log(p[0]) + p[1] * age : (double)data->founders * (y[1] - log1p(-y[0]));
    }
    return value;
}
