#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* No input of a few kilobytes should need a block this large. */
enum { HUGE_BYTES = 64 << 20, AFFORDABLE_BYTES = 8 << 20 };

const fuzz_target fuzz_targets[] = {{"trees", fuzz_trees},         {"alignments", fuzz_alignments},
                                    {"clustal", fuzz_clustal},     {"stockholm", fuzz_stockholm},
                                    {"mega", fuzz_mega},           {"pir", fuzz_pir},
                                    {"tables", fuzz_tables},       {"traits", fuzz_traits},
                                    {"subclades", fuzz_subclades}, {"weights", fuzz_weights},
                                    {"datasets", fuzz_datasets},   {"options", fuzz_options},
                                    {"shards", fuzz_shards},       {0}};

void fuzz_fail(const fuzz_run *run, const char *promise, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken: %s; last error: %s\n", file, line, promise,
            run->ctx ? run->ctx->message : "");
    abort();
}

static void *allocate(void *user, size_t bytes)
{
    const fuzz_run *run = user;
    if (run->may_lack_memory && bytes > AFFORDABLE_BYTES) return NULL;
    REQUIRE(run, bytes < HUGE_BYTES);
    return malloc(bytes);
}

static void release(UNUSED void *user, void *block)
{
    free(block);
}

/* Long work that was asked for is cut off, so only a loop that never polls is a hang. */
static int count_poll(void *user, UNUSED const phylonn_progress *progress)
{
    fuzz_run *run = user;
    if (run->polls_left > 0) run->polls_left--;
    return run->polls_left == 0;
}

static int append_written(void *user, const void *bytes, size_t count)
{
    fuzz_run *run = user;
    text_append(run->ctx, &run->written, bytes, (int64_t)count);
    return 0;
}

bool fuzz_once(const fuzz_target *target, const void *bytes, size_t size)
{
    char *copy = calloc(size + 1, 1);
    fuzz_run run = {.bytes = copy, .size = size, .polls_left = -1};
    REQUIRE(&run, copy);
    if (size) memcpy(copy, bytes, size);
    REQUIRE(&run, phylonn_context_create(&(phylonn_allocator){allocate, release, &run}, &run.ctx) ==
                      PHYLONN_OK);
    REQUIRE(&run, phylonn_context_set_threads(run.ctx, 1) == PHYLONN_OK);
    REQUIRE(&run, phylonn_context_set_device(run.ctx, "cpu") == PHYLONN_OK);
    REQUIRE(&run,
            phylonn_output_open_callback(run.ctx, append_written, &run, &run.output) == PHYLONN_OK);
    phylonn_context_set_progress(run.ctx, count_poll, &run);
    target->run(&run);
    phylonn_output_free(run.output);
    text_release(&run.written);
    phylonn_context_free(run.ctx);
    free(copy);
    return run.is_accepted;
}

void fuzz_write(fuzz_run *run, const void *bytes, size_t size)
{
    unlink(FUZZ_FILE); /* truncating would wait for the disk */
    FILE *file = fopen(FUZZ_FILE, "wb");
    REQUIRE(run, file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

bool fuzz_read_or_refused(fuzz_run *run, phylonn_status status)
{
    if (status == PHYLONN_OK) return true;
    REQUIRE(run, status == PHYLONN_ERR_FORMAT || status == PHYLONN_ERR_LIMIT);
    REQUIRE(run, strstr(run->ctx->message, FUZZ_FILE));
    return false;
}

void fuzz_reread_trees(fuzz_run *run)
{
    run->polls_left = -1;
    for (char *rest = run->written.data; rest && *rest;) {
        phylonn_tree *tree;
        phylonn_status status = phylonn_tree_parse(run->ctx, strsep(&rest, "\n"), &tree);
        REQUIRE(run, status == PHYLONN_OK || status == PHYLONN_ERR_MEMORY);
        phylonn_tree_free(tree);
    }
}

phylonn_status fuzz_ignore_rows(UNUSED void *user, UNUSED const phylonn_table *rows)
{
    return PHYLONN_OK;
}

static const char sound_trees[] = "(((A:1,B:1):4,(C:2,'D d':2):3):5,(E:7,F:7):3);\n"
                                  "((A:3,(B:1,C:1):2):1,(E:2,F:2):2);\n";

phylonn_tree *fuzz_tree(fuzz_run *run)
{
    phylonn_tree *tree;
    REQUIRE(run, phylonn_tree_parse(run->ctx, sound_trees, &tree) == PHYLONN_OK);
    return tree;
}

phylonn_reader *fuzz_reader(fuzz_run *run)
{
    phylonn_reader *reader;
    REQUIRE(run, phylonn_reader_open_text(run->ctx, sound_trees, strlen(sound_trees), &reader) ==
                     PHYLONN_OK);
    return reader;
}

bool same_trees(const phylonn_tree *first, const phylonn_tree *second)
{
    bool same = phylonn_tree_nodes(first) == phylonn_tree_nodes(second);
    for (int64_t node = 0; same && node < phylonn_tree_nodes(first); node++) {
        double a = phylonn_tree_length(first, node), b = phylonn_tree_length(second, node);
        same = phylonn_tree_parent(first, node) == phylonn_tree_parent(second, node) &&
               strcmp(phylonn_tree_label(first, node), phylonn_tree_label(second, node)) == 0 &&
               (a == b || (isnan(a) && isnan(b)));
    }
    return same;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* libFuzzer's entry. scripts/fuzz names the target. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *name = getenv("PHYLONN_FUZZ_TARGET");
    const fuzz_target *target = fuzz_targets;
    while (name && target->name && strcmp(target->name, name) != 0) target++;
    REQUIRE(&(fuzz_run){0}, name && target->name);
    fuzz_once(target, bytes, size);
    return 0;
}
