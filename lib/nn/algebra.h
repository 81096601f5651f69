/* Views of tensors, their products with each other, and weighted sums of their rows. */
#ifndef PHYLONN_NN_ALGEBRA_H
#define PHYLONN_NN_ALGEBRA_H

#include "nn/tape.h"

/* The same numbers in rows of `columns`. Both `x` and the result may have any readers. */
tensor *reshape(tape *t, tensor *x, int64_t columns);

/* As tape_columns(), but `x` needs no other reader. */
tensor *some_columns(tape *t, tensor *x, int64_t first, int64_t count);

/* A constant with every element `value`. */
tensor *filled(tape *t, int64_t rows, int64_t columns, float value);

typedef enum product_form { A_TIMES_B, A_TRANSPOSED, B_TRANSPOSED } product_form;

/* `a`, `b` and the result each hold `count` matrices, one below another. The first two may be
 * views. */
tensor *multiply_each(tape *t, tensor *a, tensor *b, int64_t count, product_form form);

/* A sparse matrix, which lasts until the next pass. */
typedef struct row_mix row_mix;

row_mix *mix_begin(tape *t, int64_t to_rows, int64_t from_rows, int64_t most_terms);

/* Row `to` gains `weight` x row `from`. Only before the mix is first used. */
void mix_add(row_mix *mix, int64_t to, int64_t from, float weight);

/* `x` is read as the mix's `from_rows` rows, and the result is cut into rows of `columns`. */
tensor *mix_rows(tape *t, row_mix *mix, tensor *x, int64_t columns);

#endif
