#include "ranks.h"

#include "mpi/plugin.h"
#include "progress.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const mpi_plugin *plugin;
static phylonn_cluster cluster;
static int64_t own_cores;
static char held[MESSAGE_BYTES];

static bool is_above_one(const char *variable)
{
    const char *value = getenv(variable);
    return value && strtol(value, NULL, 10) > 1;
}

/* By Open MPI's mpirun, or by srun with PMIx. */
static bool is_launched(void)
{
    return !getenv("PHYLONN_NO_MPI") &&
           (is_above_one("OMPI_COMM_WORLD_SIZE") ||
            (getenv("PMIX_RANK") && is_above_one("SLURM_STEP_NUM_TASKS")));
}

bool ranks_start(void)
{
    if (!is_launched()) return true;
    /* MPI's own components look for its symbols. */
    void *library = dlopen("libphylonn-mpi.so", RTLD_NOW | RTLD_GLOBAL | RTLD_NODELETE);
    plugin = library ? dlsym(library, "phylonn_mpi_plugin") : NULL;
    if (!plugin) {
        say("started as several ranks, but without MPI (%s); build with Open MPI, or use --shard",
            dlerror());
        return false;
    }
    own_cores = plugin->start(&cluster, progress_signal);
    if (cluster.rank && !freopen("/dev/null", "w", stdout)) ranks_hold_message("no /dev/null");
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

void ranks_hold_message(const char *message)
{
    snprintf(held, sizeof held, "rank %lld: %s", (long long)cluster.rank, message);
}

typedef struct introduction {
    uint64_t job, seed;
} introduction;

/* FNV-1a. */
static uint64_t hash_of(const char *text)
{
    uint64_t hash = 0xCBF29CE484222325;
    while (*text) hash = (hash ^ (unsigned char)*text++) * 0x100000001B3;
    return hash;
}

/* NULL, or what is wrong. */
static const char *introduce(arguments *args, introduction *all, int64_t *bytes)
{
    if (!all || !bytes) return "out of memory";
    for (int64_t r = 0; r < cluster.ranks; r++) bytes[r] = sizeof *all;
    all[cluster.rank] =
        (introduction){hash_of(args->job) + (args->has_seed ? 1 + args->seed : 0), args->seed};
    if (cluster.gather(cluster.user, all, bytes)) return "another rank stopped";
    for (int64_t r = 0; r < cluster.ranks; r++)
        if (all[r].job != all[0].job)
            return "the ranks have different options, or see different files; for separate jobs "
                   "under one launcher, set PHYLONN_NO_MPI=1";
    args->seed = all[0].seed;
    return NULL;
}

int ranks_share(phylonn_context *ctx, const command *chosen, arguments *args)
{
    if (!ranks_are_several()) return -1;
    if (!chosen->shares_ranks || args->reads_pipe) {
        say(chosen->shares_ranks ? "%s on several ranks needs files, not standard input or a pipe"
                                 : "%s does not share out its work; run it without mpirun",
            chosen->name);
        return EXIT_USAGE;
    }
    introduction *all = calloc((size_t)cluster.ranks, sizeof *all);
    int64_t *bytes = calloc((size_t)cluster.ranks, sizeof *bytes);
    const char *complaint = introduce(args, all, bytes);
    free(all);
    free(bytes);
    if (complaint) {
        say("%s", complaint);
        return EXIT_REFUSED;
    }
    if (!args->threads) args->threads = own_cores;
    const phylonn_status status = phylonn_context_set_cluster(ctx, &cluster);
    return status == PHYLONN_OK ? -1 : exit_status_for(ctx, status);
}

static void say_held_message(void)
{
    if (ranks_is_first()) return;
    cluster.rank = 0; /* so that it may speak */
    say("%s", held);
}

int ranks_finish(int code)
{
    return plugin ? plugin->finish(code, command_failure() != PHYLONN_OK, say_held_message) : code;
}
