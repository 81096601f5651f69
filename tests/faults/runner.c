#include "runner.h"

#include <ftw.h>
#include <sys/stat.h>

int digest_bytes(void *user, const void *bytes, size_t count)
{
    job_run *run = user;
    run->digest = crc32_z(run->digest, bytes, count);
    return 0;
}

phylonn_status digest_rows(void *user, const phylonn_table *rows)
{
    job_run *run = user;
    return phylonn_output_write_table(run->own, run->out, rows, PHYLONN_JSON);
}

phylonn_status digest_tree(void *user, const phylonn_tree *tree)
{
    job_run *run = user;
    return phylonn_tree_write(run->own, tree, run->out);
}

phylonn_status take_table(job_run *run, phylonn_status status)
{
    if (status == PHYLONN_OK) status = digest_rows(run, run->table);
    phylonn_table_free(run->table);
    run->table = NULL;
    return status;
}

phylonn_status take_tree(job_run *run, phylonn_status status)
{
    if (status == PHYLONN_OK) status = digest_tree(run, run->tree);
    phylonn_tree_free(run->tree);
    run->tree = NULL;
    return status;
}

phylonn_status take_estimator(job_run *run, phylonn_status status)
{
    return status == PHYLONN_OK ? phylonn_estimator_save(run->own, run->estimator, run->out)
                                : status;
}

phylonn_status take_refusal(job_run *run, phylonn_status status)
{
    if (status == PHYLONN_ERR_MEMORY || status == PHYLONN_ERR_CANCELLED) return status;
    if (status == PHYLONN_OK)
        return ctx_fail(run->own, PHYLONN_ERR_ARGUMENT, "nothing was refused");
    const char *message = phylonn_last_error(run->own);
    digest_bytes(run, message, strlen(message));
    return PHYLONN_OK;
}

phylonn_status read_trees(job_run *run, const char *path)
{
    phylonn_reader_free(run->reader);
    return phylonn_reader_open(run->own, &path, 1, &run->reader);
}

const char *own_path(job_run *run, int index, const char *name)
{
    (void)mkdir(run->folder, 0777);
    (void)snprintf(run->paths[index], PATH_SIZE, "%s/%s", run->folder, name);
    return run->paths[index];
}

/* Stops with 1 at a temporary file, which the library should have removed. */
static int remove_entry(const char *path, UNUSED const struct stat *file, UNUSED int type,
                        UNUSED struct FTW *place)
{
    return ends_with(path, ".tmp") ? 1 : remove(path);
}

phylonn_status run_job(const job *chosen, phylonn_context *own, int lane, uint64_t *digest)
{
    job_run run = {.own = own};
    (void)snprintf(run.folder, sizeof run.folder, "lane-%d", lane);
    phylonn_status status = phylonn_output_open_callback(own, digest_bytes, &run, &run.out);
    if (status == PHYLONN_OK) status = chosen->work(&run);
    phylonn_output_free(run.out);
    phylonn_output_free(run.file);
    phylonn_reader_free(run.reader);
    phylonn_table_free(run.table);
    phylonn_tree_free(run.tree);
    phylonn_model_free(run.model);
    phylonn_dataset_free(run.dataset);
    phylonn_estimator_free(run.estimator);
    phylonn_alignment_free(run.alignment);
    phylonn_sequence_network_free(run.network);
    *digest = run.digest;
    if (*run.paths[0] && nftw(run.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 1)
        return ctx_fail(own, PHYLONN_ERR_IO, "a temporary file was left behind");
    return status;
}

uint64_t usual_digest(const job *chosen)
{
    uint64_t digest;
    assert_ok(phylonn_context_set_threads(ctx, 1));
    if (run_job(chosen, ctx, 0, &digest) != PHYLONN_OK) FAIL("%s: %s", chosen->name, ctx->message);
    return digest;
}
