#include "ranks.h"

#include "files.h"
#include "job.h"
#include "messages.h"
#include "mpi/plugin.h"
#include "signals.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const mpi_plugin *plugin;
static phylonn_cluster cluster;
static int64_t own_cores;

static bool is_above(const char *variable, long least)
{
    const char *value = getenv(variable);
    return value && strtol(value, NULL, 10) > least;
}

/* Returns whether this is one of several ranks started by Open MPI's mpirun, or by srun with PMIx.
 */
static bool is_launched(void)
{
    return !getenv("PHYLONN_NO_MPI") &&
           (is_above("OMPI_COMM_WORLD_SIZE", 1) ||
            (getenv("PMIX_RANK") && is_above("SLURM_STEP_NUM_TASKS", 1)));
}

/* The variable by which some other launcher shows that this is one of several ranks, or NULL. Those
 * ranks cannot reach one another, so each would do the whole job. */
static const char *sign_of_other_launcher(void)
{
    /* MPICH, Intel MPI and srun --mpi=pmi2; MVAPICH; Flux; IBM's jsrun; Cray's PALS. */
    static const char *const sizes[] = {"PMI_SIZE", "MV2_COMM_WORLD_SIZE", "FLUX_JOB_SIZE",
                                        "JSM_NAMESPACE_SIZE", "PALS_LOCAL_SIZE"};
    static const char *const ranks[] = {"PMI_RANK", "PMI_ID", "PMIX_RANK", "PALS_RANKID",
                                        "ALPS_APP_PE"};
    /* Under srun --pty, a person's shell is the only task that runs anything. */
    if (getenv("PHYLONN_NO_MPI") || getenv("SLURM_PTY_PORT")) return NULL;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (is_above(sizes[i], 1)) return sizes[i];
    for (size_t i = 0; i < COUNT_OF(ranks); i++)
        if (is_above(ranks[i], 0)) return ranks[i];
    return is_above("SLURM_STEP_NUM_TASKS", 1) ? "SLURM_STEP_NUM_TASKS" : NULL;
}

/* With --shard, the user has shared out the work. */
static phylonn_status refuse_other_launcher(const arguments *args)
{
    const char *sign = args->shard ? NULL : sign_of_other_launcher();
    if (!sign) return PHYLONN_OK;
    return refuse_usage("phylonn was started as one of several ranks (%s is %s) by a launcher that "
                        "phylonn does not support, so every rank would do the whole job. Use Open "
                        "MPI's mpirun or srun --mpi=pmix, or give each rank its own --shard. If "
                        "the ranks run unrelated commands, set PHYLONN_NO_MPI=1",
                        sign, getenv(sign));
}

bool ranks_start(void)
{
    if (!is_launched()) return true;
    /* MPI's own components look for its symbols. */
    void *library = dlopen("libphylonn-mpi.so", RTLD_NOW | RTLD_GLOBAL | RTLD_NODELETE);
    plugin = library ? dlsym(library, "phylonn_mpi_plugin") : NULL;
    if (!plugin) {
        say("phylonn was started as several ranks, but the MPI plugin cannot be loaded (%s). "
            "Either it was built without Open MPI, or it is out of memory; --shard needs no MPI",
            dlerror());
        return false;
    }
    own_cores = plugin->start(&cluster, stop_signal);
    messages_set_rank(cluster.rank);
    if (cluster.rank && !freopen("/dev/null", "w", stdout)) say("/dev/null cannot be opened");
    return true;
}

bool ranks_are_several(void)
{
    return cluster.ranks > 1;
}

bool ranks_is_first(void)
{
    return cluster.rank == 0;
}

typedef struct introduction {
    uint64_t job, seed;
} introduction;

/* Checks that all ranks have the same job, and takes the first one's seed. Returns what is wrong,
 * or NULL. */
static const char *introduce(arguments *args, introduction *all, int64_t *bytes)
{
    if (!all || !bytes) return "out of memory";
    for (int64_t r = 0; r < cluster.ranks; r++) bytes[r] = sizeof *all;
    const uint64_t job = hash_add(HASH_START, args->job, strlen(args->job));
    all[cluster.rank] = (introduction){job + (args->has_seed ? 1 + args->seed : 0), args->seed};
    if (cluster.gather(cluster.user, all, bytes)) return "another rank stopped";
    for (int64_t r = 0; r < cluster.ranks; r++)
        if (all[r].job != all[0].job)
            return "the ranks have different options, or see different files; for separate jobs "
                   "under one launcher, set PHYLONN_NO_MPI=1";
    args->seed = all[0].seed;
    return NULL;
}

phylonn_status ranks_share(phylonn_context *ctx, arguments *args)
{
    const char *name = args->command->name;
    if (!ranks_are_several()) return refuse_other_launcher(args);
    if (!args->keeps_journal && !args->command->shares_ranks)
        return refuse_usage("%s cannot divide its work among several ranks; run it without mpirun",
                            name);
    if (args->reads_pipe)
        return refuse_usage("%s on several ranks needs files, not standard input or a pipe", name);
    if (prints_results(args))
        return refuse_usage("%s on several ranks needs -o FILE, and a file for any other output, "
                            "since a launcher hides a failure to write standard output",
                            name);
    introduction *all = calloc((size_t)cluster.ranks, sizeof *all);
    int64_t *bytes = calloc((size_t)cluster.ranks, sizeof *bytes);
    const char *problem = introduce(args, all, bytes);
    free(all);
    free(bytes);
    if (problem) return own_failure(PHYLONN_ERR_CANCELLED, problem);
    if (!args->threads) args->threads = own_cores;
    return phylonn_context_set_cluster(ctx, &cluster);
}

int ranks_finish(int code)
{
    return plugin ? plugin->finish(code, command_failure() != PHYLONN_OK, say_held_message) : code;
}
