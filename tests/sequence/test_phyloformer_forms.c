/* Phyloformer's forms, on tiles and on the tape, against each other and at their limits. */
#include "sequence/infer/phyloformer/phyloformer.h"
#include "support/far_device.h"
#include "support/network_support.h"

typedef struct sizes {
    int64_t width, heads, depth;
} sizes;

static phylonn_train_sequences_options options_for(sizes size)
{
    phylonn_train_sequences_options options;
    phylonn_train_sequences_options_init(&options, sizeof options);
    options.architecture = "phyloformer";
    options.width = size.width;
    options.heads = size.heads;
    options.depth = size.depth;
    return options;
}

static phylonn_sequence_network *network_of(sizes size)
{
    const phylonn_train_sequences_options options = options_for(size);
    return random_network(&options);
}

/* Hardly trained. */
static phylonn_sequence_network *dna_network(sizes size)
{
    phylonn_evolve_options data;
    phylonn_train_sequences_options options = tiny_network("phyloformer", &data);
    data.model = "jc";
    options.width = size.width;
    options.heads = size.heads;
    options.depth = size.depth;
    options.count = options.epochs = 1;
    return trained_network(&options);
}

/* With every ambiguous residue. Each fifth site repeats an earlier one. */
static phylonn_alignment *random_alignment(alphabet letters, int64_t count, int64_t sites)
{
    const char *residues = letters == DNA ? "ACGTACGTRYSWKMBDHVN-" : "ARNDCQEGHILKMFPSTWYVBZJX-";
    random_stream random = random_open(3, RANDOM_INITIAL_WEIGHTS, 0);
    phylonn_alignment *alignment;
    assert_ok(alignment_create(ctx, letters, count, sites, &alignment));
    for (int64_t i = 0; i < count; i++) {
        char *row = alignment_row(alignment, i);
        alignment->names[i] = format_text("t%d", (int)i);
        for (int64_t site = 0; site < sites; site++) {
            row[site] = residues[(int)(random_uniform(&random) * (double)strlen(residues))];
            if (site % 5 == 4) row[site] = row[site / 3];
        }
    }
    return alignment;
}

static double largest_difference(const double *first, const double *second, int64_t sequences)
{
    double largest = 0;
    for (int64_t i = 0; i < sequences * sequences; i++) {
        assert_true(isfinite(first[i] - second[i]));
        largest = fmax(largest, fabs(first[i] - second[i]));
    }
    return largest;
}

TEST(every_table_of_tiles_agrees_with_the_reference_and_with_the_tape)
{
    /* On either side of a tile, of a subtotal in both directions, and of each unrolled loop. */
    static const struct {
        alphabet letters;
        sizes size;
        int64_t count, sites;
    } cases[] = {{PROTEIN, {8, 1, 1}, 3, 1},    {PROTEIN, {64, 4, 2}, 4, 45},
                 {DNA, {24, 3, 2}, 13, 39},     {PROTEIN, {40, 5, 1}, 5, 41},
                 {PROTEIN, {8, 8, 1}, 3, 3200}, {PROTEIN, {256, 32, 1}, 3, 5}};
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        const int64_t count = cases[i].count;
        ctx->kernels = &reference_kernels;
        const phylonn_sequence_network *net =
            (cases[i].letters == DNA ? dna_network : network_of)(cases[i].size);
        phylonn_alignment *alignment = random_alignment(cases[i].letters, count, cases[i].sites);
        const double *want = network_distances(net, alignment);
        assert_true(want[0] == 0);
        assert_true(want[1] > 0.01);
        assert_true(want[1] == want[count]);
        assert_true(want[1] != want[2]);
        ON_EVERY_BACK_END
        assert_near(largest_difference(network_distances(net, alignment), want, count), 0, 5e-6);
        ctx->kernels = &far_kernels;
        assert_near(largest_difference(network_distances(net, alignment), want, count), 0, 5e-6);
        phylonn_alignment_free(alignment);
    }
}

static void exchange(char *first, char *second)
{
    char was = *first;
    *first = *second;
    *second = was;
}

TEST(distances_are_the_same_bytes_for_any_threads_and_order_of_sites)
{
    enum { COUNT = 9, SITES = 150 };
    phylonn_sequence_network *net = network_of((sizes){16, 2, 3});
    phylonn_alignment *alignment = random_alignment(PROTEIN, COUNT, SITES);
    phylonn_context_set_threads(ctx, 1);
    const double *want = network_distances(net, alignment);
    for (int64_t threads = 2; threads < 50; threads *= 4) {
        phylonn_context_set_threads(ctx, threads);
        for (int64_t i = 0; i < COUNT; i++)
            exchange(alignment_row(alignment, i) + threads, alignment_row(alignment, i) + 99);
        assert_memory_equal(network_distances(net, alignment), want, sizeof(double[COUNT][COUNT]));
    }
    phylonn_alignment_free(alignment);
}

TEST(an_ambiguous_residue_becomes_the_commonest_at_its_site_that_it_may_be)
{
    static const char *const names[] = {"a", "b", "c", "d", "e"};
    static const char *const given[] = {"BZJBX-", "DQIAAA", "NALAAA", "NAWAAA", "BAJAAA"};
    static const char *const want[] = {"NQJBX-", "DQIAAA", "NALAAA", "NAWAAA", "NAJAAA"};
    phylonn_alignment *alignment, *plain;
    assert_ok(phylonn_alignment_from_sequences(ctx, 5, names, given, "protein", &alignment));
    assert_ok(ambiguities_resolve(ctx, alignment, &plain));
    for (int64_t i = 0; i < 5; i++) assert_string_equal(alignment_row(plain, i), want[i]);
    const phylonn_sequence_network *net = network_of((sizes){8, 2, 1});
    assert_memory_equal(network_distances(net, alignment), network_distances(net, plain),
                        sizeof(double[5][5]));
    phylonn_alignment_free(alignment);
    phylonn_alignment_free(plain);
}

TEST(one_that_its_site_cannot_resolve_is_the_mean_of_those_that_it_may_be)
{
    enum { WIDTH = 16, UNKNOWN_ROW = 20 };
    phylonn_sequence_network *net = network_of((sizes){WIDTH, 2, 1});
    const linear_layer embedding = ((const phyloformer_layout *)net->layout)->embedding;
    float(*rows)[WIDTH] = (void *)parameter_values(&net->parameters, embedding.weight);
    memset(parameter_values(&net->parameters, embedding.bias), 0, sizeof *rows);
    phylonn_alignment *alignment = random_alignment(PROTEIN, 3, 1);
    static const char *const codes[] = {"BDN", "ZEQ", "JIL"};
    for (int64_t i = 0; i < COUNT_OF(codes); i++) {
        const char *states = state_letters[PROTEIN];
        for (int64_t j = 0; j < 3; j++) *alignment_row(alignment, j) = "XAW"[j];
        const double *as_unknown = network_distances(net, alignment);
        *alignment_row(alignment, 0) = codes[i][0];
        const double *got = network_distances(net, alignment);
        assert_true(largest_difference(got, as_unknown, 3) > 1e-3);
        for (int64_t c = 0; c < WIDTH; c++)
            rows[UNKNOWN_ROW][c] = (fmaxf(rows[strchr(states, codes[i][1]) - states][c], 0) +
                                    fmaxf(rows[strchr(states, codes[i][2]) - states][c], 0)) /
                                   2;
        *alignment_row(alignment, 0) = 'X';
        assert_near(largest_difference(got, network_distances(net, alignment), 3), 0, 1e-6);
    }
    phylonn_alignment_free(alignment);
}

static const known_alignment *other_example;

/* They take turns in the memory in which blocks are recomputed. */
static void add_two_losses(tape *t, const phylonn_sequence_network *net,
                           const phylonn_alignment *alignment, const leaf_tree *tree)
{
    phyloformer_add_loss(t, net, alignment, tree);
    phyloformer_add_loss(t, net, other_example->alignment, &other_example->tree);
}

TEST(alignments_that_share_a_tape_have_the_sum_of_their_gradients)
{
    const phylonn_sequence_network *net = network_of((sizes){16, 2, 3});
    const known_alignment *example = draw_alignment(4, 9, 0);
    const int64_t size = net->parameters.size;
    float *first = test_memory(3 * size, sizeof *first), *second = first + size;
    float *both = second + size;
    other_example = draw_alignment(12, 40, 1);
    const double sum = loss_of(net, phyloformer_add_loss, example, first) +
                       loss_of(net, phyloformer_add_loss, other_example, second);
    ctx->kernels = &far_kernels;
    assert_near(loss_of(net, add_two_losses, example, both), sum, 1e-5);
    for (int64_t i = 0; i < size; i++) assert_near(both[i], first[i] + second[i], 2e-5);
}

TEST(impossible_designs_are_refused)
{
    static const struct {
        sizes size;
        const char *loss, *words;
    } cases[] = {{{20, 2, 1}, NULL, "multiple of 8"}, {{16, 3, 1}, NULL, "3 heads"},
                 {{512, 4, 1}, NULL, "width"},        {{16, 0, 1}, NULL, "heads"},
                 {{16, 2, 65}, NULL, "depth"},        {{16, 2, 1}, "none", "relative"}};
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        phylonn_train_sequences_options options = options_for(cases[i].size);
        phylonn_sequence_network *net;
        options.loss = cases[i].loss;
        assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_ARGUMENT,
                     cases[i].words);
        assert_null(net);
    }
}

TEST(too_large_a_job_is_refused_with_the_memory_that_it_would_need)
{
    static const struct {
        int64_t count, sites;
        const char *words;
    } cases[] = {{200, 1000, "5.5 GB"}, {300, 500, "6.2 GB"}, {3, 10001, "10000 sites"}};
    phylonn_train_sequences_options options = options_for((sizes){64, 4, 6});
    phylonn_sequence_network *net = network_of((sizes){64, 4, 6}), *none;
    assert_string_equal(metadata_text(net->metadata, "parameters"), "308449");
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        phylonn_alignment *alignment = random_alignment(PROTEIN, cases[i].count, cases[i].sites);
        double *square = test_memory(cases[i].count * cases[i].count, sizeof *square);
        assert_fails(net->kind->distances(ctx, net, alignment, square), PHYLONN_ERR_LIMIT,
                     cases[i].words);
        phylonn_alignment_free(alignment);
    }
    phylonn_evolve_options data;
    phylonn_evolve_options_init(&data, sizeof data);
    data.taxa_most = 100;
    options.data = &data;
    assert_fails(phylonn_train_sequences(ctx, &options, &none), PHYLONN_ERR_LIMIT,
                 "GB for 100 sequences of 500 sites");
}

TEST(the_tape_takes_the_memory_that_is_foretold)
{
    phylonn_sequence_network *net = network_of((sizes){64, 4, 3});
    const known_alignment *example = draw_alignment(10, 60, 0);
    float *gradients = test_memory(net->parameters.size, sizeof *gradients);
    for (int is_training = 0; is_training < 2; is_training++) {
        tape t = {0};
        assert_ok(tape_open(ctx, is_training, &t));
        tape_begin(ctx, &t, &net->parameters, net->parameters.values,
                   is_training ? gradients : NULL, 1);
        phyloformer_add_loss(&t, net, example->alignment, &example->tree);
        assert_ok(tape_finish(&t, NULL));
        const size_t bytes = t.host_memory.taken + t.device_memory.taken +
                             t.other_host_memory.taken + t.other_device_memory.taken;
        assert_near((double)bytes / sizeof(float) /
                        phyloformer_tape_floats(net->layout, 10, 60, is_training),
                    1, 0.1);
        tape_close(&t);
    }
}

static int note_progress(void *user, const phylonn_progress *progress)
{
    phylonn_progress *last = user;
    assert_true(progress->done >= last->done);
    assert_true(progress->done <= progress->total);
    last->done = progress->done;
    last->total = progress->total;
    last->epoch++;
    return 0;
}

TEST(progress_rises_pair_by_pair_to_its_total)
{
    phylonn_progress last = {0};
    const phylonn_alignment *alignment = draw_alignment(4, 50, 0)->alignment;
    phylonn_context_set_threads(ctx, 1);
    phylonn_context_set_progress(ctx, note_progress, &last);
    network_distances(network_of((sizes){8, 2, 2}), alignment);
    assert_true(last.total == 12);
    assert_true(last.done == last.total);
    assert_true(last.epoch > last.total);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(every_table_of_tiles_agrees_with_the_reference_and_with_the_tape),
        NETWORK_CASE(distances_are_the_same_bytes_for_any_threads_and_order_of_sites),
        NETWORK_CASE(an_ambiguous_residue_becomes_the_commonest_at_its_site_that_it_may_be),
        NETWORK_CASE(one_that_its_site_cannot_resolve_is_the_mean_of_those_that_it_may_be),
        NETWORK_CASE(alignments_that_share_a_tape_have_the_sum_of_their_gradients),
        NETWORK_CASE(impossible_designs_are_refused),
        NETWORK_CASE(too_large_a_job_is_refused_with_the_memory_that_it_would_need),
        NETWORK_CASE(the_tape_takes_the_memory_that_is_foretold),
        NETWORK_CASE(progress_rises_pair_by_pair_to_its_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
