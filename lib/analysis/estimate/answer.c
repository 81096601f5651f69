#include "analysis/estimate/answer.h"

#include <stdio.h>
#include <string.h>

/* An estimate of cost can be off, so a job is stopped only this far past its budget. */
#define OVERRUN 3

typedef struct question {
    const estimate_plan *plan;
    const analysis *analysis;
    const model_definition *model;
    const inference *guess;
    likelihood *data;
    search_hints hints;
    double usual_work; /* of one likelihood */
} question;

void answer_scratch_release(answer_scratch *scratch)
{
    likelihood_release(&scratch->data);
    exact_scratch_release(&scratch->exact);
}

static bool is_accepted(const inference *guess)
{
    return guess && !guess->refusal.length;
}

static void take_summary(const posterior_summary *summary, answer *out)
{
    memcpy(out->estimates, summary->median, sizeof out->estimates);
    memcpy(out->intervals, summary->asked, sizeof out->intervals);
}

static phylonn_status too_large(phylonn_context *ctx, const question *q, double work)
{
    char needed[DURATION_SIZE], allowed[DURATION_SIZE];
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                    "too large for the likelihood of %s: it %s %s, and the budget is %s; raise the "
                    "budget, or analyse subclades",
                    q->model->name, work > 0 ? "would take about" : "was stopped after about",
                    describe_duration(needed, work > 0 ? work : OVERRUN * q->plan->options.budget),
                    describe_duration(allowed, q->plan->options.budget));
}

/* Price the job by one likelihood at a plausible point, which is not computed if it is dear. */
static phylonn_status check_cost(phylonn_context *ctx, question *q, double evaluations)
{
    likelihood *data = q->data;
    RETURN_IF_FAILED(find_hints(ctx, data, &q->hints));
    search_frame frame = {data->variant, (double)(data->tips + data->missing), false};
    start_list starts = {0};
    q->model->search->starts(&frame, q->hints, &starts);
    double before = data->work, value;
    data->floor = -INFINITY;
    data->most_work = q->plan->options.budget / evaluations;
    phylonn_status status = q->model->log_likelihood(
        ctx, data, is_accepted(q->guess) ? q->guess->summary.median : starts.parameters[0], &value);
    if (status != PHYLONN_OK && !is_declined(status)) return status;
    double work = status == PHYLONN_ERR_LIMIT ? data->refused_work : data->work - before;
    q->usual_work = work;
    if (status != PHYLONN_ERR_LIMIT && work <= data->most_work) return PHYLONN_OK;
    return too_large(ctx, q, evaluations * MAX(work, data->most_work));
}

static phylonn_status answer_exactly(phylonn_context *ctx, question *q, answer_scratch *scratch,
                                     answer *out)
{
    const phylonn_estimate_options *options = &q->plan->options;
    const phylonn_estimator *network = q->analysis->network;
    RETURN_IF_FAILED(plan_prior(ctx, q->plan, q->analysis, out->age, &scratch->prior));
    proposal guess;
    exact_request request = {.model = q->model,
                             .prior = &scratch->prior,
                             .trusts_guess = is_accepted(q->guess),
                             .samples = options->samples,
                             .level = options->level,
                             .work_limit = OVERRUN * options->budget};
    if (options->samples_sink && !options->samples) request.samples = USUAL_SAMPLES_OUT;
    if (q->guess && q->guess->outputs && network->design.has_posterior &&
        proposal_from_network(q->guess->outputs, network->head.shape, &guess))
        request.guess = &guess;
    double draws = 1.3 * (double)MAX(request.samples, LEAST_SAMPLES);
    RETURN_IF_FAILED(check_cost(ctx, q, draws + (request.trusts_guess ? 0 : 2000)));
    exact_result result;
    phylonn_status status = exact_posterior(ctx, &request, q->data, &scratch->exact, &result);
    RETURN_IF_FAILED(status == PHYLONN_ERR_LIMIT ? too_large(ctx, q, 0) : status);
    if (result.effective == 0)
        return ctx_fail(
            ctx, PHYLONN_ERR_LIMIT,
            "nothing within the prior's ranges could have given this clade; widen them, "
            "or use maximum likelihood");
    take_summary(&result.summary, out);
    judge_posterior(q->model, &scratch->prior, &result.summary, out->verdicts);
    out->effective = result.effective;
    out->log_marginal = result.log_marginal + q->data->offset;
    return PHYLONN_OK;
}

static phylonn_status answer_by_maximum(phylonn_context *ctx, question *q, answer *out)
{
    const phylonn_estimate_options *options = &q->plan->options;
    prior_axis fixed[MAX_FITTED];
    double initial[MAX_FITTED] = {0};
    RETURN_IF_FAILED(plan_fit(ctx, q->plan, q->analysis, out->age, fixed, initial));
    RETURN_IF_FAILED(check_cost(
        ctx, q, options->no_intervals ? MLE_EVALUATIONS : MLE_EVALUATIONS_WITH_INTERVALS));
    mle_request request = {.model = q->model,
                           .fixed = fixed,
                           .hints = q->hints,
                           .guess = is_accepted(q->guess) ? q->guess->summary.median : NULL,
                           .initial = options->initial ? initial : NULL,
                           .method = q->plan->optimizer,
                           .level = options->no_intervals ? 0 : options->level,
                           .usual_work = q->usual_work,
                           .work_limit = OVERRUN * options->budget};
    mle_result result;
    phylonn_status status = mle_fit(ctx, &request, q->data, &result);
    RETURN_IF_FAILED(status == PHYLONN_ERR_LIMIT ? too_large(ctx, q, 0) : status);
    if (!isfinite(result.loglik))
        return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                        "the likelihood is zero, or beyond computing, wherever it was tried%s",
                        options->fix || options->initial ? "; check the values given" : "");
    memcpy(out->estimates, result.estimates, sizeof result.estimates);
    memcpy(out->intervals, result.asked, sizeof result.asked);
    judge_maximum(q->model, fixed, &result, out->verdicts);
    if (options->no_intervals)
        out->remark = "without intervals, nothing shows how well the tree informs a parameter";
    out->loglik = result.loglik + q->data->offset;
    out->aic = 2 * (result.free_parameters - out->loglik);
    return PHYLONN_OK;
}

static phylonn_status answer_by_likelihood(phylonn_context *ctx, question *q, const clade *subject,
                                           answer_scratch *scratch, answer *out)
{
    RETURN_IF_FAILED(likelihood_load(ctx, subject->tree, subject->dated, subject->species,
                                     q->plan->form, q->data));
    q->data->variant = q->analysis->model.variant;
    out->age = q->data->unit;
    return out->method == METHOD_MLE ? answer_by_maximum(ctx, q, out)
                                     : answer_exactly(ctx, q, scratch, out);
}

static void answer_by_network(const analysis *one, const inference *guess, answer *out)
{
    if (!is_accepted(guess)) {
        out->refusal = (verdict){"out_of_range", guess->refusal.data};
        return;
    }
    take_summary(&guess->summary, out);
    (one->network->design.has_posterior ? judge_posterior : judge_point)(
        one->model.definition, one->prior, &guess->summary, out->verdicts);
}

phylonn_status answer_clade(phylonn_context *ctx, const estimate_plan *plan, const analysis *one,
                            const clade *subject, const inference *guess, answer_scratch *scratch,
                            answer *out)
{
    out->method = plan->method == METHOD_AUTO ? METHOD_NN : plan->method;
    out->refusal = (verdict){subject->tree ? NULL : "failed", ""};
    out->remark = NULL;
    out->age = subject->dated->crown_age;
    out->loglik = out->aic = out->effective = out->log_marginal = NAN;
    if (!subject->tree) return PHYLONN_OK;
    if (plan->method == METHOD_AUTO && one->falls_back && !is_accepted(guess)) {
        out->method = METHOD_EXACT;
        out->remark = guess->outputs ? "unlike the trees that the network knows, so this is the "
                                       "exact posterior; the model may fit badly, so look for an "
                                       "outgroup, or a subclade with a pace of its own"
                      : !known_ages_hold(&one->network->ages, out->age)
                          ? "the network was trained at another crown age, so this is the exact "
                            "posterior under the same ranges"
                          : "the network does not take a tree of this size, sampling or "
                            "kind, so this is the exact posterior";
    }
    if (out->method == METHOD_NN) {
        answer_by_network(one, guess, out);
        return PHYLONN_OK;
    }
    question q = {plan, one, one->model.definition, guess, &scratch->data, {0, 0, 0}, 0};
    phylonn_status status = answer_by_likelihood(ctx, &q, subject, scratch, out);
    if (status == PHYLONN_OK || status == PHYLONN_ERR_MEMORY || status == PHYLONN_ERR_CANCELLED)
        return status;
    memcpy(scratch->refusal, ctx->message, sizeof scratch->refusal);
    out->refusal =
        (verdict){status == PHYLONN_ERR_LIMIT ? "out_of_range" : "failed", scratch->refusal};
    out->remark = NULL;
    return PHYLONN_OK;
}
