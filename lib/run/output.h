/* Where a job's results go. The public phylonn_output formats tables, marks each tree or row if the
 * job is a shard, and discards what any rank but the first writes. core/output.h takes the bytes.
 */
#ifndef PHYLONN_RUN_OUTPUT_H
#define PHYLONN_RUN_OUTPUT_H

#include "core/context.h"

/* Commits `output` if `status` is PHYLONN_OK, and frees it either way. Returns the first failure.
 */
phylonn_status output_finish(phylonn_context *ctx, phylonn_status status, phylonn_output *output);

/* Writes a whole file at once. */
phylonn_status output_save(phylonn_context *ctx, const char *path, const void *bytes, size_t count);

/* Returns whether an output goes to a file, and one whose name does not promise Newick. */
bool output_suits_nexus(const phylonn_output *output);

/* Returns whether two outputs go to one name in one folder. */
bool outputs_collide(const phylonn_output *a, const phylonn_output *b);

#endif
