/* BayesNJ (Blassel et al. 2025): a density over trees, from a vector for each leaf. */
#ifndef PHYLONN_SEQUENCE_INFER_EVOPF_HEADS_H
#define PHYLONN_SEQUENCE_INFER_EVOPF_HEADS_H

#include "nn/linear.h"
#include "sequence/infer/evopf/merges.h"

enum { EVOPF_MAX_WIDTH = 256, NODE_NORM_GROUPS = 8 };

typedef enum length_model { LENGTHS_GAMMA, LENGTHS_LOG_NORMAL, LENGTHS_NONE } length_model;

/* The layers that score a merge of two nodes, and give its lengths and its new node. The first four
 * are bilinear: their inputs are the outer product of the two nodes. */
typedef struct merge_heads {
    linear_layer choice, length, balance, node, node_norm;
    int64_t width;
    length_model lengths;
} merge_heads;

/* Adds the heads' weights to `set`. */
phylonn_status heads_declare(phylonn_context *ctx, parameter_set *set, merge_heads *heads);

/* These return the families of distributions for a cherry's length, and for its first branch's
 * share in that. */
static inline scalar_family length_family(const merge_heads *heads)
{
    return heads->lengths == LENGTHS_GAMMA ? DENSITY_GAMMA : DENSITY_LOG_NORMAL;
}

static inline scalar_family balance_family(const merge_heads *heads)
{
    return heads->lengths == LENGTHS_GAMMA ? DENSITY_BETA : DENSITY_TRUNCATED_NORMAL;
}

/* Returns two rows for each merge: the outer products of its `nodes`, in both orders. */
tensor *heads_products(tape *t, tensor *nodes, const tree_merge *merges, int64_t count);

/* These turn such products into a row for each merge: the new node's vector, the parameters of the
 * cherry's length, and those of its first branch's share. */
tensor *heads_node(tape *t, const merge_heads *heads, tensor *products);
tensor *heads_length(tape *t, const merge_heads *heads, tensor *products);
tensor *heads_balance(tape *t, const merge_heads *heads, tensor *products, int64_t count);

/* Adds `weight` times the negative log density of the merges to the tape's loss. */
void heads_add_loss(tape *t, const merge_heads *heads, tensor *leaves, const tree_merge *merges,
                    float weight);

#endif
