#include "sequence/infer/evopf/evopf.h"

#include "core/options.h"
#include "sequence/infer/evopf/nodes.h"
#include "sequence/infer/network/fit.h"

static const char *const length_names[] = {"gamma", "lognormal", "none", NULL};

static phylonn_status design(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             json_t *metadata)
{
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "width", options->width, 128));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "pair_width", options->pair_width, 256));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "outer_width", options->outer_width, 32));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "heads", options->heads, 4));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "depth", options->depth, 12));
    const char *lengths = options->lengths ? options->lengths : metadata_text(metadata, "lengths");
    int chosen;
    RETURN_IF_FAILED(options_choose(ctx, "lengths", lengths, length_names, &chosen));
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "lengths", "%s", length_names[chosen]));
    return pair_loss_record(ctx, metadata, options->loss, LOSS_NONE);
}

static phylonn_status build(phylonn_context *ctx, phylonn_sequence_network *net)
{
    evopf_layout *layout = net->layout;
    evopf_encoder *e = &layout->encoder;
    const json_t *metadata = net->metadata;
    RETURN_IF_FAILED(sequence_size_restore(ctx, metadata, "width", EVOPF_MAX_WIDTH, &e->width));
    RETURN_IF_FAILED(sequence_size_restore(ctx, metadata, "pair_width", 1024, &e->pair_width));
    RETURN_IF_FAILED(sequence_size_restore(ctx, metadata, "outer_width", 64, &e->outer_width));
    RETURN_IF_FAILED(sequence_size_restore(ctx, metadata, "heads", 32, &e->heads));
    RETURN_IF_FAILED(sequence_size_restore(ctx, metadata, "depth", EVOPF_MAX_DEPTH, &e->depth));
    if (e->width % NODE_NORM_GROUPS || e->width % e->heads || e->pair_width % e->heads ||
        MAX(e->width, e->pair_width) / e->heads > ATTENTION_MAX_HEAD_WIDTH)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the width must be a multiple of %d, and the number of heads must divide "
                        "both the width and the pair width into parts of at most %d",
                        NODE_NORM_GROUPS, ATTENTION_MAX_HEAD_WIDTH);
    int lengths;
    RETURN_IF_FAILED(
        options_choose(ctx, "lengths", metadata_text(metadata, "lengths"), length_names, &lengths));
    RETURN_IF_FAILED(pair_loss_restore(ctx, metadata, &layout->loss));
    layout->heads = (merge_heads){.width = e->width, .lengths = (length_model)lengths};
    RETURN_IF_FAILED(encoder_declare(ctx, &net->parameters, net->letters, e));
    return heads_declare(ctx, &net->parameters, &layout->heads);
}

/* Training keeps every block, with its gradients; inference keeps one at a time. */
static phylonn_status check_size(phylonn_context *ctx, const phylonn_sequence_network *net,
                                 int64_t sequences, int64_t sites, bool is_training)
{
    const evopf_encoder *encoder = &((const evopf_layout *)net->layout)->encoder;
    double copies = is_training ? 2 * (double)encoder->depth : 1;
    return pass_check_size(ctx, net, sequences, sites,
                           copies * encoder_block_floats(encoder, sequences, sites), is_training);
}

void evopf_add_loss(tape *t, const phylonn_sequence_network *net,
                    const phylonn_alignment *alignment, const leaf_tree *tree)
{
    const evopf_layout *layout = net->layout;
    tree_merge merges[NETWORK_MAX_SEQUENCES];
    if (t->status == PHYLONN_OK)
        t->status = check_size(t->ctx, net, alignment->count, alignment->sites, true);
    if (t->status == PHYLONN_OK) t->status = merges_of(t->ctx, tree, OWN_ROOT, merges);
    if (t->status != PHYLONN_OK) return;
    evopf_state state = encoder_embed(t, &layout->encoder, alignment);
    for (int64_t block = 0; block < layout->encoder.depth; block++)
        state = encoder_block(t, &layout->encoder, block, state);
    heads_add_loss(t, &layout->heads, encoder_vectors(t, state), merges,
                   1 / (float)alignment->count);
    if (layout->loss != LOSS_NONE)
        add_pair_loss(t, layout->loss, linear(t, layout->encoder.distance, state.pairs), tree);
}

static phylonn_status train(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                            const evolver *source, phylonn_sequence_network *net)
{
    const evopf_encoder *encoder = &((const evopf_layout *)net->layout)->encoder;
    const phylonn_evolve_options *data = options->data;
    int64_t taxa = MAX(data->taxa, data->taxa_most), sites = MAX(data->sites, data->sites_most);
    if (!data->tree) RETURN_IF_FAILED(check_size(ctx, net, taxa, sites, true));
    const double rate = (options->from ? 0.01 : 0.1) / (double)encoder->width;
    const sequence_preset preset = {10000, {.epochs = 10, .batch = 8, .learning_rate = rate}};
    return sequence_fit_alignments(
        ctx, options, source, preset, evopf_add_loss,
        (double)encoder->depth * encoder_block_work(encoder, taxa, sites), net);
}

typedef struct encoding {
    network_pass pass;
    const float *distances; /* They last until the tape begins another pass. */
    node_pool nodes;
} encoding;

/* Moves `x` to `place`, which outlasts the tape's pass. */
static tensor keep(tape *t, const tensor *x, float *place)
{
    t->dev.kernels->add(t->dev.session, place, x->data, x->rows * x->columns, false);
    return (tensor){.data = place, .rows = x->rows, .columns = x->columns, .stride = x->columns};
}

static phylonn_status run_encoder(phylonn_context *ctx, const phylonn_alignment *alignment,
                                  encoding *out)
{
    const evopf_layout *layout = out->pass.net->layout;
    const evopf_encoder *encoder = &layout->encoder;
    tape *t = pass_begin(ctx, &out->pass, 0);
    t->team = out->pass.team;
    ctx_begin_stage(ctx, "encoding", encoder->depth);
    evopf_state state = encoder_embed(t, encoder, alignment);
    tensor residues, pairs;
    for (int64_t block = 0; block < encoder->depth; block++) {
        RETURN_IF_FAILED(t->status);
        residues = keep(t, state.residues, out->pass.carried);
        pairs = keep(t, state.pairs, out->pass.carried + residues.rows * residues.columns);
        RETURN_IF_FAILED(ctx_report(ctx, block));
        state = encoder_block(pass_begin(ctx, &out->pass, 0), encoder, block,
                              (evopf_state){state.sequences, state.sites, &residues, &pairs});
    }
    const float *vectors;
    RETURN_IF_FAILED(tape_read(t, encoder_vectors(t, state), &vectors));
    RETURN_IF_FAILED(tape_read(t, linear(t, encoder->distance, state.pairs), &out->distances));
    return nodes_open(ctx, &out->pass, &layout->heads, vectors, alignment->count, &out->nodes);
}

/* Runs the encoder on an alignment. Release the encoding whatever this returns. */
static phylonn_status encode(phylonn_context *ctx, const phylonn_sequence_network *net,
                             const phylonn_alignment *alignment, encoding *out)
{
    const evopf_encoder *encoder = &((const evopf_layout *)net->layout)->encoder;
    const int64_t n = alignment->count, sites = alignment->sites;
    *out = (encoding){0};
    RETURN_IF_FAILED(check_size(ctx, net, n, sites, false));
    RETURN_IF_FAILED(pass_open(
        ctx, net, (double)encoder->depth * encoder_block_work(encoder, n, sites),
        n * (sites + 1) * encoder->width + pairs_among(n) * encoder->pair_width, &out->pass));
    return run_encoder(ctx, alignment, out);
}

static void release_encoding(phylonn_context *ctx, encoding *code)
{
    if (code->pass.net) pass_close(ctx, &code->pass);
    nodes_close(&code->nodes);
}

static phylonn_status find_distances(phylonn_context *ctx, const phylonn_sequence_network *net,
                                     const phylonn_alignment *alignment, double *square)
{
    if (((const evopf_layout *)net->layout)->loss == LOSS_NONE)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "this network was not trained to estimate distances, so it gives only trees");
    encoding code;
    phylonn_status status = encode(ctx, net, alignment, &code);
    if (status == PHYLONN_OK)
        status = pairs_to_square(ctx, code.distances, alignment->count, square);
    release_encoding(ctx, &code);
    return status;
}

static phylonn_status find_trees(phylonn_context *ctx, const phylonn_sequence_network *net,
                                 const phylonn_alignment *alignment, uint64_t seed, int64_t count,
                                 leaf_tree_sink sink)
{
    encoding code;
    phylonn_status status = encode(ctx, net, alignment, &code);
    if (status == PHYLONN_OK) status = sample_merges(ctx, &code.nodes, seed, count, sink);
    release_encoding(ctx, &code);
    return status;
}

/* The density is of trees with a marked edge, the former root, so this sums over the edges. */
static phylonn_status sum_markings(phylonn_context *ctx, const encoding *code,
                                   const leaf_tree *tree, double *out)
{
    const merge_heads *heads = code->nodes.heads;
    tree_merge merges[NETWORK_MAX_SEQUENCES];
    *out = -INFINITY;
    for (int32_t marked = 0; marked < tree->count - 1; marked++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(merges_of(ctx, tree, marked, merges));
        tape *t = pass_begin(ctx, &code->pass, 0);
        heads_add_loss(t, heads, tape_input(t, code->nodes.vectors, tree->leaves, heads->width),
                       merges, 1);
        double loss;
        RETURN_IF_FAILED(tape_finish(t, &loss));
        if (!isfinite(loss))
            return ctx_fail(ctx, PHYLONN_ERR_NUMERIC, "the tree's log-probability is not finite");
        *out = softplus(*out + loss) - loss;
    }
    return PHYLONN_OK;
}

static phylonn_status find_log_probability(phylonn_context *ctx,
                                           const phylonn_sequence_network *net,
                                           const phylonn_alignment *alignment,
                                           const leaf_tree *tree, double *out)
{
    RETURN_IF_FAILED(check_size(ctx, net, alignment->count, alignment->sites, false));
    bool has_lengths = false;
    if (((const evopf_layout *)net->layout)->heads.lengths != LENGTHS_NONE)
        RETURN_IF_FAILED(require_lengths_or_none(ctx, tree, &has_lengths));
    encoding code;
    phylonn_status status = encode(ctx, net, alignment, &code);
    if (status == PHYLONN_OK)
        status = has_lengths ? sum_markings(ctx, &code, tree, out)
                             : topology_log_probability(ctx, &code.nodes, tree, out);
    release_encoding(ctx, &code);
    return status;
}

const sequence_kind evopf_kind = {.name = "evopf",
                                  .layout_size = sizeof(evopf_layout),
                                  .design = design,
                                  .build = build,
                                  .train = train,
                                  .distances = find_distances,
                                  .trees = find_trees,
                                  .log_probability = find_log_probability};
