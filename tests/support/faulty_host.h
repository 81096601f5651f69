/* Runs a job in a host that runs short of memory, or cancels it, at every point in turn. */
#ifndef PHYLONN_TESTS_FAULTY_HOST_H
#define PHYLONN_TESTS_FAULTY_HOST_H

#include "support/support.h"

#include <unistd.h>

typedef phylonn_status (*host_job)(phylonn_context *own);

typedef enum host_fault { HOST_SHORTAGE, HOST_CANCELLING } host_fault;

/* A host program that commits one fault. Each allocation, or each poll, is a chance to commit
 * it. */
typedef struct faulty_host {
    host_fault fault;
    int64_t at; /* the number of the chance that it takes, from 1; or 0 for none */
    _Atomic int64_t chances, live_blocks;
} faulty_host;

/* Counts a chance of this fault, and returns whether the host takes it. */
static inline bool host_strikes(faulty_host *host, host_fault fault)
{
    return host->fault == fault && ++host->chances == host->at;
}

static inline void *host_allocate(void *user, size_t bytes)
{
    faulty_host *host = user;
    if (host_strikes(host, HOST_SHORTAGE)) return NULL;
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
    return host_strikes(user, HOST_CANCELLING);
}

/* Returns the sum of the two lowest free file descriptors, which rises if one is left open. */
static inline int free_descriptors_sum(void)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    close(ends[1]);
    return ends[0] + ends[1];
}

/* Runs a job with the fault at one chance, and checks that it reports the fault if it met it, and
 * leaks nothing. Returns the number of chances that the job gave. */
static inline int64_t host_run(host_job action, host_fault fault, int64_t at, int64_t threads)
{
    faulty_host host = {.fault = fault, .at = at};
    const int descriptors = free_descriptors_sum();
    char message[MESSAGE_SIZE] = "out of memory";
    phylonn_context *own;
    phylonn_status status =
        phylonn_context_create(&(phylonn_allocator){host_allocate, host_release, &host}, &own);
    if (status == PHYLONN_OK) {
        phylonn_context_set_threads(own, threads);
        phylonn_context_set_progress(own, host_poll, &host);
        status = action(own);
        memcpy(message, own->message, sizeof message);
    }
    phylonn_context_free(own);
    const phylonn_status expected = !at || host.chances < at ? PHYLONN_OK
                                    : fault == HOST_SHORTAGE ? PHYLONN_ERR_MEMORY
                                                             : PHYLONN_ERR_CANCELLED;
    if (status != expected || host.live_blocks || free_descriptors_sum() != descriptors)
        FAIL("%s %d, on %d threads, gave status %d (%s) and left %d blocks, or a descriptor",
             fault == HOST_SHORTAGE ? "allocation" : "poll", (int)at, (int)threads, status, message,
             (int)host.live_blocks);
    return host.chances;
}

/* Runs a job with the fault at every chance in turn, and returns the number of chances. On several
 * threads their order varies, so only some are tried there. */
static inline int64_t assert_survives(host_job action, host_fault fault)
{
    const int64_t chances = host_run(action, fault, 0, 1);
    for (int64_t n = 1; n <= chances; n++) assert_true(host_run(action, fault, n, 1) >= n);
    for (int64_t n = 1; host_run(action, fault, n, 3) >= n;) n += 1 + n / 4;
    return chances;
}

static inline void assert_survives_faults(host_job action)
{
    assert_true(assert_survives(action, HOST_SHORTAGE) > 1);
    assert_true(assert_survives(action, HOST_CANCELLING) > 0);
}

#endif
