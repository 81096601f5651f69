/* A training run at the end of an epoch, in a file. docs/formats.md describes it. */
#ifndef PHYLONN_NN_CHECKPOINT_H
#define PHYLONN_NN_CHECKPOINT_H

#include "core/metadata.h"
#include "nn/trainer.h"

enum { CHECKPOINT_MEMBERS = 4 };

/* Start from {0}, with the first four filled. */
typedef struct checkpoint {
    json_t *run; /* borrowed: metadata that say which run it is */
    int member_count;
    parameter_set *members[CHECKPOINT_MEMBERS]; /* the best weights of each that has begun */
    const char *names[CHECKPOINT_MEMBERS];      /* in the history */
    int member;                                 /* the one in training */
    training_state state;
    json_t *history;
} checkpoint;

void checkpoint_release(checkpoint *point);

/* Move on to `member`, with no epoch run. */
phylonn_status checkpoint_begin_member(phylonn_context *ctx, int member, checkpoint *point);

/* Before any work: fail if the file could not be written, or if that would destroy another run. */
phylonn_status checkpoint_check_path(phylonn_context *ctx, const char *path, bool resumes);

phylonn_status checkpoint_save(phylonn_context *ctx, const char *path, const checkpoint *point);

/* Fails unless the file is of the same run. Changes nothing if there is no file. */
phylonn_status checkpoint_load(phylonn_context *ctx, const char *path, checkpoint *point);

/* Whether there is a checkpoint at `path` whose run has no entry `key`. */
phylonn_status checkpoint_omits(phylonn_context *ctx, const char *path, const char *key,
                                bool *omits);

#endif
