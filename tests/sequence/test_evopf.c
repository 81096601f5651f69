/* EvoPF and BayesNJ. */
#include "oracles/plain_evopf.h"
#include "support/far_device.h"
#include "support/network_support.h"
#include "support/tree_distance.h"

static const char *const length_models[] = {"gamma", "lognormal", "none"};

static phylonn_sequence_network *tiny_evopf(const char *lengths, const char *loss)
{
    phylonn_train_sequences_options options = tiny_network("evopf", NULL);
    options.lengths = lengths;
    options.loss = loss;
    return random_network(&options);
}

static double log_probability(const phylonn_sequence_network *net,
                              const phylonn_alignment *alignment, const leaf_tree *tree)
{
    double value;
    leaf_tree unrooted = {0};
    assert_ok(leaf_tree_copy(ctx, tree, &unrooted));
    leaf_tree_unroot(&unrooted);
    assert_ok(net->kind->log_probability(ctx, net, alignment, &unrooted, &value));
    leaf_tree_release(&unrooted);
    return value;
}

/* ((0:1,1:2):0.5,((2:0.25,3:0.5):1,4:0.125):4) */
static leaf_tree five_leaves(void)
{
    static const leaf_node nodes[] = {{1, 0, 5},   {2, 0, 5},     {0.25, 0, 6},
                                      {0.5, 0, 6}, {0.125, 0, 7}, {0.5, 0, 8},
                                      {1, 0, 7},   {4, 0, 8},     {0, 0, -1}};
    return (leaf_tree){memcpy(test_memory(1, sizeof nodes), nodes, sizeof nodes), 5, 9};
}

static void assert_merges(const tree_merge *got, const tree_merge *want)
{
    for (int i = 0; i < 4; i++) {
        for (int side = 0; side < 2; side++)
            assert_int_equal(got[i].nodes[side], want[i].nodes[side]);
        assert_near(got[i].lengths[0] + got[i].lengths[1], want[i].lengths[0] + want[i].lengths[1],
                    0);
        if (i < 3) assert_near(got[i].lengths[0], want[i].lengths[0], 0);
        assert_near(got[i].least, want[i].least, 0);
    }
}

TEST(the_shortest_cherry_comes_first_and_bounds_those_passed_over)
{
    const tree_merge as_given[] = {{{2, 3}, {0.25, 0.5}, 0},
                                   {{4, 5}, {0.125, 1}, 0},
                                   {{0, 1}, {1, 2}, 1.125},
                                   {{6, 7}, {4, 0.5}, 0}};
    const tree_merge above_leaf_2[] = {{{0, 1}, {1, 2}, 0},
                                       {{4, 5}, {0.125, 4.5}, 0},
                                       {{3, 6}, {0.5, 1}, 0},
                                       {{2, 7}, {0.25, 0}, 0}};
    leaf_tree tree = five_leaves(), unrooted = five_leaves();
    tree_merge got[4];
    assert_ok(merges_of(ctx, &tree, OWN_ROOT, got));
    assert_merges(got, as_given);
    leaf_tree_unroot(&unrooted);
    assert_ok(merges_of(ctx, &unrooted, 5, got));
    assert_merges(got, as_given);
    assert_ok(merges_of(ctx, &unrooted, 2, got));
    assert_merges(got, above_leaf_2);
}

TEST(the_loss_follows_the_published_formulas_on_every_back_end)
{
    const phylonn_sequence_network *net = tiny_evopf("gamma", NULL);
    for (int index = 0; index < 2; index++) {
        const known_alignment *example = draw_alignment(6, 17, index);
        for (int i = 0; i < 4; i++) alignment_row(example->alignment, i)[2] = "BZX-"[i];
        double want =
            -plain_log_density(net, plain_vectors(net, example->alignment), &example->tree) / 6;
        ON_EVERY_BACK_END assert_near(loss_of(net, evopf_add_loss, example, NULL), want, 1e-5);
        ctx->kernels = &far_kernels;
        assert_near(loss_of(net, evopf_add_loss, example, NULL), want, 1e-5);
    }
}

TEST(the_gradients_match_differences)
{
    const known_alignment *example = draw_alignment(5, 6, 1);
    /* The choice's bias cancels. Without lengths, their two heads are idle too. */
    assert_int_equal(check_gradients(tiny_evopf("gamma", "absolute"), evopf_add_loss, example), 1);
    assert_int_equal(check_gradients(tiny_evopf("lognormal", "relative"), evopf_add_loss, example),
                     1);
    assert_int_equal(check_gradients(tiny_evopf("none", "absolute"), evopf_add_loss, example), 5);
}

TEST(the_order_of_the_sequences_does_not_matter)
{
    enum { TAXA = 7 };
    const int32_t places[TAXA] = {4, 6, 0, 5, 2, 1, 3};
    const known_alignment *first = draw_alignment(TAXA, 20, 3), *second = reordered(first, places);
    for (int64_t model = 0; model < COUNT_OF(length_models); model++) {
        const phylonn_sequence_network *net = tiny_evopf(length_models[model], "absolute");
        *parameter_values(&net->parameters, ((evopf_layout *)net->layout)->encoder.distance.bias) =
            9;
        assert_near(log_probability(net, second->alignment, &second->tree),
                    log_probability(net, first->alignment, &first->tree), 1e-4);
        const double *before = network_distances(net, first->alignment);
        const double *after = network_distances(net, second->alignment);
        assert_true(fabs(before[1] - before[2]) > 1e-4);
        for (int i = 0; i < TAXA * TAXA; i++)
            assert_near(after[places[i / TAXA] * TAXA + places[i % TAXA]], before[i], 1e-5);
        known_alignment greedy = {first->alignment, *network_trees(net, first->alignment, 0)};
        const tree_distance apart = distance_between(&reordered(&greedy, places)->tree,
                                                     network_trees(net, second->alignment, 0));
        assert_near(apart.rf, 0, 0);
        if (model < 2) assert_near(apart.kf, 0, 1e-4);
    }
}

TEST(every_sample_has_a_finite_log_probability_on_any_device)
{
    for (int64_t model = 0; model < COUNT_OF(length_models); model++) {
        const phylonn_sequence_network *net = tiny_evopf(length_models[model], NULL);
        for (int64_t taxa = 3; taxa <= 6; taxa += 3) {
            const phylonn_alignment *alignment = draw_alignment(taxa, 8, 0)->alignment;
            ctx->kernels = NULL;
            const leaf_tree *trees = network_trees(net, alignment, 5);
            double values[6];
            for (int i = 0; i <= 5; i++) {
                assert_int_equal(trees[i].count, 2 * taxa - 2);
                assert_int_equal(isnan(trees[i].nodes[0].length) != 0, model == 2);
                assert_true(isfinite(values[i] = log_probability(net, alignment, &trees[i])));
            }
            ctx->kernels = &far_kernels;
            assert_near(log_probability(net, alignment, network_trees(net, alignment, 1) + 1),
                        values[1], 1e-3);
        }
    }
}

/* The tree of that number: each leaf in turn is put on one of the edges so far. */
static leaf_tree numbered_topology(int64_t leaves, int64_t number)
{
    char newick[200] = "(0,1,2);";
    for (int leaf = 3; leaf < leaves; number /= 2 * leaf++ - 3) {
        char *start = newick, *end;
        for (int64_t edge = number % (2 * leaf - 3); edge >= 0;) edge -= !strchr(",)", *++start);
        int depth = 0;
        for (end = start; depth || !strchr(",)", *end); end++)
            depth += (*end == '(') - (*end == ')');
        (void)snprintf(newick, sizeof newick, "%s",
                       format_text("%.*s(%.*s,%d)%s", (int)(start - newick), newick,
                                   (int)(end - start), start, leaf, end));
    }
    leaf_tree tree = {0};
    const char *const names[] = {"0", "1", "2", "3", "4", "5", "6"};
    assert_ok(leaf_tree_import(ctx, parse(newick), names, leaves, &tree));
    return tree;
}

TEST(the_probabilities_of_all_topologies_sum_to_1)
{
    const phylonn_sequence_network *net = tiny_evopf("gamma", NULL);
    const merge_heads *heads = &((const evopf_layout *)net->layout)->heads;
    for (int64_t i = 0; i < heads->width * heads->width; i++)
        parameter_values(&net->parameters, heads->choice.weight)[i] *= 10;
    for (int64_t taxa = 3, topologies = 1; taxa <= 7; topologies *= 2 * taxa++ - 3) {
        const phylonn_alignment *alignment = draw_alignment(taxa, 4, 0)->alignment;
        double total = 0, most = 0;
        for (int64_t number = 0; number < topologies; number++) {
            leaf_tree tree = numbered_topology(taxa, number);
            double chance = exp(log_probability(net, alignment, &tree));
            total += chance;
            most = fmax(most, chance);
            leaf_tree_release(&tree);
        }
        assert_near(total, 1, 1e-6);
        if (taxa == 7) assert_true(most * (double)topologies > 3);
    }
}

/* With equal logits every order has one chance, so the sum counts the orders. A comb has two at
 * each step, which share few stages; a bushy tree has more stages than are kept. */
TEST(a_large_topology_gets_its_probability_or_a_lower_bound)
{
    enum { TAXA = 72 };
    const phylonn_sequence_network *net = tiny_evopf("none", NULL);
    const merge_heads *heads = &((const evopf_layout *)net->layout)->heads;
    memset(parameter_values(&net->parameters, heads->choice.weight), 0,
           (size_t)(heads->width * heads->width) * sizeof(float));
    phylonn_alignment *alignment;
    assert_ok(alignment_create(ctx, PROTEIN, TAXA, 1, &alignment));
    for (int64_t i = 0; i < TAXA; i++) *alignment_row(alignment, i) = 'A';
    double of_one_order = 0, log_orders[2];
    for (int64_t active = 4; active <= TAXA; active++)
        of_one_order -= log((double)pairs_among(active));
    leaf_tree tree = {0};
    for (int is_bushy = 0; is_bushy < 2; is_bushy++) {
        assert_ok(leaf_tree_begin(ctx, &tree, TAXA));
        for (int32_t i = 0; i < TAXA - 1; i++)
            leaf_tree_join(&tree,
                           is_bushy ? (int32_t[]){2 * i, 2 * i + 1}
                                    : (int32_t[]){i ? TAXA + i - 1 : 0, i + 1},
                           (double[]){1, 1}, 2);
        log_orders[is_bushy] = log_probability(net, alignment, &tree) - of_one_order;
    }
    leaf_tree_release(&tree);
    phylonn_alignment_free(alignment);
    assert_near(log_orders[0], (TAXA - 3) * M_LN2, 1e-9);
    assert_true(log_orders[1] > log_orders[0]);
    assert_true(log_orders[1] < (TAXA - 3) * log(TAXA / 2.0));
}

TEST(what_has_no_answer_is_refused)
{
    const phylonn_sequence_network *net = tiny_evopf("gamma", NULL);
    const phylonn_alignment *alignment = draw_alignment(5, 8, 0)->alignment;
    double values[25];
    phylonn_alignment *too_many;
    assert_ok(alignment_create(ctx, PROTEIN, 201, 1, &too_many));
    leaf_tree tree = five_leaves();
    leaf_tree_unroot(&tree);
    tree.nodes[2].length = NAN;
    assert_fails(net->kind->log_probability(ctx, net, alignment, &tree, values), PHYLONN_ERR_FORMAT,
                 "a length");
    assert_fails(
        phylonn_log_probability(ctx, alignment, net, parse("(T1:1,T2:1,T3:1,T4:1,T5:1);"), values),
        PHYLONN_ERR_FORMAT, "binary");
    assert_fails(net->kind->distances(ctx, net, alignment, values), PHYLONN_ERR_ARGUMENT,
                 "only trees");
    assert_fails(net->kind->trees(ctx, net, too_many, 1, 0, (leaf_tree_sink){0}), PHYLONN_ERR_LIMIT,
                 "3 to 200 sequences");
    phylonn_alignment_free(too_many);
    *parameter_values(&net->parameters, ((evopf_layout *)net->layout)->heads.length.bias) = NAN;
    assert_fails(net->kind->trees(ctx, net, alignment, 1, 0, (leaf_tree_sink){0}),
                 PHYLONN_ERR_NUMERIC, "not finite");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(the_shortest_cherry_comes_first_and_bounds_those_passed_over),
        NETWORK_CASE(the_loss_follows_the_published_formulas_on_every_back_end),
        NETWORK_CASE(the_gradients_match_differences),
        NETWORK_CASE(the_order_of_the_sequences_does_not_matter),
        NETWORK_CASE(every_sample_has_a_finite_log_probability_on_any_device),
        NETWORK_CASE(the_probabilities_of_all_topologies_sum_to_1),
        NETWORK_CASE(a_large_topology_gets_its_probability_or_a_lower_bound),
        NETWORK_CASE(what_has_no_answer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
