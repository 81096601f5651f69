/* Runs Phyloformer on the host, for inference.
 *
 * The state is a row of tiles for each pair, with a token for each distinct column. A block is two
 * sweeps. One, by tiles of sites, only gathers the attention over pairs. The other, by pairs,
 * applies that and does everything else, up to the next block's attention over sites, while the row
 * is in the cache. Each sum lies within one task, so threads cannot change it. */
#include "core/memory.h"
#include "sequence/alignment/patterns.h"
#include "sequence/infer/phyloformer/phyloformer.h"

typedef struct sweeper {
    const parameter_set *parameters;
    const phyloformer_layout *layout;
    const kernel_table *kernels;
    site_patterns patterns;
    int64_t pairs, tiles;                               /* the second, in a row */
    int64_t tile_floats, message_floats, worker_floats; /* of one of each */
    float *state, *column_messages, *worker_scratch;
    float *symbols;   /* width x SYMBOLS */
    float *up, *down; /* the block's, in panels */
    float distance_bias;
    float *distances;
    int64_t block; /* -1 for the embedding */
} sweeper;

static tile_layer layer_at(const sweeper *s, linear_layer layer)
{
    return (tile_layer){parameter_values(s->parameters, layer.weight),
                        parameter_values(s->parameters, layer.bias)};
}

static tile_attention attention_at(const sweeper *s, const pooled_attention *layer, float *messages)
{
    return (tile_attention){.norm = layer_at(s, layer->norm),
                            .value = layer_at(s, layer->value),
                            .out = layer_at(s, layer->out),
                            .scores = layer_at(s, layer->scores),
                            .messages = messages};
}

static tile_attention column_attention(const sweeper *s, int64_t tile)
{
    return attention_at(s, &s->layout->blocks[s->block].columns,
                        s->column_messages + tile * s->message_floats);
}

/* Returns `count` tiles of a pair's row, from `tile`. */
static tile_run run_at(const sweeper *s, int64_t pair, int64_t tile, int64_t count)
{
    return (tile_run){s->state + (pair * s->tiles + tile) * s->tile_floats, count, s->tile_floats,
                      s->layout->width, s->layout->heads};
}

static void embed_symbols(const sweeper *s, alphabet letters)
{
    const tile_layer embedding = layer_at(s, s->layout->embedding);
    const int64_t width = s->layout->width;
    memset(s->symbols, 0, (size_t)(width * SYMBOLS) * sizeof *s->symbols);
    for (int64_t symbol = 0; symbol < SYMBOLS; symbol++) {
        for (int64_t row = 0; row < embedding_rows(letters); row++) {
            float share = embedding_share(letters, symbol, row);
            for (int64_t c = 0; c < width; c++)
                s->symbols[c * SYMBOLS + symbol] +=
                    share * MAX(embedding.weight[row * width + c] + embedding.bias[c], 0);
        }
    }
}

static void embed_pair(const sweeper *s, int64_t pair)
{
    int64_t later = 1;
    while (pairs_among(later + 1) <= pair) later++;
    const int64_t earlier = pair - pairs_among(later), width = s->layout->width;
    for (int64_t i = 0; i < s->patterns.count; i++) {
        float *token = run_at(s, pair, i / TILE_TOKENS, 1).first + i % TILE_TOKENS;
        const float *left = s->symbols + symbol_of(s->patterns.columns[i][earlier]);
        const float *right = s->symbols + symbol_of(s->patterns.columns[i][later]);
        for (int64_t c = 0; c < width; c++)
            token[c * TILE_TOKENS] = left[c * SYMBOLS] + right[c * SYMBOLS];
    }
}

static void finish_block(const sweeper *s, int64_t pair)
{
    const phyloformer_block *block = &s->layout->blocks[s->block];
    const tile_transition transition = {layer_at(s, block->norm),
                                        {s->up, layer_at(s, block->up).bias},
                                        {s->down, layer_at(s, block->down).bias},
                                        s->block + 1 == s->layout->depth};
    for (int64_t tile = 0; tile < s->tiles; tile++) {
        const tile_attention columns = column_attention(s, tile);
        const tile_run run = run_at(s, pair, tile, 1);
        s->kernels->tiles->spread(&columns, &run);
        s->kernels->tiles->transform(&transition, &run);
    }
}

static void begin_next_block(const sweeper *s, int64_t pair, float *own)
{
    tile_attention rows = attention_at(s, &s->layout->blocks[s->block + 1].rows, own);
    rows.counts = s->patterns.sites;
    const tile_run run = run_at(s, pair, 0, s->tiles);
    s->kernels->tiles->gather(&rows, &run, own + s->message_floats);
    s->kernels->tiles->spread(&rows, &run);
}

static float distance_of(const sweeper *s, int64_t pair)
{
    const tile_layer last = layer_at(s, s->layout->distance);
    const int64_t width = s->layout->width;
    double sum = 0, sites = 0;
    for (int64_t tile = 0; tile < s->tiles; tile++) {
        float outputs[TILE_TOKENS];
        const float *readout = run_at(s, pair, tile, 1).first + width * TILE_TOKENS;
        s->kernels->multiply_rowwise(NULL, &(product){.c = outputs,
                                                      .a = last.weight,
                                                      .b = run_at(s, pair, tile, 1).first,
                                                      .rows = 1,
                                                      .columns = TILE_TOKENS,
                                                      .inner = width,
                                                      .c_stride = TILE_TOKENS,
                                                      .a_stride = width,
                                                      .b_stride = TILE_TOKENS});
        for (int64_t i = 0; i < TILE_TOKENS; i++) {
            double count = s->patterns.sites[tile * TILE_TOKENS + i];
            sum +=
                count *
                activation_at(ACTIVATE_SOFTPLUS, outputs[i] + readout[i] + s->distance_bias).value;
            sites += count;
        }
    }
    return (float)(sum / sites);
}

static phylonn_status sweep_pair(phylonn_context *ctx, void *shared, int64_t worker, int64_t pair)
{
    const sweeper *s = shared;
    if (s->block < 0)
        embed_pair(s, pair);
    else
        finish_block(s, pair);
    if (s->block + 1 < s->layout->depth)
        begin_next_block(s, pair, s->worker_scratch + worker * s->worker_floats);
    else
        s->distances[pair] = distance_of(s, pair);
    return ctx_report(ctx, s->block < 0 ? 0 : s->block * s->pairs + pair);
}

static phylonn_status sweep_sites(phylonn_context *ctx, void *shared, int64_t worker, int64_t tile)
{
    const sweeper *s = shared;
    const tile_attention columns = column_attention(s, tile);
    tile_run run = run_at(s, 0, tile, s->pairs);
    run.step *= s->tiles;
    s->kernels->tiles->gather(&columns, &run, s->worker_scratch + worker * s->worker_floats);
    return ctx_poll(ctx);
}

static void cut_into_panels(const parameter_set *set, int64_t index, float *panels)
{
    const int64_t inputs = set->entries[index].rows, outputs = set->entries[index].columns;
    for (int64_t input = 0; input < inputs; input++)
        for (int64_t output = 0; output < outputs; output += TILE_PANEL)
            memcpy(panels + tile_panel_place(inputs, input, output),
                   parameter_values(set, index) + input * outputs + output,
                   TILE_PANEL * sizeof *panels);
}

/* Only the distance reads what the last block adds, so their two maps are made one. */
static void fold_distance(sweeper *s, linear_layer last)
{
    const tile_layer down = layer_at(s, last), distance = layer_at(s, s->layout->distance);
    const int64_t width = s->layout->width, wide = TILE_WIDENING * width;
    for (int64_t input = 0; input <= wide; input++) {
        const float *row = input < wide ? down.weight + input * width : down.bias;
        double sum = 0;
        for (int64_t c = 0; c < width; c++) sum += (double)row[c] * distance.weight[c];
        s->down[input] = (float)sum;
    }
    s->distance_bias = s->down[wide] + *distance.bias;
}

static phylonn_status sweep_blocks(phylonn_context *ctx, sweeper *s, thread_team *team)
{
    const phyloformer_layout *layout = s->layout;
    ctx_begin_stage(ctx, "encoding", layout->depth * s->pairs);
    s->block = -1;
    RETURN_IF_FAILED(team_for(team, s->pairs, sweep_pair, s));
    for (s->block = 0; s->block < layout->depth; s->block++) {
        cut_into_panels(s->parameters, layout->blocks[s->block].up.weight, s->up);
        if (s->block + 1 < layout->depth)
            cut_into_panels(s->parameters, layout->blocks[s->block].down.weight, s->down);
        else
            fold_distance(s, layout->blocks[s->block].down);
        RETURN_IF_FAILED(team_for(team, s->tiles, sweep_sites, s));
        RETURN_IF_FAILED(team_for(team, s->pairs, sweep_pair, s));
    }
    return ctx_report(ctx, layout->depth * s->pairs);
}

static void measure(sweeper *s, int64_t columns)
{
    const int64_t width = s->layout->width, heads = s->layout->heads;
    s->tiles = parts_of(columns, TILE_TOKENS);
    s->tile_floats = (width + heads) * TILE_TOKENS;
    s->message_floats = heads * width * TILE_TOKENS;
    s->worker_floats = s->message_floats + tile_scratch_floats(width, heads);
}

/* One block holds every array, and begins with the state. */
static phylonn_status allocate(phylonn_context *ctx, sweeper *s, int64_t workers)
{
    const int64_t width = s->layout->width, state = s->pairs * s->tiles * s->tile_floats;
    const int64_t messages = s->tiles * s->message_floats, own = workers * s->worker_floats;
    const int64_t weights = TILE_WIDENING * width * width;
    s->state = mem_alloc(ctx, state + messages + own + 2 * weights + width * SYMBOLS + s->pairs,
                         sizeof(float));
    if (!s->state) return PHYLONN_ERR_MEMORY;
    s->column_messages = s->state + state;
    s->worker_scratch = s->column_messages + messages;
    s->up = s->worker_scratch + own;
    s->down = s->up + weights;
    s->symbols = s->down + weights;
    s->distances = s->symbols + width * SYMBOLS;
    return PHYLONN_OK;
}

phylonn_status phyloformer_sweep(phylonn_context *ctx, const phylonn_sequence_network *net,
                                 const phylonn_alignment *alignment, double *square)
{
    sweeper s = {.parameters = &net->parameters,
                 .layout = net->layout,
                 .kernels = host_kernels(ctx),
                 .pairs = pairs_among(alignment->count)};
    thread_team *team = NULL;
    phylonn_status status =
        site_patterns_find(ctx, alignment, NULL, alignment->sites, TILE_TOKENS, &s.patterns);
    measure(&s, s.patterns.count);
    if (status == PHYLONN_OK) status = team_start(ctx, s.pairs, &team);
    if (status == PHYLONN_OK) status = allocate(ctx, &s, team_size(team));
    if (status == PHYLONN_OK) {
        embed_symbols(&s, alignment->letters);
        status = sweep_blocks(ctx, &s, team);
    }
    if (status == PHYLONN_OK) status = pairs_to_square(ctx, s.distances, alignment->count, square);
    team_stop(team);
    mem_free(s.state);
    site_patterns_release(&s.patterns);
    return status;
}

double phyloformer_sweep_floats(const phylonn_sequence_network *net, int64_t sequences,
                                int64_t sites)
{
    sweeper s = {.layout = net->layout};
    measure(&s, sites);
    return (double)s.tiles *
           ((double)pairs_among(sequences) * (double)s.tile_floats + (double)s.message_floats);
}
