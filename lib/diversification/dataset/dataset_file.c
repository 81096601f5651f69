#include "diversification/dataset/dataset_file.h"

#include "core/contents.h"
#include "diversification/models/model_record.h"
#include "os/file.h"

#include <string.h>

enum { FORMAT_VERSION = 1, MAX_HEADER_BYTES = 1 << 20, MAGIC_BYTES = sizeof DATASET_MAGIC - 1 };

typedef struct file_start {
    char magic[MAGIC_BYTES];
    uint64_t header_bytes;
} file_start;

/* The end of a file. It lies where an example's head would, and is told from one by having no tips.
 */
typedef struct file_end {
    int64_t no_tips, count;
    uint64_t checksum; /* of every byte before the end */
} file_end;

_Static_assert(sizeof(file_end) == sizeof(example_head), "either may come next");

phylonn_status dataset_header_record(phylonn_context *ctx, const dataset_header *header,
                                     json_t *metadata)
{
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "format_version", FORMAT_VERSION));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "feature_version", FEATURE_VERSION));
    RETURN_IF_FAILED(model_record(ctx, metadata, header->model));
    if (header->has_prior)
        RETURN_IF_FAILED(
            prior_record(ctx, metadata, header->model, &header->prior, header->prior_name));
    const char *entries[][2] = {{"tree", tree_kind_names[header->prior.tree]},
                                {"selected", header->is_selected ? "yes" : "no"},
                                {"statistics", header->parts & PART_STATISTICS ? "yes" : "no"}};
    for (int64_t i = 0; i < COUNT_OF(entries); i++)
        RETURN_IF_FAILED(metadata_set(ctx, metadata, entries[i][0], "%s", entries[i][1]));
    return PHYLONN_OK;
}

unsigned dataset_parts(tree_kind kind, bool has_statistics)
{
    if (kind == TREE_COMPLETE) return PART_TREE;
    return PART_TIMES | PART_SHAPE | PART_TREE | (has_statistics ? PART_STATISTICS : 0U);
}

static phylonn_status put(phylonn_context *ctx, dataset_writer *writer, const void *bytes,
                          size_t count)
{
    writer->checksum = crc32_z(writer->checksum, bytes, count);
    return phylonn_output_write(ctx, writer->output, bytes, count);
}

static phylonn_status put_header(phylonn_context *ctx, dataset_writer *writer, const char *json)
{
    if (!json) return ctx_out_of_memory(ctx);
    file_start start = {.header_bytes = (strlen(json) + 7) / 8 * 8};
    memcpy(start.magic, DATASET_MAGIC, MAGIC_BYTES);
    RETURN_IF_FAILED(put(ctx, writer, &start, sizeof start));
    RETURN_IF_FAILED(put(ctx, writer, json, strlen(json)));
    return put(ctx, writer, "        ", start.header_bytes - strlen(json));
}

phylonn_status dataset_writer_begin(phylonn_context *ctx, const dataset_header *header,
                                    phylonn_output *output, dataset_writer *writer)
{
    *writer = (dataset_writer){.output = output, .layout = dataset_layout(header)};
    json_t *metadata = json_object();
    phylonn_status status = dataset_header_record(ctx, header, metadata);
    char *json = status == PHYLONN_OK ? metadata_dump(ctx, metadata, 0) : NULL;
    if (status == PHYLONN_OK) status = put_header(ctx, writer, json);
    mem_free(json);
    json_decref(metadata);
    return status;
}

phylonn_status dataset_writer_add(phylonn_context *ctx, dataset_writer *writer, const example *item)
{
    writer->count++;
    return put(ctx, writer, item->head, (size_t)example_bytes(writer->layout, item->head->tips));
}

phylonn_status dataset_writer_end(phylonn_context *ctx, dataset_writer *writer)
{
    return put(ctx, writer, &(file_end){0, writer->count, writer->checksum}, sizeof(file_end));
}

static phylonn_status damaged(phylonn_context *ctx, const dataset_reader *reader)
{
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "%s: the dataset is cut short or altered; copy it again, or make it again",
                    reader->input.path);
}

/* Reads until the buffer has `count` unused bytes. `*has` is false if the file ends first. */
static phylonn_status fill(phylonn_context *ctx, dataset_reader *reader, int64_t count, bool *has)
{
    text_buffer *buffer = &reader->buffer;
    if (reader->used && buffer->length - reader->used < count) {
        memmove(buffer->data, buffer->data + reader->used, (size_t)(buffer->length - reader->used));
        text_truncate(buffer, buffer->length - reader->used);
        reader->used = 0;
    }
    for (bool ended = false; !ended && buffer->length - reader->used < count;)
        RETURN_IF_FAILED(input_read(ctx, &reader->input, buffer, &ended));
    *has = buffer->length - reader->used >= count;
    return PHYLONN_OK;
}

static phylonn_status take(phylonn_context *ctx, dataset_reader *reader, int64_t count,
                           const void **bytes)
{
    bool has;
    RETURN_IF_FAILED(fill(ctx, reader, count, &has));
    if (!has) return damaged(ctx, reader);
    *bytes = reader->buffer.data + reader->used;
    reader->checksum = crc32_z(reader->checksum, *bytes, (size_t)count);
    reader->used += count;
    reader->offset += count;
    return PHYLONN_OK;
}

static phylonn_status restore_header(phylonn_context *ctx, const json_t *metadata,
                                     dataset_header *header)
{
    if (metadata_number(metadata, "format_version") > FORMAT_VERSION ||
        metadata_number(metadata, "feature_version") > FEATURE_VERSION)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the dataset needs a newer libphylonn than %s",
                        PHYLONN_VERSION);
    *header = (dataset_header){.has_prior = metadata_text(metadata, "prior") != NULL,
                               .prior_name = "custom",
                               .is_selected = metadata_is(metadata, "selected", "yes")};
    int kind;
    RETURN_IF_FAILED(model_restore(ctx, metadata, &header->model));
    RETURN_IF_FAILED(
        options_choose(ctx, "tree", metadata_text(metadata, "tree"), tree_kind_names, &kind));
    if (header->has_prior)
        RETURN_IF_FAILED(prior_restore(ctx, metadata, header->model, &header->prior));
    for (int i = 0; i < PRIOR_COUNT; i++)
        if (metadata_is(metadata, "prior", prior_names[i])) header->prior_name = prior_names[i];
    header->prior.tree = (tree_kind)kind;
    header->parts = dataset_parts(header->prior.tree, metadata_is(metadata, "statistics", "yes"));
    return PHYLONN_OK;
}

phylonn_status dataset_reader_open(phylonn_context *ctx, const char *path, dataset_reader *reader,
                                   dataset_header *header)
{
    bool has;
    const void *bytes;
    ctx_begin_stage(ctx, "reading", 0);
    RETURN_IF_FAILED(input_open(ctx, &reader->input, path, false));
    const file_facts about = os_file_facts(path);
    if (strcmp(path, "-") != 0 && about.is_regular) reader->size = about.size;
    RETURN_IF_FAILED(fill(ctx, reader, MAGIC_BYTES, &has));
    if (!has || memcmp(reader->buffer.data, DATASET_MAGIC, MAGIC_BYTES) != 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: this is not a dataset file that phylonn wrote", path);
    RETURN_IF_FAILED(take(ctx, reader, sizeof(file_start), &bytes));
    uint64_t length = ((const file_start *)bytes)->header_bytes;
    if (length > MAX_HEADER_BYTES || length % 8) return damaged(ctx, reader);
    RETURN_IF_FAILED(take(ctx, reader, (int64_t)length, &bytes));
    errno = 0;
    json_t *metadata = json_loadb(bytes, length, 0, NULL);
    if (!metadata) return errno == ENOMEM ? ctx_out_of_memory(ctx) : damaged(ctx, reader);
    phylonn_status status = restore_header(ctx, metadata, header);
    json_decref(metadata);
    if (status == PHYLONN_ERR_MEMORY) return status;
    if (status != PHYLONN_OK)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: %s", path, ctx->message);
    reader->layout = dataset_layout(header);
    return PHYLONN_OK;
}

void dataset_reader_close(dataset_reader *reader)
{
    input_close(&reader->input);
    text_release(&reader->buffer);
}

phylonn_status dataset_reader_next(phylonn_context *ctx, dataset_reader *reader, example *item,
                                   bool *ended)
{
    bool has;
    const void *bytes;
    RETURN_IF_FAILED(fill(ctx, reader, sizeof(example_head), &has));
    if (!has) return damaged(ctx, reader);
    int64_t tips = ((const example_head *)(reader->buffer.data + reader->used))->tips;
    *ended = tips == 0;
    if (*ended) {
        file_end expected = {0, reader->count, reader->checksum};
        RETURN_IF_FAILED(take(ctx, reader, sizeof expected, &bytes));
        bool matches = memcmp(bytes, &expected, sizeof expected) == 0;
        RETURN_IF_FAILED(fill(ctx, reader, 1, &has));
        return matches && !has ? PHYLONN_OK : damaged(ctx, reader);
    }
    if (tips < MIN_TIPS_FOR_RATES || 2 * tips > TREE_MAX_NODES) return damaged(ctx, reader);
    RETURN_IF_FAILED(take(ctx, reader, example_bytes(reader->layout, tips), &bytes));
    *item = example_view(reader->layout, bytes);
    reader->count++;
    return example_is_sound(reader->layout, item) ? PHYLONN_OK : damaged(ctx, reader);
}
