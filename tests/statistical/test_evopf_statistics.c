/* The checks of EvoPF and BayesNJ that take many samples, or long training. */
#include "sequence/infer/evopf/evopf.h"
#include "support/network_support.h"
#include "support/tree_distance.h"

enum { TOPOLOGIES = 15, SAMPLES = 60000, POINTS = 5000 };

typedef struct tally {
    double sum, squares, count;
} tally;

static void count_in(tally *t, double value)
{
    *t = (tally){t->sum + value, t->squares + value * value, t->count + 1};
}

static double mean_of(tally t)
{
    return t.sum / t.count;
}

static double variance_of(tally t)
{
    return t.squares / t.count - mean_of(t) * mean_of(t);
}

/* Topology 3m + k has leaf m in the middle, and pairs the first other leaf with the kth after it.
 */
static int topology_of(const leaf_tree *tree)
{
    int leaves_below[8] = {0}, middle = 0, partner = 0;
    for (int i = 0; i < 5; i++) leaves_below[tree->nodes[i].parent]++;
    while (leaves_below[tree->nodes[middle].parent] != 1) middle++;
    for (int first = !middle, i = first + 1; tree->nodes[i].parent != tree->nodes[first].parent;
         i++)
        partner += i != middle;
    return 3 * middle + partner;
}

/* Lengths are log-logistic, and a third wider than `logs`, of terminal and of inner edges, so that
 * no point has a huge weight. This gives their log density. */
static double draw_lengths(int topology, const tally logs[2], random_stream *random,
                           leaf_tree *tree)
{
    double log_density = 0;
    for (int i = 0, other = 0; i < 7; i++) {
        double scale = 0.75 * sqrt(variance_of(logs[i >= 5])), u = random_uniform(random);
        double length = exp(mean_of(logs[i >= 5])) * pow(u / (1 - u), scale);
        bool is_paired = i < 5 && i != topology / 3;
        int32_t parent = !is_paired ? 7 : other == 0 || other == 1 + topology % 3 ? 5 : 6;
        other += is_paired;
        tree->nodes[i] = (leaf_node){length, NAN, parent};
        log_density += log(u * (1 - u) / (scale * length));
    }
    tree->nodes[7] = (leaf_node){NAN, NAN, -1};
    return log_density;
}

/* Sum the chances of all 180 orders of merging. */
static void enumerate_topologies(const phylonn_sequence_network *net,
                                 const phylonn_alignment *alignment, double *chances)
{
    const evopf_layout *layout = net->layout;
    merge_heads heads = layout->heads;
    heads.lengths = LENGTHS_NONE;
    leaf_tree tree = {0};
    tape t = {0};
    assert_ok(tape_open(ctx, false, &t));
    for (int order = 0; order < 10 * 6 * 3; order++) {
        int32_t active[] = {0, 1, 2, 3, 4};
        tree_merge merges[4];
        assert_ok(leaf_tree_begin(ctx, &tree, 5));
        for (int64_t count = 5, rest = order; count > 1; rest /= pairs_among(count--)) {
            int64_t pair = rest % pairs_among(count), later = 1;
            while (pairs_among(later + 1) <= pair) later++;
            int32_t *earlier = &active[pair - pairs_among(later)];
            tree_merge *merge = &merges[5 - count];
            *merge = (tree_merge){.nodes = {*earlier, active[later]}};
            *earlier = leaf_tree_join(&tree, merge->nodes, merge->lengths, 2);
            active[later] = active[count - 1];
        }
        double loss;
        tape_begin(ctx, &t, &net->parameters, net->parameters.values, NULL, 0);
        evopf_state state = encoder_embed(&t, &layout->encoder, alignment);
        state = encoder_block(&t, &layout->encoder, 0, state);
        heads_add_loss(&t, &heads, encoder_vectors(&t, state), merges, 1);
        assert_ok(tape_finish(&t, &loss));
        leaf_tree_unroot(&tree);
        chances[topology_of(&tree)] += exp(-loss);
    }
    tape_close(&t);
    leaf_tree_release(&tree);
}

/* Three events: the topology, that with a short tree, and that with leaf 0 shorter than leaf 1. */
enum { EVENTS = 3 };

static void count_events(tally *events, const leaf_tree *tree, double weight)
{
    double total = 0;
    for (int i = 0; i < 7; i++) total += tree->nodes[i].length;
    count_in(&events[0], weight);
    count_in(&events[1], total < 7 ? weight : 0);
    count_in(&events[2], tree->nodes[0].length < tree->nodes[1].length ? weight : 0);
}

/* A sharper choice than that of a random network, and lengths that the points above cover. */
static const phylonn_sequence_network *opinionated_network(const char *lengths)
{
    phylonn_train_sequences_options options = tiny_network("evopf", NULL);
    options.lengths = lengths;
    options.depth = 1;
    const phylonn_sequence_network *net = random_network(&options);
    const merge_heads *heads = &((const evopf_layout *)net->layout)->heads;
    for (int64_t i = 0; i < heads->width * heads->width; i++) {
        parameter_values(&net->parameters, heads->choice.weight)[i] *= 12;
        for (int k = 0; k < 2; k++) {
            parameter_values(&net->parameters, heads->length.weight)[2 * i + k] *= 0.5F;
            parameter_values(&net->parameters, heads->balance.weight)[2 * i + k] *= 2;
        }
    }
    for (int k = 0; k < 2; k++) parameter_values(&net->parameters, heads->length.bias)[k] = 0.6F;
    return net;
}

static void compare_with_samples(const char *lengths)
{
    const phylonn_sequence_network *net = opinionated_network(lengths);
    const phylonn_alignment *alignment = draw_alignment(5, 3, 2)->alignment;
    const leaf_tree *samples = network_trees(net, alignment, SAMPLES) + 1;
    random_stream random = random_open(1, RANDOM_SHUFFLE, 0);
    leaf_tree tree = {test_memory(8, sizeof(leaf_node)), 5, 8};
    double chances[TOPOLOGIES] = {0}, total = 0, worst = 0, rarest = 1, commonest = 0;
    tally logs[2] = {0};
    enumerate_topologies(net, alignment, chances);
    for (int i = 0; i < 7 * SAMPLES; i++)
        count_in(&logs[i % 7 >= 5], log(samples[i / 7].nodes[i % 7].length));
    for (int topology = 0; topology < TOPOLOGIES; topology++) {
        tally integrals[EVENTS] = {0}, shares[EVENTS] = {0};
        for (int i = 0; i < SAMPLES; i++)
            count_events(shares, &samples[i], topology_of(&samples[i]) == topology);
        double chance = chances[topology];
        assert_near(mean_of(*shares), chance, 4 * sqrt(chance * (1 - chance) / SAMPLES));
        for (int i = 0; i < POINTS; i++) {
            double proposed = draw_lengths(topology, logs, &random, &tree), own;
            assert_ok(net->kind->log_probability(ctx, net, alignment, &tree, &own));
            count_events(integrals, &tree, exp(own - proposed));
        }
        double whole;
        for (int i = 0; i < 7; i++) tree.nodes[i].length = NAN;
        assert_ok(net->kind->log_probability(ctx, net, alignment, &tree, &whole));
        assert_near(whole, log(chance), 1e-4);
        for (int k = 0; k < EVENTS; k++) {
            double error =
                sqrt(variance_of(integrals[k]) / POINTS + mean_of(integrals[k]) / SAMPLES);
            assert_true(error < 0.002 + 0.05 * chance);
            assert_near(mean_of(shares[k]), mean_of(integrals[k]), 4 * error);
        }
        total += mean_of(*integrals);
        worst = fmax(worst, fabs(chance - mean_of(*shares)));
        rarest = fmin(rarest, chance);
        commonest = fmax(commonest, chance);
    }
    print_message("%s: mass %.4f; chances %.4f to %.4f, and frequencies within %.4f of them\n",
                  lengths, total, rarest, commonest, worst);
    assert_near(total, 1, 0.03);
    assert_true(commonest > 2 * rarest);
}

TEST(on_five_taxa_the_samples_match_its_own_probabilities)
{
    assert_ok(phylonn_context_set_threads(ctx, 1));
    compare_with_samples("gamma");
    compare_with_samples("lognormal");
}

enum { EXAMPLES = 50 };

typedef struct lesson {
    const phylonn_sequence_network *net;
    const known_alignment *examples[2 * EXAMPLES]; /* the second half is held out */
} lesson;

/* The same examples validate, so that the epoch kept is the one that fits them best. */
static void add_losses(tape *t, const void *shared, const int64_t *samples, int64_t count)
{
    const lesson *given = shared;
    for (int64_t i = 0; i < count; i++) {
        const known_alignment *example = given->examples[samples[i] % EXAMPLES];
        evopf_add_loss(t, given->net, example->alignment, &example->tree);
    }
}

TEST(it_overfits_50_examples)
{
    phylonn_train_sequences_options options = tiny_network("evopf", NULL);
    options.width = 32;
    options.heads = 4;
    options.pair_width = 16;
    options.count = EXAMPLES;
    options.batch = 5;
    options.epochs = 200;
    options.learning_rate = 0.003;
    phylonn_sequence_network *net = random_network(&options);
    lesson given = {.net = net};
    for (int i = 0; i < 2 * EXAMPLES; i++) given.examples[i] = draw_alignment(8, 31, i);
    training_task task;
    assert_ok(sequence_plan(ctx, &options, (sequence_preset){0}, &task));
    task.add_losses = add_losses;
    task.shared = &given;
    task.validation_count = EXAMPLES;
    assert_ok(train_network(ctx, &task, &net->parameters, &(training_state){0}));
    double errors[2] = {0};
    for (int i = 0; i < 2 * EXAMPLES; i++) {
        const tree_distance apart = distance_between(
            network_trees(net, given.examples[i]->alignment, 0), &given.examples[i]->tree);
        errors[i / EXAMPLES] += apart.nrf / EXAMPLES;
    }
    print_message("nRF %.3f on the examples, and %.3f on others\n", errors[0], errors[1]);
    assert_true(errors[0] < 0.02);
    assert_true(errors[1] > 0.3);
}

TEST(the_published_widths_have_the_published_size_and_take_a_step)
{
    phylonn_evolve_options data;
    phylonn_train_sequences_options options = tiny_network("evopf", &data);
    options.width = options.pair_width = options.outer_width = PHYLONN_PRESET;
    options.heads = options.depth = PHYLONN_PRESET;
    options.count = options.epochs = options.batch = 1;
    options.weight_decay = 0;
    data.taxa = 10;
    data.sites = 50;
    const phylonn_sequence_network *net = trained_network(&options);
    assert_string_equal(metadata_text(net->metadata, "parameters"), "20211206");
    assert_true(isfinite(metadata_number(net->metadata, "validation_loss")));
    const evopf_block *first = ((const evopf_layout *)net->layout)->encoder.blocks;
    float moved = *parameter_values(&net->parameters, first->pairs.norm.bias);
    assert_true(moved != 0);
    assert_true(fabsf(moved) < 1e-3F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(on_five_taxa_the_samples_match_its_own_probabilities),
        NETWORK_CASE(it_overfits_50_examples),
        NETWORK_CASE(the_published_widths_have_the_published_size_and_take_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
