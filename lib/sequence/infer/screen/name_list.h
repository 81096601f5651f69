/* The names of some sequences, as a remark gives them. */
#ifndef PHYLONN_SEQUENCE_INFER_SCREEN_NAME_LIST_H
#define PHYLONN_SEQUENCE_INFER_SCREEN_NAME_LIST_H

#include "sequence/alignment/alignment.h"

typedef struct listed_names {
    long long count;
    char text[MESSAGE_SIZE * 3 / 4]; /* "'a', 'b' and 'c'"; or "'a', 'b' and 9 more" */
} listed_names;

/* Lists the names of the marked sequences, as far as there is room. */
void list_names(const phylonn_alignment *alignment, const bool *is_marked, listed_names *out);

#endif
