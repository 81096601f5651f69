/* An estimator is a trained network or ensemble, with all that is needed to use it. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ESTIMATOR_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ESTIMATOR_H

#include "diversification/methods/network/known_ages.h"
#include "diversification/methods/network/known_shapes.h"
#include "diversification/methods/network/network.h"
#include "diversification/methods/network/point.h"
#include "diversification/methods/network/typicality.h"
#include "diversification/models/mixture.h"

struct phylonn_estimator {
    network_design design;
    posterior_head head; /* Its model, prior and dimensions serve the other heads too. */
    neural_net members[MAX_MEMBERS];
    feature_scaling features, statistics;
    point_scaling targets;
    typicality *typical; /* NULL for imported weights, and if the design lacks this test. */
    known_shapes shapes; /* It is set only if design_tests_shape(). */
    known_ages ages;
    json_t *metadata; /* The weight file's metadata, as an object of strings. */
};

/* Returns the number of outputs that each member gives for one tree. */
static inline int64_t estimator_outputs(const phylonn_estimator *estimator)
{
    mixture_shape shape = estimator->head.shape;
    const phylonn_model *model = estimator->head.model;
    if (estimator->design.head == HEAD_CLASSES)
        return (int64_t)mixture_of(model)->count * outputs_per_class(model);
    if (estimator->design.head == HEAD_POINT) return shape.dimensions;
    return shape.components * mixture_component_width(shape);
}

/* Creates an untrained estimator with empty metadata. It shares the model, and copies the rest. */
phylonn_status estimator_create(phylonn_context *ctx, const phylonn_model *model,
                                const prior_definition *prior, const network_design *design,
                                phylonn_estimator **out);

/* Ends the making of `*estimator`. If `status` is a failure, it frees the estimator and leaves
 * NULL. Returns `status`. */
phylonn_status estimator_deliver(phylonn_status status, phylonn_estimator **estimator);

/* Writes the format, the model, the prior, the crown ages and the design to the metadata. */
phylonn_status estimator_record_design(phylonn_context *ctx, phylonn_estimator *estimator,
                                       const char *prior_name);

/* Returns whether the network refuses trees of an unfamiliar shape. That is only so under a user's
 * model. Under a built-in model, a tree is judged by its branching times alone. */
static inline bool design_tests_shape(const network_design *design, const phylonn_model *model)
{
    return model->type->is_users && !design->lacks_shape_test && !design->is_imported;
}

/* Returns the parts of an example that an estimator reads. */
unsigned design_parts(const network_design *design, const phylonn_model *model);

/* Fails if the design cannot take this kind of tree. */
phylonn_status design_require_tree(phylonn_context *ctx, const network_design *design,
                                   tree_kind kind);

/* Fails unless the design is a classifier exactly when the model is a mixture. */
phylonn_status design_require_head(phylonn_context *ctx, const network_design *design,
                                   const phylonn_model *model);

/* Gives a bundled network, which the context keeps for later calls. If there is no such network,
 * `*out` is NULL, and the context has a message for a caller that cannot do without it. Under
 * RECENT_AUTO, the prior is always `wide`. */
phylonn_status estimator_cached(phylonn_context *ctx, const char *model, const char *prior,
                                const char *architecture_name, recent_setting recent,
                                const phylonn_estimator **out);

/* Returns whether a network is bundled for this model under RECENT_AUTO. */
bool has_recent_network(const char *model);

#endif
