#include "training_run.h"

#include "arguments.h"
#include "files.h"
#include "messages.h"
#include "outputs.h"
#include "ranks.h"

#include <unistd.h>

phylonn_status training_open(session *s, arguments *args)
{
    if (!args->train.checkpoint && is_plain_file(args->output)) {
        snprintf(s->checkpoint, sizeof s->checkpoint, "%s.checkpoint", args->output);
        args->train.checkpoint = args->train_sequences.checkpoint = s->checkpoint;
    }
    RETURN_IF_FAILED(open_summary(s));
    RETURN_IF_FAILED(phylonn_output_open(s->ctx, args->output, &s->weights));
    if (args->log)
        RETURN_IF_FAILED(results_open(&s->second, args->log, NULL, PHYLONN_TSV, show_columns));
    return open_figures(s);
}

phylonn_status training_seed(phylonn_context *ctx, const arguments *args, uint64_t *seed)
{
    const char *checkpoint = args->train.checkpoint;
    const bool resumes = args->train.resume && checkpoint && access(checkpoint, F_OK) == 0;
    if (args->train.resume && !resumes && !args->quiet)
        say("there is no checkpoint yet, so training starts from the beginning");
    if (resumes && !args->has_seed) return phylonn_checkpoint_seed(ctx, checkpoint, seed);
    *seed = arguments_seed(args);
    return PHYLONN_OK;
}

phylonn_status training_save(session *s)
{
    phylonn_status status = save_network(s);
    if (status != PHYLONN_OK || !s->args->log) return status;
    status = s->network
                 ? phylonn_estimator_history(s->ctx, s->network, &s->history)
                 : phylonn_sequence_network_history(s->ctx, s->new_sequence_network, &s->history);
    if (status == PHYLONN_OK) status = results_write(&s->second, s->history);
    /* The log is committed now, so that it is not lost if the figures cannot be written. */
    return results_finish(&s->second, status);
}

void training_conclude(const arguments *args, phylonn_status status)
{
    const char *checkpoint = args->train.checkpoint;
    if (!checkpoint || !ranks_is_first()) return;
    if (status == PHYLONN_OK || status == PHYLONN_ERR_NUMERIC)
        unlink(checkpoint); /* a run that diverged would do so again */
    else if (status != PHYLONN_ERR_FORMAT && status != PHYLONN_ERR_ARGUMENT &&
             access(checkpoint, F_OK) == 0)
        say("the training so far is saved in %s; to continue, repeat the command with --resume",
            checkpoint);
}
