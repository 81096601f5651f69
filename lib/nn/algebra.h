/* Views of tensors, their products with each other, and weighted sums of their rows. */
#ifndef PHYLONN_NN_ALGEBRA_H
#define PHYLONN_NN_ALGEBRA_H

#include "nn/tape.h"

/* Returns the same numbers in rows of `columns`. Any number of operations may read `x` and the
 * result. */
tensor *reshape(tape *t, tensor *x, int64_t columns);

/* Returns a view of `count` columns of `x`. Unlike tape_columns(), it works even if nothing else
 * reads `x`. */
tensor *some_columns(tape *t, tensor *x, int64_t first, int64_t count);

/* Returns a constant in which every element is `value`. */
tensor *filled(tape *t, int64_t rows, int64_t columns, float value);

/* Returns the operands of c = a b, where a is `rows` x `inner` and b is `inner` x `columns`. No
 * matrix is transposed or has gaps between its rows, until the caller sets those fields. */
static inline product plain_product(float *c, const float *a, const float *b, int64_t rows,
                                    int64_t inner, int64_t columns)
{
    return (product){c, a, b, rows, columns, inner, columns, inner, columns, false, false, false};
}

/* Says which factor of a product is transposed, if either is. */
typedef enum product_form { A_TIMES_B, A_TRANSPOSED, B_TRANSPOSED } product_form;

/* Multiplies `count` pairs of matrices. `a`, `b` and the result each hold their matrices one below
 * another. `a` and `b` may be views. */
tensor *multiply_each(tape *t, tensor *a, tensor *b, int64_t count, product_form form);

/* A sparse matrix that makes each new row a weighted sum of old rows. It lasts until the next
 * pass. */
typedef struct row_mix row_mix;

/* Returns an empty mix, with room for `most_terms` calls of mix_add(). */
row_mix *mix_begin(tape *t, int64_t to_rows, int64_t from_rows, int64_t most_terms);

/* Adds `weight` times the old row `from` to the new row `to`. Call it only before the mix is
 * used. */
void mix_add(row_mix *mix, int64_t to, int64_t from, float weight);

/* Applies a mix to `x`, which is read as `from_rows` rows. The result is cut into rows of
 * `columns`. */
tensor *mix_rows(tape *t, row_mix *mix, tensor *x, int64_t columns);

#endif
