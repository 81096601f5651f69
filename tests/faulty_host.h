/* Run a job in a host that runs short of memory, or cancels it, at every point in turn. */
#ifndef PHYLONN_TESTS_FAULTY_HOST_H
#define PHYLONN_TESTS_FAULTY_HOST_H

#include "support.h"

typedef phylonn_status (*host_job)(phylonn_context *own);

typedef struct faulty_host {
    _Atomic int64_t allocations, live_blocks;
    int64_t failing_allocation, polls, cancelling_poll;
} faulty_host;

static inline void *host_allocate(void *user, size_t bytes)
{
    faulty_host *host = user;
    if (++host->allocations == host->failing_allocation) return NULL;
    host->live_blocks++;
    return malloc(bytes);
}

static inline void host_release(void *user, void *block)
{
    ((faulty_host *)user)->live_blocks--;
    free(block);
}

static inline int host_poll(void *user, UNUSED const phylonn_progress *progress)
{
    faulty_host *host = user;
    return ++host->polls == host->cancelling_poll;
}

static inline phylonn_status host_run(faulty_host *host, host_job job)
{
    phylonn_context *own;
    RETURN_IF_FAILED(
        phylonn_context_create(&(phylonn_allocator){host_allocate, host_release, host}, &own));
    phylonn_context_set_threads(own, 1);
    phylonn_context_set_progress(own, host_poll, host);
    const phylonn_status status = job(own);
    phylonn_context_free(own);
    assert_int_equal(host->live_blocks, 0);
    return status;
}

static inline void assert_survives_faults(host_job job)
{
    faulty_host whole = {0};
    assert_ok(host_run(&whole, job));
    assert_true(whole.allocations > 1 && whole.polls > 0);
    for (int64_t n = 1; n <= whole.allocations; n++)
        if (host_run(&(faulty_host){.failing_allocation = n}, job) != PHYLONN_ERR_MEMORY)
            FAIL("the failure of allocation %d was hidden", (int)n);
    for (int64_t n = 1; n <= whole.polls; n++) {
        faulty_host host = {.cancelling_poll = n};
        const phylonn_status status = host_run(&host, job);
        assert_int_equal(status, host.polls >= n ? PHYLONN_ERR_CANCELLED : PHYLONN_OK);
    }
}

#endif
