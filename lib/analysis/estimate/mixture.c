#include "analysis/estimate/mixture.h"

#include "diversification/methods/posterior/exact.h"
#include "diversification/methods/statuses.h"

enum { MIXTURE_DRAWS = 65536, LEAST_MEMBER_DRAWS = 64, MOST_MEMBER_DRAWS = 8192 };

/* A mixture of more members than this needs only a rough exact posterior of each. */
enum { MANY_MEMBERS = 8 };

static int64_t draws_per_member(const tree_group *group)
{
    return MAX((int64_t)LEAST_MEMBER_DRAWS,
               MIN(MIXTURE_DRAWS / group->member_count, (int64_t)MOST_MEMBER_DRAWS));
}

void member_posterior_release(member_posterior *posterior)
{
    text_release(&posterior->refusal);
    mem_free(posterior->draws);
}

/* Picks equally weighted draws, so that even the first few are spread over the whole posterior. */
static void resample(const draw_set *set, int64_t start, member_posterior *out)
{
    const phylonn_model *model = set->model;
    const double total = draws_accumulate(set);
    float *row = out->draws;
    for (int64_t draw = 0; draw < out->count; draw++) {
        const int64_t chosen = draws_pick(set, total, start + draw);
        for (int i = 0; i < quantity_count(model); i++) *row++ = set->values[i][chosen];
        for (int i = 0; i < model->parameter_count; i++)
            *row++ = axis_is_fixed(&set->prior->axes[i]) ? 0 : set->units[i][chosen];
    }
}

phylonn_status member_posterior_find(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                     const tree_group_member *member, fit_workspace *fits,
                                     member_posterior *out)
{
    estimate_plan share = *plan;
    share.options.budget /= (double)member->group->member_count;
    if (member->group->member_count > MANY_MEMBERS && !share.options.samples)
        share.options.samples = LEAST_SAMPLES;
    out->count = 0;
    RETURN_IF_FAILED(fit_clade(ctx, &share, index, &member->clade, fits, &out->found));
    const draw_set *set = out->found.draws;
    text_truncate(&out->refusal, 0);
    if (!set) {
        text_add(ctx, &out->refusal, out->found.refusal.note);
        return text_status(ctx, &out->refusal);
    }
    int64_t count = draws_per_member(member->group);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->draws, count * draw_width(set->model)));
    out->count = count;
    out->prior = *set->prior;
    resample(set, member->index * count, out);
    return PHYLONN_OK;
}

void serialize_posterior(serializer *bytes, const phylonn_model *model, member_posterior *posterior)
{
    fit_result *fit = &posterior->found;
    int64_t values = posterior->count * draw_width(model);
    SERIALIZE_ARRAY(bytes, posterior->draws, values);
    posterior->count = values / draw_width(model);
    SERIALIZE(bytes, fit->method);
    SERIALIZE(bytes, fit->recent);
    SERIALIZE(bytes, fit->refusal.status);
    serialize_text(bytes, &posterior->refusal);
    serialize_string(bytes, &fit->remark);
    double *numbers[] = {&fit->age, &fit->loglik, &fit->aic, &fit->effective, &fit->log_marginal};
    for (int i = 0; i < COUNT_OF(numbers); i++) SERIALIZE(bytes, *numbers[i]);
    if (!posterior->count) return;
    SERIALIZE(bytes, posterior->prior);
    for (int i = 0; i < quantity_count(model); i++) {
        SERIALIZE(bytes, fit->estimates[i]);
        SERIALIZE(bytes, fit->intervals[i]);
        SERIALIZE(bytes, fit->notes[i].status);
        serialize_string(bytes, &fit->notes[i].note);
    }
}

void pooled_release(pooled_posterior *pool)
{
    mem_free(pool->draws.block);
    mem_free(pool->ages);
    text_release(&pool->refusal);
    text_release(&pool->remark);
}

static phylonn_status begin(phylonn_context *ctx, const phylonn_model *model,
                            const tree_group *group, pooled_posterior *pool)
{
    int64_t capacity = group->member_count * draws_per_member(group);
    pool->answered = pool->exact = pool->plain = 0;
    pool->refusal_status = STATUS_OK;
    text_truncate(&pool->refusal, 0);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->ages, capacity));
    return draws_begin(ctx, model, &pool->prior, capacity, &pool->draws);
}

static void add_draws(const tree_group *group, const member_posterior *posterior,
                      pooled_posterior *pool)
{
    draw_set *set = &pool->draws;
    const phylonn_model *model = set->model;
    double stretch = posterior->found.age / pool->found.age;
    const float *row = posterior->draws;
    for (int64_t draw = 0; draw < draws_per_member(group); draw++, set->count++) {
        for (int i = 0; i < quantity_count(model); i++)
            set->values[i][set->count] =
                *row++ * (float)unit_factor(model->quantities[i].kind, stretch);
        for (int i = 0; i < model->parameter_count; i++) set->units[i][set->count] = *row++;
        set->weights[set->count] = 1;
        pool->ages[set->count] = (float)stretch;
    }
}

/* Members without an answer are not missing at random, so only a few may be left out. */
static phylonn_status finish(phylonn_context *ctx, const tree_group *group, double level,
                             pooled_posterior *pool)
{
    fit_result *out = &pool->found;
    long long members = group->member_count, refused = members - pool->answered;
    if (is_over_5_percent(refused, members)) {
        if (members > 1)
            text_printf(ctx, &pool->refusal,
                        " (there was no estimate for %lld of the %lld pooled trees or species "
                        "counts; the option budget is divided equally among them all)",
                        refused, members);
        out->refusal = (status_note){pool->refusal_status, text_string(&pool->refusal)};
        out->remark = NULL;
        out->effective = out->log_marginal = NAN;
        return text_status(ctx, &pool->refusal);
    }
    if (members == 1) return text_status(ctx, &pool->remark);
    posterior_summary summary = {.possible = 1};
    pool->draws.mixes_ages = group->tree_count > 1;
    draws_summarise(&pool->draws, level, &summary);
    result_take_summary(&summary, out);
    judge_posterior(pool->draws.model, &pool->prior, &summary, out->notes);
    out->method = 2 * pool->exact > pool->answered ? METHOD_EXACT : METHOD_NN;
    out->recent = 2 * pool->plain > pool->answered ? RECENT_NONE : RECENT_AUTO;
    out->effective = out->log_marginal = NAN;
    /* The first member's remark on its method stands only if it holds for them all. */
    if (pool->exact < pool->answered) text_truncate(&pool->remark, 0);
    if (pool->exact && pool->exact < pool->answered)
        text_printf(ctx, &pool->remark,
                    "the network could not be used for %lld of the %lld pooled trees or species "
                    "counts, so the exact posterior was computed for those",
                    (long long)pool->exact, members);
    if (refused) {
        text_begin_remark(ctx, &pool->remark);
        text_printf(
            ctx, &pool->remark,
            "%lld of the %lld pooled trees or species counts gave no estimate, and were left out",
            refused, members);
    }
    out->remark = text_string(&pool->remark);
    return text_status(ctx, &pool->remark);
}

phylonn_status pooled_add(phylonn_context *ctx, const model_plan *entry,
                          const tree_group_member *member, const member_posterior *posterior,
                          double level, pooled_posterior *pool)
{
    if (member->index == 0) RETURN_IF_FAILED(begin(ctx, entry->model, member->group, pool));
    if (pool->answered == 0) {
        pool->found = posterior->found;
        pool->prior = posterior->prior;
        text_truncate(&pool->remark, 0);
        if (posterior->found.remark) text_add(ctx, &pool->remark, posterior->found.remark);
    }
    if (posterior->count) {
        add_draws(member->group, posterior, pool);
        pool->answered++;
        pool->exact += posterior->found.method == METHOD_EXACT;
        pool->plain += posterior->found.recent == RECENT_NONE;
    } else if (!pool->refusal_status) {
        pool->refusal_status = posterior->found.refusal.status;
        text_add(ctx, &pool->refusal, text_string(&posterior->refusal));
    }
    return is_last_member(member) ? finish(ctx, member->group, level, pool) : PHYLONN_OK;
}
