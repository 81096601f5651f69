/* The plain kernels that are named outside their own file. kernels.h describes them. */
#ifndef PHYLONN_KERNELS_REFERENCE_H
#define PHYLONN_KERNELS_REFERENCE_H

#include "kernels.h"

void reference_copy_block(kernel_session *session, const block_copy *copy);
void reference_huber_loss(kernel_session *session, float *losses, float *gradient,
                          const float *outputs, const float *targets, int64_t rows, int64_t columns,
                          float delta, float weight);
void reference_class_loss(kernel_session *session, float *losses, float *gradient,
                          const float *logits, const float *targets, int64_t rows, int64_t columns,
                          float weight);

void reference_normalise_sums(kernel_session *session, const normalisation *n, int64_t part,
                              int64_t first, int64_t end);
void reference_normalise_columns(kernel_session *session, const normalisation *n);
void reference_normalise_rows(kernel_session *session, const normalisation *n, int64_t first,
                              int64_t end);

void reference_multiply_sparse(kernel_session *session, const sparse_product *p, int64_t first,
                               int64_t end);
void reference_standardise(kernel_session *session, const standardisation *s, int64_t first,
                           int64_t end);
void reference_activate(kernel_session *session, const activation *a, int64_t first, int64_t end);
void reference_attend(kernel_session *session, const attention *a, int64_t first, int64_t end);
void reference_scalar_loss(kernel_session *session, const scalar_losses *l);

void reference_aggregate(kernel_session *session, const aggregation *a, int64_t first, int64_t end);
void reference_aggregate_backward(kernel_session *session, const aggregation *a, int64_t first,
                                  int64_t end);
void reference_pool(kernel_session *session, const pooling *p, int64_t first, int64_t end);
void reference_pooling_loss(kernel_session *session, const pooling *p, float *total);
void reference_pool_backward(kernel_session *session, const pooling *p, int64_t first, int64_t end);

void reference_lstm(kernel_session *session, const recurrence *r, int64_t first, int64_t end);
void reference_lstm_backward(kernel_session *session, const recurrence *r, int64_t first,
                             int64_t end);

extern const tile_kernels reference_tiles;

void reference_chain_prepare(chain_step *s);
int64_t reference_chain_advance(const chain_step *s);
void reference_survival_transform(const chain_state *states, int64_t count, double real,
                                  const double *imaginary, double *transform);

extern const site_kernels reference_sites;

#endif
