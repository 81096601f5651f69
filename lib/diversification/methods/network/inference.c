#include "diversification/methods/network/inference.h"

#include "diversification/models/recent_likelihood.h"

/* The published networks take any size, at 30 kB of memory for each tip. */
enum { MAX_IMPORTED_TIPS = 400000, IMPORTED_KNOW_TIPS = 1000 };

static const char unfamiliar_times[] =
    "the tree is unlike those that this network was trained on, so its answer could be far off; "
    "use the method exact, or analyse subclades";
static const char unfamiliar_shape[] =
    "the tree is far more balanced, or far less, than any tree of its size that this network was "
    "trained on; train a network on a model that can produce such trees";

void inference_scratch_release(inference_scratch *scratch)
{
    for (int m = 0; m < MAX_MEMBERS; m++) device_view_close(&scratch->t.dev, &scratch->weights[m]);
    tape_close(&scratch->t);
    example_builder_release(&scratch->builder);
    text_release(&scratch->examples);
    mem_free(scratch->outputs);
    mem_free(scratch->draws.block);
    likelihood_release(&scratch->data);
}

static bool reads_shape(const phylonn_estimator *estimator)
{
    return design_encoders(&estimator->design) & (ENCODER_GNN | ENCODER_DNN);
}

/* Writes a refusal if the clade's age, size or sampling is outside the network's training. */
static void check_clade(phylonn_context *ctx, const phylonn_estimator *estimator,
                        const clade_data *clade, text_buffer *refusal)
{
    const prior_definition *prior = &estimator->head.prior;
    bool is_imported = estimator->design.is_imported;
    long long tips = clade->dated->living, species = clade->species;
    long long most = is_imported ? MAX_IMPORTED_TIPS : prior->max_species;
    double sampling = (double)tips / (double)species;
    if (!known_ages_hold(&estimator->ages, clade->dated->crown_age))
        known_ages_explain(ctx, &estimator->ages, clade->dated->crown_age, refusal);
    else if (tips < prior->min_tips && tips < clade->dated->tips)
        text_printf(ctx, refusal,
                    "the tree has too few living tips: %lld of %lld reach the present, and the "
                    "network needs %lld; if this is an undated phylogram, date it first",
                    tips, (long long)clade->dated->tips, (long long)prior->min_tips);
    else if (tips < prior->min_tips && !is_imported)
        text_printf(ctx, refusal,
                    "the tree is too small: it has %lld tips, and the network was trained on trees "
                    "of %lld or more; analyse a larger clade",
                    tips, (long long)prior->min_tips);
    else if (species > most)
        text_printf(ctx, refusal,
                    "the clade is too large: it has %lld species, and the network takes clades of "
                    "up to %lld; analyse subclades",
                    species, most);
    else if (sampling < 1 && prior->min_sampling == 1)
        text_printf(ctx, refusal,
                    "the tree is incomplete: it has %lld of %lld species, and this network was "
                    "trained only on complete trees; use one trained %s",
                    tips, species,
                    estimator->head.model->type->is_users
                        ? "on incomplete trees, with a species column"
                        : "under the prior wide");
    else if (sampling < prior->min_sampling - 1e-9)
        text_printf(
            ctx, refusal,
            "the clade is too sparsely sampled: the tree has %lld of %lld species, and the network "
            "needs at least %g%%; add species, or analyse a better sampled subclade",
            tips, species, 100 * prior->min_sampling);
    else if (clade->tree->shapeless && reads_shape(estimator))
        text_add(ctx, refusal,
                 "this network needs the tree's shape, not its branching times alone");
    else if (clade->dated->tips > MAX_BATCH_TIPS ||
             (clade->dated->tips > MAX_SPECTRUM_TIPS && estimator->statistics.count))
        text_printf(ctx, refusal,
                    "the tree is too large: this network's architecture is limited to %d tips",
                    estimator->statistics.count ? MAX_SPECTRUM_TIPS : MAX_BATCH_TIPS);
}

void note_network(phylonn_context *ctx, const phylonn_estimator *estimator, const chronogram *dated,
                  text_buffer *note)
{
    const network_design *design = &estimator->design;
    const struct {
        bool applies;
        const char *text;
    } remarks[] = {
        {design->is_imported && dated->tips > IMPORTED_KNOW_TIPS,
         "the tree has over 1,000 tips, and the published weights are meant for smaller trees"},
        {design->is_imported && dated->tips < estimator->head.prior.min_tips,
         "the tree is smaller than those that the published weights were trained on"},
        {estimator->ages.is_unrecorded &&
             prior_has_time_scale(estimator->head.model, &estimator->head.prior),
         "this older network does not record the crown ages of its training trees, and its answer "
         "can be far off at any other age; train it again so that the age is checked"},
        {reads_shape(estimator) && !dated->has_shape,
         "each polytomy was resolved as a ladder (a fully unbalanced clade), which may bias this "
         "network, because it uses the tree's shape"},
        {estimator->head.prior.tree == TREE_COMPLETE && dated->living == dated->tips,
         "this network was trained on trees that include extinct tips; this tree has none, so the "
         "network will conclude that there was no extinction"},
        {design->head != HEAD_POSTERIOR,
         "this network gives no intervals, so you cannot tell whether an estimate comes from the "
         "tree or from the prior"},
    };
    for (int64_t i = 0; i < COUNT_OF(remarks); i++)
        if (remarks[i].applies) text_add_remark(ctx, note, remarks[i].text);
}

static phylonn_status run_member(phylonn_context *ctx, const phylonn_estimator *estimator,
                                 int member, example_batch batch, inference_scratch *scratch,
                                 float *outputs)
{
    const neural_net *net = &estimator->members[member];
    tape *t = &scratch->t;
    device_view *weights = &scratch->weights[member];
    RETURN_IF_FAILED(tape_open_with_weights(ctx, &net->parameters, t, weights));
    int64_t width = estimator_outputs(estimator);
    for (int64_t left = batch.count; left > 0;) {
        const float *values;
        batch.count = MIN(left, network_chunk(ctx, net));
        tape_begin(ctx, t, &net->parameters, weights->data, NULL, 0);
        RETURN_IF_FAILED(tape_read(t, network_forward(t, net, &batch), &values));
        memcpy(outputs, values, (size_t)(batch.count * width) * sizeof *values);
        outputs += batch.count * width;
        batch.examples += batch.count;
        left -= batch.count;
    }
    return PHYLONN_OK;
}

/* Marks the examples whose branching times are unlike those of the training trees. */
static void find_atypical(const phylonn_context *ctx, const phylonn_estimator *estimator,
                          const example_batch *batch, bool *is_atypical)
{
    float features[INFERENCE_BATCH * MAX_FEATURES], distances[INFERENCE_BATCH];
    feature_rows rows = {features, batch->count, estimator->features.count};
    for (int64_t i = 0; i < batch->count; i++)
        standardise_features(&estimator->features, &batch->examples[i], features + i * rows.stride);
    typicality_distances(host_kernels(ctx), estimator->typical, rows, distances);
    for (int64_t i = 0; i < batch->count; i++)
        is_atypical[i] = !(distances[i] <= estimator->typical->limit);
}

/* Summarises one tree's outputs, and returns whether they are a usable answer. `outputs` is the
 * first member's row, and the other members' rows follow `step` apart. */
static bool summarise(const phylonn_context *ctx, const phylonn_estimator *estimator,
                      const float *outputs, int64_t step, int64_t species, double level,
                      draw_set *draws, posterior_summary *summary)
{
    const posterior_head *head = &estimator->head;
    const phylonn_model *model = head->model;
    int checked = model->parameter_count;
    if (estimator->design.head == HEAD_CLASSES) return isfinite(outputs[0]);
    if (estimator->design.head == HEAD_POSTERIOR) {
        posterior_summarise(host_kernels(ctx), head, outputs, species, level, draws, summary);
        checked += model->derived_count;
    } else {
        point_summarise(&estimator->design, head, &estimator->targets, outputs, step, summary);
    }
    for (int i = 0; i < checked; i++)
        if (!isfinite(summary->median[i])) return false;
    return summary->possible >= 0.5;
}

/* Returns the lead in log-likelihood that a rival needs, because its peak is much the narrower.
 * Distortions broaden the main peak, and so leave the estimates further below its top. */
static double winning_lead(const prior_definition *prior)
{
    return prior->recent == RECENT_NONE ? 2 : 3;
}

/* Finds whether one of the model's `rivals` explains the clade far better than `estimates`. That
 * takes a few likelihoods, but only for the rare trees whose posterior may have a second peak. */
static phylonn_status rival_wins(phylonn_context *ctx, const posterior_head *head,
                                 const clade_data *clade, const double *estimates, likelihood *data,
                                 bool *wins)
{
    const phylonn_model *model = head->model;
    start_list rivals = {0};
    if (model->type->rivals && head->prior.tree == TREE_EXTANT)
        model->type->rivals(clade->dated, clade->species, &head->prior, &rivals);
    if (!rivals.count) return PHYLONN_OK;
    const likelihood_form form = {.condition = GIVEN_SURVIVAL};
    RETURN_IF_FAILED(observed_likelihood_load(ctx, model, clade, form, head->prior.recent, data));

    double own = 0, other = 0;
    phylonn_status status = observed_log_likelihood(ctx, data, estimates, &own);
    for (int i = 0; status == PHYLONN_OK && !*wins && i < rivals.count; i++) {
        status = observed_log_likelihood(ctx, data, rivals.parameters[i], &other);
        *wins = status == PHYLONN_OK && other > own + winning_lead(&head->prior);
    }
    return is_declined(status) ? PHYLONN_OK : status;
}

/* Builds the examples of the `count` clades whose places are listed in `accepted`. */
static phylonn_status build_examples(phylonn_context *ctx, const phylonn_estimator *estimator,
                                     const clade_data *clades, const int64_t *accepted,
                                     int64_t count, inference_scratch *scratch, example *examples)
{
    const posterior_head *head = &estimator->head;
    example_layout layout = {design_parts(&estimator->design, head->model), 0};
    scratch->builder.binary.keeps_order = estimator->design.is_imported;
    text_truncate(&scratch->examples, 0);
    for (int64_t i = 0; i < count; i++) {
        const clade_data *clade = &clades[accepted[i]];
        example_origin origin = {.tree = clade->tree,
                                 .dated = clade->dated,
                                 .species = clade->species,
                                 .crown_age = clade->dated->crown_age};
        RETURN_IF_FAILED(
            example_build(ctx, &scratch->builder, layout, &origin, &scratch->examples));
    }
    const char *next = scratch->examples.data;
    for (int64_t i = 0; i < count; i++) {
        examples[i] = example_view(layout, next);
        next += example_bytes(layout, examples[i].head->tips);
    }
    return PHYLONN_OK;
}

phylonn_status infer_clades(phylonn_context *ctx, const phylonn_estimator *estimator,
                            const clade_data *clades, int64_t count, double level,
                            inference_scratch *scratch, network_guess *results)
{
    example examples[INFERENCE_BATCH];
    example_batch batch = {examples, 0, &estimator->features, &estimator->statistics, NULL};
    int64_t accepted[INFERENCE_BATCH] = {0};
    for (int64_t i = 0; i < count; i++) {
        text_truncate(&results[i].refusal, 0);
        results[i].outputs = NULL;
        results[i].draws = NULL;
        results[i].shape = estimator->head.shape;
        if (!clades[i].tree) continue;
        const phylonn_status status = model_check_data(ctx, estimator->head.model, &clades[i]);
        if (status == PHYLONN_ERR_MEMORY) return status;
        if (status != PHYLONN_OK)
            text_add(ctx, &results[i].refusal, ctx->message);
        else
            check_clade(ctx, estimator, &clades[i], &results[i].refusal);
        RETURN_IF_FAILED(text_status(ctx, &results[i].refusal));
        if (!results[i].refusal.length) accepted[batch.count++] = i;
    }
    if (batch.count == 0) return PHYLONN_OK;
    RETURN_IF_FAILED(
        build_examples(ctx, estimator, clades, accepted, batch.count, scratch, examples));

    int64_t width = estimator_outputs(estimator), step = batch.count * width;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, scratch->outputs, MAX_MEMBERS * step));
    RETURN_IF_FAILED(draws_begin(ctx, estimator->head.model, &estimator->head.prior, DRAW_CAPACITY,
                                 &scratch->draws));
    for (int m = 0; m < estimator->design.architecture->member_count; m++)
        RETURN_IF_FAILED(
            run_member(ctx, estimator, m, batch, scratch, scratch->outputs + m * step));
    bool is_atypical[INFERENCE_BATCH] = {false};
    if (estimator->typical && level != OUTPUTS_ONLY)
        find_atypical(ctx, estimator, &batch, is_atypical);
    for (int64_t row = 0; row < batch.count; row++) {
        network_guess *result = &results[accepted[row]];
        result->outputs = scratch->outputs + row * width;
        if (level == OUTPUTS_ONLY) continue;
        const clade_data *clade = &clades[accepted[row]];
        const bool is_answered =
            !is_atypical[row] && summarise(ctx, estimator, result->outputs, step, clade->species,
                                           level, &scratch->draws, &result->summary);
        if (is_answered && count == 1 && estimator->design.head == HEAD_POSTERIOR)
            result->draws = &scratch->draws;
        bool is_beaten = false;
        if (is_answered)
            RETURN_IF_FAILED(rival_wins(ctx, &estimator->head, clade, result->summary.median,
                                        &scratch->data, &is_beaten));
        bool has_known_shape = true;
        if (!is_answered || is_beaten)
            text_add(ctx, &result->refusal, unfamiliar_times);
        else if (design_tests_shape(&estimator->design, estimator->head.model))
            RETURN_IF_FAILED(known_shapes_hold(ctx, &estimator->shapes, clade, &examples[row],
                                               &has_known_shape));
        if (!has_known_shape) text_add(ctx, &result->refusal, unfamiliar_shape);
        RETURN_IF_FAILED(text_status(ctx, &result->refusal));
    }
    return PHYLONN_OK;
}
