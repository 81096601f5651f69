/* The operands of multi-head attention (Vaswani et al. 2017). No matrix of scores is ever stored:
 * the forward pass keeps each query's log sum, from which the backward pass finds them again. */
#ifndef PHYLONN_KERNELS_ATTENTION_H
#define PHYLONN_KERNELS_ATTENTION_H

#include "portable.h"

enum { ATTENTION_MAX_HEAD_WIDTH = 64 };

/* The groups of tokens within which attention acts. Token t of group g is in the row g x group_step
 * + t x token_step. */
typedef struct token_groups {
    int64_t count, length, group_step, token_step;
} token_groups;

/* The operands of one layer of attention. Its kernel takes a range of units, where a unit is one
 * head of one group. The heads of the first group come first, and then those of the next. */
typedef struct attention {
    token_groups groups;
    int64_t heads, head_width;
    const float *x;    /* each row holds every head's query, then the keys, then the values */
    const float *bias; /* NULL, or heads x keys x queries, added to the scores of every group */
    float *y;
    float *log_sums; /* units x length */
    /* The rest are for the backward pass, which runs if `y_gradient` is not NULL. */
    const float *y_gradient;
    float *x_gradient;    /* overwritten */
    float *bias_gradient; /* added to, unless it is NULL */
    float *pulls;         /* scratch, as large as `log_sums` */
} attention;

/* The offsets of a unit's first token in each array, and the steps to its next token. */
typedef struct attention_unit {
    int64_t x, y, bias, x_step, y_step;
    int64_t width; /* from a query to its key, and on to its value */
    float scale;
} attention_unit;

/* Returns where a unit's tokens lie. */
KERNEL_INLINE attention_unit attention_locate(const attention *a, int64_t unit)
{
    int64_t row = unit / a->heads * a->groups.group_step, head = unit % a->heads;
    attention_unit u;
    u.width = a->heads * a->head_width;
    u.x = 3 * row * u.width + head * a->head_width;
    u.y = row * u.width + head * a->head_width;
    u.bias = head * a->groups.length * a->groups.length;
    u.y_step = a->groups.token_step * u.width;
    u.x_step = 3 * u.y_step;
    u.scale = 1 / sqrtf((float)a->head_width);
    return u;
}

#endif
