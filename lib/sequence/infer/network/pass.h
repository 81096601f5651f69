/* What one inference of a sequence network holds: threads, their tapes, and the device's memory. */
#ifndef PHYLONN_SEQUENCE_INFER_NETWORK_PASS_H
#define PHYLONN_SEQUENCE_INFER_NETWORK_PASS_H

#include "sequence/infer/network/network.h"

typedef struct network_pass {
    const phylonn_sequence_network *net;
    thread_team *team;
    tape *tapes; /* one for each worker */
    device_view weights;
    float *carried; /* on the device: what must outlast a tape's pass */
} network_pass;

/* Chooses a device for `work` multiply-adds, and opens the tapes on it. Close the pass whatever
 * this returns. */
phylonn_status pass_open(phylonn_context *ctx, const phylonn_sequence_network *net, double work,
                         int64_t carried_floats, network_pass *pass);
void pass_close(phylonn_context *ctx, network_pass *pass);

/* Begins that worker's tape afresh, and returns it. */
tape *pass_begin(phylonn_context *ctx, const network_pass *pass, int64_t worker);

enum { NETWORK_MAX_SEQUENCES = 200, NETWORK_MAX_SITES = 10000 };

/* Fails with PHYLONN_ERR_LIMIT beyond those limits, below 3 sequences, or if `floats` floats take
 * more than 4 GB, or 16 GB in training. */
phylonn_status pass_check_size(phylonn_context *ctx, const phylonn_sequence_network *net,
                               int64_t sequences, int64_t sites, double floats, bool is_training);

#endif
