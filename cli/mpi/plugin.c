/* MPI's own errors end the job, so their codes are not read. */
#include "plugin.h"

#include <limits.h>
#include <mpi.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>

static const double seconds_before_sleep = 0.01, seconds_before_abort = 5;

static struct {
    int rank, ranks;
    int (*is_interrupted)(void);
    int *counts, *starts;
    bool was_left;   /* a callback has failed because another rank had left */
    double deadline; /* 0 for none */
} job;

static bool await(MPI_Request *request)
{
    const double since = MPI_Wtime();
    for (int done = 0;;) {
        MPI_Test(request, &done, MPI_STATUS_IGNORE);
        if (done) return true;
        if (job.is_interrupted() || (job.deadline > 0 && MPI_Wtime() > job.deadline)) return false;
        if (MPI_Wtime() - since > seconds_before_sleep)
            nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    }
}

/* How many ranks are leaving, or -1 after a signal or the deadline. It precedes every exchange, so
 * that no rank blocks on one that has failed. */
static int roll_call(bool is_leaving)
{
    static int leaving; /* MPI may still write it after a signal */
    if (job.is_interrupted()) return -1;
    MPI_Request request;
    leaving = is_leaving;
    MPI_Iallreduce(MPI_IN_PLACE, &leaving, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &request);
    return await(&request) ? leaving : -1; /* NOLINT(*.MPI-Checker): it does not know MPI_Test */
}

static bool all_are_here(void)
{
    job.was_left = job.was_left || roll_call(false) != 0;
    return !job.was_left;
}

/* In pieces, since MPI counts with an int. */
static int gather(void *user, void *blocks, const int64_t *bytes)
{
    (void)user;
    if (!all_are_here()) return 1;
    int64_t total = 0;
    for (int r = 0; r < job.ranks; r++) total += bytes[r];
    for (int64_t piece = 0; piece < total; piece += INT_MAX) {
        int64_t at = -piece;
        for (int r = 0; r < job.ranks; r++) {
            job.starts[r] = (int)(at < 0 ? 0 : at > INT_MAX ? INT_MAX : at);
            at += bytes[r];
            job.counts[r] = (int)(at < 0 ? 0 : at > INT_MAX ? INT_MAX : at) - job.starts[r];
        }
        MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, (char *)blocks + piece, job.counts,
                       job.starts, MPI_BYTE, MPI_COMM_WORLD);
    }
    return 0;
}

/* A weight file is at most 1 GiB, so the count fits. */
static int sum(void *user, float *values, int64_t count)
{
    (void)user;
    if (!all_are_here()) return 1;
    MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
    return 0;
}

/* A launcher may bind several ranks to the same cores. */
static int64_t own_cores(MPI_Comm machine)
{
    cpu_set_t allowed;
    int users[CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) CPU_ZERO(&allowed);
    for (size_t core = 0; core < CPU_SETSIZE; core++) users[core] = CPU_ISSET(core, &allowed) != 0;
    MPI_Allreduce(MPI_IN_PLACE, users, CPU_SETSIZE, MPI_INT, MPI_SUM, machine);
    double cores = 1e-6;
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &allowed)) cores += 1.0 / users[core];
    return cores < 1 ? 1 : (int64_t)cores;
}

static int64_t start(phylonn_cluster *cluster, int (*is_interrupted)(void))
{
    int provided, local_rank;
    MPI_Comm machine;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &job.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &job.ranks);
    job.is_interrupted = is_interrupted;
    job.counts = malloc(2 * (size_t)job.ranks * sizeof *job.counts);
    if (!job.counts) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    job.starts = job.counts + job.ranks;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank);
    const int64_t cores = own_cores(machine);
    MPI_Comm_free(&machine);
    *cluster =
        (phylonn_cluster){sizeof *cluster, job.rank, job.ranks, local_rank, gather, sum, NULL};
    return cores;
}

static int finish(int code, bool has_failed, void (*explain)(void))
{
    free(job.counts);
    if (has_failed && !job.was_left) job.deadline = MPI_Wtime() + seconds_before_abort;
    int leaving = 0;
    while (leaving >= 0 && leaving < job.ranks) leaving = roll_call(true);
    if (leaving < 0 && !job.is_interrupted()) explain();
    /* Ending without MPI_Finalize() ends the job. MPI_Abort() can crash the mpirun of Open MPI 4.1.
     */
    if (leaving < 0) return code;
    int worst[] = {code, code && !job.was_left ? -job.rank : INT_MIN};
    MPI_Allreduce(MPI_IN_PLACE, worst, 2, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if (worst[1] == -job.rank) explain();
    MPI_Barrier(MPI_COMM_WORLD); /* a launcher kills the rest as soon as one rank has failed */
    MPI_Finalize();
    return worst[0];
}

const mpi_plugin phylonn_mpi_plugin = {start, finish};
