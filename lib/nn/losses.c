#include "nn/losses.h"

#include "nn/algebra.h"

/* Where a loss's kernel writes. */
typedef struct loss_space {
    float *losses, *gradient;
    bool adds;
} loss_space;

static bool begin_loss(tape *t, const tensor *outputs, loss_space *space)
{
    if (t->status != PHYLONN_OK) return false;
    space->adds = outputs->gradient && outputs->has_gradient;
    space->gradient =
        space->adds ? tape_floats(t, outputs->rows * outputs->columns) : outputs->gradient;
    space->losses = tape_floats(t, outputs->rows);
    return t->status == PHYLONN_OK;
}

/* Adds the rows' losses times `weight` to the tape's, and their gradient to that of the outputs. */
static void finish_loss(tape *t, tensor *outputs, loss_space space, float weight)
{
    const device *dev = &t->dev;
    const tensor *weights = weight == 1 ? NULL : filled(t, outputs->rows, 1, weight);
    if (weights) dev->kernels->scale_by(dev->session, space.losses, weights->data, outputs->rows);
    dev->kernels->sum(dev->session, t->loss, space.losses, outputs->rows, false);
    if (space.adds)
        dev->kernels->add(dev->session, outputs->gradient, space.gradient,
                          outputs->rows * outputs->columns, true);
    outputs->has_gradient = outputs->gradient != NULL;
}

void mixture_loss(tape *t, tensor *outputs, const tensor *targets, mixture_shape shape)
{
    loss_space space;
    if (!begin_loss(t, outputs, &space)) return;
    t->dev.kernels->mixture_loss(t->dev.session, space.losses, space.gradient, outputs->data,
                                 targets->data, outputs->rows, shape, t->loss_weight);
    finish_loss(t, outputs, space, 1);
}

void class_loss(tape *t, tensor *logits, const tensor *targets, float weight)
{
    loss_space space;
    if (!begin_loss(t, logits, &space)) return;
    t->dev.kernels->class_loss(t->dev.session, space.losses, space.gradient, logits->data,
                               targets->data, logits->rows, logits->columns,
                               weight * t->loss_weight);
    finish_loss(t, logits, space, weight);
}

void scalar_loss(tape *t, scalar_family family, tensor *outputs, const tensor *targets,
                 float weight)
{
    loss_space space;
    if (!begin_loss(t, outputs, &space)) return;
    t->dev.kernels->scalar_loss(
        t->dev.session, &(scalar_losses){family, outputs->rows, outputs->data, targets->data,
                                         space.losses, space.gradient, weight * t->loss_weight});
    finish_loss(t, outputs, space, weight);
}

void huber_loss(tape *t, tensor *outputs, const tensor *targets, double delta)
{
    loss_space space;
    if (!begin_loss(t, outputs, &space)) return;
    t->dev.kernels->huber_loss(t->dev.session, space.losses, space.gradient, outputs->data,
                               targets->data, outputs->rows, outputs->columns, (float)delta,
                               t->loss_weight);
    finish_loss(t, outputs, space, 1);
}
