#include "analysis/estimate/estimate.h"

#include "analysis/estimate/check_tally.h"
#include "analysis/estimate/mixture.h"
#include "analysis/estimate/rows.h"
#include "analysis/estimate/verdict.h"
#include "nn/device_choice.h"

enum { MAX_DEVICE_WORKERS = 4 }; /* each holds its own memory there */

_Static_assert((int)BATCH_SIZE <= (int)INFERENCE_BATCH, "a batch of trees is inferred at once");

/* The state of a call. All but the plan is used only for pooling. */
typedef struct estimation {
    estimate_plan plan;
    pooled_posterior *pools; /* There is one for each model. */
    check_tally checks;
    group_answer answer;
} estimation;

/* One thread's memory. */
typedef struct estimate_scratch {
    fit_workspace fits;
    fit_result *results; /* There is one for each model. */
    clade_checks checks;
    group_answer answer;
} estimate_scratch;

static void release_scratch(void *space)
{
    estimate_scratch *own = space;
    fit_workspace_release(&own->fits);
    mem_free(own->results);
    mem_free(own->checks.models);
    answer_release(&own->answer);
}

/* Returns the first of the models that are fitted to every clade. */
static int64_t first_required(const estimate_plan *plan)
{
    return plan->has_optional_model ? 1 : 0;
}

/* Adds a model to an answer, unless it is the optional one and has nothing to add. */
static void add_if_shown(int64_t index, fit_result *fit, group_answer *answer)
{
    const estimate_plan *plan = answer->plan;
    if (index >= first_required(plan) ||
        (wants_optional_model(plan, answer->checks) && !fit->refusal.status))
        answer_add(answer, index, model_probability(plan, answer->checks, index), fit);
}

static phylonn_status run_networks(phylonn_context *ctx, const void *shared, void *space,
                                   const tree_group_member *members, int64_t count)
{
    const estimate_plan *plan = shared;
    estimate_scratch *own = space;
    clade_data clades[BATCH_SIZE];
    for (int64_t i = 0; i < count; i++) clades[i] = members[i].clade;
    for (int64_t m = first_required(plan); m < plan->count; m++)
        RETURN_IF_FAILED(fit_begin_batch(ctx, plan, m, clades, count, &own->fits));
    return checks_begin_batch(ctx, plan, clades, count, &own->fits);
}

static phylonn_status fit_and_check(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                    const tree_group_member *member, int64_t place,
                                    estimate_scratch *own)
{
    fit_result *fit = &own->results[index];
    RETURN_IF_FAILED(fit_in_batch(ctx, plan, index, &member->clade, place, &own->fits, fit));
    return check_model(ctx, plan, index, member, place, fit, &own->fits, &own->checks);
}

static phylonn_status find_answer(phylonn_context *ctx, const estimate_plan *plan,
                                  const tree_group_member *member, estimate_scratch *own)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, own->results, plan->count));
    RETURN_IF_FAILED(classify_in_batch(ctx, plan, member->place, &own->fits, &own->checks));
    RETURN_IF_FAILED(check_shape(ctx, plan, &member->clade, &own->fits, &own->checks));
    for (int64_t m = first_required(plan); m < plan->count; m++)
        RETURN_IF_FAILED(fit_and_check(ctx, plan, m, member, member->place, own));
    if (wants_optional_model(plan, &own->checks)) {
        RETURN_IF_FAILED(fit_begin_batch(ctx, plan, 0, &member->clade, 1, &own->fits));
        RETURN_IF_FAILED(fit_and_check(ctx, plan, 0, member, 0, own));
    }
    RETURN_IF_FAILED(answer_begin(ctx, plan, member->group, &own->checks, &own->answer));
    for (int64_t m = 0; m < plan->count; m++) add_if_shown(m, &own->results[m], &own->answer);
    answer_judge(&own->answer);
    return write_verdict(ctx, &own->answer);
}

static phylonn_status estimate_tree(phylonn_context *ctx, const void *shared, void *space,
                                    const tree_group_member *member, member_output *out)
{
    const estimate_plan *plan = shared;
    estimate_scratch *own = space;
    const group_answer *answer = &own->answer;
    RETURN_IF_FAILED(find_answer(ctx, plan, member, own));
    phylonn_table *rows = out->tables[MAIN_TABLE], *samples = out->tables[EXTRA_TABLE];
    for (const model_standing *model = answer->models; model < answer->models + answer->count;
         model++) {
        fit_scratch *scratch = &own->fits.models[model->plan - plan->models].scratch;
        add_estimate_rows(ctx, answer, model, &out->note, rows);
        RETURN_IF_FAILED(add_node_rows(ctx, answer, model, &scratch->data, rows));
        if (samples && !model->fit->refusal.status)
            RETURN_IF_FAILED(add_samples(ctx, plan, member->group, scratch, samples));
    }
    return PHYLONN_OK;
}

/* What one member of a pooled group gives. */
typedef struct member_result {
    clade_checks checks;
    member_posterior posteriors[]; /* There is one for each model. */
} member_result;

static phylonn_status find_posteriors(phylonn_context *ctx, const void *shared, void *space,
                                      const tree_group_member *member, member_output *out)
{
    const estimate_plan *plan = shared;
    fit_workspace *fits = &((estimate_scratch *)space)->fits;
    member_result *result = out->result;
    clade_checks *checks = &result->checks;
    RETURN_IF_FAILED(checks_begin_batch(ctx, plan, &member->clade, 1, fits));
    RETURN_IF_FAILED(classify_in_batch(ctx, plan, 0, fits, checks));
    if (is_checked_member(member))
        RETURN_IF_FAILED(check_shape(ctx, plan, &member->clade, fits, checks));
    for (int64_t m = 0; m < plan->count; m++) {
        member_posterior *posterior = &result->posteriors[m];
        RETURN_IF_FAILED(member_posterior_find(ctx, plan, m, member, fits, posterior));
        if (is_checked_member(member))
            RETURN_IF_FAILED(check_model(ctx, plan, m, member, 0, &posterior->found, fits, checks));
    }
    return PHYLONN_OK;
}

static phylonn_status pool_posteriors(phylonn_context *ctx, void *state,
                                      const tree_group_member *member, member_output *out)
{
    estimation *run = state;
    const estimate_plan *plan = &run->plan;
    const member_result *result = out->result;
    RETURN_IF_FAILED(check_tally_add(ctx, plan, member, &result->checks, &run->checks));
    for (int64_t m = 0; m < plan->count; m++)
        RETURN_IF_FAILED(pooled_add(ctx, &plan->models[m], member, &result->posteriors[m],
                                    plan->options.level, &run->pools[m]));
    if (!is_last_member(member)) return PHYLONN_OK;
    group_answer *answer = &run->answer;
    RETURN_IF_FAILED(answer_begin(ctx, plan, member->group, &run->checks.found, answer));
    for (int64_t m = 0; m < plan->count; m++) add_if_shown(m, &run->pools[m].found, answer);
    answer_judge(answer);
    RETURN_IF_FAILED(write_verdict(ctx, answer));
    for (int64_t m = 0; m < answer->count; m++)
        add_estimate_rows(ctx, answer, &answer->models[m], &out->note, out->tables[MAIN_TABLE]);
    return PHYLONN_OK;
}

static void serialize_member(serializer *bytes, const void *shared, void *space)
{
    const estimate_plan *plan = shared;
    member_result *result = space;
    serialize_checks(bytes, plan, &result->checks);
    for (int64_t m = 0; m < plan->count; m++)
        serialize_posterior(bytes, plan->models[m].model, &result->posteriors[m]);
}

static void release_member(const void *shared, void *space)
{
    const estimate_plan *plan = shared;
    member_result *result = space;
    mem_free(result->checks.models);
    for (int64_t m = 0; m < plan->count; m++) member_posterior_release(&result->posteriors[m]);
}

/* Returns the networks' work, by which a device is chosen. Only what grows with the tips counts,
 * since any other network costs less than reading its tree. */
static double work_of(const estimate_plan *plan, const phylonn_reader *reader)
{
    double tips = (double)reader_likely_tips(reader), work = 0;
    for (const model_plan *entry = plan->models; entry < plan->models + plan->count; entry++)
        for (int m = 0; entry->network && m < MAX_MEMBERS; m++)
            work += network_work(&entry->network->members[m], 0, tips);
    return work;
}

static phylonn_status estimate_all(phylonn_context *ctx, phylonn_reader *reader, estimation *run,
                                   bool has_truth, phylonn_table_sink sink, void *user)
{
    estimate_plan *plan = &run->plan;
    plan->selection = &reader->selection;
    run->pools = mem_zeroed(ctx, plan->count, sizeof *run->pools);
    if (!run->pools) return PHYLONN_ERR_MEMORY;
    tree_analysis analysis = {.stage = "estimating",
                              .rules = plan_group_rules(plan),
                              .tables = {estimate_table(plan, sink, user)},
                              .plan = plan,
                              .state = run,
                              .is_slow = first_method(plan, 0) != METHOD_NN,
                              .scratch_size = sizeof(estimate_scratch),
                              .release_scratch = release_scratch};
    if (plan->options.samples_sink)
        RETURN_IF_FAILED(sample_table(ctx, plan, &analysis.tables[EXTRA_TABLE]));
    device_begin_call(ctx, work_of(plan, reader));
    if (plan_pools(plan)) {
        analysis.work = find_posteriors;
        analysis.gather = pool_posteriors;
        /* A group's draws take megabytes, which are worth sending only to share out a sample. */
        if (plan->options.pool) analysis.serialize_result = serialize_member;
        analysis.result_size =
            sizeof(member_result) + (size_t)plan->count * sizeof(member_posterior);
        analysis.release_result = release_member;
    } else {
        analysis.begin_batch = run_networks;
        analysis.work = estimate_tree;
        analysis.rules.required.keeps_joined_tips = has_truth;
        if (device_kernels(ctx)->memory) analysis.most_threads = MAX_DEVICE_WORKERS;
    }
    const phylonn_status status = analyse_trees(ctx, reader, &analysis);
    device_end_call(ctx);
    mem_free(analysis.tables[EXTRA_TABLE].columns);
    return status;
}

phylonn_status estimate_rows(phylonn_context *ctx, phylonn_reader *reader,
                             const phylonn_estimate_options *options, const phylonn_table *truth,
                             phylonn_table_sink sink, void *user)
{
    estimation run = {0};
    const plan_purpose purpose = {.checks_fit = !truth,
                                  .may_add_model = !truth,
                                  .species_by_order = truth && options->species_table == truth};
    phylonn_status status = plan_estimate(ctx, options, purpose, &run.plan);
    if (status == PHYLONN_OK) status = estimate_all(ctx, reader, &run, truth != NULL, sink, user);
    for (int64_t m = 0; run.pools && m < run.plan.count; m++) pooled_release(&run.pools[m]);
    mem_free(run.pools);
    check_tally_release(&run.checks);
    answer_release(&run.answer);
    estimate_plan_release(&run.plan);
    return status;
}

phylonn_status phylonn_estimate_stream(phylonn_context *ctx, phylonn_reader *reader,
                                       const phylonn_estimate_options *options,
                                       phylonn_table_sink sink, void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    return estimate_rows(ctx, reader, options, NULL, sink, user);
}

DEFINE_COLLECTING_CALL(estimate)
