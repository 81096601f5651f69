/* The likelihood of a species tree under protracted speciation (Lambert, Morlon and Etienne 2015).
 * Its equations are stiff where speciation completes fast, so they are integrated by extrapolating
 * the linearly implicit Euler method (Deuflhard 1985). */
#include "diversification/models/pbd/pbd.h"

/* The chances that a good lineage leaves descendants, that an incipient one does, and that it
 * leaves a new species; and the integral of the last times the initiation rate. */
enum { GOOD, INCIPIENT, NEW_SPECIES, HAZARD, UNKNOWNS };
enum { MOST_ORDER = 9, MOST_STEPS_BETWEEN_SPLITS = 200000 };

typedef struct integrator {
    double birth, completion, good_death, decay;
    double y[UNKNOWNS];
    double log_scale, scale; /* the chances are `y` times this, as they may fall past any double */
    double step, tolerance;
    double work, most_work;
} integrator;

static void slopes(const integrator *s, const double *y, double *slope)
{
    double crowding = s->birth * s->scale, completing = s->completion * y[GOOD];
    slope[GOOD] = y[INCIPIENT] * (s->birth - crowding * y[GOOD]) - s->good_death * y[GOOD];
    slope[INCIPIENT] = completing - (s->decay + crowding * y[INCIPIENT]) * y[INCIPIENT];
    slope[NEW_SPECIES] = completing - (s->decay + crowding * y[NEW_SPECIES]) * y[NEW_SPECIES];
    slope[HAZARD] = crowding * y[NEW_SPECIES];
}

/* Computes the change over `span`, in `parts` steps that each solve (1/h - J) change = slope. */
static void euler_steps(const integrator *s, double span, int parts, double *total)
{
    double rate = parts / span, crowding = s->birth * s->scale;
    double good = rate + s->good_death + crowding * s->y[INCIPIENT];
    double incipient = rate + s->decay + 2 * crowding * s->y[INCIPIENT];
    double founding = s->birth - crowding * s->y[GOOD];
    double pair = 1 / (good * incipient - founding * s->completion);
    double alone = 1 / (rate + s->decay + 2 * crowding * s->y[NEW_SPECIES]);
    memset(total, 0, UNKNOWNS * sizeof *total);
    for (int part = 0; part < parts; part++) {
        double y[UNKNOWNS], slope[UNKNOWNS];
        for (int i = 0; i < UNKNOWNS; i++) y[i] = s->y[i] + total[i];
        slopes(s, y, slope);
        double to_good = pair * (incipient * slope[GOOD] + founding * slope[INCIPIENT]);
        double to_new = alone * (slope[NEW_SPECIES] + s->completion * to_good);
        total[GOOD] += to_good;
        total[INCIPIENT] += pair * (s->completion * slope[GOOD] + good * slope[INCIPIENT]);
        total[NEW_SPECIES] += to_new;
        total[HAZARD] += (slope[HAZARD] + crowding * to_new) / rate;
    }
}

/* Advances by `span` if some order is accurate enough. Returns that order, or 0. */
static int try_step(integrator *s, double span)
{
    double table[MOST_ORDER][UNKNOWNS];
    for (int order = 1; order <= MOST_ORDER; order++) {
        euler_steps(s, span, order, table[order - 1]);
        s->work += 10 * NANOSECOND * order;
        for (int k = order - 1; k > 0; k--)
            for (int i = 0; i < UNKNOWNS; i++)
                table[k - 1][i] = table[k][i] + (table[k][i] - table[k - 1][i]) * k / (order - k);
        bool is_accurate = order > 2;
        for (int i = 0; is_accurate && i < UNKNOWNS; i++)
            is_accurate = fabs(table[0][i] - table[1][i]) <=
                          s->tolerance * (i == HAZARD ? 1 : s->y[i] + table[0][i]);
        if (!is_accurate) continue;
        for (int i = 0; i < UNKNOWNS; i++) s->y[i] += table[0][i];
        return order;
    }
    return 0;
}

static bool integrate(integrator *s, double left)
{
    for (int steps = 0; left > 0; steps++) {
        double span = MIN(s->step, left);
        int order = try_step(s, span);
        if (s->work > s->most_work || steps == MOST_STEPS_BETWEEN_SPLITS || span == 0) return false;
        if (order == 0) {
            s->step = span / 4;
            continue;
        }
        left -= span;
        /* The step grows if a low order was enough, and shrinks if it took the highest. */
        if (span == s->step) s->step *= order < MOST_ORDER - 1 ? 2 : order < MOST_ORDER ? 1.2 : 0.9;
        if (MAX(s->y[GOOD], s->y[INCIPIENT]) > 1e-50) continue;
        for (int i = 0; i < HAZARD; i++) s->y[i] *= 1e50;
        s->log_scale -= log(1e50);
        s->scale = exp(s->log_scale);
    }
    return true;
}

phylonn_status pbd_log_likelihood(phylonn_context *ctx, likelihood *data, const double *parameters,
                                  double *value)
{
    const double birth = parameters[LAMBDA1], completion = parameters[LAMBDA2];
    if (isinf(completion))
        return bd_model.log_likelihood(ctx, data, (const double[]){birth, parameters[MU1]}, value);
    *value = -INFINITY;
    if (completion == 0) return PHYLONN_OK;
    integrator s = {.birth = birth,
                    .completion = completion,
                    .good_death = parameters[MU1],
                    .decay = completion + parameters[MU2] - birth,
                    .y = {1, 1, 0, 0},
                    .scale = 1,
                    .step = 0.2 / (1 + birth + completion + parameters[MU1] + parameters[MU2]),
                    .tolerance = MAX(1e-12, 0.1 * data->tolerance / (double)data->tips),
                    .most_work = data->most_work};
    bool is_sound = true;
    for (int64_t i = data->splits; is_sound && i >= 0; i--) {
        is_sound = integrate(&s, data->ages[i] - (i < data->splits ? data->ages[i + 1] : 0));
        data->log_survival[i] = log(s.y[NEW_SPECIES]) + s.log_scale;
        data->log_single[i] = -s.y[HAZARD];
    }
    data->work += s.work;
    if (s.work > s.most_work) return likelihood_too_costly(ctx, data, 2 * s.work);
    if (!is_sound) return likelihood_unsure(ctx);
    return independent_likelihood(ctx, data, false, (double)data->splits * log(birth), value);
}
