/* Training one or more networks in turn, with a history of their losses and a checkpoint after each
 * epoch. The networks of one run are its members. docs/formats.md describes the checkpoint's
 * file. */
#ifndef PHYLONN_NN_CHECKPOINT_H
#define PHYLONN_NN_CHECKPOINT_H

#include "core/metadata.h"
#include "nn/trainer.h"

enum { CHECKPOINT_MEMBERS = 4 };

/* The state of a run. The owner fills the first five fields, and leaves the rest as zeros. */
typedef struct checkpoint {
    const char *path; /* The file, or NULL to save none. */
    json_t *run;      /* Metadata that say which run it is. They are borrowed. */
    int member_count;
    parameter_set *members[CHECKPOINT_MEMBERS]; /* The best weights of each so far. */
    const char *names[CHECKPOINT_MEMBERS];      /* Their names in the history. */
    int member;                                 /* The member that is being trained. */
    training_state state;
    json_t *history;
} checkpoint;

/* Fails if the file could not be written, or if writing it would destroy another run. Call it
 * before any work. */
phylonn_status checkpoint_check_path(phylonn_context *ctx, const char *path, bool resumes);

/* Starts the run at its first member. If `resumes` is set and the file exists, the run instead goes
 * on from there, and fails unless the file is of the same run. Release it whatever this returns. */
phylonn_status checkpoint_start(phylonn_context *ctx, checkpoint *point, bool resumes);

/* Moves on to `member`, which has run no epoch. */
phylonn_status checkpoint_begin_member(phylonn_context *ctx, int member, checkpoint *point);

/* Trains the current member for its remaining epochs. It sets the task's `after_epoch`. */
phylonn_status checkpoint_train(phylonn_context *ctx, checkpoint *point, training_task task);

/* Frees the state and the history. */
void checkpoint_release(checkpoint *point);

/* Finds whether there is a checkpoint at `path` whose run has no entry `key`. */
phylonn_status checkpoint_omits(phylonn_context *ctx, const char *path, const char *key,
                                bool *omits);

#endif
