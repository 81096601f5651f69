#include "run/journal.h"

#include "os/file.h"
#include "run/cluster.h"
#include "run/output.h"

#include <errno.h>
#include <zlib.h>

/* The label of the first entry, whose bytes are the seed and then what the job is. */
static const record_header heading = {0x4A4E4E4F4C594850, 0, 0, 0}; /* "PHYLONNJ" */

struct phylonn_journal {
    char *path;
    os_file file;
    bool writes;
    bool is_disposable; /* it is new, and holds no work yet */
    int64_t next, end;  /* the offsets of the entry to replay, and of the end of the last */
    int64_t streams;
    char *entry; /* a label, its bytes, and the CRC-32 of both */
};

void phylonn_journal_free(phylonn_journal *journal)
{
    if (!journal) return;
    os_file_close(&journal->file);
    if (journal->path && journal->is_disposable) os_file_remove(journal->path);
    mem_free(journal->path);
    mem_free(journal->entry);
    mem_free(journal);
}

static int64_t entry_size(const record_header *label)
{
    return (int64_t)(sizeof *label + sizeof(uint64_t)) + label->bytes;
}

static uint64_t checksum_of(const phylonn_journal *journal, const record_header *label)
{
    return crc32_z(0, (const Bytef *)journal->entry, sizeof *label + (size_t)label->bytes);
}

static phylonn_status read_at(phylonn_context *ctx, const phylonn_journal *journal, int64_t at,
                              void *bytes, int64_t count)
{
    int64_t got;
    const int code = os_file_read(&journal->file, at, bytes, count, &got);
    return ctx_check_errno(ctx, journal->path, "read", !code && got < count ? EIO : code);
}

/* `*bytes` is NULL if no whole and sound entry lies between `at` and the end. */
static phylonn_status read_entry(phylonn_context *ctx, phylonn_journal *journal, int64_t at,
                                 record_header *label, const char **bytes)
{
    *bytes = NULL;
    const int64_t room = journal->end - at - entry_size(&heading);
    if (room < 0) return PHYLONN_OK;
    RETURN_IF_FAILED(read_at(ctx, journal, at, label, sizeof *label));
    if (label->bytes < 0 || label->bytes > room) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, journal->entry, entry_size(label)));
    RETURN_IF_FAILED(read_at(ctx, journal, at, journal->entry, entry_size(label)));
    const uint64_t checksum = checksum_of(journal, label);
    if (memcmp(journal->entry + sizeof *label + label->bytes, &checksum, sizeof checksum) == 0)
        *bytes = journal->entry + sizeof *label;
    return PHYLONN_OK;
}

static phylonn_status fill_entry(phylonn_context *ctx, phylonn_journal *journal,
                                 const record_header *label, const char *bytes)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, journal->entry, entry_size(label)));
    memcpy(journal->entry, label, sizeof *label);
    memcpy(journal->entry + sizeof *label, bytes, (size_t)label->bytes);
    const uint64_t checksum = checksum_of(journal, label);
    memcpy(journal->entry + sizeof *label + label->bytes, &checksum, sizeof checksum);
    return PHYLONN_OK;
}

phylonn_status journal_add(phylonn_context *ctx, phylonn_journal *journal,
                           const record_header *label, const char *bytes)
{
    if (!journal->writes || journal->next < journal->end) return PHYLONN_OK;
    RETURN_IF_FAILED(fill_entry(ctx, journal, label, bytes));
    const int64_t size = entry_size(label);
    const int code = os_file_write(&journal->file, journal->end, journal->entry, size);
    RETURN_IF_FAILED(ctx_check_errno(ctx, journal->path, "write", code));
    journal->next = journal->end += size;
    journal->is_disposable = false;
    return PHYLONN_OK;
}

int64_t journal_next_stream(phylonn_journal *journal)
{
    return journal->streams++;
}

phylonn_status journal_replay(phylonn_context *ctx, phylonn_journal *journal, int64_t stream,
                              record_header *label, const char **bytes)
{
    RETURN_IF_FAILED(read_entry(ctx, journal, journal->next, label, bytes));
    if (!*bytes && journal->next < journal->end)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s changed while it was read", journal->path);
    if (*bytes && label->stream != stream) *bytes = NULL;
    if (*bytes) journal->next += entry_size(label);
    return PHYLONN_OK;
}

/* The file appears with its first entry whole. */
static phylonn_status create(phylonn_context *ctx, phylonn_journal *journal,
                             const text_buffer *identity)
{
    record_header label = heading;
    label.bytes = identity->length;
    RETURN_IF_FAILED(fill_entry(ctx, journal, &label, identity->data));
    RETURN_IF_FAILED(output_save(ctx, journal->path, journal->entry, (size_t)entry_size(&label)));
    journal->is_disposable = !ctx->cluster.rank;
    return PHYLONN_OK;
}

/* Find where the sound entries end: a kill may have cut the last one short. */
static phylonn_status scan(phylonn_context *ctx, phylonn_journal *journal,
                           const text_buffer *identity, uint64_t *seed)
{
    const int code = os_file_open(&journal->file, journal->path, !ctx->cluster.rank);
    RETURN_IF_FAILED(ctx_check_errno(ctx, journal->path, "read", code));
    journal->end = journal->file.facts.size;
    record_header label;
    const char *bytes;
    RETURN_IF_FAILED(read_entry(ctx, journal, 0, &label, &bytes));
    if (!bytes || label.stream != heading.stream)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s is not a journal, or is damaged",
                        journal->path);
    if (label.bytes != identity->length ||
        memcmp(bytes + sizeof *seed, identity->data + sizeof *seed,
               (size_t)label.bytes - sizeof *seed) != 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s belongs to a job with other options or inputs, or to another version "
                        "of phylonn; repeat that job, or delete the file",
                        journal->path);
    memcpy(seed, bytes, sizeof *seed);
    int64_t at = 0;
    for (journal->next = entry_size(&label); bytes;) {
        at += entry_size(&label);
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(read_entry(ctx, journal, at, &label, &bytes));
    }
    journal->end = at;
    return PHYLONN_OK;
}

static phylonn_status open_file(phylonn_context *ctx, phylonn_journal *journal,
                                const text_buffer *identity, bool resumes, uint64_t *seed)
{
    const char *path = journal->path;
    if (ends_with(path, ".gz"))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s: a journal cannot be compressed", path);
    int64_t exists = !ctx->cluster.rank && os_file_facts(path).exists;
    RETURN_IF_FAILED(cluster_broadcast(ctx, &exists, sizeof exists));
    if (exists && !resumes)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "%s holds an unfinished job; resume it, or delete the file", path);
    if (!exists) RETURN_IF_FAILED(create(ctx, journal, identity));
    if (exists || !ctx->cluster.rank) RETURN_IF_FAILED(scan(ctx, journal, identity, seed));
    if (exists) RETURN_IF_FAILED(cluster_agree(ctx, journal->end, path));
    journal->writes = !ctx->cluster.rank;
    if (!journal->writes) return PHYLONN_OK;
    return ctx_check_errno(ctx, path, "write", os_file_truncate(&journal->file, journal->end));
}

phylonn_status phylonn_journal_open(phylonn_context *ctx, const char *path, const char *job,
                                    int64_t resume, uint64_t *seed, phylonn_journal **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !job || !seed || !out) return ctx_null_argument(ctx, __func__);
    phylonn_journal *journal = mem_zeroed(ctx, 1, sizeof *journal);
    if (!journal) return PHYLONN_ERR_MEMORY;
    text_buffer identity = {0};
    text_append(ctx, &identity, seed, sizeof *seed);
    text_add(ctx, &identity, PHYLONN_VERSION "\n");
    text_add(ctx, &identity, job);
    journal->path = mem_string(ctx, path);
    phylonn_status status = journal->path ? text_status(ctx, &identity) : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) status = open_file(ctx, journal, &identity, resume != 0, seed);
    text_release(&identity);
    if (status == PHYLONN_OK)
        *out = journal;
    else
        phylonn_journal_free(journal);
    return status;
}

void phylonn_context_set_journal(phylonn_context *ctx, phylonn_journal *journal)
{
    if (ctx) ctx->journal = journal;
}
