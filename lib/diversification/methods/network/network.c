#include "diversification/methods/network/network.h"

/* Declares the encoders' weights, under the names of the published ones. `*columns` gets the width
 * of their joint output. */
static phylonn_status declare_encoders(phylonn_context *ctx, const network_design *design,
                                       network_ends ends, neural_net *net, int64_t *columns)
{
    parameter_set *set = &net->parameters;
    int64_t readout = design_count(design, READOUT_WIDTH);
    *columns = 0;
    if (net->encoders & ENCODER_LTT) {
        net->ltt = (ltt_encoder){.features = ends.features,
                                 .width = design_count(design, LTT_WIDTH),
                                 .depth = design_count(design, LTT_DEPTH)};
        RETURN_IF_FAILED(ltt_declare(ctx, set, &net->ltt));
        *columns += net->ltt.width;
    }
    if (net->encoders & ENCODER_GNN) {
        net->gnn = (gnn_encoder){
            .depth = design_count(design, GNN_DEPTH),
            .facts = ends.facts,
            .losses = {design->values[LINK_WEIGHT], design->values[ENTROPY_WEIGHT], 1},
            .counts_padding = design->is_paper};
        gnn_set_widths(&net->gnn, design_count(design, GNN_WIDTH), design->values[POOLING_RATIO],
                       design_count(design, POOLED_NODES));
        RETURN_IF_FAILED(gnn_declare(ctx, set, &net->gnn));
        *columns += net->gnn.modules[GNN3_EMBED].outputs;
    }
    if (net->encoders & ENCODER_DNN) {
        net->dnn = (dnn_encoder){.width = design_count(design, DNN_WIDTH),
                                 .depth = design_count(design, DNN_DEPTH),
                                 .dropout = net->dropout,
                                 .facts = ends.facts};
        RETURN_IF_FAILED(dnn_declare(ctx, set, &net->dnn));
        *columns += net->dnn.outputs;
    }
    if (!(net->encoders & ENCODER_LSTM)) return PHYLONN_OK;
    net->lstm = (lstm_encoder){.width = design_count(design, LSTM_WIDTH),
                               .depth = design_count(design, LSTM_DEPTH),
                               .dropout = net->dropout,
                               .is_published = design->is_paper,
                               .facts = ends.facts};
    RETURN_IF_FAILED(lstm_encoder_declare(ctx, set, &net->lstm));
    *columns += readout;
    return linear_declare(ctx, set, "lin", net->lstm.width, readout, 1, &net->after_lstm);
}

phylonn_status network_create(phylonn_context *ctx, const network_design *design, unsigned encoders,
                              network_ends ends, neural_net *net)
{
    *net = (neural_net){.encoders = encoders, .dropout = design->values[DROPOUT]};
    parameter_set *set = &net->parameters;
    set->file_bytes = design->file_bytes;
    int64_t columns, readout = design_count(design, READOUT_WIDTH);
    RETURN_IF_FAILED(declare_encoders(ctx, design, ends, net, &columns));
    const char *name = encoders == ENCODER_LSTM ? "readout" : "output";
    if (encoders & ENCODER_GNN) {
        RETURN_IF_FAILED(linear_declare(ctx, set, "lin1", columns, readout, 1, &net->hidden));
        name = "lin2";
        columns = readout;
    }
    /* Small, so that the first answer is close to the prior. */
    float gain = design->is_paper && design->head != HEAD_POSTERIOR ? 1 : 0.3F;
    RETURN_IF_FAILED(linear_declare(ctx, set, name, columns, ends.outputs, gain, &net->output));
    return parameters_allocate(ctx, set);
}

void network_randomise(neural_net *net, int64_t most_tips, uint64_t seed)
{
    parameters_randomise(&net->parameters, seed);
    for (int64_t k = 0; !net->lstm.is_published && k < net->lstm.depth; k++)
        lstm_spread_memory(&net->parameters, net->lstm.layers[k],
                           (double)MIN(most_tips, LSTM_MEMORY_STEPS));
}

tensor *network_forward(tape *t, const neural_net *net, const example_batch *batch)
{
    tensor *pieces[4] = {0};
    int64_t count = 0;
    if (net->encoders & ENCODER_LTT) pieces[count++] = ltt_encode(t, &net->ltt, batch);
    if (net->encoders & ENCODER_GNN)
        pieces[count++] = gnn_encode(t, &net->gnn, gnn_input(t, &net->gnn, batch));
    if (net->encoders & ENCODER_DNN) pieces[count++] = dnn_encode(t, &net->dnn, batch);
    if (net->encoders & ENCODER_LSTM)
        pieces[count++] =
            linear(t, net->after_lstm, dropout(t, lstm_encode(t, &net->lstm, batch), net->dropout));
    tensor *x = count > 1 ? concatenate(t, pieces, count) : pieces[0];
    if (net->encoders & ENCODER_GNN)
        x = dropout(t, linear_gelu(t, net->hidden, dropout(t, x, net->dropout), NULL),
                    net->dropout);
    else if (net->encoders == ENCODER_LSTM)
        x = dropout(t, gelu(t, x), net->dropout);
    return linear(t, net->output, x);
}

unsigned encoder_parts(unsigned encoders, bool shape_informs)
{
    return (encoders & ENCODER_LTT && shape_informs ? PART_SHAPE : 0U) |
           (encoders & ENCODER_DNN ? PART_STATISTICS : 0U) |
           (encoders & (ENCODER_GNN | ENCODER_LSTM) ? PART_TREE : 0U);
}

int64_t network_chunk(const phylonn_context *ctx, const neural_net *net)
{
    if (!(net->encoders & (ENCODER_GNN | ENCODER_LSTM))) return 128;
    if (device_kernels(ctx)->memory) return 16;
    return net->encoders & ENCODER_GNN ? 1 : 4;
}

double network_work(const neural_net *net, double trees, double tips)
{
    double weights = (double)net->parameters.trained_size;
    if (net->encoders & ENCODER_GNN)
        return 4 * weights * tips; /* two nodes a tip, and the pooling */
    return weights * (net->encoders & ENCODER_LSTM ? tips : trees);
}
