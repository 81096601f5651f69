#include "diversification/lineages/point.h"

#include "core/characters.h"
#include "core/number.h"
#include "diversification/lineages/models.h"

#include <stdio.h>

enum { CLASS_RATES = 4 };

int named_rate_count(state_grid grid)
{
    return grid.traits * (grid.traits + 1) + (grid.classes > 1 ? CLASS_RATES : 0) + 1;
}

double *named_rate(state_grid grid, state_rates *point, int index, char name[RATE_NAME_SIZE])
{
    static const char *const names[] = {"jump", "spread", "drift", "coupling", "trend"};
    double *const others[] = {&point->jump, &point->spread, &point->drift, &point->coupling,
                              &point->trend};
    const int traits = grid.traits, x = index % traits, move = index - 2 * traits;
    if (move < 0) {
        if (name)
            (void)snprintf(name, RATE_NAME_SIZE, "%s%c", index < traits ? "lambda" : "mu", '0' + x);
        return index < traits ? &point->lambda[x] : &point->mu[x];
    }
    if (move < traits * (traits - 1)) {
        const int from = move / (traits - 1), place = move % (traits - 1);
        const int to = place + (place >= from);
        if (name) (void)snprintf(name, RATE_NAME_SIZE, "q%c%c", '0' + from, '0' + to);
        return &point->q[from][to];
    }
    const int other = grid.classes > 1 ? move - traits * (traits - 1) : CLASS_RATES;
    if (name) (void)snprintf(name, RATE_NAME_SIZE, "%s", names[other]);
    return others[other];
}

/* Returns the state that a digit stands for, and makes room for it. It is -1 for anything else. */
static int state_of_digit(char digit, int *traits)
{
    const int state = digit - '0';
    if (state < 0 || state >= MOST_TRAIT_STATES) return -1;
    *traits = MAX(*traits, state + 1);
    return state;
}

/* Finds the `*count` values that a name in small letters stands for, or returns NULL. */
static double *find_rate(const char *name, state_rates *point, int *traits, int *count)
{
    *count = 1;
    if (name[0] == 'q' && strlen(name) == 3) {
        const int from = state_of_digit(name[1], traits), to = state_of_digit(name[2], traits);
        return from < 0 || to < 0 || from == to ? NULL : &point->q[from][to];
    }
    const size_t stem = strcspn(name, "0123456789");
    double *rates = stem == 6 && strncmp(name, "lambda", stem) == 0 ? point->lambda : NULL;
    if (stem == 2 && strncmp(name, "mu", stem) == 0) rates = point->mu;
    if (rates && !name[stem]) {
        *count = MOST_TRAIT_STATES;
        return rates;
    }
    if (rates) {
        const int state = name[stem + 1] ? -1 : state_of_digit(name[stem], traits);
        return state < 0 ? NULL : rates + state;
    }
    if (strcmp(name, "jump") == 0) return &point->jump;
    if (strcmp(name, "spread") == 0) return &point->spread;
    if (strcmp(name, "drift") == 0) return &point->drift;
    if (strcmp(name, "coupling") == 0) return &point->coupling;
    return strcmp(name, "trend") == 0 ? &point->trend : NULL;
}

static phylonn_status set_rate(phylonn_context *ctx, const char *setting, size_t length,
                               state_rates *point, int *traits)
{
    char name[RATE_NAME_SIZE] = "";
    const char *at = setting, *end = setting + length;
    for (size_t used = 0; at < end && *at != '='; at++)
        if (!is_blank(*at) && used + 1 < sizeof name) name[used++] = lower_case(*at);
    at += at < end;
    while (at < end && is_blank(*at)) at++;
    double value = NAN;
    const char *after = number_scan(at, &value);
    while (after > at && after < end && is_blank(*after)) after++;
    const int shown = (int)MIN(length, 60);
    if (after == at || after != end)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "cannot read '%.*s': write it like lambda0=1,mu0=0.2", shown, setting);
    int count;
    double *rates = find_rate(name, point, traits, &count);
    if (!rates)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "there is no parameter '%s'; they are lambda0, mu0, q01 and so on for up "
                        "to %d states, and jump, spread, drift, coupling and trend",
                        name, MOST_TRAIT_STATES);
    if (!(fabs(value) <= 1e100) || (value < 0 && rates != &point->trend))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "%.*s: a parameter must be finite, and only trend may be negative", shown,
                        setting);
    for (int i = 0; i < count; i++) {
        if (!isnan(rates[i])) return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s is set twice", name);
        rates[i] = value;
    }
    return PHYLONN_OK;
}

phylonn_status rates_parse(phylonn_context *ctx, const char **text, state_rates *point, int *traits)
{
    for (int x = 0; x < MOST_TRAIT_STATES; x++) {
        point->lambda[x] = point->mu[x] = NAN;
        for (int y = 0; y < MOST_TRAIT_STATES; y++) point->q[x][y] = x == y ? 0 : (double)NAN;
    }
    point->jump = point->spread = point->drift = point->coupling = point->trend = NAN;
    for (char mark = ','; *text && mark == ',';) {
        const size_t length = strcspn(*text, ",;");
        RETURN_IF_FAILED(set_rate(ctx, *text, length, point, traits));
        mark = (*text)[length];
        *text = mark ? *text + length + 1 : NULL;
    }
    return PHYLONN_OK;
}

phylonn_status rates_complete(phylonn_context *ctx, state_grid grid, state_rates *point)
{
    if (grid.classes == 1 && (point->jump > 0 || point->drift > 0))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "jump and drift move lineages between hidden classes; set the option "
                        "classes to 3 or more");
    if (point->jump > 0 && point->spread == 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "spread must be above 0");
    if (point->coupling > 1)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "coupling must be from 0 to 1");
    if (isnan(point->jump)) point->jump = 0;
    if (isnan(point->spread)) point->spread = USUAL_SPREAD;
    if (isnan(point->drift)) point->drift = 0;
    if (isnan(point->coupling)) point->coupling = USUAL_COUPLING;
    if (isnan(point->trend)) point->trend = 0;
    for (int i = 0; i < named_rate_count(grid); i++) {
        if (!isnan(*named_rate(grid, point, i, NULL))) continue;
        char name[RATE_NAME_SIZE];
        named_rate(grid, point, i, name);
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "there is no value for %s; give lambda and mu for each state, and q for "
                        "each change of state",
                        name);
    }
    return PHYLONN_OK;
}

state_rates rates_scaled(state_grid grid, const state_rates *point, double factor)
{
    state_rates scaled = *point;
    for (int x = 0; x < grid.traits; x++) {
        scaled.lambda[x] *= factor;
        scaled.mu[x] *= factor;
        for (int y = 0; y < grid.traits; y++) scaled.q[x][y] *= factor;
    }
    scaled.jump *= factor;
    scaled.drift *= factor;
    scaled.trend *= factor;
    return scaled;
}
