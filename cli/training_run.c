#include "training_run.h"

#include "arguments.h"
#include "files.h"
#include "messages.h"
#include "ranks.h"

#include <stdlib.h>
#include <unistd.h>

int training_run(phylonn_context *ctx, arguments *args,
                 int (*train)(phylonn_context *ctx, arguments *args))
{
    char *beside = NULL;
    if (!args->train.checkpoint && is_plain_file(args->output)) {
        if (asprintf(&beside, "%s.checkpoint", args->output) < 0) {
            say("out of memory");
            return EXIT_REFUSED;
        }
        args->train.checkpoint = beside;
    }
    int code = train(ctx, args);
    free(beside);
    return code;
}

phylonn_status training_seed(phylonn_context *ctx, const arguments *args, uint64_t *seed)
{
    const char *checkpoint = args->train.checkpoint;
    bool resumes = args->resume && checkpoint && access(checkpoint, F_OK) == 0;
    if (args->resume && !resumes && !args->quiet)
        say("no checkpoint yet; starting from the beginning");
    if (resumes && !args->has_seed) return phylonn_checkpoint_seed(ctx, checkpoint, seed);
    *seed = arguments_seed(args);
    return PHYLONN_OK;
}

phylonn_status training_write_log(results *log, phylonn_status status, phylonn_table *history)
{
    if (status == PHYLONN_OK) status = results_write(log, history);
    phylonn_table_free(history);
    return status == PHYLONN_OK ? phylonn_output_commit(log->ctx, log->output) : status;
}

int training_finish(results *summary, const arguments *args, phylonn_status status)
{
    int code = results_close(summary, status);
    if (!ranks_is_first()) return code;
    const char *checkpoint = args->train.checkpoint; /* a run that diverged would do so again */
    if (checkpoint && (status == PHYLONN_OK || status == PHYLONN_ERR_NUMERIC))
        unlink(checkpoint);
    else if (checkpoint && status != PHYLONN_ERR_FORMAT && status != PHYLONN_ERR_ARGUMENT &&
             access(checkpoint, F_OK) == 0)
        say("to go on from %s, repeat its command with --resume", checkpoint);
    return code;
}
