/* Features are computed once, along each true tree's own answers, and the two networks are then
 * fitted to the rows. */
#include "core/memory.h"
#include "nn/losses.h"
#include "sequence/infer/compact/compact.h"
#include "sequence/infer/distance/distances.h"
#include "sequence/infer/network/fit.h"

enum { ANSWERS, LENGTHS, PARTS };
enum { MOST_EDGES = 24, MOST_EXAMPLES = 2000000 };

#define FURTHEST_TARGET 8.0F /* so that a rare wrong guide does not set every width */

static const int64_t widths[PARTS] = {QUESTION_FEATURES, EDGE_FEATURES};

/* The rows that one alignment gives each network. A row is its features, and then its target. */
typedef struct example_rows {
    float *rows[PARTS];
    int64_t counts[PARTS];
} example_rows;

typedef struct training_set {
    const evolver *source;
    const compact_layout *layout;
    example_rows *examples;
} training_set;

typedef struct workspace {
    phylonn_alignment *alignment;
    leaf_tree truth;
    split_set splits;
    guide g;
    walk w;
    example_rows draft;
} workspace;

static float *add_row(phylonn_context *ctx, example_rows *to, int part)
{
    const int64_t size = widths[part] + 1;
    if (MEM_RESERVE(ctx, to->rows[part], (to->counts[part] + 1) * size) != PHYLONN_OK) return NULL;
    return to->rows[part] + to->counts[part]++ * size;
}

static phylonn_status list_answers(phylonn_context *ctx, workspace *s)
{
    walk *w = &s->w;
    RETURN_IF_FAILED(walk_begin(ctx, &s->g, w));
    while (!walk_is_over(w)) {
        const bool are_sisters = walk_pair_is_in(w, &s->splits);
        if (!walk_is_forced(w) && w->end - w->first <= MOST_OPEN_CLADES) {
            float *row = add_row(ctx, &s->draft, ANSWERS);
            if (!row) return PHYLONN_ERR_MEMORY;
            question_features(w, row);
            row[QUESTION_FEATURES] = are_sisters;
        }
        walk_answer(w, are_sisters);
    }
    return PHYLONN_OK;
}

/* Adds rows for the total length, and for an even spread of the edges. */
static phylonn_status list_lengths(phylonn_context *ctx, workspace *s, int64_t index)
{
    const int32_t top = s->w.tree.count - 1;
    const int64_t stride = parts_of(top, MOST_EDGES);
    double total = 0;
    for (int32_t node = 0; node <= top; node++) {
        const double length = node < top ? walk_edge_in(&s->w, node, &s->splits)->length : total;
        total += length;
        if (node < top && (node + index) % stride) continue;
        float *row = add_row(ctx, &s->draft, LENGTHS);
        if (!row) return PHYLONN_ERR_MEMORY;
        const length_scale scale = edge_features(&s->w, node, row);
        const float target = ((float)cbrt(length) - scale.centre) / scale.unit;
        row[EDGE_FEATURES] = fminf(fmaxf(target, -FURTHEST_TARGET), FURTHEST_TARGET);
    }
    return PHYLONN_OK;
}

static phylonn_status fill_example(phylonn_context *ctx, const training_set *c, int64_t index,
                                   workspace *s)
{
    phylonn_context alone = *ctx; /* the threads are busy, and the stage is ours */
    alone.threads = 1;
    alone.callback = NULL;
    RETURN_IF_FAILED(evolver_draw(ctx, c->source, index, &s->truth, &s->alignment));
    const phylonn_status status = guide_build(&alone, s->alignment, &s->g);
    if (status == PHYLONN_ERR_FORMAT) return PHYLONN_OK; /* gaps left a pair with no distance */
    if (status != PHYLONN_OK) return ctx_fail(ctx, status, "%s", alone.message);
    RETURN_IF_FAILED(splits_of(ctx, &s->truth, &s->splits));
    RETURN_IF_FAILED(list_answers(ctx, s));
    RETURN_IF_FAILED(list_lengths(ctx, s, index));
    example_rows *stored = &c->examples[index];
    for (int part = 0; part < PARTS; part++) {
        const int64_t count = s->draft.counts[part];
        stored->counts[part] = count;
        if (count == 0) continue;
        stored->rows[part] = mem_copy(ctx, s->draft.rows[part],
                                      (size_t)(count * (widths[part] + 1)) * sizeof(float));
        if (!stored->rows[part]) return PHYLONN_ERR_MEMORY;
    }
    return PHYLONN_OK;
}

static phylonn_status make_example(phylonn_context *ctx, void *shared, UNUSED int64_t worker,
                                   int64_t index)
{
    workspace s = {0};
    const phylonn_status status = fill_example(ctx, shared, index, &s);
    phylonn_alignment_free(s.alignment);
    leaf_tree_release(&s.truth);
    mem_free(s.splits.splits);
    mem_free(s.g.nodes);
    walk_release(&s.w);
    for (int part = 0; part < PARTS; part++) mem_free(s.draft.rows[part]);
    return status == PHYLONN_OK ? ctx_report(ctx, index + 1) : status;
}

static void add_part(tape *t, const training_set *c, int part, const int64_t *samples,
                     int64_t count)
{
    const int64_t width = widths[part];
    int64_t rows = 0;
    for (int64_t i = 0; i < count; i++) rows += c->examples[samples[i]].counts[part];
    float *features =
        rows ? tape_host_memory(t, (size_t)(rows * (width + 1)) * sizeof(float)) : NULL;
    if (!features) return;
    float *targets = features + rows * width;
    for (int64_t i = 0, to = 0; i < count; i++) {
        const example_rows *from = &c->examples[samples[i]];
        for (int64_t row = 0; row < from->counts[part]; row++, to++) {
            const float *values = from->rows[part] + row * (width + 1);
            memcpy(features + to * width, values, (size_t)width * sizeof *values);
            targets[to] = values[width];
        }
    }
    tensor *outputs = perceptron_forward(
        t, part == ANSWERS ? &c->layout->answers : &c->layout->lengths, features, rows);
    if (part == ANSWERS)
        class_loss(t, outputs, tape_input(t, targets, rows, 1), 1);
    else
        mixture_loss(t, outputs, tape_input(t, targets, rows, 1), (mixture_shape){1, 1});
}

/* Checks the largest alignment that could be drawn, so that no long run ends at it. */
static phylonn_status check_sizes(phylonn_context *ctx, const phylonn_evolve_options *data,
                                  alphabet letters)
{
    const int64_t taxa =
        data->tree ? phylonn_tree_tips(data->tree) : MAX(data->taxa, data->taxa_most);
    const int64_t sites = MAX(data->sites, data->sites_most);
    if (taxa <= MOST_COMPARED && guide_check_size(ctx, letters, taxa, sites) == PHYLONN_OK)
        return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                    "alignments of %lld sequences and %lld sites pass the limits of infer; train "
                    "on fewer sequences or sites",
                    (long long)taxa, (long long)sites);
}

static void add_losses(tape *t, const void *shared, const int64_t *samples, int64_t count)
{
    for (int part = 0; part < PARTS; part++) add_part(t, shared, part, samples, count);
}

phylonn_status compact_train(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             const evolver *source, phylonn_sequence_network *net)
{
    training_task task;
    const sequence_preset preset = {20000, {.epochs = 12, .batch = 64, .learning_rate = 0.004}};
    RETURN_IF_FAILED(sequence_plan(ctx, options, preset, &task));
    if (task.training_count > MOST_EXAMPLES)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "the architecture compact can be trained on up to %d alignments",
                        MOST_EXAMPLES);
    RETURN_IF_FAILED(check_sizes(ctx, options->data, net->letters));
    const int64_t count = task.training_count + task.validation_count;
    training_set c = {source, net->layout, mem_zeroed(ctx, count, sizeof *c.examples)};
    if (!c.examples) return PHYLONN_ERR_MEMORY;
    ctx_begin_stage(ctx, "simulating", count);
    thread_team *team = NULL;
    phylonn_status status = team_start(ctx, count, &team);
    if (status == PHYLONN_OK) status = team_for(team, count, make_example, &c);
    team_stop(team);
    task.add_losses = add_losses;
    task.shared = &c;
    task.chunk = parts_of(task.batch, 4);
    if (status == PHYLONN_OK) status = sequence_fit(ctx, options, task, net, &(checkpoint){0});
    for (int64_t i = 0; i < count; i++)
        for (int part = 0; part < PARTS; part++) mem_free(c.examples[i].rows[part]);
    mem_free(c.examples);
    return status;
}
