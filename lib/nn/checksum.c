#include "nn/checksum.h"

#include "core/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

/* Adds a text with its NUL. A missing text counts as an empty one. */
static uLong add_text(uLong crc, const char *text)
{
    return crc32_z(crc, (const Bytef *)(text ? text : ""), (text ? strlen(text) : 0) + 1);
}

static uLong add_integer(uLong crc, int64_t value)
{
    return crc32_z(crc, (const Bytef *)&value, sizeof value);
}

static uLong add_tensor(uLong crc, const tensor_content *tensor)
{
    const json_t *shape = json_object_get(tensor->entry, "shape");
    crc = add_text(add_text(crc, tensor->name), metadata_text(tensor->entry, "dtype"));
    crc = add_integer(crc, (int64_t)json_array_size(shape));
    for (size_t axis = 0; axis < json_array_size(shape); axis++)
        crc = add_integer(crc, json_integer_value(json_array_get(shape, axis)));
    return tensor->bytes ? crc32_z(crc, tensor->data, tensor->bytes) : crc;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const tensor_content *)a)->name, ((const tensor_content *)b)->name);
}

/* The entries of the metadata are sorted in the same array as the tensors, and have only names. */
phylonn_status checksum_of_contents(phylonn_context *ctx, json_t *metadata,
                                    const tensor_content *tensors, int64_t count,
                                    char digits[CHECKSUM_SIZE])
{
    tensor_content *sorted =
        mem_alloc(ctx, count + (int64_t)json_object_size(metadata), sizeof *sorted);
    if (!sorted) return PHYLONN_ERR_MEMORY;
    memcpy(sorted, tensors, (size_t)count * sizeof *sorted);
    tensor_content *keys = sorted + count;
    size_t key_count = 0;
    for (void *at = json_object_iter(metadata); at; at = json_object_iter_next(metadata, at))
        if (strcmp(json_object_iter_key(at), "checksum") != 0)
            keys[key_count++].name = json_object_iter_key(at);
    qsort(keys, key_count, sizeof *keys, compare_names);
    qsort(sorted, (size_t)count, sizeof *sorted, compare_names);
    uLong crc = 0;
    for (size_t i = 0; i < key_count; i++)
        crc = add_text(add_text(crc, keys[i].name), metadata_text(metadata, keys[i].name));
    for (int64_t i = 0; i < count; i++) crc = add_tensor(crc, &sorted[i]);
    mem_free(sorted);
    (void)snprintf(digits, CHECKSUM_SIZE, "%08x", (unsigned)crc);
    return PHYLONN_OK;
}

/* Format 1 covers the metadata, and the data as they lie in the file. */
static void checksum_of_format_1(json_t *metadata, const unsigned char *data, size_t bytes,
                                 char digits[CHECKSUM_SIZE])
{
    uint32_t sum = 0;
    for (void *at = json_object_iter(metadata); at; at = json_object_iter_next(metadata, at)) {
        const char *key = json_object_iter_key(at), *value = metadata_text(metadata, key);
        if (!value || strcmp(key, "checksum") == 0) continue;
        sum += (uint32_t)crc32_z(add_text(0, key), (const Bytef *)value, strlen(value));
    }
    (void)snprintf(digits, CHECKSUM_SIZE, "%08x", (unsigned)crc32_z(sum, data, bytes));
}

/* Returns false unless the tensors lie within the data, and their sizes add up to it. */
static bool list_contents(json_t *header, const unsigned char *data, size_t bytes,
                          tensor_content *tensors, int64_t *count)
{
    size_t total = 0;
    *count = 0;
    for (void *at = json_object_iter(header); at; at = json_object_iter_next(header, at)) {
        const json_t *entry = json_object_iter_value(at);
        if (strcmp(json_object_iter_key(at), "__metadata__") == 0) continue;
        const json_t *offsets = json_object_get(entry, "data_offsets");
        const json_int_t start = json_integer_value(json_array_get(offsets, 0)),
                         end = json_integer_value(json_array_get(offsets, 1));
        if (start < 0 || end < start || (size_t)end > bytes) return false;
        tensors[(*count)++] =
            (tensor_content){json_object_iter_key(at), entry, data + start, (size_t)(end - start)};
        total += (size_t)(end - start);
    }
    return total == bytes;
}

phylonn_status checksum_of_file(phylonn_context *ctx, json_t *header, const unsigned char *data,
                                size_t bytes, char digits[CHECKSUM_SIZE])
{
    json_t *metadata = json_object_get(header, "__metadata__");
    *digits = '\0';
    if (metadata_is(metadata, "format_version", "1")) {
        checksum_of_format_1(metadata, data, bytes, digits);
        return PHYLONN_OK;
    }
    int64_t count = (int64_t)json_object_size(header);
    tensor_content *tensors = mem_alloc(ctx, count, sizeof *tensors);
    if (!tensors) return PHYLONN_ERR_MEMORY;
    phylonn_status status = PHYLONN_OK;
    if (list_contents(header, data, bytes, tensors, &count))
        status = checksum_of_contents(ctx, metadata, tensors, count, digits);
    mem_free(tensors);
    return status;
}
