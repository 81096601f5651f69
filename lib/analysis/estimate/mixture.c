#include "analysis/estimate/mixture.h"

#include "core/memory.h"
#include "math/numeric.h"

enum { MIXTURE_DRAWS = 65536, LEAST_CASE_DRAWS = 64, MOST_CASE_DRAWS = 8192 };

static int64_t draws_per_case(const subject *of)
{
    return MAX((int64_t)LEAST_CASE_DRAWS, MIN(MIXTURE_DRAWS / of->cases, (int64_t)MOST_CASE_DRAWS));
}

void case_posterior_release(case_posterior *posterior)
{
    text_release(&posterior->refusal);
    mem_free(posterior->draws);
}

/* Any first few are spread over the whole posterior. The weights are summed into `keys`. */
static void resample(const draw_set *set, int64_t start, case_posterior *out)
{
    const model_definition *model = set->model;
    double total = 0;
    for (int64_t i = 0; i < set->count; i++) set->keys[i] = (float)(total += set->weights[i]);
    float *row = out->draws;
    for (int64_t draw = 0; draw < out->count; draw++) {
        float wanted = (float)(total * golden_fraction(start + draw));
        int64_t low = 0, high = set->count - 1;
        while (low < high) {
            int64_t middle = (low + high) / 2;
            if (set->keys[middle] < wanted)
                low = middle + 1;
            else
                high = middle;
        }
        for (int i = 0; i < quantity_count(model); i++) *row++ = set->values[i][low];
        for (int i = 0; i < model->parameter_count; i++)
            *row++ = axis_is_fixed(&set->prior->axes[i]) ? 0 : set->units[i][low];
    }
}

phylonn_status case_posterior_find(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                   const one_case *c, int64_t least, analyst *worker,
                                   case_posterior *out)
{
    estimate_plan share = *plan;
    share.options.budget /= (double)c->of->cases;
    if (c->of->cases > 8 && !share.options.samples) share.options.samples = LEAST_SAMPLES;
    out->count = 0;
    RETURN_IF_FAILED(analyst_answer(ctx, &share, index, &c->one, worker, &out->found));
    const draw_set *set = worker->draws;
    text_truncate(&out->refusal, 0);
    if (!set) {
        text_add(ctx, &out->refusal, out->found.refusal.note);
        return text_status(ctx, &out->refusal);
    }
    int64_t count = MAX(least, draws_per_case(c->of));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->draws, count * draw_width(set->model)));
    out->count = count;
    out->prior = *set->prior;
    resample(set, c->index * count, out);
    return PHYLONN_OK;
}

void pooled_release(pooled_posterior *pool)
{
    mem_free(pool->draws.block);
    mem_free(pool->ages);
    text_release(&pool->refusal_text);
    text_release(&pool->remark);
}

static phylonn_status begin(phylonn_context *ctx, const model_definition *model, const subject *of,
                            pooled_posterior *pool)
{
    int64_t capacity = of->cases * draws_per_case(of);
    pool->answered = pool->exact = 0;
    pool->refusal.status = NULL;
    text_truncate(&pool->refusal_text, 0);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->ages, capacity));
    return draws_begin(ctx, model, &pool->prior, capacity, &pool->draws);
}

static void add_draws(const subject *of, const case_posterior *posterior, pooled_posterior *pool)
{
    draw_set *set = &pool->draws;
    const model_definition *model = set->model;
    double stretch = posterior->found.age / pool->found.age;
    const float *row = posterior->draws;
    for (int64_t draw = 0; draw < draws_per_case(of); draw++, set->count++) {
        for (int i = 0; i < quantity_count(model); i++)
            set->values[i][set->count] =
                *row++ * (float)unit_factor(model->quantities[i].kind, stretch);
        for (int i = 0; i < model->parameter_count; i++) set->units[i][set->count] = *row++;
        set->weights[set->count] = 1;
        pool->ages[set->count] = (float)stretch;
    }
}

/* Cases without an answer are not missing at random, so only a few may be left out. */
static phylonn_status finish(phylonn_context *ctx, const subject *of, double level,
                             pooled_posterior *pool)
{
    answer *out = &pool->found;
    long long cases = of->cases, refused = cases - pool->answered;
    if (20 * refused > cases) {
        if (cases > 1)
            text_printf(ctx, &pool->refusal_text,
                        " (so for %lld of the %lld pooled trees or counts, which share the budget)",
                        refused, cases);
        *out = (answer){.method = out->method,
                        .refusal = {pool->refusal.status, text_string(&pool->refusal_text)},
                        .loglik = NAN,
                        .aic = NAN,
                        .effective = NAN,
                        .log_marginal = NAN};
        return text_status(ctx, &pool->refusal_text);
    }
    if (cases == 1) return PHYLONN_OK;
    posterior_summary summary = {.possible = 1};
    pool->draws.mixes_ages = of->count > 1;
    draws_summarise(&pool->draws, level, &summary);
    memcpy(out->estimates, summary.median, sizeof out->estimates);
    memcpy(out->intervals, summary.asked, sizeof out->intervals);
    judge_posterior(pool->draws.model, &pool->prior, &summary, out->verdicts);
    out->method = 2 * pool->exact > pool->answered ? METHOD_EXACT : METHOD_NN;
    out->effective = out->log_marginal = NAN;
    text_truncate(&pool->remark, 0);
    if (pool->exact && pool->exact < pool->answered)
        text_printf(ctx, &pool->remark,
                    "the network declined %lld of the %lld pooled, which got the exact posterior",
                    (long long)pool->exact, cases);
    else if (pool->exact && out->remark)
        text_add(ctx, &pool->remark, out->remark);
    if (refused) {
        text_begin_remark(ctx, &pool->remark);
        text_printf(ctx, &pool->remark, "%lld of the %lld pooled had no answer, and are left out",
                    refused, cases);
    }
    out->remark = text_string(&pool->remark);
    return text_status(ctx, &pool->remark);
}

phylonn_status pooled_add(phylonn_context *ctx, const analysis *one, const one_case *c,
                          const case_posterior *posterior, double level, pooled_posterior *pool)
{
    if (c->index == 0) RETURN_IF_FAILED(begin(ctx, one->model.definition, c->of, pool));
    if (pool->answered == 0) {
        pool->found = posterior->found;
        pool->prior = posterior->prior;
    }
    if (posterior->count) {
        add_draws(c->of, posterior, pool);
        pool->answered++;
        pool->exact += posterior->found.method == METHOD_EXACT;
    } else if (!pool->refusal.status) {
        pool->refusal.status = posterior->found.refusal.status;
        text_add(ctx, &pool->refusal_text, text_string(&posterior->refusal));
    }
    return is_last_case(c) ? finish(ctx, c->of, level, pool) : PHYLONN_OK;
}
