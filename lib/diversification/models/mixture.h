/* The model `mixed`, each of whose trees is from one of several built-in models, its classes. A
 * network that is trained on it learns to tell them apart, and is then called a classifier. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_MIXTURE_H
#define PHYLONN_DIVERSIFICATION_MODELS_MIXTURE_H

#include "diversification/models/model.h"

#define MIXTURE_NAME "mixed"

/* The `settings` of a mixture. */
typedef struct model_mixture {
    phylonn_model **classes;
    int count;
    /* The last class is the free history. A second parameter then gives the distortion_kind of each
     * tree, and the classifier tells those apart too. */
    bool has_rival;
    text_buffer names;       /* The names of the classes, parted by commas. */
    text_buffer model_names; /* The same, without the free history. */
    text_buffer numbering;   /* A sentence that says which number stands for which class. */
} model_mixture;

/* Creates a mixture of the models that `names` lists. If that is NULL, it takes every built-in
 * model that needs only branching times, and accepts missing species. */
phylonn_status mixture_open(phylonn_context *ctx, const char *names, phylonn_model **out);

/* The rival of the real models, which free_history.c describes. */
extern const model_class free_history_model;

/* Creates a mixture with the classes of `mixed`, followed by that rival. */
phylonn_status mixture_add_rival(phylonn_context *ctx, const phylonn_model *mixed,
                                 phylonn_model **out);

/* Returns whether a model, or any of its classes, has a `first_wide_prior`. */
bool has_first_priors(const phylonn_model *model);

/* Creates a model like such a one, but with each `first_wide_prior` in force. */
phylonn_status model_with_first_priors(phylonn_context *ctx, const phylonn_model *model,
                                       phylonn_model **out);

/* Returns the classes of a model that is a mixture. */
static inline const model_mixture *mixture_of(const phylonn_model *model)
{
    return model->settings;
}

/* Returns the number of a classifier's outputs that belong to each class. */
static inline int outputs_per_class(const phylonn_model *model)
{
    return mixture_of(model)->has_rival ? DISTORTION_KINDS : 1;
}

/* Returns the place of the model of this name among a mixture's classes, or -1. */
int mixture_class_named(const phylonn_model *model, const char *name);

/* Does what model_open() does, but also knows the mixture of the built-in models by its name. */
phylonn_status model_open_or_mix(phylonn_context *ctx, const char *name, const char *variant,
                                 phylonn_model **out);

#endif
