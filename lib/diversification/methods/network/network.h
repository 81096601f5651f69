/* One network that is trained as a whole: an encoder, or a stack of three, and its readout. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_NETWORK_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_NETWORK_H

#include "diversification/methods/network/design.h"
#include "diversification/methods/network/encoders/dnn.h"
#include "diversification/methods/network/encoders/gnn.h"
#include "diversification/methods/network/encoders/lstm.h"
#include "diversification/methods/network/encoders/ltt.h"

/* What a network's sizes depend on, besides its design. */
typedef struct network_ends {
    int64_t features, outputs;
    clade_facts facts;
} network_ends;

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

/* All weights start at 0. Release `parameters` whatever this returns. */
phylonn_status network_create(phylonn_context *ctx, const network_design *design, unsigned encoders,
                              network_ends ends, neural_net *net);

void network_randomise(neural_net *net, int64_t most_tips, uint64_t seed);

/* A row of outputs for each example. */
tensor *network_forward(tape *t, const neural_net *net, const example_batch *batch);

/* The parts of an example that these encoders read. */
unsigned encoder_parts(unsigned encoders, bool shape_informs);

/* How many trees to give it at once outside training, to bound its memory. */
int64_t network_chunk(const phylonn_context *ctx, const neural_net *net);

/* Roughly, the multiply-adds of a forward pass over `trees` that have `tips` in all. */
double network_work(const neural_net *net, double trees, double tips);

#endif
