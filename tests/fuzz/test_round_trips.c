/* Whatever is written reads back the same, with a decimal point or a decimal comma in the host.
 * PHYLONN_TEST_SEED chooses other examples. */
#include "harness.h"
#include "support/network_support.h"
#include "support/random_trees.h"

#include "core/number.h"
#include "core/random.h"
#include "diversification/methods/network/estimator.h"

#include <locale.h>

static uint64_t seed = 1;
static random_stream stream;

static int64_t below(int64_t bound)
{
    return random_below(&stream, bound);
}

#define ONE_OF(array) (array)[below(COUNT_OF(array))]

/* Any finite double, or one of few digits, or one beside a power of ten. */
static double any_number(void)
{
    double value;
    uint64_t bits = random_bits(&stream);
    memcpy(&value, &bits, sizeof value);
    double power = pow(10, (double)(below(30) - 15));
    const double choices[] = {isfinite(value) ? value : 0, (double)(below(2000) - 1000) / 100,
                              random_uniform(&stream) * power,
                              nextafter(power, value > 0 ? 1e99 : 0)};
    return ONE_OF(choices);
}

/* From `least` to 6 of these characters, some of them of several bytes. */
static const char *any_text(const char *characters, int64_t least)
{
    char *text = test_memory(6 * 3 + 1, 1), *end = text;
    for (int64_t left = least + below(7 - least); left > 0; left--) {
        const char *at = characters + below((int64_t)strlen(characters));
        while ((*at & 0xC0) == 0x80) at--;
        end = mempcpy(end, at, (size_t)utf8_length((const unsigned char *)at));
    }
    return text;
}

static const char *any_name(const char *stem)
{
    return format_text("%s%s", stem, below(2) ? ".gz" : "");
}

TEST(numbers_come_back_exactly_or_to_twelve_digits)
{
    for (int i = 0; i < 20000; i++) {
        char digits[NUMBER_SIZE];
        double value = any_number(), back = NAN;
        number_format_exact(digits, value);
        if (!number_parse(digits, &back) || back != value) FAIL("%a became %s", value, digits);
        number_format(digits, value);
        assert_true(number_parse(digits, &back));
        assert_near(back, value, 5.001e-12 * fabs(value) + 5e-324);
    }
}

static phylonn_tree *any_tree(void)
{
    uint64_t shape_seed = random_bits(&stream);
    const phylonn_tree *shape = random_tree(2 + below(30), 0.2, below(4) == 0, &shape_seed);
    int64_t nodes = phylonn_tree_nodes(shape), *parents = test_memory(nodes, sizeof *parents);
    double *lengths = test_memory(nodes, sizeof *lengths);
    const char **labels = (const char **)test_memory(nodes, sizeof *labels);
    phylonn_tree_copy_nodes(shape, parents, NULL);
    for (int64_t i = 0; i < nodes; i++) {
        lengths[i] = below(10) ? any_number() : NAN;
        labels[i] = any_text(below(2) ? "abcXY_019." : "ab1 \t()[]{}':;,=\"\\#&é種", 0);
    }
    phylonn_tree *tree;
    assert_ok(phylonn_tree_from_parents(ctx, nodes, parents, lengths, labels, &tree));
    return keep_tree(tree);
}

TEST(trees_come_back_from_newick_and_nexus)
{
    enum { TREES = 150 }; /* several of the reader's blocks */
    for (int is_nexus = 0; is_nexus < 2; is_nexus++) {
        const phylonn_tree *trees[TREES];
        text_buffer file = {0};
        text_add(ctx, &file, is_nexus ? "#NEXUS\nbegin trees;\n" : "");
        for (int i = 0; i < TREES; i++) {
            text_add(ctx, &file, is_nexus ? "tree t = [&R] " : "");
            text_add(ctx, &file, newick_of(trees[i] = any_tree()));
        }
        text_add(ctx, &file, is_nexus ? "end;\n" : "");
        phylonn_reader *reader = open_file(write_text(any_name("trees"), file.data));
        text_release(&file);
        phylonn_tree *back;
        for (int i = 0; i < TREES; i++) {
            assert_ok(phylonn_reader_next(ctx, reader, &back));
            if (!same_trees(trees[i], keep_tree(back))) FAIL("changed: %s", newick_of(trees[i]));
        }
        assert_ok(phylonn_reader_next(ctx, reader, &back));
        assert_null(back);
    }
}

/* Interleaved, in blocks of any width. */
static void add_matrix(text_buffer *file, const phylonn_alignment *alignment, bool is_nexus)
{
    long long count = phylonn_alignment_count(alignment),
              sites = phylonn_alignment_sites(alignment);
    if (is_nexus)
        text_printf(ctx, file,
                    "#NEXUS\nbegin data; dimensions ntax=%lld nchar=%lld;\n"
                    "format interleave; matrix\n",
                    count, sites);
    else
        text_printf(ctx, file, "%lld %lld I\n", count, sites);
    for (int64_t first = 0, width = 1 + below(sites); first < sites; first += width) {
        for (int64_t i = 0; i < count; i++) {
            const char *name = phylonn_alignment_name(alignment, i);
            if (is_nexus) text_add_quoted(ctx, file, name, '\'');
            text_printf(ctx, file, "%s %.*s\n", is_nexus || first ? "" : name, (int)width,
                        phylonn_alignment_sequence(alignment, i) + first);
        }
        text_add(ctx, file, "\n");
    }
    text_add(ctx, file, is_nexus ? ";\nend;\n" : "");
}

TEST(alignments_come_back_from_fasta_phylip_and_nexus)
{
    enum { MOST = 12 };
    for (int repeat = 0; repeat < 150; repeat++) {
        const char *names[MOST], *rows[MOST], *letters = below(2) ? "dna" : "protein";
        const char *residues = *letters == 'd' ? "ACGTRYSWKMBDHVN-" : "ARNDCQEGHILKMFPSTWYVBZJX-";
        int64_t count = 2 + below(MOST - 1), sites = 1 + below(100);
        for (int64_t i = 0; i < count; i++) {
            char *row = test_memory(sites + 1, 1);
            for (int64_t j = 0; j < sites; j++)
                row[j] = residues[j ? below((int64_t)strlen(residues)) : 0];
            rows[i] = row;
            names[i] = format_text("%d_%s", (int)i, any_text("abXY.|/'()[]:;,=>é種", 0));
        }
        phylonn_alignment *given, *back;
        text_buffer *file;
        phylonn_output *output = open_memory(&file);
        assert_ok(phylonn_alignment_from_sequences(ctx, count, names, rows, letters, &given));
        if (repeat % 3)
            add_matrix(file, given, repeat % 3 == 2);
        else
            assert_ok(phylonn_alignment_write(ctx, given, output));
        phylonn_alignment_free(given);
        if (phylonn_alignment_parse(ctx, file->data, (size_t)file->length, letters, &back))
            FAIL("%s: %s", ctx->message, file->data);
        assert_int_equal(phylonn_alignment_count(back), count);
        for (int64_t i = 0; i < count; i++) {
            assert_string_equal(phylonn_alignment_name(back, i), names[i]);
            assert_string_equal(phylonn_alignment_sequence(back, i), rows[i]);
        }
        phylonn_alignment_free(back);
    }
}

TEST(tables_come_back_from_csv_and_tsv)
{
    enum { ROWS = 40 };
    static const char *const names[] = {"file", "tree", "lambda"};
    static const phylonn_type types[] = {PHYLONN_TEXT, PHYLONN_INTEGER, PHYLONN_REAL};
    for (int repeat = 0; repeat < 12; repeat++) {
        const char *files[ROWS];
        int64_t trees[ROWS], rows = 1 + below(ROWS);
        double rates[ROWS];
        for (int64_t i = 0; i < rows;
             i++) { /* a reader trims blanks, and takes `#` for a comment */
            files[i] = format_text("f%s.", any_text("ab1 ,;|\"'\\#=é種", 0));
            trees[i] = 1 + below(INT64_C(1) << below(50));
            rates[i] = below(10) ? any_number() : NAN;
        }
        phylonn_table *given;
        const void *const columns[] = {(const void *)files, trees, rates};
        assert_ok(phylonn_table_from_columns(ctx, rows, 3, names, types, columns, &given));
        const phylonn_table *back = read_table(
            write_text(any_name("table"),
                       table_as(keep_table(given), repeat % 2 ? PHYLONN_CSV : PHYLONN_TSV)));
        assert_int_equal(phylonn_table_rows(back), rows);
        for (int64_t i = 0; i < rows; i++) {
            assert_string_equal(text_at(back, i, "file"), files[i]);
            assert_near(number_at(back, i, "tree"), (double)trees[i], 0);
            if (isnan(rates[i]))
                assert_string_equal(text_at(back, i, "lambda"), "NA");
            else
                assert_near(number_at(back, i, "lambda"), rates[i],
                            5.001e-12 * fabs(rates[i]) + 5e-324);
        }
    }
}

static void assert_same_priors(const prior_definition *first, const prior_definition *second)
{
    for (int i = 0; i < MAX_PARAMETERS; i++) {
        assert_near(first->axes[i].low, second->axes[i].low, 0);
        assert_near(first->axes[i].high, second->axes[i].high, 0);
        assert_int_equal(first->axes[i].scale, second->axes[i].scale);
    }
    assert_near(first->min_sampling, second->min_sampling, 0);
}

static void assert_same_weights(const parameter_set *first, const parameter_set *second)
{
    assert_int_equal(first->size, second->size);
    if (first->size)
        assert_memory_equal(first->values, second->values, (size_t)first->size * sizeof(float));
}

static const char *any_range(void)
{
    return format_text("lambda=%.17g:%.17g%s", 0.05 + random_uniform(&stream) / 20,
                       0.15 + random_uniform(&stream) / 10, below(2) ? ":log" : "");
}

static phylonn_estimator *any_estimator(void)
{
    static const char *const architectures[] = {"ltt",   "gnn",     "dnn",        "lstm",
                                                "stack", "bag-min", "boost-bt-ss"};
    static const char *const models[] = {"bd", "tdbd", "ddd"};
    phylonn_train_options options = tiny_ensemble(ONE_OF(architectures));
    options.width = 4 + below(20);
    options.depth = 1 + below(3);
    options.dropout = random_uniform(&stream) / 2;
    options.pooling_ratio = 0.1 + random_uniform(&stream) / 2;
    const phylonn_model *model = model_named(ONE_OF(models), NULL);
    prior_definition prior = model->priors[PRIOR_WIDE];
    network_design design;
    phylonn_estimator *estimator;
    assert_ok(prior_customise(ctx, model, NULL, any_range(), 10, &prior, &(int){0}));
    assert_ok(design_from_options(ctx, &options, &design));
    assert_ok(estimator_create(ctx, model, &prior, &design, &estimator));
    assert_ok(estimator_record_design(ctx, keep_estimator(estimator), "custom"));
    for (int m = 0; m < MAX_MEMBERS; m++)
        parameters_randomise(&estimator->members[m].parameters, random_bits(&stream));
    memset(estimator->typical, (int)below(64), sizeof *estimator->typical);
    return estimator;
}

TEST(estimators_come_back_from_weight_files)
{
    for (int repeat = 0; repeat < 12; repeat++) {
        phylonn_estimator *given = any_estimator(), *back;
        const text_buffer *file = saved_bytes(given);
        assert_ok(phylonn_estimator_load_memory(ctx, file->data, (size_t)file->length, &back));
        assert_same_bytes(saved_bytes(keep_estimator(back)), file);
        assert_same_priors(&back->head.prior, &given->head.prior);
        for (int i = 0; i < SETTING_COUNT; i++)
            assert_near(back->design.values[i], given->design.values[i], 0);
        for (int m = 0; m < MAX_MEMBERS; m++)
            assert_same_weights(&back->members[m].parameters, &given->members[m].parameters);
    }
}

TEST(sequence_networks_come_back_from_weight_files)
{
    static const char *const architectures[] = {"compact", "evopf", "phyloformer"};
    for (int repeat = 0; repeat < 9; repeat++) {
        phylonn_train_sequences_options options = tiny_network(architectures[repeat % 3], NULL);
        options.heads = 1 + below(2);
        options.width = 8 * (1 + below(4));
        options.depth = 1 + below(2);
        if (repeat % 3 == 0)
            options.heads = options.pair_width = options.outer_width = PHYLONN_PRESET;
        phylonn_sequence_network *given = random_network(&options), *back;
        parameters_randomise(&given->parameters, random_bits(&stream));
        const text_buffer *file = network_bytes(given);
        assert_ok(
            phylonn_sequence_network_load_memory(ctx, file->data, (size_t)file->length, &back));
        assert_same_bytes(network_bytes(keep_network(back)), file);
        assert_same_weights(&back->parameters, &given->parameters);
    }
}

TEST(datasets_come_back_whole)
{
    static const char *const kinds[] = {"extant", "complete"};
    for (int repeat = 0; repeat < 8; repeat++) {
        phylonn_simulate_options trees = simulate_options(NULL, 1 + below(20));
        trees.seed = random_bits(&stream);
        trees.ranges = any_range();
        trees.tree = ONE_OF(kinds);
        trees.age = 5 + 5 * random_uniform(&stream);
        phylonn_dataset_options options;
        phylonn_dataset_options_init(&options, sizeof options);
        options.statistics = *trees.tree == 'e' && below(2);
        text_buffer *file, *copy;
        assert_ok(phylonn_dataset_simulate(ctx, model_named("bd", NULL), &trees, &options,
                                           open_memory(&file)));
        const char *path = write_bytes(any_name("dataset"), file->data, (size_t)file->length);
        assert_ok(phylonn_dataset_select(ctx, path, NULL, open_memory(&copy)));
        assert_same_bytes(copy, file);
    }
}

static int enter_comma_locale(UNUSED void **state)
{
    return setlocale(LC_ALL, "de_DE.UTF-8") && *localeconv()->decimal_point == ',' ? 0 : -1;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(numbers_come_back_exactly_or_to_twelve_digits),
        CASE(trees_come_back_from_newick_and_nexus),
        CASE(alignments_come_back_from_fasta_phylip_and_nexus),
        CASE(tables_come_back_from_csv_and_tsv),
        CASE(estimators_come_back_from_weight_files),
        NETWORK_CASE(sequence_networks_come_back_from_weight_files),
        CASE(datasets_come_back_whole),
    };
    const char *given = getenv("PHYLONN_TEST_SEED");
    if (given) seed = strtoull(given, NULL, 10);
    printf("PHYLONN_TEST_SEED=%llu\n", (unsigned long long)seed);
    stream = random_open(seed, RANDOM_SIMULATION, 0);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + cmocka_run_group_tests(tests, enter_comma_locale, NULL);
}
