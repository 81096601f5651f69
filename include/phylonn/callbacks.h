/** The types of the caller's functions that options hold. table.h has one more, for rows. */
#ifndef PHYLONN_CALLBACKS_H
#define PHYLONN_CALLBACKS_H

#include "table.h"

PHYLONN_BEGIN_DECLARATIONS

/** Receives a tree that is valid during the call only. Return anything but PHYLONN_OK to stop with
 * that status. */
typedef phylonn_status (*phylonn_tree_sink)(void *user, const phylonn_tree *tree);

/** Simulates one tree of crown age `age`, with phylonn_tree_from_parents() or phylonn_tree_parse().
 * One from phylonn_tree_from_times() is given a random shape, as if all species were alike.
 * @param ctx        For building the tree.
 * @param parameters In the order of the model's `ranges`.
 * @param seed       Draw all random numbers from it, or runs will not repeat.
 * @param out        The library frees the tree. Leave it NULL if a crown lineage died out, and the
 *                   same parameters are tried again.
 * @return PHYLONN_ERR_LIMIT to have other parameters drawn, as when the clade explodes. Any other
 *         failure ends the call that asked for the tree. */
typedef phylonn_status (*phylonn_simulator)(phylonn_context *ctx, void *user,
                                            const double *parameters, double age, uint64_t seed,
                                            phylonn_tree **out);

PHYLONN_END_DECLARATIONS
#endif
