/* A file that is cut short or altered is refused by name, and one of each format opens. */
#include "support/network_support.h"

#include "core/input.h"

#include <unistd.h>
#include <zlib.h>

#define DAMAGED "damaged-file"

/* Opens DAMAGED. If it gives PHYLONN_OK, `*content` is what was read, or stays NULL. */
typedef phylonn_status (*opener)(const char **content);

/* Directly, since an output waits for the disk. */
static void put(const void *bytes, int64_t count)
{
    unlink(DAMAGED);
    FILE *file = fopen(DAMAGED, "wb");
    if (!file) FAIL("cannot write");
    assert_int_equal(fwrite(bytes, 1, (size_t)count, file), count);
    assert_int_equal(fclose(file), 0);
}

static text_buffer unzipped_fixture(const char *name)
{
    text_buffer file = {0};
    assert_ok(input_read_all(ctx, format_text(TESTS "/data/%s", name), false, 1 << 20, &file));
    return file;
}

/* Where nothing that is read has changed, as with the date in a gzip header, the file may pass. */
static void assert_refused(opener open_it, const char *sound, const char *damage, int64_t at)
{
    const char *content = NULL;
    phylonn_status status = open_it(&content);
    if (status == PHYLONN_OK && sound && content && strcmp(content, sound) == 0) return;
    if (status != PHYLONN_ERR_FORMAT || !strstr(ctx->message, DAMAGED))
        FAIL("%s at byte %lld: status %d: %s", damage, (long long)at, status, ctx->message);
}

/* At each of the first and last bytes, and at `places` between. `whole_at` is a length at which
 * the file is complete too. It is released. */
static void damage_everywhere(opener open_it, text_buffer file, int64_t places, int64_t whole_at)
{
    enum { EDGE = 16 };
    const char *sound = NULL;
    put(file.data, file.length);
    assert_ok(open_it(&sound));
    int64_t step = file.length / places | 1;
    for (int64_t at = 0; at < file.length; at++) {
        if (at >= EDGE && at < file.length - EDGE && at % step) continue;
        put(file.data, at);
        if (at != whole_at) assert_refused(open_it, NULL, "a cut", at);
        unsigned char *byte = (unsigned char *)file.data + at, bit = (unsigned char)(1U << at % 8);
        *byte ^= bit;
        put(file.data, file.length);
        assert_refused(open_it, sound, "a flipped bit", at);
        *byte ^= bit;
    }
    text_add(ctx, &file, "((A:1,B:1):1,C:2);\n");
    put(file.data, file.length);
    assert_refused(open_it, NULL, "an addition", file.length);
    text_release(&file);
}

static phylonn_status open_estimator(UNUSED const char **content)
{
    phylonn_estimator *estimator;
    phylonn_status status = phylonn_estimator_load(ctx, DAMAGED, &estimator);
    phylonn_estimator_free(estimator);
    return status;
}

static phylonn_status open_network(UNUSED const char **content)
{
    phylonn_sequence_network *net;
    phylonn_status status = phylonn_sequence_network_load(ctx, DAMAGED, &net);
    phylonn_sequence_network_free(net);
    return status;
}

TEST(a_damaged_weight_file_of_either_kind_is_refused_by_name)
{
    damage_everywhere(open_estimator, unzipped_fixture("format-1.safetensors.gz"), 150, -1);
    damage_everywhere(open_network, unzipped_fixture("format-1-compact.safetensors.gz"), 1500, -1);
    damage_everywhere(open_estimator, unzipped_fixture("format-2.safetensors.gz"), 150, -1);
    damage_everywhere(open_network, unzipped_fixture("format-2-compact.safetensors.gz"), 1500, -1);
}

static phylonn_status resume_estimator(UNUSED const char **content)
{
    phylonn_train_options options = tiny_ensemble("boost-ss-bt");
    options.prior = options.ranges = NULL;
    options.dropout = 0.2;
    options.epochs = 3;
    options.checkpoint = DAMAGED;
    options.resume = 1;
    phylonn_estimator *estimator;
    phylonn_status status =
        phylonn_train_dataset(ctx, TESTS "/data/format-1.dataset.gz", &options, &estimator);
    phylonn_estimator_free(estimator);
    return status;
}

static phylonn_status resume_network(const char **content)
{
    phylonn_evolve_options data;
    phylonn_train_sequences_options options = tiny_network("compact", &data);
    options.heads = options.pair_width = options.outer_width = PHYLONN_PRESET;
    options.width = 2;
    options.depth = 1;
    options.checkpoint = DAMAGED;
    options.resume = 1;
    phylonn_sequence_network *net;
    RETURN_IF_FAILED(phylonn_train_sequences(ctx, &options, &net));
    phylonn_table *history;
    assert_ok(phylonn_sequence_network_history(ctx, keep_network(net), &history));
    *content = table_as(keep_table(history), PHYLONN_CSV);
    return PHYLONN_OK;
}

TEST(a_damaged_checkpoint_of_either_trainer_is_refused_by_name)
{
    damage_everywhere(resume_estimator, unzipped_fixture("format-1.checkpoint.gz"), 12, -1);
    damage_everywhere(resume_network, unzipped_fixture("format-1-compact.checkpoint.gz"), 300, -1);
    damage_everywhere(resume_network, unzipped_fixture("format-2-compact.checkpoint.gz"), 300, -1);
}

static int stop_at_first_epoch(UNUSED void *user, const phylonn_progress *progress)
{
    return progress->epoch == 1;
}

/* It holds two epochs of three, so a training that starts afresh is stopped. */
TEST(a_sequence_networks_checkpoint_of_format_1_resumes)
{
    text_buffer file = unzipped_fixture("format-1-compact.checkpoint.gz");
    put(file.data, file.length);
    text_release(&file);
    const char *history = "";
    phylonn_context_set_progress(ctx, stop_at_first_epoch, NULL);
    assert_ok(resume_network(&history));
    const phylonn_table *got = read_table(write_text("history.csv", history)),
                        *want = read_table(TESTS "/data/format-1-compact-history.csv");
    assert_int_equal(phylonn_table_rows(got), 3);
    for (int64_t row = 0; row < 3; row++)
        assert_near(number_at(got, row, "validation_loss") /
                        number_at(want, row, "validation_loss"),
                    1, 1e-3);
}

static void add_member(text_buffer *file, const char *text)
{
    enum { GZIP = 16, MEMORY_LEVEL = 8 };
    unsigned char packed[1024];
    z_stream stream = {.next_in = (Bytef *)text,
                       .avail_in = (uInt)strlen(text),
                       .next_out = packed,
                       .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP + MAX_WBITS,
                                  MEMORY_LEVEL, Z_DEFAULT_STRATEGY),
                     Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    text_append(ctx, file, packed, (int64_t)stream.total_out);
    deflateEnd(&stream);
}

/* In two members, as bgzip and `cat` make them. */
static void damage_gzip(opener open_it, const char *first, const char *second)
{
    text_buffer file = {0};
    add_member(&file, first);
    int64_t whole_at = file.length;
    add_member(&file, second);
    damage_everywhere(open_it, file, file.length, whole_at);
}

static phylonn_status open_trees(const char **content)
{
    phylonn_reader *reader = open_file(DAMAGED);
    for (*content = "";;) {
        phylonn_tree *tree;
        RETURN_IF_FAILED(phylonn_reader_next(ctx, reader, &tree));
        if (!tree) return PHYLONN_OK;
        *content = format_text("%s%s", *content, newick_of(keep_tree(tree)));
    }
}

static phylonn_status open_alignment(const char **content)
{
    phylonn_alignment *alignment;
    text_buffer *fasta;
    RETURN_IF_FAILED(phylonn_alignment_read(ctx, DAMAGED, NULL, &alignment));
    assert_ok(phylonn_alignment_write(ctx, alignment, open_memory(&fasta)));
    phylonn_alignment_free(alignment);
    *content = fasta->data;
    return PHYLONN_OK;
}

static phylonn_status open_table(const char **content)
{
    phylonn_table *table;
    RETURN_IF_FAILED(phylonn_table_read(ctx, DAMAGED, &table));
    *content = table_as(keep_table(table), PHYLONN_CSV);
    return PHYLONN_OK;
}

TEST(damaged_gzip_is_refused_by_name_in_any_member)
{
    damage_gzip(open_trees, "((A:1,B:1):1,C:2);\n((A:2,C:2):1,B:3);\n", "((B:1,C:1):4,A:5);\n");
    damage_gzip(open_alignment, ">a\nACGTACGT\n>b\nACGTACGA\n", ">c\nACGTTCGA\n");
    damage_gzip(open_table, "file,species\na.nwk,12\nb.nwk,150\n", "c.nwk,89\n");
}

TEST(zeros_may_pad_gzip_but_utf16_may_not_end_within_a_letter)
{
    const char *content;
    text_buffer file = {0};
    add_member(&file, "(A,B);\n");
    text_append(ctx, &file, "\0\0\0", 3);
    put(file.data, file.length);
    text_release(&file);
    assert_ok(open_trees(&content));
    assert_string_equal(content, "(A,B);\n");

    static const char utf16[] = "\xFF\xFEt\0r\0e\0e\0\n\0001\0002\0";
    put(utf16, sizeof utf16 - 1);
    assert_ok(open_table(&content));
    put(utf16, sizeof utf16 - 2);
    assert_fails(open_table(&content), PHYLONN_ERR_FORMAT,
                 DAMAGED ": the file is UTF-16 text, but is damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_damaged_weight_file_of_either_kind_is_refused_by_name),
        NETWORK_CASE(a_damaged_checkpoint_of_either_trainer_is_refused_by_name),
        NETWORK_CASE(a_sequence_networks_checkpoint_of_format_1_resumes),
        CASE(damaged_gzip_is_refused_by_name_in_any_member),
        CASE(zeros_may_pad_gzip_but_utf16_may_not_end_within_a_letter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
