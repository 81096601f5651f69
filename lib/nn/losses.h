/* Losses add each row's value to the tape's. A loss seeds the gradient itself, so a network may
 * have any number of them. */
#ifndef PHYLONN_NN_LOSSES_H
#define PHYLONN_NN_LOSSES_H

#include "nn/tape.h"

/* The negative log density at the target. */
void mixture_loss(tape *t, tensor *outputs, const tensor *targets, mixture_shape shape);

/* The cross entropy. Each target is the number of a column, from 0. */
void class_loss(tape *t, tensor *logits, const tensor *targets);

/* The same, with each row counting for `weight`. */
void weighted_class_loss(tape *t, tensor *logits, const tensor *targets, float weight);

/* A family of kernels/densities.h, with each row counting for `weight`. */
void scalar_loss(tape *t, scalar_family family, tensor *outputs, const tensor *targets,
                 float weight);

/* The mean over the columns. */
void huber_loss(tape *t, tensor *outputs, const tensor *targets, double delta);

#endif
