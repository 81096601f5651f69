/* The compact BayesNJ as a distribution, and `infer` around it. */
#include "sequence/infer/compact/lengths.h"
#include "support/faulty_host.h"
#include "support/network_support.h"
#include "support/tree_distance.h"

static phylonn_infer_options infer_options(const char *method, int64_t samples)
{
    phylonn_infer_options options;
    phylonn_infer_options_init(&options, sizeof options);
    options.method = method;
    options.samples = samples;
    return options;
}

static phylonn_tree *infer(const phylonn_alignment *alignment, phylonn_infer_options options)
{
    phylonn_tree *tree;
    assert_ok(phylonn_infer(ctx, alignment, &options, &tree));
    return keep_tree(tree);
}

static phylonn_sequence_network *bundled(alphabet letters)
{
    phylonn_sequence_network *net;
    assert_ok(sequence_network_bundled(ctx, letters, &net));
    return keep_network(net);
}

static uint64_t topology_key(const leaf_tree *tree)
{
    split_set splits = {0};
    uint64_t key = 0;
    assert_ok(splits_of(ctx, tree, &splits));
    for (int64_t i = 0; i < splits.count; i++) key += leaf_key((int64_t)(splits.splits[i].key / 2));
    mem_free(splits.splits);
    return key;
}

static double log_probability(const phylonn_alignment *alignment, const char *newick)
{
    double value;
    assert_ok(phylonn_log_probability(ctx, alignment, NULL, parse(newick), &value));
    return value;
}

/* Tree `number` of the 105: tips T4 to T6 each take one of the edges there are. */
static const char *six_tip_tree(int number)
{
    const char *text = "(T1,T2,T3);";
    for (int tip = 4; tip <= 6; number /= 2 * tip - 5, tip++) {
        const char *start = text, *end;
        for (int edge = 0; edge <= number % (2 * tip - 5); edge++) start = strpbrk(start + 1, "(T");
        end = start;
        for (int depth = 0; depth > 0 || !strchr(",)", *end); end++)
            depth += (*end == '(') - (*end == ')');
        text = format_text("%.*s(%.*s,T%d)%s", (int)(start - text), text, (int)(end - start), start,
                           tip, end);
    }
    return text;
}

TEST(topologies_sum_to_one_and_are_sampled_at_their_probabilities)
{
    enum { TOPOLOGIES = 105, SAMPLES = 4000 };
    phylonn_evolve_options options = evolve_options("jc", 6, 25);
    options.tree = parse("(((T1:.2,T2:.1):.01,T3:.3):.02,(T4:.1,T5:.2):.01,T6:.2);");
    const phylonn_alignment *alignment = evolve_one(&options, 0)->alignment;
    leaf_tree *samples = network_trees(bundled(DNA), alignment, SAMPLES), tree = {0};
    uint64_t *keys = test_memory(SAMPLES, sizeof *keys);
    for (int i = 0; i < SAMPLES; i++) keys[i] = topology_key(&samples[i + 1]);
    const char **names = alignment->names;
    double total = 0, seen = 0;
    for (int number = 0; number < TOPOLOGIES; number++) {
        const double chance = exp(log_probability(alignment, six_tip_tree(number)));
        assert_ok(leaf_tree_import(ctx, parse(six_tip_tree(number)), names, 6, &tree));
        const uint64_t key = topology_key(&tree);
        double count = 0;
        for (int i = 0; i < SAMPLES; i++) count += keys[i] == key;
        assert_true(chance > 0);
        assert_near(count, SAMPLES * chance, 4.5 * sqrt(SAMPLES * chance) + 2);
        total += chance;
        seen += count > 0;
    }
    assert_near(total, 1, 1e-9);
    assert_true(seen > 20);
    leaf_tree_release(&tree);
}

/* Under a second distribution, the mean ratio of the densities is 1 if both are right. */
TEST(lengths_are_drawn_from_their_density)
{
    enum { DRAWS = 4000 };
    const cube_root narrow[] = {{0.5, 0.05, 0.06}, {0.8, 0.1, 0.1}, {0.05, 0.1, 0.01}},
                    wide[] = {{0.52, 0.1, 0}, {0.8, 0.2, 0}, {0.1, 0.12, 0}};
    leaf_tree star = {(leaf_node[4]){{0}}, 3, 4};
    random_stream random = random_open(1, RANDOM_TREE_LENGTHS, 0);
    double ratio = 0, mean = 0;
    for (int i = 0; i < DRAWS; i++) {
        draw_lengths(wide, &random, &star);
        ratio += exp(log_density_of_lengths(narrow, &star) - log_density_of_lengths(wide, &star));
        draw_lengths(narrow, &random, &star);
        mean += star.nodes[1].length / DRAWS;
    }
    assert_near(ratio / DRAWS, 1, 0.06);
    set_mean_lengths(narrow, &star);
    assert_near(mean, star.nodes[1].length, 0.02);

    const cube_root tight[] = {{1, 0.01, 0}, {1, 0.01, 0}, {1, 0.01, 0}};
    for (int i = 0; i < 3; i++) star.nodes[i].length = 1;
    assert_near(log_density_of_lengths(tight, &star), -3 * log(0.03 * sqrt(2 * M_PI)), 1e-9);
}

TEST(a_trees_density_ignores_its_root_and_prefers_fitting_lengths)
{
    phylonn_evolve_options options = evolve_options(NULL, 4, 800);
    const char *truth = "((A:0.1,B:0.2):0.05,(C:0.3,D:0.1):0.05);";
    options.tree = parse(truth);
    const phylonn_alignment *alignment = evolve_one(&options, 0)->alignment;
    const double best = log_probability(alignment, truth);
    assert_near(log_probability(alignment, "(D:0.1,C:0.3,(B:0.2,A:0.1):0.1);"), best, 1e-9);
    assert_true(log_probability(alignment, "(D:0.3,C:0.1,(B:0.2,A:0.1):0.1);") < best - 20);
    assert_true(isfinite(log_probability(alignment, "(D:0,B:0,(C:0,A:9):0);")));
    double unused;
    static const char *const wrong[][2] = {{"(A,B,C,D);", "polytomy"},
                                           {"(A,B,(C,E));", "unknown tip, 'E'"},
                                           {"(A:1,B,(C,D));", "on every branch"}};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_fails(phylonn_log_probability(ctx, alignment, NULL, parse(wrong[i][0]), &unused),
                     PHYLONN_ERR_FORMAT, wrong[i][1]);
}

TEST(the_result_ignores_the_order_of_sequences_the_threads_and_for_its_shape_the_seed)
{
    enum { TAXA = 40 };
    const phylonn_alignment *alignment = draw_alignment(TAXA, 80, 1)->alignment;
    int32_t order[TAXA];
    for (int i = 0; i < TAXA; i++) order[i] = (7 * i + 3) % TAXA;
    phylonn_alignment *shuffled;
    assert_ok(
        alignment_create(ctx, alignment->letters, alignment->count, alignment->sites, &shuffled));
    for (int64_t i = 0; i < alignment->count; i++) {
        memcpy(alignment_row(shuffled, i), alignment_row(alignment, order[i]),
               (size_t)alignment->sites);
        shuffled->names[i] = alignment->names[order[i]];
    }
    assert_ok(phylonn_context_set_threads(ctx, 1));
    const phylonn_tree *plain = infer(alignment, infer_options(NULL, 0));
    assert_ok(phylonn_context_set_threads(ctx, 3));
    assert_string_equal(newick_of(infer(alignment, infer_options(NULL, 0))), newick_of(plain));
    phylonn_infer_options options = infer_options("bayesnj", 70);
    options.seed = 9;
    const phylonn_tree *other = infer(shuffled, options);
    phylonn_alignment_free(shuffled);
    const char **names = alignment->names;
    leaf_tree trees[2] = {0};
    for (int i = 0; i < 2; i++)
        assert_ok(leaf_tree_import(ctx, i ? other : plain, names, TAXA, &trees[i]));
    const tree_distance gap = distance_between(&trees[0], &trees[1]);
    assert_near(gap.rf + gap.kf, 0, 0);
    for (int i = 0; i < 2; i++) leaf_tree_release(&trees[i]);
}

TEST(a_file_of_format_1_opens_and_gives_its_recorded_tree)
{
    phylonn_sequence_network *net;
    assert_ok(
        phylonn_sequence_network_load(ctx, TEST_DATA "/format-1-compact.safetensors.gz", &net));
    phylonn_infer_options options = infer_options(NULL, 0);
    options.network = keep_network(net);
    const phylonn_tree *want = first_tree(TEST_DATA "/format-1-compact.nwk"),
                       *got = infer(alignment_of(read_text(TEST_DATA "/format-1.fasta")), options);
    phylonn_table *gaps;
    assert_ok(phylonn_treedist(ctx, &want, 1, &got, 1, &gaps));
    assert_near(number_at(keep_table(gaps), 0, "rf"), 0, 0);
    assert_near(number_at(gaps, 0, "kf"), 0, 1e-3);
}

static phylonn_status check_lengths(void *user, const phylonn_tree *tree)
{
    for (int64_t node = 1; node < phylonn_tree_nodes(tree); node++) {
        assert_true(phylonn_tree_length(tree, node) >= 0);
        assert_true(phylonn_tree_length(tree, node) < 1e3);
    }
    ++*(int *)user;
    return PHYLONN_OK;
}

TEST(awkward_alignments_give_sound_trees)
{
    text_buffer crowd = {0};
    for (int i = 0; i < 90; i++) text_printf(ctx, &crowd, ">s%d\nACGTTGCAAC%c\n", i, "AAAC"[i % 4]);
    const char *texts[] = {
        crowd.data, ">a\nA\n>b\nC\n>c\nG\n", ">a\nMKLV\n>b\nMKLV\n>c\nMKLV\n>d\nMKLV\n",
        ">a\nWWWWWWWW\n>b\nDDDDDDDD\n>c\nCCCCCCCC\n>d\nPPPPPPPP\n>e\nFFFFFFFF\n",
        ">a\nACGTA-----\n>b\n-----CGTAC\n>c\nACGTCCGTAA\n>d\nRYKMSWBDHA\n>e\nNNNNNNNNNA\n"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        int count = 0;
        phylonn_infer_options options = infer_options(NULL, 70);
        options.samples_sink = check_lengths;
        options.samples_user = &count;
        const phylonn_alignment *alignment = alignment_of(texts[i]);
        const phylonn_tree *best = infer(alignment, options);
        assert_int_equal(count, 70);
        assert_int_equal(phylonn_tree_nodes(best), 2 * alignment->count - 2);
        check_lengths(&count, best);
    }
    text_release(&crowd);
}

TEST(options_that_do_not_go_together_are_refused)
{
    const phylonn_alignment *alignment = draw_alignment(5, 20, 0)->alignment;
    phylonn_tree *tree;
    phylonn_infer_options options = infer_options(NULL, 1);
    options.model = "wag";
    assert_fails(phylonn_infer(ctx, alignment, &options, &tree), PHYLONN_ERR_ARGUMENT,
                 "apply only to the methods");
    options = infer_options("nj", 0);
    options.network = bundled(PROTEIN);
    assert_fails(phylonn_infer(ctx, alignment, &options, &tree), PHYLONN_ERR_ARGUMENT,
                 "not distances");
    options = infer_options(NULL, 0);
    options.network = bundled(DNA);
    assert_fails(phylonn_infer(ctx, alignment, &options, &tree), PHYLONN_ERR_FORMAT, "is for dna");
    assert_fails(phylonn_infer(ctx, alignment_of(">a\nAC\n>b\nAG\n"), NULL, &tree),
                 PHYLONN_ERR_FORMAT, "three sequences");
}

static phylonn_status train_compact(phylonn_context *own, phylonn_sequence_network **net)
{
    const phylonn_evolve_options data = evolve_options("jc", 5, 20);
    phylonn_train_sequences_options options;
    phylonn_train_sequences_options_init(&options, sizeof options);
    options.architecture = "compact";
    options.data = &data;
    options.count = own == ctx ? 200 : 2;
    options.epochs = own == ctx ? 4 : 1;
    options.batch = options.width = 8;
    return phylonn_train_sequences(own, &options, net);
}

TEST(training_lowers_the_loss_to_the_same_bytes_on_any_threads)
{
    phylonn_sequence_network *nets[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(phylonn_context_set_threads(ctx, 1 + 2 * i));
        assert_ok(train_compact(ctx, &nets[i]));
        keep_network(nets[i]);
    }
    assert_same_bytes(network_bytes(nets[0]), network_bytes(nets[1]));
    phylonn_table *history;
    assert_ok(phylonn_sequence_network_history(ctx, nets[0], &history));
    assert_true(number_at(keep_table(history), 3, "training_loss") <
                number_at(history, 0, "training_loss") - 0.5);
}

TEST(empty_columns_and_tips_leave_the_density_unchanged)
{
    const phylonn_alignment *plain = alignment_of(">a\nACGT\n>b\nACGA\n>c\nTCCA\n>d\nTGCA\n");
    const phylonn_alignment *padded =
        alignment_of(">x\n>a\nAC-GT\n>b\nAC?GA\n>y\nNN---\n>c\nTC-CA\n>d\nTG-CA\n");
    static const char *const trees[] = {
        "((a:0.5,b:0.25):0.5,c:1,d:0.125);",
        "(((a:0.25,x:3):0.25,b:0.25):0.5,c:1,(y:1,d:0.0625):0.0625);",
        "((x:1,y:2):4,((a:0.5,b:0.25):0.25,(c:1,d:0.125):0.25):7);",
        "(((a:0.5,b:0.25):0.25,x:1):0.125,y:1,(c:1,d:0.125):0.125);",
    };
    const double want = log_probability(plain, trees[0]);
    for (int64_t i = 0; i < COUNT_OF(trees); i++)
        assert_true(log_probability(padded, trees[i]) == want);
}

static void ignore_remark(UNUSED void *user, UNUSED const char *remark)
{
}

static phylonn_status use_everything(phylonn_context *own)
{
    static const char text[] =
        ">a\nACGTACGT\n>b\nACGTACGA\n>empty\n>c\nACCTAGGA\n>d\nTCCTAGGA\n>e\nTCCTTGGA\n";
    phylonn_context_set_remarks(own, ignore_remark, NULL); /* the checks run only for a listener */
    phylonn_alignment *alignment;
    phylonn_sequence_network *net = NULL;
    phylonn_tree *trees[2] = {0};
    double value;
    phylonn_infer_options options[] = {infer_options(NULL, 2), infer_options("bme", 1)};
    phylonn_status status = phylonn_alignment_parse(own, text, strlen(text), NULL, &alignment);
    if (status == PHYLONN_OK) status = train_compact(own, &net);
    options[0].network = net;
    for (int i = 0; status == PHYLONN_OK && i < 2; i++)
        status = phylonn_infer(own, alignment, &options[i], &trees[i]);
    if (status == PHYLONN_OK)
        status = phylonn_log_probability(own, alignment, net, trees[0], &value);
    for (int i = 0; i < 2; i++) phylonn_tree_free(trees[i]);
    phylonn_sequence_network_free(net);
    phylonn_alignment_free(alignment);
    return status;
}

TEST(a_journal_gives_back_its_samples_unless_they_have_other_leaves)
{
    const phylonn_infer_options options = infer_options("nj", 3);
    const phylonn_alignment *alignment = draw_alignment(9, 60, 0)->alignment;
    const phylonn_alignment *given[] = {alignment, alignment, draw_alignment(5, 60, 0)->alignment};
    const char *want = newick_of(infer(alignment, options));
    for (int64_t i = 0; i < COUNT_OF(given); i++) {
        phylonn_journal *journal;
        phylonn_tree *none;
        assert_ok(phylonn_journal_open(ctx, "job.journal", "a job", 1, &(uint64_t){1}, &journal));
        phylonn_context_set_journal(ctx, journal);
        if (given[i] == alignment)
            assert_string_equal(newick_of(infer(alignment, options)), want);
        else
            assert_fails(phylonn_infer(ctx, given[i], &options, &none), PHYLONN_ERR_FORMAT,
                         "does not belong to this job");
        phylonn_context_set_journal(ctx, NULL);
        phylonn_journal_free(journal);
    }
}

TEST(shortage_and_cancelling_leak_nothing)
{
    assert_survives_faults(use_everything);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(topologies_sum_to_one_and_are_sampled_at_their_probabilities),
        NETWORK_CASE(lengths_are_drawn_from_their_density),
        NETWORK_CASE(a_trees_density_ignores_its_root_and_prefers_fitting_lengths),
        NETWORK_CASE(
            the_result_ignores_the_order_of_sequences_the_threads_and_for_its_shape_the_seed),
        NETWORK_CASE(a_file_of_format_1_opens_and_gives_its_recorded_tree),
        NETWORK_CASE(awkward_alignments_give_sound_trees),
        NETWORK_CASE(options_that_do_not_go_together_are_refused),
        NETWORK_CASE(training_lowers_the_loss_to_the_same_bytes_on_any_threads),
        NETWORK_CASE(empty_columns_and_tips_leave_the_density_unchanged),
        NETWORK_CASE(a_journal_gives_back_its_samples_unless_they_have_other_leaves),
        CASE(shortage_and_cancelling_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
