#include "nn/tensor_list.h"

#include "core/memory.h"

void tensor_list_add(tensor_list *list, const char *name, element_type type, int64_t rows,
                     int64_t columns, const void *data)
{
    text_append(list->ctx, &list->names, name, (int64_t)strlen(name) + 1);
    if (MEM_RESERVE(list->ctx, list->tensors, list->count + 1) != PHYLONN_OK)
        list->names.failed = true;
    else
        list->tensors[list->count++] =
            (stored_tensor){NULL, type, rows, columns, (void *)data, false};
}

void tensor_list_add_parameters(tensor_list *list, const char *prefix, const parameter_set *set,
                                const float *values)
{
    for (int64_t i = 0; i < set->count; i++) {
        const parameter *entry = &set->entries[i];
        text_add(list->ctx, &list->names, prefix);
        tensor_list_add(list, entry->name, ELEMENT_F32, entry->rows, entry->columns,
                        values + entry->offset);
    }
}

/* The names move while the list grows, so the tensors point to them only at the end. */
static phylonn_status attach_names(tensor_list *list)
{
    RETURN_IF_FAILED(text_status(list->ctx, &list->names));
    const char *name = list->names.data;
    for (int64_t i = 0; i < list->count; i++) {
        list->tensors[i].name = name;
        name += strlen(name) + 1;
    }
    return PHYLONN_OK;
}

phylonn_status tensor_list_write(tensor_list *list, json_t *metadata, phylonn_output *output)
{
    RETURN_IF_FAILED(attach_names(list));
    return safetensors_write(list->ctx, output, metadata, list->tensors, list->count);
}

phylonn_status tensor_list_read(tensor_list *list, const safetensors_file *file)
{
    RETURN_IF_FAILED(attach_names(list));
    for (int64_t i = 0; i < list->count; i++)
        RETURN_IF_FAILED(safetensors_read(list->ctx, file, &list->tensors[i]));
    return PHYLONN_OK;
}

void tensor_list_release(tensor_list *list)
{
    mem_free(list->tensors);
    text_release(&list->names);
}
