/* Host threads that share their handles, each with threads of the library's under it.
 * scripts/races runs this under ThreadSanitizer. */
#include "jobs.h"

#include <pthread.h>

enum { HOSTS = 6 };

typedef struct host_thread {
    pthread_t thread;
    const job *chosen;
    int lane;
    phylonn_status status;
    uint64_t digest;
} host_thread;

static pthread_barrier_t start;

static void *serve(void *argument)
{
    host_thread *host = argument;
    phylonn_context *own;
    host->status = phylonn_context_create(NULL, &own);
    if (host->status == PHYLONN_OK)
        host->status = phylonn_context_set_threads(own, 1 + host->lane % 3);
    pthread_barrier_wait(&start);
    if (host->status == PHYLONN_OK)
        host->status = run_job(host->chosen, own, host->lane, &host->digest);
    phylonn_context_free(own);
    return NULL;
}

TEST(threads_that_share_handles_get_the_bytes_that_one_gets)
{
    assert_int_equal(pthread_barrier_init(&start, NULL, HOSTS), 0);
    FOR_EACH_JOB(chosen)
    {
        host_thread hosts[HOSTS];
        for (int i = 0; i < HOSTS; i++) {
            hosts[i] = (host_thread){.chosen = chosen, .lane = i};
            assert_int_equal(pthread_create(&hosts[i].thread, NULL, serve, &hosts[i]), 0);
        }
        for (int i = 0; i < HOSTS; i++) pthread_join(hosts[i].thread, NULL);
        /* Last, so that the threads are the first to meet anything that is set up lazily. */
        const uint64_t usual = usual_digest(chosen);
        for (int i = 0; i < HOSTS; i++)
            if (hosts[i].status != PHYLONN_OK || hosts[i].digest != usual)
                FAIL("%s differs in thread %d, with status %d", chosen->name, i, hosts[i].status);
    }
    pthread_barrier_destroy(&start);
}

/* The tree has enough nodes for several threads to add up a descent. */
static void add_lineages(phylonn_output *out)
{
    phylonn_simulate_options source = simulate_options("lambda=0.5,mu=0", 1);
    source.seed = 3;
    const phylonn_tree *const *trees = phylonn_dataset_trees(simulate("bd", &source));
    assert_in_range(phylonn_tree_nodes(*trees), 257, 2000);
    phylonn_shifts_options options;
    phylonn_shifts_options_init(&options, sizeof options);
    options.model = "uniform";
    options.fix = "mu=0,trend=0";
    options.samples = 50;
    options.tree_out = out;
    phylonn_table *rows;
    assert_ok(phylonn_shifts(ctx, trees, 1, &options, &rows));
    assert_ok(phylonn_output_write_table(ctx, out, keep_table(rows), PHYLONN_CSV));
}

/* The jobs above are so small that the calling thread often does all of one. */
static const text_buffer *work_for_a_team(int64_t threads)
{
    assert_ok(phylonn_context_set_threads(ctx, threads));
    text_buffer *bytes;
    phylonn_output *out = open_memory(&bytes);
    phylonn_simulate_options source = simulate_options("lambda=0.25,mu=0.05", 600);
    const phylonn_estimate_options estimate = estimate_options("bd");
    assert_ok(phylonn_output_write_table(
        ctx, out, estimate_stream(open_dataset(simulate("bd", &source)), &estimate), PHYLONN_CSV));
    add_lineages(out);
    static const char *const architectures[] = {"ltt", "stack", "boost-bt"};
    for (int i = 0; i < COUNT_OF(architectures); i++) {
        phylonn_train_options options = tiny_ensemble(architectures[i]);
        options.ranges = "lambda=0.15:0.2";
        options.preset = i == 2 ? "paper" : NULL;
        options.batch = i ? 64 : 300;
        options.epochs = options.depth = 1;
        assert_ok(phylonn_estimator_save(ctx, train("bd", &options), out));
    }
    return bytes;
}

TEST(the_librarys_own_threads_get_the_bytes_that_one_gets)
{
    assert_same_bytes(work_for_a_team(3), work_for_a_team(1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_CASE(threads_that_share_handles_get_the_bytes_that_one_gets),
        CASE(the_librarys_own_threads_get_the_bytes_that_one_gets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
