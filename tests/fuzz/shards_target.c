/* The files of a job's shards, and the look at a file that an output is about to replace. */
#include "core/contents.h"
#include "harness.h"

#include <stdio.h>

/* The input is the second of two shards, whose first is sound and in the same format. */
static const char *const first_shards[] = {
    "(A:1,B:1)[shard 1/2 of job 00000000000000aa ends after 1];\n",
    "file,x,shard\na,1,shard 1/2 of job 00000000000000aa ends after 1\n",
    "file\tx\tshard\na\t1\tshard 1/2 of job 00000000000000aa ends after 1\n",
    "[\n{\"x\":1,\"shard\":\"shard 1/2 of job 00000000000000aa ends after 1\"}\n]\n"};

static void merge_after(fuzz_run *run, const char *first)
{
    static const char *const paths[] = {FUZZ_FILE, "first"};
    FILE *file = fopen(paths[1], "wb");
    REQUIRE(run, file && fputs(first, file) >= 0 && fclose(file) == 0);
    text_truncate(&run->written, 0);
    const phylonn_status status = phylonn_merge(run->ctx, paths, 2, run->output);
    REQUIRE(run, status == PHYLONN_OK || status == PHYLONN_ERR_FORMAT ||
                     status == PHYLONN_ERR_ARGUMENT || status == PHYLONN_ERR_IO);
    if (status != PHYLONN_OK) return;
    run->is_accepted = true;
    REQUIRE(run, ends_with(text_string(&run->written), "\n"));
}

void fuzz_shards(fuzz_run *run)
{
    phylonn_contents contents;
    fuzz_write(run, run->bytes, run->size);
    REQUIRE(run, contents_of_file(run->ctx, FUZZ_FILE, &contents) == PHYLONN_OK);
    for (int64_t i = 0; i < COUNT_OF(first_shards); i++) merge_after(run, first_shards[i]);
}
