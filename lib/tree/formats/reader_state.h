/* The inside of a reader, which reader_open.c opens and reader_next.c advances. */
#ifndef PHYLONN_TREE_FORMATS_READER_STATE_H
#define PHYLONN_TREE_FORMATS_READER_STATE_H

#include "tree/formats/reader.h"

struct phylonn_reader {
    /* The source is one of these three, or else the splitter's text. */
    const phylonn_tree *const *trees;
    phylonn_tree_callback callback;
    char **paths;
    const char *const *file_names; /* the caller's, one for each path; or NULL */
    void *user;                    /* for the callback */
    int64_t count, next;           /* of those trees or paths */
    tree_splitter splitter;
    bool is_open;     /* the splitter has a file or text */
    int64_t position; /* trees taken from the open file */
    int64_t bytes_done, bytes_total;
    int64_t trees_in_last_file;
    tree_selection selection;
    int64_t burnt; /* trees to pass over in the open file */
    bool has_pipe, has_remarked;
    int64_t taken, shard_end; /* items; the end is 0 if there is none */
};

/* Returns whether the reader's trees come as handles, which need no parsing. */
static inline bool is_ready_made(const phylonn_reader *reader)
{
    return reader->trees || reader->callback;
}

#endif
