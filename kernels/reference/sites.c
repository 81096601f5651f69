/* The plain form of the partial likelihoods, which takes one site at a time. */
#include "reference/reference.h"

static int64_t place(site_shape shape, int64_t site, int64_t rate, int64_t state)
{
    const int64_t block = site / SITE_GROUP * shape.rates + rate;
    return (block * shape.states + state) * SITE_GROUP + site % SITE_GROUP;
}

static void spread(site_shape shape, float *y, const uint32_t *masks, const float *factors)
{
    for (int64_t site = 0; site < shape.groups * SITE_GROUP; site++)
        for (int64_t rate = 0; rate < shape.rates; rate++)
            for (int64_t a = 0; a < shape.states; a++)
                y[place(shape, site, rate, a)] = masks[site] >> a & 1 ? factors[a] : 0;
}

static void decay(float *y, const float *x, float scale, int64_t count)
{
    for (int64_t i = 0; i < count; i++) y[i] = expm1f(scale * x[i]);
}

static void map(site_shape shape, const site_map *m)
{
    for (int64_t site = 0; site < shape.groups * SITE_GROUP; site++) {
        for (int64_t i = 0; i < shape.rates * shape.states; i++) {
            const int64_t rate = i / shape.states, a = i % shape.states;
            double sum = m->base ? m->base[place(shape, site, rate, a)] : 0;
            for (int64_t b = 0; b < shape.states; b++) {
                const int64_t at = place(shape, site, rate, b);
                sum += (double)m->matrix[a * shape.states + b] * m->x[at] *
                       (m->factors ? m->factors[at / SITE_GROUP] : 1);
            }
            m->y[place(shape, site, rate, a)] = (float)sum;
        }
    }
}

static void join(site_shape shape, const site_join *j)
{
    const int64_t count = shape.rates * shape.states;
    for (int64_t site = 0; site < shape.groups * SITE_GROUP; site++) {
        const int64_t first = place(shape, site, 0, 0);
        float total = 0;
        for (int64_t i = 0; i < count; i++)
            total += j->a[first + i * SITE_GROUP] * j->b[first + i * SITE_GROUP];
        total = j->rescales ? fmaxf(total, SITE_FLOOR) : 1;
        if (j->logs) j->logs[site] += logf(total);
        for (int64_t i = 0, at = first; i < count; i++, at += SITE_GROUP)
            j->y[at] =
                fmaxf(j->a[at] * j->b[at] * j->factors[i % shape.states] / total, SITE_FLOOR);
    }
}

static void pair(site_shape shape, const site_pair *p)
{
    for (int64_t site = 0; site < shape.groups * SITE_GROUP; site++) {
        for (int64_t rate = 0; rate < shape.rates; rate++) {
            const float share = p->shares[site / SITE_GROUP * shape.rates + rate];
            float together = 0;
            for (int64_t a = 0; a < shape.states; a++) {
                const int64_t at = place(shape, site, rate, a);
                together += p->states[0][at] * p->states[1][at];
                p->terms[at] = share * p->eigen[0][at] * p->eigen[1][at];
            }
            p->terms[place(shape, site, rate, 0)] = share * together;
        }
    }
}

static void slopes(site_shape shape, const site_curve *c, double *sums)
{
    sums[0] = sums[1] = sums[2] = 0;
    for (int64_t site = 0; site < shape.groups * SITE_GROUP; site++) {
        double value = 0, first = 0, second = 0;
        for (int64_t rate = 0; rate < shape.rates; rate++) {
            value += c->terms[place(shape, site, rate, 0)];
            for (int64_t k = 1; k < shape.states; k++) {
                const int64_t at = place(shape, site, rate, k);
                const double exponent = c->exponents[at / SITE_GROUP],
                             change = c->changes[at / SITE_GROUP];
                value += c->terms[at] * change;
                first += c->terms[at] * (1 + change) * exponent;
                second += c->terms[at] * (1 + change) * exponent * exponent;
            }
        }
        value = fmax(value, (double)SITE_FLOOR * SITE_FLOOR);
        sums[0] += c->counts[site] * log(value);
        sums[1] += c->counts[site] * first / value;
        sums[2] += c->counts[site] * (second / value - first * first / (value * value));
    }
}

const site_kernels reference_sites = {spread, decay, map, join, pair, slopes};
