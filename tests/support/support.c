#include "support/support.h"

#include "core/input.h"
#include "core/number.h"
#include "core/random.h"
#include "table/cell.h"

#include <ftw.h>
#include <unistd.h>

phylonn_context *ctx;

typedef enum handle_kind {
    BLOCK,
    TEXT,
    TREE,
    TABLE,
    ESTIMATOR,
    READER,
    MODEL,
    DATASET,
    OUTPUT
} handle_kind;

/* A handle that is freed at the end of the test. */
typedef struct owned_handle {
    void *handle;
    handle_kind kind;
} owned_handle;

static owned_handle *owned;
static int64_t owned_count;
static char directory[] = "/tmp/phylonn-test-XXXXXX";

static void *keep(void *handle, handle_kind kind)
{
    if (!handle || MEM_RESERVE(ctx, owned, owned_count + 1) != PHYLONN_OK) FAIL("nothing to keep");
    owned[owned_count++] = (owned_handle){handle, kind};
    return handle;
}

static void release(owned_handle item)
{
    if (item.kind == TEXT) text_release(item.handle);
    if (item.kind == BLOCK || item.kind == TEXT) mem_free(item.handle);
    if (item.kind == TREE) phylonn_tree_free(item.handle);
    if (item.kind == TABLE) phylonn_table_free(item.handle);
    if (item.kind == ESTIMATOR) phylonn_estimator_free(item.handle);
    if (item.kind == READER) phylonn_reader_free(item.handle);
    if (item.kind == MODEL) phylonn_model_free(item.handle);
    if (item.kind == DATASET) phylonn_dataset_free(item.handle);
    if (item.kind == OUTPUT) phylonn_output_free(item.handle);
}

const char *reference_folder(int argc, char **argv)
{
    enum { SKIPPED = 77 };
    const char *folder = argc > 1 ? argv[1] : "";
    if (access(folder, R_OK) == 0) return folder;
    printf("skipped: no reference data in '%s'\n", folder);
    exit(getenv("PHYLONN_NO_SKIPS") ? EXIT_FAILURE : SKIPPED);
}

int test_set_up(UNUSED void **state)
{
    memset(directory + sizeof directory - 7, 'X', 6);
    return !mkdtemp(directory) || chdir(directory) || phylonn_context_create(NULL, &ctx) ? -1 : 0;
}

static int remove_entry(const char *path, UNUSED const struct stat *file, UNUSED int type,
                        UNUSED struct FTW *place)
{
    return remove(path);
}

int test_tear_down(UNUSED void **state)
{
    phylonn_context_free(ctx); /* first, since handles must outlive it */
    while (owned_count > 0) release(owned[--owned_count]);
    mem_free(owned);
    owned = NULL;
    return chdir("/") || nftw(directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS) ? -1 : 0;
}

void check_status(phylonn_status got, phylonn_status want, const char *words, const char *file,
                  int line)
{
    if (got != want) FAIL("%s:%d: status %d, not %d: %s", file, line, got, want, ctx->message);
    check_contains(ctx->message, words, file, line);
}

void check_contains(const char *text, const char *words, const char *file, int line)
{
    if (!text || !strstr(text, words))
        FAIL("%s:%d: '%s' is not in '%s'", file, line, words, text ? text : "NULL");
}

void check_near(double got, double want, double tolerance, const char *file, int line)
{
    if (!(fabs(got - want) <= tolerance))
        FAIL("%s:%d: %.10g is not within %.3g of %.10g", file, line, got, tolerance, want);
}

void *test_memory(int64_t count, size_t size)
{
    return keep(mem_zeroed(ctx, count, size), BLOCK);
}

static text_buffer *new_text(void)
{
    return keep(mem_zeroed(ctx, 1, sizeof(text_buffer)), TEXT);
}

char *format_text(const char *format, ...)
{
    char text[1 << 17];
    va_list arguments;
    va_start(arguments, format);
    int length = format_in_c_locale(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    return keep(mem_string(ctx, text), BLOCK);
}

float *random_floats(int64_t count, float bound, uint64_t seed)
{
    float *values = test_memory(count, sizeof *values);
    random_stream random = random_open(seed, RANDOM_SIMULATION, 0);
    for (int64_t i = 0; i < count; i++)
        values[i] = bound * (float)(2 * random_uniform(&random) - 1);
    return values;
}

const char *write_bytes(const char *name, const void *bytes, size_t count)
{
    phylonn_output *output;
    /* An output would not replace trees with anything else. */
    if (access(name, F_OK) == 0) assert_int_equal(truncate(name, 0), 0);
    assert_ok(phylonn_output_open(ctx, name, &output));
    assert_ok(phylonn_output_write(ctx, keep(output, OUTPUT), bytes, count));
    assert_ok(phylonn_output_commit(ctx, output));
    return name;
}

const char *write_text(const char *name, const char *text)
{
    return write_bytes(name, text, strlen(text));
}

char *read_text(const char *name)
{
    text_buffer *text = new_text();
    assert_ok(input_read_all(ctx, name, false, INT32_MAX, text));
    return text->data;
}

phylonn_tree *keep_tree(phylonn_tree *tree)
{
    return keep(tree, TREE);
}

phylonn_table *keep_table(phylonn_table *table)
{
    return keep(table, TABLE);
}

phylonn_estimator *keep_estimator(phylonn_estimator *estimator)
{
    return keep(estimator, ESTIMATOR);
}

phylonn_reader *open_files(const char *const *paths, int64_t count)
{
    phylonn_reader *reader;
    assert_ok(phylonn_reader_open(ctx, paths, count, &reader));
    return keep(reader, READER);
}

phylonn_reader *open_file(const char *path)
{
    return open_files(&path, 1);
}

phylonn_reader *open_dataset(const phylonn_dataset *dataset)
{
    phylonn_reader *reader;
    assert_ok(phylonn_reader_open_trees(ctx, phylonn_dataset_trees(dataset),
                                        phylonn_dataset_count(dataset), &reader));
    return keep(reader, READER);
}

phylonn_model *model_named(const char *name, const char *dependence)
{
    phylonn_model *model;
    assert_ok(phylonn_model_create(ctx, name, dependence, &model));
    return keep(model, MODEL);
}

phylonn_tree *parse(const char *newick)
{
    phylonn_tree *tree;
    assert_ok(phylonn_tree_parse(ctx, newick, &tree));
    return keep_tree(tree);
}

phylonn_tree *first_tree(const char *path)
{
    phylonn_tree *tree;
    assert_ok(phylonn_reader_next(ctx, open_file(path), &tree));
    return keep_tree(tree);
}

phylonn_table *read_table(const char *path)
{
    phylonn_table *table;
    assert_ok(phylonn_table_read(ctx, path, &table));
    return keep_table(table);
}

phylonn_dataset *simulate(const char *model, const phylonn_simulate_options *options)
{
    phylonn_dataset *dataset;
    const char *colon = strchr(model, ':');
    assert_ok(phylonn_simulate(
        ctx, colon ? model_named("ddd", colon + 1) : model_named(model, NULL), options, &dataset));
    return keep(dataset, DATASET);
}

phylonn_table *check_file(const char *path)
{
    table_collector rows = {.ctx = ctx};
    assert_ok(phylonn_check_stream(ctx, open_file(path), NULL, table_collect, &rows));
    return keep_table(rows.all);
}

phylonn_table *estimate_stream(phylonn_reader *reader, const phylonn_estimate_options *options)
{
    table_collector rows = {.ctx = ctx};
    assert_ok(phylonn_estimate_stream(ctx, reader, options, table_collect, &rows));
    return keep_table(rows.all);
}

phylonn_table *estimate_tree(const phylonn_tree *tree, const phylonn_estimate_options *options)
{
    phylonn_table *rows;
    assert_ok(phylonn_estimate(ctx, &tree, 1, options, &rows));
    return keep_table(rows);
}

static int append_bytes(void *user, const void *bytes, size_t count)
{
    text_append(ctx, user, bytes, (int64_t)count);
    return 0;
}

phylonn_output *open_memory(text_buffer **text)
{
    phylonn_output *output;
    *text = new_text();
    assert_ok(phylonn_output_open_callback(ctx, append_bytes, *text, &output));
    return keep(output, OUTPUT);
}

const char *newick_of(const phylonn_tree *tree)
{
    text_buffer *text;
    assert_ok(phylonn_tree_write(ctx, tree, open_memory(&text)));
    return text->data;
}

const char *table_as(const phylonn_table *table, phylonn_format format)
{
    text_buffer *text;
    phylonn_output *output = open_memory(&text);
    assert_ok(phylonn_output_write_table(ctx, output, table, format));
    assert_ok(phylonn_output_commit(ctx, output));
    return text->data;
}

const text_buffer *saved_bytes(const phylonn_estimator *estimator)
{
    text_buffer *bytes;
    assert_ok(phylonn_estimator_save(ctx, estimator, open_memory(&bytes)));
    return bytes;
}

phylonn_simulate_options simulate_options(const char *at, int64_t count)
{
    phylonn_simulate_options options;
    phylonn_simulate_options_init(&options, sizeof options);
    options.at = at;
    options.count = count;
    return options;
}

phylonn_estimate_options estimate_options(const char *model)
{
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.model = model;
    return options;
}

phylonn_compare_options compare_options(const char *model)
{
    phylonn_compare_options options;
    phylonn_compare_options_init(&options, sizeof options);
    options.model = model;
    return options;
}

phylonn_train_options tiny_training(void)
{
    phylonn_train_options options;
    phylonn_train_options_init(&options, sizeof options);
    options.prior = "paper";
    options.count = 1000;
    options.epochs = 2;
    options.width = 20;
    options.depth = 2;
    options.components = 2;
    return options;
}

phylonn_train_options tiny_ensemble(const char *architecture)
{
    phylonn_train_options options = tiny_training();
    options.architecture = architecture;
    options.ranges = "lambda=0.1:0.35";
    options.scale_free = 1;
    options.count = 300;
    options.width = options.readout_width = 6;
    return options;
}

phylonn_estimator *train(const char *model, const phylonn_train_options *options)
{
    phylonn_estimator *network;
    assert_ok(phylonn_train(ctx, model_named(model, NULL), options, &network));
    return keep_estimator(network);
}

void assert_same_bytes(const text_buffer *first, const text_buffer *second)
{
    assert_int_equal(first->length, second->length);
    assert_true(memcmp(first->data, second->data, (size_t)first->length) == 0);
}

static int64_t column_of(const phylonn_table *table, const char *name)
{
    int64_t column;
    assert_ok(table_column_named(ctx, table, name, &column));
    if (column < 0) FAIL("no column %s", name);
    return column;
}

const char *text_at(const phylonn_table *table, int64_t row, const char *column)
{
    assert_in_range(row, 0, phylonn_table_rows(table) - 1);
    const char *text = phylonn_table_text(table, row, column_of(table, column));
    return text ? text : "NA";
}

double number_at(const phylonn_table *table, int64_t row, const char *column)
{
    double value;
    assert_in_range(row, 0, phylonn_table_rows(table) - 1);
    assert_ok(table_number(ctx, table, row, column_of(table, column), &value));
    return value;
}

int64_t row_where(const phylonn_table *table, int64_t start, const char *column, const char *value)
{
    while (strcmp(text_at(table, start, column), value) != 0) start++;
    return start;
}

const kernel_table *const *runnable_kernels(void)
{
    static const kernel_table *tables[MAX_CPU_VARIANTS + 2] = {&reference_kernels};
    cpu_variant variants[MAX_CPU_VARIANTS];
    for (int i = 0, found = 1, count = cpu_variants(variants); i < count; i++)
        if (variants[i].supported) tables[found++] = variants[i].kernels;
    return tables;
}
