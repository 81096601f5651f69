/* Jansson, zlib, NLopt and libc allocate for themselves. This program replaces glibc's malloc, so
 * that they too run out of memory at every point in turn. */
#include "jobs.h"

#include <errno.h>

void *glibc_malloc(size_t bytes) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *block, size_t bytes) __asm__("__libc_realloc");
void glibc_free(void *block) __asm__("__libc_free");
void *scarce_malloc(size_t bytes) __asm__("malloc");
void *scarce_calloc(size_t count, size_t size) __asm__("calloc");
void *scarce_realloc(void *block, size_t bytes) __asm__("realloc");
void scarce_free(void *block) __asm__("free");
int skip_sync(int descriptor) __asm__("fsync");

/* From request `first_refused` on, all fail. */
static _Thread_local struct {
    int64_t requests, first_refused, live_blocks;
} heap;

static bool is_refused(void)
{
    if (!heap.first_refused || ++heap.requests < heap.first_refused) return false;
    errno = ENOMEM;
    return true;
}

void *scarce_malloc(size_t bytes)
{
    if (is_refused()) return NULL;
    heap.live_blocks++;
    return glibc_malloc(bytes);
}

void *scarce_calloc(size_t count, size_t size)
{
    if (is_refused()) return NULL;
    heap.live_blocks++;
    return glibc_calloc(count, size);
}

void *scarce_realloc(void *block, size_t bytes)
{
    if (is_refused()) return NULL;
    heap.live_blocks += !block;
    return glibc_realloc(block, bytes);
}

void scarce_free(void *block)
{
    heap.live_blocks -= block != NULL;
    glibc_free(block);
}

int skip_sync(UNUSED int descriptor)
{
    return 0;
}

/* Our own blocks are not refused, or they would cover for a failure that went unnoticed. */
static void *allocate(UNUSED void *user, size_t bytes)
{
    return glibc_malloc(bytes);
}

static void release(UNUSED void *user, void *block)
{
    glibc_free(block);
}

static const job *tried;

static phylonn_status work_and_recover(job_run *run)
{
    const phylonn_status status = tried->work(run);
    heap.first_refused = 0;
    return status;
}

/* Gives whether the job made that many requests. */
static bool run_short(int64_t first_refused, uint64_t usual)
{
    phylonn_context *own;
    assert_ok(phylonn_context_create(&(phylonn_allocator){allocate, release, NULL}, &own));
    assert_ok(phylonn_context_set_threads(own, 1));
    uint64_t digest;
    heap.requests = heap.live_blocks = 0;
    heap.first_refused = first_refused;
    const phylonn_status status = run_job(&(job){.work = work_and_recover}, own, 0, &digest);
    if (status != PHYLONN_ERR_MEMORY && (status != PHYLONN_OK || digest != usual))
        FAIL("%s, request %d: status %d: %s", tried->name, (int)first_refused, status,
             status ? own->message : "other bytes");
    phylonn_context_free(own);
    if (heap.live_blocks) FAIL("%s, request %d: a leak", tried->name, (int)first_refused);
    return heap.requests >= first_refused;
}

TEST(a_dependency_without_memory_is_reported_as_such_and_leaks_nothing)
{
    static const char *const names[] = {"store_tables", "simulate_own_model",    "store_trees",
                                        "select_trees", "load_weights",          "try_optimizers",
                                        "fine_tune",    "use_shared_estimators", "resume_training"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        tried = job_named(names[i]);
        const uint64_t usual = usual_digest(tried);
        int64_t n = 1;
        while (run_short(n, usual)) n++;
        print_message("%s: %d\n", tried->name, (int)n - 1);
        assert_true(n > 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_CASE(a_dependency_without_memory_is_reported_as_such_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
