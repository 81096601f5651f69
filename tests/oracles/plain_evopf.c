#include "oracles/plain_evopf.h"

#include "support/support.h"

enum { MOST = 24 }; /* of sequences, sites, pairs or nodes */

static const parameter_set *set;

static double *numbers(int64_t count)
{
    return test_memory(count, sizeof(double));
}

/* `bias` is -1 for none. */
static double *map(int64_t weight, int64_t bias, const double *x)
{
    const parameter *entry = &set->entries[weight];
    double *y = numbers(entry->columns);
    for (int64_t j = 0; j < entry->columns; j++) {
        y[j] = bias < 0 ? 0 : parameter_values(set, bias)[j];
        for (int64_t i = 0; i < entry->rows; i++)
            y[j] += x[i] * parameter_values(set, weight)[i * entry->columns + j];
    }
    return y;
}

static double *dense(linear_layer layer, const double *x)
{
    return map(layer.weight, layer.bias, x);
}

static double *rectified(linear_layer layer, const double *x)
{
    double *y = dense(layer, x);
    for (int64_t j = 0; j < set->entries[layer.bias].columns; j++) y[j] = fmax(y[j], 0);
    return y;
}

static double *normal(linear_layer layer, const double *x, int64_t groups)
{
    int64_t width = set->entries[layer.bias].columns, size = width / groups;
    double *y = numbers(width);
    for (int64_t j = 0; j < width; j++) {
        double mean = 0, square = 0;
        for (int64_t i = j / size * size; i < (j / size + 1) * size; i++) {
            mean += x[i] / (double)size;
            square += x[i] * x[i] / (double)size;
        }
        y[j] = parameter_values(set, layer.weight)[j] * (x[j] - mean) /
                   sqrt(square - mean * mean + 1e-5) +
               parameter_values(set, layer.bias)[j];
    }
    return y;
}

static void add_to(double *y, const double *x, double factor, int64_t count)
{
    for (int64_t i = 0; i < count; i++) y[i] += factor * x[i];
}

static void attend_among(const gated_attention *layer, double **x, int64_t count, int64_t heads,
                         double *bias[MOST][MOST], bool has_sigmoid)
{
    int64_t width = set->entries[layer->out.bias].columns, size = width / heads;
    double *inputs[MOST], *gates[MOST];
    for (int64_t i = 0; i < count; i++) {
        inputs[i] = map(layer->inputs, -1, normal(layer->norm, x[i], 1));
        gates[i] = dense(layer->gate, normal(layer->norm, x[i], 1));
    }
    for (int64_t i = 0; i < count; i++) {
        double *y = numbers(width);
        for (int64_t head = 0; head < heads; head++) {
            double shares[MOST], sum = 0;
            for (int64_t j = 0; j < count; j++) {
                double score = bias && i != j ? bias[i][j][head] : 0;
                for (int64_t e = head * size; e < (head + 1) * size; e++)
                    score += inputs[i][e] * inputs[j][width + e] / sqrt((double)size);
                sum += shares[j] = exp(score);
            }
            for (int64_t j = 0; j < count; j++)
                add_to(y + head * size, inputs[j] + 2 * width + head * size, shares[j] / sum, size);
        }
        if (!bias) y = map(layer->mixing, -1, y);
        for (int64_t e = 0; e < width; e++)
            y[e] *= has_sigmoid ? 1 / (1 + exp(-gates[i][e])) : gates[i][e];
        add_to(x[i], dense(layer->out, y), 1, width);
    }
}

static void pass_through(const transition *layer, double *x, int64_t width)
{
    add_to(x, dense(layer->down, rectified(layer->up, normal(layer->norm, x, 1))), 1, width);
}

/* The mean of x y' and y x'. */
static double *symmetric_outer(const double *x, const double *y, int64_t size)
{
    double *outer = numbers(size * size);
    for (int64_t i = 0; i < size; i++) {
        add_to(outer + i * size, y, x[i] / 2, size);
        add_to(outer + i * size, x, y[i] / 2, size);
    }
    return outer;
}

typedef struct plain_state {
    int64_t n, sites;
    double *m[MOST][MOST], *z[MOST][MOST];
} plain_state;

static void run_block(const evopf_encoder *e, const evopf_block *block, plain_state *s)
{
    double *bias[MOST][MOST] = {0}, *a[MOST][MOST] = {0}, *group[MOST] = {0};
    for (int64_t i = 0; i < s->n; i++)
        for (int64_t j = 0; j < i; j++)
            bias[i][j] = bias[j][i] = map(block->bias, -1, normal(block->bias_norm, s->z[i][j], 1));
    for (int64_t site = 0; site < s->sites; site++) {
        for (int64_t i = 0; i < s->n; i++) group[i] = s->m[i][site];
        attend_among(&block->columns, group, s->n, e->heads, bias, true);
    }
    int64_t pairs = 0, side = e->outer_width;
    for (int64_t i = 0; i < s->n; i++) {
        attend_among(&block->rows, s->m[i], s->sites, e->heads, NULL, true);
        for (int64_t site = 0; site < s->sites; site++) {
            pass_through(&block->residue_transition, s->m[i][site], e->width);
            a[i][site] = dense(block->outer_in, normal(block->outer_norm, s->m[i][site], 1));
        }
        for (int64_t j = 0; j < i; j++) {
            double *mean = numbers(side * side);
            for (int64_t site = 0; site < s->sites; site++)
                add_to(mean, symmetric_outer(a[i][site], a[j][site], side), 1 / (double)s->sites,
                       side * side);
            add_to(group[pairs++] = s->z[i][j], dense(block->outer_out, mean), 1, e->pair_width);
        }
    }
    attend_among(&block->pairs, group, pairs, e->heads, NULL, false);
    for (int64_t p = 0; p < pairs; p++)
        pass_through(&block->pair_transition, group[p], e->pair_width);
}

static double *input_of(char residue)
{
    static const char order[] = "ARNDCQEGHILKMFPSTWYVX-^";
    const char *shared = residue == 'B' ? "DN" : residue == 'Z' ? "EQ" : "ARNDCQEGHILKMFPSTWYVX";
    double *x = numbers(23);
    if (!strchr("BZX", residue)) x[strchr(order, residue) - order] = 1;
    for (const char *at = shared; strchr("BZX", residue) && *at; at++)
        x[strchr(order, *at) - order] = 1 / (double)strlen(shared);
    return x;
}

double *plain_vectors(const phylonn_sequence_network *net, const phylonn_alignment *alignment)
{
    const evopf_encoder *e = &((const evopf_layout *)net->layout)->encoder;
    plain_state s = {.n = alignment->count, .sites = alignment->sites + 1};
    double *means[MOST], *vectors = numbers(2 * s.n * e->width);
    if (s.sites > MOST || pairs_among(s.n) > MOST) FAIL("too large for the oracle");
    set = &net->parameters;
    for (int64_t i = 0; i < s.n; i++) {
        const char *row = format_text("^%s", alignment_row(alignment, i));
        means[i] = numbers(e->pair_width);
        for (int64_t site = 0; site < s.sites; site++) {
            s.m[i][site] = rectified(e->residue_input, input_of(row[site]));
            add_to(means[i], rectified(e->pair_input, input_of(row[site])), 1 / (double)s.sites,
                   e->pair_width);
        }
        for (int64_t j = 0; j < i; j++) {
            add_to(s.z[i][j] = numbers(e->pair_width), means[i], 1, e->pair_width);
            add_to(s.z[i][j], means[j], 1, e->pair_width);
        }
    }
    for (int64_t block = 0; block < e->depth; block++) run_block(e, &e->blocks[block], &s);
    for (int64_t i = 0; i < s.n; i++)
        for (int64_t site = 0; site < s.sites; site++)
            add_to(vectors + i * e->width, s.m[i][site], 1 / (double)s.sites, e->width);
    return vectors;
}

static double log_gamma_density(const double *r, double x)
{
    double shape = 1.0001 + log1p(exp(r[0])), rate = 1e-4 + log1p(exp(r[1]));
    x = fmax(x, 1e-4);
    return shape * log(rate) + (shape - 1) * log(x) - rate * x - lgamma(shape);
}

static double log_beta_density(const merge_heads *heads, const double *x, const double *y,
                               double share)
{
    int64_t c = heads->width;
    double *xy = numbers(c * c), *yx = numbers(c * c), shapes[2];
    for (int64_t i = 0; i < c; i++) {
        add_to(xy + i * c, y, x[i], c);
        add_to(yx + i * c, x, y[i], c);
    }
    for (int k = 0; k < 2; k++)
        shapes[k] =
            1.0001 + log1p(exp((dense(heads->balance, xy)[k] + dense(heads->balance, yx)[!k]) / 2));
    share = fmin(fmax(share, 1e-4), 1 - 1e-4);
    return (shapes[0] - 1) * log(share) + (shapes[1] - 1) * log(1 - share) +
           lgamma(shapes[0] + shapes[1]) - lgamma(shapes[0]) - lgamma(shapes[1]);
}

/* Nodes keep the tree's own numbers. */
double plain_log_density(const phylonn_sequence_network *net, double *vectors,
                         const leaf_tree *tree)
{
    const merge_heads *heads = &((const evopf_layout *)net->layout)->heads;
    const leaf_node *nodes = tree->nodes;
    const int64_t c = heads->width;
    double least[MOST][MOST] = {0}, total = 0;
    bool is_active[MOST] = {0};
    for (int i = 0; i < tree->leaves; i++) is_active[i] = true;
    for (int left = tree->leaves;; left--) {
        double sum = 0, s = INFINITY;
        int64_t a = 0, b = 0;
        for (int64_t i = 0; i < tree->count; i++) {
            for (int64_t j = 0; is_active[i] && j < i; j++) {
                if (!is_active[j]) continue;
                sum += exp(
                    -*dense(heads->choice, symmetric_outer(vectors + i * c, vectors + j * c, c)));
                if (nodes[i].parent != nodes[j].parent || nodes[i].length + nodes[j].length >= s)
                    continue;
                s = nodes[a = j].length + nodes[b = i].length;
            }
        }
        const double *outer = symmetric_outer(vectors + a * c, vectors + b * c, c);
        total += log_gamma_density(dense(heads->length, outer), s - least[a][b]);
        if (left == 2) return total;
        total += -*dense(heads->choice, outer) - log(sum) - log(fmax(s, 1e-4)) +
                 log_beta_density(heads, vectors + a * c, vectors + b * c, nodes[a].length / s);
        is_active[a] = is_active[b] = false;
        for (int i = 0; i < tree->count; i++)
            for (int j = 0; j < tree->count; j++)
                if (is_active[i] && is_active[j]) least[i][j] = fmax(least[i][j], s);
        is_active[nodes[a].parent] = true;
        add_to(vectors + nodes[a].parent * c,
               normal(heads->node_norm, dense(heads->node, outer), 8), 1, c);
    }
}
