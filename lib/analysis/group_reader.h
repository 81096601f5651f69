/* Reading the groups that may have several members: deciding which trees belong together, and
 * thinning a long sample as it is read. */
#ifndef PHYLONN_ANALYSIS_GROUP_READER_H
#define PHYLONN_ANALYSIS_GROUP_READER_H

#include "analysis/tree_group.h"

/* The state of that reading. The caller sets the first two fields, and leaves the rest 0. */
typedef struct group_reader {
    phylonn_reader *reader;
    const group_rules *rules;

    reader_item item; /* The next tree, if `has_item` is set. */
    bool has_item, ended;
    int64_t trees_read;  /* The trees read for the group in hand, with those thinned away. */
    int64_t position;    /* That of the last tree taken, if its file goes on; otherwise 0. */
    bool has_other_tips; /* The tips have changed within that file. */
    tree_group *apart;   /* Trees that proved to be no sample, and are given one by one. */
    int64_t next_apart;
    text_buffer texts;
    phylonn_tree scratch;
} group_reader;

/* Reads the next group, or gives NULL after the last. Leave the group even if this fails. */
phylonn_status group_reader_next(phylonn_context *ctx, group_reader *source, tree_group **out);

void group_reader_close(group_reader *source);

#endif
