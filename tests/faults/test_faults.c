/* The library as a guest in another program: short of memory, threads or disk, cancelled, forked,
 * or in another locale. */
#include "jobs.h"
#include "support/faulty_host.h"

#include <errno.h>
#include <glob.h>
#include <locale.h>
#include <pthread.h>
#include <sys/wait.h>

static struct {
    int threads_left, threads_refused, sync_error;
    bool limits_threads, lacks_proc;
} machine;

/* The linker sends the library's calls here. */
int limited_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument) __asm__("__wrap_pthread_create");
int real_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                void *argument) __asm__("__real_pthread_create");
int limited_access(const char *path, int mode) __asm__("__wrap_access");
int real_access(const char *path, int mode) __asm__("__real_access");
int limited_sync(int descriptor) __asm__("__wrap_fsync");

int limited_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument)
{
    if (!machine.limits_threads || machine.threads_left-- > 0)
        return real_create(thread, attributes, start, argument);
    machine.threads_refused++;
    return EAGAIN;
}

int limited_access(const char *path, int mode)
{
    return real_access(machine.lacks_proc && starts_with_word(path, "/proc/") ? "" : path, mode);
}

/* Thousands of runs need not wait for the disk. */
int limited_sync(UNUSED int descriptor)
{
    if (!machine.sync_error) return 0;
    errno = machine.sync_error;
    return -1;
}

static const job *tried;

static phylonn_status run_tried(phylonn_context *own)
{
    uint64_t digest;
    return run_job(tried, own, 0, &digest);
}

static int64_t sweep(const job *chosen, host_fault fault)
{
    tried = chosen;
    print_message("%s: ", chosen->name);
    const int64_t chances = assert_survives(run_tried, fault);
    print_message("%d\n", (int)chances);
    return chances;
}

TEST(any_failed_allocation_is_reported_and_leaks_nothing)
{
    FOR_EACH_JOB(chosen) assert_true(sweep(chosen, HOST_SHORTAGE) > 2);
}

static void cancel_jobs(bool poll_often)
{
    int64_t polls = 0;
    FOR_EACH_JOB(chosen)
    {
        if (chosen->polls_often == poll_often) polls += sweep(chosen, HOST_CANCELLING);
    }
    assert_true(polls > 1000);
}

TEST(a_call_can_be_cancelled_at_any_poll_and_leaks_nothing)
{
    cancel_jobs(false);
}

TEST(so_can_a_call_that_polls_thousands_of_times)
{
    cancel_jobs(true);
}

static void assert_gives(const job *chosen, int64_t threads, uint64_t expected)
{
    uint64_t digest;
    assert_ok(phylonn_context_set_threads(ctx, threads));
    assert_ok(run_job(chosen, ctx, 0, &digest));
    if (digest != expected) FAIL("%s gives other bytes", chosen->name);
}

TEST(threads_that_cannot_be_created_change_nothing)
{
    machine.limits_threads = true;
    FOR_EACH_JOB(chosen)
    {
        const uint64_t usual = usual_digest(chosen);
        for (int granted = 0; granted < 2; granted++) {
            machine.threads_left = granted;
            assert_gives(chosen, 4, usual);
        }
    }
    machine.limits_threads = false;
    assert_true(machine.threads_refused > 0);
}

/* The build makes this locale, whose decimal mark is a comma. */
TEST(the_hosts_locale_changes_nothing_and_is_left_alone)
{
    FOR_EACH_JOB(chosen)
    {
        const uint64_t usual = usual_digest(chosen);
        assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
        assert_non_null(setlocale(LC_MESSAGES, "C")); /* strerror() follows the host's language */
        assert_gives(chosen, 2, usual);
        assert_string_equal(localeconv()->decimal_point, ",");
        assert_non_null(setlocale(LC_ALL, "C"));
    }
}

static size_t temporary_files(void)
{
    glob_t found = {0};
    const size_t count = glob("*.tmp", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

/* Some file systems say that they are full only when asked to sync. */
TEST(a_late_failure_keeps_the_old_file_even_where_a_temporary_one_needs_a_name)
{
    for (int way = 0; way < 2; way++) {
        machine.lacks_proc = way;
        write_text("result", "old");
        phylonn_output *output;
        assert_ok(phylonn_output_open(ctx, "result", &output));
        assert_ok(phylonn_output_write(ctx, output, "new", 3));
        if (machine.lacks_proc) assert_int_equal(temporary_files(), 1);
        machine.sync_error = EDQUOT;
        assert_fails(phylonn_output_commit(ctx, output), PHYLONN_ERR_IO, "result: cannot write");
        machine.sync_error = 0;
        phylonn_output_free(output);
        assert_string_equal(read_text("result"), "old");
        assert_int_equal(temporary_files(), 0);
    }
    machine.lacks_proc = false;
}

TEST(a_name_with_no_room_for_its_temporary_fails_before_the_work)
{
    phylonn_output *output;
    assert_fails(phylonn_output_open(ctx, format_text("%0250d", 1), &output), PHYLONN_ERR_IO,
                 "too long");
}

static phylonn_status simulate_and_estimate(void)
{
    phylonn_dataset *dataset = NULL;
    phylonn_table *rows = NULL;
    const phylonn_simulate_options source = simulate_options(NULL, 20);
    phylonn_status status = phylonn_simulate(ctx, model_named("ddd", NULL), &source, &dataset);
    if (status == PHYLONN_OK)
        status = phylonn_estimate(ctx, phylonn_dataset_trees(dataset), 20, NULL, &rows);
    phylonn_table_free(rows);
    phylonn_dataset_free(dataset);
    return status;
}

TEST(a_forked_child_can_go_on_using_the_context)
{
    assert_ok(simulate_and_estimate());
    pid_t child = fork();
    if (child == 0) _exit((int)simulate_and_estimate());
    int code = -1;
    assert_int_equal(waitpid(child, &code, 0), child);
    assert_int_equal(code, 0);
}

TEST(null_arguments_are_errors)
{
    phylonn_table *table;
    phylonn_tree *tree;
    assert_int_equal(phylonn_devices(NULL, &table), PHYLONN_ERR_ARGUMENT);
    assert_fails(phylonn_tree_parse(ctx, NULL, &tree), PHYLONN_ERR_ARGUMENT, "phylonn_tree_parse");
    assert_fails(phylonn_estimate(ctx, (const phylonn_tree *[]){NULL}, 1, NULL, &table),
                 PHYLONN_ERR_ARGUMENT, "tree 1 is NULL");
    assert_null(table);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest slow[] = {JOB_CASE(so_can_a_call_that_polls_thousands_of_times)};
    if (argc > 1 && strcmp(argv[1], "slow") == 0) return cmocka_run_group_tests(slow, NULL, NULL);
    const struct CMUnitTest tests[] = {
        JOB_CASE(any_failed_allocation_is_reported_and_leaks_nothing),
        JOB_CASE(a_call_can_be_cancelled_at_any_poll_and_leaks_nothing),
        JOB_CASE(threads_that_cannot_be_created_change_nothing),
        JOB_CASE(the_hosts_locale_changes_nothing_and_is_left_alone),
        CASE(a_late_failure_keeps_the_old_file_even_where_a_temporary_one_needs_a_name),
        CASE(a_name_with_no_room_for_its_temporary_fails_before_the_work),
        CASE(a_forked_child_can_go_on_using_the_context),
        CASE(null_arguments_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
