/* Ranks, journals and shards, through the library. The command's tests use MPI itself. */
#include "run/thread_ranks.h"
#include "support/far_device.h"
#include "support/faulty_host.h"
#include "table/table.h"

#include <sys/stat.h>
#include <unistd.h>

static const char tree_text[] = "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);\n";

typedef struct transcript {
    phylonn_context *own;
    text_buffer *text;
    phylonn_output *output;
} transcript;

static int keep_bytes(void *user, const void *bytes, size_t count)
{
    const transcript *to = user;
    text_append(to->own, to->text, bytes, (int64_t)count);
    return 0;
}

static phylonn_status keep_rows(void *user, const phylonn_table *rows)
{
    const transcript *to = user;
    return phylonn_output_write_table(to->own, to->output, rows, PHYLONN_CSV);
}

static phylonn_status analyse_file(transcript *to, const char *path, int call)
{
    phylonn_reader *reader;
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.model = "bd";
    options.pool = call == 1;
    const phylonn_bootstrap_options resampling = {sizeof resampling, &options, 7, 1, NULL,
                                                  keep_rows,         to};
    const char *paths[] = {path, "one.nwk", "absent.nwk"};
    RETURN_IF_FAILED(phylonn_reader_open(to->own, paths, COUNT_OF(paths), &reader));
    phylonn_status status =
        call == 2 ? phylonn_bootstrap_stream(to->own, reader, &resampling, keep_rows, to)
                  : phylonn_estimate_stream(to->own, reader, &options, keep_rows, to);
    phylonn_reader_free(reader);
    return status;
}

/* Every kind of stream that is shared, one after another. */
static phylonn_status stream_all(phylonn_context *own, text_buffer *text, const char *many)
{
    transcript to = {own, text, NULL};
    phylonn_model *model = NULL;
    phylonn_simulate_options trees;
    phylonn_simulate_options_init(&trees, sizeof trees);
    trees.at = "lambda=0.2,mu=0.05";
    trees.count = 35;
    phylonn_status status = phylonn_output_open_callback(own, keep_bytes, &to, &to.output);
    if (status == PHYLONN_OK) status = phylonn_model_create(own, "bd", NULL, &model);
    if (status == PHYLONN_OK)
        status = phylonn_simulate_stream(own, model, &trees, to.output, keep_rows, &to);
    for (int call = 0; status == PHYLONN_OK && call < 3; call++)
        status = analyse_file(&to, call ? "few.nwk" : many, call);
    phylonn_model_free(model);
    phylonn_output_free(to.output);
    return status == PHYLONN_OK ? text_status(own, text) : status;
}

static void write_inputs(void)
{
    const char *many = "";
    for (int i = 0; i < 35; i++)
        many = format_text("%s%s", many, i == 20 ? "((A:1,B;\n" : tree_text);
    write_text("many.nwk", many);
    write_text("few.nwk", format_text("%s%s", tree_text, tree_text));
    write_text("one.nwk", tree_text);
}

static phylonn_status stream_on_rank(phylonn_context *own, thread_rank *self)
{
    return stream_all(own, &self->written, "many.nwk");
}

static const char *written_by(int64_t count, rank_job job)
{
    const thread_rank *ranks = run_on_ranks(count, job);
    for (int64_t r = 0; r < count; r++)
        if (ranks[r].status != PHYLONN_OK) FAIL("rank %d: %s", (int)r, ranks[r].message);
    return ranks->written.data;
}

TEST(any_number_of_ranks_gives_the_same_bytes)
{
    write_inputs();
    const char *alone = written_by(1, stream_on_rank);
    assert_contains(alone, "many.nwk,35,7,");
    for (int64_t count = 2; count <= MOST_RANKS; count++)
        assert_string_equal(written_by(count, stream_on_rank), alone);
}

static phylonn_status test_on_rank(phylonn_context *own, thread_rank *self)
{
    transcript to = {own, &self->written, NULL};
    phylonn_lrtest_options options;
    phylonn_lrtest_options_init(&options, sizeof options);
    options.replicates = 5;
    options.no_power = 1;
    options.replicates_sink = keep_rows;
    options.replicates_user = &to;
    phylonn_tree *tree = NULL;
    phylonn_table *rows = NULL;
    phylonn_status status = phylonn_output_open_callback(own, keep_bytes, &to, &to.output);
    if (status == PHYLONN_OK) status = phylonn_tree_parse(own, tree_text, &tree);
    if (status == PHYLONN_OK)
        status = phylonn_lrtest(own, &(const phylonn_tree *){tree}, 1, &options, &rows);
    phylonn_table_free(rows);
    phylonn_tree_free(tree);
    phylonn_output_free(to.output);
    return status;
}

TEST(any_number_of_ranks_gives_the_same_statistics_of_a_ratio_test)
{
    const char *alone = written_by(1, test_on_rank);
    assert_contains(alone, ",bd,5,");
    assert_string_equal(written_by(3, test_on_rank), alone);
}

static phylonn_status read_other_trees(phylonn_context *own, thread_rank *self)
{
    return stream_all(own, &self->written, self->rank == 1 ? "few.nwk" : "many.nwk");
}

static int cancel(UNUSED void *user, UNUSED const phylonn_progress *progress)
{
    return 1;
}

static phylonn_status cancel_one(phylonn_context *own, thread_rank *self)
{
    if (self->rank == 1) phylonn_context_set_progress(own, cancel, NULL);
    return stream_on_rank(own, self);
}

TEST(a_rank_that_fails_or_reads_another_file_stops_them_all)
{
    write_inputs();
    const thread_rank *ranks = run_on_ranks(3, read_other_trees);
    assert_int_equal(ranks->status, PHYLONN_ERR_IO);
    assert_contains(ranks->message, "the ranks (MPI processes) disagree about");
    ranks = run_on_ranks(3, cancel_one);
    assert_int_equal(ranks[2].status, PHYLONN_ERR_CANCELLED);
    assert_contains(ranks[2].message, "another rank stopped");
}

/* Two trees of one clade, and the same two with another age for one split of the second. */
static void write_samples(void)
{
    /* This one has the younger crown, so it stands for the sample and is its first member. */
    const char *first = tree_text;
    write_text("a.nwk", format_text("%s(((A:4,B:4):2,(C:1,D:1):5):3,(E:7,(F:2,G:2):5):2);", first));

    write_text("b.nwk", format_text("%s(((A:4,B:4):2,(C:1,D:1):5):3,(E:7,(F:6,G:6):1):2);", first));
}

static phylonn_status compare_sample(phylonn_context *own, const char *path, phylonn_table **out)
{
    phylonn_compare_options options;
    phylonn_compare_options_init(&options, sizeof options);
    options.pool = 1;
    options.replicates = 0;
    phylonn_reader *reader;
    RETURN_IF_FAILED(phylonn_reader_open(own, &path, 1, &reader));
    table_collector rows = {.ctx = own};
    const phylonn_status status =
        phylonn_compare_stream(own, reader, &options, table_collect, &rows);
    phylonn_reader_free(reader);
    return table_deliver(own, status, rows.all, out);
}

static phylonn_status compare_own_sample(phylonn_context *own, thread_rank *self)
{
    return compare_sample(own, self->rank == 0 ? "a.nwk" : "b.nwk", &self->table);
}

/* Only the second rank reads b.nwk, so the first can know its odd tree only through that rank. */
TEST(ranks_divide_the_members_of_one_sample)
{
    write_samples();
    phylonn_table *rows_a = NULL, *rows_b = NULL;
    assert_ok(compare_sample(ctx, "a.nwk", &rows_a));
    assert_ok(compare_sample(ctx, "b.nwk", &rows_b));
    const double first = number_at(keep_table(rows_a), 0, "probability");
    const double second = number_at(keep_table(rows_b), 0, "probability");
    assert_true(fabs(first - second) > 1e-3);
    const thread_rank *ranks = run_on_ranks(2, compare_own_sample);
    assert_int_equal(ranks->status, PHYLONN_OK);
    assert_near(number_at(ranks->table, 0, "probability"), second, 0);
}

static phylonn_train_options training;
static const kernel_table *training_kernels;

static phylonn_status train_on_rank(phylonn_context *own, thread_rank *self)
{
    phylonn_model *model;
    phylonn_estimator *network = NULL;
    own->kernels = training_kernels;
    RETURN_IF_FAILED(phylonn_model_create(own, "bd", NULL, &model));
    phylonn_status status = phylonn_train(own, model, &training, &network);
    if (status == PHYLONN_OK) status = phylonn_estimator_history(own, network, &self->table);
    phylonn_estimator_free(network);
    phylonn_model_free(model);
    return status;
}

/* Without dropout only rounding differs, and AdamW's first steps amplify that to about 1e-4. */
static void assert_ranks_train_alike(const char *architecture, int64_t count)
{
    training = tiny_ensemble(architecture);
    training.dropout = 0;
    training.link_weight = 1e3;
    training.entropy_weight = 0.1;
    training.count = 131; /* the last batch leaves some ranks without a tree */
    training.batch = 32;
    const thread_rank *alone = run_on_ranks(1, train_on_rank),
                      *ranks = run_on_ranks(count, train_on_rank);
    assert_int_equal(alone->status, PHYLONN_OK);
    assert_int_equal(ranks->status, PHYLONN_OK);
    assert_true(phylonn_table_rows(alone->table) >= 2);
    for (int64_t row = 0; row < phylonn_table_rows(alone->table); row++) {
        for (int i = 0; i < 2; i++) {
            const char *column = i ? "validation_loss" : "training_loss";
            const double loss = number_at(alone->table, row, column);
            assert_near(number_at(ranks->table, row, column), loss, 1e-3 * fabs(loss));
        }
    }
}

TEST(ranks_train_as_one_does_even_with_batch_statistics)
{
    training_kernels = NULL;
    assert_ranks_train_alike("ltt", 4);
    assert_ranks_train_alike("boost-ss-bt", 4);
    assert_ranks_train_alike("stack", 2);
}

TEST(ranks_exchange_what_is_on_their_devices)
{
    training_kernels = &far_kernels;
    assert_ranks_train_alike("dnn", 4);
}

static phylonn_status stream_journalled(phylonn_context *own, text_buffer *text)
{
    phylonn_journal *journal;
    RETURN_IF_FAILED(
        phylonn_journal_open(own, "job.journal", "a job", 1, &(uint64_t){1}, &journal));
    phylonn_context_set_journal(own, journal);
    phylonn_status status = stream_all(own, text, "many.nwk");
    phylonn_context_set_journal(own, NULL);
    phylonn_journal_free(journal);
    return status;
}

static phylonn_status resume_on_rank(phylonn_context *own, thread_rank *self)
{
    return stream_journalled(own, &self->written);
}

static int64_t journal_size(void)
{
    struct stat file;
    assert_int_equal(stat("job.journal", &file), 0);
    return file.st_size;
}

TEST(a_job_resumes_from_a_journal_cut_anywhere_on_other_ranks)
{
    write_inputs();
    const char *whole = written_by(1, stream_on_rank);
    assert_string_equal(written_by(2, resume_on_rank), whole);
    const int64_t size = journal_size();
    for (int64_t cut = size, i = 0; cut > 100; cut -= 1 + size / 13, i++) {
        assert_int_equal(truncate("job.journal", cut), 0);
        assert_string_equal(written_by(1 + i % 3, resume_on_rank), whole);
        assert_int_equal(journal_size(), size);
    }
    /* What the journal holds is not done again. */
    write_text("one.nwk", "(((A:5,B:5):1,(C:1,D:1):5):3,(E:6,(F:2,G:2):4):3);");
    assert_contains(written_by(1, resume_on_rank), "one.nwk,1,7,7,8,bd,nn,lambda");
}

static phylonn_status estimate_with_range(phylonn_context *own, thread_rank *self)
{
    transcript to = {own, &self->written, NULL};
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.model = "bd";
    options.species = 8;
    options.species_most = 11;
    const char *paths[] = {"few.nwk", "absent.nwk", "one.nwk"};
    phylonn_reader *reader = NULL;
    phylonn_status status = phylonn_output_open_callback(own, keep_bytes, &to, &to.output);
    if (status == PHYLONN_OK) status = phylonn_reader_open(own, paths, COUNT_OF(paths), &reader);
    if (status == PHYLONN_OK)
        status = phylonn_estimate_stream(own, reader, &options, keep_rows, &to);
    phylonn_reader_free(reader);
    phylonn_output_free(to.output);
    return status;
}

static phylonn_status journal_range(phylonn_context *own, thread_rank *self)
{
    phylonn_journal *journal;
    RETURN_IF_FAILED(
        phylonn_journal_open(own, "job.journal", "a job", 1, &(uint64_t){1}, &journal));
    phylonn_context_set_journal(own, journal);
    const phylonn_status status = estimate_with_range(own, self);
    phylonn_context_set_journal(own, NULL);
    phylonn_journal_free(journal);
    return status;
}

/* The draws behind each tree's rows take most of a megabyte. */
TEST(a_journal_holds_only_the_rows_for_a_range_of_species)
{
    write_inputs();
    const char *alone = written_by(1, estimate_with_range);
    assert_contains(alone, "every count from 8 to 11 species");
    assert_string_equal(written_by(2, journal_range), alone);
    assert_in_range(journal_size(), 1000, 20000);
    assert_int_equal(truncate("job.journal", journal_size() / 2), 0);
    assert_string_equal(written_by(1, journal_range), alone);
}

TEST(a_journal_keeps_its_seed_and_refuses_another_job)
{
    write_inputs();
    written_by(1, resume_on_rank);
    phylonn_journal *journal;
    uint64_t seed = 5;
    assert_fails(phylonn_journal_open(ctx, "job.journal", "a job", 0, &seed, &journal),
                 PHYLONN_ERR_ARGUMENT, "job.journal holds an unfinished job");
    assert_fails(phylonn_journal_open(ctx, "job.journal", "b job", 1, &seed, &journal),
                 PHYLONN_ERR_FORMAT, "job.journal belongs to a job with other options");
    assert_fails(phylonn_journal_open(ctx, "many.nwk", "a job", 1, &seed, &journal),
                 PHYLONN_ERR_FORMAT, "many.nwk is not a journal");
    assert_contains(read_text("many.nwk"), tree_text);
    assert_ok(phylonn_journal_open(ctx, "job.journal", "a job", 1, &seed, &journal));
    phylonn_journal_free(journal);
    assert_int_equal(seed, 1);
}

static phylonn_status journal_and_resume(phylonn_context *own)
{
    phylonn_status status = PHYLONN_OK;
    unlink("job.journal");
    for (int run = 0; status == PHYLONN_OK && run < 2; run++) {
        text_buffer text = {0};
        status = stream_journalled(own, &text);
        text_release(&text);
    }
    return status;
}

static phylonn_status write_shard(phylonn_context *own, const char *path, const char *part,
                                  const char *trees)
{
    phylonn_output *output;
    phylonn_status status = phylonn_output_open(own, path, &output);
    if (status == PHYLONN_OK) status = phylonn_output_set_shard(own, output, part, "the job");
    /* A byte at a time, since a caller may part its text anywhere. */
    for (; status == PHYLONN_OK && *trees; trees++)
        status = phylonn_output_write(own, output, trees, 1);
    if (status == PHYLONN_OK) status = phylonn_output_commit(own, output);
    phylonn_output_free(output);
    return status;
}

static phylonn_status shard_and_merge(phylonn_context *own)
{
    phylonn_reader *reader = NULL;
    phylonn_output *output = NULL;
    const phylonn_select_options second = {sizeof second, -1, 1, NULL, NULL, "2/2", NULL, 0};
    const char *paths[] = {"few.nwk", "one.nwk"};
    phylonn_status status = phylonn_reader_open(own, paths, 2, &reader);
    if (status == PHYLONN_OK) status = phylonn_reader_select(own, reader, &second);
    const char *shards[] = {"b.nwk", "a.nwk"};
    if (status == PHYLONN_OK) status = write_shard(own, "a.nwk", "1/2", "(A,B);\n(A,C);\n");
    if (status == PHYLONN_OK) status = write_shard(own, "b.nwk", "2/2", "(B,C);\n");
    if (status == PHYLONN_OK) status = phylonn_output_open(own, "all.nwk", &output);
    if (status == PHYLONN_OK) status = phylonn_merge(own, shards, 2, output);
    if (status == PHYLONN_OK) status = phylonn_output_commit(own, output);
    phylonn_output_free(output);
    phylonn_reader_free(reader);
    return status;
}

TEST(journals_and_shards_survive_faults)
{
    write_inputs();
    write_text("many.nwk", tree_text);
    write_text("few.nwk", "(A:1,B:1);\n");
    assert_survives_faults(journal_and_resume);
    assert_survives_faults(shard_and_merge);
    assert_string_equal(read_text("all.nwk"), "(A,B);\n(A,C);\n(B,C);\n");
}

static phylonn_status compare_and_resume(phylonn_context *own)
{
    phylonn_status status = PHYLONN_OK;
    unlink("job.journal");
    for (int run = 0; status == PHYLONN_OK && run < 2; run++) {
        phylonn_journal *journal;
        phylonn_table *rows;
        RETURN_IF_FAILED(
            phylonn_journal_open(own, "job.journal", "a job", 1, &(uint64_t){1}, &journal));
        phylonn_context_set_journal(own, journal);
        status = compare_sample(own, "a.nwk", &rows);
        if (status == PHYLONN_OK) phylonn_table_free(rows);
        phylonn_context_set_journal(own, NULL);
        phylonn_journal_free(journal);
    }
    return status;
}

TEST(a_journalled_comparison_survives_faults)
{
    write_samples();
    assert_survives_faults(compare_and_resume);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(any_number_of_ranks_gives_the_same_bytes),
        CASE(any_number_of_ranks_gives_the_same_statistics_of_a_ratio_test),
        CASE(a_rank_that_fails_or_reads_another_file_stops_them_all),
        CASE(ranks_divide_the_members_of_one_sample),
        CASE(ranks_train_as_one_does_even_with_batch_statistics),
        CASE(ranks_exchange_what_is_on_their_devices),
        CASE(a_job_resumes_from_a_journal_cut_anywhere_on_other_ranks),
        CASE(a_journal_holds_only_the_rows_for_a_range_of_species),
        CASE(a_journal_keeps_its_seed_and_refuses_another_job),
        CASE(journals_and_shards_survive_faults),
        CASE(a_journalled_comparison_survives_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
