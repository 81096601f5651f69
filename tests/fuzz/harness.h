/* The fuzz targets, and what they share. A target aborts when the library breaks a promise. */
#ifndef PHYLONN_TESTS_FUZZ_HARNESS_H
#define PHYLONN_TESTS_FUZZ_HARNESS_H

#include "core/memory.h"
#include "core/text.h"

/* One run of a target. The working directory is its own. */
typedef struct fuzz_run {
    phylonn_context *ctx;
    const char *bytes; /* followed by a NUL */
    size_t size;
    phylonn_output *output; /* appends to `written` */
    text_buffer written;
    bool may_lack_memory; /* a large allocation then fails, and is no finding */
    int64_t polls_left;   /* until the call is cancelled; negative for never */
    bool is_accepted;     /* the input passed its parser, and was used */
} fuzz_run;

typedef struct fuzz_target {
    const char *name;
    void (*run)(fuzz_run *run);
} fuzz_target;

/* The list of all targets, which ends with an entry whose name is NULL. */
extern const fuzz_target fuzz_targets[];

/* Runs a target on one input, and returns whether the input was accepted. */
bool fuzz_once(const fuzz_target *target, const void *bytes, size_t size);

void fuzz_trees(fuzz_run *run);
void fuzz_alignments(fuzz_run *run);
void fuzz_clustal(fuzz_run *run);
void fuzz_stockholm(fuzz_run *run);
void fuzz_mega(fuzz_run *run);
void fuzz_pir(fuzz_run *run);
void fuzz_tables(fuzz_run *run);
void fuzz_traits(fuzz_run *run);
void fuzz_subclades(fuzz_run *run);
void fuzz_weights(fuzz_run *run);
void fuzz_datasets(fuzz_run *run);
void fuzz_options(fuzz_run *run);
void fuzz_shards(fuzz_run *run);

_Noreturn void fuzz_fail(const fuzz_run *run, const char *promise, const char *file, int line);
#define REQUIRE(run, promise) ((promise) ? (void)0 : fuzz_fail(run, #promise, __FILE__, __LINE__))

#define FUZZ_FILE "fuzzed"

/* Replaces the content of FUZZ_FILE. */
void fuzz_write(fuzz_run *run, const void *bytes, size_t size);

/* Returns whether `status` is PHYLONN_OK. Any other status must blame the input, and its message
 * must name FUZZ_FILE. */
bool fuzz_read_or_refused(fuzz_run *run, phylonn_status status);

/* Checks that each line that was written is a tree. */
void fuzz_reread_trees(fuzz_run *run);

/* Drops the rows that it is given. */
phylonn_status fuzz_ignore_rows(void *user, const phylonn_table *rows);

/* These return small, sound inputs, on which to use what was parsed. The caller frees them. */
phylonn_tree *fuzz_tree(fuzz_run *run);
phylonn_reader *fuzz_reader(fuzz_run *run);

/* Returns whether two trees have the same nodes, labels and lengths. */
bool same_trees(const phylonn_tree *first, const phylonn_tree *second);

#endif
