#include "journal.h"

#include "files.h"
#include "messages.h"
#include "ranks.h"
#include "session.h"

#include <stdio.h>
#include <unistd.h>

/* Returns whether a later run might not meet this failure, so that the journal is worth keeping. */
static bool may_pass(phylonn_status failure)
{
    return failure == PHYLONN_ERR_CANCELLED || failure == PHYLONN_ERR_IO ||
           failure == PHYLONN_ERR_MEMORY || failure == PHYLONN_ERR_DEVICE;
}

int run_with_journal(phylonn_context *ctx, arguments *args)
{
    if (!args->keeps_journal || !(args->resume || ranks_are_several()))
        return session_run(ctx, args);
    if (!is_plain_file(args->output) || args->reads_pipe) {
        if (!args->resume) return session_run(ctx, args);
        return exit_status_for(
            ctx,
            refuse_usage(
                "--resume needs -o FILE, and the trees must come from files and not from a pipe"));
    }
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s.journal", args->output);
    phylonn_journal *journal;
    const uint64_t asked = args->seed;
    const phylonn_status status =
        phylonn_journal_open(ctx, path, args->job, args->resume, &args->seed, &journal);
    if (status != PHYLONN_OK) return exit_status_for(ctx, status);
    if (args->has_seed && args->seed != asked) {
        phylonn_journal_free(journal);
        say("%s belongs to a job with --seed %llu; repeat that job, or delete the file", path,
            (unsigned long long)args->seed);
        return EXIT_REFUSED;
    }
    phylonn_context_set_journal(ctx, journal);
    const int code = session_run(ctx, args);
    phylonn_context_set_journal(ctx, NULL);
    phylonn_journal_free(journal);
    if (!ranks_is_first()) return code;
    if (!may_pass(command_failure()))
        unlink(path);
    else if (access(path, F_OK) == 0)
        say("the finished work is saved in %s; to continue, repeat the command with --resume",
            path);
    return code;
}
