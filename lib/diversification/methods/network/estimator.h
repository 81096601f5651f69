/* Trained networks, and all that is needed to use them. */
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
    posterior_head head; /* its model, prior and dimensions serve the point head too */
    neural_net members[MAX_MEMBERS];
    feature_scaling features, statistics;
    point_scaling targets;
    typicality *typical; /* NULL for imported weights, and where the design lacks that test */
    known_shapes shapes; /* where design_tests_shape() */
    known_ages ages;
    json_t *metadata; /* the weight file's: an object of strings */
};

/* Of each member, for each tree. */
static inline int64_t estimator_outputs(const phylonn_estimator *estimator)
{
    mixture_shape shape = estimator->head.shape;
    if (estimator->design.has_classes) return mixture_of(estimator->head.model)->count;
    return estimator->design.has_posterior ? shape.components * mixture_component_width(shape)
                                           : shape.dimensions;
}

/* An untrained estimator, with empty metadata. */
phylonn_status estimator_create(phylonn_context *ctx, const phylonn_model *model,
                                const prior_definition *prior, const network_design *design,
                                phylonn_estimator **out);

/* Record the format, the model, the prior, the crown ages and the design. */
phylonn_status estimator_record_design(phylonn_context *ctx, phylonn_estimator *estimator,
                                       const char *prior_name);

/* Under our own models a network is judged by the branching times alone. */
static inline bool design_tests_shape(const network_design *design, const phylonn_model *model)
{
    return model->type->is_users && !design->lacks_shape_test && !design->is_imported;
}

/* The parts of an example that an estimator reads. */
unsigned design_parts(const network_design *design, const phylonn_model *model);

phylonn_status design_require_tree(phylonn_context *ctx, const network_design *design,
                                   tree_kind kind);
phylonn_status design_require_head(phylonn_context *ctx, const network_design *design,
                                   const phylonn_model *model);

/* Gives a bundled network, which the context keeps for later calls. If there is no such network,
 * `*out` is NULL, and the context has a message for a caller that cannot do without it. */
phylonn_status estimator_cached(phylonn_context *ctx, const char *model, const char *prior,
                                const char *architecture_name, const phylonn_estimator **out);

#endif
