/* What the tests share. Each test gets a fresh context as `ctx`, in a fresh working directory. */
#ifndef PHYLONN_TESTS_SUPPORT_H
#define PHYLONN_TESTS_SUPPORT_H

#include "core/memory.h"
#include "core/text.h"
#include "kernels.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

extern phylonn_context *ctx;

/* These create and remove the context, the working directory, and all that the test was given. */
int test_set_up(void **state);
int test_tear_down(void **state);

/* Returns the folder of outside data, which is the program's first argument. If there is no such
 * folder, the program exits as skipped. */
const char *reference_folder(int argc, char **argv);

/* TEST defines a test, and CASE lists it in main(). */
#define TEST(name) static void name(UNUSED void **state)
#define CASE(name) cmocka_unit_test_setup_teardown(name, test_set_up, test_tear_down)

/* Fails the test with a message. It ends in abort() because static analysis cannot see that
 * cmocka's failures jump away. */
#define FAIL(...)                                                                                  \
    do {                                                                                           \
        print_error(__VA_ARGS__);                                                                  \
        print_error("\n");                                                                         \
        fail();                                                                                    \
        abort();                                                                                   \
    } while (0)

/* The first two check a call's status. A failure's message must also contain `words`. */
#define assert_ok(call) check_status(call, PHYLONN_OK, "", __FILE__, __LINE__)
#define assert_fails(call, status, words) check_status(call, status, words, __FILE__, __LINE__)
#define assert_contains(text, words) check_contains(text, words, __FILE__, __LINE__)
/* Checks that two numbers are close. Unlike cmocka's own check, it fails on NaN. */
#define assert_near(got, want, tolerance) check_near(got, want, tolerance, __FILE__, __LINE__)

void check_status(phylonn_status got, phylonn_status want, const char *words, const char *file,
                  int line);
void check_contains(const char *text, const char *words, const char *file, int line);
void check_near(double got, double want, double tolerance, const char *file, int line);

/* Returns formatted text, which lasts until the end of the test. */
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2);

/* Returns zeroed memory, which lasts until the end of the test. */
void *test_memory(int64_t count, size_t size);

/* Returns numbers that are uniform from -bound to bound. */
float *random_floats(int64_t count, float bound, uint64_t seed);

/* These write a file, and return its name. */
const char *write_bytes(const char *name, const void *bytes, size_t count);
const char *write_text(const char *name, const char *text);

/* Returns a file's content, which lasts until the end of the test. */
char *read_text(const char *name);

/* These return their argument, which is then freed at the end of the test. */
phylonn_tree *keep_tree(phylonn_tree *tree);
phylonn_table *keep_table(phylonn_table *table);
phylonn_estimator *keep_estimator(phylonn_estimator *estimator);

/* These make a library call that must succeed, and its result is freed at the end of the test. The
 * model of simulate() may be written as "ddd:DEPENDENCE". */
phylonn_reader *open_file(const char *path);
phylonn_reader *open_files(const char *const *paths, int64_t count);
phylonn_reader *open_dataset(const phylonn_dataset *dataset);
phylonn_model *model_named(const char *name, const char *dependence);
phylonn_tree *parse(const char *newick);
phylonn_tree *first_tree(const char *path);
#define reference_tree(name) first_tree(format_text(TEST_DATA "/likelihood/%s", name))
phylonn_table *read_table(const char *path);
phylonn_dataset *simulate(const char *model, const phylonn_simulate_options *options);
phylonn_table *check_file(const char *path);
phylonn_table *estimate_stream(phylonn_reader *reader, const phylonn_estimate_options *options);
phylonn_table *estimate_tree(const phylonn_tree *tree, const phylonn_estimate_options *options);

/* Returns an output that appends to `*text`. Both last until the end of the test. */
phylonn_output *open_memory(text_buffer **text);

/* These return what the library writes for a tree, a table or a weight file. */
const char *newick_of(const phylonn_tree *tree);
const char *table_as(const phylonn_table *table, phylonn_format format);
const text_buffer *saved_bytes(const phylonn_estimator *estimator);

/* These return the default options, with the fields that their arguments name. */
phylonn_simulate_options simulate_options(const char *at, int64_t count);
phylonn_estimate_options estimate_options(const char *model);
phylonn_compare_options compare_options(const char *model);
/* Returns the options of a network that trains in a moment. */
phylonn_train_options tiny_training(void);
/* Returns such options for any architecture, on small trees of bd. */
phylonn_train_options tiny_ensemble(const char *architecture);
/* Trains a network, which is freed at the end of the test. */
phylonn_estimator *train(const char *model, const phylonn_train_options *options);
void assert_same_bytes(const text_buffer *first, const text_buffer *second);

/* These return a cell by its column's name, which must exist. Text is read as a number where a
 * number is wanted. */
const char *text_at(const phylonn_table *table, int64_t row, const char *column);
double number_at(const phylonn_table *table, int64_t row, const char *column);

/* Returns the first row from `start` on whose `column` holds `value`. There must be such a row. */
int64_t row_where(const phylonn_table *table, int64_t start, const char *column, const char *value);

/* Returns the reference kernels and every tuned table that this processor runs, in a list that ends
 * with NULL. */
const kernel_table *const *runnable_kernels(void);

/* Repeats a statement with each of those tables as the context's kernels. */
#define ON_EVERY_BACK_END                                                                          \
    for (const kernel_table *const *table = runnable_kernels(); (ctx->kernels = *table); table++)

#endif
