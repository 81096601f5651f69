/* The losses. Each adds a value for every row to the tape's loss. A loss starts the gradient
 * itself, so a network may have any number of them. */
#ifndef PHYLONN_NN_LOSSES_H
#define PHYLONN_NN_LOSSES_H

#include "nn/tape.h"

/* Adds the negative log density of a Gaussian mixture at the target. */
void mixture_loss(tape *t, tensor *outputs, const tensor *targets, mixture_shape shape);

/* Adds the cross entropy times `weight`. Each target is the number of a column, from 0. */
void class_loss(tape *t, tensor *logits, const tensor *targets, float weight);

/* Adds the loss of a family in kernels/densities.h, times `weight`. */
void scalar_loss(tape *t, scalar_family family, tensor *outputs, const tensor *targets,
                 float weight);

/* Adds Huber's loss, averaged over the columns. */
void huber_loss(tape *t, tensor *outputs, const tensor *targets, double delta);

#endif
