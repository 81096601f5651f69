#include "diversification/dataset/source.h"

#include "diversification/models/lineage_names.h"
#include "diversification/models/mixture.h"
#include "run/sharing.h"
#include "tree/formats/reader.h"

#include <math.h>

enum { TREES_PER_JOB = 32 };

phylonn_status source_open_model(phylonn_context *ctx, const phylonn_model *model,
                                 const phylonn_simulate_options *options, random_purpose purpose,
                                 example_source *source)
{
    phylonn_simulate_options own;
    tree_sampler *sampler = &source->sampler;
    if (model->type->lineages_differ)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the model %s cannot be used for a dataset or for training; get its trees "
                        "from simulate, and fit it with %s",
                        model->name, lineage_model_command(lineage_kind_named(model->name)));
    RETURN_IF_FAILED(simulate_options_import(ctx, options, &own));
    RETURN_IF_FAILED(sampler_configure(ctx, model, &own, sampler));
    phylonn_model **held = &source->header.model;
    if (model->type->is_mixture && sampler->prior.recent == RECENT_AUTO) {
        RETURN_IF_FAILED(mixture_add_rival(ctx, model, held));
        RETURN_IF_FAILED(sampler_configure(ctx, *held, &own, sampler));
    } else {
        *held = model_share(model);
    }
    if (own.shard)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the option shard cannot be used when trees are simulated for a dataset or "
                        "for training");
    sampler->purpose = purpose;
    sampler->prior.min_tips = MAX(sampler->prior.min_tips, MIN_TIPS_FOR_RATES);
    source->count = own.count;
    source->age = own.age;
    source->header =
        (dataset_header){.model = *held,
                         .prior = sampler->prior,
                         .has_prior = true,
                         .prior_name = sampler->prior_name,
                         .is_selected = own.sampling > 0 || !sampler->prior.max_species};
    return PHYLONN_OK;
}

phylonn_status source_open_trees(phylonn_context *ctx, phylonn_reader *reader,
                                 const phylonn_table *truth, const phylonn_truth_options *options,
                                 example_source *source)
{
    source->reader = reader;
    source->header = (dataset_header){.prior_name = "custom", .is_selected = true};
    RETURN_IF_FAILED(truth_open(ctx, truth, options, &source->header.model,
                                &source->header.prior.tree, &source->truth));
    return keyed_table_bind(ctx, &source->truth.keyed, reader);
}

phylonn_status source_open_file(phylonn_context *ctx, const char *path, example_source *source)
{
    return dataset_reader_open(ctx, path, &source->file, &source->header);
}

void source_close(example_source *source)
{
    phylonn_model_free(source->header.model);
    keyed_table_release(&source->truth.keyed);
    dataset_reader_close(&source->file);
}

typedef struct labelled_tree {
    phylonn_tree *tree; /* NULL if it is yet to be simulated */
    bool had_polytomies;
    int64_t species;
    double stored_age; /* the crown age in a dataset file, or 0 */
    double parameters[MAX_PARAMETERS], unit[MAX_PARAMETERS];
} labelled_tree;

typedef struct source_state {
    example_source *source;
    example_layout layout;
    example_sink sink;
    void *user;
    int64_t taken;
    bool ended;
} source_state;

typedef struct source_job {
    int64_t first, count, progress;
    labelled_tree trees[TREES_PER_JOB];
    text_buffer examples;
} source_job;

typedef struct source_scratch {
    simulation run;
    phylonn_tree tree;
    chronogram dated;
    example_builder builder;
} source_scratch;

static phylonn_status take_users_tree(phylonn_context *ctx, source_state *state, labelled_tree *to)
{
    example_source *source = state->source;
    for (;; source->skipped++) {
        phylonn_tree_free(to->tree);
        RETURN_IF_FAILED(reader_next_tree(ctx, source->reader, &to->tree));
        state->ended = !to->tree;
        if (!to->tree)
            return keyed_table_finish(ctx, &source->truth.keyed, state->taken + source->skipped);
        if (to->tree->tips >= MIN_TIPS_FOR_RATES) break;
    }
    if (!to->tree->position) to->tree->position = state->taken + source->skipped + 1;
    for (int i = 0; i < state->layout.parameters; i++) to->unit[i] = NAN;
    return truth_of_tree(ctx, &source->truth, to->tree, to->parameters, &to->species);
}

static phylonn_status take_stored_tree(phylonn_context *ctx, source_state *state, labelled_tree *to)
{
    example item;
    RETURN_IF_FAILED(dataset_reader_next(ctx, &state->source->file, &item, &state->ended));
    if (state->ended) return PHYLONN_OK;
    if (!to->tree) to->tree = mem_zeroed(ctx, 1, sizeof *to->tree);
    if (!to->tree) return PHYLONN_ERR_MEMORY;
    to->species = item.head->species;
    to->stored_age = item.head->crown_age;
    to->had_polytomies = item.head->shape == SHAPE_WITH_POLYTOMIES;
    memcpy(to->parameters, item.parameters, (size_t)state->layout.parameters * sizeof(double));
    memcpy(to->unit, item.unit, (size_t)state->layout.parameters * sizeof(double));
    return example_to_tree(ctx, &item, to->tree);
}

static phylonn_status plan_job(phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    source_state *state = shared;
    const example_source *source = state->source;
    source_job *job = slot;
    job->first = state->taken;
    job->count = 0;
    while (!state->ended && job->count < TREES_PER_JOB) {
        if (source->count)
            state->ended = state->taken == source->count;
        else if (source->reader)
            RETURN_IF_FAILED(take_users_tree(ctx, state, &job->trees[job->count]));
        else
            RETURN_IF_FAILED(take_stored_tree(ctx, state, &job->trees[job->count]));
        if (state->ended) break;
        job->count++;
        state->taken++;
    }
    job->progress = source->count    ? state->taken
                    : source->reader ? reader_done(source->reader)
                                     : input_offset(&source->file.input);
    *made = job->count > 0;
    return PHYLONN_OK;
}

static phylonn_status build_simulated(phylonn_context *ctx, const source_state *state,
                                      int64_t index, source_scratch *scratch, text_buffer *out)
{
    const example_source *source = state->source;
    simulation *run = &scratch->run;
    double parameters[MAX_PARAMETERS], unit[MAX_PARAMETERS];
    RETURN_IF_FAILED(sampler_draw(ctx, &source->sampler, index, run, unit));
    parameters_at_age(run, source->age, parameters);
    chronogram dated = {.tips = run->tips, .living = run->tips, .ages = run->ages};
    if (run->joins.count) {
        RETURN_IF_FAILED(genealogy_to_tree(ctx, &run->joins, 1, &scratch->tree));
        const tree_requirements required = {.min_tips = 2,
                                            .allows_early_tips =
                                                source->header.prior.tree == TREE_COMPLETE,
                                            .keeps_joined_tips = true};
        RETURN_IF_FAILED(chronogram_fill(ctx, &scratch->tree, required, &scratch->dated));
        dated = scratch->dated;
    }
    const phylonn_tree *tree = run->joins.count ? &scratch->tree : NULL;
    const int64_t species = MAX(run->species, dated.living);
    const example_origin origin = {tree, &dated, species, parameters, unit, source->age};
    return example_build(ctx, &scratch->builder, state->layout, &origin, out);
}

static phylonn_status build_given(phylonn_context *ctx, const source_state *state,
                                  const labelled_tree *given, source_scratch *scratch,
                                  text_buffer *out)
{
    const phylonn_tree *tree = given->tree;
    chronogram *dated = &scratch->dated;
    const bool is_complete = state->source->header.prior.tree == TREE_COMPLETE;
    const tree_requirements required = {.tolerance = state->source->truth.tolerance,
                                        .min_tips = MIN_TIPS_FOR_RATES,
                                        .allows_early_tips = is_complete};
    RETURN_IF_FAILED(chronogram_fill(ctx, tree, required, dated));
    if (dated->status == TREE_UNUSABLE)
        return ctx_fail(
            ctx, PHYLONN_ERR_FORMAT, "%s%stree %lld: %s%s", tree->file ? tree->file : "",
            tree->file ? ", " : "", (long long)tree->position, dated->note.data,
            starts_with_word(dated->note.data, "the tree is not ultrametric")
                ? ". To train a gnn on extinct tips too, set the option tree to complete"
                : "");
    const int64_t species = is_complete ? dated->living : MAX(given->species, dated->living);
    example_origin origin = {tree,        dated,           species, given->parameters,
                             given->unit, dated->crown_age};
    if (given->had_polytomies) dated->has_shape = false;
    /* A stored complete tree is rebuilt only for its features, so its age must not be rounded. */
    if (is_complete && given->stored_age > 0) origin.crown_age = given->stored_age;
    return example_build(ctx, &scratch->builder, state->layout, &origin, out);
}

static phylonn_status build_examples(phylonn_context *ctx, void *shared, void *slot, void *space)
{
    const source_state *state = shared;
    source_job *job = slot;
    source_scratch *scratch = space;
    text_truncate(&job->examples, 0);
    for (int64_t i = 0; i < job->count; i++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(state->source->count
                             ? build_simulated(ctx, state, job->first + i, scratch, &job->examples)
                             : build_given(ctx, state, &job->trees[i], scratch, &job->examples));
    }
    return PHYLONN_OK;
}

static phylonn_status emit_examples(phylonn_context *ctx, void *shared, void *slot)
{
    const source_state *state = shared;
    const source_job *job = slot;
    for (int64_t at = 0; at < job->examples.length;) {
        example item = example_view(state->layout, job->examples.data + at);
        RETURN_IF_FAILED(state->sink(ctx, state->user, &item));
        at += example_bytes(state->layout, item.head->tips);
    }
    return ctx_report(ctx, job->progress);
}

static void transfer_examples(serializer *bytes, UNUSED void *shared, void *slot)
{
    source_job *job = slot;
    SERIALIZE(bytes, job->progress);
    serialize_text(bytes, &job->examples);
}

static void release_job(void *slot)
{
    source_job *job = slot;
    for (int i = 0; i < TREES_PER_JOB; i++) phylonn_tree_free(job->trees[i].tree);
    text_release(&job->examples);
}

static void release_scratch(void *space)
{
    source_scratch *scratch = space;
    simulation_release(&scratch->run);
    tree_release(&scratch->tree);
    chronogram_release(&scratch->dated);
    example_builder_release(&scratch->builder);
}

static phylonn_status pass_on_stored(phylonn_context *ctx, dataset_reader *file, example_sink sink,
                                     void *user)
{
    for (;;) {
        example item;
        bool ended;
        RETURN_IF_FAILED(dataset_reader_next(ctx, file, &item, &ended));
        if (ended) return PHYLONN_OK;
        RETURN_IF_FAILED(sink(ctx, user, &item));
        RETURN_IF_FAILED(ctx_report(ctx, input_offset(&file->input)));
    }
}

phylonn_status source_run(phylonn_context *ctx, example_source *source, unsigned parts,
                          example_sink sink, void *user)
{
    ctx_begin_stage(ctx, source->count ? "simulating" : "reading",
                    source->count    ? source->count
                    : source->reader ? source->reader->total
                                     : source->file.size);
    if (source->file.input.file && parts == source->header.parts)
        return pass_on_stored(ctx, &source->file, sink, user);
    source->sampler.wants_tree = parts & ~(unsigned)(PART_TIMES | PART_RECENT);
    const example_layout layout = {parts, source->header.model->parameter_count};
    source_state state = {.source = source, .layout = layout, .sink = sink, .user = user};
    pipeline stages = {.shared = &state,
                       .job_size = sizeof(source_job),
                       .scratch_size = sizeof(source_scratch),
                       .produce = plan_job,
                       .work = build_examples,
                       .consume = emit_examples,
                       .release_job = release_job,
                       .release_scratch = release_scratch};
    const int64_t jobs = parts_of(source->count, TREES_PER_JOB);
    const int64_t at_once =
        source->count ? sampler_jobs_at_once(&source->sampler, jobs) : INT64_MAX;
    return sharing_run(ctx, &stages, transfer_examples, at_once);
}
