#include "diversification/models/likelihood.h"

#include "os/system.h"

#include <stdio.h>

const char *const condition_names[] = {"none", "survival", "size", NULL};
const char *const start_names[] = {"crown", "stem", NULL};
const char *const density_names[] = {"times", "tree", NULL};

phylonn_status likelihood_form_choose(phylonn_context *ctx, const char *condition,
                                      const char *start, const char *density, likelihood_form *form)
{
    int given, from_stem, of_tree;
    RETURN_IF_FAILED(options_choose(ctx, "condition", condition ? condition : "survival",
                                    condition_names, &given));
    RETURN_IF_FAILED(options_choose(ctx, "start", start, start_names, &from_stem));
    RETURN_IF_FAILED(options_choose(ctx, "density", density, density_names, &of_tree));
    *form = (likelihood_form){(conditioning)given, from_stem, of_tree};
    return PHYLONN_OK;
}

/* Returns the summed length of the branches above the crown, or NaN if none has a length. */
static double stem_length(const phylonn_tree *tree, int64_t crown)
{
    double length = NAN;
    for (int64_t node = crown; node >= 0; node = tree->nodes[node].parent)
        if (!isnan(tree->nodes[node].length))
            length = tree->nodes[node].length + (isnan(length) ? 0 : length);
    return length;
}

phylonn_status likelihood_load(phylonn_context *ctx, const phylonn_model *model,
                               const clade_data *clade, likelihood_form form, likelihood *data)
{
    const chronogram *dated = clade->dated;
    double stem = form.from_stem ? stem_length(clade->tree, dated->crown) : 0;
    const double unit = dated->ages[0] + stem;
    data->unit = 0;
    RETURN_IF_FAILED(model_check_data(ctx, model, clade));
    if (model->type->needs & DATA_STATES) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, data->states, clade->tree->node_count));
        RETURN_IF_FAILED(clade_read_states(ctx, clade, model->type->state_count, data->states));
    }
    if (form.from_stem && !(stem > 0))
        return ctx_fail(
            ctx, PHYLONN_ERR_FORMAT,
            "the tree has no stem branch; give the root's branch a length, or start at the crown");
    data->model = model;
    data->clade = *clade;
    data->tips = dated->tips;
    data->founders = form.from_stem ? 1 : 2;
    data->splits = data->tips - data->founders;
    data->missing = clade->species - data->tips;
    data->condition = form.condition;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, data->ages, data->tips));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, data->log_survival, data->tips));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, data->log_single, data->tips));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, data->odds, data->tips));
    data->ages[0] = 1;
    for (int64_t i = 1; i <= data->splits; i++)
        data->ages[i] = dated->ages[i - form.from_stem] / unit;
    data->offset =
        (form.of_tree ? 0 : os_log_gamma((double)data->tips)) - (double)data->splits * log(unit);
    data->log_subsets = 0;
    for (int64_t i = 1; data->missing && i <= data->tips; i++)
        data->log_subsets += log1p((double)data->missing / (double)i);
    data->tolerance = 1e-8;
    data->floor = -INFINITY;
    data->skips_checks = false;
    data->most_work = INFINITY;
    data->work = 0;
    data->recent = RECENT_NONE;
    RETURN_IF_FAILED(likelihood_condense(ctx, data));
    data->unit = unit;
    return PHYLONN_OK;
}

void likelihood_release(likelihood *data)
{
    mem_free(data->ages);
    mem_free(data->condensed);
    mem_free(data->log_survival);
    mem_free(data->log_single);
    mem_free(data->odds);
    lazy_block_release(&data->workspace);
    lazy_block_release(&data->distortions);
    mem_free(data->states);
}

double likelihood_yule_rate(const likelihood *data)
{
    double length = (double)data->founders;
    for (int64_t i = 1; i <= data->splits; i++) length += data->ages[i];
    return (double)MAX(data->splits, 1) / length;
}

const char *describe_duration(char buffer[DURATION_SIZE], double seconds)
{
    static const struct {
        double seconds;
        const char *name;
    } units[] = {{1, "second"}, {60, "minute"}, {3600, "hour"}, {86400, "day"}, {3.156e7, "year"}};
    int unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds >= 2 * units[unit + 1].seconds) unit++;
    long long count = (long long)fmin(ceil(seconds / units[unit].seconds), 1e18);
    snprintf(buffer, DURATION_SIZE, "%lld %s%s", count, units[unit].name, plural(count, "", "s"));
    return buffer;
}

phylonn_status likelihood_too_costly(phylonn_context *ctx, likelihood *data, double work)
{
    char duration[DURATION_SIZE];
    data->refused_work = work;
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                    "the likelihood at these values is too costly: it would take about %s; check "
                    "that the rates are in the tree's unit of time, or raise the option budget",
                    describe_duration(duration, work));
}

phylonn_status likelihood_unsure(phylonn_context *ctx)
{
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                    "the likelihood cannot be computed accurately at values this extreme; check "
                    "that the rates are in the tree's unit of time");
}

phylonn_status independent_likelihood(phylonn_context *ctx, likelihood *data, bool is_condensed,
                                      double log_rest, double *value)
{
    const int64_t splits = is_condensed ? 0 : data->splits;
    data->work += 30 * NANOSECOND * (double)(is_condensed ? data->condensed_count : data->tips);
    const double founders = (double)data->founders, species = (double)(data->tips + data->missing);
    /* The founders' terms, less what the condition takes from them. */
    double sum = data->condition == GIVEN_NOTHING ? founders * data->log_survival[0] : 0;
    if (data->condition != GIVEN_SIZE) sum += founders * data->log_single[0];
    for (int64_t i = 1; i <= splits; i++) sum += data->log_survival[i] + data->log_single[i];
    if (data->splits) sum += log_rest;
    *value = -INFINITY;
    if (sum == -INFINITY || (data->log_single[0] == 0 && species > founders)) return PHYLONN_OK;
    data->log_missing_factor =
        data->missing ? log_missing_coefficient(data) - data->log_subsets : 0;
    sum += data->log_missing_factor;
    if (data->condition == GIVEN_SIZE && species > founders)
        sum -= (founders - 1) * log(species - 1) +
               (species - founders) * log(-expm1(data->log_single[0]));
    *value = sum;
    return isfinite(sum) ? PHYLONN_OK : likelihood_unsure(ctx);
}
