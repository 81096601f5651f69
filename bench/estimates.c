/* bench_estimates FILE: the seconds that a default estimate of a file's first tree takes on one
 * thread. It prints those of a call for that tree alone, and then those of each tree in a call for
 * many copies of it. */
#include "clock.h"

#include <phylonn/phylonn.h>
#include <stdio.h>
#include <stdlib.h>

enum { COPIES = 2000 };

static phylonn_status time_calls(phylonn_context *ctx, const phylonn_tree *const *trees,
                                 int64_t count, double *seconds)
{
    const double start = seconds_now();
    phylonn_status status = PHYLONN_OK;
    for (int64_t done = 0; status == PHYLONN_OK && done < COPIES; done += count) {
        phylonn_table *rows;
        status = phylonn_estimate(ctx, trees, count, NULL, &rows);
        phylonn_table_free(rows);
    }
    *seconds = (seconds_now() - start) / COPIES;
    return status;
}

int main(int argc, char **argv)
{
    phylonn_context *ctx = NULL;
    phylonn_reader *reader = NULL;
    phylonn_tree *tree = NULL;
    phylonn_status status = phylonn_context_create(NULL, &ctx);
    if (status == PHYLONN_OK) status = phylonn_context_set_threads(ctx, 1);
    if (status == PHYLONN_OK)
        status = phylonn_reader_open(ctx, (const char *const *)argv + 1, argc - 1, &reader);
    if (status == PHYLONN_OK) status = phylonn_reader_next(ctx, reader, &tree);
    const phylonn_tree *copies[COPIES];
    for (int i = 0; i < COPIES; i++) copies[i] = tree;
    double alone = 0, among_many = 0;
    if (status == PHYLONN_OK) status = time_calls(ctx, copies, COPIES, &among_many);
    if (status == PHYLONN_OK) status = time_calls(ctx, copies, 1, &alone);
    if (status == PHYLONN_OK)
        printf("%g %g\n", alone, among_many);
    else
        fprintf(stderr, "%s\n", phylonn_last_error(ctx));
    phylonn_tree_free(tree);
    phylonn_reader_free(reader);
    phylonn_context_free(ctx);
    return status == PHYLONN_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
