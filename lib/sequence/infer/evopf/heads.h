/* BayesNJ (Blassel et al. 2025): a density over trees, from a vector for each leaf. */
#ifndef PHYLONN_SEQUENCE_INFER_EVOPF_HEADS_H
#define PHYLONN_SEQUENCE_INFER_EVOPF_HEADS_H

#include "nn/linear.h"
#include "sequence/infer/evopf/merges.h"

enum { NODE_NORM_GROUPS = 8 };

typedef enum length_model { LENGTHS_GAMMA, LENGTHS_LOG_NORMAL, LENGTHS_NONE } length_model;

/* The first four layers are bilinear: their inputs are the outer product of two nodes. */
typedef struct merge_heads {
    linear_layer choice, length, balance, node, node_norm;
    int64_t width;
    length_model lengths;
} merge_heads;

phylonn_status heads_declare(phylonn_context *ctx, parameter_set *set, merge_heads *heads);

/* The families of a cherry's length, and of its first branch's share in that. */
static inline scalar_family length_family(const merge_heads *heads)
{
    return heads->lengths == LENGTHS_GAMMA ? DENSITY_GAMMA : DENSITY_LOG_NORMAL;
}

static inline scalar_family balance_family(const merge_heads *heads)
{
    return heads->lengths == LENGTHS_GAMMA ? DENSITY_BETA : DENSITY_TRUNCATED_NORMAL;
}

/* Two rows for each merge: the outer products of its `nodes`, in both orders. */
tensor *heads_products(tape *t, tensor *nodes, const tree_merge *merges, int64_t count);

/* From those, a row for each merge. */
tensor *heads_node(tape *t, const merge_heads *heads, tensor *products);
tensor *heads_length(tape *t, const merge_heads *heads, tensor *products);
tensor *heads_balance(tape *t, const merge_heads *heads, tensor *products, int64_t count);

/* Add `weight` x the negative log density of the merges. */
void heads_add_loss(tape *t, const merge_heads *heads, tensor *leaves, const tree_merge *merges,
                    float weight);

#endif
