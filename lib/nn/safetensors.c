#include "nn/safetensors.h"

#include "core/input.h"
#include "core/memory.h"
#include "nn/half.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "tensors are stored as they lie in memory");

enum { MAX_HEADER_BYTES = 1 << 24 };

static const struct {
    const char *name;
    size_t bytes;
} element_types[] = {
    [ELEMENT_F32] = {"F32", 4}, [ELEMENT_F16] = {"F16", 2}, [ELEMENT_I8] = {"I8", 1}};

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

/* Makes the draft's copy of a tensor in half precision. */
static phylonn_status copy_as_halves(phylonn_context *ctx, safetensors_draft *draft,
                                     const stored_tensor *tensor, const void **copy)
{
    const int64_t count = tensor->rows * tensor->columns;
    RETURN_IF_FAILED(mem_reserve(ctx, &draft->halves, draft->half_count + 1, sizeof(uint16_t *)));
    uint16_t *halves = mem_alloc(ctx, count, sizeof *halves);
    if (!halves) return PHYLONN_ERR_MEMORY;
    *copy = draft->halves[draft->half_count++] = halves;
    for (int64_t i = 0; i < count; i++) halves[i] = half_from_float(((float *)tensor->data)[i]);
    return PHYLONN_OK;
}

phylonn_status safetensors_add(phylonn_context *ctx, safetensors_draft *draft,
                               const stored_tensor *tensor)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, draft->tensors, draft->count + 1));
    const void *data = tensor->data;
    if (tensor->type == ELEMENT_F16) RETURN_IF_FAILED(copy_as_halves(ctx, draft, tensor, &data));
    if (!draft->header) draft->header = json_pack("{s{}}", "__metadata__");
    const json_int_t start = draft->data_bytes, end = start + (json_int_t)tensor_bytes(tensor);
    json_t *entry = json_pack("{sssos[II]}", "dtype", element_types[tensor->type].name, "shape",
                              tensor_shape(tensor), "data_offsets", start, end);
    if (json_object_set_new(draft->header, tensor->name, entry)) return ctx_out_of_memory(ctx);
    const char *own_name = json_object_iter_key(json_object_iter_at(draft->header, tensor->name));
    draft->tensors[draft->count++] = (tensor_content){own_name, entry, data, tensor_bytes(tensor)};
    draft->data_bytes = end;
    return PHYLONN_OK;
}

phylonn_status safetensors_write(phylonn_context *ctx, const safetensors_draft *draft,
                                 const char *format, json_t *metadata, phylonn_output *output)
{
    json_t *own = json_object_get(draft->header, "__metadata__");
    char digits[CHECKSUM_SIZE];
    RETURN_IF_FAILED(metadata_set(ctx, own, "format", "%s", format));
    if (json_object_update(own, metadata)) return ctx_out_of_memory(ctx);
    RETURN_IF_FAILED(metadata_set_number(ctx, own, "format_version", WEIGHTS_FORMAT));
    RETURN_IF_FAILED(checksum_of_contents(ctx, own, draft->tensors, draft->count, digits));
    RETURN_IF_FAILED(metadata_set(ctx, own, "checksum", "%s", digits));
    char *json = metadata_dump(ctx, draft->header, JSON_SORT_KEYS);
    if (!json) return ctx_out_of_memory(ctx);
    uint64_t length = (strlen(json) + 7) / 8 * 8;
    text_buffer start = {0};
    text_append(ctx, &start, &length, sizeof length);
    text_printf(ctx, &start, "%-*s", (int)length, json);
    mem_free(json);
    phylonn_status status = text_status(ctx, &start);
    if (status == PHYLONN_OK)
        status = phylonn_output_write(ctx, output, start.data, (size_t)start.length);
    for (int64_t i = 0; status == PHYLONN_OK && i < draft->count; i++)
        status = phylonn_output_write(ctx, output, draft->tensors[i].data, draft->tensors[i].bytes);
    text_release(&start);
    return status;
}

void safetensors_draft_release(safetensors_draft *draft)
{
    json_decref(draft->header);
    mem_free(draft->tensors);
    for (int64_t i = 0; i < draft->half_count; i++) mem_free(draft->halves[i]);
    mem_free((void *)draft->halves);
}

phylonn_status safetensors_open(phylonn_context *ctx, const void *bytes, size_t count,
                                safetensors_file *file)
{
    *file = (safetensors_file){.bytes = (int64_t)count};
    uint64_t length = UINT64_MAX;
    if (count >= sizeof length) memcpy(&length, bytes, sizeof length);
    if (length > MAX_HEADER_BYTES)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "this is not a weight file; a weight file is in the safetensors format");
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

static void read_halves(const unsigned char *bytes, int64_t count, float *restrict values)
{
    for (int64_t i = 0; i < count; i++) {
        uint16_t half;
        memcpy(&half, bytes + 2 * i, sizeof half);
        values[i] = half_to_float(half);
    }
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
        return ctx_fail(
            ctx, PHYLONN_ERR_FORMAT,
            "the weight file has no %s tensor %s of size %lld x %lld, which its network needs",
            element_types[tensor->type].name, tensor->name, (long long)tensor->rows,
            (long long)tensor->columns);
    if (tensor->type == ELEMENT_F16)
        read_halves(file->data + start, tensor->rows * tensor->columns, tensor->data);
    else
        memcpy(tensor->data, file->data + start, tensor_bytes(tensor));
    return PHYLONN_OK;
}
