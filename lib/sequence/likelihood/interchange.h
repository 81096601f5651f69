/* Improves a tree by nearest-neighbour interchanges, judged by likelihood. */
#ifndef PHYLONN_SEQUENCE_LIKELIHOOD_INTERCHANGE_H
#define PHYLONN_SEQUENCE_LIKELIHOOD_INTERCHANGE_H

#include "sequence/likelihood/site_tree.h"

/* The fits of the edge above an inner node: as it is, and with each of the node's children beside
 * the node's sister. */
typedef struct arrangements {
    int32_t children[2];
    edge_fit fits[3];
} arrangements;

/* Sweeps over the tree until no interchange gains, fitting lengths on the way. `found` is filled by
 * node, with the tree hung from `p->first`. An arrangement whose log-likelihood is more than
 * `hopeless` behind has only its inner edge fitted. */
phylonn_status search_interchanges(phylonn_context *ctx, site_tree *p, double hopeless,
                                   arrangements *found);

#endif
