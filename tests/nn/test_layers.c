/* Every layer, and a whole training step, against PyTorch's values in data/layers, on every back
 * end. */
#include "diversification/methods/network/encoders/encoders.h"
#include "nn/losses.h"
#include "nn/lstm.h"
#include "nn/optimiser.h"
#include "nn/safetensors.h"
#include "support/support.h"

enum { MOST_ROWS = 128 };

/* A file of reference values. Its inputs are declared as parameters, so that they get gradients. */
typedef struct golden {
    safetensors_file file;
    parameter_set set;
    float *gradients;
    tape t;
    int64_t rows, source_row[MOST_ROWS]; /* where each of our rows lies in the padded tensors */
    int32_t starts[MOST_ROWS], children[MOST_ROWS], parents[MOST_ROWS];
    int64_t count, padded;
} golden;

static golden *open_golden(const char *name)
{
    golden *g = test_memory(1, sizeof *g);
    assert_ok(
        safetensors_load(ctx, format_text(TEST_DATA "/layers/%s.safetensors", name), &g->file));
    return g;
}

static void close_case(golden *g)
{
    tape_close(&g->t);
    parameters_release(&g->set);
    safetensors_close(&g->file);
}

static int64_t extent(const golden *g, const char *name, size_t axis)
{
    return json_integer_value(
        json_array_get(json_object_get(json_object_get(g->file.header, name), "shape"), axis));
}

static const double *values_of(const golden *g, const char *name)
{
    json_int_t start = 0, end = 0;
    if (json_unpack(json_object_get(g->file.header, name), "{s[II]}", "data_offsets", &start, &end))
        FAIL("no tensor %s", name);
    return memcpy(test_memory(end - start, 1), g->file.data + start, (size_t)(end - start));
}

typedef enum arrangement { AS_STORED, TRANSPOSED, BY_ROW } arrangement;

static float *arranged(const golden *g, const char *name, int64_t rows, int64_t columns,
                       arrangement how)
{
    const double *stored = values_of(g, name);
    float *values = test_memory(rows * columns, sizeof *values);
    for (int64_t i = 0; i < rows; i++)
        for (int64_t j = 0; j < columns; j++)
            values[i * columns + j] = (float)
                stored[how == TRANSPOSED ? j * rows + i
                                         : (how == BY_ROW ? g->source_row[i] : i) * columns + j];
    return values;
}

/* To 1e-5 of the largest value, times `slack`. */
static void assert_matches(const golden *g, const char *name, const float *got, int64_t rows,
                           int64_t columns, arrangement how, double slack)
{
    const float *want = arranged(g, name, rows, columns, how);
    float largest = 1e-3F;
    for (int64_t i = 0; i < rows * columns; i++) largest = fmaxf(largest, fabsf(want[i]));
    for (int64_t i = 0; i < rows * columns; i++)
        if (!(fabsf(got[i] - want[i]) <= 1e-5 * slack * largest))
            FAIL("%s: %s[%d] is %.8g, not %.8g", ctx->kernels->name, name, (int)i, got[i], want[i]);
}

static arrangement arrangement_of(const golden *g, const char *name)
{
    if (strstr(name, "weight")) return TRANSPOSED;
    return g->rows && extent(g, name, 2) ? BY_ROW : AS_STORED;
}

/* What a parameter is called in the file: "_." is the prefix of a layer without a name. */
static const char *stored_name(const parameter *entry)
{
    return entry->name + (entry->name[0] == '_' ? 2 : 0);
}

static int64_t declare_input(golden *g, const char *name, int64_t rows, int64_t columns)
{
    int64_t index;
    assert_ok(parameters_declare(ctx, &g->set, "_", name, rows, columns, 0, &index));
    return index;
}

static void begin(golden *g, bool trains, float loss_weight)
{
    if (!g->set.values) assert_ok(parameters_allocate(ctx, &g->set));
    parameters_randomise(&g->set, 1);
    for (const parameter *entry = g->set.entries; entry < g->set.entries + g->set.count; entry++) {
        const char *name = stored_name(entry);
        if (entry->is_statistic && !json_object_get(g->file.header, name)) continue;
        memcpy(g->set.values + entry->offset,
               arranged(g, name, entry->rows, entry->columns, arrangement_of(g, name)),
               (size_t)(entry->rows * entry->columns) * sizeof(float));
    }
    g->gradients = random_floats(g->set.size, 100, 1);
    assert_ok(tape_open(ctx, true, &g->t));
    tape_begin(ctx, &g->t, &g->set, g->set.values, trains ? g->gradients : NULL, loss_weight);
}

/* Also gives the output its gradient, in training. */
static void check_output(const golden *g, const char *name, tensor *y, arrangement how)
{
    if (!y) FAIL("no output %s", name);
    assert_matches(g, name, y->data, y->rows, y->columns, how, 1);
    if (!y->gradient) return;
    memcpy(y->gradient, arranged(g, format_text("upstream.%s", name), y->rows, y->columns, how),
           (size_t)(y->rows * y->columns) * sizeof(float));
    y->has_gradient = true;
}

/* Gives the loss. */
static double check_gradients(golden *g, const char *prefix, double slack)
{
    double loss;
    assert_ok(tape_finish(&g->t, &loss));
    for (const parameter *entry = g->set.entries; entry < g->set.entries + g->set.count; entry++) {
        const char *name = stored_name(entry);
        const float *got = (entry->is_statistic ? g->set.values : g->gradients) + entry->offset;
        const char *want = !entry->is_statistic  ? format_text("%s.%s", prefix, name)
                           : name == entry->name ? format_text("new.%s", name)
                                                 : format_text("new_%s", name);
        assert_matches(g, want, got, entry->rows, entry->columns, arrangement_of(g, name), slack);
    }
    return loss;
}

/* The file has each tree's tips first, and we have every tree's inner nodes first. */
static void read_trees(golden *g)
{
    const double *mask = values_of(g, "mask"), *parent = values_of(g, "parent");
    int32_t row_of[MOST_ROWS] = {0}, tips[MOST_ROWS] = {0};
    g->count = extent(g, "mask", 0);
    g->padded = extent(g, "mask", 1);
    for (int64_t i = 0; i < g->count * g->padded; i++) tips[i / g->padded] += mask[i] > 0;
    for (int64_t b = 0; b < g->count; b++)
        g->starts[b + 1] = g->starts[b] + (tips[b] = (tips[b] + 1) / 2) - 1;
    for (int are_tips = 0; are_tips < 2; are_tips++) {
        for (int64_t i = 0; i < g->count * g->padded; i++) {
            if (mask[i] == 0 || (i % g->padded < tips[i / g->padded]) != are_tips) continue;
            row_of[i] = (int32_t)g->rows;
            g->source_row[g->rows++] = i;
        }
    }
    memset(g->children, -1, sizeof g->children);
    for (int32_t row = 0; row < g->rows; row++) {
        int64_t i = g->source_row[row];
        int64_t above = parent[i] < 0 ? -1 : row_of[i - i % g->padded + (int64_t)parent[i]];
        g->parents[row] = (int32_t)above;
        if (above >= 0) g->children[2 * above + (g->children[2 * above] >= 0)] = row;
    }
}

/* Gives the index of the adjacency, or -1 for trees. */
static int64_t declare_graphs(golden *g, bool is_dense)
{
    if (!is_dense) {
        read_trees(g);
        return -1;
    }
    g->count = extent(g, "adj", 0);
    g->padded = extent(g, "adj", 1);
    for (; g->rows < g->count * g->padded; g->rows++) g->source_row[g->rows] = g->rows;
    return declare_input(g, "adj", g->rows, g->padded);
}

static graph_level level_of(golden *g, int64_t adjacency, tensor *features)
{
    if (adjacency >= 0) return dense_level(&g->t, tape_parameter(&g->t, adjacency), features);
    return tree_level(&g->t, g->count, g->starts, g->children, g->parents, features);
}

static void check_sage(bool is_dense)
{
    golden *g = open_golden(is_dense ? "sage_dense" : "sage_tree");
    int64_t adjacency = declare_graphs(g, is_dense), x = declare_input(g, "x", g->rows, 4);
    sage_layer layer;
    assert_ok(sage_declare(ctx, &g->set, "_", 4, 5, &layer));
    begin(g, true, 1);
    graph_level level = level_of(g, adjacency, tape_parameter(&g->t, x));
    check_output(g, "y", sage(&g->t, layer, &level, level.features, false), BY_ROW);
    check_gradients(g, "grad", 1);
    close_case(g);
}

TEST(sage_matches_on_trees_and_on_dense_graphs)
{
    ON_EVERY_BACK_END for (int is_dense = 0; is_dense < 2; is_dense++) check_sage(is_dense);
}

static void check_diffpool(bool is_dense)
{
    golden *g = open_golden(is_dense ? "diffpool_dense" : "diffpool_tree");
    int64_t adjacency = declare_graphs(g, is_dense), z = declare_input(g, "z", g->rows, 5);
    int64_t logits = declare_input(g, "logits", g->rows, extent(g, "logits", 2));
    const pooling_losses weights[] = {
        {1, 0, g->padded},
        {0, 1, g->padded},
        {*values_of(g, "upstream.link"), *values_of(g, "upstream.entropy"), g->padded}};
    for (int i = 0; i < 3; i++) {
        begin(g, true, 1 / (float)g->count);
        graph_level level = level_of(g, adjacency, NULL);
        level = diffpool(&g->t, &level, tape_parameter(&g->t, logits), tape_parameter(&g->t, z),
                         weights[i]);
        check_output(g, "x_out", level.features, AS_STORED);
        check_output(g, "adj_out", level.adjacency, AS_STORED);
        if (i < 2)
            assert_near(*g->t.loss / (double)g->count / *values_of(g, i ? "entropy" : "link"), 1,
                        1e-5);
    }
    check_gradients(g, "grad", 1);
    close_case(g);
}

TEST(diffpool_matches_with_both_losses)
{
    ON_EVERY_BACK_END for (int is_dense = 0; is_dense < 2; is_dense++) check_diffpool(is_dense);
}

static void check_norm(const char *name, bool trains)
{
    golden *g = open_golden(name);
    const double *mask = strstr(name, "padded") ? values_of(g, "mask") : NULL;
    for (int64_t i = 0; i < 39; i++)
        if (!mask || mask[i] > 0) g->source_row[g->rows++] = i;
    int64_t x = declare_input(g, "x", g->rows, 5);
    norm_layer layer;
    assert_ok(norm_declare(ctx, &g->set, "_", 5, &layer));
    begin(g, trains, 1);
    check_output(g, "y", batch_norm(&g->t, layer, tape_parameter(&g->t, x), 39, NULL), BY_ROW);
    if (trains) check_gradients(g, "grad", 1);
    close_case(g);
}

TEST(batch_normalisation_matches_in_training_with_padding_and_in_evaluation)
{
    ON_EVERY_BACK_END
    {
        check_norm("batchnorm_train", true);
        check_norm("batchnorm_train_padded", true);
        check_norm("batchnorm_eval", false);
    }
}

TEST(gelu_and_the_huber_loss_match)
{
    ON_EVERY_BACK_END
    {
        golden *g = open_golden("gelu");
        int64_t x = declare_input(g, "x", 1, 64);
        begin(g, true, 1);
        tensor *y = gelu(&g->t, tape_parameter(&g->t, x));
        assert_matches(g, "y", y->data, 1, 64, AS_STORED, 0.01);
        check_output(g, "y", y, AS_STORED);
        check_gradients(g, "grad", 1);
        close_case(g);

        g = open_golden("huber");
        x = declare_input(g, "pred", 8, 3);
        float weight = (float)*values_of(g, "upstream.loss") / 8;
        begin(g, true, weight);
        huber_loss(&g->t, tape_parameter(&g->t, x),
                   tape_input(&g->t, arranged(g, "target", 8, 3, AS_STORED), 8, 3),
                   *values_of(g, "delta"));
        assert_near(check_gradients(g, "grad", 1) / 8, *values_of(g, "loss"), 1e-6);
        close_case(g);
    }
}

TEST(the_lstm_matches_with_each_sequence_at_its_own_length)
{
    ON_EVERY_BACK_END
    {
        golden *g = open_golden("lstm");
        for (int64_t i = 0; i < 4; i++) {
            for (int64_t step = 0; step < (int64_t)values_of(g, "lengths")[i]; step++)
                g->source_row[g->rows++] = 9 * i + step;
            g->starts[i + 1] = (int32_t)g->rows;
        }
        int64_t input = declare_input(g, "x", g->rows, 2);
        lstm_layer layers[2];
        for (int k = 0; k < 2; k++)
            assert_ok(lstm_declare(ctx, &g->set, "_", k, k ? 6 : 2, 6, &layers[k]));
        begin(g, true, 1);
        sequence_batch sequences = sequences_upload(&g->t, 4, g->starts);
        tensor *x = tape_parameter(&g->t, input), *last[2];
        for (int k = 0; k < 2; k++) x = lstm(&g->t, layers[k], &sequences, x, &last[k]);
        assert_matches(g, "h_seq", x->data, g->rows, 6, BY_ROW, 1);
        assert_matches(g, "h_n", last[0]->data, 4, 6, AS_STORED, 1);
        check_output(g, "y", last[1], AS_STORED);
        check_gradients(g, "grad", 1);
        close_case(g);
    }
}

TEST(three_steps_of_adamw_match)
{
    ON_EVERY_BACK_END
    {
        golden *g = open_golden("adamw");
        const double *hyper = values_of(g, "hyper");
        const optimiser settings = {SCHEDULE_CONSTANT, hyper[0], hyper[4], hyper[1],
                                    hyper[2],          hyper[3], 0};
        float *weights = arranged(g, "param0", 4, 5, AS_STORED), mean[20] = {0}, variance[20] = {0};
        for (int k = 1; k <= 3; k++) {
            adamw_step step = optimiser_step(&settings, k - 1, 3, NULL, 0);
            (*table)->adamw(NULL, weights, mean, variance,
                            arranged(g, format_text("g%d", k), 4, 5, AS_STORED), 20, &step);
            assert_matches(g, format_text("param%d", k), weights, 4, 5, AS_STORED, 0.1);
            assert_matches(g, format_text("m%d", k), mean, 4, 5, AS_STORED, 1);
            /* 1 - 0.999 has five digits in single precision. */
            assert_matches(g, format_text("v%d", k), variance, 4, 5, AS_STORED, 2);
        }
        close_case(g);
    }
}

static void check_training_step(bool with_pooling_losses)
{
    golden *g = open_golden("gnn_step");
    read_trees(g);
    gnn_encoder encoder = {
        .depth = 2,
        .modules = {{.width = 8, .last_width = 6},
                    {.width = 8, .last_width = 6},
                    {.width = 6, .last_width = 2},
                    {.width = 6, .last_width = 5},
                    {.width = 5, .last_width = 4}},
        .losses = {1e5 * with_pooling_losses, 0.1 * with_pooling_losses, g->padded},
        .counts_padding = true};
    linear_layer hidden, output;
    assert_ok(gnn_declare(ctx, &g->set, &encoder));
    assert_ok(linear_declare(ctx, &g->set, "lin1", 9, 7, 1, &hidden));
    assert_ok(linear_declare(ctx, &g->set, "lin2", 7, 3, 1, &output));
    begin(g, true, 0.25F);
    tape *t = &g->t;
    tensor *x = tape_input(t, arranged(g, "x", g->rows, 3, BY_ROW), g->rows, 3);
    tensor *y = linear(t, output,
                       linear_gelu(t, hidden, gnn_encode(t, &encoder, level_of(g, -1, x)), NULL));
    assert_matches(g, "y", y->data, 4, 3, AS_STORED, 1);
    huber_loss(t, y, tape_input(t, arranged(g, "target", 4, 3, AS_STORED), 4, 3), 1);
    double loss = check_gradients(g, with_pooling_losses ? "grad" : "grad_huber", 10) / 4;
    assert_near(loss / *values_of(g, with_pooling_losses ? "loss" : "huber"), 1, 1e-5);
    close_case(g);
}

TEST(a_whole_training_step_of_the_gnn_matches)
{
    ON_EVERY_BACK_END for (int i = 0; i < 2; i++) check_training_step(i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(sage_matches_on_trees_and_on_dense_graphs),
        CASE(diffpool_matches_with_both_losses),
        CASE(batch_normalisation_matches_in_training_with_padding_and_in_evaluation),
        CASE(gelu_and_the_huber_loss_match),
        CASE(the_lstm_matches_with_each_sequence_at_its_own_length),
        CASE(three_steps_of_adamw_match),
        CASE(a_whole_training_step_of_the_gnn_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
