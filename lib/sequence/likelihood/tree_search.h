/* The steps of a search for a tree and a model of high likelihood. */
#ifndef PHYLONN_SEQUENCE_LIKELIHOOD_TREE_SEARCH_H
#define PHYLONN_SEQUENCE_LIKELIHOOD_TREE_SEARCH_H

#include "sequence/likelihood/site_tree.h"

/* Fits the shape of the gamma distribution of rates across sites, starting from `*alpha`, and a
 * factor on all the tree's lengths. It then regroups the sites and sets their rates. */
phylonn_status fit_site_rates(phylonn_context *ctx, site_tree *p, double *alpha);

/* Takes one of Newton's steps in each of GTR's rates of exchange. `constants` are those of the
 * sites' model of DNA, and both are updated. */
phylonn_status fit_exchange_rates(phylonn_context *ctx, site_tree *p, double *constants);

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
