/* Dataset files. An input is a letter that picks a use, the header's JSON on one line, and the
 * records. Those that are sound are given an end with its checksum. Any other input is the whole
 * file. */
#include "harness.h"

#include "diversification/dataset/dataset_file.h"

enum { TREES_TO_TRAIN = 100, MOST_POLLS = 300 };

static void append_number(fuzz_run *run, text_buffer *file, uint64_t number)
{
    text_append(run->ctx, file, &number, sizeof number);
}

/* Cut `file` after its last sound record, and give their number. */
static int64_t keep_sound_records(fuzz_run *run, text_buffer *file)
{
    dataset_reader reader = {0};
    dataset_header header = {0};
    example record;
    int64_t count = 0;
    bool ended = false;
    fuzz_write(run, file->data, (size_t)file->length);
    if (fuzz_read_or_refused(run, dataset_reader_open(run->ctx, FUZZ_FILE, &reader, &header)))
        for (text_truncate(file, reader.offset);
             fuzz_read_or_refused(run, dataset_reader_next(run->ctx, &reader, &record, &ended)) &&
             !ended;
             count++)
            text_append(run->ctx, file, record.head,
                        example_bytes(reader.layout, record.head->tips));
    dataset_reader_close(&reader);
    phylonn_model_free(header.model);
    return count;
}

/* Whether any record is sound. */
static bool write_sealed(fuzz_run *run, int64_t least_count)
{
    const char *json = run->bytes + 1;
    int64_t length = (int64_t)strcspn(json, "\n"), padded = 8 * parts_of(length, 8);
    text_buffer file = {0}, records = {0};
    text_add(run->ctx, &file, "PHYLONND");
    append_number(run, &file, (uint64_t)padded);
    text_append(run->ctx, &file, json, length);
    text_append(run->ctx, &file, "        ", padded - length);
    int64_t start = file.length;
    text_append(run->ctx, &file, json + length + 1, MAX(0, (int64_t)run->size - length - 2));

    int64_t sound = keep_sound_records(run, &file), count = sound;
    text_append(run->ctx, &records, file.data + start, file.length - start);
    for (; sound && count < least_count; count += sound)
        text_append(run->ctx, &file, records.data, records.length);
    uLong checksum = crc32_z(0, (const Bytef *)file.data, (size_t)file.length);
    append_number(run, &file, 0);
    append_number(run, &file, (uint64_t)count);
    append_number(run, &file, checksum);
    fuzz_write(run, file.data, (size_t)file.length);
    text_release(&file);
    text_release(&records);
    return sound > 0;
}

static void select_trees(fuzz_run *run, bool balances)
{
    phylonn_dataset_options options;
    phylonn_dataset_options_init(&options, sizeof options);
    options.statistics = !balances;
    options.balance = balances;
    if (phylonn_dataset_select(run->ctx, FUZZ_FILE, &options, run->output) != PHYLONN_OK) return;
    phylonn_table *about;
    fuzz_write(run, run->written.data, (size_t)run->written.length);
    REQUIRE(run, phylonn_dataset_describe(run->ctx, FUZZ_FILE, &about) == PHYLONN_OK);
    phylonn_table_free(about);
}

static void train_once(fuzz_run *run, const char *architecture_name)
{
    phylonn_train_options options;
    phylonn_train_options_init(&options, sizeof options);
    options.architecture = architecture_name;
    options.epochs = options.depth = options.components = 1;
    options.width = options.readout_width = 4;
    phylonn_estimator *estimator, *back;
    run->polls_left = MOST_POLLS;
    if (phylonn_train_dataset(run->ctx, FUZZ_FILE, &options, &estimator) != PHYLONN_OK) return;
    REQUIRE(run, phylonn_estimator_save(run->ctx, estimator, run->output) == PHYLONN_OK);
    REQUIRE(run, phylonn_estimator_load_memory(run->ctx, run->written.data,
                                               (size_t)run->written.length, &back) == PHYLONN_OK);
    phylonn_estimator_free(back);
    phylonn_estimator_free(estimator);
}

void fuzz_datasets(fuzz_run *run)
{
    char use = run->bytes[0];
    const char *trains = use == 'l' ? "ltt" : use == 'g' ? "gnn" : use == 'k' ? "stack" : NULL;
    bool has_trees = true;
    if (use >= 'a' && use <= 'z')
        has_trees = write_sealed(run, trains ? TREES_TO_TRAIN : 0);
    else
        fuzz_write(run, run->bytes, run->size);
    phylonn_table *about;
    if (!fuzz_read_or_refused(run, phylonn_dataset_describe(run->ctx, FUZZ_FILE, &about))) return;
    phylonn_table_free(about);
    run->is_accepted = has_trees;
    if (trains)
        train_once(run, trains);
    else if (use == 's' || use == 'b')
        select_trees(run, use == 'b');
    else if (fuzz_read_or_refused(run, phylonn_dataset_export(run->ctx, FUZZ_FILE, run->output,
                                                              fuzz_ignore_rows, NULL)))
        fuzz_reread_trees(run);
}
