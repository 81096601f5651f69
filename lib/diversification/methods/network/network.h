/* One network that is trained as a whole: an encoder, or a stack of three, and its readout. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_NETWORK_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_NETWORK_H

#include "diversification/methods/network/design.h"
#include "diversification/methods/network/encoders/encoders.h"

/* What a network's sizes depend on, besides its design. */
typedef struct network_ends {
    int64_t features, outputs;
    clade_facts facts;
} network_ends;

/* A network's layers and weights. Only the encoders in the set `encoders` are used. */
typedef struct neural_net {
    unsigned encoders;
    ltt_encoder ltt;
    gnn_encoder gnn;
    dnn_encoder dnn;
    lstm_encoder lstm;
    double dropout;
    linear_layer after_lstm, hidden, output;
    parameter_set parameters;
} neural_net;

/* Creates a network whose weights are all 0. Release its `parameters` even if this fails. */
phylonn_status network_create(phylonn_context *ctx, const network_design *design, unsigned encoders,
                              network_ends ends, neural_net *net);

/* Draws the weights from which training starts. `most_tips` is the size of the largest tree. */
void network_randomise(neural_net *net, int64_t most_tips, uint64_t seed);

/* Runs the network, and returns a row of outputs for each example. */
tensor *network_forward(tape *t, const neural_net *net, const example_batch *batch);

/* Returns the parts of an example that these encoders read, besides the features of its times. */
unsigned encoder_parts(unsigned encoders, bool shape_informs);

/* Returns how many trees to give the network at once outside training, so as to bound its
 * memory. */
int64_t network_chunk(const phylonn_context *ctx, const neural_net *net);

/* Returns about how many multiply-adds a forward pass takes, for `trees` that have `tips` in
 * all. */
double network_work(const neural_net *net, double trees, double tips);

#endif
