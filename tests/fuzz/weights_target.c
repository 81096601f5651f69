/* Weight files of both kinds, checkpoints, and the published weights.
 *
 * An input that starts with a letter describes a file, which is then given its checksum:
 *     KEY=VALUE     an entry of the metadata
 *     NAME ROWS ... a tensor; in a checkpoint, its four copies
 *     NAME~NUMBER   every value of that tensor
 * Bytes after a NUL become the other values. Where the metadata describe one of our networks, its
 * tensors need no lines. An input that starts with a brace is the header itself, and any other is
 * the whole file. */
#include "harness.h"

#include "diversification/methods/network/estimator.h"
#include "diversification/models/model_record.h"
#include "nn/checksum.h"
#include "nn/safetensors.h"
#include "sequence/infer/network/network.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_DATA_BYTES = 4 << 20, MOST_POLLS = 100, MOST_AXES = 4 };

typedef struct draft {
    json_t *header, *metadata, *constants;
    json_int_t end; /* of the last tensor */
} draft;

static void add_tensor(draft *file, const char *prefix, const char *name, const char *sizes)
{
    json_t *shape = json_array();
    json_int_t bytes = 4;
    for (int axis = 0; axis < MOST_AXES && *sizes; axis++) {
        char *end;
        json_int_t size = strtoll(sizes, &end, 10);
        json_array_append_new(shape, json_integer(size));
        bytes = size < 0 || size > MOST_DATA_BYTES ? 0 : MIN(bytes * size, MOST_DATA_BYTES);
        sizes = end;
    }
    char key[200];
    snprintf(key, sizeof key, "%s%s", prefix, name);
    json_object_set_new(file->header, key,
                        json_pack("{sssos[II]}", "dtype", "F32", "shape", shape, "data_offsets",
                                  file->end, file->end + bytes));
    file->end += bytes;
}

static void read_line(draft *file, char *line)
{
    static const char *const prefixes[] = {"best.", "latest.", "mean.", "variance."};
    char *value = line + strcspn(line, "=~ "), mark = *value;
    if (!mark) return;
    *value++ = '\0';
    if (mark != ' ')
        json_object_set_new(mark == '=' ? file->metadata : file->constants, line,
                            json_string(value));
    else if (!metadata_is(file->metadata, "format", "phylonn-checkpoint"))
        add_tensor(file, "", line, value);
    else
        for (int64_t i = 0; i < COUNT_OF(prefixes); i++) add_tensor(file, prefixes[i], line, value);
}

static phylonn_status save_blank_estimator(fuzz_run *run, const json_t *metadata)
{
    phylonn_model *model;
    prior_definition prior;
    network_design design;
    phylonn_estimator *estimator;
    RETURN_IF_FAILED(design_restore(run->ctx, metadata, &design));
    RETURN_IF_FAILED(model_restore(run->ctx, metadata, &model));
    phylonn_status status = prior_restore(run->ctx, metadata, model, &prior);
    if (status == PHYLONN_OK)
        status = estimator_create(run->ctx, model, &prior, &design, &estimator);
    phylonn_model_free(model);
    RETURN_IF_FAILED(status);
    status = phylonn_estimator_save(run->ctx, estimator, run->output);
    phylonn_estimator_free(estimator);
    return status;
}

static phylonn_status save_blank_network(fuzz_run *run, json_t *metadata)
{
    const sequence_kind *kind;
    phylonn_sequence_network *net;
    RETURN_IF_FAILED(sequence_kind_find(run->ctx, metadata_text(metadata, "architecture"), &kind));
    phylonn_status status = sequence_network_create(
        run->ctx, kind, metadata_is(metadata, "alphabet", "dna") ? DNA : PROTEIN, &net);
    if (status == PHYLONN_OK) json_object_update(net->metadata, metadata);
    if (status == PHYLONN_OK) status = sequence_network_build(run->ctx, net);
    if (status == PHYLONN_OK) status = phylonn_sequence_network_save(run->ctx, net, run->output);
    phylonn_sequence_network_free(net);
    return status;
}

static void add_own_tensors(fuzz_run *run, draft *file)
{
    safetensors_file blank = {0};
    phylonn_status status = PHYLONN_ERR_FORMAT;
    run->may_lack_memory = true;
    if (metadata_is(file->metadata, "format", "phylonn"))
        status = save_blank_estimator(run, file->metadata);
    if (metadata_is(file->metadata, "format", "phylonn-sequences"))
        status = save_blank_network(run, file->metadata);
    run->may_lack_memory = false;
    if (status == PHYLONN_OK && safetensors_open(run->ctx, run->written.data,
                                                 (size_t)run->written.length, &blank) == PHYLONN_OK)
        json_object_update_missing(file->header, blank.header);
    safetensors_close(&blank);
    text_release(&run->written);
}

static size_t offset_of(const json_t *entry, size_t which)
{
    json_int_t at =
        json_integer_value(json_array_get(json_object_get(entry, "data_offsets"), which));
    return at < 0 || at > MOST_DATA_BYTES ? 0 : (size_t)at / 4;
}

/* Mostly small weights, so that a network gets as far as an answer. */
static void fill(float *values, size_t count, const unsigned char *pattern, size_t period)
{
    static const float extremes[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e-42F, 1e6F, -1e3F};
    size_t done = MIN(count, period ? period : 131);
    for (size_t i = 0; i < done; i++) {
        size_t byte = period ? pattern[i] : i * 37 % 131 + 40;
        values[i] = byte >= 248 ? extremes[byte - 248] : ((float)byte - 96) / 128;
    }
    for (; done < count; done *= 2)
        memcpy(values + done, values, MIN(done, count - done) * sizeof *values);
}

static void add_checksum(fuzz_run *run, json_t *header, const void *data, size_t bytes)
{
    char digits[CHECKSUM_SIZE];
    REQUIRE(run, checksum_of_file(run->ctx, header, data, bytes, digits) == PHYLONN_OK);
    json_object_set_new(json_object_get(header, "__metadata__"), "checksum", json_string(digits));
}

static void write_sealed(fuzz_run *run, const draft *file)
{
    size_t count = 0, start = MIN(strlen(run->bytes) + 1, run->size);
    for (void *at = json_object_iter(file->header); at;
         at = json_object_iter_next(file->header, at))
        count = MAX(count, offset_of(json_object_iter_value(at), 1));
    float *values = mem_alloc(run->ctx, (int64_t)count, sizeof *values);
    REQUIRE(run, values);
    fill(values, count, (const unsigned char *)run->bytes + start, run->size - start);
    for (void *at = json_object_iter(file->constants); at;
         at = json_object_iter_next(file->constants, at)) {
        const json_t *entry = json_object_get(file->header, json_object_iter_key(at));
        float value = strtof(json_string_value(json_object_iter_value(at)), NULL);
        for (size_t i = offset_of(entry, 0), end = offset_of(entry, 1); i < end; i++)
            values[i] = value;
    }
    add_checksum(run, file->header, values, 4 * count);
    char *json = json_dumps(file->header, JSON_COMPACT);
    uint64_t length = json ? strlen(json) : 0;
    text_append(run->ctx, &run->written, &length, sizeof length);
    text_add(run->ctx, &run->written, json ? json : "");
    text_append(run->ctx, &run->written, values, (int64_t)(4 * count));
    fuzz_write(run, run->written.data, (size_t)run->written.length);
    free(json);
    mem_free(values);
}

static void write_input(fuzz_run *run)
{
    draft file = {.constants = json_object()};
    if (run->bytes[0] == '{') {
        file.header = json_loads(run->bytes, 0, NULL);
    } else if (run->bytes[0] >= 'a' && run->bytes[0] <= 'z') {
        file.metadata = json_object();
        file.header = json_pack("{sO}", "__metadata__", file.metadata);
        char *lines = mem_string(run->ctx, run->bytes);
        for (char *rest = lines; rest;) read_line(&file, strsep(&rest, "\n"));
        mem_free(lines);
        add_own_tensors(run, &file);
    }
    if (file.header)
        write_sealed(run, &file);
    else
        fuzz_write(run, run->bytes, run->size);
    json_decref(file.header);
    json_decref(file.metadata);
    json_decref(file.constants);
}

/* A sound file may describe a network that is costly to run. */
static void begin_use(fuzz_run *run)
{
    run->is_accepted = run->may_lack_memory = true;
    run->polls_left = MOST_POLLS;
}

static void use_estimator(fuzz_run *run, phylonn_estimator *estimator)
{
    phylonn_table *tables[3] = {0};
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.network = estimator;
    options.method = "nn";
    options.species = run->size % 2 ? 9 : 0;
    phylonn_tree *tree = fuzz_tree(run);
    REQUIRE(run, phylonn_estimator_describe(run->ctx, estimator, &tables[0]) == PHYLONN_OK);
    REQUIRE(run, phylonn_estimator_history(run->ctx, estimator, &tables[1]) == PHYLONN_OK);
    begin_use(run);
    phylonn_estimate(run->ctx, (const phylonn_tree *const *)&tree, 1, &options, &tables[2]);
    const phylonn_table *rows = tables[2];
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++)
        if (strcmp(phylonn_table_text(rows, row, phylonn_table_find(rows, "status")), "ok") == 0)
            REQUIRE(run,
                    !isnan(phylonn_table_real(rows, row, phylonn_table_find(rows, "estimate"))));
    for (int i = 0; i < 3; i++) phylonn_table_free(tables[i]);
    phylonn_tree_free(tree);
    phylonn_estimator_free(estimator);
}

static void use_network(fuzz_run *run, phylonn_sequence_network *net)
{
    static const char fasta[] = ">a\nACGTAC\n>b\nACGTTC\n>c\nAC-TTG\n>d\nGCNTAG\n>e\nGCATAG\n";
    phylonn_alignment *alignment;
    phylonn_table *tables[2];
    phylonn_tree *tree;
    phylonn_infer_options options;
    phylonn_infer_options_init(&options, sizeof options);
    options.network = net;
    options.samples = net->kind->trees ? 2 : 0;
    REQUIRE(run, phylonn_alignment_parse(run->ctx, fasta, strlen(fasta),
                                         alphabet_names[net->letters], &alignment) == PHYLONN_OK);
    REQUIRE(run, phylonn_sequence_network_describe(run->ctx, net, &tables[0]) == PHYLONN_OK);
    REQUIRE(run, phylonn_sequence_network_history(run->ctx, net, &tables[1]) == PHYLONN_OK);
    begin_use(run);
    if (phylonn_infer(run->ctx, alignment, &options, &tree) == PHYLONN_OK)
        for (int64_t node = 1; node < phylonn_tree_nodes(tree); node++)
            REQUIRE(run, !isinf(phylonn_tree_length(tree, node)));
    for (int i = 0; i < 2; i++) phylonn_table_free(tables[i]);
    phylonn_tree_free(tree);
    phylonn_alignment_free(alignment);
    phylonn_sequence_network_free(net);
}

/* Both trainers read a checkpoint by the same code, and this one starts faster. */
static void resume(fuzz_run *run)
{
    phylonn_evolve_options data;
    phylonn_evolve_options_init(&data, sizeof data);
    data.taxa = 4;
    data.sites = 8;
    data.model = "jc";
    phylonn_train_sequences_options options;
    phylonn_train_sequences_options_init(&options, sizeof options);
    options.architecture = "compact";
    options.data = &data;
    options.count = options.epochs = options.width = 2;
    options.depth = options.resume = 1;
    options.checkpoint = FUZZ_FILE;
    phylonn_sequence_network *net;
    phylonn_status status = phylonn_train_sequences(run->ctx, &options, &net);
    if (status == PHYLONN_OK) use_network(run, net);
    if (status == PHYLONN_ERR_FORMAT) fuzz_read_or_refused(run, status);
}

void fuzz_weights(fuzz_run *run)
{
    phylonn_context *ctx = run->ctx;
    phylonn_estimator *estimator;
    phylonn_sequence_network *net;
    uint64_t seed;
    write_input(run);
    if (fuzz_read_or_refused(run, phylonn_estimator_load(ctx, FUZZ_FILE, &estimator)) ||
        fuzz_read_or_refused(run,
                             phylonn_import_evonn(ctx, FUZZ_FILE, FUZZ_FILE, "bd", &estimator)))
        use_estimator(run, estimator);
    else if (fuzz_read_or_refused(run, phylonn_sequence_network_load(ctx, FUZZ_FILE, &net)) ||
             fuzz_read_or_refused(run, phylonn_import_phyloformer(ctx, FUZZ_FILE, &net)))
        use_network(run, net);
    else if (fuzz_read_or_refused(run, phylonn_checkpoint_seed(ctx, FUZZ_FILE, &seed)))
        resume(run);
}
