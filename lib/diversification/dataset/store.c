#include "diversification/dataset/store.h"

static const char holding[] = "store the training trees here (set TMPDIR to another folder)";

static void add_to_checksum(example_store *store, const example *item)
{
    /* Checkpoints hold this checksum, which pads a shorter list of parameters with zeros. */
    enum { PADDED_LENGTH = 16 };
    const size_t summary_bytes =
        (size_t)(1 + MAX(store->layout.parameters, PADDED_LENGTH)) * sizeof(float);
    float summary[1 + MAX_PARAMETERS] = {(float)item->head->species};
    for (int i = 0; i < store->layout.parameters; i++) summary[1 + i] = (float)item->parameters[i];
    size_t count = item->node_ages ? 2 * (size_t)item->head->tips - 1 : PROFILE_FEATURES;
    store->checksum = crc32_z(store->checksum, (const Bytef *)summary, summary_bytes);
    store->checksum = crc32_z(store->checksum,
                              (const Bytef *)(item->node_ages ? item->node_ages : item->features),
                              count * sizeof(float));
}

static phylonn_status add_example(phylonn_context *ctx, void *user, const example *item)
{
    example_store *store = user;
    if (store->count == MAX_STORED_TREES)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "training and balancing are limited to %d trees",
                        MAX_STORED_TREES);
    int64_t bytes = example_bytes(store->layout, item->head->tips);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, store->places, store->count + 1));
    if (!store->file.is_open) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, store->memory, store->end + bytes));
        memcpy(store->memory + store->end, item->head, (size_t)bytes);
    } else if (store->is_copy) {
        const int code = os_file_write(&store->file, store->end, item->head, bytes);
        RETURN_IF_FAILED(ctx_check_errno(ctx, os_temporary_folder(), holding, code));
    }
    store->places[store->count++] = (example_place){store->end, item->head->tips};
    store->end += bytes;
    add_to_checksum(store, item);
    return PHYLONN_OK;
}

phylonn_status store_fill(phylonn_context *ctx, example_source *source, unsigned parts,
                          example_store *store)
{
    const dataset_reader *file = &source->file;
    bool is_cached = file->input.file && (source->header.parts & parts) == parts;
    store->is_copy = !is_cached || !file->size || input_is_gzipped(&file->input);
    store->layout = dataset_layout(&source->header);
    if (!is_cached) store->layout.parts = parts;
    if (!store->is_copy) {
        const int code = os_file_open(&store->file, file->input.path, false);
        RETURN_IF_FAILED(ctx_check_errno(ctx, file->input.path, "read", code));
        store->end = file->offset;
    } else if (store->layout.parts & PART_TREE) {
        const int code = os_file_open_temporary(&store->file, os_temporary_folder());
        RETURN_IF_FAILED(ctx_check_errno(ctx, os_temporary_folder(), holding, code));
    } else {
        RETURN_IF_FAILED(
            MEM_RESERVE(ctx, store->memory, source->count * example_bytes(store->layout, 0)));
    }
    return source_run(ctx, source, store->layout.parts, add_example, store);
}

void store_release(example_store *store)
{
    os_file_close(&store->file);
    mem_free(store->places);
    mem_free(store->memory);
}

void store_shuffle(example_store *store, uint64_t seed)
{
    random_stream random = random_open(seed, RANDOM_SELECTION, 0);
    for (int64_t i = 1; i < store->count; i++) {
        example_place *other = &store->places[random_below(&random, i + 1)], moved = *other;
        *other = store->places[i];
        store->places[i] = moved;
    }
}

/* The tree comes last, so it can be left unread. */
static example_layout layout_read(const example_store *store, bool with_tree)
{
    example_layout layout = store->layout;
    if (!with_tree) layout.parts &= ~(unsigned)PART_TREE;
    return layout;
}

int64_t store_read_bytes(const example_store *store, int64_t index, bool with_tree)
{
    return store->file.is_open
               ? example_bytes(layout_read(store, with_tree), store->places[index].tips)
               : 0;
}

phylonn_status store_read(phylonn_context *ctx, const example_store *store, int64_t index,
                          bool with_tree, void *buffer, example *item)
{
    const example_place *place = &store->places[index];
    if (!store->file.is_open) {
        *item = example_view(store->layout, store->memory + place->offset);
        return PHYLONN_OK;
    }
    example_layout layout = layout_read(store, with_tree);
    int64_t bytes = example_bytes(layout, place->tips);
    int64_t got;
    const int code = os_file_read(&store->file, place->offset, buffer, bytes, &got);
    RETURN_IF_FAILED(ctx_check_errno(ctx, "the dataset", "read", code));
    if (got == bytes && ((const example_head *)buffer)->tips == place->tips) {
        *item = example_view(layout, buffer);
        if (!item->node_ages || example_is_sound(layout, item)) return PHYLONN_OK;
    }
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the dataset file changed during training");
}
