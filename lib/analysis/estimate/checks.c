#include "analysis/estimate/checks.h"

#include <stdio.h>

/* A network that is run only for a check, and on one clade at a time. */
typedef struct checking_network {
    inference_scratch scratch;
    network_guess guess;
} checking_network;

typedef struct check_workspace {
    network_workspace classifier;
    checking_network *networks; /* One for each model of the plan. */
    int64_t network_count;
    null_scratch nulls;
    timing_scratch timing;
    timing_check simulated;
} check_workspace;

static void release_workspace(void *contents)
{
    check_workspace *own = contents;
    network_workspace_release(&own->classifier);
    for (int64_t m = 0; m < own->network_count; m++) {
        inference_scratch_release(&own->networks[m].scratch);
        text_release(&own->networks[m].guess.refusal);
    }
    mem_free(own->networks);
    null_scratch_release(&own->nulls);
    timing_scratch_release(&own->timing);
    mem_free(own->simulated.curves);
}

phylonn_status checks_clear(phylonn_context *ctx, const estimate_plan *plan, clade_checks *checks)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, checks->models, plan->count));
    classification_read(NULL, NULL, plan->recent, &checks->classes);
    checks->shape = (shape_check){.statistic = NAN, .p = NAN};
    for (int64_t m = 0; m < plan->count; m++)
        checks->models[m] = (model_checks){.timing_p = NAN, .shape_p = NAN};
    return PHYLONN_OK;
}

void serialize_checks(serializer *bytes, const estimate_plan *plan, clade_checks *checks)
{
    SERIALIZE(bytes, checks->classes.is_accepted);
    SERIALIZE(bytes, checks->classes.logits);
    SERIALIZE(bytes, checks->classes.probabilities);
    SERIALIZE(bytes, checks->shape);
    int64_t count = plan->count;
    SERIALIZE_ARRAY(bytes, checks->models, count);
    serializer_require(bytes, count == plan->count);
    for (int64_t m = 0; bytes->status == PHYLONN_OK && m < count; m++) {
        const char *note = checks->models[m].timing_note;
        serializer_require(bytes, memchr(note, '\0', sizeof checks->models->timing_note) != NULL);
    }
}

phylonn_status checks_begin_batch(phylonn_context *ctx, const estimate_plan *plan,
                                  const clade_data *clades, int64_t count, fit_workspace *fits)
{
    if (!plan->checks.classifier) return PHYLONN_OK;
    RETURN_IF_FAILED(
        lazy_block_open(ctx, &fits->checks, sizeof(check_workspace), release_workspace));
    network_workspace *own = &((check_workspace *)fits->checks.contents)->classifier;
    return infer_clades(ctx, plan->checks.classifier, clades, count, 0, &own->scratch,
                        own->guesses);
}

phylonn_status classify_in_batch(phylonn_context *ctx, const estimate_plan *plan, int64_t place,
                                 const fit_workspace *fits, clade_checks *checks)
{
    RETURN_IF_FAILED(checks_clear(ctx, plan, checks));
    const check_workspace *own = fits->checks.contents;
    if (plan->checks.classifier)
        classification_read(plan->checks.classifier->head.model, &own->classifier.guesses[place],
                            plan->recent, &checks->classes);
    return PHYLONN_OK;
}

const char *classifier_refusal(const fit_workspace *fits, int64_t place)
{
    const check_workspace *own = fits->checks.contents;
    return text_string(&own->classifier.guesses[place].refusal);
}

phylonn_status check_shape(phylonn_context *ctx, const estimate_plan *plan, const clade_data *clade,
                           fit_workspace *fits, clade_checks *checks)
{
    if (!is_checkable(plan, clade)) return PHYLONN_OK;
    check_workspace *own = fits->checks.contents;
    shape_check *shape = &checks->shape;
    RETURN_IF_FAILED(scan_shape(ctx, clade->tree, clade->dated, &own->timing.shape, shape));
    if (isnan(shape->statistic)) return PHYLONN_OK;
    shape->p = shape_p_value(plan->checks.nulls, clade->dated->tips, shape->statistic);
    for (int64_t m = 0; m < plan->count; m++)
        if (plan->models[m].is_checked && !plan->models[m].model->type->shape_informs)
            checks->models[m].shape_p = shape->p;
    return PHYLONN_OK;
}

static phylonn_status run_checking_network(phylonn_context *ctx, const estimate_plan *plan,
                                           int64_t index, const clade_data *clade,
                                           const clade_checks *checks, check_workspace *own,
                                           const network_guess **guess)
{
    if (!own->networks) {
        own->networks = mem_zeroed(ctx, plan->count, sizeof *own->networks);
        if (!own->networks) return PHYLONN_ERR_MEMORY;
        own->network_count = plan->count;
    }
    checking_network *network = &own->networks[index];
    *guess = &network->guess;
    /* The network's own opinion of the clade matters only where the classifier declined it. */
    const double level = checks->classes.is_accepted ? OUTPUTS_ONLY : plan->options.level;
    return infer_clades(ctx, plan->models[index].check_network, clade, 1, level, &network->scratch,
                        &network->guess);
}

phylonn_status find_checking_guess(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                   const clade_data *clade, int64_t place, fit_workspace *fits,
                                   const clade_checks *checks, const network_guess **guess)
{
    *guess = NULL;
    if (!plan->models[index].check_network || !checks->classes.has_logits) return PHYLONN_OK;
    const model_plan *entry = &plan->models[index];
    const network_guess *found;
    if (place >= 0 && entry->network == entry->check_network)
        found = &fits->models[index].network.guesses[place];
    else
        RETURN_IF_FAILED(
            run_checking_network(ctx, plan, index, clade, checks, fits->checks.contents, &found));
    /* If both networks find the clade unfamiliar, their outputs could be far off. */
    if (found->outputs && (checks->classes.is_accepted || is_accepted(found))) *guess = found;
    return PHYLONN_OK;
}

static void note_cause(const char *cause, model_checks *checks)
{
    if (checks->timing_p <= REJECTED_AT)
        (void)snprintf(checks->timing_note, sizeof checks->timing_note, TIMING_MISFIT "%s", cause);
}

phylonn_status check_by_classifier(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                   const clade_data *clade, const network_guess *guess,
                                   fit_workspace *fits, clade_checks *checks)
{
    const model_plan *entry = &plan->models[index];
    const check_nulls *nulls = plan->checks.nulls;
    null_scratch *scratch = &((check_workspace *)fits->checks.contents)->nulls;
    model_checks *out = &checks->models[index];
    const int place = entry->class_place;
    const timing_score score =
        score_timing(plan->checks.classifier->head.model, &checks->classes, place, entry->recent);
    const null_case of_timing = timing_case(place, entry->recent, clade, guess, score.value);
    RETURN_IF_FAILED(null_p_value(ctx, nulls, &of_timing, scratch, &out->timing_p));
    note_cause(score.cause, out);
    if (!entry->model->type->shape_informs || isnan(checks->shape.statistic)) return PHYLONN_OK;
    const null_case of_shape = shape_case(of_timing, checks->shape.statistic);
    return null_p_value(ctx, nulls, &of_shape, scratch, &out->shape_p);
}

phylonn_status check_by_simulation(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                   const tree_group_member *member, const fit_result *fit,
                                   fit_workspace *fits, timing_check *simulated,
                                   clade_checks *checks)
{
    const clade_data *clade = &member->clade;
    /* The random stream depends only on the clade's size and the member's place in its group, so
     * that no other tree or model changes the result. */
    const uint64_t size_key = (uint64_t)(clade->species * 100003 + clade->dated->tips);
    const timing_request request = {.plan = &plan->models[index],
                                    .clade = clade,
                                    .fit = fit,
                                    .shape_statistic = checks->shape.statistic,
                                    .replicates =
                                        affordable_replicates(plan->checks.replicates, clade),
                                    .seed = plan->checks.seed,
                                    .stream = size_key << 16 | (uint16_t)member->index};
    check_workspace *own = fits->checks.contents;
    RETURN_IF_FAILED(simulate_timing(ctx, &request, &own->timing, simulated));
    model_checks *out = &checks->models[index];
    if (!isnan(out->timing_p) && !(is_restricted(plan) && simulated->p < out->timing_p))
        return PHYLONN_OK;
    out->timing_p = simulated->p;
    if (isnan(out->shape_p)) out->shape_p = simulated->shape_p;
    note_cause(simulated->cause, out);
    return PHYLONN_OK;
}

phylonn_status check_model(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                           const tree_group_member *member, int64_t place, const fit_result *fit,
                           fit_workspace *fits, clade_checks *checks)
{
    const clade_data *clade = &member->clade;
    if (!plan->models[index].is_checked || !is_checkable(plan, clade)) return PHYLONN_OK;
    const network_guess *guess;
    RETURN_IF_FAILED(find_checking_guess(ctx, plan, index, clade, place, fits, checks, &guess));
    if (guess) RETURN_IF_FAILED(check_by_classifier(ctx, plan, index, clade, guess, fits, checks));
    /* The classifier knows only the whole model, and a restricted one can fit far worse. */
    if (guess && !is_restricted(plan)) return PHYLONN_OK;
    /* A network keeps its draws only for a batch of one, and the batch must not change a result. */
    fit_result simulated_from = *fit;
    if (fit->method == METHOD_NN) simulated_from.draws = NULL;
    check_workspace *own = fits->checks.contents;
    return check_by_simulation(ctx, plan, index, member, &simulated_from, fits, &own->simulated,
                               checks);
}
