#include "support/network_support.h"

enum { MOST_OWNED = 256 };

static struct {
    phylonn_sequence_network *networks[MOST_OWNED];
    known_alignment examples[MOST_OWNED];
    int network_count, example_count;
} owned;

int network_tear_down(void **state)
{
    for (int i = 0; i < MOST_OWNED; i++) {
        phylonn_sequence_network_free(owned.networks[i]);
        phylonn_alignment_free(owned.examples[i].alignment);
        leaf_tree_release(&owned.examples[i].tree);
    }
    memset(&owned, 0, sizeof owned);
    return test_tear_down(state);
}

phylonn_train_sequences_options tiny_network(const char *architecture, phylonn_evolve_options *data)
{
    phylonn_train_sequences_options options;
    phylonn_train_sequences_options_init(&options, sizeof options);
    if (data) {
        phylonn_evolve_options_init(data, sizeof *data);
        data->taxa = 5;
        data->sites = 12;
    }
    options.architecture = architecture;
    options.data = data;
    options.count = 8;
    options.epochs = 3;
    options.batch = 4;
    options.width = 24;
    options.pair_width = 6;
    options.outer_width = 3;
    options.heads = options.depth = 2;
    return options;
}

phylonn_sequence_network *keep_network(phylonn_sequence_network *net)
{
    if (owned.network_count == MOST_OWNED) FAIL("too many networks");
    return owned.networks[owned.network_count++] = net;
}

phylonn_sequence_network *trained_network(const phylonn_train_sequences_options *options)
{
    phylonn_sequence_network *net;
    assert_ok(phylonn_train_sequences(ctx, options, &net));
    return keep_network(net);
}

phylonn_sequence_network *random_network(const phylonn_train_sequences_options *options)
{
    const sequence_kind *kind;
    phylonn_sequence_network *net;
    assert_ok(sequence_kind_find(ctx, options->architecture, &kind));
    assert_ok(sequence_network_create(ctx, kind, PROTEIN, &net));
    assert_ok(kind->design(ctx, options, keep_network(net)->metadata));
    assert_ok(sequence_network_build(ctx, net));
    for (int64_t i = 0; i < net->parameters.count; i++)
        if (strstr(net->parameters.entries[i].name, "norm"))
            net->parameters.entries[i].initial_bound = 0.3F;
    parameters_randomise(&net->parameters, options->seed);
    return net;
}

const text_buffer *network_bytes(const phylonn_sequence_network *net)
{
    text_buffer *bytes;
    assert_ok(phylonn_sequence_network_save(ctx, net, open_memory(&bytes)));
    return bytes;
}

static known_alignment *new_example(void)
{
    if (owned.example_count == MOST_OWNED) FAIL("too many alignments");
    return &owned.examples[owned.example_count++];
}

phylonn_evolve_options evolve_options(const char *model, int64_t taxa, int64_t sites)
{
    phylonn_evolve_options options;
    phylonn_evolve_options_init(&options, sizeof options);
    options.model = model;
    options.taxa = taxa;
    options.sites = sites;
    options.duplicates = 1;
    return options;
}

known_alignment *evolve_one(const phylonn_evolve_options *options, int64_t index)
{
    evolver *source;
    known_alignment *example = new_example();
    assert_ok(evolver_open(ctx, options, RANDOM_ALIGNMENTS, &source));
    assert_ok(evolver_draw(ctx, source, index, &example->tree, &example->alignment));
    evolver_close(source);
    return example;
}

known_alignment *draw_alignment(int64_t taxa, int64_t sites, int64_t index)
{
    phylonn_evolve_options options = evolve_options(NULL, taxa, sites);
    options.gaps = 0.02;
    options.duplicates = 0;
    return evolve_one(&options, index);
}

phylonn_alignment *alignment_of(const char *text)
{
    known_alignment *example = new_example();
    assert_ok(phylonn_alignment_parse(ctx, text, strlen(text), NULL, &example->alignment));
    return example->alignment;
}

known_alignment *reordered(const known_alignment *given, const int32_t *places)
{
    const phylonn_alignment *old = given->alignment;
    known_alignment *example = new_example();
    assert_ok(alignment_create(ctx, old->letters, old->count, old->sites, &example->alignment));
    assert_ok(leaf_tree_copy(ctx, &given->tree, &example->tree));
    for (int64_t i = 0; i < old->count; i++) {
        memcpy(alignment_row(example->alignment, places[i]), alignment_row(old, i),
               (size_t)old->sites);
        example->tree.nodes[places[i]] = given->tree.nodes[i];
    }
    return example;
}

const double *network_distances(const phylonn_sequence_network *net,
                                const phylonn_alignment *alignment)
{
    double *square = test_memory(alignment->count * alignment->count, sizeof *square);
    assert_ok(net->kind->distances(ctx, net, alignment, square));
    return square;
}

static phylonn_status take_tree(UNUSED phylonn_context *own, void *user, int64_t index,
                                const leaf_tree *tree)
{
    leaf_tree *trees = user;
    leaf_node *nodes = trees[index].nodes;
    trees[index] = *tree;
    trees[index].nodes = memcpy(nodes, tree->nodes, (size_t)tree->count * sizeof *nodes);
    return PHYLONN_OK;
}

leaf_tree *network_trees(const phylonn_sequence_network *net, const phylonn_alignment *alignment,
                         int64_t samples)
{
    leaf_tree *trees = test_memory(samples + 1, sizeof *trees);
    leaf_node *nodes = test_memory((samples + 1) * 2 * alignment->count, sizeof *nodes);
    for (int64_t i = 0; i <= samples; i++) trees[i].nodes = nodes + i * 2 * alignment->count;
    assert_ok(
        net->kind->trees(ctx, net, alignment, 1, samples, (leaf_tree_sink){take_tree, trees}));
    return trees;
}

double loss_of(const phylonn_sequence_network *net, alignment_loss add_loss,
               const known_alignment *example, float *gradient)
{
    const parameter_set *set = &net->parameters;
    tape t = {.device_memory.is_exact = true};
    device_view weights, gradients = {0};
    double loss;
    assert_ok(tape_open(ctx, true, &t));
    assert_ok(device_view_open(ctx, &t.dev, set->values, set->size, &weights));
    if (gradient) assert_ok(device_view_open(ctx, &t.dev, gradient, set->size, &gradients));
    tape_begin(ctx, &t, set, weights.data, (float *)gradients.data, 1);
    add_loss(&t, net, example->alignment, &example->tree);
    assert_ok(tape_finish(&t, &loss));
    if (gradient && gradients.copy)
        assert_ok(device_download(ctx, &t.dev, gradient, gradients.copy,
                                  (size_t)set->size * sizeof *gradient));
    device_view_close(&t.dev, &weights);
    device_view_close(&t.dev, &gradients);
    tape_close(&t);
    return loss;
}

static double length_of(const float *x, int64_t count)
{
    double squares = 0;
    for (int64_t i = 0; i < count; i++) squares += (double)x[i] * x[i];
    return sqrt(squares);
}

/* Half of each direction is the gradient's own, so that the slope stands clear of the rounding. */
int64_t check_gradients(phylonn_sequence_network *net, alignment_loss add_loss,
                        const known_alignment *example)
{
    const parameter_set *set = &net->parameters;
    float *all = test_memory(set->size, sizeof *all), *old = test_memory(set->size, sizeof *old);
    int64_t idle = 0;
    double rounding = 4e-7 * (1 + fabs(loss_of(net, add_loss, example, all)));
    for (int64_t index = 0; index < set->count; index++) {
        const parameter *entry = &set->entries[index];
        int64_t count = entry->rows * entry->columns;
        float *values = parameter_values(set, index), *gradient = all + entry->offset;
        float *way = random_floats(count, 1, (uint64_t)index);
        double size = length_of(gradient, count), spread = length_of(way, count);
        double slope = 0, ends[2];
        const float step = 2e-3F / fmaxf(1, (float)size); /* steep slopes also bend sooner */
        idle += size == 0;
        for (int64_t i = 0; i < count; i++) {
            way[i] = (float)(0.7 * way[i] / spread + (size > 0 ? gradient[i] / size : 0));
            slope += (double)way[i] * gradient[i];
        }
        memcpy(old, values, (size_t)count * sizeof *old);
        for (int end = 0; end < 2; end++) {
            for (int64_t i = 0; i < count; i++) values[i] = old[i] + (end ? step : -step) * way[i];
            ends[end] = loss_of(net, add_loss, example, NULL);
        }
        memcpy(values, old, (size_t)count * sizeof *old);
        double measured = (ends[1] - ends[0]) / (2 * step);
        if (!(fabs(measured - slope) <= 0.01 * size + rounding / step))
            FAIL("%s has the slope %g, and a gradient of %g", entry->name, measured, slope);
    }
    return idle;
}
