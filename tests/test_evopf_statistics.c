/* The checks of EvoPF and BayesNJ that take many samples, or long training. */
#include "network_support.h"
#include "sequence/evopf/evopf.h"
#include "sequence/splits.h"

enum { TOPOLOGIES = 15, SAMPLES = 40000, POINTS = 5000 };

/* One leaf in the middle, and the others in two pairs. Lengths are log-logistic; this gives their
 * log density. */
static double draw_lengths(int topology, random_stream *random, leaf_tree *tree)
{
    const double median = 1.2, shape = 1.5;
    double log_density = 0;
    *tree = (leaf_tree){tree->nodes, 5, 8};
    for (int i = 0, other = 0; i < 7; i++) {
        double u = random_uniform(random), length = median * pow(u / (1 - u), 1 / shape);
        bool is_paired = i < 5 && i != topology / 3;
        int32_t parent = !is_paired ? 7 : other == 0 || other == 1 + topology % 3 ? 5 : 6;
        other += is_paired;
        tree->nodes[i] = (leaf_node){length, NAN, parent};
        log_density += log(shape * u * (1 - u) / length);
    }
    tree->nodes[7] = (leaf_node){NAN, NAN, -1};
    return log_density;
}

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

static double error_squared(tally t)
{
    return (t.squares / t.count - mean_of(t) * mean_of(t)) / t.count;
}

/* Three events: the topology, that with a short tree, and that with leaf 0 shorter than leaf 1. */
enum { EVENTS = 3 };

static void count_events(tally *events, const leaf_tree *tree, double weight)
{
    double total = 0;
    for (int i = 0; i < 7; i++) total += tree->nodes[i].length;
    count_in(&events[0], weight);
    count_in(&events[1], total < 11 ? weight : 0);
    count_in(&events[2], tree->nodes[0].length < tree->nodes[1].length ? weight : 0);
}

/* A sharper choice than that of a random network, and lengths that the points above cover. */
static const phylonn_sequence_network *opinionated_network(const char *lengths)
{
    phylonn_sequence_train_options options = tiny_network("evopf", NULL);
    options.lengths = lengths;
    options.depth = 1;
    const phylonn_sequence_network *net = random_network(&options);
    const merge_heads *heads = &((const evopf_layout *)net->layout)->heads;
    for (int64_t i = 0; i < heads->width * heads->width; i++) {
        parameter_values(&net->parameters, heads->choice.weight)[i] *= 6;
        for (int k = 0; k < 2; k++) {
            parameter_values(&net->parameters, heads->length.weight)[2 * i + k] *= 0.5F;
            parameter_values(&net->parameters, heads->balance.weight)[2 * i + k] *= 2;
        }
    }
    for (int k = 0; k < 2; k++) parameter_values(&net->parameters, heads->length.bias)[k] = 0.6F;
    return net;
}

static void compare_with_integrals(const char *lengths)
{
    const phylonn_sequence_network *net = opinionated_network(lengths);
    const phylonn_alignment *alignment = draw_alignment(5, 3, 2)->alignment;
    const leaf_tree *samples = trees_of(net, alignment, SAMPLES);
    random_stream random = random_open(1, RANDOM_SHUFFLE, 0);
    leaf_tree tree = {.nodes = test_memory(8, sizeof(leaf_node))};
    double total = 0, worst = 0, rarest = 1, commonest = 0;
    for (int topology = 0; topology < TOPOLOGIES; topology++) {
        tally integrals[EVENTS] = {0}, shares[EVENTS] = {0};
        for (int i = 0; i < POINTS; i++) {
            double proposed = draw_lengths(topology, &random, &tree), own;
            assert_ok(net->kind->log_probability(ctx, net, alignment, &tree, &own));
            count_events(integrals, &tree, exp(own - proposed));
        }
        for (int i = 1; i <= SAMPLES; i++) {
            tree_distance apart;
            assert_ok(leaf_tree_distance(ctx, &samples[i], &tree, &apart));
            count_events(shares, &samples[i], apart.rf == 0);
        }
        for (int k = 0; k < EVENTS; k++) {
            double error = sqrt(error_squared(integrals[k]) + error_squared(shares[k]));
            print_message("%d %d %.4f %.4f +- %.4f\n", topology, k, mean_of(shares[k]),
                          mean_of(integrals[k]), error);
            assert_near(mean_of(shares[k]), mean_of(integrals[k]), 4 * error);
        }
        total += mean_of(*integrals);
        worst = fmax(worst, fabs(mean_of(*integrals) - mean_of(*shares)));
        rarest = fmin(rarest, mean_of(*shares));
        commonest = fmax(commonest, mean_of(*shares));
    }
    print_message("%s: mass %.4f; frequencies %.4f to %.4f, within %.4f of their integrals\n",
                  lengths, total, rarest, commonest, worst);
    assert_near(total, 1, 0.03);
    assert_true(commonest > 2 * rarest);
}

TEST(on_five_taxa_the_samples_match_integrals_of_the_density)
{
    assert_ok(phylonn_context_set_threads(ctx, 1));
    compare_with_integrals("gamma");
    compare_with_integrals("lognormal");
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
    phylonn_sequence_train_options options = tiny_network("evopf", NULL);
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
    assert_ok(sequence_plan(ctx, &options, (sequence_recipe){0}, &task));
    task.add_losses = add_losses;
    task.shared = &given;
    task.validation_count = EXAMPLES;
    assert_ok(train_network(ctx, &task, &net->parameters, &(training_state){0}));
    double errors[2] = {0};
    for (int i = 0; i < 2 * EXAMPLES; i++) {
        tree_distance apart;
        assert_ok(leaf_tree_distance(ctx, trees_of(net, given.examples[i]->alignment, 0),
                                     &given.examples[i]->tree, &apart));
        errors[i / EXAMPLES] += apart.nrf / EXAMPLES;
    }
    print_message("nRF %.3f on the examples, and %.3f on others\n", errors[0], errors[1]);
    assert_true(errors[0] < 0.02 && errors[1] > 0.3);
}

TEST(the_published_widths_have_the_published_size_and_take_a_step)
{
    phylonn_evolve_options data;
    phylonn_sequence_train_options options = tiny_network("evopf", &data);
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
    assert_true(moved != 0 && fabsf(moved) < 1e-3F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(on_five_taxa_the_samples_match_integrals_of_the_density),
        NETWORK_CASE(it_overfits_50_examples),
        NETWORK_CASE(the_published_widths_have_the_published_size_and_take_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
