#include "nn/safetensors.h"

#include "core/input.h"
#include "core/memory.h"
#include "core/metadata.h"
#include "nn/checksum.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "tensors are stored as they lie in memory");

enum { MAX_HEADER_BYTES = 1 << 24 };

static const struct {
    const char *name;
    size_t bytes;
} element_types[] = {[ELEMENT_F32] = {"F32", 4}, [ELEMENT_I8] = {"I8", 1}};

static size_t tensor_bytes(const stored_tensor *tensor)
{
    return (size_t)(tensor->rows * tensor->columns) * element_types[tensor->type].bytes;
}

static json_t *tensor_shape(const stored_tensor *tensor)
{
    return tensor->rows == 1 && !tensor->is_matrix
               ? json_pack("[I]", (json_int_t)tensor->columns)
               : json_pack("[II]", (json_int_t)tensor->rows, (json_int_t)tensor->columns);
}

static json_t *make_header(json_t *metadata, const stored_tensor *tensors, int64_t count)
{
    json_t *header = json_pack("{s{}}", "__metadata__"),
           *own = json_object_get(header, "__metadata__");
    bool failed = json_object_update(own, metadata) ||
                  json_object_set_new(own, "format_version", json_sprintf("%d", WEIGHTS_FORMAT));
    json_int_t start = 0;
    for (const stored_tensor *tensor = tensors; !failed && tensor < tensors + count; tensor++) {
        json_int_t end = start + (json_int_t)tensor_bytes(tensor);
        failed = json_object_set_new(header, tensor->name,
                                     json_pack("{sssos[II]}", "dtype",
                                               element_types[tensor->type].name, "shape",
                                               tensor_shape(tensor), "data_offsets", start, end));
        start = end;
    }
    if (!failed) return header;
    json_decref(header);
    return NULL;
}

static phylonn_status add_checksum(phylonn_context *ctx, json_t *header,
                                   const stored_tensor *tensors, int64_t count)
{
    tensor_content *contents = mem_alloc(ctx, count, sizeof *contents);
    if (!contents) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < count; i++)
        contents[i] = (tensor_content){tensors[i].name, json_object_get(header, tensors[i].name),
                                       tensors[i].data, tensor_bytes(&tensors[i])};
    json_t *metadata = json_object_get(header, "__metadata__");
    char digits[CHECKSUM_SIZE];
    phylonn_status status = checksum_of_contents(ctx, metadata, contents, count, digits);
    mem_free(contents);
    return status == PHYLONN_OK ? metadata_set(ctx, metadata, "checksum", "%s", digits) : status;
}

phylonn_status safetensors_write(phylonn_context *ctx, phylonn_output *output, json_t *metadata,
                                 const stored_tensor *tensors, int64_t count)
{
    json_t *header = make_header(metadata, tensors, count);
    bool is_sealed = header && add_checksum(ctx, header, tensors, count) == PHYLONN_OK;
    char *json = is_sealed ? metadata_dump(ctx, header, JSON_SORT_KEYS) : NULL;
    json_decref(header);
    if (!json) return ctx_out_of_memory(ctx);
    uint64_t length = (strlen(json) + 7) / 8 * 8;
    text_buffer start = {0};
    text_append(ctx, &start, &length, sizeof length);
    text_printf(ctx, &start, "%-*s", (int)length, json);
    mem_free(json);
    phylonn_status status = text_status(ctx, &start);
    if (status == PHYLONN_OK)
        status = phylonn_output_write(ctx, output, start.data, (size_t)start.length);
    for (int64_t i = 0; status == PHYLONN_OK && i < count; i++)
        status = phylonn_output_write(ctx, output, tensors[i].data, tensor_bytes(&tensors[i]));
    text_release(&start);
    return status;
}

phylonn_status safetensors_open(phylonn_context *ctx, const void *bytes, size_t count,
                                safetensors_file *file)
{
    *file = (safetensors_file){.bytes = (int64_t)count};
    uint64_t length = UINT64_MAX;
    if (count >= sizeof length) memcpy(&length, bytes, sizeof length);
    if (length > MAX_HEADER_BYTES)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "not a weight file (safetensors)");
    if (length > count - sizeof length)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the weight file is cut short");
    const char *json = (const char *)bytes + sizeof length;
    errno = 0;
    file->header = json_loadb(json, length, JSON_REJECT_DUPLICATES, NULL);
    if (!file->header && errno == ENOMEM) return ctx_out_of_memory(ctx);
    if (!json_is_object(file->header))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the weight file's header is damaged");
    file->metadata = json_object_get(file->header, "__metadata__");
    file->data = (const unsigned char *)json + length;
    file->data_bytes = count - sizeof length - length;
    return PHYLONN_OK;
}

phylonn_status safetensors_load(phylonn_context *ctx, const char *path, safetensors_file *file)
{
    text_buffer bytes = {0};
    *file = (safetensors_file){0};
    ctx_begin_stage(ctx, "reading", 0);
    phylonn_status status = input_read_all(ctx, path, false, SAFETENSORS_MAX_BYTES, &bytes);
    if (status == PHYLONN_OK) {
        status = safetensors_open(ctx, text_string(&bytes), (size_t)bytes.length, file);
        if (status != PHYLONN_OK) ctx_prefix_message(ctx, path);
    }
    file->own_bytes = bytes;
    return status;
}

void safetensors_close(safetensors_file *file)
{
    text_release(&file->own_bytes);
    json_decref(file->header);
    *file = (safetensors_file){0};
}

phylonn_status safetensors_verify(phylonn_context *ctx, const safetensors_file *file)
{
    if (metadata_number(file->metadata, "format_version") > WEIGHTS_FORMAT)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the file needs a newer libphylonn than %s",
                        PHYLONN_VERSION);
    char digits[CHECKSUM_SIZE];
    RETURN_IF_FAILED(checksum_of_file(ctx, file->header, file->data, file->data_bytes, digits));
    if (*digits && metadata_is(file->metadata, "checksum", digits)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "the file is cut short or altered: its checksum does not match");
}

int64_t safetensors_rows(const safetensors_file *file, const char *name)
{
    json_t *shape = json_object_get(json_object_get(file->header, name), "shape");
    return json_integer_value(json_array_get(shape, 0));
}

phylonn_status safetensors_read(phylonn_context *ctx, const safetensors_file *file,
                                const stored_tensor *tensor)
{
    const char *type = "";
    json_t *shape = NULL, *wanted = tensor_shape(tensor);
    json_int_t start = -1, end = -1;
    if (!wanted) return ctx_out_of_memory(ctx);
    errno = 0;
    bool fits = json_unpack(json_object_get(file->header, tensor->name), "{sssos[II!]}", "dtype",
                            &type, "shape", &shape, "data_offsets", &start, &end) == 0 &&
                strcmp(type, element_types[tensor->type].name) == 0 && json_equal(shape, wanted) &&
                start >= 0 && end >= start && (size_t)end <= file->data_bytes &&
                (size_t)(end - start) == tensor_bytes(tensor);
    json_decref(wanted);
    if (!fits && errno == ENOMEM) return ctx_out_of_memory(ctx);
    if (!fits)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the weight file has no %s tensor %s of %lld x %lld",
                        element_types[tensor->type].name, tensor->name, (long long)tensor->rows,
                        (long long)tensor->columns);
    memcpy(tensor->data, file->data + start, tensor_bytes(tensor));
    return PHYLONN_OK;
}
