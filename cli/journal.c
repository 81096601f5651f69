#include "journal.h"

#include "files.h"
#include "messages.h"
#include "ranks.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Returns whether a later run might not meet this failure, so that the journal is worth keeping. */
static bool may_pass(phylonn_status failure)
{
    return failure == PHYLONN_ERR_CANCELLED || failure == PHYLONN_ERR_IO ||
           failure == PHYLONN_ERR_MEMORY || failure == PHYLONN_ERR_DEVICE;
}

static int run_journalled(phylonn_context *ctx, const command *chosen, arguments *args,
                          const char *path)
{
    phylonn_journal *journal;
    const uint64_t asked = args->seed;
    const phylonn_status status =
        phylonn_journal_open(ctx, path, args->job, args->resume, &args->seed, &journal);
    if (status != PHYLONN_OK) return exit_status_for(ctx, status);
    if (args->has_seed && args->seed != asked) {
        phylonn_journal_free(journal);
        say("%s is of a job with --seed %llu; repeat that job, or delete the file", path,
            (unsigned long long)args->seed);
        return EXIT_REFUSED;
    }
    phylonn_context_set_journal(ctx, journal);
    const int code = chosen->run(ctx, args);
    phylonn_context_set_journal(ctx, NULL);
    phylonn_journal_free(journal);
    if (!ranks_is_first()) return code;
    if (!may_pass(command_failure()))
        unlink(path);
    else if (access(path, F_OK) == 0)
        say("to go on from %s, repeat its command with --resume", path);
    return code;
}

int run_with_journal(phylonn_context *ctx, const command *chosen, arguments *args)
{
    const bool can_keep = is_plain_file(args->output) && !args->reads_pipe;
    if (chosen->keeps_journal && args->resume && !can_keep) {
        say("--resume needs -o FILE, and trees from files");
        return EXIT_USAGE;
    }
    if (!chosen->keeps_journal || !can_keep || !(args->resume || ranks_are_several()))
        return chosen->run(ctx, args);
    char *path;
    if (asprintf(&path, "%s.journal", args->output) < 0) {
        say("out of memory");
        return EXIT_REFUSED;
    }
    const int code = run_journalled(ctx, chosen, args, path);
    free(path);
    return code;
}
