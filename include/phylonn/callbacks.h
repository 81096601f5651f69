/** These are the types of the functions that a caller can put in options. A function that receives
 * results is called a sink. The sink for rows of a table is in table.h. */
#ifndef PHYLONN_CALLBACKS_H
#define PHYLONN_CALLBACKS_H

#include "table.h"

PHYLONN_BEGIN_DECLARATIONS

/** Receives a tree that is valid during the call only. Return anything but PHYLONN_OK to stop with
 * that status. */
typedef phylonn_status (*phylonn_tree_sink)(void *user, const phylonn_tree *tree);

/** Simulates one tree of crown age `age`, for a model of the caller's own. Build the tree with
 * phylonn_tree_from_parents() or phylonn_tree_parse(). A tree from phylonn_tree_from_times() is
 * given a random shape, as if all species were alike.
 * @param ctx Build the tree with this context.
 * @param parameters The values come in the order of the model's `ranges`.
 * @param seed Draw all random numbers from this seed, or runs will not repeat.
 * @param out Put the tree here, and the library frees it. Leave it NULL if a crown lineage died
 *     out, and the same parameters are tried again.
 * @return PHYLONN_ERR_LIMIT to have other parameters drawn, as when the clade grows too large. Any
 *     other failure ends the call that asked for the tree. */
typedef phylonn_status (*phylonn_simulator)(phylonn_context *ctx, void *user,
                                            const double *parameters, double age, uint64_t seed,
                                            phylonn_tree **out);

PHYLONN_END_DECLARATIONS
#endif
